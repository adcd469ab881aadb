"""6.2.2 The actions, from an order to its result."""

from collections.abc import Callable
from typing import NamedTuple

from pbem.core.errors import OrderError
from pbem.rules.spruance_leader import attacks, commands, deeds, detection, helicopters, search
from pbem.rules.spruance_leader.battle_events import Acted
from pbem.rules.spruance_leader.crews import expend
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.state import State

DONE, NO_DEED = Deed("done"), Deed("try", words=("none",))


class Action(NamedTuple):
    cost: Callable[[State, Deed], Acted]  # raises if the deed is not allowed
    perform: Callable[[Table, Deed], None]
    choose: Callable[[State, Deed], Deed] = lambda state, order: order  # fills in the rest


ACTIONS = {
    "detect": Action(detection.cost, detection.perform, detection.choose),
    "fire": Action(attacks.cost, attacks.perform, attacks.choose),
    "search": Action(search.cost, search.perform, search.choose),
    "launch": Action(helicopters.launch_cost, helicopters.launch, helicopters.choose_launch),
    "land": Action(helicopters.land_cost, helicopters.land),
    "fly": Action(helicopters.flight_cost, helicopters.fly, helicopters.choose_flight),
    "dip": Action(helicopters.dip_cost, helicopters.dip, helicopters.choose_dip),
    "buoy": Action(helicopters.buoy_cost, helicopters.buoy),
    "repair": Action(commands.repair_cost, commands.repair),
    "move": Action(commands.move_cost, commands.move),
    "redeploy": Action(commands.redeploy_cost, commands.redeploy),
    "maneuver": Action(commands.maneuver_cost, commands.maneuver),
    "speech": Action(commands.speech_cost, commands.speech),
    "calm": Action(commands.calm_cost, commands.calm),
}


def resolve(state: State, order: Deed) -> Deed:
    """The order with nothing left open. Raises `OrderError` if it cannot be carried out."""
    if order.verb == "hunt":
        steps = list(helicopters.hunt(state, order))
        return resolve(state, deeds.best(steps, lambda deed: resolve(state, deed), lambda _: 0))
    action = ACTIONS[order.verb]
    deed = action.choose(state, order._replace(optional=False))
    action.cost(state, deed)
    return deed


def possible(state: State, order: Deed) -> Deed | None:
    try:
        return resolve(state, order)
    except OrderError:
        return None


def carry_out(step: Table, deed: Deed) -> None:
    action = ACTIONS[deed.verb]
    step.record(action.cost(step.state, deed))
    action.perform(step, deed)
    if deeds.SKILL in deed.tags or deed.verb == "calm":
        expend(step, deed.unit)
