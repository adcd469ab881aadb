"""7.5 Tactical Coordination."""

from collections.abc import Callable

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.fleet.combat.targets import Shot
from pbem.rules.fleet.questions import answer_offers
from pbem.rules.sixth_fleet.state import State


class Coordinate(Question[State, int]):
    """How many units help one roll (ruling R53)."""

    shot: Shot
    available: int
    fates: Callable[[int], list[str]]  # of each face of the die, with so many units

    kind = "coordinate"
    about_enemy = True
    rule = "7.5"
    verbs = ("coordinate",)
    automatic = "Tactical Coordination is used only where an attack says +1, +2 or +3"
    policies = ("use N [sparingly]",)

    def prompt(self) -> str:
        return (
            f"Up to {self.available} coordination units can each add 1 against {self.shot.target}."
        )

    def moot(self) -> bool:
        return not self.available

    def default(self) -> int:
        return min(self.shot.support, self.available)

    def offers(self) -> list[Offer]:
        return answer_offers(self, *range(self.available + 1))

    def read(self, order: int) -> int:
        if order > self.available:
            raise Illegal(f"only {self.available} can help", self.rule, "give a lower number")
        return order

    def spell(self, answer: int) -> tuple[str, ...]:
        return (f"coordinate {answer}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[int, bool]:
        words.one_of("a standing order for coordination", ["use"])
        return words.number("a number of units"), bool(words.accept("sparingly"))

    def follow(self, policy: tuple[int, bool]) -> int:
        """`sparingly` leaves out any unit that could not change the outcome of the roll."""
        count = min(policy[0], self.available)
        while policy[1] and count and self.fates(count - 1) == self.fates(count):
            count -= 1
        return self.default() or count

    def subjects(self) -> tuple[str, ...]:
        return (self.shot.target,)
