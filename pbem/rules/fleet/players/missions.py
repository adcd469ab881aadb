"""The day's strategic missions and the turn's CAP, by what each aircraft is worth elsewhere."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbem.core.hexes import Hex, label
from pbem.rules.fleet.air.cap import FleetLaunch
from pbem.rules.fleet.air.missions import (
    COORDINATION,
    INTERCEPTION,
    MINING,
    RECONNAISSANCE,
    FleetMissions,
)
from pbem.rules.fleet.air.reconnaissance import FleetSearch
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.mines import MOST_IN_HEX, LayMines
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.survey import Party, Survey, Target
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit

SCOUTS = ("RCN", "ASW")
CAP_COVER = 2  # a patrol is reckoned to shield what lies within so many hexes
OTHER_WORK = 0.6  # the part of its best other target that an attacker gives up for a new one


def in_a_day(survey: Survey, party: Party, target: Target) -> float:
    """What it could gain against the target before the markers are removed."""
    turns = min(3 - (survey.state.turn - 1) % 3, survey.terms.turns_after + 1)
    if party.kind == AIR:
        gain = (
            survey.threat(party, target)
            if isinstance(target, Party)
            else survey.harm(party, target)
        )
        return gain * (1 + 0.5 * (turns - 1))
    if not (last := survey.harm(party, target, turns)):
        return 0
    return last + sum(0.5 * survey.harm(party, target, n) for n in range(1, turns))


class Outlook:
    """What each of a side's parties could gain today against each enemy."""

    def __init__(self, survey: Survey, parties: Sequence[Party], targets: Sequence[Target]) -> None:
        self.survey, self.parties = survey, parties
        self.gains = {
            party: {n: gain for n, t in enumerate(targets) if (gain := in_a_day(survey, party, t))}
            for party in parties
            if party.arms
        }
        self.targets = targets
        self.room = [self._room(n, target) for n, target in enumerate(targets)]
        sight = survey.doctrine.sees(parties[0].leader.side) if parties else None
        self.seen = {
            n
            for n, t in enumerate(targets)
            if not isinstance(t, Party)
            or t.leader.detected
            or (
                sight
                and sight.sees(t.kind, t.hex)
                and (t.kind == SURFACE or survey.doctrine.sonar == 1)
            )
        }

    def _room(self, n: int, target: Target) -> float:
        """The share of their gains that is left to attackers who all go for this target."""
        if not isinstance(target, Party):
            return 1
        crowd = sum(gains.get(n, 0) for gains in self.gains.values())
        return 1 / (1 + weights.CROWD * crowd / max(self.survey.stake(target.units), 1e-9))

    def work(self, party: Party) -> float:
        """Its best gain against what is, or will be, detected."""
        gains = self.gains.get(party, {}).items()
        return max((gain * self.room[n] for n, gain in gains if n in self.seen), default=0)

    def unseen(self) -> dict[int, dict[Party, float]]:
        """What finding each of the others would add, by attacker."""
        found: dict[int, dict[Party, float]] = {}
        for party, gains in self.gains.items():
            busy = OTHER_WORK * self.work(party)
            for n, gain in gains.items():
                if n not in self.seen:
                    found.setdefault(n, {})[party] = max(gain * self.room[n] - busy, 0.1 * gain)
        return found


def _attackers(survey: Survey) -> list[Party]:
    """A scout counts by itself, since it cannot both search and strike."""
    found = []
    for party in survey.parties(survey.side):
        scouts = [unit for unit in party.units if unit.kind == AIR and unit.type in SCOUTS]
        rest = [unit for unit in party.units if unit not in scouts]
        found += [survey.party(units) for units in (*([s] for s in scouts), rest) if units]
    return found


