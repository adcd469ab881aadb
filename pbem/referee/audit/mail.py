"""Holding the log against a player's own mail, which ties its inputs to that player."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.log.ledger import Ledger
from pbem.core.orders.corrections import corrected, correction
from pbem.core.orders.text import REQUEST_COMMENT, first_word
from pbem.referee.audit import chain
from pbem.referee.audit.exports import Copy
from pbem.referee.audit.verdict import UNCHECKED, Fault, Verdict
from pbem.referee.keys import INVITED
from pbem.referee.seals import Seal

# These providers give a mail another Message-ID than the one in its sender's copy.
_REPLACING = (".outlook.com>", ".exchangelabs.com>", ".amazonses.com>")


class Received(NamedTuple):
    """A report from the host."""

    side: str
    report: int
    seal: Seal
    files: Mapping[str, str] = {}  # the SHA-256 of each attachment, by name
    host_key: str = ""  # a first report gives it
    arrived: datetime | None = None  # by the clock of the player's own mail server


class Sent(NamedTuple):
    """A reply to the host that holds a block of orders."""

    name: str  # by which its sender would know it
    message_id: str
    side: str
    report: int  # that it answers
    says: Callable[[str, bool], bool]  # whether its block holds these orders, to the space or not
    added: Callable[[bool], str]  # the lines for its files and covering note, at a table or not
    only_asks: bool  # it holds nothing that would be logged
    answered: bool  # the host has written back about it
    date: datetime | None
    refused: bool  # the host has written back as it does only to mail that it has not carried out
    seals: Collection[Seal]  # that it quotes, or that were in the mail which it answers
    delivered: bool  # this copy came by mail, so anyone could have written it
    relayed: bool  # it may have; some providers mark the sender's own copy in the same way
    other_key: bool  # the host's mail has that report, but under another reply key
    checks: bool = False  # its block has the line `check`, which a correction can take away
    corrects: bool = False  # its block changes some lines of a refused one
    numbers: Callable[[str, bool], bool] = lambda *_: False  # as `says`, with each line in place
    saw: Callable[[list[str]], bool] = lambda _: False  # the letter that it answers lists these
    other_game: bool = False  # it has a reply key of another game too
    echo: bool = False  # its block was in the host's letter, and may have come back with the quote
    hides_orders: bool = False  # only its files can be read, but it seems to have a block too
    block: Sequence[str] = ()  # still broken wherever it was wrapped

    def as_sure_as(self, other: "Sent") -> bool:
        """A copy that came by mail could be the host's, so it says nothing about a surer one."""
        return (self.delivered, self.relayed) <= (other.delivered, other.relayed)


class Mail(Struct):
    received: list[Received] = []
    sent: list[Sent] = []
    letters: set[tuple[str, int]] = set()  # the side and report of each
    unread: dict[str, tuple[str, bool]] = {}  # other replies with a block: name, and if answered


def of_this_game(mail: Mail, created: e.GameCreated, verdict: Verdict) -> Mail:
    """The mail without that of any other game of this name, which has another host key."""
    keys = {created.host_key, *(each.host_key for each in mail.received if each.host_key)}

    def foreign(*seals: Seal) -> bool:
        """A reply can also quote seals that someone has written into press."""
        signers = {key for key in keys for seal in seals if seal.signed_by(key)}
        return bool(signers) and created.host_key not in signers

    if len(keys) == 1:
        return mail
    received = [each for each in mail.received if not foreign(each.seal)]
    if len(received) in (
        0,
        len(mail.received),
    ):  # With no report of this game, the log is at fault.
        return mail
    why = "your mail has reports of another game of this name; if you played two, leave those out"
    verdict.leave_unchecked("chain", 1, why)
    return Mail(received, [sent for sent in mail.sent if not foreign(*sent.seals)])


def quoted_seals(copy: Copy, mail: Mail, created: e.GameCreated) -> tuple[Mail, dict[Seal, int]]:
    """The host's seals in the player's replies, each with the report that was answered.

    A head that the host has not signed binds it to nothing, so the mail is given without those.
    """
    quoted = {seal: sent.report for sent in reversed(mail.sent) for seal in sent.seals}
    signed = {seal: report for seal, report in quoted.items() if seal.signed_by(created.host_key)}
    idle = {seal for seal in quoted.keys() - signed.keys() if chain.bears(copy, seal)}
    sent = [each._replace(seals={*each.seals} - idle) for each in mail.sent]
    return replace(mail, sent=sent), signed


class _Logged(NamedTuple):
    number: int
    arrival: e.OrdersArrived
    sealed: e.OrdersSealed
    report: int | None  # that the log says it answered; None if its version did not say


