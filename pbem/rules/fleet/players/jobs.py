"""Giving each party of vessels a job: to score, to replenish, to hunt or to escort."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import nlargest, nsmallest
from itertools import islice
from math import ceil
from typing import NamedTuple

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.players import supply, weights
from pbem.rules.fleet.players.danger import Danger
from pbem.rules.fleet.players.doctrine import Goal, Site
from pbem.rules.fleet.players.estimates import Fire
from pbem.rules.fleet.players.party import Party, Target
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.players.terms import FAR
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit

SHORT_RANGE = 6  # anything that reaches further flies over land
NEAREST = 16  # the attacks that a hunter chooses among
IN_ACTION = 8  # within so many hexes of enemy ships, a stack stays with its cripples


class Job(NamedTuple):
    reason: str
    merit: Callable[[Berth], float]  # what it is worth to end this move there
    resting: bool = False  # it would as soon be in port
    charge: str = ""  # the ship that it escorts
    safe: Sequence[Hex] = ()  # where it scores at once, so that the reply comes too late


def divide(survey: Survey, units: Sequence[Unit]) -> list[Sequence[Unit]]:
    """A stack sails together, unless its slowest ships would cost the others their job."""
    terms, speed = survey.terms, survey.doctrine.speed

    def worth(pace: int) -> float:
        """The ships that cannot keep this pace go on at their own."""
        return sum(terms.cargo(unit, min(pace, speed(unit))) for unit in units)

    paces = sorted({speed(unit) for unit in units})
    if len(paces) == 1:
        return [units]
    pace = max(paces, key=worth)
    if not worth(pace):
        near = any(
            p.kind == SURFACE and distance(p.hex, units[0].hex) <= IN_ACTION for p in survey.quarry
        )
        sound = [speed(u) for u in units if near or not u.damaged or survey.state.aboard(u.id)]
        pace = min(sound, default=pace)
        if not any(unit.printed("area_aa") or unit.printed("asw") for unit in units):
            # They could not screen an unarmed ship, so they do not wait for one.
            pace = max(pace, min((speed(u) for u in units if survey.arms(u.id)), default=pace))
    slow = [unit for unit in units if speed(unit) < pace]
    fast = [unit for unit in units if speed(unit) >= pace]
    return [fast, *divide(survey, slow)] if slow else [units]


def job_of(survey: Survey, party: Party, danger: Danger) -> Job:
    goal = goal_of(survey, party)
    harbour = supply.harbour(survey, party, goal)
    if harbour:
        pull = weights.HASTE * survey.stake(party.units)
        need = _turns_to(survey, party, harbour)
        return Job("goes to replenish", lambda berth: -pull * need(berth), resting=True)
    if goal:
        return _voyage(survey, party, goal, danger)
    planes = [plane for ship in party.units for plane in _deck(survey, ship)]
    hunt = _best_hunt(survey, party, danger)
    own = _best([hunt, *_escorts(survey, party), *_havens(survey, party, danger)])
    tasks = [task for task in (own, *_air_tasks(survey, party, planes)) if task.worth]
    hunts = any(task.prey for task in tasks)
    needs = [_turns_to(survey, party, [task.hex], task.within) for task in tasks]

    def merit(berth: Berth) -> float:
        total = 0.0 if hunts else -danger.looming(berth[0])
        for task, need in zip(tasks, needs, strict=True):
            turns = need(berth)
            there = weights.IN_RANGE if (task is not own or task.searches) and not turns else 0
            if task is own and task.within and not task.searches:  # it can move and then fire
                turns -= (1 - weights.CLOSE) * min(turns, 1)
            total += task.worth * (1 / (1 + weights.FADE * turns) + there)
        return total

    return Job(_best(tasks).reason, merit, resting=not tasks, charge=own.charge)


def _deck(survey: Survey, ship: Unit) -> list[Unit]:
    planes = survey.state.aboard(ship.id) if ship.type in ("CV", "AA") else []
    return [plane for plane in planes if plane.type != "INT"]


def goal_of(survey: Survey, party: Party) -> Goal | None:
    """Where the party as a whole can earn most, with the points for all of its ships."""
    found: dict[tuple[Hex, ...], Goal] = {}
    for unit in party.units:
        if goal := survey.terms.goal(unit, party.speed):
            others = found.get(goal.hexes, goal._replace(points=0))
            found[goal.hexes] = others._replace(points=others.points + goal.points)
    return max(found.values(), key=lambda goal: goal.points, default=None)


def _turns_to(
    survey: Survey, party: Party, hexes: Sequence[Hex], within: int = 0
) -> Callable[[Berth], float]:
    miles, pace = survey.terms.miles(hexes, party.leader), max(party.speed, 1)

    def need(berth: Berth) -> float:
        apart = survey.state.span(berth[0], hexes[0])
        by_sea = apart if within > SHORT_RANGE or not miles else miles.get(berth, FAR)
        return max(by_sea - within, 0) / pace

    return need


def _voyage(survey: Survey, party: Party, goal: Goal, danger: Danger) -> Job:
    """Each more turn at sea gives the enemy another chance at it."""
    need, moves = _turns_to(survey, party, goal.hexes), goal.last - survey.state.turn
    toll = weights.HASTE * goal.points + danger.looming(party.hex)

    def merit(berth: Berth) -> float:
        turns = need(berth)
        risk = weights.NO_SLACK / (1 + moves - turns) if turns <= moves else weights.LATE
        return -toll * turns - (goal.points * risk if turns else 0)

    reason = f"makes for {goal.name}, worth {goal.points:.3g}"
    return Job(reason, merit, safe=goal.hexes if goal.banked else ())


class _Option(NamedTuple):
    worth: float
    reason: str
    hex: Hex
    within: int
    promise: float  # its worth, less for each turn that it takes to get there
    searches: bool = False  # it must be next to the target in order to detect it
    prey: Hex = 0  # where the target is now
    charge: str = ""


_NOTHING = _Option(0, "keeps out of harm's way", 0, 0, 0)


def _meeting(survey: Survey, party: Party, other: Target, within: int) -> tuple[Hex, int]:
    """The first place on the other's way that the party can reach in time, and how soon."""
    track = [other.hex] if isinstance(other, Site) else survey.track(other)
    for moves, hex in enumerate(track):
        turns = ceil(max(survey.state.span(party.hex, hex) - within, 0) / max(party.speed, 1))
        if turns <= max(moves, 1):
            break
    return hex, turns


