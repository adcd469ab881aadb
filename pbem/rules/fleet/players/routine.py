"""What the random players of both games are made of."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from pbem.core.hexes import Hex, distance, label
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.action.movement import FleetPassage
from pbem.rules.fleet.action.segments import FleetNameKind
from pbem.rules.fleet.action.voyage import Divert
from pbem.rules.fleet.advanced.logistics import FleetReplenish
from pbem.rules.fleet.air.cap import FleetLaunch
from pbem.rules.fleet.air.missions import FleetMissions, FleetReturn
from pbem.rules.fleet.air.reconnaissance import FleetSearch
from pbem.rules.fleet.combat.damage import Losses
from pbem.rules.fleet.combat.targets import Allocate, Restack
from pbem.rules.fleet.mines import LayMines
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, Unit


def any_of(rng: Random, items: Sequence[str], most: int = 99) -> str:
    return " ".join(rng.sample(items, rng.randint(min(1, len(items)), min(len(items), most))))


def any_split(targets: Sequence[str], rng: Random) -> str:
    chosen = rng.sample(targets, rng.randint(1, min(len(targets), 3)))
    points = [f" {rng.choice(['1', '2', '25%'])}" for _ in chosen[1:]] + [""]
    return ", ".join(t + p for t, p in zip(chosen, points, strict=True)) + rng.choice(
        ["", "", " +1", " +3"]
    )


def any_missions(question: FleetMissions, rng: Random) -> Iterator[str]:
    state = question.state
    busy = {state.zone(unit.hex) for unit in state.living(state.units) if unit.kind != AIR}
    for plane in state.find(question.side, AIR):
        options = [option for option in question.options(plane) if option[1] in busy]
        if options and rng.random() < (0.7 if plane.type == "RCN" else 0.3):
            yield "mission {} {} {}".format(plane.id, *rng.choice(options))


def any_answer(question: AnyQuestion, rng: Random) -> Iterable[str]:
    """Random orders for the questions that both games ask."""
    state: FleetState = question.state
    verb = question.verbs[0]
    match question:
        case FleetMissions():
            return any_missions(question, rng)
        case LayMines():
            vessels = [unit.hex for unit in state.living(state.units) if unit.kind != AIR]
            coast = [
                hex for hex, terrain in state.map.terrain.items() if terrain in question.waters
            ]
            coast.sort(
                key=lambda hex: min(distance(hex, v) for v in vessels or [hex]) + 2 * rng.random()
            )
            return [f"mine {' or '.join(map(label, coast[:60]))}" for _ in question.planes()]
        case FleetLaunch():
            return [
                f"cap {plane.id}" for plane in state.find(question.side, AIR) if rng.random() < 0.4
            ]
        case FleetReturn():
            return [
                f"{verb} {id} to {state.base_name(rng.choice(hexes))}"
                for id, hexes in question.bases().items()
                if hexes and rng.random() < 0.5
            ]
        case FleetSearch():
            return any_search(question, rng, verb)
        case FleetReplenish():
            return any_replenishment(question, rng)
        case FleetNameKind():
            return [f"segment {rng.choice([*question.left(), 'pass'])}"]
        case Divert():
            return question.spell(rng.choice(question.bases))
        case Restack():
            return [f"restack {any_of(rng, ids(question.ships))}"]
        case Allocate():
            return [f"targets {any_split(question.candidates, rng)}"]
        case Losses():
            steps = [unit.id for unit in question.units for _ in range(unit.steps)]
            return [f"{verb} {' '.join(rng.sample(steps, question.due))}"]
    return [rng.choice(question.verbs)]


def any_replenishment(question: FleetReplenish, rng: Random) -> Iterator[str]:
    for transfer in question.possible():
        if rng.random() < 0.5:
            yield f"replenish {transfer.unit} {rng.choice(['', '', *transfer.points])}"


def any_search(question: FleetSearch, rng: Random, verb: str) -> list[str]:
    return [f"{verb} {any_of(rng, ids(question.ranked()))}{rng.choice(['', ' others'])}"]


def near_first(force: FleetForce, rng: Random) -> list[Unit]:
    """The enemy's vessels, roughly in order of distance."""
    enemies = force.state.vessels(force.enemy)
    return sorted(enemies, key=lambda unit: distance(unit.hex, force.hex) + 6 * rng.random())


def any_moves(passage: FleetPassage, goals: Sequence[Hex], rng: Random) -> Iterator[str]:
    """Towards one of the `goals`, or else towards the enemy, or else anywhere; then a halt."""
    force = passage.force
    if force.left and (not force.moved or rng.random() < 0.2):
        if goals and rng.random() < 0.7:
            yield f"move toward {label(rng.choice(goals))}"
        for enemy in near_first(force, rng)[:1] if rng.random() < 0.75 else ():
            yield f"move {rng.choice(['toward', 'toward', 'to', 'within 2 of'])} {enemy.id}"
            yield f"move toward {enemy.id}"
        hexes = passage.landings() if passage.flies else [hex for hex, _ in passage.reachable()]
        if hexes := [hex for hex in hexes if hex != force.hex]:
            verb = "land at" if passage.flies else "move to"
            yield f"{verb} {force.state.place(rng.choice(hexes))}"
    yield "halt"
