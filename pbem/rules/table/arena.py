"""Where a table game borrows the full game's rules: a copy of the position, set out for them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pbem.core.events import Play
from pbem.core.questions import Question
from pbem.core.step import Cell, Step
from pbem.core.views import Odds

A = TypeVar("A")


class Arena(Step[Any]):
    """Its dice and the `kept` events are the real step's. Every choice takes its default."""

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
        **more: Any,
    ) -> A:
        if self.real is None:
            return quiet
        return self.real.roll(purpose, side, rule, read, quiet=quiet, **more)
