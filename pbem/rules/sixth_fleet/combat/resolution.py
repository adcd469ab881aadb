"""10.3 to 10.9: resolving an attack on the Combat Results Table."""

from collections.abc import Sequence
from functools import partial

from pbem.core.events import Modifier
from pbem.core.hexes import distance
from pbem.core.odds import chances
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.rules.fleet.advanced.supplies import spend
from pbem.rules.fleet.air.missions import COORDINATION, on_mission, send_home
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK, UNHARMED
from pbem.rules.fleet.combat.losses import Losses
from pbem.rules.fleet.combat.resolution import name_targets, odds_line, reallocate, roll_attack
from pbem.rules.fleet.combat.targets import MOST_SUPPORT, Restack, Shot
from pbem.rules.fleet.events import AttackDeclared, Hunted, Restacked
from pbem.rules.fleet.units import AIR, SURFACE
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
from pbem.rules.sixth_fleet.combat.weapons import ASW, BOMB, GUNNERY, SSM, WEAPONS
from pbem.rules.sixth_fleet.detection import detect
from pbem.rules.sixth_fleet.state import AV8, State

HIT, WRECKED = "hit", "wrecked"


def resolve(step: Step[State], force: Force, attack: Attack) -> None:
    state, enemy = step.state, step.state.enemy(force.side)
    shares = tuple(weapons.share(attack.kind, state.units[f.unit], f) for f in attack.firers)
    step.record(AttackDeclared(force.side, attack.kind, force.hex, attack.hex, shares, attack.base))
    force.attacks.append(attack.kind)
    force.stopped = force.kind != AIR and force.moved > 0
    weapons.open_fire(step, force.side)
    weapons.expend(step, attack.kind, attack.firers)
    if any(firer.nuclear for firer in attack.firers):
        go_nuclear(step, force.side)
    if force.kind != AIR:
        detect(step, force.units, "by attacking")
    stack: tuple[str, ...] = ()
    if attack.kind in (SSM, BOMB) and not attack.base:
        ships = attacks.coast_of(force, attack, state.find(enemy, SURFACE, attack.hex))
        stack = step.ask(Restack(state, enemy, ships, WEAPONS[attack.kind].name))
        if len(stack) > 1:
            step.record(Restacked(enemy, stack))
    shots = name_targets(step, attacks.allocation(force, attack))
    step.preview(lambda: odds(step, force, attack, stack, shots))
    if attack.kind == ASW and force.kind == SURFACE:
        step.record(Hunted(tuple(shot.target for shot in shots)))
    fire(step, force, attack, stack, shots)


def fire(
    step: Step[State],
    force: Force,
    attack: Attack,
    stack: Sequence[str],
    shots: Sequence[Shot],
    only: str | None = None,
) -> str:
    """The defense roll, then each target's. With `only`, roll for that one and return its fate."""
    state = step.state
    shield = defense_roll(step, force, attack, stack, [shot.target for shot in shots], bool(only))
    marked = nuclear.ground_zeros(attacks.yields(state, attack), shots)
    bombs = dict(zip((f.unit for f in attack.firers if f.nuclear), marked, strict=False))
    if attack.kind == BOMB:
        shots = _flak(step, force, attack, shots, shield)
    modifiers = [
        Modifier(-shield, "defense", WEAPONS[attack.kind].rule),
        *_modifiers(force, attack),
    ]
    burst = {target for unit, target in bombs.items() if not state.units[unit].gone}
    zone, spare, lasting = state.zone(attack.hex), MOST_SUPPORT, 0
    for shot in shots:
        gone = "" if attack.base else state.units[shot.target].gone  # by a blast, or by politics
        if gone and not (gone == SUNK and shot.target in burst):  # its own warhead still bursts
            continue
        planes = on_mission(state, force.side, COORDINATION, zone)[:spare]
        fates = partial(_fates, state, attack, shot, lasting + sum(m.value for m in modifiers))
        support = step.ask(Coordinate(state, force.side, shot, len(planes), fates))
        spare -= support
        if only in (None, shot.target):
            helped = [*modifiers, Modifier(lasting + support, "Tactical Coordination", "7.5")]
            fate = _shoot(step, force, attack, shot, helped, stack if shot.target in burst else ())
            if only:
                return fate
        lasting += support * state.uses("coordinate-all-rolls")  # ruling R53
        send_home(step, planes[:support])
    return UNHARMED