class Allocation:
    """Missions are given one at a time, the most useful first, while any is worth its aircraft."""

    def __init__(self, survey: Survey, question: FleetMissions) -> None:
        self.survey, self.question, self.state = survey, question, survey.state
        targets: list[Target] = [*survey.quarry, *survey.sites(survey.side)]
        self.outlook = Outlook(survey, _attackers(survey), targets)
        self.free = {u.id: p for p in self.outlook.parties if p.kind == AIR for u in p.units}
        self.flown: list[str] = []
        self.sent: Counter[tuple[str, str]] = Counter()
        self._able: dict[tuple[str, str, str], bool] = {}
        self.guard = guard_duty(survey)
        cunning = survey.level.cunning
        self.hidden = self._hidden() if cunning else {}
        self.fields = minefields(survey) if cunning else {}

    def orders(self) -> Iterator[str]:
        while self.free:
            costs = {id: self._cost(self.state.units[id]) for id in self.free}
            options = sorted(self._options(costs), key=lambda option: -option[0])
            best = next((o for o in options if o[0] > 0 and self._may(*o[1:4])), None)
            if not best:
                return
            _, id, kind, zone, finds = best
            if self.free.pop(id).units[0].type in SCOUTS:
                self.outlook.gains = {
                    p: g for p, g in self.outlook.gains.items() if p.leader.id != id
                }
            self.flown.append(id)
            self.sent[kind, zone] += 1
            self.outlook.seen.update(finds)
            sought = " and ".join(self.survey.quarry[n].leader.id for n in finds)
            yield f"mission {id} {kind} {zone}  # {_REASONS[kind]}{sought}"

    def _may(self, id: str, kind: MissionKind, zone: str) -> bool:
        if self._able.get((id, kind, zone), True):
            plane = self.state.units[id]
            self._able[id, kind, zone] = passes(
                self.question.require, plane, kind, zone, self.flown
            )
        return self._able[id, kind, zone]

    def _cost(self, plane: Unit) -> float:
        """What it would do today if it stayed: strike, escort or fly CAP."""
        party = self.free[plane.id]
        mates = [unit for unit in party.units if unit.id in self.free]
        gains = self.outlook.gains.get(party, {})
        work = self.outlook.work(party)
        if plane.type not in SCOUTS:
            work = max(work, 0.5 * max(gains.values(), default=0))
        armed = sum(bool(self.survey.arms(unit.id)) for unit in mates)
        cost = work / armed if self.survey.arms(plane.id) and plane.type != "INT" else 0
        if plane.type in ("INT", "AEW", "EW"):
            alike = sum(unit.type == plane.type for unit in mates)
            cost += (2 * self.guard.get(plane.hex, 0) + 0.3 * work) * 0.4 ** (alike - 1)
        return cost + 1e-4 * plane.printed("asw") * self.survey.least

    def _options(
        self, costs: dict[str, float]
    ) -> Iterator[tuple[float, str, MissionKind, str, list[int]]]:
        survey, state, doctrine = self.survey, self.state, self.survey.doctrine
        unseen, zones = self.outlook.unseen(), dict[str, list[int]]()
        worth = {
            n: min(sum(adds.values()), survey.stake(survey.quarry[n].units))
            for n, adds in unseen.items()
        }
        for n in sorted(unseen, key=lambda n: -worth[n]):
            zones.setdefault(state.zone(survey.quarry[n].hex), []).append(n)
        fights: Counter[str] = Counter()
        for gains in self.outlook.gains.values():
            if (
                best := max(
                    (n for n in gains if n in self.outlook.seen), key=gains.__getitem__, default=-1
                )
                + 1
            ):
                fights[state.zone(self.outlook.targets[best - 1].hex)] += gains[best - 1]  # type: ignore[assignment]
        for id, party in self.free.items():
            plane, cost = state.units[id], costs[id]

            def eligible(kind: MissionKind, plane: Unit = plane) -> bool:
                return self.question.eligible(plane, kind)

            for zone, hidden in zones.items() if eligible(RECONNAISSANCE) else ():
                ships = [n for n in hidden if survey.quarry[n].kind == SURFACE][
                    : doctrine.stacks_per_scout
                ]
                boats = [n for n in hidden if survey.quarry[n].kind == SUBMARINE][:1]
                for finds, chance in (
                    (ships, 1.0),
                    (boats, doctrine.sonar * doctrine.finds_submarines(plane)),
                ):
                    own = party if plane.type in SCOUTS else None
                    gain = sum(
                        min(worth[n], sum(g for p, g in unseen[n].items() if p is not own))
                        for n in finds
                    )
                    yield weights.SEE * chance * gain - cost, id, RECONNAISSANCE, zone, finds
            for zone, gain in fights.items() if eligible(COORDINATION) else ():
                own_part = cost if plane.type in SCOUTS else 0
                yield (
                    weights.COORD * (gain - own_part) * 0.7 ** self.sent[COORDINATION, zone] - cost,
                    id,
                    COORDINATION,
                    zone,
                    [],
                )
            for zone, gain in (
                self.hidden.items() if eligible(INTERCEPTION) and doctrine.may_escort(plane) else ()
            ):
                yield (
                    weights.BLIND * gain * 0.15 ** self.sent[INTERCEPTION, zone] - cost,
                    id,
                    INTERCEPTION,
                    zone,
                    [],
                )
            for hex, gain in self.fields.items() if eligible(MINING) else ():
                zone = state.zone(hex)
                if self.sent[MINING, zone] + state.mines.get(hex, 0) < MOST_IN_HEX:
                    yield gain - cost, id, MINING, zone, []

    def _hidden(self) -> dict[str, float]:
        """For each zone, what it is worth to drive the enemy's scouts out of it."""
        survey, state = self.survey, self.state
        scouts = [plane for plane in state.find(survey.enemy, AIR) if plane.type in SCOUTS]
        if not scouts or not any(
            self.question.eligible(state.units[id], INTERCEPTION) for id in self.free
        ):
            return {}
        own = [party for party in self.outlook.parties if party.kind != AIR]
        adds, found = Outlook(survey, survey.foes, own).unseen(), dict[str, float]()
        bag = max(map(survey.odds.step, scouts))
        for n, party in enumerate(own):
            if not party.leader.detected:
                harm = min(sum(adds.get(n, {}).values()), survey.stake(party.units))
                zone = state.zone(party.hex)
                found[zone] = found.get(zone, bag) + harm * (1 if party.kind == SURFACE else 0.5)
        return found


