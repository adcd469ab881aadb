"""The lines of an order set that speak to the referee, in every game.

A handler changes nothing: it adds events and answers to the submission, or raises `OrderError`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pbem.core.errors import Illegal, Unreadable
from pbem.core.events import Conceded, Press
from pbem.core.words import Words
from pbem.referee.orders import courtesies, disputes

if TYPE_CHECKING:
    from pbem.referee.orders.submission import Submission


class Request(NamedTuple):
    handle: Callable[["Submission", str], None]
    form: str
    does: str


def _press(submission: "Submission", text: str) -> None:
    if not text:
        raise Unreadable("there is nothing to pass on", fix="write `press TEXT`")
    submission.events.append(Press(submission.side, text))


def _word(submission: "Submission", text: str) -> None:
    if not text:
        raise Unreadable("the word is missing", fix="write `word TEXT`")
    submission.word = text


def _resign(submission: "Submission", text: str) -> None:
    Words(text).end()
    match, side = submission.session.match, submission.side
    if match.over:
        raise Illegal("the game is over")
    winner = next((other for other in match.created.sides if other != side), None)
    name = match.game.outline(match.created.scenario_text).sides[side]
    submission.events.append(Conceded(winner, f"{name} resigned"))


def _check(submission: "Submission", text: str) -> None:
    Words(text).end()
    submission.checking = True


def _status(submission: "Submission", text: str) -> None:
    Words(text).end()
    submission.answers.append(lambda: submission.session.papers.status_text(submission.side))


def _pending(submission: "Submission", text: str) -> None:
    Words(text).end()
    submission.answers.append(lambda: submission.session.papers.pending(submission.side))


def _help(submission: "Submission", text: str) -> None:
    forms = [(request.form, request.does) for request in REQUESTS.values()]
    submission.answers.append(lambda: submission.session.papers.help(forms))


def _resend(submission: "Submission", text: str) -> None:
    Words(text).end()
    submission.answers.append(lambda: submission.session.papers.report(submission.side))


def _odds(submission: "Submission", text: str) -> None:
    answer = submission.session.papers.odds(submission.side, text)
    submission.answers.append(lambda: answer)


REQUESTS = {
    "press": Request(_press, "press TEXT", "writes to the other side"),
    "check": Request(
        _check, "check", "says how the orders read, with odds; nothing is carried out"
    ),
    "odds": Request(_odds, "odds ...", "answers a what-if question"),
    "status": Request(_status, "status", "sends the position"),
    "pending": Request(_pending, "pending", "lists your pending and standing orders"),
    "resend": Request(_resend, "resend", "sends your last report again"),
    "help": Request(_help, "help", "sends this list"),
    "word": Request(_word, "word TEXT", "mixes your own word into the dice"),
    "audit": Request(disputes.audit, "audit N", "explains roll N, and how to check its die"),
    "luck": Request(disputes.luck, "luck", "sets each side's dice against expectation"),
    "export": Request(disputes.export, "export", "sends your copy of the log, to verify"),
    "dispute": Request(disputes.dispute, "dispute N because ...", "objects to roll N"),
    "rule": Request(
        disputes.rule,
        "rule RULING because ...",
        "proposes a ruling; or `rule accept`, `rule decline`",
    ),
    "amend": Request(
        disputes.amend, "amend ROW COLUMN VALUE because ...", "proposes a change of components"
    ),
    "resign": Request(_resign, "resign", "concedes the game"),
    "draw": Request(
        courtesies.draw, "draw [off]", "offers or accepts a draw, or takes the offer back"
    ),
    "deadline": Request(
        courtesies.deadline, "deadline [+2 days]", "tells the deadlines, or extends the enemy's"
    ),
    "timezone": Request(
        courtesies.timezone, "timezone Europe/Paris", "shows deadlines in your time"
    ),
    "vacation": Request(
        courtesies.vacation,
        "vacation until YYYY-MM-DD",
        "stops your clock; also `10 days` or `off`",
    ),
    "pause": Request(courtesies.pause, "pause", "stops every clock"),
    "resume": Request(courtesies.resume, "resume", "starts them again"),
    "address": Request(
        courtesies.address, "address [ADDRESS]", "moves your mail there, and changes your reply key"
    ),
    "replace": Request(
        courtesies.replace, "replace ADDRESS|built-in", "hands your seat over for good"
    ),
}
