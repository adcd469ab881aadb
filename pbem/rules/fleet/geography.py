"""The map: terrain, zones, bases, and the ways through them."""

import heapq
import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from pbem.core.components import Row, rows
from pbem.core.hexes import DIRECTIONS, Hex, Numbering, centre, distance, neighbours

Berth = tuple[Hex, int]
"""A hex, and which of its coasts (5.2). Most hexes have only coast 0."""

OFF_MAP = 9000
"""Off-map airfields are numbered from here, far from the map and from each other."""


_USUAL = Numbering()


def is_off_map(hex: Hex) -> bool:
    return OFF_MAP <= hex <= 9999


def is_within(a: Hex, b: Hex, hexes: int) -> bool:
    """An off-map airfield is near nothing but itself, whatever number it goes by."""
    return a == b or (distance(a, b) <= hexes and not is_off_map(a) and not is_off_map(b))


class Base(NamedTuple):
    name: str
    hex: Hex
    nation: str
    row: Row


class Geography:
    def __init__(self, hexes: str, bases: str, zones: str, numbering: Numbering = _USUAL) -> None:
        self.numbering, at = numbering, numbering.hex
        tables = {"hexes": hexes, "bases": bases, "zones": zones}
        self.hexes = {at(int(row["hex"])): row for row in rows(tables, "hexes")}
        self.terrain = {hex: row["terrain"] for hex, row in self.hexes.items()}
        self.zone = {hex: row["zone"] for hex, row in self.hexes.items()}
        self.bases = [
            Base(
                row["name"],
                at(int(row["hex"]))
                if row["hex"]
                else OFF_MAP + 10 * (number % 100) + number // 100,
                row["nation"],
                row,
            )
            for number, row in enumerate(rows(tables, "bases"))
        ]
        self.entries = {b.hex: at(int(b.row["entry"])) for b in self.bases if is_off_map(b.hex)}
        self.zone |= {b.hex: b.row["zone"] for b in self.bases if is_off_map(b.hex)}
        self.zone_names = {row["zone"]: row["name"] for row in rows(tables, "zones")}
        self._next_zones = {row["zone"]: row["neighbours"].split() for row in rows(tables, "zones")}
        self._sea_exits: dict[Berth, list[Berth]] = {}
        self._around: dict[tuple[Hex, int], list[Hex]] = {}
        self._air_exits: dict[Hex, list[Berth]] = {}
        self._sea_miles = lru_cache(256)(self._measure)  # each is as large as the map

    def named(self, word: str) -> Hex:
        """The hex with that printed number, on the map or not, or that base's. Else 0."""
        if word.isascii() and word.isdecimal() and len(word) < 5:
            return self.numbering.hex(int(word)) if int(word) else 0
        return next((base.hex for base in self.bases if base.name == word), 0)

    def block(self, word: str) -> list[Hex]:
        """The map's hexes in the block whose opposite corners are `1210-1415`, or just one."""
        first, _, last = word.partition("-")
        corners = self.named(first.strip()), self.named(last.strip() or first)
        if not all(corner in self.terrain for corner in corners):
            base = self.named(word)  # Its name may have a dash.
            return [base] if base in self.terrain else []
        spans = zip(*map(self.numbering.row_and_column, corners), strict=True)
        places = product(*(range(min(ends), max(ends) + 1) for ends in spans))
        return [hex for hex in starmap(self.numbering.at, places) if hex in self.terrain]

    def in_zone(self, zone: str) -> list[Hex]:
        return [hex for hex in self.terrain if self.zone[hex] == zone]

    def middle_of(self, hexes: Iterable[Hex]) -> Hex:
        """The water hex nearest the middle of their water."""
        water = [hex for hex in hexes if self.is_water(hex)]
        middle = [sum(axis) / len(axis) for axis in zip(*map(centre, water), strict=True)]
        return min(water, key=lambda hex: math.dist(centre(hex), middle), default=0)

    def is_water(self, hex: Hex) -> bool:
        return self.terrain.get(hex, "land") != "land"

    def coast_facing(self, hex: Hex, direction: int) -> int | None:
        """The coast of this hex that lies open on that side, if any."""
        row, side = self.hexes[hex], DIRECTIONS[direction]
        if side in row["closed"].split():
            return None
        if not row["coasts"]:
            return 0
        return next((i for i, c in enumerate(row["coasts"].split("/")) if side in c.split()), None)

    def sea_exits(self, berth: Berth) -> list[Berth]:
        if berth not in self._sea_exits:
            self._sea_exits[berth] = [
                (there, coast)
                for direction, there in enumerate(neighbours(berth[0]))
                if self.is_water(there)
                and self.coast_facing(berth[0], direction) == berth[1]
                and (coast := self.coast_facing(there, (direction + 3) % 6)) is not None
            ]
        return self._sea_exits[berth]

    def air_exits(self, berth: Berth) -> list[Berth]:
        hex = berth[0]
        if hex not in self._air_exits:
            self._air_exits[hex] = [(h, 0) for h in neighbours(hex) if h in self.terrain]
        return self._air_exits[hex]

    def around(self, hex: Hex, reach: int) -> list[Hex]:
        """The hexes within so many by air."""
        if (hex, reach) not in self._around:
            self._around[hex, reach] = [h for h, _ in spread([(hex, 0)], self.air_exits, reach)]
        return self._around[hex, reach]

    def sea_distances(self, goals: Iterable[Hex], barred: Iterable[Hex] = ()) -> dict[Berth, int]:
        """Hexes by water from every berth to the nearest goal."""
        return self._sea_miles(frozenset(goals), frozenset(barred))

    def _measure(self, goals: frozenset[Hex], barred: frozenset[Hex]) -> dict[Berth, int]:
        starts = [
            (hex, coast)
            for hex in sorted(filter(self.is_water, goals))
            for coast in range(self.hexes[hex]["coasts"].count("/") + 1)
        ]
        return spread(
            starts, lambda berth: [b for b in self.sea_exits(berth) if b[0] not in barred]
        )

    def zones_apart(self, start: str, barred: Iterable[str] = ()) -> dict[str, int]:
        found, queue = {start: 0}, [start]
        for zone in queue:
            for other in self._next_zones[zone]:
                if other not in found and other not in barred:
                    found[other] = found[zone] + 1
                    queue.append(other)
        return found

    def closed_hexsides(self) -> tuple[tuple[Hex, Hex], ...]:
        return tuple(
            (hex, there)
            for hex, row in self.hexes.items()
            if row["closed"] and self.is_water(hex)  # Most hexes have no closed side to look for.
            for side, there in zip(DIRECTIONS, neighbours(hex), strict=True)
            if hex < there and side in row["closed"].split() and self.is_water(there)
        )


