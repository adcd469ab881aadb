"""Who plays at this computer, and who must be told by mail."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import count

from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.autoplay import autoplay
from pbem.referee.host import Host
from pbem.referee.keys import BUILT_IN
from pbem.referee.session import Session

HERE = "@this-computer.invalid"  # ends the address of a player who is sent no mail


def sides_here(session: Session, only: str | None = None) -> list[str]:
    """The sides that the page may show: people's, and no playing host's opponent."""
    if only:
        session.require_view(only)
        return [session.match.side(only)]
    found = []
    for side in session.match.created.sides:
        with suppress(Refused):
            session.require_view(side)
            found.append(side)
    return [side for side in found if side not in session.keys.built_in] or found


def start(host: Host, scenario: str, people: Collection[str], options: Sequence[str]) -> Session:
    """A new game with no deadlines. The built-in player takes the sides that are left."""
    if scenario not in library.scenario_ids():
        raise Refused(f"no scenario {scenario[:60]!r}")
    sides = library.scenario(scenario).outline.sides
    if not people or not set(people) <= set(sides):
        raise Refused(f"choose who plays {' or '.join(sides)}")
    stem = scenario.replace("/", "-")[:34]
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    name = next(name for name in names if host.store.summary(name) is None)
    players = {side: side + HERE if side in people else BUILT_IN for side in sides}
    session = host.new(name, scenario, players, options=options, mail=False, terms=["deadline off"])
    play_on(session)
    return session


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
            autoplay(session, side)
