"""7.2.2 and 7.2.4 The task force's actions in an air raid."""

from collections.abc import Iterator
from itertools import product

from pbem.core.errors import Illegal, OrderError
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.state import clone
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions import options, procedures
from pbem.rules.spruance_leader.actions.action import EXTRA, Action
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.encounter import damage
from pbem.rules.spruance_leader.events.battle import Expended
from pbem.rules.spruance_leader.events.campaign import Skipped
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.state import Phase, State, Step

RAID_ACTIONS = ("fire", "repair", "speech", "calm")


class AirDefense(Batch[State, Action]):
    """What is left open in an order is chosen when its turn comes."""

    kind = "raid"
    rule = "7.2.2"
    verbs = ("raid",)
    automatic = "each ship fires up to 2 SAMs when it can, and otherwise repairs"
    policies = ("1  (SAMs in each attack)", "none")

    def prompt(self) -> str:
        state = self.state
        away = state.range(next(iter(state.squadrons.values())))
        names = ", ".join(map(state.label, state.squadrons))
        return f"{state.turn.step.capitalize()} actions against {names}, at range {away}."

    def add(self, order: Action, earlier: tuple[Action, ...]) -> tuple[Action, ...]:
        scratch = clone(self.state)
        for each in (*earlier, order):
            action = procedures.resolve(scratch, each)
            procedures.PROCEDURES[action.verb].cost(scratch, action).apply(scratch)
            Expended(action.unit, action.weapon, action.rounds).apply(scratch)
            if action.uses_skill:
                scratch.change(action.unit, expended=True)
        return (order,)

    def line(self, item: Action) -> str:
        return f"raid {item.line}"

    def offers(self) -> Iterator[Offer]:
        yield offer(self, self.default())
        for action in options.options(self.state):
            if action.verb in RAID_ACTIONS:
                yield options.offer(self.state, action, "raid ")

    def moot(self) -> bool:
        wishes = product(RAID_ACTIONS, self.state.warships(), ((), (EXTRA,)))
        actions = (Action(verb, ship.name, tags=tags) for verb, ship, tags in wishes)
        return not any(procedures.possible(self.state, action) for action in actions)

    def default(self) -> tuple[Action, ...]:
        return self.follow(2)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> int:
        return 0 if words.accept("none") else min(words.number("a number of SAMs", 1), 4)

    def follow(self, policy: int) -> tuple[Action, ...]:
        chosen = []
        for ship in self.state.warships():
            wishes = [Action("fire", ship.name, rounds=n) for n in range(policy, 0, -1)]
            wishes.append(Action("repair", ship.name))
            chosen += [action for action in wishes if procedures.possible(self.state, action)][:1]
        return tuple(chosen)


def take_actions(step: Step, phase: Phase) -> None:
    state = step.state
    if not (state.squadrons and state.warships()):
        return
    damage.open_phase(step, phase, 0)
    for order in step.ask(AirDefense(state, US)):
        try:
            if not state.squadrons:
                raise Illegal("no aircraft are left")
            action = procedures.resolve(state, order)
        except OrderError as error:
            step.record(Skipped(f"raid {order.line}", error.reason))
        else:
            procedures.carry_out(step, action)
