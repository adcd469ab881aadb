"""4.2 and 4.3: choosing the units that activate together, their roles and their manner."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from msgspec import structs
from msgspec.structs import replace

from pbem.core.errors import Illegal, NoGround, forbid
from pbem.core.hexes import Hex
from pbem.core.offers import Offer, Use
from pbem.core.words import Words
from pbem.rules.fleet.action.force import (
    Activation,
    FleetActivate,
    Muster,
    activation_of,
    one_of_each,
    read_units,
    require_fresh,
)
from pbem.rules.fleet.action.stacking import crowd_at
from pbem.rules.fleet.air.airworthy import ACTION
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, among, members, names_of, pick, read_names
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.force import (
    BOMBER,
    FIGHTER,
    MIXED,
    MODES,
    Sortie,
    allowance_of,
    sortie_of,
    too_fast_for,
)
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.air.airworthy import require_airworthy
from pbem.rules.third_fleet.groups import group_name, read_group, stacks, title_of
from pbem.rules.third_fleet.state import STRIKERS, State, require_option
from pbem.rules.third_fleet.values import can_hurry, cruise_of

UNBEGUN = "a segment with no activation yet"
_ROLES = {role: role for role in (FIGHTER, BOMBER, MIXED)}
_ROLES |= {"escort": FIGHTER, "strike": BOMBER, "fb": MIXED}


class Regroup(Muster, frozen=True):
    """A change of groups, in place of an activation."""

    ships: tuple[str, ...] = ()
    disbands: int = 0


class GroupOrder(NamedTuple):
    ships: Hex | tuple[Name, ...]
    disbands: bool = False


def read_activation(words: Words, state: State, side: str) -> Activation:
    """A mode is for the units named after it, or else for all that can use it."""
    call = read_units(words, state, side, _ROLES, MODES)
    flags, only = list(call.flags), {}
    while flags and words and MODES[flags[-1]].types:
        only[flags[-1]] = read_names(words, state, side, MODES)
        flags += iter(lambda: words.accept(*MODES), "")
    return call._replace(flags=tuple(flags), only=only)


def require_flight_size(state: State, planes: Iterable[Unit]) -> None:
    most = 3 if state.uses("three-strikers") else 4
    if sum(plane.type in STRIKERS for plane in planes) > most:
        forbid(
            Illegal(f"a flight has at most {most} INT, ATK or BMB units", "4.3", "send two flights")
        )


class Activate(FleetActivate):
    state: State

    verbs = ("activate", "done", "group", "disband")

    def require_ready(self, unit: Unit, others: Sequence[Unit]) -> None:
        state = self.state
        require_fresh(state, unit, "16.6")
        if state.closing:
            cause = "groups were changed after an activation, which closes the segment"
            raise Illegal(cause, "6.2", "put `group` and `disband` first or last")
        if unit.kind == AIR:
            flying = chain(state.activated, ids(others))
            require_airworthy(state, unit, ACTION, flying)

    def require_company(self, unit: Unit, others: Sequence[Unit]) -> None:
        require_flight_size(self.state, [unit, *others])

    def group_name(self, number: int) -> str:
        return f"{title_of(self.state.living(self.state.groups[number])) or 'TG'}{number}"

    def kin(self, unit: Unit) -> bool:
        return unit.id in self.state.docked

    def read(self, order: Activation | GroupOrder | None) -> Muster:
        if not isinstance(order, GroupOrder):
            return super().read(order)
        state = self.state
        if state.moving != SURFACE:
            raise Illegal(
                "groups change only in your surface segment",
                "6.2",
                "put it under `segment surface`",
            )
        if not order.disbands:
            ships = read_group(state, self.side, order.ships)
            self._require_cleared(state.units[ships[0]].hex)
            return Regroup(ships=ships)
        assert isinstance(order.ships, tuple)
        ship = state.units[members(state, order.ships[0])[0]]
        if not (number := state.group_of(ship.id)):
            raise NoGround(f"{order.ships[0].typed} is not a group of yours", "6.2", "see `status`")
        self._require_cleared(ship.hex)
        return Regroup(disbands=number)

    def _require_cleared(self, hex: Hex) -> None:
        """After an activation, groups change only once all ships have moved (6.2)."""
        if self.state.sorties and (crowd := crowd_at(Passage, self.state, self.side, hex)):
            forbid(NoGround(crowd.cause, crowd.rule, "move ships out before groups change there"))

    def muster(self, units: Sequence[Unit], order: Activation) -> Sortie:
        state = self.state
        if units[0].side != self.side:
            raise Illegal(f"{units[0].id} is not yours", "4.2", "name your own group")
        for unit, role in zip_longest(units, order.roles[: len(units)]):
            if role and unit.type != "INT":
                raise Illegal(f"{unit.id} has no choice of role", "10.2", "leave out `as`")
            if not set(state.group_with(unit.id)) <= set(ids(units)):
                name = group_name(state, unit.id)
                raise Illegal(
                    f"{unit.id} acts only with all of {name}",
                    "6.2",
                    f"write `activate {name}`, or disband it first",
                )
        modes = tuple(mode for mode in MODES if mode in order.flags)
        only = {}
        for mode in modes:
            kind, rule, option, types, _ = MODES[mode]
            if units[0].kind != kind:
                raise Illegal(f"`{mode}` is for {kind} units", rule, "leave it out")
            if option:
                require_option(state, option, rule)
            if mode in order.only:
                able = ids(unit for unit in units if unit.type in types)
                check = among(able, f"one of this force that can use `{mode}`", rule)
                only[mode] = ids(pick(state, order.only[mode], check))
        sortie = replace(sortie_of(units, order.roles, modes), only=only)
        sortie = replace(
            sortie, tankers=self._tankers(u for u in units if sortie.uses("refuel", u))
        )
        for mode in modes:
            if cause := self._objection(mode, sortie):
                raise Illegal(cause, MODES[mode].rule, f"leave out `{mode}`")
        return sortie

    def _objection(self, mode: str, sortie: Sortie) -> str:
        state, units = self.state, self.state.living(sortie.units)
        first, users = units[0], [unit for unit in units if sortie.uses(mode, unit)]
        if mode == "full-speed" and first.id in state.deep:
            return f"{first.id} is in Deep Mode"
        if mode == "full-speed" and too_fast_for(state, first.hex):
            return f"{first.id} is in {state.terrain(first.hex)} water"
        if mode == "stealth" and (len(units) > 1 or not first.counter.has("stealth")):
            return "a Stealth Attack is one F-117 alone"
        if mode == "reduced" and any(
            sortie.uses(m, u) for m in ("extended", "high") for u in users
        ):
            return "reduced range excludes extended range and high profile"
        if mode == "refuel" and len(sortie.tankers) < max(len(sortie.only.get(mode, ())), 1):
            return "each needs an unused tanker of its nation at its airfield or carrier"
        if mode == "high-speed":
            ships = [ship for ship in users if can_hurry(state, ship)]
            if state.time != "AM" or not ships:
                return "high speed is declared in the AM turn, by warships other than PC"
            for ship in ships:
                needs = "Fuel" in ship.counter.boxes or state.uses("high-speed-needs-fuel")
                if needs and not state.left(ship.id, "Fuel"):
                    return f"{ship.id} has no Fuel box to spend"
        return ""

    def _tankers(self, planes: Iterable[Unit]) -> dict[str, str]:
        """20.1: each tanker serves one unit, the shortest-legged first."""
        state, found = self.state, dict[str, str]()
        spare = [
            u for u in state.find(self.side, AIR) if u.type == "AR" and u.id not in state.activated
        ]
        for plane in sorted(planes, key=lambda plane: plane.printed("move")):
            for tanker in spare:
                if (tanker.nation, state.home(tanker)) == (plane.nation, state.home(plane)):
                    found[plane.id] = tanker.id
                    spare.remove(tanker)
                    break
        return found

    def spell(self, answer: Muster) -> tuple[str, ...]:
        if isinstance(answer, Regroup) and answer.disbands:
            return (f"disband TF{answer.disbands}",)
        if isinstance(answer, Regroup):
            return (" ".join(["group", *answer.ships]),)
        return (f"activate {answer}" if answer.units else "done",)

    def forces(self, kind: str) -> list[list[Unit]]:
        """A group acts only as a whole (6.2)."""
        found = super().forces(kind)
        return [units for units in found if len(self.state.group_with(units[0].id)) <= len(units)]

    def allowance(self, muster: Sortie) -> int:
        return allowance_of(self.state, muster)

    def variants(self, units: list[Unit]) -> Iterator[Activation]:
        if units[0].kind != AIR:
            yield activation_of(units)
            if units[0].kind == SUBMARINE:
                yield activation_of(units, "full-speed")
            return
        jammer = [plane for plane in units if plane.type == "EW"][:1]
        escort = sorted((p for p in units if p.type == "INT"), key=lambda p: p.printed("anti_air"))[
            -1:
        ]
        for type in ("ATK", "BMB"):
            alike = [p for p in units if p.type == type and not p.counter.has("stealth")][:3]
            if alike:
                yield activation_of([*alike, *escort, *jammer])
                yield activation_of([*alike, *jammer])
        for plane in one_of_each(units):
            if plane.counter.has("stealth"):
                yield activation_of([plane], "stealth")
            if any(map(plane.printed, ("bombing", "ssm", "asw"))) or cruise_of(plane):
                yield activation_of([plane], **({plane.id: BOMBER} if plane.type == "INT" else {}))

    def offers(self) -> Iterator[Offer]:
        """Groups are offered only before the first activation, since later they end the segment."""
        groups = list(self._groups())
        for offer in super().offers():
            if groups and offer.kind == "force":
                own = set(offer.units)
                parted = (ships for ships in groups if own & set(ships) and own != set(ships))
                uses = Use.spoils(UNBEGUN), *(Use.needs(f"{ships[0]} free") for ships in parted)
                yield structs.replace(offer, uses=uses)
            else:
                yield offer
        for ships in groups:
            lines = self.spell(self.read(GroupOrder(names_of(ships))))
            yield Offer(lines, units=ships, uses=(Use.needs(UNBEGUN), Use(f"{ships[0]} free")))

    def _groups(self) -> Iterator[tuple[str, ...]]:
        """The stacks that could each become one group."""
        fresh = self.state.moving == SURFACE and not self.state.sorties
        for ships in map(ids, stacks(self.state, self.side)) if fresh else ():
            order = GroupOrder(names_of(ships))
            if set(ships) != set(self.state.group_with(ships[0])) and passes(self.read, order):
                yield ships
