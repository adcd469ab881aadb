"""What an active force can do besides moving and attacking: 5.2, 5.4, 20.5 and 21.0."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import Illegal
from pbem.core.hexes import label
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.action.force import Activation
from pbem.rules.fleet.geography import is_off_map
from pbem.rules.fleet.names import Name, among, pick, read_names
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.action.activation import Activate, read_activation, require_flight_size
from pbem.rules.third_fleet.action.force import Force, Sortie, allowance_of
from pbem.rules.third_fleet.action.movement import docking_cost
from pbem.rules.third_fleet.action.voyage import set_down, undock
from pbem.rules.third_fleet.combat.damage import remove
from pbem.rules.third_fleet.events import Delivered, Docked, Sortied
from pbem.rules.third_fleet.sites import airfields_for, serves
from pbem.rules.third_fleet.state import PORT, State, require_option
from pbem.rules.third_fleet.victory import delivery, must_unload

DOCK, UNDOCK, UNLOAD, LAND, DROP, JOIN = DEEDS = (
    "dock",
    "undock",
    "unload",
    "land",
    "drop",
    "join",
)

_RANGES = ("extended", "high", "reduced")  # what a unit that joins may choose for itself


class DeedOrder(NamedTuple):
    verb: str
    names: tuple[Name, ...] = ()
    call: Activation | None = None


class Deed(Struct, frozen=True):
    verb: str
    units: tuple[str, ...] = ()
    place: str = ""
    joiners: Sortie | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, [self.verb, *self.units, self.place, str(self.joiners or "")]))


def deed_reader(verb: str) -> Callable[[Words, State, str], DeedOrder]:
    def read(words: Words, state: State, side: str) -> DeedOrder:
        if verb == JOIN:
            return DeedOrder(verb, call=read_activation(words, state, side))
        listed = verb == DROP or (verb == UNLOAD and words)
        return DeedOrder(verb, read_names(words, state, side) if listed else ())

    return read


def read_deed(force: Force, order: DeedOrder) -> Deed:
    state = force.state
    if (force.kind == AIR) != (order.verb in (DROP, JOIN)):
        raise Illegal(f"{force.kind} units cannot {order.verb}", "4.4", "drop this line")
    named = pick(state, order.names, among(ids(force.units), "in the active force", "4.4"))
    if order.verb == UNLOAD:
        return _unloading(force, named)
    if order.verb == DOCK:
        _require_berth(force)
    if force.kind == AIR:
        require_option(state, "joint-strikes", "20.5")
    if order.call:
        return _joining(force, order.call)
    for plane in named:
        able = [state.home_hex(plane)] if plane.carrier else airfields_for(state, plane, named)
        if force.hex not in able:
            raise Illegal(
                f"{plane.id} cannot land in {state.place(force.hex)}",
                "5.4",
                "`move to` its field first",
            )
    return Deed(order.verb, ids(named))


def _require_berth(force: Force) -> None:
    if not serves(force.state, force.side, force.hex, PORT):
        raise Illegal(f"{label(force.hex)} is not a friendly port", "5.2", "`move to` one first")
    if force.units[0].id in force.state.docked:
        raise Illegal(f"{force} is docked already", "5.2", "drop this line")
    if force.left < docking_cost(force):
        cause = f"docking costs {docking_cost(force)} movement points, and {force} has {force.left}"
        raise Illegal(cause, "5.2", "dock next turn")


def _unloading(force: Force, named: Sequence[Unit]) -> Deed:
    state = force.state
    able = [
        s
        for s in force.units
        if must_unload(state, s) and force.hex in state.theatre.goals.get(s.id, ())
    ]
    if not able or any(ship not in able for ship in named):
        cause = "only SC, FC, MP and AA unload, in their objective hexes, in the advanced game"
        raise Illegal(cause, "21.0", f"here that is {', '.join(ids(able)) or 'none of them'}")
    return Deed(UNLOAD, ids(named or able))


def _joining(force: Force, call: Activation) -> Deed:
    state = force.state
    for flag in (flag for flag in call.flags if flag not in _RANGES):
        raise Illegal(f"`{flag}` is chosen as a flight takes off", "20.5", "leave it out")
    joiners = Activate(state, force.side).read(call)
    assert isinstance(joiners, Sortie)
    planes = state.living(joiners.units)
    if planes[0].hex != force.hex:
        raise Illegal(
            f"{planes[0].id} is not in {state.place(force.hex)}",
            "20.5",
            "`move to` its field first",
        )
    if force.goes("stealth") or any(is_off_map(plane.base) for plane in (*planes, *force.units)):
        raise Illegal("stealth and off-map units form no joint strikes", "20.5", "send two flights")
    require_flight_size(state, [*force.units, *planes])
    return Deed(JOIN, joiners=joiners)


def carry_out(step: Step[State], force: Force, deed: Deed) -> None:
    state = step.state
    if deed.verb == DOCK:
        force.extra += docking_cost(force)
        force.stopped = True
        step.record(Docked(ids(force.units), state.base_name(force.hex)))
    elif deed.verb == UNDOCK:
        undock(step, force.units)
    elif deed.verb == UNLOAD:
        for ship in state.living(deed.units):
            step.record(Delivered(ship.id, delivery(state, ship, force.hex)))
        remove(step, state.living(deed.units), "removed", "unloaded")
    elif joiners := deed.joiners:
        old, modes = force.muster, joiners.manner()
        step.record(
            Sortied(
                force.side,
                joiners.units,
                force.hex,
                label(force.hex),
                dict(joiners.roles),
                modes,
                joining=True,
            )
        )
        force.muster = old.joined(joiners)
        fresh = allowance_of(state, replace(force.muster, units=joiners.units))
        force.allowance -= max(force.left - fresh, 0)
    else:
        set_down(step, force, state.living(deed.units) or force.units)
