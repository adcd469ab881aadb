"""13 The Tactical Display: its cells and charts."""

from collections.abc import Mapping
from functools import cache, partial

from pbem.core.components import Components, Row, rows
from pbem.rules.spruance_leader.components.cards import Card
from pbem.rules.spruance_leader.components.reading import read

FORCE = "TF"  # the task force's own space, at range 0


class Cell(Card, frozen=True):
    cell: str
    range: int
    sector: str
    roll: int  # the highest azimuth roll that places a unit here
    inward: str
    outward: str
    left: str
    right: str
    sub_bonus: int


def shortest_paths(links: Mapping[str, set[str]], start: str) -> dict[str, tuple[str, ...]]:
    """The spaces entered on the way to each one that can be reached."""
    found: dict[str, tuple[str, ...]] = {start: ()}
    queue = [start]
    for here in queue:
        for there in sorted(links[here] - found.keys()):
            found[there] = (*found[here], there)
            queue.append(there)
    return found


class Display:
    def __init__(self, components: Components) -> None:
        listed = sorted(read(components, "cells", Cell), key=lambda c: (c.range, c.roll))
        self.cells = {cell.cell: cell for cell in listed}
        self.sectors = sorted({cell.sector for cell in listed})
        self.edge = listed[-1].range
        self.modifiers = {int(r["range"]): int(r["modifier"]) for r in rows(components, "ranges")}
        self.charts = {
            name: {int(row["roll"]): row for row in rows(components, name)}
            for name in ("starting_range", "movement")
        }
        self.links: dict[str, set[str]] = {name: set() for name in (FORCE, *self.cells)}
        for cell in listed:
            for other in filter(None, (cell.inward or FORCE, cell.outward, cell.left, cell.right)):
                self.links[cell.cell].add(other)
                self.links[other].add(cell.cell)
        self.paths = cache(partial(shortest_paths, self.links))

    def range(self, cell: str) -> int:
        return 0 if cell == FORCE else self.cells[cell].range

    def modifier(self, distance: int) -> int:
        return self.modifiers[min(distance, max(self.modifiers))]

    def ring(self, distance: int) -> list[Cell]:
        """The cells at a range, from left to right."""
        return [cell for cell in self.cells.values() if cell.range == distance]

    def chart(self, name: str, total: int) -> Row:
        """A total past either end reads the end row."""
        chart = self.charts[name]
        return chart[min(max(total, min(chart)), max(chart))]

    def flank(self, name: str) -> str:
        """6.2.3: the next cell away from the centre line, if there is one."""
        cell = self.cells[name]
        ring = self.ring(cell.range)
        return cell.left if ring.index(cell) < len(ring) / 2 else cell.right

    def distance(self, start: str, end: str) -> int:
        """The distance in cells, with no diagonals."""
        return len(self.paths(start).get(end, self.cells))
