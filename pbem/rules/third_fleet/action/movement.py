"""5.0 Movement and 6.0 Stacking: where a force may go, and what it costs."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from pbem.core.errors import Illegal, NoGround, forbid
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.crowds import Crowd, overstack
from pbem.rules.fleet.action.movement import FleetPassage, Path
from pbem.rules.fleet.geography import Berth, is_off_map, spread
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Standing, Unit
from pbem.rules.third_fleet.action.force import Force, too_fast_for
from pbem.rules.third_fleet.detection import FULL_SPEED_RANGE, Watch
from pbem.rules.third_fleet.events import Marked
from pbem.rules.third_fleet.sites import SCREEN_RANGE, airfields_for, base_at, interceptors
from pbem.rules.third_fleet.state import NARROWS, State, stacked_types
from pbem.rules.third_fleet.values import speed

AT_FULL_SPEED = "moving at full speed"
TANKING = 10  # the hexes over which a refuelled flight must keep clear of interceptors


class Passage(FleetPassage):
    force: Force
    state: State

    force_type = Force

    fighters = ("INT",)

    @staticmethod
    def crowd(state: State, side: str, standing: Standing, hex: Hex) -> Crowd | None:
        return overstack(standing, hex, stacked_types(state))

    @cached_property
    def barred(self) -> frozenset[Hex]:
        """Only PC and CO enter shoals (5.2)."""
        light = self.flies or all(unit.type in ("PC", "CO") for unit in self.units)
        return frozenset() if light else self.state.theatre.shoals

    def _bar(self, hex: Hex) -> tuple[str, str] | None:
        """Why a vessel cannot enter this water, and the rule."""
        state = self.state
        if hex in self.barred:
            return "only PC and CO enter shoals", "5.2"
        if self.force.kind == SUBMARINE:
            if self.force.goes("full-speed") and too_fast_for(state, hex):
                return f"a submarine cannot enter {state.terrain(hex)} water at full speed", "5.3"
            if self.force.leader.id in state.deep and state.terrain(hex) in ("shallow", *NARROWS):
                return f"a submarine in Deep Mode cannot enter {state.terrain(hex)} water", "19.2"
        return None

    def adjacent(self, berth: Berth) -> list[Berth]:
        entries = self.map.entries
        if not self.flies:
            return self.map.sea_exits(berth)
        if berth[0] in entries:
            return [(entries[berth[0]], 0)]
        return self.map.air_exits(berth) + [(hex, 0) for hex in entries if entries[hex] == berth[0]]

    def exits(self, berth: Berth) -> list[Berth]:
        if self.flies:
            return self.adjacent(berth) if is_off_map(berth[0]) else self.map.air_exits(berth)
        if self.map.terrain[berth[0]] == "fjord" and [berth] != self.force.path:
            return []
        return [there for there in self.map.sea_exits(berth) if not self._bar(there[0])]

    def cost(self, here: Hex, there: Hex) -> int:
        """15.2, 20.2 and 20.8: the highest, with one hex always allowed (ruling R71)."""
        state, force = self.state, self.force
        if self.flies:
            return 1 if not (is_off_map(here) or is_off_map(there)) else state.span(here, there)
        if force.kind == SUBMARINE:
            return 1
        sky, terrain = state.sky(there), state.terrain(there)
        slow = (terrain == "ice" and state.uses("drift-ice")) or (
            terrain == "restricted" and self._hurried
        )
        points = 4 if sky == STORM else 2 if sky or slow else 1
        return (
            min(points, force.allowance or 1) if not force.moved and here == force.hex else points
        )

    @cached_property
    def _hurried(self) -> bool:
        return any(ship.id in self.state.hurried for ship in self.units)

    def require_entry(self, hex: Hex) -> None:
        super().require_entry(hex)
        if is_off_map(hex) and hex not in self.landings():
            cause = f"{self.force} cannot land at {self.state.place(hex)}"
            raise Illegal(cause, "5.4", "choose a hex")
        if bar := self._bar(hex):
            forbid(Illegal(*bar, f"keep out of {label(hex)}"))

    @cached_property
    def _occupied(self) -> dict[Hex, str]:
        return {unit.hex: unit.id for unit in self.state.vessels(self.enemy)}

    def require_stop(self, berth: Berth) -> None:
        state, hex = self.state, berth[0]
        if self.flies or berth == self.force.path[0]:
            return
        if hex in self._occupied:
            raise NoGround(
                f"{self._occupied[hex]} is in {label(hex)}", "5.2", "stop in another hex"
            )
        if (base := base_at(state, hex)) and state.owner(base) == self.enemy:
            forbid(
                Illegal(f"you may not stop in the base at {base.name}", "5.2", "stop next to it")
            )

    @cached_property
    def watch(self) -> Watch:
        return Watch(self.state, self.enemy)

    def watched(self, here: Hex, there: Hex) -> bool:
        return self.watch.sees(self.force.kind, here, there)

    @cached_property
    def _hunters(self) -> set[Hex]:
        """Where a refuelled flight may not go at first (20.1)."""
        homes = {plane.hex for plane in interceptors(self.state, self.enemy)}
        near = spread([(hex, 0) for hex in homes], self.map.air_exits, SCREEN_RANGE)
        return {hex for hex, _ in near}

    def toll(self, here: Hex, there: Hex) -> float:
        near = self.force.muster.tankers and there in self._hunters
        risky = near and self.state.span(self.force.path[0][0], there) <= TANKING
        return super().toll(here, there) + (50 if risky else 0)

    def heard(self, hex: Hex) -> bool:
        """9.2: a submarine at full speed is detected if it comes near an enemy vessel."""
        loud = self.force.goes("full-speed") and not self.state.is_strategic(self.force.leader.id)
        return loud and any(distance(u.hex, hex) <= FULL_SPEED_RANGE for u in self.watch.units)

    def noticed(self, path: Path) -> Iterator[Marked]:
        if path and any(self.heard(hex) for hex, _ in (self.force.path[-1], *path)):
            yield Marked(ids(self.units), True, AT_FULL_SPEED, "9.2")

    def warnings(self, path: Path) -> Iterator[str]:
        yield from super().warnings(path)
        if any(self.noticed(path)):
            yield "it is heard at full speed, and gets a Strategic marker (9.2)"
        if self.force.kind == SURFACE and not all(map(self.state.is_strategic, ids(self.units))):
            if any(self.watch.ashore(hex, 1) for hex, _ in path):
                yield "it passes an enemy shore, and gets a Strategic marker (9.2)"
        elif self.flies and path and not self.force.leader.carrier and self.tour(path) is None:
            yield "it cannot get home, and a change of airfield costs eight turns (5.4)"

    @property
    def goes_anywhere(self) -> bool:
        return not self.force.muster.tankers

    def route(
        self,
        start: Berth,
        goal: Hex,
        left: int,
        within: int = 0,
        arrived: Callable[[Berth], bool] = lambda berth: True,
    ) -> Path | None:
        if goal == start[0] or not is_off_map(goal):
            return super().route(start, goal, left, within, arrived)
        entry = self.map.entries[goal]
        beyond = self.state.span(entry, goal)
        if within >= beyond:
            return super().route(start, entry, left, within - beyond)
        path = None if within else super().route(start, entry, left - beyond)
        return None if path is None else (*path, (goal, 0))

    def plot(self, course: Course) -> Path:
        force, path = self.force, super().plot(course)
        entered = [hex for hex, _ in (*force.path, *path)[1:]]
        for hex in () if self.flies else entered[:-1]:
            if self.map.terrain[hex] == "fjord":
                raise Illegal(f"entering the fjord {label(hex)} ends the move", "5.2", "stop there")
        flown = force.moved + force.extra
        for number, (hex, _) in enumerate(path if force.muster.tankers else (), 1):
            if hex in self._hunters and flown + self.points(path[:number]) <= TANKING:
                cause = f"{label(hex)} is too near enemy INT for a flight that is refuelling"
                raise NoGround(cause, "20.1", "go round with `via`, or leave out `refuel`")
        return path

    def landing_places(self, plane: Unit) -> set[Hex]:
        if plane.carrier:
            return {self.state.home_hex(plane)}
        return set(airfields_for(self.state, plane, [unit for unit in self.units if unit.base]))

    def landings(self) -> list[Hex]:
        here, start = self.force.hex, self.force.path[0][0]
        return sorted(
            super().landings(), key=lambda hex: (hex != start, self.state.span(here, hex))
        )

    def tour(self, before: Path = ()) -> Path | None:
        """Past the home of each unit, the nearest first. Only a joint strike has several."""
        homes, path = sorted({self.state.home_hex(plane) for plane in self.units}), before
        self.wary &= len(homes) < 2  # a detour to one home might put the next out of reach
        while homes:
            home = min(homes, key=partial(self.state.span, self.end_of(path)[0]))
            if (leg := self.way_to(home, path)) is None:
                return None
            path += leg
            homes.remove(home)
        return path[len(before) :]

    def way_home(self, before: Path = ()) -> Path | None:
        """Home if it can, since any other airfield costs eight turns."""
        path = self.tour(before)
        return super().way_home(before) if path is None else path


def docking_cost(force: Force) -> int:
    """The movement points that docking takes (5.2, 5.3, 16.5)."""

    def each(unit: Unit) -> int:
        if unit.kind == SUBMARINE:
            return min(speed(force.state, unit) - 1, 2)
        return 0 if force.state.out_of(unit.id, "Fuel") else 2

    # A stack slowed to 1 by an empty ship could otherwise never dock.
    return min(map(each, force.units))
