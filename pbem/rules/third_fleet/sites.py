"""5.5 and 11.0: ports, airfields and coastal defenses."""

from collections.abc import Sequence

from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet.combat.damage import UNHARMED
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.events import SiteChanged
from pbem.rules.third_fleet.state import AIRFIELD, DEFENSES, PORT, STRIKERS, WRECKED, State

SCREEN_RANGE = 4
FIELD_LIMIT = 4
LEVELS = (4, 8, 10, 11)  # 11.1: the least combat result for each level of damage


def parts(base: Base) -> tuple[str, ...]:
    return (PORT, AIRFIELD) if base.row["kind"] == "both" else (base.row["kind"],)


def site_words(base: str, part: str) -> str:
    """As an order names it. A coastal defense hex needs only its name."""
    return base if part == DEFENSES else f"{base} {part}"


def damage_at(state: State, hex: Hex, part: str) -> int:
    return state.sites.get((hex, part), 0)


def standing(state: State, base: Base) -> list[str]:
    return [part for part in parts(base) if damage_at(state, base.hex, part) < WRECKED]


def serves(state: State, side: str, hex: Hex, part: str) -> bool:
    """Whether the side has such a site in the hex, in whatever state."""
    base = state.bases.get(hex)
    return base is not None and state.owner(base) == side and part in parts(base)


def base_at(state: State, hex: Hex) -> Base | None:
    """A coastal defense hex is not a base."""
    base = state.bases.get(hex)
    return base if base and base.row["kind"] != DEFENSES else None


def close_aa(state: State, base: Base, part: str) -> int:
    """11.2. Damage never raises the value (ruling R62)."""
    printed = int(base.row["close_aa"] or 0)
    return min(printed, (printed, max(printed // 2, 3), 3, 0, 0)[damage_at(state, base.hex, part)])


def level_for(result: int) -> int:
    """11.1: the levels of damage that a combat result does to a site."""
    return sum(result >= least for least in LEVELS)


def level_name(level: int) -> str:
    return "destroyed" if level >= WRECKED else f"Damage {level}" if level else UNHARMED


def interceptors(state: State, side: str) -> list[Unit]:
    """The INT units at their airfields and carriers: on CAP, but not on missions (ruling R26)."""
    away = state.missions.keys() | (state.patrols if state.uses("grounded-interceptors") else ())
    return [
        plane for plane in state.find(side, AIR) if plane.type == "INT" and plane.id not in away
    ]


def screens(state: State, side: str) -> set[Hex]:
    """7.4 and 9.2: the side's undamaged airfields that hold INT units."""
    return {
        p.base
        for p in interceptors(state, side)
        if p.base and not damage_at(state, p.base, AIRFIELD)
    }


def airfields_for(state: State, plane: Unit, company: Sequence[Unit] = ()) -> list[Hex]:
    """5.4 and 6.0: where a land-based unit may land, together with these others."""
    rules = state.theatre.scenario.rules
    free = plane.nation in ("US", "SO", *rules.open_airfields)
    granted = {plane.nation, *rules.airfields.get(plane.counter.name, ())}
    arriving = {unit.id for unit in (plane, *company) if unit.type in STRIKERS}
    based = [
        u.base for u in state.find(plane.side, AIR) if u.type in STRIKERS and u.id not in arriving
    ]
    return [
        hex
        for hex, base in state.bases.items()
        if serves(state, plane.side, hex, AIRFIELD)
        and damage_at(state, hex, AIRFIELD) < WRECKED
        and (
            hex == plane.base
            or (
                (free or granted & {base.nation, base.name})
                and based.count(hex) + len(arriving) <= FIELD_LIMIT
            )
        )
    ]


def repair_phase(step: Step[State]) -> None:
    """11.3: every site that is not destroyed mends by one level."""
    state = step.state
    for (hex, part), level in list(state.sites.items()):
        if level < WRECKED:
            step.record(SiteChanged(state.base_name(hex), hex, part, level - 1, True))
