"""The events that both Fleet games have."""

from msgspec import Struct

from pbem.core.events import Play
from pbem.core.hexes import Hex
from pbem.rules.fleet.kinds import AttackKind, Fate, MissionKind
from pbem.rules.fleet.state import FleetState, Mission
from pbem.rules.fleet.units import AIR, SURFACE, Unit


class PhaseBegan(Play, frozen=True):
    topic = "phase.began/1"
    turn: int
    phase: str

    def apply(self, state: FleetState) -> None:
        if self.turn != state.turn and self.turn % 3 == 1:
            state.steamed.clear()
        state.turn, state.phase = self.turn, self.phase


class Activated(Play, frozen=True):
    topic = "force.activated/1"
    side: str
    units: tuple[str, ...]
    hex: Hex
    fighters: tuple[str, ...] = ()  # air units in the interceptor role

    def apply(self, state: FleetState) -> None:
        state.activated.update(self.units)


class Moved(Play, frozen=True):
    topic = "force.moved/1"
    side: str
    kind: str
    units: tuple[str, ...]
    path: tuple[Hex, ...]  # from the hex that it leaves
    coast: int = 0

    def apply(self, state: FleetState) -> None:
        state.change(self.units, hex=self.path[-1], coast=self.coast)
        if self.kind == SURFACE:
            embarked = [u.id for u in state.units.values() if u.carrier and u.carrier in self.units]
            state.change(embarked, hex=self.path[-1])
        if self.kind != AIR:
            for id in self.units:
                key = (id, state.turn)
                state.steamed[key] = state.steamed.get(key, 0) + len(self.path) - 1


class Landed(Play, frozen=True):
    topic = "air.landed/1"
    units: tuple[str, ...]
    hex: Hex
    place: str

    def apply(self, state: FleetState) -> None:
        for id in self.units:
            state.change([id], hex=self.hex, base=0 if state.units[id].carrier else self.hex)


class Detected(Play, frozen=True):
    topic = "units.detected/1"
    units: tuple[str, ...]
    cause: str
    rule: str

    def apply(self, state: FleetState) -> None:
        state.change(self.units, detected=True)


class ContactLost(Play, frozen=True):
    topic = "units.undetected/1"
    units: tuple[str, ...]

    def apply(self, state: FleetState) -> None:
        state.change(self.units, detected=False)


class Damaged(Play, frozen=True):
    topic = "unit.damaged/1"
    unit: str

    def apply(self, state: FleetState) -> None:
        state.change([self.unit], damaged=True)


class Lost(Play, frozen=True):
    topic = "units.lost/1"
    units: tuple[str, ...]
    fate: Fate
    cause: str = ""

    def apply(self, state: FleetState) -> None:
        state.change(self.units, gone=self.fate, gone_turn=state.turn, detected=False)


class GroupSet(Play, frozen=True):
    """A Task Force is formed, shrinks or, with no ships, dissolves."""

    topic = "group.set/1"
    number: int
    ships: tuple[str, ...]

    def apply(self, state: FleetState) -> None:
        if self.ships:
            state.groups[self.number] = self.ships
        else:
            state.dissolved[self.number] = state.groups.pop(self.number)


class MinesChanged(Play, frozen=True):
    topic = "mines.changed/1"
    side: str
    hex: Hex
    change: int

    def apply(self, state: FleetState) -> None:
        state.mines[self.hex] = state.mines.get(self.hex, 0) + self.change
        if not state.mines[self.hex]:
            del state.mines[self.hex]


class Spent(Play, frozen=True):
    topic = "boxes.spent/1"
    box: str
    counts: dict[str, int]  # by holder
    empty: tuple[str, ...] = ()  # the holders that now have none

    def apply(self, state: FleetState) -> None:
        for holder, count in self.counts.items():
            state.spent[holder, self.box] = state.spent.get((holder, self.box), 0) + count


class Refilled(Play, frozen=True):
    topic = "boxes.refilled/1"
    holder: str
    source: str
    counts: dict[str, int]  # by kind of box

    def apply(self, state: FleetState) -> None:
        for box, count in self.counts.items():
            state.spent[self.holder, box] -= count


class Share(Struct, frozen=True, omit_defaults=True):
    """One unit's part in a total."""

    unit: str
    points: int
    what: str = ""
    stand_in: bool = False

    @classmethod
    def printed(cls, unit: Unit, value: str, what: str) -> "Share":
        return cls(unit.id, unit.printed(value), what, unit.is_stand_in(value))


