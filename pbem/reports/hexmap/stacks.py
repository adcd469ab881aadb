"""All that one side, or no side, has in a hex."""

from itertools import groupby
from typing import NamedTuple

from pbem.core.hexes import Hex
from pbem.core.views import Counter, HexBoard
from pbem.reports import symbols
from pbem.reports.symbols import Livery

KINDS = ("surface", "submarine", "air")


class Stack(NamedTuple):
    side: str | None
    hex: Hex
    livery: Livery
    counters: list[Counter]  # ships, then submarines, then aircraft, each in the board's order
    markers: list[str]  # those that apply to no counter of its own

    @property
    def kinds(self) -> list[tuple[str, int]]:
        """How many it has of each kind."""
        return [(kind, len(list(same))) for kind, same in groupby(c.kind for c in self.counters)]

    @property
    def detected(self) -> bool:
        return any(counter.detected for counter in self.counters)


def livery(board: HexBoard, side: str | None) -> Livery:
    liveries: dict[str | None, Livery] = dict(zip(board.sides, symbols.LIVERIES, strict=False))
    return liveries.get(side, symbols.NEUTRAL)


def stacks(board: HexBoard) -> list[Stack]:
    """By side, then by hex."""
    found: dict[tuple[str | None, Hex], Stack] = {}

    def stack(side: str | None, hex: Hex) -> Stack:
        if (side, hex) not in found:
            found[side, hex] = Stack(side, hex, livery(board, side), [], [])
        return found[side, hex]

    for counter in sorted(board.counters, key=lambda counter: KINDS.index(counter.kind)):
        stack(counter.side, counter.hex).counters.append(counter)
    for marker in board.markers:
        there = stack(marker.side, marker.hex)
        if all(counter.duty != marker.text for counter in there.counters):
            there.markers.append(marker.text)
    order: dict[str | None, int] = {side: i for i, side in enumerate(board.sides)}
    return sorted(
        found.values(), key=lambda s: (order.get(s.side, len(order)), s.side or "", s.hex)
    )
