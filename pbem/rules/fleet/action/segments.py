"""4.0: naming a segment's kind of unit, and what an active force does next."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from pbem.core.errors import Illegal, NoGround, OrderError
from pbem.core.hexes import distance
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.action.bending import approaches, nearby, retargeted, shorter
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.force import Activation, FleetActivate, FleetForce
from pbem.rules.fleet.action.movement import FleetPassage, Path
from pbem.rules.fleet.action.offers import move_offers
from pbem.rules.fleet.action.stacking import note_crowd, require_clearable
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.combat.offers import Outlook, attack_offers, promising_offers
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, listed, locate, members
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE

HALT = "halt"
KIND_WORDS = {kind: kind for kind in KINDS} | {"ships": SURFACE, "submarines": SUBMARINE}
KIND_WORDS |= {"subs": SUBMARINE, "aircraft": AIR, "pass": "pass"}


def read_segment(words: Words, state: FleetState, side: str) -> str:
    return words.choose("a kind of unit", KIND_WORDS)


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
        return [kind for kind in self.left() if self.activation().any_ready(kind)]

    def idle(self) -> bool:
        return not self.manned()

    def default(self) -> str:
        manned = self.manned()
        return min(self.left(), key=manned.__contains__)

    def offers(self) -> Iterator[Offer]:
        ready = {kind: ids(self.activation().ready(kind)) for kind in self.left()}
        for kind in sorted(ready, key=lambda kind: not ready[kind]):
            remark, usual = "" if ready[kind] else "no unit can act", kind == self.default()
            yield Offer(self.spell(kind), "segment", remark, ready[kind], default=usual)

    def read(self, order: str | Activation) -> str:
        if isinstance(order, Activation):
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
            if (self.side, order) not in self.state.named:
                raise Illegal(
                    f"you have no {order} segment in this game", self.rule, "leave it out"
                )
            raise Illegal(f"you have had your {order} segment this turn", self.rule, fix)
        return order

    def keeps(self, order: str | Activation, answer: str) -> bool:
        return isinstance(order, Activation)

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"segment {answer}",)


class Conduct(NamedTuple):
    """How one game carries out what an active force is told to do."""

    passage: type[FleetPassage]
    declare: Callable[[Any, AttackOrder], Any]  # gives the attack, or a flight's path to make it
    perform: Callable[[Step[Any], Any, Any], None]  # an attack, or another deed that is no move
    sail: Callable[[Step[Any], Any, Path], None]
    fly: Callable[[Step[Any], Any, Path], None]
    go_home: Callable[[Step[Any], Any], None]


class FleetAct(Question[FleetState, Any]):
    """The answer is a path, or an attack or other deed whose `str` is its order."""

    force: FleetForce
    conduct: ClassVar[Conduct]
    outlook: ClassVar[Outlook]
    kind = "act"
    rule = "4.4"
    winds_up = True
    lapses = True

    def prompt(self) -> str:
        force = self.force
        place = self.state.place(force.hex)
        return f"{force} is active in {place} with {force.left} hexes left; `halt` ends it."

    def default(self) -> str:
        return HALT

    def offers(self) -> Iterator[Offer]:
        yield from attack_offers(self.conduct.passage(self.force), self.outlook)
        yield self._halt()

    def exhausted(self) -> bool:
        spent = self.force.kind != AIR and self.force.left <= 0
        return spent and all(offer.default for offer in self.offers())

    def few_offers(self) -> Iterator[Offer]:
        yield from promising_offers(self.conduct.passage(self.force), self.outlook)
        yield self._halt()

    def _halt(self) -> Offer:
        return Offer(
            (HALT,), "end", "it flies home" if self.force.kind == AIR else "", default=True
        )

    def moves(self) -> Iterator[Offer]:
        return move_offers(self.conduct.passage(self.force))

    def read(self, order: Course | AttackOrder | None) -> Any:
        if order is None:
            return HALT
        if isinstance(order, AttackOrder):
            return self.conduct.declare(self.force, order)
        passage = self.conduct.passage(self.force)
        if order.how != "land":
            path = passage.plot(order)
            require_clearable(passage, path)
            self._require_clear(passage.end_of(path)[0], order.clear)
            return path
        if self.force.kind != AIR:
            raise Illegal("only air units land", "5.4", "write `move to`")
        hex = locate(self.state, order.goal)
        if hex and hex not in passage.landings():
            fix = f"choose from {', '.join(map(self.state.place, passage.landings()))}"
            raise Illegal(f"{self.force} cannot land in {self.state.place(hex)}", "5.4", fix)
        return (passage.plot(order._replace(goal=hex)) if hex else ()) or HALT

    def _require_clear(self, hex: int, hexes: int) -> None:
        for unit in self.state.vessels(self.force.enemy) if hexes else ():
            if distance(unit.hex, hex) <= hexes:
                here, there = self.state.place(unit.hex), self.state.place(hex)
                raise NoGround(f"{unit.id} in {here} is within {hexes} of {there}")

    def bend(self, order: Any, error: OrderError) -> Iterable[Any]:
        if isinstance(order, Course):
            return shorter(self.force, order, error)
        return retargeted(self.force, order) if isinstance(order, AttackOrder) else ()

    def loosen(self, order: Any, error: OrderError) -> Iterator[Any]:
        yield from self.bend(order, error)
        if isinstance(order, Course):
            yield from nearby(self.force, order, error)

    def caveats(self, order: Any, answer: Any) -> Iterator[str]:
        if self.force.kind == AIR and type(answer) is tuple:
            yield from self.conduct.passage(self.force).warnings(answer)

    def pursuit(self, order: Any, move: Any | None) -> str:
        force = self.force
        if force.kind == AIR or not isinstance(order, AttackOrder):
            return ""
        if not isinstance(move, Course | None):
            return ""
        # She closes on a better target before she settles for one that is at hand.
        ranked = not move and _is_ranked(order)
        for each in [order._replace(aims=(aim,)) for aim in order.aims] if ranked else [order]:
            if not move and self._can_attack(force, each):
                break
            for course in approaches(force, each, move, bool(move) and passes(self.read, move)):
                with suppress(OrderError):
                    path = self.read(course)
                    if path and self._can_attack(replace(force, path=[*force.path, *path]), each):
                        assert isinstance(course.goal, Name)
                        return f"move within {course.within} of {course.goal.typed}"
        return ""

    def passed_over(self, order: Any) -> str:
        if isinstance(order, AttackOrder) and order.aims[1:] and _is_ranked(order):
            try:
                self.conduct.declare(self.force, order._replace(aims=order.aims[:1]))
            except OrderError as error:
                return error.cause
        return ""

    def _can_attack(self, force: FleetForce, order: AttackOrder) -> bool:
        return any(
            passes(self.conduct.declare, force, o) for o in (order, *retargeted(force, order))
        )

    def within(self, verb: str, order: Any) -> bool:
        if isinstance(order, Activation):
            return set(listed(self.state, order.names)) == set(self.force.muster.units)
        return verb == "segment" and order == self.state.moving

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


def run_activation(step: Step[Any], question: type[FleetAct], force: FleetForce) -> None:
    """4.4: the force moves and attacks until it halts or is destroyed."""
    conduct = question.conduct
    while force.units and not force.ended:
        deed = step.ask(question(step.state, force.side, force))
        if deed == HALT and force.kind == AIR:
            conduct.go_home(step, force)
        elif deed == HALT:
            force.ended = True
        elif type(deed) is not tuple:
            conduct.perform(step, force, deed)
        elif force.kind == AIR:
            conduct.fly(step, force, deed)
        else:
            conduct.sail(step, force, deed)
            note_crowd(step, conduct.passage, force)
        force.ways.clear()
    step.ended(force.side, force.fate())


def _is_ranked(order: AttackOrder) -> bool:
    return not any(aim.points for aim in order.aims)
