"""What units and bases are worth under the victory terms, for default choices and offers."""

from pbem.core.hexes import Hex
from pbem.rules.fleet import victory as terms
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import victory
from pbem.rules.sixth_fleet.advanced import scoring
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.state import State


def exit_for(state: State, unit: Unit) -> tuple[int, list[Hex]]:
    """The points that the unit earns by leaving play, and where."""
    exits = (exit for exit in state.theatre.scenario.objectives if exit.side == unit.side)
    found = [
        (terms.objective_worth(state, unit, e, int(e.primary[0])) or 0, e.primary) for e in exits
    ]
    points, hexes = max(found, default=(0, ()))
    return points, [int(hex) for hex in hexes if points]


def prize(state: State, unit: Unit) -> float:
    """What sinking it is worth to its enemy, in victory points or their like."""
    if state.advanced:
        return scoring.bounty(state, unit) / 6
    sudden = 3 if state.theatre.scenario.victory.last_afloat == unit.kind else 0
    sunk = terms.worth(state, state.enemy(unit.side), unit, "sunk")
    cost = -terms.worth(state, unit.side, unit, "sunk")
    stations = terms.awards(state, unit.side, "stationed")
    station = max((award.points for award in stations if terms.covers(award, unit)), default=0)
    return sunk + cost + station + exit_for(state, unit)[0] + sudden + unit.counter.worth / 400


def raid_prize(state: State, side: str, base: Base) -> float:
    """What a hit on the base is worth: its points, or else a little for each unit parked there."""
    points = victory.raid_worth(state, side, base.name, state.raids)
    return points or 0.15 * min(len(airfields.parked(state, base.hex)), 3)
