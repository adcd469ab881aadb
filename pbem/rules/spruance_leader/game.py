"""Spruance Leader, as the referee sees it."""

from collections.abc import Callable, Sequence

from pbem.core.deferred import deferred
from pbem.core.events import Play
from pbem.core.game import Game, Player
from pbem.core.language import Language
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.spruance_leader.components import box
from pbem.rules.spruance_leader.events import battle, campaign, raid
from pbem.rules.spruance_leader.state import State, start
from pbem.rules.spruance_leader.views.pictures import board
from pbem.rules.spruance_leader.views.player_log import player_log
from pbem.rules.spruance_leader.views.position import position


@deferred
def _language() -> Language:
    from pbem.rules.spruance_leader.orders.language import LANGUAGE

    return LANGUAGE


@deferred
def _play() -> Callable[[Step[State]], None]:
    from pbem.rules.spruance_leader.sequence import play

    return play


@deferred
def _commodore() -> Player:
    from pbem.rules.spruance_leader.players.commodore import orders

    return orders


@deferred
def _at_random() -> Player:
    from pbem.rules.spruance_leader.players.at_random import orders

    return orders


@deferred
def _what_if() -> Callable[[Words, Step[State], str], Sequence[Odds]]:
    from pbem.rules.spruance_leader.orders.what_if import what_if

    return what_if


GAME = Game(
    title="spruance-leader",
    name="Spruance Leader",
    rules=1,
    events=[
        kind
        for module in (campaign, battle, raid)
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Play) and hasattr(kind, "topic")
    ],
    language=_language,
    outline=box.outline,
    start=start,
    step=_play,
    turn=lambda state: max(state.mission, 1),
    position=position,
    board=board,
    roster=player_log,
    players={
        "built-in": _commodore,
        "random": _at_random,
    },
    options=box.OPTIONS,
    odds=_what_if,
    scripted=True,
)
