"""Mail can arrive out of order, and older orders must not replace their own correction."""

from datetime import datetime
from typing import Any, NamedTuple

from pbem.core.log.match import Match
from pbem.core.orders.reader import read_orders
from pbem.mail.replies.exchange import Exchange
from pbem.referee.decide.requests import REQUESTS
from pbem.store.slots import Slot


class Written(NamedTuple):
    """When the side's latest orders were written, and to which report."""

    date: datetime
    report: int


def last_written(exchange: Exchange) -> Slot[Written]:
    summary = exchange.host.store.summary(exchange.key.game)
    return Slot(f"written/{summary and summary.stream}/{exchange.key.side}", Written)


def replaces_orders(match: Match[Any], side: str, text: str) -> bool:
    """Press and questions replace nothing. Nor does a table game's line, unless it waits."""
    language = match.game.language
    orders = read_orders(text, language, match.state, side, match.turn, REQUESTS)
    if any(request.word == "check" for request in orders.requests):
        return False
    if match.created.free:
        return any(not language.level(line.verb) for line in orders.lines)
    return orders.changes_plan


def is_overtaken(exchange: Exchange) -> bool:
    """A reply to a later report is later, whatever its clock says. So no clock locks a side out."""
    last, date = exchange.host.store.get(last_written(exchange)), exchange.mail.date
    return bool(last and date and exchange.key.report <= last.report and date < last.date)
