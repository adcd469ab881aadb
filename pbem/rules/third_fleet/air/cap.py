"""8.1 and 8.4: launching and landing Combat Air Patrols."""

from collections.abc import Sequence

from pbem.core.errors import Illegal
from pbem.core.step import Step
from pbem.rules.fleet.air.airworthy import CAP
from pbem.rules.fleet.air.cap import FleetLaunch
from pbem.rules.fleet.air.missions import send_home
from pbem.rules.fleet.dice import even_or_odd
from pbem.rules.fleet.events import CapLanded, CapLaunched
from pbem.rules.fleet.questions import needing_aircraft
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.air.airworthy import require_airworthy
from pbem.rules.third_fleet.combat.damage import homeless, remove
from pbem.rules.third_fleet.events import Shadowed
from pbem.rules.third_fleet.state import State

MOST_INT = 4


class LaunchCap(FleetLaunch):
    state: State

    lacks = needing_aircraft("cap")

    def prompt(self) -> str:
        return "Put INT, AEW and EW units on CAP for the turn; they then cannot activate."

    def require_room(self, plane: Unit, flying: Sequence[str]) -> None:
        state = self.state
        require_airworthy(state, plane, CAP, flying)
        home = state.home(plane)
        fighters = [u for u in state.living(flying) if u.type == "INT" and state.home(u) == home]
        if plane.type == "INT" and len(fighters) == MOST_INT:
            cause = f"{home} has {MOST_INT} INT on CAP already"
            raise Illegal(cause, self.rule, f"leave out {plane.id}")


def cap_phase(step: Step[State]) -> None:
    state = step.state
    sides = [side for side in state.sides if not LaunchCap(state, side).moot()]
    if len(sides) == 2:
        first = even_or_odd(step, "first to declare CAP", "8.1")
        sides = [first, state.enemy(first)]
    for side in sides:
        step.record(CapLaunched(side, step.ask(LaunchCap(state, side))))


def landing_phase(step: Step[State]) -> None:
    state = step.state
    stranded = [plane for plane in state.living(state.patrols) if homeless(state, plane)]
    remove(step, stranded, "destroyed", "nowhere to land")
    if state.patrols:
        step.record(CapLanded())
    shadows = list(state.shadows)
    for plane in shadows:
        step.record(Shadowed(plane, ()))
    send_home(step, state.living(shadows))
