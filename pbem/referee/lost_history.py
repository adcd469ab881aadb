"""A player quotes a seal of events that the host no longer has: it was restored, or rewritten."""

from pbem.core import events as e
from pbem.referee import seals
from pbem.referee.notices import tell_host
from pbem.referee.schedule.timetable import HOST
from pbem.referee.session import Session

MOST_QUOTED = 50  # seals looked at in one message; the newest come first


def pause_if_quoted(session: Session, side: str, text: str) -> bool:
    """Says whether the text holds such a seal, which the side has not shown before.

    Keys published in the lost part would give away dice, so a new chain is committed.
    """
    seal = None if session.elsewhere else _stray_seal(session, text)
    if seal is None:
        return False

    def attempt() -> bool:
        match = session.match
        if (event := e.SealMissing(side, str(seal))) in match.events:
            return False
        match.append(event)
        match.append(e.Arranged("pause", HOST, session.host.now()))
        session.recommit("restore")
        alert = tell_host(session, f"{session.name} is paused", [event])
        session.conclude(match.created.sides, enclosed=[alert])
        return True

    return session.transact(attempt)


def _stray_seal(session: Session, text: str) -> seals.Seal | None:
    """One that the host signed, but which is not of this log."""
    store, match = session.host.store, session.match
    for seal in dict.fromkeys(seals.found_in(text)[:MOST_QUOTED]):
        head = 0 < seal.length <= len(match.events) and store.head(session.stream, seal.length)
        if head != seal.head and seal.signed_by(match.created.host_key):
            return seal
    return None
