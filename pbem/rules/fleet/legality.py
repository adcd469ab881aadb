"""Trying what may be illegal."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from pbem.core.errors import OrderError

T = TypeVar("T")
A = TypeVar("A")


def passes(check: Callable[..., object], *arguments: Any) -> bool:
    try:
        check(*arguments)
    except OrderError:
        return False
    return True


def first_legal(
    attempt: Callable[[T], A], options: Iterable[T], no_options: OrderError | None = None
) -> A:
    """The attempt on the first option that allows it. If none does, the first one's error."""
    errors = []
    for option in options:
        try:
            return attempt(option)
        except OrderError as error:
            errors.append(error)
    raise no_options if no_options and not errors else errors[0]
