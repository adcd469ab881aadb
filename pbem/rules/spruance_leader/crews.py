"""Stress, experience and promotion (2.2.1, 6.3.4 to 6.3.6)."""

from pbem.rules.spruance_leader.battle_events import SkillExpended
from pbem.rules.spruance_leader.cards import LEVELS
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.events import Funded, Learned, Promoted, Stressed
from pbem.rules.spruance_leader.state import Commander, Ship, State


def stressed(state: State, name: str, change: int, why: str) -> list[Stressed]:
    """The event, unless nothing changes. Support ships take no stress (4.1.4.3)."""
    unit = state.unit(name)
    total = max(0, unit.stress + change)
    if total == unit.stress or unit.gone or (isinstance(unit, Ship) and unit.support):
        return []
    return [Stressed(name, total - unit.stress, total, state.status(name, change), why)]


def stress(step: Table, name: str, change: int, why: str) -> None:
    for event in stressed(step.state, name, change, why):
        step.record(event)


def expend(step: Table, name: str) -> None:
    """2.2.4: the ship has used its skill, which may work only once an encounter."""
    skill = step.state.ships[name].skill
    if step.state.box.skills[skill].expend:
        step.record(SkillExpended(name, skill))


def fund(step: Table, so: int, why: str) -> None:
    """The balance stops at 0."""
    if change := max(so, -step.state.so):
        step.record(Funded(change, why))


def _learner(state: State, name: str) -> Ship | Commander:
    return state.ships.get(name) or state.commanders[name]


def learn(step: Table, name: str, gain: int, why: str) -> None:
    unit = _learner(step.state, name)
    if gain and not unit.gone:
        step.record(Learned(name, gain, max(0, unit.xp + gain), why))


def promotion_cost(state: State, name: str) -> int:
    """0 at the highest level."""
    if _learner(state, name).level == len(LEVELS) - 1:
        return 0
    card = state.level(name) if name in state.ships else state.leader(name)
    return max(1, card.xp - state.skill(name, "Training"))


def promote(step: Table) -> None:
    """6.3.6."""
    state = step.state
    for name in (*(ship.name for ship in state.warships()), state.commander):
        while not (unit := _learner(state, name)).gone:
            cost = promotion_cost(state, name)
            if not 0 < cost <= unit.xp:
                break
            step.record(Promoted(name, unit.level + 1, unit.xp - cost))
