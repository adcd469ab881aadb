"""A side's latest refused orders, kept so that a reply need hold only the lines that change."""

from typing import NamedTuple

from pbem.core.orders.corrections import correction
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies.exchange import Exchange
from pbem.store.slots import Entry, Slot


class Kept(NamedTuple):
    message_id: str
    report: int  # that it answered
    lines: list[str]
    doubted: tuple[int, ...] = ()  # lines that may be wrapped, which the player must settle


def _slot(exchange: Exchange) -> Slot[Kept]:
    summary = exchange.host.store.summary(exchange.key.game)
    return Slot(f"refused/{summary and summary.stream}/{exchange.key.side}", Kept)


def keeping(exchange: Exchange, lines: list[str], doubted: tuple[int, ...] = ()) -> Entry:
    return _slot(exchange).holding(Kept(exchange.mail.id, exchange.key.report, lines, doubted))


def with_earlier(exchange: Exchange, lines: list[str]) -> list[str]:
    """The refused lines and then these, if these correct them. Raises `Unusable`.

    The log holds both as they were typed, so that an audit can find each in the player's mail.
    """
    if not any(map(correction, lines)):
        return lines
    if not correction(next(filter(str.strip, lines))):
        raise Unusable("late correction", lines)
    kept = exchange.host.store.get(_slot(exchange))
    thread = exchange.mail.field("References").split()
    if not kept or kept.report != exchange.key.report or kept.message_id not in thread[-2:]:
        raise Unusable("nothing to correct", lines)
    numbers = [found.number for found in map(correction, lines) if found]
    for number in numbers:
        if not 0 < number <= len(kept.lines):
            raise Unusable("no such line", lines, line=number)
    for number in kept.doubted:
        if number not in numbers:
            raise Unusable("still in doubt", lines, line=number)
    return [*kept.lines, *lines]
