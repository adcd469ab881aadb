"""6.2.2 The actions, from an order to its result."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.core.errors import OrderError
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions import (
    attacks,
    commander,
    detection,
    helicopters,
    repair,
    search,
)
from pbem.rules.spruance_leader.actions.action import Action, best
from pbem.rules.spruance_leader.crews import expend
from pbem.rules.spruance_leader.events.battle import Acted
from pbem.rules.spruance_leader.state import State, Step


class Procedure(NamedTuple):
    cost: Callable[[State, Action], Acted]  # raises if the action is not allowed
    perform: Callable[[Step, Action], None]
    choose: Callable[[State, Action], Action] = lambda state, order: order  # fills in the rest
    odds: Callable[[State, Action], list[Odds]] = lambda state, action: []


PROCEDURES = {
    "detect": Procedure(detection.cost, detection.perform, detection.choose, detection.odds),
    "fire": Procedure(attacks.cost, attacks.perform, attacks.choose, attacks.odds),
    "search": Procedure(search.cost, search.perform, search.choose, search.odds),
    "launch": Procedure(helicopters.launch_cost, helicopters.launch, helicopters.choose_launch),
    "land": Procedure(helicopters.land_cost, helicopters.land),
    "fly": Procedure(helicopters.flight_cost, helicopters.fly, helicopters.choose_flight),
    "dip": Procedure(
        helicopters.dip_cost, helicopters.dip, helicopters.choose_dip, helicopters.dip_odds
    ),
    "buoy": Procedure(helicopters.buoy_cost, helicopters.buoy, odds=helicopters.buoy_odds),
    "repair": Procedure(repair.cost, repair.perform, odds=repair.odds),
    "move": Procedure(commander.move_cost, commander.move),
    "redeploy": Procedure(commander.redeploy_cost, commander.redeploy),
    "maneuver": Procedure(commander.maneuver_cost, commander.maneuver),
    "speech": Procedure(commander.speech_cost, commander.speech),
    "calm": Procedure(commander.calm_cost, commander.calm),
}


def resolve(state: State, order: Action) -> Action:
    """The order with nothing left open. Raises `OrderError` if it cannot be carried out."""
    if order.verb == "hunt":
        steps = list(helicopters.hunt(state, order))
        return resolve(state, best(steps, lambda action: resolve(state, action), lambda _: 0))
    procedure = PROCEDURES[order.verb]
    action = procedure.choose(state, order._replace(optional=False))
    procedure.cost(state, action)
    return action


def possible(state: State, order: Action) -> Action | None:
    try:
        return resolve(state, order)
    except OrderError:
        return None


def carry_out(step: Step, action: Action) -> None:
    procedure = PROCEDURES[action.verb]
    step.record(procedure.cost(step.state, action))
    procedure.perform(step, action)
    if action.uses_skill:
        expend(step, action.unit)
