"""Reads a workbook's cells as text. It is loaded, with openpyxl, only when a pack has one."""

import datetime
import io
import warnings
from collections.abc import Mapping
from typing import Any

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader

from pbem.core.errors import Refused
from pbem.referee.components import archives

MAX_CELLS = 200_000
MAX_TAGS = 500_000  # of XML: a filled cell takes four or so
MAX_STYLES = 500_000  # bytes; a format costs openpyxl far more than a cell

_MAX_EMPTY_ROWS = 4_000_000  # a spreadsheet may save a formatted row a million rows down

Texts = list[list[str]]


class WorkbookReader:
    """The limits hold for all the workbooks that one reader is given, together."""

    def __init__(self) -> None:
        self._tags = self._styles = self._cells = self._empty_rows = self._characters = 0

    def read(self, parts: Mapping[str, bytes]) -> dict[str, Texts]:
        """The sheets that are not empty. A formula gives its saved value, and is never run."""
        self._tags += sum(part.count(b"<") for part in parts.values())
        self._styles += len(parts.get("xl/styles.xml", b""))
        self._limit()
        data = archives.pack(parts)  # whose stated sizes are now known to be true
        try:
            with warnings.catch_warnings(action="ignore"):  # of the features that openpyxl drops
                _refuse_shared_parts(data)
                sheets = self._sheets(data, saved_values=False)
                if any(t[:1] == "=" for rows in sheets.values() for row in rows for t in row):
                    for name, rows in self._sheets(data, saved_values=True).items():
                        for row, saved in zip(sheets[name], rows, strict=False):
                            row[: len(saved)] = [b or a for a, b in zip(row, saved, strict=False)]
        except Refused:
            raise
        except Exception as error:  # openpyxl passes on whatever a damaged part raises
            cause = str(error.__cause__ or error)[:100]
            raise Refused(f"it cannot be read as a workbook ({cause}); save it again") from None
        return sheets

    def _limit(self) -> None:
        if self._cells > MAX_CELLS or self._tags > MAX_TAGS or self._empty_rows > _MAX_EMPTY_ROWS:
            raise Refused(
                f"it is over the limit of {MAX_CELLS:,} cells or {MAX_TAGS:,} tags of XML"
            )
        if self._styles > MAX_STYLES:
            raise Refused("its formats are over the limit of 500 kB; paste it into a new export")
        archives.limit_size(self._characters)

    def _sheets(self, data: bytes, saved_values: bool) -> dict[str, Texts]:
        book = load_workbook(io.BytesIO(data), True, data_only=saved_values, keep_links=False)
        return {sheet.title: rows for sheet in book.worksheets if (rows := self._rows(sheet))}

    def _rows(self, sheet: Any) -> Texts:
        """Those that are not empty are all as long as the longest, since none was cut short."""
        sheet.reset_dimensions()  # The size that a sheet states may be wrong.
        filled, seen = {}, 0
        for number, values in enumerate(sheet.iter_rows(values_only=True)):
            if not values:
                self._empty_rows += 1
            elif any(texts := [_text(value) for value in values]):
                filled[number] = texts
                self._characters += sum(map(len, texts))
            seen += len(values)
            self._cells += len(values)
            if values or self._empty_rows > _MAX_EMPTY_ROWS:
                self._limit()
        width = max((n for row in filled.values() for n, t in enumerate(row, 1) if t), default=0)
        height = max(filled, default=-1) + 1
        self._cells += max(width * height - seen, 0)
        self._limit()
        return [(filled[n] + [""] * width)[:width] if n in filled else [] for n in range(height)]


def _refuse_shared_parts(data: bytes) -> None:
    """Else a small file could have one large sheet read thousands of times."""
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [link.target for _, link in reader.parser.find_sheets()]
    if len(set(parts)) < len(parts):
        raise Refused("it is damaged: two of its sheets are the same part")


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else " ".join(str(value).splitlines())
