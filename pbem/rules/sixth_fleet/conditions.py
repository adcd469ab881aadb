"""What an `if` or `unless` can test. All of it is open to both players."""

from functools import partial

from pbem.rules.fleet.conditions import FLEET_CONDITIONS, Reader, armed, boxes_left, in_range, plain
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.combat.attacks import declare
from pbem.rules.sixth_fleet.combat.weapons import WEAPONS, able
from pbem.rules.sixth_fleet.state import BOXES

CONDITIONS: dict[str, Reader] = {
    "first": plain(lambda question: question.state.first == question.side),
    "initiative": plain(lambda question: question.state.first == question.side),
    **FLEET_CONDITIONS,
    "range": partial(in_range, Force.alone, declare, WEAPONS),
    "left": partial(boxes_left, BOXES),
    "armed": armed(able, WEAPONS),
    "bombs": plain(lambda question: getattr(question, "attack", "") == "Bombing"),
    "missiles": plain(lambda question: getattr(question, "attack", "") == "SSM"),
    "nuclear": plain(lambda question: question.state.first_user),
}
