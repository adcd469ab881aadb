"""What units and bases are worth under the victory terms, for default choices and offers."""

from pbem.core.hexes import Hex
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.state import AIRFIELD, State
from pbem.rules.third_fleet.victory import bounty, delivery, site_bounty


def prize(state: State, unit: Unit) -> float:
    """What sinking it is worth to its enemy, in victory points or their like."""
    goals = () if unit.id in state.delivered else state.theatre.goals.get(unit.id, ())
    cargo = max((delivery(state, unit, hex) for hex in goals), default=0)
    return bounty(state, unit) + cargo + unit.counter.worth / 200


def raid_prize(state: State, side: str, hex: Hex, part: str) -> float:
    """What damaging the site is worth: its points, and a little for each unit that it grounds."""
    based = [plane for plane in state.find(state.enemy(side), AIR) if plane.base == hex]
    return site_bounty(state, side, hex) + (0.4 * len(based) if part == AIRFIELD else 0)
