"""10.3 to 10.7: naming an attack's targets, and the roll against each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pbem.core.events import Modifier
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.rules.fleet.combat.attacks import Weapon
from pbem.rules.fleet.combat.damage import SUNK
from pbem.rules.fleet.combat.targets import Allocate, Reallocate, Shot
from pbem.rules.fleet.dice import on_table
from pbem.rules.fleet.events import TargetsNamed


def name_targets(step: Step[Any], question: Allocate) -> tuple[Shot, ...]:
    shots = step.ask(question)
    step.record(TargetsNamed({shot.target: shot.points for shot in shots}))
    return shots


def reallocate(
    step: Step[Any],
    question: type[Reallocate],
    side: str,
    shots: Sequence[Shot],
    total: int,
    floors: Mapping[str, int] = {},
) -> tuple[Shot, ...]:
    """After losses to defensive fire. With too few points, the last targets are dropped.

    `floors` are the points that cannot be moved off a target.
    """
    if total == sum(shot.points for shot in shots):
        return tuple(shots)
    free = [shot for shot in shots if shot.target not in floors][: total - sum(floors.values())]
    if not (kept := [shot for shot in shots if shot.target in floors or shot in free]):
        return ()
    targets = [shot.target for shot in kept]
    asked = question(step.state, side, targets, total, total, 0, question.rule, kept, floors)
    return name_targets(step, asked)


def roll_attack(
    step: Step[Any],
    side: str,
    weapon: Weapon,
    shot: Shot,
    modifiers: Sequence[Modifier],
    defense: int | None,
    outcome: Callable[[int], str],
) -> int:
    """The combat result. A base has no `defense`."""
    against = ""
    if defense is not None:
        stand_in = step.state.units[shot.target].is_stand_in("defense")
        against = f" against Defense {defense}" + "\u2020" * stand_in

    def says(result: int) -> str:
        text = f"{result}{against}: {outcome(result)}"
        if defense and result < defense and outcome(result) == SUNK:
            damaged = step.state.units[shot.target].damaged
            text += ", as she was already damaged" if damaged else ", as she has no damaged side"
        return text

    purpose = f"{weapon.name} on {shot.target}"
    return on_table(step, "attack", shot.points, purpose, side, weapon.rule, modifiers, says)


def odds_line(subject: str, outcomes: Iterable[str], chances: Mapping[str, Fraction]) -> Odds:
    ratios = ((name, *chances.get(name, Fraction()).as_integer_ratio()) for name in outcomes)
    return Odds(subject, tuple(ratios))
