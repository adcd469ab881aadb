"""A card comes up: its effects are applied, and its text is shown for the player to apply."""

from collections.abc import Iterator

from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.state import clone
from pbem.core.step import Cell
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.campaign.formation import cup
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import Effects
from pbem.rules.spruance_leader.dice import d10, draw
from pbem.rules.spruance_leader.effects import adjust
from pbem.rules.spruance_leader.effects.changes import AT_ONCE, RULE, Change, events_of
from pbem.rules.spruance_leader.encounter.sinking import sink_holed
from pbem.rules.spruance_leader.events.by_hand import CardRead
from pbem.rules.spruance_leader.state import State, Step

Text = tuple[str, str]  # a card's title, and its text or ""

ROLL = Action("roll")


def apply(step: Step, effects: Effects, why: str) -> None:
    """Apply those that act at once. `ship-stress`, `ship-xp` and `ship-hull` fall on one ship."""
    state = step.state
    changes = [Change(what, effects[what], why) for what in AT_ONCE if effects.get(what)]
    of_one = {what: by for what in ("stress", "xp", "hull") if (by := effects.get(f"ship-{what}"))}
    group = [ship.name for ship in state.group()]
    if of_one and (ships := [name for name in cup(state, full=True) if name in group] or group):
        ship = draw(step, f"the ship that {why} falls on", RULE, ships)
        changes += [Change(what, by, why, ship) for what, by in of_one.items()]
    for change in changes:
        for event in events_of(state, change):
            step.record(event)
    sink_holed(step)


class ApplyText(Batch[State, Action]):
    texts: tuple[Text, ...]

    kind = "card"
    rule = RULE
    verbs = ("continue", "adjust", "roll")

    @classmethod
    def lacks(cls, state: State) -> str:
        return "" if state.box.has_text else "a card with a text of its own"

    def prompt(self) -> str:
        texts = " ".join(f'{title} says: "{text}"' for title, text in self.texts)
        return f"{texts} Apply what is due now with `adjust`, `roll` a die, or `continue`."

    def add(self, order: Action, earlier: tuple[Action, ...]) -> tuple[Action, ...]:
        if order.verb == "continue":
            return ()
        scratch = clone(self.state)
        for each in (each for each in (*earlier, order) if each != ROLL):
            for event in adjust.events(scratch, each):
                event.apply(scratch)
        return (order,)

    def line(self, item: Action) -> str:
        return item.line

    def spell(self, answer: tuple[Action, ...]) -> tuple[str, ...]:
        return tuple(map(self.line, answer)) or ("continue",)

    def offers(self) -> Iterator[Offer]:
        yield from super().offers()
        yield Offer((ROLL.line,), remark="a die, if the text asks for one")

    def template(self) -> list[str]:
        return ["continue", "# or, for example: adjust so +2"]


def show(step: Step, *texts: Text) -> tuple[Text, ...]:
    """Tell the player what the cards say. Returns those that say anything."""
    said = tuple((title, text) for title, text in texts if text)
    for title, text in said:
        step.record(CardRead(title, text))
    return said


def come_up(step: Step, *texts: Text) -> None:
    """Stop, if any of the cards has a text, for the player to apply it, and again after a die."""
    said = show(step, *texts)
    while said:
        orders = step.ask(ApplyText(step.state, US, said))
        for order in orders:
            if order == ROLL:
                d10(step, adjust.WHY, RULE, lambda face: Cell(face, str(face)), 0)
            else:
                adjust.carry_out(step, order)
        if ROLL not in orders:
            return
