"""6.1 Setting up an encounter."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice, product

from pbem.core.errors import OrderError
from pbem.core.events import Modifier
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Cell
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions import suppose
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.campaign.formation import arrange, layout, vacancy
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import SHIP, SUB, Encounter
from pbem.rules.spruance_leader.dice import card_roll, d10
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter import air_raid, decks
from pbem.rules.spruance_leader.encounter.decks import SPECIAL, UNKNOWN
from pbem.rules.spruance_leader.encounter.enemy_movement import chart_roll
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events.campaign import Deployed
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import Stage, State, Step
from pbem.rules.spruance_leader.units import POSITIONS, Enemy

BATTLE_TURNS = 5


class Deploy(Question[State, dict[str, int]]):
    kind = "deploy"
    rule = "6.1.1"
    verbs = ("deploy",)
    automatic = "the ships keep their positions"
    policies = ("shelter  (Shaken and Unfit ships go to the Protected Force)",)

    def prompt(self) -> str:
        return "An encounter is about to begin. Do you change any ship's position?"

    def default(self) -> dict[str, int]:
        return {}

    def read(self, order: Phrase) -> dict[str, int]:
        return arrange(self.state, [w for w in order.all("tag", "ship") if w != "none"])

    def spell(self, answer: dict[str, int]) -> tuple[str, ...]:
        return (" ".join(("deploy", *(layout(answer) or ("none",)))),)

    def template(self) -> list[str]:
        now = {ship.name: ship.position for ship in self.state.warships()}
        return list(self.spell(now))

    def offers(self) -> Iterator[Offer]:
        yield offer(self, {}, "the ships keep their positions")
        for ship, force in product(self.state.warships(), POSITIONS):
            if ship.force != force and vacancy(self.state, force):
                yield offer(self, arrange(self.state, (force, ship.name)), units=(ship.name,))

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> str:
        return words.one_of("a standing order for deploy", ["shelter"])

    def follow(self, policy: str) -> dict[str, int]:
        state = self.state
        exposed = [ship.name for ship in state.fighting()]
        room = len(POSITIONS["protected"]) - len(state.afloat()) + len(exposed)
        shaken = [name for name in exposed if state.status(name) != "Okay"]
        return arrange(state, ["protected", *shaken[:room]])


class Decline(Question[State, bool]):
    """The answer is True to fight."""

    card: Encounter

    kind = "encounter"
    rule = "6.1.2.4"
    verbs = ("decline", "fight")
    automatic = "an encounter with no critical enemy is declined"
    policies = ("fight", "fight 3  (for a reward of 3 SO or more)")

    def prompt(self) -> str:
        return (
            f"No enemy is critical, so you may decline; the objective is to {self.card.objective}."
        )

    def default(self) -> bool:
        return False

    def read(self, order: Phrase) -> bool:
        return order.verb == "fight"

    def spell(self, answer: bool) -> tuple[str, ...]:
        return ("fight" if answer else "decline",)

    def offers(self) -> Iterator[Offer]:
        odds: list[Odds] = []
        for enemy in self.state.present():
            with suppress(OrderError):
                odds += suppose.odds(self.state, Action("fire", target=enemy.name))
        yield offer(self, False, "no stress and no reward")
        remark = f"{self.card.objective}; the odds are of your best shot at detection level 1"
        yield offer(self, True, remark, odds=tuple(odds))

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> int:
        words.one_of("a standing order for encounter", ["fight"])
        return words.number("a reward in SO") if words else 0

    def follow(self, policy: int) -> bool:
        return self.card.reward >= policy


def _deploy(step: Step) -> None:
    if positions := step.ask(Deploy(step.state, US)):
        step.record(Deployed(positions, "deployment"))


def begin_random(step: Step, card: Encounter, high: bool) -> Stage:
    """6.1.2: draw the enemies that the encounter card calls for."""
    state = step.state
    _deploy(step)
    title = f"Encounter {card.number}, {card.name}: {card.objective}"
    step.record(e.FightBegan(title, card.number, card.cc, card.conditions))
    for _ in range(card.high_ships if high else card.low_ships):
        decks.deal(step, SHIP)
    for _ in range(card.high_subs if high else card.low_subs):
        decks.deal(step, UNKNOWN)
    navy = {enemy.row["class"] for enemy in state.box.navy()}
    classes = [of_class for of_class in card.special if of_class in navy]
    for of_class in islice(cycle(classes), card.high_special if high else card.low_special):
        decks.search(step, of_class, SHIP, SUB, SPECIAL)
    starred = any(state.card(enemy).critical for enemy in state.present())
    if state.decided or not (starred or step.ask(Decline(state, US, card))):
        step.record(e.FightEnded(declined=True))
        return "area"
    return _place(step, (f"Encounter {card.number}", card.text))


def begin_target(step: Step) -> Stage:
    """6.1.3: draw the enemies that the target card names."""
    state, card = step.state, step.state.box.targets[step.state.target]
    _deploy(step)
    step.record(e.FightBegan(f"Target {card.number}, {card.name}", 0, card.cc, card.conditions))
    for of_class in card.specials:
        decks.search(step, of_class, SPECIAL, SHIP, SUB)
    for of_class in card.units:
        decks.search(step, of_class, SHIP, SUB, SPECIAL)
    for _ in range(card.unknown):
        decks.deal(step, UNKNOWN)
    stage = _place(step, (f"Target {card.number}", card.text))
    if card.bandit:
        air_raid.raid(step, card.bandit, card.bandits or 1)
    return "closing" if state.decided else stage


def _place_new(step: Step) -> None:
    for enemy in [enemy for enemy in step.state.enemies.values() if not enemy.cell]:
        modifier = Modifier(step.state.card(enemy).placement, "card", "6.1.4.1")
        cell = _azimuth(step, enemy, int(chart_roll(step, "starting_range", enemy, modifier)))
        step.record(e.EnemyMoved(enemy.name, cell, deep=_goes_deep(step, enemy)))


def _place(step: Step, text: cards.Text) -> Stage:
    """6.1.4 to 6.1.6: place the enemies, draw the event and set the counter."""
    state = step.state
    decks.draw_sensor_card(step)
    _place_new(step)
    event = decks.draw_event(step, opening=True)
    for deck in [SHIP] * state.effect("ships") + [UNKNOWN] * state.effect("subs"):
        decks.deal(step, deck)
    _place_new(step)
    step.record(e.CounterSet(max(1, BATTLE_TURNS + state.effect("turns"))))
    enemies = [(state.label(x.name), state.card(x).text) for x in state.present()]
    sensor = state.sensor, state.sensor_card.text if state.sensor_card else ""
    cards.come_up(step, text, *enemies, sensor, event)
    return "fast"


def _azimuth(step: Step, enemy: Enemy, distance: int) -> str:
    ring = step.state.box.display.ring(distance)

    def read(face: int) -> Cell[str]:
        cell = next((cell for cell in ring if face <= cell.roll), ring[-1])
        return Cell(cell.cell, cell.cell, cell.source("roll"))

    return d10(step, f"azimuth of {step.state.label(enemy.name)}", "6.1.4.2", read, ring[0].cell)


def _goes_deep(step: Step, enemy: Enemy) -> bool:
    """10.2.2: with sensor cards, a submarine rolls for its depth."""
    card, type = step.state.sensor_card, step.state.card(enemy).type
    if card is None or enemy.kind != SUB:
        return False
    modifier = Modifier({"SSK": card.ssk, "SSBN": card.ssbn}.get(type, card.ssn), type, "10.2.2")
    purpose, words = f"depth of {step.state.label(enemy.name)}", ("above the layer", "deep")
    return bool(card_roll(step, purpose, "10.2.2", card, "deep", words, [modifier], own=False))
