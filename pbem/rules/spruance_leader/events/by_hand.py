"""The events of card effects and texts that the rulebook's own procedures do not have."""

from pbem.core.events import Play
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Harm


class CardRead(Play, frozen=True):
    topic = "card.read/1"
    card: str
    text: str


class Adjusted(Play, frozen=True):
    """The events that follow are the player's own doing."""

    topic = "position.adjusted/1"
    line: str

    def apply(self, state: State) -> None:
        state.adjustments += 1


class Scored(Play, frozen=True):
    topic = "vp.changed/1"
    vp: int
    why: str

    def apply(self, state: State) -> None:
        state.change_entry(vp=state.log[-1].vp + self.vp)


class TrackMoved(Play, frozen=True):
    topic = "track.moved/1"
    track: str
    spaces: int

    def apply(self, state: State) -> None:
        last = len(getattr(state.box.campaign, self.track)) - 1
        state.tracks[self.track] = max(0, min(state.tracks.get(self.track, 0), last) + self.spaces)


class HullSet(Play, frozen=True):
    topic = "hull.set/1"
    ship: str
    hull: int
    of: int
    why: str

    def apply(self, state: State) -> None:
        state.change(self.ship, hull=self.hull)


class Harmed(Play, frozen=True):
    topic = "ship.harmed/1"
    ship: str
    harm: Harm

    def apply(self, state: State) -> None:
        state.change(self.ship, damage=(*state.ships[self.ship].damage, self.harm))


class Reloaded(Play, frozen=True):
    topic = "ordnance.added/1"
    unit: str
    weapon: str
    count: int

    def apply(self, state: State) -> None:
        key = self.unit, self.weapon
        state.loaded[key] = state.loaded.get(key, 0) + self.count


class LevelSet(Play, frozen=True):
    topic = "level.set/1"
    name: str
    level: int | None

    def apply(self, state: State) -> None:
        state.change(self.name, level=self.level)


class ConditionChanged(Play, frozen=True):
    topic = "condition.changed/1"
    name: str
    by: int

    def apply(self, state: State) -> None:
        state.conditions[self.name] = state.conditions.get(self.name, 0) + self.by


class CounterMoved(Play, frozen=True):
    topic = "counter.moved/1"
    counter: int

    def apply(self, state: State) -> None:
        state.change_fight(counter=self.counter)
