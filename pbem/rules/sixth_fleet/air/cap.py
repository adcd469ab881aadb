"""8.1 Launching Combat Air Patrols, and merging them."""

from collections.abc import Sequence

from pbem.core.errors import Illegal
from pbem.core.hexes import Hex, label
from pbem.core.step import Step
from pbem.rules.fleet.air.airworthy import CAP
from pbem.rules.fleet.air.cap import FleetLaunch
from pbem.rules.fleet.combat.damage import Losses
from pbem.rules.fleet.events import CapLaunched, CapTurnedBack
from pbem.rules.fleet.questions import ask_both
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.air import airworthy
from pbem.rules.sixth_fleet.state import State

USUAL, LARGEST = 3, 5


def _room(state: State, side: str, hex: Hex) -> int:
    decks = sum(ship.type == "CV" for ship in state.vessels(side, hex))
    base = state.bases.get(hex)
    return LARGEST if decks > 1 or (decks and base and state.owner(base) == side) else USUAL


class LaunchCap(FleetLaunch):
    state: State

    def prompt(self) -> str:
        return "Put INT, ATK and AEW units on CAP for the turn; they then cannot activate."

    def require_room(self, plane: Unit, flying: Sequence[str]) -> None:
        state = self.state
        airworthy.require_airworthy(state, plane, CAP, flying)
        patrol = [unit for unit in state.living(flying) if unit.hex == plane.hex]
        if len(patrol) == _room(state, self.side, plane.hex):
            raise Illegal(f"the CAP in {label(plane.hex)} is full at {len(patrol)}", self.rule)
        if plane.type == "AEW" and any(unit.type == "AEW" for unit in patrol):
            raise Illegal("a CAP has at most one AEW unit", "14.3", f"leave out {plane.id}")


def cap_phase(step: Step[State]) -> None:
    for order, planes in ask_both(step, LaunchCap):
        if not order.moot():
            step.record(CapLaunched(order.side, planes))


class Recall(Losses):
    kind = "recall"
    rule = "8.1"
    verbs = ("recall",)
    automatic = "from a patrol over its limit, send home the spare AEW and then the weakest"
    policies = ("first UNITS",)

    def prompt(self) -> str:
        return f"{self.cause}: send home {self.due} of {', '.join(ids(self.units))}."

    def order(self, unit: Unit, kills: bool) -> tuple[bool, int]:
        return unit.type == "AEW", unit.printed("anti_air")


def merge_patrols(step: Step[State], side: str, hex: Hex) -> None:
    """As a carrier's move ends, a patrol is cut to one AEW and the hex's limit (R58)."""
    for types, most in ((("AEW",), 1), (("INT", "ATK", "AEW"), _room(step.state, side, hex))):
        planes = [plane for plane in patrols(step.state, side).get(hex, ()) if plane.type in types]
        if len(planes) > most:
            cause = f"The CAP in {label(hex)} is over its limit"
            recall = Recall(step.state, side, planes, len(planes) - most, cause, once_each=True)
            step.record(CapTurnedBack(step.ask(recall)))
