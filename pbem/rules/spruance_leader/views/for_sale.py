"""What the player can buy now."""

from collections.abc import Iterator

from pbem.core.views import Listing
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Commander
from pbem.rules.spruance_leader.views import wording as w

Rows = Iterator[tuple[str, ...]]


def for_sale(state: State) -> Iterator[Listing]:
    level = "Newbie" if state.mission else "Average"  # 4.1.4.1
    note = f"Crews are shown at {level}; `show` with a name gives every level."
    if state.mission:
        yield Listing("Ordnance", tuple(_ordnance(state)), ("Weapon", "SO", "Numbers", "For"))
    ships = _ships(state, c.LEVELS.index(level))
    yield Listing("For sale", (*ships, *_others(state)), ("Unit", "SO", "Card"), note)
    skills = [(s.name, str(s.cost), s.text or s.about) for s in state.box.skills.values()]
    yield Listing("Skills", tuple(skills), ("Skill", "SO", "Effect"))
    if not state.mission:
        campaign = state.box.campaign
        slots = zip(campaign.slots, c.LEVELS, strict=False)
        levels = w.joined(f"{count} {name}" for count, name in slots if count)
        note = f"Levels for ships and commanders: {levels}; any more are {campaign.extra}. {note}"
        cards = (state.box.commanders[name, c.LEVELS.index(level)] for name in state.box.officers)
        rows = tuple((card.name, card.focus, _commander(card)) for card in cards)
        yield Listing("Commanders to choose", rows, ("Commander", "Focus", "Card"), note)


def _ships(state: State, level: int) -> Rows:
    campaign = state.box.campaign
    for card in state.box.ships.values():
        in_service = card.serves_in(campaign.theatre) and card.year <= campaign.year
        if in_service and card.name not in state.ships:
            crew = state.box.ship_levels[card.name, level]
            defenses = f"NM {crew.nm}, TD {crew.td}, MD {crew.md}"
            facts = w.ship_text(state, card.name), w.sensors_text(card), defenses, w.bands(crew)
            yield f"{card.name} {card.number}", str(card.cost), w.joined((*facts, card.text))


def _others(state: State) -> Rows:
    for card in state.box.helicopters.values():
        if card.name not in state.helicopters and card.year <= state.box.campaign.year:
            facts = (*card.weapons, w.helicopter_sensors(card), card.text)
            yield f"{card.name} {card.type}", str(card.cost), w.joined(facts)
    for name, use in ((c.AMMUNITION, "resupply at sea"), (c.SWEEPER, "no roll for mines")):
        if state.mission:
            yield name, str(state.box.support[name].cost), f"for one mission: {use}"


def _commander(card: c.CommanderLevel) -> str:
    actions = f"{card.fast} Fast, {card.slow} Slow"
    return w.joined((actions, w.effects_text(card.special), w.bands(card), card.text))


def _ordnance(state: State) -> Rows:
    own = [unit.name for unit in state.everyone() if not isinstance(unit, Commander)]
    for card in state.box.ordnance.values():
        if carriers := [unit for unit in own if card.name in state.box.carries(unit)]:
            yield card.name, f"{float(card.cost):g}", w.weapon_text(card), w.joined(carriers)
