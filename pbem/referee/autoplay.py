"""Built-in players playing on, through the same order text as anyone."""

from typing import NamedTuple

from msgspec.structs import replace

from pbem.core.errors import OrdersRefused
from pbem.progress import meter
from pbem.referee.decide.inputs import Orders
from pbem.referee.session import Session
from pbem.referee.transaction import transact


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
            orders = Orders(mover, session.suggest(mover, player, strict), strict=strict)
            if not submit_or_pass(session, orders, mail):
                refused += 1
            messages += 1
            reach(session.match.turn - first)
    over = session.match.over
    last_turn = over and messages > 0  # it was played, though no other began
    return Tally(over, session.match.turn - first + last_turn, messages, refused)


def submit_or_pass(
    session: Session, orders: Orders, mail: bool = True, length: int | None = None
) -> bool:
    """Says whether the orders were accepted. If not, the side has given its default."""
    try:
        transact(session, orders, mail, length=length)
    except OrdersRefused:
        transact(session, replace(orders, text="withdraw\npass"), mail, length=length)
        return False
    return True
