"""What keeps an air unit on the ground: 5.4, 11.2, 13.0, 15.2, 16.6 and 17.0."""

from collections.abc import Iterable

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex
from pbem.rules.fleet.air.airworthy import ACTION, CAP, Duty, require_free
from pbem.rules.fleet.state import SQUALL, STORM
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.sites import damage_at
from pbem.rules.third_fleet.state import AIRFIELD, State


def command_failed(state: State, side: str, hex: Hex) -> bool:
    return state.zone(hex) in state.failures.get(side, ())


def require_airworthy(state: State, plane: Unit, duty: Duty, flying: Iterable[str]) -> None:
    """`flying` are the units already given the same duty."""
    fix = "leave it out"
    require_free(state, plane)
    if plane.type == "AR":
        raise Illegal(
            f"{plane.id} is a tanker, which never moves", "20.1", "a flight adds `refuel`"
        )
    if state.idle.get(plane.id, 0) > state.turn:
        raise Illegal(
            f"{plane.id} changed airfield, and flies again on turn {state.idle[plane.id]}",
            "5.4",
            fix,
        )
    if state.sky(plane.hex) == STORM:
        raise NoGround(f"a storm grounds {plane.id}", "15.2", fix)
    if duty != CAP and command_failed(state, plane.side, plane.hex):
        raise NoGround(f"a command failure grounds {plane.id}", "17.0", fix)
    if plane.carrier:
        _require_deck(state, plane, duty, flying)
    elif damage_at(state, plane.base, AIRFIELD):
        raise NoGround(
            f"the airfield at {state.home(plane)} is damaged", "11.2", "it mends each Night"
        )


def _require_deck(state: State, plane: Unit, duty: Duty, flying: Iterable[str]) -> None:
    carrier = state.units[plane.carrier]
    if duty == ACTION:
        fix = "her aircraft can fly only CAP and missions"
        if carrier.id in state.replenished:
            raise Illegal(f"{carrier.id} is replenishing", "16.6", fix)
        if state.sky(carrier.hex) == SQUALL:
            raise NoGround(f"{carrier.id} is in a squall", "15.2", fix)
        if state.terrain(carrier.hex) == "fjord" and carrier.nation in ("US", "SO"):
            raise Illegal(f"{carrier.id} is in a fjord", "13.0", fix)
    if carrier.damaged and (duty != CAP or plane.type == "INT"):
        up = [
            u
            for u in map(state.units.__getitem__, flying)
            if u.carrier == carrier.id and u.type != "AR"
        ]
        most, what = (2 if duty == ACTION else 1), ("INT" if duty == CAP else "of her units")
        if sum(duty != CAP or unit.type == "INT" for unit in up) >= most:
            raise NoGround(
                f"{carrier.id} is damaged, so only {most} {what} may {duty}", "13.0", "send fewer"
            )
