"""Reading an attack on ships, a submarine or a base."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from pbem.core.errors import Illegal, Unreadable
from pbem.core.words import Words
from pbem.rules.fleet.combat.attacks import AttackOrder, Weapon
from pbem.rules.fleet.combat.targets import MOST_SUPPORT, Aim
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.names import Name
from pbem.rules.fleet.units import AIR
from pbem.rules.table.facts import require_number
from pbem.rules.table.fleet.clauses import FLYING, Clauses, Vocabulary
from pbem.rules.table.fleet.names import BASE, living, read_base
from pbem.rules.table.fleet.sea import LONGEST_RANGE, TARGET

GROUPS = ("tf", "tg")
ANY_ATTACK = Vocabulary(lists=("escort", "stack", "over", "cap"), numbers=("range", "close-aa"))
ON_A_BASE = Vocabulary(lists=("parked", "away"))


@dataclass
class Situation(Clauses):
    kind: AttackKind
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
        """The defenders, from the top. Targets that `stack` does not list lie above it."""
        listed = self.named("stack")
        return (*(id for id in self.targets if id not in listed and not self.base), *listed)

    def firing(self, among: Collection[str]) -> dict[str, tuple[Name, ...]]:
        """The clauses that name any of these units as firing, and how."""
        return {
            clause: names
            for clause in self.units
            if clause not in ANY_ATTACK.lists + ON_A_BASE.lists + FLYING
            and (names := tuple(Name(id, (id,)) for id in self.named(clause) if id in among))
        }

    def order(self) -> AttackOrder:
        for_all = (way for way, units in self.units.items() if not units and way not in FLYING)
        clauses = dict.fromkeys(for_all, ()) | self.firing(self.force)
        return AttackOrder(self.kind, TARGET, tuple(self.aims), clauses, ())


def read_situation(
    state: Any,
    words: Words,
    kind: AttackKind,
    weapon: Weapon,
    own: Vocabulary,
    on_a_base: Vocabulary,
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
    _check_ways(found, known.ways)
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
    for unit in state.living(found.force + vessels):
        if unit.type == BASE:
            raise Illegal(f"{unit.id} is a base", fix="a base can only be the one target")
    if found.base and found.stack:
        raise Illegal("ships in a base do not defend it", fix="leave out `stack`")


def _check_ways(found: Situation, ways: Collection[str]) -> None:
    replying = found.stack if found.kind == "close" else ()
    for way in (way for way in ways if way in found.units):
        if way in FLYING and found.attackers[0].kind != AIR:
            raise Illegal(f"`{way}` is for aircraft", fix="leave it out")
        for id in found.named(way):
            if id not in found.force + replying:
                raise Illegal(f"{id} is not an attacker", fix=f"leave it out of `{way}`")


def _check_numbers(found: Situation, weapon: Weapon) -> None:
    if len(found.aims) > 1 and not any(aim.points for aim in found.aims):
        raise Unreadable("several targets need their points", fix="write, say, `Kirov 12, Skory`")
    if sum(aim.support for aim in found.aims) > MOST_SUPPORT:
        raise Illegal("at most three coordination units help in one combat", "10.1")
    ranged = found.kind == "ssm" or "standoff" in found.units
    if ranged:
        require_number(found.numbers, "range", 1, LONGEST_RANGE)
    if "range" in found.numbers and not ranged:
        raise Illegal(f"the range makes no difference to {weapon.name}", fix="leave it out")
    if "over" in found.units and found.kind != "bomb" and found.range < 2:
        raise Illegal("no hex is crossed in this attack", fix="leave out `over`")
    by_air = found.kind in ("ssm", "bomb")
    if "close-aa" in found.numbers and not (by_air or found.base or "docked" in found.flags):
        raise Illegal(f"a base's Close AA makes no difference to {weapon.name}", fix="leave it out")
