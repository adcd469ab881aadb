"""What an `if` or `unless` can test. All of it is open to both players."""

from functools import partial

from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.action.force import Muster
from pbem.rules.fleet.conditions import (
    FLEET_CONDITIONS,
    Reader,
    boxes_left,
    force_of,
    in_range,
    plain,
)
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.combat.attacks import declare
from pbem.rules.sixth_fleet.combat.weapons import WEAPONS, able
from pbem.rules.sixth_fleet.state import BOXES


def _armed(question: AnyQuestion) -> bool:
    force = force_of(question)
    return isinstance(force, Force) and any(able(force, kind) for kind in WEAPONS)


CONDITIONS: dict[str, Reader] = {
    "first": plain(lambda question: question.state.first == question.side),
    "initiative": plain(lambda question: question.state.first == question.side),
    **FLEET_CONDITIONS,
    "range": partial(
        in_range, lambda state, unit: Force.of(state, Muster((unit.id,))), declare, WEAPONS
    ),
    "left": partial(boxes_left, BOXES),
    "armed": plain(_armed),
    "bombs": plain(lambda question: getattr(question, "attack", "") == "Bombing"),
    "missiles": plain(lambda question: getattr(question, "attack", "") == "SSM"),
    "nuclear": plain(lambda question: question.state.first_user),
}
