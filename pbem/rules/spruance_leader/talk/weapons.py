"""Weapons and numbers that depend on who fires: `2 SAMs`, `all her Harpoons`."""

from itertools import product

from pbem.core.errors import Ambiguous, Illegal
from pbem.rules.spruance_leader.actions.weapons import most_rounds
from pbem.rules.spruance_leader.components.cards import TLAM
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.clauses import Clause
from pbem.rules.spruance_leader.talk.words import SAM, UTMOST, Token


def _carried(state: State, unit: str, against: str) -> list[str]:
    return [w for w in state.box.carries(unit) if state.box.ordnance[w].against == against]


def _only(unit: str, weapons: list[str]) -> Token:
    if not weapons:
        raise Illegal(f"{unit} has no such weapon", "4.1.9.1", "name the weapon")
    if len(weapons) > 1:
        raise Ambiguous(f"that could be {' or '.join(weapons)}", fix="name the weapon")
    return Token("weapon", weapons[0])


def own_sam(state: State, unit: str, words: Clause) -> Clause:
    if SAM not in words or not unit:
        return words
    return Clause(_only(unit, _carried(state, unit, "air")) if t == SAM else t for t in words)


def can_fire(state: State, unit: str, words: Clause) -> bool:
    """Whether an order to everyone is for this unit. In a raid, it must have SAMs left."""
    weapons = words.without(SAM).values("weapon")
    if state.squadrons:
        return any(state.rounds(unit, each) for each in weapons or _carried(state, unit, "air"))
    return all(w in state.box.carries(unit) or w not in state.box.ordnance for w in weapons)


def can_search(state: State, words: Clause) -> bool:
    """Whether a ship that the words could be for has a missile that can search."""
    ships = words.values("ship") or [ship.name for ship in state.fighting()]
    seekers = [card.name for card in state.box.ordnance.values() if card.search]
    return any(state.rounds(*each) for each in product(ships, seekers))


def with_rounds(state: State, unit: str, words: Clause) -> Clause:
    """The same words with this unit's SAM, and with a number for `all she has`."""
    words = own_sam(state, unit, words)
    if UTMOST not in words or not unit:
        return words
    if not words.values("weapon"):
        called = product(state.present(), words.values("enemy"))
        kind = next((enemy.kind for enemy, name in called if state.is_called(enemy, name)), "")
        fitting = _carried(state, unit, "air" if state.squadrons else kind)
        loaded = [weapon for weapon in fitting if state.rounds(unit, weapon)]
        words = Clause([*words, _only(unit, loaded)])
    weapon = words.values("weapon")[0]
    count = state.rounds(unit, TLAM) if weapon == TLAM else most_rounds(state, unit, weapon)
    if not count:
        raise Illegal(f"{unit} has no {weapon} left", "6.2.2")
    others = words.without(UTMOST)
    return others if others.values("number") else Clause([Token("number", str(count)), *others])
