"""A short text as a one-page PDF. Its first line is the title; a line in capitals is a heading."""

import io
import re
import textwrap

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from pbem.reports.roster.strips import printable

PAGE = (A4[0], LETTER[1])  # prints whole on either paper
MARGIN = 44
COLUMNS = 96  # a 64-digit key and its label stay on one line
LEADING = 1.32
INK = (0.08, 0.19, 0.31)

_WORD = re.compile(r"\S+")


def pdf(text: str) -> bytes:
    title, *rest = (_WORD.sub(lambda word: printable(word[0]), line) for line in text.splitlines())
    lines = [
        part
        for line in rest
        for part in textwrap.wrap(line, COLUMNS, subsequent_indent=" " * 6) or [""]
    ]
    wide, top = PAGE[0] - 2 * MARGIN, PAGE[1] - MARGIN - 26
    size = min(wide / COLUMNS / 0.6, (top - MARGIN) / (len(lines) + 1) / LEADING)
    file = io.BytesIO()
    canvas = Canvas(file, PAGE, invariant=True)
    canvas.setTitle(title)
    canvas.setFillColorRGB(*INK)
    canvas.setStrokeColorRGB(*INK)
    canvas.setLineWidth(0.5)
    canvas.setFont("Helvetica-Bold", min(16, wide / canvas.stringWidth(title, "Helvetica-Bold", 1)))
    canvas.drawString(MARGIN, top + 8, title)
    for row, line in enumerate(lines, 1):
        y = top - row * size * LEADING
        if line.isupper() and not line.startswith(" "):
            canvas.setFillColorRGB(*INK)
            canvas.setFont("Helvetica-Bold", size)
            canvas.drawString(MARGIN, y + 2, line)
            canvas.line(MARGIN, y - 1, MARGIN + wide, y - 1)
        else:
            canvas.setFillGray(0)
            canvas.setFont("Courier-Bold" if line.startswith("  >") else "Courier", size)
            canvas.drawString(MARGIN, y, line)
    canvas.save()
    return file.getvalue()
