"""10.3 to 10.9: resolving an attack on the Combat Results Table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct

from pbem.core.events import Modifier
from pbem.core.hexes import neighbours
from pbem.core.odds import chances
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.air.missions import COORDINATION, on_mission, send_home
from pbem.rules.fleet.combat.attacks import AttackOrder, attack_results
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK, UNHARMED, Losses
from pbem.rules.fleet.combat.odds import suppose
from pbem.rules.fleet.combat.resolution import name_targets, odds_line, reallocate, roll_attack
from pbem.rules.fleet.combat.targets import MOST_SUPPORT, Reallocate, Restack, Shot
from pbem.rules.fleet.events import AttackDeclared, Hunted, Remarked, Restacked
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.advanced import nuclear
from pbem.rules.sixth_fleet.advanced.events import BaseHit
from pbem.rules.sixth_fleet.advanced.first_use import go_nuclear
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.combat import attacks, damage, weapons
from pbem.rules.sixth_fleet.combat.attacks import Attack
from pbem.rules.sixth_fleet.combat.coordination import Coordinate
from pbem.rules.sixth_fleet.combat.defense import defense_roll
from pbem.rules.sixth_fleet.combat.weapons import BOMB, GUNNERY, SSM, WEAPONS
from pbem.rules.sixth_fleet.detection import detect
from pbem.rules.sixth_fleet.stakes import prize
from pbem.rules.sixth_fleet.state import AV8, State

HIT, WRECKED = "hit", "wrecked"

BASE_HIT, BASE_WRECKED = 5, 10  # results against a base (10.9)
FLAK_HITS = (5, 8)  # a step is lost for each of these that the Defense modifier reaches


def resolve(step: Step[State], force: Force, attack: Attack) -> None:
    state, enemy = step.state, force.enemy
    shares = tuple(weapons.share(attack.kind, state.units[f.unit], f) for f in attack.firers)
    step.record(AttackDeclared(force.side, attack.kind, force.hex, attack.hex, shares, attack.base))
    force.attacks.append(attack.kind)
    force.stopped = force.kind != AIR and force.moved > 0
    weapons.open_fire(step, force.side)
    weapons.expend(step, attack.kind, attack.firers)
    if any(firer.nuclear for firer in attack.firers):
        go_nuclear(step, force.side)
    detect(step, force.units, "by attacking")
    stack: tuple[str, ...] = ()
    if attack.kind in (SSM, BOMB) and not attack.base:
        ships = attacks.coast_of(force, attack, state.find(enemy, SURFACE, attack.hex))
        stack = step.ask(
            Restack(state, enemy, ships, WEAPONS[attack.kind].name, partial(prize, state))
        )
        if len(stack) > 1:
            step.record(Restacked(enemy, stack))
    shots = name_targets(step, attacks.allocation(force, attack))
    step.preview(lambda: odds_of(step, force, attack, stack, shots))
    if attacks.is_hunt(force, attack.kind):
        step.record(Hunted(tuple(shot.target for shot in shots)))
    fire(step, force, attack, stack, shots)


def fire(
    step: Step[State], force: Force, attack: Attack, stack: Sequence[str], shots: Sequence[Shot]
) -> None:
    """The defense rolls, flak thins the bombers, and then each target is rolled for."""
    state = step.state
    shield = defense_roll(step, force, attack, stack, [shot.target for shot in shots])
    bombs = _warheads(state, attack, shots)
    shots = _flak(step, force, attack, shots, shield)
    bursts = {target for unit, target in bombs.items() if not state.units[unit].gone}
    modifiers, support = _modifiers(force, attack, shield), Support(force, attack)
    for shot in shots:
        gone = "" if attack.base else state.units[shot.target].gone  # by a blast, or by politics
        if gone and not (gone == SUNK and shot.target in bursts):  # its own warhead still bursts
            continue
        bonus, planes = support.assign(step, shot, modifiers)
        result = _roll(step, force, attack, shot, [*modifiers, bonus])
        if attack.base:
            _hit_base(step, attack, result)
        elif not gone:
            damage.suffer(step, state.units[shot.target], result)
        if shot.target in bursts and stack:
            nuclear.blast(step, stack, shot.target, result)
        send_home(step, planes)


def odds_of(
    step: Step[State], force: Force, attack: Attack, stack: Sequence[str], shots: Sequence[Shot]
) -> list[Odds]:
    """The same steps as `fire`, with each die run by itself so that the cases do not multiply."""

    def defend(branch: Step[State]) -> tuple[tuple[Shot, tuple[Modifier, ...]], ...]:
        there, targets = force.within(branch.state), [shot.target for shot in shots]
        shield = defense_roll(branch, there, attack, stack, targets, supposed=True)
        left = _flak(branch, there, attack, shots, shield)
        modifiers, support, aimed = _modifiers(there, attack, shield), Support(there, attack), []
        for shot in left:
            bonus, planes = support.assign(branch, shot, modifiers)
            aimed.append((shot, (*modifiers, bonus)))
            send_home(branch, planes)
        return tuple(aimed)

    found: dict[str, dict[str, Fraction]] = {shot.target: defaultdict(Fraction) for shot in shots}
    for aimed, defended in chances(step, defend).items():
        for shot, modifiers in aimed:
            faces = _fates(step.state, attack, shot, sum(m.value for m in modifiers), 0)
            for fate, count in Counter(faces).items():
                found[shot.target][fate] += defended * Fraction(count, len(faces))
    fates = (HIT, WRECKED) if attack.base else (DAMAGED, SUNK)
    return [odds_line(f"{id} with {points}", fates, found[id]) for id, points, _ in shots]


class Support(Struct):
    """7.5: the Tactical Coordination units that help one combat."""

    force: Force
    attack: Attack
    used: int = 0

    def assign(
        self, step: Step[State], shot: Shot, modifiers: Sequence[Modifier]
    ) -> tuple[Modifier, list[Unit]]:
        """The bonus to one roll, and the units that are used up by it (ruling R53)."""
        state, side = step.state, self.force.side
        planes = on_mission(state, side, COORDINATION, state.zone(self.attack.hex))
        planes = planes[: MOST_SUPPORT - self.used]
        if shot.support > len(planes):
            left = (
                f"only {len(planes)} Tactical Coordination"
                if planes
                else "no Tactical Coordination unit"
            )
            where = f"{left} is left in {state.zone(self.attack.hex)}"
            step.record(Remarked(f"{shot.target} gets no +{shot.support}, as {where}", "7.5"))
        lasting = self.used if state.uses("coordinate-all-rolls") else 0
        fates = partial(_fates, state, self.attack, shot, lasting + sum(m.value for m in modifiers))
        count = step.ask(Coordinate(state, side, shot, len(planes), fates))
        self.used += count
        return Modifier(lasting + count, "Tactical Coordination", "7.5"), planes[:count]


def _fate(state: State, attack: Attack, shot: Shot, result: int) -> str:
    if attack.base:
        return WRECKED if result == BASE_WRECKED else HIT if result >= BASE_HIT else UNHARMED
    return damage.effect(state, state.units[shot.target], result)


def _fates(state: State, attack: Attack, shot: Shot, modifier: int, support: int) -> list[str]:
    """What each face of the die would do to the target."""
    results = attack_results(state, shot.points, modifier + support)
    return [_fate(state, attack, shot, result) for result in results]


def _modifiers(force: Force, attack: Attack, shield: int) -> list[Modifier]:
    found = [Modifier(-shield, "defense", WEAPONS[attack.kind].rule)]
    if attack.kind == GUNNERY:
        found.append(Modifier(-4, "gunnery", "10.7"))
    elif attack.kind == SSM and not attack.base:
        near = neighbours(attack.hex)
        if not any(ship.hex in near for ship in force.state.find(force.side, SURFACE)):
            found.append(Modifier(-2, "no friendly ship adjacent", "10.4"))
    return found


def _warheads(state: State, attack: Attack, shots: Sequence[Shot]) -> dict[str, str | None]:
    """The target of each firer's nuclear missile or bomb."""
    targets = nuclear.ground_zeros(attacks.yields(state, attack), shots)
    return dict(zip((f.unit for f in attack.firers if f.nuclear), targets, strict=False))


