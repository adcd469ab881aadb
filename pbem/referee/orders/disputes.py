"""The requests by which a player checks the host, objects to a roll or agrees on a ruling."""

from typing import TYPE_CHECKING

from pbem.core import events as e
from pbem.core.errors import Illegal, Refused
from pbem.core.words import Words
from pbem.referee.notices import say
from pbem.referee.rulings import decisions

if TYPE_CHECKING:
    from pbem.referee.orders.submission import Submission
    from pbem.referee.session import Session

MOST_FILES = 10  # in answer to one message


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
    _enclose(submission, f"roll-{number}.pdf")


def luck(submission: "Submission", text: str) -> None:
    from pbem.reports.luck import report

    Words(text).end()
    submission.answers.append(lambda: report(submission.session.papers))


def export(submission: "Submission", text: str) -> None:
    Words(text).end()
    submission.answers.append(lambda: submission.session.papers.render("export.txt"))
    _enclose(submission, "log.jsonl")


def _enclose(submission: "Submission", name: str) -> None:
    if len(submission.files) == MOST_FILES:
        raise Illegal(f"one message can ask for {MOST_FILES} files", fix="send another")
    submission.files.append(name)


def enclosure(session: "Session", side: str, name: str) -> bytes:
    """A file that a request has named, made when its letter is sent."""
    if name == "log.jsonl":
        return session.export(side)
    return session.roll(int(name.removeprefix("roll-").removesuffix(".pdf")), side).pdf()


def dispute(submission: "Submission", text: str) -> None:
    asked, reason = decisions.reasoned(text)
    words = Words(asked)
    roll, _ = decisions.read_roll(submission.session.match, words)
    words.end()
    submission.events.append(e.Disputed(submission.side, roll, reason))


def rule(submission: "Submission", text: str) -> None:
    if any(isinstance(event, e.Proposed | e.Declined | e.Ruled) for event in submission.events):
        raise Illegal("one ruling at a time", fix="send this one when the other is settled")
    session, side = submission.session, submission.side
    events = decisions.decide(session, side, text)
    if any(isinstance(event, e.Ruled) for event in events):
        if submission.orders.changes_plan:
            raise Illegal(
                "a ruling can change what is owed", fix="send it with no orders beside it"
            )
        if not session.keys.unopposed(side):
            _require_seen(submission)
        elif len(session.keys.seats) > 1:
            submission.answers.append(lambda: say(session.host, "built_in_accepts"))
    submission.events += events


def _require_seen(submission: "Submission") -> None:
    """Or a proposal could be swapped for another while its acceptance is in the post."""
    unseen = submission.session.match.events[submission.quoted :] if submission.quoted else []
    if any(isinstance(event, e.Proposed) for event in unseen):
        raise Illegal(
            "the proposal is newer than the report that you answer",
            fix="read it in your latest report, and reply to that",
        )


def amend(submission: "Submission", text: str) -> None:
    rule(submission, f"amend {text}")
