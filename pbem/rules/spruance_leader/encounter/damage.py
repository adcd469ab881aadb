"""6.2.4.5 Damage counters: drawing them, and being rid of them."""

from pbem.rules.spruance_leader.actions.costs import is_fast
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import MISSILE, DamageCounter, face_for
from pbem.rules.spruance_leader.crews import expend, learn, stress
from pbem.rules.spruance_leader.dice import draw
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter.defense import Absorb
from pbem.rules.spruance_leader.encounter.sinking import sink
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events import losses
from pbem.rules.spruance_leader.events.by_hand import Harmed
from pbem.rules.spruance_leader.state import Phase, Step
from pbem.rules.spruance_leader.units import Harm


def suffer(step: Step, name: str, weapon: str, hits: int, by: str) -> None:
    """Draw a counter for each hit. Only those with a lasting effect stay out of the cup."""
    state, face = step.state, face_for(weapon)
    out = [harm.counter for ship in state.ships.values() for harm in ship.damage]
    for _ in range(hits):
        cup = [c for c in state.box.damage.values() for _ in range(c.count - out.count(c.name))]
        if not cup or state.ships[name].gone:
            return
        counter = draw(
            step, f"a {face} damage counter for {name}", "6.2.4.5", cup, lambda c: str(c.face(face))
        )
        out.append(counter.name)
        _apply(step, name, counter, face, by)


def _apply(step: Step, name: str, counter: DamageCounter, face: str, by: str) -> None:
    state = step.state
    shock, hull, effect, repairable = counter.face(face)
    ship = state.ships[name]
    hull += ship.hull
    sunk = "destroyed" in effect or hull >= state.hull(ship)
    harm = Harm(counter.name, effect, repairable) if effect and not (sunk or ship.support) else None
    question = Absorb(state, US, name, effect, shock)
    if harm and (way := step.ask(question)):
        shock, harm = shock + question.means[way], None
        if way == "commander":
            step.record(e.Acted("replace damage with stress", commands=1))
        else:
            expend(step, name)
    first, *others = _parts(harm) if harm else [None]
    step.record(losses.Damaged(name, by, hull, state.hull(ship), first))
    for part in filter(None, others):
        step.record(Harmed(name, part))
    if sunk:
        sink(step, name)
        return
    stress(step, name, shock, "damage")
    if face == MISSILE and (xp := shock * state.skill(name, "Brave")):
        learn(step, name, xp, "Brave")
        expend(step, name)
    cards.come_up(step, (f"The damage to {name}", counter.row.get(f"{face}_text", "")))


def _parts(harm: Harm) -> list[Harm]:
    """A lost action is over sooner than the rest of a counter's damage, so is kept apart."""
    rest = " ".join(effect for effect in harm.effects if effect != "lose-action")
    if rest in ("", harm.effect):
        return [harm]
    return [Harm(harm.counter, rest, harm.repairable), Harm("", "lose-action", harm.repairable)]


def open_phase(step: Step, phase: Phase, counter: int) -> None:
    """Start the Fast or Slow step, in which a ship may owe a lost action."""
    state = step.state
    step.record(e.PhaseOpened(phase, counter))
    for ship in state.warships():
        harm = next((harm for harm in ship.damage if harm.effect == "lose-action"), None)
        due = ship.name not in state.turn.acted and (phase == "slow" or is_fast(state, ship.name))
        if harm and due:
            step.record(losses.ActionLost(ship.name, harm))


def mend(step: Step) -> None:
    """6.3.3 and 7.3. An action that was never lost is not owed to the next fight."""
    for ship in step.state.warships():
        for harm in ship.damage:
            if harm.repairable or harm.effect == "lose-action":
                step.record(losses.Mended(ship.name, harm))
