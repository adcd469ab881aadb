"""A hex board as a one-page PDF: whole for print, or with close-ups for a phone."""

import io
from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex
from pbem.core.views import HexBoard, Reach
from pbem.reports import drawing
from pbem.reports.drawing import BOLD, NAVY, PHONE, PHONE_TYPE, WHITE
from pbem.reports.hexmap import frame, ground, key, pieces
from pbem.reports.hexmap.coast import Coast, coast_of
from pbem.reports.hexmap.frame import Frame
from pbem.reports.hexmap.stacks import Stack, livery, stacks

PRINT, PRINT_TYPE = 1191, 8  # the long side of A3
MARGIN, BAND = 4, 19
TALLEST_BOARD = 250  # on a phone, above its close-ups
MOST_REACHES = 3  # in one close-up


def pdf(board: HexBoard, framed: bool, around: Hex | None = None) -> bytes:
    """Framed, it is for a phone, with close-ups of the action or `around` one hex."""
    return _for_a_phone(board, around) if framed else _for_print(board)


def _for_print(board: HexBoard) -> bytes:
    coast, everyone, inset = coast_of(board), stacks(board), 16
    wide = PRINT - 2 * inset
    whole = frame.whole(board, wide)
    lines = key.Key(board, wide, PRINT_TYPE)
    lines.contents(everyone)
    lines.meanings(coast, [whole])
    foot = lines.height + inset
    top = foot + whole.size[1] + MARGIN
    file = io.BytesIO()
    canvas = _page(file, (PRINT, top + 24 + inset), board.title, compressed=True)
    drawing.title(canvas, board.title, (inset, top, wide, 24), 12)
    _hexes(canvas, board, coast, whole._replace(origin=(inset, foot)), everyone).names(coast)
    lines.draw(canvas, inset, foot)
    canvas.save()
    return file.getvalue()


def _for_a_phone(board: HexBoard, around: Hex | None) -> bytes:
    coast, everyone = coast_of(board), stacks(board)
    whole = frame.whole(board, PHONE, TALLEST_BOARD)
    if around is None:
        frames = frame.close_ups(board, whole, PHONE - 2)
    else:
        frames = [frame.close_up([around], whole, PHONE - 2, frame.MOST_ROWS + 2)]
    keys = [key.Key(board, PHONE - 2 * MARGIN, PHONE_TYPE) for _ in range(len(frames) + 1)]
    left = everyone
    for each, lines in zip(frames, keys, strict=False):
        lines.contents([stack for stack in left if stack.hex in each.hexes])
        lines.reaches(_reaches(board, each))
        left = [stack for stack in left if stack.hex not in each.hexes]
    keys[-1].elsewhere(left)
    keys[-1].meanings(coast, frames)

    y = sum(BAND + each.size[1] + MARGIN for each in (whole, *frames)) - MARGIN
    y += sum(lines.height for lines in keys)
    file = io.BytesIO()
    # The page is rasterised at once, so compressing it would be wasted.
    canvas = _page(file, (PHONE, y), board.title, compressed=False)
    drawing.title(canvas, board.title, (0, y - BAND, PHONE, BAND), PHONE_TYPE)
    y -= BAND + whole.size[1]
    _whole(canvas, board, coast, _centred(whole, y), everyone, frames)
    for n, (each, lines) in enumerate(zip(frames, keys, strict=False)):
        zones = dict.fromkeys(board.zones.get(s.hex, "") for s in everyone if s.hex in each.hexes)
        names = [f"{coast.zones[z]} ({z})" if z in coast.zones else z for z in zones]
        caption = f"{_letter(n)}   {', '.join(names)}"
        drawing.title(canvas, caption, (0, y - BAND, PHONE, BAND), PHONE_TYPE)
        y -= BAND + MARGIN + each.size[1]
        _hexes(canvas, board, coast, _centred(each, y), everyone, _reaches(board, each))
        lines.draw(canvas, MARGIN, y)
        y -= lines.height
    keys[-1].draw(canvas, MARGIN, y)
    canvas.save()
    return file.getvalue()


def _page(file: io.BytesIO, size: tuple[float, float], title: str, compressed: bool) -> Canvas:
    canvas = drawing.page(file, size, title, compressed)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    return canvas


def _centred(shown: Frame, bottom: float) -> Frame:
    return shown._replace(origin=((PHONE - shown.size[0]) / 2, bottom))


def _letter(number: int) -> str:
    return chr(ord("A") + number)


def _reaches(board: HexBoard, shown: Frame) -> list[Reach]:
    """Each side's first of each kind."""
    found: dict[tuple[str, str], Reach] = {}
    for reach in board.reaches:
        if reach.hex in shown.hexes:
            found.setdefault((reach.side, reach.kind), reach)
    return list(found.values())[:MOST_REACHES]


def _hexes(
    canvas: Canvas,
    board: HexBoard,
    coast: Coast,
    shown: Frame,
    everyone: Sequence[Stack],
    reaches: Sequence[Reach] = (),
) -> pieces.Lettering:
    with ground.window(canvas, shown):
        ground.draw(canvas, board, coast, shown)
        for reach in reaches:
            ground.reach(canvas, shown, reach, livery(board, reach.side).colour)
        canvas.setStrokeAlpha(0.55)  # so that a number can be read through a trail
        canvas.saveState()
        canvas.setFillAlpha(0.55)
        pieces.trails(canvas, board, shown, shown.scale / 20, gap=0.42)
        canvas.restoreState()
        ground.trim(canvas, shown)
    lettering = pieces.Lettering(canvas, board, shown)
    lettering.draw(everyone)
    return lettering


def _whole(
    canvas: Canvas,
    board: HexBoard,
    coast: Coast,
    whole: Frame,
    everyone: Sequence[Stack],
    frames: Sequence[Frame],
) -> None:
    """The board in small, with every stack and the outline of each close-up."""
    with ground.window(canvas, whole):
        ground.land(canvas, board, coast, whole)
        pieces.trails(canvas, board, whole, 0.7, gap=0.3)
        for n, each in enumerate(frames):
            (left, low), (right, high) = (
                whole.place(*each.bounds[:2]),
                whole.place(*each.bounds[2:]),
            )
            corners = [(left, low), (right, low), (right, high), (left, high)]
            drawing.stroke(canvas, drawing.path(corners) + "h ", NAVY, 1)
            tab = [(left, high), (left + 11, high), (left + 11, high - 11), (left, high - 11)]
            drawing.fill(canvas, drawing.path(tab), NAVY)
            drawing.text(canvas, (left + 5.5, high - 5.5), _letter(n), BOLD, PHONE_TYPE, WHITE, 0.5)
        pieces.dots(canvas, everyone, whole, 3.2)
