"""6.2 The battle turn."""

from dataclasses import dataclass

from pbem.core.errors import Illegal, OrderError
from pbem.core.questions import Question
from pbem.rules.spruance_leader import actions, damage, deeds, detection, enemy, sinking
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader.actions import DONE, NO_DEED
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.cards import SUB
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.overwatch import watch
from pbem.rules.spruance_leader.state import ENEMY, FAST, SLOW, State

DEEDS = (*actions.ACTIONS, "hunt", "try", "done")
DISENGAGE = "disengage"


def sketch(state: State, phase: str) -> list[str]:
    """Orders that send helicopters after submarines, and have each ship fire or else look."""
    ships = [s.name for s in state.fighting() if deeds.is_fast(state, s.name) == (phase == FAST)]
    hunters = [h.name for h in state.embarked() if h.host in ships and state.present(SUB)]
    return [
        *(f"try hunt with {name}" for name in hunters),
        *(f"try {verb} with {name}" for name in ships for verb in ("fire", "detect")),
        *["try fire extra"] * (phase == SLOW),
    ]


@dataclass
class Open(Question[State, str]):
    """Starts the Fast or the Slow step. Before a Fast step it is also the choice of 6.2.9."""

    phase: str

    kind = "actions"
    rule = "6.2"
    verbs = (FAST, SLOW, DISENGAGE, *DEEDS)

    @property
    def may_leave(self) -> bool:
        return bool(self.state.fight and self.state.fight.played and self.phase == FAST)

    def prompt(self) -> str:
        assert self.state.fight
        counter = self.state.fight.counter
        ahead = " and the next turn's Fast actions" * (self.phase == SLOW and counter > 1)
        leave = ", or disengage" * self.may_leave
        return f"Battle turn {counter}: give your {self.phase.capitalize()} actions{ahead}{leave}."

    def default(self) -> str:
        return self.phase

    def read(self, order: Deed) -> str:
        if order.verb == DISENGAGE and self.phase == FAST:
            if not self.may_leave:
                raise Illegal("an encounter can be ended only after a turn", "6.2.9")
            return DISENGAGE
        if order.verb in (FAST, SLOW) and order.verb != self.phase:
            fix = f"put a line `{self.phase}` first, with nothing under it if no one acts"
            raise Illegal(f"the {self.phase.capitalize()} step comes next", self.rule, fix)
        return self.phase

    def keeps(self, order: Deed, answer: str) -> bool:
        """The heading can be left out."""
        return order.verb != answer

    def spell(self, answer: str) -> tuple[str, ...]:
        return (answer,)

    def template(self) -> list[str]:
        assert self.state.fight
        by_choice = self.state.fight.encounter and not any(
            self.state.card(enemy).critical for enemy in self.state.enemies.values()
        )
        leave = "# or: disengage" if by_choice else "if clear: disengage"
        lines: list[str] = []
        for phase in (
            (SLOW, FAST) if self.phase == SLOW and self.state.fight.counter > 1 else (self.phase,)
        ):
            lines += [leave] * (phase == FAST and (self.may_leave or bool(lines)))
            lines += [phase, *(f"  {line}" for line in sketch(self.state, phase))]
        return lines


@dataclass
class Act(Question[State, Deed]):
    kind = "action"
    rule = "6.2.2"
    verbs = DEEDS
    lapses = True

    def prompt(self) -> str:
        return f"Go on with your {self.state.turn.step.capitalize()} actions, with no heading."

    def default(self) -> Deed:
        return DONE

    def read(self, order: Deed) -> Deed:
        if order in (DONE, NO_DEED):
            return order
        try:
            return actions.resolve(self.state, order)
        except OrderError:
            under_way = order.verb == "hunt" and order.unit in self.state.turn.flying
            if order.optional or under_way:
                return NO_DEED
            raise

    def keeps(self, order: Deed, answer: Deed) -> bool:
        return order.verb == "hunt" and answer != NO_DEED

    def spell(self, answer: Deed) -> tuple[str, ...]:
        return (answer.line,)


def _actions(step: Table, phase: str) -> None:
    state = step.state
    assert state.fight
    damage.open_phase(step, phase, state.fight.counter)
    while not state.decided and (deed := step.ask(Act(state, US))) != DONE:
        if deed != NO_DEED:
            actions.carry_out(step, deed)


def fast(step: Table) -> str:
    state = step.state
    if step.ask(Open(state, US, FAST)) == DISENGAGE:
        return "closing"
    sinking.rescue(step)
    for cell, deep in list(state.buoys):
        detection.buoy_check(step, cell, deep)
    _actions(step, FAST)
    return "closing" if state.decided else ENEMY


def enemy_turn(step: Table) -> str:
    state = step.state
    assert state.fight
    step.unsettle()
    step.record(e.PhaseOpened(ENEMY, state.fight.counter))
    for unit in state.present():
        enemy.move(step, unit)
        watch(step, unit.name, state.range(unit))
    for unit in state.present():
        if not state.decided:
            enemy.act(step, unit.name)
    return "closing" if state.decided else SLOW


def slow(step: Table) -> str:
    state = step.state
    assert state.fight
    step.ask(Open(state, US, SLOW))
    _actions(step, SLOW)
    if state.decided or state.fight.counter == 1:
        return "closing"
    step.record(e.Faded(1, both_sides=True))
    step.record(e.CounterSet(state.fight.counter - 1))
    return FAST
