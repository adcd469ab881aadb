"""The victory terms of a scenario."""

from pbem.core.events import GameEnded
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet.movement import exit_at
from pbem.rules.sixth_fleet.scenario import SOVIET, US, Award
from pbem.rules.sixth_fleet.state import State


def worth(state: State, side: str, unit: Unit, when: str, exit: str = "") -> int:
    """What this would earn the side, were it to befall the unit."""

    def fits(award: Award) -> bool:
        named = (
            {unit.counter.name, unit.type} & set(award.units) if award.units else unit.kind != AIR
        )
        whose = (unit.side == side) == (when == "exited")
        return (award.side, award.when, award.exit) == (side, when, exit) and bool(named) and whose

    return next((award.points for award in state.theatre.scenario.victory.awards if fits(award)), 0)


def earned(state: State, side: str, unit: Unit) -> int:
    if unit.gone == "removed":
        exit = exit_at(state, unit, unit.hex)
        return worth(state, side, unit, "exited", exit.name) if exit else 0
    if unit.gone:
        return worth(state, side, unit, "sunk")
    return worth(state, side, unit, "damaged") if unit.damaged else 0


def points(state: State, side: str) -> int:
    return sum(earned(state, side, unit) for unit in state.units.values())


def sudden_death(state: State) -> GameEnded | None:
    kind, sides = state.theatre.scenario.victory.last_afloat, state.theatre.sides
    for side in sides if kind else ():
        if not state.find(state.enemy(side), kind):
            return GameEnded(side, f"{sides[side]} victory: every enemy {kind} unit is sunk")
    return None


def verdict(state: State) -> GameEnded:
    victory = state.theatre.scenario.victory
    us, soviet = points(state, US), points(state, SOVIET)
    score = {US: us, SOVIET: soviet, "margin": us - soviet}[victory.score]
    reached = (level for level in victory.levels if level.least is None or score >= level.least)
    level = next(reached, victory.levels[-1])
    sides = state.theatre.sides
    tally = [
        f"{sides[side]} {points(state, side)}"
        for side in sides
        if any(a.side == side for a in victory.awards)
    ]
    return GameEnded(
        level.winner, level.result + (f" (points: {', '.join(tally)})" if tally else "")
    )
