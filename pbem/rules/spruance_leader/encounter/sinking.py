"""6.2.4.5 A ship sinks: the succession, and the rescue of its crew."""

from collections.abc import Iterator
from contextlib import suppress

from pbem.core.errors import Illegal, OrderError
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions.costs import require_able
from pbem.rules.spruance_leader.campaign.formation import vacancy
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.crews import stress
from pbem.rules.spruance_leader.dice import draw
from pbem.rules.spruance_leader.events import losses
from pbem.rules.spruance_leader.events.campaign import Deployed
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.views.wording import magazine_text

NO_RESCUE_STRESS = 2


class Succession(Question[State, str]):
    kind = "succession"
    rule = "6.2.4.5"
    verbs = ("flag",)
    automatic = "the ship in the lowest position becomes the flagship"

    def prompt(self) -> str:
        return "The flagship is sunk. Name another."

    @property
    def ships(self) -> list[str]:
        """4.1.7: a Protected ship can be flagship only if there is no other."""
        return [ship.name for ship in self.state.fighting() or self.state.warships()]

    def moot(self) -> bool:
        return len(self.ships) == 1

    def default(self) -> str:
        return self.ships[0]

    def read(self, order: Phrase) -> str:
        if order.need("ship") not in self.ships:
            fix = f"name {' or '.join(self.ships)}"
            raise Illegal(f"{order.need('ship')} cannot be the flagship", "4.1.7", fix)
        return order.need("ship")

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"flag {answer}",)

    def offers(self) -> Iterator[Offer]:
        return (offer(self, name, units=(name,)) for name in self.ships)


def lose(step: Step, name: str, how: str) -> None:
    """A ship takes its helicopter with it."""
    step.record(losses.Lost(name, how))
    for helicopter in list(step.state.helicopters.values()):
        if helicopter.host == name and not helicopter.gone:
            step.record(losses.Lost(helicopter.name, "lost"))


def sink(step: Step, name: str) -> None:
    state = step.state
    lose(step, name, "sunk")
    if name != state.flagship:
        return
    step.record(losses.Lost(state.commander, "killed"))
    unused = [officer for officer in state.box.officers if officer not in state.commanders]
    # With every card in use, a dead commander's card stands for a new Newbie.
    unused = unused or [officer.name for officer in state.commanders.values() if officer.gone]
    step.record(losses.Succeeded(draw(step, "a new commander", "6.2.4.5", unused)))
    if state.warships():
        step.record(losses.FlagShifted(step.ask(Succession(state, US))))


def sink_holed(step: Step) -> None:
    """Sink any ship to which a card has given its last hull hit."""
    for ship in step.state.afloat():
        if ship.hull >= step.state.hull(ship):
            sink(step, ship.name)


class Rescue(Question[State, str]):
    sunk: str

    kind = "rescue"
    rule = "6.2.4.5"
    verbs = ("rescue",)
    policies = ("none",)

    def check(self, name: str) -> str:
        require_able(self.state, name)
        if not vacancy(self.state, "protected"):
            raise Illegal("the Protected Force is full", "4.1.6")
        return name

    @property
    def able(self) -> list[str]:
        found = []
        for ship in self.state.warships():
            with suppress(OrderError):
                found.append(self.check(ship.name))
        return found

    def prompt(self) -> str:
        return (
            f"Which ship leaves the fight to rescue the crew of {self.sunk}? If none does,"
            f" every ship takes {NO_RESCUE_STRESS} stress."
        )

    def moot(self) -> bool:
        return not self.able

    def default(self) -> str:
        """The ship with least ordnance left, but not the flagship."""
        ships = [name for name in self.able if name != self.state.flagship]
        return min(ships, key=lambda name: sum(self.state.magazine(name).values()), default="")

    def read(self, order: Phrase) -> str:
        return "" if order.all("tag") else self.check(order.need("ship"))

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"rescue with {answer}" if answer else "rescue none",)

    def offers(self) -> Iterator[Offer]:
        for name in self.able:
            left = magazine_text(self.state, name) or "no ordnance"
            yield offer(self, name, f"she has {left}", units=(name,))
        yield offer(self, "", f"every ship takes {NO_RESCUE_STRESS} stress")

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> str:
        return words.one_of("a standing order for rescue", ["none"])

    def follow(self, policy: str) -> str:
        return ""


def rescue(step: Step) -> None:
    """A crew is rescued, or left, at the start of the turn after its ship sinks."""
    state = step.state
    for sunk in list(state.unrescued):
        name = step.ask(Rescue(state, US, sunk))
        step.record(losses.CrewSettled(sunk, name))
        if name:
            step.record(Deployed({name: vacancy(state, "protected")}, "rescue"))
        else:
            for ship in state.warships():
                stress(step, ship.name, NO_RESCUE_STRESS, "a crew left in the water")
