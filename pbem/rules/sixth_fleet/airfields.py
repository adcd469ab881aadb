"""Where land-based aircraft may live: 5.4, 17.7, 19.5, 20.2 and 20.9."""

from dataclasses import dataclass

from pbem.core.hexes import Hex, distance
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.events import Activated, Landed
from pbem.rules.fleet.missions import FleetReturn
from pbem.rules.fleet.names import Place
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.fleet.voyage import Divert
from pbem.rules.sixth_fleet.damage import remove
from pbem.rules.sixth_fleet.state import SUPERPOWERS, State


def tied_home(state: State, plane: Unit) -> Hex | None:
    """The only base that it may activate from, if the scenario gives it one."""
    names = (plane.counter.name, f"{plane.counter.name} {plane.type}")
    tied = any(name in state.rules.home_only for name in names)
    return state.theatre.homes.get(plane.id) if tied else None


def open_to(state: State, plane: Unit) -> list[Hex]:
    """The bases where it may land."""
    if state.has_strip(plane):
        return [plane.base]
    granted = state.rules.airfields.get(plane.counter.name, ())
    hosts = {plane.nation, *granted}
    if plane.nation in SUPERPOWERS:
        hosts |= {nation for nation in state.basing if state.allies[nation] == plane.side}
    found = [
        hex
        for hex, base in state.theatre.bases.items()
        if hex not in state.closed and (state.nation_of(base) in hosts or base.name in granted)
    ]
    if plane.counter.name == "B-52":
        return [hex for hex in found if hex == state.theatre.homes.get(plane.id)]
    return found


def evicted(state: State) -> list[Unit]:
    """The aircraft on the ground at a base that they may no longer use."""
    if not (state.closed or state.first_user or "AL" in state.allies):
        return []
    return [
        plane
        for plane in state.living(state.units)
        if plane.base and plane.id not in state.missions and plane.base not in open_to(state, plane)
    ]


@dataclass
class Evacuate(FleetReturn):
    state: State

    kind = "evacuate"
    rule = "19.5"
    verbs = ("evacuate",)
    automatic = "aircraft leave a closed base for the nearest open one"
    policies = ("first BASES",)

    def prompt(self) -> str:
        return f"{', '.join(self.bases())} must leave for an open base, or else take the nearest."

    def bases(self) -> dict[str, list[Hex]]:
        def refuges(plane: Unit) -> list[Hex]:
            apart = {hex: distance(plane.hex, hex) for hex in open_to(self.state, plane)}
            return sorted(
                (h for h in apart if apart[h] <= plane.printed("move")), key=apart.__getitem__
            )

        return {p.id: refuges(p) for p in evicted(self.state) if p.side == self.side}

    def line(self, item: tuple[str, Hex]) -> str:
        return f"evacuate {item[0]} to {self.state.theatre.bases[item[1]].name}"

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Place, ...]:
        return Divert.policy(words, state, side)

    def follow(self, policy: tuple[Place, ...]) -> tuple[tuple[str, Hex], ...]:
        liked = {
            id: [h for h in policy if isinstance(h, int) and h in hexes]
            for id, hexes in self.bases().items()
        }
        return tuple((id, hexes[0]) for id, hexes in liked.items() if hexes)


def evacuation_phase(step: Step[State]) -> None:
    """19.5 and ruling R57. The move is the unit's activation for the turn."""
    state = step.state
    orders = [Evacuate(state, side) for side in state.theatre.sides]
    for order, moves in zip(orders, step.ask_all(orders), strict=True):
        for id, hexes in order.bases().items():
            if hexes:
                hex = dict(moves).get(id, hexes[0])
                step.record(Activated(order.side, (id,), state.units[id].hex))
                step.record(Landed((id,), hex, state.theatre.bases[hex].name))
            else:
                remove(step, [state.units[id]], "destroyed", "no open base in reach")


def parked(state: State, hex: Hex) -> list[Unit]:
    """10.9: not on CAP, on a mission, aboard a carrier or on the AV8's strip."""
    aloft = state.patrols.keys() | state.missions.keys()
    return [
        plane
        for plane in state.living(state.units)
        if plane.base == hex
        and plane.kind == AIR
        and plane.id not in aloft
        and not state.has_strip(plane)
    ]
