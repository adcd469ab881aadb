"""The built-in player: it scouts, closes, attacks, replenishes and heads for its objectives."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from pbem.core.hexes import Hex, label
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.air.missions import RECONNAISSANCE
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.players.routine import allure
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.deeds import DOCK, DeedOrder, read_deed
from pbem.rules.third_fleet.action.force import BOMBER, Force, Sortie, sortie_of
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.action.segments import Act, NameKind
from pbem.rules.third_fleet.advanced.logistics import Replenish, own_ports
from pbem.rules.third_fleet.air.cap import LaunchCap
from pbem.rules.third_fleet.air.coordination import Shadow
from pbem.rules.third_fleet.air.missions import AllocateMissions
from pbem.rules.third_fleet.air.reconnaissance import Reconnoitre
from pbem.rules.third_fleet.combat.weapons import reach_of
from pbem.rules.third_fleet.groups import group_name, stacks, title_of
from pbem.rules.third_fleet.players.appraisal import Appraisal
from pbem.rules.third_fleet.sites import serves
from pbem.rules.third_fleet.stakes import prize
from pbem.rules.third_fleet.state import PORT, SUPPLY_SHIPS, State
from pbem.rules.third_fleet.victory import must_unload

Done = dict[str, float]


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterable[str]:
    done: Done = memo.setdefault("done", {})
    match question:
        case AllocateMissions():
            return _missions(question)
        case LaunchCap():
            return _cap(question)
        case Replenish():
            return _replenish(question)
        case Shadow():
            return [
                f"shadow {target.id} others" for target in question.ranked() if target.detected
            ][:1]
        case NameKind():
            return [f"segment {_kind(question, done)}"]
        case Activate():
            return _activations(question, done)
        case Act():
            return _deeds(question.force, done)
    return []


def _missions(question: AllocateMissions) -> Iterator[str]:
    """Scouts cover each enemy stack, then the submarines. Some are kept to attack what is found."""
    state, side = question.state, question.side
    targets = [u for u in Reconnoitre(state, side).ranked() if not state.is_strategic(u.id)]
    scouts = [plane for plane in state.find(side, AIR) if plane.type == "RCN"]
    hunting = [plane for plane in scouts if plane.printed("asw")]
    kept = hunting[1::2] if any(unit.kind == SUBMARINE for unit in targets) else []
    for plane in sorted((p for p in scouts if p not in kept), key=lambda p: p.printed("asw")):
        for target in targets:
            zone = state.zone(target.hex)
            if (target.kind == SURFACE or plane in hunting) and passes(
                question.require, plane, RECONNAISSANCE, zone
            ):
                targets.remove(target)
                yield f"mission {plane.id} recon {zone}"
                break
        else:
            for ship in state.find(state.enemy(side), SURFACE)[:1]:
                yield f"mission {plane.id} coordination {state.zone(ship.hex)}"


def _cap(question: LaunchCap) -> list[str]:
    """Two fighters and the radar from each home. The rest escort or strike."""
    state, chosen = question.state, list[Unit]()
    for plane in state.living(question.best()):
        if sum((state.home(u), u.type) == (state.home(plane), plane.type) for u in chosen) < 2:
            chosen.append(plane)
    changed = chosen and set(ids(chosen)) != set(question.default())
    return [f"cap {' '.join(ids(chosen))}"] if changed else []


def _wanting(state: State, unit: Unit) -> bool:
    dry = "Fuel" in state.boxes.get(unit.id, ()) and state.left(unit.id, "Fuel") < 2
    return dry or any(state.out_of(unit.id, box) for box in ("SSM", "TORP", "BOMB", "AAA"))


def _replenish(question: Replenish) -> Iterator[str]:
    """Whole stacks take their turn together, once a day at most, since it halts them."""
    state = question.state
    units = state.vessels(question.side)
    needy = {unit.hex for unit in units if _wanting(state, unit)}
    for transfer in question.possible(u for u in units if u.hex in needy):
        if transfer.source not in state.units or state.time == "Night":
            yield f"replenish {transfer.unit}"


def _flights(question: Activate) -> Iterator[Sortie]:
    state = question.state
    for planes in question.forces(AIR):
        strikers = sorted(
            (p for p in planes if p.type in ("ATK", "BMB")), key=lambda p: -p.printed("move")
        )
        jammers = [plane for plane in planes if plane.type == "EW"][:1]
        escorts = [plane for plane in planes if plane.type == "INT"]
        for plane in (plane for plane in strikers if plane.counter.has("stealth")):
            yield sortie_of([plane], modes=("stealth",))
        for type in dict.fromkeys(plane.type for plane in strikers):
            alike = [p for p in strikers if p.type == type and not p.counter.has("stealth")][:3]
            if alike:
                yield sortie_of([*alike, *escorts[:1], *jammers])
                yield sortie_of([*alike, *jammers])
                yield sortie_of(alike[:1])
        for plane in planes:
            if plane.type == "RCN" or (plane.type == "INT" and state.time != "Night"):
                yield sortie_of([plane], [BOMBER])


def _kind(question: NameKind, done: Done) -> str:
    """Whatever can hit hardest from where it stands."""
    state, activate = question.state, question.activation()

    def promise(kind: str) -> float:
        sorties = _flights(activate) if kind == AIR else map(sortie_of, activate.forces(kind))
        blows = (blow for s in sorties for blow in Appraisal(Force.of(state, s), done).blows()[:1])
        return max((blow.gain for blow in blows), default=0) + (0 if kind == AIR else 0.5)

    kinds = question.manned() or question.left()
    return kinds[0] if len(kinds) == 1 else max(kinds, key=promise)


def _activations(question: Activate, done: Done) -> Iterator[str]:
    state = question.state
    if state.moving == AIR:
        plans = [(Appraisal(Force.of(state, s), done).blows()[:1], s) for s in _flights(question)]
        for blows, sortie in sorted(plans, key=lambda plan: -sum(blow.gain for blow in plan[0])):
            if blows and blows[0].gain > 0.15 * len(sortie.units):
                yield f"activate {sortie}"
        return
    if state.moving == SURFACE and not state.sorties:
        for ships in stacks(state, question.side):
            if title_of(ships) and not any(state.group_of(ship.id) for ship in ships):
                yield f"group {' '.join(ids(ships))}"
    for units in question.forces(state.moving):
        force = Force.alone(state, units)
        if any(_deeds(force, dict(done))):
            yield f"activate {group_name(state, units[0].id) or force}"


def _deeds(force: Force, done: Done) -> Iterator[str]:
    state, appraisal = force.state, Appraisal(force, done)
    blows = appraisal.blows()
    if force.kind != AIR:
        goals = state.theatre.goals
        if any(goals.get(s.id, {}).get(force.hex) and must_unload(state, s) for s in force.units):
            yield "unload"
        marks, bound = _marks(force)
        if force.left and not force.moved and marks:
            hex, gain = _station(force, appraisal, marks, bound)
            if hex != force.hex and (not blows or gain > blows[0].gain):
                yield f"move to {label(hex)}"
        if force.hex in marks and not blows and passes(read_deed, force, DeedOrder(DOCK)):
            yield "dock"
    for blow in blows[:4]:
        done[blow.target] = 0.7 * done.get(blow.target, 1)
        yield blow.order


def _station(
    force: Force, appraisal: Appraisal, marks: Sequence[Hex], bound: bool
) -> tuple[Hex, float]:
    """The best hex to end in, and what it could do from there."""
    passage = Passage(force)
    miles = force.state.map.sea_distances(marks, passage.barred)
    gains = {
        berth: sum(b.gain for b in appraisal.against_vessels(berth[0])[:1])
        for berth in passage.reachable()
    }

    def merit(berth: Berth) -> float:
        return (
            gains[berth] * (0.1 if bound else 10)
            - miles.get(berth, 99)
            - 2 * force.state.mines.get(berth[0], 0)
        )

    best = max(gains, key=merit)
    return best[0], gains[best]


def _marks(force: Force) -> tuple[list[Hex], bool]:
    """Where it should head, and whether that matters more than a fight."""
    state, units = force.state, force.units
    for unit in units:
        if (goals := state.theatre.goals.get(unit.id)) and unit.id not in state.delivered:
            return [hex for hex, primary in goals.items() if primary], True
    if state.uses("logistics") and units[0].type == "PC":
        return own_ports(state, units[0]), state.turn % 6 in (0, 4, 5)
    fresh = Force.of(state, force.muster)
    armed = {kind for kind in (SURFACE, SUBMARINE) if reach_of(fresh, kind == SUBMARINE) >= 0}
    supplied = any(unit.type in SUPPLY_SHIPS for unit in units)
    if not supplied and all(_wanting(state, unit) for unit in units):
        return [hex for hex in state.bases if serves(state, force.side, hex, PORT)], True
    prey = [u for u in state.vessels(force.enemy) if u.kind in armed and u.id not in state.docked]
    if not prey:
        return [], False

    return [max(prey, key=lambda u: prize(state, u) * allure(u, force.hex)).hex], False
