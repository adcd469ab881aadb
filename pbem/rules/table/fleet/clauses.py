"""The clauses of a combat order, which say what the map would have told."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pbem.core.errors import Illegal, Unreadable
from pbem.core.words import Words
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.table.fleet.names import read_units

FLYING = ("extended", "reduced", "high", "fighter-bombers")  # the ways that are not of firing


class Vocabulary(NamedTuple):
    """The words that can begin a clause."""

    lists: tuple[str, ...] = ()  # before units
    ways: tuple[str, ...] = ()  # before some of the force, or alone for all of it
    flags: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()

    def plus(self, other: "Vocabulary") -> "Vocabulary":
        return Vocabulary(*(own + more for own, more in zip(self, other, strict=True)))

    @property
    def keywords(self) -> tuple[str, ...]:
        return ("with", *self.lists, *self.ways, *self.flags, *self.numbers, "modifier")

    def forms(self) -> list[str]:
        """For `help`: a line for each kind of clause."""
        tails = (" UNITS", "", "", " N")
        return [
            "    " + " ".join(f"[{word}{tail}]" for word in words)
            for words, tail in zip(self, tails, strict=True)
            if words
        ]


@dataclass
class Clauses:
    kind: str  # the order's first word
    units: dict[str, list[Unit]] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    numbers: dict[str, int] = field(default_factory=dict)
    modifier: int = 0

    @property
    def attackers(self) -> list[Unit]:
        return self.units["with"]

    def named(self, *clauses: str) -> tuple[str, ...]:
        return ids(unit for clause in clauses for unit in self.units.get(clause, ()))

    def going(self, way: str, force: Sequence[str]) -> tuple[str, ...]:
        """Those of the force that go this way."""
        return (self.named(way) or tuple(force)) if way in self.units else ()

    def read(self, state: Any, words: Words, known: Vocabulary) -> None:
        while words:
            clause = words.one_of("part of an attack", known.keywords)
            if clause == "modifier":
                self.modifier += words.number("a modifier", -20)
            elif clause in known.numbers:
                self.numbers[clause] = words.number(f"a number for {clause}")
            elif clause in known.flags:
                self.flags.add(clause)
            elif clause not in known.ways or (words and words.peek() not in known.keywords):
                self.units.setdefault(clause, []).extend(read_units(state, words, known.keywords))
            else:
                self.units[clause] = []
        if "with" not in self.units:
            raise Unreadable("the attackers are missing")

    def require_sides(self, state: Any, own: Sequence[str], enemy: Sequence[str]) -> None:
        for id in (named := [*own, *enemy]):
            if named.count(id) > 1:
                raise Illegal(f"{id} is named twice")
            if (state.units[id].side == self.attackers[0].side) != (id in own):
                raise Illegal(f"{id} is on the wrong side for that")
