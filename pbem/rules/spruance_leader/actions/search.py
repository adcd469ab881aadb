"""6.2.2 The missile search attack."""

from itertools import groupby, pairwise

from pbem.core.errors import Illegal, NoGround
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions.action import NEEDED, Action, best, enemies_meant
from pbem.rules.spruance_leader.actions.costs import spend
from pbem.rules.spruance_leader.actions.hits import hits_left, mark_hits
from pbem.rules.spruance_leader.actions.weapons import firers, reach_of, require_rounds, with_weapon
from pbem.rules.spruance_leader.components.cards import GUN, SHIP
from pbem.rules.spruance_leader.dice import HITS, card_roll, draw
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.odds import added, hit_odds, only_if, ways_of
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Enemy


def _swept(state: State, action: Action) -> list[Enemy]:
    """The ships that a search missile passes, nearest first."""
    cells, reach = state.box.display.cells, reach_of(state, action.unit, action.weapon)
    ships = [s for s in state.present(SHIP) if cells[s.cell].sector in action.words]
    return sorted((ship for ship in ships if state.range(ship) in reach), key=state.range)


def cost(state: State, action: Action) -> e.Acted:
    return spend(state, action, [action.unit])


def choose(state: State, order: Action) -> Action:
    pairs = list(pairwise(state.box.display.sectors))
    if order.words and tuple(sorted(order.words)) not in pairs:
        raise Illegal("a search covers two adjacent sectors", "6.2.2", "write, say, `search C D`")
    if state.squadrons:
        raise Illegal("there is no search during an air raid", "7.2.2")
    wanted = [] if order.words else enemies_meant(state, order, SHIP)

    def check(action: Action) -> None:
        cost(state, action)
        if action.weapon == GUN or not state.box.ordnance[action.weapon].search:
            raise Illegal(f"{action.weapon} has no search number", "4.1.9.1")
        require_rounds(state, action)
        if wanted and not set(wanted) & set(_swept(state, action)):
            raise NoGround(f"that ship is not in the reach of {action.weapon}", "6.2.2")

    seekers = [card.name for card in state.box.ordnance.values() if card.search]
    tags = tuple(tag for tag in order.tags if tag != NEEDED)
    options = (
        with_weapon(state, order, unit, weapon)._replace(words=pair, target="", tags=tags)
        for unit in firers(state, order)
        for weapon in ([order.weapon] if order.weapon else seekers)
        for pair in ([tuple(sorted(order.words))] if order.words else pairs)
        if unit in state.ships
    )
    return best(
        options, check, lambda d: sum(2 if state.needed(s) else 1 for s in _swept(state, d))
    )


def _seek(step: Step, action: Action, name: str) -> int | None:
    """The hits, or None if the missile does not find the ship. Neither die is modified."""
    weapon, label = step.state.box.ordnance[action.weapon], step.state.label(name)
    purpose, words = f"{weapon.name} searches for {label}", ("not found", "found")
    if not card_roll(step, purpose, "6.2.2", weapon, "search", words):
        return None
    return card_roll(step, f"{weapon.name} at {label}", "6.2.2", weapon, "attack", HITS)


def odds(state: State, action: Action) -> list[Odds]:
    weapon, found = state.box.ordnance[action.weapon], []
    finds = ways_of((weapon.search,))
    for ship in _swept(state, action):
        left = hits_left(state, ship.name)
        ways = only_if(finds[1], added([ways_of(weapon.attack)], left))
        found.append(
            hit_odds(f"{state.label(ship.name)}, for a missile that gets so far", ways, left)
        )
    return found


def _flight(step: Step, action: Action) -> None:
    state = step.state
    for _, ships in groupby(_swept(state, action), state.range):
        tied = [ship.name for ship in ships]
        while tied:
            name = draw(step, "the ship that the missile passes next", "6.2.2", tied, state.label)
            tied.remove(name)
            if (hits := _seek(step, action, name)) is not None:
                mark_hits(step, action.unit, name, hits)
                return


def perform(step: Step, action: Action) -> None:
    step.preview(lambda: odds(step.state, action))
    step.record(e.Expended(action.unit, action.weapon, action.rounds))
    step.unsettle(enemy_only=True)
    for _ in range(action.rounds):
        _flight(step, action)
