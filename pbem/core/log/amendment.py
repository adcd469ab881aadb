"""How a ruling changes the components or a unit of a game under way."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from pbem.core.events import Change, Event, GameCreated, Ruling
from pbem.core.game import AnyGame


def amended(created: GameCreated, ruling: Ruling) -> GameCreated:
    components = dict(created.components)
    for cell in ruling.cells:
        header, *rows = csv.reader(io.StringIO(components[cell.table]))
        [row for row in rows if row][cell.row][header.index(cell.column)] = cell.value
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([header, *rows])
        components[cell.table] = text.getvalue()
    options = created.options if ruling.options is None else ruling.options
    return replace(created, components=components, options=options)


def with_changes(
    game: "AnyGame", events: Sequence[Event], rulings: Mapping[int, Ruling]
) -> Sequence[Event]:
    """The events, with a `Change` in the place of each of these rulings that alters the state."""
    if not rulings:
        return events
    facts, created = list(events), events[0]
    assert isinstance(created, GameCreated)
    before = cache(partial(game.start, created))
    for number, ruling in rulings.items():
        if ruling.what == "amend":
            created = amended(created, ruling)
            after = cache(partial(game.start, created))
            facts[number - 1] = Change(partial(_amend, game, before, after), lasting=True)
            before = after
        elif ruling.what == "correct":
            facts[number - 1] = Change(partial(_correct, game, ruling), lasting=False)
    return facts


def _amend(
    game: "AnyGame", before: Callable[[], Any], after: Callable[[], Any], state: Any
) -> None:
    game.amend(state, before(), after())


def _correct(game: AnyGame, ruling: Ruling, state: Any) -> None:
    game.correct(state, ruling)
