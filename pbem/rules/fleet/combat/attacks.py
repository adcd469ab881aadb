"""10.1: reading an attack order, and the steps of aiming it that both games share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from pbem.core.errors import Illegal, NoGround, Unreadable
from pbem.core.hexes import Hex, distance, label
from pbem.core.words import Words
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK, fate
from pbem.rules.fleet.combat.targets import Aim, read_aims
from pbem.rules.fleet.geography import Berth, Exits, route, spread
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import first_legal
from pbem.rules.fleet.names import Name, among, members, pick, read_hex, read_hexes, read_names
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import Kind, Unit

T = TypeVar("T")
_OFF_COURSE = 1000  # more than any cover

DAMAGE_SHARE = 0.45  # what damaging a unit is worth, against sinking it


class Weapon(NamedTuple):
    name: str
    rule: str
    value: str  # its column in the units table
    users: tuple[Kind, ...]
    prey: str


class AttackOrder(NamedTuple):
    kind: AttackKind
    hex: Hex | None
    aims: tuple[Aim, ...]
    clauses: dict[str, tuple[Name, ...]]  # a clause with no names applies to all
    via: tuple[Hex, ...]


def order_reader(kind: AttackKind, *more: str) -> Callable[[Words, FleetState, str], AttackOrder]:
    """`more` are the clauses that the game has besides `with` and `via`."""
    known = ("with", "via", *more)

    def read(words: Words, state: FleetState, side: str) -> AttackOrder:
        words.accept("at", "on", "against")
        hex = read_hex(words, state) if words.at_number() else None
        aims = read_aims(words, state, side, known)
        if hex is None and not aims:
            raise Unreadable("the target is missing")
        clauses: dict[str, tuple[Name, ...]] = {}
        via: tuple[Hex, ...] = ()
        while clause := words.accept(*known):
            if clause == "via":
                via = read_hexes(words, state)
            elif clause == "with" or (words and words.peek() not in known):
                clauses[clause] = read_names(words, state, side, known)
            else:
                clauses[clause] = ()
        if len(aims) > 1 and base_of(state, aims[0]) and not base_of(state, aims[1]):
            hex, aims = base_of(state, aims[0]), aims[1:]  # "ssm Tartus: Slava" names the hex
        return AttackOrder(kind, hex, aims, clauses, via)

    return read


def base_of(state: FleetState, aim: Aim) -> Hex | None:
    name = aim.name.ids[0] if len(aim.name.ids) == 1 else None
    return next((hex for hex, base in state.bases.items() if base.name == name), None)


def objectives(state: FleetState, order: AttackOrder) -> Iterator[tuple[Hex, str]]:
    """Each hex that the order names, with the base's name if that is the target."""
    if order.hex is not None and not any(base_of(state, aim) for aim in order.aims):
        yield order.hex, ""
        return
    for aim in order.aims:
        if hex := base_of(state, aim):
            yield hex, aim.name.ids[0]
        else:
            yield from ((unit.hex, "") for unit in state.living(members(state, aim.name)))


def named_firers(force: FleetForce, order: AttackOrder) -> dict[str, tuple[str, ...]]:
    check = among(ids(force.units), "in the active force", "10.1")
    return {clause: ids(pick(force.state, names, check)) for clause, names in order.clauses.items()}


def first_open(attempt: Callable[[tuple[Hex, str]], T], found: Iterable[tuple[Hex, str]]) -> T:
    """The attack on the first of an order's objectives that can be hit."""
    return first_legal(attempt, found, NoGround("its targets are no longer in play", "11.2"))


def too_far(place: str, apart: int, ranges: Mapping[str, int], rule: str) -> NoGround:
    """It names a firer that is left out or, if none reaches, the one that comes nearest."""
    short = (min if max(ranges.values()) >= apart else max)(ranges, key=ranges.__getitem__)
    cause = f"{place} is {apart} hexes away, and {short} reaches {ranges[short]}"
    return NoGround(cause, rule, "move closer first")


def line_of_fire(
    force: FleetForce,
    hex: Hex,
    via: Sequence[Hex],
    exits: Exits,
    cover: Callable[[Hex], int],
    rule: str,
    arrived: Callable[[Berth], bool] = lambda berth: True,
    obstacle: str = "land",
) -> tuple[Berth, ...]:
    """A shortest path: through the hexes ordered, and otherwise over the least cover."""

    def toll(here: Hex, there: Hex) -> int:
        return cover(there) + (0 if there in via else _OFF_COURSE)

    path = route(force.path[-1], hex, exits, distance(force.hex, hex), toll, arrived=arrived)
    if path is None:
        cause = f"{obstacle} lies between {label(force.hex)} and {label(hex)}"
        raise NoGround(cause, rule, _vantage(force, hex, exits, arrived))
    if not set(via) <= {hex for hex, _ in path}:
        raise Illegal("that is not a shortest clear path", rule, "leave out `via`")
    return path


def _vantage(force: FleetForce, hex: Hex, exits: Exits, arrived: Callable[[Berth], bool]) -> str:
    """Advice that names the nearest hex with a clear shot, no further from the target."""
    reach = distance(force.hex, hex)
    for berth in spread([force.path[-1]], force.state.map.sea_exits, 2 * reach):
        apart = distance(berth[0], hex)
        if 0 < apart <= reach and route(berth, hex, exits, apart, arrived=arrived):
            return f"{label(berth[0])} is the nearest hex with a clear shot"
    return "no hex nearby has a clear shot"


def best_first(
    state: FleetState, targets: Sequence[Unit], points: int, stake: Callable[[Unit], float]
) -> tuple[str, ...]:
    """The targets, by what all of the points on each could be expected to earn with no modifier."""
    results = attack_results(state, points, 0) if len(targets) > 1 else []

    def promise(unit: Unit) -> tuple[float, int]:
        fates = [fate(unit, unit.printed("defense"), result) for result in results]
        return stake(unit) * (
            fates.count(SUNK) + DAMAGE_SHARE * fates.count(DAMAGED)
        ), unit.counter.worth

    return ids(sorted(targets, key=promise, reverse=True))


def attack_results(state: FleetState, points: int, modifier: int) -> list[int]:
    """The result on the Combat Results Table for each face of the die."""
    table = state.theatre.results
    column = table.column(points)
    return [int(table.row("attack", face + modifier)[column]) for face in state.theatre.die]
