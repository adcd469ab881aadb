"""Sixth Fleet, as the referee sees it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from pbem.core.game import LEVELS, Game
from pbem.resources import GAMES
from pbem.rules.fleet.corrections import correct, read_correction
from pbem.rules.sixth_fleet import scenario, setup
from pbem.rules.sixth_fleet.advanced.neutrality import NATIONS
from pbem.rules.sixth_fleet.combat.resolution import what_if
from pbem.rules.sixth_fleet.events import EVENTS
from pbem.rules.sixth_fleet.language import LANGUAGE
from pbem.rules.sixth_fleet.options import OPTIONS
from pbem.rules.sixth_fleet.players import at_random
from pbem.rules.sixth_fleet.scenario_check import check
from pbem.rules.sixth_fleet.sequence import play
from pbem.rules.sixth_fleet.views.position import board, charts, motion, position, show
from pbem.rules.sixth_fleet.views.roster import roster


def _built_in(level: str, *asked: Any) -> Iterable[str]:
    # A game between two people never loads its opponent.
    from pbem.rules.sixth_fleet.players.doctrine import orders

    return orders(level, *asked)


GAME = Game(
    title="sixth-fleet",
    name="Sixth Fleet",
    folder=GAMES / "sixth-fleet",
    rules=3,
    events=EVENTS,
    language=LANGUAGE,
    outline=scenario.outline,
    start=setup.start,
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
    synonyms=scenario.SYNONYMS,
    check=check,
    tables=setup.own_tables,
    odds=what_if,
    read_correction=read_correction,
    correct=correct,
    narration=["fleet/events.txt"],
)
