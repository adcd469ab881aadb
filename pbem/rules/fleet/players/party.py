"""A force as the planner weighs it, whichever side it is on."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.rules.fleet.players.doctrine import Site
from pbem.rules.fleet.units import Unit


@dataclass(eq=False)
class Party:
    """Units that act together. An airfield's reach includes its flights' radius."""

    units: Sequence[Unit]
    speed: int
    arms: dict[str, list[tuple[int, int]]]  # by verb, each firer's reach and points; most first
    most: dict[str, int]  # the firers that can join in, where that is limited

    def __post_init__(self) -> None:
        self.leader = self.units[0]
        self.hex, self.kind = self.leader.hex, self.leader.kind
        self.reach = max((reach for each in self.arms.values() for reach, _ in each), default=0)

    def points(self, verb: str, apart: int) -> int:
        near = [points for reach, points in self.arms[verb] if reach >= apart]
        return sum(near[: self.most.get(verb)])


Target = Party | Site
