"""A move under way: its record, its interruptions and the landing."""

from collections.abc import Callable, Sequence
from typing import Any

from pbem.core.errors import Illegal
from pbem.core.hexes import Hex, label
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.events import Landed, Moved
from pbem.rules.fleet.names import Name, Place, listed, locate
from pbem.rules.fleet.questions import answer_offers, needing_aircraft, ranking_policy
from pbem.rules.fleet.readers import read_places
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, Unit

CONTINUE, ABORT, REPLAN = "continue", "abort", "replan"


class PressOn(Question[FleetState, str]):
    """`abort` ends the activation; `replan` ends only this move."""

    force: FleetForce

    kind = "continue"
    rule = "8.2"
    verbs = (CONTINUE, ABORT, REPLAN)
    automatic = "press on after meeting CAP or mines"
    policies = ("above STEPS", "never")

    def prompt(self) -> str:
        met = "been engaged" if self.force.kind == AIR else "struck mines"
        return f"{self.force} has {met} in {label(self.force.hex)}: continue, abort or replan."

    def default(self) -> str:
        return CONTINUE

    def offers(self) -> list[Offer]:
        return answer_offers(self, *self.verbs)

    def read(self, order: str) -> str:
        return order

    def spell(self, answer: str) -> tuple[str, ...]:
        return (answer,)

    @classmethod
    def policy(cls, words: Words, state: FleetState, side: str) -> int:
        never = words.one_of("a standing order for pressing on", ("above", "never")) == "never"
        return 999 if never else words.number("a number of steps")

    def follow(self, policy: int) -> str:
        return CONTINUE if sum(unit.steps for unit in self.force.units) > policy else ABORT

    def refrain(self) -> str:
        return ABORT

    def subjects(self) -> tuple[str, ...]:
        return ids(self.force.units)


def intercepted(
    step: Step[Any],
    force: FleetForce,
    run_gauntlet: Callable[[], bool],
    go_home: Callable[[], None] | None,
) -> bool:
    """Let enemy CAP attack a flight where it is. Returns whether that ends its move."""
    logged = bool(step.tail)
    if not run_gauntlet():
        return False
    if force.ended or not force.units:
        return True
    if go_home is None:  # it is on its way home already
        return False
    choice = step.ask(PressOn(step.state, force.side, force))
    if choice == ABORT:
        if not logged:  # the patrol may yet decline, so later orders are not in error
            step.unsettle()
        go_home()
    return choice != CONTINUE


class MoveLog:
    """Records a move in runs, broken only where something happens."""

    def __init__(self, step: Step[Any], force: FleetForce) -> None:
        self.step, self.force, self.start = step, force, force.moved

    def record(self) -> None:
        force = self.force
        if force.moved > self.start:
            hexes = tuple(hex for hex, _ in force.path[self.start :])
            self.step.record(
                Moved(force.side, force.kind, ids(force.units), hexes, force.path[-1][1])
            )
            self.start = force.moved


def homes(state: FleetState, planes: Sequence[Unit]) -> list[str]:
    return [*ids(planes), *map(state.home, planes)]


def ranked_hexes(state: FleetState, places: Sequence[Place], hexes: Sequence[Hex]) -> list[Hex]:
    named = [
        hex
        for place in places
        for hex in (
            [u.hex for u in state.living(listed(state, [place]))]
            if isinstance(place, Name)
            else [place]
        )
    ]
    return list(dict.fromkeys(hex for hex in named if hex in hexes))


class Divert(Question[FleetState, Hex]):
    force: FleetForce
    bases: Sequence[Hex]

    kind = "divert"
    rule = "8.4"
    verbs = ("divert",)
    automatic = "a flight turned back goes to its own base if it can, or else the nearest"
    policies = ("first BASES",)

    policy = ranking_policy(read_places)
    lacks = needing_aircraft("cap")

    def prompt(self) -> str:
        places = ", ".join(map(self.state.place, self.bases))
        return f"{self.force} is turned back, and can reach {places}."

    def moot(self) -> bool:
        return len(self.bases) < 2

    def default(self) -> Hex:
        return self.bases[0]

    def offers(self) -> list[Offer]:
        return answer_offers(self, *self.bases)

    def read(self, order: Place) -> Hex:
        hex = locate(self.state, order)
        if hex not in self.bases:
            raise Illegal(f"it cannot land in {self.state.place(hex)}", self.rule, self.prompt())
        return hex

    def spell(self, answer: Hex) -> tuple[str, ...]:
        return (f"divert to {self.state.place(answer)}",)

    def follow(self, policy: tuple[Place, ...]) -> Hex | None:
        return next(iter(ranked_hexes(self.state, policy, self.bases)), None)

    def subjects(self) -> list[str]:
        return homes(self.state, self.force.units)


def land(step: Step[Any], planes: Sequence[Unit], hex: Hex) -> None:
    places = (plane.carrier or step.state.airfield(plane, hex) for plane in planes)
    step.record(Landed(ids(planes), hex, " and ".join(dict.fromkeys(places))))
