"""8.2 and 8.4: a patrol engages a flight, which may be turned back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pbem.core.errors import Illegal
from pbem.core.hexes import Hex, distance, label
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.events import Landed, Share
from pbem.rules.fleet.names import Name, Place, locate, read_place
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.sixth_fleet import weapons
from pbem.rules.sixth_fleet.air_combat import Formation, fight, formation
from pbem.rules.sixth_fleet.cap import patrols
from pbem.rules.sixth_fleet.damage import remove
from pbem.rules.sixth_fleet.events import CapEngaged, CapTurnedBack, FlightTurnedBack
from pbem.rules.sixth_fleet.force import Force
from pbem.rules.sixth_fleet.movement import CAP_RANGE, Passage
from pbem.rules.sixth_fleet.state import State


def patrol_strength(state: State, planes: Sequence[Unit], range: int, jammed: bool) -> Formation:
    shares = list(formation(planes, planes).shares)
    total = sum(share.points for share in shares)
    strength = total - 2 * jammed  # 14.4: before the carrier's fraction
    if jammed:
        shares.append(Share("EW", -2))
    if all(plane.carrier for plane in planes):
        column = "with_aew" if any(plane.type == "AEW" for plane in planes) else "without_aew"
        divisor = int(state.theatre.cap_chart[range][column])
        reduced = math.ceil(strength / divisor)
        if reduced != strength:
            shares.append(Share(f"1/{divisor} at range {range}", reduced - strength))
        strength = reduced
    return Formation(planes, tuple(shares), max(strength, 1))


def flight_strength(force: Force) -> Formation:
    def rank(unit: Unit) -> Any:
        return unit.type == "EW", unit not in force.fighters, unit.printed("bombing")

    return formation(force.units, force.fighters)._replace(rank=rank)


def stations(force: Force) -> list[Hex]:
    """The enemy patrols that may engage the flight where it is."""
    aloft = patrols(force.state, force.state.enemy(force.side))
    return [h for h in aloft if h not in force.met and 1 <= distance(h, force.hex) <= CAP_RANGE]


def _names(state: State, planes: Sequence[Unit]) -> list[str]:
    return [*ids(planes), *map(state.home, planes)]


class Engagement(NamedTuple):
    range: int = CAP_RANGE
    odds: int = 0
    sooner: bool = False


@dataclass
class Intercept(Question[State, bool]):
    force: Force
    station: Hex
    onward: Sequence[Hex] = ()  # the rest of its declared move

    kind = "cap"
    rule = "8.2"
    verbs = ("engage", "decline")
    automatic = "engage at full strength, or sooner if the flight can attack or is leaving"
    policies = ("engage at RANGE [or sooner] [odds N]", "never")

    @property
    def planes(self) -> list[Unit]:
        return patrols(self.state, self.side)[self.station]

    @property
    def range(self) -> int:
        return distance(self.station, self.force.hex)

    def strength(self, range: int) -> int:
        return patrol_strength(self.state, self.planes, range, self.force.jams).strength

    def prompt(self) -> str:
        return (
            f"{self.force} entered {label(self.force.hex)}, {self.range} from your CAP in"
            f" {label(self.station)}, which may engage at {self.strength(self.range)} against"
            f" {flight_strength(self.force).strength}."
        )

    @property
    def goal(self) -> Hex:
        return self.onward[-1] if self.onward else self.force.hex

    def threatened(self, hex: Hex) -> list[str]:
        """Your vessels that it could attack from that hex."""
        return [
            unit.id
            for unit in self.state.find(self.side)
            if unit.detected
            and distance(unit.hex, hex) <= weapons.reach(self.force, unit.kind == SUBMARINE)
        ]

    def _last_chance(self) -> bool:
        leaving = self.onward and distance(self.onward[0], self.station) > self.range
        return bool(leaving or self.threatened(self.force.hex))

    def default(self) -> bool:
        return self.strength(self.range) == self.strength(1) or self._last_chance()

    def template(self) -> list[str]:
        return ["engage  # or: decline"]

    def read(self, order: bool) -> bool:
        return order

    def spell(self, answer: bool) -> tuple[str, ...]:
        return ("engage" if answer else "decline",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> Engagement:
        if words.one_of("a standing order for CAP", ("engage", "never")) == "never":
            return Engagement(0)
        range = words.number("a range", 1) if words.accept("at") else CAP_RANGE
        if range > CAP_RANGE:
            raise Illegal("a CAP reaches four hexes", cls.rule, "give a range from 1 to 4")
        sooner = bool(words.accept("or") and words.one_of("the word `sooner`", ["sooner"]))
        return Engagement(range, words.number("a ratio", 1) if words.accept("odds") else 0, sooner)

    def follow(self, policy: Engagement) -> bool:
        near = self.range <= policy.range or (policy.sooner and self._last_chance())
        return (
            near and self.strength(self.range) >= policy.odds * flight_strength(self.force).strength
        )

    def refrain(self) -> bool:
        return False

    def subjects(self) -> list[str]:
        return _names(self.state, self.planes)


def read_places(words: Words, state: State, side: str) -> tuple[Place, ...]:
    places = [read_place(words, state)]
    while words:
        places.append(read_place(words, state))
    return tuple(places)


def _ranked(state: State, places: Sequence[Place], hexes: Sequence[Hex]) -> list[Hex]:
    listed = [
        hex
        for place in places
        for hex in (
            [u.hex for u in state.living(place.ids)] if isinstance(place, Name) else [place]
        )
    ]
    return list(dict.fromkeys(hex for hex in listed if hex in hexes))


@dataclass
class OrderPatrols(Question[State, tuple[Hex, ...]]):
    force: Force

    kind = "patrols"
    rule = "8.2"
    verbs = ("patrols",)
    automatic = "where patrols overlap, the strongest has the first chance"
    policies = ("first PLACES",)

    def prompt(self) -> str:
        return f"Several patrols can reach {self.force}. Name them in the order they may engage."

    def moot(self) -> bool:
        return len(stations(self.force)) < 2

    def default(self) -> tuple[Hex, ...]:
        def strength(station: Hex) -> int:
            intercept = Intercept(self.state, self.side, self.force, station)
            return intercept.strength(intercept.range)

        return tuple(sorted(stations(self.force), key=strength, reverse=True))

    def read(self, order: tuple[Place, ...]) -> tuple[Hex, ...]:
        for place in order:
            if locate(self.state, place) not in self.default():
                fix = f"choose from {' '.join(map(label, self.default()))}"
                raise Illegal("no patrol of yours there can engage", self.rule, fix)
        return self.follow(order)

    def spell(self, answer: tuple[Hex, ...]) -> tuple[str, ...]:
        return (" ".join(["patrols", *map(label, answer)]),)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Place, ...]:
        words.one_of("a way to choose", ["first"])
        return read_places(words, state, side)

    def follow(self, policy: tuple[Place, ...]) -> tuple[Hex, ...]:
        return tuple(dict.fromkeys([*_ranked(self.state, policy, self.default()), *self.default()]))


@dataclass
class Divert(Question[State, Hex]):
    force: Force
    bases: Sequence[Hex]

    kind = "divert"
    rule = "8.4"
    verbs = ("divert",)
    automatic = "a flight turned back goes to its own base if it can, or else the nearest"
    policies = ("first BASES",)

    def prompt(self) -> str:
        return f"{self.force} is turned back, and can reach {', '.join(map(label, self.bases))}."

    def moot(self) -> bool:
        return len(self.bases) < 2

    def default(self) -> Hex:
        return self.bases[0]

    def read(self, order: Place) -> Hex:
        hex = locate(self.state, order)
        if hex not in self.bases:
            raise Illegal(f"it cannot land in {label(hex)}", self.rule, self.prompt())
        return hex

    def spell(self, answer: Hex) -> tuple[str, ...]:
        return (f"divert to {label(answer)}",)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Place, ...]:
        return OrderPatrols.policy(words, state, side)

    def follow(self, policy: tuple[Place, ...]) -> Hex | None:
        return next(iter(_ranked(self.state, policy, self.bases)), None)

    def subjects(self) -> list[str]:
        return _names(self.state, self.force.units)


def run_gauntlet(step: Step[State], force: Force, onward: Sequence[Hex]) -> bool:
    """Each patrol in range has its chance. Whether any fought."""
    state, fought = step.state, False
    side = state.enemy(force.side)
    for station in step.ask(OrderPatrols(state, side, force)):
        if (
            force.units
            and not force.ended
            and step.ask(Intercept(state, side, force, station, onward))
        ):
            _engage(step, force, station)
            fought = True
    return fought


def _engage(step: Step[State], force: Force, station: Hex) -> None:
    state = step.state
    side, range = state.enemy(force.side), distance(station, force.hex)
    planes, escorted = patrols(state, side)[station], bool(force.fighters)
    force.met.add(station)
    step.record(CapEngaged(side, ids(planes), station, force.hex, range))
    patrol_home, flight_home = fight(
        step,
        "cap",
        f"CAP over {label(station)}",
        patrol_strength(state, planes, range, force.jams),
        flight_strength(force),
        spared=lambda loss: loss if escorted else AirLoss(),
    )
    if patrol_home and state.living(ids(planes)):
        step.record(CapTurnedBack(ids(state.living(ids(planes)))))
    if flight_home and force.units:
        _turn_back(step, force)


def _turn_back(step: Step[State], force: Force) -> None:
    force.ended = True
    step.record(FlightTurnedBack(ids(force.units)))
    if not force.attacks:  # 18.4: the ordnance is jettisoned
        weapons.draw_ordnance(
            step, [plane for plane in force.units if weapons.is_laden(force, plane)]
        )
    passage = Passage(force)
    bases = [force.path[0][0]]
    if 2 * force.moved > force.allowance:
        bases = [hex for hex in passage.landings() if passage.way_to(hex) is not None]
    if bases:
        land(step, force, step.ask(Divert(step.state, force.side, force, bases)))
    else:
        remove(step, force.units, "destroyed", "out of fuel")


def land(step: Step[State], force: Force, hex: Hex) -> None:
    assert force.kind == AIR
    places = (plane.carrier or step.state.theatre.bases[hex].name for plane in force.units)
    step.record(Landed(ids(force.units), hex, " and ".join(dict.fromkeys(places))))
