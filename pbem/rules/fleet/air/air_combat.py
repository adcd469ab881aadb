"""10.8: the roll on the Air-to-Air Table."""

from collections.abc import Callable, Sequence
from typing import Any

from pbem.core.components import Row, source_of
from pbem.core.events import Modifier
from pbem.core.step import Cell, Step
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.dice import roll


def air_roll(
    step: Step[Any],
    what: str,
    side: str,
    column: Row,
    table: str,
    spared: Callable[[AirLoss], AirLoss],
    modifiers: Sequence[Modifier] = (),
) -> tuple[AirLoss, AirLoss]:
    """The attacker's loss and the defender's. A roll off the table reads as its end."""
    die = step.state.theatre.die

    def read(total: int) -> Cell[tuple[AirLoss, AirLoss]]:
        face = str(max(die[0], min(total, die[-1])))
        text = column[face]
        own, other = map(AirLoss.parse, text.split("/"))
        if spared(own) != own:
            text += " (the attacker is spared)"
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
