"""22.3 Deployment and 22.4 Reinforcements; also the B-52 (20.2) and carriers' survivors (5.4)."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from typing import ClassVar

from pbem.core.errors import Illegal, NoGround, OrderError, forbid
from pbem.core.hexes import Hex, distance, label, neighbours
from pbem.core.step import Step
from pbem.rules.fleet import arrivals
from pbem.rules.fleet.arrivals import Entry, Placement, enter
from pbem.rules.fleet.dice import succeeds
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.questions import needing
from pbem.rules.fleet.state import FREE, REINFORCEMENT
from pbem.rules.fleet.units import Unit, by_hex
from pbem.rules.sixth_fleet.advanced import straits
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.scenario import SOVIET, US
from pbem.rules.sixth_fleet.state import B52, START, SURVIVOR, State, stacked_types

_BARRED_ZONE = {US: "BS", SOVIET: "AT"}


class Enter(arrivals.Enter[State]):
    hows: ClassVar[tuple[str, ...]] = (START,)

    def limited(self) -> Collection[str]:
        return stacked_types(self.state)

    def require_airfield(self, plane: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        survivor = self.state.due[plane.id].how == SURVIVOR
        if hex not in airfields.open_to(self.state, plane) or not (survivor or hex == plane.hex):
            raise NoGround(f"{plane.id} cannot enter play in {label(hex)}", self.rule)

    def require_detour(self, ship: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        if hex in straits.TURKISH and straits.shut(self.state, self.side):
            raise NoGround("the Turkish Straits are closed to you", "22.2")
        standing = by_hex(self.state.vessels(self.side))
        for id, at in earlier:
            standing.setdefault(at, []).append(self.state.units[id])
        crowd = straits.crowd(self.state, self.side, {**standing, hex: [ship]}, hex)
        if crowd and hex not in standing:
            forbid(NoGround(f"with that {crowd.cause}", crowd.rule, "choose another hex"))

    def comes(self, step: Step[State], id: str, hex: Hex) -> bool:
        if self.state.due[id].how != B52:
            return super().comes(step, id, hex)
        outcomes = ("it arrives", "not yet")
        return bool(hex) and succeeds(step, "the B-52", US, "20.2", [1], outcomes, quiet=False)


class Reinforce(Enter):
    kind = "reinforce"
    rule = "22.4"
    verbs = ("reinforce", "withhold")
    automatic = "every reinforcement enters, as near its hex as it can, and the B-52 is tried for"

    @cached_property
    def units(self) -> list[Unit]:
        """The B-52 is tried for only in the morning (20.2)."""
        hows = (REINFORCEMENT, B52) if self.state.time == "AM" else (REINFORCEMENT,)
        return [unit for unit in arrivals.waiting(self.state, *hows) if unit.side == self.side]

    @classmethod
    def lacks(cls, state: State) -> str:
        return "" if state.advanced or state.uses("b52") else arrivals.lacks_reinforcements(state)


class ComeBack(Enter):
    kind = "rebase"
    rule = "5.4"
    verbs = ("rebase",)
    automatic = "a sunk carrier's survivors come back at the base nearest the sinking"
    hows = (SURVIVOR,)

    lacks = needing("long")


class FreeSetUp(Enter):
    kind = "place"
    rule = "22.3"
    verbs = ("place",)
    hows = (FREE,)

    @classmethod
    def lacks(cls, state: State) -> str:
        return "" if state.advanced else arrivals.lacks_areas(state)

    def prompt(self) -> str:
        if any(self.state.due[unit.id].has_area for unit in self.units):
            return super().prompt()
        return "Place your Free Set-Up units. Any that you leave out go where the sample has them."

    @cached_property
    def crowded(self) -> dict[Hex, str]:
        """The hexes in or next to a Victory Point hex or a unit on the map, with which it is."""
        held = {unit.hex: unit.id for unit in self.state.living(self.state.units)}
        for hex, row in self.state.theatre.objectives.items():
            held[hex] = f"the Victory Point hex {row['name']}"
        return {
            near: f"{held[hex]} ({label(hex)})" for hex in held for near in (hex, *neighbours(hex))
        }

    def add(self, order: Placement, earlier: tuple[Entry, ...]) -> tuple[Entry, ...]:
        """A refused hex is answered with the nearest that would do."""
        attempt = partial(super().add, earlier=earlier)
        try:
            return attempt(order)
        except OrderError as error:
            if error.fix.startswith("choose a"):
                near = sorted(self.state.map.terrain, key=partial(distance, order.hexes[0]))
                fit = (hex for hex in near if passes(attempt, order._replace(hexes=(hex,))))
                if hex := next(fit, None):
                    error.fix = f"the nearest hex that will do is {label(hex)}"
            raise

    def require(self, unit: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        state = self.state
        if state.due[unit.id].has_area:
            super().require(unit, hex, earlier)
            return
        if hex in straits.TURKISH | straits.GIBRALTAR or hex in state.bases:
            raise Illegal(f"{label(hex)} is a base or a strait", self.rule, "choose another hex")
        if state.zone(hex) == _BARRED_ZONE[self.side]:
            raise Illegal(
                f"you cannot set up in {state.zone(hex)}", self.rule, "choose another zone"
            )
        if hex in self.crowded:
            cause = f"{label(hex)} is in or next to {self.crowded[hex]}"
            raise NoGround(cause, self.rule, "choose another hex")
        self.require_berth(unit, hex, earlier)


class _Fixed(Enter):
    rule = "22.3"
    verbs = ("place",)


def deploy_cards(step: Step[State]) -> None:
    """The units of nations that have just joined the war: fixed hexes, then Free Set-Up."""
    for side in step.state.sides:
        arrivals.place(step, _Fixed(step.state, side), ())
    for side in arrivals.set_up_order(step.state):
        enter(step, FreeSetUp(step.state, side))
