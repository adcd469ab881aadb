"""A player of random orders, to shake out faults. It leans towards the enemy, to get fights."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from pbem.core.hexes import distance, label
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.action.offers import risky_landings
from pbem.rules.fleet.players.routine import any_answer, any_moves, any_of, any_split, near_first
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.force import MODES, Force
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.action.segments import Act
from pbem.rules.third_fleet.advanced.deep import Dive
from pbem.rules.third_fleet.advanced.random_events import EventChoice
from pbem.rules.third_fleet.air.cap_combat import Support
from pbem.rules.third_fleet.air.coordination import Follow
from pbem.rules.third_fleet.air.interception import Bounce
from pbem.rules.third_fleet.arrivals import Reinforce, SetUp
from pbem.rules.third_fleet.combat.area_fire import AreaFire
from pbem.rules.third_fleet.combat.defense import Defend
from pbem.rules.third_fleet.combat.resolution import Reply
from pbem.rules.third_fleet.combat.weapons import BOMB, CLOSE, CRUISE, WAYS, WEAPONS, able
from pbem.rules.third_fleet.groups import SetUpGroups, stacks
from pbem.rules.third_fleet.mines import Sweep
from pbem.rules.third_fleet.sites import parts, site_words
from pbem.rules.third_fleet.state import State


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterable[str]:
    state: State = question.state
    verb, some = question.verbs[0], partial(any_of, rng)
    match question:
        case Dive():
            return [question.line(item) for item in question.possible() if rng.random() < 0.4]
        case SetUp() | Reinforce():
            return _entries(question, rng)
        case SetUpGroups():
            return [f"form {some(ids(ships))}" for ships in stacks(state, question.side)]
        case Activate():
            return _activations(question, rng)
        case Act():
            return _deeds(question.force, rng)
        case Bounce() | Sweep():
            return [rng.choice([verb, verb, f"{verb} none"])]
        case Defend():
            return [f"defend {some(question.armed(), question.most)}"]
        case Support():
            return [f"support {label(hex)}" for hex in question.stations() if rng.random() < 0.6]
        case AreaFire():
            return [
                f"aaa fire {rng.choice(['hold', 'nuclear'])} {some(ids(question.ships))}",
                "aaa fire",
            ]
        case Reply():
            return [f"reply {rng.choice(question.policies)}"]
        case Follow():
            return [f"follow {rng.choice(question.ships).id}"]
        case EventChoice():
            return [f"{verb} {rng.choice([*question.names(), 'none'])}"]
    return any_answer(question, rng)


def _entries(question: SetUp | Reinforce, rng: Random) -> Iterator[str]:
    if "withhold" in question.verbs and rng.random() < 0.3:
        yield f"withhold {rng.choice(question.units).id}"
    offers = [*question.offers(), *question.moves()]
    yield from (offer.text for offer in rng.sample(offers, min(len(offers), 4)))


def _activations(question: Activate, rng: Random) -> Iterator[str]:
    state = question.state
    if state.moving == SURFACE and rng.random() < 0.2 and (found := stacks(state, question.side)):
        ships = ids(rng.choice(found))
        yield rng.choice(
            [f"group {any_of(rng, ships)}", f"group {' '.join(ships)}", f"disband {ships[0]}"]
        )
    shadowed = [id for quarry in state.shadows.values() for id in quarry[1:2]]
    for ship in shadowed if rng.random() < 0.6 else ():  # so that the stack splits
        yield from (f"activate {ship}", f"disband {ship}")
    forces = question.forces(state.moving)
    if forces and rng.random() < 0.93:
        units = rng.choice(forces)
        if state.moving == AIR or (rng.random() < 0.3 and not state.group_of(units[0].id)):
            units = rng.sample(units, rng.randint(1, min(len(units), 3)))
        roles = ["", "", " as bomber", " as fighter-bomber"]
        names = " ".join(u.id + (rng.choice(roles) if u.type == "INT" else "") for u in units)
        modes = [mode for mode, about in MODES.items() if about.kind == state.moving]
        odds = {"stealth": 0.7 if units[0].counter.has("stealth") else 0, "one-way": 0.03}
        manner = (
            f"{mode} {rng.choice(units).id}" if MODES[mode].types and rng.random() < 0.3 else mode
            for mode in modes
            if rng.random() < odds.get(mode, 0.15)
        )
        yield " ".join(["activate", names, *manner])
        yield f"activate {names}"
    yield "done"


def _attacks(force: Force, enemies: Sequence[Unit], rng: Random) -> Iterator[str]:
    state = force.state
    bases = [b for b in state.bases.values() if state.owner(b) == force.enemy]
    bases.sort(key=lambda base: state.span(base.hex, force.hex) + 6 * rng.random())
    kinds = [kind for kind in WEAPONS if able(force, kind)]
    for kind in rng.sample(kinds, len(kinds)):
        ways = [f" {way}" for way, (allowed, *_) in WAYS.items() if kind in allowed]
        extra = rng.choice(["", f" with {rng.choice(force.units).id}", *ways])
        for unit in [u for u in enemies if u.detected and u.kind == WEAPONS[kind].prey][:2]:
            stack = ids(state.find(unit.side, unit.kind, unit.hex))
            aim = rng.choice(
                [label(unit.hex), label(unit.hex), any_split(stack, rng).partition(" +")[0]]
            )
            yield from (f"{kind} {aim}{extra}", f"{kind} {unit.id}")
        for base in bases[:1] if kind in (CRUISE, BOMB, CLOSE) and rng.random() < 0.5 else ():
            yield f"{kind} {site_words(base.name, rng.choice(parts(base)))}"


def _deeds(force: Force, rng: Random) -> Iterator[str]:
    state = force.state
    if force.kind == AIR and patrols(state, force.enemy) and rng.random() < 0.3:
        yield from risky_landings(Passage(force))[:1]  # so that flights are turned back
    if force.kind == AIR and rng.random() < 0.3:
        mates = [
            plane
            for plane in state.find(force.side, AIR, force.hex)
            if plane.id not in state.activated
        ]
        yield f"join {rng.choice(mates).id}" if mates else f"drop {rng.choice(force.units).id}"
    elif force.kind != AIR and rng.random() < 0.4:
        yield "unload"
        yield "undock" if force.leader.id in state.docked else "dock"
    if rng.random() < 0.9:
        yield from _attacks(force, near_first(force, rng), rng)
    goals = [hex for unit in force.units for hex in state.theatre.goals.get(unit.id, ())]
    mines = [hex for hex in state.mines if force.kind != AIR and distance(hex, force.hex) < 4]
    yield from any_moves(Passage(force), goals[-1:] + mines, rng)
