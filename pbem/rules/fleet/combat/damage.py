"""11.0: what a result does to a unit, and choosing which units take step losses."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Final, NamedTuple

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.events import Damaged
from pbem.rules.fleet.kinds import Effect, Fate
from pbem.rules.fleet.names import Name, listed, members, names_of, read_names
from pbem.rules.fleet.questions import answer_offers
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import AIR, Unit


def read_losses(words: Words, state: FleetState, side: str) -> tuple[Name, ...]:
    return read_names(words, state, None)


class LossPolicy(NamedTuple):
    first: tuple[Name, ...] = ()
    concentrate: bool = False


class Losses(Question[FleetState, tuple[str, ...]]):
    """The answer names a unit once for each step that it loses."""

    units: Sequence[Unit]
    steps: int
    cause: str
    rank: Callable[[Unit], Any] = lambda unit: unit.counter.worth  # the lowest goes first
    once_each: bool = False

    kind = "lose"
    rule = "10.8"
    verbs = ("lose",)
    automatic = "destroy as few as possible, and take the hits on the least useful"
    policies: ClassVar[tuple[str, ...]] = ("first UNITS", "concentrate", "spread")

    def _limit(self, unit: Unit) -> int:
        return 1 if self.once_each else unit.steps

    @property
    def due(self) -> int:
        return min(self.steps, sum(map(self._limit, self.units)))

    def prompt(self) -> str:
        units = ", ".join(unit.id for unit in self.units)
        steps = "1 step" if self.due == 1 else f"{self.due} steps"
        return f"{self.cause}: choose {steps} of losses among {units}."

    def moot(self) -> bool:
        everything = self.due == sum(map(self._limit, self.units))
        # The rank tells twins apart by their task: an escort from a bomber, say.
        kinds = {
            (u.counter.name, u.type, u.damaged, u.carrier, u.base, self.rank(u)) for u in self.units
        }
        alike = len(kinds) == 1
        return not self.due or everything or (alike and self.due == 1)

    def default(self) -> tuple[str, ...]:
        return self.follow(LossPolicy())

    def offers(self) -> list[Offer]:
        firsts = (LossPolicy(names_of([unit.id]), concentrate=True) for unit in self.units)
        return answer_offers(self, *map(self.follow, firsts))

    def order(self, unit: Unit, kills: bool) -> Any:
        return kills, self.rank(unit)

    def follow(self, policy: LossPolicy) -> tuple[str, ...]:
        first = listed(self.state, policy.first)
        taken: Counter[str] = Counter()

        def key(unit: Unit) -> Any:
            place = first.index(unit.id) if unit.id in first else len(first)
            kills = taken[unit.id] + 1 == unit.steps
            return (
                place,
                policy.concentrate and not (kills and unit.counter.steps > 1),
                self.order(unit, kills),
            )

        for _ in range(self.due):
            taken[min((u for u in self.units if taken[u.id] < self._limit(u)), key=key).id] += 1
        return tuple(taken.elements())

    def read(self, order: tuple[Name, ...]) -> tuple[str, ...]:
        taken: Counter[str] = Counter()
        for name in order:
            ids = members(self.state, name)
            able = [u for u in self.units if u.id in ids and taken[u.id] < self._limit(u)]
            if not able:
                choices = ", ".join(unit.id for unit in self.units)
                raise Illegal(
                    f"{name.typed} cannot take that step", self.rule, f"choose from {choices}"
                )
            taken[min(able, key=lambda unit: (taken[unit.id], unit.damaged)).id] += 1
        if len(order) != self.due:
            raise Illegal(
                f"{self.due} steps are due, not {len(order)}", self.rule, "name a unit for each"
            )
        return tuple(taken.elements())

    def spell(self, answer: tuple[str, ...]) -> tuple[str, ...]:
        return (" ".join([self.verbs[0], *answer]),)

    @classmethod
    def policy(cls, words: Words, state: FleetState, side: str) -> LossPolicy:
        word = words.one_of("a way to choose", ("first", "concentrate", "spread"))
        whose = state.enemy(side) if cls.about_enemy else side
        return LossPolicy(
            read_names(words, state, whose) if word == "first" else (), word == "concentrate"
        )

    def subjects(self) -> list[str]:
        homes = [self.state.home(u) if u.base else u.carrier for u in self.units]
        return [unit.id for unit in self.units] + homes


class Victims(Losses):
    """The same choice, made by the units' enemy."""

    kind = "victims"
    about_enemy = True
    rule = "12.2"
    verbs = ("hit",)
    automatic = "sink what can be sunk, then the most valuable"
    policies = ("first UNITS",)

    def order(self, unit: Unit, kills: bool) -> Any:
        return not kills, -self.rank(unit)


UNHARMED: Final = "no effect"
DAMAGED: Final = "damaged"
SUNK: Final = "sunk"


def fate(unit: Unit, defense: int, result: int) -> Effect:
    """Half the Defense value, which is not rounded, damages a unit."""
    if 2 * result < defense:
        return UNHARMED
    return SUNK if result >= defense or unit.steps == 1 else DAMAGED


def flip(
    step: Step[Any], units: Iterable[str], remove: Callable[[Step[Any], Sequence[Unit], Fate], None]
) -> None:
    """A unit loses one step each time that it is named."""
    for id in units:
        unit = step.state.units[id]
        if unit.steps > 1:
            step.record(Damaged(id))
        elif not unit.gone:
            remove(step, [unit], "destroyed" if unit.kind == AIR else SUNK)
