"""Keeping the Player Log by hand: stress, experience, SO, ordnance and damage."""

from pbem.core.errors import Illegal, Unreadable
from pbem.core.words import Words
from pbem.rules.spruance_leader import crews
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.encounter.sinking import lose
from pbem.rules.spruance_leader.events import battle as b
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.events import losses
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.table.orders import Perform, recording
from pbem.rules.table.spruance.names import (
    LARGEST,
    read_armed,
    read_number,
    read_rounds,
    read_unit,
    require_left,
)

WHY = "play on the table"


def _why(words: Words) -> str:
    words.accept("for")
    return " ".join(words.rest()) or WHY


def read_stress(state: State, side: str, words: Words) -> Perform:
    name, change, why = read_unit(state, words), read_number(words, "the stress"), _why(words)
    return lambda step: crews.stress(step, name, change, why)


def _ranked(state: State, words: Words) -> str:
    return read_unit(state, words, state.ships, state.commanders, what="your ship or commander")


def read_xp(state: State, side: str, words: Words) -> Perform:
    name, gain, why = _ranked(state, words), read_number(words, "the experience"), _why(words)
    return lambda step: crews.learn(step, name, gain, why)


def read_promotion(state: State, side: str, words: Words) -> Perform:
    name = _ranked(state, words)
    unit, cost = state.ranked(name), state.promotion_cost(name)
    if not 0 < cost <= unit.xp:
        cause = f"has {unit.xp} XP of the {cost} needed" if cost else "is at the highest level"
        raise Illegal(f"{name} {cause}", "6.3.6")
    return recording(e.Promoted(name, unit.level + 1, unit.xp - cost))


def read_so(state: State, side: str, words: Words) -> Perform:
    if not words.peek().startswith(("+", "-")):
        raise Unreadable("the SO need a sign")
    change, why = read_number(words, "the SO", -10 * LARGEST), _why(words)
    if state.so + change < 0:
        raise Illegal(f"you have {state.so} SO left, so cannot spend {-change}")
    return lambda step: crews.fund(step, change, why)


def _read_load(state: State, words: Words) -> tuple[str, dict[str, int]]:
    unit, load = read_armed(state, words), dict[str, int]()
    while words or not load:
        weapon, count = read_rounds(state, words)
        if weapon == c.GUN:
            raise Illegal("a gun's ammunition is not counted", "6.2.2")
        load[weapon] = load.get(weapon, 0) + (count or 1)
    return unit, load


def read_refill(state: State, side: str, words: Words) -> Perform:
    unit, load = _read_load(state, words)
    if any(state.loaded.get((unit, weapon), 0) + n > LARGEST for weapon, n in load.items()):
        raise Illegal(f"a unit's log holds at most {LARGEST} of one weapon")
    return recording(*(e.Armed(0, unit, weapon, count) for weapon, count in load.items()))


def read_spending(state: State, side: str, words: Words) -> Perform:
    unit, load = _read_load(state, words)
    for weapon, count in load.items():
        require_left(state, unit, weapon, count)
    return recording(*(b.Expended(unit, weapon, count) for weapon, count in load.items()))


def read_damage(state: State, side: str, words: Words) -> Perform:
    ship = state.ships[read_unit(state, words, state.ships, what="your ship")]
    hull = ship.hull + (read_number(words, "the hull hits") if words else 1)
    if hull < 0:
        raise Illegal(f"{ship.name} has only {ship.hull} hull hits")

    def perform(step: Step) -> None:
        step.record(losses.Damaged(ship.name, "", hull, state.hull(ship)))
        if hull >= state.hull(ship):
            lose(step, ship.name, "sunk")

    return perform


def read_loss(state: State, side: str, words: Words) -> Perform:
    name = read_unit(state, words)
    return lambda step: lose(step, name, "sunk" if name in state.ships else "lost")
