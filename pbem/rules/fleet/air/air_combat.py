"""10.8: the roll on the Air-to-Air Table."""

from collections.abc import Callable, Sequence
from typing import Any

from pbem.core.components import Row, source_of
from pbem.core.events import Modifier
from pbem.core.step import Cell, Step
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.dice import roll
from pbem.rules.fleet.state import FleetState


def air_roll(
    step: Step[Any],
    what: str,
    side: str,
    column: Row,
    table: str,
    spared: Callable[[AirLoss], AirLoss],
    modifiers: Sequence[Modifier] = (),
) -> tuple[AirLoss, AirLoss]:
    """The attacker's loss and the defender's."""

    def read(total: int) -> Cell[tuple[AirLoss, AirLoss]]:
        face = _heading(column, total)
        text = column[face]
        own, other = map(AirLoss.parse, text.split("/"))
        if spared(own) != own:
            text += f" (the {step.state.sides[side]} fighters lose no step)"
        losses = (spared(own), other)
        return Cell(losses, text, source_of(column, face), other.steps - spared(own).steps)

    return roll(
        step,
        what,
        side,
        "10.8",
        read,
        quiet=(AirLoss(), AirLoss()),
        modifiers=modifiers,
        table=table,
    )


def air_losses(state: FleetState, column: Row, modifier: int = 0) -> list[tuple[AirLoss, AirLoss]]:
    """What `air_roll` gives for each face of the die."""
    cells = (column[_heading(column, face + modifier)].split("/") for face in state.theatre.die)
    return [(AirLoss.parse(own), AirLoss.parse(other)) for own, other in cells]


def _heading(column: Row, total: int) -> str:
    """A roll off the table reads as its end."""
    rolls = [int(name) for name in column if name.lstrip("-").isdigit()]
    return str(max(min(rolls), min(total, max(rolls))))
