"""4.2 and 4.3: choosing the units that activate together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from pbem.core.errors import Illegal, forbid
from pbem.core.hexes import Hex, label
from pbem.core.words import Words
from pbem.rules.fleet.force import (
    Call,
    FleetActivate,
    FleetForce,
    Muster,
    passes,
    read_call,
    require_fresh,
)
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action import duties, endurance
from pbem.rules.sixth_fleet.air import airfields, airworthy
from pbem.rules.sixth_fleet.state import State, nationality

LARGEST_FLIGHT = 4

_ROLES = {"int": "INT", "escort": "INT", "escorts": "INT", "atk": "ATK", "strike": "ATK"}


OVERFLY = "overfly"
_FLAGS = (endurance.FAST, endurance.EXTENDED, endurance.REFUEL, OVERFLY)


@dataclass(frozen=True)
class Sortie(Muster):
    flags: tuple[str, ...] = ()


@dataclass
class Force(FleetForce):
    state: State
    flags: tuple[str, ...] = ()
    light: tuple[str, ...] = ()  # the aircraft at extended range
    struck: set[tuple[Hex, str]] = field(default_factory=set)  # mined hexes, and the units hit

    @classmethod
    def of(cls, state: State, muster: Muster) -> "Force":
        units = state.living(muster.units)
        flags = muster.flags if isinstance(muster, Sortie) else ()
        light = ids(endurance.users(state, units, flags, endurance.EXTENDED))
        allowance = endurance.allowance(state, units, flags)
        return cls(state, muster, allowance, [units[0].berth], flags=flags, light=light)


def read_activation(words: Words, state: State, side: str) -> Call:
    return read_call(words, state, side, _ROLES, ["one-way", *_FLAGS])


def ready(state: State, side: str, kind: str) -> list[Unit]:
    return Activate(state, side).ready(kind)


def require_ready(state: State, unit: Unit, others: Sequence[Unit] = ()) -> None:
    require_fresh(state, unit, "18.7")
    if unit.kind == AIR:
        flying = chain(state.activated, ids(others))
        airworthy.require_airworthy(state, unit, airworthy.ACTION, flying)
        if (home := airfields.tied_home(state, unit)) and home != unit.base:
            forbid(Illegal(f"{unit.id} activates only from {label(home)} in this scenario", "5.5"))


def _require_company(unit: Unit, others: Sequence[Unit]) -> None:
    first = others[0]
    if nationality(unit.nation) != nationality(first.nation):
        forbid(
            Illegal(
                f"{unit.id} and {first.id} differ in nationality", "4.3", "activate them separately"
            )
        )
    if unit.kind == AIR and len(others) == LARGEST_FLIGHT:
        forbid(Illegal("at most four air units activate together", "4.3", "send two flights"))
    if unit.type == "EW" and any(other.type == "EW" for other in others):
        raise Illegal("a flight has at most one EW unit", "14.4", f"leave out {unit.id}")


@dataclass
class Activate(FleetActivate):
    state: State

    def require_ready(self, unit: Unit, others: Sequence[Unit]) -> None:
        require_ready(self.state, unit, others)

    def require_company(self, unit: Unit, others: Sequence[Unit]) -> None:
        _require_company(unit, others)

    def idle(self) -> bool:
        units = self.state.find(self.side, self.state.moving)
        return not any(passes(self.require_ready, unit, ()) for unit in units)

    def samples(self, kind: str) -> list[str]:
        return sample_activations(self.state, self.side, kind)

    def muster(self, units: Sequence[Unit], order: Call) -> Muster:
        roles = dict(zip(ids(units), order.roles, strict=False))
        for unit in units:
            if roles.get(unit.id) and unit.type not in ("INT", "ATK"):
                raise Illegal(f"{unit.id} has no choice of role", "10.2", "leave out `as`")
        fighters = ids(unit for unit in units if (roles.get(unit.id) or unit.type) == "INT")
        flags = tuple(flag for flag in _FLAGS if flag in order.flags)
        endurance.require_allowed(self.state, units, flags)
        pace = endurance.allowance(self.state, units, flags)
        for ship, _ in duties.passages(self.state, units):
            late = duties.breach(self.state, [ship], ship.berth)
            if late and pace < values.allowance(self.state, ship):
                raise Illegal(late.cause, late.rule, "leave out the ships that are slower")
        return Sortie(ids(units), fighters, "one-way" in order.flags, flags)

    def spell(self, answer: Muster) -> tuple[str, ...]:
        def named(unit: Unit) -> str:
            role = "INT" if unit.id in answer.fighters else "ATK"
            swapped = unit.type in ("INT", "ATK") and role != unit.type
            return f"{unit.id} as {role.lower()}" if swapped else unit.id

        units = " ".join(named(self.state.units[id]) for id in answer.units)
        flags = ["one-way"] * answer.one_way + list(
            answer.flags if isinstance(answer, Sortie) else ()
        )
        return (" ".join(["activate", units, *flags]) if units else "done",)


def forces(state: State, side: str, kind: str) -> list[list[Unit]]:
    """The ready units, in the largest forces that could activate."""
    found: dict[object, list[Unit]] = {}
    for unit in ready(state, side, kind):
        key = (unit.berth, nationality(unit.nation), state.group_of(unit.id), unit.carrier)
        found.setdefault(unit.id if kind == SUBMARINE else key, []).append(unit)
    return list(found.values())


def sample_activations(state: State, side: str, kind: str) -> list[str]:
    attacks = {"surface": "ssm", "submarine": "torpedo", "air": "bomb"}
    lines = []
    for units in forces(state, side, kind):
        if kind == AIR:
            units = sorted(
                units,
                key=lambda unit: (
                    -unit.counter.worth * bool(unit.printed("bombing") or unit.type == "EW")
                ),
            )
            units = units[
                : 2
                if any(state.units[u.carrier].damaged for u in units if u.carrier)
                else LARGEST_FLIGHT
            ]
        group = state.group_of(units[0].id)
        whole = group and len(state.groups[group]) == len(units)
        force = Force.of(state, Muster(ids(units)))
        lines.append(f"activate {f'TF{group}' if whole else force}")
        lines.append(f"  move to {label(force.hex)}  # up to {force.allowance} hexes")
        lines.append(f"  # {attacks[kind]} TARGET")
    return lines
