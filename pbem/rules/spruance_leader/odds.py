"""Exact chances, from the same numbers and modifiers that the rolls use."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product

from pbem.core.events import Modifier
from pbem.core.views import Odds
from pbem.rules.spruance_leader.components.cards import Numbers, met

Ways = Counter[int]
"""For each result, how many of the equally likely falls of the dice give it."""

D10 = range(1, 11)


def ways_of(
    ladder: Numbers, modifiers: Iterable[Modifier] = (), faces: Sequence[int] = D10
) -> Ways:
    """How many of a ladder's numbers one roll meets."""
    shift = sum(modifier.value for modifier in modifiers)
    return Counter(met(ladder, face + shift) for face in faces)


def added(rolls: Iterable[Ways], most: int = 99) -> Ways:
    """The total of independent rolls. Any total above `most` counts as that."""
    totals = Counter({0: 1})
    for roll in rolls:
        before, totals = totals, Counter()
        for (so_far, ways), (result, more) in product(before.items(), roll.items()):
            totals[min(so_far + result, most)] += ways * more
    return totals


def only_if(faces: int, roll: Ways) -> Ways:
    """A roll that is made only on so many faces of another die, and otherwise gives 0."""
    ways = Counter({result: count * faces for result, count in roll.items()})
    ways[0] += (len(D10) - faces) * roll.total()
    return ways


def mean(ways: Ways, value: Callable[[int], float] = float) -> float:
    return sum(value(result) * count for result, count in ways.items()) / ways.total()


def odds_of(subject: str, ways: Ways, words: Callable[[int], str]) -> Odds:
    chances = ((n, Fraction(count, ways.total())) for n, count in sorted(ways.items()) if count)
    return Odds(subject, tuple((words(n), p.numerator, p.denominator) for n, p in chances))


def hit_odds(subject: str, ways: Ways, fatal: int | None = None) -> Odds:
    """`fatal` is the number of hits that destroys the subject."""
    words = {0: "no hit", 1: "1 hit", fatal: "destroyed"}
    return odds_of(subject, ways, lambda hits: words.get(hits, f"{hits} hits"))
