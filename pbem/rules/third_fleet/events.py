"""The events that only 3rd Fleet has."""

from msgspec.structs import replace

from pbem.core.events import Play
from pbem.core.hexes import Hex
from pbem.rules.fleet.events import FLEET_EVENTS, GroupSet
from pbem.rules.third_fleet.state import State


def _include(marked: set[str], units: tuple[str, ...], wanted: bool) -> None:
    if wanted:
        marked.update(units)
    else:
        marked.difference_update(units)


class SegmentWon(Play, frozen=True):
    topic = "segment.won/1"
    number: int
    side: str

    def apply(self, state: State) -> None:
        state.segment, state.active = self.number, self.side


class SegmentClosed(Play, frozen=True):
    topic = "segment.closed/1"
    side: str

    def apply(self, state: State) -> None:
        state.active, state.moving, state.closing = "", "", False
        state.hunted.clear()
        state.sorties.clear()


class ActionClosed(Play, frozen=True):
    topic = "action.closed/1"

    def apply(self, state: State) -> None:
        state.segment = 0
        for marks in (state.named, state.activated, state.replenished, state.at_sea, state.swept):
            marks.clear()
        state.fatigue.clear()


class Sortied(Play, frozen=True):
    topic = "force.sortied/1"
    side: str
    units: tuple[str, ...]
    hex: Hex
    place: str
    roles: dict[str, str] = {}
    modes: tuple[str, ...] = ()
    tankers: tuple[str, ...] = ()
    hurried: tuple[str, ...] = ()
    joining: bool = False

    def apply(self, state: State) -> None:
        state.activated.update(self.units, self.tankers)
        state.sorties.update(dict.fromkeys(self.units, (self.hex, self.units[0])))
        state.hurried.update(self.hurried)


class Grouped(GroupSet, frozen=True):
    topic = "group.formed/1"
    title: str  # "TF" or "TG"
    closing: bool = False

    def apply(self, state: State) -> None:  # type: ignore[override]
        GroupSet.apply(self, state)
        state.closing |= self.closing


class Docked(Play, frozen=True):
    topic = "units.docked/1"
    units: tuple[str, ...]
    port: str  # empty: they undock

    def apply(self, state: State) -> None:
        _include(state.docked, self.units, bool(self.port))


class Rebased(Play, frozen=True):
    topic = "air.rebased/1"
    units: tuple[str, ...]
    ready: int

    def apply(self, state: State) -> None:
        state.idle.update(dict.fromkeys(self.units, self.ready))


class Marked(Play, frozen=True):
    topic = "units.marked/1"
    units: tuple[str, ...]
    strategic: bool
    cause: str
    rule: str

    def apply(self, state: State) -> None:
        state.change(self.units, detected=True)
        _include(state.strategic, self.units, self.strategic)


class Shadowed(Play, frozen=True):
    topic = "quarry.shadowed/1"
    plane: str
    quarry: tuple[str, ...]  # none: it goes home

    def apply(self, state: State) -> None:
        if self.quarry:
            state.shadows[self.plane] = self.quarry
        else:
            del state.shadows[self.plane]


class CapTired(Play, frozen=True):
    topic = "cap.tired/1"
    units: tuple[str, ...]
    attacks: int

    def apply(self, state: State) -> None:
        state.fatigue.update(dict.fromkeys(self.units, self.attacks))


class SiteChanged(Play, frozen=True):
    topic = "site.changed/1"
    name: str
    hex: Hex
    part: str
    level: int
    repaired: bool = False

    def apply(self, state: State) -> None:
        if self.level:
            state.sites[self.hex, self.part] = self.level
        else:
            del state.sites[self.hex, self.part]


class Crippled(Play, frozen=True):
    topic = "ship.crippled/1"
    unit: str
    speed: int
    flipped: bool

    def apply(self, state: State) -> None:
        state.crippled[self.unit] = self.speed
        if not self.flipped:
            counter = state.units[self.unit].counter
            front = {k: v for k, v in counter.row.items() if not k.startswith("damaged_")}
            state.change([self.unit], counter=replace(counter, row=front))


class MineLaid(Play, frozen=True):
    topic = "mine.laid/1"
    side: str
    unit: str
    hex: Hex

    def apply(self, state: State) -> None:
        state.mines[self.hex] = state.mines.get(self.hex, 0) + 1
        state.laid[self.side] = state.laid.get(self.side, 0) + 1


class HelicoptersUsed(Play, frozen=True):
    topic = "helicopters.used/1"
    unit: str

    def apply(self, state: State) -> None:
        state.swept.add(self.unit)


class WeatherSet(Play, frozen=True):
    """Sixth Fleet stores this topic with another name for its first field."""

    topic = "weather.set/1"
    kind: str
    zones: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.weather = dict.fromkeys(self.zones, self.kind)


class CommandFailed(Play, frozen=True):
    topic = "command.failed/1"
    side: str
    zones: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.failures[self.side] = self.zones


class Replaced(Play, frozen=True):
    topic = "air.replaced/1"
    unit: str

    def apply(self, state: State) -> None:
        state.change([self.unit], damaged=False)


class DayEnded(Play, frozen=True):
    topic = "day.ended/1"

    def apply(self, state: State) -> None:
        state.failures.clear()
        state.hurried.clear()


class DepthSet(Play, frozen=True):
    topic = "depth.set/1"
    units: tuple[str, ...]
    deep: bool

    def apply(self, state: State) -> None:
        _include(state.deep, self.units, self.deep)


class Alongside(Play, frozen=True):
    topic = "units.alongside/1"
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.at_sea.update(self.units)


class Delivered(Play, frozen=True):
    topic = "ship.delivered/1"
    unit: str
    points: int

    def apply(self, state: State) -> None:
        state.delivered[self.unit] = self.points


EVENTS: tuple[type[Play], ...] = (
    *FLEET_EVENTS, SegmentWon, SegmentClosed, ActionClosed, Sortied, Grouped, Docked, Rebased,
    Marked, Shadowed, CapTired, SiteChanged, Crippled, MineLaid, HelicoptersUsed, WeatherSet,
    CommandFailed, Replaced, DayEnded, DepthSet, Alongside, Delivered,
)  # fmt: skip
