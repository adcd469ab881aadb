"""Built-in players playing on, through the same order text as anyone."""

from typing import Any, NamedTuple

from pbem.core.errors import OrdersRefused
from pbem.progress import meter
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
            orders = session.suggest(mover, player, strict)
            refused += not submit_or_pass(session, mover, orders, strict=strict, mail=mail)
            messages += 1
            reach(session.match.turn - first)
    over = session.match.over
    last_turn = over and messages > 0  # it was played, though no other began
    return Tally(over, session.match.turn - first + last_turn, messages, refused)


def submit_or_pass(session: Session, side: str, orders: str, **how: Any) -> bool:
    """Says whether the orders were accepted. If not, the side has given its default."""
    try:
        session.submit(side, orders, **how)
    except OrdersRefused:
        session.submit(side, "withdraw\npass", **how)
        return False
    return True
