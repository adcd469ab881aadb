"""A whole game as one HTML page. Each frame holds only what differs from the one before."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import to_builtins

from pbem.core import events as e
from pbem.core.log.amendment import with_changes
from pbem.core.log.match import Match
from pbem.core.views import HexBoard
from pbem.progress import tracked
from pbem.reports.explanation import derivations, explain_at
from pbem.reports.narration import Entry
from pbem.reports.papers import Papers

MOST_FRAMES = 600  # a longer game has several steps to a frame


def page(papers: Papers, side: str | None = None) -> str:
    match = papers.match
    frames, last = [], None
    for entries, view in _frames(papers, side):
        frames.append({"entries": entries, "patch": difference(last, view)})
        last = view
    rolls = {
        event: {
            "text": explain_at(papers, event, roll, derivation, side).text(brief=True),
            "number": roll.number,
            "face": [roll.value, roll.sides, roll.lowest],
            **derivation._asdict(),
        }
        for event, roll, derivation in derivations(match)
    }
    board, coast = match.game.board(match.state, []), None
    if isinstance(board, HexBoard):
        from pbem.reports.hexmap.coast import coast_of

        coast = to_builtins(coast_of(board))
    data = {
        "sides": list(papers.outline.sides.items()),
        "coast": coast,
        "frames": frames,
        "rolls": rolls,
        "void": sorted(match.void),
    }
    return papers.render("replay.html", data=data)


def difference(old: Any, new: Any) -> list[Any]:
    """`[new]`, or `[length, changes]`: a list's length or None, and its changed items."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return [None, {key: difference(old[key], new[key]) for key in new if old[key] != new[key]}]
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        olds = dict(enumerate(old))
        changed = (n for n, item in enumerate(new) if n not in olds or olds[n] != item)
        return [len(new), {n: difference(olds.get(n), new[n]) for n in changed}]
    return [new]


def _frames(papers: Papers, side: str | None) -> Iterator[tuple[list[Entry], dict[str, Any]]]:
    match, game = papers.match, papers.match.game
    told = {entry.number: entry for entry in papers.narrator.tell(match.visible(side))}
    facts = with_changes(game, match.events, match.ledger.rulings)
    state = game.start(match.created)
    for start, end in tracked([*pairwise([0, *_cuts(match, told)])], "Drawing"):
        for number in range(start + 1, end + 1):
            facts[number - 1].apply(state)
            if isinstance(facts[number - 1], e.Voided):
                state = match.at(number).state
        board = game.board(state, match.events[start:end])
        view = {
            "position": game.position(state),
            "board": board,
            "rosters": [game.roster(state, each) for each in match.created.sides],
        }
        shown = to_builtins(view, enc_hook=lambda path: path.name)  # a page tells no folder
        yield [told[n] for n in range(start + 1, end + 1) if n in told], shown


def _cuts(match: Match[Any], told: dict[int, Entry]) -> list[int]:
    """The last event of each frame. A frame ends with a step in which something happened."""
    cuts, eventful = [], False
    for number, event in enumerate(match.events, 1):
        if eventful and isinstance(event, e.StepBegan | e.Voided):
            cuts.append(number - 1)
            eventful = False
        if number in told and not isinstance(event, e.OrdersArrived):
            eventful |= told[number].style != "phase"
    return [*cuts[:: len(cuts) // MOST_FRAMES + 1], len(match.events)]
