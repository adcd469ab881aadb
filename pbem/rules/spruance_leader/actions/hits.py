"""6.2.2 and 7.2.2 Hits on an enemy ship, submarine or squadron."""

from pbem.rules.spruance_leader.crews import learn
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events.raid import SquadronReduced
from pbem.rules.spruance_leader.state import State, Step


def hits_left(state: State, name: str) -> int:
    """The hits that would finish it."""
    if enemy := state.enemies.get(name):
        return state.card(enemy).damage - enemy.hits
    return state.squadrons[name].strength


def mark_hits(step: Step, unit: str, name: str, hits: int) -> None:
    state = step.state
    if not hits:
        return
    if name in state.squadrons:
        step.record(SquadronReduced(name, max(0, hits_left(state, name) - hits)))
        return
    card = state.card(enemy := state.enemies[name])
    step.record(e.EnemyHit(name, enemy.hits + hits, card.damage))
    if hits_left(state, name) <= 0:
        step.record(e.EnemyGone(name, state.label(name), "sunk"))
        if card.critical:  # 6.3.5.2
            learn(step, state.host(unit), 1, "a critical enemy sunk")
            if state.host(unit) == state.flagship:
                learn(step, state.commander, 1, "a critical enemy sunk")