class _Link(NamedTuple):
    """A correction, and the refused mail to which the log applies it."""

    earlier: Sent
    later: Sent
    lines: list[str]  # as they stood before the correction


def check_sent(
    copy: Copy, events: Sequence[e.Event], mail: Mail, verdict: Verdict
) -> dict[int, Sent]:
    """Each order set in a sender's name must be one of their mails, and no mail counts twice.

    Gives the mails by the event at which each arrived.
    """
    sides, matched = _open_sides(events, mail, verdict), dict[int, Sent]()
    assert verdict.created
    seats = set(verdict.created.sides)
    unused = [sent for sent in mail.sent if sent.side not in seats - sides]
    for sent in _taking_seats(unused, events):
        unused.remove(sent)
    for side in sorted(sides):
        taken: datetime | None = None
        for number, report in _arrivals(events, side, mail):
            logged = _logged(events, number, report, verdict.earlier)
            source = matched[logged.number] = _source(logged, unused, verdict)
            links = _corrected_by(source, logged, unused)
            unused.remove(source)
            if not _gives_word(source, logged):
                verdict.unproved.append(logged.number)
                verdict.levels["orders"] = UNCHECKED
            rivals = [sent for sent in unused if sent.side not in seats - {side}]
            doubt = _doubt(copy, source) or _doubt_of_corrected(
                links, rivals, taken, verdict.created.free
            )
            taken = max(filter(None, (taken, source.date)), default=None)
            if why := doubt or _misreading(source, logged, verdict, unused):
                verdict.leave_unchecked("orders", logged.number, f"{source.name} {why}")
            verdict.matched += 1
    for number, event in enumerate(events, 1):
        if mail.sent and isinstance(event, e.Adjudicated) and event.strict:
            raise Fault(number, "the host switched off your standing orders")
    verdict.mailed = True
    verdict.missing = [(sent.name, sent.answered) for sent in unused if not sent.only_asks]
    verdict.missing += mail.unread.values()
    verdict.not_in_mail = sorted(_not_in_mail(events, mail))
    verdict.remarks += _remarks(matched)
    verdict.remarks += _other_holders(events, sides | {each.side for each in mail.received}, mail)
    return matched


def _open_sides(events: Sequence[e.Event], mail: Mail, verdict: Verdict) -> set[str]:
    """The sides that the player has written for. A sealed side's choices could be any at all."""
    created = verdict.created
    assert created
    own = {sent.side for sent in mail.sent} & set(created.sides)
    read = {each.side for each in mail.received} & set(created.sides)
    if not (own or (read and not mail.sent)):
        verdict.leave_unchecked("orders", 1, "the reply keys in your mail name no side of the game")
    sealed = chain.sealed_sides(events, created.sides)
    hidden = {s for s in (own | read) & sealed.keys() if not _had_left(events, s, sealed[s], mail)}
    for side in sorted(hidden):
        first = sealed[side]
        if side in own and own <= hidden:
            raise Fault(first, f"this copy hides orders of {side}; mail `export` for yours")
        why = f"you have mail of {side}, whose orders this copy hides"
        verdict.leave_unchecked("orders", first, why)
    return own - hidden


def _had_left(events: Sequence[e.Event], side: str, number: int, mail: Mail) -> bool:
    """Whether the player had handed that seat on before this event, and never had it again."""
    moves = (ev for ev in events[:number] if isinstance(ev, e.Arranged) and ev.side == side)
    holders = [held for held, _ in _held(events, side, mail)]
    earlier = sum(move.what == "replace" for move in moves)
    return any(holders[:earlier]) and not any(holders[earlier:])


def _taking_seats(replies: Sequence[Sent], events: Sequence[e.Event]) -> list[Sent]:
    """Each move of a seat stands for one reply to an invitation, which has no seal."""
    moves = Counter(
        INVITED + event.by
        for event in events
        if isinstance(event, e.Arranged) and event.what in ("address", "replace")
    )
    unsealed = [sent for sent in replies if not sent.seals]
    unsealed.sort(key=lambda sent: sent.date.timestamp() if sent.date else 0)
    return [
        sent
        for side, count in moves.items()
        for sent in [each for each in unsealed if each.side == side][:count]
    ]


def _gives_word(sent: Sent, logged: _Logged) -> bool:
    """The word must be the mail's Message-ID, or stand in its line `word`.

    Every character counts, as a host that could add a space could try words until the dice suit it.
    Up to 0.2.0 a line's word kept its spaces.
    """
    words = {"", sent.message_id}
    for line in corrected(logged.sealed.text.splitlines()):
        if first_word(line.partition("#")[0])[0] == "word":
            text = REQUEST_COMMENT.split(first_word(line)[1])[0].strip()
            words |= {text, " ".join(text.split())}
    return logged.arrival.word in words


