"""Component tables: counters, charts and maps as CSV, every value with its source.

A row's `source` cell names the source of the whole row, then any exceptions by column:
`estimate; rulebook 10.3: defense asw; derived: move`.
"""

import csv
import io
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

Components = Mapping[str, str]
"""Table name to CSV text."""

Row = dict[str, str]

STAND_INS = ("derived", "estimate")


def rows(components: Components, table: str) -> list[Row]:
    return [row.copy() for row in _parsed(components[table])]


@lru_cache(64)
def _parsed(text: str) -> list[Row]:
    """Every load of a game reads its tables, and most games have the same ones."""
    lines = filter(None, csv.reader(io.StringIO(text)))
    header = next(lines, ())
    return [dict(zip(header, line, strict=False)) for line in lines]


def source_of(row: Row, column: str) -> str:
    """`rulebook 10.3`, `derived`, `estimate` or `owner`."""
    general, *exceptions = row["source"].split(";")
    for exception in exceptions:
        source, _, columns = exception.partition(":")
        if column in columns.split():
            return source.strip()
    return general.strip()


def is_stand_in(row: Row, column: str) -> bool:
    return source_of(row, column).startswith(STAND_INS)


def dashed(text: str) -> str:
    return text.replace(" ", "-")


def joined(words: Sequence[str], known: Collection[str]) -> list[str]:
    """`North Sea` is one word where `north-sea` is known, unless both its halves are too."""
    found, start = [], 0
    while start < len(words):
        runs = [words[start : start + length] for length in (3, 2)]
        names = (run for run in runs if "-".join(run).lower() in known)
        run = next((r for r in names if any(w.lower() not in known for w in r)), [words[start]])
        found.append("-".join(run))
        start += len(run)
    return found
