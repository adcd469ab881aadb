"""A hex grid numbered RRCC: rows from the south, even rows half a hex further east."""

import math
from functools import cache

Hex = int

DIRECTIONS = ("NE", "E", "SE", "SW", "W", "NW")


def label(hex: Hex) -> str:
    return f"{hex:04d}"


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """In the order of `DIRECTIONS`; some may lie off the map."""
    east = 1 - hex // 100 % 2
    return (hex + 100 + east, hex + 1, hex - 100 + east, hex - 101 + east, hex - 1, hex + 99 + east)


def distance(a: Hex, b: Hex) -> int:
    row_a, row_b = a // 100, b // 100
    rows = abs(row_a - row_b)
    half_columns = abs(2 * (a % 100 - b % 100) - row_a % 2 + row_b % 2)
    return max(rows, (rows + half_columns) // 2)


def centre(hex: Hex) -> tuple[float, float]:
    """East and north, in hex widths."""
    row, column = divmod(hex, 100)
    return column + (1 - row % 2) / 2, row * math.sqrt(3) / 2