def _flak(
    step: Step[State], force: Force, attack: Attack, shots: Sequence[Shot], shield: int
) -> Sequence[Shot]:
    """10.5, step 6. A result of 8 destroys only a lone unit (ruling R69)."""
    if attack.kind != BOMB:
        return shots
    state, planes, bombs = step.state, force.units, _warheads(step.state, attack, shots)
    bombers = [firer.unit for firer in attack.firers]
    hits = len([least for least in FLAK_HITS if shield >= least])
    losses = Losses(
        state,
        force.side,
        planes,
        hits,
        "Defensive fire",
        rank=lambda plane: (plane.id in bombers, plane.printed("bombing")),
        once_each=len(planes) > 1,
    )
    damage.lose_steps(step, step.ask(losses))
    floors: Counter[str] = Counter()
    for firer in attack.firers:
        if (target := bombs.get(firer.unit)) and not state.units[firer.unit].gone:
            floors[target] += weapons.share(BOMB, state.units[firer.unit], firer).points
    return reallocate(step, Reallocate, force.side, shots, attacks.points_of(state, attack), floors)


def _roll(
    step: Step[State], force: Force, attack: Attack, shot: Shot, modifiers: Sequence[Modifier]
) -> int:
    state, fate = step.state, partial(_fate, step.state, attack, shot)
    defense = None if attack.base else values.defense_of(state, state.units[shot.target])
    return roll_attack(step, force.side, WEAPONS[attack.kind], shot, modifiers, defense, fate)


