"""7.1 and 7.6: sending air units on strategic missions, and bringing them home."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, Final, NamedTuple

from pbem.core.errors import Illegal, NoGround, OrderError, Unable, Unreadable
from pbem.core.hexes import Hex, distance
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.dice import even_or_odd
from pbem.rules.fleet.events import Flight, MissionsDone, MissionsFlown
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, Place, able, among, pick, read_hex, read_names, read_origin
from pbem.rules.fleet.questions import ask_both, line_offers
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, SURFACE, Unit

INTERCEPTION: Final = "interception"
RECONNAISSANCE: Final = "reconnaissance"
COORDINATION: Final = "coordination"
MINING: Final = "mining"
MISSIONS: tuple[MissionKind, ...] = (INTERCEPTION, RECONNAISSANCE, COORDINATION, MINING)
KIND_WORDS: dict[str, MissionKind] = {
    **{kind: kind for kind in MISSIONS},
    "intercept": INTERCEPTION,
    "recon": RECONNAISSANCE,
    "coord": COORDINATION,
    "coordinate": COORDINATION,
    "mine": MINING,
}


class MissionOrder(NamedTuple):
    names: tuple[Name, ...]
    origin: Place | None
    kind: MissionKind
    zone: str


def read_zone(words: Words, state: FleetState) -> str:
    zones = state.map.zone_names
    spellings = {z.casefold(): z for z in zones} | {
        n.split()[0].casefold(): z for z, n in zones.items()
    }
    zone = words.choose("a zone", spellings)
    while words.accept("sea", "med", "zone", *zones[zone].casefold().split()[1:]):
        pass
    return zone


def read_mission(words: Words, state: FleetState, side: str) -> MissionOrder:
    names = read_names(words, state, side, [*KIND_WORDS, "from", "tactical"])
    origin = read_origin(words, state)
    words.accept("tactical")
    kind = words.choose("a mission", KIND_WORDS)
    words.accept("in", "over")
    zone = read_zone(words, state)
    return MissionOrder(names, origin or read_origin(words, state), kind, zone)


def on_mission(
    state: FleetState, side: str, kind: MissionKind, zone: str | None = None
) -> list[Unit]:
    return [
        plane
        for plane in state.living(state.missions)
        if plane.side == side
        and (mission := state.missions[plane.id]).kind == kind
        and not mission.done
        and zone in (None, mission.zone)
    ]


def send_home(step: Step[Any], planes: Sequence[Unit]) -> None:
    if left := step.state.living(ids(planes)):
        step.record(MissionsDone(ids(left)))


def quarry_of(state: FleetState, unit: Unit) -> list[Unit]:
    """9.3: submarines are found singly, and ships by the hex."""
    if unit.kind != SURFACE:
        return [unit]
    return [ship for ship in state.vessels(unit.side, unit.hex) if ship.kind == SURFACE]


def threat(state: FleetState, side: str) -> Callable[[Unit], float]:
    """How much an enemy's stack or boat is worth finding: more, the nearer it is to the side."""
    own = {unit.hex for unit in state.vessels(side) or state.find(side)}
    worths: Counter[object] = Counter()
    for unit in state.vessels(state.enemy(side)):
        worths[unit.hex if unit.kind == SURFACE else unit.id] += unit.counter.worth

    @cache
    def nearest(hex: Hex) -> int:
        return min(map(partial(distance, hex), own), default=0)

    def weigh(unit: Unit) -> float:
        return worths[unit.hex if unit.kind == SURFACE else unit.id] / (3 + nearest(unit.hex)) ** 2

    return weigh


