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
from pbem.core.game import LEVELS
from pbem.core.log.dice import hashed

BUILT_IN = LEVELS[0]  # like the other level, it stands in place of an address
INVITED = "new-"  # before a side: the seat of an address that has yet to confirm
MOST_SHARING = 8

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){0,8}", re.ASCII)


class Seat(msgspec.Struct):
    address: str  # or several with commas between, for people who share the seat
    token: str  # its reply keys are made from this, and all change when it does
    # The mail of 0.2.0 held the token itself. It counts for that many reports; None is all so far.
    bare_reports: int | None = None

    @property
    def addresses(self) -> list[str]:
        return [] if self.address in LEVELS else self.address.split(", ")

    @property
    def player(self) -> str:
        """The level at which the built-in player moves for it."""
        return BUILT_IN if self.addresses else self.address

    def holds(self, address: str) -> bool:
        return address.casefold() in map(str.casefold, self.addresses)


class Invitation(Seat):
    """An address that has been asked to confirm that it wants a seat."""

    instead_of: str = ""


class Keys(msgspec.Struct):
    """They change only together with an event, so the log's numbering guards them too."""

    dice: bytes
    seats: dict[str, Seat]
    signing: bytes = msgspec.field(default_factory=lambda: secrets.token_bytes(32))
    observers: dict[str, Seat] = {}
    invitations: dict[str, Invitation] = {}  # by side
    restored: bool = False  # from a backup, so the next dice keys may have been published

    def copy(self) -> Self:
        return deepcopy(self)

    def link(self, chain: int, depth: int, links: int) -> str:
        """Each chain has its own seed, so opening one tells nothing of the next."""
        seed = hmac.digest(self.dice, f"chain {chain}".encode(), "sha256")
        return hashed(seed, links - depth).hex()

    def renew_dice(self) -> None:
        self.dice, self.restored = secrets.token_bytes(32), False

    def word(self, side: str, length: int) -> str:
        """A word for orders with no Message-ID. It depends on their place, not on their text."""
        return hmac.digest(self.dice, f"word {side} {length}".encode(), "sha256").hex()[:32]

    @property
    def everyone(self) -> dict[str, Seat]:
        invited = {INVITED + side: seat for side, seat in self.invitations.items()}
        return {**self.seats, **self.observers, **invited}

    def code(self, name: str, report: int) -> str:
        """The secret part of the reply key for one report to one seat."""
        message = f"reply {self.everyone[name].token} {report}".encode()
        return hmac.digest(self.signing, message, "sha256").hex()[:20]

    def proves(self, name: str, report: int, code: str) -> bool:
        """Whether pbem has written that code into that report."""
        seat = self.everyone[name]
        bare = seat.bare_reports is None or 0 < report <= seat.bare_reports
        expected = [self.code(name, report), seat.token] if bare else [self.code(name, report)]
        return any(hmac.compare_digest(code, each) for each in expected)

    @property
    def built_in(self) -> tuple[str, ...]:
        return tuple(sorted(side for side, seat in self.seats.items() if not seat.addresses))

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
    if (level := address.strip().casefold()) in LEVELS:
        return Seat(level, new_token(), 0)
    addresses = dict.fromkeys(checked_address(part.strip()) for part in address.split(","))
    if len(addresses) > MOST_SHARING:
        raise Refused(f"at most {MOST_SHARING} people can share a seat")
    return Seat(", ".join(addresses), new_token(), 0)


def new_keys(players: Mapping[str, str], seed: int | None) -> Keys:
    dice = secrets.token_bytes(32) if seed is None else sha256(b"practice %d" % seed).digest()
    return Keys(dice, {side: new_seat(address) for side, address in players.items()})
