"""5.0 Movement and 6.0 Stacking: where a force may go, and by which path."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, pairwise

from pbem.core.errors import Illegal, NoGround, OrderError, forbid, is_waived
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.crowds import Crowd, overstack
from pbem.rules.fleet.action.force import ONE_WAY
from pbem.rules.fleet.action.movement import FleetPassage, Path
from pbem.rules.fleet.geography import Berth, spread
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Standing, Unit
from pbem.rules.sixth_fleet.action import duties
from pbem.rules.sixth_fleet.action.force import OVERFLY, Force
from pbem.rules.sixth_fleet.advanced import neutrality, straits
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.detection import Watch
from pbem.rules.sixth_fleet.scenario import SOVIET
from pbem.rules.sixth_fleet.state import State, stacked_types

TETHER = 10
FAR_RANGING = ("US", "SO", "UK", "FR", "IT")


class Passage(FleetPassage):
    force: Force
    state: State

    force_type = Force
    strait = straits.GIBRALTAR

    @staticmethod
    def crowd(state: State, side: str, standing: Standing, hex: Hex) -> Crowd | None:
        stack = overstack(standing, hex, stacked_types(state))
        return stack or straits.crowd(state, side, standing, hex)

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
        state, force = self.state, self.force
        if self.flies:
            return barred.union(*(state.theatre.airspace.get(n, ()) for n in self.shunned))
        if straits.shut(state, force.side) and start not in straits.TURKISH:  # ruling R95
            barred |= straits.TURKISH
        barred |= duties.left_behind(state, self.units)
        if self.force.kind == SUBMARINE and not self.state.rules.submarines_enter_bases:
            barred |= self.state.bases.keys()
        return barred

    @cached_property
    def risky(self) -> list[str]:
        return neutrality.risky(self.state, self.force.side)

    @cached_property
    def shunned(self) -> list[str]:
        """The countries that a flight keeps out of. Only `overfly` risks an Alignment Check."""
        risked = [] if self.force.goes(OVERFLY) else self.risky
        return [*neutrality.forbidden(self.state, self.force.leader), *risked]

    @cached_property
    def _enemies(self) -> Standing:
        return self.state.fleet(self.enemy).standing

    def staying(self, hex: Hex) -> list[Unit]:
        if hex not in self._leaving:
            return self.units
        return [unit for unit in self.units if not self.state.exit_at(unit, hex)]

    def breach(self, berth: Berth) -> Illegal | None:
        """The duty that an activated force would fail by ending there."""
        hex = berth[0]
        if self.state.uses("leave-foreign-ports") and self._port_closed(hex) and self.staying(hex):
            name = self.state.base_name(hex)  # ruling R36
            return Illegal(f"{self.force} may not end an activation in the base at {name}", "5.2")
        return duties.breach(self.state, self.units, berth)

    @cached_property
    def dutiful(self) -> list[Berth]:
        """Where it can end and fail no duty, nearest first. With nowhere, it is excused."""
        reach = spread([self.force.path[0]], self.exits, self.force.allowance)
        legal = (b for b in reach if passes(self._require_berth, b) and self.has_room(b))
        return [berth for berth in legal if not self.breach(berth)]

    @cached_property
    def moorings(self) -> list[Hex] | None:
        """5.2: the bases that a minor navy's ships must stay near."""
        nation = self.force.leader.nation
        if self.force.kind != SURFACE or nation in FAR_RANGING:
            return None
        return [hex for hex, base in self.state.bases.items() if base.nation == nation]

    def _tethered(self, hex: Hex) -> bool:
        return self.moorings is None or any(distance(hex, base) <= TETHER for base in self.moorings)

    @cached_property
    def _no_way_back(self) -> frozenset[Hex]:
        """The hexes that even a force that starts in them cannot enter again (ruling R26)."""
        return self.state.theatre.barred if self.state.uses("no-way-back") else frozenset()

    def exits(self, berth: Berth) -> list[Berth]:
        if not self.barred and self.moorings is None:
            return self.adjacent(berth)
        barred, left = self.barred, () if berth[0] in self._no_way_back else self._no_way_back
        found = [b for b in self.adjacent(berth) if b[0] not in barred and b[0] not in left]
        return found if self.moorings is None else [b for b in found if self._tethered(b[0])]

    def require_entry(self, hex: Hex) -> None:
        super().require_entry(hex)
        if hex in self.barred:
            forbid(self._bar(hex))
        if not self._tethered(hex):
            cause = f"{label(hex)} is over ten hexes from a base of theirs"
            forbid(Illegal(cause, "5.2", "stay nearer"))

    def _bar(self, hex: Hex) -> Illegal:
        state, country = self.state, neutrality.country(self.state, hex)
        if self.flies and country in neutrality.forbidden(state, self.force.leader):
            rule = "19.5" if self.force.leader.nation == "SO" else "22.2"
            return Illegal(
                f"these aircraft may not enter {neutrality.name_of(country)}", rule, "fly around it"
            )
        if self.flies and country in self.shunned:
            fix = "fly around it, or add `overfly` to `activate` and risk an Alignment Check"
            return NoGround(
                f"{label(hex)} is in neutral {neutrality.name_of(country)}", "22.2", fix
            )
        if hex in straits.TURKISH and straits.shut(state, self.force.side):
            return NoGround("the Turkish Straits are closed to you", "22.2, rulings R94 and R95")
        return Illegal(f"this scenario bars {label(hex)}", "5.5", "choose another hex")

    def plot(self, course: Course) -> Path:
        """A force's first order is tried before it is activated, and has the same path after."""
        ways, key = {} if self.force.moved else self.force.ways, (course, is_waived())
        if key not in ways:
            ways[key] = self._lawful(course)
        return ways[key]

    def _lawful(self, course: Course) -> Path:
        try:
            path = super().plot(course)
        except OrderError as error:
            if self.flies and error.rule in ("5.1", "5.4") and set(self.shunned) & set(self.risky):
                error.fix += (
                    f"; without `overfly` after `activate` it avoids {' '.join(self.risky)}"
                )
            raise
        for (here, _), (there, _) in pairwise([self.force.path[-1], *path]):
            if there in self._no_way_back and here not in self._no_way_back:
                forbid(self._bar(there))
        duties.require_no_return(self.state, self.units, path)
        return path

    def require_stop(self, berth: Berth) -> None:
        if self.flies:
            return
        self._require_berth(berth)
        if (breach := self.breach(berth)) and self.dutiful:
            forbid(breach)

    def _require_berth(self, berth: Berth) -> None:
        hex, coast = berth
        if berth == self.force.path[0] or not self.staying(hex):
            return
        for unit in self._enemies.get(hex, ()):
            if unit.coast == coast:
                raise NoGround(f"{unit.id} is in {label(hex)}", "5.2", "stop in another hex")
        if self._port_closed(hex):
            cause = f"you may not stop in the base at {self.state.base_name(hex)}"
            forbid(Illegal(cause, "5.2, rulings R36 and R44", "stop next to it"))

    def _port_closed(self, hex: Hex) -> bool:
        state, side, rules = self.state, self.force.side, self.state.rules
        base = state.bases.get(hex)
        if base is None or (side == SOVIET and straits.open_to_soviets(state, hex)):
            return False
        if side in rules.open_ports:
            return {base.name, base.nation}.isdisjoint(rules.open_ports[side])
        if side in rules.closed_ports:
            return not {base.name, base.nation}.isdisjoint(rules.closed_ports[side])
        return state.owner(base) == self.enemy  # ruling R44

    @cached_property
    def air_hazards(self) -> Mapping[Hex, float]:
        risky = chain(*(self.state.theatre.airspace.get(nation, ()) for nation in self.risky))
        return {**super().air_hazards, **dict.fromkeys(risky, 0.1)}

    @cached_property
    def _leaving(self) -> set[Hex]:
        """Where some of the ships would leave play."""
        exits = self.state.theatre.scenario.objectives
        hexes = (self.map.named(hex) for exit in exits for hex in exit.hexes)
        return {hex for hex in hexes if any(self.state.exit_at(u, hex) for u in self.units)}

    @cached_property
    def watch(self) -> Watch:
        return Watch(self.state, self.enemy)

    def watched(self, here: Hex, there: Hex) -> bool:
        return self.watch.sees(self.force.kind, here, there)

    def toll(self, here: Hex, there: Hex) -> float:
        return super().toll(here, there) + (1000 if there in self._leaving else 0)

    def warnings(self, path: Path) -> Iterator[str]:
        yield from super().warnings(path)
        if self.flies:
            flown = (*path, *(self.way_home(path) or ()))
            for nation in self.risky:
                if any(neutrality.country(self.state, hex) == nation for hex, _ in flown):
                    yield f"it brings on an Alignment Check for {neutrality.name_of(nation)} (22.2)"
        for unit in self.units if path else ():
            if exit := self.state.exit_at(unit, path[-1][0]):
                yield f"{unit.id} leaves play at {exit.name}"

    @property
    def goes_anywhere(self) -> bool:
        return not self._no_way_back

    def landing_places(self, plane: Unit) -> set[Hex]:
        """5.4. A unit that can activate only from home lands elsewhere only if sent `one-way`."""
        if plane.carrier:
            return {self.state.units[plane.carrier].hex}
        home = None if self.force.goes(ONE_WAY) else airfields.tied_home(self.state, plane)
        return ({home} if home else set(airfields.open_to(self.state, plane))) - self._no_way_back

    def cut_short(self, path: Path) -> Path:
        ends = (i for i, (hex, _) in enumerate(path, 1) if not self.staying(hex))
        return path[: next(ends, None)]
