"""6.2.3 and 6.2.4 The enemy moves and acts."""

from pbem.core.components import source_of
from pbem.core.events import Modifier
from pbem.core.step import Cell
from pbem.rules.spruance_leader import air, damage
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader.box import REAL_SUBS
from pbem.rules.spruance_leader.cards import GUN, MISSILE, SHIP, SUB, TORPEDO, Card
from pbem.rules.spruance_leader.deeds import range_modifier
from pbem.rules.spruance_leader.defense import defend
from pbem.rules.spruance_leader.detection import reveal
from pbem.rules.spruance_leader.dice import FOUND, HITS, Table, d10, draw, ladder_roll
from pbem.rules.spruance_leader.formation import cup
from pbem.rules.spruance_leader.state import Enemy, State

SNAP_SHOT = 2  # the detection level that brings an attack at once


def chart_roll(step: Table, chart: str, enemy: Enemy, modifier: Modifier) -> str:
    """Roll on the Surface or Sub column of a chart."""
    column = "surface" if enemy.kind == SHIP else "sub"

    def read(total: int) -> Cell[str]:
        row = step.state.box.display.chart(chart, total)
        return Cell(row[column], row[column], source_of(row, column))

    purpose = f"{chart.replace('_', ' ')} of {step.state.label(enemy.name)}"
    return d10(step, purpose, modifier.rule, read, read(1).value, [modifier])


def _passes(
    step: Table,
    purpose: str,
    rule: str,
    number: int,
    words: tuple[str, str],
    card: Card,
    column: str,
) -> bool:
    return bool(ladder_roll(step, purpose, rule, (number,), words, (), card.source(column), False))


def move(step: Table, enemy: Enemy) -> None:
    state, display = step.state, step.state.box.display
    card, weather, away = state.card(enemy), state.weather, state.range(enemy)
    if enemy.deep and weather and away <= len(weather.rise) and weather.rise[away - 1]:
        purpose, words = f"{state.label(enemy.name)} at depth", ("stays deep", "rises")
        if _passes(step, purpose, "10.2.2", weather.rise[away - 1], words, weather, "rise"):
            step.record(e.EnemyMoved(enemy.name, enemy.cell))
            return
    result = chart_roll(step, "movement", enemy, Modifier(card.movement, "card", "6.2.3.2")).split()
    cell, closes = enemy.cell, ("close-1" in result) + 2 * ("close-2" in result)
    if "flank" in result:
        closes += enemy.kind == SUB and not display.flank(cell)
        cell = display.flank(cell) or cell
    for _ in range(closes):
        cell = display.cells[cell].inward or cell
    ping = "ping" in result and enemy.kind == SUB and card.type != "SSBN"
    snorkel = "snorkel" in result and card.type == "SSK"
    if (cell, ping, snorkel) != (enemy.cell, enemy.ping, enemy.snorkel):
        step.record(e.EnemyMoved(enemy.name, cell, ping, snorkel, enemy.deep))
    if ping and display.range(cell) <= 2:
        reveal(step, enemy.name)


def _distance(state: State, enemy: Enemy, unit: str) -> int:
    if helicopter := state.helicopters.get(unit):
        return max(1, state.box.display.distance(enemy.cell, helicopter.cell))
    return state.range(enemy)


def _weapon(state: State, enemy: Enemy, unit: str) -> str:
    """The first on the card that reaches the unit, if any does."""
    card, away = state.card(enemy), _distance(state, enemy, unit)
    for weapon in (MISSILE, GUN) if unit in state.helicopters else (MISSILE, TORPEDO, GUN):
        reach = getattr(card, f"{weapon}_range")
        if getattr(card, weapon) and reach and reach[0] <= away <= reach[-1]:
            return weapon
    return ""


def _victim(state: State, enemy: Enemy, contacts: dict[str, int]) -> str:
    """The highest position in reach; a helicopter ranks below every ship."""
    reached = [unit for unit in contacts if _weapon(state, enemy, unit)]
    return max(
        reached, key=lambda u: state.ships[u].position if u in state.ships else 0, default=""
    )


def _held(state: State, name: str) -> dict[str, int]:
    return {unit: level for (holder, unit), level in state.contacts.items() if holder == name}


def act(step: Table, name: str) -> None:
    """6.2.4.1: one branch only. An enemy acts once a turn, so its contacts are from earlier."""
    state = step.state
    enemy = state.enemies[name]
    card, label = state.card(enemy), state.label(name)
    if card.aircraft and air.can_fly(state, card.aircraft):
        words = ("no launch", "launches")
        if _passes(step, f"{label}'s aircraft", "6.2.4.6", card.launch, words, card, "launch"):
            air.raid(step, card.aircraft, card.squadrons, enemy.cell)
            if state.decided:
                return
    own = _held(state, name)
    if victim := _victim(state, enemy, own):
        attack(step, enemy, victim, own[victim])
        return
    shared: dict[str, int] = {}
    for other in state.present(SHIP) if enemy.kind == SHIP else ():
        for unit, level in _held(state, other.name).items():
            shared[unit] = max(level, shared.get(unit, 0))
    if (victim := _victim(state, enemy, shared)) and _in_command(step, enemy):
        attack(step, enemy, victim, shared[victim])
    else:
        _search(step, name)


