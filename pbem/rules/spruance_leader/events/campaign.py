"""The events of the campaign: purchases, targets, transit and the log sheet."""

from typing import Literal

from pbem.core.events import Play
from pbem.rules.spruance_leader.state import Entry, Stage, State
from pbem.rules.spruance_leader.units import Commander, Helicopter, Ship, Status


class StageBegan(Play, frozen=True):
    topic = "stage.began/1"
    stage: Stage

    def apply(self, state: State) -> None:
        state.stage = self.stage
        state.bought.clear()


class Funded(Play, frozen=True):
    """SO gained or lost other than by buying."""

    topic = "so.changed/1"
    so: int
    why: str

    def apply(self, state: State) -> None:
        state.so += self.so


class Purchase(Play, frozen=True):
    so: int

    def apply(self, state: State) -> None:
        state.so -= self.so
        if state.log:
            state.change_entry(spent=state.log[-1].spent + self.so)
        self.deliver(state)

    def deliver(self, state: State) -> None:
        """Fold in what was bought."""


class ShipBought(Purchase, frozen=True):
    topic = "ship.bought/1"
    name: str
    level: int
    skill: str = ""

    def deliver(self, state: State) -> None:
        state.ships[self.name] = Ship(self.name, self.level, skill=self.skill)
        state.slots.append(self.level)
        state.fresh.add(self.name)
        state.limits.add("ship")


class SupportJoined(Purchase, frozen=True):
    topic = "support.joined/1"
    name: str
    kind: str
    position: int
    free: bool = False  # by the commander's action

    def deliver(self, state: State) -> None:
        at = self.position
        state.ships[self.name] = Ship(self.name, support=self.kind, position=at, station=at)
        if self.free:
            state.credit.setdefault(state.commander, 0)
            state.limits.add("supply-ship")


class HelicopterBought(Purchase, frozen=True):
    topic = "helicopter.bought/1"
    name: str
    host: str

    def deliver(self, state: State) -> None:
        state.helicopters[self.name] = Helicopter(self.name, self.host)


class SkillBought(Purchase, frozen=True):
    topic = "skill.bought/1"
    ship: str
    skill: str

    def deliver(self, state: State) -> None:
        state.change(self.ship, skill=self.skill)


class PromotionBought(Purchase, frozen=True):
    topic = "promotion.bought/1"
    name: str
    level: int

    def deliver(self, state: State) -> None:
        state.change(self.name, level=self.level)
        state.fresh.discard(self.name)


class RestBought(Purchase, frozen=True):
    topic = "rest.bought/1"

    def deliver(self, state: State) -> None:
        state.limits.add("rest")


class CardBought(Purchase, frozen=True):
    topic = "card.bought/1"


class Armed(Purchase, frozen=True):
    topic = "ordnance.bought/1"
    unit: str
    weapon: str
    count: int
    credit: dict[str, int] = {}  # free SO, by the commander or ship that had it

    def deliver(self, state: State) -> None:
        key = self.unit, self.weapon
        state.loaded[key] = state.loaded.get(key, 0) + self.count
        state.bought[self.weapon] = state.bought.get(self.weapon, 0) + self.count
        for holder, so in self.credit.items():
            state.credit[holder] = state.credit.get(holder, 0) + so


class Appointed(Play, frozen=True):
    topic = "commander.appointed/1"
    name: str
    level: int

    def apply(self, state: State) -> None:
        state.commanders[self.name] = Commander(self.name, self.level)
        state.slots.append(self.level)
        state.fresh.add(self.name)


class Swapped(Play, frozen=True):
    topic = "levels.swapped/1"
    levels: dict[str, int]

    def apply(self, state: State) -> None:
        for name, level in self.levels.items():
            state.change(name, level=level)
            state.limits.add(f"swap {name}")


class Focused(Play, frozen=True):
    topic = "ship.focused/1"
    ship: str
    focus: str

    def apply(self, state: State) -> None:
        state.change(self.ship, focus=self.focus)


class Skipped(Play, frozen=True):
    """Part of an answer that the dice made impossible. It spends nothing."""

    topic = "order.skipped/1"
    line: str
    reason: str


class MissionBegan(Play, frozen=True):
    topic = "mission.began/1"
    number: int
    of: int
    so: int

    def apply(self, state: State) -> None:
        state.mission, state.target, state.outcome = self.number, 0, ""
        state.so += self.so
        state.log.append(Entry(state.so))
        state.fresh.clear()
        state.limits.clear()


class TargetDrawn(Play, frozen=True):
    topic = "target.drawn/1"
    number: int
    summary: str
    kept: bool

    def apply(self, state: State) -> None:
        state.deck.discard(self.number)
        state.drawn.append(self.number)
        if self.kept:
            state.kept[self.number] = 0


