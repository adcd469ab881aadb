"""More vessels in a hex, or in a strait, than a segment may end with."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from pbem.core.hexes import Hex, label
from pbem.rules.fleet.units import Unit

STACKING_LIMIT = 12  # combat ships in a hex (6.0)

Standing = Mapping[Hex, Sequence[Unit]]
"""One side's vessels, by hex."""


class Crowd(NamedTuple):
    cause: str
    rule: str
    ways: Sequence[Sequence[Unit]]  # it lessens when all the vessels of any one of these leave


def by_hex(units: Iterable[Unit]) -> dict[Hex, list[Unit]]:
    found: dict[Hex, list[Unit]] = {}
    for unit in units:
        found.setdefault(unit.hex, []).append(unit)
    return found


def overstack(standing: Standing, hex: Hex, combat_ships: Collection[str]) -> Crowd | None:
    ships = [[unit] for unit in standing.get(hex, ()) if unit.type in combat_ships]
    if len(ships) <= STACKING_LIMIT:
        return None
    cause = f"{label(hex)} holds {len(ships)} combat ships, and the limit is {STACKING_LIMIT}"
    return Crowd(cause, "6.0", ships)
