"""A ruling that sets one unit right, and the markers that go with it."""

from pbem.rules.fleet.corrections import correct
from pbem.rules.third_fleet.groups import title_of
from pbem.rules.third_fleet.state import State


def correct_unit(state: State, text: str) -> None:
    before = dict(state.units)
    correct(state, text)
    for id, unit in state.units.items():
        if unit.hex != before[id].hex:
            state.docked.discard(id)
        if unit.detected != before[id].detected:
            state.strategic.discard(id)
        if before[id].damaged and not unit.damaged:
            state.crippled.pop(id, None)
    state.groups = {n: ships for n, ships in state.groups.items() if title_of(state.living(ships))}