def _doubt(copy: Copy, sent: Sent) -> str:
    """Why a mail that holds the logged orders may still not be the player's orders in this game."""
    if sent.delivered:
        return "was delivered to you, so anyone could have written it; give your own sent copy"
    if sent.refused:
        return "is in the log, although the host answered it as if it had not been carried out"
    if sent.echo:
        return "may have its orders from the host's letter, which your mail program sent back"
    if sent.hides_orders:
        return "has orders that are struck out or in the quote, and only its files were taken"
    if sent.other_game:
        return "has a reply key of another game too, and may have been meant for that one"
    fits = any(chain.bears(copy, seal) for seal in sent.seals) if sent.seals else not sent.other_key
    return "" if fits else "seems to answer a report of another game of this name"


def _misreading(sent: Sent, logged: _Logged, verdict: Verdict, others: Sequence[Sent]) -> str:
    """How the host could have given the player's own words another effect."""
    if logged.number <= verdict.earlier:
        return ""
    if not logged.report:  # The referee holds such orders to no report, as if they were typed.
        return "has the reply key of no report, so the host could take it as an answer to any"
    if not sent.corrects and any(map(correction, logged.sealed.text.splitlines())):
        return "corrects a line of its own, which pbem refuses, as the host could renumber them"
    if not _holds(sent, logged, verdict, others, exactly=True):
        return "is spaced otherwise in the log, which can turn part of a line into a comment"
    return ""


def _not_in_mail(events: Sequence[e.Event], mail: Mail) -> Iterator[int]:
    """What the host says that it typed for the player, and all orders of a side that sent none."""
    wrote, read = {sent.side for sent in mail.sent}, {each.side for each in mail.received}
    for number, event in enumerate(events, 1):
        if isinstance(event, e.Requested) and event.by_host and event.by in wrote | read:
            yield number
    for side in read - wrote:
        yield from (number for number, _ in _arrivals(events, side, mail))


def _remarks(matched: Mapping[int, Sent]) -> Iterator[tuple[int, str]]:
    """A host could plant a mail in the player's name, or choose the order of two."""
    if came := [(number, sent) for number, sent in matched.items() if sent.relayed]:
        yield (
            came[0][0],
            f"{came[0][1].name} may have been delivered to you ({len(came)} in all), and then"
            " anyone could have written it; give the copies in your folder of sent mail",
        )
    latest: dict[str, tuple[datetime, str]] = {}
    for number, sent in matched.items():
        if sent.date:
            date, name = latest[sent.side] = max(
                latest.get(sent.side, (sent.date, "")), (sent.date, sent.name)
            )
            if sent.date < date:
                yield number, f"{sent.name} was taken after {name}, which you wrote later"


def _source(logged: _Logged, unused: Sequence[Sent], verdict: Verdict) -> Sent:
    number, arrival, sealed, report = logged
    own = [sent for sent in unused if sent.side == arrival.side]
    # A mail program may save its copy before the server has given it a Message-ID.
    named = [sent for sent in own if sent.message_id == sealed.message_id]
    replaced = sealed.message_id.casefold().endswith(_REPLACING)
    candidates = named or [sent for sent in own if replaced or not sent.message_id]
    same = [sent for sent in candidates if _holds(sent, logged, verdict, own)]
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


def _holds(
    sent: Sent, logged: _Logged, verdict: Verdict, others: Sequence[Sent], exactly: bool = False
) -> bool:
    """The host adds lines for a mail's files after those of its block. Up to 0.2.0 it did not."""
    text, table = f"\n{logged.sealed.text}", bool(verdict.created and verdict.created.free)
    added = sent.added(table)
    if sent.corrects:
        return bool(_corrected_by(sent, logged, others, exactly))
    if added and text.endswith(f"\n{added}"):
        return sent.says(text.removesuffix(added), exactly)
    return (not added or logged.number <= verdict.earlier) and sent.says(text, exactly)


def _corrected_by(
    sent: Sent, logged: _Logged, others: Sequence[Sent], exactly: bool = False
) -> list[_Link]:
    """How this mail follows from refused ones whose blocks stand above its own in the log."""

    def chain(
        last: Sent, lines: list[str], says: Callable[[str, bool], bool]
    ) -> list[_Link] | None:
        if not last.corrects:
            return [] if says("\n".join(lines), exactly) else None
        for cut in range(1, len(lines)):
            begins = correction(next(filter(str.strip, lines[cut:]), ""))
            # A number past the refused lines would name one that an empty line can move.
            within = all(found.number <= cut for found in map(correction, lines[cut:]) if found)
            if begins and within and says("\n".join(lines[cut:]), exactly):
                for earlier in reversed(_before(last, others)):
                    same = (earlier.side, earlier.report) == (last.side, last.report)
                    if same and (found := chain(earlier, lines[:cut], earlier.numbers)) is not None:
                        return [*found, _Link(earlier, last, corrected(lines[:cut]))]
        return None

    return (sent.corrects and chain(sent, logged.sealed.text.split("\n"), sent.says)) or []


