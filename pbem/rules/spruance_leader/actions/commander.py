"""6.2.2 The commander's own actions, and the skill that works like a speech."""

from functools import partial

from pbem.core.errors import Illegal
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.actions.costs import require_general, require_special, spend
from pbem.rules.spruance_leader.campaign.formation import arrange
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.crews import stress
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events.campaign import Deployed
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import force_of

# Counters go the opposite way to the task force.
WAYS = {"closer": "inward", "away": "outward", "left": "right", "right": "left"}


def move_cost(state: State, action: Action) -> e.Acted:
    require_general(state, "move")
    if state.turn.moved:
        raise Illegal("the task force moves once a turn", "13")
    if action.words[0] in ("left", "right") and state.fight and state.fight.turned:
        raise Illegal("the task force turns once an encounter", "6.2.2")
    return spend(state, action, commands=1)


def shifted(state: State, move: Action, cell: str) -> str:
    """Where a move puts a counter. Nothing comes closer than range 1, and "" is past the edge."""
    link = WAYS[move.words[0]]
    beyond = cell if cell == FORCE else getattr(state.box.display.cells[cell], link)
    return beyond or (cell if link == "inward" else "")


def move(step: Step, action: Action) -> None:
    state, shift = step.state, partial(shifted, step.state, action)
    cells = {enemy.name: shift(enemy.cell) for enemy in state.present()}
    cells |= {h.name: shift(h.cell) or h.cell for h in state.embarked() if h.cell}
    buoys = tuple((shift(cell), deep) for cell, deep in state.buoys if shift(cell))
    neutrals = tuple(filter(None, map(shift, state.neutrals)))
    staying = {name: cell for name, cell in cells.items() if cell}
    step.record(e.ForceMoved(action.words[0], staying, buoys, neutrals))
    for name in cells:
        if name not in staying:
            step.record(
                e.EnemyGone(
                    name, state.label(name), "escaped", state.must_stay(state.enemies[name])
                )
            )


def redeploy_cost(state: State, action: Action) -> e.Acted:
    require_general(state, "redeploy")
    if state.turn.step == "fast" and state.turn.begun:
        raise Illegal("redeployment comes first in a Fast step, or last in a Slow one", "6.2.2")
    positions = arrange(state, action.words, engaged=True)
    if not positions:
        raise Illegal("no ship would change position", "6.2.2")
    for name, position in positions.items():
        if state.ships[name].rescuing:
            raise Illegal(f"{name} is rescuing a crew", "6.2.2")
        if force_of(position) == "protected" and state.status(name) == "Okay":
            raise Illegal(f"{name} is not Shaken or Unfit, so cannot be withdrawn", "6.2.2")
    return spend(state, action, commands=1)


def redeploy(step: Step, action: Action) -> None:
    positions = arrange(step.state, action.words, engaged=True)
    step.record(Deployed(positions, "redeployment"))
    for name in positions:
        stress(step, name, 1, "redeployment")
    if step.state.turn.step != "fast":
        step.record(e.TurnClosed())


def maneuver_cost(state: State, action: Action) -> e.Acted:
    require_special(state, "maneuver")
    return spend(state, action, commands=1)


def maneuver(step: Step, action: Action) -> None:
    step.record(e.Faded(step.state.special("maneuver"), both_sides=False))


def _require_shaken(state: State, name: str) -> None:
    if name not in (ship.name for ship in state.warships()) or state.status(name) != "Shaken":
        raise Illegal(f"{name} is not a Shaken ship of the task force", "6.2.2")


def speech_cost(state: State, action: Action) -> e.Acted:
    require_special(state, "speech")
    _require_shaken(state, action.unit)
    return spend(state, action, commands=2)


def speech(step: Step, action: Action) -> None:
    stress(step, action.unit, -step.state.special("speech"), "an inspirational speech")


def calm_cost(state: State, action: Action) -> e.Acted:
    """2.2.4: the skill takes no action."""
    _require_shaken(state, action.unit)
    if not state.skill(action.unit, "-2 Stress"):
        raise Illegal(f"{action.unit} has no -2 Stress skill to expend", "2.2.4")
    return e.Acted(action.line)


def calm(step: Step, action: Action) -> None:
    stress(step, action.unit, -step.state.box.skills["-2 Stress"].value, "its skill")
