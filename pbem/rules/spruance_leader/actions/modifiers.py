"""6.2.2 The modifiers that several kinds of roll share."""

from pbem.core.events import Modifier
from pbem.rules.spruance_leader.actions.action import BONUS, SKILL, Action
from pbem.rules.spruance_leader.components.cards import FOCUSES
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Enemy


def crew_modifiers(state: State, unit: str, kind: str) -> list[Modifier]:
    """2.2.1 and 10.3: what a crew adds against ships, subs or aircraft."""
    status = state.status(unit)
    skill = getattr(state.crew(unit), kind if status == "Okay" else f"shaken_{kind}")
    modifiers = [Modifier(skill, f"{status} crew", "2.2.1")]
    if ship := state.ships.get(unit):
        modifiers.append(Modifier(-state.suffers(unit, "degraded"), "own damage", "6.2.4.5"))
        if ship.focus:
            modifiers.append(Modifier(1 if FOCUSES[ship.focus] == kind else -1, "focus", "10.3"))
    return modifiers


def skill_modifier(state: State, action: Action, skill: str) -> Modifier:
    return Modifier(state.skill(action.unit, skill, SKILL in action.tags), skill, "2.2.4")


def bonus_modifier(state: State, action: Action, special: str) -> Modifier:
    return Modifier(state.special(special) if BONUS in action.tags else 0, "commander", "6.2.2")


def range_modifier(state: State, distance: int) -> Modifier:
    return Modifier(state.box.display.modifier(distance), f"range {distance}", "6.2.2")


def distance(state: State, unit: str, cell: str) -> int:
    """The range from a ship or a helicopter to a cell."""
    if helicopter := state.helicopters.get(unit):
        return state.box.display.distance(helicopter.cell, cell)
    return state.box.display.range(cell)


def level_modifier(enemy: Enemy) -> Modifier:
    return Modifier(enemy.level or 0, "detection level", "6.2.2")
