"""The built-in player: it scouts, closes, attacks, replenishes and heads for its objectives."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from pbem.core.game import WANTS_TO_SEE
from pbem.core.hexes import Hex, distance, label
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet import victory as terms
from pbem.rules.fleet.action.force import Muster
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.air.missions import COORDINATION, RECONNAISSANCE
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.players.routine import allure
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action.force import LARGEST_FLIGHT, OVERFLY, Activate, Force
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.action.segments import Act, NameKind
from pbem.rules.sixth_fleet.advanced import neutrality
from pbem.rules.sixth_fleet.advanced.deployment import FreeSetUp
from pbem.rules.sixth_fleet.advanced.invasions import Invade
from pbem.rules.sixth_fleet.advanced.logistics import Replenish
from pbem.rules.sixth_fleet.air.cap import LaunchCap
from pbem.rules.sixth_fleet.air.missions import AllocateMissions
from pbem.rules.sixth_fleet.air.reconnaissance import Reconnoitre, finds_submarines
from pbem.rules.sixth_fleet.combat import weapons
from pbem.rules.sixth_fleet.combat.attacks import declare
from pbem.rules.sixth_fleet.groups import FormTaskForces
from pbem.rules.sixth_fleet.language import LANGUAGE
from pbem.rules.sixth_fleet.players import objectives
from pbem.rules.sixth_fleet.players.appraisal import Appraisal, Blow, Hurt, Survey
from pbem.rules.sixth_fleet.scenario import SOVIET
from pbem.rules.sixth_fleet.stakes import exit_for
from pbem.rules.sixth_fleet.state import State

GOOD_ESCORT = 6  # an Anti-Air value
STAND_OFF = 5  # hexes between a carrier and the base that she raids


def orders(question: AnyQuestion, rng: Random, memo: dict[str, Any]) -> Iterable[str]:
    hurt: Hurt = memo.setdefault("hurt", {})
    state, side = question.state, question.side
    match question:
        case FreeSetUp():
            return [offer.text for offer in question.offers()][:-1]
        case Invade():
            return objectives.landings(question)
        case AllocateMissions():
            return _missions(question, Survey(state, side, hurt))
        case Reconnoitre():
            urgency = _urgencies(Survey(state, side, hurt))
            unseen = sorted(question.ranked(), key=lambda unit: -urgency[unit.id])
            return [f"detect {' '.join(ids(unseen[:8]))} others"] if unseen else []
        case FormTaskForces():
            return map(question.line, question.possible())
        case LaunchCap():
            return _cap(question)
        case Replenish():
            return _replenish(question)
        case NameKind():
            return [f"segment {_kind(question, Survey(state, side, hurt))}"]
        case Activate():
            return _activations(Survey(state, side, hurt), memo)
        case Act():
            return _deeds(Survey(state, side, hurt), question.force, memo)
    return []


def _urgencies(survey: Survey) -> dict[str, float]:
    """How much each enemy is worth finding: valuable, and near enough to be attacked soon."""
    own = survey.state.find(survey.side)
    hunters = {unit.hex for unit in own if unit.kind != AIR} or {unit.hex for unit in own}
    stacks: dict[tuple[Hex, str], list[Unit]] = {}
    for unit in survey.enemies:
        stacks.setdefault((unit.hex, unit.id if unit.kind == SUBMARINE else ""), []).append(unit)
    found: dict[str, float] = {}
    for (hex, _), units in stacks.items():
        nearest = min((distance(hex, hunter) for hunter in hunters), default=0)
        found |= dict.fromkeys(ids(units), sum(survey.prize(u.id) for u in units) / (6 + nearest))
    return found


def _missions(question: AllocateMissions, survey: Survey) -> Iterator[str]:
    state, side = question.state, question.side
    enemies, urgency = survey.enemies, _urgencies(survey)
    stacks = {(u.hex, u.id if u.kind == SUBMARINE else ""): u for u in enemies if not u.detected}
    unseen = sorted(stacks.values(), key=lambda unit: -urgency[unit.id])
    scouts = [p for p in state.find(side, AIR) if p.type in ("RCN", "ASW") and question.options(p)]
    boats = any(unit.kind == SUBMARINE for unit in enemies)
    hunters = [plane for plane in scouts if boats and plane.printed("asw")]
    hunters.sort(key=lambda plane: min(distance(plane.hex, unit.hex) for unit in enemies))
    for plane in hunters[: len(hunters) // 2]:
        scouts.remove(plane)  # kept to attack what the others find

    def weight(units: Sequence[Unit]) -> float:
        return sum(urgency[unit.id] for unit in units)

    def finds(plane: Unit, zone: str) -> list[Unit]:
        here = [unit for unit in unseen if state.zone(unit.hex) == zone]
        boats = [unit for unit in here if unit.kind == SUBMARINE and finds_submarines(plane)]
        return max([unit for unit in here if unit.kind == SURFACE][:2], boats[:1], key=weight)

    for plane in scouts:
        options = question.options(plane)
        raided = [zone for zone in map(state.zone, survey.bases) if (COORDINATION, zone) in options]
        if raided and _raids(state, side) and plane is not scouts[0]:  # each adds 1 to a raid
            yield f"mission {plane.id} coordination {raided[0]}"
            continue
        sightings = [finds(plane, zone) for kind, zone in options if kind == RECONNAISSANCE]
        if found := max(sightings, key=weight, default=None):
            unseen[:] = [unit for unit in unseen if unit not in found]
            yield f"mission {plane.id} recon {state.zone(found[0].hex)}"
        elif zones := [
            state.zone(u.hex) for u in enemies if (COORDINATION, state.zone(u.hex)) in options
        ]:
            yield f"mission {plane.id} coordination {max(zones, key=zones.count)}"


def _raids(state: State, side: str) -> bool:
    return any(terms.awards(state, side, "raided"))


def _cap(question: LaunchCap) -> list[str]:
    best = question.best()
    if _raids(question.state, question.side):  # keep an escort for each deck
        fighters = [plane for plane in question.state.living(best) if plane.type == "INT"]
        escorts = {plane.carrier: plane.id for plane in fighters if plane.carrier}
        best = tuple(id for id in best if id not in escorts.values())
    return [f"cap {' '.join(best)}"] if best and set(best) != set(question.default()) else []


def _replenish(question: Replenish) -> Iterator[str]:
    state = question.state
    for transfer in question.possible():
        unit = state.units[transfer.unit]
        dry = "Fuel" in unit.counter.boxes and state.left(unit.id, "Fuel") < 2
        spent = any(state.out_of(unit.id, box) for box in ("SSM", "TORP", "ORD"))
        if (
            (dry or spent)
            and state.turn < state.theatre.scenario.turns
            and not exit_for(state, unit)[0]
        ):
            yield f"replenish {unit.id}"


def _force(state: State, units: Sequence[Unit], escorts: Sequence[Unit] = ()) -> Force:
    """Soviet aircraft cannot reach the Mediterranean without crossing a neutral."""
    risks = units[0].kind == AIR and units[0].side == SOVIET and neutrality.risky(state, SOVIET)
    return Force.of(
        state, Muster(ids([*units, *escorts]), ids(escorts), modes=(OVERFLY,) if risks else ())
    )


def _flights(state: State, planes: Sequence[Unit]) -> Iterator[Force]:
    strikers = [u for u in planes if u.type != "INT" and (u.printed("bombing") or u.printed("ssm"))]
    jammers = [u for u in planes if u.type == "EW"][:1]
    farthest = sorted(strikers, key=lambda unit: -unit.printed("move"))
    fighter = max(planes, key=lambda unit: unit.printed("anti_air"))
    bombers = [unit for unit in farthest if unit != fighter][: LARGEST_FLIGHT - 1]
    if bombers and fighter.printed("anti_air") >= GOOD_ESCORT:
        yield _force(state, [*bombers, *jammers][: LARGEST_FLIGHT - 1], [fighter])
    for count in range(min(len(farthest), LARGEST_FLIGHT), 0, -1):
        yield _force(state, [*farthest[:count], *jammers][:LARGEST_FLIGHT])
    if _raids(state, planes[0].side):  # every hit scores, so small flights do better
        for bomber in bombers:
            yield _force(state, [bomber])
            if fighter.printed("anti_air") >= GOOD_ESCORT:
                yield _force(state, [bomber, *jammers], [fighter])
    yield from (_force(state, [unit]) for unit in planes if unit.printed("asw"))


def _lawful(force: Force, blow: Blow) -> bool:
    return passes(lambda: declare(force, LANGUAGE.parse(blow.order, force.state, force.side)))


def _promise(survey: Survey, units: Sequence[Unit]) -> float:
    """A quick guess at the best that these units can do."""
    if units[0].kind == AIR:
        flights = _flights(survey.state, units)
        return max((Appraisal(survey, force).payoff(None) for force in flights), default=0)
    return Appraisal(survey, _force(survey.state, units)).payoff(None)


def _kind(question: NameKind, survey: Survey) -> str:
    def promise(kind: str) -> float:
        gains = [
            _promise(survey, units) for units in Activate(survey.state, survey.side).forces(kind)
        ]
        return max(gains, default=0) + (0 if kind == AIR else 0.01)

    kinds = question.manned() or question.left()
    return max(kinds, key=promise) if len(kinds) > 1 else kinds[0]


def _activations(survey: Survey, memo: dict[str, Any]) -> Iterator[str]:
    """The groups are ranked once a segment. Each is weighed again when its turn comes."""
    state, key = survey.state, f"queue {survey.state.turn} {survey.state.moving}"
    if key not in memo:
        groups = Activate(state, survey.side).forces(state.moving)
        memo[key] = [ids(units) for units in sorted(groups, key=lambda u: -_promise(survey, u))]
    queue: list[tuple[str, ...]] = memo[key]
    while queue:
        units = [unit for unit in state.living(queue[0]) if unit.id not in state.activated]
        for force, deed in _plans(survey, units) if units else ():
            memo["first deed"] = deed
            yield from Activate(state, survey.side).spell(force.muster)
        del queue[0]


def _plans(survey: Survey, units: Sequence[Unit]) -> Iterator[tuple[Force, Blow | Berth | None]]:
    """The forces worth activating, with the blow to strike or the hex to make for."""
    if units[0].kind == AIR:
        options = [
            (f, b)
            for f in _flights(survey.state, units)
            for b in Appraisal(survey, f).blows(None)[:2]
        ]
        stations = patrols(survey.state, survey.state.enemy(survey.side))

        def hope(option: tuple[Force, Blow]) -> float:
            """A flight with no escort seldom gets past a patrol. Raids spare their bombers."""
            force, blow = option
            guarded = any(distance(hex, blow.hex) <= CAP_RANGE for hex in stations)
            exposed = guarded and not force.muster.fighters
            if not _raids(survey.state, survey.side):
                return blow.gain * (0.3 if exposed else 1)
            spent = sum(0.1 if unit.type in ("INT", "EW") else 1 for unit in force.units)
            return 0 if exposed else blow.gain / spent

        options.sort(key=hope, reverse=True)
        yield from (option for option in options[:4] if hope(option) and _lawful(*option))
        return
    force = _force(survey.state, units)
    appraisal = Appraisal(survey, force)
    berth, here = _station(appraisal), appraisal.payoff(force.hex)
    if berth != force.path[-1]:
        blow = _best_blow(appraisal) if here and here >= appraisal.payoff(berth[0]) else None
        yield force, blow or berth
    elif here:
        yield force, None


def _best_blow(appraisal: Appraisal) -> Blow | None:
    blows = appraisal.blows(appraisal.force.hex)
    return next((blow for blow in blows if _lawful(appraisal.force, blow)), None)


def _deeds(survey: Survey, force: Force, memo: dict[str, Any]) -> Iterator[str]:
    deed = memo.pop("first deed", None)
    if deed is None and force.kind != AIR:
        appraisal = Appraisal(survey, force)
        deed = _best_blow(appraisal)
        if deed is None and force.left and not force.moved:
            deed = _station(appraisal)
    if isinstance(deed, Blow):
        # With two segments a turn it can afford a message to see what the attack did.
        kinds = {unit.kind for unit in survey.state.units.values() if unit.side == survey.side}
        memo[WANTS_TO_SEE] = len(kinds) < 3
        for id, part in deed.hurt.items():
            survey.hurt[id] = 1 - (1 - survey.hurt.get(id, 0)) * (1 - part)
        yield deed.order
    elif deed and deed != force.path[-1]:
        yield f"move to {label(deed[0])}"


def _station(appraisal: Appraisal) -> Berth:
    """The best hex to end in: towards its goal, its prey or its supplies, attacking if it can."""
    force = appraisal.force
    state, passage = force.state, Passage(force)
    goal = objectives.goal(state, force.units, passage.barred) if force.kind == SURFACE else []
    marks, apart = (goal, 0) if goal else _marks(appraisal.survey, force)
    if not marks and not appraisal.prospects:
        return force.path[-1]
    miles = state.map.sea_distances(marks, passage.barred)

    def merit(berth: Berth) -> float:
        payoff = appraisal.payoff(berth[0]) * (0.1 if goal or apart else 10)
        return payoff - max(miles.get(berth, 99), apart) - 2 * state.mines.get(berth[0], 0)

    return max(passage.reachable(), key=merit, default=force.path[-1])


def _marks(survey: Survey, force: Force) -> tuple[list[Hex], int]:
    """The hexes to make for, and how near."""
    state, here = force.state, force.hex
    if survey.bases and _raids(state, force.side):
        richest = max(survey.bases, key=lambda hex: survey.bases[hex] / (30 + distance(here, hex)))
        if any(unit.type == "CV" for unit in force.units):
            return [richest], STAND_OFF
    armed = {
        w.prey for w in weapons.WEAPONS.values() if any(u.printed(w.value) for u in force.units)
    }
    dry = all(values.out_of_ammo(state, unit) for unit in force.units)
    if not dry and (prey := [unit for unit in survey.enemies if unit.kind in armed]):
        best = max(prey, key=lambda u: survey.prize(u.id) * allure(u, here))
        return [best.hex], 0
    if charges := [unit for unit in survey.spotters if exit_for(state, unit)[0]]:
        return [min(charges, key=lambda unit: distance(here, unit.hex)).hex], 0
    if dry:
        bases = state.bases.values()
        return [base.hex for base in bases if base.nation == force.leader.nation], 0
    return [], 0
