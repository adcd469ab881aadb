"""The printed map: sea, land, hexes and their numbers, zone borders and closed hexsides.

Its lines are drawn in whole hundredths of a hex width, as the coast is stored, and a row of hexes
at a time. That keeps the page small, and so quick to write and to rasterise.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path

import msgspec
from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex, centre, label, neighbours
from pbem.core.views import HexBoard
from pbem.reports.drawing import REGULAR, Colour, fill, outlined, stroke, text, width
from pbem.reports.hexmap.frame import RIM, Frame

SEA: Colour = (0.9, 0.95, 0.99)
LAND: Colour = (0.91, 0.86, 0.71)
INLAND: Colour = (0.55, 0.42, 0.15)
SHORE: Colour = (0.36, 0.47, 0.55)
GRID: Colour = (0.66, 0.73, 0.78)
NUMBERS: Colour = (0.33, 0.42, 0.5)
FAINT: Colour = (0.52, 0.46, 0.34)
ZONE: Colour = (0.48, 0.3, 0.62)
CLOSED: Colour = (0.3, 0.2, 0.1)
ZONE_DASH = (2.2, 1.8)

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

SMALLEST_NUMBER = 5.1  # points, for a hex number to be read in a picture

HEX = 100  # a hex's width, in the units that lines are drawn in
_RISE = HEX / math.sqrt(12)  # half of an upright side
# Clockwise from the top, so that side i runs from corner i to the next and faces neighbour i.
_CORNERS = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))


class Coast(msgspec.Struct):
    """A coast.json. Rings and lines are x, y, x, y ... in hundredths of a hex width."""

    land: list[list[int]]
    borders: list[list[int]]
    names: list[tuple[str, int, int]]
    zones: dict[str, str]


@cache
def coast(file: Path) -> Coast:
    return msgspec.json.decode(file.read_bytes(), type=Coast)


def water(word: str) -> tuple[Colour, str]:
    return WATERS.get(word, ((0.8, 0.86, 0.9), word[:1].upper()))


def draw(canvas: Canvas, board: HexBoard, frame: Frame) -> None:
    terrain = {hex: word for hex, word in sorted(board.terrain.items()) if frame.shows(hex, RIM)}
    chart, thin = coast(board.coastline), min(frame.scale, 36) / 50
    hair = thin * HEX / frame.scale

    def areas(named: dict[Hex, str], name: str) -> str:
        return "".join(map(_outline, _runs(hex for hex in terrain if named.get(hex) == name)))

    canvas.setFillColorRGB(*SEA)
    canvas.rect(*frame.origin, *frame.place(frame.east, frame.north), stroke=0, fill=1)
    with _on_the_board(canvas, frame):
        for word in sorted(set(terrain.values()).difference(PLAIN)):
            fill(canvas, areas(terrain, word), water(word)[0])
        canvas.setLineCap(0)  # on a hairline, round ends and joins cost much and cannot be seen
        canvas.setLineJoin(2)
        outlined(canvas, _in_view(chart.land, frame), LAND, SHORE, 1.1 * hair)
        canvas.setFillAlpha(0.13)
        fill(canvas, areas(terrain, "land"), INLAND)
        stroke(canvas, _in_view(chart.borders, frame), FAINT, hair)
        for run in _runs(terrain):
            stroke(canvas, _grid(run, terrain), GRID, 0.8 * hair)
        for zone, sky in board.weather.items():  # over the grid, which would vanish in it
            canvas.setFillAlpha(SKIES[sky])
            fill(canvas, areas(board.zones, zone), CLOUD)
        canvas.setLineCap(1)
        stroke(canvas, _zone_borders(board.zones, terrain), ZONE, 2.4 * hair, ZONE_DASH)
        closed = sorted({(min(pair), max(pair)) for pair in board.closed if pair[0] in terrain})
        stroke(canvas, "".join([_side(*pair) for pair in closed]), CLOSED, 4 * hair)
    for name, x, y in chart.names:
        at = frame.place(x / HEX, y / HEX - 0.1)
        text(canvas, at, " ".join(name), REGULAR, 17 * thin, FAINT, 0.5)
    _numbers(canvas, terrain, frame)


@contextmanager
def _on_the_board(canvas: Canvas, frame: Frame) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(*frame.place(0, 0))
    canvas.scale(frame.scale / HEX, frame.scale / HEX)
    yield
    canvas.restoreState()


def _line(numbers: Sequence[int]) -> str:
    """Through the points x, y, x, y ..."""
    return ("%d %d m " + "%d %d l " * (len(numbers) // 2 - 1)) % tuple(numbers)


def _corners(run: Sequence[Hex], *which: int) -> list[int]:
    """These corners of each hex in turn, along a row, as x, y, x, y ..."""
    x, y = centre(run[0])
    offsets = [_CORNERS[corner % 6] for corner in which]
    first = [(round(HEX * (x + dx / 2)), round(HEX * y + _RISE * dy)) for dx, dy in offsets]
    return [n for hex in run for px, py in first for n in (px + HEX * (hex - run[0]), py)]


def _runs(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """Sorted hexes, parted into unbroken runs from west to east."""
    numbered = groupby(enumerate(hexes), lambda each: each[1] - each[0])
    return [[hex for _, hex in run] for _, run in numbered]


def _outline(run: Sequence[Hex]) -> str:
    top = _corners(run[:1], 4, 5) + _corners(run, 0, 1)
    return _line(top + _corners(run[::-1], 2, 3))


def _side(hex: Hex, other: Hex) -> str:
    facing = neighbours(hex).index(other)
    return _line(_corners([hex], facing, facing + 1))


def _grid(run: Sequence[Hex], terrain: dict[Hex, str]) -> str:
    """A row draws its top and its uprights, and its foot only where no row lies below."""
    top = _line(_corners(run[:1], 5) + _corners(run, 0, 1))
    ends = _corners(run[:1], 4, 5) + _corners(run, 1, 2)
    uprights = [_line(ends[n : n + 4]) for n in range(0, len(ends), 4)]
    foot = [
        _side(hex, below) for hex in run for below in neighbours(hex)[2:4] if below not in terrain
    ]
    return "".join([top, *uprights, *foot])


def _zone_borders(zones: dict[Hex, str], hexes: Iterable[Hex]) -> str:
    return "".join(
        _side(hex, other)
        for hex in hexes
        if (zone := zones.get(hex)) is not None
        for other in neighbours(hex)[:3]
        if zones.get(other, zone) != zone
    )


def _in_view(lines: list[list[int]], frame: Frame) -> str:
    west, south, east, north = (HEX * edge for edge in frame[:4])

    def shows(xs: list[int], ys: list[int]) -> bool:
        return min(xs) <= east and max(xs) >= west and min(ys) <= north and max(ys) >= south

    return "".join([_line(line) for line in lines if shows(line[::2], line[1::2])])


def _numbers(canvas: Canvas, terrain: dict[Hex, str], frame: Frame) -> None:
    size = min(max(0.235 * frame.scale, SMALLEST_NUMBER), 8.5)
    canvas.saveState()
    for colour, ashore in ((NUMBERS, False), (FAINT, True)):
        numbers = canvas.beginText()
        numbers.setFont(REGULAR, size)
        numbers.setFillColorRGB(*colour)
        numbers.setWordSpace(
            frame.scale - width("0000 0", REGULAR, size) + width("0", REGULAR, size)
        )
        for run in _runs(hex for hex, word in terrain.items() if (word == "land") == ashore):
            x, y = frame.at(run[0])
            left = x - width("00", REGULAR, size)
            numbers.setTextOrigin(left, y + 0.35 * frame.scale - 0.73 * size)
            numbers.textLine(" ".join(map(label, run)))
        canvas.drawText(numbers)
    canvas.restoreState()
    for hex, word in terrain.items():
        if word not in PLAIN:
            x, y = frame.at(hex)
            at = x, y - 0.42 * frame.scale + 0.365 * size
            text(canvas, at, water(word)[1], REGULAR, size, NUMBERS, 0.5)
