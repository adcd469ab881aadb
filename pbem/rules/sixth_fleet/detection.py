"""9.0 Detection by zones, and what removes it."""

from collections.abc import Iterable
from functools import cache

from pbem.core.hexes import Hex, distance, neighbours
from pbem.core.step import Step
from pbem.rules.fleet.air.missions import quarry_of
from pbem.rules.fleet.events import ContactLost, Detected
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.state import State

ENOUGH_ASW = 4


class Watch:
    """One side's Detection Zones (9.1). Ammunition makes no difference (18.2)."""

    def __init__(self, state: State, side: str) -> None:
        self.state, self.standing = state, state.fleet(side).standing

    def asw(self, hex: Hex) -> int:
        """A storm blinds whatever is in it (16.1)."""
        stack = self.standing.get(hex, ())
        return sum(u.printed("asw") for u in stack) if self.state.sky(hex) != STORM else 0

    def reach(self, hex: Hex) -> int:
        """How far the vessels there see surface ships. A squall holds them to one hex (16.1)."""
        if sky := self.state.sky(hex):
            return 0 if sky == STORM else 1
        ships = (unit for unit in self.standing[hex] if unit.kind == SURFACE)
        return 2 if sum(ship.printed("asw") for ship in ships) >= ENOUGH_ASW else 1

    def sees(self, kind: str, *hexes: Hex) -> bool:
        """Whether the same units cover all these hexes (ruling R64)."""
        near = self.standing.keys() & _within_two(hexes[0])
        if kind == SUBMARINE and near:
            beside = [self.asw(at) for at in near if all(at in neighbours(h) for h in hexes)]
            pooled = len(hexes) == 1 or not self.state.uses("single-hex-asw")
            return (sum(beside) if pooled else max(beside, default=0)) >= ENOUGH_ASW
        return any(all(1 <= distance(at, h) <= self.reach(at) for h in hexes) for at in near)


@cache
def _within_two(hex: Hex) -> frozenset[Hex]:
    return frozenset(far for near in neighbours(hex) for far in neighbours(near))


def _shadowed(state: State, unit: Unit, turn: int) -> bool:
    """Detected whatever happens: by the scenario, or by tattletales (20.6)."""
    tailed = state.uses("tattletales") and turn <= 3 and (unit.nation, unit.kind) == ("US", SURFACE)
    return tailed or any(
        unit.side == side and unit.kind in kinds
        for side, kinds in state.rules.always_detected.items()
    )


def shadow(step: Step[State]) -> None:
    state = step.state
    units = [
        u for u in state.living(state.units) if not u.detected and _shadowed(state, u, state.turn)
    ]
    if units:
        step.record(
            Detected(
                ids(units), "as this game's rules provide", "20.6" if state.advanced else "21.0"
            )
        )


def lose_in_storm(step: Step[State], units: Iterable[Unit]) -> None:
    """Units in a storm lose their Detection markers (16.1, ruling R81)."""
    state = step.state
    hidden = (u for u in units if u.detected and state.sky(u.hex) == STORM)
    if lost := ids(unit for unit in hidden if not _shadowed(state, unit, state.turn)):
        step.record(ContactLost(lost))


def detect(step: Step[State], units: Iterable[Unit], cause: str, rule: str = "9.2") -> None:
    state = step.state
    found: dict[str, None] = {}
    for unit in (unit for unit in units if state.sky(unit.hex) != STORM):
        stack = quarry_of(state, unit)
        found |= {u.id: None for u in stack if u.kind != AIR and not state.units[u.id].detected}
    if found:
        step.record(Detected(tuple(found), cause, rule))


def _in_zones(state: State, side: str) -> list[Unit]:
    watch = Watch(state, state.enemy(side))
    return [u for u in state.vessels(side) if watch.sees(u.kind, u.hex)]


def detect_in_zones(step: Step[State]) -> None:
    for side in step.state.sides:
        ships = _in_zones(step.state, side)
        detect(step, (unit for unit in ships if not unit.detected), "in a Detection Zone")


def spread_in_stacks(step: Step[State], side: str) -> None:
    ships = step.state.find(side, SURFACE)
    unseen = {ship.hex for ship in ships if not ship.detected}
    seen = [ship for ship in ships if ship.detected and ship.hex in unseen]
    detect(step, seen, "stacked with detected ships", "9.3")


def removal_phase(step: Step[State]) -> None:
    """9.5: a marker is removed unless its unit is in an enemy Detection Zone."""
    state = step.state
    for side in state.sides:
        held = ids(_in_zones(state, side))
        seen = (u for u in state.find(side) if u.detected and u.id not in held)
        if lost := ids(unit for unit in seen if not _shadowed(state, unit, state.turn + 1)):
            step.record(ContactLost(lost))
