"""6.2.2 Helicopter actions."""

from collections.abc import Iterator

from pbem.core.errors import Illegal, NoGround
from pbem.rules.spruance_leader import battle_events as e
from pbem.rules.spruance_leader import deeds, detection
from pbem.rules.spruance_leader.aircrew import (
    actions_left,
    one_action,
    require_airborne,
    require_flyable,
)
from pbem.rules.spruance_leader.cards import SHIP, SONOBUOY, SUB
from pbem.rules.spruance_leader.crews import stress
from pbem.rules.spruance_leader.deeds import BONUS, EXTRA, Deed
from pbem.rules.spruance_leader.detection import DEEP, Look
from pbem.rules.spruance_leader.dice import Table
from pbem.rules.spruance_leader.display import FORCE
from pbem.rules.spruance_leader.state import State

NO_MAD = "no-mad"


def launch_cost(state: State, deed: Deed) -> e.Acted:
    helicopter = require_flyable(state, deed.unit, 1)
    if helicopter.cell:
        raise Illegal(f"{deed.unit} is in the air already", "6.2.2")
    if state.weather and state.weather.no_aircraft:
        raise Illegal(f"nothing flies in this weather ({state.sensor})", "10.2.2")
    return deeds.spend(state, deed, [helicopter.host], flying=1)


def launch(step: Table, deed: Deed) -> None:
    step.record(e.Flew(deed.unit, FORCE, bool(step.state.present(SHIP))))
    stress(step, deed.unit, 1, "take-off")


def land_cost(state: State, deed: Deed) -> e.Acted:
    helicopter = require_airborne(state, deed.unit)
    if helicopter.cell != FORCE:
        raise Illegal(
            f"{deed.unit} is in {helicopter.cell}", "6.2.2", f"`fly {deed.unit} home` first"
        )
    return deeds.spend(state, deed, [helicopter.host], flying=1)


def land(step: Table, deed: Deed) -> None:
    step.record(e.Flew(deed.unit, "", False))
    stress(step, deed.unit, 1, "landing")


def choose_flight(state: State, order: Deed) -> Deed:
    """Through the cells named, or towards an enemy, as far as its actions go."""
    here = require_airborne(state, order.unit).cell
    path: tuple[str, ...] = ()
    for goal in order.words or [deeds.enemies(state, order)[0].cell]:
        path += state.box.display.paths(path[-1] if path else here).get(goal, ())
    if not path:
        raise NoGround(f"{order.unit} is there already", "6.2.2")
    return order._replace(target="", words=path[: actions_left(state, order.unit)])


def flight_cost(state: State, deed: Deed) -> e.Acted:
    return one_action(state, deed, actions=len(deed.words))


def fly(step: Table, deed: Deed) -> None:
    for cell in deed.words:
        step.record(e.Flew(deed.unit, cell, step.state.helicopters[deed.unit].in_cup))
        _mad(step, deed)


def _mad(step: Table, deed: Deed) -> None:
    """One free, bare roll for each submarine in the cell where an action ends."""
    state, card = step.state, step.state.box.helicopters[deed.unit]
    for sub in state.present(SUB) if NO_MAD not in deed.tags else ():
        here = sub.cell == state.helicopters[deed.unit].cell
        if here and not sub.deep and (sub.level or 0) < len(card.mad):
            detection.attempt(
                step, Look(f"{card.name}'s MAD", sub.name, card.mad, [], card.source("mad"))
            )


def choose_dip(state: State, order: Deed) -> Deed:
    here = require_airborne(state, order.unit).cell
    if not state.box.helicopters[order.unit].dip:
        raise Illegal(f"{order.unit} has no dipping sonar", "6.2.2")
    subs = [sub for sub in deeds.enemies(state, order, SUB) if sub.cell == here]
    if not subs:
        raise NoGround(f"that submarine is not in {here}, under {order.unit}", "6.2.2")
    return order._replace(target=min(subs, key=lambda sub: sub.level or 0).name)


def _require_layer(state: State, deed: Deed) -> None:
    if DEEP in deed.tags and not state.weather:
        raise Illegal("there is no thermal layer without sensor cards", "10.2.2")


def dip_cost(state: State, deed: Deed) -> e.Acted:
    _require_layer(state, deed)
    return one_action(state, deed, "sub-detection", actions=1 + (DEEP in deed.tags))


def dip(step: Table, deed: Deed) -> None:
    state = step.state
    card, sub = state.box.helicopters[deed.unit], state.enemies[deed.target]
    modifiers = [
        *deeds.crew_modifiers(state, deed.unit, SUB),
        detection.held(sub),
        *detection.noise(state, sub),
        detection.layer(state, sub, DEEP in deed.tags),
        deeds.bonus_modifier(state, deed, "sub-detection"),
    ]
    who = f"{card.name}'s dipping sonar"
    detection.attempt(step, Look(who, sub.name, card.dip, modifiers, card.source("dip")))
    _mad(step, deed)


def buoy_cost(state: State, deed: Deed) -> e.Acted:
    _require_layer(state, deed)
    if require_airborne(state, deed.unit).cell == FORCE:
        raise Illegal(f"{deed.unit} is over the task force", "6.2.2", "`fly` it to a cell first")
    if not state.rounds(deed.unit, SONOBUOY):
        raise Illegal(f"{deed.unit} has no sonobuoy", "4.1.10")
    return one_action(state, deed)


def buoy(step: Table, deed: Deed) -> None:
    cell, deep = step.state.helicopters[deed.unit].cell, DEEP in deed.tags
    step.record(e.Expended(deed.unit, SONOBUOY, 1))
    step.record(e.BuoyLaid(cell, deep))
    detection.buoy_check(step, cell, deep)
    _mad(step, deed)


def hunt(state: State, order: Deed) -> Iterator[Deed]:
    """What a hunt for the nearest submarine does next: the first of these that is legal."""
    name = order.unit
    here = require_flyable(state, name, 1).cell
    subs = deeds.enemies(state, order, SUB)
    if not here:
        yield Deed("launch", name, tags=tuple(tag for tag in order.tags if tag == EXTRA))
        return
    sub = min(subs, key=lambda s: (not state.needed(s), deeds.distance(state, name, s.cell)))
    if sub.cell != here:
        yield Deed("fly", name, words=state.box.display.paths(here).get(sub.cell, ())[:1])
        return
    if BONUS in order.tags:
        yield Deed("fire", name, sub.name, tags=(BONUS,))
    yield Deed("fire", name, sub.name)
    depth = (DEEP,) * sub.deep
    if sub.level is None:
        yield Deed("dip", name, sub.name, tags=depth)
        yield Deed("buoy", name, tags=depth)