@lru_cache(maxsize=8)
def geography(hexes: str, bases: str, zones: str, numbering: Numbering = _USUAL) -> Geography:
    return Geography(hexes, bases, zones, numbering)


Exits = Callable[[Berth], Iterable[Berth]]
Cost = Callable[[Hex, Hex], int]
"""The movement points for going from one hex to the next."""


def _one(here: Hex, there: Hex) -> int:
    return 1


def spread(
    starts: Iterable[Berth], exits: Exits, limit: int = 9999, cost: Cost = _one
) -> dict[Berth, int]:
    """Every berth within the limit, with its distance."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for berth in queue:
        for there in exits(berth) if found[berth] < limit else ():
            points = found[berth] + cost(berth[0], there[0])
            if points < found.get(there, limit + 1):
                found[there] = points
                queue.append(there)
    return found


def route(
    start: Berth,
    goal: Hex,
    exits: Exits,
    limit: int,
    toll: Callable[[Hex, Hex], float] = lambda here, there: 0,
    within: int = 0,
    arrived: Callable[[Berth], bool] = lambda berth: True,
    cost: Cost = _one,
) -> tuple[Berth, ...] | None:
    """The cheapest path of at most `limit` points. A hex's toll only ranks the paths."""
    queue: list[tuple[float, int, float, tuple[Berth, ...], int]] = [(0, 0, 0, (start,), 0)]
    fewest: dict[Berth, int] = {}
    beyond = limit + 1
    while queue:
        _, left, price, path, steps = heapq.heappop(queue)
        here = path[-1]
        if fewest.get(here, beyond) <= steps:
            continue
        fewest[here], hex = steps, here[0]
        if not left and distance(hex, goal) <= within and arrived(here):
            return path[1:]
        for there in exits(here):
            left = distance(there[0], goal) - within
            left = left if left > 0 else 0
            if steps + left >= limit or fewest.get(there, beyond) <= steps + 1:
                continue  # No step costs less than a point.
            after = steps + (points := cost(hex, there[0]))
            if after + left <= limit and after < fewest.get(there, beyond):
                total = price + points + toll(hex, there[0])
                heapq.heappush(queue, (total + left, left, total, (*path, there), after))
    return None
