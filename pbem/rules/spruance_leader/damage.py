"""6.2.4.5 Damage counters: drawing them, and being rid of them."""

from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.cards import MISSILE, TORPEDO, DamageCounter
from pbem.rules.spruance_leader.crews import expend, learn, stress
from pbem.rules.spruance_leader.deeds import is_fast
from pbem.rules.spruance_leader.defense import Absorb
from pbem.rules.spruance_leader.dice import Table, draw
from pbem.rules.spruance_leader.sinking import sink
from pbem.rules.spruance_leader.state import Harm


def _face(counter: DamageCounter, face: str) -> tuple[int, int, str, bool]:
    stress, hull, effect, repairable = (
        getattr(counter, f"{face}_{part}") for part in ("stress", "hull", "effect", "repairable")
    )
    return stress, hull, effect, repairable


def suffer(step: Table, name: str, weapon: str, hits: int, by: str) -> None:
    """Draw a counter for each hit. Only those with a lasting effect stay out of the cup."""
    state, face = step.state, MISSILE if weapon == MISSILE else TORPEDO

    def words(counter: DamageCounter) -> str:
        stress, hull, effect, _ = _face(counter, face)
        parts = (f"{stress} stress" * bool(stress), f"{hull} hull" * bool(hull), effect)
        return ", ".join(filter(None, parts)) or "no effect"

    out = [harm.counter for ship in state.ships.values() for harm in ship.damage]
    for _ in range(hits):
        cup = [c for c in state.box.damage.values() for _ in range(c.count - out.count(c.name))]
        if not cup or state.ships[name].gone:
            return
        counter = draw(step, f"a {face} damage counter for {name}", "6.2.4.5", cup, words)
        out.append(counter.name)
        _apply(step, name, counter, face, by)


def _apply(step: Table, name: str, counter: DamageCounter, face: str, by: str) -> None:
    state = step.state
    shock, hull, effect, repairable = _face(counter, face)
    ship = state.ships[name]
    hull += ship.hull
    sunk = effect == "destroyed" or hull >= state.hull(ship)
    harm = Harm(counter.name, effect, repairable) if effect and not (sunk or ship.support) else None
    if harm and (way := step.ask(question := Absorb(state, US, name, effect, shock))):
        shock, harm = shock + question.means[way], None
        if way == "commander":
            step.record(e.Acted("replace damage with stress", commands=1))
        else:
            expend(step, name)
    step.record(e.Damaged(name, by, hull, state.hull(ship), harm))
    if sunk:
        sink(step, name)
        return
    stress(step, name, shock, "damage")
    if face == MISSILE and (xp := shock * state.skill(name, "Brave")):
        learn(step, name, xp, "Brave")
        expend(step, name)


def open_phase(step: Table, phase: str, counter: int) -> None:
    """Start the Fast or Slow step, in which a ship may owe a lost action."""
    state = step.state
    step.record(e.PhaseOpened(phase, counter))
    for ship in state.warships():
        harm = next((harm for harm in ship.damage if harm.effect == "lose-action"), None)
        due = ship.name not in state.turn.acted and (phase == "slow" or is_fast(state, ship.name))
        if harm and due:
            step.record(e.ActionLost(ship.name, harm))


def mend(step: Table) -> None:
    """6.3.3 and 7.3. An action that was never lost is not owed to the next fight."""
    for ship in step.state.warships():
        for harm in ship.damage:
            if harm.repairable or harm.effect == "lose-action":
                step.record(e.Mended(ship.name, harm))
