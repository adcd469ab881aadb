"""Lays an owner's sheets over a shipped table, noting each mistake and each change."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from pbem.core.components import Components, Row, is_stand_in, source_of
from pbem.core.errors import Refused, did_you_mean
from pbem.core.hexes import Numbering
from pbem.referee import library
from pbem.referee.components import table_games
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.headings import redrawn_bands, redrawn_rolls
from pbem.referee.components.reader import Line, Reader
from pbem.referee.components.schema import Key, Table, band, complete, describe, is_roll, key_of
from pbem.referee.components.sheet import Sheet, as_csv
from pbem.referee.components.shorthand import DAMAGED, two_sided

NUMBERING = "numbering"


def overlays_of(title: str, tables: Components) -> dict[str, "Overlay"]:
    path = library.folder_of(title) / "tables.toml"
    described = dict(describe(path.read_text("utf-8"))) if path.exists() else {}
    if title.startswith(library.TABLE) and "units" in described:
        described["units"] = table_games.relaxed(described["units"])
    found = {
        name: Overlay(name, text, described.get(name, Table())) for name, text in tables.items()
    }
    for overlay in found.values():
        overlay.numberings = found.get(NUMBERING)
    return found


class Overlay:
    """One table, as shipped and then as corrected."""

    def __init__(self, name: str, text: str, table: Table) -> None:
        reader = csv.DictReader(io.StringIO(text))
        self.name, self._text = name, text
        self.rows: list[Row] = list(reader)
        self.header = list(reader.fieldnames or ())
        self.table = complete(table, self.header, self.rows)
        self.numberings: Overlay | None = None
        self.touched: list[tuple[Place, Row]] = []  # what each of the owner's rows made
        self.removed: list[tuple[Place, Row]] = []
        self.changed = False
        # After a mistake, so that it is not reported again for each row that depends on it:
        self.unread: set[str] = set()
        self.removals_wait = False
        self.findings = Findings()

    @cached_property
    def shipped(self) -> "Overlay":
        return Overlay(self.name, self._text, self.table)

    @property
    def numbering(self) -> Numbering:
        """Of a table of hexes."""
        rows = self.numberings.rows if self.numberings else []
        own = [row for row in rows if self.name == f"{row['map']}-hexes"]
        return Numbering.of(own[0]) if own else Numbering()

    def text(self) -> str:
        if not self.changed:
            return self._text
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

    def apply(self, sheet: Sheet, findings: Findings) -> None:
        self.findings, faults = findings, len(findings.errors)
        reader = Reader(self.table, self.rows, findings)
        if not reader.open(sheet, self.numbering, self.shipped.rows):
            return
        lines = list(reader.lines({name: self.spellings(name) for name in self.table.columns}))
        self.unread |= reader.unread
        self._drop_what_is_worked_out(lines)
        if reader.others and self._keys(lines) >= set(self.shipped.index(self.table.key)):
            cause = "`all others` removes nothing, as the sheet still lists every row of pbem's"
            findings.error(reader.others, "", f"{cause}; delete those that your box lacks")
        whole, layered = reader.whole, self.changed
        if layered and (not whole or self._keys(lines) == set(self.shipped.index(self.table.key))):
            lines, whole = self._news(lines), False
        if not (
            layered and set(filter(self.table.column, reader.columns)) <= {*self.shipped.header}
        ):
            try:
                self._redraw(reader.header, reader.columns, reader.whole)
            except Refused as error:
                findings.error(reader.header, "", str(error))
                return
        self._lay(lines)
        if len(findings.errors) == faults:
            self._remove_the_rest(reader.header, lines, whole)
        elif whole:
            self.removals_wait = True

    def _drop_what_is_worked_out(self, lines: list[Line]) -> None:
        index, blank = cache(self.index), dict.fromkeys(self.header, "")
        for name, column in self.table.columns.items():
            for line in (line for line in lines if column.worked_out and name in line.values):
                columns, key = self._given_key(line)
                row = next(iter(index(columns)[key]), blank) | line.values
                line.values[name] = column.kept(row[name], row)

    def _given_key(self, line: Line) -> tuple[tuple[str, ...], Key]:
        columns = tuple(name for name in self.table.key if name in line.values)
        return columns, key_of(line.values, columns)

    def _keys(self, lines: Iterable[Line]) -> set[Key]:
        return {self._given_key(line)[1] for line in lines if not line.removes}

    def _news(self, lines: list[Line]) -> list[Line]:
        """Without the stand-ins that a later pack has left alone, which must undo nothing."""
        index, news = cache(self.shipped.index), []
        for line in lines:
            columns, key = self._given_key(line)
            if len(rows := index(columns)[key]) == 1 and not line.removes:
                (row,), given = rows, line.values
                line.missing = []
                line.values = {
                    name: value
                    for name, value in given.items()
                    if name in columns
                    or not (column := self.shipped.table.columns.get(name))
                    or not column.same(row[name], value)
                    or _vouches(given, name)
                }
                if line.values.keys() <= {*columns, "source"}:
                    continue
            news.append(line)
        return news

    def _redraw(self, place: Place, typed: list[str], whole: bool) -> None:
        """A new column of a chart starts from the values of an old one."""
        if self.table.bands:
            old, models = list(filter(band, self.header)), redrawn_bands(self.header, typed)
        elif self.table.rolls:
            old, models = (
                list(filter(is_roll, self.header)),
                redrawn_rolls(self.header, typed, whole),
            )
        else:
            return
        new = {name: model for name, model in models.items() if name not in old}
        for name in (name for name in old if name not in models):
            sources = (source_of(row, name) for row in self.rows)
            if rule := next((source for source in sources if source.startswith("rulebook")), ""):
                self.findings.warn(place, "", f"there is no column {name}, but {rule} uses one")
            self._change(place, "", f"column {name} removed")
        self.header = [name for name in self.header if name not in old]
        self.header[-1:-1] = models  # before the source
        for row in self.rows:
            row.update({name: row[model] for name, model in new.items()})
        self.table = complete(self.table, self.header, self.rows)
        for row in self.rows if list(models) != old else ():
            self.credit(row, new, "estimate")
        for name in new:
            self._change(place, name, "new column")

    def _lay(self, lines: list[Line]) -> None:
        groups = defaultdict(list)
        for line in lines:
            groups[self._given_key(line)].append(line)
        is_list = len(self.index(self.table.key)) < len(self.rows)
        index = {columns: self.index(columns) for columns in {columns for columns, _ in groups}}
        for (columns, key), same in groups.items():
            if self.findings.full:
                break
            rows = index[columns][key]
            if len(rows) > 1 and len(columns) < len(self.table.key):
                self._ambiguous(same[0], rows)
            else:
                self._merge(same if is_list else self._once(same), rows)

    def _remove_the_rest(self, header: Place, lines: list[Line], whole: bool) -> None:
        """The rows that a whole sheet leaves out, and those past a roll such as `9+`."""
        if whole:
            listed = {self._given_key(line) for line in lines}
            forms = {columns for columns, _ in listed}
            unlisted = [r for r in self.rows if not any((c, key_of(r, c)) in listed for c in forms)]
            self.remove(header.at({}), unlisted)
        for line in (line for line in lines if line.runs_on):
            *scale, roll = self.table.key
            scale = [name for name in scale if name in line.values]
            end, sign = int(line.values[roll]), 1 if line.runs_on == "more" else -1
            same = self.index(scale)[key_of(line.values, scale)]
            beyond = [row for row in same if sign * (int(row[roll]) - end) > 0]
            if self.table.rows == "any":
                self.remove(line.place, beyond)
            for row in beyond if self.table.rows != "any" else ():
                self._correct(line, row)

    def _change(self, place: Place, column: str, what: str) -> None:
        self.changed = True
        self.findings.change(place, column, what)

    def _once(self, lines: list[Line]) -> list[Line]:
        first, *others = lines
        for line in others:
            if (line.values, line.removes) != (first.values, first.removes):
                there = first.place.says(self.table.key[-1], "")
                where = f"cell {there.cell}" if there.cell else f"row {there.row}"
                self.findings.error(line.place, "", f"{self.label(line.values)} is also in {where}")
        return [first]

    def _merge(self, lines: list[Line], rows: list[Row]) -> None:
        """The owner's rows that share a key correct the table's rows of that key, in order."""
        if len(lines) < len(rows):
            cause = f"there are {len(rows)} rows for {self.label(rows[0])}; give them all"
            self.findings.error(lines[0].place, "", cause)
            return
        for n, line in enumerate(lines):
            if n >= len(rows):
                self._add(line)
            elif line.removes:
                self.remove(line.place, [rows[n]])
            else:
                self._correct(line, rows[n])

    def _ambiguous(self, line: Line, rows: list[Row]) -> None:
        absent = " and ".join(column for column in self.table.key if column not in line.values)
        others = " or ".join(self.label(row) for row in rows[:4])
        cause = f"{self.label(line.values)} may be {others}; add a column for {absent}"
        self.findings.error(line.place, "", cause)

    def _correct(self, line: Line, row: Row) -> None:
        given, label = line.values, self.label(row)
        if cut := next((column for column in line.missing if row[column]), None):
            self.findings.error(line.place, cut, "the row ends too soon")
            return
        if lost := next((name for name in given if name not in (*self.header, "source")), None):
            self.findings.error(line.place, lost, "an earlier pack has other headings")
            return
        changed, confirmed = [], []
        for name, column in self.table.columns.items():
            if name not in given or name in self.table.key:
                continue
            if not column.same(row[name], given[name]):
                self._note_change(line.place, row, name, given[name])
                row[name] = given[name]
                changed.append(name)
            elif _vouches(given, name) and "source" in row and is_stand_in(row, name):
                confirmed.append(name)
        if confirmed:
            self._change(line.place, "", f"{label} confirmed")
        if changed or confirmed:
            self.credit(row, changed + confirmed, "owner")
            self.touched.append((line.place, row))

    def _note_change(self, place: Place, row: Row, column: str, value: str) -> None:
        label, old, new = self.label(row), row[column] or "blank", value or "blank"
        self._change(place, column, f"{label}: {old} becomes {new}")
        source = source_of(row, column) if "source" in row else ""
        if source.startswith("rulebook") or source == "owner":
            other = "an earlier pack" if source == "owner" else source
            self.findings.warn(place, column, f"{label} has {new}, but {other} gives {old}")

    def _add(self, line: Line) -> None:
        columns, label = self.table.columns, self.label(line.values)
        implied = {name: column.implied(line.values) for name, column in columns.items()}
        given = {name: value for name, value in implied.items() if value} | line.values
        if backs := [given[DAMAGED + n] for n in two_sided(self.table) if DAMAGED + n in given]:
            given.setdefault("steps", "2" if any(backs) else "1")
        lacks = [
            name
            for name, column in columns.items()
            if name not in given
            and (name in self.table.key or not (column.blank or column.type == "flag"))
        ]
        closed = self.table.rows == "fixed" or line.removes
        if line.removes and self._given_key(line)[1] in self._gone(line):
            return
        if lacks or closed:
            keys = self._given_key(line)[0]
            labels = (" ".join(row[column] for column in keys) for row in self.rows)
            hint = did_you_mean(label, labels, "check the spelling" if closed else "")
            need = "" if closed else f"a new row needs {', '.join(lacks)}"
            fix = f"{hint} If not, {need}" if hint and need else hint or need
            self.findings.error(line.place, keys[-1], f"{self.name} has no {label}; {fix}")
            return
        row = {name: "owner" if name == "source" else given.get(name, "") for name in self.header}
        self.rows.append(row)
        self.touched.append((line.place, row))
        self._change(line.place, "", f"{label} added")

    def _gone(self, line: Line) -> set[Key]:
        """Two packs may remove the same row."""
        return {key_of(row, self._given_key(line)[0]) for _, row in self.removed}

    def remove(self, place: Place, rows: Sequence[Row]) -> None:
        if not rows:
            return
        if self.table.rows != "any":
            self.findings.error(place, "", f"{self.name} must keep its rows")
            return
        gone = set(map(id, rows))
        self.rows = [row for row in self.rows if id(row) not in gone]
        self.touched = [each for each in self.touched if id(each[1]) not in gone]
        for row in rows:
            self.removed.append((place, row))
            if "rulebook" in row.get("source", ""):
                self.findings.warn(
                    place, "", f"{self.label(row)} is removed, but is in the rulebook"
                )
            self._change(place, "", f"{self.label(row)} removed")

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


def _vouches(given: Row, column: str) -> bool:
    """The owner has checked this value against the box."""
    return "owner" in given.get("source", "") and source_of(given, column) == "owner"
