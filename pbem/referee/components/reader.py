"""Reads an owner's sheet into rows of checked values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from pbem.core.components import Row, dashed
from pbem.core.errors import Refused, did_you_mean
from pbem.core.hexes import Numbering
from pbem.referee.components import charts, maps, shorthand
from pbem.referee.components.boxes import CHECKED
from pbem.referee.components.dates import before_it_was_a_date
from pbem.referee.components.findings import Cell, Findings, Place
from pbem.referee.components.schema import Table, band, is_roll, open_end
from pbem.referee.components.sheet import Rows, Sheet
from pbem.referee.components.shorthand import SAME_AS, Cells

MAX_DRAWN_ROWS = 200

REMOVE = "remove"
OTHERS = "all others"  # as a row's key, it stands for every row that the sheet does not list

_REMARKS = "notes"  # a column that is not read
_REMARK_HEADINGS = ("note", "notes", "comment", "comments", "remark", "remarks")
_REMARK = r"#(?!([A-Z/0]+[!?]|N/A|NV|##+|[0-9]+)$)"  # and not #NAME? or #73
_TICKS = ("x", "y", "yes", "ok", "true", "1", "owner", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}")

Spellings = Mapping[str, Mapping[str, str]]
"""For each column, its values in lower case and as the table spells them."""


class Line(Struct):
    place: Place
    values: Row
    missing: list[str] = []  # the columns past the end of a short row
    removes: bool = False
    runs_on: Literal["", "more", "less"] = ""  # its roll is the chart's last, as in `9+`


class Reader:
    """`open` first. `rows` are the table's own, which a sister ship may name."""

    def __init__(self, table: Table, rows: Sequence[Row], findings: Findings) -> None:
        self.table, self.known_rows, self.findings = table, rows, findings
        names = [*table.columns, "source", CHECKED, *shorthand.headings(table)]
        self.names = dict.fromkeys(_REMARK_HEADINGS, _REMARKS) | {_squeeze(n): n for n in names}
        self.header = Place("")
        self.columns: list[str] = []  # "" where there is no heading
        self.whole = False  # the sheet leaves out no row that the table should keep
        self.others: Place | None = None  # the row `all others`
        self.unread: set[str] = set()  # the cells of the rows that hold a mistake
        self._rows: Rows = []

    def open(self, sheet: Sheet, numbering: Numbering, shipped: Sequence[Row]) -> bool:
        """Finds the header and says whether it is sound."""
        self.header = sheet.place
        try:
            rows = sheet.rows(self._score)
            if not rows:
                raise Refused(f"found no header row with {', '.join(self.table.key)}")
        except Refused as error:
            self.findings.error(sheet.place, "", str(error))
            return False
        rows = [row for row in rows if not re.match(_REMARK, row[0].text)] or rows
        first = [cell.text for cell in rows[0]]
        self.whole = maps.is_grid(self.table, first) or charts.is_printed(self.table, first)
        if self.whole and len(rows) > MAX_DRAWN_ROWS:
            cause = f"a chart or map is over the limit of {MAX_DRAWN_ROWS} rows"
            self.findings.error(sheet.place, "", cause)
            return False
        if maps.is_grid(self.table, first):
            rows = maps.listed(rows, self.table, numbering, shipped, sheet.place, self.findings)
        elif self.whole:
            rows = charts.listed(rows, self.table, sheet.place, self.findings)
        headings, *rows = rows
        texts = [cell.text for cell in headings]
        self._rows = [row for row in rows if [cell.text for cell in row] != texts]
        return self._read_header(headings)

    def _read_header(self, headings: list[Cell]) -> bool:
        self.columns = [self._column(cell.text) for cell in headings]
        self.header = self.header.at(dict(zip(self.columns, headings, strict=True)))
        sound = True
        for n, (cell, column) in enumerate(zip(headings, self.columns, strict=True)):
            if cell.text and not column:
                cause = self._unknown(cell.text)
            elif column in self.columns[:n] and column not in ("", _REMARKS):
                cause = "the column appears twice"
            else:
                continue
            self.findings.error(self.header.at({"": cell}), cell.text[:40], cause)
            sound = False
        return sound

    def _unknown(self, heading: str) -> str:
        if before_it_was_a_date(heading):
            return "your spreadsheet has made a date of it; type it after an apostrophe, as '3-5"
        hint = did_you_mean(heading, self.table.columns, "head your own remarks notes")
        return f"no such column; {hint}"

    def lines(self, known: Spellings) -> Iterator[Line]:
        """The rows that hold no mistake."""
        entries = []
        for row in self._rows:
            if removal := self._removal(row):
                if any(cell.text.lower() == OTHERS for cell in row):
                    self.whole, self.others = True, self.header.at(removal)
                elif line := self._line(removal, known, removes=True):
                    yield line
            if (cells := self._cells(row, quietly=bool(removal))) is not None:
                entries.append((cells, bool(removal)))
        sisters = shorthand.Sisters(self.table, [cells for cells, _ in entries], self.known_rows)
        for cells, removed in entries:
            if self.findings.full:
                return
            if removed:
                continue
            try:
                cells = shorthand.with_back(self.table, sisters.filled(cells))
            except Refused as error:
                self.findings.error(self.header.at(cells), SAME_AS, str(error))
                continue
            if line := self._line(cells, known):
                yield line

    def _removal(self, row: list[Cell]) -> Cells:
        """The key of a row that says `remove`, in whatever column."""
        cells = dict(zip(self.columns, row, strict=False))
        marks = [c for c in row if c.text.lower() == REMOVE and c is not cells.get(_REMARKS)]
        if not marks:
            return {}
        key = {name: c for name, c in cells.items() if name in self.table.key and c not in marks}
        return {name: cell for name, cell in key.items() if cell.text} or {CHECKED: marks[0]}

    def _cells(self, row: list[Cell], quietly: bool) -> Cells | None:
        for n, cell in enumerate(row):
            if cell.text and not (n < len(self.columns) and self.columns[n]):
                if not quietly:  # a stray separator has shifted the row
                    cause = f"cell {n + 1}, {cell.text[:40]!r}, is under no heading"
                    self.findings.error(self.header.at({"": cell}), "", cause)
                return None
        cells = zip(self.columns, row, strict=False)
        return {name: cell for name, cell in cells if name not in ("", _REMARKS)}

    def _line(self, cells: Cells, known: Spellings, removes: bool = False) -> Line | None:
        line, faults = Line(self.header.at(cells), {}, removes=removes), []
        if removes and CHECKED in cells:
            self.findings.error(line.place, "", "say which row to remove")
            return None
        for name, cell in cells.items():
            try:
                self._read(line, name, cell.text, known)
            except Refused as error:
                faults.append((name, str(error)))
        if not removes:
            absent = [name for name in self.columns if name not in cells]
            line.missing = [name for name in absent if name in self.table.columns]
            faults += [(name, "the row ends too soon") for name in absent if name in self.table.key]
        for column, cause in faults:
            self.findings.error(line.place, column, cause)
        if faults:
            self.unread |= {dashed(cell.text).lower() for cell in cells.values()}
        return None if faults else line

    def _read(self, line: Line, name: str, text: str, known: Spellings) -> None:
        if column := self.table.column(name):
            if column.consecutive:
                text, line.runs_on = open_end(text)
            line.values[name] = column.read(text, known.get(name, {}))
        elif name == "source":
            line.values.setdefault(name, text.lower())
        elif name == CHECKED and text.lower() not in ("", "no", "false", "0"):
            line.values["source"] = self._confirmation(text.lower())

    def _confirmation(self, tick: str) -> str:
        """The `source` that a tick, or a list of the columns checked, amounts to."""
        if tick in _TICKS:
            return "owner"
        names = tick.replace(",", " ").split()
        if not all(map(self.table.column, names)):
            raise Refused(f"{tick[:40]!r} is not x, {REMOVE} or blank")
        return f"; owner: {' '.join(names)}"

    def _column(self, heading: str) -> str:
        if name := self.names.get(_squeeze(heading)):
            return name
        number, runs_on = open_end(heading)
        number = number.removeprefix("+")
        if self.table.rolls and is_roll(number):
            return number
        span = re.sub(r"(?<=\d)to(?=\d)", "-", _squeeze(number))
        if span.isdecimal():
            span = {"": f"{span}-{span}", "more": f"{span}+", "less": f"1-{span}"}[runs_on]
        if self.table.bands and band(span):
            return span
        typed = before_it_was_a_date(heading)
        fits = typed & self.table.columns.keys()
        if self.table.bands and not fits:
            fits = {each for each in typed if (ends := band(each)) and ends[0] <= ends[1]}
        return fits.pop() if len(fits) == 1 else ""

    def _score(self, cells: Sequence[str]) -> int:
        """How well the row would do as the header."""
        columns = {self._column(cell) for cell in cells} - {""}
        if columns & set(self.table.key):
            return 1 + len(columns)
        return 1 if maps.is_grid(self.table, cells) or charts.is_printed(self.table, cells) else 0


def _squeeze(heading: str) -> str:
    return re.sub(r"[ _]|(?<=[a-z])-", "", heading.lower())
