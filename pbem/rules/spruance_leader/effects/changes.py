"""One change to the position, whether a card's effect or the player's `adjust` asks for it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, get_args

from pbem.core.errors import Illegal
from pbem.core.events import Play
from pbem.rules.spruance_leader.components import cards as c
from pbem.rules.spruance_leader.crews import stressed
from pbem.rules.spruance_leader.events import battle, by_hand, campaign, losses
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Enemy, Harm, Ship

RULE = "13"
TRACKS = ("task-force", "activity", "war")


class Change(NamedTuple):
    what: str
    by: int
    why: str
    unit: str = ""  # one of the player's, or an enemy


Events = Iterable[Play]


def _crews(state: State, change: Change) -> list[str]:
    """The unit named, or else the commander or the ships: those at sea, if any are."""
    if change.unit:
        if change.unit not in (unit.name for unit in state.everyone()):
            raise Illegal(f"{change.unit} is not one of your units", RULE)
        return [change.unit]
    if change.what.startswith("commander"):
        return [state.commander] if state.area else state.officers()
    return [ship.name for ship in (state.warships() if state.area else state.group())]


def _ship(state: State, change: Change) -> Ship:
    ship = state.ships.get(change.unit)
    if ship is None or ship.gone:
        raise Illegal(f"`{change.what}` needs one of your ships", RULE)
    return ship


def enemy_in(state: State, name: str) -> Enemy:
    found = [enemy for enemy in state.present() if state.is_called(enemy, name)]
    if len(found) != 1:
        raise Illegal("name one enemy that is on the display", RULE, "write, say, `ship 2`")
    return found[0]


def _so(state: State, change: Change) -> Events:
    so = max(change.by, -state.so)
    return [campaign.Funded(so, change.why)] if so else []


def _vp(state: State, change: Change) -> Events:
    if not state.log:
        raise Illegal("VP are earned in a mission", RULE, "wait for the first")
    return [by_hand.Scored(change.by, change.why)]


def _stress(state: State, change: Change) -> Events:
    return [
        e for name in _crews(state, change) for e in stressed(state, name, change.by, change.why)
    ]


def _xp(state: State, change: Change) -> Iterator[Play]:
    for name in _crews(state, change):
        if name in state.helicopters:
            raise Illegal("a helicopter earns no XP", "6.2.2", "give them to its ship")
        xp = max(0, state.ranked(name).xp + change.by)
        yield campaign.Learned(name, change.by, xp, change.why)


def _track(state: State, change: Change) -> Events:
    return [by_hand.TrackMoved(change.what.replace("-", "_"), change.by)]


def _hull(state: State, change: Change) -> Events:
    ship = _ship(state, change)
    hull = max(0, ship.hull + change.by)
    if not state.area:  # nothing sinks in port
        hull = min(hull, state.hull(ship) - 1)
    return [by_hand.HullSet(ship.name, hull, state.hull(ship), change.why)]


def _damage(state: State, change: Change) -> Events:
    ship = _ship(state, change)
    if change.by > 0:
        return [by_hand.Harmed(ship.name, Harm("", change.what, True))] * change.by
    harms = [harm for harm in ship.damage if change.what in harm.effects]
    if not harms:
        raise Illegal(f"{ship.name} has no such damage", RULE)
    return [losses.Mended(ship.name, harm) for harm in harms[: -change.by]]


def _rounds(state: State, change: Change) -> Events:
    if change.unit not in state.task_force() or change.what not in state.box.carries(change.unit):
        raise Illegal(f"name a unit of the task force that can carry {change.what}", RULE)
    if change.by > 0:
        return [by_hand.Reloaded(change.unit, change.what, change.by)]
    if (left := state.rounds(change.unit, change.what)) < -change.by:
        raise Illegal(f"{change.unit} has {left} {change.what}", RULE)
    return [battle.Expended(change.unit, change.what, -change.by)]


def _hits(state: State, change: Change) -> Iterator[Play]:
    enemy = enemy_in(state, change.unit)
    hits, fatal = max(0, enemy.hits + change.by), state.card(enemy).damage
    yield battle.EnemyHit(enemy.name, hits, fatal)
    if hits >= fatal:
        yield battle.EnemyGone(enemy.name, state.label(enemy.name), "sunk")


def _level(state: State, change: Change) -> Events:
    enemy = enemy_in(state, change.unit)
    level = (enemy.level or 0) + change.by
    return [by_hand.LevelSet(enemy.name, min(level, 3) if level >= 0 else None)]


def _condition(state: State, change: Change) -> Events:
    if not (state.fight or state.squadrons):
        raise Illegal(f"`{change.what}` lasts for one encounter", RULE, "adjust it during one")
    return [by_hand.ConditionChanged(change.what, change.by)]


def _turns(state: State, change: Change) -> Events:
    if not state.counter:
        raise Illegal("there is no Battle Turn counter now", RULE, "adjust it during an encounter")
    return [by_hand.CounterMoved(max(1, state.counter + change.by))]


Rule = Callable[[State, Change], Events]

AT_ONCE: dict[str, Rule] = {
    "so": _so,
    "stress": _stress,
    "commander-stress": _stress,
    "xp": _xp,
    "commander-xp": _xp,
    "vp": _vp,
    **dict.fromkeys(TRACKS, _track),
}
"""The effects that a card can have at once, in the order in which they are applied."""

RULES: dict[str, Rule] = {
    **AT_ONCE,
    **dict.fromkeys(get_args(c.Condition), _condition),
    **dict.fromkeys(get_args(c.Damage), _damage),
    "hull": _hull,
    "hits": _hits,
    "level": _level,
    "turns": _turns,
}


def events_of(state: State, change: Change) -> list[Play]:
    """Raises `Illegal` if the change makes no sense now. Any other name is a weapon's."""
    return list(RULES.get(change.what, _rounds)(state, change))
