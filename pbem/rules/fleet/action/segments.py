"""4.0: naming a segment's kind of unit, and what an active force does next."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from pbem.core.errors import Illegal
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.fleet.action.force import Call, FleetActivate, FleetForce
from pbem.rules.fleet.action.movement import Course, FleetPassage
from pbem.rules.fleet.action.stacking import require_clearable
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.names import locate, members
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE

HALT = "halt"
_KIND_WORDS = {kind: kind for kind in KINDS} | {"ships": SURFACE, "submarines": SUBMARINE}
_KIND_WORDS |= {"subs": SUBMARINE, "aircraft": AIR, "pass": "pass"}


def read_segment(words: Words, state: FleetState, side: str) -> str:
    return words.choose("a kind of unit", _KIND_WORDS)


class FleetNameKind(Question[FleetState, str]):
    kind = "segment"
    rule = "4.1"
    verbs = ("segment", "activate")

    @abstractmethod
    def activation(self) -> FleetActivate: ...

    @abstractmethod
    def passing(self) -> str:
        """The kind that `segment pass` names."""

    def left(self) -> list[str]:
        return [kind for kind in KINDS if (self.side, kind) not in self.state.named]

    def manned(self) -> list[str]:
        return [kind for kind in self.left() if self.activation().ready(kind)]

    def idle(self) -> bool:
        return not self.manned()

    def default(self) -> str:
        manned = self.manned()
        return min(self.left(), key=manned.__contains__)

    def template(self) -> list[str]:
        kind, *others = self.manned() or self.left()
        instead = f"  # or: {', '.join(others)}" if others else ""
        return [f"segment {kind}{instead}", *self.activation().samples(kind)]

    def read(self, order: str | Call) -> str:
        if isinstance(order, Call):
            here = [
                u
                for u in self.state.find(self.side)
                if u.hex == order.origin and u.kind in self.manned()
            ]
            named = members(self.state, order.names[0]) if order.names else [u.id for u in here]
            kinds = {self.state.units[id].kind for id in named}
            if len(kinds) != 1:
                raise Illegal(
                    "the segment's kind of unit is not named", self.rule, "put `segment KIND` above"
                )
            order = kinds.pop()
        if order == "pass":
            return self.passing()
        if order not in self.left():
            fix = f"choose {' or '.join(self.left())}, or put `next turn` above it"
            raise Illegal(f"you have had your {order} segment this turn", self.rule, fix)
        return order

    def keeps(self, order: str | Call, answer: str) -> bool:
        return isinstance(order, Call)

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"segment {answer}",)


@dataclass
class FleetAct(Question[FleetState, Any]):
    """The answer is an attack, a path, or anything else whose `str` is its order."""

    force: FleetForce

    kind = "act"
    rule = "4.4"
    lapses = True

    @abstractmethod
    def passage(self) -> FleetPassage: ...

    @abstractmethod
    def declare(self, order: AttackOrder) -> Any:
        """The attack, or the path that a flight takes to make it."""

    def prompt(self) -> str:
        force = self.force
        place = self.state.place(force.hex)
        return f"{force} is active in {place} with {force.left} hexes left; `halt` ends it."

    def default(self) -> str:
        return HALT

    def read(self, order: Course | AttackOrder | None) -> Any:
        if order is None:
            return HALT
        if isinstance(order, AttackOrder):
            return self.declare(order)
        passage = self.passage()
        if order.how != "land":
            path = passage.plot(order)
            require_clearable(passage, path)
            return path
        if self.force.kind != AIR:
            raise Illegal("only air units land", "5.4", "write `move to`")
        hex = locate(self.state, order.goal)
        if hex and hex not in passage.landings():
            fix = f"choose from {', '.join(map(self.state.place, passage.landings()))}"
            raise Illegal(f"{self.force} cannot land in {self.state.place(hex)}", "5.4", fix)
        return (passage.plot(order._replace(goal=hex)) if hex else ()) or HALT

    def keeps(self, order: Course | AttackOrder | None, answer: Any) -> bool:
        """A flight first flies to where it will attack or land."""
        moves_only = isinstance(order, Course) and order.how != "land"
        return not moves_only and type(answer) is tuple

    def riders(self, order: Course | AttackOrder | None, answer: Any) -> tuple[str, ...]:
        if isinstance(order, AttackOrder) and type(answer) is not tuple and order.aims:
            return (f"targets {', '.join(map(str, order.aims))}",)
        return ()

    def spell(self, answer: Any) -> tuple[str, ...]:
        if type(answer) is not tuple:
            return (str(answer),)
        hexes = (self.state.place(hex) for hex, _ in answer or self.force.path[-1:])
        return (" ".join(["move path", *hexes]),)
