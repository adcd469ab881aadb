"""A roster, a log or a play aid as a PDF: tick boxes and tables, in black and white."""

import io
import math
import re
from functools import cache, lru_cache

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from pbem.core.alphabet import printable
from pbem.core.views import Roster
from pbem.reports import drawing
from pbem.reports.roster import layout
from pbem.reports.roster.strips import (
    BOX,
    LINE,
    SMALL,
    STAR,
    Boxes,
    Font,
    Strip,
    Strips,
    Text,
    offset,
    width_of,
    wrap,
)

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 26
FOOTER = 22
GAP = 12  # between two columns
MOST_IN_ONE_COLUMN = 36  # rows of boxes
NUCLEAR: Font = (drawing.BOLD, 6)

KEY = {
    "spent": Boxes(1, spent=1),
    "nuclear": Boxes(1, nuclear=1),
    "reloads in port only": Boxes(0, star=True),
    "second SSM (range/value)": Boxes(1, shaded=True),
}


def pdf(roster: Roster, paper: str = "a4") -> bytes:
    """The roster on "a4" or "letter" paper. The same roster always gives the same bytes."""
    size = PAPERS.get(paper.lower())
    if size is None:
        raise ValueError(f"no paper {paper!r}; choose {' or '.join(PAPERS)}")
    width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN
    rows = sum(len(section.rows) for section in roster.sections)
    across = 2 if rows > MOST_IN_ONE_COLUMN else 1
    wide = (width + GAP) / across - GAP
    columns = layout.pages(roster, wide, height - FOOTER)
    pages = [columns[n : n + across] for n in range(0, len(columns), across)]
    file = io.BytesIO()
    canvas = drawing.page(file, size, roster.title)
    canvas.setSubject(printable(roster.subtitle))
    for number, page in enumerate(pages, 1):
        canvas.translate(MARGIN, MARGIN)
        for n, column in enumerate(page):
            _draw(canvas, column, n * (wide + GAP), wide, height)
        strips = [strip for column in page for strip in column]
        foot = _footer(roster, strips, f"Page {number} of {len(pages)}", width)
        _draw(canvas, foot, 0, width, FOOTER - 4)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _footer(roster: Roster, page: Strips, number: str, width: float) -> Strips:
    """A key to the symbols on this page, over the title and the page's number."""
    shown = {boxes for strip in page for _, boxes in strip.boxes}
    key, x = Strip(LINE), 0.0
    for meaning, sample in KEY.items():
        if any(
            (b.spent and sample.spent)
            or (b.nuclear and sample.nuclear)
            or (b.star and sample.star)
            or (b.shaded and sample.shaded)
            for b in shown
        ):
            key.boxes.append((x + STAR * sample.star, sample))
            key.texts.append(Text(x + BOX + 3, meaning, SMALL))
            x += width_of(meaning, SMALL) + 3 * BOX
    name = " \N{MIDDLE DOT} ".join(filter(None, (roster.title, roster.subtitle)))
    right = width - width_of(number, SMALL)
    texts = [*wrap(0, name, SMALL, right - 20)[:1], Text(right, number, SMALL)]
    return [key, Strip(LINE, texts)]


