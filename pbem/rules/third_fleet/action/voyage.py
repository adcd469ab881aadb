"""Carrying out a move hex by hex, through mines, weather, Detection Zones and enemy patrols."""

from collections.abc import Iterable, Sequence
from functools import partial

from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet.action.movement import Path
from pbem.rules.fleet.action.voyage import ABORT, CONTINUE, MoveLog, PressOn, intercepted
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.state import STORM, ids
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.movement import AT_FULL_SPEED, Passage
from pbem.rules.third_fleet.air.cap_combat import hunters, run_gauntlet
from pbem.rules.third_fleet.combat.damage import land_planes, remove
from pbem.rules.third_fleet.detection import (
    Watch,
    detect,
    lose_contact,
    search_for,
)
from pbem.rules.third_fleet.events import Delivered, Docked
from pbem.rules.third_fleet.mines import strike_mines
from pbem.rules.third_fleet.state import State
from pbem.rules.third_fleet.victory import delivery, must_unload


def undock(step: Step[State], units: Iterable[Unit]) -> None:
    if docked := [unit for unit in units if unit.id in step.state.docked]:
        step.record(Docked(ids(docked), ""))


def sail(step: Step[State], force: Force, path: Path) -> None:
    state, log, passage = step.state, MoveLog(step, force), Passage(force)
    ahead = list(path)
    if ahead:
        undock(step, force.units)
        _hear(step, passage, log)
    while ahead:
        here = force.hex
        if here in state.mines:
            log.record()
            if strike_mines(step, force.units, here):
                if not force.units:
                    return
                if not (ahead := _after_mines(step, force, ahead)):
                    break
        force.extra += passage.cost(here, ahead[0][0]) - 1
        force.path.append(ahead.pop(0))
        if force.kind == SURFACE:
            _pass_ships(step, force, here, passage.watch, log)
        else:
            _hear(step, passage, log)
            _pass_boat(step, force, here, passage.watch, log)
    log.record()


def _after_mines(step: Step[State], force: Force, ahead: list[Berth]) -> list[Berth]:
    """12.2: speed is lost only next turn. It may go on, or stop in the first hex that allows it."""
    passage, here = Passage(force), force.path[-1]
    stops = passage.stops(ahead)
    if passage.can_stop(here) and (not force.moved or passage.has_room(here)):
        stops.insert(0, 0)
    choice = step.ask(PressOn(step.state, force.side, force)) if len(stops) > 1 else CONTINUE
    force.ended = choice == ABORT
    return ahead if choice == CONTINUE else ahead[: stops[0]]


def _pass_ships(step: Step[State], force: Force, left: Hex, watch: Watch, log: MoveLog) -> None:
    state, ships = step.state, force.units
    if state.sky(force.hex) == STORM:
        if any(ship.detected for ship in ships):
            log.record()
            lose_contact(step, ships)
    elif not all(map(state.is_strategic, ids(ships))) and watch.ashore(force.hex, 1):
        log.record()
        detect(step, force.units, True, "moving past an enemy shore")
    elif not all(ship.detected for ship in ships) and watch.sees(SURFACE, left, force.hex):
        log.record()
        detect(step, force.units, False, "moving within a Detection Zone")
    for ship in ships:
        points = delivery(state, ship, force.hex)
        if points > state.delivered.get(ship.id, 0) and not must_unload(state, ship):
            log.record()
            step.record(Delivered(ship.id, points))


def _hear(step: Step[State], passage: Passage, log: MoveLog) -> None:
    if passage.heard(passage.force.hex):
        log.record()
        detect(step, passage.force.units, True, AT_FULL_SPEED)


def _pass_boat(step: Step[State], force: Force, left: Hex, watch: Watch, log: MoveLog) -> None:
    if not (force.leader.detected or force.searched) and watch.sees(SUBMARINE, left, force.hex):
        log.record()
        force.searched = True
        search_for(step, force.leader, watch.asw(force.hex), "moving within a Detection Zone")


def meet_patrols(
    step: Step[State], force: Force, onward: Sequence[Hex] = (), homeward: bool = False
) -> bool:
    """Whether enemy CAP ends the move that the flight was on."""
    abort = None if homeward else partial(go_home, step, force)
    return intercepted(step, force, partial(run_gauntlet, step, force, onward), abort)


def fly(step: Step[State], force: Force, path: Path, homeward: bool = False) -> None:
    log, passage = MoveLog(step, force), Passage(force)
    for flown, berth in enumerate(path, 1):
        force.extra += passage.cost(force.hex, berth[0]) - 1
        force.path.append(berth)
        if hunters(force):
            log.record()
            if meet_patrols(step, force, [hex for hex, _ in path[flown:]], homeward):
                return
    log.record()


def set_down(step: Step[State], force: Force, planes: Sequence[Unit]) -> None:
    land_planes(step, planes, force.hex)
    force.down += ids(planes)


def go_home(step: Step[State], force: Force) -> None:
    """End the activation: to its home, or else the nearest airfield, or else lost (10.6)."""
    state = step.state
    while force.moved and force.units and not force.ended:
        homes = {state.home_hex(plane) for plane in force.units}
        if force.hex in homes:
            set_down(step, force, [p for p in force.units if state.home_hex(p) == force.hex])
        elif (path := Passage(force).way_home()) is None:
            remove(step, force.units, "destroyed", "out of fuel")
        elif path:
            stop = next((n for n, (hex, _) in enumerate(path, 1) if hex in homes), len(path))
            fly(step, force, path[:stop], homeward=True)
        else:
            set_down(step, force, force.units)
    force.ended = True
