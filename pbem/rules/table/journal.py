"""The latest orders and what each changed, so that bookkeeping can be undone."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from pbem.core.errors import Illegal
from pbem.core.events import Play
from pbem.core.state import clone
from pbem.core.words import Words

DEPTH = 50

_FIX = "undo the later orders first, or set it right with a new one"


class Edit(NamedTuple):
    field: str
    key: Any  # None for the whole field
    old: Any  # None if the key was absent
    new: Any


class Entry(NamedTuple):
    side: str
    verb: str
    text: str
    edits: tuple[Edit, ...] | None  # None if it rolled dice


class Journal(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    before: Any = None  # the state as the order under way found it


def _edits(before: Any, after: Any) -> Iterator[Edit]:
    for field in after.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if field == "journal" or old is new or old == new:
            continue
        if isinstance(new, dict):
            keys = (key for key in old | new if old.get(key) != new.get(key))
            yield from (Edit(field, key, old.get(key), new.get(key)) for key in keys)
        else:
            yield Edit(field, None, old, new.copy() if isinstance(new, list | set) else new)


class Opened(Play, frozen=True):
    topic = "table.opened/1"

    def apply(self, state: Any) -> None:
        state.journal = Journal(state.journal.entries, clone(state))


class Entered(Play, frozen=True):
    """An order is done. It can be undone only if `Opened` came before it."""

    topic = "table.entered/1"
    side: str
    verb: str
    text: str

    def apply(self, state: Any) -> None:
        before = state.journal.before
        entry = Entry(self.side, self.verb, self.text, before and tuple(_edits(before, state)))
        state.journal = Journal((*state.journal.entries, entry)[-DEPTH:])


class Undone(Play, frozen=True):
    topic = "table.undone/1"
    side: str
    text: str
    index: int

    def apply(self, state: Any) -> None:
        entries = list(state.journal.entries)
        for field, key, old, _ in entries.pop(self.index).edits:
            if key is None:
                setattr(state, field, old.copy() if isinstance(old, list | set) else old)
            elif old is None:
                getattr(state, field).pop(key, None)
            else:
                getattr(state, field)[key] = old
        state.journal = Journal(tuple(entries))


def undo(state: Any, side: str, words: Words) -> Undone:
    """The side's last order, or its last that began with the word given."""
    entries: tuple[Entry, ...] = state.journal.entries
    verb = words.next("").casefold() if words else ""
    words.accept("turn", "mission")
    words.end()
    own = [n for n, each in enumerate(entries) if each.side == side and verb in ("", each.verb)]
    if not own:
        what = f"`{verb}`" if verb else "order"
        raise Illegal(
            f"there is no {what} of yours to undo among the last {DEPTH}", fix="see `log`"
        )
    entry = entries[own[-1]]
    if entry.edits is None:
        fix = "to undo the bookkeeping before it, name that order, as in `undo spend`"
        raise Illegal(
            f"`{entry.text}` is on the record: an attack or a roll is never undone", fix=fix
        )
    later = [edit for each in entries[own[-1] + 1 :] for edit in each.edits or ()]
    for field, key, _, new in entry.edits:
        now = getattr(state, field) if key is None else getattr(state, field).get(key)
        relied_on = entry.verb == "add" and any(edit.field == field for edit in later)
        if now != new or relied_on:
            raise Illegal(f"what `{entry.text}` changed has changed again since", fix=_FIX)
    undone, after = Undone(side, entry.text, own[-1]), clone(state)
    undone.apply(after)
    if used := after.overdrawn() - state.overdrawn():
        holder, what = min(used)
        raise Illegal(f"{holder} has since spent {what} that `{entry.text}` gave it", fix=_FIX)
    return undone
