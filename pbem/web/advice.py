"""What the page is told after each click: how its lines read, and what could follow them."""

from contextlib import suppress

from pbem.core.errors import OrdersRefused, Refused
from pbem.core.orders.order_set import OrderSet
from pbem.core.play.choices import choices, within
from pbem.core.play.rehearsal import Reading
from pbem.core.views import HexBoard
from pbem.referee.decide.decision import Decision
from pbem.referee.decide.inputs import Orders
from pbem.referee.decide.orders import examine
from pbem.referee.decide.requests import REQUESTS
from pbem.referee.session import Session
from pbem.reports.page import Data
from pbem.reports.page.offers import packed


def checked(session: Session, side: str, text: str) -> Data:
    """Each line's errors and warnings, and the moves that the lines would make."""
    match = session.match
    found: Data = {"errors": [], "warnings": [], "trails": []}
    if not any(line.partition("#")[0].strip() for line in text.splitlines()):
        return found
    try:
        _, readings = _examined(session, side, text)
    except Refused as refusal:
        return found | {"errors": errors_of(refusal)}
    events = [event for reading in readings for event in reading.events]
    board = None if match.created.free or not events else match.game.board(match.state, events)
    return found | {
        "warnings": [(each.number, warning) for each in readings for warning in each.warnings],
        "trails": board.trails if isinstance(board, HexBoard) else [],
    }


def offered(session: Session, side: str, text: str, level: int) -> list[Data]:
    """The choices below the lines. With a `level`, only the one that the last line leads to."""
    match = session.match
    if match.over or match.created.free:
        return []
    given = "\n".join(line for line in text.splitlines() if not _is_request(line))
    with suppress(OrdersRefused):
        if level:
            found = list(filter(None, [within(match, side, given, level)]))
        else:
            found = choices(match, side, given, depth=0)
        return [packed(match.game.language, choice) for choice in found]
    return []


def errors_of(refusal: Refused) -> list[tuple[int, str]]:
    if isinstance(refusal, OrdersRefused):
        return [(error.line, error.reason) for error in refusal.errors]
    return [(0, str(refusal))]


def _examined(session: Session, side: str, text: str) -> tuple[OrderSet, list[Reading]]:
    decision = Decision(session.match, session.keys.copy(), session.host.clock())
    examine(decision, Orders(side, text))
    orders, readings = decision.queries[0].about
    return orders, readings


def _is_request(line: str) -> bool:
    return line.strip().partition(" ")[0].casefold() in REQUESTS
