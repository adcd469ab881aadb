"""The requests by which a player checks the host, objects to a roll or agrees on a ruling."""

import re
from typing import TYPE_CHECKING

from pbem.core import events as e
from pbem.core.errors import Illegal, Refused, Unreadable
from pbem.core.words import Words
from pbem.referee import rulings, seals

if TYPE_CHECKING:
    from pbem.referee.submission import Submission

_SHORT_SEAL = re.compile(rf"([0-9]{{1,9}})-([0-9a-f]{{{seals.SHORT},64}})(-[0-9a-f]*)?")


def seal(submission: "Submission", text: str) -> None:
    found = _SHORT_SEAL.fullmatch(text.strip().casefold())
    if not found or not submission.session.has_head(int(found[1]), found[2]):
        raise Unreadable("this game has no such seal", fix="copy the line from your last report")
    submission.quoted = max(submission.quoted, int(found[1]))


def audit(submission: "Submission", text: str) -> None:
    from pbem.reports.explanation import explain

    words = Words(text)
    words.accept("roll")
    number = words.number("a roll's number", 1)
    words.end()
    try:
        answer = explain(submission.session.papers, number, submission.side).text()
    except Refused as error:
        raise Illegal(str(error)) from error
    submission.answers.append(lambda: answer)


def luck(submission: "Submission", text: str) -> None:
    from pbem.reports.luck import report

    Words(text).end()
    submission.answers.append(lambda: report(submission.session.papers))


def export(submission: "Submission", text: str) -> None:
    Words(text).end()
    submission.answers.append(lambda: submission.session.papers.render("export.txt"))


def dispute(submission: "Submission", text: str) -> None:
    asked, reason = rulings.reasoned(text)
    words = Words(asked)
    roll, _ = rulings.read_roll(submission.session.match, words)
    words.end()
    submission.events.append(e.Disputed(submission.side, roll, reason))


def rule(submission: "Submission", text: str) -> None:
    if any(isinstance(event, e.Proposed | e.Declined | e.Ruled) for event in submission.events):
        raise Illegal("one ruling at a time", fix="send this one when the other is settled")
    events = rulings.decide(submission.session.match, submission.side, text)
    if isinstance(events[0], e.Ruled) and submission.orders.changes_plan:
        raise Illegal("a ruling can change what is owed", fix="send it with no orders beside it")
    submission.events += events


def amend(submission: "Submission", text: str) -> None:
    rule(submission, f"amend {text}")
