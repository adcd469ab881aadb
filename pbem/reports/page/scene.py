"""The board as the page draws it: the ground, which stays, and the scene, which changes."""

from typing import Any

from msgspec import to_builtins

from pbem.core.hexes import centre, label
from pbem.core.log.match import Match
from pbem.core.views import HexBoard, Motion, UnitView
from pbem.reports.page import Data
from pbem.reports.papers import Papers

HEX = 100  # a hex's width on the page, as in a coast.json

# These parts of a scene are tables by name, and a patch holds only the entries that differ.
KEYED = ("units", "counters", "rosters", "rows")


def common(papers: Papers) -> Data:
    """What the page shows of a game in any mode."""
    match, ending = papers.match, papers.match.ledger.ending
    return {
        "game": match.created.game,
        "title": papers.outline.title,
        "practice": match.created.practice,
        "sides": papers.outline.sides,
        "terms": match.position.terms,
        "result": ending.result if ending else "",
        "void": sorted(match.void),
        "ground": ground(match),
    }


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


def scene(match: Match[Any], state: Any, event: int) -> Data:
    """All that is shown of the state after that event."""
    game = match.game
    position = game.position(state)
    shown: Data = {
        "event": event,
        "when": position.when,
        "phase": position.phase,
        "score": position.score,
        "listings": position.listings,
        "units": {unit.name: _unit(unit) for unit in position.units},
        **_rosters(match, state),
        "counters": {},
    }
    board = None if match.created.free else game.board(state, [])
    if isinstance(board, HexBoard):
        shown["counters"] = {counter.name: counter for counter in board.counters}
        duties = {counter.duty for counter in board.counters}  # The counters show these.
        shown["markers"] = [marker for marker in board.markers if marker.text not in duties]
        shown |= {"places": board.places, "weather": board.weather}
        shown["reaches"] = board.reaches
    elif board:
        shown["panels"] = board.panels
    return shown


def _unit(unit: UnitView) -> tuple[object, ...]:
    return unit.side, unit.type, unit.hex, unit.status, unit.notes, unit.values, unit.supplies


def _rosters(match: Match[Any], state: Any) -> Data:
    """The rows stand apart, so that a patch holds only those that have changed."""
    rosters, rows = Data(), Data()
    for side in match.created.sides:
        roster, sections = match.game.roster(state, side), []
        if not roster.in_use:
            continue
        for number, section in enumerate(roster.sections):
            keyed = {f"{side} {number} {n}": row for n, row in enumerate(section.rows)}
            sections.append((section.heading, section.category, list(keyed)))
            rows |= keyed
        rosters[side] = roster.title, sections, roster.listings, roster.footnote
    return {"rosters": rosters, "rows": rows}


def moved(old: Data, motion: Motion) -> tuple[Data, Data]:
    """The scene with these units changed, and its patch. Its rings would be out of place."""
    units = {name: _unit(unit) for name, unit in motion.units.items()}
    change: Data = {"units": units, "counters": motion.counters}
    change = {key: entries for key, entries in change.items() if entries}
    new = old | {key: old[key] | entries for key, entries in change.items()}
    if change and old["reaches"]:
        change["reaches"] = new["reaches"] = ()
    if motion.weather != old["weather"]:
        change["weather"] = new["weather"] = motion.weather
    return new, change


def patch(old: Data, new: Data) -> Data:
    """What turns one scene into the other. An entry that has gone is None."""
    changed = {key: value for key, value in new.items() if value != old.get(key)}
    for key in changed.keys() & KEYED:
        was = old.get(key, {})
        changed[key] = dict.fromkeys(name for name in was if name not in new[key])
        changed[key] |= {name: each for name, each in new[key].items() if each != was.get(name)}
    return changed
