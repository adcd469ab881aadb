"""8 and 9 Mission debriefing and campaign evaluation."""

from pbem.core.events import GameEnded
from pbem.rules.spruance_leader.campaign.group import ON_LOAN
from pbem.rules.spruance_leader.components.cards import RATINGS, met
from pbem.rules.spruance_leader.crews import fund, stress
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter.sinking import lose
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.state import Stage, Step
from pbem.rules.spruance_leader.units import Ship

REST = 2  # stress that a unit sheds in port


def _evaluate(step: Step) -> None:
    """8.1 and 8.2: a success scores and moves the tracks, and a failure pays the Penalty."""
    state, card = step.state, step.state.box.targets[step.state.target]
    if state.outcome == "success":
        tracks = {t: n for t in ("task_force", "activity", "war") if (n := getattr(card, t))}
        step.record(e.TargetEvaluated(card.number, card.vp, tracks, kept=False))
        return
    kept = card.improves or card.success == "land"
    step.record(e.TargetEvaluated(card.number, 0, {}, kept))
    fund(step, -card.penalty, "the target's Penalty")
    cards.apply(step, card.penalty_effects, "the target's Penalty")
    for ship in state.group():
        if ship.skill == ON_LOAN:
            lose(step, ship.name, "recalled")


def _rest(step: Step) -> None:
    """8.3: units that stayed in port recover. A commander who took over at sea did not."""
    state, sailed = step.state, step.state.log[-1].units
    at_sea = (*sailed, state.commander) if sailed else ()
    for unit in state.everyone():
        if state.host(unit.name) not in at_sea:
            if isinstance(unit, Ship) and (unit.hull or unit.damage):
                step.record(e.Refitted(unit.name, max(0, unit.hull - 1)))
            stress(step, unit.name, -REST - state.cool(unit.name), "rest")


def debrief(step: Step) -> Stage:
    state = step.state
    step.expire("the mission was over")
    step.lapse("its mission was over", until=("sail", "rest"))
    step.record(e.Debriefed(state.mission))
    if state.target:
        _evaluate(step)
    _rest(step)
    step.record(e.MissionEnded())
    if state.mission < state.box.length.missions:
        return "mission"
    total = state.vp + state.track("war")
    rating = RATINGS[met(state.box.length.ratings, total)]
    step.record(e.Evaluated(state.vp, state.track("war"), rating))
    by_hand = f"; adjustments by hand: {state.adjustments}" if state.adjustments else ""
    step.record(GameEnded(None, f"{rating}, with {total} VP{by_hand}"))
    return ""
