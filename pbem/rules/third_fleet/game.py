"""3rd Fleet, as the referee sees it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from pbem.core.game import LEVELS, Game
from pbem.resources import GAMES
from pbem.rules.fleet.corrections import read_correction
from pbem.rules.third_fleet.combat.odds import what_if
from pbem.rules.third_fleet.corrections import correct_unit
from pbem.rules.third_fleet.events import EVENTS
from pbem.rules.third_fleet.language import LANGUAGE
from pbem.rules.third_fleet.options import OPTIONS
from pbem.rules.third_fleet.players import at_random
from pbem.rules.third_fleet.scenario import SYNONYMS, outline, own_tables
from pbem.rules.third_fleet.scenario_check import check
from pbem.rules.third_fleet.sequence import play
from pbem.rules.third_fleet.setup import start
from pbem.rules.third_fleet.views.position import NATIONS, board, charts, motion, position, show
from pbem.rules.third_fleet.views.roster import roster


def _built_in(level: str, *asked: Any) -> Iterable[str]:
    # A game between two people never loads its opponent.
    from pbem.rules.third_fleet.players.doctrine import orders

    return orders(level, *asked)


GAME = Game(
    title="third-fleet",
    name="3rd Fleet",
    folder=GAMES / "third-fleet",
    rules=3,
    events=EVENTS,
    language=LANGUAGE,
    outline=outline,
    start=start,
    step=play,
    turn=lambda state: state.turn,
    position=position,
    board=board,
    motion=motion,
    show=show,
    charts=charts,
    nations=NATIONS,
    roster=roster,
    players={name: partial(_built_in, name) for name in LEVELS} | {"random": at_random.orders},
    options=OPTIONS,
    synonyms=SYNONYMS,
    odds=what_if,
    narration=["fleet/events.txt"],
    tables=own_tables,
    check=check,
    read_correction=read_correction,
    correct=correct_unit,
)
