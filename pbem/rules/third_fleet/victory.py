"""14.0 Victory points, with 18.3 and 21.0."""

from pbem.core.events import GameEnded
from pbem.core.hexes import Hex
from pbem.rules.fleet.state import UNPLACED
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.fleet.victory import awards, fitting, objective_worth, result, standing_worth, worth
from pbem.rules.third_fleet.setup import objective_of
from pbem.rules.third_fleet.state import COMBAT_SHIPS, STRIKERS, SUPPLY_SHIPS, State

FIRST_USE = 100


def bounty(state: State, unit: Unit) -> int:
    """What its loss earns its enemy (ruling R67)."""
    terms, row = state.theatre.scenario.victory, unit.counter.row
    if award := next(fitting(state, state.enemy(unit.side), unit, "sunk"), None):
        return award.points
    if not terms.standard:
        return 0
    if row["sunk_vp"] or (unit.type == "BB" and state.uses("wiscn-16")):
        return int(row["sunk_vp"] or 16)
    if unit.kind == AIR:
        return 3 if unit.type in STRIKERS else 0
    if unit.kind == SUBMARINE:
        return 3 if unit.type == "SS" else 5
    if unit.type in COMBAT_SHIPS:
        return int(row["defense"])
    return unit.printed("defense") // 2 if unit.type == "AA" else 2


def delivery(state: State, ship: Unit, hex: Hex) -> int:
    """What it earns by reaching the hex now: the scenario's award, or else as in 14.0."""
    primary = state.theatre.goals.get(ship.id, {}).get(hex)
    if primary is None or not (goal := objective_of(state.theatre.scenario, ship)):
        return 0
    if (awarded := objective_worth(state, ship, goal, hex)) is not None:
        return awarded
    points = 10 if ship.type in SUPPLY_SHIPS else ship.printed("vp")
    return points if primary else points // 2


def must_unload(state: State, ship: Unit) -> bool:
    """Whether it scores by unloading, and not just by arriving (ruling R68)."""
    if (goal := objective_of(state.theatre.scenario, ship)) and goal.unload:
        return True
    return state.uses("advanced") and ship.type in ("SC", "FC", "MP", "AA")


def site_bounty(state: State, side: str, hex: Hex) -> int:
    """What each level of damage to the base earns the side."""
    name = state.base_name(hex)
    return next((a.points for a in awards(state, side, "raided") if name in a.bases), 0)


def earned(state: State, side: str, unit: Unit) -> int:
    delivered = state.delivered.get(unit.id, 0) if unit.side == side else 0
    if not unit.gone:
        return delivered + standing_worth(state, side, unit)
    if unit.gone in ("removed", UNPLACED):
        return delivered
    return (
        delivered + worth(state, side, unit, "sunk") if unit.side == side else bounty(state, unit)
    )


def score_of(state: State, side: str) -> int:
    return (
        sum(earned(state, side, unit) for unit in state.units.values())
        + sum(level * site_bounty(state, side, hex) for (hex, _), level in state.sites.items())
        + (FIRST_USE if state.first_user == state.enemy(side) else 0)
    )


def verdict(state: State) -> GameEnded:
    return result(state, {side: score_of(state, side) for side in state.sides})
