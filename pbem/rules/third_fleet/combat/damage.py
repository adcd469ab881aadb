"""11.0 Damage."""

from collections.abc import Iterable, Sequence

from pbem.core.hexes import Hex
from pbem.core.step import Cell, Step
from pbem.rules.fleet.action.voyage import land
from pbem.rules.fleet.combat.damage import flip
from pbem.rules.fleet.dice import roll
from pbem.rules.fleet.events import Lost
from pbem.rules.fleet.kinds import Fate
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SURFACE, Unit
from pbem.rules.third_fleet.events import Crippled, Rebased, SiteChanged
from pbem.rules.third_fleet.groups import detach
from pbem.rules.third_fleet.sites import damage_at
from pbem.rules.third_fleet.state import AIRFIELD, WRECKED, State

_CRIPPLES = ("CV", "BB", "CG", "CL", "DD", "FF", "AA")  # 11.4, ruling R63

IDLE_TURNS = 8


def lose_steps(step: Step[State], units: Iterable[str]) -> None:
    flip(step, units, remove)


def remove(step: Step[State], units: Sequence[Unit], fate: Fate, cause: str = "") -> None:
    """13.0: a sunk carrier's aircraft aloft fly on until they must land."""
    if not units:
        return
    state = step.state
    step.record(Lost(ids(units), fate, cause))
    for ship in (unit for unit in units if unit.kind == SURFACE):
        leaving = fate == "removed"
        planes = [plane for plane in state.aboard(ship.id) if leaving or not aloft(state, plane)]
        remove(step, planes, fate if leaving else "destroyed", f"with {ship.id}")
    detach(step, ids(units))


def aloft(state: State, plane: Unit) -> bool:
    return plane.id in state.patrols or plane.id in state.missions


def homeless(state: State, plane: Unit) -> bool:
    if plane.carrier:
        return bool(state.units[plane.carrier].gone)
    return damage_at(state, plane.base, AIRFIELD) == WRECKED


def hit_site(step: Step[State], hex: Hex, part: str, levels: int) -> None:
    """11.2: damage adds up, and a destroyed airfield takes its parked aircraft with it."""
    if not levels:
        return
    state, name = step.state, step.state.base_name(hex)
    level = min(damage_at(state, hex, part) + levels, WRECKED)
    step.record(SiteChanged(name, hex, part, level))
    if (part, level) == (AIRFIELD, WRECKED):
        parked = [p for p in state.living(state.units) if p.base == hex and not aloft(state, p)]
        remove(step, parked, "destroyed", f"at {name}")


def cripple(step: Step[State], ship: Unit) -> None:
    """11.4, for a ship as it was before a torpedo damaged it. One die sets speed and side."""
    if not step.state.uses("torpedo-damage") or ship.type not in _CRIPPLES:
        return
    defense = (
        step.state.units[ship.id] if step.state.uses("damaged-side-defense") else ship
    ).printed("defense")

    def read(face: int) -> Cell[Crippled | None]:
        left = min(max(defense - face, 0), 2 if ship.type == "AA" else 3)
        text = f"speed {left}, {'flipped' if face % 2 else 'not flipped'}"
        return Cell(Crippled(ship.id, left, bool(face % 2)), text, score=left)

    if event := roll(step, f"torpedo damage to {ship.id}", ship.side, "11.4", read, quiet=None):
        step.record(event)


def land_planes(step: Step[State], planes: Sequence[Unit], hex: Hex) -> None:
    """5.4: a change of airfield costs eight turns (ruling R13)."""
    state = step.state
    land(step, planes, hex)
    if moved := [plane for plane in planes if plane.base not in (0, hex)]:
        idle = IDLE_TURNS - 1 if state.uses("short-rebase") else IDLE_TURNS
        step.record(Rebased(ids(moved), state.turn + idle + 1))
