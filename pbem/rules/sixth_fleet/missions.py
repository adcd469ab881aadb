"""7.1 and 7.6: sending air units on strategic missions, and bringing them home."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround, OrderError, Unreadable
from pbem.core.hexes import Hex
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.events import Landed
from pbem.rules.fleet.names import Name, Place, among, pick, read_hex, read_names, read_origin
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet import carriers
from pbem.rules.sixth_fleet.events import Flight, MissionsDone, MissionsEnded, MissionsFlown
from pbem.rules.sixth_fleet.state import State

INTERCEPTION, RECONNAISSANCE, COORDINATION, MINING = KINDS = (
    "interception",
    "reconnaissance",
    "coordination",
    "mining",
)

KIND_WORDS = {kind: kind for kind in KINDS} | {
    "intercept": INTERCEPTION,
    "recon": RECONNAISSANCE,
    "coord": COORDINATION,
    "coordinate": COORDINATION,
    "mine": MINING,
}


class MissionOrder(NamedTuple):
    names: tuple[Name, ...]
    origin: Place | None
    kind: str
    zone: str


def read_zone(words: Words, state: State) -> str:
    zones = state.theatre.map.zone_names
    spellings = {z.casefold(): z for z in zones} | {
        n.split()[0].casefold(): z for z, n in zones.items()
    }
    zone = words.choose("a zone", spellings)
    while words.accept("sea", "med", "mediterranean", "zone"):
        pass
    return zone


def read_mission(words: Words, state: State, side: str) -> MissionOrder:
    names = read_names(words, state, side, [*KIND_WORDS, "from", "tactical"])
    origin = read_origin(words, state)
    words.accept("tactical")
    kind = words.choose("a mission", KIND_WORDS)
    words.accept("in", "over")
    zone = read_zone(words, state)
    return MissionOrder(names, origin or read_origin(words, state), kind, zone)


def eligible(state: State, plane: Unit, kind: str) -> bool:
    """The Mission Eligibility Chart, as ruling R54 fills it in."""
    if kind == MINING and (plane.counter.has("mining") or plane.counter.has("no-mining")):
        return plane.counter.has("mining")
    return bool(state.theatre.eligibility[plane.type][kind])


def zone_range(plane: Unit) -> int:
    return min(plane.printed("move") // 20, 3)


def on_mission(state: State, side: str, kind: str, zone: str | None = None) -> list[Unit]:
    return [
        plane
        for plane in state.living(state.missions)
        if plane.side == side
        and (mission := state.missions[plane.id]).kind == kind
        and not mission.done
        and zone in (None, mission.zone)
    ]


def send_home(step: Step[State], planes: Sequence[Unit]) -> None:
    """Into the Return to Base box."""
    if left := step.state.living(ids(planes)):
        step.record(MissionsDone(ids(left)))


@dataclass
class AllocateMissions(Batch[State, Flight]):
    kind = "mission"
    rule = "7.1"
    verbs = ("mission",)

    def prompt(self) -> str:
        return (
            "Secretly assign air units to strategic missions for the day."
            " Orders for the phases that follow go in the same message."
        )

    def moot(self) -> bool:
        # Everyone is asked on turn 1, to have a say in the phases before the first segment.
        return self.state.turn > 1 and not any(map(self.options, self.state.find(self.side, AIR)))

    def require(self, plane: Unit, kind: str, zone: str, flying: Sequence[str] = ()) -> None:
        state = self.state
        carriers.require_airworthy(state, plane, carriers.MISSION, flying)
        if plane.id in flying:
            raise Illegal(f"{plane.id} already has a mission", self.rule, "give it only one")
        if kind in state.rules.no_missions or zone in state.rules.barred_zones:
            raise Illegal(f"this scenario allows no {kind} in {zone}", "5.5", "choose another")
        if not eligible(state, plane, kind):
            able = ", ".join(k for k in KINDS if eligible(state, plane, k)) or "no mission"
            raise Illegal(f"{plane.id} cannot fly {kind}", "7.1, ruling R54", f"it can fly {able}")
        apart = state.theatre.map.zones_apart(state.zone(plane.hex))
        if apart[zone] > zone_range(plane):
            near = ", ".join(z for z, n in apart.items() if n <= zone_range(plane))
            raise NoGround(
                f"{zone} is out of range for {plane.id}", self.rule, f"it reaches {near}"
            )

    def options(self, plane: Unit) -> list[tuple[str, str]]:
        """The missions and zones open to it."""
        found = []
        for kind in (kind for kind in KINDS if eligible(self.state, plane, kind)):
            for zone in self.state.theatre.map.zone_names:
                try:
                    self.require(plane, kind, zone)
                    found.append((kind, zone))
                except OrderError:
                    pass
        return found

    def template(self) -> list[str]:
        lines = []
        for plane in self.state.find(self.side, AIR):
            if options := self.options(plane):
                kinds, zones = (dict.fromkeys(column) for column in zip(*options, strict=True))
                kind = RECONNAISSANCE if RECONNAISSANCE in kinds else options[0][0]
                line = f"mission {plane.id} {kind} {options[0][1]}  # in range: {' '.join(zones)}"
                lines.append(line if plane.type == "RCN" else f"# {line}")
        return [*lines, "mission none"] if all(line.startswith("#") for line in lines) else lines

    def add(self, order: MissionOrder, earlier: tuple[Flight, ...]) -> tuple[Flight, ...]:
        def check(plane: Unit, others: Sequence[Unit]) -> None:
            self.require(plane, order.kind, order.zone, [*(f.unit for f in earlier), *ids(others)])

        planes = pick(self.state, order.names, check, order.origin)
        return tuple(Flight(p.id, order.kind, order.zone, self.state.zone(p.hex)) for p in planes)

    def line(self, item: Flight) -> str:
        return f"mission {item.unit} {item.kind} {item.zone}"


def allocation_segment(step: Step[State]) -> None:
    sides = list(step.state.theatre.sides)
    answers = step.ask_all([AllocateMissions(step.state, side) for side in sides])
    for side, flights in zip(sides, answers, strict=True):
        step.record(MissionsFlown(side, flights))


def read_return(words: Words, state: State, side: str) -> tuple[tuple[Name, ...], Hex]:
    names = read_names(words, state, side, ["to"])
    if not words.accept("to"):
        raise Unreadable("the base is missing")
    return names, read_hex(words, state)


@dataclass
class ReturnFromMissions(Batch[State, tuple[str, Hex]]):
    kind = "return"
    rule = "7.6"
    verbs = ("return",)
    automatic = "each unit returns from its mission to the base that it left"

    def prompt(self) -> str:
        return "Units back from missions may land at any base of theirs in the zone they left."

    def bases(self) -> dict[str, list[Hex]]:
        state = self.state
        return {
            plane.id: [
                hex
                for hex, base in state.theatre.bases.items()
                if base.nation == plane.nation
                and state.zone(hex) == state.missions[plane.id].origin
            ]
            for plane in state.living(state.missions)
            if plane.side == self.side and not plane.carrier
        }

    def moot(self) -> bool:
        return all(len(bases) < 2 for bases in self.bases().values())

    def add(
        self, order: tuple[tuple[Name, ...], Hex], earlier: tuple[tuple[str, Hex], ...]
    ) -> tuple[tuple[str, Hex], ...]:
        names, hex = order
        bases = {id: hexes for id, hexes in self.bases().items() if id not in dict(earlier)}
        planes = pick(self.state, names, among(bases, "due back from a mission", self.rule))
        for plane in planes:
            if hex not in bases[plane.id]:
                known = ", ".join(self.state.theatre.bases[h].name for h in bases[plane.id])
                raise Illegal(f"{plane.id} cannot land there", self.rule, f"choose from {known}")
        return tuple((plane.id, hex) for plane in planes)

    def line(self, item: tuple[str, Hex]) -> str:
        return f"return {item[0]} to {self.state.theatre.bases[item[1]].name}"


def termination_phase(step: Step[State]) -> None:
    state = step.state
    for moves in step.ask_all([ReturnFromMissions(state, side) for side in state.theatre.sides]):
        for id, hex in moves:
            step.record(Landed((id,), hex, state.theatre.bases[hex].name))
    step.record(MissionsEnded())
