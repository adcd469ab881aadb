"""4.1.9.1 and 6.2.2 What a unit can fire, how far, and how many rounds at once."""

from pbem.core.errors import Illegal
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.campaign.ordnance import require_carried
from pbem.rules.spruance_leader.components.cards import GUN, SHIP, SUB
from pbem.rules.spruance_leader.state import State

SALVO, VLS_SALVO = 2, 4


def reach_of(state: State, unit: str, weapon: str) -> range:
    """The ranges at which a unit can use a weapon."""
    if weapon == GUN:
        return range(1, state.box.ships[unit].gun_reach + 1)
    card = state.box.ordnance[weapon]
    if unit in state.helicopters and card.against == SUB:
        return range(1)
    return range(card.min_range, card.max_range + 1)


def weapons_against(state: State, unit: str, kind: str) -> list[str]:
    found = [w for w in state.box.carries(unit) if state.box.ordnance[w].against == kind]
    found.sort(key=lambda weapon: not state.rounds(unit, weapon))
    has_gun = unit in state.ships and state.box.ships[unit].gun
    return [*found, GUN] if kind == SHIP and has_gun else found


def most_rounds(state: State, unit: str, weapon: str) -> int:
    """How many rounds one attack may use now."""
    if weapon == GUN:
        return 1
    if helicopter := state.helicopters.get(unit):
        return min(SALVO, helicopter.load.count(weapon))
    limit = VLS_SALVO if weapon in state.box.ships[unit].vls else SALVO
    return min(limit, state.rounds(unit, weapon))


def require_rounds(state: State, action: Action) -> None:
    unit, weapon = action.unit, action.weapon
    if state.suffers(unit, "weapons"):
        raise Illegal(f"the weapons of {unit} are damaged", "6.2.4.5", "`repair` them")
    if weapon != GUN:
        require_carried(state, unit, weapon)
    limit = most_rounds(state, unit, weapon)
    if not 0 < action.rounds <= limit:
        if unit in state.helicopters:
            left = ", with the load of this sortie"
        else:
            left = "" if weapon == GUN else f" and has {state.rounds(unit, weapon)}"
        raise Illegal(f"{unit} can fire {limit} {weapon} in one attack now{left}", "6.2.2")


def firers(state: State, order: Action) -> list[str]:
    units = state.task_force()
    if order.unit and order.unit not in units:
        raise Illegal(f"{order.unit} is not in the task force", "6.2.2")
    armed = [unit for unit in units if state.rounds(unit, order.weapon)]
    return [order.unit] if order.unit else armed or units


def with_weapon(state: State, order: Action, unit: str, weapon: str) -> Action:
    count = order.rounds or min(SALVO, most_rounds(state, unit, weapon))
    return order._replace(unit=unit, weapon=weapon, rounds=count)
