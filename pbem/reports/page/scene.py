"""The board as the page draws it: the ground, which stays, and the scene, which changes."""

from typing import Any

from msgspec import to_builtins

from pbem.core.hexes import centre, label
from pbem.core.log.match import Match
from pbem.core.views import HexBoard
from pbem.reports.page import Data

HEX = 100  # a hex's width on the page, as in a coast.json

# These parts of a scene are tables by name, and a patch holds only the entries that differ.
KEYED = ("units", "counters", "rosters")


def ground(match: Match[Any]) -> Data | None:
    """None if the game has no hexes."""
    board = None if match.created.free else match.game.board(match.state, [])
    if not isinstance(board, HexBoard):
        return None
    from pbem.reports.hexmap.coast import coast_of  # ReportLab is slow to load.

    return {
        "hexes": [
            (hex, label(hex), round(HEX * x), round(-HEX * y, 1), word, board.zones.get(hex, ""))
            for hex, word in board.terrain.items()
            for x, y in [centre(hex)]
        ],
        "coast": to_builtins(coast_of(board)),
        "closed": board.closed,
    }


def scene(match: Match[Any], state: Any) -> Data:
    game = match.game
    position = game.position(state)
    rosters = {side: game.roster(state, side) for side in match.created.sides}
    shown: Data = {
        "when": position.when,
        "phase": position.phase,
        "score": position.score,
        "listings": position.listings,
        "units": {unit.name: unit for unit in position.units},
        "rosters": {side: each for side, each in rosters.items() if each.in_use},
        "counters": {},
    }
    board = None if match.created.free else game.board(state, [])
    if isinstance(board, HexBoard):
        shown["counters"] = {counter.name: counter for counter in board.counters}
        shown |= {"markers": board.markers, "places": board.places, "weather": board.weather}
        shown["reaches"] = board.reaches
    elif board:
        shown["panels"] = board.panels
    return shown


def patch(old: Data, new: Data) -> Data:
    """What turns one scene into the other. An entry that has gone is None."""
    changed = {key: value for key, value in new.items() if value != old.get(key)}
    for key in changed.keys() & KEYED:
        was = old.get(key, {})
        changed[key] = dict.fromkeys(name for name in was if name not in new[key])
        changed[key] |= {name: each for name, each in new[key].items() if each != was.get(name)}
    return changed
