"""The printed map: sea, land, hexes, zone borders and closed hexsides, and the edges of a reach.

Its lines are drawn in whole hundredths of a hex width, as the coast is stored, and a row of hexes
at a time. That keeps the page small, and so quick to write and to rasterise.
"""

import math
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex, centre, distance, neighbours
from pbem.core.views import HexBoard, Point, Reach
from pbem.reports.drawing import AMBER, WHITE, Colour, fill, outlined, stroke
from pbem.reports.hexmap.coast import Coast
from pbem.reports.hexmap.frame import Frame

SEA: Colour = (0.9, 0.95, 0.99)
LAND: Colour = (0.91, 0.86, 0.71)
INLAND: Colour = (0.55, 0.42, 0.15)
SHORE: Colour = (0.45, 0.55, 0.62)
GRID: Colour = (0.62, 0.7, 0.76)
FAINT: Colour = (0.45, 0.39, 0.27)
ZONE: Colour = (0.48, 0.3, 0.62)
CLOSED: Colour = (0.3, 0.2, 0.1)
ZONE_DASH = (2.2, 1.8)
REPAINTED: dict[str, Colour] = {"sea": SEA, "coast": (0.9, 0.92, 0.84), "land": LAND}

PLAIN = ("sea", "coast", "land")
WATERS: dict[str, tuple[Colour, str]] = {  # a tint, and a sign for print without colour
    "shallow": ((0.76, 0.91, 0.92), "~"),
    "shoal": ((0.74, 0.88, 0.76), ":::"),
    "restricted": ((0.7, 0.8, 0.94), "^^"),
    "fjord": ((0.62, 0.72, 0.88), "F"),
    "ice": ((1, 1, 1), "* *"),
}
CLOUD: Colour = (0.2, 0.22, 0.3)
SKIES = {"squall": 0.14, "storm": 0.3}  # how dark a zone is shaded
REACH_DASHES: dict[str, tuple[float, ...]] = {"SSM": (), "CAP": (3, 2.5), "detection": (0.01, 2)}

HEX = 100  # a hex's width, in the units that lines are drawn in
STRETCH = 48  # points of a coast
_RISE = HEX / math.sqrt(12)  # half of an upright side
# Clockwise from the top, so that side i runs from corner i to the next and faces neighbour i.
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))

Run = list[Point]  # the centres of hexes that adjoin in a row, from the west


def water(word: str) -> tuple[Colour, str]:
    return WATERS.get(word, ((0.8, 0.86, 0.9), word[:1].upper()))


@contextmanager
def window(canvas: Canvas, frame: Frame) -> Iterator[None]:
    """Nothing is drawn outside the frame."""
    canvas.saveState()
    area = canvas.beginPath()
    area.rect(*frame.origin, *frame.size)
    canvas.clipPath(area, stroke=0)
    yield
    canvas.restoreState()


def land(canvas: Canvas, board: HexBoard, coast: Coast, frame: Frame) -> None:
    """Sea, land and weather, which is all that a small picture of the board can show."""
    with _on_the_board(canvas, frame):
        _land(canvas, coast, frame, "".join(map(_line, coast.land)), 0.4 * HEX / frame.scale)
        _weather(canvas, board, frame)


def draw(canvas: Canvas, board: HexBoard, coast: Coast, frame: Frame) -> None:
    terrain, hair = board.terrain, 1.7
    with _on_the_board(canvas, frame):
        _land(canvas, coast, frame, _in_view(coast.land, frame), hair)
        canvas.setFillAlpha(0.7)
        for word in sorted({terrain[hex] for hex in frame.hexes}.difference(PLAIN)):
            fill(canvas, _area(frame, terrain, word), water(word)[0])
        canvas.setFillAlpha(0.13)
        fill(canvas, _area(frame, terrain, "land"), INLAND)
        stroke(canvas, _in_view(coast.borders, frame), FAINT, hair / 2)
        stroke(canvas, _grid(frame), GRID, hair)
        _weather(canvas, board, frame)  # over the grid, which would vanish in it
        canvas.setLineCap(1)
        goals = [[centre(place.hex)] for place in board.places if place.objective]
        stroke(canvas, "".join(_outline(goal) + "h " for goal in goals), AMBER, 4 * hair)
        stroke(canvas, _zone_borders(board.zones, frame.hexes), ZONE, 2.2 * hair, ZONE_DASH)
        closed = sorted({(min(pair), max(pair)) for pair in board.closed})
        shown = [_side(a, b) for a, b in closed if a in frame.hexes or b in frame.hexes]
        stroke(canvas, "".join(shown), CLOSED, 4 * hair)


def trim(canvas: Canvas, frame: Frame) -> None:
    """Blank whatever lies outside the frame's whole hexes."""
    outlines = "".join(map(_outline, _runs(frame.hexes.values())))
    with _on_the_board(canvas, frame):
        fill(canvas, _rectangle(frame) + outlines, WHITE)


