"""The conditions that are open while an order set is read."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from pbem.core.errors import Illegal, OrderError, Unreadable
from pbem.core.events import Guard
from pbem.core.language import Language
from pbem.core.orders.limits import DEEPEST_IF, LONGEST_CONDITION
from pbem.core.talk import Talk


@dataclass
class Ifs:
    language: Language
    state: Any
    side: str
    talk: Talk
    guards: list[Guard] = field(default_factory=list)  # the innermost last
    lines: list[int] = field(default_factory=list)  # where each condition stands, by its key
    unread: set[int] = field(default_factory=set)  # the keys of the faulty ones
    tidied: set[int] = field(default_factory=set)  # the lines whose condition was reworded

    def require_outside(self, word: str) -> None:
        if self.guards:
            raise Illegal(f"`{word}` takes effect at once", fix="move it outside the `if`")

    def checked(self, number: int, text: str) -> str:
        """The condition, checked, and tidied if it reads only so."""
        if len(text) > LONGEST_CONDITION:
            limit = LONGEST_CONDITION
            raise Unreadable(f"a condition is longer than the limit of {limit} characters")
        try:
            self.language.condition(text, self.state, self.side)
        except OrderError as error:
            try:
                self.language.condition(text := self.talk.tidy(text), self.state, self.side)
            except OrderError:
                raise error from None
            self.tidied.add(number)
        self.talk.heard("if", text)
        return text

    def reads(self, text: str) -> bool:
        with suppress(OrderError):
            return bool(self.language.condition(self.talk.tidy(text), self.state, self.side))
        return False

    def open(self, number: int, condition: str, wanted: bool = True) -> None:
        """Begin an `if`. One that cannot be read is begun too, so that its `endif` has a match."""
        if len(self.guards) == DEEPEST_IF:
            raise Unreadable(f"`if` is nested deeper than the limit of {DEEPEST_IF}")
        self.lines.append(number)
        self.guards.append(Guard(key := len(self.lines) - 1, condition, wanted))
        self.unread.add(key)
        self.guards[-1] = Guard(key, self.checked(number, condition), wanted)
        self.unread.remove(key)

    @contextmanager
    def under(self, number: int, condition: str, wanted: bool = True) -> Iterator[None]:
        depth = len(self.guards)
        try:
            self.open(number, condition, wanted)
            yield
        finally:
            del self.guards[depth:]

    def innermost(self, word: str) -> Guard:
        if not self.guards:
            raise Unreadable(f"`{word}` has no `if`", fix="a one-line `if` needs no `endif`")
        return self.guards[-1]
