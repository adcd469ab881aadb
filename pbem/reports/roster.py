"""The logistics roster as a PDF: tick boxes, in black and white."""

import io
import math

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from pbem.core.views import Roster
from pbem.reports import roster_layout as layout
from pbem.reports.roster_layout import BOX, SMALL, STAR, Boxes, Strip, Strips, Text

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 32
FOOTER = 26

KEY = {
    "spent": Boxes(1, spent=1),
    "nuclear": Boxes(1, nuclear=1),
    "reloads in port only": Boxes(0, star=True),
}


def pdf(roster: Roster, paper: str = "a4") -> bytes:
    """The roster on "a4" or "letter" paper. The same roster always gives the same bytes."""
    size = PAPERS.get(paper.lower())
    if size is None:
        raise ValueError(f"no paper {paper!r}; choose {' or '.join(PAPERS)}")
    width, height = size[0] - 2 * MARGIN, size[1] - 2 * MARGIN
    pages = layout.pages(roster, width, height - FOOTER)
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=size, invariant=True, pageCompression=True)
    canvas.setTitle(layout.printable(roster.title))
    canvas.setAuthor("pbem")
    canvas.setSubject(layout.printable(roster.subtitle))
    forms: dict[Boxes, str] = {}
    for number, page in enumerate(pages, 1):
        canvas.translate(MARGIN, MARGIN)
        _draw(canvas, page, width, height, forms)
        foot = _footer(roster, page, f"Page {number} of {len(pages)}", width)
        _draw(canvas, foot, width, FOOTER - 6, forms)
        canvas.showPage()
    for boxes, name in forms.items():
        _define(canvas, name, boxes)
    canvas.save()
    return file.getvalue()


def _footer(roster: Roster, page: Strips, number: str, width: float) -> Strips:
    """A key to the symbols on this page, over the title and the page's number."""
    shown = {boxes for strip in page for _, boxes in strip.boxes}
    key, x = Strip(layout.LINE), 0.0
    for meaning, sample in KEY.items():
        if any(
            (b.spent and sample.spent) or (b.nuclear and sample.nuclear) or (b.star and sample.star)
            for b in shown
        ):
            key.boxes.append((x + STAR * sample.star, sample))
            key.texts.append(Text(x + BOX + 3, meaning, SMALL))
            x += layout.width_of(meaning, SMALL) + 3 * BOX
    name = " \N{MIDDLE DOT} ".join(filter(None, (roster.title, roster.subtitle)))
    right = width - layout.width_of(number, SMALL)
    texts = [*layout.wrap(0, name, SMALL, right - 20)[:1], Text(right, number, SMALL)]
    return [key, Strip(layout.LINE, texts)]


def _draw(canvas: Canvas, strips: Strips, width: float, y: float, forms: dict[Boxes, str]) -> None:
    """Draws downwards from `y`. Each distinct run of boxes is one form, placed by reference."""
    text, font = canvas.beginText(), None
    rules: dict[float, list[tuple[float, float, float, float]]] = {}
    for n, strip in enumerate(strips):
        y -= strip.above if n else 0
        base = y - 2 - max([BOX, *(0.85 * each.font[1] for each in strip.texts)])
        for each in strip.texts:
            if each.font != font:
                font = each.font
                text.setFont(*font)
            text.setTextOrigin(each.x, base + 1)
            text.textLine(each.text)
        for x, boxes in strip.boxes:
            canvas.addLiteral(f"q 1 0 0 1 {x:.2f} {base:.2f} cm")
            canvas.doForm(forms.get(boxes) or forms.setdefault(boxes, f"B{len(forms)}"))
            canvas.addLiteral("Q")
        if strip.struck:
            rules.setdefault(0.6, []).append((-2, base + BOX / 2, strip.struck, base + BOX / 2))
        y -= strip.height
        if strip.rule:
            rules.setdefault(strip.rule, []).append((0, y, width, y))
    canvas.drawText(text)
    for thickness, lines in rules.items():
        canvas.setLineWidth(thickness)
        canvas.setStrokeGray(0.6 if thickness < 0.5 else 0)
        canvas.lines(lines)
    canvas.setStrokeGray(0)


def _define(canvas: Canvas, name: str, boxes: Boxes) -> None:
    canvas.beginForm(name, -STAR, -1, layout.offset(boxes.length) + 1, BOX + 1)
    canvas.setLineWidth(0.5)
    canvas.setFillGray(0.82)
    starts = [layout.offset(box) for box in range(boxes.length)]
    for box, x in enumerate(starts):
        if boxes.round:
            canvas.circle(x + BOX / 2, BOX / 2, BOX / 2, fill=box < boxes.spent)
        else:
            canvas.rect(x, 0, BOX, BOX, fill=box < boxes.spent)
    canvas.setFillGray(0)
    if boxes.spent:
        low = BOX * 0.146 if boxes.round else 0  # a cross ends on the outline
        high = BOX - low
        strokes = ((low, high), (high, low))
        canvas.lines([(x + low, a, x + high, b) for x in starts[: boxes.spent] for a, b in strokes])
    for x in starts[boxes.length - boxes.nuclear :]:
        canvas.setFont("Helvetica-Bold", 6.5)
        canvas.drawCentredString(x + BOX / 2, 1.4, "N")
    if boxes.star:
        star = canvas.beginPath()
        for point in range(10):
            radius, angle = 1.5 if point % 2 else 3.7, point * math.pi / 5
            corner = radius * math.sin(angle) - 5, radius * math.cos(angle) + BOX / 2 - 0.3
            (star.lineTo if point else star.moveTo)(*corner)
        canvas.drawPath(star, stroke=False, fill=True)
    canvas.endForm()
