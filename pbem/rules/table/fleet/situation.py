"""Reading an attack on ships, a submarine or a base."""

from dataclasses import dataclass, field
from typing import Any

from pbem.core.errors import Illegal, Unreadable
from pbem.core.words import Words
from pbem.rules.fleet.attacks import AttackOrder, Weapon
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.names import Name
from pbem.rules.fleet.targets import MOST_SUPPORT, Aim
from pbem.rules.fleet.units import AIR
from pbem.rules.table.fleet.clauses import Clauses, Vocabulary
from pbem.rules.table.fleet.names import living, read_base
from pbem.rules.table.fleet.sea import LONGEST_RANGE, TARGET

GROUPS = ("tf", "tg")
ANY_ATTACK = Vocabulary(lists=("escort", "stack", "over", "cap"), numbers=("range", "close-aa"))
ON_A_BASE = Vocabulary(lists=("parked", "away"))


@dataclass
class Situation(Clauses):
    aims: list[Aim] = field(default_factory=list)
    base: Base | None = None

    @property
    def range(self) -> int:
        return self.numbers.get("range", 0)

    @property
    def force(self) -> tuple[str, ...]:
        return self.named("with", "escort")

    @property
    def targets(self) -> list[str]:
        return [aim.name.typed for aim in self.aims]

    @property
    def stack(self) -> tuple[str, ...]:
        """From the top. Targets that `stack` does not list lie above it."""
        listed = self.named("stack")
        return (*(id for id in self.targets if id not in listed and not self.base), *listed)

    def order(self) -> AttackOrder:
        clauses = {
            clause: tuple(Name(unit.id, (unit.id,)) for unit in units)
            for clause, units in self.units.items()
            if clause not in ANY_ATTACK.lists + ON_A_BASE.lists
        }
        return AttackOrder(self.kind, TARGET, tuple(self.aims), clauses, ())


def read_situation(
    state: Any, words: Words, kind: str, weapon: Weapon, own: Vocabulary, on_a_base: Vocabulary
) -> Situation:
    """The vocabularies are the game's own: for any attack, and for one on a base."""
    words.accept("at", "on", "against")
    found, known = Situation(kind, base=read_base(state, words)), ANY_ATTACK.plus(own)
    if found.base:
        found.aims.append(_read_aim(words, found.base.name))
        known = known.plus(ON_A_BASE).plus(on_a_base)
    elif not weapon.prey:
        raise Illegal(f"{weapon.name} attacks only bases", weapon.rule, f"write `{kind} base NAME`")
    while not found.aims or (not found.base and words and words.peek() not in known.keywords):
        words.accept("and")
        unit = living(state, words.next("the target"))
        if unit.kind != weapon.prey:
            raise Illegal(f"{unit.id} is not a {weapon.prey} unit", weapon.rule)
        found.aims.append(_read_aim(words, unit.id))
    found.read(state, words, known)
    _check_units(state, found)
    _check_numbers(found, weapon)
    return found


def _read_aim(words: Words, target: str) -> Aim:
    numbered = words.at_number() and not words.peek().startswith("+")
    points = words.number("a number of points", 1) if numbered else 0
    support = words.number("a number of units") if words.peek().startswith("+") else 0
    return Aim(Name(target, (target,)), points, False, support)


def _check_units(state: Any, found: Situation) -> None:
    first, aircraft = found.attackers[0], found.named("cap", "parked", "away")
    vessels = (*found.stack, *found.named("over"))
    found.require_sides(state, found.force, vessels + aircraft)
    for unit in state.living(found.force):
        if unit.kind != first.kind:
            raise Illegal(f"{unit.id} and {first.id} are not of one kind", "4.3")
    for unit in state.living(vessels + aircraft):
        if (unit.kind == AIR) != (unit.id in aircraft):
            fix = "`cap`, `parked` and `away` are for aircraft, and the rest for vessels"
            raise Illegal(f"{unit.id} is out of place", fix=fix)
    if found.base and found.stack:
        raise Illegal("ships in a base do not defend it", fix="leave out `stack`")


def _check_numbers(found: Situation, weapon: Weapon) -> None:
    if len(found.aims) > 1 and not any(aim.points for aim in found.aims):
        raise Unreadable("several targets need their points", fix="write, say, `Kirov 12, Skory`")
    if sum(aim.support for aim in found.aims) > MOST_SUPPORT:
        raise Illegal("at most three coordination units help in one combat", "10.1")
    ranged = found.kind == "ssm" or "standoff" in found.units
    if ranged and not 0 < found.range <= LONGEST_RANGE:
        raise Unreadable("the range is missing", fix=f"add `range N`, from 1 to {LONGEST_RANGE}")
    if "range" in found.numbers and not ranged:
        raise Illegal(f"the range makes no difference to {weapon.name}", fix="leave it out")
    if "over" in found.units and found.kind != "bomb" and found.range < 2:
        raise Illegal("no hex is crossed in this attack", fix="leave out `over`")
    if "close-aa" in found.numbers and not (found.base or "docked" in found.flags):
        raise Illegal("`close-aa` is the value of a base", fix="leave it out")
