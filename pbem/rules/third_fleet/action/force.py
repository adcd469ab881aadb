"""An active force: its roles, its manner of going and its allowance."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pbem.core.hexes import Hex
from pbem.rules.fleet.action.force import ONE_WAY, FleetForce, Muster
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.state import COMBAT_SHIPS, STRIKERS, State
from pbem.rules.third_fleet.values import speed

FIGHTER, BOMBER, MIXED = "fighter", "bomber", "fighter-bomber"
REFUELLED = 50  # percent of the printed allowance


class Mode(NamedTuple):
    kind: str
    rule: str
    option: str = ""
    types: Collection[str] = ()  # those that choose it one by one; none if it is for the force
    percent: int = 0  # of the printed allowance


MODES = {
    "full-speed": Mode(SUBMARINE, "5.3"),
    "high-speed": Mode(SURFACE, "20.2", "high-speed", COMBAT_SHIPS - {"PC"}),
    "stealth": Mode(AIR, "10.6"),
    "extended": Mode(AIR, "20.1", "air-range", STRIKERS, 25),
    "refuel": Mode(AIR, "20.1", "air-range", STRIKERS),
    "high": Mode(AIR, "20.1", "air-range", {*STRIKERS, "EW"}, 25),
    "reduced": Mode(AIR, "20.1", "air-range", STRIKERS, -50),
    ONE_WAY: Mode(AIR, "10.6"),
}


class Sortie(Muster, frozen=True):
    roles: Mapping[str, str] = {}  # of its INT units
    tankers: Mapping[str, str] = {}  # by the unit refuelled
    only: Mapping[str, tuple[str, ...]] = {}  # the units named for a mode

    def uses(self, mode: str, unit: Unit) -> bool:
        named = mode in self.modes and unit.id in self.only.get(mode, (unit.id,))
        return named and unit.type in MODES[mode].types

    def manner(self) -> tuple[str, ...]:
        return tuple(" ".join([mode, *self.only.get(mode, ())]) for mode in self.modes)

    def joined(self, other: "Sortie") -> "Sortie":
        """20.5: units that join fly as the flight does, unless they choose a range of their own."""
        modes, only = tuple(dict.fromkeys(self.modes + other.modes)), dict(self.only)
        for mode in modes if other.modes else ():
            parts = (part for part in (self, other) if mode in part.modes)
            only[mode] = tuple(id for part in parts for id in part.only.get(mode, part.units))
        units, fighters = self.units + other.units, self.fighters + other.fighters
        return Sortie(units, fighters, modes, {**self.roles, **other.roles}, self.tankers, only)

    def __str__(self) -> str:
        names = (
            f"{id} as {role}" if (role := self.roles.get(id, FIGHTER)) != FIGHTER else id
            for id in self.units
        )
        return " ".join([*names, *self.manner()])


def allowance_of(state: State, sortie: Sortie) -> int:
    """The slowest unit's. Bonuses to a flight add up before rounding (ruling R80)."""

    def each(unit: Unit) -> int:
        if unit.kind == AIR:
            percent = sum(MODES[mode].percent for mode in sortie.modes if sortie.uses(mode, unit))
            percent += REFUELLED if unit.id in sortie.tankers else 0
            return unit.printed("move") * (100 + percent) // 100
        points = speed(state, unit, sortie.uses("high-speed", unit))
        points += 1 if "full-speed" in sortie.modes else 0
        return (points + 1) // 2 if state.terrain(unit.hex) == "fjord" else points

    return min(map(each, state.living(sortie.units)))


class Force(FleetForce):
    state: State
    muster: Sortie
    down: tuple[str, ...] = ()  # aircraft that have landed ahead of the rest
    fought: set[Hex] = set()  # where CAP has attacked it
    searched: bool = False  # a submarine has had its roll for moving

    @classmethod
    def of(cls, state: State, sortie: Sortie) -> "Force":
        return cls(state, sortie, allowance_of(state, sortie), [state.units[sortie.units[0]].berth])

    @classmethod
    def alone(cls, state: State, units: Sequence[Unit]) -> "Force":
        """These units with no escort: any INT among them carries bombs."""
        return cls.of(state, sortie_of(units, [BOMBER] * len(units)))

    @property
    def units(self) -> list[Unit]:
        return self.state.living(id for id in self.muster.units if id not in self.down)

    @property
    def fighters(self) -> list[Unit]:
        return [unit for unit in self.units if unit.id in self.muster.fighters]

    def adjusted(self, plane: Unit, value: str, printed: int) -> int:
        """10.2 and 20.1: an air unit's Anti-Air, Bombing or SSM value in this flight."""
        role = self.muster.roles.get(plane.id)
        if role == MIXED:
            printed //= 2
        elif role == (BOMBER if value == "anti_air" else FIGHTER):
            printed = 1 if value == "anti_air" else 0
        if printed and self.muster.uses("extended", plane):
            printed = max(printed // 2, 1)
        if printed and self.muster.uses("reduced", plane) and value == "bombing":
            printed += 30 if printed >= 20 else 15
        return printed


def sortie_of(
    units: Sequence[Unit], roles: Sequence[str] = (), modes: tuple[str, ...] = ()
) -> Sortie:
    given = dict(zip(ids(units), roles, strict=False))
    parts = {unit.id: given.get(unit.id) or FIGHTER for unit in units if unit.type == "INT"}
    fighters = tuple(id for id, role in parts.items() if role == FIGHTER)
    return Sortie(ids(units), fighters, modes, parts)


def too_fast_for(state: State, hex: Hex) -> bool:
    """5.3 and 20.8: no full speed here (ruling R14)."""
    terrain = state.terrain(hex)
    if terrain == "shallow":
        return not state.uses("literal-shoals")
    return terrain == "restricted" or (terrain == "ice" and state.uses("drift-ice"))
