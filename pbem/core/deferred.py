"""Parts of a game that are imported only when they are used, so that looking at one is quick."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

T = TypeVar("T")


class _Deferred:
    def __init__(self, load: Callable[[], Any]) -> None:
        self._load = cache(load)

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(self._load(), name))
        return found

    def __call__(self, *arguments: Any) -> Any:
        return self._load()(*arguments)


def deferred(load: Callable[[], T]) -> T:
    """Stands for the function or frozen record that `load` imports and returns."""
    return cast(T, _Deferred(load))
