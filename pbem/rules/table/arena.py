"""The Fleet games' combat shortcut.

The order says what the map would have told. The units are set out so on open water, in a copy of
the position, and the full game's own rules declare and resolve the attack there.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from dataclasses import replace as changed
from typing import Any, TypeVar

from msgspec.structs import replace

from pbem.core.errors import Illegal, OrderError, Unreadable
from pbem.core.events import Modifier, Play
from pbem.core.game import clone
from pbem.core.hexes import label
from pbem.core.questions import Question
from pbem.core.step import Cell, Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet import events as e
from pbem.rules.fleet.attacks import AttackOrder, Weapon
from pbem.rules.fleet.names import Name, index
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.targets import MOST_SUPPORT, Aim, Allocate, Reallocate, Restack
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.table.counters import living, read_units
from pbem.rules.table.dice import RULE
from pbem.rules.table.sea import LONGEST_RANGE, TARGET, open_sea

A = TypeVar("A")

LISTS = ("with", "escort", "stack", "over", "cap")
GROUPS = ("tf", "tg")
KEPT = (e.AttackDeclared, e.TargetsNamed, e.Totalled, e.Spent, e.Damaged, e.Lost)

_DETECTION = "9.2"  # the rule in both games; it needs the map
_SPOTTER = "a spotter"


@dataclass
class Situation:
    kind: str
    aims: list[Aim] = field(default_factory=list)
    units: dict[str, list[Unit]] = field(default_factory=dict)  # by clause
    flags: set[str] = field(default_factory=set)
    range: int | None = None
    modifier: int = 0

    @property
    def attackers(self) -> list[Unit]:
        return self.units["with"]

    @property
    def force(self) -> tuple[str, ...]:
        return ids([*self.attackers, *self.units.get("escort", ())])

    @property
    def targets(self) -> list[str]:
        return [aim.name.typed for aim in self.aims]

    @property
    def stack(self) -> tuple[str, ...]:
        """From the top. Targets that `stack` does not list lie above it."""
        listed = ids(self.units.get("stack", ()))
        return (*(id for id in self.targets if id not in listed), *listed)

    def order(self) -> AttackOrder:
        clauses = {
            clause: tuple(Name(unit.id, (unit.id,)) for unit in units)
            for clause, units in self.units.items()
            if clause not in LISTS[1:]
        }
        return AttackOrder(self.kind, TARGET, tuple(self.aims), clauses, ())


def read_situation(
    state: Any,
    words: Words,
    kind: str,
    weapon: Weapon,
    ways: Collection[str],
    flags: Collection[str],
) -> Situation:
    """`ways` of firing may name some of the attackers; `flags` stand alone."""
    found = Situation(kind)
    keywords = (*LISTS, *ways, *flags, "range", "modifier")
    words.accept("at", "on", "against")
    while not found.aims or (words and words.peek() not in keywords):
        words.accept("and")
        unit = living(state, words.next("the target"))
        if unit.kind != weapon.prey:
            raise Illegal(f"{unit.id} is not a {weapon.prey} unit", weapon.rule)
        numbered = words.at_number() and not words.peek().startswith("+")
        points = words.number("a number of points", 1) if numbered else 0
        support = words.number("a number of units") if words.peek().startswith("+") else 0
        found.aims.append(Aim(Name(unit.id, (unit.id,)), points, False, support))
    while words:
        clause = words.one_of("part of an attack", keywords)
        if clause == "range":
            found.range = words.number("a range")
        elif clause == "modifier":
            found.modifier += words.number("a modifier", -20)
        elif clause in flags:
            found.flags.add(clause)
        elif clause in LISTS or (words and words.peek() not in keywords):
            found.units.setdefault(clause, []).extend(read_units(state, words, keywords))
        else:
            found.units[clause] = []
    _check(state, found, weapon)
    return found


def _check(state: Any, found: Situation, weapon: Weapon) -> None:
    if "with" not in found.units:
        raise Unreadable("the attackers are missing")
    first = found.attackers[0]
    defenders = [*found.stack, *(u.id for c in ("over", "cap") for u in found.units.get(c, ()))]
    named = [*found.force, *defenders]
    for unit in map(state.units.__getitem__, named):
        if named.count(unit.id) > 1:
            raise Illegal(f"{unit.id} is named twice")
        if (unit.side == first.side) != (unit.id in found.force):
            raise Illegal(f"{unit.id} is on the wrong side for that")
        if unit.id in found.force and unit.kind != first.kind:
            raise Illegal(f"{unit.id} and {first.id} are not of one kind", "4.3")
        if unit.id in defenders and (unit.kind == AIR) != (unit in found.units.get("cap", ())):
            raise Illegal(f"{unit.id} is out of place", fix="only aircraft go under `cap`")
    if len(found.aims) > 1 and not any(aim.points for aim in found.aims):
        raise Unreadable("several targets need their points", fix="write, say, `Kirov 12, Skory`")
    if sum(aim.support for aim in found.aims) > MOST_SUPPORT:
        raise Illegal("at most three coordination units help in one combat", "10.1")
    ranged = found.kind == "ssm" or "standoff" in found.units
    if ranged and not 0 < (found.range or 0) <= LONGEST_RANGE:
        raise Unreadable("the range is missing", fix=f"add `range N`, from 1 to {LONGEST_RANGE}")
    if found.range is not None and not ranged:
        raise Illegal(f"the range makes no difference to {weapon.name}", fix="leave it out")
    if "over" in found.units and found.kind != "bomb" and (found.range or 0) < 2:
        raise Illegal("no hex is crossed in this attack", fix="leave out `over`")


def _far_reaching(unit: Unit) -> Unit:
    """The players have measured the range on their own counters."""
    counter, far = unit.counter, str(LONGEST_RANGE)
    row = counter.row | {"ssm_range": far, "special_range": far}
    roster = counter.roster and counter.roster | {"ssm2_range": far}
    return replace(unit, counter=replace(counter, row=row, roster=roster))


def set_out(state: Any, found: Situation, terrain: str = "sea") -> Any:
    """A copy of the position with the attack laid out in it."""
    arena, first = clone(state), found.attackers[0]
    arena.units |= {id: _far_reaching(arena.units[id]) for id in found.force}
    distance = found.range or int(first.kind != AIR)
    arena.change(found.force, hex=TARGET - distance, detected="detected" in found.flags)
    arena.change(found.stack, hex=TARGET, detected=True)
    arena.change(ids(found.units.get("over", ())), hex=TARGET - 1)
    arena.change(patrol := ids(found.units.get("cap", ())), hex=TARGET)
    arena.patrols = dict.fromkeys(patrol, True)
    if "spotted" in found.flags:
        counter = replace(first.counter, kind=SURFACE, type="DD")
        arena.units[_SPOTTER] = Unit(_SPOTTER, first.side, counter, TARGET + 1)
    if found.flags & set(GROUPS):
        arena.groups = {1: tuple(id for id in found.stack if arena.units[id].kind == SURFACE)}
    arena.theatre = changed(arena.theatre, map=open_sea(terrain), names=index(arena.units.values()))
    return arena


def approach(force: Any) -> Any:
    """A flight arrives over the hexes before its own."""
    if force.kind == AIR:
        force.path[:0] = [(force.hex - 2, 0), (force.hex - 1, 0)]
    return force


class Arena(Step[Any]):
    """Runs rules in a copy of the position. Its dice and the `kept` events are the real step's."""

    def __init__(
        self,
        real: Step[Any] | None,
        state: Any,
        kept: tuple[type[Play], ...],
        found: Situation | None = None,
    ) -> None:
        """With no `real` step it is a trial, in which every roll comes to nothing."""
        super().__init__(real and real.game, state)  # type: ignore[arg-type]
        self.real, self.kept, self.found = real, kept, found or Situation("")

    def record(self, event: Play) -> None:
        event.apply(self.state)
        if self.real and isinstance(event, self.kept):
            self.real.record(event)

    def ask_all(self, questions: Sequence[Question[Any, A]]) -> list[A]:
        return [self.presume(question) for question in questions]

    def preview(self, odds: Callable[[], Sequence[Odds]]) -> None:
        if self.real and not self.found.modifier:  # the game's odds know nothing of that
            self.real.preview(odds)

    def presume(self, question: Any) -> Any:
        """As the order says, and otherwise the full game's default."""
        if isinstance(question, Restack):
            return tuple(id for id in self.found.stack if id in ids(question.ships))
        if question.kind == "coordinate":
            return question.shot.support
        if isinstance(question, Allocate) and not isinstance(question, Reallocate):
            with suppress(OrderError):  # a targeting roll has hidden every target named
                return question.read(tuple(self.found.aims))
        return question.default()

    def roll(
        self,
        purpose: str,
        side: str | None,
        rule: str,
        read: Callable[[int], Cell[A]],
        *,
        quiet: A,
        modifiers: Sequence[Modifier] = (),
        table: str = "",
        **die: int,
    ) -> A:
        if self.real is None or rule == _DETECTION:
            return quiet
        purpose = purpose.replace(label(TARGET), " and ".join(self.found.targets))
        if table.startswith("Attack"):
            modifiers = [*modifiers, Modifier(self.found.modifier, "as ordered", RULE)]
        return self.real.roll(
            purpose, side, rule, read, quiet=quiet, modifiers=modifiers, table=table, **die
        )
