"""8.1 and 8.2: launching a Combat Air Patrol, and choosing when it engages."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pbem.core.errors import Illegal, OrderError
from pbem.core.hexes import Hex, distance, label
from pbem.core.offers import Offer
from pbem.core.questions import Batch, Question
from pbem.core.words import Words
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.action.voyage import homes
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import (
    Name,
    Place,
    able,
    at_hex,
    mentioned,
    pick,
    read_hex,
    read_names,
    read_origin,
)
from pbem.rules.fleet.questions import answer_offers, keyword_policy, line_offers
from pbem.rules.fleet.state import FleetState, ids, patrols
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit, by_hex

TURNING_BACK = 2  # the steps that it is worth to send a strike home


class Launch(NamedTuple):
    names: tuple[Name, ...]  # none: last turn's, wherever no line has ordered a CAP
    origin: Place | None


def read_launch(words: Words, state: FleetState, side: str) -> Launch:
    """`cap Nimtz F14 F14 E2`, or `cap F14 F14 E2 from Nimtz`."""
    if words.accept("others"):
        return Launch((), None)
    origin: Place | None = read_hex(words, state) if at_hex(words, state) else None
    names = read_names(words, state, side, ("from", "at", "in", "on"))
    if len(names) > 1 and names[0].ids and state.units[names[0].ids[0]].kind == SURFACE:
        aboard = ids(state.aboard(names[0].ids[0]))
        origin = names[0]
        names = tuple(
            n._replace(ids=tuple(i for i in n.ids if i in aboard) or n.ids) for n in names[1:]
        )
    return Launch(names, origin or read_origin(words, state))


class FleetLaunch(Batch[FleetState, str]):
    needed: frozenset[str] = frozenset()  # by the side's other orders

    kind = "launch"
    heading = "CAP"
    rule = "8.1"
    verbs = ("cap",)
    automatic = "fly the same CAP as last turn, where that is still legal"
    policies = ("best", "none")

    @abstractmethod
    def require_room(self, plane: Unit, flying: Sequence[str]) -> None:
        """Raise unless it is airworthy, and can join the units already on CAP."""

    def require(self, plane: Unit, flying: Sequence[str]) -> None:
        chart = self.state.theatre.eligibility
        if plane.id in flying:
            raise Illegal(f"{plane.id} is already on CAP", self.rule, "name it once")
        if plane.kind == AIR and not chart[plane.type]["cap"]:
            types = ", ".join(type for type in chart if chart[type]["cap"])
            raise Illegal(
                f"{plane.id} is {plane.type}; only {types} fly CAP", self.rule, "leave it out"
            )
        self.require_room(plane, flying)

    def _legal(self, planes: Iterable[Unit], earlier: Sequence[str] = ()) -> tuple[str, ...]:
        flying = [*earlier]
        for plane in planes:
            with suppress(OrderError):
                self.require(plane, flying)
                flying.append(plane.id)
        return tuple(flying[len(earlier) :])

    def moot(self) -> bool:
        return not any(self._fit())

    def _fit(self) -> Iterator[Unit]:
        return (p for p in self.state.find(self.side, AIR) if passes(self.require, p, ()))

    def default(self) -> tuple[str, ...]:
        return self._legal(self.state.living(self.state.last_cap.get(self.side, ())))

    def foresee(self, lines: Iterable[str]) -> None:
        names = (ids for line in lines for ids in mentioned(line, self.state))
        self.needed = frozenset(id for ids in names for id in ids)

    def remainder(self, answer: tuple[str, ...]) -> tuple[str, ...]:
        """Last turn's CAP over the hexes that have none yet, less what other orders need."""
        covered = {plane.hex for plane in self.state.living(answer)}
        usual = self.state.living(id for id in self.default() if id not in self.needed)
        return self._legal((plane for plane in usual if plane.hex not in covered), answer)

    def best(self) -> tuple[str, ...]:
        planes = [
            plane for plane in self.state.find(self.side, AIR) if plane.type in ("INT", "AEW")
        ]
        return self._legal(sorted(planes, key=lambda plane: -plane.printed("anti_air")))

    def offers(self) -> list[Offer]:
        """Last turn's CAP, then the best fighters and radar aircraft, then the rest."""

        def about(id: str) -> dict[str, Any]:
            plane = self.state.units[id]
            remark = (
                f"{plane.type} over {self.state.home(plane)}, Anti-Air {plane.printed('anti_air')}"
            )
            return {"remark": remark, "units": (id,), "hex": plane.hex}

        return line_offers(self, [*self.best(), *ids(self._fit())], about)

    def few_offers(self) -> Iterator[Offer]:
        """A line for each base or carrier: last turn's CAP, or else the best."""
        usual = self.default()
        for hex, planes in by_hex(self.state.living(usual or self.best())).items():
            line, remark = self.line(" ".join(ids(planes))), f"over {self.state.home(planes[0])}"
            yield Offer((line,), "answer", remark, ids(planes), hex, default=bool(usual))
        yield Offer(self.spell(()), default=not usual, whole=True)

    def add(self, order: Launch, earlier: tuple[str, ...]) -> tuple[str, ...]:
        def check(plane: Unit, others: Sequence[Unit]) -> None:
            self.require(plane, [*earlier, *ids(others)])

        if not order.names:
            return self.remainder(earlier)
        return ids(pick(self.state, order.names, check, order.origin))

    def bend(self, order: Launch, error: OrderError) -> Iterator[Launch]:
        """Those that can still fly do."""
        if names := able(order.names, lambda some: self.read(order._replace(names=some))):
            yield order._replace(names=names)

    def line(self, item: str) -> str:
        return f"cap {item}"

    policy = keyword_policy

    def follow(self, policy: str) -> tuple[str, ...]:
        return self.best() if policy == "best" else ()


