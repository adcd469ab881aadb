"""4.0 The Action Phase: segments, and what an active force does."""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Illegal
from pbem.core.step import Step
from pbem.rules.fleet.action.force import Muster
from pbem.rules.fleet.action.segments import HALT, Conduct, FleetAct, FleetNameKind, run_activation
from pbem.rules.fleet.action.stacking import compel, compelled_moves, crowd_to_clear
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.arrivals import enter
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.dice import even_or_odd
from pbem.rules.fleet.events import Activated, KindNamed
from pbem.rules.fleet.state import UNPLACED, ids
from pbem.rules.fleet.units import AIR, KINDS, SURFACE, by_hex
from pbem.rules.sixth_fleet import groups
from pbem.rules.sixth_fleet.action import duties, endurance, voyage
from pbem.rules.sixth_fleet.action.force import OVERFLY, Activate, Force, held_back
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.advanced import deployment, straits
from pbem.rules.sixth_fleet.advanced.events import Boosted, Refuelled
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.combat import weapons
from pbem.rules.sixth_fleet.combat.attacks import CRUISE, declare
from pbem.rules.sixth_fleet.combat.offers import OUTLOOK
from pbem.rules.sixth_fleet.combat.resolution import resolve
from pbem.rules.sixth_fleet.detection import spread_in_stacks
from pbem.rules.sixth_fleet.events import ActionEnded, SegmentBegan, SegmentEnded
from pbem.rules.sixth_fleet.scenario import SOVIET
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.values import burns_fuel


def kinds_of(state: State, side: str) -> set[str]:
    """The kinds of unit that the side has in this game, though they be lost or yet to come."""
    own = [unit for unit in state.units.values() if unit.side == side]
    return {unit.counter.kind for unit in own if unit.gone != UNPLACED or unit.id in state.due}


def segments_of(state: State) -> int:
    """4.1 and 15.1 to 15.4: there is a segment for each kind that the richer side has."""
    return len(KINDS) if state.advanced else max(len(kinds_of(state, s)) for s in state.sides)


class NameKind(FleetNameKind):
    state: State

    def activation(self) -> Activate:
        return Activate(self.state, self.side)

    @cached_property
    def kinds(self) -> set[str]:
        return kinds_of(self.state, self.side)

    def left(self) -> list[str]:
        """A side may spend a segment on a kind that it lacks only if it has one to spare."""
        state, unnamed = self.state, super().left()
        own = list(filter(self.kinds.__contains__, unnamed))
        return unnamed if not own or len(own) <= segments_of(state) - state.segment else own

    def superfluous(self, order: object) -> str:
        """In a game of fewer than three segments, a pass of one that does not exist is harmless."""
        if segments_of(self.state) == len(KINDS):
            return ""
        if order == "pass":
            spare = len(self.manned()) < len(self.left())
        else:
            spare = order not in KINDS or order in self.kinds or order in self.left()
        return "" if spare else "this game has no segment to spare for that"

    def manned(self) -> list[str]:
        """A sunk carrier's survivors come back in the air segment (5.4)."""
        found, due = super().manned(), deployment.ComeBack(self.state, self.side).units
        return [kind for kind in self.left() if kind in found or (kind == AIR and due)]

    def passing(self) -> str:
        """To pass is to name a kind of which nothing can act (ruling R47)."""
        if len(self.manned()) == len(self.left()):
            raise Illegal(
                "you have units of every kind left", "4.1, ruling R47", "name one, and move nothing"
            )
        return self.default()

    def prompt(self) -> str:
        place = "first" if self.state.first == self.side else "second"
        passing = ", or pass" if len(self.manned()) < len(self.left()) else ""
        kinds = " or ".join(self.manned())
        ships = self.state.find(self.side, SURFACE) if SURFACE in self.left() else []
        late = (held_back(self.state, stack) for stack in by_hex(ships).values())
        duty = "".join(f" {each.cause}." for each in late if each)
        return f"You move {place} in segment {self.state.segment}: choose {kinds}{passing}.{duty}"


