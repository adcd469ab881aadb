"""Replies from the host and from observers."""

from pbem.core.errors import OrderError, Refused
from pbem.core.words import Words
from pbem.mail.reading.blocks import orders_in
from pbem.mail.reading.grammar import controls_grammar
from pbem.mail.replies.exchange import Exchange
from pbem.referee.answers import deadlines
from pbem.referee.decide.controls import FOR_GAME, FOR_SIDE
from pbem.referee.decide.timetable import stamp
from pbem.referee.notices import say
from pbem.referee.schedule.overview import listing
from pbem.referee.session import Session
from pbem.store.store import Unavailable

WORDS = ("games", "help", "rule", "amend", *FOR_GAME, *FOR_SIDE)


def direct(exchange: Exchange) -> str:
    """Each line is a control, with the game as its second word, and stands or falls alone."""
    lines = orders_in(exchange.mail, exchange.key.token, controls_grammar(WORDS))
    outcomes = []
    for number, line in enumerate(lines, 1):
        if Words(text := line.partition("#")[0]):
            mark = exchange.mark(f"{exchange.mail.id or exchange.mail.fingerprint} line {number}")
            try:
                outcome = _control(exchange, text, mark)
            except Unavailable:
                raise
            except (Refused, OrderError) as error:
                outcome = f"refused: {error}"
            outcomes.append(f"Line {number}: {outcome}")
    exchange.answer("your controls", "\n".join(outcomes), lines)
    return "answered"


def _control(exchange: Exchange, line: str, mark: str) -> str:
    host = exchange.host
    typed, game, rest = [*line.split(None, 2), "", ""][:3]
    word = Words(typed).one_of("a control", WORDS)
    if word == "help":
        return "the controls are listed below."
    if word == "games":
        return "\n" + say(host, "games", listing(host), stamp(host.clock()))
    session = host.open(game)
    if word == "deadline" and not rest.strip():
        return deadlines(session)
    if word in ("rule", "amend"):
        session.rule(rest if word == "rule" else f"amend {rest}", handled=mark)
    else:
        session.arrange([f"{word} {rest}"], mark)
    return "done."


def observe(exchange: Exchange, session: Session) -> str:
    lines = orders_in(exchange.mail, exchange.key.token)
    if any(Words(line).peek() == "unwatch" for line in lines) and not session.match.over:
        session.arrange(
            [f"unwatch {exchange.seat.address}"], exchange.mark(exchange.mail.fingerprint)
        )
        return "accepted"
    exchange.answer("the position", "", lines, len(session.match.events))
    return "answered"
