"""What each unit is worth under the victory terms, and where each ship can still score."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from math import ceil

from msgspec.structs import replace

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet import victory
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.doctrine import Doctrine, Goal
from pbem.rules.fleet.players.party import Party
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit, by_hex

FAR = 999  # the distance to a hex that cannot be reached
LAST_AFLOAT = 20  # the worth of a unit of each side, of a kind whose loss ends the game


class Terms:
    """Worths are in victory points, as the side reckons them."""

    def __init__(self, doctrine: Doctrine, side: str) -> None:
        self.doctrine, self.state, self.side = doctrine, doctrine.state, side
        self.turns_after = self.state.theatre.scenario.turns - self.state.turn
        self.goals = cache(lambda id: self._goals(self.state.units[id]))
        self.barred = cache(
            lambda id: doctrine.act.conduct.passage(doctrine.alone([self.state.units[id]])).barred
        )
        self.urgency = 1 - min(self.turns_after / weights.PATIENCE, 1)
        self.leader = self._leader()
        self.heed, self.guard = self._heed(), self._guard()
        self.points = self._points()
        self.stakes = self._stakes()

    def is_to_move(self, unit: Unit) -> bool:
        """Whether it can still act in this turn."""
        state, segment = self.state, (unit.side, unit.kind)
        ahead = segment not in state.named or segment == (state.mover, state.moving)
        return ahead and unit.id not in state.activated

    def moves_left(self, unit: Unit) -> int:
        return self.turns_after + (1 if self.is_to_move(unit) else 0)

    def miles(self, hexes: Sequence[Hex], unit: Unit) -> dict[Berth, int]:
        return self.state.map.sea_distances(hexes, self.barred(unit.id) - set(hexes))

    def slack(self, goal: Goal, unit: Unit, pace: int) -> int:
        """The turns that it could spare on its way; below zero if it would be late."""
        moves = self.moves_left(unit) - (self.state.theatre.scenario.turns - goal.last)
        return moves - ceil(self.miles(goal.hexes, unit).get(unit.berth, FAR) / max(pace, 1))

    def goal(self, unit: Unit, pace: int) -> Goal | None:
        """The best that it can reach in time at this pace."""
        return next((g for g in self.goals(unit.id) if self.slack(g, unit, pace) >= 0), None)

    def cargo(self, unit: Unit, pace: int) -> float:
        goal = self.goal(unit, pace)
        return goal.points if goal else 0

    def track(self, party: Party) -> list[Hex]:
        """Where it should be after each of its next moves, if it makes for a goal."""
        goals = ((self.goal(unit, party.speed), unit) for unit in party.units)
        goal, unit = max(goals, key=lambda pair: pair[0].points if pair[0] else 0)
        if not goal:
            return [party.hex]
        return [party.hex, *self._way(unit, goal.hexes, party.speed)]

    def _way(self, unit: Unit, hexes: Sequence[Hex], pace: int) -> Iterator[Hex]:
        miles, berth = self.miles(hexes, unit), unit.berth
        for sailed in range(1, miles[berth] + 1):
            exits = self.state.map.sea_exits(berth)
            berth = min(exits, key=lambda b: (miles.get(b, FAR), distance(b[0], hexes[0])))
            if not (sailed % max(pace, 1) and miles[berth]):
                yield berth[0]

    def _leader(self) -> str | None:
        """Who would win if nothing more were lost, and every ship reached its goal."""
        state, scores = self.state, {}
        for side in state.sides:
            to_come = (
                self.cargo(ship, self.doctrine.speed(ship))
                - victory.standing_worth(state, side, ship)
                for ship in state.find(side, SURFACE)
            )
            scores[side] = self.doctrine.score(side) + round(sum(max(n, 0) for n in to_come))
        return victory.result(state, scores).winner

    def damage_share(self, unit: Unit) -> float:
        """The part of its worth that goes when it is damaged. Late on, few are finished off."""
        share = weights.DAMAGE * min(1, (self.turns_after + 0.7) / 3)
        if unit.damaged or not (stake := self.stakes[unit.id]):
            return share
        hurt = replace(unit, damaged=True)
        enemy = self.state.enemy(unit.side)
        lost: float = victory.worth(self.state, enemy, hurt, "damaged")
        lost -= victory.worth(self.state, unit.side, hurt, "damaged")
        if self.goals(unit.id) and unit.steps > 1:
            speed = self.doctrine.speed
            lost += self.cargo(unit, speed(unit)) - self.cargo(unit, speed(hurt))
        return max(share, min(lost / stake, 0.9))

    def _heed(self) -> float:
        """A side that would not win as things stand plays for points, more so as time runs out.

        This is the share of the enemy's power, and of his reply, that it still minds.
        """
        need = {self.side: 0, None: 0.5}.get(self.leader, 1)
        if need and self.turns_after <= 2:  # It has just time to close, and to fire twice.
            return weights.LAST_THROW
        return 1 - need * self.urgency * (1 - weights.BOLD)

    def _guard(self) -> float:
        """A side that wins if nobody scores need only hold on, for as long as it is set to win."""
        defender = victory.result(self.state, {}).winner
        return weights.GUARD * self.urgency if self.side == self.leader == defender else 0

    def _goals(self, unit: Unit) -> list[Goal]:
        found = self.doctrine.goals(unit) if unit.kind == SURFACE else ()
        return sorted((goal for goal in found if goal.points > 0), key=lambda goal: -goal.points)

    def _points(self) -> dict[str, float]:
        """What its loss would cost under the terms themselves."""
        state, found = self.state, dict[str, float]()
        vital = state.theatre.scenario.victory.last_afloat
        # The stronger hunter is far the likelier to sink the other's last, by the square law.
        hunters = {
            side: sum(_punch(unit, [vital]) for unit in state.find(side)) ** 2 if vital else 1
            for side in state.sides
        }
        for unit in state.living(state.units):
            found[unit.id] = self.doctrine.bounty(unit) + self.cargo(
                unit, self.doctrine.speed(unit)
            )
            if unit.kind == vital:
                found[unit.id] += LAST_AFLOAT * (1 - hunters[unit.side] / sum(hunters.values()))
        return found

    def _stakes(self) -> dict[str, float]:
        """Its points, and its part in its side's power to win more while the game lasts."""
        state, terms = self.state, self.state.theatre.scenario
        units, stakes = {side: state.find(side) for side in state.sides}, dict(self.points)
        raids = sum(
            award.points * len(award.bases)
            for side in state.sides
            for award in victory.awards(state, side, "raided")
        )
        at_stake = max(1, raids, *(sum(stakes[u.id] for u in own) for own in units.values()))
        power = weights.POWER * at_stake * min(1, (self.turns_after + 0.3) / min(terms.turns, 9))
        for side, own in units.items():
            prey = {unit.kind for unit in units[state.enemy(side)]}
            punches = {unit.id: _punch(unit, prey) for unit in own}
            total, share = sum(punches.values()), 1 if side == self.side else self.heed
            for unit in own:
                stakes[unit.id] += share * power * punches[unit.id] / total
            for plane in (unit for unit in own if unit.carrier in stakes):
                stakes[plane.carrier] += stakes[plane.id]
            for ships in by_hex(unit for unit in own if unit.kind == SURFACE).values():
                charge = max(stakes[ship.id] for ship in ships)
                cover = sum(ship.printed("area_aa") for ship in ships) + 5
                for ship in (ship for ship in ships if stakes[ship.id] < charge):
                    stakes[ship.id] += weights.SCREEN * charge * ship.printed("area_aa") / cover
        return stakes


def _punch(unit: Unit, prey: Collection[str]) -> float:
    """A rough measure of its use against an enemy who has these kinds of unit."""
    value = unit.printed
    punch = 1 + value("bombing") / 3 + (3 if unit.type in ("RCN", "EW", "AEW") else 0)
    if SURFACE in prey:
        punch += value("ssm") * (1 + value("ssm_range") / 4) + value("torpedo") * 0.7
    if SUBMARINE in prey:
        punch += value("asw")
    if AIR in prey or SURFACE in prey:
        punch += value("area_aa") + value("anti_air")
    return punch