def _fate(state: State, attack: Attack, shot: Shot, result: int) -> str:
    if attack.base:
        return WRECKED if result == 10 else HIT if result >= 5 else UNHARMED
    return damage.effect(state, state.units[shot.target], result)


def _fates(state: State, attack: Attack, shot: Shot, modifier: int, support: int) -> list[str]:
    table = state.theatre.results
    rolls = (face + modifier + support for face in state.theatre.die)
    results = (table.read("attack", table.column(shot.points), roll)[0] for roll in rolls)
    return [_fate(state, attack, shot, result) for result in results]


def _modifiers(force: Force, attack: Attack) -> list[Modifier]:
    if attack.kind == GUNNERY:
        return [Modifier(-4, "gunnery", "10.7")]
    spotters = (
        s for s in force.state.find(force.side, SURFACE) if distance(s.hex, attack.hex) == 1
    )
    if attack.kind == SSM and not attack.base and not any(spotters):
        return [Modifier(-2, "no friendly ship adjacent", "10.4")]
    return []


def _flak(
    step: Step[State], force: Force, attack: Attack, shots: Sequence[Shot], shield: int
) -> Sequence[Shot]:
    """10.5, step 6. A result of 8 destroys only a lone unit (ruling R69)."""
    state, planes = step.state, force.units
    bombers = [firer.unit for firer in attack.firers]
    hits = (shield >= 5) + (shield >= 8)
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
    return reallocate(step, force.side, shots, attacks.points(state, attack))


def _shoot(
    step: Step[State],
    force: Force,
    attack: Attack,
    shot: Shot,
    modifiers: list[Modifier],
    blasted: Sequence[str],
) -> str:
    """`blasted` is the stack, if a nuclear weapon falls on the target."""
    state, weapon = step.state, WEAPONS[attack.kind]
    unit = None if attack.base else state.units[shot.target]
    fate = partial(_fate, state, attack, shot)
    defense = values.defense(state, unit) if unit else None
    result = roll_attack(step, force.side, weapon, shot, modifiers, defense, fate)
    outcome = fate(result)
    if unit is None:
        _hit_base(step, attack, result)
    elif not unit.gone:
        damage.suffer(step, unit, result)
    if blasted:
        nuclear.blast(step, blasted, shot.target, result)
    return outcome


def _hit_base(step: Step[State], attack: Attack, result: int) -> None:
    """10.9 and 18.9. Units on CAP, on missions or aboard a carrier are spared."""
    state = step.state
    aloft = AV8 in state.patrols or AV8 in state.missions
    parked = (
        state.living([] if aloft else [AV8])
        if attack.base == AV8
        else airfields.parked(state, attack.hex)
    )
    if result >= 5 and (parked or not state.uses("raids-need-aircraft")):  # ruling R39
        step.record(BaseHit(attack.base))
    if result == 10:
        damage.remove(step, parked, "destroyed", f"at {attack.base}")
    elif result >= 5 and parked:
        damage.lose_steps(
            step, step.ask(Losses(state, parked[0].side, parked, 1, f"{attack.base} is hit"))
        )
    spend(step, "FP", {attack.base: (result - 1) // 2})
    spend(step, "AP", {attack.base: (result - 2) // 2})


def odds(
    step: Step[State], force: Force, attack: Attack, stack: Sequence[str], shots: Sequence[Shot]
) -> list[Odds]:
    def fate(target: str, branch: Step[State]) -> str:
        return fire(branch, force.within(branch.state), attack, stack, shots, only=target)

    fates = (HIT, WRECKED) if attack.base else (DAMAGED, SUNK)
    return [
        odds_line(f"{target} with {points}", fates, chances(step, partial(fate, target)))
        for target, points, _ in shots
    ]
