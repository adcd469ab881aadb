"""4.2 and 5 The voyage to the target."""

from collections.abc import Iterator

from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Cell
from pbem.core.words import Words
from pbem.rules.spruance_leader.campaign.formation import cup
from pbem.rules.spruance_leader.campaign.resupply import resupply
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import SWEEPER, TORPEDO, Area, Encounter, met
from pbem.rules.spruance_leader.dice import card_roll, d10, draw, ladder_roll
from pbem.rules.spruance_leader.encounter import air_raid, damage, decks, setup
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.odds import odds_of, ways_of
from pbem.rules.spruance_leader.offers import offer
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import Stage, State, Step

ACTIVITY = ("None", "Low", "High")
MINES = ("clear", "a ship strikes one")


class Shuffle(Question[State, bool]):
    """The answer is True to shuffle the used event cards back in."""

    kind = "events"
    rule = "4.2.3"
    verbs = ("events",)
    automatic = "the event deck is shuffled before each mission"
    policies = ("keep  (shuffle only when it runs out)",)

    @property
    def used(self) -> list[str]:
        return sorted(name for deck, name in self.state.used if deck == "event")

    def prompt(self) -> str:
        return f"Shuffle the used event cards back in, or keep them out: {', '.join(self.used)}."

    def moot(self) -> bool:
        return not self.used

    def default(self) -> bool:
        return True

    def read(self, order: Phrase) -> bool:
        return order.need("tag") == "shuffle"

    def spell(self, answer: bool) -> tuple[str, ...]:
        return ("events shuffle" if answer else "events keep",)

    def offers(self) -> list[Offer]:
        return [offer(self, True), offer(self, False)]

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> str:
        return words.one_of("shuffle or keep", ("shuffle", "keep"))

    def follow(self, policy: str) -> bool:
        return policy == "shuffle"


def sail(step: Step) -> Stage:
    """4.2.2 and 4.2.3: place the enemy task forces, and shuffle the decks."""
    state, areas = step.state, step.state.box.areas.values()

    def read(face: int) -> Cell[str]:
        area = next((area for area in areas if str(face) in area.rolls), None)
        return Cell(area.area, area.area, area.source("rolls")) if area else Cell("", "nowhere")

    step.unsettle()
    for n in range(state.track("task_force")):
        if area := d10(step, f"the area of enemy task force {n + 1}", "4.2.2", read, ""):
            step.record(e.ForcePlaced(area))
    events = ("event",) if step.ask(Shuffle(state, US)) else ()
    step.record(e.Shuffled(("encounter", "ship", "sub", *events)))
    return "area" if state.area == state.box.sites[state.target] else "transit"


class Route(Question[State, str]):
    kind = "route"
    rule = "5.1"
    verbs = ("route",)
    automatic = "the shortest route with the fewest enemy forces, then the least air and mines"

    def onward(self, area: str) -> list[str]:
        """The areas one closer. An owner's map may name a link at the far end only."""
        areas = self.state.box.areas
        left = self.state.box.distances(self.state.box.sites[self.state.target])
        closer = [there for there in left if left[there] < left[area]]
        named = [there for there in areas[area].neighbours if there in closer]
        return named or [there for there in closer if area in areas[there].neighbours]

    def danger(self, name: str) -> int:
        area = self.state.box.areas[name]
        here = 10 * self.state.forces.count(name) + len(
            [x for x in (area.aircraft, area.mines) if x]
        )
        return here + min(map(self.danger, self.onward(name)), default=0)

    def prompt(self) -> str:
        return f"From {self.state.area}, go on by {' or '.join(self.onward(self.state.area))}."

    def idle(self) -> bool:
        return len(self.onward(self.state.area)) == 1

    def default(self) -> str:
        return min(self.onward(self.state.area), key=self.danger)

    def read(self, order: Phrase) -> str:
        if order.need("area") not in self.onward(self.state.area):
            raise Illegal("each move is one area closer to the target", self.rule, self.prompt())
        return order.need("area")

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"route {answer}",)

    def offers(self) -> Iterator[Offer]:
        state = self.state
        for name in sorted(self.onward(state.area), key=self.danger):
            area, odds = state.box.areas[name], []
            if area.mines and not state.escorting(SWEEPER):
                odds.append(odds_of("mines", ways_of((area.mines,)), MINES.__getitem__))
            if area.aircraft:
                ladder, words = _air_chart(area)
                odds.append(odds_of("air attack", ways_of(ladder), words.__getitem__))
            remark = f"enemy task forces: {state.forces.count(name)}"
            yield offer(self, name, remark, target=name, odds=tuple(odds))


def advance(step: Step) -> Stage:
    """5.1 and 5.2: move one area, and check for mines and aircraft."""
    state = step.state
    area = state.box.areas[step.ask(Route(state, US))]
    step.record(e.Entered(area.area))
    mined = area.mines and not state.escorting(SWEEPER)
    if mined and card_roll(step, "mines", "4.1.4.4", area, "mines", MINES, own=False):
        ship = draw(step, "the ship that strikes a mine", "4.1.4.4", cup(state))
        damage.suffer(step, ship, TORPEDO, 1, "a mine")
        damage.mend(step)
    if area.aircraft and state.warships():
        _air_check(step, area)
    return "area"


def _air_chart(area: Area) -> tuple[tuple[int, ...], tuple[str, ...]]:
    words = ("no raid", f"1 {area.aircraft} squadron", f"2 {area.aircraft} squadrons")
    return tuple(filter(None, (area.one, area.two))), words


def _air_check(step: Step, area: Area) -> None:
    (ladder, words), source = _air_chart(area), area.source("one")
    if count := ladder_roll(step, "air attack", "5.2", ladder, words, source=source, own=False):
        decks.draw_sensor_card(step)
        air_raid.raid(step, area.aircraft, count)


def _top_card(step: Step) -> Encounter:
    """Cards that were put under the deck come up, in order, only when the rest are gone."""
    state, cards = step.state, step.state.box.encounters
    if all(("encounter", str(number)) in state.used for number in cards):
        step.record(e.Shuffled(("encounter",)))
    unseen = [n for n in cards if ("encounter", str(n)) not in state.used and n not in state.under]
    pool = [cards[number] for number in unseen or state.under[:1]]
    return draw(
        step, "an encounter card", "5.3", pool, lambda c: f"card {c.number}, intel {c.intel}"
    )


def _activity(step: Step) -> Stage:
    """5.3: roll for whether an enemy task force brings an encounter."""
    card = _top_card(step)

    def read(total: int) -> Cell[int]:
        level = met((card.low, card.high), total)
        return Cell(level, ACTIVITY[level], card.source("low"))

    modifier = Modifier(step.state.track("activity"), "Activity track", "5.3")
    level = d10(step, "enemy activity", "5.3", read, 0, [modifier], table=f"{card.low}/{card.high}")
    step.record(e.ActivityChecked(card.number, ACTIVITY[level]))
    return setup.begin_random(step, card, level == 2) if level else "area"


def in_area(step: Step) -> Stage:
    """5.3 to 5.5: meet the area's enemy forces one at a time, then go on."""
    state = step.state
    if not state.warships():
        step.record(e.MissionDecided("failure", "every ship is lost"))
    if state.outcome:
        return "debriefing"
    clear, arrived = state.area not in state.forces, state.area == state.box.sites[state.target]
    if state.fought or (clear and arrived):
        resupply(step)
        if clear:
            step.record(e.ResupplyEnded())
    if not clear:
        return _activity(step)
    if not arrived:
        return "transit"
    return setup.begin_target(step) if state.box.targets[state.target].defended else "objective"
