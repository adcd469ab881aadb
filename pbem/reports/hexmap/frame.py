"""The parts of a hex board that a picture shows, and where they lie on the page."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pbem.core.hexes import Hex, centre, distance
from pbem.core.views import HexBoard, Point

ROW = math.sqrt(3) / 2  # from one row to the next, in hex widths
TIP = 1 / math.sqrt(3)  # from the centre of a hex to its top

ACROSS = 10  # hexes in a row of a close-up
FEWEST_ROWS, MOST_ROWS = 5, 9
ROWS_IN_ALL = 19  # of all close-ups, so that the picture is about two screens long
NEAR = 8  # enemy vessels within so many hexes may soon fight
FEW_OBJECTIVES = 6  # so few belong to the action
MAIN_FORCE = 20  # the weight that is added for it
OBJECTIVE = 0.5  # its weight, which is too little for a close-up of its own

Bounds = tuple[float, float, float, float]  # west, south, east, north, in hex widths


class Frame(NamedTuple):
    """Some whole hexes, on the page."""

    hexes: dict[Hex, Point]  # with their centres, by rows from the south-west
    bounds: Bounds
    scale: float  # points to a hex width
    origin: Point = (0, 0)

    @property
    def size(self) -> Point:
        west, south, east, north = self.bounds
        return (east - west) * self.scale, (north - south) * self.scale

    def place(self, x: float, y: float) -> Point:
        (left, bottom), (west, south, _, _) = self.origin, self.bounds
        return left + (x - west) * self.scale, bottom + (y - south) * self.scale

    def at(self, hex: Hex) -> Point:
        return self.place(*centre(hex))


def whole(board: HexBoard, wide: float, high: float = math.inf) -> Frame:
    """The board, as large as fits."""
    hexes = dict(sorted(((hex, centre(hex)) for hex in board.terrain), key=lambda h: h[1][::-1]))
    west, south, east, north = bounds = _around(hexes.values())
    return Frame(hexes, bounds, min(wide / (east - west), high / (north - south)))


def close_ups(board: HexBoard, everything: Frame, wide: float) -> list[Frame]:
    """Where the action is, the most pressing first."""
    left, frames, room = _interest(board), list[Frame](), ROWS_IN_ALL
    while left and room >= FEWEST_ROWS:
        group = _best_group(left, min(room, MOST_ROWS))
        frames.append(close_up(group, everything, wide))
        room -= len({y for _, y in frames[-1].hexes.values()})
        left = {hex: weight for hex, weight in left.items() if hex not in frames[-1].hexes}
        if max(left.values(), default=0) <= OBJECTIVE:
            break
    return frames


def close_up(hexes: Iterable[Hex], everything: Frame, wide: float, rows: int = 0) -> Frame:
    """These hexes in the middle of their surroundings, as far as the edge of the board allows."""
    west, south, east, north = _around(map(centre, hexes))
    rows = rows or min(max(round((north - south) / ROW) + 2, FEWEST_ROWS), MOST_ROWS)
    edge = everything.bounds
    first = _start((west + east) / 2, ACROSS - 1, edge[0] + 0.5, edge[2] - 0.5, 0.5)
    lowest = _start((south + north) / 2, (rows - 1) * ROW, edge[1] + TIP, edge[3] - TIP, ROW)
    shown = {
        hex: (x, y)
        for hex, (x, y) in everything.hexes.items()
        if -0.1 < x - first < ACROSS - 0.9 and -0.1 < (y - lowest) / ROW < rows - 0.9
    }
    return Frame(shown, _around(shown.values()), wide / ACROSS)


def _start(middle: float, span: float, least: float, most: float, step: float) -> float:
    """Where a span about that middle begins, a whole number of steps from `least`."""
    return least + step * max(0, round((min(middle - span / 2, most - span) - least) / step))


def _around(centres: Iterable[Point]) -> Bounds:
    xs, ys = zip(*centres, strict=True)
    return min(xs) - 0.5, min(ys) - TIP, max(xs) + 0.5, max(ys) + TIP


def _interest(board: HexBoard) -> dict[Hex, float]:
    """Each side's main force counts most, then attacks, then vessels, the more so near an enemy."""
    weights: dict[Hex, float] = {}
    fleets = Counter((c.side, c.hex) for c in board.counters if c.kind != "air")
    for (side, hex), count in fleets.items():
        gap = min((distance(hex, at) for other, at in fleets if other != side), default=NEAR)
        weights[hex] = weights.get(hex, 0) + count**0.8 * (1 + max(NEAR - gap, 0) / 3)
    for side in board.sides:  # The board lists the most valuable counters first.
        for hex in [at for owner, at in fleets if owner == side][:1]:
            weights[hex] += MAIN_FORCE
    for trail in board.trails:
        if trail.hexes and trail.kind != "air":
            end = trail.hexes[-1]
            weights[end] = weights.get(end, 0) + (10 if trail.kind == "attack" else 1)
    objectives = [place.hex for place in board.places if place.objective]
    if len(objectives) <= FEW_OBJECTIVES:
        weights = dict.fromkeys(objectives, OBJECTIVE) | weights
    return {hex: weight for hex, weight in sorted(weights.items()) if hex in board.terrain}


def _best_group(weights: dict[Hex, float], rows: int) -> list[Hex]:
    """The weightiest hexes that fit in one close-up, with a hex to spare on every side."""
    spots = [(hex, *centre(hex)) for hex in weights]
    wide, high = ACROSS - 2.9, (rows - 2.9) * ROW
    strips = [[s for s in spots if 0 <= s[1] - x < wide] for x in sorted({s[1] for s in spots})]
    groups = (
        [hex for hex, _, y in strip if 0 <= y - foot < high]
        for strip in strips
        for _, _, foot in strip
    )
    return max(groups, key=lambda group: sum(map(weights.__getitem__, group)))
