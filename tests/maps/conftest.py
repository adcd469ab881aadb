import csv
from collections import deque

import pytest

from pbem.core.hexes import DIRECTIONS, neighbours
from pbem.resources import GAMES


class Chart:
    """One map's tables, read as docs/maps.md describes them."""

    def __init__(self, prefix):
        def read(table):
            with open(GAMES / f"{prefix}{table}.csv", encoding="utf-8", newline="") as file:
                return list(csv.DictReader(file))

        self.hexes = {int(row["hex"]): row for row in read("hexes")}
        self.bases = {row["name"]: row for row in read("bases")}
        self.zones = {row["zone"]: row for row in read("zones")}
        self.base_hexes = {int(row["hex"]) for row in self.bases.values() if row["hex"]}
        self.water = {hex for hex, row in self.hexes.items() if row["terrain"] != "land"}

    def exits(self, hex):
        closed = self.hexes[hex]["closed"].split()
        around = zip(DIRECTIONS, neighbours(hex), strict=True)
        return {other for way, other in around if way not in closed and other in self.hexes}

    def coasts(self, hex):
        """The hexes that each coast of a hex leads to."""
        if not self.hexes[hex]["coasts"]:
            return [self.exits(hex)]
        beside = dict(zip(DIRECTIONS, neighbours(hex), strict=True))
        groups = self.hexes[hex]["coasts"].split("/")
        return [{beside[way] for way in group.split()} for group in groups]

    def sail(self, start, avoid=()):
        """The distance by sea to every hex in reach."""
        found, seen = {start: 0}, set()
        queue = deque((start, other, 1) for other in self.exits(start))
        while queue:
            came_from, hex, steps = queue.popleft()
            if hex in avoid or (came_from, hex) in seen:
                continue
            seen.add((came_from, hex))
            found.setdefault(hex, steps)
            coast = next(coast for coast in self.coasts(hex) if came_from in coast)
            queue.extend((hex, other, steps + 1) for other in coast)
        return found


@pytest.fixture(scope="session")
def chart():
    return Chart


@pytest.fixture(scope="session")
def med():
    return Chart("sixth-fleet/")