def _hit_base(step: Step[State], attack: Attack, result: int) -> None:
    """10.9 and 18.9. Units on CAP, on missions or aboard a carrier are spared."""
    state = step.state
    aloft = AV8 in state.patrols or AV8 in state.missions
    parked = (
        state.living([] if aloft else [AV8])
        if attack.base == AV8
        else airfields.parked(state, attack.hex)
    )
    if result >= BASE_HIT and (parked or not state.uses("raids-need-aircraft")):  # ruling R39
        step.record(BaseHit(attack.base))
    if result == BASE_WRECKED:
        damage.remove(step, parked, "destroyed", f"at {attack.base}")
    elif result >= BASE_HIT and parked:
        damage.lose_steps(
            step, step.ask(Losses(state, parked[0].side, parked, 1, f"{attack.base} is hit"))
        )
    spend(step, "FP", {attack.base: (result - 1) // 2})
    spend(step, "AP", {attack.base: (result - 2) // 2})


FORM = "write, say, `odds ssm Kirov 12, Skory 4 with Texas Calif from 1524`; `from` is optional"


def what_if(words: Words, step: Step[State], side: str) -> list[Odds]:

    readers = {kind: attacks.attack_reader(kind) for kind in WEAPONS}
    readers[attacks.CRUISE] = attacks.read_cruise
    force, attack, order = suppose(words, step, side, readers, FORM, Force.alone, attacks.declare)
    return odds_as_ordered(Step(step.game, force.state), force, attack, order)


def odds_as_ordered(
    step: Step[State], force: Force, attack: Attack, order: AttackOrder
) -> list[Odds]:
    """Before the defender has restacked, so with the stack in its default order."""
    stacked = attack.kind in (SSM, BOMB) and not attack.base
    ships = force.state.find(force.enemy, SURFACE, attack.hex) if stacked else []
    ships = attacks.coast_of(force, attack, ships)
    stack = Restack(force.state, force.enemy, ships, "", partial(prize, force.state)).default()
    allocation = attacks.allocation(force, attack)
    shots = allocation.read(order.aims) if order.aims else allocation.default()
    return odds_of(step, force, attack, stack, shots)
