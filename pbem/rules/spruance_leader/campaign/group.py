"""2.2 and 4.1.4 Buying ships, helicopters and skills, and assigning skill levels."""

import math
from collections.abc import Iterator
from contextlib import suppress

from pbem.core.errors import Illegal, OrderError
from pbem.core.events import Play
from pbem.rules.spruance_leader.campaign.formation import vacancy
from pbem.rules.spruance_leader.components.cards import AMMUNITION, LEVELS, ShipCard
from pbem.rules.spruance_leader.dice import draw
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.orders.phrases import Phrase
from pbem.rules.spruance_leader.state import State, Step
from pbem.rules.spruance_leader.units import Ship

PROMOTION_SO = 4
MOST_COMMANDERS = 2
ON_LOAN, DRONE = "On Loan", "RQ-2"
TYPES = ("cruiser", "destroyer", "frigate", "battleship")

Events = Iterator[Play]


def afford(state: State, so: int, what: str) -> int:
    if so > state.so:
        raise Illegal(f"{what} costs {so} SO and you have {state.so}", "2.1.2", "buy less")
    return so


def owned(state: State, name: str) -> Ship:
    ship = state.ships.get(name)
    if ship is None or ship.gone:
        raise Illegal(f"{name} is not in your group", "2.2.1", "buy it in an earlier line")
    return ship


def starting_level(state: State, typed: str) -> int:
    """2.2.5: the level asked for, or the best that is left."""
    campaign = state.box.campaign
    if state.mission:
        free = [0]
    else:
        free = [n for n, slots in enumerate(campaign.slots) if state.slots.count(n) < slots]
        if len(state.slots) >= sum(campaign.slots):
            free = [LEVELS.index(campaign.extra)]
    if typed and LEVELS.index(typed) not in free:
        rule = "4.1.4.1" if state.mission else "2.2.5"
        fix = f"choose {' or '.join(LEVELS[n] for n in free)}; `promote` then adds a level"
        raise Illegal(f"no {typed} level is left to assign", rule, fix)
    return LEVELS.index(typed) if typed else free[-1]


def buy(state: State, order: Phrase) -> Events:
    if order.one("helicopter"):
        yield _helicopter(state, order.one("helicopter"), order.one("ship"))
    elif order.one("support"):
        yield _support(state, order.one("support"))
    elif "random-ships" in state.options:
        raise Illegal("ships are drawn at random", "10.1", "write `recruit` or `recruit frigate`")
    else:
        yield from _ship(state, order.need("ship"), order)


def _ship(state: State, name: str, order: Phrase) -> list[Play]:
    card, campaign = state.box.ships[name], state.box.campaign
    if name in state.ships:
        raise Illegal(f"{name} is {state.ships[name].gone or 'yours already'}", "2.2.1")
    if card.year > campaign.year:
        raise Illegal(f"{name} dates from {card.year}, after {campaign.year}", "2.2.1")
    if not card.serves_in(campaign.theatre):
        raise Illegal(f"{name} serves in the {card.theatre}", "2.2.1")
    if state.mission and "ship" in state.limits:
        raise Illegal("only one ship can be bought for a mission", "4.1.4.1")
    cost, skill = card.cost, ""
    if "on-loan" in order.all("tag"):
        if card.type != "frigate":
            raise Illegal("only a frigate can be On Loan", "2.2.4")
        cost, skill = math.ceil(cost / 2) + state.box.skills[ON_LOAN].cost, ON_LOAN
    level = starting_level(state, order.one("level"))
    events: list[Play] = [e.ShipBought(afford(state, cost, name), name, level, skill)]
    if state.mission and (position := vacancy(state, "screen", "main")):
        events.append(e.Deployed({name: position}, "set-up"))
    return events


def _helicopter(state: State, name: str, host: str) -> Play:
    box = state.box
    card = box.helicopters[name]
    if name in state.helicopters:
        raise Illegal(f"{name} is {state.helicopters[name].gone or 'yours already'}", "2.2.2")
    if card.year > box.campaign.year:
        raise Illegal(f"{name} dates from {card.year}, after {box.campaign.year}", "13")
    busy = {h.host for h in state.helicopters.values() if not h.gone}

    def takes_it(ship: ShipCard) -> bool:
        return "rq-2" in ship.traits if card.type == DRONE else card.type in ship.helicopters

    ships = [owned(state, host)] if host else state.group()
    decks = [s.name for s in ships if s.name not in busy and takes_it(box.ships[s.name])]
    if not decks:
        raise Illegal(f"{host or 'your group'} has no free deck for the {card.type}", "2.2.2")
    return e.HelicopterBought(afford(state, card.cost, name), name, decks[0])


