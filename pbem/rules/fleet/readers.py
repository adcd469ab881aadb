"""Readers for the routine orders that both games spell alike."""

from typing import NamedTuple

from pbem.core.hexes import Hex
from pbem.core.words import Words
from pbem.rules.fleet.names import (
    Name,
    Place,
    at_hex,
    read_hex,
    read_hexes,
    read_name,
    read_names,
    read_place,
)
from pbem.rules.fleet.state import FleetState


class Search(NamedTuple):
    targets: tuple[Place, ...]  # ranked
    others: bool  # then whatever else is most valuable
    plane: Name | None


def read_search(words: Words, state: FleetState, side: str) -> Search:
    targets: list[Place] = []
    while (words or not targets) and words.peek() not in ("with", "others"):
        enemy = state.enemy(side)
        targets.append(
            read_hex(words, state) if at_hex(words, state) else read_name(words, state, enemy)
        )
        words.accept("or", "and", "then")
    others = bool(words.accept("others"))
    return Search(
        tuple(targets), others, read_name(words, state, side) if words.accept("with") else None
    )


def read_mine(words: Words, state: FleetState, side: str) -> tuple[tuple[Hex, ...], Name | None]:
    return read_hexes(words, state), read_name(words, state, side) if words.accept("with") else None


def read_hex_list(words: Words, state: FleetState, side: str) -> tuple[Hex, ...]:
    return read_hexes(words, state)


def read_task_force(words: Words, state: FleetState, side: str) -> Hex | tuple[Name, ...]:
    return read_hex(words, state) if at_hex(words, state) else read_names(words, state, side)


def read_places(words: Words, state: FleetState, side: str) -> tuple[Place, ...]:
    places = [read_place(words, state)]
    while words:
        places.append(read_place(words, state))
    return tuple(places)
