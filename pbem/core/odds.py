"""Exact odds, found by running a rule once for every way the dice can fall."""

import math
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from pbem.core.questions import AnyQuestion
from pbem.core.state import clone
from pbem.core.step import Step

S = TypeVar("S")
T = TypeVar("T", bound=Hashable)


class _Branch(Step[S]):
    """One fall of the dice, with every choice as its parent step presumes it."""

    def __init__(self, parent: Step[S], faces: list[int]) -> None:
        super().__init__(parent.game, clone(parent.state))
        self.parent, self.faces = parent, faces
        self.dice: list[int] = []  # the sides of each die rolled

    def answers(self, questions: Sequence[AnyQuestion]) -> list[Any]:
        return [self.parent.presume(question) for question in questions]

    def die(self, sides: int, lowest: int) -> tuple[int, int, bool]:
        if len(self.dice) == len(self.faces):
            self.faces.append(0)
        self.dice.append(sides)
        return len(self.dice), lowest + self.faces[len(self.dice) - 1], False


def chances(step: Step[S], rule: Callable[[Step[S]], T]) -> dict[T, Fraction]:
    """How likely each value that `rule` can return is. The step is left as it was."""
    totals: dict[T, Fraction] = {}
    faces: list[int] = []
    while True:
        branch = _Branch(step, faces)
        outcome = rule(branch)
        totals[outcome] = totals.get(outcome, Fraction()) + Fraction(1, math.prod(branch.dice))
        while faces and faces[-1] == branch.dice[len(faces) - 1] - 1:
            faces.pop()
        if not faces:
            return totals
        faces[-1] += 1
