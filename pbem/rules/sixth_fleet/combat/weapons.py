"""10.2 Combat values, and the ammunition behind them (18.2 to 18.4)."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from pbem.core.components import is_stand_in
from pbem.core.errors import Illegal, OrderError, Unable, forbid
from pbem.core.hexes import Hex, distance
from pbem.core.step import Step
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.combat.attacks import Weapon
from pbem.rules.fleet.events import Share
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.advanced import warheads
from pbem.rules.sixth_fleet.advanced.events import CruiseFired, WarheadsSpent, WarOpened
from pbem.rules.sixth_fleet.combat import ordnance
from pbem.rules.sixth_fleet.scenario import SOVIET
from pbem.rules.sixth_fleet.state import State

TORPEDO: Final = "torpedo"
SSM: Final = "ssm"
BOMB: Final = "bomb"
ASW: Final = "asw"
GUNNERY: Final = "gunnery"

WEAPONS: dict[AttackKind, Weapon] = {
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
    nuclear: bool = False
    cruise: bool = False
    light: bool = False  # at extended range

    @property
    def boxes(self) -> int:
        return 2 if self.intensive else 1


CRUISE_RANGE = 25
_VESSEL_YIELDS, _AIR_YIELDS = {SSM: 5, ASW: 2}, {SSM: 3, BOMB: 3, ASW: 5}  # multipliers (19.2)


def holds_fire(state: State, unit: Unit) -> bool:
    """On turn 1, US units fire only once the Soviets have (22.5, ruling R97)."""
    return state.at_peace and unit.nation == "US"


def open_fire(step: Step[State], side: str) -> None:
    if step.state.at_peace and side == SOVIET:
        step.record(WarOpened())


def box_of(kind: AttackKind, unit: Unit, firer: Firer) -> str:
    boxes = {TORPEDO: "TORP", SSM: "SSM2" if firer.second else "SSM", ASW: unit.asw_box}
    return boxes.get(kind, "")


def range_of(kind: AttackKind, unit: Unit, firer: Firer) -> int:
    if kind != SSM:
        return 0 if unit.kind == AIR else 1
    if firer.cruise:
        return CRUISE_RANGE
    return int(unit.counter.roster["ssm2_range"]) if firer.second else unit.printed("ssm_range")


def _points(kind: AttackKind, unit: Unit, firer: Firer) -> int:
    points = unit.printed(WEAPONS[kind].value)
    if firer.second:
        points = int(unit.counter.roster["ssm2_value"])
    if firer.cruise:
        points = 40 if unit.damaged else 50
    if firer.light and kind != ASW:
        points //= 2
    if firer.nuclear:
        points *= (_AIR_YIELDS if unit.kind == AIR else _VESSEL_YIELDS)[kind]
    return points * 3 // 2 if firer.intensive else points


def share(kind: AttackKind, unit: Unit, firer: Firer) -> Share:
    stand_in = unit.is_stand_in(WEAPONS[kind].value)
    if firer.second:
        stand_in = is_stand_in(unit.counter.roster, "ssm2_value")
    notes = {"second type": firer.second, "intensive": firer.intensive, "cruise": firer.cruise}
    what = ", ".join(note for note, holds in (notes | {"nuclear": firer.nuclear}).items() if holds)
    return Share(unit.id, _points(kind, unit, firer), what, stand_in and not firer.cruise)


def _require_warhead(state: State, kind: AttackKind, unit: Unit, firer: Firer) -> None:
    warheads.require_release(state)
    if firer.intensive:
        raise Illegal("nuclear fire is never intensive", "19.3")
    if firer.second or not warheads.capable(unit, WEAPONS[kind].value):
        raise Illegal(f"{unit.id} has no nuclear weapon of that kind", "19.1", "leave it out")
    if unit.kind == AIR:
        ordnance.require_warheads(state, [unit])
    elif not warheads.left(state, unit.id, box := box_of(kind, unit, firer)):
        raise Illegal(f"{unit.id} has no nuclear {box} box left", "19.2", "leave it out")


def require_able(force: Force, kind: AttackKind, unit: Unit, firer: Firer) -> None:
    """Raise unless the unit can fire so, leaving range aside."""
    state, weapon = force.state, WEAPONS[kind]
    if (firer.intensive or firer.second) and unit.id not in state.boxes:
        raise Illegal(
            "only a vessel with a roster has that choice", "18.2", "it needs the logistics option"
        )
    if firer.second and (kind != SSM or "SSM2" not in unit.counter.boxes):
        raise Illegal(f"{unit.id} has no second type of SSM to fire", "18.2", "leave out `second`")
    if firer.intensive and kind not in (SSM, TORPEDO):
        raise Illegal("only SSM and torpedoes can be intensive", "18.2, ruling R84", "leave it out")
    if firer.cruise and values.cruise_left(state, unit) < 1:
        raise Illegal(f"{unit.id} has no cruise missile attack to make", "20.1", "leave it out")
    if firer.nuclear:
        _require_warhead(state, kind, unit, firer)
    if not _points(kind, unit, firer):
        raise Unable(f"{unit.id} has no {weapon.name} value", "10.2", "leave it out")
    if kind == SSM and unit.counter.name in state.rules.no_ssm:
        forbid(Illegal(f"{unit.id} may not use its SSM in this scenario", "5.5"))
    if unit.kind != AIR:
        box = box_of(kind, unit, firer)
        if box and not state.can_pay(unit.id, box, firer.boxes):
            raise Unable(
                f"{unit.id} has {state.left(unit.id, box)} {box} left", "18.2", "replenish it"
            )
    elif kind != ASW:
        if unit.id in force.muster.fighters:
            raise Illegal(
                f"{unit.id} is flying as an interceptor", "10.2", "activate it `as strike`"
            )
        if kind == BOMB and values.night_blind(state, unit):
            cause = f"{unit.id} cannot bomb at night"
            fix = "only a carrier's All-weather units can, such as the A6; leave it out, or use SSM"
            forbid(Unable(cause, "13.2", fix))
        ordnance.require_stock(state, unit)


def require_allowed(force: Force, kind: AttackKind) -> None:
    """4.4: a force attacks once, but ships may use both ASW and SSM."""
    weapon = WEAPONS[kind]
    if force.kind not in weapon.users:
        raise Illegal(f"{force.kind} units make no {weapon.name} attacks", weapon.rule)
    if kind in force.state.rules.no_attacks:
        forbid(Illegal(f"this scenario allows no {weapon.name} attacks", "5.5"))
    if force.attacks and (force.kind != SURFACE or sorted([*force.attacks, kind]) != [ASW, SSM]):
        fix = "only ships attack twice: once with ASW and once with SSM"
        forbid(Unable(f"{force} has already attacked", "4.4", fix))


def able(force: Force, kind: AttackKind) -> list[Unit]:
    """The units that could make this attack now, with an enemy in range."""
    return list(_able(force, kind))


def is_armed(force: Force) -> bool:
    """Whether any of its units could make any attack now."""
    kinds = (kind for kind, weapon in WEAPONS.items() if force.kind in weapon.users)
    return any(any(_able(force, kind)) for kind in kinds)


def _able(force: Force, kind: AttackKind) -> Iterator[Unit]:
    units = force.units
    if passes(require_allowed, force, kind) and not any(holds_fire(force.state, u) for u in units):
        for unit in units:
            has_value = kind == SSM or unit.printed(WEAPONS[kind].value)
            if has_value and passes(
                require_able, force, kind, unit, usual_firer(force, kind, unit)
            ):
                yield unit


def hindrances(force: Force, kind: AttackKind) -> Iterator[OrderError]:
    """Why units that have the weapon, and are not escorts, cannot use it now."""
    for unit in force.units:
        if unit.printed(WEAPONS[kind].value) and unit.id not in force.muster.fighters:
            try:
                require_able(force, kind, unit, usual_firer(force, kind, unit))
            except OrderError as error:
                yield error


def usual_firer(force: Force, kind: AttackKind, unit: Unit) -> Firer:
    """The printed missile, until it runs out."""
    state = force.state
    second = kind == SSM and not state.left(unit.id, "SSM") and state.left(unit.id, "SSM2") > 0
    return Firer(unit.id, second=second, light=unit.id in force.light)


def reach_of(force: Force, submarines: bool = False) -> int:
    """The greatest range at which it could attack ships, or submarines; -1 if it cannot."""
    kinds = [kind for kind, weapon in WEAPONS.items() if (weapon.prey == SUBMARINE) == submarines]
    ranges = (range_of(k, u, usual_firer(force, k, u)) for k in kinds for u in able(force, k))
    return max(ranges, default=-1)


def is_laden(force: Force, plane: Unit, goal: Hex) -> bool:
    """18.4: whether it carries bombs or missiles, on a flight whose declared move ends there.

    A patrol aircraft does if that move would bring an enemy ship in range, and no submarine.
    """
    if plane.type in ("INT", "ATK"):
        return any(plane in able(force, kind) for kind in (BOMB, SSM))
    seen = [unit for unit in force.state.vessels(force.enemy) if unit.detected]
    if any((unit.kind, unit.hex) == (SUBMARINE, goal) for unit in seen):
        return False
    hexes = [unit.hex for unit in seen if unit.kind == SURFACE]
    in_range = any(distance(goal, hex) <= plane.printed("ssm_range") for hex in hexes)
    return in_range and plane in able(force, SSM)


def expend(step: Step[State], kind: AttackKind, firers: Sequence[Firer]) -> None:
    bills: dict[str, dict[str, int]] = {}
    if cruising := tuple(firer.unit for firer in firers if firer.cruise):
        step.record(CruiseFired(cruising))
    for firer in firers:
        unit = step.state.units[firer.unit]
        if unit.kind != AIR:
            box = box_of(kind, unit, firer)
            bills.setdefault(box, {})[unit.id] = firer.boxes
            if firer.nuclear:
                step.record(WarheadsSpent(unit.id, box))
        elif firer.nuclear:
            ordnance.draw_warhead(step, unit)
        elif kind != ASW:
            ordnance.draw(step, unit)
    for box, counts in bills.items():
        spend(step, box, counts)
