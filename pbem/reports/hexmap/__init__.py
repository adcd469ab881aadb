"""A hex board as a one-page PDF: a title, the map, and a key that lists every counter."""

import io

from pbem.core.views import HexBoard
from pbem.reports import drawing
from pbem.reports.hexmap import ground, pieces
from pbem.reports.hexmap.frame import Frame, action, whole
from pbem.reports.hexmap.key import Key

PHONE = 560  # points across a framed page, unless its hexes would be too small to number
SMALLEST_HEX = 20
PRINT = 1191  # the long side of A3
PHONE_TYPE, PRINT_TYPE, SMALLEST_TYPE = 11.7, 9, 8


def pdf(board: HexBoard, framed: bool) -> bytes:
    """Framed: cropped to the action and lettered for a phone. Otherwise the whole board."""
    west, south, east, north = bounds = action(board) if framed else whole(board)
    wide = max(PHONE, SMALLEST_HEX * (east - west)) if framed else PRINT
    size = PHONE_TYPE if framed else PRINT_TYPE
    margin, band = 0.9 * size, 2.6 * size
    inset = 0 if framed else 2 * margin
    frame = Frame(*bounds, (wide - 2 * inset) / (east - west), (inset, 0))
    # A page wider than a phone is read by zooming in, and a big key would dwarf its map.
    lettering = max(SMALLEST_TYPE, size * PHONE / wide) if framed else size
    key = Key(board, frame, wide - 2 * max(margin, inset), lettering)
    foot = key.height + max(margin / 2, inset)
    frame = frame._replace(origin=(inset, foot))
    area = (inset, foot, wide - 2 * inset, (north - south) * frame.scale)
    top = foot + area[3]

    file = io.BytesIO()
    # A framed page is rasterised at once, so compressing it would be wasted.
    canvas = drawing.page(file, (wide, top + band + inset), board.title, compressed=not framed)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    canvas.saveState()
    window = canvas.beginPath()
    window.rect(*area)
    canvas.clipPath(window, stroke=0)
    ground.draw(canvas, board, frame)
    pieces.draw(canvas, board, frame, min(0.9 * size, 0.45 * frame.scale))
    canvas.restoreState()
    canvas.setStrokeColorRGB(*ground.SHORE)
    canvas.rect(*area)
    drawing.title(canvas, board.title, (inset, top, area[2], band))
    key.draw(canvas, max(margin, inset), foot)
    canvas.save()
    return file.getvalue()
