"""`odds`: what an attack would do if the firers were in range and the target detected."""

from pbem.core.errors import Illegal
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet.action.force import Muster
from pbem.rules.fleet.combat.targets import Restack
from pbem.rules.fleet.combat.what_if import suppose
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SURFACE
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.combat import attacks, resolution
from pbem.rules.sixth_fleet.combat.weapons import BOMB, SSM, WEAPONS
from pbem.rules.sixth_fleet.state import State

FORM = "write, say, `odds ssm Kirov 12, Skory 4 with Texas Calif from 1524`; `from` is optional"


def what_if(words: Words, step: Step[State], side: str) -> list[Odds]:
    """Either side's attacks can be tried. With no `from`, the firers are as close as can be."""
    readers = {kind: attacks.attack_reader(kind) for kind in WEAPONS}
    readers[attacks.CRUISE] = attacks.read_cruise
    state, units, order, hex = suppose(words, step, side, readers, FORM)
    kind, side = order.kind, units[0].side
    force = Force.of(state, Muster(ids(units)))
    attack = attacks.declare(force, order)
    if not isinstance(attack, attacks.Attack):
        raise Illegal("the target is out of range from there", WEAPONS[kind].rule, FORM)
    ships = (
        []
        if attack.base or kind not in (SSM, BOMB)
        else state.find(state.enemy(side), SURFACE, hex)
    )
    stack = Restack(state, state.enemy(side), ships, "").default()
    allocation = attacks.allocation(force, attack)
    shots = allocation.read(order.aims) if order.aims else allocation.default()
    return resolution.odds(Step(step.game, state), force, attack, stack, shots)
