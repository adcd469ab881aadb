"""19.1 and 19.4: who has nuclear weapons, and when they may be used."""

from pbem.core.errors import Illegal, forbid
from pbem.core.step import Step
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet.advanced.events import WarheadsSpent
from pbem.rules.sixth_fleet.state import SUPERPOWERS, State

PEACEFUL_TURNS = 3

NUCLEAR_RANGE = 5
_PROGRESS = 2


def capable(unit: Unit, use: str) -> bool:
    """A vessel's nuclear SSM follows from its type and range, and the rest are traits."""
    if use == "ssm" and unit.kind != AIR:
        reach = unit.printed("ssm_range")
        if unit.nation == "US":
            return unit.type in ("BB", "CG", "DD", "SN") and reach == NUCLEAR_RANGE
        return (
            unit.nation == "SO" and unit.type in ("CV", "CG", "SS", "SN") and reach >= NUCLEAR_RANGE
        )
    return unit.nation in SUPERPOWERS and unit.counter.has(f"nuclear-{use}")


def _issued(state: State, holder: str, box: str) -> int:
    def armed(plane: Unit) -> bool:
        return any(capable(plane, use) for use in ("ssm", "bombing", "asw"))

    unit = state.units.get(holder)
    if unit is None:  # a base has one for each capable unit that starts there (ruling R88)
        homes = (id for id, hex in state.theatre.homes.items() if state.base_name(hex) == holder)
        return sum(armed(state.units[id]) for id in homes if box == "AP")
    if box == "ORD":
        wing = (plane for plane in state.units.values() if plane.carrier == holder)
        return 1 if unit.type == "CV" and any(map(armed, wing)) else 0
    use = {"SSM": "ssm", "AAA": "aaa", unit.asw_box: "asw"}.get(box)
    return 1 if use and capable(unit, use) else 0


def unfired(state: State, holder: str, box: str) -> int:
    if not state.uses("nuclear"):
        return 0
    return _issued(state, holder, box) - state.warheads_used.get((holder, box), 0)


def left(state: State, holder: str, box: str) -> int:
    """The N boxes are the last that ordinary fire spends (ruling R88)."""
    count = unfired(state, holder, box)
    return min(count, state.left(holder, box)) if holder in state.boxes else count


def write_off(step: Step[State], holder: str, box: str) -> None:
    """Before a refill: an N box spent as ordinary ammunition comes back without its N."""
    if lost := unfired(step.state, holder, box) - left(step.state, holder, box):
        step.record(WarheadsSpent(holder, box, lost, fired=False))


def require_release(state: State) -> None:
    if not state.uses("nuclear"):
        raise Illegal("this game has no nuclear weapons", "19.0", "it needs the nuclear option")
    if state.turn <= PEACEFUL_TURNS:
        forbid(Illegal("nuclear weapons cannot be used before turn 4", "19.4"))
    if not state.first_user and state.armistice >= _PROGRESS:
        forbid(Illegal("there is no first use once negotiations progress", "19.4"))
