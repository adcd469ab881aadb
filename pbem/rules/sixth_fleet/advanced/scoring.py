"""22.6 Victory Points in the advanced game."""

from collections import Counter
from fractions import Fraction

from pbem.core.events import GameEnded
from pbem.core.step import Step
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.sixth_fleet.advanced.events import Scored
from pbem.rules.sixth_fleet.advanced.victory_hexes import controller, hex_value
from pbem.rules.sixth_fleet.options import LENGTHS
from pbem.rules.sixth_fleet.scenario import SOVIET, US
from pbem.rules.sixth_fleet.state import State

TRACK = ("Start", "Negotiations Begin", "Negotiations Progress", "Armistice")
BEGIN, PROGRESS, ARMISTICE = 1, 2, 3
_DENIAL_COLUMNS = {BEGIN: "begin", PROGRESS: "progress", ARMISTICE: "armistice"}


def _divisor(state: State, box: int, side: str) -> int:
    advanced = state.theatre.scenario.advanced
    assert advanced
    if box == BEGIN:
        return 3 if state.uses("third-at-begin") else advanced.begin  # ruling R1
    if box == PROGRESS:
        return advanced.us_progress if side == US else advanced.soviet_progress
    return 1


def sea_denial(state: State, box: int) -> int:
    """Of a zone's columns, the one with the most allies applies (ruling R25)."""
    leaders = state.living(ships[0] for ships in state.groups.values())
    present = Counter(
        state.zone(unit.hex)
        for unit in (*state.find(SOVIET, SUBMARINE), *leaders)
        if unit.nation == "SO" and unit.hex not in state.bases
    )
    rates = {
        row["zone"]: int(row[_DENIAL_COLUMNS[box]])
        for row in sorted(state.theatre.charts["sea_denial"], key=lambda row: int(row["least"]))
        if state.chosen(LENGTHS) == row["length"]
        and sum(state.allies.get(n) == US for n in row["allies"].split()) >= int(row["least"])
    }
    return sum(rates.get(zone, 0) * count for zone, count in present.items())


def score_box(step: Step[State], box: int) -> None:
    state = step.state
    for hex, row in state.theatre.objectives.items():
        side = controller(state, hex)
        if side and (box == ARMISTICE or not state.uses("hexes-at-end")):  # ruling R16
            reason = f"{row['name']} at {TRACK[box]}"
            step.record(
                Scored(side, reason, hex_value(state, hex, side), _divisor(state, box, side))
            )
    if denied := sea_denial(state, box):
        step.record(Scored(SOVIET, f"sea denial at {TRACK[box]}", denied))


def bounty(state: State, unit: Unit) -> int:
    """What its enemy scores for destroying it."""
    type = "air" if unit.kind == AIR else "AA-landed" if unit.id in state.landed else unit.type
    rows = {row["type"]: row for row in state.theatre.charts["sinkings"]}
    row = rows.get(f"{unit.nation}-{type}") or rows[type]
    return int(row[state.enemy(unit.side)] or 0)


def victims(state: State, side: str) -> list[Unit]:
    enemy = state.enemy(side)
    return [u for u in state.units.values() if u.gone in ("sunk", "destroyed") and u.side == enemy]


def total(state: State, side: str) -> int:
    """Fractions are dropped last (ruling R99)."""
    banked = sum(Fraction(n, divisor) for whose, _, n, divisor in state.banked if whose == side)
    return int(banked) + sum(bounty(state, unit) for unit in victims(state, side))


def verdict(state: State) -> GameEnded:
    sides = state.sides
    points = {side: total(state, side) for side in sides}
    tally = f" (points: {', '.join(f'{sides[side]} {points[side]}' for side in sides)})"
    winner = max(sides, key=points.__getitem__)
    most, least = points[winner], points[state.enemy(winner)]
    if most == least:
        return GameEnded(None, f"Draw{tally}")
    decisive = most > 2 * least or (
        most == 2 * least and state.uses("double-is-decisive")
    )  # ruling R3
    level = "Decisive" if decisive else "Substantial" if 2 * most >= 3 * least else "Marginal"
    return GameEnded(winner, f"{level} {sides[winner]} victory{tally}")
