"""6.2.2 What an action costs a ship or a helicopter."""

from collections.abc import Collection

from pbem.core.errors import Illegal
from pbem.rules.spruance_leader.battle_events import Acted
from pbem.rules.spruance_leader.deeds import EXTRA, Deed, is_fast, spend
from pbem.rules.spruance_leader.state import FAST, UNFIT, Helicopter, State

ACTIONS = 4  # 2.2.2


def require_flyable(state: State, name: str, actions: int) -> Helicopter:
    helicopter = next((h for h in state.embarked() if h.name == name), None)
    if helicopter is None:
        raise Illegal(f"{name} is not a helicopter of the task force", "6.2.2")
    if state.squadrons:
        raise Illegal("helicopters take no part in an air raid", "7.2.2")
    if state.status(name) == UNFIT:
        raise Illegal(f"{name} is Unfit", "2.2.1")
    if (left := actions_left(state, name)) < actions:
        raise Illegal(f"{name} has {left} of its {ACTIONS} actions left this turn", "2.2.2")
    return helicopter


def actions_left(state: State, name: str) -> int:
    return ACTIONS - state.turn.flying.count(name)


def require_airborne(state: State, name: str, actions: int = 1) -> Helicopter:
    helicopter = require_flyable(state, name, actions)
    if not helicopter.cell:
        raise Illegal(f"{name} is on deck", "6.2.2", f"write `launch {name}` first")
    fast = is_fast(state, helicopter.host) or name in state.turn.launched
    if state.turn.step == FAST and not fast:
        raise Illegal(f"{name} is as Slow as {helicopter.host}", "6.2.2", "order it under `slow`")
    return helicopter


def one_action(
    state: State, deed: Deed, special: str = "", skills: Collection[str] = (), actions: int = 1
) -> Acted:
    """The cost of a deed that a ship or an airborne helicopter can do."""
    if deed.unit not in state.box.helicopters:
        return spend(state, deed, [deed.unit], special=special, skills=skills)
    require_airborne(state, deed.unit, actions)
    if EXTRA in deed.tags:
        raise Illegal("only a ship can be given an extra action", "6.2.2")
    return spend(state, deed, flying=actions, special=special)
