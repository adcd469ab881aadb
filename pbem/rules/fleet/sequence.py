"""3.0: going from phase to phase."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from pbem.core.events import GameEnded
from pbem.core.step import Step
from pbem.rules.fleet.events import PhaseBegan
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.state import TIMES, FleetState, Time


class Phase(NamedTuple):
    name: str
    time: Time | Literal[""]  # empty for every turn
    play: Callable[[Step[Any]], bool | None]  # True while it has more steps
    needed: Callable[[Any], object] = lambda state: True
    on_turn: Callable[[Any, int], object] = lambda state, turn: True  # which may be the next


def flying(kind: MissionKind) -> Callable[[FleetState], bool]:
    return lambda state: any(m.kind == kind and not m.done for m in state.missions.values())


def using(*options: str) -> Callable[[FleetState], bool]:
    return lambda state: any(map(state.uses, options))


def play_phase(step: Step[Any], order: Sequence[Phase]) -> bool:
    """Play the next step of the phase under way. Whether it has more."""
    return any(phase.play(step) for phase in order if phase.name == step.state.phase)


def advance(
    step: Step[Any], order: Sequence[Phase], turns: int, verdict: Callable[[Any], GameEnded]
) -> None:
    """Begin the next phase that is needed, or end the game."""
    state = step.state
    following = order[["", *(phase.name for phase in order)].index(state.phase) :]
    for turn, phases in ((state.turn, following), (state.turn + 1, order)):
        if turn > turns:
            step.record(verdict(state))
            return
        for phase in phases:
            if (
                phase.time in ("", TIMES[turn % 3])
                and phase.needed(state)
                and phase.on_turn(state, turn)
            ):
                step.record(PhaseBegan(turn, phase.name))
                return
