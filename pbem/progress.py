"""Long work says how far it has got. Nothing is shown unless a front end sets `DISPLAY`."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Meter = AbstractContextManager[Callable[[int], None]]

DISPLAY: ContextVar[Callable[[str, int | None], Meter] | None] = ContextVar("display", default=None)


def meter(label: str, total: int | None) -> Meter:
    """Gives a function to call with the amount done so far. The total may be unknown."""
    display = DISPLAY.get()
    return display(label, total) if display else nullcontext(lambda done: None)


def tracked(items: Collection[T], label: str) -> Iterator[T]:
    with meter(label, len(items)) as reach:
        for done, item in enumerate(items, 1):
            yield item
            reach(done)
