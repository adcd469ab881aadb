"""What the planner has to be told about one game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from msgspec.structs import replace

from pbem.core.hexes import Hex
from pbem.core.language import Language
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet import victory
from pbem.rules.fleet.action.force import FleetActivate, FleetForce
from pbem.rules.fleet.action.segments import FleetAct
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import Unit


class Arm(NamedTuple):
    verb: str
    reach: int
    points: int


class Guard(NamedTuple):
    """A Defense die roll."""

    total: int = 0
    modifier: int = 0


class Goal(NamedTuple):
    """Hexes where a ship scores, if it is there by the last turn."""

    name: str
    hexes: tuple[Hex, ...]
    points: float
    last: int
    banked: bool = False  # the points are safe once it is there


class Site(NamedTuple):
    """A base, or a part of one, that is worth a raid."""

    name: str  # as an order has it
    hex: Hex
    verbs: tuple[str, ...]
    close_aa: int
    outcomes: Mapping[str, tuple[int, float]]  # the least result for each, and its worth; rising


class Dogfight(NamedTuple):
    """A patrol's attack on a flight."""

    faces: Sequence[tuple[AirLoss, AirLoss]]  # the patrol's losses and the flight's, on each face
    screen: Sequence[Unit] = ()  # the fighters that take the flight's losses first


class Sight(Protocol):
    """A side's Detection Zones."""

    def sees(self, kind: str, *hexes: Hex) -> bool: ...


class Doctrine(ABC):
    """The hex that a method takes is where the stack is supposed to be."""

    language: ClassVar[Language]
    act: ClassVar[type[FleetAct]]
    flak: ClassVar[Mapping[int, float]]  # the steps lost as the Defense modifier reaches each value
    most_hunters: ClassVar[int]  # ships in one ASW attack
    shares_asw: ClassVar[bool]  # one ASW attack can be shared among the submarines in a hex
    stacks_per_scout: ClassVar[int]
    sonar: ClassVar[float]  # about how often a scout finds the submarine that it seeks
    firing_reveals: ClassVar[bool]  # wherever the firer is
    downs_cruise: ClassVar[bool]  # a base's Close AA fires at cruise missiles
    cap_supports: ClassVar[bool]  # a patrol helps its side's flights against the enemy's
    mined_waters: ClassVar[tuple[str, ...]]

    def __init__(self, state: Any) -> None:
        self.state: FleetState = state

    @abstractmethod
    def alone(self, units: Sequence[Unit]) -> FleetForce: ...

    @abstractmethod
    def speed(self, unit: Unit) -> int: ...

    @abstractmethod
    def defense(self, unit: Unit) -> int: ...

    @abstractmethod
    def arms(self, unit: Unit) -> Iterable[Arm]:
        """The attacks that it has the ammunition and the leave to make."""

    @abstractmethod
    def score(self, side: str) -> int: ...

    @abstractmethod
    def bounty(self, unit: Unit) -> float:
        """How far its loss would move the score, leaving aside what it had yet to earn."""

    @abstractmethod
    def goals(self, ship: Unit) -> Iterable[Goal]: ...

    @abstractmethod
    def sites(self, side: str, stake: Mapping[str, float]) -> Iterable[Site]:
        """What the side could raid. `stake` is what each unit is worth."""

    @abstractmethod
    def sheltered(self, verb: str, attacker: Unit, stack: Sequence[Unit], hex: Hex) -> bool:
        """Whether the stack is safe from such an attack even when it is detected."""

    @abstractmethod
    def guard(
        self,
        verb: str,
        hex: Hex,
        stack: Sequence[Unit],
        targets: Sequence[Unit],
        attackers: Sequence[Unit],
    ) -> Guard: ...

    @abstractmethod
    def shift(self, verb: str, target: Unit | None, hex: Hex, apart: int, spotted: bool) -> int:
        """The modifiers to the attack die, besides the defense. A base is no `target`."""

    @abstractmethod
    def sees(self, side: str) -> Sight: ...

    @abstractmethod
    def finds_submarines(self, plane: Unit) -> bool: ...

    @abstractmethod
    def dogfight(
        self, patrols: Sequence[tuple[Sequence[Unit], int]], flight: Any, cover: Sequence[Unit]
    ) -> Iterable[Dogfight]:
        """The fights with these patrols at these ranges. `cover` is the flight's own side's CAP."""

    @abstractmethod
    def flight(
        self, strikers: Sequence[Unit], escorts: Sequence[Unit], raid: bool
    ) -> FleetForce | None:
        """These aircraft as one force, or None if they cannot fly together."""

    @abstractmethod
    def may_escort(self, plane: Unit) -> bool: ...

    @abstractmethod
    def first_use(self, side: str) -> float | None:
        """What it would cost to fire a nuclear weapon now; None if that is not allowed."""

    @abstractmethod
    def ports(self, unit: Unit) -> list[Hex]:
        """Where it could replenish."""

    def stations(self, ship: Unit) -> Iterator[Goal]:
        """Where the scenario pays for the ship to be at the end."""
        chart, last = self.state.map, self.state.theatre.scenario.turns
        for award in victory.awards(self.state, ship.side, "stationed"):
            if victory.covers(award, ship):
                zone = (hex for hex in chart.terrain if chart.zone[hex] == award.zone)
                hexes = tuple(map(chart.named, award.hexes)) or tuple(zone)
                yield Goal(award.zone or award.hexes[0], hexes, award.points, last)

    def in_time(
        self,
        ship: Unit,
        name: str,
        hexes: tuple[Hex, ...],
        pay: Callable[[Unit], int | None],
        paid: int = 0,
    ) -> Iterator[Goal]:
        """An objective, once for each turn after which it pays differently."""
        end = self.state.theatre.scenario.turns
        turns = {award.until for award in victory.awards(self.state, ship.side, "reached")}
        for last in sorted(turn for turn in {*turns, end} if self.state.turn <= turn <= end):
            yield Goal(name, hexes, (pay(replace(ship, gone_turn=last)) or 0) - paid, last, True)

    def marker_lapses(self, unit: Unit) -> bool:
        """Whether its marker is removed after this turn, if it is in no Detection Zone."""
        return self.state.time == "Night"

    def support(self, side: str, hex: Hex) -> int:
        """What an order can add to one roll by `+1`, `+2` or `+3`."""
        return 0

    def halves(self, verb: str, stack: Sequence[Unit]) -> list[tuple[float, Sequence[Unit]]]:
        """Each part of the stack that may be left open to the attack, with its chance."""
        return [(1, stack)]

    def stacks(self, question: FleetActivate, kind: str) -> list[list[Unit]]:
        """The largest forces that could be made of the ready units."""
        return question.forces(kind)

    def can_unite(self, ships: Sequence[Unit]) -> bool:
        """Whether these ships, once in one hex, could act as one force before the game ends."""
        return True

    def regroup(self, parties: Sequence[Sequence[Unit]]) -> Iterable[str]:
        """The orders that must come before these ships can sail in these parties."""
        return ()

    def chores(self, force: Any, resting: bool) -> Iterable[str]:
        """What the vessels should do where they are, besides attacking."""
        return ()

    def orders(self, question: AnyQuestion) -> Iterable[str]:
        """For the questions that only this game asks."""
        return ()
