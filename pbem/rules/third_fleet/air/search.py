"""7.3 and 9.2: giving aircraft their targets, and reconnaissance."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from pbem.core.errors import NoGround
from pbem.core.hexes import Hex, distance
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.air.missions import RECONNAISSANCE, on_mission, send_home
from pbem.rules.fleet.names import Name, Place, listed
from pbem.rules.fleet.readers import Search, read_search_policy
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.detection import mark, sound
from pbem.rules.third_fleet.scenario import ALLIED, SOVIET
from pbem.rules.third_fleet.sites import SCREEN_RANGE, screens
from pbem.rules.third_fleet.state import State


class Pairing(NamedTuple):
    plane: str
    target: str  # a submarine, or any ship of a stack


def quarry_of(state: State, unit: Unit) -> list[Unit]:
    return state.find(unit.side, SURFACE, unit.hex) if unit.kind == SURFACE else [unit]


class Assign(Batch[State, Pairing]):
    """Each target in a ranked list takes one aircraft of its zone, while they last."""

    mission: ClassVar[str]
    policies = ("first TARGETS", "submarines")

    @abstractmethod
    def objection(self, plane: Unit, target: Unit, taken: bool) -> str:
        """Why it cannot have this target. `taken`: another aircraft has it."""

    def planes(self) -> list[Unit]:
        return on_mission(self.state, self.side, self.mission)

    def moot(self) -> bool:
        return not self.planes()

    def idle(self) -> bool:
        return not self.pair(self.ranked(), self.planes(), ())

    def ranked(self) -> list[Unit]:
        """The best ship of each enemy stack, the most valuable first; then the submarines."""
        state = self.state
        enemies = sorted(state.vessels(state.enemy(self.side)), key=lambda unit: unit.counter.worth)
        leaders = {(u.hex, u.id * (u.kind == SUBMARINE)): u for u in enemies}.values()
        return sorted(
            leaders,
            key=lambda u: (u.kind == SUBMARINE, -sum(s.counter.worth for s in quarry_of(state, u))),
        )

    @cached_property
    def screened(self) -> set[Hex]:
        return screens(self.state, self.state.enemy(self.side))

    def near_fighters(self, target: Unit, reach: int = SCREEN_RANGE) -> bool:
        return any(distance(target.hex, hex) <= reach for hex in self.screened)

    def _why_not(self, plane: Unit, target: Unit, pairs: Sequence[Pairing]) -> str:
        state = self.state
        if state.missions[plane.id].zone != state.zone(target.hex):
            return f"{target.id} is in {state.zone(target.hex)}, and {plane.id} is not"
        if any(pair.plane == plane.id for pair in pairs):
            return f"{plane.id} already has a target"
        if target.kind == SUBMARINE and not plane.printed("asw"):
            return f"{plane.id} has no ASW value"
        quarry = ids(quarry_of(state, target))
        return self.objection(plane, target, any(pair.target in quarry for pair in pairs))

    def pair(
        self, targets: Iterable[Unit], planes: Sequence[Unit], earlier: Sequence[Pairing]
    ) -> tuple[Pairing, ...]:
        pairs = list(earlier)
        for target in targets:
            sign = -1 if target.kind == SUBMARINE else 1  # the best hunters are kept for boats
            for plane in sorted(planes, key=lambda plane: sign * plane.printed("asw")):
                if not self._why_not(plane, target, pairs):
                    pairs.append(Pairing(plane.id, target.id))
                    break
        return tuple(pairs[len(earlier) :])

    def _named(self, places: Iterable[Place]) -> list[Unit]:
        state, enemy, found = self.state, self.state.enemy(self.side), []
        for place in places:
            if isinstance(place, Name):
                found += state.living(listed(state, [place]))[:1]
            else:
                there = state.find(enemy, SURFACE, place) or state.find(enemy, SUBMARINE, place)
                found += there[:1]
        return [unit for unit in found if unit.kind != AIR and unit.side == enemy]

    def add(self, order: Search, earlier: tuple[Pairing, ...]) -> tuple[Pairing, ...]:
        planes = [p for p in self.planes() if not order.plane or p.id in order.plane.ids]
        named = self._named(order.targets)
        pairs = self.pair([*named, *(self.ranked() if order.others else ())], planes, earlier)
        if not pairs and not order.others:
            causes = [
                self._why_not(plane, target, earlier) for target in named[:1] for plane in planes
            ]
            cause = (
                "; ".join(dict.fromkeys(causes))
                or f"no such target, or no such unit on {self.mission}"
            )
            raise NoGround(cause, self.rule, "add `others` to fall back on the best targets")
        return pairs

    def line(self, item: Pairing) -> str:
        return f"{self.verbs[0]} {item.target} with {item.plane}"

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Place, ...]:
        return read_search_policy(words, state, side)

    def follow(self, policy: tuple[Place, ...]) -> tuple[Pairing, ...]:
        first = self._named(policy) if policy else [u for u in self.ranked() if u.kind == SUBMARINE]
        return self.pair([*first, *self.ranked()], self.planes(), ())


class Reconnoitre(Assign):
    kind = "detect"
    rule = "9.2"
    verbs = ("detect",)
    mission = RECONNAISSANCE
    automatic = "mark the most valuable stacks, then search for submarines"

    def prompt(self) -> str:
        planes = ", ".join(f"{p.id} in {self.state.missions[p.id].zone}" for p in self.planes())
        return f"Each of these marks one stack or searches for one submarine: {planes}."

    def objection(self, plane: Unit, target: Unit, taken: bool) -> str:
        if self.state.is_strategic(target.id) or (taken and target.kind == SURFACE):
            return f"{target.id} has a Strategic marker already"
        reach = SCREEN_RANGE if target.kind == SUBMARINE else 1
        if target.kind == SURFACE and plane.counter.has("stand-off"):
            return ""
        return f"INT at an airfield screen {target.id}" if self.near_fighters(target, reach) else ""

    def default(self) -> tuple[Pairing, ...]:
        """Spare aircraft join the searches for submarines."""
        return self.pair(self.ranked() * 3, self.planes(), ())


def detection_segment(step: Step[State]) -> None:
    state = step.state
    for side in (SOVIET, ALLIED):
        question = Reconnoitre(state, side)
        pairs = step.ask(question)
        for target in state.living(dict.fromkeys(pair.target for pair in pairs)):
            planes = state.living(pair.plane for pair in pairs if pair.target == target.id)
            cause = f"by {', '.join(ids(planes))}"
            if target.kind == SURFACE:
                mark(step, [target], True, cause)
            else:
                sound(
                    step, target, sum(plane.printed("asw") for plane in planes), cause, by_air=True
                )
        send_home(step, question.planes())
