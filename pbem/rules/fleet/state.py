"""The position that both Fleet games keep."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.components import Row
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.charts import AirTable, ResultsTable
from pbem.rules.fleet.geography import Base, Geography, is_off_map
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.scenario import FleetScenario
from pbem.rules.fleet.units import AIR, Fleet, Unit

Time = Literal["Night", "AM", "PM"]

TIMES: tuple[Time, ...] = ("Night", "AM", "PM")
SQUALL, STORM = "squall", "storm"
UNPLACED: Final = "off the map"  # a unit's `gone` before it enters play
FREE, REINFORCEMENT = "free", "reinforcement"


@dataclass(frozen=True, eq=False, repr=False)
class Theatre:
    """What never changes in play."""

    scenario: FleetScenario
    map: Geography
    bases: Mapping[Hex, Base]
    places: Mapping[str, Hex]  # by folded name
    names: Mapping[str, tuple[str, ...]]  # folded name to the units that answer to it
    sides: Mapping[str, str]
    options: frozenset[str]
    results: ResultsTable
    air_table: AirTable
    cap_chart: Mapping[int, Row]  # by range
    eligibility: Mapping[str, Row]  # by type of air unit
    nations: Mapping[str, str]  # nation to the side that plays it

    die: ClassVar[range]  # its faces


ESCORT: Final = "escort"  # the mission of an air unit that covers a parachute drop


class Mission(NamedTuple):
    kind: MissionKind | Literal["escort"]
    zone: str
    origin: str  # the zone that it came from
    done: bool = False  # in a Return to Base box


class Due(NamedTuple):
    """How and when a unit that is off the map enters play."""

    how: str
    turn: int = 0
    within: int = 0  # its area: so many hexes from its own,
    zone: str = ""  # and in this zone
    group: bool = False
    hexes: frozenset[Hex] = frozenset()  # and among these,
    listed: tuple[str, ...] = ()  # which the scenario writes so
    roll: tuple[int, ...] = ()  # the faces that bring it, on its turn or a later one
    entry: int = 0  # the units of one entry of the scenario share that roll

    def falls_on(self, turn: int) -> bool:
        return self.turn <= turn if self.roll else self.turn == turn

    @property
    def has_area(self) -> bool:
        return bool(self.within or self.zone or self.hexes)

    def allows(self, unit: Unit, hex: Hex, chart: Geography) -> bool:
        if self.zone and chart.zone.get(hex) != self.zone:
            return False
        if self.hexes and hex not in self.hexes:
            return False
        return distance(hex, unit.hex) <= self.within or (self.has_area and not self.within)


class FleetState(Struct, dict=True):
    theatre: Theatre
    units: dict[str, Unit]  # altered only by `change`, or replaced whole, so that `fleet` is true
    boxes: dict[str, dict[str, int]]  # each roster holder's capacities; empty without logistics
    turn: int = 1
    phase: str = ""
    spent: dict[tuple[str, str], int] = {}  # by holder and kind of box
    groups: dict[int, tuple[str, ...]] = {}  # Task Forces by number, top of the stack first
    dissolved: dict[int, tuple[str, ...]] = {}  # the ships that each Task Force last had
    mines: dict[Hex, int] = {}
    activated: set[str] = set()
    steamed: dict[tuple[str, int], int] = {}  # hexes moved, by vessel and turn of this day
    missions: dict[str, Mission] = {}
    last_missions: dict[str, Mission] = {}  # those of the day before
    patrols: dict[str, bool] = {}  # units on CAP; False once turned back
    last_cap: dict[str, tuple[str, ...]] = {}
    segment: int = 0
    moving: str = ""  # the kind of unit that the active player has named
    named: set[tuple[str, str]] = set()  # side and kind, this turn
    replenished: set[str] = set()
    hunted: set[str] = set()  # submarines that cannot be attacked again in this segment
    weather: dict[str, str] = {}  # by zone, where it is not clear
    first_user: str = ""  # of nuclear weapons
    due: dict[str, Due] = {}  # units yet to enter play

    @property
    def map(self) -> Geography:
        return self.theatre.map

    @property
    def bases(self) -> Mapping[Hex, Base]:
        return self.theatre.bases

    @property
    def sides(self) -> Mapping[str, str]:
        return self.theatre.sides

    @property
    def time(self) -> Time:
        return TIMES[self.turn % 3]

    @property
    def mover(self) -> str:
        """The side whose segment is under way, if it has named a kind of unit."""
        return ""

    def uses(self, option: str) -> bool:
        return option in self.theatre.options

    def lacks(self, *options: str) -> str:
        """Empty if the game uses one of these options, or else words for what it needs."""
        return "" if any(map(self.uses, options)) else f"the {' or '.join(options)} option"

    def lacks_aircraft(self, *duties: str) -> str:
        """Like `lacks`, for an air unit that can fly one of these missions, or `cap`."""
        rows = (self.theatre.eligibility[u.type] for u in self.units.values() if u.kind == AIR)
        able = any(row[duty] for row in rows for duty in duties)
        return "" if able else f"aircraft that can fly {' or '.join(duties)}"

    def enemy(self, side: str) -> str:
        first, second = self.theatre.sides
        return second if side == first else first

    def zone(self, hex: Hex) -> str:
        return self.map.zone[hex]

    def span(self, a: Hex, b: Hex) -> int:
        return distance(a, b)

    def sky(self, hex: Hex) -> str:
        """A squall, a storm, or nothing. An off-map airfield is beyond the weather."""
        return self.weather.get(self.zone(hex), "") if self.weather and not is_off_map(hex) else ""

    def place(self, hex: Hex) -> str:
        """The hex as an order would name it."""
        return self.bases[hex].name if is_off_map(hex) and hex in self.bases else label(hex)

    def owner(self, base: Base) -> str | None:
        return self.theatre.nations.get(base.nation)

    def home(self, plane: Unit) -> str:
        """The name of its carrier or base."""
        return plane.carrier or self.airfield(plane, plane.base)

    def airfield(self, plane: Unit, hex: Hex) -> str:
        return self.base_name(hex)

    def base_name(self, hex: Hex) -> str:
        return self.bases[hex].name

    def takes_part(self, nation: str) -> bool:
        return nation in self.theatre.nations

    def arrive(self, ids: Iterable[str], hex: Hex) -> None:
        for id in ids:
            unit = self.units[id]
            ashore = unit.kind == AIR and not unit.carrier
            self.change([id], gone="", hex=hex, base=hex if ashore else unit.base)
            self.due.pop(id, None)

    def change(self, ids: Iterable[str], **fields: Any) -> None:
        changed, fleets = {id: replace(self.units[id], **fields) for id in ids}, self._fleets
        self.units.update(changed)
        if "gone" in fields or "side" in fields:
            fleets.clear()
        for side, (source, fleet) in fleets.items():
            if own := {id: unit for id, unit in changed.items() if id in fleet.members}:
                fleets[side] = source, fleet.after(own)

    @cached_property
    def _fleets(self) -> dict[str, tuple[dict[str, Unit], Fleet]]:
        """Each side's fleet, with the units that it was taken from. A copy starts with none."""
        return {}

    def fleet(self, side: str) -> Fleet:
        kept = self._fleets.get(side)
        if not kept or kept[0] is not self.units:
            own = {id: u for id, u in self.units.items() if u.side == side and not u.gone}
            kept = self._fleets[side] = self.units, Fleet(own)
        return kept[1]

    def find(self, side: str, kind: str | None = None, hex: Hex | None = None) -> list[Unit]:
        return [
            unit
            for unit in self.fleet(side).units
            if (hex is None or unit.hex == hex) and (kind is None or unit.counter.kind == kind)
        ]

    def vessels(self, side: str, hex: Hex | None = None) -> list[Unit]:
        fleet = self.fleet(side)
        return list(fleet.vessels if hex is None else fleet.standing.get(hex, ()))

    def living(self, ids: Iterable[str]) -> list[Unit]:
        return [unit for unit in map(self.units.__getitem__, ids) if not unit.gone]

    def aboard(self, carrier: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.carrier == carrier and not unit.gone]

    def group_of(self, id: str) -> int | None:
        return next((number for number, ids in self.groups.items() if id in ids), None)

    def group_with(self, id: str) -> tuple[str, ...]:
        return next((ids for ids in self.groups.values() if id in ids), ())

    def left(self, holder: str, box: str) -> int:
        return self.boxes.get(holder, {}).get(box, 0) - self.spent.get((holder, box), 0)

    def out_of(self, holder: str, box: str) -> bool:
        return box in self.boxes.get(holder, ()) and not self.left(holder, box)

    def can_pay(self, holder: str, box: str, count: int = 1) -> bool:
        """Whatever has no roster never runs out."""
        return holder not in self.boxes or self.left(holder, box) >= count


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple([unit.id for unit in units])


def patrols(state: FleetState, side: str) -> dict[Hex, list[Unit]]:
    """A side's CAP still aloft, by hex. Patrols merge and part as their carriers do."""
    found: dict[Hex, list[Unit]] = {}
    for id, aloft in state.patrols.items():
        if aloft and (plane := state.units[id]).side == side and not plane.gone:
            found.setdefault(plane.hex, []).append(plane)
    return found
