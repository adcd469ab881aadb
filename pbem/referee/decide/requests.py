"""The lines of an order set that speak to the referee, in every game.

A handler adds events and queries to the submission, or raises `OrderError`.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from pbem.core import events as e
from pbem.core.errors import Illegal, Unreadable
from pbem.core.play.what_if import what_if
from pbem.core.words import Words
from pbem.referee.decide import rulings
from pbem.referee.decide.controls import Arrangement, concession
from pbem.referee.decide.seats import SOMEONE
from pbem.referee.decide.submission import Submission

MOST_FILES = 10  # in answer to one message

FILES = ("audit", "export", "tables", "board", "replay")

_FILE = re.compile(r"([\w.-]{1,60}) ([0-9]{1,9}) sha256:([0-9a-f]{64})")

Handler = Callable[[Submission, str], None]


class Request(NamedTuple):
    handle: Handler
    form: str
    does: str


def handle(submission: Submission, word: str, text: str) -> None:
    """Carry out one line, and note it for the public log if it asks for a public act."""
    acts = len(submission.events)
    REQUESTS[word].handle(submission, text)
    if len(submission.events) > acts:
        last = submission.events[-1]
        private = isinstance(last, e.Arranged) and last.what == "invite"
        submission.requests.append(f"{word} {SOMEONE if private else text}".strip())


def _query(word: str) -> Handler:
    """A question that is just one word."""

    def ask(submission: Submission, text: str) -> None:
        Words(text).end()
        submission.ask(word)

    return ask


def _press(submission: Submission, text: str) -> None:
    if not text:
        raise Unreadable("there is nothing to pass on", fix="write `press TEXT`")
    submission.events.append(e.Press(submission.side, text))


def _send_file(submission: Submission, text: str) -> None:
    if not (found := _FILE.fullmatch(text)):
        raise Unreadable("pbem writes this line itself", fix="attach the file to your mail")
    submission.events.append(e.FileSent(submission.side, found[1], int(found[2]), found[3]))


def _word(submission: Submission, text: str) -> None:
    if not text:
        raise Unreadable("the word is missing", fix="write `word TEXT`")
    submission.word = " ".join(text.split())  # `verify` cannot tell who added a space.


def _check(submission: Submission, text: str) -> None:
    Words(text).end()
    submission.checking = True


def _odds(submission: Submission, text: str) -> None:
    submission.ask("odds", what_if(submission.decision.match, submission.side, text))


def _audit(submission: Submission, text: str) -> None:
    words = Words(text)
    words.accept("roll")
    number = words.number("a roll's number", 1)
    words.end()
    if number > (rolls := submission.decision.match.ledger.rolls):
        raise Illegal(f"no roll {number}; there have been {rolls}")
    _ask_for_file(submission, "audit", number)


def _file(word: str) -> Handler:
    """A request for a file that is just one word."""

    def ask(submission: Submission, text: str) -> None:
        Words(text).end()
        _ask_for_file(submission, word)

    return ask


def _board(submission: Submission, text: str) -> None:
    words = Words(text)
    habit = words.one_of("`always` or `off`", ("always", "off")) if text else ""
    words.end()
    if habit:
        submission.arrangement.add("board", submission.side, value=habit)
    else:
        _ask_for_file(submission, "board")


def _ask_for_file(submission: Submission, word: str, about: object = None) -> None:
    files = [query for query in submission.decision.queries if query.word in FILES]
    if len(files) == MOST_FILES:
        raise Illegal(f"one message can ask for {MOST_FILES} files", fix="send another")
    submission.ask(word, about)


def _dispute(submission: Submission, text: str) -> None:
    asked, reason = rulings.reasoned(text)
    words = Words(asked)
    roll, _ = rulings.read_roll(submission.decision.match, words)
    words.end()
    submission.events.append(e.Disputed(submission.side, roll, reason))


def _rule(submission: Submission, text: str) -> None:
    if any(isinstance(event, e.Proposed | e.Declined | e.Ruled) for event in submission.events):
        raise Illegal("one ruling at a time", fix="send this one when the other is settled")
    match, keys, side = submission.decision.match, submission.decision.keys, submission.side
    events = rulings.rule(match, keys, side, text)
    if any(isinstance(event, e.Ruled) for event in events):
        if submission.orders.changes_plan:
            raise Illegal(
                "a ruling can change what is owed", fix="send it with no orders beside it"
            )
        if keys.unopposed(side) and len(keys.seats) > 1:
            submission.ask("notice", "built_in_accepts")
    submission.events += events


def _resign(submission: Submission, text: str) -> None:
    Words(text).end()
    match, side = submission.decision.match, submission.side
    if submission.arrangement.over:
        raise Illegal("the game is over")
    submission.events.append(concession(match, side, "resigned"))


def _draw(submission: Submission, text: str) -> None:
    words, decision, arrangement = Words(text), submission.decision, submission.arrangement
    withdrawn = words.accept("off")
    words.accept("offer", "accept")
    words.end()
    if decision.keys.unopposed(submission.side):
        raise Illegal("there is no other player to agree to a draw")
    ledger = decision.match.ledger
    if ledger.beacon and submission.side == ledger.created.host_plays:
        raise Illegal(
            "the dice wait for a drand round, which the host could already know",
            fix="send this once they are rolled",
        )
    offered_by = ledger.draw
    if withdrawn:
        if offered_by != submission.side:
            raise Illegal("you have offered no draw")
        arrangement.add("no draw")
    elif offered_by not in ("", submission.side) and not arrangement.over:
        submission.events.append(e.Conceded(None, "Drawn by agreement"))
    else:
        arrangement.add("draw")


def _deadline(submission: Submission, text: str) -> None:
    if not text:
        submission.ask("deadline")
        return
    owing = [side for side in submission.arrangement.table.clocks if side != submission.side]
    if not owing:
        raise Illegal("only the other side's time can be extended, and it owes nothing now")
    for side in owing:
        submission.arrangement.extend(side, text)


def _own(control: Callable[[Arrangement, str, str], None]) -> Handler:
    """A control that a player applies to their own seat."""
    return lambda submission, text: control(submission.arrangement, submission.side, text)


def _shared(control: Callable[[Arrangement, str], None]) -> Handler:
    """A control that a player applies to the whole game."""
    return lambda submission, text: control(submission.arrangement, text)


REQUESTS = {
    "press": Request(_press, "press TEXT", "writes to the other side"),
    "file": Request(
        _send_file, "(attach a file)", "sends it with your press, or with any table order"
    ),
    "check": Request(
        _check, "check", "says how the orders read, with odds; nothing is carried out"
    ),
    "odds": Request(_odds, "odds ...", "answers a what-if question"),
    "status": Request(_query("status"), "status", "sends the position"),
    "board": Request(
        _board, "board [always|off]", "sends a page on which to give orders by pointing"
    ),
    "replay": Request(_file("replay"), "replay", "sends a page that steps through the game"),
    "show": Request(
        lambda submission, text: submission.ask("show", text),
        "show [THING]",
        "looks up a unit, hex, card, table, score, report or roster",
    ),
    "range": Request(
        lambda submission, text: submission.ask("show", f"range {text}"),
        "range A B",
        "gives the distance between two units or hexes",
    ),
    "pending": Request(_query("pending"), "pending", "lists your pending and standing orders"),
    "resend": Request(
        _query("resend"), "resend [N]", "sends your last report again, or by mail report N"
    ),
    "help": Request(lambda submission, text: submission.ask("help"), "help", "sends this list"),
    "word": Request(_word, "word TEXT", "mixes your own word into the dice"),
    "audit": Request(_audit, "audit N", "explains roll N, and how to check its die"),
    "luck": Request(_query("luck"), "luck", "sets each side's dice against expectation"),
    "tables": Request(_file("tables"), "tables", "sends the counters, charts and map in use"),
    "export": Request(_file("export"), "export", "sends your copy of the log, to verify"),
    "dispute": Request(_dispute, "dispute N because ...", "objects to roll N"),
    "rule": Request(
        _rule,
        "rule RULING because ...",
        "proposes a ruling; or `rule accept`, `rule decline`",
    ),
    "amend": Request(
        lambda submission, text: _rule(submission, f"amend {text}"),
        "amend ROW COLUMN VALUE because ...",
        "proposes a change of components",
    ),
    "resign": Request(_resign, "resign", "concedes the game"),
    "draw": Request(_draw, "draw [off]", "offers or accepts a draw, or takes the offer back"),
    "deadline": Request(
        _deadline, "deadline [+2 days]", "tells the deadlines, or extends the enemy's"
    ),
    "timezone": Request(
        _own(Arrangement.timezone), "timezone Europe/Paris", "shows deadlines in your time"
    ),
    "paper": Request(_own(Arrangement.paper), "paper a4|letter", "sets the size of your PDFs"),
    "vacation": Request(
        _own(Arrangement.vacation),
        "vacation until YYYY-MM-DD",
        "stops your clock; also `10 days` or `off`",
    ),
    "pause": Request(_shared(Arrangement.pause), "pause", "stops every clock"),
    "resume": Request(_shared(Arrangement.resume), "resume", "starts them again"),
    "address": Request(
        _own(Arrangement.address),
        "address [ADDRESS]",
        "moves your mail there, or changes your reply key",
    ),
    "replace": Request(
        _own(Arrangement.replace), "replace ADDRESS|built-in", "hands your seat over for good"
    ),
}

ACTS = {
    "file",
    "press",
    "word",
    "dispute",
    "rule",
    "amend",
    "resign",
    "draw",
    "deadline",
    "timezone",
    "paper",
    "vacation",
    "pause",
    "resume",
    "address",
    "replace",
}
QUESTIONS = REQUESTS.keys() - ACTS  # A message of nothing but these is answered, and not logged.
