"""A player of random orders, to shake out faults. It leans towards the enemy, to get fights."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import Any

from pbem.core.hexes import distance, label
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.action.offers import risky_landings
from pbem.rules.fleet.players.routine import (
    any_answer,
    any_moves,
    any_of,
    any_search,
    any_split,
    near_first,
)
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action.force import Activate, Force
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.action.segments import Act
from pbem.rules.sixth_fleet.advanced.deployment import Enter
from pbem.rules.sixth_fleet.advanced.invasions import Invade
from pbem.rules.sixth_fleet.advanced.nuclear import NuclearDefense
from pbem.rules.sixth_fleet.advanced.random_events import Satellites
from pbem.rules.sixth_fleet.advanced.refits import Refit
from pbem.rules.sixth_fleet.advanced.submarine_mines import SubmarineMine
from pbem.rules.sixth_fleet.air.airfields import open_to
from pbem.rules.sixth_fleet.air.cap import LaunchCap
from pbem.rules.sixth_fleet.air.cap_combat import OrderPatrols
from pbem.rules.sixth_fleet.air.interception import Bounce
from pbem.rules.sixth_fleet.combat import weapons
from pbem.rules.sixth_fleet.combat.coordination import Coordinate
from pbem.rules.sixth_fleet.combat.defense import Defend
from pbem.rules.sixth_fleet.combat.ordnance import Pay
from pbem.rules.sixth_fleet.groups import FormTaskForces
from pbem.rules.sixth_fleet.mines import AssignHelicopters, Sweep
from pbem.rules.sixth_fleet.state import State


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterable[str]:
    state: State = question.state
    verb = question.verbs[0]

    some = partial(any_of, rng)

    match question:
        case Refit():
            return _refits(question, rng)
        case Enter():
            return _entries(question, rng)
        case Satellites():
            return any_search(question.search, rng, verb)
        case SubmarineMine():
            return [f"seamine {some([label(hex) for hex in question.hexes()], 3)}"]
        case Invade():
            hexes = list(state.theatre.objectives)
            return map(question.line, question.possible(rng.sample(hexes, len(hexes))))
        case NuclearDefense():
            return [f"warheads {rng.choice(['none', some(question.able())])}"]
        case Pay():
            return question.spell(rng.choice(question.payers))
        case AssignHelicopters():
            return [f"helicopters {rng.choice(question.ships())}"]
        case FormTaskForces():
            return [f"taskforce {some(ships)}" for ships in question.possible() for _ in range(2)]
        case LaunchCap():  # two AEW units make a choice when patrols merge
            eyes = [p for p in state.find(question.side, AIR) if p.type == "AEW"]
            return [
                *(f"cap {p.id}" for p in eyes if rng.random() < 0.7),
                *any_answer(question, rng),
            ]
        case Sweep():
            return [f"{verb} {label(hex)}" for hex in question.hexes() if rng.random() < 0.7]
        case Activate():
            return _activations(state, question.side, rng)
        case Act():
            return _deeds(question.force, rng)
        case Bounce():
            return [f"bounce {rng.choice([*question.boxes(), 'none'])}"]
        case OrderPatrols():
            return [f"patrols {some([label(hex) for hex in question.default()])}"]
        case Defend():
            return [f"screen {some(ids(question.units), 5)}"]
        case Coordinate():
            return [f"coordinate {rng.randint(0, question.available)}"]
    return any_answer(question, rng)


def _refits(question: Refit, rng: Random) -> Iterator[str]:
    ships = [u for u in question.state.units.values() if u.side == question.side and u.kind != AIR]
    for old in rng.sample(ships, min(len(ships), 20)):
        spares = [u for u in ships if u.gone and (u.nation, u.type) == (old.nation, old.type)]
        if spares:
            yield f"substitute {rng.choice(spares).id} for {old.id}"
    yield from (f"heavy {ship.id}" for ship in ships if ship.type == "CV")


def _entries(question: Enter, rng: Random) -> Iterator[str]:
    state = question.state
    for unit in question.units:
        places = open_to(state, unit) if unit.kind == AIR else list(state.map.terrain)
        hexes = " or ".join(map(label, [*rng.sample(places, min(len(places), 8)), unit.hex]))
        if "withhold" in question.verbs and rng.random() < 0.1:
            yield f"withhold {unit.id}"
        elif unit.kind == AIR or rng.random() < 0.3:
            yield f"{question.verbs[0]} {unit.id} at {hexes}"


def _activations(state: State, side: str, rng: Random) -> Iterator[str]:
    groups = Activate(state, side).forces(state.moving)
    if groups and rng.random() < 0.93:
        units = rng.choice(groups)
        if state.moving == AIR or rng.random() < 0.2:
            units = rng.sample(units, rng.randint(1, min(len(units), 4)))
        swaps = {"INT": " as atk", "ATK": " as escort"}
        names = [u.id + (swaps.get(u.type, "") if rng.random() < 0.2 else "") for u in units]
        one_way = " one-way" if state.moving == AIR and rng.random() < 0.05 else ""
        flags = ["extended", "refuel", "overfly"] if state.moving == AIR else ["fast"]
        if rng.random() < 0.4:
            yield f"activate {' '.join(names)}{one_way} {any_of(rng, flags)}"
        yield f"activate {' '.join(names)}{one_way}"
    yield "done"


def _deeds(force: Force, rng: Random) -> Iterator[str]:
    state, enemies = force.state, near_first(force, rng)
    bases = [b.name for b in state.bases.values() if state.owner(b) == force.enemy]
    kinds = [kind for kind in weapons.WEAPONS if weapons.able(force, kind)]
    if force.kind == AIR and patrols(state, force.enemy) and rng.random() < 0.3:
        yield from risky_landings(Passage(force))[:1]  # so that flights are turned back
    if bases and any(values.cruise_left(state, unit) for unit in force.units):
        yield f"cruise {' or '.join(rng.sample(bases, min(len(bases), 5)))}"
    for kind in rng.sample(kinds, len(kinds)) if rng.random() < 0.9 else ():
        extra = rng.choice(
            ["", "", " nuclear", " intensive", " second", f" with {rng.choice(force.units).id}"]
        )
        for unit in [unit for unit in enemies if unit.detected][:3]:
            stack = [u.id for u in enemies if (u.hex, u.kind) == (unit.hex, unit.kind)]
            aim = rng.choice([label(unit.hex), unit.id, any_split(stack, rng)])
            yield from (f"{kind} {aim}{extra}", f"{kind} {unit.id}")
        if bases and rng.random() < 0.3:
            yield f"{kind} {' or '.join(rng.sample(bases, min(len(bases), 3)))}"
    carrier = any(unit.type == "CV" for unit in force.units)
    decks = [hex for hex in patrols(state, force.side) if carrier and hex != force.hex]
    mines = [hex for hex in state.mines if force.kind != AIR and distance(hex, force.hex) < 4]
    yield from any_moves(Passage(force), decks + mines, rng)  # patrols merge, and mines strike
