"""A game's secrets. They commit with its events but are never among them."""

import re
import secrets
from collections.abc import Mapping
from hashlib import sha256

import msgspec

from pbem.core.errors import Refused

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", re.ASCII)


class Seat(msgspec.Struct):
    address: str
    token: str  # pressing Reply carries it back


class Keys(msgspec.Struct):
    dice: bytes
    seats: dict[str, Seat]

    def encode(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def decode(cls, data: bytes) -> "Keys":
        return msgspec.json.decode(data, type=cls)


def new_seat(address: str) -> Seat:
    if not _ADDRESS.fullmatch(address):
        raise Refused(f"{address!r} is not an e-mail address")
    return Seat(address, secrets.token_hex(10))


def new_keys(players: Mapping[str, str], seed: int | None) -> Keys:
    dice = secrets.token_bytes(32) if seed is None else sha256(b"practice %d" % seed).digest()
    return Keys(dice, {side: new_seat(address) for side, address in players.items()})
