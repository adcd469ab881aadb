"""Setting out an attack on open water, where the full game's rules declare and resolve it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace as changed
from enum import Enum
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import OrderError, Unreadable
from pbem.core.events import Play
from pbem.core.hexes import label
from pbem.core.state import clone
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.rules.fleet import events as e
from pbem.rules.fleet.combat.targets import Allocate, Reallocate, Restack
from pbem.rules.fleet.dice import Roll
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.names import index
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.table.arena import Arena
from pbem.rules.table.fleet.counters import side_of
from pbem.rules.table.fleet.sea import ASHORE, LONGEST_RANGE, TARGET, open_sea
from pbem.rules.table.fleet.situation import GROUPS, Situation

KEPT = (e.AttackDeclared, e.TargetsNamed, e.Totalled, e.Spent, e.Damaged, e.Lost)


_SPOTTER = "a spotter"


def _far_reaching(unit: Unit) -> Unit:
    """The players have measured the range on their own counters."""
    counter, far = unit.counter, str(LONGEST_RANGE)
    row = counter.row | {"ssm_range": far, "special_range": far}
    roster = counter.roster and counter.roster | {"ssm2_range": far}
    return replace(unit, counter=replace(counter, row=row, roster=roster))


def put_to_sea(arena: Any, terrain: str = "sea") -> None:
    arena.theatre = changed(arena.theatre, map=open_sea(terrain), names=index(arena.units.values()))


def set_out(state: Any, found: Situation, terrain: str = "sea") -> Any:
    """A copy of the position with the attack laid out in it."""
    arena, first = clone(state), found.attackers[0]
    arena.units = arena.units | {id: _far_reaching(arena.units[id]) for id in found.force}
    distance = found.range or (0 if first.kind == AIR else 1)
    arena.change(found.force, hex=TARGET - distance, detected="detected" in found.flags)
    arena.change(found.stack, hex=TARGET, detected=True)
    arena.change(found.named("over"), hex=TARGET - 1)
    arena.change(patrol := found.named("cap"), hex=TARGET)
    arena.patrols = dict.fromkeys(patrol, True)
    if "spotted" in found.flags:
        counter = replace(first.counter, kind=SURFACE, type="DD")
        arena.units = arena.units | {_SPOTTER: Unit(_SPOTTER, first.side, counter, TARGET + 1)}
    if found.flags & set(GROUPS):
        arena.groups = {1: tuple(id for id in found.stack if arena.units[id].kind == SURFACE)}
    put_to_sea(arena, terrain)
    return arena


def set_out_base(arena: Any, found: Situation, base: Base, kind: str = "") -> None:
    """Put a base and its aircraft in the target hex. `kind` is 3rd Fleet's kind of site."""
    row = {"country": "", "close_aa": "", "source": "owner"} | base.row | {"kind": kind}
    if "close-aa" in found.numbers:
        row |= {"close_aa": str(found.numbers["close-aa"]), "source": "owner"}
    elif not base.row and found.kind in ("ssm", "bomb"):
        raise Unreadable(f"the Close AA of {base.name} is missing", fix="add `close-aa N`")
    side = side_of(arena, base.nation, arena.enemy(found.attackers[0].side))
    # A base of the players' own is a unit on the roster.
    arena.units = {id: unit for id, unit in arena.units.items() if id != base.name}
    based = [id for id, unit in arena.units.items() if base.hex and unit.base == base.hex]
    arena.change([*based, *found.named("parked")], base=TARGET, carrier="")
    arena.change(found.named("away"), base=ASHORE)
    bases = {hex: each for hex, each in arena.theatre.bases.items() if hex != base.hex}
    bases[TARGET] = Base(base.name, TARGET, base.nation, row)
    arena.theatre = changed(arena.theatre, bases=bases, nations={base.nation: side})


def approach(force: Any) -> Any:
    """A flight arrives over the hexes before its own."""
    if force.kind == AIR:
        force.path[:0] = [(force.hex - 2, 0), (force.hex - 1, 0)]
    return force


class Combat(Arena):
    """An arena in which the order stands in for the map and for the players' choices."""

    unrolled = (Roll.DETECTION,)

    def __init__(
        self, real: Step[Any] | None, state: Any, kept: tuple[type[Play], ...], found: Situation
    ) -> None:
        super().__init__(real, state, (*KEPT, *kept))
        self.found = found

    def preview(self, odds: Callable[[], Sequence[Odds]]) -> None:
        if not self.found.modifier:  # the game's odds know nothing of that
            super().preview(odds)

    def presume(self, question: Any) -> Any:
        """Answer as the order says, and otherwise by the full game's default."""
        if isinstance(question, Restack):
            return tuple(
                id for id in self.found.stack + self.found.force if id in ids(question.ships)
            )
        if question.kind == "coordinate":
            return question.shot.support
        if question.kind == "reply":
            ways = self.found.firing(ids(question.force.units))
            return question.follow(ways) or question.default()
        if isinstance(question, Allocate) and not isinstance(question, Reallocate):
            with suppress(OrderError):  # a targeting roll hid every target, or this is return fire
                return question.read(tuple(self.found.aims))
        return question.default()

    def ordered(self, side: str | None, tag: Enum | None) -> int:
        attacking = tag is Roll.ATTACK and side == self.found.attackers[0].side
        return self.found.modifier if attacking else 0

    def reword(self, purpose: str, tag: Enum | None) -> str:
        purpose = purpose.replace(f" in {label(TARGET)}", f" with {label(TARGET)}")
        purpose = purpose.replace(label(TARGET), " and ".join(self.found.targets))
        return purpose.replace(label(TARGET - 1), " and ".join(self.found.force))
