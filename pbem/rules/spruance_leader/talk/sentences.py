"""Reads one order set as table talk, knowing what its earlier lines have ordered."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal, OrderError, Unreadable
from pbem.core.events import Line
from pbem.core.talk import Said, Talk
from pbem.core.words import split
from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.campaign.outfit import REST_SO
from pbem.rules.spruance_leader.components.cards import FOCUSES, SUB
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.orders.phrases import ENEMY
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import actions, purchases
from pbem.rules.spruance_leader.talk.clauses import UNITS, Clause, clauses
from pbem.rules.spruance_leader.talk.steps import IN_BATTLE, battle_turns, with_slow_step
from pbem.rules.spruance_leader.talk.tokens import tokens
from pbem.rules.spruance_leader.talk.words import AIMED, Kind, Token
from pbem.rules.spruance_leader.units import kind_of

_BARE = ("sail", "rest", "r&r", "fight", "decline", "disengage", "fast", "slow", "done", "another")
_AS_SAID = ("promote", "flagship", "rescue", "recruit")
_GETTING = ("buy", "take", "give", "put", "")
_STRONGER = ("hunt", "another", "r&r", "flagship", "commander", "route", "attack", "detect", "dip")
_TARGET = Token("tag", "target")
_TOO = re.compile(r"\b(too|as well)\W*$", re.IGNORECASE)
_EXTRA = Token("tag", "extra")
_UNTIL_SLOW = [Token("tag", "until"), Token("verb", "slow")]
# The verbs that add nothing to an area, a force or a way to move.
_PLAIN = ("", "take", "put", "give", "move", "use", "sail", "route", "form", "deploy", "redeploy")
_FACTS = {
    word: fact
    for fact, words in {
        "detected": "found spotted located successful success succeeds",
        "sunk": "sinks destroyed dead killed",
        "present": "afloat alive survives",
        "": "it she he s they still gets was",
    }.items()
    for word in words.split()
}


def _verb_of(clause: Clause) -> str:
    """A weak verb such as `take` gives way to any other, and `launch` to `hunt`."""
    verbs = list(dict.fromkeys(clause.values("verb") or clause.values("weak")[-1:]))
    if len(verbs) > 1:
        helpers = {"launch", "fly", "buy", "sail", "train"}
        verbs = [verb for verb in verbs if verb not in helpers or verb in _STRONGER]
        if len(verbs) != 1 or verbs[0] not in _STRONGER:
            raise Unreadable("there are two orders in one", fix="give each its own line")
    return verbs[0] if verbs else ""


class SpruanceTalk(Talk):
    def __init__(self, state: State, side: str) -> None:
        super().__init__(state, side)
        self.owned = {*state.ships, *state.helicopters, *state.commanders}
        self.bought: set[str] = set()  # by this set
        self.levels: dict[str, str] = {}  # given after the line that buys the unit
        self.in_port = not state.area
        self.launched: set[str] = set()  # by this set
        self.numbered = False  # a line `turn N` stands above
        self.enemies: list[str] = []  # those of the latest order that named any
        self.actors: list[str] = []  # the ships of the latest action
        self.aimed = False  # the latest order named an enemy
        self.last = "", Clause()  # the latest verb and its objects, for `Scott too`
        self.subject = Clause()  # of the latest sentence
        self.spoken: set[str] = set()  # the orders that table talk has given

    def _said(self, text: str) -> Clause:
        with suppress(OrderError):
            return Clause(tokens(self.state, text))
        return Clause()

    def heard(self, verb: str, text: str) -> None:
        if text not in self.spoken:
            self.last = "", Clause()
        self.in_port |= verb in ("sail", "attack")
        self.numbered |= verb == "turn"
        if verb in IN_BATTLE and self.state.fight and self.numbered and not self.in_port:
            fix = "write `next turn` or `fast` for the next battle turn"
            raise Ambiguous("`turn N` above counts missions, not battle turns", fix=fix)
        if verb in IN_BATTLE:
            said = self._said(text)
            enemies, self.actors = said.values("enemy"), said.values("ship")
            self.enemies, self.aimed = enemies or self.enemies, bool(enemies)
        if verb in ("launch", "hunt", "try"):
            self.launched.update(self._said(text).values("helicopter"))
        if verb in ("buy", "commander"):
            self.bought.update(self._said(text).values("ship", "helicopter", "commander"))

    def tidy(self, text: str) -> str:
        """Conditions, as in `if she is found`."""
        return " ".join(filter(None, (_FACTS.get(w.casefold(), w) for w in split(text))))

    def claims(self, text: str) -> bool:
        """`draw another card` is no offer of a draw, and `show me another` looks nothing up."""
        request = text.casefold().startswith(("draw ", "show "))
        return request and "another" in self._said(text).values("verb")

    def about_order(self, condition: str) -> str:
        """In `fires at ship 2 if detected`, it is ship 2 that must be detected."""
        own = self.aimed and self.tidy(condition).casefold() in ("detected", "present")
        of_attempt = "succe" in condition.casefold()  # `if successful` is about the line above.
        return f"{self.enemies[0]} {self.tidy(condition)}" if own and not of_attempt else condition

    def unit_numbered(self, name: str, number: str) -> str:
        spelling = f"{name} {number}"
        word = name.casefold()
        if ENEMY.fullmatch(f"{word} {number}") or (word in ("target", "attack") and self.in_port):
            return spelling
        if word in ("at", "on", "for", "target") or set(self._said(name).values("verb")) & {*AIMED}:
            cause = f"#{number} could be an enemy or begin a comment"
            raise Ambiguous(cause, fix=f"write `ship {number}`, `sub {number}` or `air {number}`")
        return ""

    def rereads(self, verb: str, order: Any) -> bool:
        if verb == "flag":
            return self.in_port and not self.state.fight
        if verb == "search":
            return kind_of(order.target) == SUB
        if verb not in ("buy", "commander", "arm", "skill") or not hasattr(order, "all"):
            return False
        if verb == "buy" and len(order.all("helicopter")) == len(order.all("ship")) == 1:
            return order.one("ship") not in self.owned | self.bought
        if verb == "arm" and order.all("tag"):
            return False
        return len(order.all("ship", "helicopter", "commander", "support")) > 1

    def read(self, text: str) -> Sequence[Said] | None:
        said: list[Said] = []
        subject, named = self.subject if self.otherwise else Clause(), Clause()
        sentence = clauses(tokens(self.state, text))
        if sentence[0] == [Token("verb", "hold")] and "another" in sentence[-1].values("verb"):
            del sentence[0]  # `No thanks, draw another`
        for index, clause in enumerate(sentence):
            clause = self._with_receiver(clause)
            if "hold" in clause.values("verb"):
                said += [Said(line, clause=index) for line in self._nothing(clause)]
                continue
            verb = _verb_of(clause)
            words = clause.without("verb", "weak")
            same = verb == "do-the-same"
            repeats = same or (not verb and _TOO.search(text))
            if repeats and not words.without("ship") and self.last[1]:
                verb, words = self.last[0], Clause(words + self.last[1])
            elif same:
                raise Unreadable("cannot tell what is to be the same", fix="write the order out")
            at_sea = self.state.fight or self.state.squadrons or named.values("enemy")
            kind: Kind = "enemy" if at_sea or words.values("enemy") else "ship"
            if words.values("it"):  # the enemy just named, or in port the ship
                meant = [] if words.values(kind) else named.values(kind) or self._it(verb, words)
                if len(meant) > 1:
                    raise Ambiguous(f"that could be {' or '.join(meant)}", fix="name it")
                words = Clause([*words.without("it"), *(Token(kind, name) for name in meant)])
            if clause and clause[0].kind in UNITS:
                subject = Clause(token for token in clause if token.kind in UNITS)
            elif (
                not words.values(*UNITS)
                and verb not in (*_BARE, "thats-all")
                and not words.values("way")
            ):
                words = Clause(subject + words)
            named = words if words.values(kind) else named
            if verb == "flagship" and words.values("force"):
                lines = [*self._orders("", words), *self._flag(purchases.flagship_in(clause))]
            else:
                lines = list(self._orders(verb, words))
            for line in lines:
                self.heard(line.split()[0], line)
                self.spoken.add(line)
                said.append(Said(line, clause=index))
            self.last = verb, words.without(*UNITS) if self.state.fight else Clause()
        self.subject = subject
        return said or None

    def _with_receiver(self, clause: Clause) -> Clause:
        """In `gives her an extra action`, she is the ship that has just acted."""
        for index, pair in enumerate(pairwise(clause), 1):
            if pair == (Token("weak", "give"), Token("it", "it")) and _EXTRA in clause:
                if len(self.actors) != 1:
                    raise Ambiguous("it is not clear which ship has the action", fix="name her")
                ship = Token("ship", self.actors[0])
                return Clause([*clause[:index], ship, *clause[index + 1 :]])
        return clause

    def _flag(self, ship: str) -> Iterator[str]:
        return self._orders("flagship", Clause([Token("ship", ship)]))

    def _it(self, verb: str, words: Clause) -> list[str]:
        """The enemy that a line above has named or, failing that, all that could be meant."""
        owned = any(one.kind == "it" and other.kind == "weapon" for one, other in pairwise(words))
        if owned or verb not in AIMED or not self.state.fight:
            return []
        present = self.state.present()
        seen = [enemy for enemy in present if enemy.level is not None]
        return self.enemies or [enemy.name for enemy in seen or present]

    def _nothing(self, clause: Clause) -> list[str]:
        """`Scott holds fire`, `no fast actions`. Any other denial is refused."""
        if clause[-2:] == _UNTIL_SLOW and self.state.stage == "fast":
            clause = Clause(clause[:-2])
        verbs = [verb for verb in clause.values("verb") if verb != "hold"]
        idle = not clause.without("verb", "others", *UNITS) and len(verbs) <= 1
        if not (idle and self.state.fight and set(verbs) <= {"fast", "slow"}):
            fix = "leave out what is not to be done, or write `pass`"
            raise Unreadable("cannot tell what is to be left undone", fix=fix)
        return [*verbs, "try none" if clause.values("ship", "helicopter") else "done"]

    def _orders(self, verb: str, words: Clause) -> Iterator[str]:
        state, has = self.state, words.values
        only_target = not words.without(_TARGET, "number", Token("tag", "best"))
        boards = verb == "move" and self.in_port and has("ship") and has("helicopter", "type")
        if has("area", "force", "way") and verb not in (*_PLAIN, *_BARE, "fly"):
            raise Unreadable("there are two orders in one", fix="give each its own line")
        if has("ship") and has("cell") == [FORCE] and self.in_port:  # `Scott stays home`
            yield from self._orders(verb, Clause([*words.without("cell"), Token("force", "port")]))
        elif verb == "thats-all" and not words:  # In port, it only ends the list.
            yield from ["done"] if state.fight else []
        elif verb in _BARE and not (verb == "sail" and has("area")):
            obvious = {"sail": state.mission or 1, "r&r": REST_SO}.get(verb)
            yield words.without("all", _TARGET, Token("number", str(obvious))).line(verb)
        elif verb in ("engage", "draw") and not words.without(_TARGET):
            yield "fight" if verb == "engage" else "another"
        elif words and only_target and verb in ("attack", "take", "move", "strike", "engage", ""):
            if verb or _TARGET in words:
                yield words.without(_TARGET).line("attack")
        elif has("area"):
            yield words.line("route")
        elif has("force"):
            usual = "form" if self.in_port else "redeploy" if state.fight else "deploy"
            yield purchases.forming(
                state, verb if verb in ("form", "deploy", "redeploy") else usual, words
            )
        elif has("way"):
            yield words.line("move")
        elif verb == "flagship" and state.fight:
            yield words.line("flag")
        elif verb == "flagship" and has("commander"):
            yield from (f"commander {name}" for name in has("commander"))
            yield words.without("commander").line(verb)
        elif verb == "move" and not (words or state.area or state.drawn):
            yield "sail"
        elif verb in _AS_SAID:
            yield words.line(verb)
        elif FOCUSES.keys() & set(has("tag")):
            yield from (rest.line("focus", *units.values("ship")) for units, rest in words.shares())
        elif verb in ("arm", "resupply") or (
            verb in _GETTING and has("weapon") and not state.fight
        ):
            yield from purchases.arming(state, "arm" if self.in_port else "resupply", words)
        elif not verb and words[:1] == [Token("number", "1")] and has("ship", "type"):
            yield from purchases.buying(state, words, self.owned | self.bought)
        elif verb in ("", "use") and has("level"):
            yield from self._levels(words)
        elif verb == "put" and has("weapon"):
            yield from actions.acting(state, verb, words, self.launched)
        elif verb in (*_GETTING[:-1], "commander") or (not verb and has("skill")) or boards:
            yield from purchases.buying(state, words, self.owned | self.bought)
        elif verb or has("weapon", "cell", "tag"):
            yield from actions.acting(state, verb, words, self.launched)

    def _levels(self, words: Clause) -> Iterator[str]:
        """`Virginia skilled` gives a level to a unit that the set has bought, or buys it."""
        for line in purchases.buying(self.state, words, set()):
            said = self._said(line)
            names, levels = said.values("ship", "commander"), said.values("level")
            for_sale = self.state.stage == "opening" and self.owned.isdisjoint(names)
            if len(names) != 1 or len(levels) != 1 or not (for_sale or names[0] in self.bought):
                raise Illegal(
                    "a level is given as a unit is bought", "2.2.5", "write `buy SHIP LEVEL`"
                )
            if names[0] in self.bought:
                self.levels[names[0]] = levels[0]
            yield line

    def arrange(self, lines: list[Line]) -> list[Line]:
        if self.state.fight and not self.numbered:
            if self.state.stage == "fast":
                lines = with_slow_step(lines, self._must_wait)
            lines = list(battle_turns(lines, self.state.stage))
        return self._with_levels(lines)

    def _must_wait(self, line: Line) -> bool:
        """The sentence is for a Slow ship, or for a commander who has no Fast action left."""
        if line.text not in self.spoken:
            return False
        said = self._said(line.text)
        if line.verb == "move":
            return not self.state.commands_left()
        ships = [name for name in said.values("ship")[:1] if name in self.state.ships]
        own_action = line.verb in ("detect", "fire", "search", "repair") and _EXTRA not in said
        return own_action and any(not is_fast(self.state, name) for name in ships)

    def _with_levels(self, lines: list[Line]) -> list[Line]:
        """Such a level moves up into the line that buys the unit."""
        for name, level in self.levels.items():
            own = [
                line
                for line in lines
                if line.verb in ("buy", "commander")
                and self._said(line.text).values("ship", "helicopter", "commander") == [name]
            ]
            if len(own) == 2 and not self._said(own[0].text).values("level"):
                first = replace(own[0], text=f"{own[0].text} {level}")
                lines = [first if line is own[0] else line for line in lines if line is not own[1]]
        return lines
