"""10.1 Initiating combat: from an attack order to a legal declaration."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal, NoGround, OrderError
from pbem.core.hexes import Hex, distance, label
from pbem.core.words import Words
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.movement import Path
from pbem.rules.fleet.combat.attacks import (
    AttackOrder,
    best_first,
    first_open,
    line_of_fire,
    named_firers,
    objectives,
    order_reader,
    too_far,
)
from pbem.rules.fleet.combat.targets import Aim, Allocate, Shot
from pbem.rules.fleet.geography import Berth, is_off_map
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, listed, members
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.combat.weapons import (
    ASW,
    BOMB,
    CLOSE,
    CRUISE,
    SSM,
    TORPEDO,
    WAYS,
    WEAPONS,
    Firer,
    range_of,
    require_able,
    require_allowed,
    share,
    spell_firers,
    usual_firer,
)
from pbem.rules.third_fleet.sites import base_at, damage_at, parts, site_words, standing
from pbem.rules.third_fleet.stakes import prize
from pbem.rules.third_fleet.state import AIRFIELD, PORT, State
from pbem.rules.third_fleet.values import area_aa

_MOST_HUNTERS = {SURFACE: 3, SUBMARINE: 1, AIR: 4}  # in one ASW attack (10.7)


class Attack(Struct, frozen=True):
    """What the defender learns before restacking. The targets come later."""

    kind: AttackKind
    hex: Hex
    firers: tuple[Firer, ...]
    path: tuple[Hex, ...] = ()  # of an SSM, ending in the target hex
    base: str = ""
    part: str = ""  # of the base
    aims: tuple[Aim, ...] = ()  # as ordered: only for working out odds, and never in the log

    def __str__(self) -> str:
        target = site_words(self.base, self.part) if self.base else label(self.hex)
        words = [self.kind, target, spell_firers(self.firers)]
        if self.path[:-1]:
            words += ["via", *map(label, self.path[:-1])]
        return " ".join(words)


def attack_reader(kind: AttackKind) -> Callable[[Words, State, str], AttackOrder]:
    def read(words: Words, state: State, side: str) -> AttackOrder:
        order = order_reader(kind, *WAYS, PORT, AIRFIELD)(words, state, side)
        if any(aim.support for aim in order.aims):
            raise Illegal(
                "Tactical Coordination is assigned before the segments", "7.4", "use `shadow`"
            )
        return order

    return read


def declare(force: Force, order: AttackOrder) -> Attack | Path:
    """The attack on the first target that can be hit, or a flight's path to get in range of it."""
    require_allowed(force, order.kind)

    def attempt(objective: tuple[Hex, str]) -> Attack | Path:
        hex, base = objective
        part = _site(force, order, hex) if base or order.kind == CRUISE else ""
        if not part:
            _require_targets(force, order, hex)
        name = force.state.base_name(hex) if part else ""
        firers = choose_firers(force, order, bool(part))
        found = _aim(force, order, Attack(order.kind, hex, firers, (), name, part, order.aims))
        if isinstance(found, Attack) and order.aims and not part:
            allocation(force, found, targets_of(force, found.kind, hex)).read(order.aims)
        return found

    return first_open(attempt, objectives(force.state, order))


def choose_firers(force: Force, order: AttackOrder, at_site: bool = False) -> tuple[Firer, ...]:
    """The units named by `with`, or else all that are able."""
    state, kind, named = force.state, order.kind, named_firers(force, order)
    found: list[Firer] = []
    errors: list[tuple[bool, OrderError]] = []
    units, column = state.living(named.get("with", ids(force.units))), WEAPONS[kind].value
    for unit in units:
        if unit.type == "BMB" and kind == BOMB and not at_site:
            cause = f"{unit.id} is a BMB, which bombs only bases"
            errors.append((False, Illegal(cause, "10.6", "use `ssm`")))
            continue
        firer = _as_ordered(force, kind, unit, named, at_site, found)
        try:
            require_able(force, kind, firer, found)
            found.append(firer)
        except OrderError as error:
            if any(unit.id in each for each in named.values()):
                raise
            errors.append((not unit.printed(column), error))
    for way in (way for way in WAYS if way in named and not any(way in f.ways for f in found)):
        for firer in () if named[way] else found or [Firer(unit.id) for unit in units]:
            require_able(force, kind, firer.also(way))
        if found:
            raise Illegal(f"no firer can be `{way}`", "10.1", "leave it out, or add it to `with`")
    if not found:  # an armed unit's reason says more than an unarmed one's
        raise min(errors, key=lambda error: error[0])[1]
    most = _MOST_HUNTERS[force.kind]
    if kind == ASW and len(found) > most:
        if "with" in named:
            raise Illegal(f"at most {most} units join this ASW attack", "10.7", "name fewer")
        found = sorted(found, key=lambda firer: -share(force, kind, firer).points)[:most]
    return tuple(found)


