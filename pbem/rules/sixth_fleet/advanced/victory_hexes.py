"""17.1, 17.6 and 17.7: the Victory Point hexes."""

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex, label
from pbem.rules.fleet.legality import passes
from pbem.rules.sixth_fleet.scenario import US
from pbem.rules.sixth_fleet.state import State


def controller(state: State, hex: Hex) -> str | None:
    """17.6: a side controls a hex with at least twice the enemy's strength there."""
    for side in state.sides:
        if (own := state.strength(hex, side)) and own >= 2 * state.strength(hex, state.enemy(side)):
            return side
    return None


def require_open(state: State, hex: Hex) -> None:
    """Some hexes can be invaded only once their nation is at war (17.1, 17.7)."""
    row = state.theatre.objectives.get(hex)
    if row is None:
        known = ", ".join(row["name"] for row in state.theatre.objectives.values())
        raise Illegal(f"{label(hex)} is not a Victory Point hex", "17.1", f"choose from {known}")
    side = state.allies.get(row["nation"])
    if row["open"] == "us-ally" and side != US:
        raise NoGround(f"{row['name']} is closed unless {row['nation']} is a US ally", "17.7")
    if row["open"] == "belligerent" and not side:
        raise NoGround(f"{row['name']} is closed while {row['nation']} is neutral", "17.1")


def is_open(state: State, hex: Hex) -> bool:
    return passes(require_open, state, hex)


def hex_value(state: State, hex: Hex, side: str) -> int:
    advanced = state.theatre.scenario.advanced
    return int(state.theatre.objectives[hex][f"{side}_{advanced.column}"]) if advanced else 0
