"""Telling a reply that only asks from an order that begins like a question."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.game import AnyGame
from pbem.core.log.match import Match
from pbem.core.orders.reader import read_orders
from pbem.referee.audit.mail import Mail, Sent
from pbem.referee.decide.requests import QUESTIONS, REQUESTS


def with_orders_found(game: AnyGame, events: Sequence[e.Event], mail: Mail) -> Mail:
    """Only the game can tell `show me another card` from `show Kirov`, so it reads each one."""

    @cache
    def whole() -> Match[Any]:
        return Match(game, events)

    def gives_orders(sent: Sent) -> bool:
        text = "\n".join(sent.block)
        if sent.checks or set(text.casefold().split()) <= QUESTIONS:
            return False
        match = whole().at(whole().ledger.end_of_report(sent.side, sent.report) or None)
        side = sent.side if sent.side in match.created.sides else match.created.sides[0]
        try:
            orders = read_orders(text, game.language, match.state, side, match.turn, REQUESTS)
        except Refused:
            return False
        return orders.changes_plan and not orders.errors

    sent = [s._replace(only_asks=s.only_asks and not gives_orders(s)) for s in mail.sent]
    return replace(mail, sent=sent)
