"""7.1 and 7.6: sending air units on strategic missions, and bringing them home."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex
from pbem.core.state import clone
from pbem.core.step import Cell, Step
from pbem.rules.fleet.air.airworthy import MISSION
from pbem.rules.fleet.air.missions import (
    COORDINATION,
    MINING,
    FleetMissions,
    FleetReturn,
    allocate,
)
from pbem.rules.fleet.dice import even_or_odd, roll
from pbem.rules.fleet.events import MissionsEnded, MissionsFlown
from pbem.rules.fleet.geography import is_off_map, is_within
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.names import Name
from pbem.rules.fleet.questions import ask_both
from pbem.rules.fleet.state import STORM
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.air.airworthy import require_airworthy
from pbem.rules.third_fleet.combat.damage import homeless, land_planes, remove
from pbem.rules.third_fleet.groups import set_up_groups
from pbem.rules.third_fleet.scenario import SOVIET
from pbem.rules.third_fleet.sites import SCREEN_RANGE, airfields_for, interceptors, screens
from pbem.rules.third_fleet.state import State

_CHANNEL, _BEYOND_CHANNEL = "EC", ("NO", "BA")


def zone_range(plane: Unit) -> int:
    """How many zones away it can fly a mission, or -1 if it can fly none."""
    return sum(plane.printed("move") > most for most in (10, 25, 50, 70)) - 1


def zones_from(state: State, plane: Unit) -> dict[str, int]:
    """How far each zone is, by the routes open to it (rulings R27 and R28)."""
    start = state.zone(plane.hex)
    barred = [_CHANNEL] if plane.side == SOVIET and start in _BEYOND_CHANNEL else []
    beyond = 0
    if is_off_map(plane.hex):
        beyond = 2 if int(state.bases[plane.hex].row["distance"]) > 15 else 1
    return {zone: n + beyond for zone, n in state.map.zones_apart(start, barred).items()}


class AllocateMissions(FleetMissions):
    state: State
    most: int | None = None  # the solitaire limits
    confined: bool = False

    def prompt(self) -> str:
        where = ", in their own zones" if self.confined else ""
        limit = "" if self.most is None else f" At most {self.most} may fly{where}."
        shadows = any(self.eligible(p, COORDINATION) for p in self.state.find(self.side, AIR))
        hint = " A unit on coordination waits for Night, unless you order `shadow TARGET`."
        return super().prompt() + limit + (hint if shadows else "")

    def eligible(self, plane: Unit, kind: MissionKind) -> bool:
        unarmed = kind == MINING and plane.type == "RCN" and not plane.printed("asw")  # 7.5
        return bool(self.state.theatre.eligibility[plane.type][kind]) and not unarmed

    @cached_property
    def _fighters(self) -> tuple[set[Hex], set[Hex]]:
        """Where its own INT are, and the enemy's at undamaged airfields and carriers."""
        state, enemy = self.state, self.state.enemy(self.side)
        decks = {
            plane.hex
            for plane in interceptors(state, enemy)
            if plane.carrier and not state.units[plane.carrier].damaged
        }
        own = {plane.hex for plane in interceptors(state, self.side)}
        return own, screens(state, enemy) | decks

    def require_able(
        self, plane: Unit, kind: MissionKind, zone: str, flying: Sequence[str]
    ) -> None:
        state = self.state
        require_airworthy(state, plane, MISSION, flying)
        if plane.damaged and state.uses("damaged-grounded"):
            raise NoGround(f"{plane.id} is damaged", self.rule, "leave it out")
        if self.most is not None and len(flying) >= self.most:
            raise NoGround(
                f"the solitaire roll allows {self.most} missions", self.rule, "fly fewer"
            )
        reach = min(zone_range(plane), 0) if self.confined else zone_range(plane)
        self.require_range(plane, zone, zones_from(state, plane), reach)
        if state.weather.get(zone) == STORM:
            raise NoGround(f"there is a storm in {zone}", "15.2", "choose another zone")
        if zone in state.failures.get(self.side, ()):
            raise NoGround(f"your command has failed in {zone}", "17.0", "choose another zone")
        own, hostile = (
            any(is_within(plane.hex, hex, SCREEN_RANGE) for hex in hexes)
            for hexes in self._fighters
        )
        if hostile and not own:  # ruling R25
            raise NoGround(
                f"enemy INT within four hexes suppress {state.home(plane)}",
                self.rule,
                "leave it out",
            )


def allocation_segment(step: Step[State]) -> None:
    state = step.state
    if state.uses("solitaire"):
        _solitaire(step)
    else:
        allocate(step, AllocateMissions)
    if state.turn == 1:  # after the sealed orders, which are each side's first say
        set_up_groups(step)


def _solitaire(step: Step[State]) -> None:
    state = step.state
    free = even_or_odd(step, "side that allocates freely", "7.1")
    flights = {free: step.ask(AllocateMissions(state, free))}

    def read(face: int) -> Cell[tuple[int, bool]]:
        where = ", in their own zones" if face % 2 else ""
        return Cell((face // 2, bool(where)), f"{face // 2} units{where}")

    other = state.enemy(free)
    limits = roll(step, "missions allowed", other, "7.1", read, quiet=(4, False))
    flights[other] = step.ask(AllocateMissions(state, other, *limits))
    for side, flown in flights.items():
        step.record(MissionsFlown(side, flown))


class ReturnFromMissions(FleetReturn):
    state: State

    automatic = "each unit returns to its own airfield or, if that is destroyed, the nearest"

    def prompt(self) -> str:
        return "Units back from missions may change airfield in their zone, idling eight turns."

    def fields(self, plane: Unit, earlier: Iterable[tuple[str, Hex]] = ()) -> list[Hex]:
        """The airfields with room for it after the `earlier` moves, the nearest first."""
        state = clone(self.state)
        for id, hex in earlier:
            state.change([id], base=hex)
        zone = state.missions[plane.id].origin

        def near(hex: Hex) -> bool:
            """An off-map airfield shares a zone with no other (7.1)."""
            return state.zone(hex) == zone and not (is_off_map(hex) or is_off_map(plane.base))

        able = [hex for hex in airfields_for(state, plane) if hex == plane.base or near(hex)]
        return sorted(able, key=partial(state.span, plane.base))

    def bases(self) -> dict[str, list[Hex]]:
        planes = self.state.living(self.state.missions)
        return {
            plane.id: self.fields(plane)
            for plane in planes
            if plane.side == self.side and plane.base
        }

    def add(
        self, order: tuple[tuple[Name, ...], Hex], earlier: tuple[tuple[str, Hex], ...]
    ) -> tuple[tuple[str, Hex], ...]:
        moves = super().add(order, earlier)
        for number, (id, hex) in enumerate(moves):
            if hex not in self.fields(self.state.units[id], earlier + moves[:number]):
                raise Illegal(
                    f"{self.state.base_name(hex)} has no room for {id}",
                    "6.0",
                    "choose another airfield",
                )
        return moves


def termination_phase(step: Step[State]) -> None:
    state = step.state
    for _, moves in ask_both(step, ReturnFromMissions):
        for id, hex in moves:
            land_planes(step, [state.units[id]], hex)
    for plane in state.living(state.missions):
        if homeless(state, plane):
            if plane.base and (fields := ReturnFromMissions(state, plane.side).fields(plane)):
                land_planes(step, [plane], fields[0])
            else:
                remove(step, [plane], "destroyed", "nowhere to land")
    step.record(MissionsEnded())
