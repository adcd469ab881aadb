"""10.1: reading an attack order."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pbem.core.errors import Unreadable
from pbem.core.hexes import Hex
from pbem.core.words import Words
from pbem.rules.fleet.combat.targets import Aim, read_aims
from pbem.rules.fleet.names import Name, members, read_hex, read_hexes, read_names
from pbem.rules.fleet.state import FleetState


class Weapon(NamedTuple):
    name: str
    rule: str
    value: str  # its column in the units table
    users: tuple[str, ...]
    prey: str


class AttackOrder(NamedTuple):
    kind: str
    hex: Hex | None
    aims: tuple[Aim, ...]
    clauses: dict[str, tuple[Name, ...]]  # a clause with no names applies to all
    via: tuple[Hex, ...]


def order_reader(kind: str, *more: str) -> Callable[[Words, FleetState, str], AttackOrder]:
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
    return next(
        (h for h, base in state.theatre.bases.items() if (base.name,) == aim.name.ids), None
    )


def objectives(state: FleetState, order: AttackOrder) -> Iterator[tuple[Hex, str]]:
    if order.hex is not None and not any(base_of(state, aim) for aim in order.aims):
        yield order.hex, ""
        return
    for aim in order.aims:
        if hex := base_of(state, aim):
            yield hex, aim.name.ids[0]
        else:
            yield from ((unit.hex, "") for unit in state.living(members(state, aim.name)))
