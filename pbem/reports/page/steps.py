"""A run of events as steps to go through, each with its words and what it changed."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pbem.core import events as e
from pbem.core.log.amendment import with_changes
from pbem.core.log.match import Match
from pbem.core.state import clone
from pbem.progress import tracked
from pbem.reports.narration import Entry
from pbem.reports.page import Data
from pbem.reports.page.scene import moved, patch, scene
from pbem.reports.papers import Papers


def steps(papers: Papers, side: str | None, detail: int, after: int = 1) -> list[Data]:
    """The first step is the position after that event, and the last is the present one.

    A large game is described whole only at some steps, so that about `detail` units are described
    in all. At the others only the units that have changed are.
    """
    match, game = papers.match, papers.match.game
    told = {entry.number: entry for entry in papers.narrator.tell(match.visible(side, after))}
    facts = with_changes(game, match.events, match.ledger.rulings)
    state = clone(match.at(after).state)
    shown = scene(match, state, after)
    found: list[Data] = [{"event": after, "entries": [], "trails": [], "patch": patch({}, shown)}]
    spans = [*pairwise([after, *_ends(match, told, after)])]
    stride = 1 + len(spans) * len(game.position(match.state).units) // detail
    for start, end in tracked(spans, "Drawing"):
        earlier, whole = clone(state), len(found) % stride == 0 or end == len(match.events)
        for number in range(start + 1, end + 1):
            facts[number - 1].apply(state)
            if isinstance(facts[number - 1], e.Voided):
                state, whole = clone(match.at(number).state), True
        motion = game.motion and game.motion(earlier, state, match.events[start:end])
        before = shown
        if motion and not whole:
            shown, change = moved(before, motion)
        else:
            shown = scene(match, state, end)
            change = patch(before, shown)
        entries = [told[n] for n in range(start + 1, end + 1) if n in told]
        trails = motion.trails if motion else ()
        found.append({"event": end, "entries": entries, "trails": trails, "patch": change})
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
