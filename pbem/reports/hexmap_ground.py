"""The printed map: sea, land, hexes and their numbers, zone borders and closed hexsides."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import msgspec
from reportlab.pdfgen.canvas import Canvas

from pbem.core.hexes import Hex, centre, label, neighbours
from pbem.core.resources import GAMES
from pbem.core.views import HexBoard
from pbem.reports import hexmap_symbols as symbols
from pbem.reports.hexmap_symbols import Colour, Point, fill, path, stroke

SEA: Colour = (0.9, 0.95, 0.99)
LAND: Colour = (0.91, 0.86, 0.71)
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

_CORNERS = symbols.ring((0, 0), [1 / math.sqrt(3)] * 6)  # side i runs from corner i to i + 1


class Coast(msgspec.Struct):
    """A coast.json. Rings and lines are x, y, x, y ... in hundredths of a hex width."""

    land: list[list[int]]
    borders: list[list[int]]
    names: list[tuple[str, int, int]]
    zones: dict[str, str]


class Frame(NamedTuple):
    """The part of the board that is shown, in hex widths, and where it lies on the page."""

    west: float
    south: float
    east: float
    north: float
    scale: float  # points to a hex width
    origin: Point

    def place(self, x: float, y: float) -> Point:
        left, bottom = self.origin
        return left + (x - self.west) * self.scale, bottom + (y - self.south) * self.scale

    def at(self, hex: Hex) -> Point:
        return self.place(*centre(hex))

    def shows(self, hex: Hex, margin: float = 0) -> bool:
        x, y = centre(hex)
        return (
            self.west - margin <= x <= self.east + margin
            and self.south - margin <= y <= self.north + margin
        )

    def corners(self, hex: Hex) -> list[Point]:
        x, y = self.at(hex)
        return [(x + dx * self.scale, y + dy * self.scale) for dx, dy in _CORNERS]

    def side(self, hex: Hex, other: Hex) -> str:
        corners, i = self.corners(hex), neighbours(hex).index(other)
        return path([corners[i], corners[(i + 1) % 6]])


@cache
def coast(name: str) -> Coast:
    return msgspec.json.decode((GAMES / name).read_bytes(), type=Coast)


def water(word: str) -> tuple[Colour, str]:
    return WATERS.get(word, ((0.8, 0.86, 0.9), word[:1].upper()))


def draw(canvas: Canvas, board: HexBoard, frame: Frame) -> None:
    terrain = {hex: word for hex, word in sorted(board.terrain.items()) if frame.shows(hex, 0.6)}
    outlines = {hex: frame.corners(hex) for hex in terrain}
    drawing, thin = coast(board.coastline), min(frame.scale, 36) / 50

    def areas(word: str) -> str:
        return "".join([path(outlines[hex]) for hex in terrain if terrain[hex] == word])

    canvas.setFillColorRGB(*SEA)
    canvas.rect(*frame.origin, *frame.place(frame.east, frame.north), stroke=0, fill=1)
    for word in sorted(set(terrain.values()).difference(PLAIN)):
        fill(canvas, areas(word), water(word)[0])
    land = _clipped(drawing.land, frame)
    fill(canvas, land, LAND)
    canvas.saveState()
    canvas.setFillAlpha(0.13)
    fill(canvas, areas("land"), (0.55, 0.42, 0.15))
    canvas.restoreState()
    stroke(canvas, _clipped(drawing.borders, frame), FAINT, thin)
    stroke(canvas, "".join([_grid(hex, outlines) for hex in terrain]), GRID, 0.8 * thin)
    stroke(canvas, land, SHORE, 1.1 * thin)
    for name, x, y in drawing.names:
        at = frame.place(x / 100, y / 100 - 0.1)
        symbols.text(canvas, at, " ".join(name), symbols.REGULAR, 17 * thin, FAINT, 0.5)
    stroke(canvas, _zone_borders(board.zones, terrain, frame), ZONE, 2.4 * thin, ZONE_DASH)
    closed = sorted({(min(pair), max(pair)) for pair in board.closed if pair[0] in terrain})
    stroke(canvas, "".join([frame.side(*pair) for pair in closed]), CLOSED, 4 * thin)
    _numbers(canvas, terrain, frame)


def _grid(hex: Hex, outlines: dict[Hex, list[Point]]) -> str:
    """Three sides, since its neighbours draw the others; all six at the edge."""
    corners = outlines[hex]
    inside = all(other in outlines for other in neighbours(hex)[3:])
    return path(corners[:4] if inside else [*corners, corners[0]])


def _zone_borders(zones: dict[Hex, str], hexes: Iterable[Hex], frame: Frame) -> str:
    return "".join(
        frame.side(hex, other)
        for hex in hexes
        for other in neighbours(hex)[:3]
        if hex in zones and zones.get(other, zones[hex]) != zones[hex]
    )


def _clipped(lines: list[list[int]], frame: Frame) -> str:
    """Drops each point that lies beyond the same edge of the frame as both its neighbours."""
    west, south, east, north = (100 * edge for edge in frame[:4])
    paths = []
    for line in lines:
        xs, ys = line[::2], line[1::2]
        if min(xs) > east or max(xs) < west or min(ys) > north or max(ys) < south:
            continue
        points = list(zip(xs, ys, strict=True))
        beyond = [
            (x < west) | (x > east) << 1 | (y < south) << 2 | (y > north) << 3 for x, y in points
        ]
        runs = zip(points, [-1, *beyond], beyond, [*beyond[1:], -1], strict=False)
        kept = [point for point, before, at, after in runs if not (at and before == at == after)]
        paths.append(path([frame.place(x / 100, y / 100) for x, y in kept]))
    return "".join(paths)


def _numbers(canvas: Canvas, terrain: dict[Hex, str], frame: Frame) -> None:
    size = min(0.235 * frame.scale, 8.5)
    half = symbols.width("00", symbols.REGULAR, size)
    for colour, ashore in ((NUMBERS, False), (FAINT, True)):
        numbers = canvas.beginText()
        numbers.setFont(symbols.REGULAR, size)
        numbers.setFillColorRGB(*colour)
        for hex, word in terrain.items():
            if (word == "land") == ashore:
                x, y = frame.at(hex)
                numbers.setTextOrigin(x - half, y + 0.35 * frame.scale - 0.73 * size)
                numbers.textLine(label(hex))
                if word not in PLAIN:
                    sign = water(word)[1]
                    left = x - symbols.width(sign, symbols.REGULAR, size) / 2
                    numbers.setTextOrigin(left, y - 0.42 * frame.scale)
                    numbers.textLine(sign)
        canvas.drawText(numbers)
