"""CSV to and from a spreadsheet, which drops zeros, sees dates and runs formulas."""

import csv
import datetime
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from pbem.core.errors import Refused

MAX_BYTES = 2_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
HEADER_WITHIN = 30  # rows

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SPOILABLE = re.compile(r"(?![-+]?\d+$)[-+=@']|\d+[-/]\d+$")
_DATE = re.compile(r"(\d+|[a-z]+)[-/. ]+(\d+|[a-z]+)(?:[-/., ]+(\d+))?\.?(?:[ t]0?0:00(?::00)?)?")
_PLAIN = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{RIGHT SINGLE QUOTATION MARK}", "--'")


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def for_spreadsheet(table: str) -> bytes:
    """An apostrophe keeps `3-5` from becoming a date and `=A1` from running."""
    rows = csv.reader(io.StringIO(table))
    text = as_csv([f"'{c}" if _SPOILABLE.match(c.lstrip()) else c for c in row] for row in rows)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def plain(cell: str) -> str:
    """The cell without padding, typographic dashes or a spreadsheet's marks for text."""
    cell = " ".join(cell.translate(_PLAIN).split())
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")


def before_it_was_a_date(cell: str) -> set[str]:
    """What may have been typed, such as `3-5` or `5/3`, if a spreadsheet now shows a date."""
    if re.fullmatch(r"[45]\d{4}", cell):  # a date's serial number
        cell = str(datetime.date(1899, 12, 30) + datetime.timedelta(int(cell)))
    found = _DATE.fullmatch(cell.lower())
    parts = [part for part in found.groups() if part] if found else []
    numbers = [int(p) for p in parts if p.isdigit() and len(p) <= 4]
    months = [_MONTHS.index(p[:3]) + 1 for p in parts if p[:3] in _MONTHS]
    if len(numbers + months) < len(parts) or len(months) > 1 or not (months or len(parts) == 3):
        return set()
    if len(parts) == 2:
        (a, b), years = numbers + months, []
    elif len(parts[0]) == 4 and parts[0].isdigit():
        *years, a, b = [numbers[0], *months, *numbers[1:]]
    else:
        a, b, *years = months + numbers
    pairs = {(a, b), (b, a)}
    pairs |= {(a * b, year % 100) for year in years if 1 in (a, b)}  # 9-14 as 1 September 2014
    return {f"{first}{mark}{second}" for first, second in pairs for mark in "-/"}


def read(path: Path, score: Callable[[Sequence[str]], int]) -> list[tuple[int, list[str]]]:
    """The numbered rows that are not empty, from the one that scores best as a header."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refused(f"the file is over the limit of {MAX_BYTES // 1_000_000} MB")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise Refused(f"the file cannot be opened: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Refused('the file is not UTF-8 text; save it as "CSV UTF-8"') from None
    lines = io.StringIO(text, newline=None).readlines()
    try:
        best, before, separator = max(
            (
                (score(_cells(next(csv.reader([line], delimiter=separator)))), -n, separator)
                for n, line in enumerate(lines[:HEADER_WITHIN])
                for separator in ",;\t|"
            ),
            default=(0, 0, ","),
        )
    except csv.Error as error:
        raise Refused(f"the file is not a table: {error}") from None
    if not best:
        return []
    rows, number = [], -before
    try:
        for cells in csv.reader(
            lines[number:], delimiter=separator, skipinitialspace=True, strict=True
        ):
            number += 1
            if any(cell.strip() for cell in cells):
                rows.append((number, _cells(cells)))
            if len(rows) > MAX_ROWS + 1:
                raise Refused(f"the table is over the limit of {MAX_ROWS} rows")
    except csv.Error as error:
        raise Refused(f"row {number + 1} is not CSV ({error}); look for a stray quote") from None
    return rows


def _cells(cells: list[str]) -> list[str]:
    if any(cells[MAX_COLUMNS:]):
        raise Refused(f"the table is over the limit of {MAX_COLUMNS} columns")
    return [plain(cell) for cell in cells[:MAX_COLUMNS]]
