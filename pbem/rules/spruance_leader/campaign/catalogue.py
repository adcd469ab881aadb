"""The single lines that a form could take, and what to tell the player of each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product

from msgspec.structs import replace

from pbem.core.errors import OrderError
from pbem.core.events import Play
from pbem.core.offers import Offer, Use
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions import suppose
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.actions.weapons import SALVO
from pbem.rules.spruance_leader.campaign.group import MOST_COMMANDERS, TYPES
from pbem.rules.spruance_leader.campaign.ordnance import strike_odds
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.orders.phrases import Phrase, phrase
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import POSITIONS, force_of
from pbem.rules.spruance_leader.views import wording

FIGHTING = ("screen", "main")


def orders(state: State) -> Iterator[Phrase]:
    """The lines of every form, legal or not."""
    box, ships = state.box, [ship.name for ship in state.group()]
    for verb, unit in product(("arm", "resupply"), state.task_force()):
        kind = "ship" if unit in state.ships else "helicopter"
        for weapon in box.carries(unit):
            yield phrase(verb, **{kind: unit}, number=SALVO, weapon=weapon)
    if state.task_force():
        yield from (phrase(verb, tag="standard") for verb in ("arm", "resupply"))
    yield Phrase("r&r")
    yield from (phrase("buy", ship=name) for name in box.ships)
    yield from (phrase("recruit", tag=type) for type in TYPES)
    yield from (phrase("buy", helicopter=name) for name in box.helicopters)
    yield from (phrase("buy", support=name) for name in (c.AMMUNITION, c.SWEEPER))
    for name in box.officers:
        if name != state.commander:
            yield phrase("commander", commander=name)
        yield phrase("promote", commander=name)
    for name in ships:
        forces = [force for force in (*POSITIONS, "port") if force != state.ships[name].force]
        yield from (phrase("form", tag=force, ship=name) for force in forces)
        if name != state.flagship:
            yield phrase("flagship", ship=name)
        yield phrase("promote", ship=name)
        yield from (phrase("focus", ship=name, tag=focus) for focus in c.FOCUSES)
    yield from swaps(ships)
    yield from (phrase("skill", skill=skill, ship=name) for name in ships for skill in box.skills)
    for level in () if state.mission else reversed(c.LEVELS):
        yield from (phrase("buy", ship=name, level=level) for name in box.ships)
        yield from (phrase("commander", commander=name, level=level) for name in box.officers)


def swaps(ships: Sequence[str]) -> Iterator[Phrase]:
    for down, up in permutations(ships, 2):
        yield Phrase("swap", (("ship", down), ("ship", up)))


def offer(state: State, order: Phrase, events: Sequence[Play]) -> Offer:
    """The offer of a legal line, which would record these events."""
    box, units = state.box, order.all("ship", "helicopter")
    unit = order.one("helicopter") or "".join(units[:1])
    price = sum(event.so for event in events if isinstance(event, e.Purchase))
    about, odds, topic = "", [], ""
    if weapon := order.one("weapon"):
        about = wording.weapon_text(box.ordnance[weapon])
        odds = _odds(state, unit, box.ordnance[weapon], order.number)
    elif skill := order.one("skill"):
        about = box.skills[skill].text or box.skills[skill].about
    elif order.verb == "buy" and unit:
        about = wording.ship_text(state, unit) if unit in box.ships else box.helicopters[unit].type
    elif order.verb == "commander":
        about = box.commanders[order.need("commander"), 0].focus
    elif order.verb == "form":
        about, topic = f"now in {state.ships[unit].force}", "Change the formation"
    elif order.verb == "flagship":
        about, topic = f"now {state.flagship or 'none'}", "Change the flagship"
    elif order.verb == "swap":
        about = f"{units[0]} goes down a level, which a Newbie cannot, and {units[1]} goes up"
        topic = "Swap a level between two ships"
    elif order.verb == "r&r":
        about = "Priority R&R: everyone sheds stress"
    if level := order.one("level"):
        topic = f"Take a ship or commander as {level}"
    remark = wording.joined((price and f"{price} SO", about))
    # What is free now may not be after another line, so it counts as spent.
    free = sum(sum(event.credit.values()) for event in events if isinstance(event, e.Armed))
    uses = Use("SO", price + free, state.so, shown=True), *_uses(state, order, events)
    return Offer(
        (order.text,),
        remark=remark,
        units=units,
        odds=tuple(odds),
        uses=uses,
        again=bool(weapon),
        topic=topic,
    )


def _uses(state: State, order: Phrase, events: Sequence[Play]) -> Iterator[Use]:
    """What a line takes besides SO."""
    if order.verb == "swap":
        yield from (Use(f"swap of {name}") for name in order.all("ship"))
        yield Use.needs(f"{order.all('ship')[0]} above Newbie")
        return
    ship = order.one("ship")
    if order.verb in ("skill", "focus", "form"):
        yield Use(f"{order.verb} of {ship}")
    if order.verb == "flagship":
        yield Use(f"form of {ship}")
    if order.verb == "arm":
        unit = order.one("ship", "helicopter")
        yield Use.needs(
            f"{state.helicopters[unit].host if unit in state.helicopters else unit} at sea"
        )
    if order.one("tag") == "port":
        yield Use(f"{ship} at sea")
    if order.verb == "flagship" or (order.verb == "commander" and state.mission):
        yield Use(order.verb)
    if order.verb == "form":  # 4.1.7: one ship must be left to be the flagship.
        leaves = (state.ships[ship].force in FIGHTING) - (order.one("tag") in FIGHTING)
        yield Use("ships to spare", leaves, max(len(state.fighting()) - 1, 0))
    for event in events:
        if isinstance(event, e.Appointed | e.ShipBought) and not state.mission:
            yield from _level_uses(state, order, event)
        if isinstance(event, e.Appointed):
            yield Use("commanders", stock=MOST_COMMANDERS - len(state.commanders))
        elif isinstance(event, e.ShipBought) and state.mission:
            yield Use("new ship")
        elif isinstance(event, e.HelicopterBought):
            yield from (Use(f"deck of {event.host}"), Use(event.name))
        elif isinstance(event, e.Deployed):
            for force in filter(POSITIONS.get, map(force_of, event.positions.values())):
                there = sum(each.force == force for each in state.afloat())
                yield Use(force, stock=len(POSITIONS[force]) - there)


def _level_uses(state: State, order: Phrase, event: e.Appointed | e.ShipBought) -> Iterator[Use]:
    """2.2.5: a line with no level takes the best that is left, so named levels must come first."""
    yield from (Use(f"level of {event.name}"), Use.gives(event.name))
    if order.one("level") == c.LEVELS[0]:
        yield Use(f"{event.name} above Newbie")
    if order.one("level"):
        left = state.box.campaign.slots[event.level] - state.slots.count(event.level)
        yield Use(c.LEVELS[event.level], stock=max(left, 1))
        yield Use.needs("best level")
    else:
        yield Use.spoils("best level")


def _odds(state: State, unit: str, weapon: c.Ordnance, rounds: int) -> list[Odds]:
    """The odds against each class on the target card, from the weapon's longest range."""
    card, found = state.box.targets[state.target], []
    if weapon.name == c.TLAM and card.success == "land":
        aboard = sum(state.rounds(ship.name, c.TLAM) for ship in state.warships())
        return [strike_odds(state, aboard + rounds)]
    away = max(1, min(weapon.max_range, state.box.display.edge))
    for name in dict.fromkeys(filter(None, (*card.specials, *card.units, card.bandit))):
        with suppress(OrderError):
            shots = suppose.odds(state, Action("fire", unit, name, weapon.name, rounds), 1, away)
            found += [replace(odds, subject=f"{name} at range {away}") for odds in shots]
    return found
