"""Who plays at this computer, and who must be told by mail."""

from collections.abc import Callable
from contextlib import suppress

from pbem.core.errors import Refused
from pbem.core.events import Secret
from pbem.referee.autoplay import autoplay
from pbem.referee.session import Session

HERE = "@this-computer.invalid"  # ends the address of a player who is sent no mail


def sides_here(session: Session, only: str | None = None) -> list[str]:
    """The sides that the page may show: people's, and no playing host's opponent.

    An imported copy belongs to the side whose secrets it holds.
    """
    if only:
        session.require_view(only)
        return [session.match.side(only)]
    secrets = (event for event in session.match.events if isinstance(event, Secret))
    if session.elsewhere and (owners := {secret.side for secret in secrets}):
        return [side for side in session.match.created.sides if side in owners]
    found = []
    for side in session.match.created.sides:
        with suppress(Refused):
            session.require_view(side)
            found.append(side)
    return [side for side in found if side not in session.keys.built_in] or found


def submit(session: Session, side: str, text: str, deliver: Callable[[], None]) -> str:
    """Gives the answers to any requests. Mail goes out only if someone else is waiting for it."""
    others = [seat for name, seat in session.keys.seats.items() if name != side]
    addresses = [a for seat in (*others, *session.keys.observers.values()) for a in seat.addresses]
    mail = any(not address.endswith(HERE) for address in addresses)
    reply = session.submit(side, text, mail=mail)
    if mail:
        deliver()  # A built-in player answers here.
        session.refresh()
    else:
        play_on(session)
    return reply.text


def play_on(session: Session) -> None:
    """The built-in player answers for its seats, for as long as a person has one too."""
    machines = session.keys.built_in
    if not session.elsewhere and len(machines) < len(session.keys.seats):
        for side in machines:
            autoplay(session, side, player=session.keys.seats[side].player)
