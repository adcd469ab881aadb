"""20.7 High Speeds and 20.8 Increased Movement for Air Units."""

from collections.abc import Collection, Sequence

from pbem.core.errors import Illegal
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.state import State

FAST, EXTENDED, REFUEL = "fast", "extended", "refuel"
_OPTIONS = {FAST: "high-speed", EXTENDED: "long-range", REFUEL: "long-range"}
_RULES = {FAST: "20.7", EXTENDED: "20.8", REFUEL: "20.8"}
_TANKS = ("INT", "ATK", "EW")
MORE_RANGE = 6


def eligible(state: State, unit: Unit, mode: str) -> bool:
    if mode == FAST:  # ruling R91
        return unit.type in ("BB", "CV", "CG", "DD", "FF")
    return unit.type in _TANKS and (mode == EXTENDED or bool(unit.carrier and unit.nation == "US"))


def allowance(state: State, units: Sequence[Unit], modes: Collection[str]) -> int:

    def own(unit: Unit) -> int:
        helps = [mode for mode in modes if mode in _OPTIONS and eligible(state, unit, mode)]
        return values.speed(state, unit, sum(1 if f == FAST else MORE_RANGE for f in helps))

    return min(map(own, units))


def users(state: State, units: Sequence[Unit], modes: Collection[str], mode: str) -> list[Unit]:
    """The units that need this help to keep up. The others pay nothing for it."""
    if mode not in modes:
        return []
    pace, others = allowance(state, units, modes), [f for f in modes if f != mode]
    return [unit for unit in units if allowance(state, [unit], others) < pace]


def tankers(state: State, units: Sequence[Unit], modes: Collection[str]) -> list[str]:
    return list(dict.fromkeys(plane.carrier for plane in users(state, units, modes, REFUEL)))


def require_allowed(state: State, units: Sequence[Unit], modes: Collection[str]) -> None:
    for mode in (mode for mode in modes if mode in _OPTIONS):
        rule = _RULES[mode]
        for option in ("long-range", "logistics") if mode == REFUEL else [_OPTIONS[mode]]:
            if not state.uses(option):
                raise Illegal(f"`{mode}` needs the {option} option", rule, "leave it out")
        if not users(state, units, modes, mode):
            raise Illegal(f"`{mode}` would take this force no further", rule, "leave it out")
    for id in tankers(state, units, modes):
        if state.units[id].damaged or id in state.refuelled or not state.can_pay(id, "ORD"):
            fix = "an undamaged carrier can do so once a turn, for an ORD box"
            raise Illegal(f"{id} cannot refuel a flight now", "20.8", fix)
