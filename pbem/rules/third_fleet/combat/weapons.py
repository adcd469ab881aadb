"""10.2 Combat values, and the ammunition behind them (16.2 to 16.4, 18.2)."""

from collections.abc import Iterable, Sequence
from typing import Final, Literal, NamedTuple

from pbem.core.components import is_stand_in
from pbem.core.errors import Illegal, forbid
from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet.combat.attacks import Weapon
from pbem.rules.fleet.events import Share
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.scenario import ALLIED
from pbem.rules.third_fleet.state import State, require_option
from pbem.rules.third_fleet.values import (
    cruise_of,
    draw,
    has_special_ssm,
    needs_deck,
    require_nuclear,
)

TORPEDO: Final = "torpedo"
SSM: Final = "ssm"
CRUISE: Final = "cruise"
BOMB: Final = "bomb"
ASW: Final = "asw"
CLOSE: Final = "close"

WEAPONS: dict[AttackKind, Weapon] = {
    TORPEDO: Weapon("Torpedo", "10.3", "torpedo", (SUBMARINE,), SURFACE),
    SSM: Weapon("SSM", "10.4", "ssm", KINDS, SURFACE),
    CRUISE: Weapon("Cruise Missile", "10.5", "cruise", KINDS, ""),
    BOMB: Weapon("Bombing", "10.6", "bombing", (AIR,), SURFACE),
    ASW: Weapon("ASW", "10.7", "asw", KINDS, SUBMARINE),
    CLOSE: Weapon("Close Combat", "20.3", "close_combat", (SURFACE,), SURFACE),
}

# The ways of firing: the attacks that allow each, its rule, and the option that it needs.
WAYS = {
    "intensive": ((SSM, TORPEDO, CLOSE), "16.2", "logistics"),
    "maximum": ((SSM, TORPEDO, CLOSE), "16.2", "logistics"),
    "second": ((SSM,), "16.2", "logistics"),
    "aaa": ((SSM,), "16.2", "aaa-ssm"),
    "double": ((SSM,), "10.2", ""),
    "nuclear": ((SSM, BOMB, ASW), "18.2", "nuclear"),
    "standoff": ((ASW,), "20.6", "standoff-asw"),
    "guns": ((CLOSE,), "20.3", ""),
}

_BOX_RULES = {"Salvo": "10.2", "CM": "10.5", "TORP": "16.3", "BOMB": "16.4", "AIR SSM": "16.4"}


class Firer(NamedTuple):
    unit: str
    ways: frozenset[str] = frozenset()

    def also(self, way: str) -> "Firer":
        """AAA is fired as SSM in no other way at once."""
        return Firer(self.unit, frozenset([way] if way == "aaa" else [*self.ways, way]))

    @property
    def extra_boxes(self) -> int:
        return 2 if "maximum" in self.ways else 1 if "intensive" in self.ways else 0


def spell_firers(firers: Sequence[Firer]) -> str:
    words = ["with", *(firer.unit for firer in firers)]
    for way in WAYS:
        if units := [firer.unit for firer in firers if way in firer.ways]:
            words += [way, *units]
    return " ".join(words)


def usual_firer(state: State, kind: AttackKind, unit: Unit) -> Firer:
    """The printed missile until it runs out; then the second type, or in Close Combat the guns."""
    empty = not (unit.printed("ssm") and state.can_pay(unit.id, "SSM"))
    if kind == SSM and empty and state.left(unit.id, "SSM2"):
        return Firer(unit.id).also("second")
    return Firer(unit.id).also("guns") if kind == CLOSE and empty else Firer(unit.id)


def range_of(state: State, kind: AttackKind, unit: Unit, firer: Firer) -> int:
    if kind == CRUISE:
        return 25 if unit.side == ALLIED else 18
    if kind != SSM or "aaa" in firer.ways:
        return 3 if "standoff" in firer.ways else 0 if unit.kind == AIR else 1
    if "second" in firer.ways:
        return int(unit.counter.roster["ssm2_range"])
    return unit.printed("special_range" if has_special_ssm(state, unit) else "ssm_range")


def missile_is(state: State, trait: Literal["skimmer", "fast"], firer: Firer) -> bool:
    unit = state.units[firer.unit]
    if "aaa" in firer.ways:
        return trait == "fast"
    if "second" in firer.ways:  # 16.2: the counter's marks are for its first type
        return trait == "skimmer" and unit.counter.roster["ssm2_range"] == "2"
    if has_special_ssm(state, unit):
        return trait == "skimmer"
    return unit.counter.has(trait) and "guns" not in firer.ways


