"""Naming the units and bases of a table game, which can join it at any time."""

from collections.abc import Iterable
from typing import Any

from pbem.core.errors import Ambiguous, Illegal, Unreadable, did_you_mean
from pbem.core.words import Words
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.units import Unit


def base_named(state: Any, word: str) -> Base | None:
    return next((b for b in state.theatre.bases.values() if fold(b.name) == fold(word)), None)


def unit_named(state: Any, word: str) -> Unit:
    """By its own name, or by its counter's if only one of those is in play."""
    units: list[Unit] = list(state.units.values())
    found = [u for u in units if fold(u.id) == fold(word)] or [
        u for u in units if fold(word) in (fold(u.counter.name), fold(u.counter.row["full_name"]))
    ]
    if not found or not fold(word):
        fix = did_you_mean(word, [*state.units, *state.boxes], "`add` it first")
        raise Unreadable(f"no unit {word[:40]} in this game", fix=fix)
    left = [unit for unit in found if not unit.gone] or found[:1]
    if len(left) > 1:
        raise Ambiguous(f"{word} could be {' or '.join(u.id for u in left)}", fix="name one")
    return left[0]


def living(state: Any, word: str) -> Unit:
    unit = unit_named(state, word)
    if unit.gone:
        raise Illegal(f"{unit.id} is {unit.gone}")
    return unit


def read_units(state: Any, words: Words, until: Iterable[str] = ()) -> list[Unit]:
    found = [living(state, words.next("a unit's name"))]
    while words and words.peek() not in until:
        if not words.accept("and"):
            found.append(living(state, words.next("")))
    return found