def _before(sent: Sent, others: Sequence[Sent]) -> list[Sent]:
    """The other replies that are not dated later."""
    return [
        other
        for other in others
        if other is not sent and not (other.date and sent.date and other.date > sent.date)
    ]


def _doubt_of_corrected(
    links: Sequence[_Link], others: Sequence[Sent], taken: datetime | None, table: bool
) -> str:
    """A host could apply a correction to a mail of its own making, or to one that was given up.

    It writes the reply key of a refusal, so the mail that was meant may answer any report.
    `taken` is the date of the side's newest mail in the log before this one.
    """
    chain = [sent for link in links for sent in (link.earlier, link.later)]
    if any(sent.added(table) for sent in chain):
        return "was taken as a correction, and files that came with those orders were left out"
    for earlier, later, lines in links:
        if earlier.delivered or earlier.other_key or earlier.other_game or earlier.echo:
            return f"corrects {earlier.name}, which may not be your own; give your sent copy"
        for other in _before(later, others):
            if other in chain or (other.only_asks and not other.checks):
                continue
            if other.date and earlier.date and other.date > earlier.date:
                return f"was applied to {earlier.name}, although you wrote {other.name} after it"
            past = other.report != earlier.report and other.date and taken and other.date < taken
            if earlier.checks and not (other.checks or past):
                return f"was applied to {earlier.name}, a check, and may be meant for {other.name}"
        if not later.saw(lines):
            return (
                f"was applied to {earlier.name}, but your mail does not show that the refusal"
                " which you answered lists those lines"
            )
    return ""


def _logged(events: Sequence[e.Event], number: int, report: int, earlier: int) -> _Logged:
    arrival, sealed = events[number - 1 : number + 1]
    assert isinstance(arrival, e.OrdersArrived) and isinstance(sealed, e.OrdersSealed)
    return _Logged(number, arrival, sealed, report if arrival.quoted or number > earlier else None)


def _arrivals(events: Sequence[e.Event], side: str, mail: Mail) -> Iterator[tuple[int, int]]:
    """The event of each order set while the player had the seat, and the report it answers."""
    for held, arrivals in _held(events, side, mail):
        if held:
            yield from arrivals


def _other_holders(
    events: Sequence[e.Event], sides: Collection[str], mail: Mail
) -> Iterator[tuple[int, str]]:
    """A host could take the seat for a while, and its orders are held against nobody's mail."""
    for side in sorted(sides):
        for held, arrivals in _held(events, side, mail):
            if arrivals and not held:
                yield (
                    arrivals[0][0],
                    f"someone else gave orders for {side}, up to event {arrivals[-1][0]}"
                    f" ({len(arrivals)} in all); only that player's mail can show who",
                )


def _held(
    events: Sequence[e.Event], side: str, mail: Mail
) -> Iterator[tuple[bool, list[tuple[int, int]]]]:
    """For each holder of the seat: whether that was the player, and the arrivals."""
    answered = {sent.report for sent in mail.sent if sent.side == side}
    received = {each.report for each in mail.received if each.side == side}
    tenures = [*_tenures(events, side)]
    for reports, arrivals in tenures:
        # A newcomer can ask for an old report, but had the seat only if they answered one.
        yield len(tenures) == 1 or bool(answered & reports) or reports <= received, arrivals


def _tenures(
    events: Sequence[e.Event], side: str
) -> Iterator[tuple[set[int], list[tuple[int, int]]]]:
    """The reports and arrivals of each holder of the seat. A stand-in's are left out."""
    created = events[0]
    assert isinstance(created, e.GameCreated)
    ledger, found, first = Ledger(created), list[tuple[int, int]](), 1
    for number, event in enumerate(events, 1):
        ends = ledger.reports.get(side, [])
        if isinstance(event, e.Arranged) and event.side == side:
            if event.what == "replace" or (event.what == "address" and side in ledger.built_in):
                yield set(range(first, len(ends) + 1)), found
                found, first = [], len(ends) + 1
        elif isinstance(event, e.OrdersArrived) and event.side == side:
            by_program = not event.quoted and not isinstance(events[number + 1], e.Requested)
            if not (by_program and side in ledger.standing_in):
                found.append((number, ends.index(event.quoted) + 1 if event.quoted in ends else 0))
        ledger.enter(number, event)
    yield set(range(first, len(ledger.reports.get(side, ())) + 1)), found
