"""The built-in player's rough sums: what a unit is worth, and what an attack might do to it."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet import victory as terms
from pbem.rules.fleet.air.missions import COORDINATION, on_mission
from pbem.rules.fleet.charts import ResultsTable
from pbem.rules.fleet.combat.targets import share_out
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.state import STORM
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.sixth_fleet import values, victory
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.advanced import straits
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.combat import weapons
from pbem.rules.sixth_fleet.combat.attacks import CRUISE, torpedo_proof
from pbem.rules.sixth_fleet.combat.weapons import BOMB, GUNNERY, SSM, TORPEDO, WEAPONS, Firer
from pbem.rules.sixth_fleet.stakes import prize
from pbem.rules.sixth_fleet.state import State

Hurt = dict[str, float]  # the share of each target's worth that earlier orders should have taken


class Blow(NamedTuple):
    gain: float
    order: str
    hex: Hex
    hurt: Hurt


class Survey:
    """The enemy as one side sees it, worked out once for all of its forces."""

    def __init__(self, state: State, side: str, hurt: Hurt) -> None:
        self.state, self.side, self.hurt = state, side, hurt
        self.enemies = state.vessels(state.enemy(side))
        self.stacks: dict[str, dict[Hex, list[Unit]]] = {w.prey: {} for w in WEAPONS.values()}
        for unit in self.enemies:
            if (
                unit.detected
                and unit.id not in state.hunted
                and not straits.sanctuary(state, unit.hex)
            ):
                self.stacks[unit.kind].setdefault(unit.hex, []).append(unit)
        self.prize = cache(lambda id: prize(state, state.units[id]))
        self.results = cache(
            lambda scale, points, shift: _results(state.theatre.results, scale, points, shift)
        )
        self.split = cache(self._split)

    @cached_property
    def spotters(self) -> list[Unit]:
        return self.state.find(self.side, SURFACE)

    @cached_property
    def bases(self) -> dict[Hex, float]:
        """The enemy bases worth a raid, and what a hit is worth."""
        state, found = self.state, {}
        raiding = state.advanced or any(terms.awards(state, self.side, "raided"))
        for hex, base in state.bases.items() if raiding and not state.rules.no_base_attacks else ():
            if state.owner(base) == state.enemy(self.side):
                fresh = 1 / (1 + state.raids.count(base.name) + 2 * self.hurt.get(base.name, 0))
                worth = victory.raid_worth(state, self.side, base.name, state.raids) * (
                    1 + 4 * fresh
                )
                if worth := worth or 0.15 * min(len(airfields.parked(state, hex)), 3):
                    found[hex] = worth
        return found

    def _harm(self, unit: Unit, points: int, modifier: int) -> float:
        defense, half = values.defense_of(self.state, unit), 0.45 if unit.steps > 1 else 1
        results = self.results("attack", points, modifier)
        return sum(1 if r >= defense else half if 2 * r >= defense else 0 for r in results) / 6

    def _shield(self, total: int, formed: bool = False) -> int:
        return self.results("defense", total, 2 if formed else 0)[3] if total else 0

    def raid(self, verb: AttackKind, hex: Hex, points: int) -> Blow:
        base = self.state.bases[hex]
        shield = 4 if verb == GUNNERY else self._shield(values.base_close_aa(self.state, base))
        chance = sum(result >= 5 for result in self.results("attack", points, -shield)) / 6
        helped = chance and on_mission(self.state, self.side, COORDINATION, self.state.zone(hex))
        order = f"{verb} {base.name}" + (" +1" if helped else "")
        return Blow(chance * self.bases[hex], order, hex, {base.name: chance})

    def _split(self, kind: AttackKind, hex: Hex, points: int, spotted: bool) -> Blow:
        state, stack = self.state, self.stacks[WEAPONS[kind].prey][hex]
        worth = {unit.id: self.prize(unit.id) * (1 - self.hurt.get(unit.id, 0)) for unit in stack}
        formed = any(state.group_of(unit.id) for unit in stack)
        area = sum(values.area_aa(state, unit) for unit in stack)
        screen = sum(sorted(values.asw(state, unit) for unit in stack)[-5:])

        def modifier(targets: Sequence[Unit]) -> int:
            if kind in (SSM, BOMB):
                close = sum(unit.printed("close_aa") + (2 if stack[1:] else 0) for unit in targets)
                return -self._shield(area + close, formed) - (
                    2 if kind == SSM and not spotted else 0
                )
            return (
                -self._shield(screen, formed) if kind == TORPEDO else -4 if kind == GUNNERY else 0
            )

        alone = modifier(stack[:1])
        ranked = sorted(stack, key=lambda u: -worth[u.id] * (self._harm(u, points, alone) + 0.01))
        support = min(len(on_mission(state, self.side, COORDINATION, state.zone(hex))), 3)
        best: tuple[float, list[int], Hurt] = (-1, [], {})
        for count in range(1, min(len(ranked), points, 2 if kind == TORPEDO else 6) + 1):
            targets = ranked[:count]
            shift, shares = (
                modifier(targets),
                share_out(points, [u.printed("defense") for u in targets]),
            )
            harm = {
                unit.id: self._harm(unit, share, shift + support if unit is targets[0] else shift)
                for unit, share in zip(targets, shares, strict=True)
            }
            gain = sum(worth[id] * part for id, part in harm.items())
            if gain < best[0]:
                break
            best = max(best, (gain, shares, harm), key=lambda option: option[0])
        gain, shares, harm = best
        aims = [f"{id} {p}%" for id, p in zip(harm, share_out(100, shares), strict=True)]
        aims = aims if len(aims) > 1 else [unit.id for unit in ranked[:3]]
        aims[0] += f" +{support}" if support else ""
        return Blow(gain, f"{kind} {', '.join(aims)}", hex, harm)


def _results(table: ResultsTable, scale: str, points: int, shift: int) -> tuple[int, ...]:
    column = table.column(points)
    return tuple(int(table.row(scale, face + shift)[column]) for face in range(1, 7))


class Prospect(NamedTuple):
    verb: AttackKind
    hex: Hex
    base: bool
    arms: list[tuple[int, int]]  # each firer's points and range


class Appraisal:
    """What one force could do. Only the targets that it could reach this turn are weighed."""

    def __init__(self, survey: Survey, force: Force) -> None:
        self.survey, self.force, self.prospects = survey, force, []
        state = force.state
        radius = force.left // 2 if force.kind == AIR else force.left
        for verb, arms in self._arms().items():
            limit, ships = radius + max(far for _, far in arms), verb != weapons.ASW
            stacks = () if verb == CRUISE else survey.stacks[WEAPONS[verb].prey]
            targets = [
                (h, False) for h in stacks if not (verb == TORPEDO and torpedo_proof(state, h))
            ]
            targets += [(hex, True) for hex in survey.bases if ships and verb != TORPEDO]
            self.prospects += [
                Prospect(verb, hex, base, arms)
                for hex, base in targets
                if distance(force.hex, hex) <= limit
            ]

    def _arms(self) -> dict[AttackKind, list[tuple[int, int]]]:
        force = self.force
        firers = {
            kind: [(u, weapons.usual_firer(force, kind, u)) for u in weapons.able(force, kind)]
            for kind in WEAPONS
        }
        cruisers = ((unit, Firer(unit.id, cruise=True)) for unit, _ in firers[SSM])
        firers[CRUISE] = [
            pair for pair in cruisers if passes(weapons.require_able, force, SSM, *pair)
        ]
        return {
            verb: [
                (weapons.share(kind, u, f).points, weapons.range_of(kind, u, f)) for u, f in pairs
            ]
            for verb, pairs in firers.items()
            if pairs and (kind := SSM if verb == CRUISE else verb)
        }

    def _spotted(self, hex: Hex) -> bool:
        own = self.force.muster.units
        return any(distance(s.hex, hex) == 1 and s.id not in own for s in self.survey.spotters)

    def blows(self, origin: Hex | None) -> list[Blow]:
        """The attacks worth making from a hex, or for a flight from anywhere; the best first."""
        survey, state, found = self.survey, self.force.state, []
        if origin and (state.sky(origin) == STORM or straits.sanctuary(state, origin)):
            return []
        for verb, hex, base, arms in self.prospects:
            apart = distance(origin, hex) if origin else 0
            near = [points for points, far in arms if far >= apart]
            if not near or (origin and verb != CRUISE and not _clear(state, origin, hex)):
                continue
            points = sum(sorted(near)[-5:] if verb == weapons.ASW else near)
            if base:
                found.append(survey.raid(verb, hex, points))
            else:
                close = self.force.kind == SURFACE and apart == 1
                found.append(
                    survey.split(verb, hex, points, verb == SSM and (close or self._spotted(hex)))
                )
        return sorted((blow for blow in found if blow.gain > 0.02), key=lambda blow: -blow.gain)

    def payoff(self, origin: Hex | None) -> float:
        return max((blow.gain for blow in self.blows(origin)), default=0) if self.prospects else 0


def _clear(state: State, origin: Hex, hex: Hex) -> bool:
    return state.map.sea_distances([hex]).get((origin, 0)) == distance(origin, hex) > 0
