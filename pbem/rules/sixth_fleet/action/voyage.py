"""Carrying out a move hex by hex, through mines, Detection Zones and enemy patrols."""

from functools import partial

from msgspec.structs import replace

from pbem.core.step import Step
from pbem.rules.fleet.action.movement import Path
from pbem.rules.fleet.action.stacking import compel
from pbem.rules.fleet.action.voyage import ABORT, CONTINUE, MoveLog, PressOn, intercepted, land
from pbem.rules.fleet.air.cap import stations
from pbem.rules.fleet.events import Remarked
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.state import STORM, patrols
from pbem.rules.sixth_fleet.action import duties, endurance
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.advanced import neutrality
from pbem.rules.sixth_fleet.advanced.events import PassageMade
from pbem.rules.sixth_fleet.air import airfields
from pbem.rules.sixth_fleet.air.cap import merge_patrols
from pbem.rules.sixth_fleet.air.cap_combat import hunters, run_gauntlet, why_silent
from pbem.rules.sixth_fleet.combat.damage import remove
from pbem.rules.sixth_fleet.detection import Watch, detect, lose_in_storm
from pbem.rules.sixth_fleet.mines import strike_mines
from pbem.rules.sixth_fleet.state import State


def fly(step: Step[State], force: Force, path: Path, homeward: bool = False) -> None:
    log, risky = MoveLog(step, force), neutrality.risky(step.state, force.side)
    for flown, berth in enumerate(path, 1):
        force.path.append(berth)
        if (nation := neutrality.country(step.state, force.hex)) in risky:
            log.record()
            risky.remove(nation)
            neutrality.overfly(step, nation, force.hex)
        if not (near := stations(force)):
            continue
        if hunters(force):
            log.record()
            gauntlet = partial(run_gauntlet, step, force, [hex for hex, _ in path[flown:]])
            abort = None if homeward else partial(go_home, step, force)
            if intercepted(step, force, gauntlet, abort):
                return
        elif not force.spared:
            log.record()
            force.spared = True
            step.record(Remarked(*why_silent(force, near[0])))
    log.record()


def sail(step: Step[State], force: Force, path: Path) -> None:
    state, log, watch = step.state, MoveLog(step, force), Watch(step.state, force.enemy)
    ahead = list(path)
    while ahead and force.units:
        here = force.hex
        if here in state.mines:
            log.record()
            if strike_mines(step, force):
                ahead = _after_mines(step, force, ahead) if force.units else []
        if not ahead:
            break
        force.path.append(ahead.pop(0))
        if state.sky(force.hex) == STORM and state.sky(here) != STORM:
            log.record()
            lose_in_storm(step, force.units)
        for ship, passage in duties.passages(state, force.units):
            if ship.id not in state.passed and state.zone(force.hex) == passage.zone:
                log.record()
                step.record(PassageMade(ship.id, passage.zone))
        hidden = not all(unit.detected for unit in force.units)
        if hidden and watch.sees(force.kind, here, force.hex):
            log.record()
            detect(step, force.units, "moving within a Detection Zone")
        if exits := [(u, exit) for u in force.units if (exit := state.exit_at(u, force.hex))]:
            log.record()
            remove(step, [state.units[unit.id] for unit, _ in exits], "removed", exits[0][1].name)
    log.record()
    stations = patrols(state, force.side)
    for hex in filter(stations.get, dict.fromkeys([force.hex, force.path[0][0]])):
        merge_patrols(step, force.side, hex)


def _pace(state: State, force: Force) -> int:
    """The weather that counts is that of the hex where it started (16.1)."""
    ships = [replace(ship, hex=force.path[0][0]) for ship in force.units]
    return endurance.allowance(state, ships, force.muster.modes)


def _after_mines(step: Step[State], force: Force, ahead: list[Berth]) -> list[Berth]:
    """Ruling R77: the new allowance applies, but the ships still leave the hex if they can."""
    force.allowance = min(force.allowance, _pace(step.state, force))
    passage = Passage(force)
    stops = passage.stops(ahead)
    within = [n for n in stops if n <= max(force.left, 1)]
    if not within:  # stay, or failing that limp on to the first hex where it may stop
        here = force.path[-1]
        stays = passage.can_stop(here) and (not force.moved or passage.has_room(here))
        return [] if stays else ahead[: min(stops, default=len(ahead))]
    choice = step.ask(PressOn(step.state, force.side, force)) if len(within) > 1 else CONTINUE
    force.ended = choice == ABORT
    return ahead[: within[-1] if choice == CONTINUE else within[0]]


def go_home(step: Step[State], force: Force) -> None:
    """End the activation. A flight lands where it is, or flies home, or is lost (10.5)."""
    if force.moved or airfields.evicted(step.state, force.leader):
        path = Passage(force).way_home()
        if path is None:
            remove(step, force.units, "destroyed", "out of fuel")
        else:
            fly(step, force, path, homeward=True)
            if force.units and not force.ended:
                land(step, force.units, force.hex)
    force.ended = True


def do_duty(step: Step[State], force: Force) -> None:
    """Vessels left where they may not stay go the shortest way to where they may (ruling R37)."""
    if force.moved or not force.units:
        return
    passage, start = Passage(force), force.path[0]
    if (breach := passage.breach(start)) and passage.dutiful:
        goal = passage.dutiful[0]
        compel(step, force.side, breach.cause, breach.rule)
        sail(step, force, passage.route(start, goal[0], force.left, arrived=goal.__eq__) or ())
