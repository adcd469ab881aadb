"""6.2.2 Who may take an action now, and what it spends."""

from collections.abc import Collection, Sequence

from pbem.core.errors import Illegal
from pbem.rules.spruance_leader.actions.action import BONUS, EXTRA, REVENGE, SKILL, Action
from pbem.rules.spruance_leader.events.battle import Acted
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Helicopter

HELICOPTER_ACTIONS = 4  # 2.2.2


def is_fast(state: State, ship: str) -> bool:
    return state.ships[ship].force == "screen"


def require_general(state: State, action: str) -> None:
    if action not in state.leader().general:
        raise Illegal(f"{state.commander} has no `{action}` action at this level", "13")


def require_special(state: State, action: str) -> None:
    if not state.special(action):
        raise Illegal(f"{state.commander} cannot use a `{action}` action", "6.2.2")


def require_able(state: State, name: str, repairing: bool = False) -> None:
    """The ship is at sea and in a state to act."""
    ship = state.ships.get(name)
    if ship is None or not ship.position or ship.support:
        raise Illegal(f"{name} is not a warship of the task force", "6.2.2")
    if ship.force == "protected":
        raise Illegal(f"{name} is in the Protected Force, which has no actions", "4.1.6")
    if state.status(name) == "Unfit":
        raise Illegal(f"{name} is Unfit", "2.2.1")
    if not repairing and (state.suffers(name, "disabled") or state.suffers(name, "lose-action")):
        raise Illegal(f"damage stops {name} from acting", "6.2.4.5", "it may still `repair`")


def _require_grant(state: State, name: str) -> None:
    require_general(state, "ship-action")
    grants = (*state.turn.grants, name)
    if len(grants) > 2 or (len(grants) == 2 and state.flagship not in grants):
        raise Illegal("one ship and the flagship can each have one extra action a turn", "6.2.2")


def spend(
    state: State,
    action: Action,
    ships: Sequence[str] = (),
    commands: int = 0,
    flying: int = 0,
    special: str = "",
    skills: Collection[str] = (),
) -> Acted:
    """The cost of an action. `special` and `skills` are what `bonus` and `skill` may call on."""
    turn = state.turn
    if turn.closed:
        raise Illegal("a Slow redeployment ends the turn", "6.2.2", "put it last")
    grants = tuple(ships[:1]) if EXTRA in action.tags else ()
    fix = "add `extra` to spend a commander action, or put `try` first"
    for name in ships:
        require_able(state, name, action.verb == "repair")
        if name in grants:
            _require_grant(state, name)
        elif name in turn.acted:
            deck = (
                f", and {action.unit} needs it to {action.verb}"
                if action.verb in ("launch", "land")
                else ""
            )
            raise Illegal(f"{name} has used its action this turn{deck}", "6.2.2", fix)
        elif turn.step == "fast" and name == ships[0] and not is_fast(state, name):
            raise Illegal(f"{name} is Slow", "4.1.6", "order it under `slow`, or add `extra`")
    if BONUS in action.tags:
        require_special(state, special or "bonus")
    if SKILL in action.tags and not any(state.skill(action.unit, skill) for skill in skills):
        raise Illegal(f"{action.unit} has no skill left to expend on this", "2.2.4")
    commands += len(grants) + len({BONUS, REVENGE}.intersection(action.tags))
    if commands > state.commands_left():
        cause = f"{state.commander} has {state.commands_left()} actions to use now, not {commands}"
        later = turn.step == "fast" and state.commands(state.commander)[1]
        raise Illegal(cause, "6.2.2", "order it under `slow`" if later else "")
    own = tuple(name for name in ships if name not in grants)
    return Acted(action.line, own, commands, grants, (action.unit,) * flying, action.target)


def actions_left(state: State, name: str) -> int:
    return HELICOPTER_ACTIONS - state.turn.flying.count(name)


def require_flyable(state: State, name: str, actions: int) -> Helicopter:
    helicopter = next((h for h in state.embarked() if h.name == name), None)
    if helicopter is None:
        raise Illegal(f"{name} is not a helicopter of the task force", "6.2.2")
    if state.squadrons:
        raise Illegal("helicopters take no part in an air raid", "7.2.2")
    if state.status(name) == "Unfit":
        raise Illegal(f"{name} is Unfit", "2.2.1")
    if (left := actions_left(state, name)) < actions:
        cause = f"{name} has {left} of its {HELICOPTER_ACTIONS} actions left this turn"
        raise Illegal(cause, "2.2.2")
    return helicopter


def require_airborne(state: State, name: str, actions: int = 1) -> Helicopter:
    helicopter = require_flyable(state, name, actions)
    if not helicopter.cell:
        raise Illegal(f"{name} is on deck", "6.2.2", f"write `launch {name}` first")
    fast = is_fast(state, helicopter.host) or name in state.turn.launched
    if state.turn.step == "fast" and not fast:
        raise Illegal(f"{name} is as Slow as {helicopter.host}", "6.2.2", "order it under `slow`")
    return helicopter


def one_action(
    state: State, action: Action, special: str = "", skills: Collection[str] = (), actions: int = 1
) -> Acted:
    """The cost of an action that a ship or an airborne helicopter can do."""
    if action.unit not in state.box.helicopters:
        return spend(state, action, [action.unit], special=special, skills=skills)
    require_airborne(state, action.unit, actions)
    if EXTRA in action.tags:
        raise Illegal("only a ship can be given an extra action", "6.2.2")
    return spend(state, action, flying=actions, special=special)
