"""What a rule is written against: it can record, ask and roll.

A step that needs an answer nobody has given stops with `Wait`. It is resumed by running it again
from its start, taking answers and dice from the log for as long as the log lasts.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from typing import Any, Generic, NamedTuple, Protocol, TypeGuard, TypeVar

from msgspec.structs import replace

from pbem.core.errors import OrderError
from pbem.core.events import RULING, Answered, Change, GameEnded, Modifier, Play, Rolled
from pbem.core.language import Language
from pbem.core.questions import AnyQuestion, Question
from pbem.core.state import clone
from pbem.core.views import Odds

S = TypeVar("S")
A = TypeVar("A")
T = TypeVar("T")

WORD = "word"


class Cell(NamedTuple, Generic[T]):
    """What a modified roll means."""

    value: T
    text: str
    source: str = ""
    score: int | None = None


class Wait(Exception):
    def __init__(self, owed: dict[str, str], questions: Sequence[AnyQuestion] = ()) -> None:
        self.owed = owed  # side to the kind of question, or WORD
        self.questions = {question.side: question for question in questions}


class Diverged(Exception):
    """The rules no longer do what the log says that they did."""


class Rules(Protocol[S]):
    """The part of a `Game` that a step uses."""

    @property
    def language(self) -> Language: ...

    @property
    def step(self) -> Callable[["Step[S]"], None]: ...

    @property
    def turn(self) -> Callable[[S], int]: ...


class Step(Generic[S]):
    """By itself it only follows the log; subclasses go on where the log ends."""

    rehearser: str | None = None  # the side whose orders are being tried with no real dice

    def __init__(self, game: Rules[S], state: S) -> None:
        self.game, self.state = game, state
        self.tail: deque[Play | Change] = deque()
        self.over = False
        self.carried: deque[Answered | Rolled] = deque()  # void, and kept while all goes the same
        self.allowed: set[str] = set()  # the sides whose coming answer a ruling allows

    def record(self, event: Play) -> None:
        if not self.tail:
            self.write(event)
        elif self.tail[0] == event:
            self.tail.popleft()
        else:
            raise Diverged(f"the rules give {event!r}", event)
        event.apply(self.state)
        self.over |= isinstance(event, GameEnded)
        self._catch_up()

    def ask(self, question: Question[Any, A]) -> A:
        return self.ask_all([question])[0]

    def ask_all(self, questions: Sequence[Question[Any, A]]) -> list[A]:
        """Sealed choices, one per side: no answer is recorded until all are in."""
        asked, answers = [], {}
        for question in questions:
            if not question.moot():
                asked.append(question)
            elif not self.tail:
                self.pass_over(question)
        if asked:
            found = self._recorded_answers(asked) or self.answers(asked)
            for question, answer in zip(asked, found, strict=True):
                side, lines = question.side, question.spell(answer)
                self.record(Answered(side, question.kind, lines, side in self.allowed))
                answers[side] = answer
            self.allowed.clear()
        return [answers[q.side] if q.side in answers else q.default() for q in questions]

    def ask_any(self, choices: Sequence[Sequence[Question[Any, A]]]) -> list[A]:
        """Ask whichever of these sets of questions was answered first. Nobody is waited for."""
        logged = next(iter(self.tail or self.carried), None)
        for questions in choices:
            if _answers(logged, questions[0]):
                return self.ask_all(questions)
        if self.tail:
            raise Diverged("the rules ask for an order")
        ready = {when: each for each in reversed(choices) if (when := self.ordered_at(each))}
        if not ready:
            raise Wait({})
        return self.ask_all(ready[min(ready)])

    def ordered_at(self, questions: Sequence[AnyQuestion]) -> tuple[int, int] | None:
        """The order set and line that completed their answers, if all are in."""
        return None

    def roll(
        self,
        purpose: str,
        side: str | None,
        rule: str,
        read: Callable[[int], Cell[T]],
        *,
        quiet: T,
        modifiers: Sequence[Modifier] = (),
        table: str = "",
        sides: int = 6,
        lowest: int = 1,
        tag: Enum | None = None,
    ) -> T:
        """Roll, and `read` the modified result. A rehearsal gets `quiet`: nothing happens.

        `tag` tells a subclass what kind of roll this is. It is not stored.
        """
        if old := self._recorded_die(purpose, sides, lowest):
            number, value, kept = old.number, old.value, old.kept or not self.tail
            modifiers = [*modifiers, *(m for m in old.modifiers if m.rule == RULING)]
        elif drawn := self.die(sides, lowest):
            number, value, kept = drawn
        else:
            return quiet
        shift = lowest + sum(modifier.value for modifier in modifiers)
        cells = [read(shift + face) for face in range(sides)]
        cell = cells[value - lowest]
        faces = tuple(cell.text for cell in cells)
        scores = tuple(cell.score for cell in cells if cell.score is not None)
        counted = tuple(modifier for modifier in modifiers if modifier.value)
        rolled = Rolled(purpose, side, rule, sides, lowest, faces, number, value, counted, table)
        self.record(replace(rolled, source=cell.source, scores=scores, kept=kept))
        return cell.value

    def preview(self, odds: Callable[[], Sequence[Odds]]) -> None:
        """Offer the odds of what is about to be rolled. Only `check` works them out."""

    def presume(self, question: Question[Any, A]) -> A:
        """The answer to reckon with in working out odds."""
        return question.default()

    def forestall(self) -> None:
        """The enemy may act before the next order, although in a rehearsal it does not."""

    def unsettle(self, enemy_only: bool = False) -> None:
        """Tell a rehearsal that what follows depends on dice that have no quiet outcome."""

    def expire(self, reason: str) -> None:
        """What the pending run of orders was written for is over. Record something next."""

    def lapse(self, reason: str, until: Collection[str], only: Collection[str] = ()) -> None:
        """Drop the pending routine orders that stand above any with a verb of `until`."""

    def ended(self, side: str, reason: str) -> None:
        """What this side's latest heading began is over, so lines left under it fail for that."""

    def acted(self, side: str) -> None:
        """This side's units act, so the enemy is no longer `quiet`. Record something next."""

    def pass_over(self, question: AnyQuestion) -> None:
        """Hear of a question that leaves no choice."""

    def write(self, event: Play) -> None:
        """Take an event that is not in the log."""

    def answers(self, questions: Sequence[AnyQuestion]) -> list[Any]:
        raise Wait({question.side: question.kind for question in questions}, questions)

    def die(self, sides: int, lowest: int) -> tuple[int, int, bool] | None:
        """A new roll's number, its face and False; None for no roll."""
        raise Wait({})

    def restart(self, reason: str, base: S, tail: Sequence[Play | Change]) -> None:
        """Go back to the start of the open step, keeping its answers and dice in case they fit."""
        self.state = clone(base)
        for event in tail:
            if isinstance(event, Change) and event.lasting:
                event.apply(self.state)
        self.carried = deque(event for event in tail if isinstance(event, Answered | Rolled))

    def resume(self, base: S, tail: Sequence[Play | Change]) -> None:
        """Run the open step, given the state at its start and what it has recorded."""
        try:
            self.follow(base, tail)
        except Diverged:
            self.tail, self.over = deque(), False
            self.allowed.clear()
            self.restart("the rules now run this step differently", base, tail)
            self.game.step(self)

    def follow(self, base: S, tail: Sequence[Play | Change]) -> None:
        """Raises `Diverged` unless the step records these events first."""
        self.state, self.tail = clone(base), deque(tail)
        self._catch_up()
        self.game.step(self)
        if self.tail:
            raise Diverged("the rules end the step before it")

    def _catch_up(self) -> None:
        """A ruling takes effect just where it stands in the log."""
        while self.tail and isinstance(self.tail[0], Change):
            self.tail.popleft().apply(self.state)

    def _recorded_answers(self, questions: Sequence[AnyQuestion]) -> list[Any] | None:
        source = self.tail or self.carried
        if not source:
            return None
        answers = []
        try:
            for index, question in enumerate(questions):
                event = source[index] if index < len(source) else None
                if not _answers(event, question):
                    raise Diverged(f"the rules ask {question.side} for {question.kind}")
                answers.append(self.game.language.answer(question, event.lines, event.allowed))
                if not self.tail and question.spell(answers[-1]) != event.lines:
                    raise Diverged("the answer now means something else")
                if event.allowed:
                    self.allowed.add(event.side)
        except (Diverged, OrderError) as error:
            if self.tail:
                raise Diverged(str(error)) from error
            self.carried.clear()
            self.allowed.clear()
            return None
        if source is self.carried:
            for _ in answers:
                self.carried.popleft()
        return answers

    def _recorded_die(self, purpose: str, sides: int, lowest: int) -> Rolled | None:
        event = self.tail[0] if self.tail else self.carried.popleft() if self.carried else None
        if (
            isinstance(event, Rolled)
            and event.asks_for(purpose, sides, lowest)
            and lowest <= event.value < lowest + sides
        ):
            return event
        if self.tail:
            raise Diverged(f"the rules roll for {purpose}")
        self.carried.clear()
        return None


def _answers(event: object, question: AnyQuestion) -> TypeGuard[Answered]:
    return isinstance(event, Answered) and (event.side, event.kind) == (
        question.side,
        question.kind,
    )
