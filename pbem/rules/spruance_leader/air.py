"""7 Air raids."""

from collections.abc import Iterator
from dataclasses import dataclass

from pbem.core.errors import Illegal, OrderError
from pbem.core.events import Modifier
from pbem.core.game import clone
from pbem.core.questions import Batch
from pbem.core.step import Cell
from pbem.core.words import Words
from pbem.rules.spruance_leader import actions, damage, defense, sinking
from pbem.rules.spruance_leader import raid_events as e
from pbem.rules.spruance_leader.battle_events import Expended, PhaseOpened
from pbem.rules.spruance_leader.box import US
from pbem.rules.spruance_leader.cards import MISSILE, Aircraft, met
from pbem.rules.spruance_leader.deeds import EXTRA, SKILL, Deed, range_modifier
from pbem.rules.spruance_leader.dice import HITS, Table, d10, draw, ladder_roll
from pbem.rules.spruance_leader.events import Skipped
from pbem.rules.spruance_leader.formation import cup
from pbem.rules.spruance_leader.state import ENEMY, FAST, SLOW, State

ALLOWED = ("fire", "repair", "speech", "calm")  # 7.2.2


@dataclass
class AirDefense(Batch[State, Deed]):
    """What is left open in an order is chosen when its turn comes."""

    kind = "raid"
    rule = "7.2.2"
    verbs = ("raid",)
    automatic = "each ship fires up to 2 SAMs when it can, and otherwise repairs"
    policies = ("1  (SAMs in each attack)", "none")

    def prompt(self) -> str:
        state = self.state
        away = state.range(next(iter(state.squadrons.values())))
        names = ", ".join(map(state.label, state.squadrons))
        return f"{state.turn.step.capitalize()} actions against {names}, at range {away}."

    def add(self, order: Deed, earlier: tuple[Deed, ...]) -> tuple[Deed, ...]:
        if order.verb not in ALLOWED:
            raise Illegal(f"in an air raid you can only {', '.join(ALLOWED)}", self.rule)
        scratch = clone(self.state)
        for each in (*earlier, order):
            deed = actions.resolve(scratch, each)
            actions.ACTIONS[deed.verb].cost(scratch, deed).apply(scratch)
            Expended(deed.unit, deed.weapon, deed.rounds).apply(scratch)
            if SKILL in deed.tags or deed.verb == "calm":
                scratch.change(deed.unit, expended=True)
        return (order,)

    def line(self, item: Deed) -> str:
        return f"raid {item.line}"

    def options(self, ship: str) -> Iterator[Deed]:
        yield from (Deed(verb, ship) for verb in ALLOWED)
        yield from (Deed(verb, ship, tags=(EXTRA,)) for verb in ALLOWED[:2])

    def moot(self) -> bool:
        options = (deed for ship in self.state.warships() for deed in self.options(ship.name))
        return not any(actions.possible(self.state, deed) for deed in options)

    def default(self) -> tuple[Deed, ...]:
        return self.follow(2)

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> int:
        return 0 if words.accept("none") else min(words.number("a number of SAMs", 1), 4)

    def follow(self, policy: int) -> tuple[Deed, ...]:
        chosen = []
        for ship in self.state.warships():
            wishes = [Deed("fire", ship.name, rounds=n) for n in range(policy, 0, -1)]
            wishes.append(Deed("repair", ship.name))
            chosen += [deed for deed in wishes if actions.possible(self.state, deed)][:1]
        return tuple(chosen)


def _defend(step: Table, phase: str) -> None:
    state = step.state
    if not (state.squadrons and state.warships()):
        return
    damage.open_phase(step, phase, 0)
    for order in step.ask(AirDefense(state, US)):
        try:
            if not state.squadrons:
                raise Illegal("no aircraft are left")
            deed = actions.resolve(state, order)
        except OrderError as error:
            step.record(Skipped(f"raid {order.line}", error.reason))
        else:
            actions.carry_out(step, deed)


