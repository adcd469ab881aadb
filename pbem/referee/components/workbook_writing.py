"""Draws pages as a workbook. It is loaded, with openpyxl, only when one is written."""

import io
from collections.abc import Iterator, Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from pbem.referee.components.boxes import CHECKED, Box, Page
from pbem.referee.components.schema import Column

SPARE_ROWS = 200  # below a list, for new counters

_TEXT = "@"
_FILLS = {"heading": "DDE3EA", "key": "F3F5F7", "stand-in": "FFF2B3"}
_TICKED = "D5EFD0"
_TERRAINS = {"l": "D9C9A3", "c": "CFE5CB", "r": "B9DAD6", "f": "B9DAD6", "i": "FFFFFF"}
_TERRAINS |= {"sh": "A9D3F0", "x": "999999"}
_SEA = "DDEEFB"


def write(pages: Sequence[Page]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for style in _styles():
        book.add_named_style(style)
    for page in pages:
        sheet = book.create_sheet(page.name)
        _fill(sheet, page)
        _size(sheet, page)
        _offer_lists(sheet, page)
        _tint(sheet, page)
        _set_up_printing(sheet, page)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _solid(colour: str) -> PatternFill:
    return PatternFill("solid", start_color=colour, end_color=colour)


def _styles() -> Iterator[NamedStyle]:
    line = Side("thin", color="BBBBBB")
    for look in ("heading", "key", "value", "stand-in", "hex"):
        yield NamedStyle(
            look,
            Font("Calibri", 7 if look == "hex" else 11, bold=look in ("heading", "key")),
            _solid(_FILLS.get(look, _SEA)) if look != "value" else PatternFill(),
            Border(line, line, line, line),
            Alignment("center", "center", wrap_text=look in ("heading", "hex")),
        )
    yield NamedStyle("remark", Font("Calibri", 11))


def _format(column: Column | None) -> str:
    """All but numbers are text, so that a spreadsheet makes no date or formula of them."""
    return {"number": "General", "hex": "0000"}.get(column.type if column else "", _TEXT)


def _fill(sheet: Worksheet, page: Page) -> None:
    for row, boxes in enumerate(page.rows, 1):
        for column, box in enumerate(boxes, 1):
            cell, form = sheet.cell(row, column), _format(box.column)
            cell.style = box.look
            cell.number_format = form = _TEXT if box.look == "heading" else form
            if form != _TEXT and box.text.lstrip("+-").isdecimal():
                cell.value = int(box.text)
            elif box.text:
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", box.text)
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula


def _size(sheet: Worksheet, page: Page) -> None:
    """Each column's width, and its format for the rows that an owner adds."""
    for n in range(max(map(len, page.rows), default=0)):
        boxes = [row[n] for row in page.rows if n < len(row)]
        words = [w for b in boxes for w in (b.text.split() if b.look == "heading" else [b.text])]
        letter = sheet.column_dimensions[get_column_letter(n + 1)]
        letter.number_format = _format(boxes[0].column) if page.shape == "list" else _TEXT
        if page.shape == "map":
            letter.width = 5.5 if 0 < n < len(page.rows[1]) - 1 else 9
        else:
            longest = max(map(len, words), default=0)
            letter.width = min(max(longest + 2.5, 6), 130 if page.shape == "text" else 60)
    if page.shape != "text":
        sheet.freeze_panes = f"{get_column_letter(page.keys + 1)}{page.heads + 1}"
    if page.shape == "list":
        sheet.row_dimensions[1].height = 15 * max(len(b.text.split()) for b in page.rows[0]) + 2
    for number, boxes in enumerate(page.rows, 1):
        if any(box.look == "hex" for box in boxes):
            sheet.row_dimensions[number].height = 29


def _offer_lists(sheet: Worksheet, page: Page) -> None:
    """A list only suggests: the check knows more ways to say a value, and explains its errors."""
    places: dict[tuple[tuple[str, ...], str], list[str]] = {}
    for row, boxes in enumerate(page.rows[: 1 if page.shape == "list" else None], 1):
        for n, box in enumerate(boxes, 1):
            letter = get_column_letter(n)
            below = f"{letter}2:{letter}{len(page.rows) + SPARE_ROWS}"
            if (offer := _offer(box)) != ((), ""):
                here = below if page.shape == "list" else f"{letter}{row}"
                places.setdefault(offer, []).append(here)
    for (choices, hint), cells in places.items():
        rule = DataValidation(allow_blank=True, showInputMessage=True, prompt=hint[:255] or None)
        if choices:
            rule.type, rule.formula1 = "list", f'"{",".join(choices)}"'
        rule.sqref = " ".join(cells) if page.shape != "map" else _spanning(cells)
        sheet.add_data_validation(rule)


def _spanning(cells: Sequence[str]) -> str:
    return f"{cells[0]}:{cells[-1]}"


def _offer(box: Box) -> tuple[tuple[str, ...], str]:
    column = box.column or Column()
    choices = {"flag": ("yes", "no"), "effects": ()}.get(column.type, column.choices)
    fits = len(",".join(choices)) <= 250 and not any({",", '"'} & set(each) for each in choices)
    return choices if fits else (), box.hint


def _tint(sheet: Worksheet, page: Page) -> None:
    """Colours that follow what is typed: a row that is checked, and each hex's terrain."""
    last = get_column_letter(max(map(len, page.rows), default=1))
    rules = {}
    if page.shape == "map":
        hexes = [n for n, row in enumerate(page.rows, 1) if any(b.look == "hex" for b in row)]
        area = f"B{hexes[0]}:{get_column_letter(len(page.rows[1]) - 1)}{hexes[-1]}"
        rules = {f'LEFT(B{hexes[0]},{len(s)})="{s}"': colour for s, colour in _TERRAINS.items()}
    elif page.shape == "turned chart":
        area = f"B{page.heads + 1}:{last}{len(page.rows)}"
        rules = {f'B${len(page.rows)}="x"': _TICKED}
    elif CHECKED in (headings := [box.text for box in page.rows[0]]):
        area = f"A2:{last}{len(page.rows) + SPARE_ROWS}"
        mark = f"${get_column_letter(headings.index(CHECKED) + 1)}2"
        rules = {f'{mark}="x"': _TICKED, f'{mark}="remove"': _TERRAINS["x"]}
    for formula, colour in rules.items():
        rule = FormulaRule(formula=[formula], fill=_solid(colour))  # type: ignore[no-untyped-call]
        sheet.conditional_formatting.add(area, rule)


def _set_up_printing(sheet: Worksheet, page: Page) -> None:
    sheet.sheet_view.showGridLines = page.shape != "text"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    assert sheet.sheet_properties.pageSetUpPr
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    if sheet.oddHeader is not None:  # An empty header is false.
        sheet.oddHeader.center.text = "&A"  # the sheet's name
    if page.shape == "list":
        sheet.print_title_rows = "1:1"
