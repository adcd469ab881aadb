"""4.1.2 and 5.4 Objectives that need no sinking, such as a TLAM strike or a convoy."""

from collections.abc import Iterator

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.rules.spruance_leader.campaign.ordnance import strike_odds
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import CONVOY, SWEEPER, TLAM
from pbem.rules.spruance_leader.crews import promote
from pbem.rules.spruance_leader.dice import HITS, card_roll
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter.aftermath import succeed
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.events.battle import Expended
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import Stage, State, Step

Salvo = tuple[str, int]  # a ship, and the TLAMs that it fires


class Strike(Batch[State, Salvo]):
    kind = "strike"
    rule = "4.1.2"
    verbs = ("strike",)
    automatic = "every TLAM is fired at a land target"

    def prompt(self) -> str:
        lacking = self.state.hits_needed(self.state.target)
        return f"Fire TLAMs at the target, which takes {lacking} more hits."

    def default(self) -> tuple[Salvo, ...]:
        state = self.state
        return tuple(
            (name, state.rounds(name, TLAM))
            for name in (ship.name for ship in state.warships())
            if state.rounds(name, TLAM) and state.status(name) != "Unfit"
            if not (state.suffers(name, "weapons") or state.suffers(name, "disabled"))
        )

    def moot(self) -> bool:
        return not self.default()

    def add(self, order: Phrase, earlier: tuple[Salvo, ...]) -> tuple[Salvo, ...]:
        name = order.need("ship")
        left = dict(self.default()).get(name, 0) - sum(n for ship, n in earlier if ship == name)
        if not 0 < (count := order.number or left) <= left:
            raise Illegal(f"{name} can fire {left} TLAM now", self.rule)
        return ((name, count),)

    def line(self, item: Salvo) -> str:
        return f"strike {item[1]} with {item[0]}"

    def offers(self) -> Iterator[Offer]:
        every = self.default()
        for salvos in dict.fromkeys((every, *((salvo,) for salvo in every))):
            odds = (strike_odds(self.state, sum(count for _, count in salvos)),)
            yield offer(self, salvos, kind="attack", odds=odds)
        yield offer(self, ())


def _strike(step: Step) -> int:
    """Fire, and return the target's hits, those of earlier missions included."""
    state, weapon = step.state, step.state.box.ordnance[TLAM]
    hits = state.kept.get(state.target, 0)
    for ship, count in step.ask(Strike(state, US)):
        step.record(Expended(ship, TLAM, count))
        for _ in range(count):
            hits += card_roll(step, f"{ship}'s TLAM", "4.1.2", weapon, "attack", HITS)
    return hits


def _attempt(step: Step) -> tuple[bool, str]:
    """Whether the objective is met, and why or why not."""
    state = step.state
    card = state.box.targets[state.target]
    if state.outcome or card.success == "text":
        return state.outcome == "success", "the card's text decides it"
    if card.success == "land":
        hits = _strike(step)
        step.record(e.TargetStruck(hits, card.hits))
        return hits >= card.hits, f"the target has taken {hits} of {card.hits} hits"
    if card.success == "convoy":
        delivered = len(state.escorting(CONVOY))
        return delivered >= card.deliver, f"{delivered} of {card.convoy} convoy ships arrive"
    if card.success == "mines":
        swept = bool(state.escorting(SWEEPER))
        return swept, f"{'a' if swept else 'no'} {SWEEPER} ship arrives"
    return card.success == "arrive", "the task force arrives and finds no enemy"


def attain(step: Step) -> Stage:
    state = step.state
    card = state.box.targets[state.target]
    if not card.defended:
        cards.come_up(step, (f"Target {card.number}", card.text))
    won, why = _attempt(step)
    if won:
        succeed(step, why, [ship.name for ship in state.fighting()])
        promote(step)
    else:
        step.record(e.MissionDecided("failure", why))
    return "debriefing"
