"""Typed values that the store keeps beside the log. Each is defined where it is used."""

from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")


class Entry(NamedTuple):
    name: str
    value: bytes


class Slot(Struct, Generic[T], frozen=True):
    """The place of one value. It is stored as JSON, or as bare text if `text` is set."""

    name: str
    kind: type[T]
    text: bool = False

    def holding(self, value: T) -> Entry:
        data = msgspec.to_builtins(value).encode() if self.text else msgspec.json.encode(value)
        return Entry(self.name, data)

    def read(self, data: bytes) -> T:
        if self.text:
            return msgspec.convert(data.decode(), self.kind)
        return msgspec.json.decode(data, type=self.kind)
