"""What an `if` or `unless` can test. All of it is open to both players."""

from functools import partial

from pbem.core.language import Test
from pbem.core.words import Words
from pbem.rules.fleet.air.missions import read_zone
from pbem.rules.fleet.conditions import FLEET_CONDITIONS, Reader, armed, boxes_left, in_range, plain
from pbem.rules.fleet.names import listed, read_name
from pbem.rules.fleet.state import SQUALL, STORM, FleetState
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.attacks import declare
from pbem.rules.third_fleet.combat.weapons import WEAPONS, able
from pbem.rules.third_fleet.state import BOXES


def _is_docked(words: Words, state: FleetState, side: str) -> Test:
    name = read_name(words, state)
    return lambda q: any(id in q.state.docked for id in listed(q.state, [name]))


def _weather(kind: str, words: Words, state: FleetState, side: str) -> Test:
    zone = read_zone(words, state)
    return lambda question: bool(question.state.weather.get(zone) == kind)


CONDITIONS: dict[str, Reader] = {
    **FLEET_CONDITIONS,
    "range": partial(in_range, Force.alone, declare, WEAPONS),
    "left": partial(boxes_left, BOXES),
    "armed": armed(able, WEAPONS),
    "dark": plain(lambda question: question.state.dark),
    "docked": _is_docked,
    "squall": partial(_weather, SQUALL),
    "storm": partial(_weather, STORM),
}