class FleetMissions(Batch[FleetState, Flight]):
    kind = "mission"
    rule = "7.1"
    verbs = ("mission",)

    @abstractmethod
    def eligible(self, plane: Unit, kind: MissionKind) -> bool: ...

    @abstractmethod
    def require_able(
        self, plane: Unit, kind: MissionKind, zone: str, flying: Sequence[str]
    ) -> None:
        """Raise unless it can take off and reach the zone, given the units already assigned."""

    def require(
        self, plane: Unit, kind: MissionKind, zone: str, flying: Sequence[str] = ()
    ) -> None:
        if plane.id in flying:
            raise Illegal(f"{plane.id} already has a mission", self.rule, "give it only one")
        if plane.kind == AIR and not self.eligible(plane, kind):
            kinds = ", ".join(k for k in MISSIONS if self.eligible(plane, k)) or "no mission"
            raise Unable(f"{plane.id} cannot fly {kind}", self.rule, f"it can fly {kinds}")
        self.require_able(plane, kind, zone, flying)

    def require_range(self, plane: Unit, zone: str, apart: dict[str, int], reach: int) -> None:
        if apart.get(zone, reach + 1) > reach:
            near = ", ".join(z for z in apart if apart[z] <= reach) or "no zone"
            raise NoGround(
                f"{zone} is out of range for {plane.id}", self.rule, f"it reaches {near}"
            )

    def prompt(self) -> str:
        return (
            "Secretly assign air units to strategic missions for the day."
            " Orders for the phases that follow go in the same message."
        )

    def moot(self) -> bool:
        # Everyone is asked on turn 1, to have a say in the phases before the first segment.
        return self.state.turn > 1 and not any(map(self.options, self.state.find(self.side, AIR)))

    def options(self, plane: Unit) -> list[tuple[MissionKind, str]]:
        return [
            (kind, zone)
            for kind in MISSIONS
            if self.eligible(plane, kind)
            for zone in self.state.map.zone_names
            if passes(self.require, plane, kind, zone)
        ]

    def offers(self) -> list[Offer]:
        return line_offers(self, self.scouting(), self._about)

    def moves(self) -> Iterator[Offer]:
        for plane in self.state.find(self.side, AIR):
            for kind, zone in self.options(plane):
                flight = Flight(plane.id, kind, zone, self.state.zone(plane.hex))
                yield Offer((self.line(flight),), "move", **self._about(flight))

    def _about(self, flight: Flight) -> dict[str, Any]:
        zone = self.state.map.zone_names[flight.zone]
        return {"remark": zone, "units": (flight.unit,), "target": flight.zone}

    def scouting(self) -> list[Flight]:
        """Each RCN unit goes after the greatest threat that no other is sent to find."""
        state, flights = self.state, list[Flight]()
        enemies, weigh = state.vessels(state.enemy(self.side)), threat(state, self.side)
        unseen = {
            quarry_of(state, unit)[0].id: weigh(unit) for unit in enemies if not unit.detected
        }
        targets = state.living(sorted(unseen, key=unseen.__getitem__, reverse=True))
        for plane in (plane for plane in state.find(self.side, AIR) if plane.type == "RCN"):
            flying = [flight.unit for flight in flights]
            for target in targets:
                zone, finds = state.zone(target.hex), target.kind == SURFACE or plane.printed("asw")
                if finds and passes(self.require, plane, RECONNAISSANCE, zone, flying):
                    flights.append(Flight(plane.id, RECONNAISSANCE, zone, state.zone(plane.hex)))
                    targets.remove(target)
                    break
        return flights

    def add(self, order: MissionOrder, earlier: tuple[Flight, ...]) -> tuple[Flight, ...]:
        def check(plane: Unit, others: Sequence[Unit]) -> None:
            self.require(plane, order.kind, order.zone, [*(f.unit for f in earlier), *ids(others)])

        planes = pick(self.state, order.names, check, order.origin)
        return tuple(Flight(p.id, order.kind, order.zone, self.state.zone(p.hex)) for p in planes)

    def bend(self, order: MissionOrder, error: OrderError) -> Iterator[MissionOrder]:
        """Those that can still fly do."""
        if names := able(order.names, lambda some: self.read(order._replace(names=some))):
            yield order._replace(names=names)

    def line(self, item: Flight) -> str:
        return f"mission {item.unit} {item.kind} {item.zone}"


def allocate(step: Step[Any], question: type[FleetMissions]) -> None:
    for asked, flights in ask_both(step, question):
        step.record(MissionsFlown(asked.side, flights))


def contests(step: Step[Any]) -> Iterator[tuple[str, list[Unit], list[Unit]]]:
    """7.2: each zone where both sides have Anti-Air on Interception, and who attacks whom."""
    state = step.state
    for zone in state.map.zone_names:
        planes = {side: on_mission(state, side, INTERCEPTION, zone) for side in state.sides}
        if all(any(plane.printed("anti_air") for plane in own) for own in planes.values()):
            first = even_or_odd(step, f"attacker in {zone}", "10.8")
            yield zone, planes[first], planes[state.enemy(first)]


def read_return(words: Words, state: FleetState, side: str) -> tuple[tuple[Name, ...], Hex]:
    names = read_names(words, state, side, ["to"])
    if not words.accept("to"):
        raise Unreadable("the base is missing")
    return names, read_hex(words, state)


class FleetReturn(Batch[FleetState, tuple[str, Hex]]):
    kind = "return"
    rule = "7.6"
    verbs = ("return",)
    automatic = "each unit returns from its mission to the base that it left"

    def prompt(self) -> str:
        return "Units back from missions may land at any base of theirs in the zone they left."

    @abstractmethod
    def bases(self) -> dict[str, list[Hex]]:
        """Where each land-based unit may land."""

    def moot(self) -> bool:
        return all(len(bases) < 2 for bases in self.bases().values())

    def offers(self) -> list[Offer]:
        bases, units = self.bases(), self.state.units
        moves = ((id, hex) for id in bases for hex in bases[id] if hex != units[id].base)
        return line_offers(self, moves, lambda move: {"units": move[:1], "hex": move[1]})

    def add(
        self, order: tuple[tuple[Name, ...], Hex], earlier: tuple[tuple[str, Hex], ...]
    ) -> tuple[tuple[str, Hex], ...]:
        names, hex = order
        bases = {id: hexes for id, hexes in self.bases().items() if id not in dict(earlier)}
        planes = pick(self.state, names, among(bases, "due back from a mission", self.rule))
        for plane in planes:
            if hex not in bases[plane.id]:
                known = ", ".join(self.state.base_name(h) for h in bases[plane.id])
                raise Illegal(f"{plane.id} cannot land there", self.rule, f"choose from {known}")
        return tuple((plane.id, hex) for plane in planes)

    def line(self, item: tuple[str, Hex]) -> str:
        return f"return {item[0]} to {self.state.base_name(item[1])}"