def stations(force: FleetForce) -> list[Hex]:
    """The enemy patrols that may engage the flight where it is."""
    here, aloft = force.hex, patrols(force.state, force.enemy)
    return [h for h in aloft if h != here and h not in force.met and is_within(h, here, CAP_RANGE)]


class Engagement(NamedTuple):
    range: int = CAP_RANGE
    odds: int = 0
    sooner: bool = False


class FleetIntercept(Question[FleetState, bool]):
    force: FleetForce
    station: Hex
    onward: Sequence[Hex] = ()  # the rest of its declared move

    kind = "cap"
    rule = "8.2"
    verbs = ("engage", "decline")
    automatic = (
        "engage at full strength, or sooner if the flight can attack or is leaving;"
        " decline hopeless odds against an escort"
    )
    policies = ("engage at RANGE [or sooner] [odds N]", "never")

    @abstractmethod
    def strength(self, range: int) -> int: ...

    @abstractmethod
    def opposition(self) -> int:
        """The flight's Anti-Air value."""

    @abstractmethod
    def reach(self, submarines: bool) -> int:
        """The greatest range at which the flight could attack; -1 if it cannot."""

    @property
    def planes(self) -> list[Unit]:
        return patrols(self.state, self.side)[self.station]

    @property
    def range(self) -> int:
        return distance(self.station, self.force.hex)

    def prompt(self) -> str:
        return (
            f"{self.force} entered {label(self.force.hex)}, {self.range} from your CAP in"
            f" {label(self.station)}, which may engage at {self.strength(self.range)} against"
            f" {self.opposition()}."
        )

    @property
    def goal(self) -> Hex:
        return self.onward[-1] if self.onward else self.force.hex

    def threatened(self, hex: Hex) -> list[str]:
        """Your vessels that it could attack from that hex."""
        return [
            unit.id
            for unit in self.state.find(self.side)
            if unit.detected and distance(unit.hex, hex) <= self.reach(unit.kind == SUBMARINE)
        ]

    def last_chance(self) -> bool:
        leaving = self.onward and distance(self.onward[0], self.station) > self.range
        base = self.state.bases.get(self.station)
        port_at_risk = base and self.range <= self.reach(False)
        return bool(leaving or port_at_risk or self.threatened(self.force.hex))

    @abstractmethod
    def outcomes(self) -> list[tuple[AirLoss, AirLoss]]:
        """The patrol's loss and the flight's for each face of the die, were it to engage here."""

    def hopeless(self) -> bool:
        """Whether an escort would cost the patrol more steps than it could hope to be worth."""
        if not self.force.fighters:
            return False
        steps, outcomes = sum(plane.steps for plane in self.planes), self.outcomes()
        lost = sum(min(own.steps, steps) for own, _ in outcomes)
        return lost > sum(
            other.steps + (TURNING_BACK if other.home else 0) for _, other in outcomes
        )

    def ripe(self) -> bool:
        """Whether waiting would bring no better chance."""
        return self.strength(self.range) == self.strength(1) or self.last_chance()

    def default(self) -> bool:
        return self.ripe() and not self.hopeless()

    def offers(self) -> list[Offer]:
        return answer_offers(self, True, False)

    def read(self, order: bool) -> bool:
        return order

    def spell(self, answer: bool) -> tuple[str, ...]:
        return ("engage" if answer else "decline",)

    @classmethod
    def policy(cls, words: Words, state: FleetState, side: str) -> Engagement:
        if words.one_of("a standing order for CAP", ("engage", "never")) == "never":
            return Engagement(0)
        range = words.number("a range", 1) if words.accept("at") else CAP_RANGE
        if range > CAP_RANGE:
            raise Illegal("a CAP reaches four hexes", cls.rule, "give a range from 1 to 4")
        sooner = bool(words.accept("or") and words.one_of("the word `sooner`", ["sooner"]))
        return Engagement(range, words.number("a ratio", 1) if words.accept("odds") else 0, sooner)

    def follow(self, policy: Engagement) -> bool:
        near = self.range <= policy.range or (policy.sooner and self.last_chance())
        return near and self.strength(self.range) >= policy.odds * self.opposition()

    def refrain(self) -> bool:
        return False

    def subjects(self) -> list[str]:
        return homes(self.state, self.planes)
