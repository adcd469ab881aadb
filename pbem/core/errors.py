"""What pbem says when it will not do something."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import ClassVar


class Refused(Exception):
    """The request cannot be carried out, and nothing has changed."""


class OrderError(Exception):
    """What is wrong with one order line."""

    kind: ClassVar[str]

    def __init__(self, cause: str, rule: str = "", fix: str = "") -> None:
        super().__init__(cause)
        self.cause, self.rule, self.fix = cause, rule, fix
        self.line, self.text = 0, ""

    def at(self, line: int, text: str) -> "OrderError":
        self.line, self.text = line, text
        return self

    @property
    def reason(self) -> str:
        rule = f" (rule {self.rule})" if self.rule else ""
        return f"{self.cause}{rule}" + (f"; {self.fix}" if self.fix else "")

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


class NoGround(Illegal):
    """Illegal as the enemy now stands, which may change before the order's time comes."""


class OrdersRefused(Refused):
    def __init__(self, errors: Iterable[OrderError]) -> None:
        self.errors = sorted(errors, key=lambda error: error.line)
        heading = "Orders refused. Nothing has changed and no die was rolled."
        super().__init__("\n".join([heading, *(f"  {error}" for error in self.errors)]))


_WAIVED = ContextVar("waived", default=False)


def forbid(error: Illegal) -> None:
    """Raise it, unless a ruling allows this order. For limits that play can go on without."""
    if not _WAIVED.get():
        raise error


@contextmanager
def waiving(allowed: bool) -> Iterator[None]:
    token = _WAIVED.set(allowed)
    try:
        yield
    finally:
        _WAIVED.reset(token)


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    spellings = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold()[:40], spellings, n=1)
    return f"did you mean {spellings[close[0]]}?" if close else otherwise
