"""6.2.2 Helicopter actions."""

from collections import Counter
from collections.abc import Iterator

from pbem.core.errors import Illegal, NoGround
from pbem.rules.spruance_leader import attacks, deeds, detection
from pbem.rules.spruance_leader import battle_events as e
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


def _load(deed: Deed) -> tuple[str, ...]:
    """The words of a launch are numbers and weapons by turns."""
    pairs = zip(deed.words[::2], deed.words[1::2], strict=True)
    return tuple(weapon for count, weapon in pairs for _ in range(int(count)))


def choose_launch(state: State, order: Deed) -> Deed:
    """Left open, the load is first for the enemies that must be sunk, then for the rest."""
    name = require_flyable(state, order.unit, 1).name
    card, load = state.box.helicopters[name], _load(order)

    def worth(weapon: str) -> tuple[bool, bool]:
        kind = state.box.ordnance[weapon].against
        return any(map(state.needed, state.present(kind))), bool(state.present(kind))

    if not load:
        weapons = sorted(card.weapons, key=worth, reverse=True)
        load = tuple(w for w in weapons for _ in range(state.rounds(name, w)))[: card.load]
    if len(load) > card.load:
        raise Illegal(f"{name} lifts {card.load} weapons on a sortie", "6.2.2")
    counts = Counter(load)
    for weapon, count in counts.items():
        if count > (aboard := state.rounds(name, weapon) * (weapon in card.weapons)):
            raise Illegal(f"there are {aboard} {weapon} for {name} to lift", "4.1.9")
    return order._replace(words=tuple(word for w, n in counts.items() for word in (str(n), w)))


def launch_cost(state: State, deed: Deed) -> e.Acted:
    helicopter = require_flyable(state, deed.unit, 1)
    if helicopter.cell:
        raise Illegal(f"{deed.unit} is in the air already", "6.2.2")
    if state.weather and state.weather.no_aircraft:
        raise Illegal(f"nothing flies in this weather ({state.sensor})", "10.2.2")
    return deeds.spend(state, deed, [helicopter.host], flying=1)


def launch(step: Table, deed: Deed) -> None:
    step.record(e.Launched(deed.unit, _load(deed), bool(step.state.present(SHIP))))
    stress(step, deed.unit, 1, "take-off")


def land_cost(state: State, deed: Deed) -> e.Acted:
    helicopter = require_airborne(state, deed.unit)
    if helicopter.cell != FORCE:
        raise Illegal(
            f"{deed.unit} is in {helicopter.cell}", "6.2.2", f"`fly {deed.unit} home` first"
        )
    return deeds.spend(state, deed, [helicopter.host], flying=1)


def land(step: Table, deed: Deed) -> None:
    step.record(e.Flew(deed.unit, ""))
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
        step.record(e.Flew(deed.unit, cell))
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
        card, tags = state.box.helicopters[name], (EXTRA,) * (EXTRA in order.tags)
        for weapon in attacks.weapons(state, name, SUB):
            if count := min(card.load, state.rounds(name, weapon)):
                yield Deed("launch", name, words=(str(count), weapon), tags=tags)
        yield Deed("launch", name, tags=tags)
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
