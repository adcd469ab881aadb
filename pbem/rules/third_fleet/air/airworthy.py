"""What keeps an air unit on the ground: 5.4, 11.2, 13.0, 15.2, 16.6 and 17.0."""

from collections.abc import Iterable

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex
from pbem.rules.fleet.state import SQUALL, STORM
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.sites import harm
from pbem.rules.third_fleet.state import AIRFIELD, State

CAP, MISSION, ACTION = "fly CAP", "fly a strategic mission", "activate"


def command_failed(state: State, side: str, hex: Hex) -> bool:
    return state.zone(hex) in state.failures.get(side, ())


def require_airworthy(state: State, plane: Unit, duty: str, flying: Iterable[str]) -> None:
    """`flying` are the units already given the same duty."""
    fix = "leave it out"
    if plane.kind != AIR:
        raise Illegal(f"{plane.id} is not an air unit", "7.1", fix)
    if plane.type == "AR":
        raise Illegal(
            f"{plane.id} is a tanker, which never moves", "20.1", "a flight adds `refuel`"
        )
    if plane.id in state.missions or plane.id in state.patrols:
        doing, rule = (
            ("CAP", "8.1") if plane.id in state.patrols else ("a mission until Night", "7.0")
        )
        raise Illegal(f"{plane.id} is on {doing}", rule, fix)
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
    elif harm(state, plane.base, AIRFIELD):
        raise NoGround(
            f"the airfield at {state.home(plane)} is damaged", "11.2", "it mends each Night"
        )


def _require_deck(state: State, plane: Unit, duty: str, flying: Iterable[str]) -> None:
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
