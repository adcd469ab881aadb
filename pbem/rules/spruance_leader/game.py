"""Spruance Leader, as the referee sees it."""

from collections.abc import Callable

from pbem.core.deferred import deferred
from pbem.core.events import Play
from pbem.core.game import Game
from pbem.rules.spruance_leader import (
    aftermath,
    battle,
    battle_events,
    box,
    debriefing,
    events,
    forms,
    objective,
    pictures,
    raid_events,
    targets,
    transit,
    views,
)
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.language import LANGUAGE, what_if
from pbem.rules.spruance_leader.player_log import player_log
from pbem.rules.spruance_leader.state import start

# 3.1. Each stage returns the one that follows it.
STAGES: dict[str, Callable[[Table], str]] = {
    "opening": forms.opening,
    "mission": targets.begin_mission,
    "target": targets.select,
    "assembly": forms.assemble,
    "outfit": forms.outfit,
    "sailing": transit.sail,
    "transit": transit.advance,
    "area": transit.in_area,
    "fast": battle.fast,
    "enemy": battle.enemy_turn,
    "slow": battle.slow,
    "closing": aftermath.close,
    "objective": objective.attain,
    "debriefing": debriefing.debrief,
}


def play(step: Table) -> None:
    if stage := STAGES[step.state.stage](step):
        step.record(events.StageBegan(stage))


GAME = Game(
    title="spruance-leader",
    name="Spruance Leader",
    rules=1,
    events=[
        kind
        for module in (events, battle_events, raid_events)
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Play) and hasattr(kind, "topic")
    ],
    language=LANGUAGE,
    outline=box.outline,
    start=start,
    step=play,
    turn=lambda state: max(state.mission, 1),
    position=views.position,
    board=pictures.board,
    roster=player_log,
    players={
        "built-in": deferred(f"{__package__}.players.commodore", "orders"),
        "random": deferred(f"{__package__}.players.at_random", "orders"),
    },
    options=box.OPTIONS,
    odds=what_if,
    scripted=True,
)
