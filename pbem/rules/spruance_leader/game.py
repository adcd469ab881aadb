"""Spruance Leader, as the referee sees it."""

from pbem.core.events import Play
from pbem.core.game import Game
from pbem.resources import GAMES
from pbem.rules.spruance_leader.components import box
from pbem.rules.spruance_leader.events import battle, by_hand, campaign, flights, losses, raid
from pbem.rules.spruance_leader.orders.language import LANGUAGE
from pbem.rules.spruance_leader.orders.what_if import what_if
from pbem.rules.spruance_leader.players import at_random, commodore
from pbem.rules.spruance_leader.sequence import play
from pbem.rules.spruance_leader.state import start
from pbem.rules.spruance_leader.views import lookup
from pbem.rules.spruance_leader.views.pictures import board
from pbem.rules.spruance_leader.views.player_log import player_log
from pbem.rules.spruance_leader.views.position import position

GAME = Game(
    title="spruance-leader",
    name="Spruance Leader",
    folder=GAMES / "spruance-leader",
    rules=2,
    events=[
        kind
        for module in (campaign, battle, flights, losses, raid, by_hand)
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Play) and hasattr(kind, "topic")
    ],
    language=LANGUAGE,
    outline=box.outline,
    check=lambda created: start(created).box.check(),
    start=start,
    step=play,
    turn=lambda state: max(state.mission, 1),
    position=position,
    board=board,
    show=lookup.show,
    charts=lambda state: lookup.CHARTS,
    roster=player_log,
    players={"built-in": commodore.orders, "random": at_random.orders},
    options={str(name): what for name, what in box.OPTIONS.items()},
    odds=what_if,
    scripted=True,
)
