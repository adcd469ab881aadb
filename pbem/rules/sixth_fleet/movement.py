"""5.0 Movement and 6.0 Stacking: where a force may go, and by which path."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround, OrderError
from pbem.core.hexes import Hex, distance, label
from pbem.core.words import Words
from pbem.rules.fleet.geography import Berth, route, spread
from pbem.rules.fleet.names import Name, Place, at_hex, locate, read_hexes, read_place
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.detection import Watch
from pbem.rules.sixth_fleet.force import Force
from pbem.rules.sixth_fleet.scenario import Exit
from pbem.rules.sixth_fleet.state import COMBAT_SHIPS, State

STACKING_LIMIT = 12
TETHER = 10
CAP_RANGE = 4
FAR_RANGING = ("US", "SO", "UK", "FR", "IT")

Path = tuple[Berth, ...]


class Course(NamedTuple):
    how: str  # "to", "toward" or "path"
    goal: Place
    via: tuple[Hex, ...] = ()
    within: int = 0


def read_course(words: Words, state: State, side: str) -> Course:
    how = words.accept("to", "toward", "towards", "within", "path")
    within = 0
    if how == "within":
        within = words.number("a distance")
        words.accept("hexes", "hex")
        words.accept("of")
    goal = read_place(words, state)
    if not isinstance(goal, Name) and (
        how == "path" or (how in ("", "to") and at_hex(words, state))
    ):
        hexes = (goal, *(read_hexes(words, state) if words else ()))
        return Course("path", hexes[-1], hexes[:-1])
    via = read_hexes(words, state) if words.accept("via") else ()
    return Course("toward" if how.startswith("toward") else "to", goal, via, within)


def read_landing(words: Words, state: State, side: str) -> Course:
    words.accept("at", "in", "on")
    return Course("land", read_place(words, state) if words else 0)


def exit_at(state: State, unit: Unit, hex: Hex) -> Exit | None:
    for exit in state.theatre.scenario.exits:
        fits = (
            unit.kind == SURFACE
            and unit.side == exit.side
            and unit.type in (exit.types or [unit.type])
        )
        if fits and label(hex) in exit.hexes:
            return exit
    return None


def landing_places(state: State, plane: Unit) -> set[Hex]:
    """5.4."""
    if plane.carrier:
        return {state.units[plane.carrier].hex}
    return {hex for hex, base in state.theatre.bases.items() if base.nation == plane.nation}


class Passage:
    """The map as one force finds it."""

    def __init__(self, force: Force) -> None:
        self.force, self.state, self.units = force, force.state, force.units
        self.map, self.enemy = force.state.theatre.map, force.state.enemy(force.side)
        self.flies = force.kind == AIR

    @cached_property
    def barred(self) -> frozenset[Hex]:
        """A force that starts in a barred zone may take the shortest way out (ruling R26)."""
        barred, start = self.state.theatre.barred, self.force.path[0][0]
        if start in barred:
            allowed = [hex for hex in self.map.terrain if hex not in barred]
            depth = min(distance(start, hex) for hex in allowed)
            ends = [hex for hex in allowed if distance(start, hex) == depth]
            barred -= {
                h for h in barred if any(distance(start, h) + distance(h, e) == depth for e in ends)
            }
        if self.force.kind == SUBMARINE and not self.state.rules.submarines_enter_bases:
            barred |= self.state.theatre.bases.keys()
        return barred

    @cached_property
    def moorings(self) -> list[Hex] | None:
        """5.2: the bases that a minor navy's ships must stay near."""
        nation = self.force.leader.nation
        if self.force.kind != SURFACE or nation in FAR_RANGING:
            return None
        return [hex for hex, base in self.state.theatre.bases.items() if base.nation == nation]

    def _tethered(self, hex: Hex) -> bool:
        return self.moorings is None or any(distance(hex, base) <= TETHER for base in self.moorings)

    def _adjacent(self, berth: Berth) -> list[Berth]:
        return self.map.air_exits(berth) if self.flies else self.map.sea_exits(berth)

    def exits(self, berth: Berth) -> list[Berth]:
        return [
            b for b in self._adjacent(berth) if b[0] not in self.barred and self._tethered(b[0])
        ]

    def require_entry(self, hex: Hex) -> None:
        if not self.flies and not self.map.is_water(hex):
            raise Illegal(f"{label(hex)} is land", "5.2", "choose a sea or coastal hex")
        if hex in self.barred:
            raise Illegal(f"this scenario bars {label(hex)}", "5.5", "choose another hex")
        if not self._tethered(hex):
            raise Illegal(
                f"{label(hex)} is over ten hexes from a base of theirs", "5.2", "stay nearer"
            )

    def require_stop(self, berth: Berth) -> None:
        state, hex = self.state, berth[0]
        staying = [unit for unit in self.units if not exit_at(state, unit, hex)]
        if self.flies or not staying or berth == self.force.path[0]:
            return
        for unit in state.find(self.enemy, hex=hex):
            if unit.kind != AIR and unit.coast == berth[1]:
                raise NoGround(f"{unit.id} is in {label(hex)}", "5.2", "stop in another hex")
        if base := state.theatre.bases.get(hex):
            words = {base.name, base.nation}
            side, rules = self.force.side, state.rules
            if side in rules.open_ports:
                closed = words.isdisjoint(rules.open_ports[side])
            elif side in rules.closed_ports:
                closed = not words.isdisjoint(rules.closed_ports[side])
            else:
                closed = state.owner(base) == self.enemy  # ruling R44
            if closed:
                raise Illegal(
                    f"you may not stop in the base at {base.name}", "5.2", "stop next to it"
                )
        ships = {
            u.id
            for u in (*state.find(self.force.side, SURFACE, hex), *staying)
            if u.type in COMBAT_SHIPS
        }
        if len(ships) > STACKING_LIMIT:
            cause = f"that would stack {len(ships)} combat ships in {label(hex)}"
            raise Illegal(cause, "6.0, ruling R51", f"the limit is {STACKING_LIMIT}")

    def can_stop(self, berth: Berth) -> bool:
        try:
            self.require_stop(berth)
        except OrderError:
            return False
        return True

    @cached_property
    def _hazards(self) -> dict[Hex, float]:
        """For a flight, only enough to choose between equally short paths."""
        hazards: dict[Hex, float] = {}
        if self.flies:
            for ship in self.state.find(self.enemy, SURFACE):
                hazards[ship.hex] = hazards.get(ship.hex, 0) + ship.printed("area_aa") / 1000
            for station in {
                u.hex for u in self.state.living(self.state.patrols) if u.side == self.enemy
            }:
                for hex, _ in spread([(station, 0)], self.map.air_exits, CAP_RANGE):
                    hazards[hex] = hazards.get(hex, 0) + 0.01
        else:
            for exit in self.state.theatre.scenario.exits:
                hazards |= {
                    int(h): 1000
                    for h in exit.hexes
                    if any(exit_at(self.state, u, int(h)) for u in self.units)
                }
        return hazards

    @cached_property
    def watch(self) -> Watch:
        return Watch(self.state, self.enemy)

    def _toll(self, here: Hex, there: Hex) -> float:
        toll = self._hazards.get(there, 0)
        if self.flies:
            return toll
        hidden = not all(unit.detected for unit in self.units)
        return (
            toll
            + 100 * self.state.mines.get(here, 0)
            + 20 * (hidden and self.watch.sees(self.force.kind, here, there))
        )

    def reachable(self) -> list[Berth]:
        return list(
            filter(self.can_stop, spread([self.force.path[-1]], self.exits, self.force.left))
        )

    def plot(self, course: Course) -> Path:
        """A legal path for the order, avoiding mines and detection if it can."""
        force = self.force
        goal = locate(self.state, course.goal)
        if force.stopped and goal != force.hex:
            raise Illegal(
                "a vessel moves once, before or after an attack", "4.4, ruling R48", "drop one move"
            )
        if course.how == "path":
            path = self._follow([*course.via, goal])
        else:
            path = ()
            for hex in course.via:
                path += self._leg(path, hex, 0, stop=False)
            hostile = (
                isinstance(course.goal, Name)
                and not self.flies
                and self.state.find(self.enemy, hex=goal)
            )
            if course.how == "toward" and not self.flies:
                path += self._toward(path, goal)
            else:
                path += self._leg(path, goal, course.within or int(bool(hostile)), stop=True)
        ends = (
            i
            for i, (hex, _) in enumerate(path, 1)
            if all(exit_at(self.state, u, hex) for u in self.units)
        )
        path = path[: next(ends, None)]
        if path:
            self.require_stop(path[-1])
            if self.flies and not force.muster.one_way and self.way_home(path) is None:
                cause = f"from {label(path[-1][0])} the flight could not land"
                error = NoGround if isinstance(course.goal, Name) else Illegal
                raise error(
                    cause,
                    "5.4",
                    f"it has {force.left} hexes in all; `one-way` after `activate` sacrifices it",
                )
        return path

    def _follow(self, hexes: Sequence[Hex]) -> Path:
        path = [self.force.path[-1]]
        for hex in hexes[1:] if hexes[0] == path[0][0] else hexes:
            self.require_entry(hex)
            here = path[-1][0]
            berth = next((b for b in self._adjacent(path[-1]) if b[0] == hex), None)
            if berth is None:
                why = "land lies between" if distance(here, hex) == 1 else "there is a gap between"
                raise Illegal(f"{why} {label(here)} and {label(hex)}", "5.2", "write `move to HEX`")
            path.append(berth)
        if len(path) - 1 > self.force.left:
            raise Illegal(
                f"that is {len(path) - 1} hexes, and it has {self.force.left}", "5.1", "shorten it"
            )
        return tuple(path[1:])

    def _leg(self, before: Path, goal: Hex, within: int, stop: bool) -> Path:
        start, left = (self.force.path[-1], *before)[-1], self.force.left - len(before)
        if not within and goal != start[0]:
            self.require_entry(goal)
        arrived = self.can_stop if stop else lambda berth: True
        path = route(start, goal, self.exits, left, self._toll, within, arrived)
        if (
            path is None and stop and not within
        ):  # the hex itself may be at fault: let the caller say so
            path = route(start, goal, self.exits, left)
        if path is None:
            far = route(start, goal, self.exits, 200, within=within)
            need = f"is {len(before) + len(far)} hexes away" if far else "cannot be reached"
            fix = (
                f"`move toward {label(goal)}` goes as far as it can"
                if not self.flies
                else "choose a nearer hex"
            )
            error = NoGround if within or self.flies else Illegal
            raise error(
                f"{label(goal)} {need}, and {self.force} can move {self.force.left}", "5.1", fix
            )
        return path

    def _toward(self, before: Path, goal: Hex) -> Path:
        start = (self.force.path[-1], *before)[-1]
        miles = self.map.sea_distances([goal], self.barred - {goal})
        reach = spread([start], self.exits, self.force.left - len(before))
        stops = [berth for berth in reach if self.can_stop(berth)] or [start]
        best = min(stops, key=lambda b: (miles.get(b, 999 + distance(b[0], goal)), reach[b]))
        left = self.force.left - len(before)
        return route(start, best[0], self.exits, left, self._toll, arrived=best.__eq__) or ()

    def landings(self) -> list[Hex]:
        """Where the whole flight can land: where it started, then the nearest."""
        places = set.intersection(*(landing_places(self.state, plane) for plane in self.units))
        start, here = self.force.path[0][0], self.force.hex
        return sorted(places, key=lambda hex: (hex != start, distance(hex, here), hex))

    def way_to(self, hex: Hex, before: Path = ()) -> Path | None:
        start = (self.force.path[-1], *before)[-1]
        return route(start, hex, self.exits, self.force.left - len(before), self._toll)

    def way_home(self, before: Path = ()) -> Path | None:
        """To a landing, after flying `before`. A flight over a landing place stays there."""
        landings = self.landings()
        if (self.force.path[-1], *before)[-1][0] in landings:
            return ()
        return next((path for hex in landings if (path := self.way_to(hex, before))), None)
