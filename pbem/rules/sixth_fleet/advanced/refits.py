"""Changes to the forces: the heavy wing (20.3), Burke (20.4) and Optional Deployment (22.3)."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, NamedTuple

from pbem.core.errors import Illegal, OrderError
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.names import Name, names_of, read_name
from pbem.rules.fleet.questions import line_offers, needing
from pbem.rules.fleet.state import FREE, REINFORCEMENT, UNPLACED, Due, ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet.advanced.events import Substituted
from pbem.rules.sixth_fleet.scenario import US
from pbem.rules.sixth_fleet.state import SPARE_A6, START, State

OPTIONS = ("heavy-wing", "burke", "optional-deployment")


class Swap(NamedTuple):
    new: Name | None  # none: a heavy wing for the carrier
    old: Name


def read_substitution(words: Words, state: State, side: str) -> Swap:
    new = read_name(words, state, side)
    words.one_of("the word `for`", ["for"])
    return Swap(new, read_name(words, state, side))


def read_heavy_wing(words: Words, state: State, side: str) -> Swap:
    return Swap(None, read_name(words, state, side))


class Refit(Batch[State, Substituted]):
    kind = "refit"
    rule = "22.3"
    verbs: ClassVar[tuple[str, ...]] = ("substitute", "heavy")

    lacks = needing(*OPTIONS)

    def prompt(self) -> str:
        return "Before play, you may make the changes to your forces that the options allow."

    def replaceable(self, unit: Unit) -> bool:
        return not unit.gone or unit.id in self.state.due

    def moot(self) -> bool:
        wanted = OPTIONS if self.side == US else ("optional-deployment",)
        return not any(map(self.state.uses, wanted))

    def offers(self) -> list[Offer]:
        """Each ship is offered the spare counter of its type with the best Defense."""
        own = [u for u in self.state.units.values() if u.side == self.side]
        spares = sorted((u for u in own if u.gone == UNPLACED), key=lambda u: u.printed("defense"))
        best = {(u.nation, u.type): u.id for u in spares if u.id not in self.state.due}
        found: list[Substituted] = []
        for ship in filter(self.replaceable, own):
            old, *new = names_of(filter(None, [ship.id, best.get((ship.nation, ship.type))]))
            for swap in (Swap(None, old), *(Swap(name, old) for name in new)):
                with suppress(OrderError):
                    found += self.add(swap, ())
        return line_offers(self, found, lambda swap: {"units": swap.old})

    def add(self, order: Swap, earlier: tuple[Substituted, ...]) -> tuple[Substituted, ...]:
        state = self.state
        old = state.units[order.old.ids[0]] if len(order.old.ids) == 1 else None
        if old is None or old.kind == AIR or not self.replaceable(old):
            raise Illegal(f"{order.old.typed} is not one vessel that is now deployed", self.rule)
        swap = self._substitute(order.new, old) if order.new else self._heavy_wing(old)
        if {swap.new, *swap.old} & {id for made in earlier for id in (made.new, *made.old)}:
            raise Illegal("a unit is changed only once, and one wing only is heavy", self.rule)
        return (swap,)

    def _heavy_wing(self, carrier: Unit) -> Substituted:
        state = self.state
        if SPARE_A6 not in state.units or self.kind != "refit":
            raise Illegal("a heavy wing needs its option, and is chosen before play", "20.3")
        wing = [p for p in state.units.values() if p.carrier == carrier.id]
        light = ids(p for p in wing if p.counter.name in ("A7", "F18"))
        if carrier.nation != "US" or not light:
            raise Illegal(f"{carrier.id} is not a US carrier with A7 or F18 units", "20.3")
        return Substituted(SPARE_A6, light)

    def _substitute(self, name: Name, old: Unit) -> Substituted:
        state = self.state
        new = state.units[name.ids[0]] if len(name.ids) == 1 else None
        if new is None or new == old or (new.nation, new.type) != (old.nation, old.type):
            raise Illegal(f"{name.typed} is not another {old.nation} {old.type}", self.rule)
        if new.id == "Burke":
            later = old.id in state.due and state.due[old.id].how == REINFORCEMENT
            if later or new.gone != UNPLACED:
                raise Illegal("Burke replaces a DD of the starting set-up", "20.4")
        elif not state.uses("optional-deployment"):
            raise Illegal("that needs the optional-deployment option", self.rule)
        elif new.gone != UNPLACED and not (self.replaceable(new) and self.kind == "refit"):
            raise Illegal(f"{new.id} has already entered play", "22.4")
        return Substituted(new.id, (old.id,))

    def line(self, item: Substituted) -> str:
        if item.new == SPARE_A6:
            return f"heavy {self.state.units[item.old[0]].carrier}"
        return f"substitute {item.new} for {item.old[0]}"


class Relief(Refit):
    """22.4: the same choice for the reinforcements that are due, and for a new ally's forces."""

    kind = "substitute"
    rule = "22.4"
    verbs = ("substitute",)
    automatic = "reinforcements and new allies bring the units that their cards name"

    lacks = needing("optional-deployment")

    def prompt(self) -> str:
        return "You may substitute vessels of the same type for those that enter play now."

    def replaceable(self, unit: Unit) -> bool:
        due = self.state.due.get(unit.id)
        return due in (Due(START), Due(FREE), Due(REINFORCEMENT, self.state.turn))

    def moot(self) -> bool:
        units = (self.state.units[id] for id in self.state.due)
        due = any(u.side == self.side and u.kind != AIR and self.replaceable(u) for u in units)
        return not (due and self.state.uses("optional-deployment"))


def refit(step: Step[State], question: type[Refit], sides: Iterable[str]) -> None:
    """22.3: the US player deploys first."""
    for side in sides:
        for swap in sorted(step.ask(question(step.state, side)), key=lambda s: s.new != SPARE_A6):
            step.record(swap)
