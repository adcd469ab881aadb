"""Sixth Fleet, as the referee sees it."""

from pbem.core.deferred import deferred
from pbem.core.game import Game
from pbem.rules.fleet.corrections import correct
from pbem.rules.sixth_fleet import scenario, setup
from pbem.rules.sixth_fleet.events import EVENTS
from pbem.rules.sixth_fleet.options import OPTIONS
from pbem.rules.sixth_fleet.views.position import board, position, roster

GAME = Game(
    title="sixth-fleet",
    name="Sixth Fleet",
    rules=1,
    events=EVENTS,
    language=deferred(f"{__package__}.language", "LANGUAGE"),
    outline=scenario.outline,
    start=setup.start,
    step=deferred(f"{__package__}.sequence", "play"),
    turn=lambda state: state.turn,
    position=position,
    board=board,
    roster=roster,
    players={
        "built-in": deferred(f"{__package__}.players.admiral", "orders"),
        "random": deferred(f"{__package__}.players.at_random", "orders"),
    },
    options=OPTIONS,
    tables=setup.tables_for,
    odds=deferred(f"{__package__}.combat.what_if", "what_if"),
    correct=correct,
    narration=["fleet/events.txt"],
)
