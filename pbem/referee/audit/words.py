"""What a player's mail shows of whether the host was bound before it had the player's answer.

A playing host's orders must be under a seal in the opponent's hands before the word is given, or
the drand round is out. So must a proposal, before it is accepted.
"""

import itertools
from collections.abc import Mapping, Sequence

from pbem.core import events as e
from pbem.core.log.dice import beacon_time
from pbem.core.log.ledger import Ledger
from pbem.referee.audit import chain
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.mail import Mail, Sent
from pbem.referee.audit.verdict import Verdict


def check_replies(
    copy: Copy, events: Sequence[e.Event], mail: Mail, matched: Mapping[int, Sent], verdict: Verdict
) -> None:
    """A letter with no seal could carry the reply key of a report that has yet to be written.

    `matched` has the player's mails, by the event at which each arrived.
    """
    if not mail.received:
        return
    assert verdict.created
    ledger, arrived, blind = Ledger(verdict.created), 0, dict[int, Sent]()
    for number, event in enumerate(events, 1):
        if isinstance(event, e.OrdersArrived) and event.quoted and (sent := matched.get(number)):
            if not _held(copy, mail, sent, event.quoted):
                arrived, blind[number] = number, sent
        elif isinstance(event, e.Ruled) and arrived and len(event.by) > 1:
            why = f"{blind[arrived].name} accepts a ruling, but does not show that you had seen it"
            verdict.leave_unchecked("orders", arrived, why)
        elif isinstance(event, e.Adjudicated):
            arrived = 0
        ledger.enter(number, event)
    if blind:
        reports = ", ".join(map(str, sorted({sent.report for sent in blind.values()})))
        why = (
            f"you may have replied when you did not yet hold the seal of report {reports};"
            " check that each had come before you answered it"
        )
        verdict.remarks.append((min(blind), why))
    _check_reports(copy, events, ledger, mail, verdict)


def check_own_side(copy: Copy, events: Sequence[e.Event], mail: Mail, verdict: Verdict) -> None:
    """Event 1 says whose words the dice can do without. That must not be this player's.

    Playing alone, drand guards the dice. It does not guard a host's requests, such as `resign`.
    """
    created = verdict.created
    assert created
    wrote = {sent.side for sent in mail.sent}
    own = wrote | {each.side for each in mail.received}
    alone_with_drand = created.dice_from and len(created.sides) == 1
    if created.host_plays in own and not copy.own:
        if not alone_with_drand:
            why = "the log says that you are the host; if you are not, it could pick every die"
            verdict.leave_unchecked("dice", 1, why)
        for number, (before, event) in enumerate(itertools.pairwise(events), 2):
            asked = isinstance(event, e.Requested) and event.by == created.host_plays
            if asked and not isinstance(before, e.OrdersSealed):
                why = "the log takes you for the host, so no order set shows that you sent this"
                verdict.leave_unchecked("orders", number, why)
    others = {ev.side for ev in events if isinstance(ev, e.OrdersArrived)} - wrote
    if created.one_address and wrote and others:
        why = f"the log says that you also play {min(others)}, but you gave no mail of that side's"
        verdict.leave_unchecked("dice", 1, why)


def check_rounds(
    copy: Copy, events: Sequence[e.Event], mail: Mail, matched: Mapping[int, Sent], verdict: Verdict
) -> None:
    """The times in the log are the host's word, so a round is held against those in the mail."""
    stamps = [
        (each.seal.length, each.arrived)
        for each in mail.received
        if each.arrived and chain.bears(copy, each.seal)
    ]
    named, unstamped = 0, []
    for number, event in enumerate(events, 1):
        if isinstance(event, e.BeaconNamed):
            named = number
        elif isinstance(event, e.BeaconDrawn):
            held = min((time for length, time in stamps if length >= named), default=None)
            written = (sent.date for n, sent in matched.items() if n < named)
            if any(time >= beacon_time(event.round) for time in (held, *written) if time):
                why = f"by your mail, drand round {event.round} was out before you were told of it"
                verdict.leave_unchecked("dice", named, f"{why}, so the host could foresee its dice")
            elif not held:
                unstamped.append(named)
    if unstamped:
        why = (
            f"your mail does not show when the report that names this drand round arrived"
            f" ({len(unstamped)} in all); check that it came before the round"
        )
        verdict.remarks.append((unstamped[0], why))


def _check_reports(
    copy: Copy, events: Sequence[e.Event], ledger: Ledger, mail: Mail, verdict: Verdict
) -> None:
    """Only a report's own seal keeps a playing host from writing its orders later.

    A neutral host is bound by any later seal too, if its dice chain was under a seal by then.
    Otherwise it could choose the chain when it had the words.
    """
    seals = [each.seal for each in mail.received] + [s for sent in mail.sent for s in sent.seals]
    sealed = {seal.length for seal in seals if chain.bears(copy, seal)}
    chains = [n for n, event in enumerate(events, 1) if isinstance(event, e.DiceCommitted)]
    for side, report in sorted(mail.letters | {(sent.side, sent.report) for sent in mail.sent}):
        end = ledger.end_of_report(side, report)
        if side in ledger.reports and report > len(ledger.reports[side]):
            why = f"your mail has a report {report}, and this log ends before it"
            verdict.leave_unchecked("chain", len(copy.records), why)
        if side in ledger.opponents:
            unbound = end and end not in sealed
        else:
            committed = max((number for number in chains if number < end), default=0)
            bound = any(committed <= length <= end for length in sealed) and end <= max(sealed)
            unbound = end and (side, report) in mail.letters and not bound
        if unbound:
            why = f"your mail has no seal of report {report}, so the host was not bound by it"
            verdict.leave_unchecked("chain", end, why)
    for side, report, seal, *_ in mail.received:
        if chain.bears(copy, seal) and seal.length < (end := ledger.end_of_report(side, report)):
            why = f"your report {report} has an older seal, so a reply answered more than you saw"
            verdict.leave_unchecked("chain", end, why)


def _held(copy: Copy, mail: Mail, sent: Sent, event: int) -> bool:
    """Whether this reply, or an earlier one to the same report, shows a seal of the event."""
    earlier = (
        each
        for each in mail.sent
        if each.report == sent.report and each.date and sent.date and each.date <= sent.date
        if each.as_sure_as(sent)
    )
    seals = (seal for each in itertools.chain([sent], earlier) for seal in each.seals)
    return any(seal.length >= event and chain.bears(copy, seal) for seal in seals)
