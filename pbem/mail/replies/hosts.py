"""Replies from the host and from observers."""

from collections.abc import Callable
from functools import partial

from pbem.core.errors import Unreadable
from pbem.core.words import Words
from pbem.mail.reading.blocks import orders_in
from pbem.mail.reading.grammar import controls_grammar
from pbem.mail.replies.exchange import Exchange
from pbem.referee.answers import deadlines
from pbem.referee.club import challenges, letters, members, terms
from pbem.referee.club.record import Club, change
from pbem.referee.club.standings import standings
from pbem.referee.decide.controls import FOR_GAME, FOR_SIDE
from pbem.referee.decide.timetable import stamp
from pbem.referee.host import Host
from pbem.referee.notices import say
from pbem.referee.schedule.overview import listing
from pbem.referee.session import Session

_FOR_CLUB: dict[str, Callable[[Club, list[str]], str]] = {
    "enrol": lambda club, words: members.enrol(club, *_two(words, "enrol NAME ADDRESS")),
    "approve": lambda club, words: members.approve(club, *words[:2] or [""]),
    "reject": lambda club, words: members.reject(club, " ".join(words)),
    "tournament": lambda club, words: challenges.tournament(club, Words(" ".join(words))),
}
_OF_GAME = ("status", "audit", "seats", "rule", "amend", *FOR_GAME, *FOR_SIDE)
WORDS = ("games", "help", "new", "standings", *_FOR_CLUB, *_OF_GAME)


def direct(exchange: Exchange, own: list[str]) -> str:
    """Each line is a control, and stands or falls alone. `own` are the host's addresses."""
    lines = orders_in(exchange.mail, exchange.key.token, controls_grammar(WORDS))
    outcomes = exchange.line_by_line(lines, partial(_control, exchange.host, own))
    exchange.answer("your controls", outcomes, lines)
    return "answered"


def _control(host: Host, own: list[str], line: str, mark: str) -> str:
    typed, *words = line.split()
    match word := Words(typed).one_of("a control", WORDS):
        case "help":
            return "the controls are listed below."
        case "games":
            return "\n" + say(host, "games", listing(host), stamp(host.clock()))
        case "standings":
            return "\n" + letters.say(host, "standings", standings(host, " ".join(words)))
        case "new":
            return _new(host, own, words)
        case _ if word in _FOR_CLUB:
            return change(host, lambda club: _FOR_CLUB[word](club, words), mark)
    return _in_game(host.open("".join(words[:1])), word, " ".join(words[1:]), mark, own)


def _in_game(session: Session, word: str, rest: str, mark: str, own: list[str]) -> str:
    match word:
        case "status":
            return "\n" + session.papers.status_text()
        case "seats":
            return "\n" + say(session.host, "seats", session.keys)
        case "audit":
            words = Words(rest)
            words.accept("roll")
            return "\n" + session.roll(words.number("a roll's number", 1)).text()
        case "deadline" if not rest:
            return deadlines(session)
        case "rule" | "amend":
            session.rule(rest if word == "rule" else f"amend {rest}", handled=mark)
        case _:
            session.arrange([f"{word} {rest}"], mark, own)
    return "done."


def _new(host: Host, own: list[str], words: list[str]) -> str:
    """`GAME SCENARIO SIDE=PLAYER ...` and any terms. A player is an address or a member."""
    club, seated = Club(host), [word.split("=", 1) for word in words if "=" in word]
    players = {
        side.casefold(): m.addresses[0] if (m := club.find(who)) else who for side, who in seated
    }
    if len(players) < len(seated):
        raise Unreadable("a side is given twice", fix="to share a seat, write SIDE=ADDRESS,ADDRESS")
    rest = Words(" ".join(word for word in words if "=" not in word))
    game = rest.next("the game's name")
    session = terms.begin(host, game, terms.read(host, rest).terms, players, own)
    return f"{session.name} has begun."


def _two(words: list[str], form: str) -> tuple[str, str]:
    if len(words) != 2:
        raise Unreadable("cannot read that", fix=f"write `{form}`")
    return words[0], words[1]


def observe(exchange: Exchange, session: Session) -> str:
    lines = orders_in(exchange.mail, exchange.key.token)
    if any(Words(line).peek() == "unwatch" for line in lines) and not session.match.over:
        session.arrange(
            [f"unwatch {exchange.seat.address}"], exchange.mark(exchange.mail.fingerprint)
        )
        return "accepted"
    exchange.answer("the position", "", lines, len(session.match.events))
    return "answered"
