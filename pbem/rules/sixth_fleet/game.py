"""Sixth Fleet, as the referee sees it."""

from collections.abc import Iterable
from importlib import import_module
from random import Random
from typing import Any

from pbem.core.game import Game, Player
from pbem.core.questions import AnyQuestion
from pbem.rules.sixth_fleet import scenario, sequence, setup, views
from pbem.rules.sixth_fleet.events import EVENTS
from pbem.rules.sixth_fleet.language import LANGUAGE
from pbem.rules.sixth_fleet.what_if import what_if


def _player(module: str) -> Player:
    def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterable[str]:
        player: Player = import_module(f"{__package__}.players.{module}").orders
        return player(question, rng, memo)

    return orders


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
    players={"built-in": _player("admiral"), "random": _player("at_random")},
    options=setup.OPTIONS,
    odds=what_if,
    narration=["fleet/events.txt"],
)
