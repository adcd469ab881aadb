"""What pbem says when it will not do something."""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import ClassVar

MOST_ERRORS = 40  # that one refusal lists
LONGEST_ERROR = 1000


class Refused(Exception):
    """The request cannot be carried out, and nothing has changed."""


class OrderError(Exception):
    """What is wrong with one order line."""

    kind: ClassVar[str]

    def __init__(self, cause: str, rule: str = "", fix: str = "") -> None:
        super().__init__(cause)
        self.cause, self.rule, self.fix = cause, rule, fix
        self.line, self.text = 0, ""
        self.unread = 0  # the words after the one that could not be read

    def at(self, line: int, text: str) -> "OrderError":
        self.line, self.text = line, text
        return self

    @property
    def finding(self) -> str:
        return self.cause + (f" (rule {self.rule})" if self.rule else "")

    @property
    def reason(self) -> str:
        return self.finding + (f"; {self.fix}" if self.fix else "")

    def __str__(self) -> str:
        if not self.line:
            return self.reason
        return f'line {self.line}, "{self.text[:120]}": {self.kind}: {self.reason}'


class Unreadable(OrderError):
    kind = "unreadable"


class Ambiguous(OrderError):
    kind = "ambiguous"


class Illegal(OrderError):
    kind = "illegal"


class Unable(Illegal):
    """More than the unit can do now, however it is worded. Table talk is not refused for it."""


class NoGround(Unable):
    """Illegal as the enemy now stands, which may change before the order's time comes."""


class OrdersRefused(Refused):
    def __init__(
        self,
        errors: Iterable[OrderError],
        suspects: Sequence[OrderError] = (),
        understood: Mapping[int, str] | None = None,
    ) -> None:
        """`suspects` are wrong as things stand, but perhaps only because of the errors."""
        self.understood = understood or {}  # the other lines of table talk, in the order words
        self.errors = sorted(errors, key=lambda error: error.line)
        heading = "Orders refused. Nothing has changed and no die was rolled."
        lines = [f"  {error}"[:LONGEST_ERROR] for error in self.errors[:MOST_ERRORS]]
        if len(self.errors) > MOST_ERRORS:
            lines.append(f"  and {len(self.errors) - MOST_ERRORS:,} more")
        if suspects:
            lines.append("These would then be refused too, unless your changes mend them:")
            lines += [f"  {error}"[:LONGEST_ERROR] for error in suspects[:MOST_ERRORS]]
        super().__init__("\n".join([heading, *lines]))


_WAIVED = ContextVar("waived", default=False)


def forbid(error: Illegal) -> None:
    """Raise it, unless a ruling allows this order. For limits that play can go on without."""
    if not is_waived():
        raise error


def is_waived() -> bool:
    return _WAIVED.get()


@contextmanager
def waiving(allowed: bool) -> Iterator[None]:
    token = _WAIVED.set(allowed)
    try:
        yield
    finally:
        _WAIVED.reset(token)


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """Suggests only what a slip of a letter or two could have made into this word."""
    word = word.casefold()[:40]
    spellings = {name.casefold(): name for name in known}
    alike = [name for name in spellings if name[:1] == word[:1] or name[1:3] == word[1:3]]
    close = difflib.get_close_matches(word, alike, n=1, cutoff=0.66 if len(word) < 4 else 0.75)
    return f"did you mean {spellings[close[0]]}?" if close else otherwise
