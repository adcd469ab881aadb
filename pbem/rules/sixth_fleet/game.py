"""Sixth Fleet, as the referee sees it."""

from pbem.core.game import Game
from pbem.resources import GAMES
from pbem.rules.fleet.corrections import correct
from pbem.rules.sixth_fleet import scenario, setup
from pbem.rules.sixth_fleet.combat.what_if import what_if
from pbem.rules.sixth_fleet.events import EVENTS
from pbem.rules.sixth_fleet.language import LANGUAGE
from pbem.rules.sixth_fleet.options import OPTIONS
from pbem.rules.sixth_fleet.players import admiral, at_random
from pbem.rules.sixth_fleet.sequence import play
from pbem.rules.sixth_fleet.views.position import board, position
from pbem.rules.sixth_fleet.views.roster import roster

GAME = Game(
    title="sixth-fleet",
    name="Sixth Fleet",
    folder=GAMES / "sixth-fleet",
    rules=2,
    events=EVENTS,
    language=LANGUAGE,
    outline=scenario.outline,
    start=setup.start,
    step=play,
    turn=lambda state: state.turn,
    position=position,
    board=board,
    roster=roster,
    players={"built-in": admiral.orders, "random": at_random.orders},
    options=OPTIONS,
    tables=setup.tables_for,
    odds=what_if,
    correct=correct,
    narration=["fleet/events.txt"],
)
