"""Sixth Fleet on a table."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Illegal
from pbem.core.events import GameCreated
from pbem.rules.fleet.action.force import Muster
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.advanced import logistics
from pbem.rules.sixth_fleet.advanced.events import BaseHit
from pbem.rules.sixth_fleet.air.cap_combat import run_gauntlet
from pbem.rules.sixth_fleet.air.interception import bounce_segment, interception_segment
from pbem.rules.sixth_fleet.combat import attacks, damage, resolution
from pbem.rules.sixth_fleet.combat.weapons import WEAPONS
from pbem.rules.sixth_fleet.game import GAME as FULL
from pbem.rules.sixth_fleet.state import AV8, BOXES, State
from pbem.rules.table.arena import Arena
from pbem.rules.table.fleet.air import AirRules, Engagement
from pbem.rules.table.fleet.boxes import overdrawn
from pbem.rules.table.fleet.clauses import Clauses, Vocabulary
from pbem.rules.table.fleet.combat import approach, set_out, set_out_base
from pbem.rules.table.fleet.situation import Situation
from pbem.rules.table.fleet.title import FleetTable
from pbem.rules.table.game import read_setup
from pbem.rules.table.journal import Journal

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
    if read_setup(created.scenario_text).advanced is None:
        return []
    state = FULL.start(created)
    return [u for u in state.units.values() if u.side and (not u.gone or u.id in state.due)]


def _allied(view: State) -> None:
    view.allies = dict(view.theatre.nations)


def _arm(arena: State, found: Clauses, units: Sequence[str]) -> None:
    if "armed" in found.flags:
        arena.armed = {arena.home(unit) for unit in arena.living(units) if unit.kind == AIR}


def _force(arena: State, found: Clauses, muster: Muster) -> Force:
    force = Force.of(arena, muster)
    planes = arena.living(found.going("extended", muster.units))
    force.light = ids(plane for plane in planes if plane.type in ("INT", "ATK", "EW"))  # 20.8
    return force


def _flight(arena: State, found: Engagement) -> Force:
    """10.2: an INT unit flies as an interceptor, and an ATK unit does not, unless told."""
    _arm(arena, found, found.defenders)
    fighters = ids(
        unit
        for unit in arena.living(found.defenders)
        if (unit.type == "INT" and unit.id not in found.named("bombers"))
        or (unit.type == "ATK" and unit.id in found.named("escort"))
    )
    return _force(arena, found, Muster(found.defenders, fighters))


def _attack(state: State, found: Situation) -> tuple[State, Callable[[Arena], None]]:
    arena = set_out(state, found)
    if found.base and found.base.name == AV8:
        raise Illegal("the AV8's strip has no shortcut", fix="call it something else")
    if found.base or "close-aa" in found.numbers:  # 10.9: a base covers the ships in its hex
        set_out_base(arena, found, found.base or Base("the base", 0, "", {}))
        _allied(arena)
    _arm(arena, found, found.named("with"))
    escorts = ids(unit for unit in found.units.get("escort", ()) if unit.type in ("INT", "ATK"))
    force = approach(_force(arena, found, Muster(found.force, escorts)))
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
    clauses=Vocabulary(ways=("intensive", "second", "extended"), flags=("tf", "spotted", "armed")),
    air=AirRules(
        interception_segment, bounce_segment, run_gauntlet, _flight, Vocabulary(flags=("armed",))
    ),
    attack=_attack,
    kept=(BaseHit,),
    dealt=_dealt,
    allied=_allied,
).game()
