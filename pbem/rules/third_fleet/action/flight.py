"""A flight's move through enemy patrols, and its way home."""

from collections.abc import Sequence
from functools import partial

from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet.action.movement import Path
from pbem.rules.fleet.action.voyage import Wake, intercepted
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.air.cap_combat import hunters, run_gauntlet
from pbem.rules.third_fleet.combat.damage import land_planes, remove
from pbem.rules.third_fleet.state import State


def meet_patrols(
    step: Step[State], force: Force, onward: Sequence[Hex] = (), homeward: bool = False
) -> bool:
    """Whether enemy CAP ends the move that the flight was on."""
    abort = None if homeward else partial(go_home, step, force)
    return intercepted(step, force, partial(run_gauntlet, step, force, onward), abort)


def fly(step: Step[State], force: Force, path: Path, homeward: bool = False) -> None:
    wake, passage = Wake(step, force), Passage(force)
    for flown, berth in enumerate(path, 1):
        force.extra += passage.cost(force.hex, berth[0]) - 1
        force.path.append(berth)
        if hunters(force):
            wake.record()
            if meet_patrols(step, force, [hex for hex, _ in path[flown:]], homeward):
                return
    wake.record()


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