def reach(canvas: Canvas, frame: Frame, shown: Reach, colour: Colour) -> None:
    """Just inside the outer hexsides, so that it hides no border and no other reach."""
    sides = [
        _side(hex, other, inset=0.04)
        for hex in frame.hexes
        if distance(hex, shown.hex) == shown.hexes
        for other in neighbours(hex)
        if distance(other, shown.hex) > shown.hexes
    ]
    with _on_the_board(canvas, frame):
        canvas.setLineCap(1)
        canvas.setStrokeAlpha(0.7)
        stroke(canvas, "".join(sides), colour, 3.6, REACH_DASHES[shown.kind])


def _land(canvas: Canvas, coast: Coast, frame: Frame, shores: str, hair: float) -> None:
    if coast.land:
        fill(canvas, _rectangle(frame), SEA)
        outlined(canvas, shores, LAND, SHORE, hair)
    for kind, colour in REPAINTED.items() if coast.repainted else ():
        fill(canvas, _area(frame, coast.repainted, kind), colour)


def _weather(canvas: Canvas, board: HexBoard, frame: Frame) -> None:
    for zone, sky in board.weather.items():
        canvas.setFillAlpha(SKIES[sky])
        fill(canvas, _area(frame, board.zones, zone), CLOUD)


@contextmanager
def _on_the_board(canvas: Canvas, frame: Frame) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(*frame.place(0, 0))
    canvas.scale(frame.scale / HEX, frame.scale / HEX)
    canvas.setLineCap(0)  # on a hairline, round ends and joins cost much and cannot be seen
    canvas.setLineJoin(2)
    yield
    canvas.restoreState()


def _rectangle(frame: Frame) -> str:
    west, south, east, north = (round(HEX * edge) for edge in frame.bounds)
    return f"{west - 9} {south - 9} {east - west + 18} {north - south + 18} re "


def _line(numbers: Sequence[int]) -> str:
    """Through the points x, y, x, y ..."""
    return ("%d %d m " + "%d %d l " * (len(numbers) // 2 - 1)) % tuple(numbers)


def _corners(run: Run, *which: int, size: float = 1) -> list[int]:
    """These corners of each hex in turn, along a row, as x, y, x, y ..."""
    offsets = [_CORNERS[corner % 6] for corner in which]
    y = HEX * run[0][1]
    steps = [(size * HEX * dx / 2, round(y + size * _RISE * dy)) for dx, dy in offsets]
    return [n for x, _ in run for dx, level in steps for n in (round(HEX * x + dx), level)]


def _runs(centres: Iterable[Point]) -> list[Run]:
    runs: list[Run] = []
    for x, y in centres:
        if runs and runs[-1][-1] == (x - 1, y):
            runs[-1].append((x, y))
        else:
            runs.append([(x, y)])
    return runs


def _area(frame: Frame, named: Mapping[Hex, str], name: str) -> str:
    """The hexes in the frame that have this name."""
    centres = (at for hex, at in frame.hexes.items() if named.get(hex) == name)
    return "".join(map(_outline, _runs(centres)))


def _outline(run: Run) -> str:
    top = _corners(run[:1], 4, 5) + _corners(run, 0, 1)
    return _line(top + _corners(run[::-1], 2, 3))


def _side(hex: Hex, other: Hex, inset: float = 0) -> str:
    facing = neighbours(hex).index(other)
    return _line(_corners([centre(hex)], facing, facing + 1, size=1 - inset))


def _grid(frame: Frame) -> str:
    """A row draws its top and its uprights, and its foot only where no row lies below."""
    lines = []
    for run in _runs(frame.hexes.values()):
        lines.append(_line(_corners(run[:1], 5) + _corners(run, 0, 1)))
        ends = _corners(run[:1], 4, 5) + _corners(run, 1, 2)
        lines += [_line(ends[n : n + 4]) for n in range(0, len(ends), 4)]
    return "".join(lines) + _feet(frame.hexes, frame.hexes)


def _feet(hexes: Iterable[Hex], shown: Container[Hex]) -> str:
    return "".join(
        _side(hex, below) for hex in hexes for below in neighbours(hex)[2:4] if below not in shown
    )


def _zone_borders(zones: Mapping[Hex, str], hexes: Iterable[Hex]) -> str:
    return "".join(
        _side(hex, other)
        for hex in hexes
        if (zone := zones.get(hex)) is not None
        for other in neighbours(hex)[:3]
        if zones.get(other, zone) != zone
    )


def _in_view(lines: list[list[int]], frame: Frame) -> str:
    west, south, east, north = (HEX * edge for edge in frame.bounds)

    def shows(line: list[int]) -> bool:
        xs, ys = line[::2], line[1::2]
        return min(xs) <= east and max(xs) >= west and min(ys) <= north and max(ys) >= south

    def shortened(line: list[int]) -> list[int]:
        """A stretch that lies wholly outside the frame is drawn straight."""
        kept = line[:2]
        for start in range(0, len(line) - 2, 2 * STRETCH):
            stretch = line[start : start + 2 * STRETCH + 2]
            kept += stretch[2:] if shows(stretch) else stretch[-2:]
        return kept

    return "".join([_line(shortened(line)) for line in lines if shows(line)])
