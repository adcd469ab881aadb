"""Lays an owner's file over a shipped table, noting each mistake and each change."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from pbem.core.components import Components, Row, is_stand_in, source_of
from pbem.core.errors import did_you_mean
from pbem.referee import library
from pbem.referee.components import table_games
from pbem.referee.components.findings import Findings, Margin
from pbem.referee.components.reader import Line, Reader
from pbem.referee.components.schema import Table, band, complete, describe
from pbem.referee.components.sheet import as_csv

Key = tuple[str, ...]


def key_of(row: Row, columns: Iterable[str]) -> Key:
    return tuple(row[column].removeprefix("+").lower() for column in columns)


def overlays_of(title: str, tables: Components) -> dict[str, "Overlay"]:
    path = library.folder_of(title) / "tables.toml"
    described = describe(path.read_text("utf-8")) if path.exists() else {}
    if title.startswith(library.TABLE) and "units" in described:
        described["units"] = table_games.relaxed(described["units"])
    return {
        name: Overlay(name, text, described.get(name, Table())) for name, text in tables.items()
    }


class Overlay:
    """One table, as shipped and then as corrected."""

    def __init__(self, name: str, text: str, table: Table) -> None:
        reader = csv.DictReader(io.StringIO(text))
        self.name = name
        self.rows: list[Row] = list(reader)
        self.header = list(reader.fieldnames or ())
        self.table = complete(table, self.header, self.rows)
        self.touched: list[tuple[int, Row]] = []  # the owner's row numbers, and what each made
        self.margin = Margin(f"{name}.csv", Findings())

    def text(self) -> str:
        return as_csv([self.header, *([row[name] for name in self.header] for row in self.rows)])

    def label(self, row: Row) -> str:
        return " ".join(row[column] for column in self.table.key if row.get(column))

    def spellings(self, column: str) -> dict[str, str]:
        words = self.table.columns[column].type == "words"
        cells = dict.fromkeys(row[column] for row in self.rows)
        return {v.lower(): v for cell in cells for v in (cell.split() if words else [cell])}

    def index(self, columns: Iterable[str]) -> dict[Key, list[Row]]:
        index = defaultdict(list)
        for row in self.rows:
            index[key_of(row, columns)].append(row)
        return index

    def apply(self, path: Path, findings: Findings) -> None:
        self.margin = Margin(path.name, findings)
        reader = Reader(self.table, self.margin)
        if not reader.open(path):
            return
        redrawn = any(band(name) and name not in self.header for name in reader.columns)
        if redrawn and (fault := self._redraw_bands(reader.header_row, reader.columns)):
            self.margin.error(reader.header_row, "", fault)
            return
        keys = [column for column in self.table.key if column in reader.columns]
        known = {column: self.spellings(column) for column in self.table.columns}
        groups = defaultdict(list)
        for line in reader.lines(self.table, known):
            groups[key_of(line.values, keys)].append(line)
        is_list = len(self.index(self.table.key)) < len(self.rows)
        index = self.index(keys)
        for key, lines in groups.items():
            if findings.full:
                break
            if len(index[key]) > 1 and len(keys) < len(self.table.key):
                self._ambiguous(lines[0], index[key])
            else:
                self._merge(lines if is_list else self._once(lines), index[key])

    def _redraw_bands(self, number: int, columns: list[str]) -> str | None:
        """Headings such as 36-44 replace those that they overlap, and start from their values."""
        old = {name: span for name in self.header if (span := band(name))}
        new = {name: span for name in columns if (span := band(name))}
        for name, (low, high) in old.items():
            if not any(low <= top and bottom <= high for bottom, top in new.values()):
                new[name] = low, high
        names = sorted(new, key=new.__getitem__)
        for a, b in pairwise(names):
            if new[a][1] + 1 != new[b][0] or new[a][1] < new[a][0]:
                return f"the headings {a} and {b} do not meet"
        first, *_, last = old
        if (new[names[0]][0], new[names[-1]][1]) != (old[first][0], old[last][1]):
            return f"the headings must cover the same values as {first} to {last}"
        like = {n: next(o for o in old if new[n][0] <= old[o][1]) for n in names if n not in old}
        for name in old:
            sources = (source_of(row, name) for row in self.rows)
            rule = next((source for source in sources if source.startswith("rulebook")), "")
            if rule and name not in new:
                self.margin.warn(number, "", f"there is no column {name}, but {rule} uses one")
        self.header = [name for name in self.header if name not in old]
        self.header[-1:-1] = names  # before the source
        for row in self.rows:
            row.update({name: row[model] for name, model in like.items()})
        self.table = complete(self.table, self.header, self.rows)
        for row in self.rows:
            self.credit(row, like, "estimate")
        for name in like:
            self.margin.change(number, name, "new column")
        return None

    def _once(self, lines: list[Line]) -> list[Line]:
        first, *others = lines
        for line in others:
            if line.values != first.values:
                cause = f"{self.label(line.values)} is also in row {first.number}"
                self.margin.error(line.number, "", cause)
        return [first]

    def _merge(self, lines: list[Line], rows: list[Row]) -> None:
        """The owner's rows that share a key correct the table's rows of that key, in order."""
        if len(lines) < len(rows):
            cause = f"there are {len(rows)} rows for {self.label(rows[0])}; give them all"
            self.margin.error(lines[0].number, "", cause)
            return
        for n, line in enumerate(lines):
            if n >= len(rows):
                self._add(line)
            elif line.values.get("source") == "remove":
                self._remove(line, rows[n])
            else:
                self._correct(line, rows[n])

    def _ambiguous(self, line: Line, rows: list[Row]) -> None:
        absent = " and ".join(column for column in self.table.key if column not in line.values)
        others = " or ".join(self.label(row) for row in rows[:4])
        cause = f"{self.label(line.values)} may be {others}; add a column for {absent}"
        self.margin.error(line.number, "", cause)

    def _correct(self, line: Line, row: Row) -> None:
        given, label = line.values, self.label(row)
        if cut := next((column for column in line.missing if row[column]), None):
            self.margin.error(line.number, cut, "the row ends too soon")
            return
        owned = []
        for name, column in self.table.columns.items():
            if name not in given or name in self.table.key:
                continue
            old, new = row[name] or "blank", given[name] or "blank"
            if not column.same(row[name], given[name]):
                row[name] = given[name]
                owned.append(name)
                self.margin.change(line.number, name, f"{label}: {old} becomes {new}")
                if "source" in row and (rule := source_of(row, name)).startswith("rulebook"):
                    self.margin.warn(
                        line.number, name, f"{label} has {new}, but {rule} gives {old}"
                    )
            elif self._confirms(given, row, name):
                owned.append(name)
                self.margin.change(line.number, name, f"{label}: {old} confirmed")
        if owned:
            self.credit(row, owned, "owner")
            self.touched.append((line.number, row))

    def _confirms(self, given: Row, row: Row, column: str) -> bool:
        """The owner has found a stand-in to be right."""
        return (
            "owner" in given.get("source", "")
            and "source" in row
            and source_of(given, column) == "owner"
            and is_stand_in(row, column)
        )

    def _add(self, line: Line) -> None:
        columns, label = self.table.columns, self.label(line.values)
        implied = {name: line.values.get(each.like, each.default) for name, each in columns.items()}
        given = {name: value for name, value in implied.items() if value} | line.values
        lacks = [
            name
            for name, column in columns.items()
            if name not in given
            and (name in self.table.key or not (column.blank or column.type == "flag"))
        ]
        closed = self.table.rows == "fixed" or given.get("source") == "remove"
        if lacks or closed:
            keys = [column for column in self.table.key if column in given]
            labels = (" ".join(row[column] for column in keys) for row in self.rows)
            fix = "check the spelling" if closed else f"a new row needs {', '.join(lacks)}"
            cause = f"{self.name} has no {label}; {did_you_mean(label, labels, fix)}"
            self.margin.error(line.number, keys[-1], cause)
            return
        row = {name: "owner" if name == "source" else given.get(name, "") for name in self.header}
        self.rows.append(row)
        self.touched.append((line.number, row))
        self.margin.change(line.number, "", f"{label} added")

    def _remove(self, line: Line, row: Row) -> None:
        if self.table.rows != "any":
            self.margin.error(line.number, "source", f"{self.name} must keep its rows")
        elif len(self.rows) == 1:
            self.margin.error(line.number, "source", f"{self.name} would be empty")
        else:
            self.rows = [other for other in self.rows if other is not row]
            if "rulebook" in row.get("source", ""):
                self.margin.warn(line.number, "", f"{self.label(row)} is in the rulebook")
            self.margin.change(line.number, "", f"{self.label(row)} removed")

    def credit(self, row: Row, columns: Iterable[str], source: str) -> None:
        """Rewrites the row's source cell, with `source` for these columns."""
        if "source" not in row:
            return
        general = row["source"].partition(";")[0].strip()
        sources = {name: source_of(row, name) for name in self.table.columns}
        exceptions = defaultdict(list)
        for name, each in (sources | dict.fromkeys(columns, source)).items():
            if each != general:
                exceptions[each].append(name)
        parts = (f"{each}: {' '.join(names)}" for each, names in exceptions.items())
        row["source"] = "; ".join([general, *parts])
