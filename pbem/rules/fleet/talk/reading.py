"""Reading one order set's table talk: what each clause does, and which game's words say it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, ClassVar

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, OrderError, Unreadable, did_you_mean
from pbem.core.lines import Line
from pbem.core.second_thoughts import SecondThoughts, Sort
from pbem.core.speech import require_no_question
from pbem.core.talk import Said, Talk
from pbem.core.words import Words, split
from pbem.rules.fleet.action.force import Activation
from pbem.rules.fleet.action.segments import KIND_WORDS
from pbem.rules.fleet.arrivals import read_placement
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.names import Name, mentioned
from pbem.rules.fleet.state import FREE, REINFORCEMENT, FleetState, ids
from pbem.rules.fleet.talk.activations import ATTACKING, MOVING, Activations, Dialect
from pbem.rules.fleet.talk.asides import without_asides
from pbem.rules.fleet.talk.choices import Choices
from pbem.rules.fleet.talk.clauses import MISSIONS, SUPPLYING, WEAPONS, Clause, clauses, is_actor
from pbem.rules.fleet.talk.ellipsis import name_pronouns
from pbem.rules.fleet.talk.facts import about_a_unit, without_ranking_condition
from pbem.rules.fleet.talk.forces import Activated, Actor, Context, units_of
from pbem.rules.fleet.talk.headings import Headings
from pbem.rules.fleet.talk.outline import Outline
from pbem.rules.fleet.talk.repeats import Repeats
from pbem.rules.fleet.talk.routine import Routine
from pbem.rules.fleet.talk.sense import Sense
from pbem.rules.fleet.talk.tokens import Token, tokens
from pbem.rules.fleet.talk.vocabulary import Part, vocabulary
from pbem.rules.fleet.talk.word_order import in_order_of_play
from pbem.rules.fleet.units import AIR, SURFACE, Unit

FORMING = ("taskforce", "tf", "form", "group")
_IN_SEGMENTS = (*MOVING, *ATTACKING, "hold", "course", "patrol", "land", "return", "activate")
_SEQUENCED = ("segment", "activate", "group", "disband", "done", "pass", "stop", "move", "halt")
_WAITING = r"(?i)(?:i )?(?:will )?(?:wait|hold|pass|do nothing) (until .*)"
_REFERS = r"(?i)\b(?:it|her|them|too|also|as well|again)\b"
_ARTICLES = ("the", "my", "our", "uss", "hms", "please", "hex", "still")


class FleetTalk(Talk, ABC):
    dialect: ClassVar[Dialect]
    deeds: ClassVar[tuple[str, ...]]  # the order words that go under `activate`

    def __init__(self, state: FleetState, side: str) -> None:
        super().__init__(state, side)
        self.context = Context(state, side, self.group_name)
        self.headings = Headings(self.context)
        self.thoughts = SecondThoughts(self._words, self._sort)
        self.latest = ""  # the action of the latest clause
        self.last = Clause()  # the latest, without its actors, for "the same"
        self.spoken: set[str] = set()  # the orders that table talk has given
        self.approaches: set[str] = set()  # the moves that send aircraft to an enemy
        self.steered: set[str] = set()  # the moves that give only a bearing
        self.repeats, self.choices = Repeats(state, side), Choices()

    def group_name(self, number: int) -> str:
        """What the reports call it."""
        return f"TF{number}"

    @abstractmethod
    def forming(self) -> str:
        """The order word that forms a Task Force now."""

    @abstractmethod
    def own_orders(self, routine: Routine) -> Iterable[str] | None:
        """The orders for an action that the games word differently; None if it is not one."""

    def read(self, text: str) -> Sequence[Said] | None:
        self.context.later = self.later
        if self._borrowed(text) != text:
            return None
        if waiting := re.fullmatch(_WAITING, text):
            return [Said(f"pass {waiting[1]}")]
        if (again := self.repeats.of(text)) is not None:
            return self._repeated(again)
        text, unwanted = self.thoughts.contrasted(text)
        said = self._sentence(text, self.thoughts.corrected(text))
        self.thoughts.require_left_out(unwanted, (each.text for each in said or ()))
        return said

    def _words(self, text: str) -> list[Token]:
        return tokens(text, self.state)

    def _sort(self, token: Token) -> Sort:
        state = self.state
        if token.part is Part.UNITS and token.value.named:
            named = state.groups.get(token.value.group, token.value.ids)
            own = any(state.units[id].side == self.side for id in named)
            return Sort("own" if own else "enemy", frozenset(named))
        thing = token.part in (Part.HEX, Part.ZONE, Part.NUMBER, Part.DIRECTION, Part.WAY)
        thing |= token.is_a(Part.ACTION, *WEAPONS, *MISSIONS, "cap")
        return Sort(token.part.name if thing else "", frozenset([token.value or token.typed]))

    def _sentence(self, text: str, found: list[Token]) -> list[Said] | None:
        found = without_ranking_condition(found, self.state, self.side)
        if any(token.part is Part.UNITS for token in found):
            require_no_question(text)
        links = ("after", "before", "respectively")
        if all(t.part is not Part.UNKNOWN or t.typed.casefold() in links for t in found):
            found = in_order_of_play(without_asides(found, self.context))
        if odd := next((token for token in found if token.part is Part.UNKNOWN), None):
            error = self._unknown(odd)
            if odd is found[0] and (len(found) == 1 or not error.fix):
                return None
            raise error
        name_pronouns(found, self.context.target, self.state)
        said: list[Said] = []
        actors: list[Actor] = []
        sense = Sense(self.context)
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
        forces = 0
        for index, clause in enumerate(sentence):
            self._recall(clause)
            if clause is not sentence[0] and not clause.actors:  # It is one deed of several.
                self.last = Clause()
            short = self.headings.of(clause, text, len(sentence) > 1, self.forming())
            if short is not None:
                said += short
                for each in short if clause.action != "hold" and sentence[index + 1 :] else ():
                    self.context.segment = KIND_WORDS.get(each.text.removeprefix("segment "), "")
                continue
            peaceful = clause.action not in ATTACKING and clause.flag("no attack")
            if peaceful and not clause.action and clause.tokens == clause.actors:
                self.context.note("attack", units_of(sense.actors(clause) or actors), done=False)
                continue
            sense.settle(clause, action, actors)
            named = sense.actors(clause)
            if not named and forces > 1 and "they" in split(text.casefold()):
                raise Ambiguous("`they` could be each force, or the last", fix="name the units")
            actors, action, forces = named or actors, clause.action, forces + bool(named)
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
            clause.end()
        moved = {each.text.split()[1] for each in said if each.text.startswith("activate ")}
        return [
            s for s in said if not (s.text.endswith(" none") and moved & set(s.text.split()[2:]))
        ]

    def _repeated(self, orders: Sequence[str]) -> list[Said]:
        for order in orders:
            self.heard(order.split()[0], order)
        return [Said(order, implied=order.startswith("activate ")) for order in orders]

    def _recall(self, clause: Clause) -> None:
        """A clause that says "the same" or "too" repeats the action and objects before it."""
        if clause.action == "same" or (self.last.action and clause.says_too):
            if not self.last.action or not clause.actors or clause.has_object:
                raise Unreadable("cannot tell what is to be the same", fix="write the order out")
            if clause.ahead and (models := clause.take(clause.tokens[clause.ahead :])):
                self._require_last(models)
            clause.action = self.last.action
            clause.tokens += self.last.tokens
        objects = [replace(token) for token in clause.tokens[clause.ahead :] if not is_actor(token)]
        moves = clause.places("to", "toward")
        self.last = Clause(clause.action or ("move" if moves else ""), objects)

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
            if aimless and clause.actors and following.action in ATTACKING and following.enemies:
                clause.action = "activate"  # In "closes and fires" the attack says how near.
        moves = any(c.action in (*MOVING, "hold") or c.places("to", "toward") for c in sentence)
        self.context.moves = any(c.action in MOVING or c.places("to", "toward") for c in sentence)
        self.context.attacks = any(clause.action in ATTACKING for clause in sentence)
        self.context.goal, self.context.closes = 0, not (moves or self.later or self.conditional)
        refers = any(re.search(_REFERS, token.typed) for token in found)
        enemies = [t.value for clause in sentence for t in clause.enemies]
        if len(enemies) == 1 and len(enemies[0].units) == 1:
            self.context.target = enemies[0].units[0].id
        elif not refers and any(clause.actors for clause in sentence):
            self.context.target = ""

    def _unknown(self, token: Token) -> Unreadable:
        names = [
            name for unit in self.state.units.values() for name in (unit.id, unit.counter.name)
        ]
        names += [base.name for base in self.state.bases.values()]
        hint = did_you_mean(token.typed, names) or did_you_mean(token.typed, vocabulary())
        if token.typed.casefold() == "if":
            hint = "put `if CONDITION:` before the order that it is for, and `else` before another"
        elif token.typed.casefold() in ("next", "turn"):
            hint = "put a line `next turn` or `turn N` above the orders for that turn"
        error = Unreadable(f"cannot read {token.typed[:40]!r}", fix=hint)
        error.unread = token.unread
        return error

    def _orders(self, clause: Clause, actors: list[Actor]) -> Iterator[Said]:
        routine, action = Routine(self.context, clause, actors), clause.action
        flies = bool(actors) and actors[0].kind == AIR
        orders: Iterable[str] | None = None
        placed = action == "mine" and not clause.find(Part.ZONE)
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
            yield from (Said(repeat + order) for order in orders)
        elif action in (*_IN_SEGMENTS, *self.deeds):
            yield from Activations(self.context, self.dialect, clause, actors).read()
        else:
            raise Unreadable(f"this game has no order to {action}", fix="see `help`")

    def _borrowed(self, text: str) -> str:
        words = split(text)
        for start, own in self.dialect.borrowed.items():
            if split(text.casefold())[: len(start.split())] == start.split():
                return " ".join([own, *words[len(start.split()) :]])
        return text

    def tidy(self, text: str) -> str:
        text, target = self._borrowed(text), self.context.target
        forces = self.context.forces
        if condition := about_a_unit(text):
            name, fact = condition
            if fact == "within 1 of" and forces and forces[-1].units:
                fact += f" {forces[-1].units[0].id}"
            if name or target:
                text = f"{name or target} {fact}"
        words = []
        for token in tokens(text, self.state):
            if token.part is Part.UNITS and token.value.named:
                words.append(self._spelled(token))
            elif token.part is Part.ZONE:
                words.append(token.value)
            elif token.part is Part.HEX:
                words.append(self.context.place(token))
            elif token.typed.casefold() not in (*_ARTICLES, ","):
                words.append(token.typed)
        return " ".join(words)

    def unit_numbered(self, name: str, number: str) -> str:
        found = tokens(spelling := f"{name}-{number}", self.state)
        nouns = [token.value for token in found if token.part is Part.UNITS]
        one = len(found) == len(nouns) == 1 and (nouns[0].group or len(nouns[0].ids) == 1)
        named = [token.value for token in tokens(name, self.state) if token.part is Part.UNITS]
        if not one and named and len(named[0].ids) > 1:
            raise Unreadable(f"there is no {name} #{number}", fix="see `status`")
        return spelling if one else ""

    def _spelled(self, token: Token) -> str:
        noun = token.value
        counters = {self.state.units[id].counter.name for id in noun.ids}
        if noun.group:
            return self.group_name(noun.group)
        if noun.plural or len(noun.ids) == 1:
            return " ".join(noun.ids)
        return str(counters.pop() if len(counters) == 1 else token.typed)

    def rereads(self, verb: str, order: Any) -> bool:
        context = self.context
        if isinstance(order, AttackOrder) and (firers := order.clauses.get("with")):
            if context.forces:
                active = set(ids(context.forces[-1].units) if context.forces[-1].busy else ())
                return bool(active) and all(n.ids and active.isdisjoint(n.ids) for n in firers)
            return all(self.state.activated.isdisjoint(name.ids) for name in firers)
        if isinstance(order, Activation):
            return any(name.group in context.called for name in order.names)
        if verb in FORMING and isinstance(order, tuple) and isinstance(order[0], Name):
            unknown = any(name.group and name.group not in self.state.groups for name in order)
            return unknown or (len(order) == 1 and not order[0].group)
        return False

    def _units(self, text: str) -> list[Unit]:
        """Those of the side that an order names. A shared name gives all that answer to it."""
        named = (id for ids in mentioned(text, self.state) for id in ids)
        return [u for u in map(self.state.units.__getitem__, named) if u.side == self.side]

    def heard(self, verb: str, text: str) -> None:
        context, rest = self.context, text.partition(" ")[2]
        self.repeats.heard(verb, text)
        self.thoughts.orders += [] if verb in ("if", "next", "turn") else [text]
        if text not in self.spoken:
            self.last, self.latest = Clause(), self.latest if verb == "if" else ""
        context.segment = KIND_WORDS.get(rest.casefold(), "") if verb == "segment" else ""
        context.regrouped |= verb in (*FORMING, "disband")
        if verb == "if":
            named = [ids[0] for ids in mentioned(text, self.state)]
            enemies = [id for id in named if self.state.units[id].side != self.side]
            context.target = enemies[0] if len(enemies) == 1 else context.target
        if verb in ("move", "halt", *self.deeds) and context.forces:
            context.forces[-1].busy = True
        if verb == "activate":
            units = self._units(rest)
            if not units and context.formed and rest.casefold().startswith(("tf", "tg")):
                units = [ship for ships in context.formed for ship in ships]
            context.forces = [force for force in context.forces if force.text != rest]
            context.forces.append(Activated(rest, units))
            context.used.update(ids(units))
        elif verb == "move" and context.forces:
            context.moved.update(ids(context.forces[-1].units))
            for id in ids(context.forces[-1].units) if text not in self.steered else ():
                context.bearings.setdefault(id, set()).add(context.bearing)
            self.steered.update([text] if context.bearing else [])
            context.bearing = ""
        elif verb == "join" and context.forces:
            context.forces[-1].units = []
        elif verb in ("mission", "cap"):
            context.used.update(ids(units := self._units(rest)))
            context.missions.update(ids(units) if verb == "mission" else ())
        elif verb in ("place", "reinforce") and Words(rest).peek() != "none":
            hex = read_placement(Words(rest), self.state, self.side).hexes[0]
            self.state = context.suppose_placed(self._units(rest), hex)
        elif verb in FORMING:
            ships = self._units(rest)
            if rest.isdigit():
                ships = self.state.find(self.side, SURFACE, int(rest))
            context.formed += [] if ships in context.formed or not ships else [ships]

    def new_turn(self) -> None:
        context = self.context
        context.forces, context.used, context.moved = [], set(), set()
        context.turns += 1
        context.deeds, self.thoughts.orders = {}, []
        self.repeats.new_turn()

    def arrange(self, lines: list[Line]) -> list[Line]:
        if len(lines) > 1:
            lines = [
                line for line in lines if not (line.implied and line.text in self.headings.labels)
            ]
        lines = self.choices.left_open(lines)
        sequenced = [line for line in lines if line.verb in (*_SEQUENCED, *self.deeds)]
        arranged = list(Outline(self._kind_of, self._same_force).arranged(sequenced))
        if arranged == sequenced:
            return lines
        return [line for line in lines if line.verb not in (*_SEQUENCED, *self.deeds)] + arranged

    def unfinished(self, lines: list[Line]) -> list[OrderError]:
        """Aircraft that are sent to an enemy were probably meant to attack it."""
        cause, fix = "the flight could attack, or only fly there", "name the weapon, or the hex"
        following = [line.verb for line in lines[1:]] + [""]
        return self.choices.unfinished(lines) + [
            Ambiguous(cause, fix=fix).at(line.number, line.text)
            for line, verb in zip(lines, following, strict=False)
            if line.text in self.approaches and verb not in (*self.deeds, "move")
        ]

    def _kind_of(self, line: Line) -> str:
        words = split(line.text.casefold())[1:]
        if line.verb == "segment":
            kinds = {kind for word, kind in KIND_WORDS.items() if word.startswith(words[0])}
            return "" if "pass" in kinds else kinds.pop()
        if line.verb != "activate" or words[0].startswith(("tf", "tg")):
            return SURFACE
        units = [] if words[0] in self.state.theatre.places else self._units(words[0])
        return units[0].kind if len({unit.kind for unit in units}) == 1 else ""

    def _same_force(self, block: list[Line], line: Line) -> bool:
        """A name that several aircraft share means another of them once the first has attacked."""
        first, second = split(block[0].text.casefold()), split(line.text.casefold())
        if block[0].verb != "activate" or second[: len(first)] != first:
            return False
        if self._units(" ".join(second[len(first) :])):
            return False
        shared = any(
            len(self._units(word)) > 1 and not word.startswith(("tf", "tg")) for word in first[1:]
        )
        return not (shared and any(deed.verb != "move" for deed in block[1:]))
