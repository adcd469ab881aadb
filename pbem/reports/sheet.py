"""A short text as a one-page PDF. Its first line is the title; a line in capitals is a heading."""

import io
import re
import textwrap

from reportlab.lib.pagesizes import A4, LETTER

from pbem.reports import drawing
from pbem.reports.drawing import BOLD, REGULAR

PAGE = (A4[0], LETTER[1])  # prints whole on either paper
MARGIN = 44
COLUMNS = 96  # a 64-digit key and its label stay on one line
LEADING = 1.32
INK = (0.08, 0.19, 0.31)

PITCH = 0.6  # of a column, in type sizes

_PHRASE = re.compile(r"\S+(?: \S+)*")  # two spaces or more line up what follows


def pdf(text: str) -> bytes:
    title, *rest = text.splitlines()
    lines = [
        part
        for line in rest
        for part in textwrap.wrap(line, COLUMNS, subsequent_indent=" " * 6) or [""]
    ]
    wide, top = PAGE[0] - 2 * MARGIN, PAGE[1] - MARGIN - 26
    size = min(wide / COLUMNS / PITCH, (top - MARGIN) / (len(lines) + 1) / LEADING)
    file = io.BytesIO()
    canvas = drawing.page(file, PAGE, title)
    drawing.text(canvas, (MARGIN, top + 14), title, BOLD, drawing.fitting(title, 16, wide), INK)
    for row, line in enumerate(lines, 1):
        y = top - row * size * LEADING
        if line.isupper() and not line.startswith(" "):
            drawing.text(canvas, (MARGIN, y + 2), line, BOLD, size, INK)
            rule = [(MARGIN, y - size / 2), (MARGIN + wide, y - size / 2)]
            drawing.stroke(canvas, drawing.path(rule), INK, 0.5)
            continue
        font = BOLD if line.startswith("  >") else REGULAR
        for phrase in _PHRASE.finditer(line):
            x = MARGIN + phrase.start() * PITCH * size
            fitted = drawing.fitting(phrase[0], size, MARGIN + wide - x)
            drawing.text(canvas, (x, y), phrase[0], font, fitted, (0, 0, 0))
    canvas.save()
    return file.getvalue()
