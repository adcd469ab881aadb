"""Orders given by pointing to an earlier turn: "same again", "the same CAP as before"."""

import re

from pbem.core.errors import Unreadable
from pbem.rules.fleet.state import FleetState

_SAME = (
    r"(?:(?:i|we) )?(?:(?:keep|fly|do|use) )?(?:the |my )?same"
    r"(?: (?:air )?(cap|orders|moves|missions))?"
    r"(?: again| today)?(?: as (?:before|yesterday|(?:the )?last (?:turn|time)))?(?: please)?\W*"
)
_FIXED = ("move toward ", "move within ")  # These mean the same wherever the force has got to.


class Repeats:
    def __init__(self, state: FleetState, side: str) -> None:
        self.state, self.side = state, side
        self.latest: list[str] = []  # the orders for the turn in hand
        self.before: list[str] = []  # those for the turn before it
        self.missions: list[str] = []  # those of the latest turn before it that has any
        self.turns = 0  # that the set has left behind

    def heard(self, verb: str, text: str) -> None:
        if verb not in ("next", "turn", "segment"):
            self.latest.append("if" if verb == "if" else text)

    def new_turn(self) -> None:
        self.before, self.latest, self.turns = self.latest, [], self.turns + 1
        self.missions = [*{o: 0 for o in self.before if o.startswith("mission ")}] or self.missions

    def of(self, text: str) -> list[str] | None:
        """The orders that the line repeats; None if it is not such a line."""
        said = "same" in text.casefold() and re.fullmatch(_SAME, text.casefold())
        if not said:
            return None
        orders = {"cap": self._cap, "missions": self._missions}.get(said[1], self._activations)()
        if "yesterday" in said[0] and said[1] not in ("cap", "missions"):
            orders = []
        if not orders:
            raise Unreadable("cannot tell what is to be the same", fix="write the order out")
        return orders

    def _cap(self) -> list[str]:
        if ordered := [order for order in self.before if order.startswith("cap ")]:
            return ordered
        bases: dict[int, list[str]] = {}
        for plane in self.state.living(self.state.last_cap.get(self.side, ())):
            bases.setdefault(plane.hex, []).append(plane.id)
        return [f"cap {' '.join(planes)}" for planes in bases.values()]

    def _missions(self) -> list[str]:
        """Those that this set orders for an earlier turn, or else the latest day's."""
        state = self.state
        flown = (self.turns and state.missions) or state.last_missions
        planes = (plane for plane in state.living(flown) if plane.side == self.side)
        orders = [f"mission {p.id} {flown[p.id].kind} {flown[p.id].zone}" for p in planes]
        return self.missions or ([] if any(" escort " in each for each in orders) else orders)

    def _activations(self) -> list[str]:
        """A turn is repeated only if it had no condition, and no order for one hex or one day."""
        orders = list({order: None for order in self.before if order.startswith("cap ")})
        force = ""
        for order in (order for order in self.before if not order.startswith("cap ")):
            if order.startswith("activate "):
                force = order
            elif not (force and order.startswith(_FIXED)):
                return []
            orders.append(order)
        return orders
