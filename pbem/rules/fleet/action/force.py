"""4.2 and 4.3: an activation, and choosing the units that share it."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import Illegal, NoGround, OrderError, Unable
from pbem.core.hexes import Hex
from pbem.core.offers import Offer
from pbem.core.questions import AnyQuestion, Question, Routine
from pbem.core.words import Words
from pbem.rules.fleet.action.lasting import COURSE, Voyage
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import (
    Name,
    Place,
    able,
    at_hex,
    names_of,
    pick,
    read_hex,
    read_names,
    read_origin,
    survivors,
)
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, SUBMARINE, Kind, Unit

ONE_WAY = "one-way"  # a flight may go beyond the point of return (10.5)


class Muster(Struct, frozen=True):
    """The units that activate. With none, the side's segment is over."""

    units: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()  # 10.2: in the INT role
    modes: tuple[str, ...] = ()  # how it goes: `ONE_WAY`, and the game's own words


class FleetForce(Struct):
    """An activation under way."""

    state: FleetState
    muster: Muster
    allowance: int
    path: list[Berth]  # from where it started
    attacks: list[AttackKind] = []
    stopped: bool = False  # a vessel's one move is over
    met: set[Hex] = set()  # the patrols that have engaged it
    ended: bool = False
    turned_back: bool = False  # by a patrol (8.4)
    extra: int = 0  # movement points spent beyond one a hex
    ways: dict[Hashable, tuple[Berth, ...]] = {}  # plotted from its start, for its next deed

    def within(self, state: FleetState) -> Self:
        return replace(self, state=state, ways={})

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
    def enemy(self) -> str:
        return self.state.enemy(self.side)

    @property
    def kind(self) -> Kind:
        return self.leader.counter.kind

    @property
    def hex(self) -> Hex:
        return self.path[-1][0]

    @property
    def moved(self) -> int:
        return len(self.path) - 1

    @property
    def left(self) -> int:
        return 0 if self.stopped else max(self.allowance - self.moved - self.extra, 0)

    @property
    def fighters(self) -> list[Unit]:
        return self.state.living(self.muster.fighters)

    @property
    def jams(self) -> bool:
        return any(unit.type == "EW" for unit in self.units)

    def goes(self, mode: str) -> bool:
        return mode in self.muster.modes

    def fate(self) -> str:
        """Why it can do no more, once its activation is over."""
        if not self.units:
            lost = (self.state.units[id] for id in self.muster.units)
            return ", and ".join(f"{unit.id} had been {unit.gone}" for unit in lost)
        if self.turned_back:
            return f"{self} had been turned back by CAP"
        return f"{self} had {'flown home' if self.kind == AIR else 'halted'}"

    def __str__(self) -> str:
        return " ".join(ids(self.units))


class Activation(NamedTuple):
    names: tuple[Name, ...]  # none: all that can, in the hex
    roles: tuple[str, ...]
    origin: Place | None
    flags: tuple[str, ...]
    only: Mapping[str, tuple[Name, ...]] = {}  # the flags that are for some of the units


def read_units(
    words: Words, state: FleetState, side: str, parts: Mapping[str, str], known: Collection[str]
) -> Activation:
    """`as escort` gives its role to the name before it, and to that name's copies."""
    keywords = ("as", "from", "at", "in", "on", *known)
    names: list[Name] = []
    roles: list[str] = []
    origin: Place | None = read_hex(words, state) if at_hex(words, state) else None
    while origin is None and (not names or (words and words.peek() not in keywords)):
        listed = read_names(words, state, side, keywords)
        role = words.choose("a role", parts) if words.accept("as") else ""
        copies = sum(name is listed[-1] for name in listed)
        names += listed
        roles += [""] * (len(listed) - copies) + [role] * copies
    origin = origin or read_origin(words, state)
    flags = tuple(iter(lambda: words.accept(*known), ""))
    return Activation(tuple(names), tuple(roles), origin, flags)


def activation_of(units: Iterable[Unit], *flags: str, **roles: str) -> Activation:
    """The order to activate these units. `roles` are by unit."""
    named = ids(units)
    return Activation(names_of(named), tuple(roles.get(id, "") for id in named), None, flags)


def one_of_each(planes: Iterable[Unit]) -> list[Unit]:
    """One air unit of each name, undamaged if there is one."""
    found = {(p.counter.name, p.type): p for p in sorted(planes, key=lambda p: not p.damaged)}
    return list(found.values())


def require_fresh(state: FleetState, unit: Unit, replenishment: str) -> None:
    if unit.id in state.activated:
        raise Unable(f"{unit.id} has already been activated", "4.2", "give all its orders at once")
    if unit.id in state.replenished:
        raise Illegal(f"{unit.id} is replenishing this turn", replenishment, "leave it out")


