"""`attack UNIT with ENEMY`: an enemy card fires (6.2.4.5, 7.2.3.2). The player draws the damage."""

from typing import Any

from msgspec import Struct

from pbem.core.errors import Illegal, Unreadable
from pbem.core.events import Play
from pbem.core.state import clone
from pbem.core.words import Words
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.encounter import air_raid, enemy_attacks
from pbem.rules.spruance_leader.events import battle as b
from pbem.rules.spruance_leader.events import losses
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import POSITIONS, Enemy, Squadron
from pbem.rules.table.arena import Arena
from pbem.rules.table.facts import require_number
from pbem.rules.table.orders import Perform, recording
from pbem.rules.table.spruance.attacks import Struck
from pbem.rules.table.spruance.names import (
    enemy_cards,
    find_name,
    read_armed,
    read_fact,
    read_name,
    read_unit,
    require_left,
    vessels,
)

_WEAPONS = {c.MISSILE: c.MISSILE, c.TORPEDO: c.TORPEDO, c.GUN: c.GUN}
_WEAPONS |= {"missiles": c.MISSILE, "torpedoes": c.TORPEDO}
_FACTS = ("range", "level", "hits", "modifier")
_MOST_ROUNDS = 10
_KEPT = (b.EnemyFired, b.Expended, losses.Lost)


class HitsTaken(Play, frozen=True):
    topic = "table.hits/1"
    ship: str
    hits: int
    face: str  # of the damage counters


class Incoming(Struct):
    targets: list[str]
    card: str
    weapon: str = ""
    rounds: int = 0
    facts: dict[str, int] = {}
    shield: str = ""
    protected: list[str] = []
    nixie: bool = False


class Defended(Arena):
    """A ship uses the defenses that the order names, and no others."""

    means: tuple[str, ...] = ()

    def presume(self, question: Any) -> Any:
        return question.follow(self.means)


def read_enemy_attack(state: State, words: Words) -> Perform:
    order = _read(state, words)
    flying = order.card not in vessels(state.box)
    require_number(order.facts, "range", 1, state.box.display.edge)
    (_check_squadron if flying else _check_vessel)(state, order)

    def perform(step: Step | None) -> None:
        arena = Defended(step, _set_out(step.state if step else state, order), _KEPT)
        arena.means = ("shield", "nixie") if order.nixie else ("shield",)
        outcome = (_squadron_fires if flying else _vessel_fires)(arena, order)
        if step:
            recording(*outcome)(step)

    perform(None)
    return perform


def _read(state: State, words: Words) -> Incoming:
    targets = [read_armed(state, words)]
    while not words.accept("with"):
        if not words:
            raise Unreadable("`with` and the attacker is missing")
        words.accept("and")
        targets.append(read_armed(state, words))
    order = Incoming(targets, read_name(words, enemy_cards(state.box), "an enemy card"))
    order.weapon = _WEAPONS.get(words.accept(*_WEAPONS), "")
    if words.at_number():
        order.rounds = words.number("a count", 1)
    order.weapon = order.weapon or _WEAPONS.get(words.accept(*_WEAPONS), "")
    while words:
        clause = words.one_of("part of an attack", (*_FACTS, "shield", "protected", "nixie"))
        if clause == "nixie":
            order.nixie = True
        elif clause == "shield":
            order.shield = read_unit(state, words, state.ships, what="your ship")
        elif clause == "protected":
            while name := find_name(words, state.ships):
                order.protected.append(name)
                words.accept("and")
            order.protected = order.protected or targets
        else:
            order.facts[clause] = read_fact(words, clause)
    if order.shield and "shield" not in state.box.ships[order.shield].traits:
        raise Illegal(f"{order.shield} has no Missile Shield", "2.2.1", "leave it out")
    if order.shield in order.protected:
        raise Illegal("only a Screening ship lends its Missile Shield", "2.2.1")
    return order


