"""9.2 The Detection Phase, and the markers that reconnaissance places."""

from collections.abc import Iterable, Sequence

from pbem.core.errors import NoGround
from pbem.core.hexes import label
from pbem.core.offers import Use
from pbem.core.step import Step
from pbem.rules.fleet.air.missions import RECONNAISSANCE, quarry_of, send_home, threat
from pbem.rules.fleet.air.reconnaissance import FleetSearch, Pairing, marker_on
from pbem.rules.fleet.names import Name, Place, members
from pbem.rules.fleet.questions import ask_both
from pbem.rules.fleet.readers import Search
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.detection import detect, detect_in_zones
from pbem.rules.sixth_fleet.state import State

MARKS = 2  # the stacks that one unit marks; a submarine counts as so many


def finds_submarines(plane: Unit) -> bool:
    return plane.type not in ("INT", "ATK") and not plane.counter.has("no-sub-detection")


class Reconnoitre(FleetSearch):
    kind = "detect"
    rule = "9.2"
    verbs = ("detect",)
    automatic = "mark what you attack, then the largest and nearest unseen stacks, or a submarine"

    def prompt(self) -> str:
        zones = dict.fromkeys(self.state.missions[plane.id].zone for plane in self.planes())
        return f"Each reconnaissance unit in {', '.join(zones)} marks two stacks or one submarine."

    def ranked(self) -> list[Unit]:
        unseen = (u for u in self.state.vessels(self.state.enemy(self.side)) if not u.detected)
        weigh = threat(self.state, self.side)
        return sorted(unseen, key=lambda unit: (unit.kind == SUBMARINE, -weigh(unit)))

    def default(self) -> tuple[Pairing, ...]:
        return self.pair(self.likeliest(), self.planes(), ())

    def pair(
        self, ranked: Iterable[Unit], planes: Sequence[Unit], earlier: Sequence[Pairing]
    ) -> tuple[Pairing, ...]:
        state, marks, flying = self.state, list(earlier), self.planes()
        zones = {state.missions[plane.id].zone for plane in planes}
        for target in (unit for unit in ranked if state.zone(unit.hex) in zones):
            marked = [state.units[mark.target] for mark in marks]
            if target.detected or any(unit in marked for unit in quarry_of(state, target)):
                continue
            load = {plane.id: 0 for plane in flying}
            for mark, unit in zip(marks, marked, strict=True):
                load[mark.plane] += _cost(unit)
            able = [
                plane
                for plane in planes
                if state.missions[plane.id].zone == state.zone(target.hex)
                and load[plane.id] + _cost(target) <= MARKS
                and (target.kind == SURFACE or finds_submarines(plane))
            ]
            if able:
                plane = min(able, key=lambda plane: (-load[plane.id], finds_submarines(plane)))
                marks.append(Pairing(plane.id, target.id))
        return tuple(marks[len(earlier) :])

    def uses(self, plane: str, target: Unit) -> Iterable[Use]:
        return Use(plane, _cost(target), MARKS), marker_on(self.state, target)

    def named(self, places: Iterable[Place]) -> list[Unit]:
        state, enemy, found = self.state, self.state.enemy(self.side), []
        for place in places:
            if isinstance(place, Name):
                found += state.living(members(state, place))
            else:
                found += state.find(enemy, SURFACE, place) or state.find(enemy, SUBMARINE, place)
        return [unit for unit in found if unit.kind != AIR]

    def add(self, order: Search, earlier: tuple[Pairing, ...]) -> tuple[Pairing, ...]:
        planes = [p for p in self.planes() if not order.plane or p.id in order.plane.ids]
        named = self.named(order.targets)
        marks = self.pair([*named, *(self.ranked() if order.others else ())], planes, earlier)
        if not marks and not order.others and not any(unit.detected for unit in named):
            if not named:
                raise NoGround("no enemy vessel is there", self.rule, "name one")
            raise NoGround(self._why_not(named[0], order.plane), self.rule, "search elsewhere")
        return marks

    def _why_not(self, target: Unit, scout: Name | None) -> str:
        state, zone = self.state, self.state.zone(target.hex)
        sent = [
            state.units[id]
            for id, mission in state.missions.items()
            if (mission.kind, mission.zone) == (RECONNAISSANCE, zone)
            and state.units[id].side == self.side
            and (not scout or id in scout.ids)
        ]
        if not sent:
            who = f"{scout.typed} is not" if scout else "no unit of yours is"
            return f"{target.id} is in {zone} ({label(target.hex)}), and {who} searching there"
        flying = [plane for plane in sent if plane in self.planes()]
        if not flying:
            return f"{' and '.join(ids(sent))} had been bounced or driven from {zone}"
        if target.kind == SUBMARINE and not any(map(finds_submarines, flying)):
            return f"{' and '.join(ids(flying))} cannot find submarines"
        return f"the search of {zone} is used up, at two stacks or one submarine for each unit"


def _cost(target: Unit) -> int:
    return MARKS if target.kind == SUBMARINE else 1


def detection_phase(step: Step[State]) -> None:
    state = step.state
    detect_in_zones(step)
    for search, marks in ask_both(step, Reconnoitre):
        for mark in marks:
            detect(step, [state.units[mark.target]], f"by {mark.plane}")
        send_home(step, search.planes())
