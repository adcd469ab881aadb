"""6.2.4.5 An enemy ship or submarine attacks."""

from pbem.core.events import Modifier
from pbem.rules.spruance_leader.actions.modifiers import range_modifier
from pbem.rules.spruance_leader.components.cards import GUN, MISSILE, SUB, TORPEDO
from pbem.rules.spruance_leader.dice import HITS, card_roll
from pbem.rules.spruance_leader.encounter import damage
from pbem.rules.spruance_leader.encounter.defense import Threat, defend
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events import losses
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Enemy


def distance_to(state: State, enemy: Enemy, unit: str) -> int:
    if helicopter := state.helicopters.get(unit):
        return max(1, state.box.display.distance(enemy.cell, helicopter.cell))
    return state.range(enemy)


def band(state: State, enemy: Enemy, unit: str, weapon: str) -> str:
    """The card's column with the weapon's numbers at this range, or "" if it does not reach."""
    card, away = state.card(enemy), distance_to(state, enemy, unit)
    for column in (weapon, f"{weapon}_2"):
        reach = getattr(card, f"{column}_range", ())
        if reach and card.ladder(column) and reach[0] <= away <= reach[-1]:
            return column
    return ""


def weapon_for(state: State, enemy: Enemy, unit: str, snap: bool = False) -> str:
    """The first weapon on the card that reaches the unit. A gun takes no snap shot (6.2.4.1)."""
    weapons = [MISSILE] if unit in state.helicopters else [MISSILE, TORPEDO]
    return next((w for w in weapons + ([] if snap else [GUN]) if band(state, enemy, unit, w)), "")


def attack(step: Step, enemy: Enemy, unit: str, level: int, snap: bool = False) -> None:
    weapon = weapon_for(step.state, enemy, unit, snap)
    hits = fire(step, enemy, unit, level, weapon, 1 if snap else salvo(step, enemy, weapon))
    if unit in step.state.ships:
        damage.suffer(step, unit, weapon, hits, enemy.name)


def salvo(step: Step, enemy: Enemy, weapon: str) -> int:
    """The rounds that its card has it fire."""
    card, label = step.state.card(enemy), step.state.label(enemy.name)
    if weapon == GUN:
        return 1
    if not card.salvo_on:
        return card.salvo
    words = (f"fires {card.salvo}", f"fires {card.salvo + 1}")
    more = card_roll(step, f"{label}'s salvo", "6.2.4.5", card, "salvo_on", words, own=False)
    return card.salvo + more


def fire(step: Step, enemy: Enemy, unit: str, level: int, weapon: str, rounds: int) -> int:
    """Returns the hits. A helicopter is lost to one; a ship's damage is yet to be drawn."""
    state = step.state
    card, label = state.card(enemy), state.label(enemy.name)
    column = band(state, enemy, unit, weapon) or weapon
    azimuth = state.box.display.cells[enemy.cell].sub_bonus if enemy.kind == SUB else 0
    modifiers = [
        range_modifier(state, distance_to(state, enemy, unit)),
        Modifier(azimuth, "azimuth", "6.2.4.5"),
        Modifier(level, "detection level", "6.2.4.5"),
        Modifier(state.effect("enemy-attack"), "conditions", "6.1.6"),
    ]
    step.record(e.EnemyFired(enemy.name, label, unit, weapon, rounds))
    if unit in state.ships:
        threat = Threat(card.ladder(column), tuple(modifiers), rounds)
        defense, decoyed = defend(step, unit, weapon, enemy.name, threat)
        modifiers[2:2] = defense
        rounds -= decoyed
    elif weapon == MISSILE:
        modifiers.insert(2, Modifier(-state.defense(unit, "md"), "MD", "6.2.1"))
    purpose = f"{label}'s {weapon} at {unit}"
    hits = sum(
        card_roll(step, purpose, "6.2.4.5", card, column, HITS, modifiers, own=False)
        for _ in range(rounds)
    )
    if hits and unit in state.helicopters:
        step.record(losses.Lost(unit, "shot down"))
    return hits
