"""Reading one order set's table talk: what each clause does, and which game's words say it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, permutations

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal, OrderError, Unreadable
from pbem.core.speech import require_no_question
from pbem.core.talk import Said
from pbem.core.words import Words, split
from pbem.rules.fleet.action.segments import KIND_WORDS
from pbem.rules.fleet.state import FREE, REINFORCEMENT
from pbem.rules.fleet.talk.activations import ATTACKING, GOING_ON, MOVING, Activations
from pbem.rules.fleet.talk.asides import without_asides
from pbem.rules.fleet.talk.clauses import MISSIONS, SUPPLYING, Clause, is_actor
from pbem.rules.fleet.talk.commentary import LONGEST, MOST_EFFORT, Commentary
from pbem.rules.fleet.talk.cutting import clauses
from pbem.rules.fleet.talk.ellipsis import name_pronouns
from pbem.rules.fleet.talk.facts import without_ranking_condition
from pbem.rules.fleet.talk.forces import Actor, units_of
from pbem.rules.fleet.talk.nearness import with_nearest_named
from pbem.rules.fleet.talk.openings import with_heading_apart
from pbem.rules.fleet.talk.routine import Routine
from pbem.rules.fleet.talk.sayings import in_plain_words
from pbem.rules.fleet.talk.sense import Sense
from pbem.rules.fleet.talk.skeleton import skeleton
from pbem.rules.fleet.talk.soundness import (
    Soundness,
    require_both_halves,
    require_one_use_of_numbers,
    require_plain_bonus,
    require_plain_parting,
)
from pbem.rules.fleet.talk.spelling import Spelling
from pbem.rules.fleet.talk.subjects import Subjects
from pbem.rules.fleet.talk.tokens import Token, tokens
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.talk.word_order import in_order_of_play, without_those_left
from pbem.rules.fleet.units import AIR, SUBMARINE

_IN_SEGMENTS = (*MOVING, *ATTACKING, "hold", "course", "patrol", "land", "return", "activate")
_ROUNDED = (*MISSIONS, "cap", "detect")  # Other routine orders are done whole, or refused.
_WAITING = r"(?i)(?:i )?(?:will )?(?:wait|hold|pass|do nothing) (until .*)"
_NO_CAP = r"(?i)\bno cap\W*$"  # It is an order of its own.
_REFERS = r"(?i)\b(?:it|her|them|too|also|as well|again|same)\b"


def _is_summary(sentence: Sequence[Clause]) -> bool:
    """As the first clause of "both F18s fly recon, F18-1 in CM and F18-2 in AG" is."""
    first, others = sentence[0], [token for clause in sentence[1:] for token in clause.actors]
    whole = {unit.id for token in first.actors for unit in token.value.units}
    parts = {unit.id for token in others for unit in token.value.units}
    plain = first.action in ("move", *MISSIONS) and first.tokens == first.actors
    return plain and len(others) > 1 and whole == parts


def _is_for_a_group(clause: Clause) -> bool:
    named = any(token.value.noun.group or token.value.stack for token in clause.actors)
    return named or any(not token.preposition for token in clause.find(Part.FLAG, "group"))


class FleetTalk(Spelling, ABC):
    @abstractmethod
    def forming(self) -> str:
        """The order word that forms a Task Force now."""

    @abstractmethod
    def own_orders(self, routine: Routine) -> Iterable[str] | None:
        """The orders for an action that the games word differently; None if it is not one."""

    def gist(self, text: str) -> tuple[str, list[str]]:
        if len(text) > LONGEST or self.effort > MOST_EFFORT:
            return text, []
        commentary = Commentary(self.state, self.side)
        gist = commentary.gist(text)
        self.effort += sum(map(len, commentary.shapes))
        return gist, commentary.passed

    def essence(self, text: str) -> tuple[Sequence[Said], list[str]] | None:
        require_no_question(text)
        found = skeleton(in_plain_words(tokens(text, self.state), self.state, self.side))
        if not found or isinstance(self.failure, Ambiguous | Illegal):
            return None
        self.context = self.headings.context = self.unread
        said = self.read(found[0])
        return (said, found[1]) if said else None

    def read(self, text: str) -> Sequence[Said] | None:
        self.unread, self.failure = self.context.copy(), None
        try:
            return self._read(text)
        except OrderError as error:
            self.failure = error
            raise

    def _read(self, text: str) -> Sequence[Said] | None:
        self.context.later, self.context.sentence = self.later, text
        if self._borrowed(text) != text:
            return None
        if waiting := re.fullmatch(_WAITING, text):
            return [Said(f"pass {waiting[1]}")]
        if (again := self.repeats.of(text)) is not None:
            return self._repeated(again)
        text, unwanted = (text, "") if re.search(_NO_CAP, text) else self.thoughts.contrasted(text)
        said = self._sentence(text, self.thoughts.corrected(text))
        self.thoughts.require_left_out(unwanted, (each.text for each in said or ()))
        return said

    def _sentence(self, text: str, found: list[Token]) -> list[Said] | None:
        found = without_ranking_condition(found, self.state, self.side)
        if any(token.part is Part.UNITS for token in found):
            require_no_question(text)
        shape = in_plain_words(found, self.state, self.side)
        require_plain_parting(shape)
        require_plain_bonus(shape)
        require_both_halves(shape)
        found = with_nearest_named(shape, self.context)
        links = ("after", "before", "respectively")
        if all(t.part is not Part.UNKNOWN or t.typed.casefold() in links for t in found):
            found = without_asides(without_those_left(found, self.state), self.context)
            found = with_heading_apart(in_order_of_play(found))
        if odd := next((token for token in found if token.part is Part.UNKNOWN), None):
            error = self._unknown(odd)
            if odd is found[0] and (len(found) == 1 or not error.fix):
                return None
            raise error
        require_one_use_of_numbers(found)
        name_pronouns(found, self.context.target, self.state)
        said: list[Said] = []
        actors: list[Actor] = []
        everyone: list[Actor] = []  # who acts anywhere in the sentence
        sense, subjects, soundness = Sense(self.context), Subjects(self.context), Soundness()
        action = self.latest if self.otherwise else self.headings.topic
        sentence = clauses(found, self.state, self.side)
        if len(sentence) == 1 and not (sentence[0].action or sentence[0].tokens):
            return None
        if segments := self.choices.of(sentence, found):
            return segments
        listed = sentence[-1].enemies[1:] if not sentence[-1].find(Part.NUMBER) else []
        if self.conditional and listed and listed[-1].after == ",":
            cause = f"the condition could be for the whole attack, or for {listed[-1].typed}"
            raise Ambiguous(cause, fix="give each attack a line of its own")
        self._look_over(sentence, found)
        if _is_summary(sentence):
            action = sentence.pop(0).action
        soundness.expect(sentence)
        forces, meant = 0, [clause for clause in sentence if not clause.hands_over]
        for index, clause in enumerate(sentence):
            self._recall(clause)
            if clause is not sentence[0] and not clause.actors:  # It is one deed of several.
                self.last = Clause()
            followed = any(other is not clause for other in meant)
            short = self.headings.of(clause, text, followed, self.forming())
            if short is not None:
                said += short
                for each in short if clause.action != "hold" and sentence[index + 1 :] else ():
                    self.context.segment = KIND_WORDS.get(each.text.removeprefix("segment "), "")
                continue
            peaceful = clause.action not in ATTACKING and clause.flag("no attack")
            if peaceful and not clause.action and clause.tokens == clause.actors:
                self.context.note("attack", units_of(subjects.actors(clause) or actors), done=False)
                continue
            sense.find_the_other(clause)
            sense.settle(clause, action, actors)
            named = subjects.actors(clause)
            named = named or self.context.only_force()
            if not named and everyone and clause.values(Part.AMOUNT, "both", "all", "each"):
                named = [replace(a, apart=a.kind == SUBMARINE) for a in everyone if forces > 1]
            elif not named and forces > 1 and "they" in split(text.casefold()):
                raise Ambiguous("`they` could be each force, or the last", fix="name the units")
            actors, action, forces = named or actors, clause.action, forces + bool(named)
            soundness.require(clause, actors, bool(named))
            everyone = everyone + [actor for actor in named if actor not in everyone]
            self.latest = action
            heads = ":" in text and action in ("cap", *MISSIONS)
            self.headings.topic = action if heads or action == self.headings.topic else ""
            approach = actors and actors[0].kind == AIR and clause.enemies
            for each in self._orders(clause, actors):
                if approach and each.text.startswith("move "):
                    self.approaches.add(each.text)
                self.spoken.add(" ".join(each.text.split()))
                self.heard(Words(each.text).peek(), " ".join(each.text.split()))
                said.append(each._replace(clause=index))
            self.context.segment = ""  # That of a force which holds is no heading.
            clause.flag("mission", "heading")
            clause.values(Part.WHOSE)
            if len(actors) == 1:  # As in "the whole Task Force", and "each by itself".
                clause.values(Part.AMOUNT, "all" if actors[0].group else "each")
            clause.end()
        soundness.require_all_heard(said, everyone)
        if not (said or self.headings.ordered or self.context.deeds.get(("attack", False))):
            said = self.headings.idle(bool(everyone))
        moved = {each.text.split()[1] for each in said if each.text.startswith("activate ")}
        return [
            s for s in said if not (s.text.endswith(" none") and moved & set(s.text.split()[2:]))
        ]

    def _repeated(self, orders: Sequence[str]) -> list[Said]:
        for order in orders:
            self.heard(order.split()[0], order)
        return [Said(order, order.startswith("activate "), loose=True) for order in orders]

    def _recall(self, clause: Clause) -> None:
        """A clause that says "the same" or "too" repeats the action and objects before it."""
        if clause.action == "same" or (self.last.action and clause.says_too):
            # "The same in Norway" and "the same to Minsk" change only the zone or the target.
            new = clause.find(Part.ZONE) or clause.enemies
            self.last.take(self.last.find(Part.ZONE) + self.last.enemies if new else [])
            aims = self.last.action in (ATTACKING if clause.enemies else MISSIONS)
            changes = aims and not self.last.tokens and len(clause.tokens) == len(clause.actors) + 1
            if not self.last.action or not clause.actors or (clause.has_object and not changes):
                raise Unreadable("cannot tell what is to be the same", fix="write the order out")
            if clause.ahead and not new:
                self._require_last(clause.take(clause.tokens[clause.ahead :]))
            clause.action = self.last.action
            clause.tokens += self.last.tokens
        objects = [replace(token) for token in clause.tokens[clause.ahead :] if not is_actor(token)]
        self.last = Clause(clause.deed, objects)

    def _require_last(self, models: list[Token]) -> None:
        """In "Deyo the same as Stark", Stark must be the force that has just had an order."""
        forces = self.context.forces
        for token in models:
            units = token.value.units if is_actor(token) else []
            if not (units and forces and all(unit in forces[-1].units for unit in units)):
                raise Unreadable("cannot tell what is to be the same", fix="write the order out")

    def _look_over(self, sentence: list[Clause], found: list[Token]) -> None:
        """An attack that names no target is on the one in its sentence, or on "it"."""
        for clause, following in pairwise(sentence):
            aimless = clause.action in ("move", "chase", "close") and clause.tokens == clause.actors
            if aimless and re.search(rf"{GOING_ON}\w*(?:,| and| then)", self.context.sentence):
                raise Ambiguous("cannot tell where that force is going", fix="give its destination")
            if aimless and clause.actors and following.action in ATTACKING and following.enemies:
                clause.action = "activate"  # In "closes and fires" the attack says how near.
        if re.search(rf"(?i)\b(?:and|then) {GOING_ON[4:]}\w*\W*$", self.context.sentence) and any(
            clause.action in ATTACKING for clause in sentence
        ):
            raise Ambiguous("cannot tell where that force is going", fix="give its destination")
        moves = any(c.action in (*MOVING, "hold") or c.places("to", "toward") for c in sentence)
        forces = list(accumulate(bool(clause.actors) for clause in sentence))
        for (one, clause), (another, other) in permutations(zip(forces, sentence, strict=True), 2):
            clause.beside += [other.deed] if one == another else []
        ships = [clause for clause in sentence if not _is_for_a_group(clause)]
        self.context.moves = any(c.action in MOVING or c.places("to", "toward") for c in ships)
        self.context.attacks = any(clause.action in ATTACKING for clause in sentence)
        self.context.goal, self.context.closes = 0, not (moves or self.later or self.conditional)
        self.context.closes_later = bool(self.context.turns) and not (moves or self.conditional)
        refers = any(re.search(_REFERS, token.typed) for token in found)
        enemies = [t.value for clause in sentence for t in clause.enemies]
        if len(enemies) == 1 and len(enemies[0].units) == 1:
            self.context.target = enemies[0].units[0].id
        elif not refers and any(clause.actors for clause in sentence):
            self.context.target = ""
        first = sentence[0]  # As in "go after Minsk, A6 bombing".
        if first.action == "hunt" and first.tokens == first.enemies and self.context.attacks:
            del sentence[: len(enemies) == 1]

    def _orders(self, clause: Clause, actors: list[Actor]) -> Iterator[Said]:
        routine, action = Routine(self.context, clause, actors), clause.action
        flies = bool(actors) and actors[0].kind == AIR
        orders: Iterable[str] | None = None
        placed = action == "mine" and not clause.find(Part.ZONE)
        if action == "undock" and action not in self.deeds and clause.places("to", "for"):
            clause.values(Part.WAY, "port")  # Where ships do not dock, to leave port is to move.
            action = clause.action = "move"
            for goal in clause.places("for"):
                goal.preposition = "toward"
        if (own := self.own_orders(routine)) is not None:
            orders = own
        elif placed and not (flies and not routine.on_mission()):
            orders = routine.mine("mine")
        elif action in MISSIONS:
            orders = routine.mission()
        elif action == "cap":
            orders = routine.cap()
        elif action == "detect":
            orders = routine.search("detect")
        elif action == "form":
            orders = routine.form(self.forming())
        elif action == "place":
            due = next((self.state.due.get(unit.id) for unit in units_of(actors)), None)
            verbs = {FREE: "place", REINFORCEMENT: "reinforce"}
            orders = routine.placing(verbs.get(due.how if due else FREE, "rebase"))
        elif action in SUPPLYING:
            orders = routine.replenish()
        elif action in ("return", "land") and routine.on_mission():
            orders = routine.placing("return", "to")
        if orders is not None:
            repeat = "repeat " if clause.flag("lasting") else ""
            yield from (Said(repeat + order, loose=action in _ROUNDED) for order in orders)
        elif action in (*_IN_SEGMENTS, *self.deeds):
            deeds = Activations(self.context, self.dialect, clause, actors).read()
            yield from (each._replace(loose=True) for each in deeds)
        else:
            raise Unreadable(f"this game has no order to {action}", fix="see `help`")
