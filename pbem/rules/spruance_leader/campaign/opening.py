"""2.2 Starting the campaign."""

from pbem.rules.spruance_leader.campaign import forms, group
from pbem.rules.spruance_leader.campaign.forms import PURCHASES, Form, Item
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.orders.phrases import phrase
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

    def template(self) -> list[str]:
        return [*super().template(), "sail"]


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