def share(force: Force, kind: AttackKind, firer: Firer, hex: Hex = 0) -> Share:
    state, unit, ways = force.state, force.state.units[firer.unit], firer.ways
    column = "special_ssm" if kind == SSM and has_special_ssm(state, unit) else WEAPONS[kind].value
    points, stand_in = unit.printed(column), unit.is_stand_in(column)
    if "second" in ways:
        roster = unit.counter.roster
        points, stand_in = int(roster["ssm2_value"]), is_stand_in(roster, "ssm2_value")
    elif kind == CRUISE:
        points = cruise_of(unit)
        stand_in = unit.kind != AIR and unit.side == ALLIED and unit.is_stand_in("ssm") and stand_in
    elif ways & {"aaa", "standoff"}:
        points, stand_in = 5 if "aaa" in ways else 4 if unit.damaged else 6, False
    elif kind in (SSM, BOMB):
        points = force.adjusted(unit, column, points)
    elif kind == TORPEDO and unit.id in state.deep:
        points //= 2
    missiles = unit.printed("ssm") if kind == CLOSE else points
    if "double" in ways:
        points *= 2
    if "guns" in ways:
        points -= missiles
    points += missiles * firer.extra_boxes // 2
    if "nuclear" in ways:
        ships = len(state.find(state.enemy(unit.side), SURFACE, hex))
        points *= 5 if kind == ASW or ships >= 13 else 4 if ships >= 5 else 3
    return Share(unit.id, max(points, 0), ", ".join(way for way in WAYS if way in ways), stand_in)


def bill(state: State, kind: AttackKind, firer: Firer) -> dict[tuple[str, str], int]:
    """The boxes that it spends, by holder and kind."""
    unit, ways = state.units[firer.unit], firer.ways
    due: dict[tuple[str, str], int] = {}
    if "nuclear" in ways:
        due[f"{unit.nation} aircraft" if unit.kind == AIR else unit.id, f"N-{kind.upper()}"] = 1
    if "standoff" in ways:
        due[unit.id, "SOW"] = 1
    if kind == CRUISE:
        due[unit.id, "CM"] = 1
    elif unit.kind != AIR and "guns" not in ways:
        missile = "SSM2" if "second" in ways else "AAA" if "aaa" in ways else "SSM"
        due[unit.id, {TORPEDO: "TORP", ASW: unit.asw_box}.get(kind, missile)] = (
            1 + firer.extra_boxes
        )
    elif kind == BOMB and unit.carrier:
        due[unit.carrier, "BOMB"] = 1
    elif kind == SSM and has_special_ssm(state, unit):
        due[unit.carrier, "AIR SSM"] = 2 if unit.counter.has("double-load") else 1
    elif kind == SSM and unit.counter.has("limited"):
        due[unit.carrier or unit.id, "Salvo"] = 2 if "double" in ways else 1
    return due


def total_bill(
    state: State, kind: AttackKind, firers: Iterable[Firer]
) -> dict[tuple[str, str], int]:
    due: dict[tuple[str, str], int] = {}
    for firer in firers:
        for key, boxes in bill(state, kind, firer).items():
            shared = key[1] == "Salvo" and state.uses("shot-per-attack")
            due[key] = max(due.get(key, 0), boxes) if shared else due.get(key, 0) + boxes
    return due


def _objection(force: Force, kind: AttackKind, unit: Unit, way: str, firer: Firer) -> str:
    state = force.state
    if way in ("intensive", "maximum"):
        if unit.kind == AIR or not unit.counter.roster:
            return "only vessels on the roster fire more than one box"
        if firer.ways & {"nuclear", "aaa", "guns"} or {"intensive", "maximum"} <= firer.ways:
            return f"it cannot be both {' and '.join(sorted(firer.ways))}"
    if way == "second" and "SSM2" not in unit.counter.boxes:
        return "it has no second type of SSM"
    if way == "aaa" and (len(firer.ways) > 1 or unit.nation != "US" or not unit.printed("area_aa")):
        return "only a US ship with Area AA fires AAA as SSM, and then nothing else"
    if way == "double" and (not unit.counter.has("limited") or has_special_ssm(state, unit)):
        return "only a bracketed SSM value can be doubled"
    if way == "standoff" and not state.left(unit.id, "SOW"):
        return "only a US SN with ASW 10 has that weapon, and once a game"
    if way == "nuclear" and unit.kind != AIR and not state.left(unit.id, f"N-{kind.upper()}"):
        return "it has no such nuclear weapon left"
    if way == "nuclear" and unit.kind == AIR:
        nations = ("SO",) if kind == SSM else ("US", "SO")
        types = {BOMB: ("INT", "ATK"), ASW: ("RCN",)}.get(kind, (unit.type,))
        if unit.nation not in nations or unit.type not in types:
            return "it carries no nuclear weapon of that kind"
    return ""


