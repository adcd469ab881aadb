"""Builds a map's tables and coastline from its TOML file. See docs/maps.md.

python -m games.maps.build countries-10m.json games/maps/mediterranean.toml
"""

import csv
import json
import math
import sys
import tomllib
from pathlib import Path

import numpy as np
import shapely

from games.maps.earth import Warp, countries
from games.maps.survey import Cell, outline, survey
from pbem.core.hexes import DIRECTIONS, Hex, centre, label, neighbours

CREDIT = "Made with Natural Earth (public domain), from world-atlas 2.0.2 by Mike Bostock."
TOLERANCE = 0.015  # of a hex width: how far the drawn coast may stray from the true one
LEAST_ISLAND = 0.002  # of a square hex width


def build(atlas: Path, recipe: Path) -> None:
    spec = tomllib.loads(recipe.read_text(encoding="utf-8"))
    (bottom, top), (left, right) = spec["rows"], spec["columns"]
    hexes = [100 * r + c for r in range(bottom, top + 1) for c in range(left, right + 1)]
    board = shapely.box(*shapely.union_all([outline(hex) for hex in hexes]).buffer(1).bounds)
    anchors = [place for place in spec["bases"] + spec["anchors"] if {"hex", "lat"} <= place.keys()]
    warp = Warp(anchors, spec.get("smoothing", 0))
    states = _states(countries(atlas, warp, spec["reach"], board), spec["countries"])
    land = _land(states, spec, warp)
    cells = survey(hexes, land, spec)
    bases = [_sited(base, cells, warp) for base in spec["bases"]]
    _name_waters(cells, spec.get("waters", ()), warp)
    zones = {hex: _zone(hex, spec["zones"]) for hex in hexes}
    rows = [_hex_row(hex, cells, zones[hex], states, bases, spec) for hex in hexes]

    prefix = f"{recipe.parent.parent}/{spec['output']}"
    _write(f"{prefix}hexes.csv", rows)
    _write(f"{prefix}zones.csv", [_zone_row(zone, zones) for zone in spec["zones"]])
    _write(f"{prefix}bases.csv", [_base_row(base, zones, spec) for base in bases])
    drawing = json.dumps(_drawing(land, states, spec), separators=(",", ":"))
    Path(f"{prefix}coast.json").write_text(drawing + "\n", encoding="utf-8", newline="\n")


def _states(modern: dict, names: dict[str, list[str]]) -> dict:
    """Today's countries joined and renamed into those of the game's year."""
    then = {now: name for name, members in names.items() for now in members}
    states: dict[str, list] = {}
    for name, land in modern.items():
        states.setdefault(then.get(name, name), []).append(land)
    return {name: shapely.union_all(lands) for name, lands in sorted(states.items())}


def _land(states: dict, spec: dict, warp: Warp) -> shapely.Geometry:
    """All land, less the channels: straits and canals widened enough to sail and to see."""
    land = shapely.union_all(list(states.values())).buffer(0.004).buffer(-0.004)
    for channel in spec.get("channels", ()):
        course = shapely.LineString(warp(np.array(channel["course"])[:, ::-1]))
        land = land.difference(course.buffer(channel.get("width", 0.1) / 2))
    return land


def _sited(base: dict, cells: dict[Hex, Cell], warp: Warp) -> dict:
    """A base with no hex takes the nearest that has land and, unless it is an airfield, water."""
    if "hex" in base or "entry" in base:
        return base
    (place,) = warp(np.array([[base["lon"], base["lat"]]]))
    inland = base.get("kind") == "airfield"
    sites = [hex for hex, cell in cells.items() if cell.has_land and (inland or cell.exits)]
    return base | {"hex": label(min(sites, key=lambda hex: math.dist(centre(hex), place)))}


def _name_waters(cells: dict[Hex, Cell], waters: list[dict], warp: Warp) -> None:
    """Renames the terrain of hexes centred in an area, if it is one of those it goes `over`."""
    for water in waters:
        area = shapely.Polygon(warp(np.array(water["area"])[:, ::-1]))
        for hex, cell in cells.items():
            if cell.terrain in water["over"].split() and area.contains(shapely.Point(centre(hex))):
                cell.terrain = water["terrain"]


