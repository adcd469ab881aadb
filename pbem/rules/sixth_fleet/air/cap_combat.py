"""8.2 and 8.4: a patrol engages a flight, which may be turned back."""

import math
from collections.abc import Sequence
from typing import Any

from pbem.core.errors import Illegal
from pbem.core.hexes import Hex, distance, label
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.rules.fleet.action.voyage import Divert, land, ranked_hexes
from pbem.rules.fleet.air.air_combat import air_losses
from pbem.rules.fleet.air.cap import FleetIntercept, stations
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.events import CapEngaged, CapTurnedBack, FlightTurnedBack, Share
from pbem.rules.fleet.names import Place, locate
from pbem.rules.fleet.questions import answer_offers, ranking_policy
from pbem.rules.fleet.readers import read_places
from pbem.rules.fleet.state import STORM, ids, patrols
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.advanced import straits
from pbem.rules.sixth_fleet.air.air_combat import Wing, fight, wing_of
from pbem.rules.sixth_fleet.combat import ordnance, weapons
from pbem.rules.sixth_fleet.combat.damage import remove
from pbem.rules.sixth_fleet.state import State


def patrol_wing(state: State, planes: Sequence[Unit], range: int, jammed: bool) -> Wing:
    shares = list(wing_of(planes, planes).shares)
    if jammed:  # 14.4: before the carrier's fraction
        shares.append(Share("EW", -2))
    strength = sum(share.points for share in shares)
    if all(plane.carrier for plane in planes):
        column = "with_aew" if any(plane.type == "AEW" for plane in planes) else "without_aew"
        divisor = int(state.theatre.cap_chart[range][column])
        reduced = math.ceil(strength / divisor)
        if reduced != strength:
            shares.append(Share(f"1/{divisor} at range {range}", reduced - strength))
        strength = reduced
    return Wing(planes, tuple(shares), max(strength, 1))


def flight_wing(force: Force) -> Wing:
    def rank(unit: Unit) -> Any:
        return unit.type == "EW", unit not in force.fighters, unit.printed("bombing")

    return wing_of(force.units, force.fighters, force.light)._replace(rank=rank)


class Intercept(FleetIntercept):
    state: State
    force: Force

    def strength(self, range: int) -> int:
        return patrol_wing(self.state, self.planes, range, self.force.jams).strength

    def opposition(self) -> int:
        return flight_wing(self.force).strength

    def reach(self, submarines: bool) -> int:
        return weapons.reach_of(self.force, submarines)

    def outcomes(self) -> list[tuple[AirLoss, AirLoss]]:
        table = self.state.theatre.air_table
        return air_losses(
            self.state, table.column("cap", self.strength(self.range), self.opposition())
        )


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
        return len(hunters(self.force)) < 2

    def default(self) -> tuple[Hex, ...]:
        def strength(station: Hex) -> int:
            intercept = Intercept(self.state, self.side, self.force, station)
            return intercept.strength(intercept.range)

        return tuple(sorted(hunters(self.force), key=strength, reverse=True))

    def offers(self) -> list[Offer]:
        return answer_offers(self, *(self.follow((hex,)) for hex in self.default()))

    def read(self, order: tuple[Place, ...]) -> tuple[Hex, ...]:
        for place in order:
            if locate(self.state, place) not in self.default():
                fix = f"choose from {' '.join(map(label, self.default()))}"
                raise Illegal("no patrol of yours there can engage", self.rule, fix)
        return self.follow(order)

    def spell(self, answer: tuple[Hex, ...]) -> tuple[str, ...]:
        return (" ".join(["patrols", *map(label, answer)]),)

    policy = ranking_policy(read_places)

    def follow(self, policy: tuple[Place, ...]) -> tuple[Hex, ...]:
        return tuple(
            dict.fromkeys([*ranked_hexes(self.state, policy, self.default()), *self.default()])
        )


def why_silent(force: Force, station: Hex) -> tuple[str, ...]:
    """Why the patrol cannot engage the flight where it is, with the rule; nothing if it can."""
    state, cap = force.state, f"the CAP over {label(station)} cannot engage"
    if any(weapons.holds_fire(state, plane) for plane in patrols(state, force.enemy)[station]):
        return f"{cap} on turn 1 until the Soviets have attacked", "22.5, ruling R97"
    if STORM in (state.sky(station), state.sky(force.hex)):
        return f"{cap} in or from a storm", "16.1, ruling R81"
    if straits.sanctuary(state, station) or straits.sanctuary(state, force.hex):
        return f"{cap} in or from the neutral Turkish Straits", "22.2"
    return ()


def hunters(force: Force) -> list[Hex]:
    """The enemy patrols that may attack the flight where it is."""
    return [station for station in stations(force) if not why_silent(force, station)]


def run_gauntlet(step: Step[State], force: Force, onward: Sequence[Hex]) -> bool:
    """Give each patrol in range its chance. Returns whether any fought."""
    state, fought = step.state, False
    side = force.enemy
    for station in step.ask(OrderPatrols(state, side, force)):
        if (
            force.units
            and not force.ended
            and step.ask(Intercept(state, side, force, station, onward))
        ):
            _engage(step, force, station, onward[-1] if onward else force.hex)
            fought = True
    return fought


def _engage(step: Step[State], force: Force, station: Hex, goal: Hex) -> None:
    state = step.state
    side, range = force.enemy, distance(station, force.hex)
    planes, escorted = patrols(state, side)[station], bool(force.fighters)
    force.met.add(station)
    weapons.open_fire(step, side)
    step.record(CapEngaged(side, ids(planes), station, force.hex, range))
    patrol_home, flight_home = fight(
        step,
        "cap",
        f"CAP over {label(station)}",
        patrol_wing(state, planes, range, force.jams),
        flight_wing(force),
        spared=lambda loss: loss if escorted else AirLoss(),
    )
    if patrol_home and state.living(ids(planes)):
        step.record(CapTurnedBack(ids(state.living(ids(planes)))))
    if flight_home and force.units:
        _turn_back(step, force, goal)


def _turn_back(step: Step[State], force: Force, goal: Hex) -> None:
    force.ended = force.turned_back = True
    step.record(FlightTurnedBack(ids(force.units)))
    if not force.attacks:  # 18.4: the ordnance is jettisoned
        for plane in [plane for plane in force.units if weapons.is_laden(force, plane, goal)]:
            ordnance.draw(step, plane)
    passage = Passage(force)
    bases = [force.path[0][0]]
    if 2 * force.moved > force.allowance:
        bases = [hex for hex in passage.landings() if passage.way_to(hex) is not None]
        if force.leader.carrier and step.state.uses("strict-carrier-return"):  # ruling R60
            bases = []
    if bases:
        land(step, force.units, step.ask(Divert(step.state, force.side, force, bases)))
    else:
        remove(step, force.units, "destroyed", "out of fuel")
