"""Naming the units and bases of a table game, which can join it at any time."""

from collections.abc import Iterable
from typing import Any

from pbem.core.alphabet import unprintable
from pbem.core.errors import Ambiguous, Illegal, Unreadable, did_you_mean
from pbem.core.words import Words
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.units import Unit
from pbem.rules.table.fleet.sea import ASHORE

LONGEST_NAME = 20
BASE = "BASE"  # the type of a base of the players' own, which is a unit on the roster


def base_named(state: Any, word: str) -> Base | None:
    return next((b for b in state.theatre.bases.values() if fold(b.name) == fold(word)), None)


def answering(state: Any, word: str) -> list[Unit]:
    """The unit with that name, or else those whose counter has it."""
    units: list[Unit] = list(state.units.values())
    return [u for u in units if fold(u.id) == fold(word)] or [
        u for u in units if fold(word) in (fold(u.counter.name), fold(u.counter.row["full_name"]))
    ]


def unit_named(state: Any, word: str) -> Unit:
    found = answering(state, word)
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


def read_base(state: Any, words: Words) -> Base | None:
    """`base NAME`, or the name of a base that the game knows. A unit of that name comes first."""
    units = answering(state, words.peek())
    if any(unit.type != BASE for unit in units):
        return None
    said = units or words.accept("base")
    known = base_named(state, words.peek())
    if known and known.hex != ASHORE:
        words.next("")
        return known
    if not said:
        return None
    name = words.next("the base's name")
    if answering(state, name):
        unit = living(state, name)
        if unit.type != BASE:
            raise Illegal(f"{unit.id} is not a base", fix="leave out `base`")
        return Base(unit.id, 0, unit.nation, unit.counter.row)
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise Unreadable(f"a base's name is one word of at most {LONGEST_NAME} letters")
    if cause := unprintable(name):
        raise Unreadable(cause)
    return Base(name, 0, "", {})
