"""5.0 Movement: plotting a legal path for a course."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, ClassVar

from pbem.core.errors import Illegal, NoGround, OrderError, Unable, forbid
from pbem.core.events import Play
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.crowds import Crowd
from pbem.rules.fleet.action.force import ONE_WAY, FleetForce
from pbem.rules.fleet.geography import Berth, Geography, route, spread
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, locate
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR, SURFACE, Fleet, Standing, Unit

Path = tuple[Berth, ...]
CAP_RANGE = 4

MINE_TOLL, WATCHED_TOLL = 100, 20  # the detour, in hexes, that each is worth


@lru_cache(16)
def _patrolled(chart: Geography, stations: tuple[Hex, ...]) -> Mapping[Hex, Sequence[Hex]]:
    """For each hex, those of the patrols that have it in range."""
    found: dict[Hex, list[Hex]] = {}
    for station in stations:
        for hex in chart.around(station, CAP_RANGE):
            found.setdefault(hex, []).append(station)
    return found


@lru_cache(4)
def _air_hazards(chart: Geography, stations: tuple[Hex, ...], enemy: Fleet) -> Mapping[Hex, float]:
    """These tolls are small, so they only decide between equally short paths."""
    hazards = {hex: 0.01 * len(near) for hex, near in _patrolled(chart, stations).items()}
    for ship in (unit for unit in enemy.vessels if unit.kind == SURFACE):
        hazards[ship.hex] = hazards.get(ship.hex, 0) + ship.printed("area_aa") / 1000
    return hazards


class FleetPassage(ABC):
    """The map as one force finds it."""

    def __init__(self, force: FleetForce) -> None:
        self.force, self.state, self.units = force, force.state, force.units
        self.map, self.enemy = force.state.map, force.enemy
        self.flies = force.kind == AIR
        self.hidden = not all(unit.detected for unit in self.units)
        self.wary = self.flies  # it flies round patrols where it has the range

    force_type: ClassVar[Any]

    strait: ClassVar[frozenset[Hex]] = frozenset()  # the hexes with a limit besides stacking

    fighters: ClassVar[tuple[str, ...]] = ("INT", "ATK", "AEW")  # the types on CAP that engage

    @staticmethod
    @abstractmethod
    def crowd(state: Any, side: str, standing: Standing, hex: Hex) -> Crowd | None:
        """A limit that the side's vessels are over in this hex, if they stand so."""

    @property
    @abstractmethod
    def barred(self) -> frozenset[Hex]: ...

    @abstractmethod
    def exits(self, berth: Berth) -> list[Berth]: ...

    def require_entry(self, hex: Hex) -> None:
        if not self.flies and not self.map.is_water(hex):
            raise Illegal(f"{self.state.place(hex)} is land", "5.2", "choose a sea or coastal hex")

    @abstractmethod
    def require_stop(self, berth: Berth) -> None:
        """Raise unless a move may end there, leaving aside whether there is room."""

    @abstractmethod
    def watched(self, here: Hex, there: Hex) -> bool:
        """Whether this step of a vessel lies within the enemy's Detection Zones."""

    @abstractmethod
    def landing_places(self, plane: Unit) -> set[Hex]: ...

    def cost(self, here: Hex, there: Hex) -> int:
        return 1

    def cut_short(self, path: Path) -> Path:
        """The part of a path that the force would stay in play for."""
        return path

    def points(self, path: Sequence[Berth]) -> int:
        return sum(self.cost(a[0], b[0]) for a, b in pairwise([self.force.path[-1], *path]))

    def left_after(self, path: Sequence[Berth]) -> int:
        return self.force.left - self.points(path)

    def end_of(self, path: Sequence[Berth]) -> Berth:
        return path[-1] if path else self.force.path[-1]

    def route(
        self,
        start: Berth,
        goal: Hex,
        left: int,
        within: int = 0,
        arrived: Callable[[Berth], bool] = lambda berth: True,
    ) -> Path | None:
        direct = route(start, goal, self.exits, left, self.toll, within, arrived, self.cost)
        if not (direct and self.wary and self.patrolled):
            return direct
        avoidable = {
            station
            for station in self._stations
            if distance(start[0], station) >= CAP_RANGE
            and distance(goal, station) + within > CAP_RANGE
        }
        if all(avoidable.isdisjoint(self.patrolled.get(hex, ())) for hex, _ in direct):
            return direct

        def clear(berth: Berth) -> list[Berth]:
            return [
                b for b in self.exits(berth) if avoidable.isdisjoint(self.patrolled.get(b[0], ()))
            ]

        return route(start, goal, clear, left, self.toll, within, arrived, self.cost) or direct

    @cached_property
    def air_hazards(self) -> Mapping[Hex, float]:
        return _air_hazards(self.map, self._stations, self.state.fleet(self.enemy))

    def toll(self, here: Hex, there: Hex) -> float:
        """How far out of its way the force would go to avoid this step."""
        if self.flies:
            return self.air_hazards.get(there, 0)
        exposure = WATCHED_TOLL if self.hidden and self.watched(here, there) else 0
        return MINE_TOLL * self.state.mines.get(here, 0) + exposure

    def adjacent(self, berth: Berth) -> list[Berth]:
        return self.map.air_exits(berth) if self.flies else self.map.sea_exits(berth)

    @cached_property
    def friends(self) -> Standing:
        """The side's other vessels."""
        found, own = dict(self.state.fleet(self.force.side).standing), self.force.muster.units
        for hex in {unit.hex for unit in self.units} & found.keys():
            if others := [unit for unit in found.pop(hex) if unit.id not in own]:
                found[hex] = others
        return found

    def staying(self, hex: Hex) -> list[Unit]:
        """Those of the force that would stay in play there."""
        return self.units

    def has_room(self, berth: Berth) -> bool:
        hex = berth[0]
        if self.flies or not (staying := self.staying(hex)):
            return True
        standing = {**self.friends, hex: [*self.friends.get(hex, ()), *staying]}
        return not self.crowd(self.state, self.force.side, standing, hex)

    def can_stop(self, berth: Berth) -> bool:
        """Whether it may end there: where it is, or with no need for others to leave."""
        stays = berth == self.force.path[-1]
        return passes(self.require_stop, berth) and (stays or self.has_room(berth))

    def stops(self, ahead: Sequence[Berth]) -> list[int]:
        """After how many hexes a declared move could end. Its last has been allowed its room."""
        return [
            count
            for count, berth in enumerate(ahead, 1)
            if passes(self.require_stop, berth) and (count == len(ahead) or self.has_room(berth))
        ]

    def reachable(self) -> list[Berth]:
        return self._reachable

    @cached_property
    def _reachable(self) -> list[Berth]:
        reach = spread([self.force.path[-1]], self.exits, self.force.left, self.cost)
        return list(filter(self.can_stop, reach))

    def risk(self, path: Path) -> float:
        steps = pairwise(hex for hex, _ in (self.force.path[-1], *path))
        return sum(self.toll(*step) for step in steps) + self.state.mines.get(
            self.end_of(path)[0], 0
        )

    def noticed(self, path: Path) -> Iterator[Play]:
        """A marker that the path earns for certain, where that changes an attack at its end."""
        yield from ()

    def warnings(self, path: Path) -> Iterator[str]:
        """What the force would meet on this path. A flight's way home counts too."""
        hexes = [hex for hex, _ in (self.force.path[-1], *path)]
        if self.flies:
            home = self.way_home(path) or ()
            yield from self.patrol_warnings([*hexes[1:], *(hex for hex, _ in home)])
            return
        for hex in filter(self.state.mines.get, hexes[:-1]):
            yield f"it must roll for the mines in {label(hex)} (12.2)"
        if path and hexes[-1] in self.state.mines:
            yield "it ends in a minefield, and must roll to leave (12.2)"
        if self.hidden and any(self.watched(*step) for step in pairwise(hexes)):
            yield "it moves within a Detection Zone (9.2)"
        elif self.hidden and path and self.watched(hexes[-1], hexes[-1]):
            yield "it ends in a Detection Zone (9.1)"

    @cached_property
    def _stations(self) -> tuple[Hex, ...]:
        """The enemy patrols that could still engage the flight."""
        return tuple(
            station
            for station, planes in patrols(self.state, self.enemy).items()
            if station not in self.force.met and any(p.type in self.fighters for p in planes)
        )

    @cached_property
    def patrolled(self) -> Mapping[Hex, Sequence[Hex]]:
        return _patrolled(self.map, self._stations)

    def patrol_warnings(self, hexes: Iterable[Hex]) -> Iterator[str]:
        for station in sorted({each for hex in hexes for each in self.patrolled.get(hex, ())}):
            planes = ", ".join(ids(patrols(self.state, self.enemy)[station]))
            yield f"the CAP over {self.state.place(station)} ({planes}) can engage it (8.2)"

    @property
    @abstractmethod
    def goes_anywhere(self) -> bool:
        """Whether range alone limits where a flight can go."""

    @cached_property
    def homeward_points(self) -> dict[Hex, int]:
        """For each hex, what a flight needs to come back from it to a landing place."""
        starts = [(hex, 0) for hex in self.landings() if hex not in self.barred]
        found = spread(starts, self.exits, self.force.left, self.cost)
        return {hex: points for (hex, _), points in found.items()}

    def plot(self, course: Course) -> Path:
        """A legal path for the order, avoiding mines, detection and patrols if it can.

        A flight takes no detour that would leave it unable to land where it otherwise could.
        """
        if not (self.wary and self.patrolled):
            return self._plot(course)
        straight = copy(self)
        straight.wary = False
        direct = straight._plot(course)
        if any(hex in self.patrolled for hex, _ in direct):
            with suppress(OrderError):
                path = self._plot(course)
                if straight.landing_after(path) == straight.landing_after(direct):
                    return path
        return direct

    def landing_after(self, path: Path) -> Berth | None:
        home = self.way_home(path)
        return None if home is None else self.end_of(path + home)

    def _plot(self, course: Course) -> Path:
        force = self.force
        goal = locate(self.state, course.goal)
        if force.stopped and goal != force.hex:
            forbid(Unable("a vessel moves once, before or after an attack", "4.4", "drop one move"))
        if course.how == "path":
            path = self.along([*course.via, goal])
        else:
            path = ()
            for hex in course.via:
                path += self.leg(path, hex, 0, stop=False)
            hostile = (
                isinstance(course.goal, Name)
                and not self.flies
                and self.state.find(self.enemy, hex=goal)
            )
            if course.how == "toward" and not self.flies:
                path += self._toward(path, goal)
            else:
                path += self.leg(path, goal, course.within or (1 if hostile else 0), stop=True)
        path = self.cut_short(path)
        if path:
            self.require_stop(path[-1])
            if self.flies and not force.goes(ONE_WAY) and self.way_home(path) is None:
                cause = f"from {self.state.place(path[-1][0])} the flight could not land"
                error = NoGround if isinstance(course.goal, Name) else Unable
                raise error(
                    cause,
                    "5.4",
                    f"it has {force.left} hexes in all; `one-way` after `activate` sacrifices it",
                )
        return path

    def along(self, hexes: Sequence[Hex]) -> Path:
        path = [self.force.path[-1]]
        for hex in hexes[1:] if hexes[0] == path[0][0] else hexes:
            self.require_entry(hex)
            here = path[-1][0]
            berth = next((b for b in self.adjacent(path[-1]) if b[0] == hex), None)
            if berth is None:
                why = "land lies between" if distance(here, hex) == 1 else "there is a gap between"
                cause = f"{why} {self.state.place(here)} and {self.state.place(hex)}"
                raise Illegal(cause, "5.2", "write `move to HEX`")
            path.append(berth)
        if self.left_after(path[1:]) < 0:
            cause = f"its end {self._need(tuple(path[1:]))}, and it can move {self.force.left}"
            forbid(Illegal(cause, "5.1", "shorten it"))
        return tuple(path[1:])

    def leg(self, before: Path, goal: Hex, within: int, stop: bool) -> Path:
        start, left = self.end_of(before), self.left_after(before)
        if not within and goal != start[0]:
            self.require_entry(goal)
        arrived = self.can_stop if stop else lambda berth: True
        path = None
        if within and not self.flies and self.state.mines:
            path = self.route(start, goal, left, within, lambda b: self._clear(b) and arrived(b))
        if path is None:
            path = self.route(start, goal, left, within, arrived)
        if path is None and stop and not within:  # the caller judges the hex itself
            path = self.route(start, goal, left)
        if path is None:
            far = route(start, goal, self.exits, 200, within=within, cost=self.cost)
            if self.flies and not far:  # An airfield may lie off the map.
                far = self.route(start, goal, 200, within)
            need = self._need(before + far) if far else "cannot be reached"
            place = self.state.place(goal)
            toward = f"`move toward {place}` goes as far as it can"
            fix = "choose a nearer hex" if self.flies else toward
            error = NoGround if within or self.flies else Illegal
            cause = f"{place} {need}, and {self.force} can move {self.force.left}"
            if far and self.left_after(before + far) >= 0:
                cause = f"{self.force} can stop in no hex within {within} of {place}"
            refusal = error(cause, "5.1", fix)
            if not far:
                raise refusal
            forbid(refusal)
            return far
        return path

    def _clear(self, berth: Berth) -> bool:
        """Whether stopping there risks no mines that staying put would not."""
        return berth[0] not in self.state.mines or berth == self.force.path[-1]

    def _need(self, path: Path) -> str:
        points = self.points(path)
        if self.flies or points == len(path):
            return f"is {points} hexes away"
        slow = (b for a, b in pairwise([self.force.path[-1], *path]) if self.cost(a[0], b[0]) > 1)
        hex = next(slow)[0]
        cause = self.state.sky(hex) or f"{self.map.terrain[hex]} water"
        return f"takes {points} movement points, because of the {cause} in {label(hex)}"

    def _toward(self, before: Path, goal: Hex) -> Path:
        start = self.end_of(before)
        miles = self.map.sea_distances([goal], self.barred - {goal})
        reach = spread([start], self.exits, self.left_after(before), self.cost)
        safe = (berth for berth in reach if berth[0] == goal or self._clear(berth))
        stops = list(filter(self.can_stop, safe)) or list(filter(self.can_stop, reach)) or [start]
        best = min(stops, key=lambda b: (miles.get(b, 999 + distance(b[0], goal)), reach[b]))
        left = self.left_after(before)
        return self.route(start, best[0], left, arrived=best.__eq__) or ()

    def landings(self) -> list[Hex]:
        """Where the whole flight can land: where it started, then the nearest."""
        places = set.intersection(*(self.landing_places(plane) for plane in self.units))
        start, here = self.force.path[0][0], self.force.hex
        return sorted(places, key=lambda hex: (hex != start, distance(hex, here), hex))

    def way_to(self, hex: Hex, before: Path = ()) -> Path | None:
        start = self.end_of(before)
        return self.route(start, hex, self.left_after(before))

    def way_home(self, before: Path = ()) -> Path | None:
        """To a landing, after flying `before`. A flight over a landing place stays there."""
        landings = self.landings()
        if self.end_of(before)[0] in landings:
            return ()
        return next((path for hex in landings if (path := self.way_to(hex, before))), None)
