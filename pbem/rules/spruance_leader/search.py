"""6.2.2 The missile search attack."""

from collections.abc import Callable
from itertools import groupby, pairwise

from pbem.core.errors import Illegal, NoGround
from pbem.core.views import Odds
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader import deeds
from pbem.rules.spruance_leader.attacks import (
    firers,
    hit_odds,
    loaded,
    require_rounds,
    span,
    strike,
)
from pbem.rules.spruance_leader.cards import GUN, SHIP
from pbem.rules.spruance_leader.deeds import Deed
from pbem.rules.spruance_leader.dice import HITS, Table, draw, ladder_roll
from pbem.rules.spruance_leader.state import Enemy, State


def _swept(state: State, deed: Deed) -> list[Enemy]:
    """The ships that a search missile passes, nearest first."""
    cells, reach = state.box.display.cells, span(state, deed.unit, deed.weapon)
    ships = [s for s in state.present(SHIP) if cells[s.cell].sector in deed.words]
    return sorted((ship for ship in ships if state.range(ship) in reach), key=state.range)


def cost(state: State, deed: Deed) -> e.Acted:
    return deeds.spend(state, deed, [deed.unit])


def choose(state: State, order: Deed) -> Deed:
    pairs = list(pairwise(state.box.display.sectors))
    if order.words and tuple(sorted(order.words)) not in pairs:
        raise Illegal("a search covers two adjacent sectors", "6.2.2", "write, say, `search C D`")
    if state.squadrons:
        raise Illegal("there is no search during an air raid", "7.2.2")
    wanted = [] if order.words else deeds.enemies(state, order, SHIP)

    def check(deed: Deed) -> None:
        cost(state, deed)
        if deed.weapon == GUN or not state.box.ordnance[deed.weapon].search:
            raise Illegal(f"{deed.weapon} has no search number", "4.1.9.1")
        require_rounds(state, deed)
        if wanted and not set(wanted) & set(_swept(state, deed)):
            raise NoGround(f"that ship is not in the reach of {deed.weapon}", "6.2.2")

    seekers = [card.name for card in state.box.ordnance.values() if card.search]
    tags = tuple(tag for tag in order.tags if tag != deeds.NEEDED)
    options = (
        loaded(state, order, unit, weapon)._replace(words=pair, target="", tags=tags)
        for unit in firers(state, order)
        for weapon in ([order.weapon] if order.weapon else seekers)
        for pair in ([tuple(sorted(order.words))] if order.words else pairs)
        if unit in state.ships
    )
    return deeds.best(options, check, lambda d: sum(1 + state.needed(s) for s in _swept(state, d)))


def _seek(step: Table, deed: Deed, name: str) -> int | None:
    """The hits, or None if the missile does not find the ship. Neither die is modified."""
    weapon, label = step.state.box.ordnance[deed.weapon], step.state.label(name)
    purpose, words = f"{weapon.name} searches for {label}", ("not found", "found")
    if not ladder_roll(
        step, purpose, "6.2.2", (weapon.search,), words, (), weapon.source("search")
    ):
        return None
    purpose = f"{weapon.name} at {label}"
    return ladder_roll(step, purpose, "6.2.2", weapon.attack, HITS, (), weapon.source("attack"))


def odds(step: Table, deed: Deed) -> list[Odds]:
    def die(name: str) -> Callable[[Table], int]:
        return lambda branch: _seek(branch, deed, name) or 0

    return [
        hit_odds(
            step,
            s.name,
            [die(s.name)],
            f"{step.state.label(s.name)}, for a missile that gets so far",
        )
        for s in _swept(step.state, deed)
    ]


def _flight(step: Table, deed: Deed) -> None:
    state = step.state
    for _, ships in groupby(_swept(state, deed), state.range):
        tied = [ship.name for ship in ships]
        while tied:
            name = draw(step, "the ship that the missile passes next", "6.2.2", tied, state.label)
            tied.remove(name)
            if (hits := _seek(step, deed, name)) is not None:
                strike(step, deed.unit, name, hits)
                return


def perform(step: Table, deed: Deed) -> None:
    step.preview(lambda: odds(step, deed))
    step.record(e.Expended(deed.unit, deed.weapon, deed.rounds))
    step.unsettle(enemy_only=True)
    for _ in range(deed.rounds):
        _flight(step, deed)
