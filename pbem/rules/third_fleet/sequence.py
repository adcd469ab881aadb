"""3.0 The Sequence of Play."""

from functools import partial

from pbem.core.step import Step
from pbem.rules.fleet.air.missions import COORDINATION, INTERCEPTION, MINING, RECONNAISSANCE
from pbem.rules.fleet.arrivals import reinforced, waiting
from pbem.rules.fleet.sequence import Phase, advance, flying, play_phase, using
from pbem.rules.fleet.state import FREE
from pbem.rules.fleet.victory import sudden_death
from pbem.rules.third_fleet.action.segments import action_phase
from pbem.rules.third_fleet.advanced.deep import mode_phase
from pbem.rules.third_fleet.advanced.logistics import fuel_phase, replenishment_phase
from pbem.rules.third_fleet.advanced.random_events import events_phase
from pbem.rules.third_fleet.advanced.weather import has_weather, weather_phase
from pbem.rules.third_fleet.air.cap import cap_phase, landing_phase
from pbem.rules.third_fleet.air.coordination import coordination_phase
from pbem.rules.third_fleet.air.interception import bounce_segment, interception_segment
from pbem.rules.third_fleet.air.missions import allocation_segment, termination_phase
from pbem.rules.third_fleet.air.reconnaissance import detection_segment
from pbem.rules.third_fleet.arrivals import Reinforce, SetUp, arrive
from pbem.rules.third_fleet.detection import local_phase, removal_phase
from pbem.rules.third_fleet.events import DayEnded
from pbem.rules.third_fleet.mines import SowMines, mine_segment
from pbem.rules.third_fleet.scenario import SOVIET
from pbem.rules.third_fleet.sites import repair_phase
from pbem.rules.third_fleet.state import State
from pbem.rules.third_fleet.victory import verdict


def _mining(state: State) -> bool:
    return flying(MINING)(state) or bool(SowMines(state, SOVIET).planes())


def _end_of_day(step: Step[State]) -> None:
    removal_phase(step, strategic=True)
    if step.state.failures or step.state.hurried:
        step.record(DayEnded())


PHASES = (
    Phase("Set-Up", "", partial(arrive, kind=SetUp), lambda state: waiting(state, FREE)),
    Phase("Random Events", "AM", events_phase, using("advanced"), lambda state, turn: turn > 1),
    Phase("Reinforcement", "", partial(arrive, kind=Reinforce), on_turn=reinforced),
    Phase("Weather", "AM", weather_phase, has_weather),
    Phase("Submarine Mode", "AM", mode_phase, using("deep-mode")),
    Phase("Strategic Air", "AM", allocation_segment),
    Phase("Interception", "AM", interception_segment, flying(INTERCEPTION)),
    Phase("Bounce", "AM", bounce_segment, flying(INTERCEPTION)),
    Phase("Mining", "AM", mine_segment, _mining),
    Phase("Strategic Detection", "AM", detection_segment, flying(RECONNAISSANCE)),
    Phase("CAP", "", cap_phase),
    Phase("Replenishment", "", replenishment_phase, using("logistics")),
    Phase("Local Detection", "", local_phase),
    Phase("Tactical Coordination", "", coordination_phase, flying(COORDINATION)),
    Phase("Action", "", action_phase),
    Phase("Local Detection Removal", "", partial(removal_phase, strategic=False)),
    Phase("Landing", "", landing_phase, lambda state: state.patrols or state.shadows),
    Phase("Fuel", "Night", fuel_phase, using("logistics")),
    Phase("Repair", "Night", repair_phase, lambda state: state.sites),
    Phase("Mission Termination", "Night", termination_phase, lambda state: state.missions),
    Phase("Strategic Detection Removal", "Night", _end_of_day),
)


def play(step: Step[State]) -> None:
    state = step.state
    more = play_phase(step, PHASES)
    if ending := sudden_death(state):
        step.record(ending)
    elif not more:
        advance(step, PHASES, state.theatre.scenario.turns, verdict)
