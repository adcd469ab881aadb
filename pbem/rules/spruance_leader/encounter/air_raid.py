"""7 Air raids."""

from pbem.core.events import Modifier
from pbem.core.step import Cell
from pbem.rules.spruance_leader.actions.modifiers import range_modifier
from pbem.rules.spruance_leader.campaign.formation import cup
from pbem.rules.spruance_leader.components.cards import MISSILE, Aircraft, met, slashed
from pbem.rules.spruance_leader.dice import HITS, card_roll, d10, draw
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter import air_defense, damage, defense, sinking
from pbem.rules.spruance_leader.events import raid as e
from pbem.rules.spruance_leader.events.battle import PhaseOpened
from pbem.rules.spruance_leader.state import State, Step


def _card(state: State, name: str) -> Aircraft:
    return state.box.aircraft[state.squadrons[name].card, state.squadrons[name].strength]


def _attack(step: Step, name: str) -> None:
    """7.2.3: a squadron in range rolls to attack, then fires at ships drawn from the cup."""
    state = step.state
    card, label, away = _card(state, name), state.label(name), state.range(state.squadrons[name])
    if away > card.reach or not state.afloat():
        return
    words, ranged = ("holds off", "attacks"), range_modifier(state, away)
    if not card_roll(step, label, "7.2.3.1", card, "initiate", words, [ranged], own=False):
        return
    step.record(e.SquadronAttacked(name))
    counters, ships, losses = cup(state, full=True), [], 0
    for _ in range(min(card.dice, len(counters))):
        ships.append(draw(step, f"the ship that {name} attacks", "7.2.3.2", counters))
        counters.remove(ships[-1])
    for ship in ships:
        if name in state.squadrons and not state.ships[ship].gone:
            hits, lost = missile(step, name, ship)
            losses += lost
            damage.suffer(step, ship, MISSILE, hits, name)
    if losses and name in state.squadrons:
        step.record(e.SquadronReduced(name, max(0, card.strength - losses)))


def missile(step: Step, name: str, ship: str) -> tuple[int, int]:
    """The hits, and the step that a low unmodified die costs the squadron (7.1.2)."""
    state, card = step.state, _card(step.state, name)
    ranged = range_modifier(state, state.range(state.squadrons[name]))
    conditions = Modifier(state.effect("air-attack"), "conditions", "6.1.6")
    threat = defense.Threat(card.attack, (ranged, conditions))
    modifiers = [ranged, *defense.defend(step, ship, MISSILE, name, threat)[0], conditions]
    shift = sum(modifier.value for modifier in modifiers)

    def read(total: int) -> Cell[tuple[int, int]]:
        hits, source = met(card.attack, total), card.source("attack")
        if total - shift <= card.reduction:
            return Cell((hits, 1), f"{HITS[hits]}, and loses a step", source)
        return Cell((hits, 0), HITS[hits], source)

    purpose = f"{state.label(name)} at {ship}"
    return d10(step, purpose, "7.2.3.2", read, (0, 0), modifiers, table=slashed(card.attack))


def _goes_home(step: Step, name: str) -> bool:
    """7.2.5: a squadron leaves at range 1, and may leave once it has attacked."""
    squadron, card = step.state.squadrons[name], _card(step.state, name)
    if step.state.range(squadron) == 1:
        return True
    purpose, words = f"{step.state.label(name)} checks for RTB", ("stays", "returns to base")
    return squadron.attacked and bool(
        card_roll(step, purpose, "7.2.5", card, "rtb", words, own=False)
    )


def can_fly(state: State, aircraft: str) -> bool:
    grounded = state.sensor_card and state.sensor_card.no_aircraft  # 10.2.2
    return not grounded and state.box.aircraft[aircraft, 2].year <= state.box.campaign.year


def raid(step: Step, aircraft: str, count: int, cell: str = "") -> None:
    """Play a whole raid, from the edge of the display or from a carrier's cell."""
    state, display = step.state, step.state.box.display
    count += state.effect("squadrons")
    if count < 1 or not can_fly(state, aircraft):
        step.record(e.RaidCancelled(aircraft))
        return
    edge = display.ring(display.edge)
    cell = cell or edge[len(edge) // 2].cell
    step.record(e.RaidBegan(aircraft, count, cell))
    cards.come_up(step, (aircraft, state.box.aircraft[aircraft, 2].text))
    for _ in display.cells:  # a bound, since an owner's cells might lead round in a circle
        if not (state.squadrons and state.warships()):
            break
        cell = display.cells[cell].inward or cell
        step.record(e.RaidAdvanced(cell, display.range(cell)))
        sinking.rescue(step)
        air_defense.take_actions(step, "fast")
        step.record(PhaseOpened("enemy", 0))
        for name in list(state.squadrons):
            if name in state.squadrons:  # a card's text may have sent it home
                _attack(step, name)
        air_defense.take_actions(step, "slow")
        for name, squadron in list(state.squadrons.items()):
            if _goes_home(step, name):
                step.record(e.SquadronReduced(name, squadron.strength, home=True))
    if not state.fight:
        damage.mend(step)
    step.record(e.RaidEnded())
