"""A hex board as a one-page PDF: a title, the map, and a key that lists every counter."""

import io
from collections.abc import Iterable

from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex, centre
from pbem.core.views import HexBoard
from pbem.reports import hexmap_ground as ground
from pbem.reports import hexmap_pieces as pieces
from pbem.reports import hexmap_symbols as symbols
from pbem.reports.hexmap_key import Key

PHONE = 560  # points across a framed page, unless its hexes would be too small to number
SMALLEST_HEX = 22
PRINT = 1191  # the long side of A3
SMALLEST_VIEW = (13.0, 8.0)  # in hex widths
SURROUNDS = 2.0
FEW_OBJECTIVES = 6  # so few belong to the action; more would always frame the whole board

Bounds = tuple[float, float, float, float]  # west, south, east, north


def pdf(board: HexBoard, framed: bool) -> bytes:
    """Framed: cropped to the action and lettered for a phone. Otherwise the whole board."""
    symbols.load_fonts()
    whole = _around(board.terrain, 0.6)
    west, south, east, north = bounds = _action(board, whole) if framed else whole
    wide = max(PHONE, SMALLEST_HEX * (east - west)) if framed else PRINT
    size = 11.7 if framed else 9
    margin, band = 0.9 * size, 2.6 * size
    inset = 0 if framed else 2 * margin
    frame = ground.Frame(*bounds, (wide - 2 * inset) / (east - west), (inset, 0))
    key = Key(board, frame, wide - 2 * max(margin, inset), size)
    foot = key.height + max(margin / 2, inset)
    frame = frame._replace(origin=(inset, foot))
    area = (inset, foot, wide - 2 * inset, (north - south) * frame.scale)
    top = foot + area[3]

    file = io.BytesIO()
    # A framed page is rasterised at once, so compressing it would be wasted.
    canvas = Canvas(file, (wide, top + band + inset), invariant=True, pageCompression=not framed)
    canvas.setTitle(board.title)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    canvas.saveState()
    window = canvas.beginPath()
    window.rect(*area)
    canvas.clipPath(window, stroke=0)
    ground.draw(canvas, board, frame)
    pieces.draw(canvas, board, frame, min(0.9 * size, 0.5 * frame.scale))
    canvas.restoreState()
    canvas.setStrokeColorRGB(*ground.SHORE)
    canvas.rect(*area)
    _title(canvas, board.title, (inset, top, area[2], band))
    key.draw(canvas, max(margin, inset), foot)
    canvas.save()
    return file.getvalue()


def _title(canvas: Canvas, title: str, band: tuple[float, float, float, float]) -> None:
    left, bottom, wide, high = band
    canvas.setFillColorRGB(0.09, 0.17, 0.28)
    canvas.rect(*band, stroke=0, fill=1)
    size = min(high / 2, (wide - 0.7 * high) / max(1, symbols.width(title, symbols.BOLD, 1)))
    at = left + 0.35 * high, bottom + high / 2
    symbols.text(canvas, at, title, symbols.BOLD, size, symbols.WHITE)


def _around(hexes: Iterable[Hex], margin: float) -> Bounds:
    xs, ys = zip(*map(centre, hexes), strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _action(board: HexBoard, whole: Bounds) -> Bounds:
    hexes = [counter.hex for counter in board.counters if counter.kind != "air"]
    hexes += [hex for trail in board.trails for hex in trail.hexes]
    if not hexes:
        return whole
    objectives = [place.hex for place in board.places if place.objective]
    hexes += objectives if len(objectives) <= FEW_OBJECTIVES else []
    west, south, east, north = _around(hexes, SURROUNDS)
    south, north = _widen(south, north, SMALLEST_VIEW[1], whole[1], whole[3])
    west, east = _widen(west, east, max(SMALLEST_VIEW[0], north - south), whole[0], whole[2])
    return west, south, east, north


def _widen(low: float, high: float, least: float, first: float, last: float) -> tuple[float, float]:
    """A span of at least `least`, moved or cut to lie between `first` and `last`."""
    low, high = max(low, first), min(high, last)
    span = min(max(high - low, least), last - first)
    low = min(max((low + high - span) / 2, first), last - span)
    return low, low + span
