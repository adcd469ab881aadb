"""A choice made of many purchases, one to a line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from pbem.core.errors import OrderError
from pbem.core.events import Play
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.state import clone
from pbem.rules.spruance_leader.campaign import catalogue, group
from pbem.rules.spruance_leader.effects import adjust
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State, Step

USUAL_FOCUS = "asuw"

Handler = Callable[[State, Any], Iterable[Play]]
"""Each event that it yields is applied to the state before it goes on."""


class Item(NamedTuple):
    order: Phrase
    events: tuple[Play, ...]
    state: State  # as this line leaves it


class Form(Batch[State, Item]):
    """Each line is checked against the position as the lines above it leave it."""

    handlers: ClassVar[dict[str, Handler]]

    def after(self, items: Sequence[Item]) -> State:
        return items[-1].state if items else self.state

    def add(self, order: Phrase, earlier: tuple[Item, ...]) -> tuple[Item, ...]:
        scratch, events = clone(self.after(earlier)), []
        for event in self.handlers[order.verb](scratch, order):
            event.apply(scratch)
            events.append(event)
        return (Item(order, tuple(events), scratch),)

    def line(self, item: Item) -> str:
        return item.order.text

    def fill(self, orders: Iterable[Phrase], earlier: tuple[Item, ...] = ()) -> tuple[Item, ...]:
        """Add each of these orders that can be carried out."""
        for order in orders:
            with suppress(OrderError):
                earlier += self.add(order, earlier)
        return earlier

    def unfocused(self, items: Sequence[Item]) -> list[str]:
        """10.3: lines that offer a focus for each ship that lacks one."""
        ships = self.after(items).group() if "training-focus" in self.state.options else []
        return [f"focus {ship.name} {USUAL_FOCUS}" for ship in ships if not ship.focus]

    def offers(self) -> Iterator[Offer]:
        yield offer(self, self.default(), "the usual choice, whole")
        yield from self.offers_after(())

    def offers_after(self, so_far: tuple[Item, ...]) -> Iterator[Offer]:
        state = self.after(so_far)
        for order in catalogue.orders(state):
            if order.verb in self.verbs:
                for item in self.fill([order], so_far)[len(so_far) :]:
                    if item.events or order.verb == "recruit":  # Its draw comes later.
                        yield catalogue.offer(state, order, item.events)

    def template(self) -> list[str]:
        items = self.default()
        return [*self.spell(items), *self.unfocused(items)]


def _recruit(state: State, order: Phrase) -> tuple[()]:
    """Only checked here: the draw follows the rest of the form."""
    group.recruits(state, order)
    return ()


PURCHASES: dict[str, Handler] = {
    "buy": group.buy,
    "recruit": _recruit,
    "skill": group.buy_skill,
    "promote": group.buy_promotion,
    "focus": group.focus,
    "adjust": adjust.events,
}


def carry_out(step: Step, items: Sequence[Item]) -> bool:
    """Returns whether to offer the form again: after a draw, which comes last, or only `adjust`."""
    for item in items:
        for event in item.events:
            step.record(event)
    drawn = [group.recruit(step, item.order) for item in items if item.order.verb == "recruit"]
    return any(drawn) or {item.order.verb for item in items} == {"adjust"}


def settle_focus(step: Step) -> None:
    for ship in step.state.group() if "training-focus" in step.state.options else ():
        if not ship.focus:
            step.record(e.Focused(ship.name, USUAL_FOCUS))
