"""Reading a scenario file into a game's own record."""

import tomllib
from typing import TypeVar

import msgspec

from pbem.core.errors import Refused

T = TypeVar("T")


def read_scenario(text: str, form: type[T]) -> T:
    try:
        return msgspec.convert(tomllib.loads(text), form)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise Refused(str(error)) from error
