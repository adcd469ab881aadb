"""8 and 9 Mission debriefing and campaign evaluation."""

from pbem.core.events import GameEnded
from pbem.rules.spruance_leader import events as e
from pbem.rules.spruance_leader.cards import met
from pbem.rules.spruance_leader.crews import fund, stress
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.group import ON_LOAN
from pbem.rules.spruance_leader.sinking import lose
from pbem.rules.spruance_leader.state import Helicopter, Ship

RATINGS = ("Dismal", "Poor", "Adequate", "Good", "Great")
REST = 2


def _evaluate(step: Table) -> None:
    """8.1 and 8.2."""
    state, card = step.state, step.state.box.targets[step.state.target]
    if state.outcome == "success":
        tracks = {
            name: n for name in ("task_force", "activity", "war") if (n := getattr(card, name))
        }
        step.record(e.TargetEvaluated(card.number, card.vp, tracks, kept=False))
        return
    step.record(
        e.TargetEvaluated(card.number, 0, {}, bool(card.improvement) or card.success == "land")
    )
    fund(step, -card.penalty, "the target's Penalty")
    for ship in state.group():
        if ship.skill == ON_LOAN:
            lose(step, ship.name, "recalled")


def debrief(step: Table) -> str:
    state = step.state
    step.expire("the mission was over")
    step.record(e.Debriefed(state.mission))
    if state.target:
        _evaluate(step)
    sailed = state.log[-1].units
    for unit in state.everyone():
        name = unit.host if isinstance(unit, Helicopter) else unit.name
        if name not in sailed and not (sailed and name == state.commander):  # 8.3
            if isinstance(unit, Ship) and (unit.hull or unit.damage):
                step.record(e.Refitted(unit.name, max(0, unit.hull - 1)))
            stress(step, unit.name, -REST - state.cool(unit.name), "rest")
    step.record(e.MissionEnded())
    if state.mission < state.box.length.missions:
        return "mission"
    total = state.vp + state.track("war")
    rating = RATINGS[met(state.box.length.ratings, total)]
    step.record(e.Evaluated(state.vp, state.track("war"), rating))
    step.record(GameEnded(None, f"{rating}, with {total} VP"))
    return ""
