"""Sixth Fleet, as the referee sees it."""

from pbem.core.game import Game
from pbem.rules.fleet.corrections import correct
from pbem.rules.fleet.players import lazy
from pbem.rules.sixth_fleet import scenario, sequence, setup, views
from pbem.rules.sixth_fleet.events import EVENTS
from pbem.rules.sixth_fleet.language import LANGUAGE
from pbem.rules.sixth_fleet.options import OPTIONS
from pbem.rules.sixth_fleet.what_if import what_if

GAME = Game(
    title="sixth-fleet",
    name="Sixth Fleet",
    rules=1,
    events=EVENTS,
    language=LANGUAGE,
    outline=scenario.outline,
    start=setup.start,
    step=sequence.play,
    turn=lambda state: state.turn,
    position=views.position,
    board=views.board,
    roster=views.roster,
    players={
        "built-in": lazy(f"{__package__}.players.admiral"),
        "random": lazy(f"{__package__}.players.at_random"),
    },
    options=OPTIONS,
    tables=setup.tables_for,
    odds=what_if,
    correct=correct,
    narration=["fleet/events.txt"],
)
