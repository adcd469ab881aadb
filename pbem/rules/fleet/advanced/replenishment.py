"""Replenishment orders: who takes on what, and from where."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from pbem.core.errors import OrderError
from pbem.core.questions import Batch
from pbem.core.words import Words
from pbem.rules.fleet.names import Name, Place, pick, read_names, read_place
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import Unit

T = TypeVar("T")


class Requisition(NamedTuple):
    names: tuple[Name, ...]
    wanted: dict[str, int]  # points by kind; 0 for as many as it needs; empty for every kind
    source: Place | None


def read_requisition(
    kinds: Mapping[str, str], words: Words, state: FleetState, side: str
) -> Requisition:
    names = read_names(words, state, side, [*kinds, "from"])
    wanted = {}
    while word := words.accept(*kinds):
        wanted[kinds[word]] = words.number("a number of points", 1) if words.at_number() else 0
        words.accept("and")
    return Requisition(names, wanted, read_place(words, state) if words.accept("from") else None)


class FleetReplenish(Batch[FleetState, T]):
    kind = "replenish"
    verbs = ("replenish",)
    automatic = "nothing replenishes, since that freezes a ship for the turn"
    policies = ("below N",)

    @abstractmethod
    def transfer(
        self, unit: Unit, wanted: dict[str, int], named: Place | None, earlier: Sequence[T]
    ) -> T:
        """What the unit takes on, after the earlier transfers. Raises if it can take nothing."""

    def prompt(self) -> str:
        return "Units may replenish; they then cannot activate this turn."

    def possible(self, units: Iterable[Unit] | None = None) -> tuple[T, ...]:
        found: tuple[T, ...] = ()
        drawn = {holder for (holder, _), count in self.state.spent.items() if count}
        for unit in self.state.find(self.side) if units is None else units:
            if unit.id not in drawn:
                continue
            with suppress(OrderError):
                found += (self.transfer(unit, {}, None, found),)
        return found

    def idle(self) -> bool:
        return not self.possible()

    def template(self) -> list[str]:
        return [*(f"# {self.line(transfer)}" for transfer in self.possible()), "replenish none"]

    def add(self, order: Requisition, earlier: tuple[T, ...]) -> tuple[T, ...]:
        found: tuple[T, ...] = ()
        for unit in pick(self.state, order.names, lambda unit, others: None):
            found += (self.transfer(unit, order.wanted, order.source, earlier + found),)
        return found

    @classmethod
    def policy(cls, words: Words, state: FleetState, side: str) -> int:
        words.one_of("a way to replenish", ["below"])
        return words.number("a number of boxes", 1)
