"""A ruling that sets one unit right, and the markers that go with it."""

from pbem.core.events import Ruling
from pbem.rules.fleet.corrections import correct
from pbem.rules.third_fleet.state import State

# Which ships hold a group together. Loading must not follow a later change to rule 6.2.
_CORE_TYPES = ("CV", "CG", "CL", "DD", "FF", "BB", "CO", "PC")


def correct_unit(state: State, ruling: Ruling) -> None:
    before = dict(state.units)
    correct(state, ruling)
    for id, unit in state.units.items():
        if unit.hex != before[id].hex:
            state.docked.discard(id)
        if unit.detected != before[id].detected:
            state.strategic.discard(id)
        if before[id].damaged and not unit.damaged:
            state.crippled.pop(id, None)
    for number, ships in list(state.groups.items()):
        if sum(ship.type in _CORE_TYPES for ship in state.living(ships)) < 2:
            del state.groups[number]
