"""4.2 and 5 The voyage to the target."""

from dataclasses import dataclass

from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.questions import Question
from pbem.core.step import Cell
from pbem.rules.spruance_leader import air, damage, decks, encounter, forms
from pbem.rules.spruance_leader import events as e
from pbem.rules.spruance_leader.battle_events import Expended
from pbem.rules.spruance_leader.box import KEEP_EVENTS, US
from pbem.rules.spruance_leader.cards import CONVOY, SWEEPER, TLAM, Area, Encounter, met
from pbem.rules.spruance_leader.crews import promote
from pbem.rules.spruance_leader.dice import HITS, Table, d10, draw, ladder_roll
from pbem.rules.spruance_leader.formation import cup
from pbem.rules.spruance_leader.phrases import Phrase
from pbem.rules.spruance_leader.state import PROTECTED, UNFIT, State, force_of

ACTIVITY = ("None", "Low", "High")


def sail(step: Table) -> str:
    """4.2.2 and 4.2.3."""
    state, areas = step.state, step.state.box.areas.values()

    def read(face: int) -> Cell[str]:
        area = next((area for area in areas if str(face) in area.rolls), None)
        return Cell(area.area, area.area, area.source("rolls")) if area else Cell("", "nowhere")

    step.unsettle()
    for n in range(state.track("task_force")):
        if area := d10(step, f"the area of enemy task force {n + 1}", "4.2.2", read, ""):
            step.record(e.ForcePlaced(area))
    events = ("event",) * (KEEP_EVENTS not in state.options)
    step.record(e.Shuffled(("encounter", "ship", "sub", *events)))
    return "area" if state.area == state.box.sites[state.target] else "transit"


@dataclass
class Route(Question[State, str]):
    kind = "route"
    rule = "5.1"
    verbs = ("route",)
    automatic = "the shortest route with the fewest enemy forces, then the least air and mines"

    def onward(self, area: str) -> list[str]:
        box = self.state.box
        left = box.distances(box.sites[self.state.target])
        return [there for there in box.areas[area].neighbours if left.get(there, 99) < left[area]]

    def danger(self, name: str) -> int:
        area = self.state.box.areas[name]
        here = 10 * self.state.forces.count(name) + bool(area.aircraft) + bool(area.mines)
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


def advance(step: Table) -> str:
    """5.1 and 5.2."""
    state = step.state
    area = state.box.areas[step.ask(Route(state, US))]
    step.record(e.Entered(area.area))
    if area.mines and not state.escorting(SWEEPER):
        words, source = ("clear", "a ship strikes one"), area.source("mines")
        if ladder_roll(step, "mines", "4.1.4.4", (area.mines,), words, (), source, False):
            ship = draw(step, "the ship that strikes a mine", "4.1.4.4", cup(state))
            damage.suffer(step, ship, damage.TORPEDO, 1, "a mine")
            air.mend(step)
    if area.aircraft and state.warships():
        _air_check(step, area)
    return "area"


def _air_check(step: Table, area: Area) -> None:
    words = ("no raid", f"1 {area.aircraft} squadron", f"2 {area.aircraft} squadrons")
    ladder = tuple(filter(None, (area.one, area.two)))
    if count := ladder_roll(
        step, "air attack", "5.2", ladder, words, (), area.source("one"), False
    ):
        decks.sensor_card(step)
        air.raid(step, area.aircraft, count)


def _top_card(step: Table) -> Encounter:
    """Cards that were put under the deck come up, in order, only when the rest are gone."""
    state, cards = step.state, step.state.box.encounters
    if all(("encounter", str(number)) in state.used for number in cards):
        step.record(e.Shuffled(("encounter",)))
    unseen = [n for n in cards if ("encounter", str(n)) not in state.used and n not in state.under]
    pool = [cards[number] for number in unseen or state.under[:1]]
    return draw(
        step, "an encounter card", "5.3", pool, lambda c: f"card {c.number}, intel {c.intel}"
    )


def _activity(step: Table) -> str:
    """5.3."""
    card = _top_card(step)

    def read(total: int) -> Cell[int]:
        level = met((card.low, card.high), total)
        return Cell(level, ACTIVITY[level], card.source("low"))

    modifier = Modifier(step.state.track("activity"), "Activity track", "5.3")
    level = d10(step, "enemy activity", "5.3", read, 0, [modifier], table=f"{card.low}/{card.high}")
    step.record(e.ActivityChecked(card.number, ACTIVITY[level]))
    return encounter.begin_random(step, card, level == 2) if level else "area"


def in_area(step: Table) -> str:
    """5.3 to 5.5, one enemy force at a time."""
    state = step.state
    if not state.warships():
        step.record(e.MissionDecided("failure", "every ship is lost"))
        return "debriefing"
    clear, arrived = state.area not in state.forces, state.area == state.box.sites[state.target]
    if state.fought or (clear and arrived):
        forms.resupply(step)
        if clear:
            step.record(e.ResupplyEnded())
    if not clear:
        return _activity(step)
    if not arrived:
        return "transit"
    return encounter.begin_target(step) if state.box.targets[state.target].defended else "objective"


def objective(step: Table) -> str:
    """4.1.2: TLAMs are fired, or the convoy is delivered."""
    state, box = step.state, step.state.box
    card = box.targets[state.target]
    if card.success == "land":
        hits, weapon = state.kept.get(card.number, 0), box.ordnance[TLAM]
        for ship in state.warships():
            if (count := state.rounds(ship.name, TLAM)) and state.status(ship.name) != UNFIT:
                step.record(Expended(ship.name, TLAM, count))
                for _ in range(count):
                    purpose, source = f"{ship.name}'s TLAM", weapon.source("attack")
                    hits += ladder_roll(step, purpose, "4.1.2", weapon.attack, HITS, (), source)
        step.record(e.TargetStruck(hits, card.hits))
        won, why = hits >= card.hits, f"the target has taken {hits} of {card.hits} hits"
    else:
        delivered = len(state.escorting(CONVOY))
        won, why = delivered >= card.deliver, f"{delivered} of {card.convoy} convoy ships arrive"
    if won:
        ships = [ship.name for ship in state.warships() if force_of(ship.position) != PROTECTED]
        encounter.succeed(step, why, ships)
        promote(step)
    else:
        step.record(e.MissionDecided("failure", why))
    return "debriefing"
