"""Where a table game borrows the full game's rules: a copy of the position, set out for them."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, TypeVar

from pbem.core.events import Modifier, Play
from pbem.core.questions import Question
from pbem.core.step import Cell, Step
from pbem.core.views import Odds
from pbem.rules.table.dice import RULE

A = TypeVar("A")


class Arena(Step[Any]):
    """A step on the copy. It passes its dice and the `kept` events on to the real step."""

    unrolled: tuple[Enum, ...] = ()  # the kinds of roll that need the map

    def __init__(self, real: Step[Any] | None, state: Any, kept: tuple[type[Play], ...]) -> None:
        """With no `real` step it is a trial, in which every roll comes to nothing."""
        super().__init__(real and real.game, state)  # type: ignore[arg-type]
        self.real, self.kept = real, kept

    def record(self, event: Play) -> None:
        event.apply(self.state)
        if self.real and isinstance(event, self.kept):
            self.real.record(event)

    def ask_all(self, questions: Sequence[Question[Any, A]]) -> list[A]:
        return [self.presume(question) for question in questions]

    def preview(self, odds: Callable[[], Sequence[Odds]]) -> None:
        if self.real:
            self.real.preview(odds)

    def roll(
        self,
        purpose: str,
        side: str | None,
        rule: str,
        read: Callable[[int], Cell[A]],
        *,
        quiet: A,
        modifiers: Sequence[Modifier] = (),
        tag: Enum | None = None,
        **more: Any,
    ) -> A:
        if self.real is None or tag in self.unrolled:
            return quiet
        shifts = [*modifiers, Modifier(self.ordered(side, tag), "as ordered", RULE)]
        purpose = self.reword(purpose, tag)
        return self.real.roll(purpose, side, rule, read, quiet=quiet, modifiers=shifts, **more)

    def ordered(self, side: str | None, tag: Enum | None) -> int:
        """The modifier that the players' order adds to this roll."""
        return 0

    def reword(self, purpose: str, tag: Enum | None) -> str:
        """A roll's purpose, without the made-up places of the copy."""
        return purpose