def _in_command(step: Table, enemy: Enemy) -> bool:
    """6.2.4.4."""
    state = step.state
    assert state.fight
    modifiers = [
        Modifier(state.card(enemy).cc, "card", "6.2.4.4"),
        Modifier(state.effect("cc"), "conditions", "6.1.6"),
    ]
    purpose, words = f"CC for {state.label(enemy.name)}", ("not in command", "in command")
    return bool(
        ladder_roll(step, purpose, "6.2.4.4", (state.fight.cc,), words, modifiers, own=False)
    )


def _search(step: Table, name: str) -> None:
    """6.2.4.2 and 6.2.4.3. A sub that draws a helicopter draws again, so it never holds one."""
    state = step.state
    enemy = state.enemies[name]
    card = state.card(enemy)
    units = list(_held(state, name))
    if state.range(enemy) > _sensor(state, enemy)[1] and not any(
        h.in_cup for h in state.embarked() if enemy.kind == SHIP
    ):
        return
    counters = cup(state, helicopters=enemy.kind == SHIP)
    for _ in range(min(card.contacts - len(units), len(counters))):
        units.append(draw(step, f"a contact for {state.label(name)}", "6.2.4.2", counters))
        counters.remove(units[-1])
    found = [_detect(step, enemy, unit) for unit in dict.fromkeys(units)]
    if any(found):
        reveal(step, name, real=REAL_SUBS in state.options)
    firm = {unit: level for unit, level in _held(state, name).items() if level >= SNAP_SHOT}
    if victim := _victim(state, state.enemies[name], firm):
        attack(step, state.enemies[name], victim, firm[victim], single=True)


def _sensor(state: State, enemy: Enemy) -> tuple[str, int]:
    card = state.card(enemy)
    return ("active", card.active_reach) if enemy.ping else ("detect", card.detect_reach)


def _detect(step: Table, enemy: Enemy, unit: str) -> bool:
    state, markers = step.state, step.state.box.markers
    card, away = state.card(enemy), _distance(state, enemy, unit)
    sensor, reach = _sensor(state, enemy)
    if away > reach:
        return False
    heard = enemy.kind == SUB and bool(state.ships[unit].ping)
    weather = state.weather.ship if state.weather and enemy.kind == SHIP else 0
    modifiers = [
        range_modifier(state, away),
        Modifier(-state.defense(unit, "nm"), "NM", "6.2.4.3"),
        Modifier(-markers["Ping"].nm * heard, "ping", "6.2.2"),
        Modifier(markers["Snorkel"].detection * enemy.snorkel, "snorkel", "6.2.3.4"),
        Modifier(weather, state.sensor, "10.2.2"),
        Modifier(state.effect("enemy-detection"), "conditions", "6.1.6"),
    ]
    purpose, ladder = f"{state.label(enemy.name)} looks for {unit}", getattr(card, sensor)
    level = ladder_roll(
        step, purpose, "6.2.4.3", ladder, FOUND, modifiers, card.source(sensor), False
    )
    if level > state.contacts.get((enemy.name, unit), 0):
        step.record(e.ContactMade(enemy.name, unit, level))
    return bool(level)


def attack(step: Table, enemy: Enemy, unit: str, level: int, single: bool = False) -> None:
    """6.2.4.5."""
    state = step.state
    card, label, weapon = state.card(enemy), state.label(enemy.name), _weapon(state, enemy, unit)
    rounds = 1 if single or weapon == GUN else card.salvo
    if card.salvo_on and not single and weapon != GUN:
        words = (f"fires {rounds}", f"fires {rounds + 1}")
        rounds += _passes(
            step, f"{label}'s salvo", "6.2.4.5", card.salvo_on, words, card, "salvo_on"
        )
    step.record(e.EnemyFired(enemy.name, label, unit, weapon, rounds))
    if unit in state.helicopters:
        defense = [Modifier(-state.defense(unit, "md") * (weapon == MISSILE), "MD", "6.2.1")]
    else:
        defense, decoyed = defend(step, unit, weapon, enemy.name)
        rounds -= decoyed
    azimuth = state.box.display.cells[enemy.cell].sub_bonus * (enemy.kind == SUB)
    modifiers = [
        range_modifier(state, _distance(state, enemy, unit)),
        Modifier(azimuth, "azimuth", "6.2.4.5"),
        *defense,
        Modifier(level, "detection level", "6.2.4.5"),
        Modifier(state.effect("enemy-attack"), "conditions", "6.1.6"),
    ]
    purpose, ladder, source = (
        f"{label}'s {weapon} at {unit}",
        getattr(card, weapon),
        card.source(weapon),
    )
    hits = sum(
        ladder_roll(step, purpose, "6.2.4.5", ladder, HITS, modifiers, source, False)
        for _ in range(rounds)
    )
    if unit in state.ships:
        damage.suffer(step, unit, weapon, hits, enemy.name)
    elif hits:
        step.record(e.Lost(unit, "shot down"))
