"""11.0 Damage."""

from collections.abc import Iterable, Sequence

from pbem.core.step import Step
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK, fate, flip
from pbem.rules.fleet.events import Lost
from pbem.rules.fleet.kinds import Effect, Fate
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import groups, values
from pbem.rules.sixth_fleet.advanced.events import Orphaned
from pbem.rules.sixth_fleet.state import State


def effect(state: State, unit: Unit, result: int) -> Effect:
    return fate(unit, values.defense_of(state, unit), result)


def lose_steps(step: Step[State], units: Iterable[str]) -> None:
    flip(step, units, remove)


def suffer(step: Step[State], unit: Unit, result: int) -> None:
    outcome = effect(step.state, unit, result)
    if outcome == SUNK:
        remove(step, [unit], SUNK)
    elif outcome == DAMAGED:
        lose_steps(step, [unit.id])


def _save_aircraft(step: Step[State], carrier: Unit) -> None:
    """5.4: in a long game, those aloft come back twelve turns later."""
    state = step.state
    aloft = ids(
        p for p in state.aboard(carrier.id) if p.id in state.missions or p.id in state.patrols
    )
    if aloft:
        step.record(Orphaned(aloft, state.turn + 12))


def remove(step: Step[State], units: Sequence[Unit], fate: Fate, cause: str = "") -> None:
    if not units:
        return
    step.record(Lost(ids(units), fate, cause))
    for unit in (unit for unit in units if unit.type in ("CV", "AA")):
        if fate == SUNK and step.state.uses("long"):
            _save_aircraft(step, unit)
        if planes := step.state.aboard(unit.id):  # 14.1, whether on deck or aloft
            step.record(Lost(ids(planes), "destroyed" if fate == SUNK else fate, f"with {unit.id}"))
    groups.detach(step, ids(units))
