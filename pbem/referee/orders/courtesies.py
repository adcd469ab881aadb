"""The requests with which a player manages time, the seat and a draw."""

from typing import TYPE_CHECKING

from pbem.core.errors import Illegal
from pbem.core.events import Conceded
from pbem.core.words import Words

if TYPE_CHECKING:
    from pbem.referee.orders.submission import Submission


def deadline(submission: "Submission", text: str) -> None:
    from pbem.referee.schedule.clockwork import describe

    if not text:
        submission.answers.append(lambda: describe(submission.session, submission.side))
        return
    arrangement = submission.arrangement
    owing = [side for side in arrangement.table.clocks if side != submission.side]
    if not owing:
        raise Illegal("only the other side's time can be extended, and it owes nothing now")
    for side in owing:
        arrangement.extend(side, text)


def draw(submission: "Submission", text: str) -> None:
    words, session, arrangement = Words(text), submission.session, submission.arrangement
    withdrawn = words.accept("off")
    words.accept("offer", "accept")
    words.end()
    if session.keys.unopposed(submission.side):
        raise Illegal("there is no other player to agree to a draw")
    offered_by = arrangement.table.draw
    if withdrawn:
        if offered_by != submission.side:
            raise Illegal("you have offered no draw")
        arrangement.add("no draw")
    elif offered_by not in ("", submission.side) and not session.match.over:
        submission.events.append(Conceded(None, "Drawn by agreement"))
    else:
        arrangement.add("draw")


def timezone(submission: "Submission", text: str) -> None:
    submission.arrangement.timezone(submission.side, text)


def vacation(submission: "Submission", text: str) -> None:
    submission.arrangement.vacation(submission.side, text)


def pause(submission: "Submission", text: str) -> None:
    submission.arrangement.pause(text)


def resume(submission: "Submission", text: str) -> None:
    submission.arrangement.resume(text)


def address(submission: "Submission", text: str) -> None:
    submission.arrangement.address(submission.side, text)


def replace(submission: "Submission", text: str) -> None:
    submission.arrangement.replace(submission.side, text)
