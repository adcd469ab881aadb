"""8.1 Launching Combat Air Patrols, and merging them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pbem.core.errors import Illegal, OrderError
from pbem.core.hexes import Hex, label
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.losses import Losses
from pbem.rules.fleet.names import Name, Place, at_hex, pick, read_hex, read_names, read_origin
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.sixth_fleet import carriers
from pbem.rules.sixth_fleet.events import CapLaunched, CapTurnedBack
from pbem.rules.sixth_fleet.state import State

LARGEST = 5


class Launch(NamedTuple):
    names: tuple[Name, ...]
    origin: Place | None


def read_launch(words: Words, state: State, side: str) -> Launch:
    """`cap Nimtz F14 F14 E2`, or `cap F14 F14 E2 from Nimtz`."""
    origin: Place | None = read_hex(words, state) if at_hex(words, state) else None
    names = read_names(words, state, side, ("from", "at", "in", "on"))
    if len(names) > 1 and names[0].ids and state.units[names[0].ids[0]].kind == SURFACE:
        aboard = ids(state.aboard(names[0].ids[0]))
        origin = names[0]
        names = tuple(
            n._replace(ids=tuple(i for i in n.ids if i in aboard) or n.ids) for n in names[1:]
        )
    return Launch(names, origin or read_origin(words, state))


def patrols(state: State, side: str) -> dict[Hex, list[Unit]]:
    """A side's CAP still aloft, by hex. Patrols merge and part as their carriers do."""
    found: dict[Hex, list[Unit]] = {}
    for plane in state.living(state.patrols):
        if plane.side == side and state.patrols[plane.id]:
            found.setdefault(plane.hex, []).append(plane)
    return found


def _room(state: State, side: str, hex: Hex) -> int:
    decks = sum(ship.type == "CV" for ship in state.find(side, SURFACE, hex))
    base = state.theatre.bases.get(hex)
    return LARGEST if decks > 1 or (decks and base and state.owner(base) == side) else 3


@dataclass
class LaunchCap(Batch[State, str]):
    kind = "launch"
    rule = "8.1"
    verbs = ("cap",)
    automatic = "fly the same CAP as last turn, where that is still legal"
    policies = ("best", "none")

    def prompt(self) -> str:
        return "Put INT, ATK and AEW units on CAP for the turn; they then cannot activate."

    def require(self, plane: Unit, flying: Sequence[str]) -> None:
        state = self.state
        carriers.require_airworthy(state, plane, carriers.CAP, flying)
        if plane.id in flying:
            raise Illegal(f"{plane.id} is already on CAP", self.rule, "name it once")
        if not state.theatre.eligibility[plane.type]["cap"]:
            raise Illegal(f"{plane.id} is {plane.type}; only INT, ATK and AEW fly CAP", self.rule)
        patrol = [unit for unit in state.living(flying) if unit.hex == plane.hex]
        if len(patrol) == _room(state, self.side, plane.hex):
            raise Illegal(f"the CAP in {label(plane.hex)} is full at {len(patrol)}", self.rule)
        if plane.type == "AEW" and any(unit.type == "AEW" for unit in patrol):
            raise Illegal("a CAP has at most one AEW unit", "14.3", f"leave out {plane.id}")

    def _legal(self, planes: Sequence[Unit]) -> tuple[str, ...]:
        flying: list[str] = []
        for plane in planes:
            with suppress(OrderError):
                self.require(plane, flying)
                flying.append(plane.id)
        return tuple(flying)

    def moot(self) -> bool:
        return not self._legal(self.state.find(self.side, AIR))

    def default(self) -> tuple[str, ...]:
        return self._legal(self.state.living(self.state.last_cap.get(self.side, ())))

    def best(self) -> tuple[str, ...]:
        planes = [
            plane for plane in self.state.find(self.side, AIR) if plane.type in ("INT", "AEW")
        ]
        return self._legal(sorted(planes, key=lambda plane: -plane.printed("anti_air")))

    def template(self) -> list[str]:
        return list(self.spell(self.default() or self.best()))

    def add(self, order: Launch, earlier: tuple[str, ...]) -> tuple[str, ...]:
        def check(plane: Unit, others: Sequence[Unit]) -> None:
            self.require(plane, [*earlier, *ids(others)])

        return ids(pick(self.state, order.names, check, order.origin))

    def line(self, item: str) -> str:
        return f"cap {item}"

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> str:
        return words.one_of("a standing order for launching CAP", cls.policies)

    def follow(self, policy: str) -> tuple[str, ...]:
        return self.best() if policy == "best" else ()


def cap_phase(step: Step[State]) -> None:
    orders = [LaunchCap(step.state, side) for side in step.state.theatre.sides]
    for order, planes in zip(orders, step.ask_all(orders), strict=True):
        if not order.moot():
            step.record(CapLaunched(order.side, planes))


@dataclass
class Recall(Losses):
    kind = "recall"
    rule = "8.1"
    verbs = ("recall",)
    automatic = "when patrols merge, send home the spare AEW and then the weakest"
    policies = ("first UNITS",)

    def prompt(self) -> str:
        return f"{self.cause}: send home {self.due} of {', '.join(ids(self.units))}."

    def order(self, unit: Unit, kills: bool) -> tuple[bool, int]:
        return unit.type == "AEW", unit.printed("anti_air")


def merge_patrols(step: Step[State], side: str, hex: Hex) -> None:
    """When a carrier ends its move: down to one AEW and five units (ruling R58)."""
    for types, most in ((("AEW",), 1), (("INT", "ATK", "AEW"), LARGEST)):
        planes = [plane for plane in patrols(step.state, side).get(hex, ()) if plane.type in types]
        if len(planes) > most:
            cause = f"Patrols merge in {label(hex)}"
            recall = Recall(step.state, side, planes, len(planes) - most, cause, once_each=True)
            step.record(CapTurnedBack(step.ask(recall)))
