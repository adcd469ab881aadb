"""One roll, from the order that caused it to its effect, with the die worked out again."""

import hmac
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec import Struct, to_builtins

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.lines import Note
from pbem.core.log import dice
from pbem.core.log.ledger import Ledger
from pbem.core.log.match import Match
from pbem.reports.papers import Papers

MOST_LINES = 6  # of orders, and of what led up to the roll


class Derivation(NamedTuple):
    key: str
    message: str
    depth: int
    commitment: str
    scripted: bool  # a practice game's `--dice` set it

    @property
    def digest(self) -> str:
        return hmac.digest(bytes.fromhex(self.key), self.message.encode(), "sha256").hex()


class Order(NamedTuple):
    side: str
    answer: str  # the choice that was made, which is public
    arrived: str  # when its order set arrived, or else the side's latest
    line: Note | None  # the player's own words, if the viewer may see them


class Explanation(Struct):
    papers: Papers
    event: int
    roll: e.Rolled
    derivation: Derivation
    orders: list[Order]
    declaration: list[str]
    effect: list[str]

    @property
    def void(self) -> bool:
        return self.event in self.papers.match.void

    @property
    def sound(self) -> bool:
        """The key is a link of the committed chain, and gives the recorded face."""
        roll, (key, message, depth, commitment, scripted) = self.roll, self.derivation
        face = dice.face(bytes.fromhex(key), message, roll.sides, roll.lowest)
        linked = dice.hashed(bytes.fromhex(key), min(depth, dice.LINKS)).hex() == commitment
        return linked and (scripted or face == roll.value)

    def text(self) -> str:
        return self.papers.render("roll.txt", it=self)

    def pdf(self) -> bytes:
        from pbem.reports import sheet

        return sheet.pdf(self.text())

    def as_json(self) -> dict[str, Any]:
        return {
            **{name: to_builtins(getattr(self.roll, name)) for name in self.roll.__struct_fields__},
            **self.derivation._asdict(),
            "event": self.event,
            "total": self.roll.total,
            "outcome": self.roll.outcome,
            "effect": self.effect,
            "void": self.void,
            "sound": self.sound,
            "practice": self.papers.match.created.practice,
        }


def derivations(match: Match[Any]) -> Iterator[tuple[int, e.Rolled, Derivation]]:
    """Every roll with its event number. A kept die has the derivation of its first throw."""
    ledger = Ledger(match.created)
    known: dict[int, Derivation] = {}
    for number, event in enumerate(match.events, 1):
        if isinstance(event, e.Rolled) and ledger.key and ledger.commitment:
            derivation = Derivation(
                ledger.key.key,
                ledger.message(event.number),
                ledger.depth,
                ledger.commitment.commitment,
                event.number <= len(match.created.scripted_dice),
            )
            yield number, event, known.setdefault(event.number, derivation)
        ledger.enter(number, event)


def explain(papers: Papers, number: int, side: str | None = None) -> Explanation:
    found = [entry for entry in derivations(papers.match) if entry[1].number == number]
    if not found:
        rolls = papers.match.ledger.rolls
        there = f"this game has rolls 1 to {rolls}" if rolls else "no die has been rolled yet"
        raise Refused(f"no roll {number}; {there}")
    return _explained(papers, *found[-1], side)


def _explained(
    papers: Papers, event: int, roll: e.Rolled, derivation: Derivation, side: str | None
) -> Explanation:
    match, events = papers.match, papers.match.events
    start = next((n for n in range(event, 0, -1) if isinstance(events[n - 1], e.StepBegan)), 1)
    before = [(n, events[n - 1]) for n in range(start, event) if isinstance(events[n - 1], e.Play)]
    after = takewhile(
        lambda pair: not isinstance(pair[1], e.Rolled | e.Answered | e.StepBegan),
        (
            (n, ev)
            for n in range(event + 1, len(events) + 1)
            if isinstance(ev := events[n - 1], e.Play)
        ),
    )
    answers = [(n, answer) for n, answer in before if isinstance(answer, e.Answered)]
    return Explanation(
        papers,
        event,
        roll,
        derivation,
        [_order(match, n, answer, side) for n, answer in answers[-MOST_LINES:]],
        [entry.text for entry in papers.narrator.tell(before)][-MOST_LINES:],
        [entry.text for entry in papers.narrator.tell(after)],
    )


def _order(match: Match[Any], number: int, answer: e.Answered, viewer: str | None) -> Order:
    events = match.events
    line = next(
        (
            note
            for note in _notes(match, number, answer.side, viewer)
            if note.fate in ("done", "standing") and note.event == _asked_after(events, number)
        ),
        None,
    )
    arrivals = (events[n - 1] for n in range(line.sent if line and line.sent else number, 0, -1))
    arrived = next(
        (ev.at for ev in arrivals if isinstance(ev, e.OrdersArrived) and ev.side == answer.side), ""
    )
    return Order(answer.side, "; ".join(answer.lines), arrived, line)


def _asked_after(events: Sequence[e.Event], answer: int) -> int:
    """The last event before the question. Sealed answers share one, and are recorded together."""
    this, previous = events[answer - 1], events[answer - 2]
    assert isinstance(this, e.Answered)
    together = isinstance(previous, e.Answered) and previous.kind == this.kind
    return answer - 1 - (together and getattr(previous, "side", None) != this.side)


def _notes(match: Match[Any], number: int, side: str, viewer: str | None) -> Sequence[Note]:
    for index in range(number, len(match.events)):
        event = match.events[index]
        if isinstance(event, e.Plan) and event.side == side and match.shows(event, viewer):
            return event.notes
        if isinstance(event, e.Adjudicated):
            break
    return ()
