"""Built-in players playing on, through the same order text as anyone."""

from typing import NamedTuple

from pbem.core.errors import OrdersRefused
from pbem.core.progress import meter
from pbem.referee.session import Session


class Tally(NamedTuple):
    over: bool
    turns: int
    messages: int
    refused: int


def autoplay(
    session: Session,
    side: str | None = None,
    turns: int | None = None,
    strict: bool = False,
    mail: bool = False,
    player: str = "built-in",
) -> Tally:
    """Play until the game ends, `turns` have passed, or only another side can move."""
    session.refresh()
    sides = [session.match.side(side)] if side else session.match.created.sides
    for each in sides:
        session.require_view(each)
    first, messages, refused = session.match.turn, 0, 0
    with meter("Turns played", turns) as reach:
        while turns is None or session.match.turn < first + turns:
            mover = next((side for side in sides if side in session.match.ledger.waiting), None)
            if mover is None:
                break
            try:
                session.submit(
                    mover, session.suggest(mover, player, strict), strict=strict, mail=mail
                )
            except OrdersRefused:
                refused += 1
                session.submit(mover, "withdraw\npass", strict=strict, mail=mail)
            messages += 1
            reach(session.match.turn - first)
    over = session.match.over
    return Tally(over, session.match.turn - first + (over and messages > 0), messages, refused)
