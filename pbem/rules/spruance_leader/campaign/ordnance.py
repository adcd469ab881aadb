"""4.1.9 and 4.1.10 Buying ordnance."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from pbem.core.errors import Illegal, OrderError
from pbem.core.state import clone
from pbem.core.views import Odds
from pbem.rules.spruance_leader.campaign import prospects
from pbem.rules.spruance_leader.campaign.group import Events, afford
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.events.campaign import Armed
from pbem.rules.spruance_leader.odds import hit_odds
from pbem.rules.spruance_leader.orders.phrases import MOST, Phrase
from pbem.rules.spruance_leader.state import State

SUPPLY_CONTACT, SHIPS_SUPPLIED = "Supply Contact", 2
SURE_ENOUGH = 0.85  # a standard load has the TLAMs for this chance of destroying a land target


def require_carried(state: State, unit: str, weapon: str) -> None:
    if weapon not in state.box.carries(unit):
        fix = f"it takes {', '.join(state.box.carries(unit)) or 'nothing'}"
        raise Illegal(f"{unit} cannot carry {weapon}", "4.1.9.1", fix)


def arm(state: State, order: Phrase, units: list[str] | None = None) -> Events:
    """`arm standard` with no names serves these `units`, or else all."""
    if order.all("tag"):
        loads = standard(state, list(order.all("ship", "helicopter")) or units)
    else:
        loads = {order.need("ship", "helicopter"): order.load()}
    for unit, load in loads.items():
        if not load:
            raise Illegal("no weapon is named", "4.1.9", f"write `{order.verb} {unit} 4 Harpoon`")
        for weapon, count in load:
            yield purchase(state, unit, weapon, count)


def purchase(state: State, unit: str, weapon: str, count: int) -> Armed:
    """Each weapon's cost is totalled over the force and rounded up."""
    if unit not in state.task_force():
        fix = "put it there in an earlier line"
        raise Illegal(f"{unit} is not in the task force", "4.1.9", fix)
    require_carried(state, unit, weapon)
    card, before = state.box.ordnance[weapon], state.bought.get(weapon, 0)
    so = math.ceil(card.cost * (before + count)) - math.ceil(card.cost * before)
    credit = {}
    for holder, granted in _free_so(state, unit, card) if state.stage == "outfit" else ():
        if share := min(so, granted - state.credit.get(holder, 0)):
            credit[holder] = share
            so -= share
    return Armed(afford(state, so, f"{count} {weapon}"), unit, weapon, count, credit)


def _free_so(state: State, unit: str, card: c.Ordnance) -> Iterator[tuple[str, int]]:
    contacts = [so for ship in state.group() if (so := state.skill(ship.name, SUPPLY_CONTACT))]
    supplied = (state.credit.keys() & state.ships.keys()) | {unit}
    if card.against == c.AIR and len(supplied) <= SHIPS_SUPPLIED * len(contacts):
        yield unit, contacts[0]
    yield state.commander, state.special("free-ordnance")


def strike_odds(state: State, rounds: int) -> Odds:
    """The odds of so many TLAMs against the mission's land target."""
    ways = prospects.strike_ways(state, state.target, rounds)
    return hit_odds(f"target {state.target}", ways, state.hits_needed(state.target))


def standard(state: State, units: list[str] | None = None) -> dict[str, list[tuple[str, int]]]:
    """Each unit's load for the mission, chosen in order of need for as long as the SO last."""
    scratch = clone(state)
    loads: dict[str, Counter[str]] = {}
    for unit, weapon, total in _wishes(state):
        count = total - scratch.rounds(unit, weapon)
        with suppress(OrderError):
            if count > 0 and (units is None or unit in units):
                purchase(scratch, unit, weapon, count).apply(scratch)
                loads.setdefault(unit, Counter())[weapon] += count
    return {unit: list(load.items()) for unit, load in loads.items()}


def _wishes(state: State) -> Iterator[tuple[str, str, int]]:
    """A unit, a weapon and the rounds that it should have in all, the most needed first."""
    box = state.box
    target = box.targets[state.target]
    ships = [s.name for s in (state.fighting() if state.stage == "outfit" else state.warships())]
    helicopters = [h.name for h in state.embarked()]

    def best(units: list[str], kind: str, reach: int = 9) -> list[tuple[str, str]]:
        """Each unit's longest weapon that needs no more than this reach."""
        found = []
        for unit in units:
            fitting = [box.ordnance[w] for w in state.box.carries(unit)]
            fitting = [w for w in fitting if w.against == kind and w.max_range <= reach]
            found += [(unit, max(fitting, key=lambda w: w.max_range).name)] if fitting else []
        return found

    for total in range(1, MOST) if target.success == "land" else ():
        yield from ((unit, weapon, total) for unit, weapon in best(ships, "land")[:1])
        if prospects.strike_chance(state, target.number, total) >= SURE_ENOUGH:
            break
    # The longest missiles cost twice as much for each hit, so only one ship takes them.
    missiles = [*best(ships, c.SHIP, 4), *best(ships, c.SHIP)[:1]]
    torpedoes = [*best(helicopters, c.SUB), *best(ships, c.SUB)[:3]]
    torpedoes += [(h, c.SONOBUOY) for h in helicopters if box.helicopters[h].buoys]
    first, second = (torpedoes, missiles) if target.success == "subs" else (missiles, torpedoes)
    sams = best(ships, c.AIR)[:1]
    rounds = (first, 2), (second[:2], 2), (first, 4), (sams, 2), (second, 2), (first, 6)
    for wanted, total in rounds:
        yield from ((unit, weapon, total) for unit, weapon in wanted)
