"""4.0 The Action Phase: segments, and what an active force does."""

from dataclasses import dataclass

from pbem.core.errors import Illegal
from pbem.core.hexes import label
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.events import Activated
from pbem.rules.fleet.names import locate, members
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE
from pbem.rules.sixth_fleet import combat, task_forces, voyage, weapons
from pbem.rules.sixth_fleet.attacks import Attack, AttackOrder, declare
from pbem.rules.sixth_fleet.detection import spread_in_stacks
from pbem.rules.sixth_fleet.events import ActionEnded, KindNamed, SegmentBegan, SegmentEnded
from pbem.rules.sixth_fleet.force import Activate, Call, Force, Muster, ready, sample_activations
from pbem.rules.sixth_fleet.interception import even_or_odd
from pbem.rules.sixth_fleet.movement import Course, Passage, Path
from pbem.rules.sixth_fleet.state import State

SEGMENTS = 3
HALT = "halt"

_KIND_WORDS = {kind: kind for kind in KINDS} | {"ships": SURFACE, "submarines": SUBMARINE}
_KIND_WORDS |= {"subs": SUBMARINE, "aircraft": AIR, "pass": "pass"}


def read_segment(words: Words, state: State, side: str) -> str:
    return words.choose("a kind of unit", _KIND_WORDS)


@dataclass
class NameKind(Question[State, str]):
    """To pass is to name a kind of which nothing can act (ruling R47)."""

    kind = "segment"
    rule = "4.1"
    verbs = ("segment", "activate")

    def left(self) -> list[str]:
        return [kind for kind in KINDS if (self.side, kind) not in self.state.named]

    def manned(self) -> list[str]:
        return [kind for kind in self.left() if ready(self.state, self.side, kind)]

    def prompt(self) -> str:
        place = "first" if self.state.first == self.side else "second"
        passing = ", or pass" * (len(self.manned()) < len(self.left()))
        kinds = " or ".join(self.manned())
        return f"You move {place} in segment {self.state.segment}: choose {kinds}{passing}."

    def idle(self) -> bool:
        return not self.manned()

    def default(self) -> str:
        manned = self.manned()
        return min(self.left(), key=manned.__contains__)

    def template(self) -> list[str]:
        kind, *others = self.manned() or self.left()
        instead = f"  # or: {', '.join(others)}" if others else ""
        return [f"segment {kind}{instead}", *sample_activations(self.state, self.side, kind)]

    def read(self, order: str | Call) -> str:
        if isinstance(order, Call):
            here = [
                u
                for u in self.state.find(self.side)
                if u.hex == order.origin and u.kind in self.manned()
            ]
            named = members(self.state, order.names[0]) if order.names else [u.id for u in here]
            kinds = {self.state.units[id].kind for id in named}
            if len(kinds) != 1:
                raise Illegal(
                    "the segment's kind of unit is not named", self.rule, "put `segment KIND` above"
                )
            order = kinds.pop()
        if order == "pass":
            if len(self.manned()) == len(self.left()):
                raise Illegal(
                    "you have units of every kind left",
                    "4.1, ruling R47",
                    "name one, and move nothing",
                )
            return self.default()
        if order not in self.left():
            fix = f"choose {' or '.join(self.left())}, or put `next turn` above it"
            raise Illegal(f"you have had your {order} segment this turn", self.rule, fix)
        return order

    def keeps(self, order: str | Call, answer: str) -> bool:
        return isinstance(order, Call)

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"segment {answer}",)


@dataclass
class Act(Question[State, Attack | Path | str]):
    """The answer is an attack, a path or HALT."""

    force: Force

    kind = "act"
    rule = "4.4"
    verbs = ("move", *weapons.WEAPONS, "land", HALT)
    lapses = True

    def prompt(self) -> str:
        force = self.force
        return (
            f"{force} is active in {label(force.hex)} with {force.left} hexes left; `halt` ends it."
        )

    def idle(self) -> bool:
        return not self.force.left and not any(weapons.able(self.force, k) for k in weapons.WEAPONS)

    def default(self) -> str:
        return HALT

    def template(self) -> list[str]:
        others = sample_activations(self.state, self.side, self.force.kind)
        return [f"move to {label(self.force.hex)}  # up to {self.force.left} hexes", *others]

    def read(self, order: Course | AttackOrder | None) -> Attack | Path | str:
        if order is None:
            return HALT
        if isinstance(order, AttackOrder):
            return declare(self.force, order)
        passage = Passage(self.force)
        if order.how != "land":
            return passage.plot(order)
        if self.force.kind != AIR:
            raise Illegal("only air units land", "5.4", "write `move to`")
        hex = locate(self.state, order.goal)
        if hex and hex not in passage.landings():
            fix = f"choose from {', '.join(map(label, passage.landings()))}"
            raise Illegal(f"{self.force} cannot land in {label(hex)}", "5.4", fix)
        return (passage.plot(order._replace(goal=hex)) if hex else ()) or HALT

    def keeps(self, order: Course | AttackOrder | None, answer: Attack | Path | str) -> bool:
        """A flight first flies to where it will attack or land."""
        moves_only = isinstance(order, Course) and order.how != "land"
        return not moves_only and not isinstance(answer, Attack | str)

    def riders(
        self, order: Course | AttackOrder | None, answer: Attack | Path | str
    ) -> tuple[str, ...]:
        if isinstance(order, AttackOrder) and isinstance(answer, Attack) and order.aims:
            return (f"targets {', '.join(map(str, order.aims))}",)
        return ()

    def spell(self, answer: Attack | Path | str) -> tuple[str, ...]:
        if isinstance(answer, Attack | str):
            return (str(answer),)
        return (
            " ".join(["move path", *(label(hex) for hex, _ in answer or self.force.path[-1:])]),
        )


def activation(step: Step[State], muster: Muster) -> None:
    state = step.state
    force = Force.of(state, muster)
    step.record(Activated(force.side, muster.units, force.hex, muster.fighters))
    if not any(set(ships) == set(muster.units) for ships in state.groups.values()):
        task_forces.detach(step, muster.units)
    while force.units and not force.ended:
        deed = step.ask(Act(state, force.side, force))
        if isinstance(deed, Attack):
            combat.resolve(step, force, deed)
        elif isinstance(deed, str):
            voyage.finish(step, force)
        else:
            (voyage.fly if force.kind == AIR else voyage.sail)(step, force, deed)


def action_phase(step: Step[State]) -> bool:
    """One step: an initiative roll or an activation. True if more follow."""
    state = step.state
    if not state.movers:
        if state.segment == SEGMENTS:
            step.record(ActionEnded())
            return False
        first = even_or_odd(step, f"first player in segment {state.segment + 1}", "4.1")
        step.record(SegmentBegan(state.segment + 1, first))
        return True
    side = state.movers[0]
    if not state.moving:
        kind = step.ask(NameKind(state, side))
        step.record(KindNamed(side, kind, not ready(state, side, kind)))
    muster = step.ask(Activate(state, side))
    if muster.units:
        activation(step, muster)
    else:
        spread_in_stacks(step, side)
        step.record(SegmentEnded(side))
    return True
