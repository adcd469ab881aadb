"""22.1 Political Events and the Armistice Track."""

from pbem.core.events import Modifier
from pbem.core.step import Step
from pbem.rules.fleet.dice import look_up
from pbem.rules.sixth_fleet.advanced import scoring
from pbem.rules.sixth_fleet.advanced.events import ArmisticeMoved, MarkersChanged, TalksHeld
from pbem.rules.sixth_fleet.options import LENGTHS
from pbem.rules.sixth_fleet.state import State

_HASTE = {"short": 2, "medium": 1, "long": 0}
MOST_ADDED = 2


def political_phase(step: Step[State]) -> None:
    state, charts = step.state, step.state.theatre.charts
    length = state.chosen(LENGTHS)
    modifiers = [
        Modifier(_HASTE[length], f"{length} game", "22.1"),
        Modifier(min(state.talks, MOST_ADDED - _HASTE[length]), "talks", "22.1"),
    ]
    event = look_up(
        step, charts["political"], "event", "political event", "22.1", "none", None, modifiers
    )
    if event == "special":
        event = look_up(step, charts["special_events"], "event", "special event", "22.1", "none")
    if event == "advance":
        step.record(ArmisticeMoved(scoring.TRACK[state.armistice + 1]))
        scoring.score_box(step, state.armistice)
        if state.armistice == scoring.ARMISTICE:
            step.record(scoring.verdict(state))
    elif event == "talks":
        step.record(TalksHeld())
    elif event != "none":
        side, kind = event.split("-")
        step.record(MarkersChanged(side, kind, 1))
