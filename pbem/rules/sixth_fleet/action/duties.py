"""Where a vessel may not be left: an ordered passage (21.1), and neutral straits (22.2)."""

from collections.abc import Iterator, Sequence

from pbem.core.errors import Illegal
from pbem.core.hexes import Hex
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.advanced import straits
from pbem.rules.sixth_fleet.scenario import OrderedPassage
from pbem.rules.sixth_fleet.state import State


def passages(state: State, units: Sequence[Unit]) -> Iterator[tuple[Unit, OrderedPassage]]:
    for passage in state.rules.passages:
        if passage.applies(state.theatre.options):
            yield from ((unit, passage) for unit in units if unit.id == passage.unit)


def _hexes(state: State, zone: str) -> frozenset[Hex]:
    return frozenset(hex for hex, name in state.map.zone.items() if name == zone)


def left_behind(state: State, units: Sequence[Unit]) -> frozenset[Hex]:
    """The hexes that these ships may never enter again."""
    zones = [p.never for unit, p in passages(state, units) if unit.id in state.passed]
    return frozenset().union(*(_hexes(state, zone) for zone in zones))


def require_no_return(state: State, units: Sequence[Unit], path: Sequence[Berth]) -> None:
    """A ship may not turn back even in the move that makes its passage."""
    zones = [state.zone(hex) for hex, _ in path]
    for unit, passage in passages(state, units):
        if passage.zone in zones and passage.never in zones[zones.index(passage.zone) :]:
            cause = f"once in {passage.zone}, {unit.id} may never enter {passage.never}"
            raise Illegal(cause, "21.1", "choose another path")


def breach(state: State, units: Sequence[Unit], berth: Berth) -> Illegal | None:
    """The duty that they would fail by ending the turn there."""
    for unit in units if straits.sanctuary(state, berth[0]) else ():
        if unit.id in state.lingering:
            cause = f"{unit.id} may not end a second turn in the neutral Turkish Straits"
            return Illegal(cause, "22.2", "move out of them")
    for unit, passage in passages(state, units):
        if unit.id not in state.passed and state.turn <= passage.turn:
            miles = state.map.sea_distances(_hexes(state, passage.zone)).get(berth, 999)
            if miles > values.speed(state, unit) * (passage.turn - state.turn):
                cause = f"{unit.id} must enter {passage.zone} by turn {passage.turn}"
                return Illegal(cause, "21.1, ruling R37", "move her further towards it")
    return None
