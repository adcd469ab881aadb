"""A game's secrets. They commit with its events but are never among them."""

import hmac
import re
import secrets
from collections.abc import Mapping
from copy import deepcopy
from hashlib import sha256
from typing import Self

import msgspec

from pbem.core.errors import Refused
from pbem.core.log.dice import hashed

BUILT_IN = "built-in"  # in place of an address
MOST_SHARING = 8

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){0,8}", re.ASCII)


class Seat(msgspec.Struct):
    address: str  # or several with commas between, for people who share the seat
    token: str  # pressing Reply carries it back

    @property
    def addresses(self) -> list[str]:
        return [] if self.address == BUILT_IN else self.address.split(", ")

    def holds(self, address: str) -> bool:
        return address.casefold() in map(str.casefold, self.addresses)


class Keys(msgspec.Struct):
    """They change only together with an event, so the log's numbering guards them too."""

    dice: bytes
    seats: dict[str, Seat]
    signing: bytes = msgspec.field(default_factory=lambda: secrets.token_bytes(32))
    observers: dict[str, Seat] = {}
    restored: bool = False  # from a backup, so the next dice keys may have been published

    def copy(self) -> Self:
        return deepcopy(self)

    def link(self, chain: int, depth: int, links: int) -> str:
        """Each chain has its own seed, so opening one tells nothing of the next."""
        seed = hmac.digest(self.dice, f"chain {chain}".encode(), "sha256")
        return hashed(seed, links - depth).hex()

    def renew_dice(self) -> None:
        self.dice, self.restored = secrets.token_bytes(32), False

    def word(self, side: str, text: str) -> str:
        """A word for orders with no Message-ID. It is keyed, so that it gives no order away."""
        return hmac.digest(self.dice, f"word {side} {text}".encode(), "sha256").hex()[:32]

    @property
    def everyone(self) -> dict[str, Seat]:
        return self.seats | self.observers

    def unopposed(self, side: str) -> bool:
        """No person holds another side's seat."""
        return not any(seat.addresses for name, seat in self.seats.items() if name != side)


def checked_address(address: str) -> str:
    if not _ADDRESS.fullmatch(address):
        raise Refused(f"{address[:80]!r} is not an e-mail address")
    return address


def new_token() -> str:
    return secrets.token_hex(10)


def new_seat(address: str) -> Seat:
    if address.strip().casefold() == BUILT_IN:
        return Seat(BUILT_IN, new_token())
    addresses = dict.fromkeys(checked_address(part.strip()) for part in address.split(","))
    if len(addresses) > MOST_SHARING:
        raise Refused(f"at most {MOST_SHARING} people can share a seat")
    return Seat(", ".join(addresses), new_token())


def new_keys(players: Mapping[str, str], seed: int | None) -> Keys:
    dice = secrets.token_bytes(32) if seed is None else sha256(b"practice %d" % seed).digest()
    return Keys(dice, {side: new_seat(address) for side, address in players.items()})
