"""6.0 Stacking, and other limits that hold only as a segment ends.

A force may stop over such a limit if others can still leave. Its side is then asked to move them,
and the referee moves whatever it leaves.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pbem.core.errors import NoGround, forbid
from pbem.core.hexes import Hex
from pbem.core.state import clone
from pbem.core.step import Step
from pbem.rules.fleet.action.crowds import STACKING_LIMIT, Crowd
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.action.movement import FleetPassage, Path
from pbem.rules.fleet.events import Compelled, Crowded, Moved
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, Unit


class Clearance(NamedTuple):
    """A move that lessens a crowd."""

    crowd: Crowd
    units: tuple[str, ...]
    path: Path


def crowd_at(passage: type[FleetPassage], state: FleetState, side: str, hex: Hex) -> Crowd | None:
    return passage.crowd(state, side, state.fleet(side).standing, hex)


def _crowds(passage: type[FleetPassage], state: FleetState, side: str) -> dict[Hex, Crowd]:
    fleet = state.fleet(side)
    standing = fleet.standing
    full = {hex for hex, stack in standing.items() if len(stack) > STACKING_LIMIT}
    hexes = full | (standing.keys() & passage.strait)
    found = [(h, crowd) for h in hexes if (crowd := passage.crowd(state, side, standing, h))]
    return dict(sorted(found, key=lambda pair: fleet.places[standing[pair[0]][0].id]))


def _moved(state: FleetState) -> list[str]:
    return [id for id, turn in state.steamed if turn == state.turn]


def next_clearance(
    passage: type[FleetPassage], state: FleetState, side: str, settled: Collection[str]
) -> Clearance | None:
    """Loose ships leave before groups, the least valuable first. The `settled` cannot."""

    def free(unit: Unit) -> bool:
        busy = unit.id in settled or unit.id in state.replenished
        return unit.kind == state.moving and not busy

    def rank(units: Sequence[Unit]) -> tuple[bool, int]:
        return any(state.group_of(u.id) for u in units), sum(u.counter.worth for u in units)

    for crowd in () if state.moving == AIR else _crowds(passage, state, side).values():
        for first, *_ in sorted((way for way in crowd.ways if all(map(free, way))), key=rank):
            group = state.living(state.group_with(first.id) or [first.id])
            party = list(filter(free, group))
            if path := _way_out(passage(passage.force_type.alone(state, party))):
                return Clearance(crowd, ids(party), path)
    return None


def _way_out(passage: FleetPassage) -> Path | None:
    """To the nearest hex with room, unmined if it can be, avoiding what a move avoids."""
    force = passage.force

    def nearest(shunned: Collection[Hex]) -> Path | None:
        def arrived(berth: Berth) -> bool:
            return berth[0] not in shunned and passage.can_stop(berth)

        return passage.route(force.path[0], force.hex, force.left, force.left, arrived)

    return nearest({force.hex, *passage.state.mines}) or nearest({force.hex})


def clearances(
    passage: type[FleetPassage], state: FleetState, side: str, settled: Iterable[str]
) -> Iterator[Clearance]:
    """Each is to be made before the next is found. With none possible, a crowd is excused."""
    tried = set(settled)
    while clearance := next_clearance(passage, state, side, tried):
        tried.update(clearance.units)
        yield clearance


def _lasting(passage: FleetPassage, path: Path, settled: Collection[str]) -> dict[Hex, Crowd]:
    """The crowds that would remain after this move, though all but the `settled` made room."""
    force, state = passage.force, clone(passage.state)

    def move(units: tuple[str, ...], path: Path) -> None:
        Moved(force.side, force.kind, units, tuple(h for h, _ in path), path[-1][1]).apply(state)

    if path:
        move(ids(force.units), path)
    for _, units, way in clearances(type(passage), state, force.side, settled):
        move(units, way)
    return _crowds(type(passage), state, force.side)


def require_clearable(passage: FleetPassage, path: Path) -> None:
    """A move may end over a limit only if units that have yet to activate can then leave.

    Nor may it take the room that another crowd needs.
    """
    force, state, crowd = passage.force, passage.state, None
    if passage.flies or not path:
        return
    if not passage.has_room(path[-1]):
        crowd = _lasting(passage, path, state.activated).get(path[-1][0])
    if not crowd and _crowds(type(passage), state, force.side):
        before = _lasting(passage, (), _moved(state))
        after = _lasting(passage, path, [*_moved(state), *force.muster.units])
        crowd = next((after[hex] for hex in after if hex not in before), None)
    if crowd:
        fix = "too few of the others can still leave in this segment"
        forbid(NoGround(f"after that move {crowd.cause}", crowd.rule, fix))


def note_crowd(step: Step[Any], passage: type[FleetPassage], force: FleetForce) -> None:
    if crowd := crowd_at(passage, step.state, force.side, force.hex):
        step.record(Crowded(crowd.cause, crowd.rule))


def crowd_to_clear(passage: type[FleetPassage], state: FleetState, side: str) -> str:
    """A limit that the side is over, if it can still activate units to meet it."""
    clearance = next_clearance(passage, state, side, state.activated)
    return f"{clearance.crowd.cause} ({clearance.crowd.rule})" if clearance else ""


def compel(step: Step[Any], side: str, cause: str, rule: str) -> None:
    """The referee is about to move that side's units."""
    step.acted(side)
    step.record(Compelled(cause, rule))


def compelled_moves(
    step: Step[Any], passage: type[FleetPassage], side: str
) -> Iterator[tuple[list[Unit], Path]]:
    """The moves that clear what is still crowded as the segment ends."""
    state = step.state
    for crowd, units, path in clearances(passage, state, side, _moved(state)):
        compel(step, side, crowd.cause, crowd.rule)
        yield state.living(units), path
