"""The places that an active force can go, each with what it would meet on the way."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.core.errors import OrderError
from pbem.core.hexes import Hex, label
from pbem.core.offers import Offer
from pbem.core.state import clone
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.force import ONE_WAY, FleetForce
from pbem.rules.fleet.action.movement import FleetPassage, Path
from pbem.rules.fleet.action.stacking import require_clearable
from pbem.rules.fleet.events import Moved
from pbem.rules.fleet.geography import spread
from pbem.rules.fleet.state import ids


def after_moving(passage: FleetPassage, path: Path) -> FleetForce:
    """The force at the end of the path, in a copy of the position."""
    force, state = passage.force, clone(passage.state)
    hexes = tuple(hex for hex, _ in (force.path[-1], *path))
    Moved(force.side, force.kind, ids(force.units), hexes, passage.end_of(path)[1]).apply(state)
    for marker in passage.noticed(path):
        marker.apply(state)
    extra = force.extra + passage.points(path) - len(path)
    return replace(force, state=state, path=[*force.path, *path], extra=extra)


def sailing(passage: FleetPassage, hex: Hex) -> Path | None:
    """The path that `move to` would take there, if the order is legal."""
    try:
        path = passage.plot(Course("to", hex))
        require_clearable(passage, path)
    except OrderError:
        return None
    return path


def move_offers(passage: FleetPassage) -> Iterator[Offer]:
    """The nearest places come first."""
    if passage.force.left:
        yield from _flights(passage) if passage.flies else _voyages(passage)


def _voyages(passage: FleetPassage) -> Iterator[Offer]:
    for hex in dict.fromkeys(hex for hex, _ in passage.reachable()):
        if path := sailing(passage, hex):
            yield _offer(passage, f"move to {label(hex)}", hex, path)


def _landings(passage: FleetPassage) -> Iterator[Offer]:
    for hex in passage.landings():
        if hex != passage.force.path[0][0] and (path := sailing(passage, hex)):
            yield _offer(passage, f"land at {passage.state.place(hex)}", hex, path)


def risky_landings(passage: FleetPassage) -> list[str]:
    """The orders to fly to another airfield by a way that is warned of, the longest first."""
    risky = [offer for offer in _landings(passage) if offer.warnings]
    return [offer.text for offer in sorted(risky, key=lambda offer: -len(offer.path))]


def _flights(passage: FleetPassage) -> Iterator[Offer]:
    """A flight reaches hundreds of hexes, so only the ways to other airfields are plotted."""
    force = passage.force
    yield from _landings(passage)
    back = passage.homeward_points
    outward = spread([force.path[-1]], passage.exits, force.left, passage.cost)
    for (hex, _), points in outward.items():
        returns = force.goes(ONE_WAY) or points + back.get(hex, force.left) <= force.left
        if points and returns and (passage.goes_anywhere or sailing(passage, hex)):
            warnings = tuple(passage.patrol_warnings([hex]))
            yield Offer((f"move to {label(hex)}",), "move", hex=hex, warnings=warnings)


def _offer(passage: FleetPassage, line: str, hex: Hex, path: Path) -> Offer:
    hexes, warnings = tuple(hex for hex, _ in path), tuple(passage.warnings(path))
    return Offer((line,), "move", hex=hex, path=hexes, warnings=warnings)
