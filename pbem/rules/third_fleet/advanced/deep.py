"""19.0 Deep Mode."""

from collections.abc import Callable, Sequence
from functools import partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, pick, read_names
from pbem.rules.fleet.questions import line_offers, needing
from pbem.rules.fleet.units import SUBMARINE, Unit
from pbem.rules.third_fleet.events import DepthSet
from pbem.rules.third_fleet.scenario import ALLIED, SOVIET
from pbem.rules.third_fleet.state import NARROWS, State

Depth = tuple[str, bool]


def depth_reader(deep: bool) -> Callable[[Words, State, str], tuple[tuple[Name, ...], bool]]:
    return lambda words, state, side: (read_names(words, state, side), deep)


class Dive(Batch[State, Depth]):
    kind = "dive"
    rule = "19.1"
    verbs = ("dive", "rise")

    lacks = needing("deep-mode")

    def require(self, deep: bool, boat: Unit, others: Sequence[Unit] = ()) -> None:
        state = self.state
        if boat.kind != SUBMARINE or boat.printed("move") < (2 if deep else 0):
            raise Illegal(
                f"{boat.id} is not a submarine with an allowance of 2", self.rule, "leave it out"
            )
        if (boat.id in state.deep) == deep:
            raise Illegal(
                f"{boat.id} is {'already' if deep else 'not'} in Deep Mode",
                self.rule,
                "leave it out",
            )
        if deep and state.terrain(boat.hex) in ("shallow", *NARROWS):
            raise NoGround(
                f"{boat.id} is in {state.terrain(boat.hex)} water", self.rule, "leave it out"
            )

    def possible(self) -> list[Depth]:
        boats = self.state.find(self.side, SUBMARINE)
        return [
            (b.id, deep) for b in boats for deep in (True, False) if passes(self.require, deep, b)
        ]

    def prompt(self) -> str:
        return "Submarines may enter or leave Deep Mode for the day. Send your missions with this."

    def moot(self) -> bool:
        return not self.possible()

    def offers(self) -> list[Offer]:
        return line_offers(self, self.possible(), lambda depth: {"units": depth[:1]})

    def add(
        self, order: tuple[tuple[Name, ...], bool], earlier: tuple[Depth, ...]
    ) -> tuple[Depth, ...]:
        names, deep = order
        boats = pick(self.state, names, partial(self.require, deep))
        return tuple((boat.id, deep) for boat in boats if (boat.id, deep) not in earlier)

    def line(self, item: Depth) -> str:
        return f"{'dive' if item[1] else 'rise'} {item[0]}"


def mode_phase(step: Step[State]) -> None:
    for side in (SOVIET, ALLIED):
        changes = step.ask(Dive(step.state, side))
        for deep in (True, False):
            if boats := tuple(id for id, down in changes if down == deep):
                step.record(DepthSet(boats, deep))
