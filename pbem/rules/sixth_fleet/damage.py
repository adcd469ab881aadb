"""11.0 Damage."""

from collections.abc import Iterable, Sequence

from pbem.core.step import Step
from pbem.rules.fleet.damage import SUNK, fate, flip
from pbem.rules.fleet.events import Lost
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import task_forces, values
from pbem.rules.sixth_fleet.state import State


def effect(state: State, unit: Unit, result: int) -> str:
    return fate(unit, values.defense(state, unit), result)


def lose_steps(step: Step[State], units: Iterable[str]) -> None:
    flip(step, units, remove)


def remove(step: Step[State], units: Sequence[Unit], fate: str, cause: str = "") -> None:
    if not units:
        return
    step.record(Lost(ids(units), fate, cause))
    for unit in units:
        if planes := step.state.aboard(unit.id):  # 14.1, whether on deck or aloft
            step.record(Lost(ids(planes), "destroyed" if fate == SUNK else fate, f"with {unit.id}"))
    task_forces.detach(step, ids(units))
