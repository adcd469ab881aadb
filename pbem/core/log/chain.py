"""Events as stored bytes, each hash-chained to the one before."""

import os
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import NamedTuple

import msgspec

from pbem.core.errors import Refused
from pbem.core.events import CORE_EVENTS, Event, Hidden, Secret

FORMAT = 1
GENESIS = bytes(32)
NO_SALT = bytes(16)


class Record(NamedTuple):
    topic: str
    payload: bytes
    salt: bytes
    head: bytes


def digest(salt: bytes, topic: str, payload: bytes) -> bytes:
    return sha256(salt + topic.encode() + b"\n" + payload).digest()


def hidden(record: Record) -> Record:
    """What stands in a secret's place, and keeps the chain whole."""
    inner = digest(record.salt, record.topic, record.payload)
    return Record(Hidden.topic, msgspec.json.encode(Hidden(inner.hex())), NO_SALT, record.head)


def link(previous: bytes, inner: bytes) -> bytes:
    return sha256(previous + inner).digest()


def require_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise Refused(
            f"{what} has format {found}, and this pbem reads up to format {FORMAT}; upgrade pbem"
        )


class _Decoders(dict[str, Callable[[bytes], Event]]):
    """Each is made when its topic is first met, as a log has few of the kinds."""

    def __init__(self, kinds: Iterable[type[Event]]) -> None:
        self.kinds = {kind.topic: kind for kind in kinds}

    def __missing__(self, topic: str) -> Callable[[bytes], Event]:
        if topic not in self.kinds:
            raise Refused(f"unknown kind of event {topic[:60]!r}; a newer pbem may have written it")
        return self.setdefault(topic, msgspec.json.Decoder(self.kinds[topic]).decode)


class Codec:
    """A closed table of topics, so that nothing in a log can name code to import."""

    def __init__(self, events: Iterable[type[Event]] = ()) -> None:
        self.decoders = _Decoders((*CORE_EVENTS, *events))

    def decode(self, topic: str, payload: bytes) -> Event:
        return self.decoders[topic](payload)

    def encode(self, event: Event, previous: bytes) -> Record:
        payload = msgspec.json.encode(event)
        # msgspec checks types only when decoding, and the log can never be mended.
        if self.decode(event.topic, payload) != event:
            raise TypeError(f"{event!r} would not be read back as written")
        salt = os.urandom(len(NO_SALT)) if isinstance(event, Secret) else NO_SALT
        head = link(previous, digest(salt, event.topic, payload))
        return Record(event.topic, payload, salt, head)
