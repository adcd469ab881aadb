"""A playing host's orders must be under a seal in the opponent's hands before the word is given."""

from collections.abc import Iterable, Mapping, Sequence

from pbem.core import events as e
from pbem.core.log.ledger import Ledger
from pbem.referee.audit import chain
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.mail import Mail, Sent
from pbem.referee.audit.verdict import Verdict
from pbem.referee.seals import Seal


def check_words(
    copy: Copy, events: Sequence[e.Event], mail: Mail, matched: Mapping[int, Sent], verdict: Verdict
) -> None:
    """`matched` has the player's mails, by the event at which each arrived."""
    assert verdict.created
    ledger = Ledger(verdict.created)
    for number, event in enumerate(events, 1):
        if isinstance(event, e.OrdersArrived) and event.word and (sent := matched.get(number)):
            guards = sent.side in ledger.opponents and mail.received
            if guards and not _held(copy, mail, sent, ledger.barrier):
                why = (
                    f"{sent.name} may have been written when you did not yet hold the seal of the"
                    f" host's orders; check that report {sent.report} had come, with its seal"
                )
                verdict.remarks.append((number, why))
        ledger.enter(number, event)
    if mail.received:
        _check_reports(copy, ledger, mail, verdict)


def _check_reports(copy: Copy, ledger: Ledger, mail: Mail, verdict: Verdict) -> None:
    """Only a report's own seal keeps a playing host from writing its orders later.

    A neutral host is bound by any later seal too.
    """
    seals = [each.seal for each in mail.received] + [s for sent in mail.sent for s in sent.seals]
    sealed = _lengths(copy, seals)
    for side, report in sorted(mail.letters | {(sent.side, sent.report) for sent in mail.sent}):
        end = ledger.end_of_report(side, report)
        if side in ledger.opponents:
            unbound = end and end not in sealed
        else:
            unbound = (side, report) in mail.letters and end > max(sealed, default=0)
        if unbound:
            why = f"your mail has no seal of report {report}, so the host was not bound by it"
            verdict.leave_unchecked("chain", end, why)
    for side, report, seal, *_ in mail.received:
        if chain.bears(copy, seal) and seal.length < (end := ledger.end_of_report(side, report)):
            why = f"your report {report} has an older seal, so a reply answered more than you saw"
            verdict.leave_unchecked("chain", end, why)


def _held(copy: Copy, mail: Mail, sent: Sent, event: int) -> bool:
    """Whether this reply, or an earlier one to the same report, shows a seal past the event."""
    earlier = (
        each
        for each in mail.sent
        if each.report == sent.report and each.date and sent.date and each.date <= sent.date
    )
    seals = (seal for each in (sent, *earlier) for seal in each.seals)
    return any(length >= event for length in _lengths(copy, seals))


def _lengths(copy: Copy, seals: Iterable[Seal]) -> set[int]:
    return {seal.length for seal in seals if chain.bears(copy, seal)}
