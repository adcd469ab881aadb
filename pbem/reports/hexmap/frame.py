"""The part of a hex board that a picture shows, and where it lies on the page."""

from collections.abc import Iterable
from typing import NamedTuple

from pbem.core.hexes import Hex, centre
from pbem.core.views import HexBoard, Point

SMALLEST_VIEW = (13.0, 8.0)  # in hex widths
SURROUNDS = 2.0
RIM = 0.6  # takes in the whole of a hex
FEW_OBJECTIVES = 6  # so few belong to the action; more would always frame the whole board

Bounds = tuple[float, float, float, float]  # west, south, east, north


class Frame(NamedTuple):
    west: float  # in hex widths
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


def whole(board: HexBoard) -> Bounds:
    return _around(board.terrain, RIM)


def action(board: HexBoard) -> Bounds:
    """The vessels and the latest trails, with their surroundings."""
    edge = whole(board)
    hexes = [counter.hex for counter in board.counters if counter.kind != "air"]
    hexes += [hex for trail in board.trails for hex in trail.hexes]
    if not hexes:
        return edge
    objectives = [place.hex for place in board.places if place.objective]
    hexes += objectives if len(objectives) <= FEW_OBJECTIVES else []
    west, south, east, north = _around(hexes, SURROUNDS)
    south, north = _widen(south, north, SMALLEST_VIEW[1], edge[1], edge[3])
    west, east = _widen(west, east, max(SMALLEST_VIEW[0], north - south), edge[0], edge[2])
    return west, south, east, north


def _around(hexes: Iterable[Hex], margin: float) -> Bounds:
    xs, ys = zip(*map(centre, hexes), strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _widen(low: float, high: float, least: float, first: float, last: float) -> tuple[float, float]:
    """A span of at least `least`, moved or cut to lie between `first` and `last`."""
    low, high = max(low, first), min(high, last)
    span = min(max(high - low, least), last - first)
    low = min(max((low + high - span) / 2, first), last - span)
    return low, low + span
