"""A scenario's set-up areas and reinforcements."""

from collections.abc import Collection, Sequence

from pbem.core.errors import NoGround
from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet import arrivals
from pbem.rules.fleet.arrivals import Entry
from pbem.rules.fleet.state import FREE, REINFORCEMENT, ids
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.groups import form, stacks, title_of
from pbem.rules.third_fleet.sites import FIELD_LIMIT, airfields_for
from pbem.rules.third_fleet.state import STRIKERS, State, stacked_types


class _Enter(arrivals.Enter[State]):
    rule = "14.0"

    def limited(self) -> Collection[str]:
        return stacked_types(self.state)

    def require_airfield(self, plane: Unit, hex: Hex, earlier: Sequence[Entry]) -> None:
        """It takes another airfield only if its own is full or destroyed (5.4, 6.0)."""
        state = self.state

        def has_room(hex: Hex) -> bool:
            here = [unit for unit in state.find(self.side) if unit.base == hex]
            here += [plane, *(state.units[id] for id, at in earlier if at == hex)]
            full = plane.type in STRIKERS and sum(u.type in STRIKERS for u in here) > FIELD_LIMIT
            return hex in airfields_for(state, plane) and not full

        if not has_room(hex) or (hex != plane.hex and has_room(plane.hex)):
            raise NoGround(f"{plane.id} cannot enter play in {state.place(hex)}", self.rule)


class SetUp(_Enter):
    kind = "place"
    verbs = ("place",)
    hows = (FREE,)
    lacks = staticmethod(arrivals.lacks_areas)


class Reinforce(_Enter):
    kind = "reinforce"
    verbs = ("reinforce", "withhold")
    automatic = "every reinforcement enters, as near its hex as it can"
    hows = (REINFORCEMENT,)
    lacks = staticmethod(arrivals.lacks_reinforcements)


def arrive(step: Step[State], kind: type[_Enter]) -> None:
    """Ships that the scenario groups form a group wherever enough of them arrive together."""
    state = step.state
    for side in arrivals.set_up_order(state) if kind is SetUp else state.sides:
        grouped = {id for id, due in state.due.items() if due.group}
        arrivals.enter(step, kind(state, side))
        for stack in stacks(state, side):
            if title_of(ships := [ship for ship in stack if ship.id in grouped]):
                form(step, side, ids(ships))
