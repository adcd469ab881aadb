"""4.1.4.3 Resupply from an Ammunition ship."""

from pbem.core.errors import Illegal
from pbem.rules.spruance_leader.campaign import forms
from pbem.rules.spruance_leader.campaign.forms import Form
from pbem.rules.spruance_leader.campaign.group import Events
from pbem.rules.spruance_leader.campaign.ordnance import arm
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.crews import stress
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State, Step


def suppliable(state: State) -> list[str]:
    """4.1.4.3 and 6.2.2: the ships that can be resupplied now."""
    if not state.escorting(c.AMMUNITION):
        return []
    clear = state.area not in state.forces
    return [
        ship.name
        for ship in state.warships()
        if state.special("resupply") or (clear and ship.force == "protected")
    ]


def _resupply(state: State, order: Phrase) -> Events:
    ships = suppliable(state)
    allowed = ships + [h.name for h in state.embarked() if h.host in ships]
    for unit in order.all("ship", "helicopter"):
        if unit not in allowed:
            raise Illegal(f"{unit} is not in the Protected Force", "4.1.4.3")
    yield from arm(state, order, allowed)


class Resupply(Form):
    kind = "resupply"
    rule = "4.1.4.3"
    handlers = {"resupply": _resupply}
    verbs = ("resupply",)

    def prompt(self) -> str:
        ships = ", ".join(suppliable(self.state))
        return f"The Ammunition ship can resupply {ships}, from your {self.state.so} SO."

    def moot(self) -> bool:
        return not (self.state.so and suppliable(self.state))

    def template(self) -> list[str]:
        return ["resupply none", "# resupply standard"]


def resupply(step: Step) -> None:
    state = step.state
    items = step.ask(Resupply(state, US))
    forms.carry_out(step, items)
    units = [event.unit for item in items for event in item.events if isinstance(event, e.Armed)]
    for name in dict.fromkeys(map(state.host, units)):
        if state.area in state.forces or state.ships[name].force != "protected":
            stress(step, name, state.special("resupply"), "resupply under way")
