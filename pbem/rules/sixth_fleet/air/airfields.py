"""Where land-based aircraft may live: 5.4, 17.7, 19.5, 20.2 and 20.9."""

from collections.abc import Iterable

from pbem.core.hexes import Hex
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.state import SUPERPOWERS, State


def tied_home(state: State, plane: Unit) -> Hex | None:
    """The only base that it may activate from, if the scenario gives it one."""
    names = (plane.counter.name, f"{plane.counter.name} {plane.type}")
    tied = any(name in state.rules.home_only for name in names)
    return state.theatre.homes.get(plane.id) if tied else None


def open_to(state: State, plane: Unit) -> list[Hex]:
    if state.has_strip(plane):
        return [plane.base]
    return _open_among(state, plane, state.bases.values())


def _open_among(state: State, plane: Unit, bases: Iterable[Base]) -> list[Hex]:
    granted = state.rules.airfields.get(plane.counter.name, ())
    hosts = {plane.nation, *granted}
    if plane.nation in state.rules.open_airfields:
        hosts |= {nation for nation, side in state.allies.items() if side == plane.side}
    if plane.nation in SUPERPOWERS:
        hosts |= {nation for nation in state.basing if state.allies[nation] == plane.side}
    found = [
        base.hex
        for base in bases
        if base.hex not in state.closed and (state.nation_of(base) in hosts or base.name in granted)
    ]
    if plane.counter.name == "B-52":
        return [hex for hex in found if hex == state.theatre.homes.get(plane.id)]
    return found


def evicted(state: State, plane: Unit) -> bool:
    """Whether it is at a base that it may no longer use."""
    changed = state.closed or state.first_user or "AL" in state.allies
    if not (changed and plane.base) or state.has_strip(plane):
        return False
    base = state.bases[plane.base]  # a scenario may start it at another nation's base
    if _open_among(state, plane, [base]):
        return False
    lost = base.hex in state.closed or state.nation_of(base) != base.nation
    return lost or base.hex != state.theatre.homes.get(plane.id)


def parked(state: State, hex: Hex) -> list[Unit]:
    """10.9: not on CAP, on a mission, aboard a carrier or on the AV8's strip."""
    aloft = state.patrols.keys() | state.missions.keys()
    return [
        plane
        for plane in state.living(state.units)
        if plane.base == hex and plane.id not in aloft and not state.has_strip(plane)
    ]
