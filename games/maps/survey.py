"""What each hex holds, given the land: terrain, all-land hexsides and double coastlines."""

import math
from dataclasses import dataclass
from functools import cache

import shapely

from pbem.core.hexes import Hex, centre, neighbours

LEAST_WATER = 0.04  # of a square hex width; a hex with less counts as land
LEAST_LAND = 0.002  # a hex with less counts as sea
LEAST_PASSAGE = 0.03  # of a hex width; a hexside with less water is closed
DETOUR = 0.45  # two waters of one hex count as one if they meet within this distance outside it


@dataclass
class Cell:
    terrain: str
    coasts: list[shapely.Geometry]  # its navigable waters: two in a double-coastline hex
    exits: list[set[int]]  # for each of them, the open sides as indexes into DIRECTIONS
    has_land: bool = True


@cache
def corners(hex: Hex) -> list[tuple[float, float]]:
    """Clockwise from the north, so that side i runs from corner i to corner i + 1."""
    x, y = centre(hex)
    angles = [math.radians(60 * i) for i in range(6)]
    return [
        (round(x + math.sin(a) / math.sqrt(3), 6), round(y + math.cos(a) / math.sqrt(3), 6))
        for a in angles
    ]


@cache
def outline(hex: Hex) -> shapely.Polygon:
    return shapely.Polygon(corners(hex))


def survey(hexes: list[Hex], land: shapely.Geometry, spec: dict) -> dict[Hex, Cell]:
    coasts = {int(hex): 2 for hex in spec.get("double", ())}
    coasts |= {int(hex): 0 for hex in spec.get("land", ())}
    opened, closed = (
        {frozenset(map(int, pair.split("-"))) for pair in spec.get(key, ())}
        for key in ("open", "closed")
    )
    cells = {hex: _cell(hex, land, coasts.get(hex, 1)) for hex in hexes}
    for hex, cell in cells.items():
        for side, other in enumerate(neighbours(hex)):
            pair = frozenset((hex, other))
            if other not in cells or pair in closed:
                continue
            edge = shapely.LineString([corners(hex)[side], corners(hex)[(side + 1) % 6]])
            if pair in opened or _passage(edge, cell, cells[other]) >= LEAST_PASSAGE:
                cell.exits[_nearest(edge, cell.coasts)].add(side)
    for cell in cells.values():
        if not any(cell.exits):
            cell.terrain, cell.exits, cell.has_land = "land", [], True
    for hex, cell in cells.items():
        wet = [side for side, other in enumerate(neighbours(hex)) if other in cells]
        if cell.terrain == "sea" and not cell.exits[0].issuperset(wet):
            cell.terrain, cell.has_land = "coast", True
    return cells


def _cell(hex: Hex, land: shapely.Geometry, coasts: int) -> Cell:
    shape = outline(hex)
    around = shape.buffer(DETOUR)
    nearby = shapely.clip_by_rect(land, *around.bounds).buffer(0)
    if shape.intersection(nearby).area < LEAST_LAND:
        return Cell("sea", [shape], [set()], has_land=False)
    whole = shape if coasts > 1 else around
    waters = [part.intersection(shape) for part in shapely.get_parts(whole.difference(nearby))]
    waters.sort(key=lambda water: -water.area)
    waters = [water for water in waters[:coasts] if water.area >= LEAST_WATER]
    return Cell("coast", waters, [set() for _ in waters])


def _passage(edge: shapely.LineString, *cells: Cell) -> float:
    """How much of a hexside has navigable water on both sides."""
    for cell in cells:
        edge = edge.intersection(shapely.union_all(cell.coasts).buffer(1e-4))
    return edge.length


def _nearest(edge: shapely.LineString, waters: list[shapely.Geometry]) -> int:
    """The water that has most of a hexside or, failing that, comes closest to it."""
    claims = [(-edge.intersection(w.buffer(1e-4)).length, edge.distance(w)) for w in waters]
    return claims.index(min(claims))