def _card(state: State, name: str) -> Aircraft:
    return state.box.aircraft[state.squadrons[name].card, state.squadrons[name].strength]


def _attack(step: Table, name: str) -> None:
    """7.2.3."""
    state = step.state
    card, label, away = _card(state, name), state.label(name), state.range(state.squadrons[name])
    if away > card.reach or not state.afloat():
        return
    ranged = range_modifier(state, away)
    words, source = ("holds off", "attacks"), card.source("initiate")
    if not ladder_roll(step, label, "7.2.3.1", (card.initiate,), words, [ranged], source, False):
        return
    step.record(e.SquadronAttacked(name))
    counters, ships, losses = cup(state, full=True), [], 0
    for _ in range(min(card.dice, len(counters))):
        ships.append(draw(step, f"the ship that {name} attacks", "7.2.3.2", counters))
        counters.remove(ships[-1])
    for ship in ships:
        if not state.ships[ship].gone:
            modifiers = [ranged, *defense.defend(step, ship, MISSILE, name)[0]]
            modifiers.append(Modifier(state.effect("air-attack"), "conditions", "6.1.6"))
            hits, lost = _missile(step, f"{label} at {ship}", card, modifiers)
            losses += lost
            damage.suffer(step, ship, MISSILE, hits, name)
    if losses:
        step.record(e.SquadronReduced(name, max(0, card.strength - losses)))


def _missile(
    step: Table, purpose: str, card: Aircraft, modifiers: list[Modifier]
) -> tuple[int, bool]:
    """The hits, and whether the bare die costs the squadron a step (7.1.2)."""
    shift = sum(modifier.value for modifier in modifiers)

    def read(total: int) -> Cell[tuple[int, bool]]:
        hits, lost = met(card.attack, total), total - shift <= card.reduction
        return Cell((hits, lost), HITS[hits] + ", and loses a step" * lost, card.source("attack"))

    table = "/".join(map(str, card.attack))
    return d10(step, purpose, "7.2.3.2", read, (0, False), modifiers, table=table)


def _goes_home(step: Table, name: str) -> bool:
    """7.2.5."""
    squadron, card = step.state.squadrons[name], _card(step.state, name)
    if step.state.range(squadron) == 1:
        return True
    purpose, words = f"{step.state.label(name)} checks for RTB", ("stays", "returns to base")
    return squadron.attacked and bool(
        ladder_roll(step, purpose, "7.2.5", (card.rtb,), words, (), card.source("rtb"), False)
    )


def can_fly(state: State, aircraft: str) -> bool:
    grounded = state.weather and state.weather.no_aircraft  # 10.2.2
    return not grounded and state.box.aircraft[aircraft, 2].year <= state.box.campaign.year


def raid(step: Table, aircraft: str, count: int, cell: str = "") -> None:
    """Play a whole raid, from the edge of the display or from a carrier's cell."""
    state, display = step.state, step.state.box.display
    if not can_fly(state, aircraft):
        step.record(e.RaidCancelled(aircraft))
        return
    edge = display.ring(display.edge)
    cell = cell or edge[len(edge) // 2].cell
    step.record(e.RaidBegan(aircraft, count, cell))
    for _ in display.cells:  # a bound, since an owner's cells might lead round in a circle
        if not (state.squadrons and state.warships()):
            break
        cell = display.cells[cell].inward or cell
        step.record(e.RaidAdvanced(cell, display.range(cell)))
        sinking.rescue(step)
        _defend(step, FAST)
        step.record(PhaseOpened(ENEMY, 0))
        for name in list(state.squadrons):
            _attack(step, name)
        _defend(step, SLOW)
        for name, squadron in list(state.squadrons.items()):
            if _goes_home(step, name):
                step.record(e.SquadronReduced(name, squadron.strength, home=True))
    if not state.fight:
        damage.mend(step)
    step.record(e.RaidEnded())
