"""22.2 Restricted Access hexes: the Turkish Straits and the Strait of Gibraltar."""

from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet.action.crowds import Crowd
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Standing
from pbem.rules.sixth_fleet.advanced.events import StraitsHeld
from pbem.rules.sixth_fleet.scenario import SOVIET, US
from pbem.rules.sixth_fleet.state import State

TURKISH = frozenset({1638, 1639, 1640, 1740, 1741})
GIBRALTAR = frozenset({1403, 1404, 1503, 1504, 1505, 1603, 1604})
ISTANBUL, LEMNOS = 1741, 1537
_MOROCCAN_PORTS = (1504, 1404)


def sanctuary(state: State, hex: Hex) -> bool:
    """While Turkey is neutral, nothing attacks from its straits or into them."""
    return hex in TURKISH and state.advanced and "TU" not in state.allies


def open_roadstead(state: State, hex: Hex) -> bool:
    """Tangier and Tetuan: open to torpedoes, and to Soviet vessels."""
    return state.advanced and hex in _MOROCCAN_PORTS


def open_to_soviets(state: State, hex: Hex) -> bool:
    """The enemy bases where they may stop. 22.2 counts their cargo in an overrun Istanbul."""
    return open_roadstead(state, hex) or (hex == ISTANBUL and hex in state.closed)


def shut(state: State, side: str) -> bool:
    """Whether the Turkish Straits are closed to this side's vessels (rulings R94 and R95)."""
    if not state.advanced or state.allies.get("TU") != state.enemy(side):
        return False
    held = [state.strength(hex, US) for hex in (ISTANBUL, LEMNOS)]
    sealed = (sum(held) if state.uses("straits-combined") else max(held)) >= 20
    return side == US or sealed or state.strength(ISTANBUL, SOVIET) < 36


def crowd(state: State, side: str, standing: Standing, hex: Hex) -> Crowd | None:
    """Each side's vessels may hold only so many of Gibraltar's hexes."""
    if hex not in GIBRALTAR or not state.advanced:
        return None
    most = 2 if side == SOVIET else 4 if state.allies.get("MO") == US else 3
    if len(hexes := standing.keys() & GIBRALTAR) <= most:
        return None
    held = [standing[hex] for hex in sorted(hexes)]
    whose = state.sides[side]
    cause = f"{whose} vessels hold {len(held)} hexes at Gibraltar, and the limit is {most}"
    return Crowd(cause, "22.2", held)


def note_lingerers(step: Step[State]) -> None:
    state = step.state
    inside = ids(u for u in state.living(state.units) if sanctuary(state, u.hex) and u.kind != AIR)
    if set(inside) != state.lingering:
        step.record(StraitsHeld(inside))
