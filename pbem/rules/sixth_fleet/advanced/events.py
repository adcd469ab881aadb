"""The events of the advanced and optional rules."""

from pbem.core.events import Play
from pbem.core.hexes import Hex
from pbem.rules.fleet.state import ESCORT, UNPLACED, Due, Mission, ids
from pbem.rules.fleet.units import AIR
from pbem.rules.sixth_fleet.scenario import SOVIET, US
from pbem.rules.sixth_fleet.state import SURVIVOR, State


class WeatherSet(Play, frozen=True):
    """3rd Fleet stores this topic with another name for its first field."""

    topic = "weather.set/1"
    weather: str
    zones: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.weather = dict.fromkeys(self.zones, self.weather)


class CommandLost(Play, frozen=True):
    topic = "command.lost/1"
    whose: str
    zones: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.blackout = {(self.whose, zone) for zone in self.zones}


class MarkersChanged(Play, frozen=True):
    topic = "markers.changed/1"
    side: str
    kind: str
    change: int

    def apply(self, state: State) -> None:
        key = (self.side, self.kind)
        state.markers[key] = state.markers.get(key, 0) + self.change


class Invaded(Play, frozen=True):
    topic = "hex.invaded/1"
    side: str
    kind: str
    hex: Hex
    place: str
    strength: int
    units: tuple[str, ...]  # the ships, submarines or escort that bring them

    def apply(self, state: State) -> None:
        key = (self.hex, self.side, self.kind)
        state.ground[key] = state.ground.get(key, 0) + self.strength
        for id in self.units:
            if self.kind == "marines":
                state.landed[id] = self.hex
            elif self.kind == "parachutes":
                zone = state.zone(state.units[id].hex)
                state.missions[id] = Mission(ESCORT, zone, zone, done=True)


class BasesClosed(Play, frozen=True):
    topic = "bases.closed/1"
    bases: dict[str, Hex]
    rule: str

    def apply(self, state: State) -> None:
        state.closed.update(self.bases.values())
        if self.rule == "19.5":  # the US has until the next Action Phase; the Soviet, air segment
            state.reprieved = {US, SOVIET} if (SOVIET, AIR) in state.named else {US}


class WarheadsSpent(Play, frozen=True):
    topic = "warheads.spent/1"
    holder: str
    box: str
    count: int = 1
    fired: bool = True  # or else used up as ordinary ammunition
    plane: str = ""  # the land-based unit whose own box it is

    def apply(self, state: State) -> None:
        key = (self.holder, self.box)
        state.warheads_used[key] = state.warheads_used.get(key, 0) + self.count
        if self.plane:
            state.warheads_used[self.plane, self.box] = 1


class NuclearStrikeArmed(Play, frozen=True):
    topic = "strike.armed-nuclear/1"
    source: str
    shared: bool = True  # a carrier's one box arms her whole wing

    def apply(self, state: State) -> None:
        state.nuclear_armed.add(self.source)


class Blasted(Play, frozen=True):
    topic = "nuclear.blast/1"
    target: str
    result: int
    ships: tuple[str, ...]


class CruiseFired(Play, frozen=True):
    topic = "cruise.fired/1"
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        for id in self.units:
            state.cruise_fired[id] = state.cruise_fired.get(id, 0) + 1


class Refuelled(Play, frozen=True):
    topic = "flight.refuelled/1"
    carriers: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.refuelled.update(self.carriers)


class Boosted(Play, frozen=True):
    topic = "force.boosted/1"
    how: str  # "fast" or "extended"
    units: tuple[str, ...]


class BaseHit(Play, frozen=True):
    topic = "base.hit/1"
    base: str

    def apply(self, state: State) -> None:
        state.raids.append(self.base)


class PassageMade(Play, frozen=True):
    topic = "passage.made/1"
    ship: str
    zone: str

    def apply(self, state: State) -> None:
        state.passed.add(self.ship)


class Aligned(Play, frozen=True):
    topic = "nation.aligned/1"
    nation: str
    side: str  # empty: it leaves the war
    basing: bool = False

    def apply(self, state: State) -> None:
        own = ids(unit for unit in state.units.values() if unit.nation == self.nation)
        if self.side:
            state.allies[self.nation] = self.side
            state.change([id for id in own if state.units[id].gone == UNPLACED], side=self.side)
        else:
            del state.allies[self.nation]
            state.due = {id: due for id, due in state.due.items() if id not in own}
        (state.basing.add if self.basing else state.basing.discard)(self.nation)


class Overflown(Play, frozen=True):
    topic = "nation.overflown/1"
    nation: str
    hex: Hex

    def apply(self, state: State) -> None:
        state.overflown.add(self.nation)


class Orphaned(Play, frozen=True):
    """5.4: aircraft that were aloft when their carrier sank."""

    topic = "air.orphaned/1"
    units: tuple[str, ...]
    turn: int

    def apply(self, state: State) -> None:
        state.change(self.units, gone=UNPLACED, carrier="")
        state.due.update(dict.fromkeys(self.units, Due(SURVIVOR, self.turn)))


class Substituted(Play, frozen=True):
    """The new unit takes the place of the old ones, and the first of them takes its place."""

    topic = "units.substituted/1"
    new: str
    old: tuple[str, ...]

    def apply(self, state: State) -> None:
        new, old = state.units[self.new], state.units[self.old[0]]
        wings = {
            unit.id: [p.id for p in state.units.values() if p.carrier == unit.id]
            for unit in (new, old)
        }
        dues = {unit.id: state.due.pop(unit.id, None) for unit in (new, old)}
        for unit, other in ((new, old), (old, new)):
            state.change([unit.id], hex=other.hex, gone=other.gone, carrier=other.carrier)
            state.change(wings[other.id], carrier=unit.id)
            if due := dues[other.id]:
                state.due[unit.id] = due
        for id in self.old[1:]:
            state.change([id], gone=UNPLACED, carrier="")
            state.due.pop(id, None)


class StraitsHeld(Play, frozen=True):
    topic = "straits.held/1"
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.lingering = set(self.units)


class WarOpened(Play, frozen=True):
    topic = "war.opened/1"

    def apply(self, state: State) -> None:
        state.at_war = True


class TalksHeld(Play, frozen=True):
    topic = "talks.held/1"

    def apply(self, state: State) -> None:
        state.talks += 1


class ArmisticeMoved(Play, frozen=True):
    topic = "armistice.moved/1"
    box: str

    def apply(self, state: State) -> None:
        state.armistice += 1


class Scored(Play, frozen=True):
    topic = "points.scored/1"
    side: str
    reason: str
    points: int
    divisor: int = 1

    def apply(self, state: State) -> None:
        state.banked.append((self.side, self.reason, self.points, self.divisor))


ADVANCED_EVENTS: tuple[type[Play], ...] = (
    WeatherSet, CommandLost, MarkersChanged, Invaded, BasesClosed, WarheadsSpent,
    NuclearStrikeArmed, Blasted, CruiseFired, Refuelled, Boosted, BaseHit, PassageMade,
    Aligned, Overflown, Orphaned, Substituted, StraitsHeld,
    WarOpened, TalksHeld, ArmisticeMoved, Scored,
)  # fmt: skip
