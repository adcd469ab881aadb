"""5.0 Movement and 6.0 Stacking: where a force may go, and by which path."""

from functools import cached_property

from pbem.core.errors import Illegal, NoGround, OrderError, forbid
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.checks import passes
from pbem.rules.fleet.force import ONE_WAY
from pbem.rules.fleet.geography import Berth, spread
from pbem.rules.fleet.movement import Course, FleetPassage, Path
from pbem.rules.fleet.state import STACKING_LIMIT
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.action import duties
from pbem.rules.sixth_fleet.action.force import OVERFLY, Force
from pbem.rules.sixth_fleet.advanced import neutrality, straits
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.detection import Watch
from pbem.rules.sixth_fleet.scenario import SOVIET
from pbem.rules.sixth_fleet.state import COMBAT_SHIPS, State, stacking_limited

TETHER = 10
FAR_RANGING = ("US", "SO", "UK", "FR", "IT")


class Passage(FleetPassage):
    force: Force
    state: State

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
            barred |= self.state.theatre.bases.keys()
        return barred

    @cached_property
    def touchy(self) -> list[str]:
        return neutrality.touchy(self.state, self.force.side)

    @cached_property
    def shunned(self) -> list[str]:
        """The countries that a flight keeps out of. Only `overfly` risks an Alignment Check."""
        risked = [] if self.force.goes(OVERFLY) else self.touchy
        return [*neutrality.forbidden(self.state, self.force.leader), *risked]

    @cached_property
    def vessels(self) -> dict[Hex, list[Unit]]:
        """All but its own, by hex."""
        found: dict[Hex, list[Unit]] = {}
        for unit in self.state.units.values():
            if (
                not unit.gone
                and unit.counter.kind != AIR
                and unit.id not in self.force.muster.units
            ):
                found.setdefault(unit.hex, []).append(unit)
        return found

    @cached_property
    def dutiful(self) -> list[Berth]:
        """Where it can end and fail no duty, nearest first. With nowhere, it is excused."""
        reach = spread([self.force.path[0]], self.exits, self.force.allowance)
        return [
            b
            for b in reach
            if passes(self._require_berth, b) and not duties.breach(self.state, self.units, b)
        ]

    @cached_property
    def moorings(self) -> list[Hex] | None:
        """5.2: the bases that a minor navy's ships must stay near."""
        nation = self.force.leader.nation
        if self.force.kind != SURFACE or nation in FAR_RANGING:
            return None
        return [hex for hex, base in self.state.theatre.bases.items() if base.nation == nation]

    def _tethered(self, hex: Hex) -> bool:
        return self.moorings is None or any(distance(hex, base) <= TETHER for base in self.moorings)

    def exits(self, berth: Berth) -> list[Berth]:
        if not self.barred and self.moorings is None:
            return self.adjacent(berth)
        return [b for b in self.adjacent(berth) if b[0] not in self.barred and self._tethered(b[0])]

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
            return Illegal(f"these aircraft may not enter {country}", rule, "fly around it")
        if self.flies and country in self.shunned:
            fix = "fly around it, or add `overfly` to `activate` and risk an Alignment Check"
            return NoGround(f"{label(hex)} is in neutral {country}", "22.2", fix)
        if hex in straits.TURKISH and straits.shut(state, self.force.side):
            return NoGround("the Turkish Straits are closed to you", "22.2, rulings R94 and R95")
        return Illegal(f"this scenario bars {label(hex)}", "5.5", "choose another hex")

    def plot(self, course: Course) -> Path:
        try:
            path = super().plot(course)
        except OrderError as error:
            if self.flies and error.rule in ("5.1", "5.4") and set(self.shunned) & set(self.touchy):
                error.fix += (
                    f"; without `overfly` after `activate` it avoids {' '.join(self.touchy)}"
                )
            raise
        duties.require_no_return(self.state, self.units, path)
        return path

    def require_stop(self, berth: Berth) -> None:
        if self.flies:
            return
        self._require_berth(berth)
        if (breach := duties.breach(self.state, self.units, berth)) and self.dutiful:
            forbid(breach)

    def _require_berth(self, berth: Berth) -> None:
        state, hex = self.state, berth[0]
        staying = [unit for unit in self.units if not state.exit_at(unit, hex)]
        if not staying or berth == self.force.path[0]:
            return
        present = self.vessels.get(hex, [])
        for unit in present:
            if unit.side == self.enemy and unit.coast == berth[1]:
                raise NoGround(f"{unit.id} is in {label(hex)}", "5.2", "stop in another hex")
        if hex in straits.GIBRALTAR:
            friends = (
                at
                for at in straits.GIBRALTAR
                for u in self.vessels.get(at, ())
                if u.side != self.enemy
            )
            straits.require_room(state, self.force.side, hex, friends)
        if self._port_closed(hex):
            cause = f"you may not stop in the base at {state.theatre.bases[hex].name}"
            forbid(Illegal(cause, "5.2, rulings R36 and R44", "stop next to it"))
        ships = [u for u in (*present, *staying) if u.type in COMBAT_SHIPS and u.side != self.enemy]
        if len(ships) > STACKING_LIMIT and stacking_limited(state.theatre.options):
            cause = f"that would stack {len(ships)} combat ships in {label(hex)}"
            forbid(Illegal(cause, "6.0, ruling R51", f"the limit is {STACKING_LIMIT}"))

    def _port_closed(self, hex: Hex) -> bool:
        state, side, rules = self.state, self.force.side, self.state.rules
        base = state.theatre.bases.get(hex)
        if base is None or (side == SOVIET and straits.open_to_soviets(state, hex)):
            return False
        if side in rules.open_ports:
            return {base.name, base.nation}.isdisjoint(rules.open_ports[side])
        if side in rules.closed_ports:
            return not {base.name, base.nation}.isdisjoint(rules.closed_ports[side])
        return state.owner(base) == self.enemy  # ruling R44

    @cached_property
    def air_hazards(self) -> dict[Hex, float]:
        airspace = self.state.theatre.airspace
        risky = (hex for nation in self.touchy for hex in airspace.get(nation, ()))
        return super().air_hazards | dict.fromkeys(risky, 0.1)

    @cached_property
    def _leaving(self) -> set[Hex]:
        """Where some of the ships would leave play."""
        hexes = (int(hex) for exit in self.state.theatre.scenario.exits for hex in exit.hexes)
        return {hex for hex in hexes if any(self.state.exit_at(u, hex) for u in self.units)}

    @cached_property
    def watch(self) -> Watch:
        return Watch(self.state, self.enemy)

    def watched(self, here: Hex, there: Hex) -> bool:
        return self.watch.sees(self.force.kind, here, there)

    def toll(self, here: Hex, there: Hex) -> float:
        return super().toll(here, there) + 1000 * (there in self._leaving)

    def landing_places(self, plane: Unit) -> set[Hex]:
        """5.4. A unit that can activate only from home lands elsewhere only if sent `one-way`."""
        if plane.carrier:
            return {self.state.units[plane.carrier].hex}
        home = None if self.force.goes(ONE_WAY) else airfields.tied_home(self.state, plane)
        return {home} if home else set(airfields.open_to(self.state, plane))

    def cut_short(self, path: Path) -> Path:
        ends = (
            i
            for i, (hex, _) in enumerate(path, 1)
            if all(self.state.exit_at(u, hex) for u in self.units)
        )
        return path[: next(ends, None)]
