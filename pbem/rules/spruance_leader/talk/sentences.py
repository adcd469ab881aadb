"""Reads one order set as table talk, knowing what its earlier lines have ordered."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal, OrderError, Unreadable
from pbem.core.events import Line
from pbem.core.talk import Said, Talk
from pbem.core.words import split
from pbem.rules.spruance_leader.campaign.outfit import REST_SO
from pbem.rules.spruance_leader.components.cards import FOCUSES, SUB
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.orders.action_orders import GRAMMAR
from pbem.rules.spruance_leader.orders.phrases import ENEMY
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import actions, purchases
from pbem.rules.spruance_leader.talk.clauses import UNITS, Clause, clauses
from pbem.rules.spruance_leader.talk.tokens import Kind, Token, tokens
from pbem.rules.spruance_leader.units import kind_of

_BARE = ("sail", "rest", "r&r", "fight", "decline", "disengage", "fast", "slow", "done", "another")
_AS_SAID = ("promote", "flagship", "rescue", "recruit")
_GETTING = ("buy", "take", "give", "put", "")
_STRONGER = ("hunt", "another", "r&r", "flagship", "commander", "route", "attack", "detect", "dip")
_TARGET = Token("tag", "target")
_STEPS = ("fast", "slow", "disengage")
_IN_BATTLE = (*_STEPS, *GRAMMAR, "try", "done")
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

    def _said(self, text: str) -> Clause:
        with suppress(OrderError):
            return Clause(tokens(self.state, text))
        return Clause()

    def heard(self, verb: str, text: str) -> None:
        self.in_port |= verb in ("sail", "attack")
        self.numbered |= verb == "turn"
        if verb in _IN_BATTLE and self.state.fight and self.numbered and not self.in_port:
            fix = "write `next turn` or `fast` for the next battle turn"
            raise Ambiguous("`turn N` above counts missions, not battle turns", fix=fix)
        if verb in ("launch", "hunt", "try"):
            self.launched.update(self._said(text).values("helicopter"))
        if verb in ("buy", "commander"):
            self.bought.update(self._said(text).values("ship", "helicopter", "commander"))

    def tidy(self, text: str) -> str:
        """Conditions, as in `if she is found`."""
        return " ".join(filter(None, (_FACTS.get(w.casefold(), w) for w in split(text))))

    def unit_numbered(self, name: str, number: str) -> str:
        spelling = f"{name} {number}"
        return spelling if ENEMY.fullmatch(spelling.casefold()) else ""

    def rereads(self, verb: str, order: Any) -> bool:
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
        subject, named = Clause(), Clause()
        for index, clause in enumerate(clauses(tokens(self.state, text))):
            if "hold" in clause.values("verb"):
                said += [Said(line, clause=index) for line in self._nothing(clause)]
                continue
            verb = _verb_of(clause)
            words = clause.without("verb", "weak")
            at_sea = self.state.fight or self.state.squadrons or named.values("enemy")
            kind: Kind = "enemy" if at_sea or words.values("enemy") else "ship"
            if words.values("it"):  # the enemy just named, or in port the ship
                meant = [] if words.values(kind) else named.values(kind)
                if len(meant) > 1:
                    raise Ambiguous(f"that could be {' or '.join(meant)}", fix="name it")
                words = Clause([*words.without("it"), *(Token(kind, name) for name in meant)])
            if clause and clause[0].kind in UNITS:
                subject = Clause(token for token in clause if token.kind in UNITS)
            elif not words.values(*UNITS) and verb not in _BARE and not words.values("way"):
                words = Clause(subject + words)
            named = words if words.values(kind) else named
            for line in list(self._orders(verb, words)):
                self.heard(line.split()[0], line)
                said.append(Said(line, clause=index))
        return said or None

    def _nothing(self, clause: Clause) -> list[str]:
        """`Scott holds fire`, `no fast actions`. Any other denial is refused."""
        verbs = [verb for verb in clause.values("verb") if verb != "hold"]
        idle = not clause.without("verb", *UNITS) and len(verbs) <= 1
        if not (idle and self.state.fight and set(verbs) <= {"fast", "slow"}):
            fix = "leave out what is not to be done, or write `pass`"
            raise Unreadable("cannot tell what is to be left undone", fix=fix)
        return [*verbs, "try none" if clause.values("ship", "helicopter") else "done"]

    def _orders(self, verb: str, words: Clause) -> Iterator[str]:
        state, has = self.state, words.values
        only_target = not words.without(_TARGET, "number", Token("tag", "best"))
        if has("ship") and has("cell") == [FORCE] and self.in_port:  # `Scott stays home`
            yield from self._orders(verb, Clause([*words.without("cell"), Token("force", "port")]))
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
        elif verb in (*_GETTING[:-1], "commander") or (not verb and has("skill")):
            yield from purchases.buying(state, words, self.owned | self.bought)
        elif verb or has("weapon", "cell", "tag"):
            yield from actions.acting(state, verb, words, self.launched)

    def _levels(self, words: Clause) -> Iterator[str]:
        """`Virginia skilled` gives a level to a unit that the set has bought."""
        for line in purchases.buying(self.state, words, set()):
            said = self._said(line)
            names, levels = said.values("ship", "commander"), said.values("level")
            if len(names) != 1 or len(levels) != 1 or names[0] not in self.bought:
                raise Illegal(
                    "a level is given as a unit is bought", "2.2.5", "write `buy SHIP LEVEL`"
                )
            self.levels[names[0]] = levels[0]
            yield line

    def arrange(self, lines: list[Line]) -> list[Line]:
        return self._with_levels(list(self._battle_turns(lines)))

    def _battle_turns(self, lines: list[Line]) -> Iterator[Line]:
        """In an encounter, `next turn` above actions is the next battle turn, and no mission."""
        fighting = bool(self.state.fight) and not self.numbered
        step: str = self.state.stage
        for turn, same in groupby(lines, lambda line: line.turn):
            group = list(same)
            fighting &= not turn or all(line.verb in (*_IN_BATTLE, "stop") for line in group)
            if turn and fighting:
                missing = ["slow"] if step == "fast" else []
                missing += [] if group[0].verb in ("fast", "disengage") else ["fast"]
                headings = [replace(group[0], verb=v, text=v, guards=()) for v in missing]
                group = [replace(line, turn=0) for line in (*headings, *group)]
            step = next((n.verb for n in reversed(group) if n.verb in ("fast", "slow")), step)
            yield from group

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
