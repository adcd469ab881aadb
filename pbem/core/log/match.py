"""One game in memory: its events, and the state that they fold to."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from msgspec.structs import replace

from pbem.core.errors import Refused, did_you_mean
from pbem.core.events import (
    Answered,
    Change,
    DiceCommitted,
    Event,
    GameCreated,
    Play,
    Rolled,
    Ruled,
    Secret,
    StepBegan,
    Voided,
)
from pbem.core.game import Game
from pbem.core.log import dice
from pbem.core.log.amendment import with_changes
from pbem.core.log.chain import GENESIS, Record
from pbem.core.log.ledger import ENTERED, Ledger, entries
from pbem.core.questions import AnyQuestion
from pbem.core.state import clone
from pbem.core.step import Step, Wait
from pbem.core.views import Position

S = TypeVar("S")


class Match(Generic[S]):
    """Events are numbered from 1, so event n is `events[n - 1]`."""

    def __init__(
        self,
        game: Game[S],
        events: Sequence[Event],
        head: bytes = GENESIS,
        known: tuple[int, S] | None = None,
    ) -> None:
        created = events[0]
        assert isinstance(created, GameCreated)
        self.game, self.created, self.events, self.head = game, created, list(events), head
        self.unsaved: list[Record] = []
        self.earlier: Match[S] | None = None
        self.ledger = Ledger(created)
        for number, event in entries(events):
            self.ledger.enter(number, event)
        self.refold(known)

    @classmethod
    def create(cls, game: Game[S], created: GameCreated) -> "Match[S]":
        record = game.codec.encode(created, GENESIS)
        match = cls(game, [created], record.head)
        match.unsaved.append(record)
        return match

    def refold(self, known: tuple[int, S] | None = None) -> None:
        """Rebuild the state, and find the open step: `base` is its start and `tail` its events.

        `waypoint` is an event and the state after it, from which `at` reaches the latest reports.
        """
        self.void = voided(self.events) if self.ledger.voids else set()
        events = with_changes(self.game, self.events, self.ledger.rulings)
        last = _last_mark(events, len(events))
        self.step_start = last if last and type(events[last - 1]) is StepBegan else 0
        settled = self.step_start or len(events)
        reported = min((ends[-1] for ends in self.ledger.reports.values()), default=0)
        known = known or (0, self.game.start(self.created))
        early = max(known[0], _last_mark(events, reported))
        self.waypoint = early, self._folded(events, known, early)
        self.base = self._folded(events, self.waypoint, settled)
        self.state = clone(self.base)
        self.tail = [event for event in events[settled:] if isinstance(event, Play | Change)]
        for event in self.tail:
            event.apply(self.state)

    def _folded(self, events: Sequence[Event], known: tuple[int, S], last: int) -> S:
        first, state, span = known[0], clone(known[1]), events[known[0] : last]
        if self.void:
            span = [event for n, event in enumerate(span, first + 1) if n not in self.void]
        for event in span:
            event.apply(state)
        return state

    def append(self, event: Event) -> None:
        """Add an event to the log. A step folds the play that it records."""
        record = self.game.codec.encode(event, self.head)
        self.head = record.head
        self.unsaved.append(record)
        self.enter(event)

    def commit_dice(self, chains: dice.Chains, reason: str) -> None:
        """Publish the end of the next chain of dice keys."""
        end = chains.link(self.ledger.chains + 1, 0, dice.LINKS)
        self.append(DiceCommitted(end, dice.LINKS, reason))

    def enter(self, event: Event) -> None:
        self.events.append(event)
        if type(event) in ENTERED:
            self.ledger.enter(len(self.events), event)
            if type(event) in (Ruled, Voided):
                self.refold()
        self.__dict__.pop("questions", None)
        self.__dict__.pop("position", None)

    @cached_property
    def position(self) -> Position:
        return self.game.position(self.state)

    def at(self, number: int | None) -> "Match[S]":
        """The game as it stood after that event, to look at."""
        if number is None or number == len(self.events):
            return self
        if not 1 <= number <= len(self.events):
            raise Refused(f"no event {number}; this game has events 1 to {len(self.events)}")
        # The sides' reports look back to the same event, so the latest answer is kept.
        if self.earlier is None or len(self.earlier.events) != number:
            holds = self.waypoint[0] <= number and Voided not in map(type, self.events[number:])
            known = self.waypoint if holds else None
            self.earlier = Match(self.game, self.events[:number], known=known)
        return self.earlier

    @property
    def turn(self) -> int:
        return self.game.turn(self.state)

    @property
    def over(self) -> bool:
        return self.ledger.ending is not None

    @cached_property
    def questions(self) -> dict[str, AnyQuestion]:
        """Each side's open question, whether or not it has a sealed answer in."""
        try:
            if not self.over:
                Step(self.game, self.state).resume(self.base, self.tail)
        except Wait as wait:
            return wait.questions
        return {}

    def side(self, typed: str) -> str:
        sides = self.created.sides
        side = self.game.synonyms.get(typed.casefold(), typed.casefold())
        if side not in sides:
            fix = did_you_mean(typed, sides, f"the sides are {' and '.join(sides)}")
            raise Refused(f"no side {typed!r} in {self.created.game}; {fix}")
        return side

    def shows(self, event: Event, side: str | None) -> bool:
        """Whether this side, or the public for None, may see the event."""
        return not isinstance(event, Secret) or event.side == side or self.over

    def visible(self, side: str | None, after: int = 0) -> Iterator[tuple[int, Event]]:
        for number, event in enumerate(self.events[after:], after + 1):
            if self.shows(event, side):
                yield number, event


def _last_mark(events: Sequence[Event], upto: int) -> int:
    """The number of the last event by then that began a step or voided play; 0 if none."""
    return next((n for n in range(upto, 0, -1) if type(events[n - 1]) in (StepBegan, Voided)), 0)


def voided(events: Sequence[Event]) -> set[int]:
    """The numbers of the events that no longer count: play, and corrections to it."""
    void: set[int] = set()
    marks = [(n, event.first) for n, event in enumerate(events, 1) if type(event) is Voided]
    reached = len(events)
    for last, first in reversed(marks):
        void.update(
            number
            for number in range(max(first, 1), min(last, reached))
            if isinstance(event := events[number - 1], Play)
            or (isinstance(event, Ruled) and event.ruling.what == "correct")
        )
        reached = min(reached, first)
    return void


def carried_over(events: Sequence[Event], ledger: Ledger) -> list[Answered | Rolled]:
    """The answers and dice that stand, up to the first difference, after the last void."""
    last = next(n for n in range(len(events), 0, -1) if type(events[n - 1]) is Voided)
    void, already = events[last - 1], voided(events[: last - 1])
    assert isinstance(void, Voided)
    return [
        replace(event, modifiers=ledger.corrections(event.number))
        if isinstance(event, Rolled)
        else event
        for number, event in enumerate(events[:last], 1)
        if isinstance(event, Answered | Rolled)
        and number >= void.first
        and not (void.fresh or number in already)
    ]
