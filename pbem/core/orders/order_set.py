"""An order set, read whole: its game orders, standing orders and requests to the referee."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pbem.core.errors import (
    Ambiguous,
    Illegal,
    OrderError,
    OrdersRefused,
    Refused,
    Unreadable,
    did_you_mean,
)
from pbem.core.events import Guard, Line
from pbem.core.language import Language
from pbem.core.words import Words, split

MOST_LINES = 2000
LONGEST_LINE = 2000
DEEPEST_IF = 10

CONTROL_WORDS = (
    "pass",
    "stop",
    "if",
    "else",
    "endif",
    "turn",
    "next",
    "repeat",
    "standing",
    "withdraw",
)

_FIRST_WORD = re.compile(r"\W*(\w[\w-]*)[\s:,.]*(.*)", re.DOTALL)
_INLINE_IF = re.compile(r"(.*?)(?::|\bthen\b)(.*)", re.IGNORECASE)
_REQUEST_COMMENT = re.compile(r"(?<!\S)#(?!\d)")  # prose may hold "#1" or a link


class RequestLine(NamedTuple):
    """A line for the referee, such as `press` or `status`. Its text is as typed."""

    number: int
    word: str
    text: str


@dataclass
class OrderSet:
    lines: list[Line] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)  # verbs, or "all"
    requests: list[RequestLine] = field(default_factory=list)
    errors: list[OrderError] = field(default_factory=list)

    @property
    def changes_plan(self) -> bool:
        return bool(self.lines or self.standing or self.withdrawn)


def is_marker(line: str, marker: str) -> bool:
    """Whether this is the `orders` or the `end` line."""
    words = Words(line.partition("#")[0])
    return bool(words.accept(marker)) and not words


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """The lines between the markers, or all lines if there is no `orders` line."""
    lines = text.removeprefix("\ufeff").splitlines()
    if len(lines) > MOST_LINES + 2:
        raise Refused(f"the orders have {len(lines):,} lines; the limit is {MOST_LINES:,}")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Refused(f"line {number} is longer than the limit of {LONGEST_LINE:,} characters")
    starts = [i for i, line in enumerate(lines) if is_marker(line, "orders")]
    first = starts[0] + 1 if starts else 0
    last = next((i for i in range(first, len(lines)) if is_marker(lines[i], "end")), len(lines))
    if len(starts) > 1:
        error = Unreadable("a second block of orders", fix="send one block")
        raise OrdersRefused([error.at(starts[1] + 1, "orders")])
    if starts and last == len(lines):
        error = Unreadable("the block may be cut short", fix="close it with a line `end`")
        raise OrdersRefused([error.at(first, "orders")])
    if not starts and any(line.partition("#")[0].strip() for line in lines[last + 1 :]):
        error = Unreadable("there are orders after `end`", fix="close an `if` with `endif`")
        raise OrdersRefused([error.at(last + 1, "end")])
    return ((i + 1, lines[i].strip()) for i in range(first, last))


def read_orders(
    text: str, language: Language, state: Any, side: str, turn: int, requests: Collection[str] = ()
) -> OrderSet:
    """Read every line, gathering the errors that need no look at the position."""
    reader = _Reader(language, state, side, turn, requests)
    for number, line in numbered(text):
        if len(reader.orders.lines) > MOST_LINES:
            break
        try:
            for order in reader.orders_in(line):
                reader.read(number, order)
        except OrderError as error:
            reader.orders.errors.append(error.at(number, line))
    if len(reader.orders.lines) > MOST_LINES:
        raise Refused(f"there are more orders than the limit of {MOST_LINES:,}")
    for guard in reader.guards:
        unclosed = Unreadable("this `if` is never closed", fix="add `endif` after its last order")
        reader.orders.errors.append(unclosed.at(reader.ifs[guard.key], f"if {guard.condition}"))
    return reader.orders


@dataclass
class _Reader:
    language: Language
    state: Any
    side: str
    now: int
    requests: Collection[str]
    orders: OrderSet = field(default_factory=OrderSet)
    guards: list[Guard] = field(default_factory=list)
    ifs: list[int] = field(default_factory=list)  # the line of each condition, by its key
    unread: set[int] = field(default_factory=set)  # guards with a faulty condition
    turn: int = 0
    broken: int = 0  # the level of a line that could not be read; those under it are set aside

    def orders_in(self, line: str) -> list[str]:
        """A semicolon before an order word starts another order, except in a request's text."""
        orders = [""]
        parts = line.split(";")
        for index, part in enumerate(parts):
            verbatim = "#" in orders[-1] or _first_word(orders[-1])[0] in self.requests
            if index and not verbatim and self._is_order(part):
                orders.append(part.strip())
            else:
                orders[-1] += f";{part}" if index else part
        return orders

    def _is_order(self, text: str) -> bool:
        verb = self.language.verb_of(text)
        return verb in self.language.verbs or verb in CONTROL_WORDS or verb in self.requests

    def read(self, number: int, typed: str) -> None:
        text = typed.partition("#")[0].strip()
        if not Words(text):
            return
        if text.startswith(">"):
            raise Unreadable("quoted text is never carried out", fix="remove the `>`")
        word, rest = _first_word(text)
        if word in self.requests:
            self._outside_if(word)
            self._request(number, word, typed)
        elif self.language.free and word != "withdraw":
            self.orders.lines = self.language.free(self.orders.lines, number, typed)
        elif word == "standing":
            self._outside_if(word)
            self.language.standing(rest, self.state, self.side)
            self.orders.standing.append(" ".join(rest.split()))
        elif word == "withdraw":
            self._outside_if(word)
            self._withdraw(Words(rest))
        elif word in ("turn", "next"):
            self._heading(word, Words(rest))
        elif word == "if":
            self._if(number, rest)
        elif word == "else":
            self._else(number, rest)
        elif word == "endif" or (word, rest.casefold()) == ("end", "if"):
            self._innermost(word)
            self.guards.pop()
        elif word == "stop":
            self._stop(number, text, Words(rest))
        elif word == "pass":
            Words(rest).end()
            self._add(number, "pass", "pass")
        elif word == "repeat":
            self._order(number, rest, repeat=True)
        else:
            self._order(number, text)

    def _request(self, number: int, word: str, typed: str) -> None:
        """Press is public, so neither a comment nor a secret order may slip into it."""
        text = _REQUEST_COMMENT.split(_first_word(typed)[1])[0].strip()
        for part in text.split(";")[1:]:
            if len(split(part)) > 1 and self._reads_as_order(part):
                raise Ambiguous(
                    f"`{word}` takes the whole line, but {part.strip()!r} reads as an order",
                    fix="give the order a line of its own, or leave out the `;`",
                )
        self.orders.requests.append(RequestLine(number, word, text))

    def _reads_as_order(self, text: str) -> bool:
        trial = _Reader(self.language, self.state, self.side, self.now, ())
        try:
            trial.read(0, text.strip())
        except OrderError:
            return False
        return trial.orders.changes_plan

    def _order(self, number: int, text: str, repeat: bool = False) -> None:
        verb = self.language.verb_of(text)
        level = self.language.level(verb)
        if 0 < level <= self.broken:
            self.broken = 0
        try:
            self.language.parse(text, self.state, self.side)
        except OrderError as error:
            if verb not in self.language.verbs:
                known = [*self.language.verbs, *CONTROL_WORDS, *self.requests]
                error.fix = did_you_mean(verb, known, error.fix)
                level = 1
            self.broken = self.broken or level
            raise
        if repeat and (level or self.language.verbs[verb].reaction):
            raise Illegal(f"`{verb}` cannot repeat", fix="only routine orders can")
        if not (self.broken and level):
            self._add(number, verb, " ".join(text.split()), repeat=repeat)

    def _add(self, number: int, verb: str, text: str, *more: Guard, repeat: bool = False) -> None:
        guards = (*self.guards, *more)
        if not any(guard.key in self.unread for guard in guards):
            self.orders.lines.append(Line(number, verb, text, 0, self.turn, guards, repeat))

    def _outside_if(self, word: str) -> None:
        if self.guards:
            raise Illegal(f"`{word}` takes effect at once", fix="move it outside the `if`")

    def _withdraw(self, words: Words) -> None:
        verbs = {word: word for word in ("all", *self.language.verbs)} | dict(self.language.aliases)
        self.orders.withdrawn.append(words.choose("an order word", verbs) if words else "all")
        words.end()

    def _heading(self, word: str, words: Words) -> None:
        if word == "next":
            words.one_of("the word `turn`", ["turn"])
            turn = (self.turn or self.now) + 1
        else:
            turn = words.number("a turn number", 1)
        words.end()
        if turn < max(self.now, self.turn):
            raise Illegal(f"turn {turn} is past by then", fix="give turns in order, from this one")
        self.turn = turn

    def _if(self, number: int, rest: str) -> None:
        if len(self.guards) == DEEPEST_IF:
            raise Unreadable(f"`if` is nested deeper than the limit of {DEEPEST_IF}")
        inline = _INLINE_IF.fullmatch(rest)
        condition, order = (inline[1].strip(), inline[2].strip()) if inline else (rest, "")
        before, _, after = rest.partition(",")
        if len(before) < len(condition) and self._is_order(after):
            condition, order = before, after.strip()
        self.guards.append(self._guard(number, condition))
        try:
            self.unread.add(key := self.guards[-1].key)
            self.language.condition(condition, self.state, self.side)
            self.unread.remove(key)
            self.read(number, order)
        finally:
            if order:
                self.guards.pop()

    def _guard(self, number: int, condition: str) -> Guard:
        self.ifs.append(number)
        return Guard(len(self.ifs) - 1, condition, True)

    def _else(self, number: int, order: str) -> None:
        last = self.orders.lines[-1].guards if self.orders.lines else ()
        if order and len(last) > len(self.guards) and last[-1].wanted:  # after a one-line `if`
            self.guards.append(Guard(last[-1].key, last[-1].condition, False))
            try:
                self.read(number, order)
            finally:
                self.guards.pop()
            return
        guard = self._innermost("else")
        if not guard.wanted:
            raise Unreadable("this `if` already has an `else`")
        self.guards[-1] = Guard(guard.key, guard.condition, False)
        self.read(number, order)

    def _innermost(self, word: str) -> Guard:
        if not self.guards:
            raise Unreadable(f"`{word}` has no `if`", fix="a one-line `if` needs no `endif`")
        return self.guards[-1]

    def _stop(self, number: int, text: str, words: Words) -> None:
        if not words.accept("if"):
            words.end()
            self._add(number, "stop", text)
            return
        condition = " ".join(words.rest())
        self.language.condition(condition, self.state, self.side)
        self._add(number, "stop", text, self._guard(number, condition))


def _first_word(text: str) -> tuple[str, str]:
    found = _FIRST_WORD.match(text)
    return (found[1].casefold(), found[2].strip()) if found else ("", text)
