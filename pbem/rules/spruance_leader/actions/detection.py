"""6.2.1 and 6.2.2 Detecting the enemy, and finding out what an unknown submarine is."""

from functools import partial
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround
from pbem.core.events import Modifier
from pbem.core.step import Cell
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions.action import Action, best, enemies_meant
from pbem.rules.spruance_leader.actions.costs import is_fast, one_action, require_general, spend
from pbem.rules.spruance_leader.actions.modifiers import (
    bonus_modifier,
    crew_modifiers,
    distance,
    level_modifier,
    range_modifier,
    skill_modifier,
)
from pbem.rules.spruance_leader.components.cards import SHIP, SONOBUOY, SUB, Card
from pbem.rules.spruance_leader.dice import FOUND, card_roll, d10
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter.decks import deal
from pbem.rules.spruance_leader.events.battle import Acted, Detected, EnemyGone, Pinged
from pbem.rules.spruance_leader.odds import Ways, mean, odds_of, ways_of
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Enemy, kind_of

FOCUS_DETECT = 3
ACTIVE, DEEP = "active", "deep"


class Look(NamedTuple):
    """One detection roll."""

    who: str
    enemy: str
    card: Card
    sensor: str  # the card's column
    modifiers: list[Modifier]
    rule: str = "6.2.2"


def _roll(step: Step, look: Look) -> int:
    purpose = f"{look.who} looks for {step.state.label(look.enemy)}"
    return card_roll(step, purpose, look.rule, look.card, look.sensor, FOUND, look.modifiers)


def ways(look: Look) -> Ways:
    """The detection level that the roll gives."""
    return ways_of(look.card.ladder(look.sensor), look.modifiers)


def look_odds(state: State, look: Look) -> list[Odds]:
    return [odds_of(state.label(look.enemy), ways(look), FOUND.__getitem__)]


def odds(state: State, action: Action) -> list[Odds]:
    return look_odds(state, look_of(state, action))


def attempt(step: Step, look: Look) -> None:
    """Levels are not cumulative: the higher stands."""
    step.preview(lambda: look_odds(step.state, look))
    step.unsettle(enemy_only=True)
    level = _roll(step, look)
    if level > (step.state.enemies[look.enemy].level or 0):
        step.record(Detected(look.enemy, level))
        reveal(step, look.enemy)


def reveal(step: Step, name: str, real: bool = False) -> None:
    """6.1.3.3: roll for what an unknown is. A real boat keeps its place, markers and contacts."""
    state = step.state
    card, label = state.card(state.enemies[name]), state.label(name)
    if card.kind != "unknown":
        return

    def read(face: int) -> Cell[str]:
        what = "nothing" if face <= card.nothing else "neutral" if face <= card.neutral else "enemy"
        return Cell(what, what, card.source("nothing"))

    step.unsettle(enemy_only=True)
    what = "enemy" if real else d10(step, f"what {label} is", "6.1.3.3", read, "enemy")
    if what != "enemy":
        step.record(EnemyGone(name, label, what))
    elif not deal(step, SUB, name=name):
        step.record(EnemyGone(name, label, "nothing"))
    else:
        cards.show(step, (state.label(name), state.card(state.enemies[name]).text))


def noise(state: State, enemy: Enemy) -> list[Modifier]:
    """The target's NM, as its markers alter it."""
    markers = state.box.markers
    modifiers = [Modifier(-state.card(enemy).nm, "NM", "6.2.1")]
    for marker, marked, rule in (
        ("Ping", enemy.ping, "6.2.3.3"),
        ("Snorkel", enemy.snorkel, "6.2.3.4"),
        ("Neutral", enemy.cell in state.neutrals, "6.1.3.3"),
    ):
        if marked and enemy.kind == SUB:
            modifiers.append(Modifier(-markers[marker].nm, marker.lower(), rule))
    return modifiers


def conditions(state: State, enemy: Enemy) -> Modifier:
    """6.1.6: what the cards in play add to a roll to detect it."""
    effect = state.effect("detection" if enemy.kind == SHIP else "sub-detection")
    return Modifier(effect, "conditions", "6.1.6")


def layer(state: State, enemy: Enemy, deep: bool) -> Modifier:
    """10.2.2: the modifier for a sensor on the other side of the thermal layer."""
    crossing = state.sensor_card.layer if state.sensor_card and deep != enemy.deep else 0
    return Modifier(crossing, "thermal layer", "10.2.2")


def buoy_looks(state: State, cell: str, deep: bool) -> list[Look]:
    """6.2.1: a sonobuoy listens for each submarine in its cell."""
    who, buoy = f"the sonobuoy in {cell}", state.box.ordnance[SONOBUOY]
    looks = []
    for sub in (sub for sub in state.present(SUB) if sub.cell == cell):
        modifiers = [*noise(state, sub), layer(state, sub, deep), conditions(state, sub)]
        looks.append(Look(who, sub.name, buoy, "attack", modifiers, "6.2.1"))
    return looks


