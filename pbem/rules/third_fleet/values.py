"""A unit's values as they stand, after supply, depth, darkness and the optional rules."""

from collections.abc import Mapping

from pbem.core.components import source_of
from pbem.core.errors import Illegal
from pbem.core.step import Step
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.events import FirstUse
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.scenario import ALLIED
from pbem.rules.third_fleet.state import COMBAT_SHIPS, State, require_option


def speed(state: State, unit: Unit, hurried: bool = False) -> int:
    printed = state.crippled.get(unit.id, unit.printed("move"))
    if state.out_of(unit.id, "Fuel") or unit.id in state.deep:
        return min(printed, 1)
    if (hurried or unit.id in state.hurried) and can_hurry(state, unit):
        return printed + (1 if unit.type in ("CO", "FF") else 2)
    return printed


def can_hurry(state: State, unit: Unit) -> bool:
    """20.2: high speed is for warships other than PC that no torpedo has slowed."""
    return unit.type in COMBAT_SHIPS - {"PC"} and unit.id not in state.crippled


def defense_of(state: State, unit: Unit) -> int:
    """A ship out of fuel (16.5) or replenishing at sea (16.6) loses 1, but never 2."""
    weakened = state.out_of(unit.id, "Fuel") or unit.id in state.at_sea
    return max(unit.printed("defense") - (1 if weakened else 0), 1)


def area_aa(state: State, ship: Unit) -> int:
    if not state.can_pay(ship.id, "AAA"):
        return 0
    if ship.counter.has("guided") and state.uses("fostr"):  # 20.7
        for mate in state.living(state.group_with(ship.id)):
            if mate.nation == "US" and mate.type in ("CG", "DD", "FF") and mate.printed("area_aa"):
                return 2 if ship.damaged else 3
    return ship.printed("area_aa")


def after_dark(state: State, plane: Unit, anti_air: int) -> int:
    """15.1: darkness costs 2 Anti-Air, unless the unit is a night fighter."""
    blind = state.dark and anti_air and not plane.counter.has("night-fighter")
    return max(anti_air - 2, 1) if blind else anti_air


def may_go_nuclear(state: State) -> bool:
    """18.3: the bars on the first and last three turns hold only until the first use."""
    timely = 3 < state.turn <= state.theatre.scenario.turns - 3
    return state.uses("nuclear") and (timely or bool(state.first_user))


def require_nuclear(state: State) -> None:
    require_option(state, "nuclear", "18.0")
    if not may_go_nuclear(state):
        raise Illegal(
            "there is no first use in the first or last three turns", "18.3", "leave out `nuclear`"
        )


def draw(step: Step[State], side: str, box: str, counts: Mapping[str, int]) -> None:
    """Spend ammunition, noting the first nuclear weapon (18.3)."""
    if counts and box.startswith("N-") and not step.state.first_user:
        step.record(FirstUse(side))
    spend(step, box, counts)


def has_special_ssm(state: State, plane: Unit) -> bool:
    """Whether 16.4 governs its missiles, in place of 10.2 (ruling R12)."""
    return bool(plane.printed("special_ssm")) and "AIR SSM" in state.boxes.get(plane.carrier, ())


def needs_deck(state: State, plane: Unit) -> bool:
    """Whether it is ashore, with missiles that are fired only from a carrier (10.2, 16.4)."""
    boxed = state.uses("logistics") and not state.uses("bracketed-ssm")
    marked = boxed and plane.printed("special_ssm")
    return bool(plane.base and (marked or plane.counter.has("carrier-ssm")))


def missiles_of(state: State, unit: Unit) -> list[tuple[int, int]]:
    """The value and range of each SSM that it can fire in this game."""
    if has_special_ssm(state, unit):
        return [(unit.printed("special_ssm"), unit.printed("special_range"))]
    armed = unit.printed("ssm") and not needs_deck(state, unit)
    found = [(unit.printed("ssm"), unit.printed("ssm_range"))] if armed else []
    if "SSM2" in state.boxes.get(unit.id, ()):
        roster = unit.counter.roster
        found.append((int(roster["ssm2_value"]), int(roster["ssm2_range"])))
    return found


def cruise_of(unit: Unit) -> int:
    """10.5: no counter shows this value, so it follows from the rule unless an owner gives it."""
    counter, side = unit.counter, 1 if unit.damaged else 0
    if not (unit.printed("cruise") or "CM" in counter.boxes):
        return 0
    if unit.printed("cruise") and source_of(counter.row, "cruise") == "owner":
        return unit.printed("cruise")
    if unit.kind == AIR:
        return ((18, 12) if unit.side == ALLIED else (12, 9))[side]
    if unit.side == ALLIED:
        return unit.printed("ssm") // (1 if counter.name == "NJrsy" else 2)
    return (9, 6)[side]