def _as_ordered(
    force: Force,
    kind: AttackKind,
    unit: Unit,
    named: Mapping[str, Sequence[str]],
    at_site: bool,
    earlier: Sequence[Firer],
) -> Firer:
    """A clause applies to the units that it names or, if it names none, to all that can comply."""
    ways = frozenset(way for way in WAYS if unit.id in named.get(way, ()))
    if "aaa" not in ways:
        ways |= usual_firer(force.state, kind, unit).ways
    firer = Firer(unit.id, ways | {"guns"} if at_site and kind == CLOSE else ways)
    for way in (way for way in WAYS if named.get(way) == ()):
        if passes(require_able, force, kind, firer.also(way), earlier):
            firer = firer.also(way)
    return firer


def _aim(force: Force, order: AttackOrder, attack: Attack) -> Attack | Path:
    state, kind, hex, rule = force.state, attack.kind, attack.hex, WEAPONS[attack.kind].rule
    ranges = {f.unit: range_of(state, kind, state.units[f.unit], f) for f in attack.firers}
    apart = state.span(force.hex, hex) if kind == CRUISE else distance(force.hex, hex)
    near = tuple(firer for firer in attack.firers if ranges[firer.unit] >= apart)
    if any("nuclear" in firer.ways for firer in attack.firers) and (
        attack.part or base_at(state, hex)
    ):
        raise NoGround(
            "nuclear weapons may not be used on a base, or units in one",
            "18.2",
            "leave out `nuclear`",
        )
    if force.kind == AIR and len(near) < len(ranges) and (not near or "with" in order.clauses):
        prey = state.find(force.enemy, WEAPONS[kind].prey, hex)
        goal = hex if attack.part else Name(label(hex), ids(prey[:1]))
        return Passage(force).plot(Course("to", goal, within=min(ranges.values())))
    if not near or ("with" in order.clauses and len(near) < len(ranges)):
        raise too_far(state.place(hex), apart, ranges, rule)
    if state.sky(force.hex) == STORM and (force.kind, kind) != (SUBMARINE, ASW):
        raise NoGround(
            "only submarines attack from a storm, and only with ASW", "15.2", "leave it first"
        )
    if apart < 2 and "standoff" in near[0].ways:
        raise NoGround(
            "a stand-off attack is made at two or three hexes", "20.6", "leave out `standoff`"
        )
    path = () if kind in (CRUISE, BOMB) else _line_of_fire(force, order, hex)
    return replace(attack, firers=near, path=path if kind == SSM else ())


def _line_of_fire(force: Force, order: AttackOrder, hex: Hex) -> tuple[Hex, ...]:
    """Restricted water stops a vessel's missiles (rulings R10 and R47)."""
    state, chart, rule = force.state, force.state.map, WEAPONS[order.kind].rule
    exempt = hex if state.uses("ssm-into-restricted") else 0

    def exits(berth: Berth) -> list[Berth]:
        if force.kind == AIR:
            return chart.air_exits(berth)
        return [
            there
            for there in chart.sea_exits(berth)
            if order.kind != SSM or chart.terrain[there[0]] != "restricted" or there[0] == exempt
        ]

    def cover(there: Hex) -> int:
        return sum(area_aa(state, ship) for ship in state.find(force.enemy, SURFACE, there))

    obstacle = "land or restricted water" if order.kind == SSM else "land"
    path = line_of_fire(force, hex, order.via, exits, cover, rule, obstacle=obstacle)
    return tuple(hex for hex, _ in path)


def is_stealthy(force: Force, kind: AttackKind, hex: Hex) -> bool:
    """10.6: an F-117 that bombs a base alone makes a Stealth Attack."""
    alone = len(force.muster.units) == 1 and force.leader.counter.has("stealth")
    return alone and kind == BOMB and base_at(force.state, hex) is not None