def _check_vessel(state: State, order: Incoming) -> None:
    if len(order.targets) > 1:
        raise Illegal("a ship or submarine attacks one unit", "6.2.4.5")
    require_number(order.facts, "level", 0, 3)
    if order.rounds > _MOST_ROUNDS:
        raise Illegal(f"the limit is {_MOST_ROUNDS} rounds")
    if "hits" in order.facts:
        raise Illegal("its hits make no difference to its attack", fix="leave out `hits`")


def _check_squadron(state: State, order: Incoming) -> None:
    if order.facts.get("hits", 0) > 1:
        raise Illegal(f"{order.card} would be destroyed already")
    if order.rounds or order.nixie or order.weapon not in ("", c.MISSILE) or "level" in order.facts:
        fix = "give only the ships, the range, and any `hits`, `shield`, `protected` or `modifier`"
        raise Illegal("a squadron fires one missile at each ship drawn", "7.2.3.2", fix)
    if not state.ships.keys() >= set(order.targets):
        raise Illegal("helicopters take no part in an air raid", "7.2.2")
    dice = state.box.aircraft[order.card, 2 - order.facts.get("hits", 0)].dice
    if len(order.targets) > dice:
        raise Illegal(f"{order.card} has {dice} attacks", "7.2.3.2", "name a ship for each")


def _set_out(state: State, order: Incoming) -> State:
    arena = clone(state)
    for name in arena.ships.keys() & order.protected:
        arena.change(name, position=POSITIONS["protected"][0])
    if order.shield:
        arena.change(order.shield, position=POSITIONS["screen"][0])
    for name in arena.helicopters:
        arena.change(name, cell=FORCE)
    notes = state.box.campaign.rules
    modifier = order.facts.get("modifier", 0)
    arena.conditions = {k: modifier - notes.get(k, 0) for k in ("enemy-attack", "air-attack")}
    return arena


def _cell(state: State, order: Incoming) -> str:
    """A cell at the range given, with the least azimuth bonus: that is a `modifier` here."""
    return min(state.box.display.ring(order.facts["range"]), key=lambda c: abs(c.sub_bonus)).cell


def _vessel_fires(arena: Arena, order: Incoming) -> list[Play]:
    state, card, (unit,) = arena.state, arena.state.box.enemies[order.card], order.targets
    enemy = Enemy(f"{card.kind} 1", card.name, _cell(state, order))
    state.enemies = {enemy.name: enemy}
    weapon = order.weapon or enemy_attacks.weapon_for(state, enemy, unit)
    if not weapon:
        raise Illegal(f"no weapon of {card.name} reaches {unit}", "6.2.4.5", "name the weapon")
    if not card.ladder(weapon) or (weapon == c.TORPEDO and unit in state.helicopters):
        raise Illegal(f"{card.name} has no {weapon} to fire at {unit}", "6.2.4.5")
    if weapon == c.GUN and order.rounds > 1:
        raise Illegal("a gun rolls one die", "6.2.4.5", "leave out the count")
    if order.nixie and weapon != c.TORPEDO:
        raise Illegal("a Nixie decoys only a torpedo", "4.1.10", "leave it out")
    if order.nixie:
        require_left(state, unit, c.NIXIE, 1)
    rounds = order.rounds or enemy_attacks.salvo(arena, enemy, weapon)
    hits = enemy_attacks.fire(arena, enemy, unit, order.facts["level"], weapon, rounds)
    return [HitsTaken(unit, hits, c.face_for(weapon))] if unit in state.ships else []


def _squadron_fires(arena: Arena, order: Incoming) -> list[Play]:
    hits, name = order.facts.get("hits", 0), f"{c.AIR} 1"
    arena.state.squadrons = {name: Squadron(name, order.card, _cell(arena.state, order), 2 - hits)}
    taken, losses = dict.fromkeys(order.targets, 0), 0
    for ship in order.targets:
        scored, lost = air_raid.missile(arena, name, ship)
        taken[ship] += scored
        losses += lost
    outcome: list[Play] = [HitsTaken(ship, count, c.MISSILE) for ship, count in taken.items()]
    if losses:
        outcome.append(Struck(order.card, min(hits + losses, 2), hits + losses >= 2))
    return outcome
