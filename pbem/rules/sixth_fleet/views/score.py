"""How each side's score is made up."""

from collections import Counter
from collections.abc import Iterator

from pbem.core.views import Listing
from pbem.rules.fleet import victory as terms
from pbem.rules.fleet.scenario import Occasion
from pbem.rules.fleet.state import UNPLACED
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import victory
from pbem.rules.sixth_fleet.advanced import scoring
from pbem.rules.sixth_fleet.state import State


def score(state: State) -> Iterator[Listing]:
    scenario = state.theatre.scenario
    levels = [
        (
            level.result,
            "otherwise"
            if level.least is None
            else f"from {level.least + scenario.victory.handicap}",
        )
        for level in scenario.victory.levels
    ]
    if state.advanced:
        levels = [
            ("`show sinkings`, `show victory hexes` and `show sea denial`", "give the points")
        ]
    counted = state.sides.get(scenario.victory.score, "US less Soviet")
    by_points = victory.scorers(state) and not state.advanced
    note = f"The levels go by {counted} points." if by_points else ""
    yield Listing(
        "Victory", ((scenario.aim,), *levels) if scenario.aim else tuple(levels), note=note
    )
    for side in victory.scorers(state):
        note = "" if state.advanced else _outlook(state, side)
        rows = tuple(worksheet(state, side))
        yield Listing(f"{state.sides[side]} score", rows, ("For", "", "Points"), note)


def worksheet(state: State, side: str) -> Iterator[tuple[str, ...]]:
    for whose, reason, points, divisor in state.banked:
        if whose == side:
            yield (
                reason,
                f"{points} x 1/{divisor}" if divisor > 1 else "",
                f"{points / divisor:.4g}",
            )
    if state.advanced:
        lost = Counter((u.type, scoring.bounty(state, u)) for u in scoring.victims(state, side))
        for (type, each), count in lost.items():
            yield f"{type} destroyed", f"{count} x {each}", str(count * each)
    else:
        for n, base in enumerate(state.raids):
            if points := victory.raid_worth(state, side, base, state.raids[:n]):
                yield base, "hit", str(points)
        for unit in state.units.values():
            if points := victory.earned(state, side, unit):
                yield unit.id, _deed(unit), str(points)
    if side in victory.scorers(state):
        yield "Total", "", str(victory.score_of(state, side))


def _deed(unit: Unit) -> str:
    if unit.gone:
        return "left the map" if unit.gone == "removed" else unit.gone
    return "damaged, or where she is now" if unit.damaged else "where she is now"


def most(state: State, side: str) -> int:
    """If every unit met the fate that pays the side best. Raids still to come are left out."""
    gains = (_best(state, side, u) - victory.earned(state, side, u) for u in _to_play(state))
    return victory.score_of(state, side) + sum(gains)


def _to_play(state: State) -> list[Unit]:
    return [
        u for u in state.units.values() if not u.gone or (u.gone == UNPLACED and u.id in state.due)
    ]


def _best(state: State, side: str, unit: Unit) -> int:
    def worth(when: Occasion) -> int:
        return terms.worth(state, side, unit, when)

    stations = (a.points for a in terms.awards(state, side, "stationed") if terms.covers(a, unit))
    hurt = worth("damaged") if unit.damaged else max(worth("damaged"), 0)
    exits = (award.points for award in terms.fitting(state, side, unit, "reached"))
    return max(worth("sunk"), hurt + max(stations, default=0), *filter(None, exits))


def _outlook(state: State, side: str) -> str:
    raids = max((award.points for award in terms.awards(state, side, "raided")), default=0)
    more = f", and up to {raids} more for each further hit on a base" if raids else ""
    return (
        f"With no regard to time or distance, the most that it can be is {most(state, side)}{more}."
    )
