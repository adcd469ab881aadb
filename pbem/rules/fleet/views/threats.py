"""Who can reach whom: the threats that a report names, and the reaches that a map draws.

They go by straight distance, and so warn of more than land, weather or stacking may allow.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from pbem.core import views
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.state import FleetState, patrols
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit

NEAR = 4  # an unseen enemy within so many hexes may soon enter a Detection Zone
TORPEDOES = "torpedoes"


class Arms(NamedTuple):
    """What each game works out in its own way."""

    speed: Callable[[Any, Unit], int]
    missiles: Callable[[Any, Unit], list[tuple[int, int]]]  # the value and range of each SSM
    zone: Callable[[Any, Unit], int]  # how far a ship's stack detects ships
    sheltered: Callable[[Any, Unit, str], bool]  # a port keeps this weapon from the vessel


class Approach(NamedTuple):
    attacker: Unit
    target: Unit
    weapon: str
    range: int  # of the weapon
    apart: int


def stacks(state: FleetState, side: str) -> list[list[Unit]]:
    """The side's ships and its submarines by hex, each with the most valuable first."""
    found: dict[tuple[Hex, str], list[Unit]] = {}
    for unit in sorted(state.vessels(side), key=lambda unit: -unit.counter.worth):
        found.setdefault((unit.hex, unit.kind), []).append(unit)
    return list(found.values())


def enemy_ranges(state: FleetState) -> dict[str, int]:
    """From each vessel to the nearest enemy vessel."""
    found: dict[str, int] = {}
    for side in state.sides:
        own, others = state.vessels(side), {unit.hex for unit in state.vessels(state.enemy(side))}
        if others:
            gaps = {h: min([distance(h, at) for at in others]) for h in {u.hex for u in own}}
            found |= {unit.id: gaps[unit.hex] for unit in own}
    return found


def approaches(state: FleetState, arms: Arms) -> Iterator[Approach]:
    """Each stack's best way to attack each enemy stack that it could close with."""
    for side in state.sides:
        enemies = stacks(state, state.enemy(side))
        for stack in stacks(state, side):
            ways = [
                (arms.speed(state, unit) + reach, kind, unit, weapon, reach)
                for unit in stack
                for kind, weapon, reach in _weapons(state, arms, unit)
            ]
            ways.sort(key=lambda way: -way[0])
            for targets in enemies:
                apart = distance(stack[0].hex, targets[0].hex)
                found = (
                    Approach(unit, target, weapon, reach, apart)
                    for total, kind, unit, weapon, reach in ways
                    if kind == targets[0].kind and apart <= total
                    for target in targets
                    if not arms.sheltered(state, target, weapon)
                )
                yield from islice(found, 1)


def _weapons(state: FleetState, arms: Arms, unit: Unit) -> Iterator[tuple[str, str, int]]:
    """The kind of target, the weapon and its range."""
    for box, (_, reach) in zip(("SSM", "SSM2"), arms.missiles(state, unit), strict=False):
        if not state.out_of(unit.id, box):
            yield SURFACE, "SSM", reach
    if unit.printed("torpedo") and not state.out_of(unit.id, "TORP"):
        yield SURFACE, TORPEDOES, 1
    if unit.printed("asw") and not state.out_of(unit.id, unit.asw_box):
        yield SUBMARINE, "ASW", 1


def threats(state: FleetState, arms: Arms) -> tuple[views.Threat, ...]:
    """Only a detected vessel can be attacked."""
    found = [each for each in approaches(state, arms) if each.target.detected]
    found.sort(key=lambda each: (-each.target.counter.worth, each.apart))
    return tuple(
        views.Threat(
            target.side,
            attacker.id,
            target.id,
            f"{attacker.id} ({label(attacker.hex)}) can reach {target.id} ({label(target.hex)})"
            f" with {weapon}; they are {apart} {'hex' if apart == 1 else 'hexes'} apart.",
        )
        for attacker, target, weapon, _, apart in found
    )


def reaches(state: FleetState, arms: Arms) -> tuple[views.Reach, ...]:
    """Missiles that are nearly in range, then patrols, then zones that an enemy is nearing."""
    firing = [each for each in approaches(state, arms) if each.weapon == "SSM" and each.range > 1]
    firing.sort(key=lambda each: -each.attacker.printed("ssm"))
    found = [views.Reach(u.side, u.id, u.hex, "SSM", reach) for u, _, _, reach, _ in firing]
    for side in state.sides:
        found += [
            views.Reach(side, state.home(planes[0]), hex, "CAP", CAP_RANGE)
            for hex, planes in patrols(state, side).items()
        ]
    for side in state.sides:
        unseen = {u.hex for u in state.find(state.enemy(side), SURFACE) if not u.detected}
        found += [
            views.Reach(side, ship.id, ship.hex, "detection", zone)
            for ship, *_ in stacks(state, side)
            if ship.kind == SURFACE
            and any(distance(ship.hex, hex) <= NEAR for hex in unseen)
            and (zone := arms.zone(state, ship))
        ]
    return tuple(dict.fromkeys(found))
