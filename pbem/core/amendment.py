"""How a ruling changes the components or a unit of a game under way."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.events import Event, GameCreated, Input, Ruling

if TYPE_CHECKING:
    from pbem.core.game import AnyGame

_PLAIN = (int, str, tuple, list, set, frozenset, type(None))


class Change(Input, frozen=True):
    """Stands for a ruling in the fold. Never stored."""

    effect: Callable[[Any], None]
    lasting: bool  # it outlives a void of the play around it

    def apply(self, state: Any) -> None:
        self.effect(state)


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
            facts[number - 1] = Change(partial(_correct, game, ruling.text), lasting=False)
    return facts


def _amend(
    game: "AnyGame", before: Callable[[], Any], after: Callable[[], Any], state: Any
) -> None:
    game.amend(state, before(), after())


def _correct(game: "AnyGame", text: str, state: Any) -> None:
    assert game.correct
    game.correct(state, text)


def carry_over(state: Any, before: Any, after: Any) -> None:
    """Whatever differs between the two starting positions is taken over, unless play changed it."""
    for name in state.__struct_fields__:
        setattr(state, name, _merged(*(getattr(each, name) for each in (state, before, after))))


def _merged(now: Any, old: Any, new: Any) -> Any:
    if old == new:
        return now
    if type(now) is type(old) is type(new):
        if isinstance(now, dict):
            kept = {
                key: _merged(value, old[key], new[key]) if key in old else value
                for key, value in now.items()
                if key in new or key not in old
            }
            return kept | {key: value for key, value in new.items() if key not in old}
        if isinstance(now, Struct):
            fields = {
                name: _merged(*(getattr(each, name) for each in (now, old, new)))
                for name in now.__struct_fields__
            }
            return replace(now, **fields)
    if isinstance(now, _PLAIN) and now != old:
        return now
    return new.copy() if isinstance(new, list | set) else new
