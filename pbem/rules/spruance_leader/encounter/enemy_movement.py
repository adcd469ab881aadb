"""6.2.3 The enemy moves."""

from pbem.core.components import source_of
from pbem.core.events import Modifier
from pbem.core.step import Cell
from pbem.rules.spruance_leader.actions.detection import reveal
from pbem.rules.spruance_leader.components.cards import SHIP, SUB
from pbem.rules.spruance_leader.dice import d10, ladder_roll
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.state import Step
from pbem.rules.spruance_leader.units import Enemy


def chart_roll(step: Step, chart: str, enemy: Enemy, modifier: Modifier) -> str:
    """Roll on the Surface or Sub column of a chart."""
    column = "surface" if enemy.kind == SHIP else "sub"

    def read(total: int) -> Cell[str]:
        row = step.state.box.display.chart(chart, total)
        return Cell(row[column], row[column], source_of(row, column))

    purpose = f"{chart.replace('_', ' ')} of {step.state.label(enemy.name)}"
    return d10(step, purpose, modifier.rule, read, read(1).value, [modifier])


def _rises(step: Step, sub: Enemy) -> bool:
    """10.2.2: the sensor card has a number for each range at which a deep submarine may rise."""
    card, away = step.state.sensor_card, step.state.range(sub)
    if not (card and any(number := card.rise[away - 1 : away])):
        return False
    purpose, words = f"{step.state.label(sub.name)} at depth", ("stays deep", "rises")
    source = card.source("rise")
    return bool(ladder_roll(step, purpose, "10.2.2", number, words, source=source, own=False))


def move(step: Step, enemy: Enemy) -> None:
    state, display = step.state, step.state.box.display
    card = state.card(enemy)
    if enemy.deep and _rises(step, enemy):
        step.record(e.EnemyMoved(enemy.name, enemy.cell))
        return
    result = chart_roll(step, "movement", enemy, Modifier(card.movement, "card", "6.2.3.2")).split()
    cell, closes = enemy.cell, sum(n for n in (1, 2) if f"close-{n}" in result)
    if "flank" in result:
        if display.flank(cell):
            cell = display.flank(cell)
        elif enemy.kind == SUB:  # at the edge it closes instead
            closes += 1
    for _ in range(closes):
        cell = display.cells[cell].inward or cell
    ping = "ping" in result and enemy.kind == SUB and card.type != "SSBN"
    snorkel = "snorkel" in result and card.type == "SSK"
    if (cell, ping, snorkel) != (enemy.cell, enemy.ping, enemy.snorkel):
        step.record(e.EnemyMoved(enemy.name, cell, ping, snorkel, enemy.deep))
    if ping and display.range(cell) <= 2:
        reveal(step, enemy.name)
