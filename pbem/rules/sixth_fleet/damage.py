"""11.0 Damage."""

from collections.abc import Iterable, Sequence

from pbem.core.step import Step
from pbem.rules.fleet.events import Damaged, Lost
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet import task_forces, values
from pbem.rules.sixth_fleet.state import State

UNHARMED, DAMAGED, SUNK = "no effect", "damaged", "sunk"


def effect(state: State, unit: Unit, result: int) -> str:
    """11.1. Half the Defense value is not rounded (ruling R75)."""
    defense = values.defense(state, unit)
    if 2 * result < defense:
        return UNHARMED
    return SUNK if result >= defense or unit.steps == 1 else DAMAGED


def lose_steps(step: Step[State], units: Iterable[str]) -> None:
    """One step for each time that a unit is named."""
    for id in units:
        unit = step.state.units[id]
        if unit.steps > 1:
            step.record(Damaged(id))
        elif not unit.gone:
            remove(step, [unit], "destroyed" if unit.kind == AIR else SUNK)


def remove(step: Step[State], units: Sequence[Unit], fate: str, cause: str = "") -> None:
    if not units:
        return
    step.record(Lost(ids(units), fate, cause))
    for unit in units:
        if planes := step.state.aboard(unit.id):  # 14.1, whether on deck or aloft
            step.record(Lost(ids(planes), "destroyed" if fate == SUNK else fate, f"with {unit.id}"))
    task_forces.detach(step, ids(units))
