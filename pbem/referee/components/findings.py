"""What reading an owner's files found, and where."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from msgspec import Struct

from pbem.core.errors import Refused

MAX_ERRORS = 100

_LISTED = 25  # hexes of one map


class Cell(NamedTuple):
    text: str
    row: int  # both from 1, as a spreadsheet numbers them
    column: int

    @property
    def address(self) -> str:
        """Such as `AB12`."""
        letters, left = "", self.column
        while left:
            left, last = divmod(left - 1, 26)
            letters = ascii_uppercase[last] + letters
        return f"{letters}{self.row}"

    def holding(self, text: str) -> "Cell":
        return self._replace(text=text)


class Finding(Struct, frozen=True):
    file: str
    row: int | None  # as a spreadsheet numbers it
    column: str
    cause: str
    sheet: str = ""
    cell: str = ""

    def __str__(self) -> str:
        place = [self.file, self.sheet and f"sheet {self.sheet}"]
        if self.cell:
            place.append(f"cell {self.cell}" + (f" ({self.column})" if self.column else ""))
        else:
            place.append(f"row {self.row}" if self.row else "")
            place.append(self.column and f"column {self.column}")
        return f"{', '.join(filter(None, place))}: {self.cause}"


def in_brief(changes: Sequence[Finding]) -> list[Finding]:
    """A map's many new, removed or confirmed hexes make one line."""
    groups: dict[object, list[Finding]] = {}
    for n, change in enumerate(changes):
        hex = re.fullmatch(r"\d{4} (added|removed|confirmed)", change.cause)
        groups.setdefault((change.file, change.sheet, hex[1]) if hex else n, []).append(change)
    lines = []
    for same in groups.values():
        first, (last, _, verb) = same[0], same[-1].cause.rpartition(" ")
        cause = f"{len(same)} {verb}, from {first.cause.removesuffix(verb)}to {last}"
        lines += [Finding(first.file, None, "", cause, first.sheet)] if same[_LISTED:] else same
    return lines


class Place(NamedTuple):
    """A file or a workbook's sheet, and the cells from which one row of a table was read."""

    file: str
    sheet: str = ""
    cells: Mapping[str, Cell] = {}  # by the table's column

    def at(self, cells: Mapping[str, Cell]) -> "Place":
        return self._replace(cells=cells)

    def says(self, column: str, cause: str) -> Finding:
        cell = self.cells.get(column) or next(iter(self.cells.values()), None)
        address = cell.address if cell and self.sheet else ""
        return Finding(self.file, cell.row if cell else None, column, cause, self.sheet, address)


class Findings(Struct):
    errors: list[Finding] = []
    warnings: list[Finding] = []
    changes: list[Finding] = []

    @property
    def full(self) -> bool:
        """Reading stops here."""
        return len(self.errors) >= MAX_ERRORS

    def error(self, place: Place, column: str, cause: str) -> None:
        """A cell that serves several rows is faulted once."""
        if not self.full and (finding := place.says(column, cause)) not in self.errors:
            self.errors.append(finding)

    def warn(self, place: Place, column: str, cause: str) -> None:
        self.warnings.append(place.says(column, cause))

    def change(self, place: Place, column: str, what: str) -> None:
        self.changes.append(place.says(column, what))

    def refuse_errors(self) -> None:
        if self.errors:
            more = [f"Reading stopped at {MAX_ERRORS} errors."] if self.full else []
            lines = ["These components cannot be used:", *map(str, self.errors), *more]
            raise Refused("\n  ".join(lines))
