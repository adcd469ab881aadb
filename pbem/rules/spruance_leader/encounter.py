"""6.1 and 6.3 Setting up an encounter, and what follows it."""

from dataclasses import dataclass

from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.questions import Batch, Question
from pbem.core.step import Cell
from pbem.core.words import Words
from pbem.rules.spruance_leader import air, decks, helicopters
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.cards import SHIP, SUB, Encounter
from pbem.rules.spruance_leader.crews import fund, learn, promote, promotion_cost, stress
from pbem.rules.spruance_leader.decks import SPECIAL, UNKNOWN
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.dice import Table, d10, ladder_roll
from pbem.rules.spruance_leader.enemy import chart_roll
from pbem.rules.spruance_leader.events import Deployed, MissionDecided
from pbem.rules.spruance_leader.formation import Deploy
from pbem.rules.spruance_leader.phrases import Phrase
from pbem.rules.spruance_leader.state import (
    FAST,
    MAIN,
    OKAY,
    PROTECTED,
    SCREEN,
    UNFIT,
    Enemy,
    State,
    force_of,
)

BATTLE_TURNS = 5
POSITION_STRESS = {SCREEN: 2, MAIN: 1}
DEEP_BREATH = 8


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


@dataclass
class Award(Batch[State, str]):
    """The ship for each of the commander's bonus XP."""

    points: int

    kind = "award"
    rule = "6.2.2"
    verbs = ("award",)
    automatic = "bonus XP go to the ship nearest promotion"

    def prompt(self) -> str:
        return f"Share {self.points} bonus XP among your ships."

    def add(self, order: Phrase, earlier: tuple[str, ...]) -> tuple[str, ...]:
        name, count = order.need("ship"), order.number or 1
        if name not in (ship.name for ship in self.state.warships()):
            raise Illegal(f"{name} is not in the task force", self.rule)
        if len(earlier) + count > self.points:
            raise Illegal(f"there are only {self.points} bonus XP", self.rule)
        return (name,) * count

    def line(self, item: str) -> str:
        return f"award {item}"

    def moot(self) -> bool:
        return not (self.points and self.state.warships())

    def default(self) -> tuple[str, ...]:
        state = self.state
        ships = sorted(state.warships(), key=lambda s: (promotion_cost(state, s.name) or 99) - s.xp)
        return tuple(ship.name for ship in ships[:1]) * self.points


def _closing_event(step: Table) -> None:
    state, effects = step.state, decks.event(step, opening=False)
    fund(step, effects.get("so", 0), "the event")
    for ship in state.warships():
        stress(step, ship.name, effects.get("stress", 0), "the event")
    stress(step, state.commander, effects.get("commander-stress", 0), "the event")
    learn(step, state.commander, effects.get("commander-xp", 0), "the event")


def _stress(step: Table) -> None:
    """6.3.4: by the most exposed position held, less Cool."""
    state = step.state
    assert state.fight
    for ship in state.warships():
        status = state.status(ship.name)
        change = POSITION_STRESS.get(force_of(ship.foremost), -(status != OKAY))
        cool = state.cool(ship.name) * (status != UNFIT or force_of(ship.position) == PROTECTED)
        stress(step, ship.name, change - cool, "the encounter")
        if (relief := state.skill(ship.name, "Deep Breath")) and state.ships[ship.name].stress:
            words = ("no effect", f"-{relief} stress")
            if ladder_roll(step, f"{ship.name}'s Deep Breath", "2.2.4", (DEEP_BREATH,), words):
                stress(step, ship.name, -relief, "Deep Breath")
    sheltered = 1 if state.fight.commanded else -1  # 4.1.6
    change = POSITION_STRESS.get(force_of(state.ships[state.flagship].foremost), sheltered)
    stress(step, state.commander, change - state.cool(state.commander), "the encounter")


def succeed(step: Table, why: str, ships: list[str]) -> None:
    """6.3.5.1: the target is destroyed or the objective met."""
    step.record(MissionDecided("success", why))
    for name in (*ships, step.state.commander):
        learn(step, name, 1, "the mission's success")


def close(step: Table) -> str:
    """6.3."""
    state, box = step.state, step.state.box
    fight = state.fight
    assert fight
    step.expire("the encounter was over")
    step.record(e.FightOver())
    for helicopter in state.embarked():
        if helicopter.cell:
            helicopters.land(step, Deed("land", helicopter.name))
    if not state.warships():
        step.record(MissionDecided("failure", "every ship is lost"))
        step.record(e.FightEnded())
        return "debriefing"
    bonus = state.special("experience")
    _closing_event(step)
    sunk = [enemy.kind for enemy in state.enemies.values() if enemy.gone == "sunk"]
    survivors = any(state.needed(x) and x.gone in ("", "escaped") for x in state.enemies.values())
    if card := box.encounters.get(fight.encounter):
        if sunk.count(SHIP) >= card.sink_ships and sunk.count(SUB) >= card.sink_subs:
            fund(step, card.reward, "the encounter's objective")
        if survivors:
            step.record(MissionDecided("failure", "a critical enemy survived"))
    air.mend(step)
    _stress(step)
    if not card:
        _target_experience(step, survivors)
    for name in step.ask(Award(state, US, bonus)):
        learn(step, name, 1, "the commander's bonus")
    promote(step)
    step.record(e.FightEnded())
    return "debriefing" if state.outcome else "area" if card else "objective"


def _target_experience(step: Table, survivors: bool) -> None:
    """6.3.5.1. A ship that was Protected throughout earns none."""
    state = step.state
    ships = [ship.name for ship in state.warships() if force_of(ship.foremost) != PROTECTED]
    for name in ships:
        learn(step, name, 1, "the target encounter")
    screening = force_of(state.ships[state.flagship].foremost) == SCREEN
    learn(step, state.commander, 1 + screening, "the target encounter")
    if state.box.targets[state.target].success in ("land", "convoy"):
        return
    if survivors:
        step.record(MissionDecided("failure", "the target survived"))
    else:
        succeed(step, "the target is destroyed", ships)
