"""Importing an export, and moving a running game to another host."""

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pbem.core.errors import Refused
from pbem.core.events import Departed, Hidden
from pbem.referee import seals
from pbem.referee.audit import exports, levels
from pbem.referee.keys import Keys, checked_address
from pbem.referee.session import Session
from pbem.store.store import Conflict

if TYPE_CHECKING:
    from pbem.referee.host import Host


def depart(session: Session) -> bytes:
    """Stop the game here, and give its log with every secret. Can be called again."""

    def attempt() -> None:
        ledger = session.match.ledger
        agreed = [n for n, ruling in ledger.rulings.items() if ruling.what == "move"]
        if ledger.opponents and not session.match.over and ledger.barrier not in agreed:
            raise Refused(
                "the host plays, and the file would show it the other side's orders; first agree"
                " on `rule move because ...`"
            )
        session.match.append(Departed())
        session.conclude(session.match.created.sides)

    session.refresh()
    if not (session.match.ledger.departed and session.keys.dice):
        session.transact(attempt)
    return exports.write(session, None, msgspec.to_builtins(session.keys))


def adopt(host: "Host", source: Path | str | bytes) -> Session:
    """Open an export here: to play on if it came with its secrets, or else to look at."""
    copy = exports.read(source)
    verdict = levels.verify(copy)
    if not verdict.ok:
        raise Refused(f"not imported: the log fails at {verdict.first_fault}")
    match = levels.opened(copy)
    match.unsaved = list(copy.records)
    name = match.created.game
    session = Session(host, _stream(host, name), match, Keys(b"", {}, signing=b""))
    try:
        if copy.header.secrets is None:
            session.commit(seal=copy.header.seal)
            return session
        session.keys = _keys(copy, session)
        session.recommit("moved to another host")
        session.conclude(match.created.sides)
    except Conflict:
        raise Refused(f"there is already a game {name!r}") from None
    return session


def _stream(host: "Host", name: str) -> str:
    """A newer copy, or a game that comes back, takes the place of the one here."""
    return host.free_stream(name, lambda old: host.open(old.game).elsewhere)


def _keys(copy: exports.Copy, session: Session) -> Keys:
    match = session.match
    try:
        keys = msgspec.convert(copy.header.secrets, Keys)
        fits = seals.public_key(keys.signing) == match.created.host_key
    except ValueError as error:
        raise Refused(f"not imported: its secrets cannot be read ({error})") from error
    for seat in keys.everyone.values():
        for address in seat.addresses:
            checked_address(address)
        fits &= seat.token.isascii() and seat.token.isalnum() and len(seat.token) <= 64
    whole = match.ledger.departed and not any(isinstance(event, Hidden) for event in match.events)
    if not (
        fits and whole and len(keys.dice) == 32 and keys.seats.keys() == {*match.created.sides}
    ):
        raise Refused("not imported: its secrets are not those of this game")
    return keys
