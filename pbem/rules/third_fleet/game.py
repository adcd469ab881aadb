"""3rd Fleet, as the referee sees it."""

from pbem.core.deferred import deferred
from pbem.core.game import Game
from pbem.rules.third_fleet.corrections import correct_unit
from pbem.rules.third_fleet.events import EVENTS
from pbem.rules.third_fleet.options import OPTIONS
from pbem.rules.third_fleet.scenario import outline, own_tables
from pbem.rules.third_fleet.setup import start
from pbem.rules.third_fleet.views.position import board, position
from pbem.rules.third_fleet.views.roster import roster_of

GAME = Game(
    title="third-fleet",
    name="3rd Fleet",
    rules=1,
    events=EVENTS,
    language=deferred(f"{__package__}.language", "LANGUAGE"),
    outline=outline,
    start=start,
    step=deferred(f"{__package__}.sequence", "play"),
    turn=lambda state: state.turn,
    position=position,
    board=board,
    roster=roster_of,
    players={
        "built-in": deferred(f"{__package__}.players.admiral", "orders"),
        "random": deferred(f"{__package__}.players.at_random", "orders"),
    },
    options=OPTIONS,
    odds=deferred(f"{__package__}.combat.odds", "what_if"),
    narration=["fleet/events.txt"],
    tables=own_tables,
    correct=correct_unit,
)
