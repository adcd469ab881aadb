"""10.1 Initiating combat: from an attack order to a legal declaration."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from pbem.core.errors import Ambiguous, Illegal, NoGround, OrderError
from pbem.core.hexes import Hex, distance, label
from pbem.core.words import Words
from pbem.rules.fleet.action.movement import Course, Path
from pbem.rules.fleet.combat.attacks import AttackOrder, objectives, order_reader
from pbem.rules.fleet.combat.targets import Aim, Allocate, Shot
from pbem.rules.fleet.geography import OFF_MAP, Berth, route
from pbem.rules.fleet.legality import first_legal
from pbem.rules.fleet.names import Name, among, listed, members, pick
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
from pbem.rules.third_fleet.sites import base_at, harm, parts, standing
from pbem.rules.third_fleet.state import AIRFIELD, DEFENSES, PORT, State
from pbem.rules.third_fleet.values import area_aa


@dataclass(frozen=True)
class Attack:
    """What the defender learns before restacking. The targets come later."""

    kind: str
    hex: Hex
    firers: tuple[Firer, ...]
    path: tuple[Hex, ...] = ()  # of an SSM, ending in the target hex
    base: str = ""
    part: str = ""  # of the base
    aims: tuple[Aim, ...] = ()  # as ordered: only for working out odds, and never in the log

    def __str__(self) -> str:
        words = [self.kind, self.base or label(self.hex), self.part * (self.part != DEFENSES)]
        words.append(spell_firers(self.firers))
        if self.path[:-1]:
            words += ["via", *map(label, self.path[:-1])]
        return " ".join(filter(None, words))


def attack_reader(kind: str) -> Callable[[Words, State, str], AttackOrder]:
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
        name = force.state.theatre.bases[hex].name if part else ""
        firers = choose_firers(force, order, bool(part))
        found = _aim(force, order, Attack(order.kind, hex, firers, (), name, part, order.aims))
        if isinstance(found, Attack) and order.aims and not part:
            allocation(force, found, targets_of(force, found.kind, hex)).read(order.aims)
        return found

    gone = NoGround("its targets are no longer in play", "11.2")
    return first_legal(attempt, objectives(force.state, order), gone)


def choose_firers(force: Force, order: AttackOrder, at_site: bool = False) -> tuple[Firer, ...]:
    """Those named, or all that are able. A clause with no names asks only those that can comply."""
    state, kind = force.state, order.kind
    check = among(ids(force.units), "in the active force", "10.1")
    named = {clause: ids(pick(state, names, check)) for clause, names in order.clauses.items()}
    found: list[Firer] = []
    errors: dict[str, list[tuple[bool, OrderError]]] = {}

    def fits(firer: Firer, clause: str) -> bool:
        try:
            require_able(force, kind, firer, found)
        except OrderError as error:
            if not clause and any(firer.unit in units for units in named.values()):
                raise
            unarmed = not state.units[firer.unit].printed(WEAPONS[kind].value)
            errors.setdefault(clause, []).append((unarmed, error))
            return False
        return True

    for unit in state.living(named.get("with", ids(force.units))):
        ways = frozenset(way for way in WAYS if unit.id in named.get(way, ()))
        usual = frozenset() if "aaa" in ways else usual_firer(state, kind, unit).ways
        if unit.kind == AIR and unit.type == "BMB" and kind == BOMB and not at_site:
            errors.setdefault("", []).append(
                (False, Illegal(f"{unit.id} is a BMB, which bombs only bases", "10.6", "use `ssm`"))
            )
            continue
        firer = Firer(unit.id, ways | usual)
        if at_site and kind == CLOSE:
            firer = firer.also("guns")
        for way in (way for way in WAYS if named.get(way) == ()):
            wider = Firer(unit.id).also(way) if way == "aaa" else firer.also(way)
            firer = wider if fits(wider, way) else firer
        if fits(firer, ""):
            found.append(firer)
    for clause in (*(way for way in WAYS if way in named), ""):
        if not any(not clause or clause in firer.ways for firer in found):
            causes = (
                errors.get(clause)
                or errors.get("")
                or [(False, Illegal(f"no firer is `{clause}`", "10.1", "add it to `with`"))]
            )
            raise min(causes, key=lambda error: error[0])[1]
    most = {SURFACE: 3, AIR: 4}.get(force.kind, 1)
    if kind == ASW and len(found) > most:
        if "with" in named:
            raise Illegal(f"at most {most} units join this ASW attack", "10.7", "name fewer")
        found = sorted(found, key=lambda firer: -share(force, kind, firer).points)[:most]
    return tuple(found)


def _aim(force: Force, order: AttackOrder, attack: Attack) -> Attack | Path:
    state, kind, hex, rule = force.state, attack.kind, attack.hex, WEAPONS[attack.kind].rule
    ranges = {f: range_of(state, kind, state.units[f.unit], f) for f in attack.firers}
    apart = state.span(force.hex, hex) if kind == CRUISE else distance(force.hex, hex)
    near = tuple(firer for firer in attack.firers if ranges[firer] >= apart)
    if any("nuclear" in firer.ways for firer in attack.firers) and (
        attack.part or base_at(state, hex)
    ):
        raise NoGround(
            "nuclear weapons may not be used on a base, or units in one",
            "18.2",
            "leave out `nuclear`",
        )
    if force.kind == AIR and len(near) < len(ranges) and (not near or "with" in order.clauses):
        prey = state.find(state.enemy(force.side), WEAPONS[kind].prey, hex)
        goal = hex if attack.part else Name(label(hex), ids(prey[:1]))
        return Passage(force).plot(Course("to", goal, within=min(ranges.values())))
    if not near or ("with" in order.clauses and len(near) < len(ranges)):
        short = (min if near else max)(ranges, key=ranges.__getitem__)
        cause = (
            f"{state.place(hex)} is {apart} hexes away, and {short.unit} reaches {ranges[short]}"
        )
        raise NoGround(cause, rule, "move closer first")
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
    """A shortest path: as ordered, or else over the least Area AA (rulings R10 and R47)."""
    state, chart, rule = force.state, force.state.theatre.map, WEAPONS[order.kind].rule
    exempt = hex if state.uses("ssm-into-restricted") else 0

    def exits(berth: Berth) -> list[Berth]:
        if force.kind == AIR:
            return chart.air_exits(berth)
        return [
            there
            for there in chart.sea_exits(berth)
            if order.kind != SSM or chart.terrain[there[0]] != "restricted" or there[0] == exempt
        ]

    def cover(here: Hex, there: Hex) -> float:
        ships = state.find(state.enemy(force.side), SURFACE, there)
        return sum(area_aa(state, ship) for ship in ships) + 1000 * (there not in order.via)

    path = route(force.path[-1], hex, exits, distance(force.hex, hex), cover)
    if path is None:
        what = "land or restricted water" if order.kind == SSM else "land"
        raise NoGround(
            f"{what} blocks the way from {label(force.hex)} to {label(hex)}",
            rule,
            "fire from another hex",
        )
    hexes = tuple(hex for hex, _ in path)
    if not set(order.via) <= set(hexes):
        raise Illegal("that is not a shortest clear path", rule, "leave out `via`")
    return hexes


def _site(force: Force, order: AttackOrder, hex: Hex) -> str:
    """The part of the base under attack."""
    state, rule = force.state, WEAPONS[order.kind].rule
    base = state.theatre.bases.get(hex)
    if order.kind not in (CRUISE, BOMB, CLOSE):
        fix = f"to attack ships there, write `{order.kind} {state.place(hex)}`"
        raise Illegal("only bombs, cruise missiles and Close Combat can hit a base", "10.1", fix)
    ships = any(aim.name.group or aim.name.ids[0] in state.units for aim in order.aims)
    if (
        base is None
        or state.owner(base) != state.enemy(force.side)
        or (ships and order.kind == CRUISE)
    ):
        raise Illegal(
            "the target is not an enemy port, airfield or coastal defense", rule, "name one"
        )
    if hex >= OFF_MAP and order.kind != CRUISE:
        raise Illegal(f"{base.name} is off the map", rule, "only cruise missiles reach it")
    alone = len(force.muster.units) == 1 and force.leader.counter.has("stealth")
    if alone and order.kind == BOMB and not force.goes("stealth"):  # ruling R57
        fix = f"write `activate {force} stealth`"
        raise Illegal(f"{force} bombing a base alone is a Stealth Attack", rule, fix)
    named = [part for part in (PORT, AIRFIELD) if part in order.clauses] or list(parts(base))
    if len(named) > 1:
        raise Ambiguous(f"{base.name} has a port and an airfield", rule, "add `port` or `airfield`")
    if named[0] not in standing(state, base):
        raise NoGround(f"{base.name} has no {named[0]} standing", "11.2", "choose another target")
    return named[0]


def _immunity(force: Force, kind: str, unit: Unit) -> tuple[str, str] | None:
    """Why this enemy cannot be attacked so, and the rule."""
    state, docked = force.state, unit.id in force.state.docked
    if not unit.detected:
        return "is not detected", "9.4"
    if docked and kind in (TORPEDO, SSM):
        return "is docked", WEAPONS[kind].rule
    if kind == ASW and force.kind != SUBMARINE:
        exposed = (
            harm(state, unit.hex, PORT) if force.kind == AIR else state.uses("ships-attack-docked")
        )
        if docked and not exposed:
            return "is docked", "10.7"
        if unit.id in state.hunted:
            return "has been attacked already in this segment", "10.7"
        if any(area_aa(state, ship) for ship in state.find(unit.side, SURFACE, unit.hex)):
            return "is shielded by a ship with Area AA", "10.7"
    return None


def targets_of(force: Force, kind: str, hex: Hex) -> list[Unit]:
    present = force.state.find(force.state.enemy(force.side), WEAPONS[kind].prey, hex)
    return [unit for unit in present if not _immunity(force, kind, unit)]


def _require_targets(force: Force, order: AttackOrder, hex: Hex) -> None:
    state, kind, weapon = force.state, order.kind, WEAPONS[order.kind]
    if force.goes("stealth"):
        raise Illegal("a Stealth Attack is made only on a base", "10.6", "leave out `stealth`")
    present = state.find(state.enemy(force.side), weapon.prey, hex)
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
        open_ = [aim for aim in order if set(members(self.state, aim.name)) & set(self.candidates)]
        return super().read(tuple(open_) or order)

    def _weights(self, order: Sequence[Aim]) -> list[float]:
        """The numbers are shares among those that can be hit."""
        given = [aim.points * (self.total / 100 if aim.percent else 1) for aim in order]
        return [points or max((self.total - sum(given)) / given.count(0), 1) for points in given]


def allocation(force: Force, attack: Attack, targets: Iterable[Unit]) -> Allocate:
    state, total = force.state, points_of(force, attack)
    ranked = ids(sorted(targets, key=lambda unit: -unit.counter.worth))
    hurt = any(state.units[id].damaged or state.units[id].gone for id in force.muster.units)
    question = Salvo if attack.kind == SSM else Allocate
    full, most = 9999 if hurt else total, {TORPEDO: 2, ASW: 1}.get(attack.kind, 0)
    return question(state, force.side, ranked, total, full, most)
