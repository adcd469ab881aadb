"""The victory terms of a scenario."""

from collections.abc import Iterator, Sequence

from pbem.core.events import GameEnded
from pbem.core.hexes import Hex, label
from pbem.core.step import Step
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.sixth_fleet.advanced import scoring
from pbem.rules.sixth_fleet.scenario import SOVIET, US, Award
from pbem.rules.sixth_fleet.state import State


def awards(state: State, side: str, when: str) -> Iterator[Award]:
    for award in state.theatre.scenario.victory.awards:
        if award.when == when and award.side == side and award.applies(state.theatre.options):
            yield award


def covers(award: Award, unit: Unit) -> bool:
    """A sinking scores for the unit's enemy, or else costs its owner."""
    own = award.points < 0 or award.when in ("exited", "stationed")
    if (unit.side == award.side) != own:
        return False
    if award.units:
        return unit.counter.name in award.units or unit.type in award.units
    return unit.kind == SURFACE if award.when == "stationed" else unit.kind != AIR


def worth(state: State, side: str, unit: Unit, when: str, exit: str = "") -> int:
    """What this would earn the side, were it to befall the unit."""
    turn = unit.gone_turn or state.turn
    fitting = (
        award.points
        for award in awards(state, side, when)
        if award.exit == exit and covers(award, unit) and turn <= (award.until or turn)
    )
    return next(fitting, 0)


def station_worth(state: State, side: str, unit: Unit, hex: Hex) -> int:
    fitting = (
        award.points
        for award in awards(state, side, "stationed")
        if covers(award, unit) and (label(hex) in award.hexes or state.zone(hex) == award.zone)
    )
    return next(fitting, 0)


def raid_worth(state: State, side: str, base: str, earlier: Sequence[str]) -> int:
    fitting = (
        award.points
        for award in awards(state, side, "raided")
        if base in award.units and min(map(earlier.count, award.units)) >= award.round
    )
    return next(fitting, 0)


def earned(state: State, side: str, unit: Unit) -> int:
    if unit.gone == "removed":
        exit = state.exit_at(unit, unit.hex)
        return worth(state, side, unit, "exited", exit.name) if exit else 0
    if unit.gone:
        return worth(state, side, unit, "sunk") if unit.gone in ("sunk", "destroyed") else 0
    hurt = worth(state, side, unit, "damaged") if unit.damaged else 0
    return hurt + station_worth(state, side, unit, unit.hex)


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


def sudden_death(state: State) -> GameEnded | None:
    kind, sides = state.theatre.scenario.victory.last_afloat, state.sides
    for side in sides if kind else ():
        if not state.find(state.enemy(side), kind):
            return GameEnded(side, f"{sides[side]} victory: every enemy {kind} unit is sunk")
    return None


def conclude(step: Step[State]) -> GameEnded:
    """After the last turn, which in the advanced game pays as an armistice would (ruling R98)."""
    state, victory = step.state, step.state.theatre.scenario.victory
    if state.advanced:
        if not state.uses("no-final-scoring"):
            scoring.score_box(step, scoring.ARMISTICE)
        return scoring.verdict(state)
    us, soviet = score_of(state, US), score_of(state, SOVIET)
    score = {US: us, SOVIET: soviet, "margin": us - soviet}[victory.score]
    reached = (level for level in victory.levels if level.least is None or score >= level.least)
    level = next(reached, victory.levels[-1])
    tally = [f"{state.sides[side]} {score_of(state, side)}" for side in scorers(state)]
    return GameEnded(
        level.winner, level.result + (f" (points: {', '.join(tally)})" if tally else "")
    )
