"""17.0: the Victory Point hexes that the built-in player makes for, and what it lands there."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from pbem.core.hexes import Hex, distance, neighbours
from pbem.rules.fleet.players.doctrine import Goal
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.advanced.invasions import (
    CARGO,
    COMMANDOS,
    MARINES,
    PARACHUTES,
    VALUES,
    VERBS,
    Invade,
)
from pbem.rules.sixth_fleet.advanced.scoring import bounty
from pbem.rules.sixth_fleet.advanced.victory_hexes import hex_value, is_open
from pbem.rules.sixth_fleet.state import State

BEACHES = 2  # that are weighed for one ship
HALVING = 12  # on the way to a beach so many hexes off, half the ships are lost


def swing(state: State, side: str, hex: Hex, ashore: int, more: int) -> int:
    """How far the score at the Armistice moves if the side's strength there grows (17.6)."""
    enemy = state.enemy(side)
    theirs = state.strength(hex, enemy)

    def lead(own: int) -> int:
        if own and own >= 2 * theirs:
            return hex_value(state, hex, side)
        return -hex_value(state, hex, enemy) if theirs and theirs >= 2 * own else 0

    return lead(ashore + more) - lead(ashore)


def beaches(state: State, ship: Unit) -> Iterator[Goal]:
    """Where its Marines would do most, or where its cargo is wanted."""
    side, appeal = ship.side, {}
    for hex in (hex for hex in state.theatre.objectives if is_open(state, hex)):
        ashore = state.strength(hex, side)
        if ship.type == "AA":
            more = sum(
                u.printed("marines")
                for u in state.find(side, hex=ship.hex)
                if u.type == "AA" and u.id not in state.landed
            )
            worth = swing(state, side, hex, ashore, more) * ship.printed("marines") / max(more, 1)
        elif state.strength(hex, side, MARINES, PARACHUTES) and hex not in state.bases:
            worth = 2 + swing(state, side, hex, ashore, 2 * VALUES[CARGO]) / 2
        else:
            continue
        arrives = 1 / (1 + distance(ship.hex, hex) / HALVING)
        appeal[hex] = arrives * worth - (1 - arrives) * bounty(state, ship)
    for hex in sorted(appeal, key=lambda hex: -appeal[hex])[:BEACHES]:
        hexes = (hex, *filter(state.map.is_water, neighbours(hex) if ship.type == "AA" else ()))
        name = state.theatre.objectives[hex]["name"]
        yield Goal(name, hexes, appeal[hex], state.theatre.scenario.turns - 3)


def landings(question: Invade) -> Iterator[str]:
    """Marines and cargo land where they are. Markers go where each moves the score most."""
    state, side = question.state, question.side
    names = {
        hex: row["name"] for hex, row in state.theatre.objectives.items() if is_open(state, hex)
    }
    ashore = Counter({hex: state.strength(hex, side) for hex in names})
    for hex, name in names.items():
        for assault in question.possible([hex], [MARINES]):
            more = sum(ship.printed("marines") for ship in state.living(assault.units))
            if swing(state, side, hex, ashore[hex], more):
                ashore[hex] += more
                yield f"marines {name}  # they change who holds it"
    for kind in (COMMANDOS, PARACHUTES):
        held = question.in_hand(kind, ())
        room = (
            {hex: a.size for hex in names for a in question.possible([hex], [kind])} if held else {}
        )
        while held:
            options = [
                (swing(state, side, hex, ashore[hex], count * VALUES[kind]) / count, -count, hex)
                for hex, most in room.items()
                for count in range(1, min(most, held) + 1)
            ]
            worth, count, hex = max(options, default=(0, 0, 0))
            if worth <= 0:
                break
            held, ashore[hex] = held + count, ashore[hex] - count * VALUES[kind]
            del room[hex]
            yield f"{VERBS[kind]} {names[hex]} {-count}  # worth {ceil(-worth * count)}"
    cargo = [ship.hex for ship in state.find(side) if ship.type == "CR"]
    yield from (f"{VERBS[CARGO]} {name}" for hex, name in names.items() if hex in cargo)
