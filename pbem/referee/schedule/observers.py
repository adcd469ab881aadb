"""Observers hear of each new turn, and of the end."""

from pbem.core.events import Adjudicated, Departed
from pbem.core.log.letter import Letter
from pbem.referee.notices import once
from pbem.referee.session import Session


def bulletins(session: "Session") -> list[int]:
    """The events that observers hear of: each new turn, and the end."""
    ends, turn, ended = [], None, False
    for number, event in enumerate(session.match.events, 1):
        ended |= event is session.match.ledger.ending
        if isinstance(event, Adjudicated) and (now := (event.turn, ended)) != turn:
            ends.append(number)
            turn = now
    return ends


def tell_observers(session: "Session") -> None:
    if not session.keys.observers:
        return
    ends = bulletins(session)
    # The marks of what an earlier host has sent did not come with the game.
    moves = (n for n, event in enumerate(session.match.events, 1) if isinstance(event, Departed))
    moved = max(moves, default=0)
    for name in session.keys.observers:
        joined = int(name.rpartition("-")[2])
        for end in [joined, *(end for end in ends if end > joined)]:
            mark = f"watch {session.stream} {name} {end}"
            if end > moved and not session.host.store.is_handled(mark):
                once(session.host, mark, [Letter(session.name, name, end)])
