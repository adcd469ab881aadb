"""Sorting incoming mail: whose it is, and whether that is proved."""

from contextlib import suppress

from pbem.core.log.letter import HOST
from pbem.core.words import split
from pbem.mail.reading.blocks import orders_in
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies import members, senders
from pbem.mail.replies.exchange import MOST_WARNINGS, Exchange
from pbem.mail.replies.hosts import direct, observe
from pbem.mail.replies.players import PlayersMail, confirm
from pbem.mail.reply_keys import NO_GAME, ReplyKey, fits, keys_of, scrub, seat_of
from pbem.mail.sending.waiting import note_bounce
from pbem.mail.settings import Settings
from pbem.referee.host import Host
from pbem.referee.notices import bounced, trouble
from pbem.store.database import Damaged
from pbem.store.store import Unavailable

IGNORED = "ignored"  # not meant for pbem


def handle(host: Host, settings: Settings, raw: bytes) -> str:
    """Deal with a message, and say what became of it. Raises if the disk or database fails."""
    try:
        return _sort(host, settings, Incoming(raw))
    except (Unavailable, OSError):
        raise
    except Exception as error:
        trouble(host, "an incoming message", error)
        if isinstance(error, Damaged):  # the key cannot be checked, so the message must be kept
            raise
        return IGNORED


def _sort(host: Host, settings: Settings, mail: Incoming) -> str:
    if mail.own:
        return IGNORED
    claimed = []
    for key in mail.reply_keys():
        if seat := seat_of(host, key.game, key.side, settings.host):
            exchange = Exchange(host, mail, key, seat)
            if fits(host, key, seat):
                return _with_key(exchange, settings)
            claimed.append(exchange)
    if mail.automatic or mail.bounce or mail.bulk or not mail.sender:
        return IGNORED
    outcome = _without_key(host, mail, claimed)
    return "asks to join" if outcome == IGNORED and members.note_stranger(host, mail) else outcome


def _with_key(exchange: Exchange, settings: Settings) -> str:
    host, mail, key, seat = exchange.host, exchange.mail, exchange.key, exchange.seat
    known = senders.address_on_file(exchange)
    if mail.automatic or (mail.bounce and not known):
        if mail.bounce and key.game != NO_GAME and (reason := mail.failure()):
            bounced(host, key.game, key.side, seat.address, scrub(reason))
            note_bounce(host, key)
            return "a bounce: the host is alerted"
        return "automatic mail"
    if not (known or senders.confirmed(exchange)):
        senders.challenge(exchange)
        return "refused: not from the address on file"
    if exchange.answered:
        return "repeated"
    try:
        return _proven(exchange, settings)
    except Unusable as fault:
        return exchange.refuse(fault)
    except (Unavailable, OSError):
        raise
    except Exception as error:
        trouble(host, key.game, error)
        if exchange.accepted:
            return "accepted"
        return exchange.refuse(Unusable("broken"), current=key.report)


def _proven(exchange: Exchange, settings: Settings) -> str:
    if exchange.key.game == NO_GAME:
        return (
            direct(exchange, settings.own)
            if exchange.key.side == HOST
            else members.receive(exchange)
        )
    if outcome := members.divert(exchange):
        return outcome
    session = exchange.host.open(exchange.key.game)
    if exchange.key.side in session.keys.observers:
        return observe(exchange, session)
    if exchange.key.side not in session.keys.seats:
        return confirm(exchange, session, settings.own)
    return PlayersMail(exchange, session).receive()


def _without_key(host: Host, mail: Incoming, claimed: list[Exchange]) -> str:
    """Orders in a player's name with no valid key: write to the address on file, with one."""
    try:
        lines = orders_in(mail)
    except Unusable:
        return IGNORED
    own = [each for each in claimed or _every_seat(host, mail) if senders.address_on_file(each)]
    subject = split(mail.subject.casefold().replace("[", " ").replace("]", " "))
    named = [each for each in own if each.key.game in subject]
    for exchange in (named or own)[:MOST_WARNINGS]:
        exchange.warn(Unusable("no key", lines))
    return "refused: no valid reply key" if own else IGNORED


def _every_seat(host: Host, mail: Incoming) -> list[Exchange]:
    found = []
    for game in (summary.game for summary in host.games() if not summary.result):
        with suppress(Damaged):
            keys = keys_of(host, game)
            for side, seat in keys.seats.items() if keys else ():
                found.append(Exchange(host, mail, ReplyKey(game, side, 0, ""), seat))
    return found
