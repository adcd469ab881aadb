"""10.1 Initiating combat: from an attack order to a legal declaration."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple

from pbem.core.errors import Illegal, NoGround, OrderError, Unable, forbid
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
from pbem.rules.fleet.geography import Base, Berth
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, listed
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.advanced import nuclear, straits, warheads
from pbem.rules.sixth_fleet.combat import ordnance, weapons
from pbem.rules.sixth_fleet.combat.weapons import (
    ASW,
    BOMB,
    GUNNERY,
    SSM,
    TORPEDO,
    WEAPONS,
    Firer,
    usual_firer,
)
from pbem.rules.sixth_fleet.stakes import prize
from pbem.rules.sixth_fleet.state import AV8, State

MOST_HUNTERS = 5
CRUISE: Final = "cruise"
_CLAUSES = ("intensive", "second", "nuclear")


class Attack(NamedTuple):
    """What the defender learns before restacking. The targets come later."""

    kind: AttackKind
    hex: Hex
    base: str
    firers: tuple[Firer, ...]
    path: Path  # of the shot, ending on the target's coast

    def __str__(self) -> str:
        firers = " ".join(firer.unit for firer in self.firers)
        verb = CRUISE if self.firers[0].cruise else self.kind
        text = f"{verb} {self.base or label(self.hex)} with {firers}"
        for clause in _CLAUSES:
            if units := [firer.unit for firer in self.firers if getattr(firer, clause)]:
                text += f" {clause} {' '.join(units)}"
        if len(self.path) > 1:
            text += f" via {' '.join(label(hex) for hex, _ in self.path[:-1])}"
        return text


def attack_reader(kind: AttackKind) -> Callable[[Words, State, str], AttackOrder]:
    return order_reader(kind, *_CLAUSES)


def read_cruise(words: Words, state: State, side: str) -> AttackOrder:
    order = order_reader(SSM)(words, state, side)
    return order._replace(clauses=order.clauses | {CRUISE: ()})


def declare(force: Force, order: AttackOrder) -> Attack | Path:
    """The attack on the first target that can be hit, or a flight's path to get in range of it."""
    weapons.require_allowed(force, order.kind)
    firers = choose_firers(force, order)

    def attempt(objective: tuple[Hex, str]) -> Attack | Path:
        found = _aim(force, order, firers, *objective)
        if isinstance(found, Attack) and order.aims:
            allocation(force, found).read(order.aims)
        return found

    held = any(weapons.holds_fire(force.state, unit) for unit in force.units)
    try:
        found = first_open(attempt, _objectives(force.state, order))
    except NoGround as error:
        if held and error.rule in ("5.1", "5.4"):  # it cannot count on the enemy for both
            raise Illegal(error.cause, error.rule, error.fix) from error
        if held:  # The ban comes first, since to mend the other fault would not help.
            forbid(_ban())
        raise
    if held:
        forbid(_ban())
    return found


def _ban() -> NoGround:
    fix = "leave out the attack, or keep this kind of unit for a later segment; allies may attack"
    return NoGround(
        "on turn 1 US units attack only after the Soviets have", "22.5, ruling R97", fix
    )


def _objectives(state: State, order: AttackOrder) -> Iterator[tuple[Hex, str]]:
    """To name the AV8 is to attack its strip (17.2). Any other unit must suit the weapon."""
    weapon = WEAPONS[order.kind]
    for aim in order.aims:
        named = [state.units[id] for id in listed(state, [aim.name]) if id in state.units]
        if aim is order.aims[0] and any(state.has_strip(u) and not u.gone for u in named):
            yield named[0].base, AV8
            return
        if named and all(unit.kind != weapon.prey for unit in named):
            cause = f"{aim.name.typed} is not a {weapon.prey} unit, which {weapon.name} attacks"
            raise Illegal(cause, weapon.rule, "choose another attack or target")
    yield from objectives(state, order)


def choose_firers(force: Force, order: AttackOrder) -> list[Firer]:
    """The units named by `with`, or else all that are able."""
    state, kind, named = force.state, order.kind, named_firers(force, order)
    if "nuclear" in named:
        warheads.require_release(state)
    found, errors = [], []
    for unit in state.living(named.get("with", ids(force.units))):
        firer = _as_ordered(force, kind, unit, named)
        try:
            weapons.require_able(force, kind, unit, firer)
            found.append(firer)
        except OrderError as error:
            if any(unit.id in units for units in named.values()):
                raise
            errors.append((not unit.printed(WEAPONS[kind].value), error))
    if not found:  # an armed unit's reason says more than an unarmed one's
        raise min(errors, key=lambda error: error[0])[1]
    for clause in _CLAUSES:
        if clause in named and not any(getattr(firer, clause) for firer in found):
            rule = "19.1" if clause == "nuclear" else "18.2"
            raise Illegal(f"no firer has the ammunition for `{clause}`", rule, "leave it out")
    if force.kind == AIR:
        ordnance.require_warheads(state, state.living(f.unit for f in found if f.nuclear))
    if kind == ASW and len(found) > MOST_HUNTERS:
        if "with" in named:
            raise Illegal("at most five ships join an ASW attack", "10.6", "name fewer")
        found.sort(key=lambda f: -weapons.share(kind, state.units[f.unit], f).points)
        del found[MOST_HUNTERS:]
    return found


