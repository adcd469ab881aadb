"""Looking up what is printed on a component: a counter, a card or a table.

A game's `aid.toml` says how its charts are read, and what its tables' columns are called.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.core.components import Row, is_stand_in, rows
from pbem.core.errors import Refused, did_you_mean
from pbem.core.log.amendment import amended
from pbem.core.log.match import Match
from pbem.core.views import Listing
from pbem.reports.story import STAND_IN
from pbem.reports.tables import SHORT, bands

T = TypeVar("T")

NAMES = ("name", "full_name", "alias", "number", "hex", "area", "zone")  # columns that name a row
MOST_PARTS = 4  # a table is set out in parts if its first column has no more values than this
MOST_CARDS = 8


class Chart(Struct):
    title: str = ""
    note: str = ""  # how to read it
    also: tuple[str, ...] = ()  # other names for it


class Aid(Struct):
    charts: dict[str, Chart] = {}
    columns: dict[str, str] = {}


class Description(Struct):
    """As much of an entry in `tables.toml` as is shown."""

    about: str = ""
    key: tuple[str, ...] = ()


def fold(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


class Box:
    """A game's components, with every amendment so far."""

    def __init__(self, match: Match[Any]) -> None:
        created = match.created
        for ruling in match.ledger.rulings.values():
            if ruling.what == "amend":
                created = amended(created, ruling)
        self.match, self.tables = match, created.components

    def find(self, thing: str) -> list[Listing]:
        """What the game says of it; or else the table, or the rows, of that name."""
        if found := self.match.game.show(self.match.state, thing):
            return list(found)
        if table := self.table_named(thing):
            return [band for part in self.chart(table) for band in _banded(part)]
        if cards := list(self._cards(thing)):
            return cards[:MOST_CARDS]
        every = (row for table in self.tables for row in rows(self.tables, table))
        names = [*self.tables, *(row["name"] for row in every if "name" in row)]
        fix = did_you_mean(thing, names, "`show` alone lists what can be looked up")
        raise Refused(f"There is nothing called {thing[:40]!r} to show; {fix}")

    def play_aid(self) -> list[Listing]:
        """The charts that this game uses."""
        names = self.match.game.charts(self.match.state)
        return [part for name in names if name in self.tables for part in self.chart(name)]

    def table_named(self, thing: str) -> str | None:
        wanted = re.sub("^the|(table|chart|track)$", "", fold(thing))
        for name in self.tables:
            chart = self._aid.charts.get(name, Chart())
            names = (name, name.rpartition("-")[2], chart.title, *chart.also)
            if wanted and wanted in (re.sub("(table|chart|track)$", "", fold(n)) for n in names):
                return name
        return None

    def chart(self, table: str) -> list[Listing]:
        """The whole table, in a part for each of its scales."""
        every, chart = rows(self.tables, table), self._aid.charts.get(table, Chart())
        described = self._descriptions.get(table, Description())
        title = chart.title or table.replace("_", " ").capitalize()
        columns = [c for c in (every[0] if every else ()) if c != "source"]
        columns = [column for column in columns if any(row[column] for row in every)]
        parts = [("", every)]
        if described.key[1:] and len({row[columns[0]] for row in every}) <= MOST_PARTS:
            scale = columns.pop(0)
            parts = [(f": {k}", list(same)) for k, same in groupby(every, lambda row: row[scale])]
        header = tuple(map(self._label, columns))
        found = [
            Listing(title + part, tuple(tuple(row[c] for c in columns) for row in same), header)
            for part, same in parts
        ]
        notes = [chart.note or (described.about and f"{described.about}.")]
        if any(is_stand_in(row, column) for row in every for column in columns):
            notes.append(
                "It holds stand-ins, so it is not the chart in the box; pbem uses this one."
            )
        return [*found[:-1], replace(found[-1], note=" ".join(filter(None, notes)))]

    def _cards(self, thing: str) -> Iterator[Listing]:
        """`Marlow`, or with its kind first, `target 12`."""
        kind, _, rest = thing.partition(" ")
        stem = fold(kind).removesuffix("y")
        for table in self.tables:
            wanted = {fold(thing), fold(rest) if stem and fold(table).startswith(stem) else ""}
            wanted.discard("")
            named = [
                row
                for row in rows(self.tables, table)
                if any(fold(row[column]) in wanted for column in NAMES if column in row)
            ]
            for name, same in groupby(named, lambda row: row.get("name", thing)):
                yield from self._card(f"{name} ({table.replace('_', ' ')})", list(same))

    def _card(self, title: str, sides: list[Row]) -> Iterator[Listing]:
        """A line for each value, and a column for each of the card's levels or sides."""

        def cells(column: str) -> tuple[str, ...]:
            marked = STAND_IN if any(is_stand_in(row, column) for row in sides) else ""
            return self._label(column) + marked, *(row[column] for row in sides)

        columns = [c for c in sides[0] if c not in ("name", "source") and any(r[c] for r in sides)]
        lines = tuple(map(cells, columns))
        note = f"{STAND_IN} is a stand-in." if any(STAND_IN in line[0] for line in lines) else ""
        if not (sides[1:] and lines):
            yield Listing(title, lines, note=note)
            return
        levels, *values = lines
        long = [line for line in values if max(map(len, line[1:])) > SHORT]
        yield Listing(title, tuple(line for line in values if line not in long), levels, note)
        for label, *texts in long:
            yield Listing(label, tuple(zip(levels[1:], texts, strict=True)))

    def _label(self, column: str) -> str:
        return self._aid.columns.get(column, column.replace("_", " "))

    @cached_property
    def _aid(self) -> Aid:
        return self._read("aid.toml", Aid)

    @cached_property
    def _descriptions(self) -> dict[str, Description]:
        return self._read("tables.toml", dict[str, Description])

    def _read(self, name: str, kind: type[T]) -> T:
        return msgspec.convert(_shipped(self.match.game.folder / name), kind)


@cache
def _shipped(file: Path) -> object:
    return msgspec.toml.decode(file.read_bytes() if file.exists() else b"")


def _banded(listing: Listing) -> list[Listing]:
    """The note follows only the last band."""
    *first, last = bands(listing)
    return [*(replace(band, note="") for band in first), last]
