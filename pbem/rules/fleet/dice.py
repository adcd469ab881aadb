"""Rolling the game's die, alone and on the Combat Results Table."""

from collections.abc import Callable, Container, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Literal, TypeVar

from pbem.core.components import Row, source_of
from pbem.core.events import Modifier
from pbem.core.step import Cell, Step

T = TypeVar("T")


class Roll(Enum):
    """The kinds of roll that a table game must tell from the rest."""

    ATTACK = auto()
    DETECTION = auto()
    EVEN_OR_ODD = auto()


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
    tag: Roll | None = None,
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
        tag=tag,
    )


def even_or_odd(step: Step[Any], purpose: str, rule: str) -> str:
    """Even is the first side, and odd the Soviet player (4.1, 10.8)."""
    sides: Mapping[str, str] = step.state.sides

    def read(face: int) -> Cell[str]:
        side = list(sides)[face % 2]
        return Cell(side, sides[side])

    quiet = step.rehearser or next(iter(sides))
    return roll(step, purpose, None, rule, read, quiet=quiet, tag=Roll.EVEN_OR_ODD)


def succeeds(
    step: Step[Any],
    purpose: str,
    side: str,
    rule: str,
    faces: Container[int],
    texts: tuple[str, str],
    quiet: bool,
) -> bool:
    """Whether the die shows one of the faces that favour the side. `texts` word yes and no."""

    def read(face: int) -> Cell[bool]:
        return Cell(True, texts[0], score=1) if face in faces else Cell(False, texts[1], score=0)

    return roll(step, purpose, side, rule, read, quiet=quiet)


def on_table(
    step: Step[Any],
    scale: Literal["attack", "defense"],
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
        tag=Roll.ATTACK if scale == "attack" else None,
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
    rows = {int(row["roll"]): row for row in chart if row.get("side", side) == side}

    def read(total: int) -> Cell[str]:
        row = rows[max(min(rows), min(total, max(rows)))]
        return Cell(row[column], row[column], source_of(row, column))

    return roll(step, purpose, side, rule, read, quiet=quiet, modifiers=modifiers)
