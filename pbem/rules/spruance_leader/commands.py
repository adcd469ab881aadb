"""6.2.2 Repairs, and the commander's own actions."""

from pbem.core.errors import Illegal
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader import deeds
from pbem.rules.spruance_leader.crews import stress
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.dice import Table, ladder_roll
from pbem.rules.spruance_leader.display import FORCE
from pbem.rules.spruance_leader.events import Deployed
from pbem.rules.spruance_leader.formation import arrange
from pbem.rules.spruance_leader.state import FAST, OKAY, PROTECTED, SHAKEN, Harm, State, force_of

# Counters go the opposite way to the task force.
WAYS = {"closer": "inward", "away": "outward", "left": "right", "right": "left"}
REPAIRS = ("disabled", "weapons", "radar", "sonar", "degraded")  # in the order they are tried


def _harm(state: State, deed: Deed) -> Harm:
    damage = [harm for harm in state.ships[deed.unit].damage if harm.repairable]
    for effect in deed.words or (*REPAIRS, "lose-action"):
        if found := next((harm for harm in damage if harm.effect == effect), None):
            return found
    raise Illegal(f"{deed.unit} has no such repairable damage", "6.2.2")


def repair_cost(state: State, deed: Deed) -> e.Acted:
    acted = deeds.spend(state, deed, [deed.unit], special="repair", skills=["Engineer"])
    _harm(state, deed)
    return acted


def repair(step: Table, deed: Deed) -> None:
    state = step.state
    card, harm = state.level(deed.unit), _harm(state, deed)
    modifiers = [
        deeds.skill_modifier(state, deed, "Engineer"),
        deeds.bonus_modifier(state, deed, "repair"),
    ]
    purpose, words = f"{deed.unit} repairs ({harm.effect})", ("fails", "repaired")
    step.unsettle()
    if ladder_roll(step, purpose, "6.2.2", (card.repair,), words, modifiers, card.source("repair")):
        step.record(e.Mended(deed.unit, harm))


def move_cost(state: State, deed: Deed) -> e.Acted:
    deeds.require_general(state, "move")
    if state.turn.moved:
        raise Illegal("the task force moves once a turn", "13")
    if deed.words[0] in ("left", "right") and state.fight and state.fight.turned:
        raise Illegal("the task force turns once an encounter", "6.2.2")
    return deeds.spend(state, deed, commands=1)


def move(step: Table, deed: Deed) -> None:
    state, link = step.state, WAYS[deed.words[0]]

    def shifted(cell: str) -> str:
        """Empty past the edge. Nothing comes closer than range 1."""
        beyond = cell if cell == FORCE else getattr(state.box.display.cells[cell], link)
        return beyond or (cell if link == "inward" else "")

    cells = {enemy.name: shifted(enemy.cell) for enemy in state.present()}
    cells |= {h.name: shifted(h.cell) or h.cell for h in state.embarked() if h.cell}
    buoys = tuple((shifted(cell), deep) for cell, deep in state.buoys if shifted(cell))
    neutrals = tuple(filter(None, map(shifted, state.neutrals)))
    staying = {name: cell for name, cell in cells.items() if cell}
    step.record(e.ForceMoved(deed.words[0], staying, buoys, neutrals))
    for name in cells:
        if name not in staying:
            step.record(e.EnemyGone(name, state.label(name), "escaped"))


def redeploy_cost(state: State, deed: Deed) -> e.Acted:
    deeds.require_general(state, "redeploy")
    if state.turn.step == FAST and state.turn.begun:
        raise Illegal("redeployment comes first in a Fast step, or last in a Slow one", "6.2.2")
    positions = arrange(state, deed.words, engaged=True)
    if not positions:
        raise Illegal("no ship would change position", "6.2.2")
    for name, position in positions.items():
        if state.ships[name].rescuing:
            raise Illegal(f"{name} is rescuing a crew", "6.2.2")
        if force_of(position) == PROTECTED and state.status(name) == OKAY:
            raise Illegal(f"{name} is not Shaken or Unfit, so cannot be withdrawn", "6.2.2")
    return deeds.spend(state, deed, commands=1)


def redeploy(step: Table, deed: Deed) -> None:
    positions = arrange(step.state, deed.words, engaged=True)
    step.record(Deployed(positions, "redeployment"))
    for name in positions:
        stress(step, name, 1, "redeployment")
    if step.state.turn.step != FAST:
        step.record(e.TurnClosed())


def maneuver_cost(state: State, deed: Deed) -> e.Acted:
    deeds.require_special(state, "maneuver")
    return deeds.spend(state, deed, commands=1)


def maneuver(step: Table, deed: Deed) -> None:
    step.record(e.Faded(step.state.special("maneuver"), both_sides=False))


def _require_shaken(state: State, name: str) -> None:
    if name not in (ship.name for ship in state.warships()) or state.status(name) != SHAKEN:
        raise Illegal(f"{name} is not a Shaken ship of the task force", "6.2.2")


def speech_cost(state: State, deed: Deed) -> e.Acted:
    deeds.require_special(state, "speech")
    _require_shaken(state, deed.unit)
    return deeds.spend(state, deed, commands=2)


def speech(step: Table, deed: Deed) -> None:
    stress(step, deed.unit, -step.state.special("speech"), "an inspirational speech")


def calm_cost(state: State, deed: Deed) -> e.Acted:
    """2.2.4: the skill takes no action."""
    _require_shaken(state, deed.unit)
    if not state.skill(deed.unit, "-2 Stress"):
        raise Illegal(f"{deed.unit} has no -2 Stress skill to expend", "2.2.4")
    return e.Acted(deed.line)


def calm(step: Table, deed: Deed) -> None:
    stress(step, deed.unit, -step.state.box.skills["-2 Stress"].value, "its skill")
