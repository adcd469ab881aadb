"""Reading an attack, whose clauses say what the map would have told."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from pbem.core.errors import Illegal, Unreadable
from pbem.core.words import Words
from pbem.rules.fleet.attacks import AttackOrder, Weapon
from pbem.rules.fleet.names import Name
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.targets import MOST_SUPPORT, Aim
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.table.fleet.names import living, read_units
from pbem.rules.table.fleet.sea import LONGEST_RANGE, TARGET

LISTS = ("with", "escort", "stack", "over", "cap")
GROUPS = ("tf", "tg")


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
