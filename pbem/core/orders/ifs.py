"""The conditions that are open while an order set is read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from msgspec import Struct

from pbem.core.errors import Illegal, OrderError, Unreadable
from pbem.core.language import Language
from pbem.core.lines import Guard
from pbem.core.orders.limits import DEEPEST_IF, LONGEST_CONDITION, LONGEST_ORDER
from pbem.core.talk import Talk

_LONGEST_SAID = 10  # words in a condition that no colon ends
_WORD = re.compile(r"[^\s,:)]+")
_OF = re.compile(r"\s+of\b", re.IGNORECASE)
_JOINS = re.compile(r"\s+(and|or)\b", re.IGNORECASE)


class Ifs(Struct):
    language: Language
    state: Any
    side: str
    talk: Talk
    guards: list[Guard] = []  # the innermost last
    lines: list[int] = []  # where each condition stands, by its key
    unread: set[int] = set()  # the keys of the faulty ones
    implied: set[int] = set()  # the keys of those that table talk adds, which have no `else`
    tidied: set[int] = set()  # the lines whose condition was reworded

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
            return bool(self.language.condition(text, self.state, self.side))
        with suppress(OrderError):
            return bool(self.language.condition(self.talk.tidy(text), self.state, self.side))
        return False

    def divided(self, text: str) -> tuple[str, str]:
        """The condition with which this begins, and what follows it. All of it, if none does."""
        ends = [word.end() for word in islice(_WORD.finditer(text), _LONGEST_SAID)]
        if len(text) > LONGEST_ORDER or self.reads(text):
            return text, ""
        fitting = [end for end in ends if not _OF.match(text, end) and self.reads(text[:end])]
        # A longer condition is taken only where it has another clause.
        for end in fitting:
            if end == fitting[-1] or not _JOINS.match(text, end):
                return text[:end], text[end:]
        return text, ""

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