def free_supply_ship(state: State) -> bool:
    """6.2.2: the commander brings an Ammunition ship, and has not yet for this mission."""
    return bool(state.special("supply-ship")) and "supply-ship" not in state.limits


def _support(state: State, kind: str) -> Play:
    position = vacancy(state, "protected")
    if not state.mission:
        raise Illegal("support ships are bought for one mission", "4.1.4.3", "wait for its target")
    if not position:
        raise Illegal("the Protected Force is full", "4.1.4.3")
    free = kind == AMMUNITION and free_supply_ship(state)
    so = 0 if free else afford(state, state.box.support[kind].cost, f"the {kind} ship")
    return e.SupportJoined(so, f"{kind} {len(state.escorting(kind)) + 1}", kind, position, free)


def recruits(state: State, order: Phrase) -> dict[str, list[Play]]:
    """10.1: the ships that a random pick can give, each with its purchase."""
    if "random-ships" not in state.options:
        raise Illegal("ships are not drawn at random in this game", "10.1", "write `buy SHIP`")
    starting_level(state, order.one("level"))
    types = [tag for tag in order.all("tag") if tag in TYPES] or TYPES
    found = {}
    for card in state.box.ships.values():
        if card.type in types:
            with suppress(OrderError):
                found[card.name] = _ship(state, card.name, order)
    if not found:
        raise Illegal("no such ship can be bought now", "10.1")
    return found


def recruit(step: Step, order: Phrase) -> bool:
    try:
        found = recruits(step.state, order)
    except OrderError as error:
        step.record(e.Skipped(order.text, error.reason))
        return False
    for event in found[draw(step, "a random ship", "10.1", list(found))]:
        step.record(event)
    return True


def appoint(state: State, order: Phrase) -> Events:
    name = order.need("commander")
    if name in state.commanders:
        raise Illegal(f"{name} is yours already", "2.2.3")
    if len(state.commanders) == MOST_COMMANDERS:
        raise Illegal("a group has at most two commanders", "2.2.3")
    yield e.Appointed(name, starting_level(state, order.one("level")))


def buy_skill(state: State, order: Phrase) -> Events:
    ship, skill = owned(state, order.need("ship")), state.box.skills[order.need("skill")]
    if skill.name == ON_LOAN:
        raise Illegal("On Loan comes with its frigate", "2.2.4", "write `buy FRIGATE on-loan`")
    if ship.skill:
        raise Illegal(f"{ship.name} has {ship.skill}, and a ship has only one skill", "2.2.4")
    yield e.SkillBought(afford(state, skill.cost, skill.name), ship.name, skill.name)


def buy_promotion(state: State, order: Phrase) -> Events:
    name = order.need("ship", "commander")
    if name not in state.fresh:
        raise Illegal("a promotion can be bought once, as a unit joins your group", "2.2.5")
    level = state.ranked(name).level + 1
    if level == len(LEVELS):
        raise Illegal(f"{name} is at the highest level", "2.2.5")
    yield e.PromotionBought(afford(state, PROMOTION_SO, "a promotion"), name, level)


def swap(state: State, order: Phrase) -> Events:
    ships = [owned(state, name) for name in dict.fromkeys(order.all("ship"))]
    if len(ships) != 2:
        raise Illegal("a swap takes two ships", "2.2.5", "name the one to demote, then the other")
    for ship in ships:
        if f"swap {ship.name}" in state.limits:
            raise Illegal(f"{ship.name} has been in a swap already", "2.2.5")
    down, up = ships
    if down.level == 0 or up.level == len(LEVELS) - 1:
        raise Illegal("there is no level below Newbie or above Warrior", "2.2.5")
    yield e.Swapped({down.name: down.level - 1, up.name: up.level + 1})


def focus(state: State, order: Phrase) -> Events:
    ship = owned(state, order.need("ship"))
    if "training-focus" not in state.options:
        raise Illegal("this game has no training focus", "10.3")
    if ship.focus:
        raise Illegal(f"{ship.name} keeps its focus for the whole campaign", "10.3")
    yield e.Focused(ship.name, order.need("tag"))
