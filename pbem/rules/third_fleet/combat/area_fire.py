"""16.2 and 18.2: the defender's choice of holding Area AA, or firing nuclear weapons."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.fleet.names import Name, among, pick, read_names
from pbem.rules.fleet.questions import answer_offers, needing
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.state import State
from pbem.rules.third_fleet.values import may_go_nuclear


class Barrage(NamedTuple):
    held: tuple[str, ...] = ()
    nuclear: tuple[str, ...] = ()


def read_barrage(words: Words, state: State, side: str) -> dict[str, tuple[Name, ...]]:
    words.accept("fire")
    clauses = {}
    while clause := words.accept("hold", "nuclear"):
        clauses[clause] = read_names(words, state, side, ("hold", "nuclear"))
    return clauses


class AreaFire(Question[State, Barrage]):
    ships: Sequence[Unit]
    points: int

    kind = "aaa"
    rule = "16.2"
    verbs = ("aaa",)
    automatic = "every ship fires its Area AA, and never a nuclear weapon"
    policies = ("keep BOXES", "nuclear above POINTS", "retaliate")

    lacks = needing("logistics")

    def holders(self) -> list[str]:
        optional = not self.state.uses("compulsory-aaa")
        return [ship.id for ship in self.ships if optional and self.state.left(ship.id, "AAA")]

    def armed(self) -> list[str]:
        allowed = may_go_nuclear(self.state)
        return [ship.id for ship in self.ships if allowed and self.state.left(ship.id, "N-AAA")]

    def prompt(self) -> str:
        return f"An attack of {self.points} points: {', '.join(ids(self.ships))} can fire Area AA."

    def moot(self) -> bool:
        return not (self.holders() or self.armed())

    def default(self) -> Barrage:
        return Barrage()

    def offers(self) -> list[Offer]:
        return answer_offers(self, Barrage(tuple(self.holders())), Barrage((), tuple(self.armed())))

    def read(self, order: dict[str, tuple[Name, ...]]) -> Barrage:
        free = among(self.holders(), "free to hold fire", self.rule)
        held = ids(pick(self.state, order.get("hold", ()), free))
        armed = [id for id in self.armed() if id not in held]
        able = among(armed, "able to fire nuclear AA", "18.2")
        return Barrage(held, ids(pick(self.state, order.get("nuclear", ()), able)))

    def spell(self, answer: Barrage) -> tuple[str, ...]:
        clauses = [
            f"{word} {' '.join(units)}"
            for word, units in zip(("hold", "nuclear"), answer, strict=True)
            if units
        ]
        return (" ".join(["aaa fire", *clauses]),)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[str, int]:
        word = words.one_of("a standing order for Area AA", ("keep", "nuclear", "retaliate"))
        words.accept("above")
        return word, 0 if word == "retaliate" else words.number("a number")

    def follow(self, policy: tuple[str, int]) -> Barrage | None:
        word, number = policy
        if word == "keep":
            return Barrage(
                tuple(id for id in self.holders() if self.state.left(id, "AAA") <= number)
            )
        provoked = self.points > number if word == "nuclear" else bool(self.state.first_user)
        return Barrage(nuclear=tuple(self.armed())) if provoked and self.armed() else None

    def subjects(self) -> tuple[str, ...]:
        return ids(self.ships)
