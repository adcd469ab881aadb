"""The exact odds of an attack, through the rolls that play uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from pbem.core.events import Modifier
from pbem.core.odds import chances
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet.action.movement import Path
from pbem.rules.fleet.combat.attacks import AttackOrder, attack_results, base_of
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK
from pbem.rules.fleet.combat.odds import suppose
from pbem.rules.fleet.combat.resolution import odds_line
from pbem.rules.fleet.combat.targets import Shot
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.state import ids
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.attacks import (
    Attack,
    allocation,
    attack_reader,
    declare,
    is_stealthy,
    points_of,
    targets_of,
)
from pbem.rules.third_fleet.combat.defense import defense_roll
from pbem.rules.third_fleet.combat.strike import (
    ALL,
    attack_modifiers,
    flak,
    half_of,
    outcome_of,
    stack_of,
    targeting_roll,
)
from pbem.rules.third_fleet.combat.weapons import BOMB, CLOSE, SSM, WEAPONS
from pbem.rules.third_fleet.sites import level_name
from pbem.rules.third_fleet.state import WRECKED, State

FORM = "write, say, `odds ssm Gremy with Tdale Grove from 1406`; `from` is optional"

Aimed = tuple[tuple[Shot, tuple[Modifier, ...]], ...]


def odds_of(step: Step[State], force: Force, attack: Attack) -> list[Odds]:
    """Each stage's dice are run by themselves, so that the cases do not multiply."""
    found: dict[str, dict[str, Fraction]] = {}
    ships = [] if attack.part else targets_of(force, attack.kind, attack.hex)
    arrange = stack_of(force, attack, ships)
    stack = step.presume(arrange) if arrange else ids(ships)
    halves = {ALL: Fraction(1)}
    if attack.kind == SSM:
        halves = chances(step, partial(targeting_roll, side=force.side))
    for half, opened in halves.items():
        shots = _shots(step, force, attack, half_of(stack, half))
        for shot, outcome, chance in _outcomes(step, force, attack, stack, shots) if shots else ():
            fates = found.setdefault(shot.target, {})
            fates[outcome] = fates.get(outcome, Fraction()) + opened * chance
    names = [level_name(n) for n in range(1, WRECKED + 1)] if attack.part else [DAMAGED, SUNK]
    note = ", if you fire first" if attack.kind == CLOSE and not attack.part else ""
    return [odds_line(target + note, names, fates) for target, fates in found.items()]


def _shots(
    step: Step[State], force: Force, attack: Attack, able: Sequence[str]
) -> tuple[Shot, ...]:
    if attack.part:
        return (Shot(attack.base, points_of(force, attack)),)
    if not able:
        return ()
    question = allocation(force, attack, step.state.living(able))
    if attack.aims and passes(question.read, attack.aims):
        return question.read(attack.aims)
    return step.presume(question)


def _outcomes(
    step: Step[State], force: Force, attack: Attack, stack: Sequence[str], shots: Sequence[Shot]
) -> Iterator[tuple[Shot, str, Fraction]]:
    def defend(branch: Step[State]) -> int:
        return defense_roll(
            branch, force.within(branch.state), attack, stack, [s.target for s in shots]
        )

    def press(shield: int, branch: Step[State]) -> Aimed:
        there = force.within(branch.state)
        left = flak(branch, there, attack, shots, shield) if attack.kind == BOMB else shots
        return tuple((shot, attack_modifiers(there, attack, shot.target)) for shot in left)

    for shield, defended in chances(step, defend).items():
        for aimed, pressed in chances(step, partial(press, shield)).items():
            for shot, modifiers in aimed:
                net = sum(modifier.value for modifier in modifiers) - shield
                results = attack_results(step.state, shot.points, net)
                fates = Counter(outcome_of(step.state, shot.target, r) for r in results)
                for outcome, count in fates.items():
                    yield shot, outcome, defended * pressed * Fraction(count, len(results))


def what_if(words: Words, step: Step[State], side: str) -> list[Odds]:

    def as_flown(force: Force, order: AttackOrder) -> Attack | Path:
        if any(is_stealthy(force, order.kind, base_of(force.state, a) or 0) for a in order.aims):
            force.muster = replace(force.muster, modes=("stealth",))
        return declare(force, order)

    readers = {kind: attack_reader(kind) for kind in WEAPONS}
    force, attack, _ = suppose(words, step, side, readers, FORM, Force.alone, as_flown)
    return odds_of(Step(step.game, force.state), force, attack)
