"""The position as one side sees it: both sides' forces, and what each could do to the other."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from pbem.core.hexes import Hex, distance, neighbours
from pbem.rules.fleet.action.crowds import by_hex
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.doctrine import Doctrine, Sight, Site
from pbem.rules.fleet.players.estimates import Estimate, Estimates, Fire
from pbem.rules.fleet.players.terms import FAR, Terms
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit

LARGEST_FLIGHT = 4
PAST_A_CAP = 0.5  # about how many strikes get through to a stack with fighters over it


class Level(NamedTuple):
    """How well the planner plays."""

    wary: bool  # it weighs the enemy's reply
    cunning: bool  # it uses interception, mines, intensive fire and nuclear weapons
    overlooks: float  # the share of its attacks that it fails to make


@dataclass(eq=False)
class Party:
    """Units that act together. An airfield's reach includes its flights' radius."""

    units: Sequence[Unit]
    speed: int
    arms: dict[str, list[tuple[int, int]]]  # by verb, each firer's reach and points; most first
    most: dict[str, int]  # the firers that can join in, where that is limited

    def __post_init__(self) -> None:
        self.leader = self.units[0]
        self.hex, self.kind = self.leader.hex, self.leader.kind
        self.reach = max((reach for each in self.arms.values() for reach, _ in each), default=0)

    def points(self, verb: str, apart: int) -> int:
        near = [points for reach, points in self.arms[verb] if reach >= apart]
        return sum(near[: self.most.get(verb)])


Target = Party | Site


class Survey:
    """It lasts for a segment, in which only the side's own units move."""

    def __init__(
        self, doctrine: Doctrine, side: str, level: Level, fates: dict[str, tuple[float, float]]
    ) -> None:
        self.doctrine, self.state, self.side, self.level = doctrine, doctrine.state, side, level
        self.enemy = self.state.enemy(side)
        self.terms = Terms(doctrine)
        self.odds = Estimates(self.terms, fates)
        self.arms = cache(lambda id: list(doctrine.arms(self.state.units[id])))
        coming = type(doctrine)(replace(self.state, turn=self.state.turn + 1))
        self.next_arms = cache(lambda id: list(coming.arms(self.state.units[id])))
        self.sites = cache(lambda side: list(doctrine.sites(side, self.terms.stakes)))
        self._prizes: dict[str, float] = {}
        self.track = cache(self._track)
        self._stack = cache(lambda hex, ships: self.party(self.state.living(ships)))
        self.foes = self.parties(self.enemy)
        self.quarry = [party for party in self.foes if party.kind != AIR]
        self._weigh_menace()

    def party(self, units: Sequence[Unit], later: bool = False) -> Party:
        """Night falls or lifts, so aircraft that strike `later` are armed as for the next turn."""
        armed = self.next_arms if later and units[0].kind == AIR else self.arms
        arms: dict[str, list[tuple[int, int]]] = {}
        for unit in units:
            radius = unit.printed("move") // 2 if unit.kind == AIR else 0
            for verb, reach, points in armed(unit.id):
                arms.setdefault(verb, []).append((reach + radius, points))
        for firers in arms.values():
            firers.sort(key=lambda firer: -firer[1])
        if units[0].kind == AIR:
            return Party(units, 0, arms, dict.fromkeys(arms, LARGEST_FLIGHT))
        speed = min(map(self.doctrine.speed, units))
        return Party(units, speed, arms, {"asw": self.doctrine.most_hunters})

    def parties(self, side: str) -> list[Party]:
        """Its stacks, its submarines, and its aircraft that are free to strike, by their homes."""
        state, found = self.state, dict[object, list[Unit]]()
        for unit in state.find(side):
            if unit.id not in state.missions and unit.id not in state.patrols:
                key = unit.id if unit.kind == SUBMARINE else (unit.hex, unit.kind, unit.carrier)
                found.setdefault(key, []).append(unit)
        return [self.party(units, (side, AIR) in state.named) for units in found.values()]

    def stacks(self) -> list[Party]:
        """The side's ships as they now stand."""
        found = by_hex(self.state.living(self._ships))
        return [self._stack(hex, ids(ships)) for hex, ships in found.items()]

    def stake(self, units: Iterable[Unit]) -> float:
        return sum(self.odds.worth(unit, 0, 1) for unit in units)

    @cached_property
    def least(self) -> float:
        """The smallest gain that is worth an order."""
        stakes = self.terms.stakes
        return weights.LEAST * sum(stakes.values()) / max(len(stakes), 1)

    @cached_property
    def watch(self) -> Sight:
        """The enemy's Detection Zones."""
        return self.doctrine.sees(self.enemy)

    @cached_property
    def patrols(self) -> dict[Hex, list[Unit]]:
        """The enemy's CAP that can engage."""
        fighters = self.doctrine.act.conduct.passage.fighters
        aloft = patrols(self.state, self.enemy).items()
        return {hex: planes for hex, planes in aloft if any(p.type in fighters for p in planes)}

    def targets(self) -> list[Target]:
        """What could be attacked now."""
        seen = (party for party in self.quarry if party.leader.detected)
        return [*(p for p in seen if p.leader.id not in self.state.hunted), *self.sites(self.side)]

    def supported(self, fire: Fire, target: Target) -> tuple[Estimate, int]:
        """With as many Tactical Coordination units as are not better kept for another attack."""
        most = self.doctrine.support(self.side, target.hex)
        options = [(self.estimate(fire._replace(support=n), target), n) for n in range(most + 1)]
        return (
            max(options, key=lambda pair: pair[0].gain - pair[1] * self._support_price(target.hex))
            if most
            else options[0]
        )

    def _support_price(self, hex: Hex) -> float:
        state = self.state
        if state.time == "Night" or not self.terms.turns_after:
            return self.least
        if (zone := state.zone(hex)) not in self._prizes:
            near = [target for target in self.targets() if state.zone(target.hex) == zone]
            own = self.parties(self.side)
            self._prizes[zone] = max((self.harm(p, t, 2) for p in own for t in near), default=0)
        return weights.SUPPORT * self._prizes[zone]

    def verbs(self, party: Party, target: Target) -> list[str]:
        if isinstance(target, Site):
            return [verb for verb in party.arms if verb in target.verbs]
        boats = target.kind == SUBMARINE
        return [verb for verb in party.arms if verb != "cruise" and (verb == "asw") == boats]

    def estimate(self, fire: Fire, target: Target, hex: Hex = 0) -> Estimate:
        if isinstance(target, Site):
            return self.odds.on_site(fire, target)
        return self.odds.on_stack(fire, target.units, hex or target.hex)

    def spotted(self, hex: Hex, but: Sequence[Unit] = ()) -> bool:
        """Whether one of the side's ships, other than these, is next to the hex."""
        near, units = neighbours(hex), self.state.units
        return any(units[id].hex in near for id in self._ships if id not in ids(but))

    @cached_property
    def _ships(self) -> tuple[str, ...]:
        return ids(self.state.find(self.side, SURFACE))

    def harm(self, party: Party, target: Target, turns: int = 1, hex: Hex = 0) -> float:
        """What the party's best attack would gain, after so many turns of closing in."""
        apart = self.state.span(party.hex, hex or target.hex) - turns * party.speed
        if apart > party.reach:
            return 0
        apart, best = max(apart, 1), 0.0
        for verb in self.verbs(party, target):
            if points := party.points(verb, apart):
                flies = party.kind == AIR
                fire = Fire(verb, points, party.units, 2 if flies else apart, apart == 1)
                best = max(best, self.estimate(fire, target, hex).gain)
        return best

    def threat(self, foe: Party, target: Party, turns: int = 1, hex: Hex = 0) -> float:
        """Like `harm`, but a carrier's fighters keep off some of the aircraft."""
        covered = foe.kind == AIR and not self._decks.isdisjoint(ids(target.units))
        return self.harm(foe, target, turns, hex) * (PAST_A_CAP if covered else 1)

    @cached_property
    def _decks(self) -> set[str]:
        return {p.carrier for p in self.state.living(self.state.units) if p.type == "INT"}

    def _weigh_menace(self) -> None:
        """An enemy that could soon do harm is worth more, so it is dealt with first."""
        own = [party for party in self.parties(self.side) if party.kind != AIR]
        self.menace = {
            foe: max((self.threat(foe, stack, 2) for stack in own), default=0) for foe in self.foes
        }
        for foe in self.quarry if self.level.wary else ():
            points = {u.id: sum(arm.points for arm in self.arms(u.id)) for u in foe.units}
            chances = min(self.terms.moves_left(foe.leader), 2)
            for id, part in points.items() if self.menace[foe] else ():
                share = part / sum(points.values())
                self.odds.stakes[id] += weights.MENACE * chances * self.menace[foe] * share

    def _track(self, party: Party) -> list[Hex]:
        """Where it should be after each of its next moves, if it makes for a goal."""
        goals = ((self.terms.goal(unit, party.speed), unit) for unit in party.units)
        goal, unit = max(goals, key=lambda pair: pair[0].points if pair[0] else 0)
        if not goal:
            return [party.hex]
        return [party.hex, *self._way(unit, goal.hexes, party.speed)]

    def _way(self, unit: Unit, hexes: Sequence[Hex], pace: int) -> Iterator[Hex]:
        miles, berth = self.terms.miles(hexes, unit), unit.berth
        for sailed in range(1, miles[berth] + 1):
            exits = self.state.map.sea_exits(berth)
            berth = min(exits, key=lambda b: (miles.get(b, FAR), distance(b[0], hexes[0])))
            if not (sailed % max(pace, 1) and miles[berth]):
                yield berth[0]
