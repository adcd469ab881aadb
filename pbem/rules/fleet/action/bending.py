"""Orders that play has overtaken, and what their player plainly meant by them."""

from collections.abc import Iterator, Sequence

from pbem.core.errors import OrderError
from pbem.core.hexes import distance
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.combat.targets import Aim
from pbem.rules.fleet.names import Name, listed, locate, survivors
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR

ALLOWANCE = "5.1"  # the rule that a move is too long for
TERRAIN = "5.2"  # the rule that closes a hex


def shorter(force: FleetForce, course: Course, error: OrderError) -> Iterator[Course]:
    """A vessel that cannot get there goes as far as it can. A written path is kept to."""
    if force.kind == AIR or error.rule != ALLOWANCE:
        return
    if course.how == "path":
        for length in range(min(len(course.via), force.left + 1), 0, -1):
            yield course._replace(goal=course.via[length - 1], via=course.via[: length - 1])
        return
    yield course._replace(how="toward", within=0)
    for length in range(min(len(course.via), force.left), 0, -1):
        yield course._replace(
            how="toward", goal=course.via[length - 1], via=course.via[: length - 1]
        )


def nearby(force: FleetForce, course: Course, error: OrderError) -> Iterator[Course]:
    """A vessel that may not stop in a hex within her reach goes as near to it as she can."""
    if force.kind == AIR or not error.rule.startswith(TERRAIN) or isinstance(course.goal, Name):
        return
    if distance(force.hex, course.goal) <= force.left + 1:
        yield course._replace(how="toward", via=() if course.how == "path" else course.via)


def approaches(
    force: FleetForce, order: AttackOrder, planned: Course | None, feasible: bool
) -> Iterator[Course]:
    """The moves that would bring a vessel within reach again, the nearest to her target first.

    A hex that her player chose is given up only for an attack that must be made from alongside.
    """
    state, aimed = force.state, listed(force.state, (aim.name for aim in order.aims))
    targets = [u for u in state.living(id for id in aimed if id in state.units) if u.detected]
    if planned:
        if order.kind == "ssm" or planned.how == "toward" or planned.within or planned.clear:
            return
        if feasible and any(distance(locate(state, planned.goal), u.hex) <= 1 for u in targets):
            return
    missiles = {unit.printed("ssm_range") for unit in force.units if unit.printed("ssm")}
    for target in targets:
        for reach in sorted(missiles) if order.kind == "ssm" else [1]:
            yield Course("to", Name(target.id, (target.id,)), within=reach)


def retargeted(force: FleetForce, order: AttackOrder) -> Iterator[AttackOrder]:
    """The firers that are left attack the targets that are left, wherever those now are."""
    state, present = force.state, set(ids(force.units))

    def left(names: Sequence[Name]) -> tuple[Name, ...]:
        found = (n._replace(ids=tuple(filter(present.__contains__, n.ids))) for n in names)
        return survivors(state, found)

    clauses = {clause: left(names) for clause, names in order.clauses.items()}
    lost = {clause for clause, names in order.clauses.items() if names and not clauses[clause]}
    if "with" in lost or not order.aims:
        return
    clauses = {clause: names for clause, names in clauses.items() if clause not in lost}
    order = order._replace(hex=None, clauses=clauses, via=())
    yield order
    if all(aim.points for aim in order.aims):
        hexes = {aim: _hex(state, aim.name) for aim in order.aims}
        for hex in dict.fromkeys(filter(None, hexes.values())):
            yield order._replace(aims=_in_proportion([a for a in order.aims if hexes[a] == hex]))
    if any(aim.points for aim in order.aims):
        yield order._replace(
            aims=tuple(aim._replace(points=0, percent=False) for aim in order.aims)
        )


def _hex(state: FleetState, name: Name) -> int:
    units = state.living(id for id in listed(state, [name]) if id in state.units)
    return units[0].hex if units else 0


def _in_proportion(aims: Sequence[Aim]) -> tuple[Aim, ...]:
    total = sum(aim.points for aim in aims)
    shares = (aim._replace(points=max(100 * aim.points // total, 1), percent=True) for aim in aims)
    return (*list(shares)[:-1], aims[-1]._replace(points=0, percent=False))
