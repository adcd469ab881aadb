"""How much one side may ask of the referee."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.orders.order_set import OrderSet
from pbem.referee.decide.submission import Submission

MOST_REQUESTS = 50  # in one order set, press aside; one can cost a whole report, or a replay

# These count one side's messages in 24 hours, since each of them mails the other side.
MOST_TALK = 50  # with press or another public request, since the latest play
MOST_AT_A_TABLE = 300  # of any kind, as every line there is play

# A side that has sent this much text in one game can send only short messages, so that neither can
# fill the log and stop the other.
SHARE = 2_000_000  # bytes
SHORT = 1_000  # characters

_TALK = (e.Press, e.FileSent, e.Arranged, e.Disputed, e.Proposed, e.Declined)


def check_requests(orders: OrderSet) -> None:
    if sum(request.word != "press" for request in orders.requests) > MOST_REQUESTS:
        raise Refused(
            f"one order set can hold {MOST_REQUESTS} questions and requests; send the rest apart"
        )


def check_share(submission: Submission, text: str) -> None:
    written = submission.decision.match.ledger.written.get(submission.side, 0)
    ends = any(isinstance(event, e.Conceded) for event in submission.events)
    if written > SHARE and (len(text) > SHORT or (submission.events and not ends)):
        raise Refused(
            f"Nothing was carried out. Your side has passed the limit of {SHARE:,} bytes of text in"
            f" one game. It can still resign, and send orders of up to {SHORT:,} characters."
        )


def check_daily_limit(submission: Submission) -> None:
    """Raises `Refused` if the side has written to the other too often. It can always resign."""
    if any(isinstance(event, e.Conceded) for event in submission.events):
        return
    if submission.decision.match.created.free:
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
    match = submission.decision.match
    events, free = match.events, match.created.free
    since, talked = submission.decision.now - timedelta(days=1), False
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
