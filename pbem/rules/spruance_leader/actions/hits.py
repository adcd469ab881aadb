"""6.2.2 and 7.2.2 Hits on an enemy ship, submarine or squadron."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from pbem.core.odds import chances
from pbem.core.views import Odds
from pbem.rules.spruance_leader.crews import learn
from pbem.rules.spruance_leader.dice import odds_of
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


def hit_odds(step: Step, name: str, dice: Sequence[Callable[[Step], int]], subject: str) -> Odds:
    """Rounds are independent, so each is enumerated alone."""
    left = hits_left(step.state, name)
    totals = {0: Fraction(1)}
    for die in dice:
        before, totals = totals, {}
        for hits, p in chances(step, die).items():
            for so_far, q in before.items():
                total = min(so_far + hits, left)
                totals[total] = totals.get(total, Fraction()) + p * q
    words = {0: "no hit", 1: "1 hit", left: "destroyed"}
    return odds_of(subject, totals, lambda n: words.get(n, f"{n} hits"))
