"""7.4 Tactical Coordination: shadowing a stack or a submarine."""

from collections.abc import Sequence

from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.rules.fleet.air.missions import COORDINATION, quarry_of
from pbem.rules.fleet.air.reconnaissance import Pairing
from pbem.rules.fleet.names import Name, among, listed, pick, read_enemies
from pbem.rules.fleet.questions import answer_offers, ask_both, ranking_policy
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.air.reconnaissance import Assign
from pbem.rules.third_fleet.events import Shadowed
from pbem.rules.third_fleet.state import State


class Shadow(Assign):
    kind = "shadow"
    rule = "7.4"
    verbs = ("shadow",)
    mission = COORDINATION
    automatic = "hold Tactical Coordination until Night, then shadow the best detected targets"

    def prompt(self) -> str:
        planes = ", ".join(ids(self.planes()))
        return f"Each of {planes} may give +2 against one stack or submarine, for one turn today."

    def objection(self, plane: Unit, target: Unit, taken: bool) -> str:
        if taken:
            return f"{target.id} is shadowed already"
        return f"INT at an airfield screen {target.id}" if self.near_fighters(target) else ""

    def best(self) -> tuple[Pairing, ...]:
        return self.pair([unit for unit in self.ranked() if unit.detected], self.planes(), ())

    def default(self) -> tuple[Pairing, ...]:
        return self.best() if self.state.time == "Night" else ()


def coordination_phase(step: Step[State]) -> None:
    state = step.state
    for _, pairs in ask_both(step, Shadow):
        for plane, target in pairs:
            step.record(Shadowed(plane, ids(quarry_of(state, state.units[target]))))


class Follow(Question[State, str]):
    plane: str
    ships: Sequence[Unit]

    kind = "follow"
    rule = "7.4"
    verbs = ("follow",)
    automatic = "when a shadowed stack splits, follow its most valuable part"
    policies = ("first SHIPS",)

    def prompt(self) -> str:
        ships = ", ".join(ids(self.ships))
        return f"The stack under {self.plane} has split: name one of {ships} to follow."

    def default(self) -> str:
        return max(
            self.ships,
            key=lambda ship: sum(s.counter.worth for s in self.ships if s.hex == ship.hex),
        ).id

    def offers(self) -> list[Offer]:
        return answer_offers(self, *{ship.hex: ship.id for ship in self.ships}.values())

    def read(self, order: tuple[Name, ...]) -> str:
        return pick(self.state, order[:1], among(ids(self.ships), "in that stack", self.rule))[0].id

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"follow {answer}",)

    policy = ranking_policy(read_enemies)

    def follow(self, policy: tuple[Name, ...]) -> str | None:
        return next((id for id in listed(self.state, policy) if id in ids(self.ships)), None)

    def subjects(self) -> tuple[str, ...]:
        return (self.plane,)


def follow_quarry(step: Step[State]) -> None:
    state = step.state
    for plane, quarry in list(state.shadows.items()):
        ships = state.living(quarry)
        if len({ship.hex for ship in ships}) > 1:
            hex = state.units[step.ask(Follow(state, state.units[plane].side, plane, ships))].hex
            step.record(Shadowed(plane, ids(ship for ship in ships if ship.hex == hex)))
