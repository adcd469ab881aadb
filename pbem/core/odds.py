"""Exact odds, found by running a rule once for every result that its dice can give."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from pbem.core.events import Modifier
from pbem.core.questions import AnyQuestion
from pbem.core.state import clone
from pbem.core.step import Cell, Step

S = TypeVar("S")

V = TypeVar("V")
T = TypeVar("T", bound=Hashable)


class _Branch(Step[S]):
    """One run of results, with every choice as its parent step presumes it."""

    def __init__(self, parent: Step[S], picks: list[int]) -> None:
        super().__init__(parent.game, clone(parent.state))
        self.parent, self.picks = parent, picks
        self.widths: list[int] = []  # how many different results each roll could give
        self.chance = Fraction(1)

    def answers(self, questions: Sequence[AnyQuestion]) -> list[Any]:
        return [self.parent.presume(question) for question in questions]

    def roll(
        self,
        purpose: str,
        side: str | None,
        rule: str,
        read: Callable[[int], Cell[V]],
        *,
        modifiers: Sequence[Modifier] = (),
        sides: int = 6,
        lowest: int = 1,
        **_: Any,
    ) -> V:
        shift = lowest + sum(modifier.value for modifier in modifiers)
        faces = [read(shift + face).value for face in range(sides)]
        results = [value for n, value in enumerate(faces) if value not in faces[:n]]
        if len(self.widths) == len(self.picks):
            self.picks.append(0)
        result = results[self.picks[len(self.widths)]]
        self.widths.append(len(results))
        self.chance *= Fraction(faces.count(result), sides)
        return result


def chances(step: Step[S], rule: Callable[[Step[S]], T]) -> dict[T, Fraction]:
    """How likely each value that `rule` can return is. The step is left as it was."""
    totals: dict[T, Fraction] = {}
    picks: list[int] = []
    while True:
        branch = _Branch(step, picks)
        outcome = rule(branch)
        totals[outcome] = totals.get(outcome, Fraction()) + branch.chance
        while picks and picks[-1] == branch.widths[len(picks) - 1] - 1:
            picks.pop()
        if not picks:
            return totals
        picks[-1] += 1
