"""`odds` questions."""

from pbem.core.errors import Illegal
from pbem.core.state import clone
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions import attacks, detection, procedures, search
from pbem.rules.spruance_leader.actions.weapons import SALVO
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.action_orders import read_action
from pbem.rules.spruance_leader.state import Step, Turn


def what_if(words: Words, step: Step, side: str) -> list[Odds]:
    """`odds fire ... [level N]`: as if the action and the rounds were there to use."""
    if not (step.state.squadrons or step.state.counter):
        raise Illegal("odds can be worked out only during an encounter", "6.2")
    state, typed, level = clone(step.state), words.rest(), None
    if len(typed) > 2 and typed[-2].casefold() == "level":
        level = min(Words(typed.pop()).number("a detection level"), 3)
        typed.pop()
    rest = Words(" ".join(typed))
    order = read_action(
        rest.one_of("an action with odds", ("detect", "fire", "search")), rest, state
    )
    state.turn = Turn("slow", bloodied=state.turn.bloodied)
    for enemy in state.present():
        if level is not None or (enemy.level is None and order.verb == "fire"):
            state.change(enemy.name, level=1 if level is None else level)
    if order.unit and order.weapon:
        key = order.unit, order.weapon
        state.loaded[key] = phrases.MOST + state.fired.get(key, 0)
        if order.unit in state.helicopters:
            state.change(order.unit, load=(order.weapon,) * SALVO)
    action, trial = procedures.resolve(state, order), Step(step.game, state)
    if action.verb == "detect":
        return detection.odds(trial, detection.look_of(state, action))
    return (attacks.odds if action.verb == "fire" else search.odds)(trial, action)
