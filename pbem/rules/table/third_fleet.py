"""3rd Fleet on a table."""

from collections.abc import Callable, Sequence
from dataclasses import replace as changed
from functools import partial
from typing import Any

from msgspec.structs import replace

from pbem.core.errors import Illegal, Unreadable
from pbem.core.events import GameCreated, Play
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.units import Unit
from pbem.rules.table.arena import Arena
from pbem.rules.table.facts import require_number
from pbem.rules.table.fleet.air import AirRules, Engagement
from pbem.rules.table.fleet.boxes import overdrawn
from pbem.rules.table.fleet.clauses import FLYING, Clauses, Vocabulary
from pbem.rules.table.fleet.combat import approach, set_out, set_out_base
from pbem.rules.table.fleet.sea import TARGET
from pbem.rules.table.fleet.situation import GROUPS, Situation
from pbem.rules.table.fleet.title import FleetTable
from pbem.rules.table.journal import Journal
from pbem.rules.third_fleet import setup
from pbem.rules.third_fleet.action.force import BOMBER, FIGHTER, MIXED, Force, sortie_of
from pbem.rules.third_fleet.advanced import logistics
from pbem.rules.third_fleet.air.cap_combat import run_gauntlet
from pbem.rules.third_fleet.air.interception import bounce_segment, interception_segment
from pbem.rules.third_fleet.combat import attacks, damage, resolution
from pbem.rules.third_fleet.combat.resolution import Reply
from pbem.rules.third_fleet.combat.weapons import BOMB, CLOSE, WEAPONS
from pbem.rules.third_fleet.events import Crippled
from pbem.rules.third_fleet.game import GAME as FULL
from pbem.rules.third_fleet.groups import title_of
from pbem.rules.third_fleet.sites import damage_at
from pbem.rules.third_fleet.state import AIRFIELD, BOXES, DEFENSES, PORT, WRECKED, State

_WATERS = ("coast", "shallow", "restricted", "fjord")
_PROFILES = ("extended", "reduced", "high")
_SITES = {"port": PORT, "airfield": AIRFIELD, "defenses": DEFENSES}


class TableState(State):
    tables: Any = None
    journal: Journal = Journal()
    overdrawn = overdrawn


class SiteHit(Play, frozen=True):
    """The players keep its marker, so the position does not change."""

    topic = "table.site-hit/1"
    name: str
    part: str
    level: int


_NO_UNITS = 'game = "third-fleet"\nmap = "pacific"\nturns = 360'


def _empty(created: GameCreated) -> State:
    return setup.start(replace(created, options=(), scenario_text=_NO_UNITS))


def _force(
    arena: State, found: Clauses, units: Sequence[str], bombers: Sequence[str], stealth: bool
) -> Force:
    """The force, with its INT units' roles (10.2), and the way that each unit flies (20.1)."""
    cast = found.named("escort", "bombers")  # these have a role already
    mixed = found.going("fighter-bombers", [id for id in units if id not in cast])
    roles = [MIXED if id in mixed else BOMBER if id in bombers else FIGHTER for id in units]
    only = {mode: found.going(mode, units) for mode in _PROFILES if mode in found.units}
    if set(only.get("reduced", ())) & {*only.get("extended", ()), *only.get("high", ())}:
        raise Illegal("`reduced` does not go with `extended` or `high`", "20.1")
    sortie = sortie_of(arena.living(units), roles, (*only, "stealth") if stealth else (*only,))
    return Force.of(arena, replace(sortie, only=only))


def _flight(arena: State, found: Engagement) -> Force:
    stealth = "stealth" in found.flags
    if stealth and not _is_stealthy(arena.living(found.defenders)):
        raise Illegal("a Stealth Attack is made by one stealth unit, alone", "10.6")
    if stealth and "support" in found.units:
        raise Illegal("no CAP supports a Stealth Attack", "10.8", "leave out `support`")
    return _force(arena, found, found.defenders, found.named("bombers"), stealth)


def _is_stealthy(planes: Sequence[Unit]) -> bool:
    return len(planes) == 1 and planes[0].counter.has("stealth")


