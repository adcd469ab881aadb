"""A board without hexes as a one-page PDF: panels of regions, links and tokens."""

import io
import math

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from pbem.core.views import Diagram, Panel, Point, Token
from pbem.reports import drawing, symbols
from pbem.reports.drawing import BOLD, GREY, INK, REGULAR, WHITE, fitting

WIDE, MARGIN, BAND, LINE, SIZE = 560, 10, 28, 14, 10
SCALE = (WIDE - 2 * MARGIN) / 100
TOKEN = 11  # a token's half-width, when it has room
SEA, MARKED = (0.87, 0.93, 0.97), (1, 0.95, 0.76)


def pdf(board: Diagram) -> bytes:
    drawing.face(REGULAR)
    keys = [
        [part for line in panel.key for part in simpleSplit(line, REGULAR, SIZE, 100 * SCALE)]
        for panel in board.panels
    ]
    heights = [panel.height * SCALE + BAND for panel in board.panels]
    y = BAND + sum(heights) + sum(LINE * len(key) + MARGIN for key in keys)
    file = io.BytesIO()
    canvas = drawing.page(file, (WIDE, y), board.title)
    y -= BAND
    drawing.title(canvas, board.title, (0, y, WIDE, BAND), 14)
    for panel, height, key in zip(board.panels, heights, keys, strict=True):
        size = fitting(panel.title, 12, 100 * SCALE)
        drawing.text(canvas, (MARGIN, y - BAND / 2), panel.title, BOLD, size, INK)
        y -= height
        _panel(canvas, panel, y)
        for line in key:
            y -= LINE
            drawing.text(canvas, (MARGIN, y + 2), line, REGULAR, SIZE, INK)
        y -= MARGIN
    canvas.save()
    return file.getvalue()


def _panel(canvas: Canvas, panel: Panel, bottom: float) -> None:
    def at(point: Point) -> Point:
        return MARGIN + point[0] * SCALE, bottom + point[1] * SCALE

    for link in panel.links:
        drawing.stroke(canvas, drawing.path([at(panel.regions[n].centre) for n in link]), GREY, 2)
    for region in panel.regions:
        outline = [at(point) for point in region.outline]
        drawing.shape(canvas, outline, MARKED if region.marked else SEA, GREY, 0.7)
    for point, words in panel.labels:
        drawing.text(canvas, at(point), words, BOLD, 9, GREY, 0.5)
    for index, region in enumerate(panel.regions):
        x, y = at(region.centre)
        xs, ys = zip(*map(at, region.outline), strict=True)
        lines = [line for line in (region.label, *region.notes) if line]
        for n, line in enumerate(lines):
            size = fitting(line, 8 if n else 9.5, max(xs) - min(xs) - 4)
            spot = x, max(ys) - 9 - 11 * n
            drawing.text(canvas, spot, line, REGULAR if n else BOLD, size, INK, 0.5)
        tokens = [token for token in panel.tokens if token.region == index]
        across = len(tokens) if lines or len(tokens) < 3 else math.ceil(math.sqrt(len(tokens)))
        room = TOKEN if lines or across < 2 else 1.5 * TOKEN / across
        half = min(room, (max(xs) - min(xs)) / max(2.3 * across, 1))
        for n, token in enumerate(tokens):
            row, column = divmod(n, across)
            down = (row - (len(tokens) - 1) // across / 2) * 2.2 * half
            level = min(ys) + TOKEN + 5 if lines else y - down
            _token(canvas, token, (x + (column - (across - 1) / 2) * 2.3 * half, level), half)


def _token(canvas: Canvas, token: Token, centre: Point, half: float) -> None:
    """The first side is round and the second pointed; a submarine is drawn hollow."""
    livery = symbols.NEUTRAL if token.side is None else symbols.LIVERIES[token.side]
    corners = 3 if token.kind == "air" else livery.corners
    reach = half * (1.35 if corners == 3 else livery.reach)
    points = drawing.ring(centre, [reach] * corners)
    hollow = token.kind in ("submarine", "marker")
    if token.ringed:
        drawing.shape(canvas, points, drawing.AMBER, drawing.AMBER, 4)
    drawing.shape(canvas, points, WHITE if hollow else livery.colour, livery.colour, 1.3)
    size = fitting(token.text, 0.85 * half, 1.5 * half)
    drawing.text(canvas, centre, token.text, BOLD, size, livery.colour if hollow else WHITE, 0.5)
