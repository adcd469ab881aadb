"""What is to be left undone: `Scott holds fire`, `no fast actions`, `don't resupply`."""

from pbem.core.errors import Ambiguous, Unreadable
from pbem.rules.spruance_leader.components.cards import TLAM
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.clauses import UNITS, Clause
from pbem.rules.spruance_leader.talk.words import HOLD, Token

_TARGET = Token("tag", "target")
_UNTIL, _SLOW = Token("tag", "until"), Token("verb", "slow")

# The order that turns each thing down. What happens only if it is ordered needs none.
_DECLINED = {
    "resupply": ["resupply none"],
    "rescue": ["rescue none"],
    "strike": ["strike none"],
    TLAM: ["strike none"],
    "deploy": ["deploy none"],
    "changes": ["deploy none"],
    "defend": ["defend none"],
    "shuffle": ["events keep"],
    "r&r": [],
}


def denial(state: State, clause: Clause, alone: bool) -> list[str]:
    """The orders for a clause that holds something back. Any that is not plain is refused.

    Fire that is held beside another order does not end the step.
    """
    if clause.count(HOLD) > 1:
        raise Ambiguous("one denial could undo the other", fix="write only what is to be done")
    if clause == [HOLD, Token("verb", "fire")] and state.fight and not alone:
        return []
    words = clause.without(HOLD, Token("weak", "take"), Token("weak", "use"))
    whole = {"changes", "fast", "slow"} & set(words.values("verb"))  # `no fast moves`
    words = words.without("weak") if whole else words
    put_off = _UNTIL in words[-2:] or Token("verb", "fast") in words
    if words[-1:] == [_SLOW] and put_off and state.stage == "fast":
        words = words.without(_UNTIL, _SLOW)
    denied = list(dict.fromkeys(token.value for token in words))
    if len(denied) == 1 and denied[0] in _DECLINED:
        return _DECLINED[denied[0]] if state.area or denied != ["changes"] else []
    if denied in (["fight"], ["engage"]) and state.stage not in ("fast", "slow"):
        return ["decline"]
    if state.stage == "target" and words and not words.without("it", "number", _TARGET):
        return []  # A card that is turned down needs no order.
    goes = words.without(Token("verb", "sail"), Token("weak", "move"), Token("verb", "rest"))
    if state.stage == "outfit" and goes and goes != words and not goes.without("ship"):
        return [goes.line("form port")]  # `Scott does not sail`
    if not words and state.stage == "mission":
        return ["rest"]
    words = words.without(Token("verb", "fire")) if words[-1:] == [("verb", "fire")] else words
    steps, named = words.values("verb"), words.values("ship", "helicopter")
    own = {*state.ships, *state.helicopters}.issuperset(named)
    if own and not words.without("verb", "others", *UNITS) and steps in ([], ["fast"], ["slow"]):
        if state.squadrons and not (named or steps or words.values("others")):
            return ["raid none"]
        if state.fight and not state.squadrons:
            return [*steps, "try none" if named else "done"]
    fix = "leave out what is not to be done, or write `pass`"
    raise Unreadable("cannot tell what is to be left undone", fix=fix)
