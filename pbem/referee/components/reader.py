"""Reads an owner's file into rows of checked values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from pbem.core.components import Row
from pbem.core.errors import Refused, did_you_mean
from pbem.referee.components import sheet
from pbem.referee.components.findings import Margin
from pbem.referee.components.schema import Table, band

REMARKS = "notes"  # a column that is not read
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")

Spellings = Mapping[str, Mapping[str, str]]
"""For each column, its values in lower case and as the table spells them."""


class Line(Struct):
    number: int
    values: Row
    missing: list[str]  # the columns past the end of a short row


class Reader:
    def __init__(self, table: Table, margin: Margin) -> None:
        self.table, self.margin = table, margin
        self.names = {_squeeze(name): name for name in (*table.columns, "source")}
        self.names = dict.fromkeys(_REMARKS, REMARKS) | self.names
        self.header_row = 0
        self.columns: list[str] = []  # "" where there is no heading
        self.rows: list[tuple[int, list[str]]] = []

    def open(self, path: Path) -> bool:
        """Finds the header and says whether it is sound."""
        try:
            rows = sheet.read(path, self._score)
            if not rows:
                raise Refused(f"found no header row with {', '.join(self.table.key)}")
        except Refused as error:
            self.margin.error(None, "", str(error))
            return False
        (self.header_row, headings), *rows = rows
        self.rows = [row for row in rows if row[1] != headings and not row[1][0].startswith("#")]
        sound = True
        for heading in headings:
            column = self._column(heading)
            if heading and not column:
                hint = did_you_mean(heading, self.table.columns, "head your own remarks notes")
                self.margin.error(self.header_row, heading[:40], f"no such column; {hint}")
                sound = False
            elif column in self.columns and column not in ("", REMARKS):
                self.margin.error(self.header_row, heading, "the column appears twice")
                sound = False
            self.columns.append(column)
        return sound

    def lines(self, table: Table, known: Spellings) -> Iterator[Line]:
        """The rows that hold no mistake."""
        for number, cells in self.rows:
            if self.margin.findings.full:
                return
            values, faults = {}, []
            for n, cell in enumerate(cells):
                name = self.columns[n] if n < len(self.columns) else ""
                if name in table.columns:
                    try:
                        values[name] = table.columns[name].read(cell, known[name])
                    except Refused as error:
                        faults.append((name, str(error)))
                elif name == "source":
                    values[name] = cell.lower()
                elif cell and not name:  # a stray separator has shifted the row
                    faults = [("", f"cell {n + 1}, {cell[:40]!r}, is under no heading")]
                    break
            missing = [name for name in self.columns[len(cells) :] if name in table.columns]
            faults += [(name, "the row ends too soon") for name in missing if name in table.key]
            for column, cause in faults:
                self.margin.error(number, column, cause)
            if not faults:
                yield Line(number, values, missing)

    def _column(self, heading: str) -> str:
        if name := self.names.get(_squeeze(heading)):
            return name
        span = re.sub(r"(?<=\d)to(?=\d)", "-", _squeeze(heading)).replace("ormore", "+")
        if self.table.bands and band(span):
            return span
        typed = sheet.before_it_was_a_date(heading) & self.table.columns.keys()
        return typed.pop() if len(typed) == 1 else ""

    def _score(self, cells: Sequence[str]) -> int:
        columns = {self._column(cell) for cell in cells} - {""}
        return len(columns) if columns & set(self.table.key) else 0


def _squeeze(heading: str) -> str:
    return re.sub(r"[ _]|(?<=[a-z])-", "", heading.lower())
