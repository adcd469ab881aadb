"""A unit's values as they stand, after weather, supply and the scenario's rules."""

from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.state import STORM
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.state import State


def burns_fuel(unit: Unit) -> bool:
    return not unit.counter.has("nuclear-powered")  # 18.5, whatever boxes its roster has


def out_of_fuel(state: State, unit: Unit) -> bool:
    return state.out_of(unit.id, "Fuel") and burns_fuel(unit)


def speed(state: State, unit: Unit, bonus: int = 0) -> int:
    """Weather (16.1) and lack of fuel (18.5) slow a ship, in the order of ruling R82."""
    sky = state.sky(unit.hex) if unit.kind == SURFACE else ""
    if sky == STORM or out_of_fuel(state, unit):
        return 1
    points = unit.printed("move") + bonus
    return max(points // 2, 1) if sky else points


def defense_of(state: State, unit: Unit) -> int:
    penalties = [out_of_fuel(state, unit), unit.id in state.replenished].count(True)
    return max(unit.printed("defense") - penalties, 1)


def asw(state: State, unit: Unit) -> int:
    return unit.printed("asw") if state.can_pay(unit.id, unit.asw_box) else 0


def area_aa(state: State, unit: Unit) -> int:
    return unit.printed("area_aa") if state.can_pay(unit.id, "AAA") else 0


def base_close_aa(state: State, base: Base) -> int:
    fixed = state.rules.base_close_aa
    return int(base.row["close_aa"] or 0) if fixed is None else fixed


def cruise_left(state: State, unit: Unit) -> int:
    """20.1. A scenario's own shots replace the option's (ruling R42)."""
    armed = {"US": unit.kind != AIR and unit.printed("ssm_range") == 5}
    armed["SO"] = unit.kind == SUBMARINE and unit.printed("ssm_range") == 6
    usual = 1 if state.uses("cruise") and armed.get(unit.nation) else 0
    if armed.get(unit.nation) and state.rules.cruise_missiles is not None:
        usual = state.rules.cruise_missiles
    return state.rules.cruise.get(unit.counter.name, usual) - state.cruise_fired.get(unit.id, 0)


def night_blind(state: State, plane: Unit) -> bool:
    """13.2: at night only a carrier's All-weather units bomb."""
    return state.dark and not (plane.carrier and plane.counter.has("all-weather"))
