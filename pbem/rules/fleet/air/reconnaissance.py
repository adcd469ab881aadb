"""Giving each aircraft on a mission its target among the enemy's vessels."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, get_args

from pbem.core.offers import Offer, Use
from pbem.core.questions import Batch
from pbem.core.words import Words
from pbem.rules.fleet.air.missions import RECONNAISSANCE, on_mission, quarry_of
from pbem.rules.fleet.kinds import AttackKind, MissionKind
from pbem.rules.fleet.names import Name, Place, listed, mentioned
from pbem.rules.fleet.questions import line_offers
from pbem.rules.fleet.readers import read_search
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import SUBMARINE, Unit


class Pairing(NamedTuple):
    plane: str
    target: str  # a submarine, or any ship of a stack


def marker_on(state: FleetState, target: Unit) -> Use:
    """One serves a whole stack."""
    return Use(f"marker on {min(ids(quarry_of(state, target)))}")


class FleetSearch(Batch[FleetState, Pairing]):
    wanted: tuple[str, ...] = ()  # the units that the side's attack orders name

    mission: ClassVar[MissionKind] = RECONNAISSANCE
    policies = ("first TARGETS", "submarines")

    @abstractmethod
    def ranked(self) -> list[Unit]:
        """The targets worth having: the greatest threat first, and submarines last."""

    @abstractmethod
    def named(self, places: Iterable[Place]) -> list[Unit]: ...

    @abstractmethod
    def pair(
        self, targets: Iterable[Unit], planes: Sequence[Unit], earlier: Sequence[Pairing]
    ) -> tuple[Pairing, ...]:
        """Give each target in turn an aircraft, while they last."""

    @abstractmethod
    def uses(self, plane: str, target: Unit) -> Iterable[Use]:
        """What the pairing leaves others less of."""

    def foresee(self, lines: Iterable[str]) -> None:
        attacks = (line for line in lines if Words(line).peek() in get_args(AttackKind))
        self.wanted = tuple(id for n in attacks for ids in mentioned(n, self.state) for id in ids)

    def likeliest(self) -> list[Unit]:
        """Those that the side has ordered an attack on come first."""
        wanted = {q.id for u in self.state.living(self.wanted) for q in quarry_of(self.state, u)}
        return sorted(self.ranked(), key=lambda unit: unit.id not in wanted)

    def remainder(self, answer: tuple[Pairing, ...]) -> tuple[Pairing, ...]:
        """Aircraft that no line has used look for the likeliest targets."""
        used = {pair.plane for pair in answer}
        return self.pair(self.likeliest(), [p for p in self.planes() if p.id not in used], answer)

    def planes(self) -> list[Unit]:
        return on_mission(self.state, self.side, self.mission)

    def moot(self) -> bool:
        return not self.planes()

    def idle(self) -> bool:
        return not self.pair(self.ranked(), self.planes(), ())

    def offers(self) -> list[Offer]:
        def about(pair: Pairing) -> dict[str, Any]:
            target = self.state.units[pair.target]
            uses = tuple(self.uses(pair.plane, target))
            return {"units": (pair.plane,), "hex": target.hex, "target": target.id, "uses": uses}

        pairs = (pair for unit in self.ranked() for pair in self.pair([unit], self.planes(), ()))
        return line_offers(self, pairs, about)

    def line(self, item: Pairing) -> str:
        return f"{self.verbs[0]} {item.target} with {item.plane}"

    @classmethod
    def policy(cls, words: Words, state: FleetState, side: str) -> tuple[Place, ...]:
        """The targets to take first; none for `submarines`."""
        word = words.one_of("a way to search", ("first", "submarines"))
        return read_search(words, state, side).targets if word == "first" else ()

    def preferred(self, policy: tuple[Place, ...]) -> list[Unit]:
        places = (p for p in policy if not isinstance(p, Name) or listed(self.state, [p]))
        first = self.named(places) if policy else [u for u in self.ranked() if u.kind == SUBMARINE]
        return [*first, *self.ranked()]

    def follow(self, policy: tuple[Place, ...]) -> tuple[Pairing, ...]:
        return self.pair(self.preferred(policy), self.planes(), ())
