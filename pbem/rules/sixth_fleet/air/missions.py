"""7.1 and 7.6: sending air units on strategic missions, and bringing them home."""

from collections.abc import Sequence
from functools import partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex, distance
from pbem.core.step import Step
from pbem.rules.fleet.air.airworthy import MISSION
from pbem.rules.fleet.air.missions import MINING, FleetMissions, FleetReturn
from pbem.rules.fleet.events import Landed, MissionsEnded
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.questions import ask_both
from pbem.rules.fleet.state import ESCORT, STORM
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.air import airfields, airworthy
from pbem.rules.sixth_fleet.state import SUPERPOWERS, State


def eligible(state: State, plane: Unit, kind: MissionKind) -> bool:
    """The Mission Eligibility Chart, as ruling R54 fills it in."""
    if kind == MINING and plane.counter.has("no-mining"):
        return False
    if kind == MINING and plane.counter.has("mining") and not state.uses("no-bomber-mining"):
        return True
    return bool(state.theatre.eligibility[plane.type][kind])


def zone_range(plane: Unit) -> int:
    return min(plane.printed("move") // 20, 3)


class AllocateMissions(FleetMissions):
    state: State

    def eligible(self, plane: Unit, kind: MissionKind) -> bool:
        return eligible(self.state, plane, kind)

    def require_able(
        self, plane: Unit, kind: MissionKind, zone: str, flying: Sequence[str]
    ) -> None:
        state = self.state
        airworthy.require_airworthy(state, plane, MISSION, flying)
        if kind in state.rules.no_missions or zone in state.rules.barred_zones:
            raise Illegal(f"this scenario allows no {kind} in {zone}", "5.5", "choose another")
        if state.weather.get(zone) == STORM:
            raise NoGround(f"there is a storm in {zone}", "16.1", "choose another zone")
        whose = plane.side if plane.nation in SUPERPOWERS else f"{plane.side}-allies"
        if (whose, state.zone(plane.hex)) in state.blackout:
            raise NoGround(f"{plane.id} has lost command-control", "16.2", "leave it out")
        apart = state.map.zones_apart(state.zone(plane.hex))
        self.require_range(plane, zone, apart, zone_range(plane))


class ReturnFromMissions(FleetReturn):
    state: State

    def bases(self) -> dict[str, list[Hex]]:
        state = self.state
        return {
            plane.id: [
                hex
                for hex in airfields.open_to(state, plane)
                if state.zone(hex) == state.missions[plane.id].origin and not state.has_strip(plane)
            ]
            for plane in state.living(state.missions)
            if plane.side == self.side
            and not plane.carrier
            and state.missions[plane.id].kind != ESCORT
        }

    def displaced(self) -> dict[str, Hex]:
        """For each unit whose base has closed behind it, the nearest that is open."""
        return {
            id: min(hexes, key=partial(distance, base))
            for id, hexes in self.bases().items()
            if hexes and (base := self.state.units[id].base) not in hexes
        }


def termination_phase(step: Step[State]) -> None:
    state = step.state
    for order, moves in ask_both(step, ReturnFromMissions):
        for id, hex in (order.displaced() | dict(moves)).items():
            step.record(Landed((id,), hex, state.base_name(hex)))
    step.record(MissionsEnded())
