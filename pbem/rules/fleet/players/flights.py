"""Making up flights: which aircraft strike, who escorts them, and what the CAP will cost."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.action.force import FleetActivate, FleetForce
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.blows import Blow, Prospect, weigh
from pbem.rules.fleet.players.doctrine import Site
from pbem.rules.fleet.players.estimates import Estimate, Fire
from pbem.rules.fleet.players.party import Party, Target
from pbem.rules.fleet.players.survey import LARGEST_FLIGHT, Survey
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SUBMARINE, Unit

TARGETS = 4  # that are weighed for one airfield, besides as many again that have no CAP
SURER = 0.95  # of two ways that gain the same, the one with fewer flights is taken
TRIES = 4  # the flights that are plotted before an airfield is given up


class Strike(NamedTuple):
    net: float  # its gain, less the aircraft that it is likely to lose
    force: FleetForce
    prospect: Prospect
    later: float  # the same, once an earlier flight has had the support of the CAP


def launch(
    survey: Survey, question: FleetActivate, planes: Sequence[Unit]
) -> tuple[FleetForce, Blow] | None:
    """The flight that these aircraft should send first."""
    for _, force, prospect, _ in plan(survey, planes)[:TRIES]:
        units = force.units
        able = (passes(question.require_ready, u, units[:n]) for n, u in enumerate(units))
        if all(able) and (blow := weigh(survey, force, prospect, _spare(survey, force, prospect))):
            ranges = {
                station: min(distance(station, hex) for hex, _ in (force.path[0], *blow.path))
                for station in survey.patrols
            }
            exact = prospect.estimate._replace(gain=blow.gain)
            if _net(survey, force, ranges, exact, survey.cover) >= survey.least:
                return force, blow
    return None


def _spare(survey: Survey, force: FleetForce, first: Prospect) -> list[Prospect]:
    """Another submarine that it can safely hunt, in case an earlier flight sinks the first."""
    wing = survey.party(force.units)
    others = (t for t in survey.targets() if first.verb == "asw" and t is not first.target)
    boats = [t for t in others if isinstance(t, Party) and t.kind == SUBMARINE]
    safe = [t for t in boats if survey.harm(wing, t) and not _ranges(survey, wing, t.hex, 0)]
    fire = Fire(first.verb, wing.points(first.verb, 0), force.units)
    found = (Prospect(first.verb, boat, survey.estimate(fire, boat)) for boat in safe)
    return sorted(found, key=lambda prospect: -prospect.estimate.gain)


def plan(survey: Survey, planes: Sequence[Unit]) -> list[Strike]:
    """The strikes worth making. The first leaves the best use for the aircraft that stay."""
    found = sorted(_strikes(survey, planes), key=lambda strike: -strike.net)
    thrifty = sorted(found, key=lambda strike: -strike.net / len(strike.force.muster.units))
    return sorted(found, key=lambda s: -max(with_rest(s, found), with_rest(s, thrifty)))


def worth(survey: Survey, planes: Sequence[Unit]) -> float:
    """What all the strikes of these aircraft would gain."""
    strikes = plan(survey, planes) if planes else []
    return with_rest(strikes[0], strikes) if strikes else 0


def with_rest(first: Strike, strikes: Sequence[Strike]) -> float:
    """What it gains together with the other strikes that could still be flown."""
    used, hit, total = set(first.force.muster.units), [first.prospect.target], first.net
    for _, force, prospect, net in strikes:
        if net > 0 and used.isdisjoint(force.muster.units):
            again = 0 if isinstance(prospect.target, Site) else hit.count(prospect.target)
            total += net * weights.REST**again * SURER
            used.update(force.muster.units)
            hit.append(prospect.target)
    return total


def _strikes(survey: Survey, planes: Sequence[Unit]) -> Iterable[Strike]:
    """The best target for each flight that could be made up."""
    wing, doctrine = survey.party(planes), survey.doctrine
    worths = [(survey.harm(wing, t), t) for t in survey.targets()] if wing.arms else []
    ranked = [target for worth, target in sorted(worths, key=lambda pair: -pair[0]) if worth]
    unguarded = [target for target in ranked[TARGETS:] if not _ranges(survey, wing, target.hex, 0)]
    best: dict[object, Strike] = {}
    forces: dict[object, FleetForce | None] = {}
    for target in (*ranked[:TARGETS], *unguarded[:TARGETS]):
        apart, raid = survey.state.span(wing.hex, target.hex), isinstance(target, Site)
        for fire, escorts in _packages(survey, wing, target):
            if (key := (ids(fire.attackers), ids(escorts), raid)) not in forces:
                forces[key] = doctrine.flight(fire.attackers, escorts, raid)
            if (force := forces[key]) and force.left // 2 + fire.apart >= apart:
                estimate, support = survey.supported(fire, target)
                ranges = _ranges(survey, wing, target.hex, fire.apart)
                net = _net(survey, force, ranges, estimate, survey.cover)
                if net >= (best[key].net if key in best else survey.least):
                    later = _net(survey, force, ranges, estimate, ()) if survey.cover else net
                    prospect = Prospect(fire.verb, target, estimate, support)
                    best[key] = Strike(net, force, prospect, later)
    return best.values()


def _packages(survey: Survey, wing: Party, target: Target) -> Iterator[tuple[Fire, Sequence[Unit]]]:
    """The attacks that some of these aircraft have the range for, each with its escorts."""
    apart = survey.state.span(wing.hex, target.hex)

    def reaches(plane: Unit, reach: int) -> bool:
        return plane.printed("move") // 2 + reach >= apart

    for verb in survey.verbs(wing, target):
        arms = {p.id: arm for p in wing.units for arm in survey.arms(p.id) if arm.verb == verb}
        able = [p for p in wing.units if p.id in arms and reaches(p, arms[p.id].reach)]
        able.sort(key=lambda plane: (plane.type == "INT", -arms[plane.id].points))
        spotted = verb != "ssm" or survey.spotted(target.hex)
        for strikers in _runs(able):
            reach = min(apart, *(arms[plane.id].reach for plane in strikers))
            points = sum(arms[plane.id].points for plane in strikers)
            spare = [p for p in wing.units if p not in strikers and reaches(p, reach)]
            guarded = bool(_ranges(survey, wing, target.hex, reach))
            for jammer, escorts in _company(survey, spare, verb, guarded):
                yield Fire(verb, points, [*strikers, *jammer], reach, spotted), escorts


def _runs(planes: Sequence[Unit]) -> Iterator[Sequence[Unit]]:
    for start in range(len(planes)):
        for end in range(start + 1, min(start + LARGEST_FLIGHT, len(planes)) + 1):
            yield planes[start:end]


def _company(
    survey: Survey, spare: Sequence[Unit], verb: str, guarded: bool
) -> Iterator[tuple[Sequence[Unit], Sequence[Unit]]]:
    """The jammer and the escorts that could go along."""
    fighters = list(filter(survey.doctrine.may_escort, spare)) if guarded else []
    fighters.sort(key=lambda plane: -plane.printed("anti_air"))
    jammer = [plane for plane in spare if plane.type == "EW" and verb != "asw"][:1]
    for escorts in ([], *_runs(fighters[:2])):
        yield (), escorts
        if jammer:
            yield jammer, escorts


def _ranges(survey: Survey, wing: Party, hex: Hex, reach: int) -> dict[Hex, int]:
    """How near each patrol a flight must come, to attack the hex from so far."""
    span, found = survey.state.span, {}
    apart = span(wing.hex, hex)
    can_go_round = wing.reach - apart > 2 * CAP_RANGE
    for station in survey.patrols:
        if is_within(station, hex, CAP_RANGE):
            found[station] = max(distance(station, hex), reach)
        elif not can_go_round and span(wing.hex, station) + span(station, hex) <= apart + 1:
            found[station] = CAP_RANGE - 1
        if is_within(station, wing.hex, CAP_RANGE):  # it is met as it takes off
            found[station] = min(found.get(station, CAP_RANGE), distance(station, wing.hex))
    return {station: near for station, near in found.items() if near <= CAP_RANGE}


def _net(
    survey: Survey,
    force: FleetForce,
    ranges: dict[Hex, int],
    attack: Estimate,
    cover: Sequence[Unit],
) -> float:
    gain, _, flak = attack
    met = [(survey.patrols[s], max(apart, 1)) for s, apart in ranges.items() if apart <= CAP_RANGE]
    if not (gain and (met or flak)):
        return gain
    units, odds = force.units, survey.odds
    step = fmean(map(odds.step, units))
    through, net = 1.0, 0.0
    for faces, screen in survey.doctrine.dogfight(met, force, cover) if met else ():
        theirs = fmean(odds.step(plane) for planes, _ in met for plane in planes)
        first = [odds.step(plane) for plane in screen for _ in range(plane.steps)]
        bombers = sum(plane.steps for plane in units if plane not in screen)
        costs = first + [step] * bombers
        trade = fmean(own.steps * theirs - sum(costs[: other.steps]) for own, other in faces)
        net += through * min(trade, 0)  # a patrol can decline a fight that it would lose
        through *= fmean(
            0 if other.home else min(len(costs[other.steps :]) / bombers, 1) for _, other in faces
        )
    return net + through * (gain - flak * step)