def _zone(hex: Hex, zones: list[dict]) -> str:
    """The first zone whose outline holds the hex; the last zone takes what is left."""
    for zone in zones[:-1]:
        if _within(hex, zone["outline"]):
            return zone["zone"]
    return zones[-1]["zone"]


def _within(hex: Hex, corners: str) -> bool:
    area = shapely.Polygon([centre(int(corner)) for corner in corners.split()])
    return area.distance(shapely.Point(centre(hex))) < 0.3


def _hex_row(
    hex: Hex, cells: dict[Hex, Cell], zone: str, states: dict, bases: list[dict], spec: dict
) -> dict:
    cell = cells[hex]
    exits = set().union(*cell.exits)
    closed = {side for side, other in enumerate(neighbours(hex)) if other in cells} - exits
    row = {
        "hex": label(hex),
        "terrain": cell.terrain,
        "zone": zone,
        "country": _country(hex, states) if cell.has_land else "",
        "closed": _sides(closed) if cell.exits else "",
        "coasts": "/".join(map(_sides, cell.exits)) if sum(map(bool, cell.exits)) > 1 else "",
    }
    for base in bases:
        if base.get("hex") == row["hex"] and "country" in base:
            row["country"] = base["country"]
    general, *exceptions = spec["source"].split("; ")
    for fact in spec.get("facts", ()):
        if row["hex"] in fact["hexes"].split():
            row |= fact.get("set", {})
            if "source" in fact:
                exceptions.insert(0, fact["source"])  # the first to name a column counts
    return row | {"source": "; ".join([general, *exceptions])}


def _country(hex: Hex, states: dict) -> str:
    shape = outline(hex).buffer(0.05)
    shares = {name: land.intersection(shape).area for name, land in states.items()}
    return max(shares, key=shares.__getitem__) if any(shares.values()) else ""


def _sides(sides: set[int]) -> str:
    return " ".join(DIRECTIONS[side] for side in sorted(sides))


def _zone_row(zone: dict, zones: dict[Hex, str]) -> dict:
    inside = [hex for hex, code in zones.items() if code == zone["zone"]]
    touching = {zones[other] for hex in inside for other in neighbours(hex) if other in zones}
    return {
        "zone": zone["zone"],
        "name": zone["name"],
        "neighbours": " ".join(sorted(touching - {zone["zone"]})),
        "source": zone["source"],
    }


def _base_row(base: dict, zones: dict[Hex, str], spec: dict) -> dict:
    row = spec["base_columns"] | {"country": base["nation"]} | base
    row["zone"] = zones[int(row["hex"] or row["entry"])]
    return {column: row[column] for column in spec["base_columns"]}


def _drawing(land: shapely.Geometry, states: dict, spec: dict) -> dict:
    """Rings and lines as flat lists of x and y, in hundredths of a hex width."""

    def flat(line: shapely.Geometry) -> list[int]:
        return [round(100 * n) for point in line.coords for n in point]

    parts = [p for p in shapely.get_parts(land.simplify(TOLERANCE)) if p.area >= LEAST_ISLAND]
    rings = [
        r for p in parts for r in shapely.get_rings(p) if shapely.Polygon(r).area >= LEAST_ISLAND
    ]
    edges = shapely.union_all([shapely.set_precision(s, 0.001).boundary for s in states.values()])
    inland = shapely.line_merge(edges.intersection(land.buffer(-0.03))).simplify(2 * TOLERANCE)
    return {
        "credit": CREDIT,
        "land": [flat(ring) for ring in rings],
        "borders": [flat(line) for line in shapely.get_parts(inland) if line.length > 0.15],
        "names": [
            [name, *(round(100 * n) for n in centre(int(hex)))]
            for name, hex in spec.get("names", {}).items()
        ],
        "zones": {zone["zone"]: zone["name"] for zone in spec["zones"]},
    }


def _write(path: str, rows: list[dict]) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    for recipe in sys.argv[2:]:
        build(Path(sys.argv[1]), Path(recipe))
