"""19.5 The political ramifications of nuclear weapons."""

from pbem.core.step import Step
from pbem.rules.fleet.events import FirstUse
from pbem.rules.sixth_fleet.advanced.events import Aligned, BasesClosed, Scored
from pbem.rules.sixth_fleet.advanced.neutrality import neutrals, roll_alignment
from pbem.rules.sixth_fleet.combat.damage import remove
from pbem.rules.sixth_fleet.scenario import SOVIET, US
from pbem.rules.sixth_fleet.state import State

PENALTY = {US: 50, SOVIET: 40}
_SHIFT = {US: 1, SOVIET: -1}
_OUTRAGED = {  # by first user: the neutrals that may join its enemy
    US: ("YU", "SY", "TN", "LB", "AL"),
    SOVIET: ("AL", "EG", "FR", "GR", "IT", "IS", "MO", "SP", "TN", "TU", "UK", "YU"),
}


def go_nuclear(step: Step[State], side: str) -> None:
    """Outside the advanced game there are no politics and no points (ruling R18)."""
    state, enemy = step.state, step.state.enemy(side)
    if state.first_user:
        return
    step.record(FirstUse(side))
    if not state.advanced:
        return
    step.record(Scored(enemy, "the enemy's first use of nuclear weapons", PENALTY[side]))
    step.unsettle(enemy_only=True)
    undecided = neutrals(state)
    for nation in [n for n in state.theatre.powers if state.allies.get(n) == side]:
        if roll_alignment(step, nation, "19.5", _SHIFT[side]).side != side:
            step.record(Aligned(nation, ""))
            remove(step, [u for u in state.find(side) if u.nation == nation], "removed", "neutral")
    for nation in (nation for nation in _OUTRAGED[side] if nation in undecided):
        alignment = roll_alignment(step, nation, "19.5", _SHIFT[side])
        if alignment.side == enemy:  # ruling R90
            step.record(alignment)
    _close_bases(step, side)


def _close_bases(step: Step[State], side: str) -> None:
    state = step.state
    nation = "US" if side == US else "SO"
    closed = {
        base.name: hex
        for hex, base in state.bases.items()
        if state.nation_of(base) == nation
        and state.allies.get(base.row["country"]) != side
        and base.name != "Naples"
    }
    if closed:
        step.record(BasesClosed(closed, "19.5"))