def require_able(
    force: Force, kind: AttackKind, firer: Firer, earlier: Sequence[Firer] = ()
) -> None:
    """Raise unless it can fire, range aside, after the `earlier` firers have drawn boxes."""
    state, weapon, unit = force.state, WEAPONS[kind], force.state.units[firer.unit]
    for way in (way for way in WAYS if way in firer.ways):
        kinds, rule, option = WAYS[way]
        if option:
            require_option(state, option, rule)
        if way == "nuclear":
            require_nuclear(state)
        cause = (
            _objection(force, kind, unit, way, firer)
            if kind in kinds
            else "it is for another kind of attack"
        )
        if cause:
            raise Illegal(f"{unit.id} cannot use `{way}`: {cause}", rule, "leave it out")
    if unit.id in force.muster.fighters and kind in (SSM, BOMB):
        raise Illegal(f"{unit.id} is flying as a fighter", "10.2", "activate it `as bomber`")
    if not share(force, kind, firer).points:
        raise Illegal(f"{unit.id} has no {weapon.name} value", "10.2", "leave it out")
    if kind in (SSM, CRUISE) and unit.id in state.deep:
        raise Illegal(f"{unit.id} is in Deep Mode, so fires no missiles", "19.2", "use torpedoes")
    if kind == SSM and needs_deck(state, unit):
        raise Illegal(f"{unit.id} fires SSM only from a carrier", "10.2, 16.4", "bomb instead")
    due = total_bill(state, kind, [*earlier, firer])
    for holder, box in bill(state, kind, firer):
        if not state.can_pay(holder, box, due[holder, box]):
            left, needed = state.left(holder, box), due[holder, box]
            cause = f"{holder} has {left} {box} left, and this needs {needed}"
            rule = "18.2" if box.startswith("N-") else _BOX_RULES.get(box, "16.2")
            raise Illegal(cause, rule, "fire less")


def require_allowed(force: Force, kind: AttackKind) -> None:
    """4.4: a force attacks once, but ships may make two attacks of different kinds."""
    weapon = WEAPONS[kind]
    if force.kind not in weapon.users:
        raise Illegal(
            f"{force.kind} units make no {weapon.name} attacks",
            weapon.rule,
            "choose another attack",
        )
    if kind == CLOSE:
        require_option(force.state, "close-combat", weapon.rule)
    made = [SSM if each == CLOSE else each for each in (*force.attacks, kind)]
    if len(made) > len(set(made)) or len(made) > (2 if force.kind == SURFACE else 1):
        fix = "only ships attack twice, with two of ASW, SSM and cruise missiles"
        forbid(Illegal(f"{force} has already attacked", "4.4", fix))


def able(force: Force, kind: AttackKind) -> list[Firer]:
    """Those that could make this attack now, with an enemy in range."""
    found: list[Firer] = []
    for unit in force.units if passes(require_allowed, force, kind) else ():
        firer = usual_firer(force.state, kind, unit)
        armed = cruise_of(unit) if kind == CRUISE else unit.printed(WEAPONS[kind].value)
        if armed and passes(require_able, force, kind, firer, found):
            found.append(firer)
    return found


def reach_of(force: Force, submarines: bool = False) -> int:
    """The greatest range at which it could attack ships, or submarines; -1 if it cannot."""
    state, prey = force.state, SUBMARINE if submarines else SURFACE
    kinds = [kind for kind, weapon in WEAPONS.items() if weapon.prey == prey]
    return max(
        (range_of(state, k, state.units[f.unit], f) for k in kinds for f in able(force, k)),
        default=-1,
    )


def expend(step: Step[State], side: str, kind: AttackKind, firers: Sequence[Firer]) -> None:
    due = total_bill(step.state, kind, firers)
    for box in dict.fromkeys(box for _, box in due):
        draw(step, side, box, {holder: n for (holder, each), n in due.items() if each == box})
