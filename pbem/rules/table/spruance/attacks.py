"""`attack ENEMY with UNIT`: the task force fires at a card (6.2.2, 7.2.2)."""

from pbem.core.errors import Illegal, Unreadable
from pbem.core.events import Play
from pbem.core.state import clone
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions import attacks
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.actions.weapons import VLS_SALVO
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.events import battle as b
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Enemy, Squadron
from pbem.rules.table.arena import Arena
from pbem.rules.table.facts import require_number
from pbem.rules.table.orders import Perform
from pbem.rules.table.spruance.names import (
    enemy_cards,
    read_armed,
    read_fact,
    read_name,
    read_rounds,
    require_left,
    vessels,
)

_KEPT = (b.Expended, e.Learned)


class Struck(Play, frozen=True):
    topic = "table.struck/1"
    target: str
    hits: int
    destroyed: bool


def read_own_attack(state: State, words: Words) -> Perform:
    box, facts = state.box, dict[str, int]()
    card = read_name(
        words,
        [*enemy_cards(box), *state.ships, *state.helicopters],
        "an enemy card or one of your units",
    )
    words.one_of("`with` and the attacker", ["with"])
    unit = read_armed(state, words)
    weapon, count = read_rounds(state, words)
    while words:
        fact = words.one_of("part of an attack", ("range", "level", "hits", "modifier"))
        facts[fact] = read_fact(words, fact)
    flying, count, hits = card not in vessels(box), count or 1, facts.get("hits", 0)
    kind = c.AIR if flying else box.enemies[card].kind
    if "range" not in facts:
        raise Unreadable("the range is missing")
    if not flying:
        require_number(facts, "level", 0, 3)
    if kind != (c.SHIP if weapon == c.GUN else box.ordnance[weapon].against):
        raise Illegal(f"{weapon} cannot be used against {card}", "4.1.9.1")
    if flying and unit in state.helicopters:
        raise Illegal("helicopters take no part in an air raid", "7.2.2")
    if weapon == c.GUN and not (unit in state.ships and box.ships[unit].gun):
        raise Illegal(f"{unit} has no gun", "4.1.9.1")
    if count > (most := 1 if weapon == c.GUN else VLS_SALVO):
        raise Illegal(f"one attack fires at most {most} {weapon}", "6.2.2")
    if hits >= (2 if flying else box.enemies[card].damage):
        raise Illegal(f"{card} would be destroyed already with {hits} hits")
    if weapon != c.GUN:
        require_left(state, unit, weapon, count)
    display = box.display
    cell = next(
        (cell for cell in (FORCE, *display.cells) if display.range(cell) == facts["range"]), None
    )
    if cell is None or not (facts["range"] or unit in state.helicopters):
        raise Illegal(f"the range is from 1 to {display.edge}, or 0 for a helicopter")
    name = f"{kind} 1"

    def perform(step: Step) -> None:
        arena = clone(step.state)
        if flying:
            arena.squadrons = {name: Squadron(name, card, cell, 2 - hits)}
        else:
            arena.enemies = {name: Enemy(name, card, cell, hits, facts["level"])}
        if unit in arena.helicopters:
            arena.change(unit, cell=FORCE)
        arena.conditions = {"attack": facts.get("modifier", 0) - arena.effect("attack")}
        attacks.perform(Arena(step, arena, _KEPT), Action("attack", unit, name, weapon, count))
        if enemy := arena.enemies.get(name):
            step.record(Struck(card, enemy.hits, bool(enemy.gone)))
        else:
            left = arena.squadrons[name].strength if name in arena.squadrons else 0
            step.record(Struck(card, 2 - left, not left))

    return perform
