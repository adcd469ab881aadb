"""An order set, checked whole before anything changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pbem.core.adjudication import planner_of, take_in
from pbem.core.errors import Illegal, OrderError, OrdersRefused, Refused
from pbem.core.events import Input
from pbem.core.orders import OrderSet, read_orders
from pbem.core.planner import Planner
from pbem.core.rehearsal import Reading, Rehearsal
from pbem.referee.keys import Seat
from pbem.referee.orders.requests import REQUESTS

if TYPE_CHECKING:
    from pbem.referee.session import Session

MOST_QUESTIONS = 50  # in one order set; an answer can be a whole report


@dataclass
class Submission:
    session: "Session"
    side: str
    orders: OrderSet
    planner: Planner  # the side's plan with these orders in it
    checking: bool
    word: str = ""
    quoted: int = 0  # the length in the latest seal that it quotes
    events: list[Input] = field(default_factory=list)  # public inputs that its requests add
    answers: list[Callable[[], str]] = field(default_factory=list)  # called once it has run
    files: list[str] = field(default_factory=list)  # to go with the answer
    seats: dict[str, Seat] = field(default_factory=dict)  # new addresses and secrets
    readings: list[Reading] = field(default_factory=list)

    @property
    def changes(self) -> bool:
        return not self.checking and bool(self.orders.changes_plan or self.events or self.word)

    @property
    def doubts(self) -> list[str]:
        return [
            f'Line {reading.number}, "{reading.text}": {warning}.'
            for reading in self.readings
            for warning in reading.warnings
            if not warning.startswith("not tried")
        ]


def examine(
    session: "Session", side: str, text: str, checking: bool = False, strict: bool = False
) -> Submission:
    """Raises `OrdersRefused` with every error that can be known without a die."""
    match = session.match
    orders = read_orders(text, match.game.language, match.state, side, match.turn, REQUESTS)
    submission = Submission(session, side, orders, planner_of(match, side, strict), checking)
    for request in orders.requests:
        try:
            REQUESTS[request.word].handle(submission, request.text)
        except OrderError as error:
            orders.errors.append(error.at(request.number, f"{request.word} {request.text}".strip()))
        if len(submission.answers) > MOST_QUESTIONS:
            raise Refused(f"one order set can ask {MOST_QUESTIONS} questions; send the rest apart")
    if match.over and orders.changes_plan:
        raise Refused(f"{session.name} is over")
    if orders.changes_plan:
        sent = take_in(match, submission.planner, orders)
        if orders.lines:
            critic = Rehearsal(match, submission.planner.plan(), sent, submission.checking).run()
            orders.errors += critic.errors
            submission.readings = list(critic.readings.values())
    elif not orders.requests and not orders.errors:
        orders.errors.append(Illegal("there are no orders", fix="to take the default, send `pass`"))
    if orders.errors:
        raise OrdersRefused(orders.errors)
    return submission
