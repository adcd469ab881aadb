"""What keeps an air unit on the ground: 13.1, 14.1, 16.1, 18.5 and 18.7."""

from collections.abc import Iterable

from pbem.core.errors import Illegal, NoGround, Unable, forbid
from pbem.rules.fleet.air.airworthy import ACTION, CAP, MISSION, Duty, require_free
from pbem.rules.fleet.state import STORM
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.state import State

_DAMAGED_DECK = {CAP: 2, MISSION: 1, ACTION: 2}


def require_airworthy(state: State, plane: Unit, duty: Duty, flying: Iterable[str]) -> None:
    """`flying` are the units already given the same duty."""
    require_free(state, plane)
    sky = state.sky(plane.hex)
    if sky == STORM or (sky and plane.carrier and not plane.counter.has("all-weather")):
        forbid(NoGround(f"{plane.id} cannot {duty} in a {sky}", "16.1", "leave it out"))
    if duty != ACTION and airfields.evicted(state, plane):
        raise NoGround(f"{plane.id} must leave its closed base", "19.5", "fly it to an open one")
    if not plane.carrier:
        return
    carrier = state.units[plane.carrier]
    if values.out_of_fuel(state, carrier):
        raise Illegal(f"{carrier.id} is out of fuel, so nothing flies", "18.5", "replenish her")
    if duty == ACTION and carrier.id in state.replenished:
        raise Illegal(f"{carrier.id} is replenishing, so her aircraft cannot activate", "18.7")
    if duty == ACTION and state.dark and carrier.nation != "US":
        forbid(Unable("only US carriers launch at night", "13.1"))
    most = _DAMAGED_DECK[duty]
    if carrier.damaged and sum(state.units[id].carrier == carrier.id for id in flying) >= most:
        raise NoGround(f"{carrier.id} is damaged, so only {most} of her units may {duty}", "14.1")
