"""Mail to the club: a member's lines, and a stranger's request to join."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from pbem.core.errors import Illegal, OrderError, Refused
from pbem.core.events import Adjudicated
from pbem.core.words import Words
from pbem.mail.reading.blocks import orders_in, sole_line
from pbem.mail.reading.grammar import controls_grammar
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies import senders
from pbem.mail.replies.exchange import Exchange
from pbem.referee.club import letters, members
from pbem.referee.club.record import Club, Member, change
from pbem.referee.club.requests import QUESTIONS, REQUESTS, Request, are_for_the_club
from pbem.referee.host import Host

FRESH = 30  # days for which the key of a mail can change anything in the club
MOST_LINES = 10

_GRAMMAR = controls_grammar([*REQUESTS, "help"])
_UNMISTAKABLE = (*QUESTIONS, "accept", "decline", "challenge", "rematch")
_JOIN = r"(?im)^\W*join\b(?: +as)?[ :]*(\w*)\W*$"
_ASKS = r"(?i)\b(join|play|game|club)\b"


def receive(exchange: Exchange) -> str:
    """A reply to mail from the club. Any reply at all answers the welcome."""
    host, key = exchange.host, exchange.key
    name, challenge = letters.addressee(key.side) or ("", 0)
    fresh = letters.today(host) - key.report <= FRESH
    newcomer = fresh and not Club(host).member(name).confirmed
    if newcomer:
        change(host, lambda club: members.confirm(club, name))
    try:
        lines = _lines(exchange, _UNMISTAKABLE)
    except Unusable as fault:
        if not (newcomer and fault.fault == "no orders"):
            raise
        lines = ["games"]
    return _carry_out(exchange, Club(host).member(name), lines, fresh, challenge)


def divert(exchange: Exchange) -> str | None:
    """Answer a reply to a game's mail, if all that it holds is a member's lines for the club."""
    club = Club(exchange.host)
    if not (member := club.at(senders.address_on_file(exchange))):
        return None
    try:
        lines = _lines(exchange, QUESTIONS)
    except Unusable:
        return None
    if not are_for_the_club(lines):
        return None
    # Partners hold the same key, so it does not prove which of them wrote.
    alone = len(exchange.seat.addresses) == 1
    fresh = alone and _age(exchange) <= timedelta(days=FRESH)
    return _carry_out(exchange, member, lines, fresh, 0)


def _lines(exchange: Exchange, bare: Sequence[str]) -> list[str]:
    """A reply that is just one of the `bare` lines needs no `orders` and `end` around it."""
    line = sole_line(exchange.mail, exchange.key.token).rstrip(".!")
    if Words(line).peek() in bare:
        return [line]
    return orders_in(exchange.mail, exchange.key.token, _GRAMMAR)


def _age(exchange: Exchange) -> timedelta:
    """Of the report that is answered. An observer's is numbered by the event that ends it."""
    session, key = exchange.host.open(exchange.key.game), exchange.key
    observer = key.side in session.keys.observers
    end = key.report if observer else session.match.ledger.end_of_report(key.side, key.report)
    ends = [event for event in session.match.events[:end] if isinstance(event, Adjudicated)]
    return exchange.host.clock() - datetime.fromisoformat(ends[-1].at) if ends else timedelta.max


def _carry_out(
    exchange: Exchange, member: Member, lines: list[str], fresh: bool, challenge: int
) -> str:
    def do(text: str, mark: str) -> str:
        words = Words(text)
        word = words.one_of("a line for the club", [*REQUESTS, "help"])
        if word == "help":
            return "The club's lines are listed below."
        if not fresh and word not in QUESTIONS:
            why = "is too old" if len(exchange.seat.addresses) == 1 else "went to a shared seat"
            raise Illegal(f"the mail that you answer {why}", fix="reply to this one")
        now = Club(exchange.host).member(member.name)
        return REQUESTS[word](Request(exchange.host, now, words, mark, challenge))

    if sum(map(bool, map(Words, lines))) > MOST_LINES:
        outcomes = f"Nothing was carried out. One message can have {MOST_LINES} lines for the club."
    else:
        outcomes = exchange.line_by_line(lines, do)
    exchange.answer("the club's answer", outcomes, lines, seat=letters.seat_name(member.name))
    return "answered"


def note_stranger(host: Host, mail: Incoming) -> bool:
    """Says whether the mail is a new request to join. Its sender gets no answer yet."""
    if not Club(host).length:
        return False
    said = f"{mail.subject}\n{mail.text[:2000]}"
    if not re.search(_ASKS, said):
        return False
    name = (found[1] if (found := re.search(_JOIN, said)) else "") or mail.sender.partition("@")[0]
    with suppress(Refused, OrderError):
        return change(host, lambda club: members.ask_to_join(club, name, mail.sender.casefold()))
    return False
