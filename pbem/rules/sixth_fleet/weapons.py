"""10.2 Combat values, and the ammunition behind them (18.2 to 18.4)."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from pbem.core.components import is_stand_in
from pbem.core.errors import Illegal, OrderError, forbid
from pbem.core.step import Step
from pbem.rules.fleet.attacks import Weapon
from pbem.rules.fleet.events import Share
from pbem.rules.fleet.supplies import spend
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.events import StrikeArmed
from pbem.rules.sixth_fleet.force import Force
from pbem.rules.sixth_fleet.state import State

TORPEDO, SSM, BOMB, ASW, GUNNERY = "torpedo", "ssm", "bomb", "asw", "gunnery"


WEAPONS = {
    TORPEDO: Weapon("Torpedo", "10.3", "torpedo", (SUBMARINE,), SURFACE),
    SSM: Weapon("SSM", "10.4", "ssm", (SURFACE, SUBMARINE, AIR), SURFACE),
    BOMB: Weapon("Bombing", "10.5", "bombing", (AIR,), SURFACE),
    ASW: Weapon("ASW", "10.6", "asw", (SURFACE, SUBMARINE, AIR), SUBMARINE),
    GUNNERY: Weapon("Gunnery", "10.7", "gunnery", (SURFACE,), SURFACE),
}


class Firer(NamedTuple):
    unit: str
    intensive: bool = False
    second: bool = False  # its second type of SSM


def box_of(kind: str, unit: Unit, firer: Firer) -> str:
    """The box that a vessel spends, if any."""
    boxes = {TORPEDO: "TORP", SSM: "SSM2" if firer.second else "SSM", ASW: values.asw_box(unit)}
    return boxes.get(kind, "")


def range_of(kind: str, unit: Unit, firer: Firer) -> int:
    if kind != SSM:
        return int(unit.kind != AIR)
    return int(unit.counter.roster["ssm2_range"]) if firer.second else unit.printed("ssm_range")


def share(kind: str, unit: Unit, firer: Firer) -> Share:
    column = WEAPONS[kind].value
    points, stand_in = unit.printed(column), unit.is_stand_in(column)
    if firer.second:
        roster = unit.counter.roster
        points, stand_in = int(roster["ssm2_value"]), is_stand_in(roster, "ssm2_value")
    what = ", ".join(["second type"] * firer.second + ["intensive"] * firer.intensive)
    return Share(unit.id, points * 3 // 2 if firer.intensive else points, what, stand_in)


def require_able(force: Force, kind: str, unit: Unit, firer: Firer) -> None:
    """Everything but the range."""
    state, weapon = force.state, WEAPONS[kind]
    if (firer.intensive or firer.second) and unit.id not in state.boxes:
        raise Illegal(
            "only a vessel with a roster has that choice", "18.2", "it needs the logistics option"
        )
    if firer.second and (kind != SSM or "SSM2" not in unit.counter.boxes):
        raise Illegal(f"{unit.id} has no second type of SSM to fire", "18.2", "leave out `second`")
    if firer.intensive and kind not in (SSM, TORPEDO):
        raise Illegal("only SSM and torpedoes can be intensive", "18.2, ruling R84", "leave it out")
    if not share(kind, unit, firer).points:
        raise Illegal(f"{unit.id} has no {weapon.name} value", "10.2", "leave it out")
    if kind == SSM and unit.counter.name in state.rules.no_ssm:
        forbid(Illegal(f"{unit.id} may not use its SSM in this scenario", "5.5"))
    if unit.kind != AIR:
        box = box_of(kind, unit, firer)
        if box and not state.can_pay(unit.id, box, 1 + firer.intensive):
            raise Illegal(
                f"{unit.id} has {state.left(unit.id, box)} {box} left", "18.2", "replenish it"
            )
    elif kind != ASW:
        if unit.id in force.muster.fighters:
            raise Illegal(f"{unit.id} is flying as an interceptor", "10.2", "activate it `as atk`")
        if kind == BOMB and state.dark and not (unit.carrier and unit.counter.has("all-weather")):
            forbid(Illegal(f"{unit.id} cannot bomb at night", "13.2", "only All-weather units can"))
        source = state.home(unit)
        if source not in state.armed and not state.can_pay(source, _ordnance(unit)):
            raise Illegal(f"{source} has no {_ordnance(unit)} left", "18.4")


def require_allowed(force: Force, kind: str) -> None:
    """4.4."""
    weapon = WEAPONS[kind]
    if force.kind not in weapon.users:
        raise Illegal(f"{force.kind} units make no {weapon.name} attacks", weapon.rule)
    if kind in force.state.rules.no_attacks:
        forbid(Illegal(f"this scenario allows no {weapon.name} attacks", "5.5"))
    if force.attacks and (force.kind != SURFACE or sorted([*force.attacks, kind]) != [ASW, SSM]):
        fix = "only ships attack twice: once with ASW and once with SSM"
        forbid(Illegal(f"{force} has already attacked", "4.4", fix))


def able(force: Force, kind: str) -> list[Unit]:
    """The units that could make this attack now, with an enemy in range."""
    found = []
    for unit in force.units:
        with suppress(OrderError):
            require_allowed(force, kind)
            require_able(force, kind, unit, usual_firer(force.state, kind, unit))
            found.append(unit)
    return found


def usual_firer(state: State, kind: str, unit: Unit) -> Firer:
    """The printed missile, until it runs out."""
    second = kind == SSM and not state.left(unit.id, "SSM") and state.left(unit.id, "SSM2") > 0
    return Firer(unit.id, second=second)


def reach(force: Force, submarines: bool = False) -> int:
    """The greatest range at which it could attack ships, or submarines; -1 if it cannot."""
    kinds = [kind for kind, weapon in WEAPONS.items() if (weapon.prey == SUBMARINE) == submarines]
    ranges = (range_of(k, u, usual_firer(force.state, k, u)) for k in kinds for u in able(force, k))
    return max(ranges, default=-1)


def is_laden(force: Force, plane: Unit) -> bool:
    """Whether it flies as a bomber. A patrol aircraft's missiles count only once fired."""
    return plane.type in ("INT", "ATK") and any(plane in able(force, kind) for kind in (BOMB, SSM))


def _ordnance(plane: Unit) -> str:
    return "ORD" if plane.carrier else "AP"


def draw_ordnance(step: Step[State], planes: Iterable[Unit]) -> None:
    """18.4: one box arms all of a carrier's or base's strikes in a segment."""
    for plane in planes:
        source = step.state.home(plane)
        if source in step.state.boxes and source not in step.state.armed:
            spend(step, _ordnance(plane), {source: 1})
            step.record(StrikeArmed(source))


def expend(step: Step[State], kind: str, firers: Iterable[Firer]) -> None:
    bills: dict[str, dict[str, int]] = {}
    for firer in firers:
        unit = step.state.units[firer.unit]
        if unit.kind != AIR:
            bills.setdefault(box_of(kind, unit, firer), {})[unit.id] = 1 + firer.intensive
        elif kind != ASW:
            draw_ordnance(step, [unit])
    for box, counts in bills.items():
        spend(step, box, counts)