def _set_out_site(arena: State, found: Situation) -> None:
    """The site under attack, or the port in which the target is docked."""
    if "damage" in found.numbers:
        require_number(found.numbers, "damage", 0, WRECKED)
    if found.base:
        parts = [part for word, part in _SITES.items() if word in found.flags]
        if len(parts) != 1:
            raise Unreadable(
                "say which site is attacked", fix="add `port`, `airfield` or `defenses`"
            )
        set_out_base(arena, found, found.base, parts[0])
        arena.sites = {(TARGET, parts[0]): found.numbers.get("damage", 0)}
    elif "docked" in found.flags:
        arena.sites = {(TARGET, PORT): found.numbers.get("damage", 0)}
        if found.kind == BOMB:
            set_out_base(arena, found, Base("the port", 0, "", {}), PORT)
    elif stray := found.numbers.keys() & {"close-aa", "damage"}:
        fix = "add `docked`, or leave it out"
        raise Illegal(f"`{min(stray)}` is for a base, or the port of a docked target", fix=fix)


def _resolve(force: Force, attack: attacks.Attack, arena: Arena) -> None:
    before = damage_at(arena.state, TARGET, attack.part)
    resolution.resolve(arena, force, attack)
    if arena.real and (level := damage_at(arena.state, TARGET, attack.part)) != before:
        arena.real.record(SiteHit(attack.base, attack.part, level))


def _attack(state: State, found: Situation) -> tuple[State, Callable[[Arena], None]]:
    arena = set_out(state, found, next((w for w in _WATERS if w in found.flags), "sea"))
    title = title_of(arena.living(found.stack)).lower()
    if wrong := found.flags.intersection(GROUPS) - {title}:
        fix = "list them all with `stack`: a TG has 2 or 3 combat ships, and a TF 4 or more"
        raise Illegal(f"those ships are not a {min(wrong).upper()}", "6.2", fix)
    if any(aim.support for aim in found.aims):
        raise Illegal("Tactical Coordination is not counted in units", "7.4", "write `shadowed`")
    if "grouped" in found.flags:
        if found.kind != CLOSE or not title_of(arena.living(found.force)):
            raise Illegal(
                "`grouped` is for a TF or TG that makes a Close Combat", "6.2", "leave it out"
            )
        arena.groups[2] = found.force
    arena.theatre = changed(arena.theatre, options=arena.theatre.options | {"close-combat"})
    _set_out_site(arena, found)
    arena.docked = set(found.stack if "docked" in found.flags else ())
    arena.deep = set(found.stack if "deep" in found.flags else ())
    arena.shadows = {"": found.stack} if "shadowed" in found.flags else {}
    unseen = found.base and found.kind == BOMB and _is_stealthy(arena.living(found.force))
    force = approach(_force(arena, found, found.force, found.named("with"), bool(unseen)))
    if ways := found.firing(found.stack):  # 20.3: the return fire must be possible as ordered
        defenders = Force.of(arena, sortie_of(arena.living(found.stack)))
        Reply(arena, defenders.side, defenders).read(ways)
    attack = attacks.declare(force, found.order())
    assert isinstance(attack, attacks.Attack)
    return arena, partial(_resolve, force, attack)


GAME = FleetTable(
    full=FULL,
    sides={"allied": "Allied", "soviet": "Soviet"},
    state=TableState,
    empty=_empty,
    boxes=BOXES,
    tracks=setup.tracks_of,
    base_boxes=(),
    fuel_phase=logistics.fuel_phase,
    lose_steps=damage.lose_steps,
    remove=damage.remove,
    weapons=WEAPONS,
    clauses=Vocabulary(
        ways=("intensive", "maximum", "second", "double", "aaa", "standoff", "guns", *FLYING),
        flags=(*GROUPS, "grouped", "spotted", "shadowed", "detected", "docked", "deep", *_WATERS),
        numbers=("damage",),
    ),
    base_clauses=Vocabulary(flags=tuple(_SITES)),
    air=AirRules(
        interception_segment,
        bounce_segment,
        run_gauntlet,
        _flight,
        Vocabulary(
            lists=("support",),
            ways=("fighter-bombers",),
            flags=("stealth",),
            numbers=("support-range",),
        ),
    ),
    attack=_attack,
    kept=(Crippled,),
    events=(SiteHit,),
).game()
