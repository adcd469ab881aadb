"""Holding the log against a player's own mail, which ties its inputs to that player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pbem.core import events as e
from pbem.core.log.ledger import Ledger
from pbem.referee.audit.verdict import UNCHECKED, Fault, Verdict
from pbem.referee.files import named_in
from pbem.referee.seals import Seal

# These providers give a mail another Message-ID than the one in its sender's copy.
_REPLACING = (".outlook.com>", ".exchangelabs.com>", ".amazonses.com>")


class Received(NamedTuple):
    """A report from the host."""

    side: str
    report: int
    seal: Seal
    files: Mapping[str, str] = {}  # the SHA-256 of each attachment, by name


class Sent(NamedTuple):
    """A reply to the host that holds a block of orders."""

    name: str  # by which its sender would know it
    message_id: str
    side: str
    report: int  # that it answers
    says: Callable[[str], bool]  # whether these are its orders
    gives_word: bool  # it has a line `word`
    only_asks: bool  # it holds nothing that would be logged
    answered: bool  # the host has written back about it


@dataclass
class Mail:
    received: list[Received] = field(default_factory=list)
    sent: list[Sent] = field(default_factory=list)


class _Logged(NamedTuple):
    number: int
    arrival: e.OrdersArrived
    sealed: e.Event
    report: int | None  # that the log says it answered; None if its version did not say


def check_sent(events: Sequence[e.Event], mail: Mail, earlier: int, verdict: Verdict) -> None:
    """Each order set in a sender's name must be one of their mails, and no mail counts twice."""
    sides = verdict.created.sides if verdict.created else ()
    unused = [sent for sent in mail.sent if sent.side in sides]
    for side in sorted({sent.side for sent in unused}):
        reports = [each.report for each in mail.received if each.side == side]
        reports += [sent.report for sent in mail.sent if sent.side == side]
        for logged in _order_sets(events, side, range(min(reports), max(reports) + 1), earlier):
            unused.remove(source := _source(logged, unused))
            word = logged.arrival.word
            if word and word != source.message_id and not source.gives_word:
                verdict.unproved.append(logged.number)
                verdict.levels["orders"] = UNCHECKED
            verdict.matched += 1
    for number, event in enumerate(events, 1):
        if mail.sent and isinstance(event, e.Adjudicated) and event.strict:
            raise Fault(number, "the host switched off your standing orders")
    verdict.missing = [(sent.name, sent.answered) for sent in unused if not sent.only_asks]


def check_files(events: Sequence[e.Event], mail: Mail) -> None:
    """A file that came with a report must be the one whose hash is in the log."""
    for report in (each for each in mail.received if each.files):
        end = min(report.seal.length, len(events))
        names = set[str]()
        for number in range(end - 1, 0, -1):
            event = events[number - 1]
            if isinstance(event, e.Adjudicated):
                break
            if (sent := named_in(event)) and sent.side != report.side and sent.name not in names:
                names.add(sent.name)
                if sent.name in report.files and sent.sha256 not in report.files.values():
                    raise Fault(number, f"the {sent.name} that you were sent is another file")


def _source(logged: _Logged, unused: Sequence[Sent]) -> Sent:
    number, arrival, sealed, report = logged
    if not isinstance(sealed, e.OrdersSealed):
        raise Fault(
            number + 1, f"this copy hides orders of {arrival.side}; mail `export` for yours"
        )
    own = [sent for sent in unused if sent.side == arrival.side]
    # A mail program may save its copy before the server has given it a Message-ID.
    named = [sent for sent in own if sent.message_id == sealed.message_id]
    replaced = sealed.message_id.casefold().endswith(_REPLACING)
    candidates = named or [sent for sent in own if replaced or not sent.message_id]
    same = [sent for sent in candidates if sent.says(sealed.text)]
    if found := [sent for sent in same if report in (None, sent.report)]:
        return found[0]
    if same:
        raise Fault(number, f"{same[0].name} did not answer the report that the log says it did")
    if named and sealed.message_id:
        raise Fault(number + 1, f"these are not the orders in {named[0].name}")
    raise Fault(
        number,
        f"these orders of {arrival.side} are in none of the mail that you gave; if you sent them"
        f" at about {arrival.at[:16]}, add that message",
    )


def _order_sets(
    events: Sequence[e.Event], side: str, held: range, earlier: int
) -> Iterator[_Logged]:
    """The side's order sets from the time in which the holder of those reports had the seat."""
    created = events[0]
    assert isinstance(created, e.GameCreated)
    ledger, found, standing_in = Ledger(created), list[_Logged](), False
    for number, event in enumerate(events, 1):
        ends = ledger.reports.get(side, [])
        if isinstance(event, e.Play):
            standing_in = False
        elif isinstance(event, e.Arranged) and event.side == side:
            standing_in |= event.what == "stand-in"
            if event.what == "replace" and len(ends) < held.start:
                found.clear()
            elif event.what == "replace" and len(ends) >= held.stop - 1:
                break
        elif isinstance(event, e.OrdersArrived) and event.side == side:
            by_program = not event.quoted and not isinstance(events[number + 1], e.Requested)
            taken_over = side in ledger.built_in and side not in created.built_in
            if not (by_program and (standing_in or taken_over)):
                report = ends.index(event.quoted) + 1 if event.quoted in ends else 0
                known = event.quoted or number > earlier
                found.append(_Logged(number, event, events[number], report if known else None))
        ledger.enter(number, event)
    return iter(found)
