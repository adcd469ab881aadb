"""The built-in player's rough sums: what an attack might be worth."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK, fate
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.state import STORM, ids, patrols
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.air.air_combat import wing_of
from pbem.rules.third_fleet.air.cap_combat import patrol_wing
from pbem.rules.third_fleet.combat.attacks import targets_of
from pbem.rules.third_fleet.combat.weapons import (
    ASW,
    BOMB,
    CLOSE,
    CRUISE,
    SSM,
    TORPEDO,
    WEAPONS,
    able,
    range_of,
    share,
)
from pbem.rules.third_fleet.groups import formation_modifier
from pbem.rules.third_fleet.sites import level_for, site_words, standing
from pbem.rules.third_fleet.stakes import prize, raid_prize


class Blow(NamedTuple):
    gain: float
    order: str
    target: str


class Appraisal:
    """The attacks open to one force. `done` holds the share of each target already spoken for."""

    def __init__(self, force: Force, done: Mapping[str, float]) -> None:
        self.force, self.state, self.done = force, force.state, done
        state, enemy = force.state, force.enemy
        self.arms = {
            kind: [
                (range_of(state, kind, state.units[f.unit], f), share(force, kind, f).points)
                for f in firers
            ]
            for kind in WEAPONS
            if (firers := able(force, kind))
        }
        heavy = any(unit.type == "BMB" for unit in force.units)
        seen = (
            {unit.hex: None for unit in state.vessels(enemy) if unit.detected}
            if not force.goes("stealth")
            else {}
        )
        self.stacks = [
            (kind, stack)
            for kind in self.arms
            for hex in seen
            if not (kind == BOMB and heavy) and (stack := targets_of(force, kind, hex))
        ]

    def _results(self, points: int, modifier: int) -> list[int]:
        table = self.state.theatre.results
        column = table.column(points)
        return [int(table.row("attack", face + modifier)[column]) for face in (1, 3, 5, 7, 9)]

    def _shield(self, kind: AttackKind, stack: Sequence[Unit]) -> int:
        if kind == ASW:
            return 0
        if kind == TORPEDO:
            total = sum(sorted(ship.printed("asw") for ship in stack)[-3:])
        else:
            area = sum(ship.printed("area_aa") for ship in stack if kind != CLOSE)
            total = area + 5 * min(len(stack), 2)
        table = self.state.theatre.results
        face = 4 + formation_modifier(self.state, ids(stack[:1]), "").value
        return int(table.row("defense", face)[table.column(total)]) if total else 0

    def against_vessels(self, origin: Hex | None) -> list[Blow]:
        """From a hex or, for a flight, from wherever it can reach and return."""
        state, force, found = self.state, self.force, []
        for kind, stack in self.stacks:
            hex, longest = stack[0].hex, max(reach for reach, _ in self.arms[kind])
            apart = (
                min(longest, state.span(force.hex, hex))
                if origin is None
                else distance(origin, hex)
            )
            points = sum(points for reach, points in self.arms[kind] if reach >= apart)
            if not points or not (
                self._in_reach(hex, longest) if origin is None else self._clear(kind, origin, hex)
            ):
                continue
            modifier = -self._shield(kind, stack) - (apart if kind == SSM and apart > 1 else 0)
            results = self._results(points, modifier)
            gains = {unit.id: self._gain(unit, results) for unit in stack}
            ranked = sorted(gains, key=gains.__getitem__, reverse=True)
            gain = gains[ranked[0]] * (0.7 if kind == SSM else 0.5 if kind == CLOSE else 1)
            found.append(
                Blow(gain, f"{kind} {', '.join(ranked if kind == SSM else ranked[:3])}", ranked[0])
            )
        return sorted((blow for blow in found if blow.gain > 0.05), reverse=True)

    def _gain(self, unit: Unit, results: Sequence[int]) -> float:
        fates = [fate(unit, unit.printed("defense"), result) for result in results]
        hurt = (fates.count(SUNK) + 0.45 * fates.count(DAMAGED)) / len(fates)
        return hurt * prize(self.state, unit) * self.done.get(unit.id, 1)

    def _in_reach(self, hex: Hex, reach: int) -> bool:
        """There and back, and not into a patrol that outguns it."""
        state, force = self.state, self.force
        if 2 * (state.span(force.hex, hex) - reach) > force.left:
            return False
        for station, planes in self._patrols.items():
            apart = max(distance(station, hex), reach, 1)
            if (
                apart <= CAP_RANGE
                and patrol_wing(state, planes, apart).strength > 2 * self._anti_air
            ):
                return force.goes("stealth")
        return True

    def _site_in_reach(self, hex: Hex, reach: int) -> bool:
        if self.force.kind == AIR:
            return self._in_reach(hex, reach)
        return self.state.span(self.force.hex, hex) <= reach

    @cached_property
    def _patrols(self) -> dict[Hex, list[Unit]]:
        aloft = patrols(self.state, self.state.enemy(self.force.side))
        return {
            hex: planes for hex, planes in aloft.items() if any(p.type == "INT" for p in planes)
        }

    @cached_property
    def _anti_air(self) -> int:
        return wing_of(self.state, self.force.units, self.force).strength

    def _clear(self, kind: AttackKind, origin: Hex, hex: Hex) -> bool:
        if self.state.sky(origin) == STORM or (
            kind == SSM and self.state.terrain(hex) == "restricted"
        ):
            return False
        return self.state.map.sea_distances([hex]).get((origin, 0)) == distance(origin, hex)

    def against_sites(self) -> list[Blow]:
        """Bases that score, and airfields that hold aircraft."""
        state, force, found = self.state, self.force, []
        kinds = [kind for kind in (CRUISE, BOMB) if kind in self.arms]
        for hex, base in state.bases.items() if kinds else ():
            if state.owner(base) != force.enemy:
                continue
            for part, kind in product(standing(state, base), kinds):
                value = raid_prize(state, force.side, hex, part)
                if value and self._site_in_reach(hex, self.arms[kind][0][0]):
                    total = sum(points for _, points in self.arms[kind])
                    results = self._results(total, -3 if kind == BOMB else 0)
                    gain = value * sum(map(level_for, results)) / len(results)
                    order = f"{kind} {site_words(base.name, part)}"
                    found.append(Blow(gain * self.done.get(base.name, 1), order, base.name))
        return sorted((blow for blow in found if blow.gain > 0.2), reverse=True)

    def blows(self) -> list[Blow]:
        origin = None if self.force.kind == AIR else self.force.hex
        return sorted([*self.against_vessels(origin), *self.against_sites()], reverse=True)
