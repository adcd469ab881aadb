"""4.2 and 4.3: choosing the units that activate together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.core.errors import Illegal, forbid
from pbem.core.hexes import Hex, label
from pbem.core.words import Words
from pbem.rules.fleet.force import Call, FleetActivate, FleetForce, Muster, read_call, require_fresh
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.sixth_fleet import carriers, values
from pbem.rules.sixth_fleet.state import State, nationality

LARGEST_FLIGHT = 4

_ROLES = {"int": "INT", "escort": "INT", "escorts": "INT", "atk": "ATK", "strike": "ATK"}


@dataclass
class Force(FleetForce):
    state: State
    struck: set[tuple[Hex, str]] = field(default_factory=set)  # mined hexes, and the units hit

    @classmethod
    def of(cls, state: State, muster: Muster) -> "Force":
        units = state.living(muster.units)
        return cls(state, muster, min(values.allowance(state, u) for u in units), [units[0].berth])


def read_activation(words: Words, state: State, side: str) -> Call:
    return read_call(words, state, side, _ROLES, ["one-way"])


def ready(state: State, side: str, kind: str) -> list[Unit]:
    return Activate(state, side).ready(kind)


def require_ready(state: State, unit: Unit, others: Sequence[Unit] = ()) -> None:
    require_fresh(state, unit, "18.7")
    if unit.kind == AIR:
        carriers.require_airworthy(state, unit, carriers.ACTION, [*state.activated, *ids(others)])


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

    def samples(self, kind: str) -> list[str]:
        return sample_activations(self.state, self.side, kind)

    def muster(self, units: Sequence[Unit], order: Call) -> Muster:
        roles = dict(zip(ids(units), order.roles, strict=False))
        for unit in units:
            if roles.get(unit.id) and unit.type not in ("INT", "ATK"):
                raise Illegal(f"{unit.id} has no choice of role", "10.2", "leave out `as`")
        fighters = ids(unit for unit in units if (roles.get(unit.id) or unit.type) == "INT")
        return Muster(ids(units), fighters, "one-way" in order.flags)

    def spell(self, answer: Muster) -> tuple[str, ...]:
        def named(unit: Unit) -> str:
            role = "INT" if unit.id in answer.fighters else "ATK"
            swapped = unit.type in ("INT", "ATK") and role != unit.type
            return f"{unit.id} as {role.lower()}" if swapped else unit.id

        units = " ".join(named(self.state.units[id]) for id in answer.units)
        return (f"activate {units}{' one-way' * answer.one_way}" if units else "done",)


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
