"""More vessels in a hex, or in a strait, than a segment may end with."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pbem.core.hexes import Hex, label
from pbem.rules.fleet.units import Standing, Unit

STACKING_LIMIT = 12  # combat ships in a hex (6.0)


class Crowd(NamedTuple):
    cause: str
    rule: str
    ways: Sequence[Sequence[Unit]]  # it lessens when all the vessels of any one of these leave


def overstack(standing: Standing, hex: Hex, combat_ships: Collection[str]) -> Crowd | None:
    if len(stack := standing.get(hex, ())) <= STACKING_LIMIT:
        return None
    ships = [unit for unit in stack if unit.counter.type in combat_ships]
    if len(ships) <= STACKING_LIMIT:
        return None
    cause = f"{label(hex)} holds {len(ships)} combat ships, and the limit is {STACKING_LIMIT}"
    return Crowd(cause, "6.0", [[ship] for ship in ships])
