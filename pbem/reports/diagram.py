"""A board without hexes as a one-page PDF: panels of regions, links and tokens."""

import io
import math

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from pbem.core.views import Diagram, Panel, Point, Token
from pbem.reports import hexmap_symbols as symbols
from pbem.reports.hexmap_symbols import BOLD, GREY, INK, REGULAR, WHITE

WIDE, MARGIN, BAND, LINE, SIZE = 560, 10, 28, 14, 10
SCALE = (WIDE - 2 * MARGIN) / 100
TOKEN = 11  # a token's half-width, when it has room
NAVY, SEA, MARKED = (0.09, 0.17, 0.28), (0.87, 0.93, 0.97), (1, 0.95, 0.76)


def pdf(board: Diagram) -> bytes:
    symbols.load_fonts()
    keys = [
        [part for line in panel.key for part in simpleSplit(line, REGULAR, SIZE, 100 * SCALE)]
        for panel in board.panels
    ]
    heights = [panel.height * SCALE + BAND for panel in board.panels]
    y = BAND + sum(heights) + sum(LINE * len(key) + MARGIN for key in keys)
    file = io.BytesIO()
    canvas = Canvas(file, (WIDE, y), invariant=True)
    canvas.setTitle(board.title)
    y -= BAND
    canvas.setFillColorRGB(*NAVY)
    canvas.rect(0, y, WIDE, BAND, stroke=0, fill=1)
    size = _fit(board.title, 14, 100 * SCALE)
    symbols.text(canvas, (MARGIN, y + BAND / 2), board.title, BOLD, size, WHITE)
    for panel, height, key in zip(board.panels, heights, keys, strict=True):
        size = _fit(panel.title, 12, 100 * SCALE)
        symbols.text(canvas, (MARGIN, y - BAND / 2), panel.title, BOLD, size, INK)
        y -= height
        _panel(canvas, panel, y)
        for line in key:
            y -= LINE
            symbols.text(canvas, (MARGIN, y + 2), line, REGULAR, SIZE, INK)
        y -= MARGIN
    canvas.save()
    return file.getvalue()


def _fit(words: str, size: float, room: float) -> float:
    return min(size, room / max(1, symbols.width(words, BOLD, 1)))


def _panel(canvas: Canvas, panel: Panel, bottom: float) -> None:
    def at(point: Point) -> Point:
        return MARGIN + point[0] * SCALE, bottom + point[1] * SCALE

    for link in panel.links:
        symbols.stroke(canvas, symbols.path([at(panel.regions[n].centre) for n in link]), GREY, 2)
    for region in panel.regions:
        outline = [at(point) for point in region.outline]
        symbols.shape(canvas, outline, MARKED if region.marked else SEA, GREY, 0.7)
    for point, words in panel.labels:
        symbols.text(canvas, at(point), words, BOLD, 9, GREY, 0.5)
    for index, region in enumerate(panel.regions):
        x, y = at(region.centre)
        xs, ys = zip(*map(at, region.outline), strict=True)
        lines = [line for line in (region.label, *region.notes) if line]
        for n, line in enumerate(lines):
            size = _fit(line, 8 if n else 9.5, max(xs) - min(xs) - 4)
            spot = x, max(ys) - 9 - 11 * n
            symbols.text(canvas, spot, line, REGULAR if n else BOLD, size, INK, 0.5)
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
    angles = [2 * math.pi * n / corners for n in range(corners)]
    points = [(centre[0] + reach * math.sin(a), centre[1] + reach * math.cos(a)) for a in angles]
    hollow = token.kind in ("submarine", "marker")
    if token.ringed:
        symbols.shape(canvas, points, symbols.AMBER, symbols.AMBER, 4)
    symbols.shape(canvas, points, WHITE if hollow else livery.colour, livery.colour, 1.3)
    size = _fit(token.text, 0.85 * half, 1.5 * half)
    symbols.text(canvas, centre, token.text, BOLD, size, livery.colour if hollow else WHITE, 0.5)
