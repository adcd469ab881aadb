"""The events that only Sixth Fleet has."""

from msgspec import Struct

from pbem.core.events import Play
from pbem.core.hexes import Hex
from pbem.rules.fleet.events import FLEET_EVENTS
from pbem.rules.sixth_fleet.state import Mission, State


class Flight(Struct, frozen=True):
    unit: str
    kind: str
    zone: str
    origin: str


class MissionsFlown(Play, frozen=True):
    topic = "missions.flown/1"
    side: str
    flights: tuple[Flight, ...]

    def apply(self, state: State) -> None:
        for flight in self.flights:
            state.missions[flight.unit] = Mission(flight.kind, flight.zone, flight.origin)


class MissionsDone(Play, frozen=True):
    topic = "missions.done/1"
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        for id in self.units:
            state.missions[id] = state.missions[id]._replace(done=True)


class MissionsEnded(Play, frozen=True):
    topic = "missions.ended/1"

    def apply(self, state: State) -> None:
        state.missions.clear()


class CapLaunched(Play, frozen=True):
    topic = "cap.launched/1"
    side: str
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.patrols.update(dict.fromkeys(self.units, True))
        state.last_cap[self.side] = self.units


class CapEngaged(Play, frozen=True):
    topic = "cap.engaged/1"
    side: str
    units: tuple[str, ...]
    station: Hex
    hex: Hex
    range: int


class CapTurnedBack(Play, frozen=True):
    topic = "cap.turned-back/1"
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.patrols.update(dict.fromkeys(self.units, False))


class CapLanded(Play, frozen=True):
    topic = "cap.landed/1"

    def apply(self, state: State) -> None:
        state.patrols.clear()


class FlightTurnedBack(Play, frozen=True):
    topic = "flight.turned-back/1"
    units: tuple[str, ...]


class HelicoptersAssigned(Play, frozen=True):
    topic = "helicopters.assigned/1"
    ship: str

    def apply(self, state: State) -> None:
        state.helicopters = self.ship


class Replenishing(Play, frozen=True):
    topic = "units.replenishing/1"
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.replenished.update(self.units)


class SegmentBegan(Play, frozen=True):
    topic = "segment.began/1"
    number: int
    first: str

    def apply(self, state: State) -> None:
        state.segment, state.first = self.number, self.first
        state.movers = [self.first, state.enemy(self.first)]


class KindNamed(Play, frozen=True):
    topic = "segment.named/1"
    side: str
    kind: str
    passes: bool = False

    def apply(self, state: State) -> None:
        state.moving = self.kind
        state.named.add((self.side, self.kind))


class SegmentEnded(Play, frozen=True):
    topic = "segment.ended/1"
    side: str

    def apply(self, state: State) -> None:
        state.movers, state.moving = state.movers[1:], ""
        state.hunted.clear()
        state.armed.clear()


class ActionEnded(Play, frozen=True):
    topic = "action.ended/1"

    def apply(self, state: State) -> None:
        state.segment, state.first = 0, ""
        state.named.clear()
        state.activated.clear()
        state.replenished.clear()


class Hunted(Play, frozen=True):
    topic = "submarines.hunted/1"
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.hunted.update(self.units)


class StrikeArmed(Play, frozen=True):
    topic = "strike.armed/1"
    source: str

    def apply(self, state: State) -> None:
        state.armed.add(self.source)


EVENTS: tuple[type[Play], ...] = (
    *FLEET_EVENTS,
    MissionsFlown,
    MissionsDone,
    MissionsEnded,
    CapLaunched,
    CapEngaged,
    CapTurnedBack,
    CapLanded,
    FlightTurnedBack,
    HelicoptersAssigned,
    Replenishing,
    SegmentBegan,
    KindNamed,
    SegmentEnded,
    ActionEnded,
    Hunted,
    StrikeArmed,
)
