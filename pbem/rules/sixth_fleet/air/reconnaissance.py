"""9.2 The Detection Phase, and the markers that reconnaissance places."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.core.errors import NoGround
from pbem.core.hexes import Hex, label
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.air.missions import RECONNAISSANCE, on_mission, send_home
from pbem.rules.fleet.names import Name, Place, listed, members
from pbem.rules.fleet.readers import Search, read_search_policy
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.detection import detect, detect_in_zones
from pbem.rules.sixth_fleet.state import State


class Mark(NamedTuple):
    plane: str
    target: str


def finds_submarines(plane: Unit) -> bool:
    return plane.type not in ("INT", "ATK") and not plane.counter.has("no-sub-detection")


class Reconnoitre(Batch[State, Mark]):
    kind = "detect"
    rule = "9.2"
    verbs = ("detect",)
    automatic = "mark the most valuable unseen stacks, or else a submarine"
    policies = ("first TARGETS", "submarines")

    def prompt(self) -> str:
        zones = dict.fromkeys(self.state.missions[plane.id].zone for plane in self.planes())
        return f"Each reconnaissance unit in {', '.join(zones)} marks two stacks or one submarine."

    def planes(self) -> list[Unit]:
        return on_mission(self.state, self.side, RECONNAISSANCE)

    def unseen(self) -> list[Unit]:
        """Ships before submarines, and the most valuable stack first."""
        enemies = self.state.vessels(self.state.enemy(self.side))

        stacks: Counter[Hex] = Counter()
        for ship in (unit for unit in enemies if unit.kind == SURFACE):
            stacks[ship.hex] += ship.counter.worth

        def worth(unit: Unit) -> tuple[bool, int]:
            return (
                (False, -stacks[unit.hex]) if unit.kind == SURFACE else (True, -unit.counter.worth)
            )

        return sorted((unit for unit in enemies if not unit.detected), key=worth)

    def moot(self) -> bool:
        return not self.planes()

    def idle(self) -> bool:
        return not self.default()

    def default(self) -> tuple[Mark, ...]:
        return self._mark(self.unseen(), self.planes(), ())

    def _mark(
        self, ranked: Iterable[Unit], planes: Sequence[Unit], earlier: tuple[Mark, ...]
    ) -> tuple[Mark, ...]:
        state, marks, flying = self.state, list(earlier), self.planes()
        for target in ranked:
            marked = [state.units[mark.target] for mark in marks]
            if target.detected or target in marked:
                continue
            if target.kind == SURFACE and any(
                (u.kind, u.hex) == (SURFACE, target.hex) for u in marked
            ):
                continue
            load = {plane.id: 0 for plane in flying}
            for mark, unit in zip(marks, marked, strict=True):
                load[mark.plane] += _cost(unit)
            able = [
                plane
                for plane in planes
                if state.missions[plane.id].zone == state.zone(target.hex)
                and load[plane.id] + _cost(target) <= 2
                and (target.kind == SURFACE or finds_submarines(plane))
            ]
            if able:
                plane = min(able, key=lambda plane: (-load[plane.id], finds_submarines(plane)))
                marks.append(Mark(plane.id, target.id))
        return tuple(marks[len(earlier) :])

    def named(self, places: Iterable[Place]) -> list[Unit]:
        state, enemy, found = self.state, self.state.enemy(self.side), []
        for place in places:
            if isinstance(place, Name):
                found += state.living(members(state, place))
            else:
                found += state.find(enemy, SURFACE, place) or state.find(enemy, SUBMARINE, place)
        return [unit for unit in found if unit.kind != AIR]

    def add(self, order: Search, earlier: tuple[Mark, ...]) -> tuple[Mark, ...]:
        planes = [p for p in self.planes() if not order.plane or p.id in order.plane.ids]
        named = self.named(order.targets)
        marks = self._mark([*named, *(self.unseen() if order.others else ())], planes, earlier)
        if not marks and not order.others and not any(unit.detected for unit in named):
            where = ", ".join(
                f"{u.id} is in {self.state.zone(u.hex)} ({label(u.hex)})" for u in named[:3]
            )
            fix = f"{where or 'name an enemy vessel'}; each unit marks two stacks or one submarine"
            raise NoGround("no reconnaissance unit is able and free to mark that", self.rule, fix)
        return marks

    def line(self, item: Mark) -> str:
        return f"detect {item.target} with {item.plane}"

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Place, ...]:
        return read_search_policy(words, state, side)

    def follow(self, policy: tuple[Place, ...]) -> tuple[Mark, ...]:
        return self._mark(self.ranked(policy), self.planes(), ())

    def ranked(self, policy: tuple[Place, ...]) -> list[Unit]:
        dissolved = [p for p in policy if isinstance(p, Name) and not listed(self.state, [p])]
        places = [place for place in policy if place not in dissolved]
        first = self.named(places) if policy else [u for u in self.unseen() if u.kind == SUBMARINE]
        return [*first, *self.unseen()]


def _cost(target: Unit) -> int:
    return 2 if target.kind == SUBMARINE else 1


def detection_phase(step: Step[State]) -> None:
    state = step.state
    detect_in_zones(step)
    searches = [Reconnoitre(state, side) for side in state.theatre.sides]
    for search, marks in zip(searches, step.ask_all(searches), strict=True):
        for mark in marks:
            detect(step, [state.units[mark.target]], f"by {mark.plane}")
        send_home(step, search.planes())
