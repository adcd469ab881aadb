"""Copying a game's state, and carrying an amendment into it."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

S = TypeVar("S")

_CONTAINERS = {dict, set, list}
_PLAIN = (int, str, tuple, list, set, frozenset, type(None))


def clone(state: S) -> S:
    """A copy that shares no container with the original."""
    values = astuple(state)  # type: ignore[arg-type]
    return type(state)(*[v.copy() if type(v) in _CONTAINERS else v for v in values])


def carry_over(state: Any, before: Any, after: Any) -> None:
    """Whatever differs between the two starting positions is taken over, unless play changed it."""
    for name in state.__struct_fields__:
        setattr(state, name, _merged(*(getattr(each, name) for each in (state, before, after))))


def _merged(now: Any, old: Any, new: Any) -> Any:
    if old == new:
        return now
    if type(now) is type(old) is type(new):
        if isinstance(now, dict):
            kept = {
                key: _merged(value, old[key], new[key]) if key in old else value
                for key, value in now.items()
                if key in new or key not in old
            }
            return kept | {key: value for key, value in new.items() if key not in old}
        if isinstance(now, Struct):
            fields = {
                name: _merged(*(getattr(each, name) for each in (now, old, new)))
                for name in now.__struct_fields__
            }
            return replace(now, **fields)
    if isinstance(now, _PLAIN) and now != old:
        return now
    return new.copy() if isinstance(new, list | set) else new
