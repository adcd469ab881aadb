"""5.0 Reading where a force is to go."""

from typing import Literal, NamedTuple

from pbem.core.hexes import Hex
from pbem.core.words import Words
from pbem.rules.fleet.names import Name, Place, at_hex, read_caution, read_hexes, read_place
from pbem.rules.fleet.state import FleetState


class Course(NamedTuple):
    how: Literal["to", "toward", "path", "land"]
    goal: Place
    via: tuple[Hex, ...] = ()
    within: int = 0
    clear: int = 0  # it is not made if an enemy vessel is this near to its end


def read_course(words: Words, state: FleetState, side: str) -> Course:
    how = words.accept("to", "toward", "towards", "within", "path")
    within = 0
    if how == "within":
        within = words.number("a distance")
        words.accept("hexes", "hex")
        words.accept("of")
    goal = read_place(words, state)
    if not isinstance(goal, Name) and (
        how == "path" or (how in ("", "to") and at_hex(words, state))
    ):
        hexes = (goal, *(read_hexes(words, state) if words.peek() not in ("", "unless") else ()))
        return Course("path", hexes[-1], hexes[:-1], clear=read_caution(words))
    via = read_hexes(words, state) if words.accept("via") else ()
    clear = read_caution(words)
    return Course("toward" if how.startswith("toward") else "to", goal, via, within, clear)


def read_landing(words: Words, state: FleetState, side: str) -> Course:
    words.accept("at", "in", "on")
    return Course("land", read_place(words, state) if words else 0)