def _draw(canvas: Canvas, strips: Strips, left: float, width: float, y: float) -> None:
    """Draws downwards from `y`. Writing PDF operators is several times quicker than ReportLab."""
    code, font = [f"q 0.5 w 1 0 0 1 {left:.1f} 0 cm"], None

    for n, strip in enumerate(strips):
        y -= strip.above if n else 0
        # The origin moves to the foot of each line's boxes, so like lines have like code.
        drop = 1.5 + max(BOX, 0.85 * strip.texts[0].font[1] if strip.texts else 0)
        code.append(f"1 0 0 1 0 {_number(y - drop)} cm")
        texts = strip.texts
        for x, boxes in strip.boxes:
            code.append(f"q 1 0 0 1 {_number(x)} 0 cm {_shapes(boxes)} Q")
            if boxes.nuclear:
                texts = texts + _nuclear_marks(x, boxes)
        for text in texts:
            if not text.text.isascii():
                code.append(_spelled(canvas, text))
                font = None
                continue
            if text.font != font:
                code.append(_chosen(canvas, font := text.font))
            # In hex, so that no letter can be taken for an operator.
            code.append(f"BT {_number(text.x)} 1 Td <{text.text.encode().hex()}> Tj ET")
        if strip.struck:
            code.append(_rule(0.6, -2, strip.struck, BOX / 2))
        y = drop - strip.height
        for x in strip.uprights:
            code.append(f"q 0.2 w 0.6 G {x:.1f} {drop:.1f} m {x:.1f} {y:.1f} l S Q")
        if strip.rule:
            code.append(_rule(strip.rule, 0, width, y))
    canvas.addLiteral("\n".join([*code, "Q"]))


@lru_cache(maxsize=1024)
def _number(points: float) -> str:
    return f"{round(points, 2):g}"


@lru_cache(maxsize=8)
def _chosen(canvas: Canvas, font: Font) -> str:
    """ASCII letters are their own codes, in the first subset of an embedded font."""
    text = canvas.beginText()
    text.setFont(*font)
    text.textOut(" ")  # The font is named only once it is used.
    return "".join(re.findall(r"/\S+ \S+ Tf", text.getCode()))


def _nuclear_marks(x: float, boxes: Boxes) -> list[Text]:
    return [
        Text(x + offset(box) + (BOX - width_of("N", NUCLEAR)) / 2, "N", NUCLEAR)
        for box in range(boxes.length - boxes.nuclear, boxes.length)
    ]


def _spelled(canvas: Canvas, text: Text) -> str:
    """ReportLab gives each letter beyond ASCII a code of its own in the embedded font."""
    line = canvas.beginText(text.x, 1)
    line.setFont(*text.font)
    line.textOut(text.text)
    return line.getCode()


@lru_cache(maxsize=64)
def _rule(thickness: float, left: float, right: float, y: float) -> str:
    grey = 0.6 if thickness < 0.5 else 0
    return f"q {thickness} w {grey} G {left} {y:.2f} m {right:.1f} {y:.2f} l S Q"


@lru_cache(maxsize=1024)
def _shapes(boxes: Boxes) -> str:
    code = ["0.82 g"] if boxes.spent else []
    if boxes.shaded:
        code.append(f"q 0.7 g -1 -1.2 {offset(boxes.length - 1) + BOX + 2} {BOX + 2.4} re f Q")
    plain = range(boxes.length if boxes.round else boxes.spent, boxes.length)
    code += [_box(box, boxes.round, box < boxes.spent) for box in range(plain.start)]
    if plain:
        code += [*map(_square, plain), "S"]
    return " ".join([*code, _star() if boxes.star else ""])


@cache
def _square(number: int) -> str:
    return f"{offset(number)} 0 {BOX} {BOX} re"


@cache
def _box(number: int, round: bool, spent: bool) -> str:
    x, outline, cross = offset(number), PDFPathObject(), PDFPathObject()
    if round:
        outline.circle(x + BOX / 2, BOX / 2, BOX / 2)
    else:
        outline.rect(x, 0, BOX, BOX)
    if not spent:
        return f"{outline.getCode()} S"
    low = BOX * 0.146 if round else 0  # a cross ends on the outline
    high = BOX - low
    for start, end in ((low, high), (high, low)):
        cross.moveTo(x + low, start)
        cross.lineTo(x + high, end)
    return f"{outline.getCode()} B {cross.getCode()} S"


@cache
def _star() -> str:
    star = PDFPathObject()
    for point in range(10):
        radius, angle = 1.4 if point % 2 else 3.4, point * math.pi / 5
        corner = radius * math.sin(angle) - 4.6, radius * math.cos(angle) + BOX / 2 - 0.3
        (star.lineTo if point else star.moveTo)(*corner)
    return f"0 g {star.getCode()} f"
