"""6.2.2 Repairing damage."""

from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.actions.costs import spend
from pbem.rules.spruance_leader.actions.modifiers import bonus_modifier, skill_modifier
from pbem.rules.spruance_leader.dice import card_roll
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events import losses
from pbem.rules.spruance_leader.odds import odds_of, ways_of
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Harm

REPAIRS = ("disabled", "weapons", "radar", "sonar", "degraded")  # in the order they are tried
_WORDS = ("fails", "repaired")


def _harm(state: State, action: Action) -> Harm:
    damage = [harm for harm in state.ships[action.unit].damage if harm.repairable]
    for effect in action.words or (*REPAIRS, "lose-action"):
        if found := next((harm for harm in damage if effect in harm.effects), None):
            return found
    raise Illegal(f"{action.unit} has no such repairable damage", "6.2.2")


def cost(state: State, action: Action) -> e.Acted:
    acted = spend(state, action, [action.unit], special="repair", skills=["Engineer"])
    _harm(state, action)
    return acted


def _modifiers(state: State, action: Action) -> list[Modifier]:
    return [skill_modifier(state, action, "Engineer"), bonus_modifier(state, action, "repair")]


def odds(state: State, action: Action) -> list[Odds]:
    ways = ways_of(state.level(action.unit).ladder("repair"), _modifiers(state, action))
    return [odds_of(f"{action.unit} ({_harm(state, action).effect})", ways, _WORDS.__getitem__)]


def perform(step: Step, action: Action) -> None:
    state = step.state
    card, harm = state.level(action.unit), _harm(state, action)
    purpose = f"{action.unit} repairs ({harm.effect})"
    step.preview(lambda: odds(state, action))
    step.unsettle()
    if card_roll(step, purpose, "6.2.2", card, "repair", _WORDS, _modifiers(state, action)):
        step.record(losses.Mended(action.unit, harm))
