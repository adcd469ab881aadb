"""Parts of a game that are imported only when they are used, so that looking at one is quick."""

from functools import cached_property
from importlib import import_module
from typing import Any


class _Deferred:
    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    @cached_property
    def _found(self) -> Any:
        return getattr(import_module(self._module), self._name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._found, name)

    def __call__(self, *arguments: Any) -> Any:
        return self._found(*arguments)


def deferred(module: str, name: str) -> Any:
    """Stands for that function or record of the module."""
    return _Deferred(module, name)
