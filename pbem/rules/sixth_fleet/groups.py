"""6.2 Task Forces."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex, label
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.rules.fleet.events import GroupSet
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.names import Name, names_of, pick
from pbem.rules.fleet.questions import ask_both, keyword_policy, line_offers
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SURFACE, Unit
from pbem.rules.sixth_fleet.state import State, nationality

SMALLEST = 4

Ships = tuple[str, ...]


def stacks(state: State, side: str) -> list[Ships]:
    """The ships that could sail together."""
    found: dict[tuple[Berth, str], list[Unit]] = {}
    for ship in state.find(side, SURFACE):
        found.setdefault((ship.berth, nationality(ship.nation)), []).append(ship)
    return [ids(ships) for ships in found.values()]


class FormTaskForces(Batch[State, Ships]):
    kind = "taskforce"
    heading = "Task Forces"
    rule = "6.2"
    verbs = ("taskforce",)
    automatic = "keep the Task Forces there are, and form no more"
    policies = ("always",)

    def prompt(self) -> str:
        return "Form Task Forces of four or more ships; they defend at +2."

    def possible(self) -> tuple[Ships, ...]:
        formed = [set(ships) for ships in self.state.groups.values()]
        found = stacks(self.state, self.side)
        return tuple(
            ships for ships in found if len(ships) >= SMALLEST and set(ships) not in formed
        )

    def moot(self) -> bool:
        return all(len(ships) < SMALLEST for ships in stacks(self.state, self.side))

    def offers(self) -> list[Offer]:
        def about(ships: Ships) -> dict[str, Any]:
            return {"units": ships, "hex": self.state.units[ships[0]].hex}

        return line_offers(self, self.possible(), about)

    def add(
        self, order: Hex | tuple[Name, ...] | str, earlier: tuple[Ships, ...]
    ) -> tuple[Ships, ...]:
        taken = [id for ships in earlier for id in ships]
        if isinstance(order, str):  # all that can
            free = (tuple(id for id in ships if id not in taken) for ships in self.possible())
            return tuple(ships for ships in free if len(ships) >= SMALLEST)

        def check(ship: Unit, others: Sequence[Unit]) -> None:
            if ship.kind != SURFACE or ship.id in taken:
                raise Illegal(
                    f"{ship.id} is not a ship that is free to join", self.rule, "leave it out"
                )
            if others and (ship.berth, nationality(ship.nation)) != (
                others[0].berth,
                nationality(others[0].nation),
            ):
                cause = f"{ship.id} and {others[0].id} differ in hex or nationality"
                raise NoGround(cause, self.rule, "leave one out")

        if isinstance(order, int):
            here = self.state.find(self.side, SURFACE, order)
            order = names_of(id for id in ids(here) if id not in taken)
        ships = pick(self.state, order, check)
        if len(ships) < SMALLEST:
            where = f" in {label(ships[0].hex)}" if ships else ""
            raise NoGround(f"a Task Force needs four ships, not {len(ships)}{where}", self.rule)
        return (ids(ships),)

    def line(self, item: Ships) -> str:
        return " ".join(["taskforce", *item])

    policy = keyword_policy

    def follow(self, policy: str) -> tuple[Ships, ...]:
        return self.possible()


def set_out(step: Step[State], ships: Collection[str]) -> None:
    """Part of a Task Force leaves it, unless all that stays behind is replenishing (18.7)."""
    members = set(step.state.group_with(next(iter(ships))))
    idle = members & step.state.replenished
    detach(step, idle if members - idle == set(ships) else ships)


def task_force_phase(step: Step[State]) -> None:
    state = step.state
    for _, formed in ask_both(step, FormTaskForces):
        for ships in formed:
            detach(step, ships)
            step.record(GroupSet(next(n for n in count(1) if n not in state.groups), ships))


def detach(step: Step[State], ships: Collection[str]) -> None:
    """Take ships out of their Task Forces. One that falls below four dissolves."""
    leaving = set(ships)
    for number, members in list(step.state.groups.items()):
        if not leaving.isdisjoint(members):
            left = tuple(id for id in members if id not in leaving)
            step.record(GroupSet(number, left if len(left) >= SMALLEST else ()))
