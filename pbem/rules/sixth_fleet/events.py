"""The events that only Sixth Fleet has."""

from pbem.core.events import Play
from pbem.rules.fleet.events import FLEET_EVENTS
from pbem.rules.sixth_fleet.advanced.events import ADVANCED_EVENTS
from pbem.rules.sixth_fleet.state import State


class HelicoptersAssigned(Play, frozen=True):
    topic = "helicopters.assigned/1"
    ship: str

    def apply(self, state: State) -> None:
        state.helicopters = self.ship


class SegmentBegan(Play, frozen=True):
    topic = "segment.began/1"
    number: int
    first: str

    def apply(self, state: State) -> None:
        state.segment, state.first = self.number, self.first
        state.movers = [self.first, state.enemy(self.first)]


class SegmentEnded(Play, frozen=True):
    topic = "segment.ended/1"
    side: str

    def apply(self, state: State) -> None:
        state.movers, state.moving = state.movers[1:], ""
        state.hunted.clear()
        state.armed.clear()
        state.nuclear_armed.clear()


class ActionEnded(Play, frozen=True):
    topic = "action.ended/1"

    def apply(self, state: State) -> None:
        state.segment, state.first = 0, ""
        state.named.clear()
        state.activated.clear()
        state.replenished.clear()
        state.refuelled.clear()
        state.reprieved.clear()


class StrikeArmed(Play, frozen=True):
    topic = "strike.armed/1"
    source: str

    def apply(self, state: State) -> None:
        state.armed.add(self.source)


EVENTS: tuple[type[Play], ...] = (
    *FLEET_EVENTS,
    *ADVANCED_EVENTS,
    HelicoptersAssigned,
    SegmentBegan,
    SegmentEnded,
    ActionEnded,
    StrikeArmed,
)
