"""11.1 and 11.2: what a result does to a unit."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pbem.core.step import Step
from pbem.rules.fleet.events import Damaged
from pbem.rules.fleet.units import AIR, Unit

UNHARMED, DAMAGED, SUNK = "no effect", "damaged", "sunk"


def fate(unit: Unit, defense: int, result: int) -> str:
    """Half the Defense value is not rounded."""
    if 2 * result < defense:
        return UNHARMED
    return SUNK if result >= defense or unit.steps == 1 else DAMAGED


def flip(
    step: Step[Any], units: Iterable[str], remove: Callable[[Step[Any], Sequence[Unit], str], None]
) -> None:
    """One step for each time that a unit is named."""
    for id in units:
        unit = step.state.units[id]
        if unit.steps > 1:
            step.record(Damaged(id))
        elif not unit.gone:
            remove(step, [unit], "destroyed" if unit.kind == AIR else SUNK)
