"""Dice that anyone can recompute with SHA-256 and HMAC."""

import hmac
import json
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Protocol

LINKS = 1024

BEACON_GENESIS = datetime.fromtimestamp(1692803367, UTC)  # of drand's quicknet
BEACON_PERIOD = timedelta(seconds=3)


class Chains(Protocol):
    """The source of a game's chains of dice keys."""

    def link(self, chain: int, depth: int, links: int) -> str:
        """The key at that depth of the game's nth chain, in hex. Depth 0 is the commitment."""


def hashed(value: bytes, times: int) -> bytes:
    for _ in range(times):
        value = sha256(value).digest()
    return value


def message(game: str, number: int, words: Mapping[str, str]) -> str:
    return json.dumps([game, number, *(words[side] for side in sorted(words))])


def face(key: bytes, text: str, sides: int, lowest: int) -> int:
    return lowest + int.from_bytes(hmac.digest(key, text.encode(), "sha256")) % sides


def beacon_word(signature: str) -> str:
    """A drand round's randomness."""
    return sha256(bytes.fromhex(signature)).hexdigest()


def beacon_time(round: int) -> datetime:
    return BEACON_GENESIS + (round - 1) * BEACON_PERIOD


def beacon_round(time: datetime) -> int:
    """The first round that is not due before that time."""
    return 1 - (BEACON_GENESIS - time) // BEACON_PERIOD
