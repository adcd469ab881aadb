"""2.1.4 and 4.2.3 The enemy, event and sensor decks, and the cup of unknown submarines."""

from pbem.rules.spruance_leader.components.cards import SHIP, SUB, EnemyCard, EventCard
from pbem.rules.spruance_leader.dice import draw
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.events.battle import EnemyDrawn, EventDrawn, SensorDrawn
from pbem.rules.spruance_leader.events.campaign import Shuffled
from pbem.rules.spruance_leader.state import State, Step

UNKNOWN, SPECIAL = "unknown", "special"


def pile(state: State, deck: str, of_class: str = "", spent: bool = False) -> list[EnemyCard]:
    """The cards now in a deck; with `spent`, those used earlier in the mission instead."""
    in_play = {enemy.card for enemy in state.enemies.values()}
    navy = state.box.enemies.values() if deck == UNKNOWN else state.box.navy()
    return [
        card
        for card in navy
        if (SPECIAL if card.special else card.kind) == deck
        and (not of_class or card.answers_to(of_class))
        and card.name not in in_play
        and ((deck, card.name) in state.used) == spent
    ]


def _face(card: EnemyCard) -> str:
    """An unknown's name would tell what is on its back."""
    return (
        f"NM {card.nm}{', critical' if card.critical else ''}"
        if card.kind == UNKNOWN
        else card.name
    )


def deal(step: Step, deck: str, of_class: str = "", name: str = "") -> bool:
    """Draw an enemy. The first match in a shuffled deck is any match, with equal chance."""
    state = step.state
    exhausted = not pile(state, deck, of_class) and pile(state, deck, of_class, spent=True)
    if exhausted and deck != UNKNOWN:
        step.record(Shuffled((deck,)))
    left = pile(state, deck, of_class)
    if not left:
        return False
    what = "an unknown sub counter" if deck == UNKNOWN else f"an enemy {of_class or deck} card"
    card = draw(step, what, "6.1.2", left, _face)
    kind = SHIP if card.kind == SHIP else SUB
    name = name or state.next_name(kind)
    step.record(EnemyDrawn(name, card.name, deck, card.type, card.critical))
    return True


def search(step: Step, of_class: str, *decks: str) -> bool:
    """6.1.3.1: find a named type in the first of these decks that has one."""
    return any(deal(step, deck, of_class) for deck in decks)


def draw_event(step: Step, opening: bool) -> cards.Text:
    """6.1.6 and 6.3.1: apply the top or the bottom half of a new card, and return its text."""
    state = step.state
    if all(("event", name) in state.used for name in state.box.events):
        step.record(Shuffled(("event",)))
    deck = [card for name, card in state.box.events.items() if ("event", name) not in state.used]
    rule = "6.1.6" if opening else "6.3.1"

    def title(card: EventCard) -> str:
        return card.name if opening else card.closing or card.name

    card = draw(step, "an event card", rule, deck, title)
    effects = card.effects if opening else card.closing_effects
    step.record(EventDrawn(card.name, title(card), effects, opening))
    cards.apply(step, effects, "the event")
    return title(card), card.text if opening else card.closing_text


def draw_sensor_card(step: Step) -> None:
    """10.2.2: each encounter and each air raid has a sensor card of its own."""
    if "sensor-cards" in step.state.options:
        sensors = step.state.box.sensors
        name = draw(step, "a sensor performance card", "10.2.2", list(sensors))
        step.record(SensorDrawn(name, sensors[name].no_aircraft))
