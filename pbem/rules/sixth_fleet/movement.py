"""5.0 Movement and 6.0 Stacking: where a force may go, and by which path."""

from functools import cached_property

from pbem.core.errors import Illegal, NoGround, forbid
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.movement import STACKING_LIMIT, FleetPassage, Path
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.detection import Watch
from pbem.rules.sixth_fleet.force import Force
from pbem.rules.sixth_fleet.scenario import Exit
from pbem.rules.sixth_fleet.state import COMBAT_SHIPS, State

TETHER = 10
FAR_RANGING = ("US", "SO", "UK", "FR", "IT")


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

    def exits(self, berth: Berth) -> list[Berth]:
        return [b for b in self.adjacent(berth) if b[0] not in self.barred and self._tethered(b[0])]

    def require_entry(self, hex: Hex) -> None:
        if not self.flies and not self.map.is_water(hex):
            raise Illegal(f"{label(hex)} is land", "5.2", "choose a sea or coastal hex")
        if hex in self.barred:
            forbid(Illegal(f"this scenario bars {label(hex)}", "5.5", "choose another hex"))
        if not self._tethered(hex):
            forbid(
                Illegal(
                    f"{label(hex)} is over ten hexes from a base of theirs", "5.2", "stay nearer"
                )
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
                forbid(
                    Illegal(
                        f"you may not stop in the base at {base.name}", "5.2", "stop next to it"
                    )
                )
        ships = {
            u.id
            for u in (*state.find(self.force.side, SURFACE, hex), *staying)
            if u.type in COMBAT_SHIPS
        }
        if len(ships) > STACKING_LIMIT:
            cause = f"that would stack {len(ships)} combat ships in {label(hex)}"
            forbid(Illegal(cause, "6.0, ruling R51", f"the limit is {STACKING_LIMIT}"))

    @cached_property
    def _hazards(self) -> dict[Hex, float]:
        hazards: dict[Hex, float] = {}
        if self.flies:
            return self.air_hazards()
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

    def toll(self, here: Hex, there: Hex) -> float:
        toll = self._hazards.get(there, 0)
        if self.flies:
            return toll
        hidden = not all(unit.detected for unit in self.units)
        return (
            toll
            + 100 * self.state.mines.get(here, 0)
            + 20 * (hidden and self.watch.sees(self.force.kind, here, there))
        )

    def landing_places(self, plane: Unit) -> set[Hex]:
        return landing_places(self.state, plane)

    def cut_short(self, path: Path) -> Path:
        ends = (
            i
            for i, (hex, _) in enumerate(path, 1)
            if all(exit_at(self.state, u, hex) for u in self.units)
        )
        return path[: next(ends, None)]
