"""`adjust`: the player applies a card's text by hand, on the record."""

from typing import get_args

from pbem.core.errors import Illegal, Unreadable
from pbem.core.events import Play
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.components.cards import SHIP, SUB, Condition
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.effects.changes import (
    RULE,
    RULES,
    TRACKS,
    Change,
    enemy_in,
    events_of,
)
from pbem.rules.spruance_leader.encounter.sinking import sink_holed
from pbem.rules.spruance_leader.events import battle, by_hand, campaign, raid
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State, Step

WHY = "a card's text"
OUTCOMES, OF_ENEMIES = ("success", "failure"), ("add", "place", "remove")
KEYWORDS = (*RULES, *OUTCOMES, *OF_ENEMIES)
FORMS = (
    f"adjust so|vp|{'|'.join(TRACKS)} +N|-N",
    "adjust stress|xp|hull|DAMAGE|WEAPON +N|-N [UNIT]",
    "adjust hits|level +N|-N ENEMY",
    "adjust turns|CONDITION +N|-N",
    "adjust add CLASS CELL | adjust place ENEMY CELL | adjust remove ENEMY",
    "adjust success|failure",
)
GENERAL = ("so", "vp", "turns", *TRACKS, *get_args(Condition))


def order_of(said: Phrase) -> Action:
    """Its words are what is adjusted, the amount, the unit and the cell. Some may be empty."""
    what, amount, cell = said.need("tag", "weapon"), said.one("change"), said.one("cell")
    named = said.one("ship", "helicopter", "commander", "enemy")
    counted = what not in (*OUTCOMES, *OF_ENEMIES)
    if counted != bool(amount):
        raise Unreadable(f"`{what}` takes {'an amount with its sign' if counted else 'no amount'}")
    if bool(cell) != (what in ("add", "place")) or cell == FORCE:
        raise Unreadable("a cell of the display goes with `add` and `place`, and only with them")
    if named and what in (*OUTCOMES, *GENERAL):
        raise Unreadable(f"`{what}` is not of one unit", fix=f"leave out {named}")
    return Action("adjust", words=(what, amount, named, cell))


def _added(state: State, name: str, cell: str) -> list[Play]:
    in_play = {enemy.card for enemy in state.enemies.values()}
    cards = [card for card in state.box.navy() if name in (card.name, card.row["class"])]
    card = next((card for card in cards if card.name not in in_play), None)
    if card is None or not state.counter:
        raise Illegal("`add` needs an encounter, and an enemy card that is not yet in it", RULE)
    new = state.next_name(SHIP if card.kind == SHIP else SUB)
    deck = "special" if card.special else card.kind
    return [
        battle.EnemyDrawn(new, card.name, deck, card.type, card.critical),
        battle.EnemyMoved(new, cell),
    ]


def _removed(state: State, name: str) -> list[Play]:
    if squadrons := [s for s in state.squadrons.values() if name in (s.name, s.card)]:
        return [raid.SquadronReduced(s.name, s.strength, home=True) for s in squadrons]
    enemy = enemy_in(state, name)
    return [battle.EnemyGone(enemy.name, state.label(enemy.name), "removed")]


def _events(state: State, order: Action) -> list[Play]:
    what, amount, named, cell = order.words
    if what in OUTCOMES:
        if not state.area:
            raise Illegal("a mission is decided at sea", RULE, "adjust it once you have sailed")
        return [campaign.MissionDecided("success" if what == "success" else "failure", WHY)]
    if what == "add":
        return _added(state, named, cell)
    if what == "remove":
        return _removed(state, named)
    if what == "place":
        x = enemy_in(state, named)
        return [battle.EnemyMoved(x.name, cell, x.ping, x.snorkel, x.deep)]
    return events_of(state, Change(what, int(amount), WHY, named))


def events(state: State, order: Action) -> list[Play]:
    """Raises `Illegal` if the order makes no sense now."""
    return [by_hand.Adjusted(order.line), *_events(state, order)]


def carry_out(step: Step, order: Action) -> None:
    """It takes no action. An earlier line may have sunk the unit that it names."""
    try:
        found = events(step.state, order)
    except Illegal as error:
        found = [campaign.Skipped(order.line, error.reason)]
    for event in found:
        step.record(event)
    sink_holed(step)
