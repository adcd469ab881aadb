"""Taking an order set: it is checked whole, and only then logged."""

from typing import Any

from pbem.core import events as e
from pbem.core.errors import Illegal, OrderError, OrdersRefused, Refused
from pbem.core.log.letter import HOST, Letter
from pbem.core.log.match import Match
from pbem.core.orders.order_set import OrderSet, read_orders
from pbem.core.play.adjudication import take_in
from pbem.core.play.rehearsal import Reading, Rehearsal
from pbem.referee.decide import limits, playing_host
from pbem.referee.decide.decision import Decision, Notice, Query
from pbem.referee.decide.inputs import Orders
from pbem.referee.decide.requests import REQUESTS
from pbem.referee.decide.submission import Submission
from pbem.referee.texts import plain


class OutOfDate(Refused):
    """Play has gone on since the report that the orders answer."""


def take(decision: Decision, sent: Orders) -> bool:
    """Log the order set, unless it only asks questions. Says whether it did."""
    match, side = decision.match, sent.side
    submission = examine(decision, sent)
    if submission.checking or not (submission.plays or submission.events):
        return False
    if sent.report is not None:
        limits.check_daily_limit(submission)
    if playing_host.admit(match.ledger, side, submission.plays, submission.quoted):
        quoted = submission.quoted if side in match.ledger.opponents else 0
        match.append(e.OrdersArrived(side, decision.at, _word(submission, sent), quoted))
        match.append(e.OrdersSealed(side, plain(sent.text), sent.message_id))
    decision.reported.add(side)
    if submission.events:
        decision.announce(submission.events)
    disputes = tuple(event for event in submission.events if isinstance(event, e.Disputed))
    if disputes and not match.created.host_plays:
        letter = Letter("", HOST, topic=f"a dispute in {match.created.game}")
        decision.notices.append(Notice(letter, events=disputes))
    return True


def examine(decision: Decision, sent: Orders, checking: bool = False) -> Submission:
    """Raises `OrdersRefused` with every error that can be known without a die."""
    match, side = decision.match, sent.side
    decision.sender, decision.strict = side, sent.strict
    if sent.token and sent.token != decision.keys.seats[side].token:
        raise Refused("your reply key has just been changed")
    language = match.game.language
    orders = read_orders(plain(sent.text), language, match.state, side, match.turn, REQUESTS)
    if sent.report is not None and is_stale(match, side, sent.report) and _moves(match, orders):
        raise OutOfDate("play has gone on since the report that you answer")
    limits.check_requests(orders)
    quoted = match.ledger.end_of_report(side, sent.report or 0)
    submission = Submission(decision, side, orders, quoted, checking)
    for request in orders.requests:
        try:
            REQUESTS[request.word].handle(submission, request.text)
        except OrderError as error:
            orders.errors.append(error.at(request.number, f"{request.word} {request.text}".strip()))
    readings = _rehearse(submission) if orders.changes_plan else []
    if not (orders.changes_plan or orders.requests or orders.errors):
        orders.errors.append(Illegal("there are no orders", fix="to take the default, send `pass`"))
    if orders.errors:
        raise OrdersRefused(orders.errors)
    word = "check" if submission.checking else "warnings"
    decision.queries.insert(0, Query(word, (orders, readings)))
    return submission


def is_stale(match: Match[Any], side: str, report: int) -> bool:
    """Whether anything has been played since that report of the side's."""
    end = match.ledger.end_of_report(side, report)
    return not end or any(isinstance(event, e.Play | e.Voided) for event in match.events[end:])


def _moves(match: Match[Any], orders: OrderSet) -> bool:
    """Questions, press and arrangements need no fresh report. Moves and words for the dice do."""
    asked = {request.word for request in orders.requests}
    if "check" in asked:
        return False
    if match.created.free:  # Mail may cross, but two of these must not pass two turns.
        return any(line.verb == "next" for line in orders.lines)
    return bool(orders.changes_plan or orders.errors or "word" in asked)


def _rehearse(submission: Submission) -> list[Reading]:
    """Join the orders to their side's plan, and try them with no dice."""
    match, orders = submission.decision.match, submission.orders
    if match.over:
        raise Refused(f"{match.created.game} is over")
    planner = submission.decision.planner(submission.side)
    sent = take_in(match, planner, orders)
    if not orders.lines:
        return []
    critic = Rehearsal(match, planner.plan(), sent, submission.checking).run()
    orders.errors += critic.errors
    return list(critic.readings.values())


def _word(submission: Submission, sent: Orders) -> str:
    """What these orders give to the dice, if a word is due."""
    decision = submission.decision
    if not (submission.plays and playing_host.word_due(decision.match.ledger, sent.side)):
        return ""
    return submission.word or sent.message_id or decision.keys.word(sent.side, plain(sent.text))
