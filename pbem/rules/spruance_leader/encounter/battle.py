"""6.2 The battle turn."""

from collections.abc import Iterator
from itertools import product

from pbem.core.errors import Illegal, OrderError
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.rules.spruance_leader.actions import detection, options, procedures
from pbem.rules.spruance_leader.actions.action import DONE, NO_ACTION, Action
from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import SUB
from pbem.rules.spruance_leader.effects import adjust
from pbem.rules.spruance_leader.encounter import damage, enemy_actions, enemy_movement, sinking
from pbem.rules.spruance_leader.encounter.overwatch import watch
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.state import Phase, Stage, State, Step

VERBS = (*procedures.PROCEDURES, "hunt", "try", "done", "adjust")
DISENGAGE = "disengage"


def _usual_orders(state: State, phase: Phase) -> list[str]:
    """Orders that send helicopters after submarines, and have each ship fire or else look."""
    ships = [s.name for s in state.fighting() if is_fast(state, s.name) == (phase == "fast")]
    hunters = [h.name for h in state.embarked() if h.host in ships and state.present(SUB)]
    return [
        *(f"try hunt with {name}" for name in hunters),
        *(f"try {verb} with {name}" for name in ships for verb in ("fire", "detect")),
        *(["try fire extra"] if phase == "slow" else []),
    ]


def _survivors(state: State) -> tuple[str, ...]:
    return tuple(state.label(enemy.name) for enemy in state.survivors())


class BeginStep(Question[State, str]):
    """Starts the Fast or the Slow step. Before a Fast step it is also the choice of 6.2.9."""

    phase: Phase

    kind = "actions"
    rule = "6.2"
    verbs = ("fast", "slow", DISENGAGE, *VERBS)

    @property
    def may_leave(self) -> bool:
        return bool(self.state.fight and self.state.fight.played and self.phase == "fast")

    @property
    def phases(self) -> tuple[Phase, ...]:
        """The steps that one message can order with no enemy step in between."""
        return (
            ("slow", "fast") if self.phase == "slow" and self.state.counter > 1 else (self.phase,)
        )

    def prompt(self) -> str:
        counter = self.state.counter
        ahead = " and the next turn's Fast actions" if len(self.phases) > 1 else ""
        leave = ", or disengage" if self.may_leave else ""
        return f"Battle turn {counter}: give your {self.phase.capitalize()} actions{ahead}{leave}."

    def default(self) -> str:
        return self.phase

    def read(self, order: Action) -> str:
        if order.verb == DISENGAGE and self.phase == "fast":
            if not self.may_leave:
                raise Illegal("an encounter can be ended only after a turn", "6.2.9")
            return DISENGAGE
        if order.verb in ("fast", "slow") and order.verb != self.phase:
            fix = f"put a line `{self.phase}` first, with nothing under it if no one acts"
            raise Illegal(f"the {self.phase.capitalize()} step comes next", self.rule, fix)
        return self.phase

    def keeps(self, order: Action, answer: str) -> bool:
        """The heading can be left out."""
        return order.verb != answer

    def spell(self, answer: str) -> tuple[str, ...]:
        return (answer,)

    def offers(self) -> Iterator[Offer]:
        yield offer(self, self.phase, "begin the step, and choose its actions", kind="segment")
        if self.may_leave:
            left = ", ".join(_survivors(self.state))
            warnings = (f"the mission fails: {left} must be sunk",) if left else ()
            yield offer(self, DISENGAGE, "end the encounter", warnings=warnings)

    def template(self) -> list[str]:
        assert self.state.fight
        by_choice = self.state.fight.encounter and not any(
            self.state.card(enemy).critical for enemy in self.state.enemies.values()
        )
        leave = "# or: disengage" if by_choice else "if clear: disengage"
        lines = []
        for phase in self.phases:
            if phase == "fast" and (self.may_leave or self.phase == "slow"):
                lines.append(leave)
            lines += [phase, *(f"  {line}" for line in _usual_orders(self.state, phase))]
        return lines


class Act(Question[State, Action]):
    kind = "action"
    rule = "6.2.2"
    verbs = VERBS
    lapses = True

    def prompt(self) -> str:
        return f"Go on with your {self.state.turn.step.capitalize()} actions, with no heading."

    def default(self) -> Action:
        return DONE

    def read(self, order: Action) -> Action:
        if order in (DONE, NO_ACTION):
            return order
        if order.verb == "adjust":
            adjust.events(self.state, order)
            return order
        try:
            return procedures.resolve(self.state, order)
        except OrderError:
            under_way = order.verb == "hunt" and order.unit in self.state.turn.flying
            if order.optional or under_way:
                return NO_ACTION
            raise

    def keeps(self, order: Action, answer: Action) -> bool:
        return order.verb == "hunt" and answer != NO_ACTION

    def spell(self, answer: Action) -> tuple[str, ...]:
        return (answer.line,)

    def offers(self) -> Iterator[Offer]:
        state = self.state
        for helicopter, sub in product(state.embarked(), state.present(SUB)):
            hunt = Action("hunt", helicopter.name, sub.name)
            if first := procedures.possible(state, hunt):
                remark = "it flies there, searches and attacks, as far as its actions go"
                units = (hunt.unit,)
                uses = tuple(options.uses(state, first, hunting=True))
                yield Offer((hunt.line,), remark=remark, units=units, target=sub.name, uses=uses)
        yield from (options.offer(state, action) for action in options.options(state))
        yield offer(self, DONE, kind="end")

    def moves(self) -> Iterator[Offer]:
        state = self.state
        for helicopter, cell in product(state.embarked(), state.box.display.cells):
            flight = procedures.possible(state, Action("fly", helicopter.name, words=(cell,)))
            if flight and flight.words[-1] == cell:
                uses = tuple(options.uses(state, flight))
                yield Offer((flight.text,), "move", units=(flight.unit,), target=cell, uses=uses)


def _actions(step: Step, phase: Phase) -> None:
    state = step.state
    damage.open_phase(step, phase, state.counter)
    while not state.decided and (action := step.ask(Act(state, US))) != DONE:
        if action.verb == "adjust":
            adjust.carry_out(step, action)
        elif action != NO_ACTION:
            procedures.carry_out(step, action)


def fast(step: Step) -> Stage:
    state = step.state
    for cell, deep in list(state.buoys):
        detection.buoy_check(step, cell, deep)
    if state.decided:
        return "closing"
    if step.ask(BeginStep(state, US, "fast")) == DISENGAGE:
        step.record(e.Disengaged(_survivors(state)))
        return "closing"
    sinking.rescue(step)
    _actions(step, "fast")
    return "closing" if state.decided else "enemy"


def enemy_turn(step: Step) -> Stage:
    state = step.state
    step.unsettle()
    step.record(e.PhaseOpened("enemy", state.counter))
    for unit in state.present():
        enemy_movement.move(step, unit)
        watch(step, unit.name, state.range(unit))
    for unit in state.present():
        if not (state.decided or state.enemies[unit.name].gone):
            enemy_actions.act(step, unit.name)
    return "closing" if state.decided else "slow"


def slow(step: Step) -> Stage:
    state = step.state
    step.ask(BeginStep(state, US, "slow"))
    _actions(step, "slow")
    if state.decided or state.counter == 1:
        return "closing"
    step.record(e.Faded(1, both_sides=True))
    step.record(e.CounterSet(state.counter - 1))
    return "fast"
