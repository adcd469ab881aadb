"""4.2 and 4.3: choosing the units that activate together."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pbem.core.errors import Illegal, forbid
from pbem.core.hexes import Hex, label
from pbem.core.words import Words
from pbem.rules.fleet.action.force import (
    ONE_WAY,
    Activation,
    FleetActivate,
    FleetForce,
    Muster,
    activation_of,
    one_of_each,
    read_units,
    require_fresh,
)
from pbem.rules.fleet.air.airworthy import ACTION
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action import duties, endurance
from pbem.rules.sixth_fleet.advanced import neutrality
from pbem.rules.sixth_fleet.air import airfields, airworthy
from pbem.rules.sixth_fleet.state import State, nationality

LARGEST_FLIGHT = 4

_ROLES = {"int": "INT", "escort": "INT", "escorts": "INT", "atk": "ATK", "strike": "ATK"}


OVERFLY = "overfly"
_MODES = (ONE_WAY, endurance.FAST, endurance.EXTENDED, endurance.REFUEL, OVERFLY)


class Force(FleetForce):
    state: State
    light: tuple[str, ...] = ()  # the aircraft at extended range
    spared: bool = False  # it has passed a patrol that could not fire
    struck: set[tuple[Hex, str]] = set()  # mined hexes, and the units hit

    @classmethod
    def of(cls, state: State, muster: Muster) -> "Force":
        units = state.living(muster.units)
        light = ids(endurance.users(state, units, muster.modes, endurance.EXTENDED))
        allowance = endurance.allowance(state, units, muster.modes)
        return cls(state, muster, allowance, [units[0].berth], light=light)

    @classmethod
    def alone(cls, state: State, units: Sequence[Unit]) -> "Force":
        return cls.of(state, Muster(ids(units)))


def read_activation(words: Words, state: State, side: str) -> Activation:
    return read_units(words, state, side, _ROLES, _MODES)


def held_back(state: State, units: Sequence[Unit], modes: Sequence[str] = ()) -> Illegal | None:
    """21.1: a ship that must make a passage cannot wait for slower ones."""
    for ship, _ in duties.passages(state, units):
        speed = values.speed(state, ship)
        slow = ", ".join(u.id for u in units if endurance.allowance(state, [u], modes) < speed)
        if slow and (late := duties.breach(state, [ship], ship.berth)):
            cause = f"{late.cause}, and cannot wait for {slow}"
            return Illegal(cause, late.rule, f"leave out {slow}")
    return None


class Activate(FleetActivate):
    state: State

    def require_ready(self, unit: Unit, others: Sequence[Unit]) -> None:
        state = self.state
        require_fresh(state, unit, "18.7")
        if unit.kind == AIR:
            flying = chain(state.activated, ids(others))
            airworthy.require_airworthy(state, unit, ACTION, flying)
            if (home := airfields.tied_home(state, unit)) and home != unit.base:
                cause = f"{unit.id} activates only from {label(home)} in this scenario"
                forbid(Illegal(cause, "5.5"))

    def require_company(self, unit: Unit, others: Sequence[Unit]) -> None:
        if self.kin(unit) != self.kin(others[0]):
            cause = f"{unit.id} and {others[0].id} differ in nationality"
            forbid(Illegal(cause, "4.3", "activate them separately"))
        if unit.kind == AIR and len(others) == LARGEST_FLIGHT:
            forbid(Illegal("at most four air units activate together", "4.3", "send two flights"))
        if unit.type == "EW" and any(other.type == "EW" for other in others):
            raise Illegal("a flight has at most one EW unit", "14.4", f"leave out {unit.id}")

    def kin(self, unit: Unit) -> str:
        return nationality(unit.nation)

    def muster(self, units: Sequence[Unit], order: Activation) -> Muster:
        roles = dict(zip(ids(units), order.roles, strict=False))
        for unit in units:
            if roles.get(unit.id) and unit.type not in ("INT", "ATK"):
                raise Illegal(f"{unit.id} has no choice of role", "10.2", "leave out `as`")
        fighters = ids(unit for unit in units if (roles.get(unit.id) or unit.type) == "INT")
        modes = tuple(mode for mode in _MODES if mode in order.flags)
        endurance.require_allowed(self.state, units, modes)
        if late := held_back(self.state, units, modes):
            raise late
        return Muster(ids(units), fighters, modes)

    def spell(self, answer: Muster) -> tuple[str, ...]:
        def named(unit: Unit) -> str:
            role = "INT" if unit.id in answer.fighters else "ATK"
            swapped = unit.type in ("INT", "ATK") and role != unit.type
            return f"{unit.id} as {role.lower()}" if swapped else unit.id

        units = " ".join(named(self.state.units[id]) for id in answer.units)
        return (" ".join(["activate", units, *answer.modes]) if units else "done",)

    def allowance(self, muster: Muster) -> int:
        return Force.of(self.state, muster).allowance

    def variants(self, units: list[Unit]) -> Iterator[Activation]:
        if units[0].kind != AIR:
            yield activation_of(units)
            fit = [unit for unit in units if not unit.damaged]
            if fit and endurance.allowance(self.state, fit, ()) > endurance.allowance(
                self.state, units, ()
            ):
                yield activation_of(fit)
            return
        sighted = [
            p for p in units if p.printed("bombing") and not values.night_blind(self.state, p)
        ]
        armed = [p for p in units if p in sighted or p.printed("ssm") or p.printed("asw")]
        bombers = [plane for plane in armed if plane.type == "ATK"]
        bombers.sort(key=lambda plane: (-plane.printed("move"), -plane.printed("bombing")))
        jammer = [plane for plane in units if plane.type == "EW"][:1]
        escort = sorted((p for p in units if p.type == "INT"), key=lambda p: p.printed("anti_air"))[
            -1:
        ]
        most = (
            2 if units[0].carrier and self.state.units[units[0].carrier].damaged else LARGEST_FLIGHT
        )
        flights = [[*bombers[: most - len(jammer)], *jammer]] if bombers else []
        if bombers and escort:
            flights.insert(0, [*bombers[: max(most - 1 - len(jammer), 1)], *escort, *jammer][:most])
        overflies = units[0].nation == "SO" and neutrality.risky(self.state, self.side)
        modes = [OVERFLY] if overflies else []  # every way from its bases crosses a neutral
        yield from (activation_of(flight, *modes) for flight in flights)
        for plane in one_of_each(armed):
            yield activation_of(
                [plane], *modes, **({plane.id: "ATK"} if plane.type == "INT" else {})
            )
