"""The odds of an action that cannot be taken yet, on a copy of the position set out for it."""

from msgspec.structs import replace

from pbem.core.errors import OrderError
from pbem.core.state import clone
from pbem.core.views import Odds
from pbem.rules.spruance_leader.actions import procedures
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.actions.weapons import SALVO, VLS_SALVO
from pbem.rules.spruance_leader.components.cards import AIR, SHIP, SUB
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.state import State, Turn
from pbem.rules.spruance_leader.units import POSITIONS, Enemy, Ship, Squadron


def _bring_enemy(state: State, name: str) -> str:
    """If the name is of a card or a class that is not in play, that card takes the display."""
    if any(state.is_called(enemy, name) for enemy in state.present()) or state.squadrons:
        return name
    if (name, 2) in state.box.aircraft:
        state.enemies, state.squadrons = {}, {f"{AIR} 1": Squadron(f"{AIR} 1", name, "")}
        return f"{AIR} 1"
    if card := next((c for c in state.box.navy() if name in (c.name, c.row["class"])), None):
        name = f"{SHIP if card.kind == SHIP else SUB} 1"
        state.enemies = {name: Enemy(name, card.name)}
    return name


def _bring_unit(state: State, order: Action) -> None:
    """A ship that is in port or for sale joins the Main Force, and has the rounds to fire."""
    unit, main = order.unit, POSITIONS["main"][0]
    if unit in state.box.ships and unit not in state.task_force():
        ship = state.ships.get(unit) or Ship(unit)
        state.ships[unit] = replace(ship, position=main, gone="")
    if unit and order.weapon:
        state.loaded[unit, order.weapon] = VLS_SALVO + state.fired.get((unit, order.weapon), 0)
        if unit in state.helicopters:
            state.change(unit, load=(order.weapon,) * SALVO)


def _odds_at(state: State, order: Action, away: int | None) -> list[Odds]:
    state = clone(state)
    if away:
        cell = state.box.display.ring(away)[0].cell
        for name in (*state.enemies, *state.squadrons):
            state.change(name, cell=cell)
    if order.unit in state.helicopters and not state.helicopters[order.unit].cell:
        subs = [sub.cell for sub in state.present(SUB) if state.is_called(sub, order.target)]
        state.change(order.unit, cell=subs[0] if subs else FORCE)
    action = procedures.resolve(state, order)
    found = procedures.PROCEDURES[action.verb].odds(state, action)
    return [replace(o, subject=f"{o.subject} at range {away}") if away else o for o in found]


def odds(
    state: State, order: Action, level: int | None = None, away: int | None = None
) -> list[Odds]:
    """An enemy that is not yet on the display is tried at each range, unless one is given.

    An undetected enemy is fired at as if detected at level 1. Raises `OrderError`.
    """
    state = clone(state)
    state.turn = Turn("slow", bloodied=state.turn.bloodied)
    order = order._replace(target=_bring_enemy(state, order.target))
    _bring_unit(state, order)
    for enemy in state.present():
        if level is not None or (enemy.level is None and order.verb == "fire"):
            state.change(enemy.name, level=1 if level is None else min(level, 3))
    if away or all(state.hostile(name).cell for name in (*state.enemies, *state.squadrons)):
        return _odds_at(state, order, away)
    found, errors = [], []
    for away in range(1, state.box.display.edge + 1):
        try:
            found += _odds_at(state, order, away)
        except OrderError as error:
            errors.append(error)
    if errors and not found:
        raise errors[0]
    return list(dict.fromkeys(found))
