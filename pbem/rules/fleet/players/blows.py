"""Choosing an attack: the promising ones are written out, and their exact odds decide."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from pbem.core.errors import OrderError
from pbem.core.hexes import Hex, distance
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.action.movement import Path
from pbem.rules.fleet.action.offers import after_moving
from pbem.rules.fleet.combat.damage import DAMAGED, SUNK
from pbem.rules.fleet.geography import Berth, route
from pbem.rules.fleet.players.doctrine import Site
from pbem.rules.fleet.players.estimates import Estimate, Fire
from pbem.rules.fleet.players.party import Party, Target
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.units import AIR, SURFACE

WEIGHED = 2  # the attacks of one force whose exact odds are worked out
SPARE_TARGETS = 3  # named in case the first is gone by then
INTENSIVE_PRICE = 0.25  # what a second box must add to the gain, while more turns remain than boxes


class Prospect(NamedTuple):
    verb: str
    target: Target
    estimate: Estimate
    support: int = 0


class Blow(NamedTuple):
    gain: float
    order: str
    target: Target
    chances: dict[str, dict[str, float]]  # of each outcome, by unit or site
    path: Path = ()  # that a flight takes to make it

    def line(self) -> str:
        name, outcomes = next(iter(self.chances.items()))
        odds = ", ".join(f"{chance:.0%} {what}" for what, chance in outcomes.items() if chance)
        return f"{self.order}  # {name}: {odds or 'a long shot'}"


class Gunnery:
    """What a party of vessels could do from each place within a move."""

    def __init__(self, survey: Survey, party: Party) -> None:
        self.survey, self.party = survey, party
        limit, span = party.speed + party.reach, survey.state.span
        self.near = [
            (verb, target, max(reach for reach, _ in party.arms[verb]))
            for target in survey.targets()
            if span(party.hex, target.hex) <= limit
            for verb in survey.verbs(party, target)
        ]
        self._known: dict[tuple[int, int], Prospect] = {}

    def prospects(self, berth: Berth) -> list[Prospect]:
        """The best first. Land in the way is not yet looked for."""
        found = []
        for index, (verb, target, reach) in enumerate(self.near):
            if 0 < (apart := self.survey.state.span(berth[0], target.hex)) <= reach:
                if (index, apart) not in self._known:
                    self._known[index, apart] = self._prospect(verb, target, apart)
                found.append(self._known[index, apart])
        return sorted(found, key=lambda prospect: -prospect.estimate.gain)

    def _prospect(self, verb: str, target: Target, apart: int) -> Prospect:
        survey, party = self.survey, self.party
        spotted = verb != "ssm" or (apart, party.kind) == (1, SURFACE)
        spotted = spotted or survey.spotted(target.hex, party.units)
        fire = Fire(verb, party.points(verb, apart), party.units, apart, spotted)
        return Prospect(verb, target, *survey.supported(fire, target))

    def gain(self, berth: Berth, clear: bool = False) -> float:
        """Ships can attack both a submarine and something else."""
        best: dict[bool, float] = {}
        for verb, target, estimate, _ in self.prospects(berth):
            second = verb == "asw" and self.party.kind == SURFACE
            if second in best or estimate.gain < self.survey.least:
                continue
            if not clear or verb == "cruise" or self._clear(berth, target.hex):
                best[second] = estimate.gain
        return sum(best.values())

    def _clear(self, berth: Berth, hex: Hex) -> bool:
        return bool(route(berth, hex, self.survey.state.map.sea_exits, distance(berth[0], hex)))


def best_blow(survey: Survey, force: FleetForce) -> Blow | None:
    """For vessels, from where they are."""
    prospects = Gunnery(survey, survey.party(force.units)).prospects(force.path[-1])
    prospects = [p for p in prospects if p.estimate.gain >= survey.least]
    blows: list[Blow] = []
    for prospect in prospects:
        if len(blows) < WEIGHED and prospect.verb not in force.attacks:
            others = [p for p in prospects if p.verb == prospect.verb and p is not prospect]
            blows += filter(None, [weigh(survey, force, prospect, others)])
    return max(blows, key=_gain, default=None)


def weigh(
    survey: Survey, force: FleetForce, prospect: Prospect, others: Sequence[Prospect] = ()
) -> Blow | None:
    """The best legal way to make the attack, if it is worth making."""
    plain = _exact(survey, force, _order(survey, prospect, others), prospect.target)
    if not plain:
        return None
    if prospect.verb == "bomb" and prospect.estimate.aims[1:]:
        # Flak may leave too few points to share, which the quick odds do not see.
        alone = prospect.estimate._replace(aims=((prospect.estimate.aims[0][0], 100),))
        order = _order(survey, prospect._replace(estimate=alone), others)
        plain = max(plain, _exact(survey, force, order, prospect.target) or plain, key=_gain)
    best, merit = plain, plain.gain
    for order, price in _heavier(survey, force, prospect, plain):
        if (blow := _exact(survey, force, order, prospect.target)) and blow.gain - price > merit:
            best, merit = blow, blow.gain - price
    return best if best.gain >= survey.least else None


def _gain(blow: Blow) -> float:
    return blow.gain


def expect(survey: Survey, blow: Blow) -> None:
    for name, outcomes in blow.chances.items():
        damaged = outcomes.get(DAMAGED, 0)
        survey.odds.expect(name, damaged, sum(outcomes.values()) - damaged)


def _order(survey: Survey, prospect: Prospect, others: Sequence[Prospect]) -> str:
    verb, target, estimate, support = prospect
    if any(percent < 100 for _, percent in estimate.aims):
        aims = [f"{name} {percent}%" for name, percent in estimate.aims]
    else:
        aims = [name for name, _ in estimate.aims]
        if isinstance(target, Party):
            mates = sorted(target.units, key=lambda unit: -survey.stake([unit]))
            aims += [unit.id for unit in mates[:SPARE_TARGETS]]
            ships = [p for p in others if isinstance(p.target, Party)]
            aims += [p.estimate.aims[0][0] for p in ships[:1]]
        aims = list(dict.fromkeys(aims))
    aims[0] += f" +{support}" if support else ""
    return f"{verb} {', '.join(aims)}"


def _heavier(
    survey: Survey, force: FleetForce, prospect: Prospect, plain: Blow
) -> Iterator[tuple[str, float]]:
    """The same attack with more boxes or with warheads, and what each must add to be worth it."""
    state, verb = survey.state, prospect.verb
    if not survey.level.cunning:
        return
    if state.uses("logistics") and force.kind != AIR and verb in ("ssm", "torpedo"):
        boxes = max(state.left(u.id, "SSM" if verb == "ssm" else "TORP") for u in force.units)
        scarce = boxes <= survey.terms.turns_after + 1
        yield f"{plain.order} intensive", plain.gain * INTENSIVE_PRICE if scarce else 0
    price = survey.doctrine.first_use(survey.side)
    if price is not None and isinstance(prospect.target, Party):
        richest = max(prospect.target.units, key=lambda unit: survey.stake([unit]))
        for order in dict.fromkeys([plain.order, f"{verb} {richest.id}"]):
            yield f"{order} nuclear", price + plain.gain * INTENSIVE_PRICE


def _exact(survey: Survey, force: FleetForce, text: str, target: Target) -> Blow | None:
    act, path = survey.doctrine.act, ()
    try:
        order = survey.doctrine.language.parse(text, force.state, force.side)
        attack = act.outlook.declare(force, order)
        if type(attack) is tuple:
            force = after_moving(act.conduct.passage(force), path := attack)
            attack = act.outlook.declare(force, order)
    except OrderError:
        return None
    if type(attack) is tuple or attack.hex != target.hex:
        return None
    odds = act.outlook.odds(Step(cast(Any, None), force.state), force, attack, order)
    if not odds:
        return None
    if isinstance(target, Site):
        chances = {target.name: _chances(odds[0])}
        return Blow(
            survey.odds.site_worth(target, chances[target.name]), text, target, chances, path
        )
    chances = {each.subject.replace(",", " ").split()[0]: _chances(each) for each in odds}
    gain = sum(
        survey.odds.worth(survey.state.units[id], fate[DAMAGED], fate[SUNK])
        for id, fate in chances.items()
    )
    return Blow(gain, text, target, chances, path)


def _chances(odds: Odds) -> dict[str, float]:
    return {outcome: ways / total for outcome, ways, total in odds.chances}
