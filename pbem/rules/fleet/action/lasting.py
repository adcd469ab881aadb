"""Orders that last from turn to turn: a course or a patrol, and passing until there is news."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pbem.core.errors import Illegal
from pbem.core.hexes import distance
from pbem.core.language import Habit
from pbem.core.questions import Routine
from pbem.core.words import Words
from pbem.rules.fleet.names import (
    Name,
    Place,
    listed,
    members,
    read_caution,
    read_hexes,
    read_names,
    read_place,
)
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, Unit

COURSE = "course"
CONTACT = 5  # hexes between vessels at which there is news


class Voyage(NamedTuple):
    names: str  # of its vessels, as typed
    stations: tuple[Place, ...]  # the first is the one to make for
    patrols: bool  # it goes on after it has arrived
    caution: str  # the words that end each move
    groups: tuple[int, ...]  # the Task Forces among the names

    def text(self, state: FleetState) -> str:
        stations = " ".join(_spelled(state, each) for each in self.stations)
        how = "patrol" if self.patrols else "to"
        return f"{COURSE} {self.names} {how} {stations}{self.caution}"

    def routine(
        self, state: FleetState, units: Collection[str], forces: Sequence[Sequence[Unit]]
    ) -> Routine:
        """`forces` are those that could activate now."""
        goal, afloat = self.stations[0], state.living(units)
        quarry = state.living(listed(state, [goal])) if isinstance(goal, Name) else []
        arrived = all(unit.hex == goal for unit in afloat)
        vanished = isinstance(goal, Name) and not quarry
        ends = {
            "the vessels that kept it are lost or out of play": not afloat,
            f"{_spelled(state, goal)} is lost or out of play": vanished,
            f"{', '.join(sorted(ids(afloat)))} arrived": arrived and not self.patrols,
        }
        if cause := next(filter(ends.get, ends), ""):
            return Routine(becomes="", cause=cause)
        if arrived and len(self.stations) > 1:
            return Routine(becomes=self._replace(stations=(*self.stations[1:], goal)).text(state))
        move = f"move toward {_spelled(state, goal)}{self.caution}"
        bound = ([u for u in force if u.id in units and u.hex != goal] for force in forces)
        return Routine([(f"activate {' '.join(ids(force))}", move) for force in bound if force])


def _spelled(state: FleetState, place: Place) -> str:
    return place.typed if isinstance(place, Name) else state.place(place)


def _read(words: Words, state: FleetState, side: str) -> tuple[list[str], Voyage | None]:
    names = read_names(words, state, side, ("to", "patrol", "none"))
    units = [id for name in names for id in members(state, name)]
    if any(state.units[id].kind == AIR for id in units):
        raise Illegal("only vessels keep a course", "5.4", "leave out the aircraft")
    how = words.one_of("to, patrol or none", ("to", "patrol", "none"))
    if how == "none":
        return units, None
    stations: tuple[Place, ...] = (read_place(words, state),)
    if how == "patrol" and words and words.peek() != "unless" and isinstance(stations[0], int):
        stations = tuple(dict.fromkeys((*stations, *read_hexes(words, state))))
    clear = read_caution(words)
    caution = f" unless enemy within {clear}" if clear else ""
    typed, groups = " ".join(n.typed for n in names), tuple(n.group for n in names if n.group)
    return units, Voyage(typed, stations, how == "patrol", caution, groups)


def _updated(voyage: Voyage, units: Collection[str], state: FleetState) -> tuple[str, str] | None:
    """6.2: the ships of a Task Force that dissolves keep its course, under their own names."""
    ships = ids(state.living(sorted(units))) if voyage.groups else ()
    for number in voyage.groups if ships else ():
        if set(ships).isdisjoint(state.groups.get(number, ())):
            return voyage._replace(names=" ".join(ships)).text(state), "its group has dissolved"
    return None


COURSES = Habit(
    _read, ("UNITS to PLACE [unless enemy within N]", "UNITS patrol HEXES", "UNITS none"), _updated
)


def news(state: FleetState, side: str) -> list[str]:
    """The facts that would make a side look up from passing, if they are new."""
    return list(_news(state, side))


def _news(state: FleetState, side: str) -> Iterator[str]:
    own = {unit.hex for unit in state.vessels(side)}
    for unit in state.units.values():
        if unit.gone in ("sunk", "destroyed"):
            yield f"{unit.id} is {unit.gone}"
        elif not unit.gone:
            yield from [f"{unit.id} is damaged"] if unit.damaged else []
            yield from [f"{unit.id} is detected"] if unit.detected else []
    for unit in state.vessels(state.enemy(side)):
        if any(distance(unit.hex, hex) <= CONTACT for hex in own):
            yield f"{unit.id} is near"
