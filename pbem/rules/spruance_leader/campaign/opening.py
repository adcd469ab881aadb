"""2.2 Starting the campaign."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.core.events import Play
from pbem.core.offers import Offer, Use
from pbem.rules.spruance_leader.campaign import catalogue, forms, group
from pbem.rules.spruance_leader.campaign.forms import PURCHASES, Form, Item
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.orders.phrases import Phrase, phrase
from pbem.rules.spruance_leader.state import Stage, Step


class Opening(Form):
    kind = "opening"
    rule = "2.2"
    handlers = PURCHASES | {"commander": group.appoint, "swap": group.swap}
    verbs = tuple(handlers)

    def prompt(self) -> str:
        return (
            f"You have {self.state.so} SO for ships, helicopters and skills. Choose them and up to"
            " two commanders, and give each ship and commander a skill level."
        )

    def default(self) -> tuple[Item, ...]:
        state, box = self.state, self.state.box
        if "random-ships" in state.options and not state.ships:
            types = ("cruiser", "destroyer", "destroyer", "frigate", "frigate")
            return self.fill(phrase("recruit", tag=type) for type in types)
        items: tuple[Item, ...] = ()
        officers = [phrase("commander", commander=name) for name in box.officers]
        cruisers, destroyers, frigates = (
            [phrase("buy", ship=card.name) for card in box.ships.values() if card.type == type]
            for type in ("cruiser", "destroyer", "frigate")
        )
        # One of each, in this order, since the best levels go first.
        for offers in (cruisers, officers, destroyers, destroyers, frigates):
            items = self.fill(offers, items)[: len(items) + 1]
        helicopters = [phrase("buy", helicopter=name) for name in box.helicopters]
        return self.fill(officers + helicopters, items)

    def dependent_offers(self) -> Iterator[Offer]:
        """What can be done for each ship and commander once it has been taken."""
        box = self.state.box
        joining = {name: phrase("commander", commander=name) for name in box.officers}
        joining |= {name: phrase("buy", ship=name) for name in box.ships}
        taken = {name: item for name, order in joining.items() for item in self.fill([order])}
        for name, first in taken.items():
            orders = [o for o in catalogue.orders(first.state) if name in _named(o)]
            if name in box.ships:
                orders += [phrase("buy", helicopter=each, ship=name) for each in box.helicopters]
            for order in (order for order in orders if order.verb in self.verbs):
                for item in self.fill([order], (first,))[1:]:
                    yield self._awaiting(order, item.events)
        for order in catalogue.swaps([name for name in taken if name in box.ships]):
            yield self._awaiting(order, ())

    def _awaiting(self, order: Phrase, events: Sequence[Play]) -> Offer:
        offer = catalogue.offer(self.state, order, events)
        return replace(offer, uses=(*offer.uses, *map(Use.awaits, _named(order))))

    def template(self) -> list[str]:
        return [*super().template(), "sail"]


def _named(order: Phrase) -> tuple[str, ...]:
    return order.all("ship", "commander")


def begin_campaign(step: Step) -> Stage:
    """A form with no ship or no commander is completed with the default's."""
    state = step.state
    if forms.carry_out(step, step.ask(Opening(state, US))):
        return "opening"
    if not state.ships and forms.carry_out(step, Opening(state, US).default()):
        return "opening"
    if not state.commanders:
        step.record(e.Appointed(state.box.officers[0], group.starting_level(state, "")))
    forms.settle_focus(step)
    return "mission"