class AttackDeclared(Play, frozen=True):
    topic = "attack.declared/1"
    side: str
    kind: AttackKind
    origin: Hex
    hex: Hex
    shares: tuple[Share, ...]
    base: str = ""


class Restacked(Play, frozen=True):
    topic = "stack.ordered/1"
    side: str
    ships: tuple[str, ...]


class TargetsNamed(Play, frozen=True):
    topic = "targets.named/1"
    points: dict[str, int]


class Totalled(Play, frozen=True):
    """The values that add up to a column of a table."""

    topic = "values.totalled/1"
    side: str
    what: str
    shares: tuple[Share, ...]
    total: int
    rule: str


class Flight(Struct, frozen=True):
    unit: str
    kind: MissionKind
    zone: str
    origin: str


class MissionsFlown(Play, frozen=True):
    topic = "missions.flown/1"
    side: str
    flights: tuple[Flight, ...]

    def apply(self, state: FleetState) -> None:
        for flight in self.flights:
            state.missions[flight.unit] = Mission(flight.kind, flight.zone, flight.origin)


class MissionsDone(Play, frozen=True):
    topic = "missions.done/1"
    units: tuple[str, ...]

    def apply(self, state: FleetState) -> None:
        for id in self.units:
            state.missions[id] = state.missions[id]._replace(done=True)


class MissionsEnded(Play, frozen=True):
    topic = "missions.ended/1"

    def apply(self, state: FleetState) -> None:
        state.last_missions, state.missions = state.missions, {}


class CapLaunched(Play, frozen=True):
    topic = "cap.launched/1"
    side: str
    units: tuple[str, ...]

    def apply(self, state: FleetState) -> None:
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

    def apply(self, state: FleetState) -> None:
        state.patrols.update(dict.fromkeys(self.units, False))


class CapLanded(Play, frozen=True):
    topic = "cap.landed/1"

    def apply(self, state: FleetState) -> None:
        state.patrols.clear()


class FlightTurnedBack(Play, frozen=True):
    topic = "flight.turned-back/1"
    units: tuple[str, ...]


class Replenishing(Play, frozen=True):
    topic = "units.replenishing/1"
    units: tuple[str, ...]

    def apply(self, state: FleetState) -> None:
        state.replenished.update(self.units)


class KindNamed(Play, frozen=True):
    topic = "segment.named/1"
    side: str
    kind: str
    passes: bool = False

    def apply(self, state: FleetState) -> None:
        state.moving = self.kind
        state.named.add((self.side, self.kind))


class Hunted(Play, frozen=True):
    topic = "submarines.hunted/1"
    units: tuple[str, ...]

    def apply(self, state: FleetState) -> None:
        state.hunted.update(self.units)


class FirstUse(Play, frozen=True):
    topic = "nuclear.first-use/1"
    side: str

    def apply(self, state: FleetState) -> None:
        state.first_user = self.side


class Remarked(Play, frozen=True):
    """Something that a player might expect does not happen, and this is why."""

    topic = "play.remarked/1"
    text: str
    rule: str


class Compelled(Play, frozen=True):
    """A force that its player left where it may not stay is moved for him."""

    topic = "force.compelled/1"
    cause: str
    rule: str


class Crowded(Play, frozen=True):
    """A move has ended over a limit that must be met when the segment ends."""

    topic = "limit.exceeded/1"
    cause: str
    rule: str


class Arrived(Play, frozen=True):
    topic = "units.arrived/1"
    side: str
    units: tuple[str, ...]
    hex: Hex

    def apply(self, state: FleetState) -> None:
        state.arrive(self.units, self.hex)


class Forfeited(Play, frozen=True):
    topic = "units.forfeited/1"
    units: tuple[str, ...]

    def apply(self, state: FleetState) -> None:
        for id in self.units:
            del state.due[id]


FLEET_EVENTS: tuple[type[Play], ...] = (
    Remarked,
    PhaseBegan, Activated, Moved, Landed, Detected, ContactLost, Damaged, Lost, GroupSet,
    MinesChanged, Spent, Refilled, AttackDeclared, Restacked, TargetsNamed, Totalled, MissionsFlown,
    MissionsDone, MissionsEnded, CapLaunched, CapEngaged, CapTurnedBack, CapLanded,
    FlightTurnedBack, Replenishing, KindNamed, Hunted, FirstUse, Compelled, Crowded,
    Arrived, Forfeited,
)  # fmt: skip
