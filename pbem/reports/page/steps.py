"""A run of events as steps to go through, each with its words and what it changed."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pbem.core import events as e
from pbem.core.log.amendment import with_changes
from pbem.core.log.match import Match
from pbem.core.state import clone
from pbem.core.views import HexBoard
from pbem.progress import tracked
from pbem.reports.narration import Entry
from pbem.reports.page import Data
from pbem.reports.page.scene import patch, scene
from pbem.reports.papers import Papers


def steps(papers: Papers, side: str | None, after: int = 1) -> list[Data]:
    """The first step is the position after that event, and the last is the present one."""
    match, game = papers.match, papers.match.game
    told = {entry.number: entry for entry in papers.narrator.tell(match.visible(side, after))}
    facts = with_changes(game, match.events, match.ledger.rulings)
    state = clone(match.at(after).state)
    shown = scene(match, state)
    found: list[Data] = [{"event": after, "entries": [], "trails": [], "patch": patch({}, shown)}]
    for start, end in tracked([*pairwise([after, *_ends(match, told, after)])], "Drawing"):
        for number in range(start + 1, end + 1):
            facts[number - 1].apply(state)
            if isinstance(facts[number - 1], e.Voided):
                state = clone(match.at(number).state)
        before, shown = shown, scene(match, state)
        board = None if match.created.free else game.board(state, match.events[start:end])
        found.append(
            {
                "event": end,
                "entries": [told[n] for n in range(start + 1, end + 1) if n in told],
                "trails": board.trails if isinstance(board, HexBoard) else (),
                "patch": patch(before, shown),
            }
        )
    return found


def _ends(match: Match[Any], told: dict[int, Entry], after: int) -> Iterator[int]:
    """The last event of each step. One ends when something has happened, and the next begins."""
    eventful = False
    for number, event in enumerate(match.events[after:], after + 1):
        style = told[number].style if number in told else ""
        if eventful and (style == "phase" or isinstance(event, e.StepBegan | e.Voided)):
            yield number - 1
            eventful = False
        if style and style != "phase" and not isinstance(event, e.OrdersArrived):
            eventful = True
    if after < len(match.events):
        yield len(match.events)
