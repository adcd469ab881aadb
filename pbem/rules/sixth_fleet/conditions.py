"""What an `if` or `unless` can test. All of it is open to both players."""

from functools import partial

from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.attacks import AttackOrder
from pbem.rules.fleet.conditions import FLEET_CONDITIONS, Reader, boxes_left, in_range, plain
from pbem.rules.fleet.force import Muster, passes
from pbem.rules.fleet.targets import Aim
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.combat import weapons
from pbem.rules.sixth_fleet.combat.attacks import declare
from pbem.rules.sixth_fleet.setup import BOXES


def _armed(question: AnyQuestion) -> bool:
    force: Force | None = getattr(question, "force", None)
    return bool(force and max(weapons.reach(force), weapons.reach(force, submarines=True)) >= 0)


def _reaches(force: Force, aim: Aim) -> bool:
    return any(
        passes(declare, force, AttackOrder(kind, None, (aim,), {}, ())) for kind in weapons.WEAPONS
    )


CONDITIONS: dict[str, Reader] = {
    "first": plain(lambda question: question.state.first == question.side),
    "initiative": plain(lambda question: question.state.first == question.side),
    **FLEET_CONDITIONS,
    "range": partial(in_range, lambda state, unit: Force.of(state, Muster((unit.id,))), _reaches),
    "left": partial(boxes_left, BOXES),
    "armed": plain(_armed),
    "bombs": plain(lambda question: getattr(question, "attack", "") == "Bombing"),
    "missiles": plain(lambda question: getattr(question, "attack", "") == "SSM"),
    "nuclear": plain(lambda question: question.state.first_user),
}
