"""4.0 The Action Phase: six segments, and what an active force does."""

from collections.abc import Iterator
from typing import Any

from pbem.core.errors import Illegal
from pbem.core.offers import Offer
from pbem.core.step import Step
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.segments import HALT, Conduct, FleetAct, FleetNameKind, run_activation
from pbem.rules.fleet.action.stacking import compelled_moves, crowd_to_clear
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.dice import even_or_odd
from pbem.rules.fleet.events import KindNamed
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SURFACE
from pbem.rules.third_fleet.action.activation import Activate, Regroup
from pbem.rules.third_fleet.action.deeds import (
    DEEDS,
    DOCK,
    LAND,
    UNLOAD,
    Deed,
    DeedOrder,
    carry_out,
    read_deed,
)
from pbem.rules.third_fleet.action.force import Force, Sortie, sortie_of
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.action.voyage import fly, go_home, meet_patrols, sail, undock
from pbem.rules.third_fleet.air.coordination import follow_quarry
from pbem.rules.third_fleet.combat.attacks import Attack, declare
from pbem.rules.third_fleet.combat.offers import OUTLOOK
from pbem.rules.third_fleet.combat.resolution import resolve
from pbem.rules.third_fleet.combat.weapons import WEAPONS
from pbem.rules.third_fleet.detection import share_markers
from pbem.rules.third_fleet.events import ActionClosed, SegmentClosed, SegmentWon, Sortied
from pbem.rules.third_fleet.groups import detach, disband, form
from pbem.rules.third_fleet.mines import strike_mines
from pbem.rules.third_fleet.sites import serves
from pbem.rules.third_fleet.state import PORT, State
from pbem.rules.third_fleet.values import can_hurry


class NameKind(FleetNameKind):
    state: State

    def activation(self) -> Activate:
        return Activate(self.state, self.side)

    def left(self) -> list[str]:
        """A side has a segment for each kind of unit that it started with (ruling R18)."""
        return [kind for kind in super().left() if kind in self.state.theatre.kinds[self.side]]

    def passing(self) -> str:
        raise Illegal("a kind of unit must be named", self.rule, "name one, and move nothing")

    def prompt(self) -> str:
        kinds = " or ".join(self.left())
        return f"Segment {self.state.segment} is yours: choose {kinds}."


def _perform(step: Step[State], force: Force, deed: Attack | Deed) -> None:
    if isinstance(deed, Attack):
        resolve(step, force, deed)
    else:
        carry_out(step, force, deed)


class Act(FleetAct):
    state: State
    force: Force

    verbs = ("move", *WEAPONS, *DEEDS, HALT)

    conduct = Conduct(Passage, declare, _perform, sail, fly, go_home)
    outlook = OUTLOOK

    def offers(self) -> Iterator[Offer]:
        for verb in (UNLOAD, DOCK):
            if passes(read_deed, self.force, DeedOrder(verb)):
                yield Offer((verb,), units=ids(self.force.units), hex=self.force.hex)
        yield from super().offers()

    def read(self, order: Course | AttackOrder | DeedOrder | None) -> Any:
        if isinstance(order, DeedOrder):
            return read_deed(self.force, order)
        answer = super().read(order)
        if isinstance(order, Course) and order.how == LAND and order.goal and answer == HALT:
            return Deed(LAND, place=self.state.place(self.force.hex))
        return answer

    def riders(self, order: Any, answer: Any) -> tuple[str, ...]:
        at_ships = isinstance(answer, Attack) and not answer.part
        return super().riders(order, answer) if at_ships else ()


def _set_out(step: Step[State], sortie: Sortie) -> Force:
    state = step.state
    force = Force.of(state, sortie)
    place, tankers = state.place(force.hex), tuple(sortie.tankers.values())
    hurried = ids(s for s in force.units if sortie.uses("high-speed", s) and can_hurry(state, s))
    roles, manner = dict(sortie.roles), sortie.manner()
    step.record(
        Sortied(force.side, sortie.units, force.hex, place, roles, manner, tankers, hurried)
    )
    spend(step, "Fuel", dict.fromkeys(hurried, 1))
    return force


def _end_in_port(step: Step[State], force: Force) -> None:
    """12.2: vessels that end their activation in a mined port of theirs roll for it."""
    mined = force.hex in step.state.mines and serves(step.state, force.side, force.hex, PORT)
    if mined and force.kind != AIR and force.units:
        strike_mines(step, force.units, force.hex)


def _clear_crowds(step: Step[State], side: str) -> None:
    for ships, path in compelled_moves(step, Passage, side):
        if len(step.state.group_with(ships[0].id)) > len(
            ships
        ):  # the rest are replenishing, or have moved
            detach(step, ids(ships))
        force = _set_out(step, sortie_of(ships))
        sail(step, force, path)
        _end_in_port(step, force)


def activation(step: Step[State], sortie: Sortie) -> None:
    force = _set_out(step, sortie)
    if force.kind == AIR:
        meet_patrols(step, force)
    elif not step.state.docked.issuperset(sortie.units):
        undock(step, force.units)
    run_activation(step, Act, force)
    _end_in_port(step, force)


def action_phase(step: Step[State]) -> bool:
    """One step: a segment's roll, an activation or a change of groups. True if more follow."""
    state = step.state
    if not state.active:
        due = [side for side in state.sides if NameKind(state, side).left()]
        if not due:
            step.record(ActionClosed())
            return False
        side = due[0] if len(due) == 1 else even_or_odd(step, f"segment {state.segment + 1}", "4.1")
        step.record(SegmentWon(state.segment + 1, side))
        return True
    side = state.active
    if not state.moving:
        step.record(KindNamed(side, step.ask(NameKind(state, side))))
    crowd = crowd_to_clear(Passage, state, side)
    answer = step.ask(Activate(state, side, crowd, lambda s: Act(state, side, Force.of(state, s))))
    if isinstance(answer, Sortie):
        activation(step, answer)
    elif isinstance(answer, Regroup) and answer.disbands:
        disband(step, answer.disbands, bool(state.sorties))
    elif isinstance(answer, Regroup):
        form(step, side, answer.ships, bool(state.sorties))
    else:
        if state.moving == SURFACE:
            _clear_crowds(step, side)
            share_markers(step, side)
            follow_quarry(step)
        step.record(SegmentClosed(side))
    return True
