"""Crossing off roster boxes, and replenishing them."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from pbem.core.errors import NoGround, OrderError
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.events import Spent
from pbem.rules.fleet.legality import first_legal
from pbem.rules.fleet.names import Name, Place, pick, read_names, read_place
from pbem.rules.fleet.questions import line_offers, needing
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import Unit

Points = dict[str, int]  # by kind


class Requisition(NamedTuple):
    names: tuple[Name, ...]
    wanted: Points  # 0 for as many as it needs; empty for every kind
    source: Place | None


class Transfer(NamedTuple):
    unit: str
    source: str  # a supply ship, or a base's name
    points: Counter[str]  # by kind


def read_requisition(
    kinds: Mapping[str, str], words: Words, state: FleetState, side: str
) -> Requisition:
    names = read_names(words, state, side, [*kinds, "from"])
    wanted = {}
    while word := words.accept(*kinds):
        wanted[kinds[word]] = words.number("a number of points", 1) if words.at_number() else 0
        words.accept("and")
    return Requisition(names, wanted, read_place(words, state) if words.accept("from") else None)


class FleetReplenish(Batch[FleetState, Transfer]):
    kind = "replenish"
    verbs = ("replenish",)
    automatic = "nothing replenishes, since that freezes a ship for the turn"
    policies = ("below N",)

    lacks = needing("logistics")
    boxes: ClassVar[Sequence[str]]  # the kinds that can be refilled

    @abstractmethod
    def sources(self, unit: Unit, named: Place | None) -> list[str]:
        """What can supply the unit, of those named. Raises if nothing can."""

    @abstractmethod
    def draw(self, unit: Unit, source: str, wanted: Points, earlier: Sequence[Transfer]) -> Points:
        """The points that the unit takes from this source, after the earlier transfers."""

    def among(self, sources: list[str], named: Place | None) -> list[str]:
        if isinstance(named, Name):
            return [source for source in sources if source in named.ids]
        base = self.state.bases.get(named or 0)
        return [source for source in sources if named is None or (base and source == base.name)]

    def transfer(
        self, unit: Unit, wanted: Points, named: Place | None, earlier: Sequence[Transfer]
    ) -> Transfer:
        def attempt(source: str) -> Transfer:
            points = +Counter(self.draw(unit, source, wanted, earlier))
            if not points:
                cause = f"{unit.id} needs nothing that {source} can give"
                raise NoGround(cause, self.rule, "leave it out")
            return Transfer(unit.id, source, points)

        return first_legal(attempt, self.sources(unit, named))

    def line(self, item: Transfer) -> str:
        points = "".join(f" {what.lower()} {n}" for what, n in item.points.items())
        return f"replenish {item.unit}{points} from {item.source}"

    def prompt(self) -> str:
        return "Units may replenish; they then cannot activate this turn."

    def possible(self, units: Iterable[Unit] | None = None) -> tuple[Transfer, ...]:
        return tuple(self._in_turn(self.state.find(self.side) if units is None else units))

    def _in_turn(self, units: Iterable[Unit]) -> Iterator[Transfer]:
        """Each takes from what the earlier ones have left."""
        found: tuple[Transfer, ...] = ()
        drawn = {holder for (holder, _), count in self.state.spent.items() if count}
        for unit in (unit for unit in units if unit.id in drawn):
            with suppress(OrderError):
                found += (self.transfer(unit, {}, None, found),)
                yield found[-1]

    def idle(self) -> bool:
        return not any(self._in_turn(self.state.find(self.side)))

    def offers(self) -> list[Offer]:
        def about(transfer: Transfer) -> dict[str, Any]:
            return {"units": (transfer.unit,), "warnings": ("it cannot activate this turn",)}

        return line_offers(self, self.possible(), about)

    def add(self, order: Requisition, earlier: tuple[Transfer, ...]) -> tuple[Transfer, ...]:
        found: tuple[Transfer, ...] = ()
        for unit in pick(self.state, order.names, lambda unit, others: None):
            found += (self.transfer(unit, order.wanted, order.source, earlier + found),)
        return found

    @classmethod
    def policy(cls, words: Words, state: FleetState, side: str) -> int:
        words.one_of("a way to replenish", ["below"])
        return words.number("a number of boxes", 1)

    def follow(self, policy: int) -> tuple[Transfer, ...]:
        """A kind of box that is full is never low, however few it has."""
        state = self.state
        low = {
            holder
            for (holder, box), count in state.spent.items()
            if count and box in self.boxes and state.left(holder, box) < policy
        }
        return self.possible(unit for unit in state.vessels(self.side) if unit.id in low)


def points_in(transfers: Iterable[Transfer]) -> Counter[str]:
    return sum((transfer.points for transfer in transfers), Counter())


def spend(step: Step[Any], box: str, counts: Mapping[str, int]) -> None:
    """Holders with no roster pay nothing, and none pays more than it has."""
    left = {holder: step.state.left(holder, box) for holder in counts}
    paid = {holder: min(n, left[holder]) for holder, n in counts.items() if n > 0 and left[holder]}
    if paid:
        step.record(Spent(box, paid, tuple(h for h in paid if paid[h] == left[h])))
