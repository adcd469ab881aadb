"""Rolling on the advanced game's tables."""

from collections.abc import Sequence

from pbem.core.events import Modifier
from pbem.core.step import Step
from pbem.rules.fleet.dice import look_up
from pbem.rules.sixth_fleet.state import State


def consult(
    step: Step[State],
    table: str,
    column: str,
    purpose: str,
    rule: str,
    quiet: str,
    side: str | None = None,
    modifiers: Sequence[Modifier] = (),
) -> str:
    chart = [row for row in step.state.theatre.charts[table] if row.get("side", side) == side]
    return look_up(step, chart, column, purpose, rule, quiet, side, modifiers)
