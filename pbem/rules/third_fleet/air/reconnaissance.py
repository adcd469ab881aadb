"""7.3 and 9.2: giving aircraft their targets, and reconnaissance."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

from pbem.core.errors import NoGround
from pbem.core.hexes import Hex
from pbem.core.offers import Use
from pbem.core.step import Step
from pbem.rules.fleet.air.missions import quarry_of, send_home, threat
from pbem.rules.fleet.air.reconnaissance import FleetSearch, Pairing, marker_on
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.names import Name, Place, listed
from pbem.rules.fleet.readers import Search
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.detection import detect, search_for
from pbem.rules.third_fleet.scenario import ALLIED, SOVIET
from pbem.rules.third_fleet.sites import SCREEN_RANGE, screens
from pbem.rules.third_fleet.state import State


class Assign(FleetSearch):
    """Each target in a ranked list takes one aircraft of its zone, while they last."""

    state: State

    @abstractmethod
    def objection(self, plane: Unit, target: Unit, taken: bool) -> str:
        """Why it cannot have this target. `taken`: another aircraft has it."""

    def ranked(self) -> list[Unit]:
        """Each stack stands in the list as its best ship."""
        state = self.state
        enemies = sorted(state.vessels(state.enemy(self.side)), key=lambda unit: unit.counter.worth)
        leaders = {(u.hex, u.id if u.kind == SUBMARINE else ""): u for u in enemies}.values()
        weigh = threat(state, self.side)
        return sorted(leaders, key=lambda unit: (unit.kind == SUBMARINE, -weigh(unit)))

    @cached_property
    def screened(self) -> set[Hex]:
        return screens(self.state, self.state.enemy(self.side))

    def near_fighters(self, target: Unit, reach: int = SCREEN_RANGE) -> bool:
        return any(is_within(target.hex, hex, reach) for hex in self.screened)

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

    def uses(self, plane: str, target: Unit) -> Iterable[Use]:
        shared = not self.objection(self.state.units[plane], target, taken=True)
        return [Use(plane)] if shared else [Use(plane), marker_on(self.state, target)]

    def named(self, places: Iterable[Place]) -> list[Unit]:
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
        named = self.named(order.targets)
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


class Reconnoitre(Assign):
    kind = "detect"
    rule = "9.2"
    verbs = ("detect",)
    automatic = "mark the largest and nearest stacks, then search for submarines"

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
        return self.pair(self.likeliest() * 3, self.planes(), ())


def detection_segment(step: Step[State]) -> None:
    state = step.state
    for side in (SOVIET, ALLIED):
        question = Reconnoitre(state, side)
        pairs = step.ask(question)
        for target in state.living(dict.fromkeys(pair.target for pair in pairs)):
            planes = state.living(pair.plane for pair in pairs if pair.target == target.id)
            cause = f"by {', '.join(ids(planes))}"
            if target.kind == SURFACE:
                detect(step, [target], True, cause)
            else:
                search_for(
                    step, target, sum(plane.printed("asw") for plane in planes), cause, by_air=True
                )
        send_home(step, question.planes())
