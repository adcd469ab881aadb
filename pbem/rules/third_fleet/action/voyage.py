"""A vessel's move, hex by hex through mines, weather and Detection Zones."""

from collections.abc import Iterable

from pbem.core.hexes import Hex, distance
from pbem.core.step import Step
from pbem.rules.fleet.action.movement import Path
from pbem.rules.fleet.action.voyage import ABORT, CONTINUE, PressOn, Wake
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.detection import FULL_SPEED_RANGE, Watch, mark, sound, unmark
from pbem.rules.third_fleet.events import Delivered, Docked
from pbem.rules.third_fleet.mines import strike_mines
from pbem.rules.third_fleet.state import State
from pbem.rules.third_fleet.victory import delivery, must_unload


def undock(step: Step[State], units: Iterable[Unit]) -> None:
    if docked := [unit for unit in units if unit.id in step.state.docked]:
        step.record(Docked(ids(docked), ""))


def sail(step: Step[State], force: Force, path: Path) -> None:
    state, wake, passage = step.state, Wake(step, force), Passage(force)
    ahead = list(path)
    if ahead:
        undock(step, force.units)
        _hear(step, force, passage.watch, wake)
    while ahead:
        here = force.hex
        if here in state.mines:
            wake.record()
            if strike_mines(step, force.units, here):
                if not force.units:
                    return
                ahead = _after_mines(step, force, ahead)
        force.extra += passage.cost(here, ahead[0][0]) - 1
        force.path.append(ahead.pop(0))
        (_pass_ships if force.kind == SURFACE else _pass_boat)(
            step, force, here, passage.watch, wake
        )
    wake.record()


def _after_mines(step: Step[State], force: Force, ahead: list[Berth]) -> list[Berth]:
    """12.2: speed is lost only next turn. Its owner may stop at the first hex that allows it."""
    stops = Passage(force).stops(ahead)
    choice = step.ask(PressOn(step.state, force.side, force)) if len(stops) > 1 else CONTINUE
    force.ended = choice == ABORT
    return ahead if choice == CONTINUE else ahead[: stops[0]]


def _pass_ships(step: Step[State], force: Force, left: Hex, watch: Watch, wake: Wake) -> None:
    state, ships = step.state, force.units
    if state.sky(force.hex) == STORM:
        if any(ship.detected for ship in ships):
            wake.record()
            unmark(step, ships)
    elif not all(map(state.is_strategic, ids(ships))) and watch.ashore(force.hex, 1):
        wake.record()
        mark(step, force.units, True, "moving past an enemy shore")
    elif not all(ship.detected for ship in ships) and watch.sees(SURFACE, left, force.hex):
        wake.record()
        mark(step, force.units, False, "moving within a Detection Zone")
    for ship in ships:
        points = delivery(state, ship, force.hex)
        if points > state.delivered.get(ship.id, 0) and not must_unload(state, ship):
            wake.record()
            step.record(Delivered(ship.id, points))


def _hear(step: Step[State], force: Force, watch: Watch, wake: Wake) -> None:
    loud = force.goes("full-speed") and not step.state.is_strategic(force.leader.id)
    if loud and any(distance(unit.hex, force.hex) <= FULL_SPEED_RANGE for unit in watch.units):
        wake.record()
        mark(step, force.units, True, "moving at full speed")


def _pass_boat(step: Step[State], force: Force, left: Hex, watch: Watch, wake: Wake) -> None:
    _hear(step, force, watch, wake)
    if not (force.leader.detected or force.sounded) and watch.sees(SUBMARINE, left, force.hex):
        wake.record()
        force.sounded = True
        sound(step, force.leader, watch.asw(force.hex), "moving within a Detection Zone")
