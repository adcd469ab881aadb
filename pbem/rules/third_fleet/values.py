"""A unit's values as they stand, after supply, depth, darkness and the optional rules."""

from collections.abc import Mapping

from pbem.core.errors import Illegal
from pbem.core.step import Step
from pbem.rules.fleet.supplies import spend
from pbem.rules.fleet.units import SUBMARINE, Unit
from pbem.rules.third_fleet.events import FirstUse
from pbem.rules.third_fleet.state import AMMUNITION, COMBAT_SHIPS, State, require_option


def out_of(state: State, holder: str, box: str) -> bool:
    return box in state.boxes.get(holder, ()) and not state.left(holder, box)


def shortages(state: State, unit: Unit) -> list[str]:
    """16.7."""
    marks = ["out of fuel"] * out_of(state, unit.id, "Fuel")
    return marks + ["out of ammo"] * any(out_of(state, unit.id, box) for box in AMMUNITION)


def speed(state: State, unit: Unit, hurried: bool = False) -> int:
    printed = state.crippled.get(unit.id, unit.printed("move"))
    if out_of(state, unit.id, "Fuel") or unit.id in state.deep:
        return min(printed, 1)
    if (hurried or unit.id in state.hurried) and can_hurry(state, unit):
        return printed + (1 if unit.type in ("CO", "FF") else 2)
    return printed


def can_hurry(state: State, unit: Unit) -> bool:
    """20.2."""
    return unit.type in COMBAT_SHIPS - {"PC"} and unit.id not in state.crippled


def defense_of(state: State, unit: Unit) -> int:
    """16.5 and 16.6: the two penalties do not add."""
    weakened = out_of(state, unit.id, "Fuel") or unit.id in state.at_sea
    return max(unit.printed("defense") - weakened, 1)


def asw_box(unit: Unit) -> str:
    return "TORP" if unit.kind == SUBMARINE else "ASW"


def area_aa(state: State, ship: Unit) -> int:
    if not state.can_pay(ship.id, "AAA"):
        return 0
    if ship.counter.has("guided") and state.uses("fostr"):  # 20.7
        for mate in state.living(state.groups.get(state.group_of(ship.id) or 0, ())):
            if mate.nation == "US" and mate.type in ("CG", "DD", "FF") and mate.printed("area_aa"):
                return 2 if ship.damaged else 3
    return ship.printed("area_aa")


def after_dark(state: State, plane: Unit, anti_air: int) -> int:
    """15.1."""
    blind = state.dark and anti_air and not plane.counter.has("night-fighter")
    return max(anti_air - 2, 1) if blind else anti_air


def may_go_nuclear(state: State) -> bool:
    """18.3: the bars on the first and last three turns hold only until the first use."""
    timely = 3 < state.turn <= state.theatre.scenario.turns - 3
    return state.uses("nuclear") and (timely or bool(state.first_use))


def require_nuclear(state: State) -> None:
    require_option(state, "nuclear", "18.0")
    if not may_go_nuclear(state):
        raise Illegal(
            "there is no first use in the first or last three turns", "18.3", "leave out `nuclear`"
        )


def draw(step: Step[State], side: str, box: str, counts: Mapping[str, int]) -> None:
    """Spend ammunition, noting the first nuclear weapon (18.3)."""
    if counts and box.startswith("N-") and not step.state.first_use:
        step.record(FirstUse(side))
    spend(step, box, counts)
