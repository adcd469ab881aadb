"""Sixth Fleet on a table."""

import tomllib
from typing import Any

from msgspec.structs import replace

from pbem.core.events import GameCreated
from pbem.rules.fleet.force import Muster
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.advanced import logistics
from pbem.rules.sixth_fleet.combat import attacks, damage, resolution
from pbem.rules.sixth_fleet.combat.weapons import WEAPONS
from pbem.rules.sixth_fleet.game import GAME as FULL
from pbem.rules.sixth_fleet.state import BOXES, State
from pbem.rules.table.fleet.boxes import overdrawn
from pbem.rules.table.fleet.combat import approach, set_out
from pbem.rules.table.fleet.situation import Situation
from pbem.rules.table.fleet.title import FleetTable
from pbem.rules.table.journal import Journal
from pbem.rules.table.orders import Perform

_NO_UNITS = """
game = "sixth-fleet"
title = ""
turns = 360
deploy = [{ side = "us", nation = "US", hex = "0101", units = [] }]
victory.levels = [{ result = "" }]
"""


class TableState(State):
    tables: Any = None
    journal: Journal = Journal()
    overdrawn = overdrawn


def _dealt(created: GameCreated) -> list[Unit]:
    """22.3: the belligerents' units on the deployment cards, reinforcements included."""
    if "advanced" not in tomllib.loads(created.scenario_text):
        return []
    state = FULL.start(created)
    return [u for u in state.units.values() if u.side and (not u.gone or u.id in state.due)]


def _allied(view: State) -> None:
    view.allies = dict(view.theatre.nations)


def _attack(state: State, found: Situation) -> tuple[State, Perform]:
    arena = set_out(state, found)
    if "armed" in found.flags:
        arena.armed = {arena.home(unit) for unit in found.attackers if unit.kind == AIR}
    escorts = ids(unit for unit in found.units.get("escort", ()) if unit.type in ("INT", "ATK"))
    force = approach(Force.of(arena, Muster(found.force, escorts)))
    attack = attacks.declare(force, found.order())
    assert isinstance(attack, attacks.Attack)
    return arena, lambda step: resolution.resolve(step, force, attack)


GAME = FleetTable(
    full=FULL,
    sides={"us": "US", "soviet": "Soviet"},
    state=TableState,
    empty=lambda created: FULL.start(replace(created, scenario_text=_NO_UNITS, options=())),
    boxes=BOXES,
    tracks=lambda state, unit: unit.counter.boxes,
    base_boxes=("AP", "FP"),
    fuel_phase=logistics.fuel_phase,
    lose_steps=damage.lose_steps,
    remove=damage.remove,
    weapons=WEAPONS,
    ways=("intensive", "second"),
    flags=("tf", "spotted", "armed"),
    attack=_attack,
    dealt=_dealt,
    allied=_allied,
).game()