def _as_ordered(
    force: Force, kind: AttackKind, unit: Unit, named: Mapping[str, Sequence[str]]
) -> Firer:
    """A clause applies to the units that it names or, if it names none, to all that can comply."""

    def told(clause: str, can: bool) -> bool:
        return clause in named and (unit.id in named[clause] if named[clause] else can)

    firer = Firer(unit.id, cruise=True) if CRUISE in named else usual_firer(force, kind, unit)
    if told("second", "SSM2" in unit.counter.boxes):
        firer = firer._replace(second=True)
    if told("intensive", force.state.left(unit.id, weapons.box_of(kind, unit, firer)) != 1):
        firer = firer._replace(intensive=True)
    armed = firer._replace(nuclear=True)
    able = "nuclear" in named and passes(weapons.require_able, force, kind, unit, armed)
    return armed if told("nuclear", able) else firer


def _aim(
    force: Force, order: AttackOrder, firers: Sequence[Firer], hex: Hex, base: str
) -> Attack | Path:
    state, kind, rule = force.state, order.kind, WEAPONS[order.kind].rule
    if base:
        _require_base_target(force, kind, hex, base)
    if base and any(firer.nuclear for firer in firers):
        raise Illegal("a base is never attacked with nuclear weapons", "19.3")
    if not base and firers[0].cruise:
        raise Illegal("cruise missiles attack only bases", "20.1", "name the base")
    if straits.sanctuary(state, hex):
        forbid(NoGround("nothing can be attacked in the neutral Turkish Straits", "22.2"))
    targets = [] if base else _require_targets(force, order, hex)
    ranges = {f.unit: weapons.range_of(kind, state.units[f.unit], f) for f in firers}
    apart = distance(force.hex, hex)
    near = tuple(firer for firer in firers if ranges[firer.unit] >= apart)
    # A flight that was moved to where only some can fire stays there, unless all are named.
    all_fire = "with" in order.clauses or not force.moved
    if force.kind == AIR and (not near or (all_fire and len(near) < len(firers))):
        goal = Name(label(hex), ids(targets[:1])) if targets else hex
        return Passage(force).plot(Course("to", goal, within=min(ranges.values())))
    if not near or ("with" in order.clauses and len(near) < len(firers)):
        forbid(too_far(label(hex), apart, ranges, rule))
        near = tuple(firers)
    if state.sky(force.hex) == STORM:
        forbid(NoGround(f"no attack can be made from the storm in {label(force.hex)}", "16.1"))
    if straits.sanctuary(state, force.hex):
        forbid(NoGround("no attack can be made from the neutral Turkish Straits", "22.2"))
    if firers[0].cruise and not state.uses("cruise-blocked"):  # ruling R66
        return Attack(kind, hex, base, near, ((hex, 0),))
    if force.kind != AIR and not apart:
        raise Illegal("land separates the two coasts of this hex", "5.2")
    return Attack(kind, hex, base, near, _line_of_fire(force, order, hex, targets))


def _line_of_fire(force: Force, order: AttackOrder, hex: Hex, targets: Sequence[Unit]) -> Path:
    """The path ends on the targets' coast. A base has no `targets`, and any coast will do."""
    state, chart = force.state, force.state.map

    def cover(there: Hex) -> int:
        points = sum(values.area_aa(state, s) for s in state.find(force.enemy, SURFACE, there))
        if state.uses("defended-path"):  # ruling R65: the most Area AA, whatever is ordered
            return (1000 if there in order.via else 0) - points
        return points

    aimed = listed(state, (aim.name for aim in order.aims))
    berths = [u.berth for u in targets if u.id in aimed] or [u.berth for u in targets]

    def arrived(berth: Berth) -> bool:
        return not targets or force.kind == AIR or berth in berths

    exits = chart.air_exits if force.kind == AIR else chart.sea_exits
    return line_of_fire(force, hex, order.via, exits, cover, WEAPONS[order.kind].rule, arrived)


