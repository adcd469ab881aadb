"""How a game's tables differ from the shipped ones."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from pbem.core.components import Components, Row, source_of
from pbem.referee.components.overlay import Overlay, overlays_of
from pbem.referee.components.shipped_tables import shipped

ADDED, REMOVED, REORDERED = "added", "removed", "in another order"


class Difference(NamedTuple):
    """A cell. For a whole row the column is empty, and for a whole column the row is."""

    table: str
    row: str
    column: str
    old: str
    new: str  # or `added` or `removed`
    rule: str = ""  # such as `rulebook 10.4`, if this contradicts it

    def __str__(self) -> str:
        place = " ".join(filter(None, (self.table, self.row or "column", self.column)))
        if self.row and self.column:
            place += f": {self.old or 'blank'} becomes"
        return f"{place} {self.new or 'blank'}" + (f", against {self.rule}" if self.rule else "")


def differences(title: str, tables: Components, base: Components | None = None) -> list[Difference]:
    """Values count, and a source only where the rules read it.

    Spelling counts too, as the rules read a cell letter for letter.
    A table that the game lacks is unused. The `base` is the shipped tables, unless it is given.
    """
    texts = base or shipped(title)
    changed = {name: text for name, text in tables.items() if text != texts.get(name)}
    old = overlays_of(title, {name: texts[name] for name in changed if name in texts})
    found = [Difference(name, "table", "", "", ADDED) for name in changed if name not in old]
    for name, now in overlays_of(title, {name: changed[name] for name in old}).items():
        found += _compare(old[name], now)
        if _reordered(old[name], now):
            found.append(Difference(name, "table", "", "", REORDERED))
    return found


def paired(old: Overlay, new: Overlay) -> Iterator[tuple[Row | None, Row | None]]:
    """Each row as it was and as it is."""
    key = [name for name in old.table.key if name in new.header]
    before, after = old.index(key), new.index(key)
    for each in before | after:
        yield from zip_longest(before.get(each, ()), after.get(each, ()))


def _compare(old: Overlay, new: Overlay) -> Iterator[Difference]:
    columns = [name for name in old.table.columns if name in new.header]
    added = [name for name in new.table.columns if name not in columns]
    for name in old.table.columns:
        if name not in columns:
            rule = next(filter(None, (_rule(row, name) for row in old.rows)), "")
            yield Difference(old.name, "", name, "", REMOVED, rule)
    for name in added:
        yield Difference(old.name, "", name, "", ADDED)
    for was, now in paired(old, new):
        if was and now:
            for name in columns:
                value = now.get(name) or ""
                if value and old.table.columns[name].owners_only:
                    value += _ownership(was, now, name)
                if was[name] != value:
                    rule = _rule(was, name)
                    yield Difference(old.name, old.label(was), name, was[name], value, rule)
        elif was:
            rule = next(filter(None, (_rule(was, name) for name in columns)), "")
            yield Difference(old.name, old.label(was), "", "", REMOVED, rule)
        elif now:
            yield Difference(old.name, new.label(now), "", "", ADDED)


def _reordered(old: Overlay, new: Overlay) -> bool:
    """A die can pick a row by its place, and a chart's columns are read from left to right."""
    key = [name for name in old.table.key if name in new.header]
    rows = [*old.index(key)], [*new.index(key)]
    return _shuffled(*rows) or _shuffled(old.header, new.header)


def _shuffled(before: Sequence[object], after: Sequence[object]) -> bool:
    both = {*before} & {*after}
    return [each for each in before if each in both] != [each for each in after if each in both]


def _ownership(was: Row, now: Row, column: str) -> str:
    """A new value is taken to be the owner's, and an old one to keep its source. Says if not."""
    owned = _source(now, column) == "owner"
    if owned == (was[column] != now[column] or _source(was, column) == "owner"):
        return ""
    return " as the owner's value" if owned else " but not as the owner's value, so it is unused"


def _rule(row: Row, column: str) -> str:
    source = _source(row, column)
    return source if source.startswith("rulebook") else ""


def _source(row: Row, column: str) -> str:
    return source_of(row, column) if row.get("source") else ""
