"""8.1 and 8.4: launching and landing Combat Air Patrols."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.core.errors import Illegal
from pbem.core.step import Step
from pbem.rules.fleet.air.cap import FleetLaunch
from pbem.rules.fleet.air.missions import send_home
from pbem.rules.fleet.dice import even_or_odd
from pbem.rules.fleet.events import CapLanded, CapLaunched
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.air.airworthy import CAP, require_airworthy
from pbem.rules.third_fleet.combat.damage import homeless, remove
from pbem.rules.third_fleet.events import Shadowed
from pbem.rules.third_fleet.state import State

MOST_INT = 4


@dataclass
class LaunchCap(FleetLaunch):
    state: State

    @classmethod
    def lacks(cls, state: State) -> str:
        return state.lacks_aircraft("cap")

    def prompt(self) -> str:
        return "Put INT, AEW and EW units on CAP for the turn; they then cannot activate."

    def require(self, plane: Unit, flying: Sequence[str]) -> None:
        state = self.state
        if plane.id in flying:
            raise Illegal(f"{plane.id} is already on CAP", self.rule, "name it once")
        require_airworthy(state, plane, CAP, flying)
        if not state.theatre.eligibility[plane.type]["cap"]:
            raise Illegal(
                f"{plane.id} is {plane.type}; only INT, AEW and EW fly CAP",
                self.rule,
                "leave it out",
            )
        home = state.home(plane)
        fighters = [u for u in state.living(flying) if u.type == "INT" and state.home(u) == home]
        if plane.type == "INT" and len(fighters) == MOST_INT:
            raise Illegal(
                f"{home} has {MOST_INT} INT on CAP already", self.rule, f"leave out {plane.id}"
            )


def cap_phase(step: Step[State]) -> None:
    state = step.state
    sides = [side for side in state.theatre.sides if not LaunchCap(state, side).moot()]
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