def _best(options: Iterable[_Option]) -> _Option:
    return max(options, key=lambda option: option.promise, default=_NOTHING)


def _best_hunt(survey: Survey, party: Party, danger: Danger) -> _Option:
    """An attack is worth what it gains, less what it adds to the cost of the enemy's reply."""
    best = _NOTHING
    for hunt in sorted(_hunts(survey, party, party), key=lambda hunt: -hunt.promise):
        if hunt.promise <= best.promise:
            break
        share = 1 - max(danger.of_attacking(hunt.prey, hunt.within) - danger.least, 0) / hunt.worth
        best = _best([best, hunt._replace(worth=hunt.worth * share, promise=hunt.promise * share)])
    return best


def _havens(survey: Survey, party: Party, danger: Danger) -> Iterator[_Option]:
    """The nearest port, for what it would keep off."""
    ports = survey.doctrine.ports(party.leader) if party.kind == SURFACE else []
    for port in nsmallest(1, ports, key=partial(distance, party.hex)):
        worth, turns = (
            weights.HAVEN * danger.shelter(port),
            distance(party.hex, port) / max(party.speed, 1),
        )
        reason = f"shelters in {survey.state.base_name(port)}"
        yield _Option(worth, reason, port, 0, worth / (1 + turns))


def _air_tasks(survey: Survey, party: Party, planes: Sequence[Unit]) -> Iterator[_Option]:
    """A carrier hunts with her aircraft, and each kind of them has its own range."""
    for name in dict.fromkeys(plane.counter.name for plane in planes):
        alike = [plane for plane in planes if plane.counter.name == name]
        wing = survey.party(alike, later=not survey.arms(alike[0].id))
        options = nlargest(3, _hunts(survey, party, wing), key=lambda option: option.promise)
        yield from (each._replace(worth=each.worth / n) for n, each in enumerate(options, 2))


def _hunts(survey: Survey, party: Party, striker: Party) -> Iterator[_Option]:
    targets: list[Target] = [*survey.quarry, *survey.sites(survey.side)]
    targets.sort(key=lambda target: survey.state.span(party.hex, target.hex))
    prey = ((target, verb) for target in targets for verb in survey.verbs(striker, target))
    for target, verb in islice(prey, NEAREST):
        hidden = isinstance(target, Party) and not target.leader.detected
        boat = isinstance(target, Party) and target.kind == SUBMARINE
        searches = hidden and (boat or not survey.has_scouts)
        within = 1 if searches and striker is party else _best_range(striker, verb)
        hex, turns = _meeting(survey, party, target, within)
        if turns > survey.terms.moves_left(party.leader) or (verb == "cruise" and not turns):
            continue
        fire = Fire(verb, striker.points(verb, within), striker.units)
        worth = weights.HUNT * survey.estimate(fire, target, hex).gain
        if isinstance(target, Site):
            worth *= weights.RAID * len(striker.units) if verb == "bomb" else 1
        elif 0 < len(survey.track(target)) - 1 < turns:  # it will have scored by then
            worth *= weights.TOO_LATE
        worth *= weights.HARD_TO_FIND if searches else 1
        name = target.name if isinstance(target, Site) else target.leader.id
        promise = worth / (1 + weights.FADE * turns)
        yield _Option(worth, f"hunts {name}", hex, within, promise, searches, target.hex)


def _best_range(party: Party, verb: str) -> int:
    """The furthest at which most of its points can be used."""
    full = party.points(verb, 0)
    return max(reach for reach, _ in party.arms[verb] if party.points(verb, reach) >= 0.7 * full)


def _escorts(survey: Survey, party: Party) -> Iterator[_Option]:
    """Ships join a stack that is worth much more than they are."""
    if party.kind != SURFACE or not any(foe.arms for foe in survey.foes):
        return
    cover = sum(ship.printed("area_aa") + ship.printed("asw") + 1 for ship in party.units)
    for charge in survey.stacks():
        stake = survey.stake(charge.units)
        if party.leader in charge.units or stake < survey.stake(party.units):
            continue
        hex, turns = _meeting(survey, party, charge, 0)
        if charge.leader.id not in survey.state.activated and turns <= 1:
            hex = survey.track(charge)[:2][-1]
        if turns < survey.terms.moves_left(party.leader):
            worth = weights.ESCORT * stake * cover / (cover + 15)
            name = max(charge.units, key=lambda ship: survey.stake([ship])).id
            yield _Option(worth, f"escorts {name}", hex, 0, worth / (1 + turns), charge=name)
