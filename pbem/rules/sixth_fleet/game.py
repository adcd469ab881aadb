"""Sixth Fleet, as the referee sees it."""

from collections.abc import Callable

from pbem.core.deferred import deferred
from pbem.core.game import Game, Player
from pbem.core.language import Language
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet.corrections import correct
from pbem.rules.sixth_fleet import scenario, setup
from pbem.rules.sixth_fleet.events import EVENTS
from pbem.rules.sixth_fleet.options import OPTIONS
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.views.position import board, position
from pbem.rules.sixth_fleet.views.roster import roster


@deferred
def _language() -> Language:
    from pbem.rules.sixth_fleet.language import LANGUAGE

    return LANGUAGE


@deferred
def _play() -> Callable[[Step[State]], None]:
    from pbem.rules.sixth_fleet.sequence import play

    return play


@deferred
def _what_if() -> Callable[[Words, Step[State], str], list[Odds]]:
    from pbem.rules.sixth_fleet.combat.what_if import what_if

    return what_if


@deferred
def _admiral() -> Player:
    from pbem.rules.sixth_fleet.players.admiral import orders

    return orders


@deferred
def _at_random() -> Player:
    from pbem.rules.sixth_fleet.players.at_random import orders

    return orders


GAME = Game(
    title="sixth-fleet",
    name="Sixth Fleet",
    rules=2,
    events=EVENTS,
    language=_language,
    outline=scenario.outline,
    start=setup.start,
    step=_play,
    turn=lambda state: state.turn,
    position=position,
    board=board,
    roster=roster,
    players={"built-in": _admiral, "random": _at_random},
    options=OPTIONS,
    tables=setup.tables_for,
    odds=_what_if,
    correct=correct,
    narration=["fleet/events.txt"],
)
