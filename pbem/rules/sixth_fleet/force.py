"""4.2 and 4.3: choosing the units that activate together."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround, OrderError
from pbem.core.hexes import Hex, label
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.names import Name, Place, at_hex, pick, read_hex, read_names, read_origin
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.sixth_fleet import carriers, values
from pbem.rules.sixth_fleet.state import State, nationality

LARGEST_FLIGHT = 4

_ROLES = {"int": "INT", "escort": "INT", "escorts": "INT", "atk": "ATK", "strike": "ATK"}
_KEYWORDS = ("as", "from", "at", "in", "on", "one-way")


class Muster(NamedTuple):
    """Who activates. Nobody: the segment is over."""

    units: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()  # 10.2: in the INT role
    one_way: bool = False  # may fly beyond the point of return (10.5)


@dataclass
class Force:
    """An activation under way."""

    state: State
    muster: Muster
    allowance: int
    path: list[Berth]  # from where it started
    attacks: list[str] = field(default_factory=list)
    stopped: bool = False  # a vessel's one move is over (ruling R48)
    met: set[Hex] = field(default_factory=set)  # the patrols that have engaged it
    ended: bool = False

    @classmethod
    def of(cls, state: State, muster: Muster) -> "Force":
        units = state.living(muster.units)
        return cls(state, muster, min(values.allowance(state, u) for u in units), [units[0].berth])

    def within(self, state: State) -> "Force":
        """The same force in a copy of the position."""
        return replace(self, state=state)

    @property
    def units(self) -> list[Unit]:
        return self.state.living(self.muster.units)

    @property
    def leader(self) -> Unit:
        return self.state.units[self.muster.units[0]]

    @property
    def side(self) -> str:
        return self.leader.side

    @property
    def kind(self) -> str:
        return self.leader.kind

    @property
    def hex(self) -> Hex:
        return self.path[-1][0]

    @property
    def moved(self) -> int:
        return len(self.path) - 1

    @property
    def left(self) -> int:
        return 0 if self.stopped else max(self.allowance - self.moved, 0)

    @property
    def fighters(self) -> list[Unit]:
        return self.state.living(self.muster.fighters)

    @property
    def jams(self) -> bool:
        return any(unit.type == "EW" for unit in self.units)  # 14.4

    def __str__(self) -> str:
        return " ".join(ids(self.units))


class Call(NamedTuple):
    names: tuple[Name, ...]  # none: all that can, in the hex
    roles: tuple[str, ...]
    origin: Place | None
    one_way: bool


def read_call(words: Words, state: State, side: str) -> Call:
    """`as escort` gives its role to the name before it, and to that name's copies."""
    names: list[Name] = []
    roles: list[str] = []
    origin: Place | None = read_hex(words, state) if at_hex(words, state) else None
    while origin is None and (not names or (words and words.peek() not in _KEYWORDS)):
        listed = read_names(words, state, side, _KEYWORDS)
        role = words.choose("a role", _ROLES) if words.accept("as") else ""
        last = next(
            i for i in range(len(listed), -1, -1) if not i or listed[i - 1] is not listed[-1]
        )
        names += listed
        roles += [""] * last + [role] * (len(listed) - last)
    origin = origin or read_origin(words, state)
    return Call(tuple(names), tuple(roles), origin, bool(words.accept("one-way")))


def require_ready(state: State, unit: Unit, others: Sequence[Unit] = ()) -> None:
    if unit.id in state.activated:
        raise Illegal(f"{unit.id} has already been activated", "4.2", "give all its orders at once")
    if unit.id in state.replenished:
        raise Illegal(f"{unit.id} is replenishing this turn", "18.7", "leave it out")
    if unit.kind == AIR:
        carriers.require_airworthy(state, unit, carriers.ACTION, [*state.activated, *ids(others)])


def ready(state: State, side: str, kind: str) -> list[Unit]:
    found = []
    for unit in state.find(side, kind):
        with suppress(OrderError):
            require_ready(state, unit)
            found.append(unit)
    return found


def _require_company(unit: Unit, others: Sequence[Unit]) -> None:
    first = others[0]
    if unit.berth != first.berth:
        cause = f"{unit.id} in {label(unit.hex)} is not with {first.id} in {label(first.hex)}"
        raise Illegal(cause, "4.3", "activate them separately")
    if nationality(unit.nation) != nationality(first.nation):
        raise Illegal(
            f"{unit.id} and {first.id} differ in nationality", "4.3", "activate them separately"
        )
    if unit.kind == SUBMARINE:
        raise Illegal("submarines activate singly", "4.3", "give each its own `activate`")
    if unit.kind == AIR and len(others) == LARGEST_FLIGHT:
        raise Illegal("at most four air units activate together", "4.3", "send two flights")
    if unit.type == "EW" and any(other.type == "EW" for other in others):
        raise Illegal("a flight has at most one EW unit", "14.4", f"leave out {unit.id}")


@dataclass
class Activate(Question[State, Muster]):
    kind = "activate"
    rule = "4.2"
    verbs = ("activate", "done")
    lapses = True

    def prompt(self) -> str:
        return f"Activate more {self.state.moving} units, or end your segment with `done`."

    def idle(self) -> bool:
        return not ready(self.state, self.side, self.state.moving)

    def default(self) -> Muster:
        return Muster()

    def template(self) -> list[str]:
        return [*sample_activations(self.state, self.side, self.state.moving), "done"]

    def read(self, order: Call | None) -> Muster:
        if order is None:
            return Muster()
        state = self.state

        def check(unit: Unit, others: Sequence[Unit]) -> None:
            if unit.kind != state.moving:
                fix = f"put `segment {unit.kind}` above it"
                raise Illegal(f"{unit.id} cannot act in a {state.moving} segment", "4.2", fix)
            require_ready(state, unit, others)
            if others:
                _require_company(unit, others)

        names = order.names
        if isinstance(order.origin, int) and not names:
            here = [u for u in ready(state, self.side, state.moving) if u.hex == order.origin]
            if not here:
                raise NoGround(
                    f"no {state.moving} unit can activate in {label(order.origin)}", "4.2"
                )
            names = tuple(Name(unit.id, (unit.id,)) for unit in here)
        units = pick(state, names, check, order.origin)
        for number, ships in state.groups.items():
            if set(ships) < set(ids(units)):
                raise Illegal(
                    f"TF{number} activates by itself", "6.2", "activate the others separately"
                )
        roles = dict(zip(ids(units), order.roles, strict=False))
        for unit in units:
            if roles.get(unit.id) and unit.type not in ("INT", "ATK"):
                raise Illegal(f"{unit.id} has no choice of role", "10.2", "leave out `as`")
        fighters = ids(unit for unit in units if (roles.get(unit.id) or unit.type) == "INT")
        return Muster(ids(units), fighters, order.one_way)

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
