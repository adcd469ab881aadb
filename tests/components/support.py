"""Shared by the tests of an owner's files."""

import openpyxl

from pbem.core.components import rows
from pbem.referee.components import check

TITLE = "sixth-fleet"


def row(tables, table, **key):
    (found,) = (each for each in rows(tables, table) if key.items() <= each.items())
    return found


def errors(folder, title=TITLE):
    return [str(error) for error in check(title, folder).errors]


def workbook(path, **sheets):
    """A workbook of these sheets, each given as its rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book.save(path)
    return path


def cell(sheet, name, heading):
    """The cell of a list in the row of that name."""
    headings = [each.value for each in sheet[1]]
    (line,) = (line for line in sheet.iter_rows() if line[headings.index("name")].value == name)
    return line[headings.index(heading)]
