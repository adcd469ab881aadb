"""The day's strategic missions, each weighed against what its aircraft would do otherwise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.rules.fleet.air.missions import (
    COORDINATION,
    INTERCEPTION,
    MINING,
    RECONNAISSANCE,
    FleetMissions,
)
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.mines import MOST_IN_HEX
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.mining import minefields
from pbem.rules.fleet.players.party import Party
from pbem.rules.fleet.players.patrols import guard_duty
from pbem.rules.fleet.players.scouting import Chances, attackers
from pbem.rules.fleet.players.survey import SCOUTS, Survey
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit

_REASONS = {
    RECONNAISSANCE: "to find ",
    COORDINATION: "the day's best attacks should be there",
    INTERCEPTION: "to drive off the enemy's scouts",
    MINING: "enemy vessels lie in waters that take mines",
}


class Option(NamedTuple):
    net: float
    plane: str
    kind: MissionKind
    zone: str
    finds: Sequence[int] = ()  # by their numbers in the survey's `quarry`


class Allocation:
    """Missions are given one at a time, the most useful first, while any is worth its aircraft."""

    def __init__(self, survey: Survey, question: FleetMissions) -> None:
        self.survey, self.question, self.state = survey, question, survey.state
        parties, side = attackers(survey), survey.side
        self.chances = Chances(survey, side, parties, [*survey.quarry, *survey.sites(side)])
        self.free = {u.id: party for party in parties if party.kind == AIR for u in party.units}
        self.flown: list[str] = []
        self.sent: Counter[tuple[str, str]] = Counter()
        self.barred: set[tuple[str, str, str]] = set()
        self.guard = guard_duty(survey)
        self.hidden = self._hidden() if survey.level.cunning else {}
        self.fields = minefields(survey) if survey.level.cunning else {}

    def orders(self) -> Iterator[str]:
        while best := self._best():
            _, id, kind, zone, finds = best
            party = self.free.pop(id)
            if party.leader.type in SCOUTS:
                self.chances.gains.pop(party, None)
            self.flown.append(id)
            self.sent[kind, zone] += 1
            self.chances.seen.update(finds)
            sought = " and ".join(self.survey.quarry[n].leader.id for n in finds)
            yield f"mission {id} {kind} {zone}  # {_REASONS[kind]}{sought}"

    def _best(self) -> Option | None:
        unseen, fights, options = self.chances.unseen(), self.chances.fights(), list[Option]()
        for plane in self.state.living(self.free):
            cost = self._cost(plane)
            for option in (*self._searches(plane, unseen), *self._other(plane, fights, cost)):
                if option.net > cost and option[1:4] not in self.barred:
                    options.append(option._replace(net=option.net - cost))
        for option in sorted(options, key=lambda option: -option.net):
            plane = self.state.units[option.plane]
            if passes(self.question.require, plane, option.kind, option.zone, self.flown):
                return option
            self.barred.add(option[1:4])
        return None

    def _cost(self, plane: Unit) -> float:
        """What it would do today if it stayed: strike, escort or fly CAP."""
        survey, party = self.survey, self.free[plane.id]
        mates = [unit for unit in party.units if unit.id in self.free]
        work = self.chances.work(party)
        if plane.type not in SCOUTS:  # some of its other targets will be found
            work = max(work, max(self.chances.gains.get(party, {}).values(), default=0) / 2)
        cost = 1e-4 * plane.printed("asw") * survey.least  # of two idle scouts, the hunter stays
        if survey.arms(plane.id) and plane.type != "INT":
            cost += work / sum(bool(survey.arms(unit.id)) for unit in mates)
        if plane.type in ("INT", "AEW", "EW"):
            others = sum(unit.type == plane.type for unit in mates) - 1
            duty = 2 * self.guard.get(plane.hex, 0) + weights.HELPER * work
            cost += duty * weights.ANOTHER**others
        return cost

    def _searches(self, plane: Unit, unseen: dict[int, dict[Party, float]]) -> Iterator[Option]:
        if not self.question.eligible(plane, RECONNAISSANCE):
            return
        doctrine, quarry = self.survey.doctrine, self.survey.quarry
        own = self.free[plane.id] if plane.type in SCOUTS else None
        worth = {n: sum(g for p, g in adds.items() if p is not own) for n, adds in unseen.items()}
        found: dict[tuple[str, str], list[int]] = {}
        for n in sorted(worth, key=lambda n: -worth[n]):
            found.setdefault((self.state.zone(quarry[n].hex), quarry[n].kind), []).append(n)
        for (zone, kind), ranked in found.items():
            if kind == SURFACE or doctrine.finds_submarines(plane):
                finds = ranked[: 1 if kind == SUBMARINE else doctrine.stacks_per_scout]
                chance = doctrine.sonar if kind == SUBMARINE else 1
                gain = chance * sum(worth[n] for n in finds)
                yield Option(gain, plane.id, RECONNAISSANCE, zone, finds)

    def _other(self, plane: Unit, fights: dict[str, float], cost: float) -> Iterator[Option]:
        eligible, sent = self.question.eligible, self.sent
        for zone, gain in fights.items() if eligible(plane, COORDINATION) else ():
            gain -= cost if plane.type in SCOUTS else 0
            gain *= weights.COORDINATION * weights.PILE ** sent[COORDINATION, zone]
            yield Option(gain, plane.id, COORDINATION, zone)
        if eligible(plane, INTERCEPTION) and self.survey.doctrine.may_escort(plane):
            for zone, gain in self.hidden.items():
                gain *= weights.BLIND * weights.ANOTHER ** (2 * sent[INTERCEPTION, zone])
                yield Option(gain, plane.id, INTERCEPTION, zone)
        for hex, gain in self.fields.items() if eligible(plane, MINING) else ():
            if (
                sent[MINING, zone := self.state.zone(hex)] + self.state.mines.get(hex, 0)
                < MOST_IN_HEX
            ):
                yield Option(gain, plane.id, MINING, zone)

    def _hidden(self) -> dict[str, float]:
        """For each zone, what it is worth to drive the enemy's scouts out of it."""
        survey, state = self.survey, self.state
        scouts = [plane for plane in state.find(survey.enemy, AIR) if plane.type in SCOUTS]
        if not (scouts and any(map(survey.doctrine.may_escort, state.living(self.free)))):
            return {}
        adds = Chances(survey, survey.enemy, survey.foes, survey.afloat).unseen()
        bag, found = max(map(survey.odds.step, scouts)), dict[str, float]()
        for n, party in enumerate(survey.afloat):
            if not party.leader.detected:
                harm = min(sum(adds.get(n, {}).values()), survey.stake(party.units))
                zone = state.zone(party.hex)
                found[zone] = found.get(zone, bag) + (harm if party.kind == SURFACE else harm / 2)
        return found
