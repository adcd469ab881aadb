"""3rd Fleet on a table."""

from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Illegal
from pbem.core.events import GameCreated
from pbem.rules.fleet.state import ids
from pbem.rules.table.fleet.boxes import overdrawn
from pbem.rules.table.fleet.combat import approach, set_out
from pbem.rules.table.fleet.situation import GROUPS, Situation
from pbem.rules.table.fleet.title import FleetTable
from pbem.rules.table.journal import Journal
from pbem.rules.table.orders import Perform
from pbem.rules.third_fleet import setup
from pbem.rules.third_fleet.action.force import BOMBER, FIGHTER, Force, Sortie
from pbem.rules.third_fleet.action.groups import title_of
from pbem.rules.third_fleet.advanced import fuel
from pbem.rules.third_fleet.combat import attacks, damage, resolution
from pbem.rules.third_fleet.combat.weapons import ASW, BOMB, SSM, TORPEDO, WEAPONS
from pbem.rules.third_fleet.events import Crippled
from pbem.rules.third_fleet.game import GAME as FULL
from pbem.rules.third_fleet.scenario import Scenario
from pbem.rules.third_fleet.state import BOXES, State

_WATERS = ("coast", "shallow", "restricted", "fjord")


class TableState(State):
    tables: Any = None
    journal: Journal = Journal()
    overdrawn = overdrawn


def _empty(created: GameCreated) -> State:
    return setup.start(replace(created, options=()), Scenario(FULL.title, "", "pacific", 360, ()))


def _attack(state: State, found: Situation) -> tuple[State, Perform]:
    arena = set_out(state, found, next((w for w in _WATERS if w in found.flags), "sea"))
    title = title_of(arena.living(found.stack)).lower()
    if wrong := found.flags.intersection(GROUPS) - {title}:
        fix = "list them all with `stack`: a TG has 2 or 3 combat ships, and a TF 4 or more"
        raise Illegal(f"those ships are not a {min(wrong).upper()}", "6.2", fix)
    if any(aim.support for aim in found.aims):
        raise Illegal("Tactical Coordination is not counted in units", "7.4", "write `shadowed`")
    arena.docked = set(found.stack if "docked" in found.flags else ())
    arena.deep = set(found.stack if "deep" in found.flags else ())
    arena.shadows = {"": found.stack} if "shadowed" in found.flags else {}
    escorts = ids(unit for unit in found.units.get("escort", ()) if unit.type == "INT")
    roles = {unit.id: BOMBER for unit in found.attackers if unit.type == "INT"}
    sortie = Sortie(found.force, escorts, roles=roles | dict.fromkeys(escorts, FIGHTER))
    force = approach(Force.of(arena, sortie))
    attack = attacks.declare(force, found.order())
    assert isinstance(attack, attacks.Attack)
    return arena, lambda step: resolution.resolve(step, force, attack)


GAME = FleetTable(
    full=FULL,
    sides={"allied": "Allied", "soviet": "Soviet"},
    state=TableState,
    empty=_empty,
    boxes=BOXES,
    tracks=setup.tracks_of,
    base_boxes=(),
    fuel_phase=fuel.fuel_phase,
    lose_steps=damage.lose_steps,
    remove=damage.remove,
    weapons={kind: WEAPONS[kind] for kind in (TORPEDO, SSM, BOMB, ASW)},
    ways=("intensive", "maximum", "second", "double", "aaa", "standoff"),
    flags=(*GROUPS, "spotted", "shadowed", "detected", "docked", "deep", *_WATERS),
    attack=_attack,
    kept=(Crippled,),
).game()
