"""`odds` questions, which are answered on a copy of the position."""

from collections.abc import Iterator

from pbem.core.errors import Illegal, NoGround
from pbem.core.state import clone
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions import suppose
from pbem.rules.spruance_leader.orders.action_orders import read_action
from pbem.rules.spruance_leader.state import State, Step


def _facts(words: Words) -> Iterator[tuple[str, int]]:
    """Take `level N` and `range N` out of the words, wherever they stand."""
    rest = []
    while words:
        if fact := words.accept("level", "range"):
            yield fact, words.number(f"a {fact}")
        else:
            rest.append(words.next(""))
    words.restore(rest)


def what_if(words: Words, step: Step, side: str) -> list[Odds]:
    """`odds fire ... [level N] [range N]`: as if the action and the rounds were there to use."""
    state: State = clone(step.state)
    facts = dict(_facts(words))
    verb = words.one_of("an action with odds", ("detect", "fire", "search"))
    order = read_action(verb, words, state)
    if not (order.target or state.present() or state.squadrons):
        fix = "name an enemy card or class, as in `odds fire 2 Harpoon at Udaloy with Spruance`"
        raise Illegal("no enemy is in sight", "6.2", fix)
    edge = state.box.display.edge
    if not 1 <= facts.get("range", 1) <= edge:
        raise Illegal(f"the range is from 1 to {edge}", "13")
    if odds := suppose.odds(state, order, facts.get("level"), facts.get("range")):
        return odds
    raise NoGround("there is no such enemy in reach", "6.2.2")
