"""Counters, and the units in play."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Final, Literal

from msgspec import Struct

from pbem.core.components import Row, is_stand_in
from pbem.core.hexes import Hex
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.kinds import Fate

Kind = Literal["surface", "submarine", "air"]
SURFACE: Final = "surface"
SUBMARINE: Final = "submarine"
AIR: Final = "air"
KINDS: tuple[Kind, ...] = (SURFACE, SUBMARINE, AIR)


class Counter(Struct, frozen=True):
    nation: str
    name: str
    type: str
    kind: Kind
    row: Row  # of the units table; a damaged side's columns start with `damaged_`
    boxes: dict[str, int]  # on its roster
    roster: Row
    worth: int  # a rough rank, for default choices only

    @property
    def steps(self) -> int:
        return int(self.row["steps"])

    def has(self, trait: str) -> bool:
        return trait in self.row["traits"].split()


class Unit(Struct, frozen=True):
    id: str  # the counter's name, with a number if others share it
    side: str
    counter: Counter
    hex: Hex
    coast: int = 0
    damaged: bool = False
    detected: bool = False
    gone: Fate | Literal["", "off the map"] = ""  # empty while it is in play
    gone_turn: int = 0
    carrier: str = ""
    base: Hex = 0  # where a land-based air unit lives

    @property
    def type(self) -> str:
        return self.counter.type

    @property
    def kind(self) -> Kind:
        return self.counter.kind

    @property
    def nation(self) -> str:
        return self.counter.nation

    @property
    def berth(self) -> Berth:
        return self.hex, self.coast

    @property
    def asw_box(self) -> str:
        """A submarine's ASW fires torpedoes."""
        return "TORP" if self.kind == SUBMARINE else "ASW"

    @property
    def steps(self) -> int:
        return self.counter.steps - 1 if self.damaged else self.counter.steps

    def is_among(self, words: Collection[str]) -> bool:
        """Whether the words have its name, its type, or both together."""
        name = self.counter.name
        return name in words or self.type in words or f"{name} {self.type}" in words

    def _column(self, value: str) -> str:
        return back if self.damaged and (back := f"damaged_{value}") in self.counter.row else value

    def printed(self, value: str) -> int:
        """A value on the side that is face up; 0 for N."""
        return int(self.counter.row[self._column(value)] or 0)

    def is_stand_in(self, value: str) -> bool:
        return is_stand_in(self.counter.row, self._column(value))


Standing = Mapping[Hex, Sequence[Unit]]
"""One side's vessels, by hex."""


def by_hex(units: Iterable[Unit]) -> dict[Hex, list[Unit]]:
    found = defaultdict(list)
    for unit in units:
        found[unit.hex].append(unit)
    return dict(found)


class Fleet:
    """One side's units in play at one moment, sorted as the rules look for them."""

    def __init__(self, members: dict[str, Unit], places: Mapping[str, int] | None = None) -> None:
        self.members, self.units = members, list(members.values())
        self.places = places or dict(zip(members, count()))  # A stack is listed in this order.

    @cached_property
    def vessels(self) -> Sequence[Unit]:
        return [unit for unit in self.units if unit.counter.kind != AIR]

    @cached_property
    def standing(self) -> Standing:
        return by_hex(self.vessels)

    def after(self, changed: dict[str, Unit]) -> "Fleet":
        """The same fleet with these members changed. Only their hexes are sorted again."""
        fleet, standing = Fleet(self.members | changed, self.places), dict(self.standing)
        moved = by_hex(unit for unit in changed.values() if unit.counter.kind != AIR)
        for hex in {self.members[id].hex for id in changed}.union(moved):
            stay = [unit for unit in standing.pop(hex, ()) if unit.id not in changed]
            if stack := stay + moved.get(hex, []):
                standing[hex] = sorted(stack, key=lambda unit: self.places[unit.id])
        fleet.standing = standing
        return fleet
