"""The request lines with which a player manages time, the seat and a draw."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pbem.core.errors import Illegal
from pbem.core.events import Conceded
from pbem.core.words import Words

if TYPE_CHECKING:
    from pbem.referee.orders.submission import Submission
    from pbem.referee.schedule.controls import Arrangement

Handler = Callable[["Submission", str], None]


def _plan(submission: "Submission") -> "Arrangement":
    """One that writes into the submission, and knows what its earlier lines arranged."""
    from pbem.core.events import Arranged
    from pbem.referee.schedule.controls import Arrangement

    plan = Arrangement(submission.session, submission.side, submission.events, submission.seats)
    for event in submission.events:
        if isinstance(event, Arranged):
            plan.table.arranged(0, event)
    return plan


def _others(submission: "Submission") -> list[str]:
    return [side for side in submission.session.match.created.sides if side != submission.side]


def _deadline(submission: "Submission", text: str) -> None:
    from pbem.referee.schedule.clockwork import describe

    if not text:
        submission.answers.append(lambda: describe(submission.session, submission.side))
        return
    plan = _plan(submission)
    owing = [side for side in _others(submission) if side in plan.table.clocks]
    if not owing:
        raise Illegal("only the other side's time can be extended, and it owes nothing now")
    for side in owing:
        plan.extend(side, text)


def _draw(submission: "Submission", text: str) -> None:
    words, plan = Words(text), _plan(submission)
    withdrawn = words.accept("off")
    words.accept("offer", "accept")
    words.end()
    seats = submission.session.keys.seats
    if not any(seats[side].addresses for side in _others(submission)):
        raise Illegal("there is no other player to agree to a draw")
    if withdrawn:
        if plan.table.draw != submission.side:
            raise Illegal("you have offered no draw")
        plan.add("no draw")
    elif plan.table.draw in _others(submission) and not submission.session.match.over:
        submission.events.append(Conceded(None, "Drawn by agreement"))
    else:
        plan.add("draw")


# Word to its handler, form and description.
COURTESIES: dict[str, tuple[Handler, str, str]] = {
    "draw": (_draw, "draw [off]", "offers or accepts a draw, or takes the offer back"),
    "deadline": (_deadline, "deadline [+2 days]", "tells the deadlines, or extends the enemy's"),
    "timezone": (
        lambda s, text: _plan(s).timezone(s.side, text),
        "timezone Europe/Paris",
        "shows deadlines in your time",
    ),
    "vacation": (
        lambda s, text: _plan(s).vacation(s.side, text),
        "vacation until YYYY-MM-DD",
        "stops your clock; also `10 days` or `off`",
    ),
    "pause": (lambda s, text: _plan(s).pause(text), "pause", "stops every clock"),
    "resume": (lambda s, text: _plan(s).resume(text), "resume", "starts them again"),
    "address": (
        lambda s, text: _plan(s).address(s.side, text),
        "address [ADDRESS]",
        "moves your mail there, and changes your reply key",
    ),
    "replace": (
        lambda s, text: _plan(s).replace(s.side, text),
        "replace ADDRESS|built-in",
        "hands your seat over for good",
    ),
}
