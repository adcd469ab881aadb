"""3.0 The Sequence of Play."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.core.step import Step
from pbem.rules.fleet.events import PhaseBegan
from pbem.rules.fleet.state import TIMES
from pbem.rules.sixth_fleet import cap, detection, interception, logistics, mines, missions, victory
from pbem.rules.sixth_fleet.action import action_phase
from pbem.rules.sixth_fleet.events import CapLanded
from pbem.rules.sixth_fleet.reconnaissance import detection_phase
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.task_forces import task_force_phase


class Phase(NamedTuple):
    name: str
    time: str  # "AM", "Night", or empty for every turn
    play: Callable[[Step[State]], bool | None]  # True while it has more steps
    needed: Callable[[State], object] = lambda state: True


def _flying(kind: str) -> Callable[[State], bool]:
    return lambda state: any(m.kind == kind and not m.done for m in state.missions.values())


def _logistics(state: State) -> bool:
    return "logistics" in state.theatre.options


def _allocation(step: Step[State]) -> None:
    missions.allocation_segment(step)
    if step.state.turn == 1:
        mines.assign_helicopters(step)


PHASES = (
    Phase("Strategic Air", "AM", _allocation),
    Phase("Interception", "AM", interception.interception_segment, _flying(missions.INTERCEPTION)),
    Phase("Bounce", "AM", interception.bounce_segment, _flying(missions.INTERCEPTION)),
    Phase("Mining", "AM", mines.mine_segment, _flying(missions.MINING)),
    Phase("Detection", "AM", detection_phase),
    Phase("Task Forces", "AM", task_force_phase),
    Phase("CAP", "", cap.cap_phase),
    Phase("Minesweeping", "", mines.minesweeping_phase, lambda state: state.mines),
    Phase("Replenishment", "", logistics.replenishment_phase, _logistics),
    Phase("Action", "", action_phase),
    Phase("CAP Landing", "", lambda step: step.record(CapLanded()), lambda state: state.patrols),
    Phase("Fuel", "Night", logistics.fuel_phase, _logistics),
    Phase("Mission Termination", "Night", missions.termination_phase, lambda state: state.missions),
    Phase("Detection Removal", "Night", detection.removal_phase),
)

_INDEX = {phase.name: index for index, phase in enumerate(PHASES)}


def play(step: Step[State]) -> None:
    state = step.state
    more = state.phase and PHASES[_INDEX[state.phase]].play(step)
    if ending := victory.sudden_death(state):
        step.record(ending)
    elif not more:
        _advance(step)


def _advance(step: Step[State]) -> None:
    state = step.state
    following = PHASES[_INDEX.get(state.phase, -1) + 1 :]
    for turn, phases in ((state.turn, following), (state.turn + 1, PHASES)):
        if turn > state.theatre.scenario.turns:
            step.record(victory.verdict(state))
            return
        for phase in phases:
            if phase.time in ("", TIMES[turn % 3]) and phase.needed(state):
                step.record(PhaseBegan(turn, phase.name))
                return
