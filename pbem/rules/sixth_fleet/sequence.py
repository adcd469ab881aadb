"""3.0 The Sequence of Play."""

from collections.abc import Callable

from pbem.core.step import Step
from pbem.rules.fleet.air.missions import INTERCEPTION, MINING, allocate
from pbem.rules.fleet.arrivals import enter, reinforced, waiting
from pbem.rules.fleet.events import CapLanded
from pbem.rules.fleet.sequence import Phase, advance, flying, play_phase, using
from pbem.rules.fleet.state import FREE, TIMES
from pbem.rules.fleet.victory import sudden_death
from pbem.rules.sixth_fleet import detection, mines, victory
from pbem.rules.sixth_fleet.action.segments import action_phase
from pbem.rules.sixth_fleet.advanced import (
    deployment,
    invasions,
    logistics,
    neutrality,
    politics,
    random_events,
    refits,
    submarine_mines,
)
from pbem.rules.sixth_fleet.air import cap, interception, missions
from pbem.rules.sixth_fleet.air.reconnaissance import detection_phase
from pbem.rules.sixth_fleet.groups import task_force_phase
from pbem.rules.sixth_fleet.state import B52, START, State


def _due(*hows: str) -> Callable[[State], object]:
    return lambda state: waiting(state, *hows)


def _reinforced(state: State, turn: int) -> bool:
    return reinforced(state, turn) or (TIMES[turn % 3] == "AM" and bool(waiting(state, B52)))


def _advanced(state: State) -> bool:
    return state.advanced


def _needs_set_up(state: State) -> bool:
    special = state.advanced or state.rules.always_detected or using(*refits.OPTIONS)(state)
    return state.turn == 1 and not state.phase and bool(special)


def _set_up(step: Step[State]) -> None:
    if step.state.advanced:
        neutrality.determine_allies(step)
        invasions.roll_for_markers(step, "start_")
    refits.refit(step, refits.Refit, step.state.sides)
    deployment.deploy_cards(step)
    detection.shadow(step)


def _new_allies(step: Step[State]) -> None:
    """22.2: the forces of a nation that has just joined the war are set up."""
    joined = {unit.side for unit in waiting(step.state, START, FREE)}
    refits.refit(step, refits.Relief, [side for side in step.state.sides if side in joined])
    deployment.deploy_cards(step)


def _reinforcement(step: Step[State]) -> None:
    refits.refit(step, refits.Relief, step.state.sides)
    for side in step.state.sides:
        enter(step, deployment.Reinforce(step.state, side))
    detection.shadow(step)


def _allocation(step: Step[State]) -> None:
    allocate(step, missions.AllocateMissions)
    if not step.state.helicopters and (step.state.turn == 1 or step.state.advanced):
        mines.assign_helicopters(step)


PHASES = (
    Phase("Set-Up", "", _set_up, _needs_set_up),
    Phase("Deployment", "", _new_allies, _due(START, FREE)),
    Phase("Political Events", "AM", politics.political_phase, _advanced),
    Phase("Random Events", "AM", random_events.random_events_phase, using(*random_events.OPTIONS)),
    Phase("Reinforcement", "", _reinforcement, on_turn=_reinforced),
    Phase("Strategic Air", "AM", _allocation),
    Phase("Interception", "AM", interception.interception_segment, flying(INTERCEPTION)),
    Phase("Bounce", "AM", interception.bounce_segment, flying(INTERCEPTION)),
    Phase("Mining", "AM", mines.mine_segment, flying(MINING)),
    Phase("Submarine Mining", "AM", submarine_mines.submarine_mining, using("submarine-mines")),
    Phase("Detection", "AM", detection_phase),
    Phase("Invasion", "AM", invasions.invasion_phase, _advanced),
    Phase("Task Forces", "AM", task_force_phase),
    Phase("CAP", "", cap.cap_phase),
    Phase("Minesweeping", "", mines.minesweeping_phase, lambda state: state.mines),
    Phase("Replenishment", "", logistics.replenishment_phase, using("logistics")),
    Phase("Action", "", action_phase),
    Phase("CAP Landing", "", lambda step: step.record(CapLanded()), lambda state: state.patrols),
    Phase("Fuel", "Night", logistics.fuel_phase, using("logistics")),
    Phase("Mission Termination", "Night", missions.termination_phase, lambda state: state.missions),
    Phase("Detection Removal", "Night", detection.removal_phase),
)


def play(step: Step[State]) -> None:
    state = step.state
    more = play_phase(step, PHASES)
    if step.over:
        return
    if ending := sudden_death(state):
        step.record(ending)
    elif not more:
        advance(step, PHASES, state.theatre.scenario.turns, lambda _: victory.conclude(step))
