"""14.0 Victory points, with 18.3 and 21.0."""

from pbem.core.events import GameEnded
from pbem.core.hexes import Hex
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.third_fleet.scenario import ALLIED, SOVIET
from pbem.rules.third_fleet.state import COMBAT_SHIPS, STRIKERS, SUPPLY_SHIPS, State

FIRST_USE = 100


def bounty(state: State, unit: Unit) -> int:
    """What its loss earns its enemy (ruling R67)."""
    terms, row = state.theatre.scenario.victory, unit.counter.row
    for award in terms.awards:
        if award.side != unit.side and {unit.counter.name, unit.type} & set(award.units):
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
    primary = state.theatre.goals.get(ship.id, {}).get(hex)
    points = 10 if ship.type in SUPPLY_SHIPS else ship.printed("vp")
    return 0 if primary is None else points if primary else points // 2


def must_unload(state: State, ship: Unit) -> bool:
    """Whether it scores by unloading, and not just by arriving (ruling R68)."""
    return state.uses("advanced") and ship.type in ("SC", "FC", "MP", "AA")


def site_bounty(state: State, side: str, hex: Hex) -> int:
    """What each level of damage to the base earns the side."""
    name, awards = state.base_name(hex), state.theatre.scenario.victory.awards
    return next((award.points for award in awards if award.side == side and name in award.bases), 0)


def score_of(state: State, side: str) -> int:
    losses = (u for u in state.units.values() if u.side != side and u.gone not in ("", "removed"))
    return (
        sum(bounty(state, unit) for unit in losses)
        + sum(points for id, points in state.delivered.items() if state.units[id].side == side)
        + sum(level * site_bounty(state, side, hex) for (hex, _), level in state.sites.items())
        + (FIRST_USE if state.first_user == state.enemy(side) else 0)
    )


def verdict(state: State) -> GameEnded:
    terms, sides = state.theatre.scenario.victory, state.sides
    scores = {side: score_of(state, side) for side in sides}
    margin = scores[ALLIED] - scores[SOVIET] - terms.handicap
    tally = f"(points: {', '.join(f'{sides[side]} {scores[side]}' for side in sides)})"
    if not margin:
        return GameEnded(None, f"Draw {tally}")
    winner = ALLIED if margin > 0 else SOVIET
    level = "decisive victory" if abs(margin) >= terms.decisive else "victory"
    return GameEnded(winner, f"{sides[winner]} {level} {tally}")
