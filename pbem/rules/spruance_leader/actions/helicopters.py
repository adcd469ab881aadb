"""6.2.2 Helicopter actions."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pbem.core.errors import Illegal, NoGround
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions import detection
from pbem.rules.spruance_leader.actions.action import BONUS, EXTRA, Action, enemies_meant
from pbem.rules.spruance_leader.actions.costs import (
    actions_left,
    one_action,
    require_airborne,
    require_flyable,
    spend,
)
from pbem.rules.spruance_leader.actions.detection import DEEP, Look
from pbem.rules.spruance_leader.actions.modifiers import (
    bonus_modifier,
    crew_modifiers,
    distance,
    level_modifier,
)
from pbem.rules.spruance_leader.actions.weapons import weapons_against
from pbem.rules.spruance_leader.components.cards import SHIP, SONOBUOY, SUB
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.crews import stress
from pbem.rules.spruance_leader.events import battle as e
from pbem.rules.spruance_leader.events import flights
from pbem.rules.spruance_leader.state import State, Step

NO_MAD = "no-mad"


def load_words(load: Iterable[tuple[str, int]]) -> tuple[str, ...]:
    """The words of a launch are numbers and weapons by turns."""
    return tuple(word for weapon, count in load for word in (str(count), weapon))


def _load(action: Action) -> tuple[str, ...]:
    """A name for each weapon in those words."""
    pairs = zip(action.words[::2], action.words[1::2], strict=True)
    return tuple(weapon for count, weapon in pairs for _ in range(int(count)))


def choose_launch(state: State, order: Action) -> Action:
    """If no load is named, it is first for the enemies that must be sunk, then for the rest."""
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
        if count > (aboard := state.rounds(name, weapon) if weapon in card.weapons else 0):
            raise Illegal(f"there are {aboard} {weapon} for {name} to lift", "4.1.9")
    return order._replace(words=load_words(counts.items()))


def launch_cost(state: State, action: Action) -> e.Acted:
    helicopter = require_flyable(state, action.unit, 1)
    if helicopter.cell:
        raise Illegal(f"{action.unit} is in the air already", "6.2.2")
    if state.sensor_card and state.sensor_card.no_aircraft:
        raise Illegal(f"nothing flies in this weather ({state.sensor})", "10.2.2")
    return spend(state, action, [helicopter.host], flying=1)


def launch(step: Step, action: Action) -> None:
    step.record(flights.Launched(action.unit, _load(action), bool(step.state.present(SHIP))))
    stress(step, action.unit, 1, "take-off")


def land_cost(state: State, action: Action) -> e.Acted:
    helicopter = require_airborne(state, action.unit)
    if helicopter.cell != FORCE:
        fix = f"`fly {action.unit} home` first"
        raise Illegal(f"{action.unit} is in {helicopter.cell}", "6.2.2", fix)
    return spend(state, action, [helicopter.host], flying=1)


def land(step: Step, action: Action) -> None:
    step.record(flights.Flew(action.unit, ""))
    stress(step, action.unit, 1, "landing")


def choose_flight(state: State, order: Action) -> Action:
    """It flies through the cells named, or towards an enemy, as far as its actions go."""
    here = require_airborne(state, order.unit).cell
    path: tuple[str, ...] = ()
    for goal in order.words or [enemies_meant(state, order)[0].cell]:
        path += state.box.display.paths(path[-1] if path else here).get(goal, ())
    if not path:
        raise NoGround(f"{order.unit} is there already", "6.2.2")
    return order._replace(target="", words=path[: actions_left(state, order.unit)])


def flight_cost(state: State, action: Action) -> e.Acted:
    return one_action(state, action, actions=len(action.words))


def fly(step: Step, action: Action) -> None:
    for cell in action.words:
        step.record(flights.Flew(action.unit, cell))
        _mad(step, action)


def _mad(step: Step, action: Action) -> None:
    """MAD gets a free, unmodified roll for each submarine in the cell where an action ends."""
    state, card = step.state, step.state.box.helicopters[action.unit]
    if NO_MAD in action.tags:
        return
    for sub in state.present(SUB):
        here = sub.cell == state.helicopters[action.unit].cell
        if here and not sub.deep and (sub.level or 0) < len(card.mad):
            detection.attempt(step, Look(f"{card.name}'s MAD", sub.name, card, "mad", []))


def choose_dip(state: State, order: Action) -> Action:
    here = require_airborne(state, order.unit).cell
    if not state.box.helicopters[order.unit].dip:
        raise Illegal(f"{order.unit} has no dipping sonar", "6.2.2")
    subs = [sub for sub in enemies_meant(state, order, SUB) if sub.cell == here]
    if not subs:
        raise NoGround(f"that submarine is not in {here}, under {order.unit}", "6.2.2")
    return order._replace(target=min(subs, key=lambda sub: sub.level or 0).name)


def _require_layer(state: State, action: Action) -> None:
    if DEEP in action.tags and not state.sensor_card:
        raise Illegal("there is no thermal layer without sensor cards", "10.2.2")


def dip_cost(state: State, action: Action) -> e.Acted:
    _require_layer(state, action)
    return one_action(state, action, "sub-detection", actions=2 if DEEP in action.tags else 1)


def _dip_look(state: State, action: Action) -> Look:
    card, sub = state.box.helicopters[action.unit], state.enemies[action.target]
    modifiers = [
        *crew_modifiers(state, action.unit, SUB),
        level_modifier(sub),
        *detection.noise(state, sub),
        detection.layer(state, sub, DEEP in action.tags),
        bonus_modifier(state, action, "sub-detection"),
        detection.conditions(state, sub),
    ]
    return Look(f"{card.name}'s dipping sonar", sub.name, card, "dip", modifiers)


def dip_odds(state: State, action: Action) -> list[Odds]:
    return detection.look_odds(state, _dip_look(state, action))


def dip(step: Step, action: Action) -> None:
    detection.attempt(step, _dip_look(step.state, action))
    _mad(step, action)


def buoy_cost(state: State, action: Action) -> e.Acted:
    _require_layer(state, action)
    if require_airborne(state, action.unit).cell == FORCE:
        raise Illegal(f"{action.unit} is over the task force", "6.2.2", "`fly` it to a cell first")
    if not state.rounds(action.unit, SONOBUOY):
        raise Illegal(f"{action.unit} has no sonobuoy", "4.1.10")
    return one_action(state, action)


def buoy_odds(state: State, action: Action) -> list[Odds]:
    looks = detection.buoy_looks(state, state.helicopters[action.unit].cell, DEEP in action.tags)
    return [odds for look in looks for odds in detection.look_odds(state, look)]


def buoy(step: Step, action: Action) -> None:
    cell, deep = step.state.helicopters[action.unit].cell, DEEP in action.tags
    step.record(e.Expended(action.unit, SONOBUOY, 1))
    step.record(flights.BuoyLaid(cell, deep))
    detection.buoy_check(step, cell, deep)
    _mad(step, action)


def hunt(state: State, order: Action) -> Iterator[Action]:
    """What a hunt for the nearest submarine does next: the first of these that is legal."""
    name = order.unit
    here = require_flyable(state, name, 1).cell
    subs = enemies_meant(state, order, SUB)
    if not here:
        card, tags = state.box.helicopters[name], (EXTRA,) if EXTRA in order.tags else ()
        for weapon in weapons_against(state, name, SUB):
            if count := min(card.load, state.rounds(name, weapon)):
                yield Action("launch", name, words=(str(count), weapon), tags=tags)
        yield Action("launch", name, tags=tags)
        return
    sub = min(subs, key=lambda s: (not state.needed(s), distance(state, name, s.cell)))
    if sub.cell != here:
        yield Action("fly", name, words=state.box.display.paths(here).get(sub.cell, ())[:1])
        return
    if BONUS in order.tags:
        yield Action("fire", name, sub.name, tags=(BONUS,))
    yield Action("fire", name, sub.name)
    depth = (DEEP,) if sub.deep else ()
    if sub.level is None:
        yield Action("dip", name, sub.name, tags=depth)
        yield Action("buoy", name, tags=depth)
