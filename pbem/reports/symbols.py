"""The symbols of units, bases and trails.

Shapes follow naval plots, so that colour is never needed: the first side is round and the second
pointed; a ship is the whole shape, an aircraft its upper half and a submarine its lower half.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from pbem.core.views import Point
from pbem.reports.drawing import (
    AMBER,
    GREY,
    INK,
    WHITE,
    Colour,
    fill,
    path,
    ring,
    shape,
    stroke,
)


class Livery(NamedTuple):
    colour: Colour
    corners: int  # of its shape
    reach: float  # from centre to corner, so that all shapes look the same size


LIVERIES = (Livery((0.06, 0.25, 0.6), 16, 1), Livery((0.76, 0.13, 0.13), 4, 1.25))
NEUTRAL = Livery(GREY, 6, 1.05)

DASHES: dict[str, tuple[float, ...]] = {"submarine": (2.5, 2), "air": (0.01, 2)}


def unit(canvas: Canvas, at: Point, size: float, livery: Livery, kind: str) -> None:
    x, y = at
    points = ring((0, 0), [size * livery.reach] * livery.corners)
    if kind != "surface":
        up = 1 if kind == "air" else -1
        half = sorted(point for point in points if point[1] > -1e-6)
        points = [(1.12 * px, up * (1.38 * py - 0.7 * size)) for px, py in half]
    shape(canvas, [(x + px, y + py) for px, py in points], livery.colour, WHITE, size / 7)


def highlight(canvas: Canvas, at: Point, wide: float, size: float) -> None:
    """Behind the name of a detected unit."""
    left, right = at[0] - 0.1 * size, at[0] + wide + 0.1 * size
    foot, head = at[1] - 0.6 * size, at[1] + 0.55 * size
    fill(canvas, path([(left, foot), (right, foot), (right, head), (left, head)]), (1, 0.92, 0.55))
    stroke(canvas, path([(left, foot), (right, foot)]), INK, size / 16, (1.6, 2.6))


def damage(canvas: Canvas, at: Point, size: float) -> None:
    shape(canvas, ring(at, [size, size / 2] * 8), (1, 0.55, 0.1), INK, size / 8)


def objective(canvas: Canvas, at: Point, size: float) -> None:
    shape(canvas, ring(at, [size, 0.42 * size] * 5), AMBER, INK, size / 10)


def marker(canvas: Canvas, at: Point, size: float, livery: Livery) -> None:
    """A pennant."""
    x, y = at
    flag = [(x - size / 2, y + size), (x + size, y + size / 2), (x - size / 2, y)]
    shape(canvas, flag, livery.colour, WHITE, size / 7)
    stroke(canvas, path([flag[0], (x - size / 2, y - size)]), INK, size / 5)


def base(canvas: Canvas, at: Point, size: float, livery: Livery, kind: str = "") -> None:
    """An anchor, an aeroplane for an airfield, or a gun for coastal defenses."""
    if kind == "both":
        base(canvas, (at[0] + 0.9 * size, at[1]), 0.9 * size, livery, "airfield")
        base(canvas, (at[0] - 0.9 * size, at[1]), 0.9 * size, livery)
        return
    shape(canvas, ring(at, [size * livery.reach] * livery.corners), WHITE, livery.colour, size / 6)
    lines = {"airfield": _AEROPLANE, "defense": _GUN}.get(kind, _ANCHOR)
    drawn = [path([(at[0] + x * size, at[1] + y * size) for x, y in line]) for line in lines]
    stroke(canvas, "".join(drawn), livery.colour, size / 5)


_Glyph = tuple[tuple[Point, ...], ...]
_ANCHOR: _Glyph = (
    ((0, 0.65), (0, -0.62)),
    ((-0.28, 0.32), (0.28, 0.32)),
    ((-0.55, -0.15), (-0.35, -0.47), (0, -0.62), (0.35, -0.47), (0.55, -0.15)),
)
_GUN: _Glyph = (
    ((-0.45, -0.35), (-0.35, 0), (0.1, 0), (0.25, -0.35), (-0.45, -0.35)),
    ((-0.05, 0), (0.45, 0.42)),
)
_AEROPLANE: _Glyph = (
    ((0, 0.68), (0, -0.5)),
    ((-0.62, -0.08), (0, 0.25), (0.62, -0.08)),
    ((-0.24, -0.6), (0, -0.45), (0.24, -0.6)),
)


def trail(
    canvas: Canvas, points: Sequence[Point], size: float, livery: Livery, kind: str, gap: float = 0
) -> None:
    """An arrow from the side's shape that stops `gap` short of its last point."""
    (x0, y0), (x1, y1) = points[-2:]
    length = math.hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length

    def back(along: float, across: float = 0) -> Point:
        return x1 - dx * (gap + along) - dy * across, y1 - dy * (gap + along) + dx * across

    line = path([*points[:-1], back(min(3 * size, length - gap))])
    if kind == "attack":
        stroke(canvas, line, livery.colour, 1.7 * size)
        stroke(canvas, line, AMBER, 0.75 * size)
    else:
        stroke(canvas, line, livery.colour, size, DASHES.get(kind, ()))
    head = [back(0), back(4 * size, 1.9 * size), back(3 * size), back(4 * size, -1.9 * size)]
    inner, rim = (AMBER, livery.colour) if kind == "attack" else (livery.colour, WHITE)
    shape(canvas, head, inner, rim, size / 2.5)
    start = ring(points[0], [1.4 * size * livery.reach] * livery.corners)
    shape(canvas, start, WHITE, livery.colour, size / 1.6)
