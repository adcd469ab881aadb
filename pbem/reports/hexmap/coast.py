"""The coastline that ships with a map, as far as it agrees with the hexes of this game."""

import csv
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from pbem.core.hexes import Hex
from pbem.core.views import HexBoard

Ground = Literal["sea", "coast", "land"]

_GROUND: dict[str, Ground] = {
    "land": "land",
    "coast": "coast",
    "restricted": "coast",
    "fjord": "coast",
}
ANOTHER_MAP = 0.25  # with this share of its hexes changed, the old coastline would only mislead


class Coast(Struct):
    """A coast.json. Rings and lines are x, y, x, y ... in hundredths of a hex width."""

    land: list[list[int]] = []
    borders: list[list[int]] = []
    names: list[tuple[str, int, int]] = []
    zones: dict[str, str] = {}
    repainted: dict[Hex, Ground] = {}  # hexes to be drawn whole, over the coastline


def coast_of(board: HexBoard) -> Coast:
    shipped, drawn_for = _shipped(board.coastline)
    if drawn_for is None:
        return shipped
    ground = {hex: _GROUND.get(word, "sea") for hex, word in board.terrain.items()}
    changed = {hex: kind for hex, kind in ground.items() if kind != drawn_for.get(hex)}
    if len(changed) > ANOTHER_MAP * len(ground):
        return Coast(repainted=ground)
    return msgspec.structs.replace(shipped, repainted=changed)


@cache
def _shipped(file: Path) -> tuple[Coast, dict[Hex, Ground] | None]:
    """With the hexes that it was drawn for, which are in the table beside it."""
    coast = msgspec.json.decode(file.read_bytes(), type=Coast)
    table = file.with_name(file.name.removesuffix("coast.json") + "hexes.csv")
    if not table.exists():
        return coast, None
    header, *rows = csv.reader(table.read_text("utf-8").splitlines())
    hex, terrain = header.index("hex"), header.index("terrain")
    return coast, {int(row[hex]): _GROUND.get(row[terrain], "sea") for row in rows}
