"""6.3 What follows an encounter."""

from collections.abc import Iterator

from pbem.core.errors import Illegal
from pbem.core.offers import Offer, Use
from pbem.core.questions import Batch
from pbem.rules.spruance_leader.actions import helicopters
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import OBJECTIVES, SHIP, SUB
from pbem.rules.spruance_leader.crews import fund, learn, promote, stress
from pbem.rules.spruance_leader.dice import ladder_roll
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter import decks
from pbem.rules.spruance_leader.encounter.damage import mend
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events.campaign import MissionDecided
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import Stage, State, Step
from pbem.rules.spruance_leader.units import force_of
from pbem.rules.spruance_leader.views.wording import xp_text

POSITION_STRESS = {"screen": 2, "main": 1}
DEEP_BREATH = 8  # the roll that the skill needs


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

    def offers(self) -> Iterator[Offer]:
        yield offer(self, self.default(), "the ship nearest promotion")
        for ship in self.state.warships():
            remark, uses = xp_text(self.state, ship.name), (Use("bonus XP", 1, self.points, True),)
            yield Offer((self.line(ship.name),), remark=remark, uses=uses, again=True)

    def moot(self) -> bool:
        return not (self.points and self.state.warships())

    def default(self) -> tuple[str, ...]:
        state = self.state
        ships = sorted(state.warships(), key=lambda s: (state.promotion_cost(s.name) or 99) - s.xp)
        return tuple(ship.name for ship in ships[:1]) * self.points


def _closing_event(step: Step) -> None:
    """6.3.1: the encounter's or the target's own text comes up again, for its reward."""
    state = step.state
    assert state.fight
    title, number = (
        ("Encounter", state.fight.encounter) if state.fight.encounter else ("Target", state.target)
    )
    card = state.box.encounters[number] if state.fight.encounter else state.box.targets[number]
    cards.come_up(step, decks.draw_event(step, opening=False), (f"{title} {number}", card.text))


def _stress(step: Step) -> None:
    """6.3.4: a unit takes stress for the most exposed position that it held, less Cool."""
    state = step.state
    assert state.fight
    for ship in state.warships():
        status = state.status(ship.name)
        change = POSITION_STRESS.get(force_of(ship.foremost), 0 if status == "Okay" else -1)
        cool = state.cool(ship.name) if status != "Unfit" or ship.force == "protected" else 0
        stress(step, ship.name, change - cool, "the encounter")
        if (relief := state.skill(ship.name, "Deep Breath")) and state.ships[ship.name].stress:
            words = ("no effect", f"-{relief} stress")
            if ladder_roll(step, f"{ship.name}'s Deep Breath", "2.2.4", (DEEP_BREATH,), words):
                stress(step, ship.name, -relief, "Deep Breath")
    sheltered = 1 if state.fight.commanded else -1  # 4.1.6
    change = POSITION_STRESS.get(force_of(state.ships[state.flagship].foremost), sheltered)
    stress(step, state.commander, change - state.cool(state.commander), "the encounter")


def succeed(step: Step, why: str, ships: list[str]) -> None:
    """6.3.5.1: the target is destroyed or the objective met."""
    if step.state.outcome != "success":
        step.record(MissionDecided("success", why))
    for name in (*ships, step.state.commander):
        learn(step, name, 1, "the mission's success")


def close(step: Step) -> Stage:
    """6.3: the closing event, rewards, repairs, stress, experience and promotion."""
    state, box = step.state, step.state.box
    fight = state.fight
    assert fight
    step.expire("the encounter was over")
    step.record(e.FightOver())
    for helicopter in state.embarked():
        if helicopter.cell:
            helicopters.land(step, Action("land", helicopter.name))
    bonus = state.special("experience")
    if state.warships():
        _closing_event(step)
    if not state.warships():
        step.record(MissionDecided("failure", "every ship is lost"))
        step.record(e.FightEnded())
        return "debriefing"
    sunk = [enemy.kind for enemy in state.enemies.values() if enemy.gone == "sunk"]
    survivors = bool(state.survivors())
    escaped = any(x.gone == "escaped" and state.card(x).critical for x in state.enemies.values())
    if card := box.encounters.get(fight.encounter):
        if sunk.count(SHIP) >= card.sink_ships and sunk.count(SUB) >= card.sink_subs:
            fund(step, card.reward, "the encounter's objective")
            cards.apply(step, card.reward_effects, "the encounter's objective")
        if survivors and not state.outcome:
            step.record(MissionDecided("failure", "a critical enemy survived"))
    mend(step)
    _stress(step)
    if escaped and not state.outcome:  # 6.2.2
        step.record(MissionDecided("failure", "a critical enemy left the display"))
    elif not card:
        _target_experience(step, survivors)
    for name in step.ask(Award(state, US, 0 if escaped else bonus)):
        learn(step, name, 1, "the commander's bonus")
    promote(step)
    step.record(e.FightEnded())
    return "debriefing" if state.outcome else "area" if card else "objective"


def _target_experience(step: Step, survivors: bool) -> None:
    """6.3.5.1: a ship that was Protected throughout earns no XP."""
    state = step.state
    ships = [ship.name for ship in state.warships() if force_of(ship.foremost) != "protected"]
    for name in ships:
        learn(step, name, 1, "the target encounter")
    screening = force_of(state.ships[state.flagship].foremost) == "screen"
    learn(step, state.commander, 2 if screening else 1, "the target encounter")
    if state.outcome == "success":
        succeed(step, "the card's text decides it", ships)
    if state.outcome or state.box.targets[state.target].success in OBJECTIVES:
        return
    if survivors:
        step.record(MissionDecided("failure", "the target survived"))
    else:
        succeed(step, "the target is destroyed", ships)