def buoy_check(step: Step, cell: str, deep: bool) -> None:
    for look in buoy_looks(step.state, cell, deep):
        attempt(step, look)


def _environment(state: State, action: Action, enemy: Enemy) -> list[Modifier]:
    """10.2.2: what the sensor card does to a look."""
    card = state.sensor_card
    if card is None:
        return []
    if enemy.kind == SHIP:
        return [Modifier(card.ship, card.name, "10.2.2")]
    if ACTIVE in action.tags:
        return [layer(state, enemy, False)]
    towed = enemy.deep and "towed" in state.box.ships[action.unit].traits
    by_range = card.towed if towed else card.above
    value = by_range[min(state.range(enemy), len(by_range)) - 1]
    return [Modifier(value, card.name, "10.2.2"), layer(state, enemy, towed)]


def look_of(state: State, action: Action) -> Look:
    """The roll that a `detect` makes. Raises if the sensor cannot be used on that enemy."""
    enemy, unit = state.enemies[action.target], action.unit
    card = state.box.helicopters.get(unit) or state.box.ships[unit]
    sensor = "radar" if enemy.kind == SHIP else ACTIVE if ACTIVE in action.tags else "passive"
    if enemy.kind == SHIP and ACTIVE in action.tags:
        raise Illegal("sonar is used only against submarines", "6.2.2")
    if not getattr(card, sensor, ()):
        fix = (
            ""
            if unit in state.ships
            else "a helicopter finds subs with `hunt`, `fly`, `dip` or `buoy`"
        )
        raise Illegal(f"{unit} has no {sensor} sensor", "6.2.2", fix)
    if state.suffers(unit, "radar" if enemy.kind == SHIP else "sonar"):
        raise Illegal(f"that sensor of {unit} is damaged", "6.2.4.5", "`repair` it")
    away = distance(state, unit, enemy.cell)
    further = skill_modifier(state, action, "Sub Focus").value if enemy.kind == SUB else 0
    reach = getattr(card, f"{sensor}_reach") + further
    if away > reach and not (state.sensor_card and sensor == "passive"):
        raise NoGround(f"{enemy.name} is at range {away}, and {unit} reaches {reach}", "6.2.2")
    screening = unit in state.ships and is_fast(state, unit)
    modifiers = [
        *crew_modifiers(state, unit, enemy.kind),
        range_modifier(state, away),
        level_modifier(enemy),
        Modifier(1 if screening else 0, "screening", "4.1.6"),
        *noise(state, enemy),
        Modifier(state.card(enemy).damaged_detection if enemy.hits else 0, "damaged", "6.2.2"),
        *_environment(state, action, enemy),
        Modifier(FOCUS_DETECT if action.partner else 0, "Focus Detect", "6.2.2"),
        bonus_modifier(state, action, "sub-detection"),
        skill_modifier(state, action, "Alert"),
        conditions(state, enemy),
    ]
    return Look(unit, enemy.name, card, sensor, modifiers)


def cost(state: State, action: Action) -> Acted:
    special = "sub-detection" if kind_of(action.target) == SUB else ""
    skills = ["Alert", "Sub Focus"] if special else ["Alert"]
    if not action.partner:
        return one_action(state, action, special, skills)
    require_general(state, "focus-detect")
    if action.partner == action.unit:
        raise Illegal("Focus Detect takes two ships", "6.2.2")
    ships = [action.unit, action.partner]
    return spend(state, action, ships, commands=1, special=special, skills=skills)


def worth(state: State, action: Action) -> float:
    """A look is worth most at an enemy that must be sunk, is in reach and is not yet detected."""
    enemy, look = state.enemies[action.target], look_of(state, action)
    weapons = (
        state.box.ordnance[weapon]
        for ship in state.warships()
        for weapon in state.box.carries(ship.name)
        if state.rounds(ship.name, weapon)
    )
    reached = any(w.against == enemy.kind and state.range(enemy) <= w.max_range for w in weapons)
    weight = (5 if state.needed(enemy) else 1) * (4 if reached else 1)
    weight *= 4 if enemy.level is None else 1
    higher = look.card.ladder(look.sensor)[enemy.level or 0 :]
    return weight * mean(ways_of(higher, look.modifiers))


def choose(state: State, order: Action) -> Action:
    units = [order.unit] if order.unit else [ship.name for ship in state.warships()]
    options = (
        order._replace(unit=unit, target=enemy.name)
        for enemy in enemies_meant(state, order)
        for unit in units
    )
    return best(
        options, lambda action: (cost(state, action), look_of(state, action)), partial(worth, state)
    )


def perform(step: Step, action: Action) -> None:
    if ACTIVE in action.tags:
        step.record(Pinged(action.unit))
    attempt(step, look_of(step.state, action))
