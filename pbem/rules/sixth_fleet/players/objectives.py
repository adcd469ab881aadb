"""Where the scenario wants the built-in player's ships, and what it lands there."""

from collections.abc import Iterator, Sequence

from pbem.core.hexes import Hex
from pbem.rules.fleet import victory as terms
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.advanced import invasions
from pbem.rules.sixth_fleet.advanced.invasions import CARGO, COMMANDOS, MARINES, PARACHUTES, Invade
from pbem.rules.sixth_fleet.advanced.victory_hexes import controller, hex_value, is_open
from pbem.rules.sixth_fleet.stakes import exit_for
from pbem.rules.sixth_fleet.state import State


def wanted(state: State, side: str) -> dict[Hex, float]:
    """The Victory Point hexes still to be won, and how much they appeal."""
    return {
        hex: hex_value(state, hex, side) / (1 + state.strength(hex, state.enemy(side)) / 4)
        for hex in state.theatre.objectives
        if is_open(state, hex) and controller(state, hex) != side
    }


def _beach(state: State, ship: Unit, barred: frozenset[Hex]) -> list[Hex]:
    appeal = wanted(state, ship.side)
    if ship.type == "CR":
        held = (
            h for h in state.theatre.objectives if state.strength(h, ship.side, MARINES, PARACHUTES)
        )
        appeal = {hex: appeal.get(hex, 5) for hex in held if hex not in state.bases}
    miles = {h: state.map.sea_distances([h], barred).get(ship.berth, 999) for h in appeal}
    reached = [hex for hex in appeal if miles[hex] < 999]
    return sorted(reached, key=lambda hex: -appeal[hex] / (4 + miles[hex]))[:1]


def goal(state: State, units: Sequence[Unit], barred: frozenset[Hex]) -> list[Hex]:
    """Where these ships score: an exit, a station or a beach."""
    points, hexes = max(exit_for(state, unit) for unit in units)
    if points:
        return hexes
    for award in terms.awards(state, units[0].side, "stationed"):
        if any(terms.covers(award, unit) for unit in units):
            zone = state.map.zone
            return [int(hex) for hex in award.hexes] or [h for h in zone if zone[h] == award.zone]
    laden = [u for u in units if u.type in ("AA", "CR") and u.id not in state.landed]
    return (
        _beach(state, min(laden, key=lambda u: u.type), barred) if laden and state.advanced else []
    )


def landings(question: Invade) -> Iterator[str]:
    """Enough to take each hex, the most appealing first; then the cargo."""
    state, side = question.state, question.side
    appeal = wanted(state, side)
    for hex in sorted(appeal, key=lambda hex: -appeal[hex]):
        name, enemy = state.theatre.objectives[hex]["name"], state.strength(hex, state.enemy(side))
        short = max(2 * enemy - state.strength(hex, side), 1)
        if question.possible([hex], [MARINES]):
            yield f"marines {name}"
        elif not enemy and question.possible([hex], [COMMANDOS]):
            yield f"commandos {name} 1"
        elif short <= 4 * question.in_hand(PARACHUTES, ()):
            yield f"drop {name} {(short + 3) // 4}"
    cargo = [ship.hex for ship in state.find(side) if ship.type == "CR"]
    for hex, row in state.theatre.objectives.items():
        if hex in cargo:
            yield f"{invasions.VERBS[CARGO]} {row['name']}"