def _site(force: Force, order: AttackOrder, hex: Hex) -> str:
    state, rule = force.state, WEAPONS[order.kind].rule
    base = state.bases.get(hex)
    if order.kind not in (CRUISE, BOMB, CLOSE):
        fix = f"to attack ships there, write `{order.kind} {state.place(hex)}`"
        raise Illegal("only bombs, cruise missiles and Close Combat can hit a base", "10.1", fix)
    ships = any(aim.name.group or aim.name.ids[0] in state.units for aim in order.aims)
    if base is None or state.owner(base) != force.enemy or (ships and order.kind == CRUISE):
        raise Illegal(
            "the target is not an enemy port, airfield or coastal defense", rule, "name one"
        )
    if is_off_map(hex) and order.kind != CRUISE:
        raise Illegal(f"{base.name} is off the map", rule, "only cruise missiles reach it")
    if force.goes("stealth") and not base_at(state, hex):
        cause = f"{base.name} is a coastal defense hex, and a Stealth Attack is made on a base"
        raise Illegal(cause, rule, "leave out `stealth`")
    if is_stealthy(force, order.kind, hex) and not force.goes("stealth"):  # ruling R57
        fix = f"write `activate {force} stealth`"
        raise Illegal(f"{force} bombing a base alone is a Stealth Attack", rule, fix)
    named = [part for part in (PORT, AIRFIELD) if part in order.clauses] or list(parts(base))
    if len(named) > 1:
        raise Ambiguous(f"{base.name} has a port and an airfield", rule, "add `port` or `airfield`")
    if named[0] not in standing(state, base):
        raise NoGround(f"{base.name} has no {named[0]} standing", "11.2", "choose another target")
    return named[0]


def _immunity(force: Force, kind: AttackKind, unit: Unit) -> tuple[str, str] | None:
    """Why this enemy cannot be attacked so, and the rule."""
    state, docked = force.state, unit.id in force.state.docked
    if not unit.detected:
        return "is not detected", "9.4"
    if docked and kind in (TORPEDO, SSM):
        return "is docked", WEAPONS[kind].rule
    if kind == ASW and force.kind != SUBMARINE:
        exposed = (
            damage_at(state, unit.hex, PORT)
            if force.kind == AIR
            else state.uses("ships-attack-docked")
        )
        if docked and not exposed:
            return "is docked", "10.7"
        if unit.id in state.hunted:
            return "has been attacked already in this segment", "10.7"
        if any(area_aa(state, ship) for ship in state.find(unit.side, SURFACE, unit.hex)):
            return "is shielded by a ship with Area AA", "10.7"
    return None


def is_hunt(force: Force, kind: AttackKind) -> bool:
    """10.7: ships or aircraft attack a submarine only once in a segment."""
    return kind == ASW and force.kind != SUBMARINE


def targets_of(force: Force, kind: AttackKind, hex: Hex) -> list[Unit]:
    present = force.state.find(force.enemy, WEAPONS[kind].prey, hex)
    return [unit for unit in present if not _immunity(force, kind, unit)]


def _require_targets(force: Force, order: AttackOrder, hex: Hex) -> None:
    state, kind, weapon = force.state, order.kind, WEAPONS[order.kind]
    if force.goes("stealth"):
        raise Illegal("a Stealth Attack is made only on a base", "10.6", "leave out `stealth`")
    present = state.find(force.enemy, weapon.prey, hex)
    if not present:
        raise NoGround(
            f"there is no enemy {weapon.prey} unit in {state.place(hex)}",
            weapon.rule,
            "see `status`",
        )
    named = listed(state, (aim.name for aim in order.aims))
    wanted = [unit for unit in present if unit.id in named] or present
    reasons = [_immunity(force, kind, unit) for unit in wanted]
    if all(reasons) and (why := reasons[0]):
        raise NoGround(f"{wanted[0].id} {why[0]}", why[1], "choose another target")


def points_of(force: Force, attack: Attack) -> int:
    firers = (firer for firer in attack.firers if not force.state.units[firer.unit].gone)
    return sum(share(force, attack.kind, firer, attack.hex).points for firer in firers)


class Salvo(Allocate):
    """10.4: an order is written before the targeting die, so it may list ships of both halves."""

    def read(self, order: tuple[Aim, ...]) -> tuple[Shot, ...]:
        able = [aim for aim in order if set(members(self.state, aim.name)) & set(self.candidates)]
        return super().read(tuple(able) or order)

    def _weights(self, order: Sequence[Aim]) -> list[float]:
        """The numbers are shares among those that can be hit."""
        given = [aim.points * (self.total / 100 if aim.percent else 1) for aim in order]
        return [points or max((self.total - sum(given)) / given.count(0), 1) for points in given]


def allocation(force: Force, attack: Attack, targets: Iterable[Unit]) -> Allocate:
    state, total = force.state, points_of(force, attack)
    hurt = any(state.units[id].damaged or state.units[id].gone for id in force.muster.units)
    question = Salvo if attack.kind == SSM else Allocate
    full, most = 9999 if hurt else total, {TORPEDO: 2, ASW: 1}.get(attack.kind, 0)
    ranked = best_first(state, list(targets), total, partial(prize, state))
    return question(state, force.side, ranked, total, full, most, WEAPONS[attack.kind].rule)
