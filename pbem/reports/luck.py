"""Each side's dice against expectation. Every roll records what each face would have done."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor, sqrt
from statistics import fmean, mode, pvariance
from typing import Any, NamedTuple

from msgspec import Struct

from pbem.core.events import Rolled
from pbem.core.log.match import Match
from pbem.reports.papers import Papers

SPREAD = 1.96  # standard deviations: 19 games in 20
DRAWS = "draws"  # of cards and chits: any roll not made with the game's usual die
FEW = 10  # rolls; with fewer, the normal range is only rough


class Total(NamedTuple):
    what: str
    rolls: int
    total: int
    expected: float
    low: int  # of the normal range
    high: int


class Luck(Struct):
    side: str | None  # None for the rolls that are nobody's
    faces: dict[str, dict[int, int]]  # how often each face came up, by kind of die
    pips: list[Total]
    results: list[Total]  # the higher the better for the side

    def as_json(self) -> dict[str, Any]:
        pips, results = ([t._asdict() for t in totals] for totals in (self.pips, self.results))
        return {"side": self.side, "faces": self.faces, "pips": pips, "results": results}


def total(what: str, throws: Sequence[tuple[int, Sequence[int]]]) -> Total:
    """Each throw is its result, and all its equally likely results."""
    expected = sum(fmean(possible) for _, possible in throws)
    spread = SPREAD * sqrt(sum(pvariance(possible) for _, possible in throws))
    low = max(ceil(expected - spread), sum(min(possible) for _, possible in throws))
    high = min(floor(expected + spread), sum(max(possible) for _, possible in throws))
    return Total(what, len(throws), sum(got for got, _ in throws), round(expected, 1), low, high)


def reckon(match: Match[Any]) -> list[Luck]:
    rolls = [
        event
        for number, event in enumerate(match.events, 1)
        if isinstance(event, Rolled)
        and number not in match.void
        and event.number > len(match.created.scripted_dice)
    ]
    sides = dict.fromkeys([*match.created.sides, *(roll.side for roll in rolls)])
    usual = mode([roll.sides for roll in rolls] or [0])
    return [_luck(side, [roll for roll in rolls if roll.side == side], usual) for side in sides]


def _luck(side: str | None, rolls: list[Rolled], usual: int) -> Luck:
    dice: dict[str, list[tuple[int, Sequence[int]]]] = {}
    results: dict[str, list[tuple[int, Sequence[int]]]] = {}
    for roll in rolls:
        faces = range(roll.lowest, roll.lowest + roll.sides)
        die = f"{faces[0]}-{faces[-1]}" if roll.sides == usual else DRAWS
        dice.setdefault(die, []).append((roll.value, faces))
        if side and len(roll.scores) == roll.sides:
            table = roll.table.partition(" ")[0]
            kind = table if table[:1].isalpha() else f"Rule {roll.rule}"
            results.setdefault(kind, []).append(
                (roll.scores[roll.value - roll.lowest], roll.scores)
            )
    counts = {
        die: dict.fromkeys(throws[0][1], 0) | Counter(face for face, _ in throws)
        for die, throws in dice.items()
        if die != DRAWS
    }
    return Luck(
        side,
        counts,
        [total(die, throws) for die, throws in dice.items()],
        [total(kind, throws) for kind, throws in sorted(results.items())],
    )


def report(papers: Papers) -> str:
    return papers.render("luck.txt", lucks=reckon(papers.match), few=FEW)
