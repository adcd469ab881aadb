"""6.2.1 and 6.2.2 Detecting the enemy, and finding out what an unknown submarine is."""

from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround
from pbem.core.events import Modifier
from pbem.core.odds import chances
from pbem.core.step import Cell
from pbem.core.views import Odds
from pbem.rules.spruance_leader import deeds
from pbem.rules.spruance_leader.aircrew import one_action
from pbem.rules.spruance_leader.battle_events import Acted, Detected, EnemyGone, Pinged
from pbem.rules.spruance_leader.cards import SHIP, SONOBUOY, SUB, Numbers
from pbem.rules.spruance_leader.decks import deal
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.dice import FOUND, Table, d10, ladder_roll
from pbem.rules.spruance_leader.ordnance import carries
from pbem.rules.spruance_leader.state import Enemy, State

FOCUS_DETECT = 3
ACTIVE, DEEP = "active", "deep"


class Look(NamedTuple):
    """One detection roll."""

    who: str
    enemy: str
    ladder: Numbers
    modifiers: list[Modifier]
    source: str
    rule: str = "6.2.2"


def roll(step: Table, look: Look) -> int:
    purpose = f"{look.who} looks for {step.state.label(look.enemy)}"
    return ladder_roll(step, purpose, look.rule, look.ladder, FOUND, look.modifiers, look.source)


def odds(step: Table, look: Look) -> list[Odds]:
    found = sorted(chances(step, lambda branch: roll(branch, look)).items())
    listed = tuple((FOUND[level], p.numerator, p.denominator) for level, p in found)
    return [Odds(step.state.label(look.enemy), listed)]


def attempt(step: Table, look: Look) -> None:
    """Levels are not cumulative: the higher stands."""
    step.preview(lambda: odds(step, look))
    step.unsettle(enemy_only=True)
    level = roll(step, look)
    if level > (step.state.enemies[look.enemy].level or 0):
        step.record(Detected(look.enemy, level))
        reveal(step, look.enemy)


def reveal(step: Table, name: str, real: bool = False) -> None:
    """6.1.3.3. A real boat keeps the counter's place, markers and contacts."""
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


def layer(state: State, enemy: Enemy, deep: bool) -> Modifier:
    """10.2.2: for a sensor on the other side of the thermal layer."""
    crossing = state.weather.layer if state.weather and deep != enemy.deep else 0
    return Modifier(crossing, "thermal layer", "10.2.2")


def held(enemy: Enemy) -> Modifier:
    return Modifier(enemy.level or 0, "detection level", "6.2.2")


def buoy_check(step: Table, cell: str, deep: bool) -> None:
    """6.2.1."""
    state, buoy = step.state, step.state.box.ordnance[SONOBUOY]
    for enemy in state.present(SUB):
        if enemy.cell == cell:
            modifiers = [*noise(state, enemy), layer(state, enemy, deep)]
            who = f"the sonobuoy in {cell}"
            attempt(
                step, Look(who, enemy.name, buoy.attack, modifiers, buoy.source("attack"), "6.2.1")
            )


def _environment(state: State, deed: Deed, enemy: Enemy) -> list[Modifier]:
    """10.2.2."""
    card = state.weather
    if card is None:
        return []
    if enemy.kind == SHIP:
        return [Modifier(card.ship, card.name, "10.2.2")]
    if ACTIVE in deed.tags:
        return [layer(state, enemy, False)]
    towed = enemy.deep and "towed" in state.box.ships[deed.unit].traits
    by_range = card.towed if towed else card.above
    value = by_range[min(state.range(enemy), len(by_range)) - 1]
    return [Modifier(value, card.name, "10.2.2"), layer(state, enemy, towed)]


