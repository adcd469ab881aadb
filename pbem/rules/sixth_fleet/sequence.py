"""3.0 The Sequence of Play."""

from pbem.core.step import Step
from pbem.rules.fleet.events import CapLanded
from pbem.rules.fleet.missions import INTERCEPTION, MINING
from pbem.rules.fleet.sequence import Phase, advance, flying
from pbem.rules.sixth_fleet import cap, detection, interception, logistics, mines, missions, victory
from pbem.rules.sixth_fleet.action import action_phase
from pbem.rules.sixth_fleet.reconnaissance import detection_phase
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.task_forces import task_force_phase


def _logistics(state: State) -> bool:
    return "logistics" in state.theatre.options


def _allocation(step: Step[State]) -> None:
    missions.allocation_segment(step)
    if step.state.turn == 1:
        mines.assign_helicopters(step)


PHASES = (
    Phase("Strategic Air", "AM", _allocation),
    Phase("Interception", "AM", interception.interception_segment, flying(INTERCEPTION)),
    Phase("Bounce", "AM", interception.bounce_segment, flying(INTERCEPTION)),
    Phase("Mining", "AM", mines.mine_segment, flying(MINING)),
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
        advance(step, PHASES, state.theatre.scenario.turns, victory.verdict)
