"""Logging an order set that has passed its checks, and playing on from it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.log import dice
from pbem.core.log.letter import Letter
from pbem.referee import playing_host
from pbem.referee.notices import tell_host
from pbem.referee.orders.submission import Submission

# Messages from one side in 24 hours, each of which mails the other side.
MOST_TALK = 50  # with press or another public request, since the latest play
MOST_AT_A_TABLE = 300  # of any kind, as every line there is play

_TALK = (e.Press, e.Arranged, e.Disputed, e.Proposed, e.Declined)


def accept(submission: Submission, message_id: str, mail: bool, handled: str) -> str:
    """Commits, and gives the remarks for the sender."""
    session, side = submission.session, submission.side
    match = session.match
    if playing_host.admit(submission):
        word = _word(submission, message_id)
        quoted = submission.quoted if side in match.ledger.opponents else 0
        match.append(e.OrdersArrived(side, session.host.now(), word, quoted))
        match.append(e.OrdersSealed(side, submission.text, message_id))
    for event in submission.events:
        match.append(event)
    session.keys.seats |= submission.seats
    remarks = cache(submission.remarks)

    def cover(letter: Letter) -> Letter:
        if letter.side != side:
            return letter
        return replace(letter, text=remarks(), files=tuple(submission.files))

    disputes = [event for event in submission.events if isinstance(event, e.Disputed)]
    alerts = []
    if disputes and mail and not match.created.host_plays:
        alerts.append(tell_host(session, f"a dispute in {session.name}", disputes))
    session.conclude(
        match.created.sides if submission.events else [side],
        {side: submission.planner},
        strict=submission.planner.strict,
        mail=mail,
        handled=handled,
        cover=cover,
        enclosed=alerts,
    )
    return remarks()


def _word(submission: Submission, message_id: str) -> str:
    """What these orders give to the dice, if a word is due."""
    session, side = submission.session, submission.side
    if not (submission.plays and playing_host.word_due(session.match.ledger, side)):
        return ""
    return submission.word or message_id or dice.text_word(session.keys.dice, side, submission.text)


def check_daily_limit(submission: Submission) -> None:
    """Raises `Refused` if the side has written to the other too often. It can always resign."""
    if any(isinstance(event, e.Conceded) for event in submission.events):
        return
    if submission.session.match.created.free:
        if len(list(_recent(submission))) >= MOST_AT_A_TABLE:
            raise Refused(
                f"Nothing was carried out. The limit is {MOST_AT_A_TABLE} messages from one side"
                " in 24 hours."
            )
    elif submission.events and sum(_recent(submission)) >= MOST_TALK:
        raise Refused(
            f"Nothing was carried out. The limit is {MOST_TALK} messages to the other side in 24"
            " hours, with no play in between. Orders are still accepted if you leave out press and"
            " the like."
        )


def _recent(submission: Submission) -> Iterator[bool]:
    """For each of the side's messages that count, whether it made a public request."""
    session = submission.session
    events, free = session.match.events, session.match.created.free
    since, talked = session.host.clock() - timedelta(days=1), False
    for event in reversed(events):
        if isinstance(event, e.Play) and not free:
            return
        if isinstance(event, e.Adjudicated):
            if datetime.fromisoformat(event.at) <= since:
                return
            talked = False
        elif isinstance(event, e.OrdersArrived) and event.side == submission.side:
            yield talked
        talked |= isinstance(event, _TALK)