def _require_base_target(force: Force, kind: AttackKind, hex: Hex, name: str) -> None:
    state = force.state
    if kind not in (SSM, BOMB, GUNNERY):
        raise Illegal("only SSM, bombs and gunnery can attack a base", "10.9")
    if state.rules.no_base_attacks:
        forbid(Illegal("bases cannot be attacked in this scenario", "5.5"))
    if name != AV8 and not is_hostile(state, force.side, state.bases[hex]):
        raise Illegal(f"{name} is not an enemy base", "10.9, ruling R44")


def is_hostile(state: State, side: str, base: Base) -> bool:
    """Whether the enemy owns the base, or the scenario lends it to his aircraft (ruling R44)."""
    if state.owner(base) == state.enemy(side):
        return True
    planes = state.find(state.enemy(side), AIR) if state.rules.airfields else []
    lent = (state.rules.airfields.get(plane.counter.name, ()) for plane in planes)
    return any(base.name in names or base.nation in names for names in lent)


def torpedo_proof(state: State, hex: Hex) -> bool:
    exposed = state.rules.torpedo_in_bases or straits.open_roadstead(state, hex)
    base = state.bases.get(hex)
    if base is None or (state.advanced and not state.owner(base)):  # 22.2: a neutral's port
        return False
    return not exposed


def _require_targets(force: Force, order: AttackOrder, hex: Hex) -> list[Unit]:
    state, kind, prey = force.state, order.kind, WEAPONS[order.kind].prey
    base = state.bases.get(hex)
    present = state.find(force.enemy, prey, hex)
    aimed = state.living(id for aim in order.aims for id in aim.name.ids if id in state.units)
    present = [unit for unit in aimed if unit in present] + present
    if not present:
        fix = f"to attack the base, write `{kind} {base.name}`" if base else "see `status`"
        raise NoGround(f"there is no enemy {prey} unit in {label(hex)}", WEAPONS[kind].rule, fix)
    if not any(unit.detected for unit in present):
        raise NoGround(
            f"{present[0].id} is not detected", "9.4", "find it by reconnaissance or a zone"
        )
    if kind == TORPEDO and base and torpedo_proof(state, hex):
        forbid(NoGround(f"ships in the base at {base.name} cannot be torpedoed", "10.3"))
    targets = targets_of(force, kind, hex)
    if not targets:
        raise Unable(f"ships have already attacked {present[0].id} this segment", "10.6")
    return targets


def is_hunt(force: Force, kind: AttackKind) -> bool:
    """10.6: ships attack a submarine only once in a segment."""
    return kind == ASW and force.kind == SURFACE


def targets_of(force: Force, kind: AttackKind, hex: Hex) -> list[Unit]:
    state = force.state
    present = state.find(force.enemy, WEAPONS[kind].prey, hex)
    return [unit for unit in present if unit.detected and unit.id not in state.hunted]


def coast_of(force: Force, attack: Attack, units: Sequence[Unit]) -> list[Unit]:
    """Of these units in the target hex, those on the coast under attack."""
    return [unit for unit in units if force.kind == AIR or unit.berth == attack.path[-1]]


def points_of(state: State, attack: Attack) -> int:
    units = ((state.units[firer.unit], firer) for firer in attack.firers)
    return sum(
        weapons.share(attack.kind, unit, firer).points for unit, firer in units if not unit.gone
    )


def yields(state: State, attack: Attack) -> list[int]:
    """The points of each nuclear missile or bomb."""
    armed = [
        f
        for f in attack.firers
        if f.nuclear and attack.kind != ASW and not state.units[f.unit].gone
    ]
    return [weapons.share(attack.kind, state.units[firer.unit], firer).points for firer in armed]


class Salvo(Allocate):
    state: State
    attack: Attack
    force: Force

    def lack(self) -> str:
        return "".join(f"; {e.cause}" for e in weapons.hindrances(self.force, self.attack.kind))

    def read(self, order: tuple[Aim, ...]) -> tuple[Shot, ...]:
        shots = super().read(order)
        nuclear.require_whole(yields(self.state, self.attack), shots)
        return shots


def allocation(force: Force, attack: Attack) -> Allocate:
    state, column = force.state, WEAPONS[attack.kind].value
    targets = coast_of(force, attack, targets_of(force, attack.kind, attack.hex))
    total = points_of(state, attack)
    ranked = (
        [attack.base] if attack.base else best_first(state, targets, total, partial(prize, state))
    )
    hurt = (
        state.units[id]
        for id in force.muster.units
        if state.units[id].damaged or state.units[id].gone
    )
    full = total + sum(int(unit.counter.row[column] or 0) * 3 // 2 for unit in hurt)
    return Salvo(
        state,
        force.side,
        ranked,
        total,
        full,
        2 if attack.kind == TORPEDO else 0,
        WEAPONS[attack.kind].rule,
        attack,
        force,
    )