_REASONS = {
    RECONNAISSANCE: "to find ",
    COORDINATION: "the best attacks of the day should be there",
    INTERCEPTION: "to drive off the enemy's scouts",
    MINING: "the enemy must cross mined water there",
}


def search(survey: Survey, question: FleetSearch) -> list[str]:
    """Scouts mark what the side can attack best."""
    outlook = Outlook(survey, _attackers(survey), survey.quarry)
    if question.mission == RECONNAISSANCE:
        worth = {n: sum(adds.values()) for n, adds in outlook.unseen().items()}
    else:
        worth = {
            n: sum(survey.harm(p, survey.quarry[n]) for p in outlook.parties) for n in outlook.seen
        }
    zones = {survey.state.missions[plane.id].zone for plane in question.planes()}
    ranked = [survey.quarry[n] for n in sorted(worth, key=lambda n: -worth[n]) if worth[n]]
    names = [party.leader.id for party in ranked if survey.state.zone(party.hex) in zones][:16]
    others = " others" if question.mission == RECONNAISSANCE else ""
    return (
        [f"{question.verbs[0]} {' '.join(names)}{others}  # the best targets in reach"]
        if names
        else []
    )


def minefields(survey: Survey) -> dict[Hex, float]:
    """The hexes that an enemy must leave or is likely to, and what one mine there is worth."""
    state, found = survey.state, dict[Hex, float]()
    own = {unit.hex for unit in state.vessels(survey.side)}
    for party in survey.quarry:
        under_way = len(survey.track(party)) > 1
        if state.map.terrain[party.hex] in survey.doctrine.mined_waters and party.hex not in own:
            worth = (
                weights.MINE
                * survey.stake(party.units)
                / len(party.units)
                * (1 if under_way else 0.4)
            )
            found[party.hex] = found.get(party.hex, 0) + worth
    return found


def mines(survey: Survey, question: LayMines) -> list[str]:
    fields = minefields(survey)
    hexes = " or ".join(label(hex) for hex in sorted(fields, key=lambda hex: -fields[hex]))
    line = f"mine {hexes} with {{}}  # the enemy must roll to leave"
    return [line.format(plane.id) for plane in question.planes() if plane.kind == AIR and hexes]


def guard_duty(survey: Survey) -> dict[Hex, float]:
    """For each home of the side's fighters, what the first of them on CAP saves in a turn."""
    state = survey.state
    raiders = [foe for foe in survey.foes if foe.kind == AIR and foe.arms]
    charges: list[Target] = [*survey.stacks(), *survey.sites(survey.enemy)]
    found = {}
    for hex in {plane.hex for plane in state.find(survey.side, AIR) if plane.type == "INT"}:
        near = [charge for charge in charges if is_within(charge.hex, hex, CAP_COVER)]
        harms = [max((survey.harm(foe, c) for c in near), default=0) for foe in raiders]
        found[hex] = weights.CAP * sum(harms)
    return found


def patrol(survey: Survey, question: FleetLaunch) -> list[str]:
    """Fighters fly CAP, but for those that are worth more as escorts or as bombers."""
    state, guard = survey.state, guard_duty(survey)
    chosen = state.living(question.best())
    for wing in (party for party in survey.parties(survey.side) if party.kind == AIR):
        fighters = [plane for plane in chosen if plane in wing.units and plane.type == "INT"]
        work = max((survey.harm(wing, t) for t in survey.targets()), default=0) if fighters else 0
        strikers = sum(bool(survey.arms(p.id)) and p.type in ("ATK", "BMB") for p in wing.units)
        opposed = any(p.type == "INT" for p in state.find(survey.enemy, AIR))
        for rank, plane in reversed(list(enumerate(fighters))):
            use = 0.4 * work if strikers and opposed else 0
            if survey.arms(plane.id):
                use = max(use, work / (strikers + len(fighters)))
            if use > guard.get(plane.hex, 0) * 0.4**rank:
                chosen.remove(plane)
                work *= 0.5
    if set(ids(chosen)) == set(question.default()):
        return []
    return [f"cap {' '.join(ids(chosen)) or 'none'}  # any other fighters are wanted for strikes"]
