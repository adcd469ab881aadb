"""The victory terms of a scenario."""

from collections.abc import Sequence

from pbem.core.events import GameEnded
from pbem.core.step import Step
from pbem.rules.fleet.units import Unit
from pbem.rules.fleet.victory import awards, objective_worth, result, standing_worth, worth
from pbem.rules.sixth_fleet.advanced import scoring
from pbem.rules.sixth_fleet.state import State


def raid_worth(state: State, side: str, base: str, earlier: Sequence[str]) -> int:
    fitting = (
        award.points
        for award in awards(state, side, "raided")
        if base in award.bases and min(map(earlier.count, award.bases)) >= award.round
    )
    return next(fitting, 0)


def earned(state: State, side: str, unit: Unit) -> int:
    if unit.gone == "removed":
        exit = state.exit_at(unit, unit.hex)
        return (
            (objective_worth(state, unit, exit, unit.hex) or 0) if exit and unit.side == side else 0
        )
    if unit.gone:
        return worth(state, side, unit, "sunk") if unit.gone in ("sunk", "destroyed") else 0
    return standing_worth(state, side, unit)


def score_of(state: State, side: str) -> int:
    if state.advanced:
        return scoring.total(state, side)
    raids = sum(
        raid_worth(state, side, base, state.raids[:n]) for n, base in enumerate(state.raids)
    )
    return raids + sum(earned(state, side, unit) for unit in state.units.values())


def scorers(state: State) -> list[str]:
    scored = {award.side for award in state.theatre.scenario.victory.awards}
    return [side for side in state.sides if state.advanced or side in scored]


def conclude(step: Step[State]) -> GameEnded:
    """After the last turn, which in the advanced game pays as an armistice would (ruling R98)."""
    state = step.state
    if state.advanced:
        if not state.uses("no-final-scoring"):
            scoring.score_box(step, scoring.ARMISTICE)
        return scoring.verdict(state)
    return result(state, {side: score_of(state, side) for side in scorers(state)})
