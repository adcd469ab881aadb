"""The built-in player: it scouts, closes, attacks, replenishes and heads for its objectives."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from pbem.core.errors import OrderError
from pbem.core.hexes import Hex, distance, label
from pbem.core.questions import AnyQuestion
from pbem.core.words import Words
from pbem.rules.fleet.force import Muster
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.missions import COORDINATION, RECONNAISSANCE
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet import values, weapons
from pbem.rules.sixth_fleet.action import Act, NameKind
from pbem.rules.sixth_fleet.attacks import attack_reader, declare
from pbem.rules.sixth_fleet.cap import LaunchCap
from pbem.rules.sixth_fleet.force import LARGEST_FLIGHT, Activate, Force, forces
from pbem.rules.sixth_fleet.logistics import Replenish
from pbem.rules.sixth_fleet.missions import AllocateMissions
from pbem.rules.sixth_fleet.movement import Passage
from pbem.rules.sixth_fleet.players.appraisal import Blow, blows, goal_of, prize
from pbem.rules.sixth_fleet.reconnaissance import Reconnoitre, finds_submarines
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.task_forces import FormTaskForces

Hurt = dict[str, float]


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterable[str]:
    hurt: Hurt = memo.setdefault("hurt", {})
    match question:
        case AllocateMissions():
            return _missions(question)
        case Reconnoitre():
            unseen = sorted(question.unseen(), key=lambda unit: -_urgency(question.state, unit))
            return [f"detect {' '.join(ids(unseen[:8]))} others"] if unseen else []
        case FormTaskForces():
            return map(question.line, question.possible())
        case LaunchCap():
            return _cap(question)
        case Replenish():
            return _replenish(question)
        case NameKind():
            return [f"segment {_kind(question, hurt)}"]
        case Activate():
            return _activations(question.state, question.side, hurt)
        case Act():
            return _deeds(question.force, hurt)
    return []


def _enemies(state: State, side: str) -> list[Unit]:
    return [unit for unit in state.find(state.enemy(side)) if unit.kind != AIR]


def _urgency(state: State, unit: Unit) -> float:
    """Worth finding: valuable, and near enough to be attacked soon."""
    stack = state.find(unit.side, SURFACE, unit.hex) if unit.kind == SURFACE else [unit]
    hunters = [u for u in state.find(state.enemy(unit.side)) if u.kind != AIR] or state.find(
        state.enemy(unit.side)
    )
    nearest = min((distance(unit.hex, hunter.hex) for hunter in hunters), default=0)
    return sum(prize(state, u) for u in stack) / (6 + nearest)


def _missions(question: AllocateMissions) -> Iterator[str]:
    state, side = question.state, question.side
    enemies = _enemies(state, side)
    stacks = {(u.hex, u.id if u.kind == SUBMARINE else ""): u for u in enemies if not u.detected}
    unseen = sorted(stacks.values(), key=lambda unit: -_urgency(state, unit))
    scouts = [p for p in state.find(side, AIR) if p.type in ("RCN", "ASW") and question.options(p)]
    hunters = (
        [p for p in scouts if p.printed("asw")] if any(u.kind == SUBMARINE for u in enemies) else []
    )
    for plane in sorted(hunters, key=lambda p: min(distance(p.hex, u.hex) for u in enemies))[
        : len(hunters) // 2
    ]:
        scouts.remove(plane)  # kept to attack what the others find

    def weight(units: Sequence[Unit]) -> float:
        return sum(_urgency(state, unit) for unit in units)

    def finds(plane: Unit, zone: str) -> list[Unit]:
        here = [unit for unit in unseen if state.zone(unit.hex) == zone]
        boats = [unit for unit in here if unit.kind == SUBMARINE and finds_submarines(plane)]
        return max([unit for unit in here if unit.kind == SURFACE][:2], boats[:1], key=weight)

    for plane in scouts:
        options = question.options(plane)

        sightings = [finds(plane, zone) for kind, zone in options if kind == RECONNAISSANCE]
        if found := max(sightings, key=weight, default=None):
            unseen[:] = [unit for unit in unseen if unit not in found]
            yield f"mission {plane.id} recon {state.zone(found[0].hex)}"
        elif zones := [
            state.zone(u.hex) for u in enemies if (COORDINATION, state.zone(u.hex)) in options
        ]:
            yield f"mission {plane.id} coordination {max(zones, key=zones.count)}"


def _cap(question: LaunchCap) -> list[str]:
    best = question.best()
    return [f"cap {' '.join(best)}"] if best and set(best) != set(question.default()) else []


def _replenish(question: Replenish) -> Iterator[str]:
    state = question.state
    for transfer in question.possible():
        unit = state.units[transfer.unit]
        dry = "Fuel" in unit.counter.boxes and state.left(unit.id, "Fuel") < 2
        spent = any(values.out_of(state, unit.id, box) for box in ("SSM", "TORP", "ORD"))
        if (
            (dry or spent)
            and state.turn < state.theatre.scenario.turns
            and not goal_of(state, unit)[0]
        ):
            yield f"replenish {unit.id}"


def _parties(state: State, side: str, kind: str) -> Iterator[Force]:
    for units in forces(state, side, kind):
        if kind == AIR:
            strikers = [
                u for u in units if u.type != "INT" and (u.printed("bombing") or u.printed("ssm"))
            ]
            jammers = [u for u in units if u.type == "EW"][:1]
            farthest = sorted(strikers, key=lambda unit: -unit.printed("move"))
            for count in range(min(len(farthest), LARGEST_FLIGHT), 0, -1):
                yield Force.of(state, Muster(ids([*farthest[:count], *jammers][:LARGEST_FLIGHT])))
            yield from (Force.of(state, Muster((u.id,))) for u in units if u.printed("asw"))
        else:
            yield Force.of(state, Muster(ids(units)))


def _lawful(force: Force, blow: Blow) -> bool:
    kind, _, rest = blow.order.partition(" ")
    try:
        declare(force, attack_reader(kind)(Words(rest), force.state, force.side))
    except OrderError:
        return False
    return True


def _best_blow(force: Force, hurt: Hurt) -> Blow | None:
    found = blows(force, None if force.kind == AIR else force.hex, hurt)
    return next((blow for blow in found if _lawful(force, blow)), None)


def _gain(force: Force, hurt: Hurt) -> float:
    if force.kind == AIR:
        blow = _best_blow(force, hurt)
        return blow.gain if blow else 0
    return max((_payoff(force, hex, hurt) for hex, _ in Passage(force).reachable()), default=0)


def _payoff(force: Force, hex: Hex, hurt: Hurt) -> float:
    return max((blow.gain for blow in blows(force, hex, hurt)), default=0)


def _kind(question: NameKind, hurt: Hurt) -> str:
    def promise(kind: str) -> float:
        gains = [_gain(force, hurt) for force in _parties(question.state, question.side, kind)]
        return max(gains, default=0) + 0.01 * (kind != AIR)

    return max(question.manned() or question.left(), key=promise)


def _activations(state: State, side: str, hurt: Hurt) -> Iterator[str]:
    parties = [(_gain(force, hurt), force) for force in _parties(state, side, state.moving)]
    for gain, force in sorted(parties, key=lambda party: -party[0]):
        if gain or (force.kind != AIR and _station(force, hurt) != force.path[-1]):
            yield f"activate {force}"


def _deeds(force: Force, hurt: Hurt) -> Iterator[str]:
    blow = _best_blow(force, hurt)
    berth = _station(force, hurt) if force.kind != AIR and force.left and not force.moved else None
    if (
        berth
        and berth != force.path[-1]
        and (not blow or _payoff(force, berth[0], hurt) > blow.gain)
    ):
        yield f"move to {label(berth[0])}"
    if blow:
        for id, part in blow.hurt.items():
            hurt[id] = 1 - (1 - hurt.get(id, 0)) * (1 - part)
        yield blow.order


def _station(force: Force, hurt: Hurt) -> Berth:
    """The best hex to end in: towards its goal, its prey or its supplies, attacking if it can."""
    state, passage = force.state, Passage(force)
    goals = [
        hexes for points, hexes in sorted(goal_of(state, unit) for unit in force.units) if points
    ]
    convoy = bool(goals)
    marks = goals[-1] if goals else _marks(force)
    if not marks:
        return force.path[-1]
    miles = state.theatre.map.sea_distances(marks, passage.barred)

    def merit(berth: Berth) -> float:
        payoff = _payoff(force, berth[0], hurt)
        return (
            payoff * (0.1 if convoy else 10)
            - miles.get(berth, 99)
            - 2 * state.mines.get(berth[0], 0)
        )

    return max(passage.reachable(), key=merit)


def _marks(force: Force) -> list[Hex]:
    state, here = force.state, force.hex
    fresh = Force.of(state, force.muster)
    armed = {kind for kind in (SURFACE, SUBMARINE) if weapons.reach(fresh, kind == SUBMARINE) >= 0}
    if prey := [unit for unit in _enemies(state, force.side) if unit.kind in armed]:
        best = max(
            prey,
            key=lambda unit: (
                prize(state, unit) * (1 + unit.detected) / (3 + distance(here, unit.hex)) ** 2
            ),
        )
        return [best.hex]
    if charges := [unit for unit in state.find(force.side, SURFACE) if goal_of(state, unit)[0]]:
        return [min(charges, key=lambda unit: distance(here, unit.hex)).hex]
    if any(values.out_of_ammo(state, unit) for unit in force.units):
        return [
            hex for hex, base in state.theatre.bases.items() if base.nation == force.leader.nation
        ]
    return []
