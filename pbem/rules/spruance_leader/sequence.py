"""3.1 The sequence of play."""

from collections.abc import Callable

from pbem.rules.spruance_leader.campaign import (
    debriefing,
    objective,
    opening,
    outfit,
    targets,
    transit,
)
from pbem.rules.spruance_leader.encounter import aftermath, battle
from pbem.rules.spruance_leader.events.campaign import StageBegan
from pbem.rules.spruance_leader.state import Stage, Step

# Each stage returns the one that follows it, or "" when the campaign is over.
STAGES: dict[Stage, Callable[[Step], Stage]] = {
    "opening": opening.begin_campaign,
    "mission": targets.begin_mission,
    "target": targets.select,
    "assembly": outfit.assemble,
    "outfit": outfit.fit_out,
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


def play(step: Step) -> None:
    if stage := STAGES[step.state.stage](step):
        step.record(StageBegan(stage))
