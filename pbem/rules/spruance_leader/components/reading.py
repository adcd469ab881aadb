"""Reads a table's rows as cards. The type of a field says how its cell is written."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from msgspec.structs import fields

from pbem.core.components import Components, rows
from pbem.rules.spruance_leader.components.cards import LEVELS, Card, Effects, Names, Numbers

C = TypeVar("C", bound=Card)

_READERS: dict[Any, Callable[[str], Any]] = {
    str: str,
    bool: bool,
    int: lambda cell: int(cell or 0),
    Fraction: lambda cell: Fraction(cell.replace(",", ".")),
    Numbers: lambda cell: tuple(int(n) for n in cell.split("/") if n),
    Names: lambda cell: tuple(cell.split()),
    Effects: lambda cell: {k: int(n) for k, n in re.findall(r"([a-z-]+?)([-+]\d+)", cell)},
}


def read(components: Components, table: str, kind: type[C]) -> list[C]:
    """A column that a game's tables lack, as an older game's may, is blank."""
    readers = {field.name: _READERS[field.type] for field in fields(kind)[1:]}
    return [
        kind(row, *(reader(row.get(name, "")) for name, reader in readers.items()))
        for row in rows(components, table)
    ]


def by_name(components: Components, table: str, kind: type[C]) -> dict[str, C]:
    return {card.row["name"]: card for card in read(components, table, kind)}


def by_level(components: Components, table: str, kind: type[C]) -> dict[tuple[str, int], C]:
    cards = read(components, table, kind)
    return {(card.row["name"], LEVELS.index(card.row["level"])): card for card in cards}
