"""Giving each party of vessels a job: to score, to replenish, to hunt or to escort."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.players import supply, weights
from pbem.rules.fleet.players.doctrine import Goal, Site
from pbem.rules.fleet.players.estimates import Fire
from pbem.rules.fleet.players.survey import Party, Survey, Target
from pbem.rules.fleet.players.terms import FAR
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit

NEAREST = 16  # the attacks that a hunter chooses among
IN_ACTION = 8  # within so many hexes of enemy ships, a stack stays with its cripples
HARD_TO_FIND = 0.6  # the share of its worth that a submarine has as prey until it is detected


class Job(NamedTuple):
    reason: str
    merit: Callable[[Berth], float]  # what it is worth to end this move there
    resting: bool = False  # it would as soon be in port


IDLE = Job("keeps out of harm's way", lambda berth: 0, resting=True)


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
        sound = [speed(u) for u in units if near or not u.damaged or u.type == "CV"]
        pace = min(sound, default=pace)
    slow = [unit for unit in units if speed(unit) < pace]
    fast = [unit for unit in units if speed(unit) >= pace]
    return [fast, *divide(survey, slow)] if slow else [units]


def job_of(survey: Survey, party: Party) -> Job:
    goal = goal_of(survey, party)
    harbour = supply.harbour(survey, party, goal)
    if harbour:
        pull = weights.HASTE * survey.stake(party.units)
        need = _turns_to(survey, party, harbour)
        return Job("goes to replenish", lambda berth: -pull * need(berth), resting=True)
    if goal:
        return _voyage(survey, party, goal)
    planes = [plane for ship in party.units for plane in _deck(survey, ship)]
    tasks = [_best([*_hunts(survey, party, party), *_escorts(survey, party)])]
    tasks += _air_tasks(survey, party, planes)
    pulls = [(t.worth, _turns_to(survey, party, [t.hex], t.within)) for t in tasks if t.worth]
    if not pulls:
        return IDLE
    return Job(
        _best(tasks).reason,
        lambda berth: sum(worth / (1 + weights.FADE * need(berth)) for worth, need in pulls),
    )


def _deck(survey: Survey, ship: Unit) -> list[Unit]:
    planes = survey.state.aboard(ship.id) if ship.type in ("CV", "AA") else []
    return [plane for plane in planes if plane.type != "INT" and survey.next_arms(plane.id)]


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


SHORT_RANGE = 6  # anything that reaches further flies over land


def _voyage(survey: Survey, party: Party, goal: Goal) -> Job:
    need, moves = _turns_to(survey, party, goal.hexes), goal.last - survey.state.turn

    def merit(berth: Berth) -> float:
        turns = need(berth)
        risk = 0.25 / (1 + moves - turns) if turns <= moves else 0.8
        return -goal.points * (weights.HASTE * turns + (risk if turns else 0))

    return Job(f"makes for {goal.name}, worth {goal.points:.3g}", merit)


class _Option(NamedTuple):
    worth: float
    reason: str
    hex: Hex
    within: int
    promise: float  # its worth, less for each turn that it takes to get there


_NOTHING = _Option(0, "", 0, 0, 0)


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


def _air_tasks(survey: Survey, party: Party, planes: Sequence[Unit]) -> Iterator[_Option]:
    """A carrier hunts with her aircraft, and each kind of them has its own range."""
    for name in dict.fromkeys(plane.counter.name for plane in planes):
        alike = [plane for plane in planes if plane.counter.name == name]
        yield _best(_hunts(survey, party, survey.party(alike, later=True)))


def _hunts(survey: Survey, party: Party, striker: Party) -> Iterator[_Option]:
    targets: list[Target] = [*survey.quarry, *survey.sites(survey.side)]
    targets.sort(key=lambda target: survey.state.span(party.hex, target.hex))
    prey = ((target, verb) for target in targets for verb in survey.verbs(striker, target))
    for target, verb in islice(prey, NEAREST):
        within = _best_range(striker, verb)
        hex, turns = _meeting(survey, party, target, within)
        moves = survey.terms.moves_left(party.leader)
        if turns > moves or (verb == "cruise" and not turns):
            continue
        fire = Fire(verb, striker.points(verb, within), striker.units)
        worth = weights.HUNT * survey.estimate(fire, target).gain
        if isinstance(target, Site):
            name = target.name
            worth *= weights.RAID * len(striker.units) if verb == "bomb" else 1
        else:
            name, hidden = target.leader.id, target.kind == SUBMARINE and not target.leader.detected
            worth *= HARD_TO_FIND if hidden else 1
        yield _Option(worth, f"hunts {name}", hex, within, worth / (1 + weights.FADE * turns))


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
            reason = f"escorts {max(charge.units, key=lambda u: survey.stake([u])).id}"
            yield _Option(worth, reason, hex, 0, worth / (1 + turns))
