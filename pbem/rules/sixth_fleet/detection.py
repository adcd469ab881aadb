"""9.0 Detection by zones, and what removes it."""

from collections import Counter
from collections.abc import Iterable

from pbem.core.hexes import Hex, distance
from pbem.core.step import Step
from pbem.rules.fleet.events import ContactLost, Detected
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.state import State

ENOUGH_ASW = 4


class Watch:
    """One side's Detection Zones (9.1). Ammunition makes no difference (18.2)."""

    def __init__(self, state: State, side: str) -> None:
        self.asw: Counter[Hex] = Counter()
        ships: Counter[Hex] = Counter()
        for unit in state.find(side):
            if unit.kind != AIR:
                self.asw[unit.hex] += unit.printed("asw")
                ships[unit.hex] += unit.printed("asw") * (unit.kind == SURFACE)
        self.reach = {hex: 2 if asw >= ENOUGH_ASW else 1 for hex, asw in ships.items()}

    def sees(self, kind: str, *hexes: Hex) -> bool:
        """Whether the same units cover all these hexes (ruling R64)."""
        if kind == SUBMARINE:
            near = (n for at, n in self.asw.items() if all(distance(at, h) == 1 for h in hexes))
            return sum(near) >= ENOUGH_ASW
        return any(
            all(1 <= distance(at, h) <= far for h in hexes) for at, far in self.reach.items()
        )


def detect(step: Step[State], units: Iterable[Unit], cause: str, rule: str = "9.2") -> None:
    """9.3: submarines are detected singly, and ships by the hex."""
    state = step.state
    found: dict[str, None] = {}
    for unit in units:
        stack = state.find(unit.side, SURFACE, unit.hex) if unit.kind == SURFACE else [unit]
        found |= {u.id: None for u in stack if u.kind != AIR and not state.units[u.id].detected}
    if found:
        step.record(Detected(tuple(found), cause, rule))


def _in_zones(state: State, side: str) -> list[Unit]:
    watch = Watch(state, state.enemy(side))
    return [u for u in state.find(side) if u.kind != AIR and watch.sees(u.kind, u.hex)]


def detect_in_zones(step: Step[State]) -> None:
    for side in step.state.theatre.sides:
        detect(step, _in_zones(step.state, side), "in a Detection Zone")


def spread_in_stacks(step: Step[State], side: str) -> None:
    seen = [ship for ship in step.state.find(side, SURFACE) if ship.detected]
    detect(step, seen, "stacked with detected ships", "9.3")


def removal_phase(step: Step[State]) -> None:
    """9.5."""
    for side in step.state.theatre.sides:
        held = ids(_in_zones(step.state, side))
        if lost := [u for u in step.state.find(side) if u.detected and u.id not in held]:
            step.record(ContactLost(ids(lost)))
