"""3rd Fleet, as the referee sees it."""

from collections.abc import Callable

from pbem.core.deferred import deferred
from pbem.core.game import Game, Player
from pbem.core.language import Language
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.third_fleet.corrections import correct_unit
from pbem.rules.third_fleet.events import EVENTS
from pbem.rules.third_fleet.options import OPTIONS
from pbem.rules.third_fleet.scenario import outline, own_tables
from pbem.rules.third_fleet.setup import start
from pbem.rules.third_fleet.state import State
from pbem.rules.third_fleet.views.position import board, position
from pbem.rules.third_fleet.views.roster import roster_of


@deferred
def _language() -> Language:
    from pbem.rules.third_fleet.language import LANGUAGE

    return LANGUAGE


@deferred
def _play() -> Callable[[Step[State]], None]:
    from pbem.rules.third_fleet.sequence import play

    return play


@deferred
def _what_if() -> Callable[[Words, Step[State], str], list[Odds]]:
    from pbem.rules.third_fleet.combat.odds import what_if

    return what_if


@deferred
def _admiral() -> Player:
    from pbem.rules.third_fleet.players.admiral import orders

    return orders


@deferred
def _at_random() -> Player:
    from pbem.rules.third_fleet.players.at_random import orders

    return orders


GAME = Game(
    title="third-fleet",
    name="3rd Fleet",
    rules=2,
    events=EVENTS,
    language=_language,
    outline=outline,
    start=start,
    step=_play,
    turn=lambda state: state.turn,
    position=position,
    board=board,
    roster=roster_of,
    players={"built-in": _admiral, "random": _at_random},
    options=OPTIONS,
    odds=_what_if,
    narration=["fleet/events.txt"],
    tables=own_tables,
    correct=correct_unit,
)
