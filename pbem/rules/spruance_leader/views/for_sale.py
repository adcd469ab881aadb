"""What the player can buy now."""

from collections.abc import Iterator

from pbem.core.views import Listing
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Commander
from pbem.rules.spruance_leader.views.wording import joined, sensors_text

Rows = Iterator[tuple[str, ...]]


def for_sale(state: State) -> Iterator[Listing]:
    skills = joined(f"{skill.name} {skill.cost}" for skill in state.box.skills.values())
    rest = _support(state) if state.mission else _commanders(state)
    yield Listing("For sale", (*_ships(state), *_helicopters(state), ("Skills", skills), *rest))
    if state.mission:
        yield Listing("Ordnance", tuple(_ordnance(state)))


def _ships(state: State) -> Rows:
    campaign = state.box.campaign
    for card in state.box.ships.values():
        in_service = card.serves_in(campaign.theatre) and card.year <= campaign.year
        if card.name in state.ships or not in_service:
            continue
        yield f"{card.name} {card.number}", f"{card.cost} SO, {card.type}, hull {card.hull}"
        if not state.mission:
            weapons = [f"{w} (VLS)" if w in card.vls else w for w in card.weapons]
            yield ("    " + sensors_text(card),)
            yield ("    " + joined((*weapons, *card.helicopters, *card.traits)),)


def _helicopters(state: State) -> Rows:
    for card in state.box.helicopters.values():
        if card.name not in state.helicopters and card.year <= state.box.campaign.year:
            facts = (f"{card.cost} SO", *card.weapons, card.dip and "dip")
            yield f"{card.name} {card.type}", joined(facts)


def _support(state: State) -> Rows:
    for card in state.box.support.values():
        if card.name != c.CONVOY:
            yield card.name, f"{card.cost} SO"


def _commanders(state: State) -> Rows:
    """The commanders, and the starting levels that they share with the ships."""
    box, campaign = state.box, state.box.campaign
    yield "Commanders", joined(f"{name} ({box.commanders[name, 0].focus})" for name in box.officers)
    slots = joined(f"{n} {level}" for n, level in zip(campaign.slots, c.LEVELS, strict=False) if n)
    yield "Levels", f"{slots}; any more are {campaign.extra}"


def _ordnance(state: State) -> Rows:
    own = [unit.name for unit in state.everyone() if not isinstance(unit, Commander)]
    for weapon in state.box.ordnance.values():
        facts = (
            f"{float(weapon.cost):g} SO",
            weapon.against,
            c.slashed(weapon.attack),
            weapon.max_range and f"range {weapon.min_range}-{weapon.max_range}",
            weapon.search and f"search {weapon.search}+",
        )
        if carriers := [unit for unit in own if weapon.name in state.box.carries(unit)]:
            yield joined((weapon.name, weapon.alias)), joined(facts), joined(carriers)
