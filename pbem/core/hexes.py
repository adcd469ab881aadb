"""Hexes, which lie in rows, and the ways in which a printed map may number them."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

Hex = int
"""The printed number, plus 10,000 times the place of its map's numbering in `_NUMBERINGS`.

So a hex carries its own geometry, and in the usual numbering it is just the printed number.
"""

DIRECTIONS = ("NE", "E", "SE", "SW", "W", "NW")

_STEPS = ((1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))  # rows north, half hexes east
_PRINTED = 10_000


class Numbering(NamedTuple):
    """How a map numbers its hexes. The defaults are Sixth Fleet's."""

    first_digits: str = "row"
    first_row: str = "south"
    first_column: str = "west"
    further_east: str = "even"  # these rows lie half a hex further east than the others

    @classmethod
    def of(cls, row: Mapping[str, str]) -> "Numbering":
        """From a row of the table `numbering`."""
        return cls(*(row[name] for name in cls._fields))

    def hex(self, printed: int) -> Hex:
        return _NUMBERINGS.index(self) * _PRINTED + printed

    def at(self, row: int, column: int) -> Hex:
        return self.hex(100 * row + column if self.first_digits == "row" else 100 * column + row)

    def row_and_column(self, hex: Hex) -> tuple[int, int]:
        first, second = divmod(hex % _PRINTED, 100)
        return (first, second) if self.first_digits == "row" else (second, first)

    def _signs(self) -> tuple[int, int]:
        return 1 if self.first_row == "south" else -1, 1 if self.first_column == "west" else -1

    def _shift(self, row: int) -> int:
        return 1 - row % 2 if self.further_east == "even" else row % 2

    def position(self, hex: Hex) -> tuple[int, int]:
        """Rows north and half hexes east."""
        (row, column), (north, east) = self.row_and_column(hex), self._signs()
        return north * row, east * 2 * column + self._shift(row)

    def lying(self, rows_north: int, halves_east: int) -> Hex:
        north, east = self._signs()
        return self.at(north * rows_north, east * (halves_east - self._shift(rows_north)) // 2)


_NUMBERINGS = [
    Numbering(*choice)
    for choice in product(("row", "column"), ("south", "north"), ("west", "east"), ("even", "odd"))
]


def label(hex: Hex) -> str:
    return f"{hex % _PRINTED:04d}"


def _numbering(hex: Hex) -> Numbering:
    return _NUMBERINGS[max(hex, 0) // _PRINTED % len(_NUMBERINGS)]


@cache
def _position(hex: Hex) -> tuple[int, int]:
    return _numbering(hex).position(hex)


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """In the order of `DIRECTIONS`; some may lie off the map."""
    north, east = _position(hex)
    return tuple(_numbering(hex).lying(north + up, east + along) for up, along in _STEPS)


@lru_cache(2**16)
def distance(a: Hex, b: Hex) -> int:
    (north_a, east_a), (north_b, east_b) = _position(a), _position(b)
    rows = abs(north_a - north_b)
    return max(rows, (rows + abs(east_a - east_b)) // 2)


def centre(hex: Hex) -> tuple[float, float]:
    """East and north, in hex widths."""
    north, east = _position(hex)
    return east / 2, north * math.sqrt(3) / 2
