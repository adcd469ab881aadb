"""Rolling the game's die, alone and on the Combat Results Table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from pbem.core.components import Row, source_of
from pbem.core.events import Modifier
from pbem.core.step import Cell, Step

T = TypeVar("T")


def roll(
    step: Step[Any],
    purpose: str,
    side: str | None,
    rule: str,
    read: Callable[[int], Cell[T]],
    *,
    quiet: T,
    modifiers: Sequence[Modifier] = (),
    table: str = "",
) -> T:
    die = step.state.theatre.die
    return step.roll(
        purpose,
        side,
        rule,
        read,
        quiet=quiet,
        modifiers=modifiers,
        table=table,
        sides=len(die),
        lowest=die[0],
    )


def even_or_odd(step: Step[Any], purpose: str, rule: str) -> str:
    """Even is the first side, and odd the Soviet player (4.1, 10.8)."""
    sides: Mapping[str, str] = step.state.theatre.sides

    def read(face: int) -> Cell[str]:
        side = list(sides)[face % 2]
        return Cell(side, sides[side])

    return roll(step, purpose, None, rule, read, quiet=step.rehearser or next(iter(sides)))


def on_table(
    step: Step[Any],
    scale: str,
    points: int,
    purpose: str,
    side: str,
    rule: str,
    modifiers: Sequence[Modifier],
    says: Callable[[int], str] = "Defense modifier {}".format,
) -> int:
    """The result on the attack or the defense scale. `says` words it."""
    table = step.state.theatre.results
    column = table.column(points)

    def read(face: int) -> Cell[int]:
        result, source = table.read(scale, column, face)
        return Cell(result, says(result), source, result)

    return roll(
        step,
        purpose,
        side,
        rule,
        read,
        quiet=0,
        modifiers=modifiers,
        table=f"{scale.capitalize()} {column}",
    )


def look_up(
    step: Step[Any],
    chart: Sequence[Row],
    column: str,
    purpose: str,
    rule: str,
    quiet: str,
    side: str | None = None,
    modifiers: Sequence[Modifier] = (),
) -> str:
    """The cell in the row of the roll. A roll off the table reads as its end."""
    rows = {int(row["roll"]): row for row in chart}

    def read(total: int) -> Cell[str]:
        row = rows[max(min(rows), min(total, max(rows)))]
        return Cell(row[column], row[column], source_of(row, column))

    return roll(step, purpose, side, rule, read, quiet=quiet, modifiers=modifiers)
