"""The built-in player's rough sums: what a unit is worth, and what an attack might do to it."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.damage import DAMAGED, SUNK
from pbem.rules.fleet.missions import COORDINATION, on_mission
from pbem.rules.fleet.targets import share_out
from pbem.rules.fleet.units import SURFACE, Unit
from pbem.rules.sixth_fleet import damage, values, victory, weapons
from pbem.rules.sixth_fleet.force import Force
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.weapons import BOMB, GUNNERY, SSM, TORPEDO, WEAPONS


class Blow(NamedTuple):
    gain: float
    order: str
    hurt: dict[str, float]  # the share of each target's worth that it should take


def goal_of(state: State, unit: Unit) -> tuple[int, list[Hex]]:
    """The points that the unit earns by leaving play, and where."""
    exits = state.theatre.scenario.exits
    found = [
        (victory.worth(state, unit.side, unit, "exited", e.name), e)
        for e in exits
        if e.side == unit.side
    ]
    points, exit = max(found, key=lambda pair: pair[0], default=(0, None))
    return (points, [int(hex) for hex in exit.hexes]) if points and exit else (0, [])


def prize(state: State, unit: Unit) -> float:
    """What sinking it is worth to its enemy, in victory points or their like."""
    sudden = 3 * (state.theatre.scenario.victory.last_afloat == unit.kind)
    sunk = victory.worth(state, state.enemy(unit.side), unit, "sunk")
    return sunk + goal_of(state, unit)[0] + sudden + unit.counter.worth / 400


def _harm(state: State, unit: Unit, points: int, modifier: int) -> float:
    table = state.theatre.results
    column = table.column(points)
    results = (table.read("attack", column, face + modifier)[0] for face in range(1, 7))
    fates = [damage.effect(state, unit, result) for result in results]
    return (fates.count(SUNK) + 0.45 * fates.count(DAMAGED)) / 6


def _shield(state: State, kind: str, stack: Sequence[Unit], targets: Sequence[Unit]) -> int:
    if kind == TORPEDO:
        total = sum(sorted(values.asw(state, unit) for unit in stack)[-5:])
    elif kind in (SSM, BOMB):
        total = sum(values.area_aa(state, unit) for unit in stack)
        total += sum(unit.printed("close_aa") + 2 * (len(stack) > 1) for unit in targets)
    else:
        return 4 * (kind == GUNNERY)
    table, roll = state.theatre.results, 4 + 2 * any(state.group_of(unit.id) for unit in targets)
    return table.read("defense", table.column(total), roll)[0] if total else 0


def blows(force: Force, origin: Hex | None, hurt: dict[str, float]) -> list[Blow]:
    """The attacks worth making from a hex, or for a flight from anywhere; the best first."""
    state, found = force.state, []
    enemies = [unit for unit in state.find(state.enemy(force.side)) if unit.detected]
    for kind, weapon in WEAPONS.items():
        able = [(u, weapons.usual_firer(state, kind, u)) for u in weapons.able(force, kind)]
        for hex in dict.fromkeys(u.hex for u in enemies if able and u.kind == weapon.prey):
            apart = 0 if origin is None else distance(origin, hex)
            near = [
                weapons.share(kind, u, f).points
                for u, f in able
                if weapons.range_of(kind, u, f) >= apart
            ]
            immune = (
                kind == TORPEDO and hex in state.theatre.bases and not state.rules.torpedo_in_bases
            )
            stack = [
                u
                for u in enemies
                if (u.hex, u.kind) == (hex, weapon.prey) and u.id not in state.hunted
            ]
            if near and stack and not immune and (origin is None or _clear(force, origin, hex)):
                points = sum(sorted(near)[-5:] if weapon.prey != SURFACE else near)
                found.append(_best_split(force, kind, stack, points, apart, hurt))
    return sorted((blow for blow in found if blow.gain > 0.02), key=lambda blow: -blow.gain)


def _clear(force: Force, origin: Hex, hex: Hex) -> bool:
    miles = force.state.theatre.map.sea_distances([hex])
    return miles.get((origin, 0)) == distance(origin, hex) > 0


def _best_split(
    force: Force, kind: str, stack: list[Unit], points: int, apart: int, hurt: dict[str, float]
) -> Blow:
    state, hex = force.state, stack[0].hex
    worth = {unit.id: prize(state, unit) * (1 - hurt.get(unit.id, 0)) for unit in stack}
    ships = (s for s in state.find(force.side, SURFACE) if s.id not in force.muster.units)
    spotted = (force.kind == SURFACE and apart == 1) or any(
        distance(s.hex, hex) == 1 for s in ships
    )
    unspotted = 2 * (kind == SSM and not spotted)
    alone = -_shield(state, kind, stack, stack[:1]) - unspotted
    ranked = sorted(
        stack, key=lambda unit: -worth[unit.id] * (_harm(state, unit, points, alone) + 0.01)
    )
    support = min(len(on_mission(state, force.side, COORDINATION, state.zone(hex))), 3)
    options = []
    for count in range(1, min(len(ranked), points, 2 if kind == TORPEDO else 6) + 1):
        targets = ranked[:count]
        modifier = -_shield(state, kind, stack, targets) - unspotted
        shares = share_out(points, [unit.printed("defense") for unit in targets])
        harm = {
            unit.id: _harm(state, unit, share, modifier + support * (unit is targets[0]))
            for unit, share in zip(targets, shares, strict=True)
        }
        percents = share_out(100, shares)
        aims = [
            f"{u.id} {p}%" if count > 1 else u.id for u, p in zip(targets, percents, strict=True)
        ]
        aims[0] += f" +{support}" * bool(support)
        aims += [unit.id for unit in ranked[1:3] if count == 1]
        gain = sum(worth[id] * part for id, part in harm.items())
        options.append(Blow(gain, f"{kind} {', '.join(aims)}", harm))
    return max(options, key=lambda blow: blow.gain)
