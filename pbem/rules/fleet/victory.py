"""A scenario's own victory terms: its awards, and the result that a score comes to."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from pbem.core.events import GameEnded
from pbem.core.hexes import Hex, label
from pbem.rules.fleet.scenario import Award, Objective, Occasion
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import AIR, SURFACE, Unit


def awards(state: FleetState, side: str, when: Occasion) -> Iterator[Award]:
    for award in state.theatre.scenario.victory.awards:
        if award.when == when and award.side == side and award.applies(state.theatre.options):
            yield award


def covers(award: Award, unit: Unit) -> bool:
    """A sinking scores for the unit's enemy, or else costs its owner."""
    own = award.points < 0 or award.when in ("reached", "stationed")
    if (unit.side == award.side) != own or award.damaged not in (None, unit.damaged):
        return False
    if award.units:
        return unit.is_among(award.units)
    return unit.kind == SURFACE if award.when == "stationed" else unit.kind != AIR


def fitting(state: FleetState, side: str, unit: Unit, when: Occasion) -> Iterator[Award]:
    """The side's awards that would pay, were this to befall the unit now, or when it did."""
    turn = unit.gone_turn or state.turn
    for award in awards(state, side, when):
        if covers(award, unit) and award.since <= turn <= (award.until or turn):
            yield award


def worth(state: FleetState, side: str, unit: Unit, when: Occasion) -> int:
    return next((award.points for award in fitting(state, side, unit, when)), 0)


def objective_worth(state: FleetState, ship: Unit, goal: Objective, hex: Hex) -> int | None:
    """What an award pays for reaching the hex: half at a secondary one, unless it names the hex."""
    for award in fitting(state, ship.side, ship, "reached"):
        if award.objective.casefold() in ("", goal.name.casefold()):
            if label(hex) in (award.hexes or goal.primary):
                return award.points
            if not award.hexes:
                return award.points // 2
    return None


def standing_worth(state: FleetState, side: str, unit: Unit) -> int:
    """What the side earns for a unit that is still in play at the end."""
    places = (
        award.points
        for award in fitting(state, side, unit, "stationed")
        if label(unit.hex) in award.hexes or state.zone(unit.hex) == award.zone
    )
    return next(places, 0) + (worth(state, side, unit, "damaged") if unit.damaged else 0)


def sudden_death(state: FleetState) -> GameEnded | None:
    kind = state.theatre.scenario.victory.last_afloat
    for side in state.sides if kind else ():
        coming = (state.units[id] for id in state.due if state.units[id].side != side)
        if not state.find(state.enemy(side), kind) and all(unit.kind != kind for unit in coming):
            return GameEnded(side, f"{state.sides[side]} victory: every enemy {kind} unit is sunk")
    return None


def aim_of(state: FleetState) -> str:
    """The scenario's aim. Where only one side scores, it goes on to say how the other wins."""
    scenario = state.theatre.scenario
    terms, scorer = scenario.victory, scenario.victory.score
    for above, level in pairwise(terms.levels) if scorer in state.sides else ():
        if level.winner == state.enemy(scorer) and above.least is not None:
            own, other = state.sides[scorer], state.sides[level.winner]
            bar = above.least + terms.handicap
            denial = f"The {other} side wins by holding the {own} score below {bar}."
            return f"{scenario.aim} {denial}".strip()
    return scenario.aim


def result(state: FleetState, scores: Mapping[str, int]) -> GameEnded:
    """`scores` has the points of each side that can score."""
    terms, (first, second) = state.theatre.scenario.victory, state.sides
    own, other = scores.get(first, 0), scores.get(second, 0)
    score = {first: own, second: other, "margin": own - other}[terms.score] - terms.handicap
    tally = ", ".join(f"{state.sides[side]} {points}" for side, points in scores.items())
    tally = f" (points: {tally})" if tally else ""
    if terms.levels:
        reached = (level for level in terms.levels if level.least is None or score >= level.least)
        level = next(reached, terms.levels[-1])
        return GameEnded(level.winner, level.result + tally)
    if not score:
        return GameEnded(None, f"Draw{tally}")
    scorer = second if terms.score == second else first
    winner = scorer if score > 0 else state.enemy(scorer)
    kind = "decisive victory" if abs(score) >= terms.decisive else "victory"
    return GameEnded(winner, f"{state.sides[winner]} {kind}{tally}")
