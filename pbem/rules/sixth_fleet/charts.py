"""Rolling on the advanced game's tables."""

from collections.abc import Sequence

from pbem.core.components import source_of
from pbem.core.events import Modifier
from pbem.core.step import Cell, Step
from pbem.rules.sixth_fleet.state import State


def consult(
    step: Step[State],
    table: str,
    column: str,
    purpose: str,
    rule: str,
    quiet: str,
    side: str | None = None,
    modifiers: Sequence[Modifier] = (),
) -> str:
    """The cell in the row of the roll. A roll off the table reads as its end."""
    chart = step.state.theatre.charts[table]
    rows = {int(row["roll"]): row for row in chart if row.get("side", side) == side}

    def read(roll: int) -> Cell[str]:
        row = rows[max(min(rows), min(roll, max(rows)))]
        return Cell(row[column], row[column], source_of(row, column))

    return step.roll(purpose, side, rule, read, quiet=quiet, modifiers=modifiers)
