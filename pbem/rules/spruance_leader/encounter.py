"""6.1 Setting up an encounter."""

from dataclasses import dataclass

from pbem.core.events import Modifier
from pbem.core.questions import Question
from pbem.core.step import Cell
from pbem.core.words import Words
from pbem.rules.spruance_leader import air, decks
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.cards import SHIP, SUB, Encounter
from pbem.rules.spruance_leader.decks import SPECIAL, UNKNOWN
from pbem.rules.spruance_leader.dice import Table, d10, ladder_roll
from pbem.rules.spruance_leader.enemy import chart_roll
from pbem.rules.spruance_leader.events import Deployed
from pbem.rules.spruance_leader.formation import Deploy
from pbem.rules.spruance_leader.phrases import Phrase
from pbem.rules.spruance_leader.state import (
    FAST,
    Enemy,
    State,
)

BATTLE_TURNS = 5


def objective(card: Encounter) -> str:
    aims = [
        f"{n} {kind}{'s' * (n > 1)}"
        for n, kind in ((card.sink_ships, SHIP), (card.sink_subs, SUB))
        if n
    ]
    return f"sink {' and '.join(aims)} for {card.reward} SO" if aims else "no objective"


@dataclass
class Decline(Question[State, bool]):
    """True to fight."""

    card: Encounter

    kind = "encounter"
    rule = "6.1.2.4"
    verbs = ("decline", "fight")
    automatic = "an encounter with no critical enemy is declined"
    policies = ("fight", "fight 3  (for a reward of 3 SO or more)")

    def prompt(self) -> str:
        return (
            f"No enemy is critical, so you may decline; the objective is to {objective(self.card)}."
        )

    def default(self) -> bool:
        return False

    def read(self, order: Phrase) -> bool:
        return order.verb == "fight"

    def spell(self, answer: bool) -> tuple[str, ...]:
        return ("fight" if answer else "decline",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> int:
        words.one_of("a standing order for encounter", ["fight"])
        return words.number("a reward in SO") if words else 0

    def follow(self, policy: int) -> bool:
        return self.card.reward >= policy


def _deploy(step: Table) -> None:
    if positions := step.ask(Deploy(step.state, US)):
        step.record(Deployed(positions, "deployment"))


def begin_random(step: Table, card: Encounter, high: bool) -> str:
    """6.1.2."""
    state = step.state
    _deploy(step)
    title = f"Encounter {card.number}, {card.name}: {objective(card)}"
    step.record(e.FightBegan(title, card.number, card.cc, card.conditions))
    for _ in range(card.high_ships if high else card.low_ships):
        decks.deal(step, SHIP)
    for _ in range(card.high_subs if high else card.low_subs):
        decks.deal(step, UNKNOWN)
    for _ in range(card.high_special if high else card.low_special):
        any(decks.search(step, of_class, SHIP, SUB) for of_class in card.special)
    starred: bool = any(state.card(enemy).critical for enemy in state.present())
    if state.decided or not (starred or step.ask(Decline(state, US, card))):
        step.record(e.FightEnded(declined=True))
        return "area"
    return _place(step)


def begin_target(step: Table) -> str:
    """6.1.3."""
    state, card = step.state, step.state.box.targets[step.state.target]
    _deploy(step)
    step.record(e.FightBegan(f"Target {card.number}, {card.name}", 0, card.cc))
    for of_class in card.specials:
        decks.search(step, of_class, SPECIAL, SHIP, SUB)
    for of_class in card.units:
        decks.search(step, of_class, SHIP, SUB, SPECIAL)
    for _ in range(card.unknown):
        decks.deal(step, UNKNOWN)
    stage = _place(step)
    if card.bandit:
        air.raid(step, card.bandit, 1)
    return "closing" if state.decided else stage


def _place(step: Table) -> str:
    """6.1.4 to 6.1.6."""
    state = step.state
    decks.sensor_card(step)
    for enemy in list(state.enemies.values()):
        modifier = Modifier(state.card(enemy).placement, "card", "6.1.4.1")
        cell = _azimuth(step, enemy, int(chart_roll(step, "starting_range", enemy, modifier)))
        step.record(e.EnemyMoved(enemy.name, cell, deep=_goes_deep(step, enemy)))
    decks.event(step, opening=True)
    step.record(e.CounterSet(max(1, BATTLE_TURNS + state.effect("turns"))))
    return FAST


def _azimuth(step: Table, enemy: Enemy, distance: int) -> str:
    ring = step.state.box.display.ring(distance)

    def read(face: int) -> Cell[str]:
        cell = next((cell for cell in ring if face <= cell.roll), ring[-1])
        return Cell(cell.cell, cell.cell, cell.source("roll"))

    return d10(step, f"azimuth of {step.state.label(enemy.name)}", "6.1.4.2", read, ring[0].cell)


def _goes_deep(step: Table, enemy: Enemy) -> bool:
    """10.2.2."""
    card, type = step.state.weather, step.state.card(enemy).type
    if card is None or enemy.kind != SUB:
        return False
    modifier = Modifier({"SSK": card.ssk, "SSBN": card.ssbn}.get(type, card.ssn), type, "10.2.2")
    purpose, words = f"depth of {step.state.label(enemy.name)}", ("above the layer", "deep")
    return bool(
        ladder_roll(
            step, purpose, "10.2.2", (card.deep,), words, [modifier], card.source("deep"), False
        )
    )
