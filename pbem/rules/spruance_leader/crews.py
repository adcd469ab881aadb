"""Stress, experience and promotion (2.2.1, 6.3.4 to 6.3.6)."""

from pbem.rules.spruance_leader.events.battle import SkillExpended
from pbem.rules.spruance_leader.events.campaign import Funded, Learned, Promoted, Stressed
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Ship


def stressed(state: State, name: str, change: int, why: str) -> list[Stressed]:
    """The event, unless nothing changes. Support ships take no stress (4.1.4.3)."""
    unit = state.unit(name)
    total = max(0, unit.stress + change)
    if total == unit.stress or unit.gone or (isinstance(unit, Ship) and unit.support):
        return []
    return [Stressed(name, total - unit.stress, total, state.status(name, change), why)]


def stress(step: Step, name: str, change: int, why: str) -> None:
    for event in stressed(step.state, name, change, why):
        step.record(event)


def expend(step: Step, name: str) -> None:
    """2.2.4: the ship has used its skill, which may work only once an encounter."""
    skill = step.state.ships[name].skill
    if step.state.box.skills[skill].expend:
        step.record(SkillExpended(name, skill))


def fund(step: Step, so: int, why: str) -> None:
    """Gain or lose SO. The balance stops at 0."""
    if change := max(so, -step.state.so):
        step.record(Funded(change, why))


def learn(step: Step, name: str, gain: int, why: str) -> None:
    unit = step.state.ranked(name)
    if gain and not unit.gone:
        step.record(Learned(name, gain, max(0, unit.xp + gain), why))


def promote(step: Step) -> None:
    """6.3.6: every unit at sea that has the XP goes up a level."""
    state = step.state
    for name in (*(ship.name for ship in state.warships()), state.commander):
        while not (unit := state.ranked(name)).gone:
            cost = state.promotion_cost(name)
            if not 0 < cost <= unit.xp:
                break
            step.record(Promoted(name, unit.level + 1, unit.xp - cost))
