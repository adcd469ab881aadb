"""Taking an order set: it is checked whole, and only then logged."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import Illegal, OrderError, OrdersRefused, Refused
from pbem.core.log.letter import HOST, Letter
from pbem.core.log.match import Match
from pbem.core.orders.order_set import OrderSet
from pbem.core.orders.reader import read_orders
from pbem.core.play.adjudication import take_in
from pbem.core.play.rehearsal import Reading, Rehearsal
from pbem.referee.decide import limits, playing_host, rulings
from pbem.referee.decide.decision import Decision, Notice, Query
from pbem.referee.decide.inputs import Orders, SealedOrders
from pbem.referee.decide.requests import REQUESTS, handle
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
        _require_latest_report(submission, sent.report)
        limits.check_daily_limit(submission)
    limits.check_share(submission, sent.text)
    quoted = match.ledger.end_of_report(side, sent.report or 0)
    if playing_host.admit(match.ledger, side, submission.plays, quoted):
        match.append(e.OrdersArrived(side, decision.at, _word(submission, sent, quoted), quoted))
        match.append(e.OrdersSealed(side, plain(sent.text), sent.message_id))
    _publish(submission)
    return True


def take_sealed(decision: Decision, sealed: SealedOrders) -> None:
    _set_strict(decision, sealed.strict)
    submission = _hear(decision, sealed.arrival.side, sealed.requests)
    decision.match.append(replace(sealed.arrival, at=decision.at))
    decision.match.append(sealed.text)
    _publish(submission)


def take_typed(decision: Decision, by: str, lines: Sequence[str]) -> None:
    """A playing host can ask for anything in its own name. In another's, a host can only rule."""
    match, own = decision.match, by == decision.match.created.host_plays
    if not own and (len(lines) != 1 or not lines[0].startswith("rule ")):
        raise Refused("the host can enter only a ruling in another's name")
    if by in match.ledger.opponents:
        raise Refused(f"the host plays, so it cannot act as {by}")
    if by == HOST:
        events = rulings.rule(match, decision.keys, None, lines[0].removeprefix("rule "))
        decision.announce([e.Requested(HOST, tuple(lines), by_host=True), *events])
    else:
        _publish(_hear(decision, match.side(by), lines), by_host=not own)


def _hear(decision: Decision, side: str, lines: Sequence[str]) -> Submission:
    submission = Submission(decision, side, OrderSet())
    for line in lines:
        word, _, text = line.partition(" ")
        handle(submission, word, text)
    return submission


def _publish(submission: Submission, by_host: bool = False) -> None:
    """Log the public acts that it asks for. A neutral host is told of a dispute."""
    decision, side, created = (
        submission.decision,
        submission.side,
        submission.decision.match.created,
    )
    decision.reported.add(side)
    if submission.events:
        requested = e.Requested(side, tuple(submission.requests), by_host)
        decision.announce([requested, *submission.events])
    disputes = tuple(event for event in submission.events if isinstance(event, e.Disputed))
    if disputes and not created.host_plays:
        letter = Letter("", HOST, topic=f"a dispute in {created.game}")
        decision.notices.append(Notice(letter, events=disputes))


def _set_strict(decision: Decision, strict: bool) -> None:
    if strict and decision.match.ledger.opponents:
        raise Refused("the host plays, so it cannot switch off standing orders")
    decision.strict = strict


def _require_latest_report(submission: Submission, report: int) -> None:
    """What cannot be undone needs the newest reply key, and must show that its sender knows all.

    So a proposal cannot be swapped for another while its acceptance is in the post.
    """
    final = any(
        isinstance(event, e.Conceded | e.Proposed | e.Ruled)
        or (isinstance(event, e.Arranged) and event.what in ("draw", "invite", "replace"))
        for event in submission.events
    )
    if final and report != len(submission.decision.match.ledger.reports[submission.side]):
        raise OutOfDate("that needs a reply to your latest report")


def examine(decision: Decision, sent: Orders, checking: bool = False) -> Submission:
    """Raises `OrdersRefused` with every error that can be known without a die."""
    match, side = decision.match, sent.side
    decision.sender, decision.address = side, sent.address.casefold()
    _set_strict(decision, sent.strict)
    if sent.code and not decision.keys.proves(side, sent.report or 0, sent.code):
        raise Refused("your reply key has just been changed")
    language = match.game.language
    orders = read_orders(plain(sent.text), language, match.state, side, match.turn, REQUESTS)
    if (
        sent.report is not None
        and is_stale(match, side, sent.report)
        and _moves(match, orders, sent)
    ):
        raise OutOfDate("play has gone on since the report that you answer")
    limits.check_requests(orders)
    submission = Submission(decision, side, orders, checking)
    for request in orders.requests:
        try:
            handle(submission, request.word, request.text)
        except OrderError as error:
            orders.errors.append(error.at(request.number, f"{request.word} {request.text}".strip()))
    readings = _join(submission, sent.rehearse) if orders.changes_plan else []
    if not (orders.changes_plan or orders.requests or orders.errors):
        orders.errors.append(Illegal("there are no orders", fix="to take the default, send `pass`"))
    if orders.errors:
        raise OrdersRefused(orders.errors, orders.suspects, orders.understood())
    word = "check" if submission.checking else "warnings"
    decision.queries.insert(0, Query(word, (orders, readings)))
    submission.ask("remark", sent.remark)
    return submission


def is_stale(match: Match[Any], side: str, report: int) -> bool:
    """Whether anything has been played since that report of the side's."""
    end = match.ledger.end_of_report(side, report)
    return not end or any(isinstance(event, e.Play | e.Voided) for event in match.events[end:])


def _moves(match: Match[Any], orders: OrderSet, sent: Orders) -> bool:
    """Questions, press and arrangements need no fresh report. Moves and words for the dice do."""
    asked = {request.word for request in orders.requests}
    if "check" in asked:
        return False
    quoted = match.ledger.end_of_report(sent.side, sent.report or 0)
    # At a table mail may cross, but two `next turn` must not pass two turns.
    if match.created.free and quoted >= match.ledger.answered.get(sent.side, 0):
        return any(line.verb == "next" for line in orders.lines)
    return bool(orders.changes_plan or orders.errors or "word" in asked)


def _join(submission: Submission, rehearse: bool) -> list[Reading]:
    """Join the orders to their side's plan, and try them with no dice."""
    match, orders = submission.decision.match, submission.orders
    if match.over:
        raise Refused(f"{match.created.game} is over")
    planner = submission.decision.planner(submission.side)
    sent = take_in(match, planner, orders)
    if not (orders.lines and rehearse):
        return []
    critic = Rehearsal(match, planner.plan(), sent, submission.checking).run()
    orders.errors += critic.errors
    faulty = {error.line for error in orders.errors}
    suspects = (error for error in (*orders.suspects, *critic.suspects) if error.line not in faulty)
    orders.suspects = sorted(suspects, key=lambda error: error.line)
    return list(critic.readings.values())


def _word(submission: Submission, sent: Orders, quoted: int) -> str:
    """What these orders give to the dice, if a word is due."""
    keys, match = submission.decision.keys, submission.decision.match
    if not (submission.plays and playing_host.word_due(match.ledger, sent.side, quoted)):
        return ""
    if fixed := match.ledger.built_in_word(sent.side, quoted):
        return fixed
    word = submission.word or sent.message_id or keys.word(sent.side, len(match.events))
    if word in match.ledger.spent_words:
        raise Refused(
            f"Nothing was carried out. The word {word[:80]!r} has already rolled dice, so the host"
            " could foresee it. Give a new word, or leave out the line `word`."
        )
    return word