def _require_together(state: FleetState, unit: Unit, first: Unit) -> None:
    if unit.berth != first.berth:
        here, there = state.place(unit.hex), state.place(first.hex)
        cause = f"{unit.id} in {here} is not with {first.id} in {there}"
        raise Illegal(cause, "4.3", "activate them separately")
    if unit.kind == SUBMARINE:
        raise Illegal("submarines activate singly", "4.3", "give each its own `activate`")


class FleetActivate(Question[FleetState, Muster]):
    crowd: str = ""  # a limit that the side must move units to meet
    acting: Callable[[Any], AnyQuestion] | None = None  # what a muster would be asked next

    habit = COURSE
    kind = "activate"
    rule = "4.2"
    verbs: ClassVar[tuple[str, ...]] = ("activate", "done")

    @property
    def lapses(self) -> bool:  # type: ignore[override]
        """With a crowd to clear, running out of orders does not end the segment."""
        return not self.crowd

    @abstractmethod
    def require_ready(self, unit: Unit, others: Sequence[Unit]) -> None:
        """Raise unless the unit can activate now, with these others."""

    @abstractmethod
    def require_company(self, unit: Unit, others: Sequence[Unit]) -> None:
        """Raise unless it may join these units of its kind and hex."""

    @abstractmethod
    def kin(self, unit: Unit) -> object:
        """What units must share, besides their hex and group, to activate together."""

    @abstractmethod
    def muster(self, units: Sequence[Unit], order: Activation) -> Muster: ...

    def ready(self, kind: str) -> list[Unit]:
        return list(self._ready(kind))

    def any_ready(self, kind: str) -> bool:
        return any(self._ready(kind))

    def _ready(self, kind: str) -> Iterator[Unit]:
        spent = self.state.activated  # These would be refused too, but at much more cost.
        units = (u for u in self.state.fleet(self.side).units if u.counter.kind == kind)
        return (u for u in units if u.id not in spent and passes(self.require_ready, u, ()))

    def forces(self, kind: str) -> list[list[Unit]]:
        """The ready units, in the largest forces that could activate."""
        found: dict[object, list[Unit]] = {}
        for unit in self.ready(kind):
            key = (unit.berth, self.state.group_of(unit.id), unit.carrier, self.kin(unit))
            found.setdefault(unit.id if kind == SUBMARINE else key, []).append(unit)
        return list(found.values())

    def prompt(self) -> str:
        if self.crowd:
            return f"Move units out, since {self.crowd}. After `done`, the referee moves them."
        return f"Activate more {self.state.moving} units, or end your segment with `done`."

    def idle(self) -> bool:
        return not self.any_ready(self.state.moving)

    def default(self) -> Muster:
        return Muster()

    @abstractmethod
    def variants(self, units: list[Unit]) -> Iterable[Activation]:
        """The forces worth making of these units, which share a hex and could act together."""

    @abstractmethod
    def allowance(self, muster: Any) -> int: ...

    def group_name(self, number: int) -> str:
        return f"TF{number}"

    def offers(self) -> Iterator[Offer]:
        """The most valuable forces come first."""
        found: dict[tuple[str, ...], Offer] = {}
        parties = self.forces(self.state.moving)
        for units in sorted(parties, key=lambda units: -sum(u.counter.worth for u in units)):
            for order in self.variants(units):
                with suppress(OrderError):
                    muster = self.read(order)
                    lines, remark = (
                        self.spell(muster),
                        f"movement allowance {self.allowance(muster)}",
                    )
                    number = self.state.group_of(muster.units[0])
                    if number and set(self.state.groups[number]) == set(muster.units):
                        lines = (lines[0].replace(" ".join(muster.units), self.group_name(number)),)
                    whole = bool(number) and not passes(self.read, activation_of(units[:1]))
                    found[lines] = Offer(
                        lines, "force", remark, muster.units, units[0].hex, whole=whole
                    )
        yield from found.values()
        yield Offer(("done",), "end", default=True)

    def within(self, verb: str, order: Any) -> bool:
        return verb == "segment" and order == self.state.moving

    def sequel(self, answer: Muster) -> AnyQuestion | None:
        return self.acting(answer) if self.acting and answer.units else None

    def routine(self, units: Collection[str], policy: Voyage) -> Routine:
        return policy.routine(self.state, units, self.forces(self.state.moving))

    def bend(self, order: Any, error: OrderError) -> Iterator[Activation]:
        """Those that still can carry on. A deck with room for only some sends the armed first."""
        if isinstance(order, Activation):
            roles = dict(zip(order.names, order.roles, strict=True))
            ranked = sorted(order.names, key=lambda name: not self._strikes(name, roles[name]))
            if names := able(ranked, lambda some: self.read(self._cut_to(order, some))):
                yield self._cut_to(order, names)

    def fewer(self, order: Any, answer: Muster) -> Iterator[tuple[Activation, str]]:
        """5.4: a flight has the range of its shortest. It never goes on with no armed unit."""
        if not isinstance(order, Activation) or self.state.moving != AIR:
            return
        ranges = {id: self.allowance(replace(answer, units=(id,))) for id in answer.units}
        roles = dict(zip(order.names, order.roles, strict=True))
        armed = {name for name in order.names if self._strikes(name, roles[name])}
        for least in sorted(set(ranges.values()))[1:]:
            short = [id for id in ranges if ranges[id] < least]
            names = tuple(name for name in order.names if set(short).isdisjoint(name.ids))
            if armed.intersection(names):
                lack = "lack" if short[1:] else "lacks"
                yield self._cut_to(order, names), f"{' and '.join(short)} {lack} the range"

    def _strikes(self, name: Name, role: str) -> bool:
        return any(
            (role or unit.type) != "INT" and any(map(unit.printed, ("bombing", "ssm", "asw")))
            for unit in self.state.living(name.ids)
        )

    def _cut_to(self, order: Activation, names: tuple[Name, ...]) -> Activation:
        kept = [i for i, n in enumerate(order.names) if order.names[:i].count(n) < names.count(n)]
        only = {mode: survivors(self.state, users) for mode, users in order.only.items()}
        flags = tuple(flag for flag in order.flags if only.get(flag, True))
        roles = tuple(order.roles[index] for index in kept)
        return Activation(tuple(order.names[i] for i in kept), roles, order.origin, flags, only)

    def divide(self, order: Any, implied: bool) -> tuple[str, ...]:
        """Submarines go one by one. In table talk so do stacks, and flights that are too large."""
        state = self.state
        if order.only or order.origin or any(len(name.ids) != 1 for name in order.names):
            return ()
        roles = {name.ids[0]: role for name, role in zip(order.names, order.roles, strict=True)}
        units = state.living(roles)
        if not implied and any(unit.kind != SUBMARINE for unit in units):
            return ()
        alike = len({(unit.type, roles[unit.id]) for unit in units}) == 1
        forces: list[list[Unit]] = []
        for unit in units:
            force = next((f for f in forces if self._joins(unit, f, roles, alike)), None)
            if force is None:
                forces.append(force := [])
            force.append(unit)
        spelled = ([f"{id} as {roles[id]}" if roles[id] else id for id in ids(f)] for f in forces)
        lines = tuple(" ".join(["activate", *names, *order.flags]) for names in spelled)
        return lines if len(lines) > 1 else ()

    def _joins(self, unit: Unit, force: list[Unit], named: Collection[str], alike: bool) -> bool:
        def place(unit: Unit) -> object:
            group = self.state.group_with(unit.id)
            return unit.berth, self.kin(unit), group if set(group).issubset(named) else ()

        if unit.kind == SUBMARINE or place(unit) != place(force[0]):
            return False
        return not (unit.kind == AIR and alike) or passes(self.require_company, unit, force)

    def read(self, order: Activation | None) -> Muster:
        if order is None:
            return Muster()
        state = self.state

        def check(unit: Unit, others: Sequence[Unit]) -> None:
            if unit.kind != state.moving:
                fix = f"put `segment {unit.kind}` above it"
                raise Illegal(f"{unit.id} cannot act in a {state.moving} segment", "4.2", fix)
            self.require_ready(unit, others)
            if others:
                _require_together(state, unit, others[0])
                self.require_company(unit, others)

        names = order.names
        if isinstance(order.origin, int) and not names:
            here = [u for u in self.ready(state.moving) if u.hex == order.origin]
            if not here:
                raise NoGround(
                    f"no {state.moving} unit can activate in {state.place(order.origin)}", "4.2"
                )
            names = names_of(ids(here))
        for name in names:
            if name.group and name.group not in (*state.groups, *state.dissolved):
                raise Illegal(f"there is no {name.typed}", "6.2", "name its ships")
        if names[1:] and not survivors(state, names):
            raise NoGround(f"{' and '.join(name.typed for name in names)} are lost", "11.2")
        units = pick(state, names, check, order.origin)
        chosen = set(ids(units))
        for number, ships in state.groups.items():
            if len(ships) < len(chosen) and chosen.issuperset(ships):
                raise Illegal(
                    f"TF{number} activates by itself", "6.2", "activate the others separately"
                )
        return self.muster(units, order)
