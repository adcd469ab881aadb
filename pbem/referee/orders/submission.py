"""An order set, checked whole before anything changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from pbem.core.errors import Illegal, OrderError, OrdersRefused, Refused
from pbem.core.events import Input
from pbem.core.orders.order_set import OrderSet, read_orders
from pbem.core.orders.planner import Planner
from pbem.core.play.adjudication import planner_of, take_in
from pbem.core.play.rehearsal import Reading, Rehearsal
from pbem.referee.keys import Seat
from pbem.referee.orders.requests import REQUESTS
from pbem.referee.texts import plain

if TYPE_CHECKING:
    from pbem.referee.schedule.controls import Arrangement
    from pbem.referee.session import Session

MOST_REQUESTS = 50  # in one order set, press aside; one can cost a whole report, or a replay


@dataclass
class Submission:
    session: "Session"
    side: str
    text: str
    orders: OrderSet
    planner: Planner  # the side's plan with these orders in it
    checking: bool
    quoted: int  # the length in the seal of the report that it answers; 0 if it came by no mail
    word: str = ""
    events: list[Input] = field(default_factory=list)  # public inputs that its requests add
    answers: list[Callable[[], str]] = field(default_factory=list)  # called once it has run
    files: list[str] = field(default_factory=list)  # to go with the answer
    seats: dict[str, Seat] = field(default_factory=dict)  # new addresses and secrets
    readings: list[Reading] = field(default_factory=list)

    @property
    def plays(self) -> bool:
        """It holds orders, or a word for the dice."""
        return self.orders.changes_plan or bool(self.word)

    @property
    def changes(self) -> bool:
        return not self.checking and (self.plays or bool(self.events))

    @cached_property
    def arrangement(self) -> "Arrangement":
        """It writes into this submission."""
        from pbem.referee.schedule.controls import Arrangement

        return Arrangement(self.session, self.side, self.events, self.seats)

    def remarks(self) -> str:
        """How the orders read or what is doubtful in them, then the answers to the requests."""
        parts = []
        if self.checking:
            parts.append(self.session.papers.check(self.side, self.orders, self.readings))
        elif doubts := self._doubts():
            parts.append("\n".join(doubts))
        parts += [answer() for answer in self.answers]
        return "\n\n".join(part.strip("\n") for part in parts)

    def _doubts(self) -> list[str]:
        return [
            f'Line {reading.number}, "{reading.text}": {warning}.'
            for reading in self.readings
            for warning in reading.warnings
            if not warning.startswith("not tried")
        ]


def examine(
    session: "Session",
    side: str,
    text: str,
    checking: bool = False,
    strict: bool = False,
    quoted: int = 0,
) -> Submission:
    """Raises `OrdersRefused` with every error that can be known without a die."""
    match, text = session.match, plain(text)
    orders = read_orders(text, match.game.language, match.state, side, match.turn, REQUESTS)
    if sum(request.word != "press" for request in orders.requests) > MOST_REQUESTS:
        raise Refused(
            f"one order set can hold {MOST_REQUESTS} questions and requests; send the rest apart"
        )
    planner = planner_of(match, side, strict)
    submission = Submission(session, side, text, orders, planner, checking, quoted)
    for request in orders.requests:
        try:
            REQUESTS[request.word].handle(submission, request.text)
        except OrderError as error:
            orders.errors.append(error.at(request.number, f"{request.word} {request.text}".strip()))
    if match.over and orders.changes_plan:
        raise Refused(f"{session.name} is over")
    if orders.changes_plan:
        sent = take_in(match, planner, orders)
        if orders.lines:
            critic = Rehearsal(match, planner.plan(), sent, submission.checking).run()
            orders.errors += critic.errors
            submission.readings = list(critic.readings.values())
    elif not orders.requests and not orders.errors:
        orders.errors.append(Illegal("there are no orders", fix="to take the default, send `pass`"))
    if orders.errors:
        raise OrdersRefused(orders.errors)
    return submission