class TargetChosen(Play, frozen=True):
    topic = "target.chosen/1"
    number: int
    returned: tuple[int, ...]
    supposed: bool = False  # in a rehearsal, when the last card is yet to be drawn

    def apply(self, state: State) -> None:
        state.target = self.number
        state.change_entry(target=self.number)
        state.deck.update(self.returned)
        state.drawn.clear()


class Deployed(Play, frozen=True):
    topic = "force.deployed/1"
    positions: dict[str, int]
    why: Literal[
        "set-up", "deployment", "redeployment", "rescue"
    ]  # the last two end with the fight

    def apply(self, state: State) -> None:
        for name, position in self.positions.items():
            foremost = min(state.ships[name].foremost, position)
            state.change(name, position=position, foremost=foremost)
            if self.why in ("set-up", "deployment"):
                state.change(name, station=position)
            if self.why == "rescue":
                state.change(name, rescuing=True)


class CommandGiven(Play, frozen=True):
    topic = "command.given/1"
    commander: str
    flagship: str

    def apply(self, state: State) -> None:
        state.commander, state.flagship = self.commander, self.flagship


class Sailed(Play, frozen=True):
    topic = "force.sailed/1"
    area: str
    positions: dict[str, int]
    commander: str
    flagship: str
    armed: bool

    def apply(self, state: State) -> None:
        state.area = self.area
        state.change_entry(units=(self.commander, *self.positions))


class Shuffled(Play, frozen=True):
    topic = "decks.shuffled/1"
    decks: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.used = {card for card in state.used if card[0] not in self.decks}
        if "encounter" in self.decks:
            state.under.clear()


class ForcePlaced(Play, frozen=True):
    topic = "enemy.force-placed/1"
    area: str

    def apply(self, state: State) -> None:
        state.forces.append(self.area)


class Entered(Play, frozen=True):
    topic = "area.entered/1"
    area: str

    def apply(self, state: State) -> None:
        state.area = self.area


class ActivityChecked(Play, frozen=True):
    topic = "activity.checked/1"
    card: int
    level: str  # "None" sends the card under the deck

    def apply(self, state: State) -> None:
        state.forces.remove(state.area)
        if self.card in state.under:
            state.under.remove(self.card)
        if self.level == "None":
            state.under.append(self.card)
        else:
            state.used.add(("encounter", str(self.card)))


class ResupplyEnded(Play, frozen=True):
    topic = "resupply.ended/1"

    def apply(self, state: State) -> None:
        state.fought = False


class Stressed(Play, frozen=True):
    topic = "stress.changed/1"
    name: str
    change: int
    stress: int
    status: Status
    why: str

    def apply(self, state: State) -> None:
        state.change(self.name, stress=self.stress)


class Learned(Play, frozen=True):
    topic = "xp.earned/1"
    name: str
    gain: int
    xp: int
    why: str

    def apply(self, state: State) -> None:
        state.change(self.name, xp=self.xp)


class Promoted(Play, frozen=True):
    topic = "unit.promoted/1"
    name: str
    level: int
    xp: int

    def apply(self, state: State) -> None:
        state.change(self.name, level=self.level, xp=self.xp)


class TargetStruck(Play, frozen=True):
    topic = "target.struck/1"
    hits: int  # in all, earlier missions included
    needed: int

    def apply(self, state: State) -> None:
        state.kept[state.target] = self.hits


class MissionDecided(Play, frozen=True):
    topic = "mission.decided/1"
    outcome: Literal["success", "failure", "rest"]
    why: str

    def apply(self, state: State) -> None:
        state.outcome = self.outcome


class Debriefed(Play, frozen=True):
    topic = "mission.debriefed/1"
    mission: int


class TargetEvaluated(Play, frozen=True):
    topic = "target.evaluated/1"
    number: int
    vp: int
    tracks: dict[str, int]
    kept: bool

    def apply(self, state: State) -> None:
        state.change_entry(vp=state.log[-1].vp + self.vp)
        for track, spaces in self.tracks.items():
            state.tracks[track] = state.tracks.get(track, 0) + spaces
        if self.kept:
            state.kept.setdefault(self.number, 0)
        else:
            state.kept.pop(self.number, None)


class Refitted(Play, frozen=True):
    topic = "ship.refitted/1"
    ship: str
    hull: int

    def apply(self, state: State) -> None:
        state.change(self.ship, hull=self.hull, damage=())


class MissionEnded(Play, frozen=True):
    topic = "mission.ended/1"

    def apply(self, state: State) -> None:
        state.change_entry(left=state.so, result=state.outcome)
        state.ships = {name: ship for name, ship in state.ships.items() if not ship.support}
        for name in state.ships:
            state.change(name, position=0)
        for leftovers in (state.loaded, state.fired, state.credit, state.forces):
            leftovers.clear()
        state.area, state.fought = "", False


class Evaluated(Play, frozen=True):
    topic = "campaign.evaluated/1"
    vp: int
    war: int
    rating: str

    def apply(self, state: State) -> None:
        state.verdict = self.rating
