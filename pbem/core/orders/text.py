"""An order set as text: its markers, its lines and its size."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from pbem.core.errors import OrdersRefused, Refused, Unreadable
from pbem.core.orders.corrections import corrected, correction
from pbem.core.orders.limits import LONGEST_LINE, MOST_BYTES, MOST_FREE_TEXT, MOST_LINES, require
from pbem.core.words import split

REQUEST_COMMENT = re.compile(r"(?<!\S)#(?!\d)")  # Prose may hold "#1" or a link.
_FIRST_WORD = re.compile(r"\W*(\w[\w-]*)[\s:,.]*(.*)", re.DOTALL)


def is_marker(line: str, marker: str) -> bool:
    """Whether this is the `orders` or the `end` line."""
    words = split(line.partition("#")[0])
    return len(words) == 1 and words[0].casefold() == marker


def numbered(text: str) -> Iterator[tuple[int, str]]:
    """The lines between the markers, or all lines if there is no `orders` line."""
    lines = text.removeprefix("\ufeff").splitlines()
    if len(lines) > MOST_LINES + 2:
        raise Refused(f"the orders have {len(lines):,} lines; the limit is {MOST_LINES:,}")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Refused(f"line {number} is longer than the limit of {LONGEST_LINE:,} characters")
    require(len(text.encode(errors="replace")), MOST_BYTES, "bytes of orders", "send fewer")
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
    return iter(_in_order(lines[first:last], first + 1))


def _in_order(lines: list[str], first: int) -> list[tuple[int, str]]:
    """Lines that a correction adds are read above the `pass turn` that closed the refused ones."""
    rows = list(enumerate(map(str.strip, corrected(lines, first)), first))
    if not any(map(correction, lines)):
        return rows
    done: list[tuple[int, str]] = []
    closing: list[tuple[int, str]] = []
    adding = False
    for typed, row in zip(lines, rows, strict=True):
        word, rest = first_word(row[1].partition("#")[0])
        adding |= bool(correction(typed))
        passes = word == "pass" and bool(rest)
        if passes or word in ("next", "turn") or not (adding or word in ("", "press")):
            done, closing = done + closing, []
        adding &= not passes
        (closing if passes else done).append(row)
    return done + closing


@lru_cache(16)  # One line is looked at many times running.
def first_word(text: str) -> tuple[str, str]:
    found = _FIRST_WORD.match(text)
    return (found[1].casefold(), found[2].strip()) if found else ("", text)


def check_free_text(text: str, lines: Iterable[str], is_free: Callable[[str], bool]) -> None:
    """All is free text but the lines' orders. Raises `Refused` if there is too much of it."""

    def size(text: str) -> int:
        return len("".join(text.split()).encode(errors="replace"))

    orders = (line.partition("#")[0] for line in lines if not is_free(first_word(line)[0]))
    free = size(text) - sum(map(size, orders))
    require(free, MOST_FREE_TEXT, "bytes of press, notes and comments", "write less")
