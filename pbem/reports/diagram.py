"""A board without hexes as a one-page PDF for a phone: panels of regions, links and tokens."""

import io
from collections.abc import Sequence

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from pbem.core.alphabet import printable
from pbem.core.views import Diagram, Panel, Point, Token
from pbem.reports import drawing, symbols
from pbem.reports.drawing import BOLD, GREY, INK, PHONE, PHONE_TYPE, REGULAR, WHITE

MARGIN, BAND, LINE = 4, 19, 12
SCALE = (PHONE - 2 * MARGIN) / 100
TOKEN = 8.5  # half its width
SEA, MARKED = (0.87, 0.93, 0.97), (1, 0.95, 0.76)


def pdf(board: Diagram) -> bytes:
    keys = [[part for line in panel.key for part in _wrapped(line)] for panel in board.panels]
    heights = [BAND + panel.height * SCALE + MARGIN for panel in board.panels]
    y = BAND + sum(heights) + sum(LINE * len(key) + 2 * MARGIN for key in keys)
    file = io.BytesIO()
    canvas = drawing.page(file, (PHONE, y), board.title)
    y -= BAND
    drawing.title(canvas, board.title, (0, y, PHONE, BAND), PHONE_TYPE)
    for panel, height, key in zip(board.panels, heights, keys, strict=True):
        drawing.text(canvas, (MARGIN, y - BAND / 2), panel.title, BOLD, PHONE_TYPE + 1, INK)
        y -= height
        _panel(canvas, panel, y + MARGIN)
        for line in key:
            drawing.text(canvas, (MARGIN, y - LINE / 2), line, REGULAR, PHONE_TYPE, INK)
            y -= LINE
        y -= 2 * MARGIN
    canvas.save()
    return file.getvalue()


def _wrapped(line: str) -> list[str]:
    font = drawing.face(REGULAR).fontName
    return [str(part) for part in simpleSplit(printable(line), font, PHONE_TYPE, 100 * SCALE)]


def _panel(canvas: Canvas, panel: Panel, bottom: float) -> None:
    def at(point: Point) -> Point:
        return MARGIN + point[0] * SCALE, bottom + point[1] * SCALE

    for link in panel.links:
        drawing.stroke(canvas, drawing.path([at(panel.regions[n].centre) for n in link]), GREY, 2)
    for region in panel.regions:
        outline = [at(point) for point in region.outline]
        drawing.shape(canvas, outline, MARKED if region.marked else SEA, GREY, 0.5)
    for point, words in panel.labels:
        drawing.text(canvas, at(point), words, REGULAR, PHONE_TYPE, INK, 0.5)
    for index, region in enumerate(panel.regions):
        x, y = at(region.centre)
        xs, ys = zip(*map(at, region.outline), strict=True)
        room = max(xs) - min(xs) - 2
        lines = [line for line in (region.label, *region.notes) if line]
        for n, line in enumerate(lines):
            font = REGULAR if n else BOLD
            words = drawing.shortened(line, font, PHONE_TYPE, room)
            drawing.text(canvas, (x, max(ys) - 7 - LINE * n), words, font, PHONE_TYPE, INK, 0.5)
        tokens = [token for token in panel.tokens if token.region == index]
        _tokens(canvas, tokens, (x, min(ys) + TOKEN + 4 if lines else y), room)


def _tokens(canvas: Canvas, tokens: Sequence[Token], middle: Point, room: float) -> None:
    """In a row. Where they crowd, their shapes overlap but their letters stay clear.

    The first side is round and the second pointed; a submarine is drawn hollow.
    """
    step = min(2.6 * TOKEN, room / max(len(tokens), 1))
    spots = [
        (middle[0] + (n - (len(tokens) - 1) / 2) * step, middle[1]) for n in range(len(tokens))
    ]
    inks = []
    for token, spot in zip(tokens, spots, strict=True):
        livery = symbols.NEUTRAL if token.side is None else symbols.LIVERIES[token.side]
        corners = 3 if token.kind == "air" else livery.corners
        points = drawing.ring(spot, [TOKEN * (1.3 if corners == 3 else livery.reach)] * corners)
        hollow = token.kind in ("submarine", "marker")
        if token.ringed:
            drawing.shape(canvas, points, drawing.AMBER, drawing.AMBER, 2.8)
        drawing.shape(canvas, points, WHITE if hollow else livery.colour, livery.colour, 1)
        inks.append(livery.colour if hollow else WHITE)
    for token, spot, ink in zip(tokens, spots, inks, strict=True):
        drawing.text(canvas, spot, token.text, BOLD, PHONE_TYPE, ink, 0.5)