class Act(FleetAct):
    state: State
    force: Force

    verbs = ("move", *weapons.WEAPONS, "cruise", "land", HALT)

    conduct = Conduct(Passage, declare, resolve, voyage.sail, voyage.fly, voyage.go_home)

    outlook = OUTLOOK

    def caveats(self, order: Any, answer: Any) -> Iterator[str]:
        yield from super().caveats(order, answer)
        if isinstance(order, AttackOrder) and not {"with", CRUISE} & set(order.clauses):
            for error in weapons.hindrances(self.force, order.kind):
                yield f"{error.finding}, so it adds nothing to the attack"

    def idle(self) -> bool:
        return not self.force.left and not weapons.is_armed(self.force)


def _pay_for_range(step: Step[State], force: Force) -> None:
    """Spend what high speed (20.7) and refuelling (20.8) cost."""
    state = step.state
    if fast := ids(endurance.users(state, force.units, force.muster.modes, endurance.FAST)):
        step.record(Boosted(endurance.FAST, fast))
        spend(step, "Fuel", {id: 1 for id in fast if burns_fuel(state.units[id])})
    if force.light:
        step.record(Boosted(endurance.EXTENDED, force.light))
    if tankers := endurance.tankers(state, force.units, force.muster.modes):
        step.record(Refuelled(tuple(tankers)))
        spend(step, "ORD", dict.fromkeys(tankers, 1))


def _set_out(step: Step[State], force: Force) -> Force:
    muster = force.muster
    step.record(Activated(force.side, muster.units, force.hex, muster.fighters))
    groups.set_out(step, muster.units)
    return force


def _move_laggards(step: Step[State], side: str) -> None:
    """Move the vessels that have a duty and no orders, with those that can keep up."""
    state = step.state
    if state.moving == AIR or not (state.lingering or state.rules.passages):
        return
    for units in Activate(state, side).forces(state.moving):
        if bound := [unit for unit in units if duties.breach(state, [unit], unit.berth)]:
            pace = endurance.allowance(state, bound, ())
            muster = Muster(ids(u for u in units if endurance.allowance(state, [u], ()) >= pace))
            if Passage(force := Force.of(state, muster)).dutiful:
                voyage.do_duty(step, _set_out(step, force))


def _evacuate(step: Step[State], side: str) -> None:
    """19.5. Aircraft left at a closed base fly out, around neutrals if they can, or are lost."""
    state = step.state
    if state.moving != AIR or side in state.reprieved:
        return
    for id in ids(p for p in Activate(state, side).ready(AIR) if airfields.evicted(state, p)):
        muster = Muster((id,), (id,) if state.units[id].type == "INT" else ())
        if Passage(Force.of(state, muster)).way_home() is None:
            muster = replace(muster, modes=(OVERFLY,))
        compel(step, side, f"{id} must leave its closed base", "19.5")
        voyage.go_home(step, _set_out(step, Force.of(state, muster)))


def activation(step: Step[State], force: Force) -> None:
    _set_out(step, force)
    _pay_for_range(step, force)
    run_activation(step, Act, force)
    if force.kind != AIR:
        voyage.do_duty(step, force)


def action_phase(step: Step[State]) -> bool:
    """One step: an initiative roll or an activation. True if more follow."""
    state = step.state
    if not state.movers:
        unplayed = any((s, k) not in state.named for s in state.sides for k in kinds_of(state, s))
        if state.segment >= (len(KINDS) if unplayed else segments_of(state)):
            straits.note_lingerers(step)
            step.record(ActionEnded())
            return False
        first = even_or_odd(step, f"first player in segment {state.segment + 1}", "4.1")
        step.record(SegmentBegan(state.segment + 1, first))
        # The enemy may go first, and so give a later order its target or end the ban of 22.5.
        if state.segment > 1 or (state.at_peace and step.rehearser != SOVIET):
            step.forestall()
        return True
    side = state.movers[0]
    if not state.moving:
        naming = NameKind(state, side)
        kind = step.ask(naming)
        step.record(KindNamed(side, kind, kind not in naming.manned()))
        if kind == AIR:
            enter(step, deployment.ComeBack(state, side))
    crowd, force_of = crowd_to_clear(Passage, state, side), cache(partial(Force.of, state))
    muster = step.ask(Activate(state, side, crowd, lambda m: Act(state, side, force_of(m))))
    if muster.units:
        activation(step, force_of(muster))
    else:
        _move_laggards(step, side)
        for units, path in compelled_moves(step, Passage, side):
            voyage.sail(step, _set_out(step, Force.alone(state, units)), path)
        _evacuate(step, side)
        spread_in_stacks(step, side)
        step.record(SegmentEnded(side))
    return True
