"""Built-in players playing on, through the same order text as anyone."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pbem.core.errors import OrdersRefused
from pbem.core.events import Answered
from pbem.progress import meter
from pbem.referee.decide.inputs import Orders
from pbem.referee.session import Session
from pbem.referee.transaction import transact


class Tally(NamedTuple):
    over: bool
    turns: int
    messages: int
    refused: int
    activations_ordered: int
    activations_done: int


def autoplay(
    session: Session,
    side: str | None = None,
    turns: int | None = None,
    strict: bool = False,
    mail: bool = False,
    player: str = "built-in",
    ahead: bool = False,
) -> Tally:
    """Play until the game ends, `turns` have passed, or only another side can move.

    With `ahead`, each message orders the rest of the turn.
    """
    session.refresh()
    sides = [session.match.side(side)] if side else session.match.created.sides
    for each in sides:
        session.require_view(each)
    first, messages, refused = session.match.turn, 0, 0
    began, ordered = len(session.match.events), 0
    with meter("Turns played", turns) as reach:
        while turns is None or session.match.turn < first + turns:
            mover = next((side for side in sides if side in session.match.ledger.waiting), None)
            if mover is None:
                break
            orders = Orders(mover, session.suggest(mover, player, strict, ahead), strict=strict)
            ordered += _activations(orders.text.splitlines())
            if not submit_or_pass(session, orders, mail):
                refused += 1
            messages += 1
            reach(session.match.turn - first)
    over = session.match.over
    last_turn = over and messages > 0  # it was played, though no other began
    answers = (event for event in session.match.events[began:] if isinstance(event, Answered))
    done = sum(_activations(answer.lines) for answer in answers if answer.side in sides)
    return Tally(over, session.match.turn - first + last_turn, messages, refused, ordered, done)


def _activations(lines: Iterable[str]) -> int:
    return sum(line.split()[:1] == ["activate"] for line in lines)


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
