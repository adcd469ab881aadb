"""6.2.4.1 to 6.2.4.4 What an enemy ship or submarine does with its turn."""

from pbem.core.events import Modifier
from pbem.rules.spruance_leader.actions.detection import reveal
from pbem.rules.spruance_leader.actions.modifiers import range_modifier
from pbem.rules.spruance_leader.campaign.formation import cup
from pbem.rules.spruance_leader.components.cards import SHIP, SUB
from pbem.rules.spruance_leader.dice import FOUND, card_roll, draw, ladder_roll
from pbem.rules.spruance_leader.encounter import air_raid
from pbem.rules.spruance_leader.encounter.enemy_attacks import attack, distance_to, weapon_for
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Enemy

SNAP_SHOT = 2  # the detection level that brings an attack at once


def _victim(state: State, enemy: Enemy, contacts: dict[str, int], snap: bool = False) -> str:
    """The highest position in reach; a helicopter ranks below every ship."""
    reached = [unit for unit in contacts if weapon_for(state, enemy, unit, snap)]
    return max(
        reached, key=lambda u: state.ships[u].position if u in state.ships else 0, default=""
    )


def _held(state: State, name: str) -> dict[str, int]:
    return {unit: level for (holder, unit), level in state.contacts.items() if holder == name}


def act(step: Step, name: str) -> None:
    """6.2.4.1: an enemy attacks its own contact, or else another ship's, or else searches."""
    state = step.state
    enemy = state.enemies[name]
    card, label = state.card(enemy), state.label(name)
    if card.aircraft and air_raid.can_fly(state, card.aircraft):
        words = ("no launch", "launches")
        if card_roll(step, f"{label}'s aircraft", "6.2.4.6", card, "launch", words, own=False):
            air_raid.raid(step, card.aircraft, card.squadrons, enemy.cell)
            if state.decided or state.enemies[name].gone:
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


def _in_command(step: Step, enemy: Enemy) -> bool:
    """6.2.4.4: a ship needs a CC roll to use the contacts of other ships."""
    state = step.state
    assert state.fight
    modifiers = [
        Modifier(state.card(enemy).cc, "card", "6.2.4.4"),
        Modifier(state.effect("cc"), "conditions", "6.1.6"),
    ]
    purpose, words = f"CC for {state.label(enemy.name)}", ("not in command", "in command")
    return ladder_roll(step, purpose, "6.2.4.4", (state.fight.cc,), words, modifiers, own=False) > 0


def _search(step: Step, name: str) -> None:
    """6.2.4.2 and 6.2.4.3: draw contacts and roll for each. A sub never holds a helicopter."""
    state = step.state
    enemy = state.enemies[name]
    card = state.card(enemy)
    units = list(_held(state, name))
    _, reach = _sensor(state, enemy)
    helicopter_up = enemy.kind == SHIP and any(h.in_cup for h in state.embarked())
    if state.range(enemy) > reach and not helicopter_up:
        return
    counters = cup(state, helicopters=enemy.kind == SHIP)
    for _ in range(min(card.contacts - len(units), len(counters))):
        units.append(draw(step, f"a contact for {state.label(name)}", "6.2.4.2", counters))
        counters.remove(units[-1])
    found = [_detect(step, enemy, unit) for unit in dict.fromkeys(units)]
    if any(found):
        reveal(step, name, real="real-subs" in state.options)
    firm = {unit: level for unit, level in _held(state, name).items() if level >= SNAP_SHOT}
    if victim := _victim(state, state.enemies[name], firm, snap=True):
        attack(step, state.enemies[name], victim, firm[victim], snap=True)


def _sensor(state: State, enemy: Enemy) -> tuple[str, int]:
    card = state.card(enemy)
    return ("active", card.active_reach) if enemy.ping else ("detect", card.detect_reach)


def _detect(step: Step, enemy: Enemy, unit: str) -> bool:
    state, markers = step.state, step.state.box.markers
    card, away = state.card(enemy), distance_to(state, enemy, unit)
    sensor, reach = _sensor(state, enemy)
    if away > reach:
        return False
    heard = enemy.kind == SUB and bool(state.ships[unit].ping)
    environment = state.sensor_card.ship if state.sensor_card and enemy.kind == SHIP else 0
    modifiers = [
        range_modifier(state, away),
        Modifier(-state.defense(unit, "nm"), "NM", "6.2.4.3"),
        Modifier(-markers["Ping"].nm if heard else 0, "ping", "6.2.2"),
        Modifier(markers["Snorkel"].detection if enemy.snorkel else 0, "snorkel", "6.2.3.4"),
        Modifier(environment, state.sensor, "10.2.2"),
        Modifier(state.effect("enemy-detection"), "conditions", "6.1.6"),
    ]
    purpose = f"{state.label(enemy.name)} looks for {unit}"
    level = card_roll(step, purpose, "6.2.4.3", card, sensor, FOUND, modifiers, own=False)
    if level > state.contacts.get((enemy.name, unit), 0):
        step.record(e.ContactMade(enemy.name, unit, level))
    return bool(level)
