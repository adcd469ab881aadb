"""The reply key: the game, seat and report, and a code that proves them.

It stands in the Message-ID, the subject and the body, so Reply carries it back. Any one will do.
"""

import hmac
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pbem.core.log.letter import HOST
from pbem.referee import slots
from pbem.referee.club import letters
from pbem.referee.host import Host
from pbem.referee.keys import Keys, Seat, new_token
from pbem.store.slots import Slot
from pbem.store.store import Conflict, Damaged, Writes

NO_GAME = "-"  # in the host's key, and a member's
REMOVED = "[key removed]"

_KEY = re.compile(
    r"pbem\.([a-z0-9_-]{1,40})\.([a-z0-9_-]{1,40})\.([0-9]{1,7})\.([0-9a-f]{20})",
    re.IGNORECASE | re.ASCII,
)


class ReplyKey(NamedTuple):
    game: str
    side: str
    report: int
    token: str

    def __str__(self) -> str:
        return f"pbem.{self.game}.{self.side}.{self.report}.{self.token}"


def keys_in(text: str) -> Iterator[ReplyKey]:
    for found in _KEY.finditer(text):
        yield ReplyKey(found[1].lower(), found[2].lower(), int(found[3]), found[4].lower())


def scrub(text: str, tokens: Iterable[str] = ()) -> str:
    """The text without any reply key, or any of these bare secrets."""
    text = _KEY.sub(REMOVED, text)
    for token in tokens:
        text = re.sub(token, REMOVED, text, flags=re.IGNORECASE)
    return text


def keys_of(host: Host, game: str) -> Keys | None:
    """Found without opening the game, so that a broken one can still write to its players."""
    summary = host.store.summary(game)
    if summary is None:
        return None
    if keys := host.store.get(slots.keys(summary.stream)):
        return keys
    raise Damaged(f"the secrets of {game} are missing; restore a backup")


def host_seat(host: Host, address: str) -> Seat:
    """Each address that the host uses has its own secret."""
    slot = Slot(f"host/{address.casefold()}", str, text=True)
    if host.store.get(slot) is None:
        with suppress(Conflict):
            host.store.commit(Writes(handled=slot.name, entries=[slot.holding(new_token())]))
    return Seat(address, host.store.get(slot) or "")


def seat_of(host: Host, game: str, side: str, host_address: str) -> Seat | None:
    if game in ("", NO_GAME) and side == HOST:
        return host_seat(host, host_address) if host_address else None
    keys = _keys(host, game, side)
    return keys.everyone.get(side) if keys else None


def issue(host: Host, game: str, side: str, report: int, seat: Seat) -> ReplyKey:
    """A player's key holds for one report, and a member's for one day's mail."""
    keys = _keys(host, game, side)
    if keys is None:  # The host's is the same in every letter.
        return ReplyKey(NO_GAME, side, report, seat.token)
    report = report if game else letters.today(host)
    return ReplyKey(game or NO_GAME, side, report, keys.code(side, report))


def fits(host: Host, key: ReplyKey, seat: Seat) -> bool:
    if keys := _keys(host, key.game, key.side):
        return keys.proves(key.side, key.report, key.token)
    return hmac.compare_digest(key.token, seat.token)


def _keys(host: Host, game: str, side: str) -> Keys | None:
    if game not in ("", NO_GAME):
        return keys_of(host, game)
    return letters.keys_of(host, side) if letters.addressee(side) else None