def look_of(state: State, deed: Deed) -> Look:
    """Raises if the sensor cannot be used on that enemy."""
    enemy, unit = state.enemies[deed.target], deed.unit
    card = state.box.helicopters.get(unit) or state.box.ships[unit]
    sensor = "radar" if enemy.kind == SHIP else ACTIVE if ACTIVE in deed.tags else "passive"
    if enemy.kind == SHIP and ACTIVE in deed.tags:
        raise Illegal("sonar is used only against submarines", "6.2.2")
    if not getattr(card, sensor, ()):
        fix = "a helicopter finds subs with `fly`, `dip` or `buoy`" * (unit in state.helicopters)
        raise Illegal(f"{unit} has no {sensor} sensor", "6.2.2", fix)
    if state.suffers(unit, "radar" if enemy.kind == SHIP else "sonar"):
        raise Illegal(f"that sensor of {unit} is damaged", "6.2.4.5", "`repair` it")
    away = deeds.distance(state, unit, enemy.cell)
    further = deeds.skill_modifier(state, deed, "Sub Focus").value * (enemy.kind == SUB)
    reach = getattr(card, f"{sensor}_reach") + further
    if away > reach and not (state.weather and sensor == "passive"):
        raise NoGround(f"{enemy.name} is at range {away}, and {unit} reaches {reach}", "6.2.2")
    screening = unit in state.ships and deeds.is_fast(state, unit)
    condition = state.effect("detection" if enemy.kind == SHIP else "sub-detection")
    modifiers = [
        *deeds.crew_modifiers(state, unit, enemy.kind),
        deeds.range_modifier(state, away),
        held(enemy),
        Modifier(int(screening), "screening", "4.1.6"),
        *noise(state, enemy),
        Modifier(state.card(enemy).damaged_detection * bool(enemy.hits), "damaged", "6.2.2"),
        *_environment(state, deed, enemy),
        Modifier(FOCUS_DETECT * bool(deed.partner), "Focus Detect", "6.2.2"),
        deeds.bonus_modifier(state, deed, "sub-detection"),
        deeds.skill_modifier(state, deed, "Alert"),
        Modifier(condition, "conditions", "6.1.6"),
    ]
    return Look(unit, enemy.name, getattr(card, sensor), modifiers, card.source(sensor))


def cost(state: State, deed: Deed) -> Acted:
    special = "sub-detection" if deed.target.startswith(SUB) else ""
    skills = ["Alert", "Sub Focus"] if special else ["Alert"]
    if not deed.partner:
        return one_action(state, deed, special, skills)
    deeds.require_general(state, "focus-detect")
    if deed.partner == deed.unit:
        raise Illegal("Focus Detect takes two ships", "6.2.2")
    return deeds.spend(state, deed, [deed.unit, deed.partner], 1, 0, special, skills)


def choose(state: State, order: Deed) -> Deed:
    """Left open, it is the enemy that matters most, is in reach of a weapon and not yet held."""

    def worth(deed: Deed) -> float:
        enemy, look = state.enemies[deed.target], look_of(state, deed)
        weapons = (
            state.box.ordnance[weapon]
            for ship in state.warships()
            for weapon in carries(state, ship.name)
            if state.rounds(ship.name, weapon)
        )
        reached = any(
            w.against == enemy.kind and state.range(enemy) <= w.max_range for w in weapons
        )
        weight = (
            (1 + 4 * state.needed(enemy)) * (1 + 3 * reached) / (1 if enemy.level is None else 4)
        )
        return weight * deeds.chance(look.ladder[enemy.level or 0 :], look.modifiers)

    units = [order.unit] if order.unit else [ship.name for ship in state.warships()]
    options = (
        order._replace(unit=unit, target=enemy.name)
        for enemy in deeds.enemies(state, order)
        for unit in units
    )
    return deeds.best(options, lambda deed: (cost(state, deed), look_of(state, deed)), worth)


def perform(step: Table, deed: Deed) -> None:
    if ACTIVE in deed.tags:
        step.record(Pinged(deed.unit))
    attempt(step, look_of(step.state, deed))
