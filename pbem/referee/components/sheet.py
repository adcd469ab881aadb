"""One table as an owner keeps it: a CSV file, or a sheet of a workbook."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pbem.core.errors import Refused
from pbem.referee.components.findings import Cell, Place

MAX_BYTES = 2_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
HEADER_WITHIN = 30  # rows

_SPOILABLE = r"(?![-+]?\d+$)[-+=@']|\d+([-/]\d+){1,2}$|\d+[.,]\d+$|\d+\+$"
_PLAIN = str.maketrans(
    "\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{RIGHT SINGLE QUOTATION MARK}", "---'"
)

Rows = list[list[Cell]]


class Sheet(NamedTuple):
    place: Place
    text: str  # as CSV, for a workbook too

    def rows(self, score: Callable[[Sequence[str]], int]) -> Rows:
        """The rows that are not empty, from the one that scores best as a header."""
        lines = io.StringIO(self.text, newline=None).readlines()
        try:
            best, before, _, separator = max(
                (
                    (score(_texts(next(csv.reader([line], delimiter=mark)))), -n, -rank, mark)
                    for n, line in enumerate(lines[:HEADER_WITHIN])
                    for rank, mark in enumerate("," if self.place.sheet else ",;\t|")
                    if mark == "," or mark in line
                ),
                default=(0, 0, 0, ","),
            )
        except csv.Error as error:
            raise Refused(f"the file is not a table: {error}") from None
        return _rows(lines, -before, separator) if best else []


def _rows(lines: list[str], number: int, separator: str) -> Rows:
    rows = []
    try:
        for texts in csv.reader(
            lines[number:], delimiter=separator, skipinitialspace=True, strict=True
        ):
            number += 1
            if any(text.strip() for text in texts):
                rows.append([Cell(text, number, n) for n, text in enumerate(_texts(texts), 1)])
            if len(rows) > MAX_ROWS + 1:
                raise Refused(f"the table is over the limit of {MAX_ROWS} rows")
    except csv.Error as error:
        raise Refused(f"row {number + 1} is not CSV ({error}); look for a stray quote") from None
    return rows


def _texts(cells: list[str]) -> list[str]:
    if any(cells[MAX_COLUMNS:]):
        raise Refused(f"the table is over the limit of {MAX_COLUMNS} columns")
    return [_plain(cell) for cell in cells[:MAX_COLUMNS]]


def _plain(cell: str) -> str:
    """The cell without padding, typographic dashes or a spreadsheet's marks for text."""
    cell = " ".join(unicodedata.normalize("NFC", cell).translate(_PLAIN).split())
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def for_spreadsheet(rows: Iterable[Iterable[str]]) -> bytes:
    """An apostrophe keeps `3-5` from becoming a date and `=A1` from running."""
    text = as_csv([f"'{c}" if re.match(_SPOILABLE, c.lstrip()) else c for c in row] for row in rows)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
