"""The position as one side sees it: both sides' forces, and what each could do to the other."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from pbem.core.hexes import Hex, neighbours
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.doctrine import Doctrine, Sight, Site
from pbem.rules.fleet.players.estimates import Estimate, Estimates, Fire
from pbem.rules.fleet.players.party import Party, Target
from pbem.rules.fleet.players.terms import Terms
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE, Unit, by_hex

SCOUTS = ("RCN", "ASW")
LARGEST_FLIGHT = 4
PAST_A_CAP = 0.5  # about how many strikes get through to a stack with fighters over it


class Level(NamedTuple):
    """How well the planner plays."""

    wary: bool  # it weighs the enemy's reply
    cunning: bool  # it uses interception, mines, intensive fire and nuclear weapons
    overlooks: float  # the share of its attacks that it fails to make


class Survey:
    """It lasts for a segment, in which only the side's own units move."""

    def __init__(
        self, doctrine: Doctrine, side: str, level: Level, fates: dict[str, tuple[float, float]]
    ) -> None:
        self.doctrine, self.state, self.side, self.level = doctrine, doctrine.state, side, level
        self.enemy = self.state.enemy(side)
        self.terms = Terms(doctrine, side)
        self.odds = Estimates(self.terms, side, fates)
        self.arms = cache(lambda id: list(doctrine.arms(self.state.units[id])))
        coming = type(doctrine)(replace(self.state, turn=self.state.turn + 1))
        self.next_arms = cache(lambda id: list(coming.arms(self.state.units[id])))
        self.sites = cache(lambda side: list(doctrine.sites(side, self.terms.stakes)))
        self._prizes: dict[str, float] = {}
        self.track = cache(self.terms.track)
        self._stack = cache(lambda hex, ships: self.party(self.state.living(ships)))
        self.foes = self.parties(self.enemy)
        self.quarry = [party for party in self.foes if party.kind != AIR]
        self.afloat = self.parties(side, (SURFACE, SUBMARINE))
        aloft = self.state.living(self.state.patrols) if doctrine.cap_supports else []
        self.cover = [plane for plane in aloft if plane.side == side]  # that can support a flight
        self.lures = cache(self._lures)
        self.menace: dict[Party, float] = {}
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

    def parties(self, side: str, kinds: Sequence[str] = KINDS) -> list[Party]:
        """Its stacks, its submarines, and its aircraft that are free to strike, by their homes."""
        state, found = self.state, dict[object, list[Unit]]()
        for unit in state.find(side):
            if unit.kind in kinds and not (unit.id in state.missions or unit.id in state.patrols):
                key = unit.id if unit.kind == SUBMARINE else (unit.hex, unit.kind, unit.carrier)
                found.setdefault(key, []).append(unit)
        return [self.party(units, (side, AIR) in state.named) for units in found.values()]

    def stacks(self, kind: str = SURFACE) -> list[Party]:
        """The side's vessels of this kind as they now stand."""
        return self._gathered(self.state.find(self.side, kind))

    def _gathered(self, vessels: Iterable[Unit]) -> list[Party]:
        return [self._stack(hex, ids(units)) for hex, units in by_hex(vessels).items()]

    def stake(self, units: Iterable[Unit]) -> float:
        return sum(self.odds.worth(unit, 0, 1) for unit in units)

    def caution(self, units: Sequence[Unit]) -> float:
        """How much the harm to these units counts. A lead is guarded where their loss scores."""
        scores = sum(self.doctrine.bounty(unit) for unit in units) if self.terms.guard else 0
        share = scores / max(sum(self.odds.stakes[unit.id] for unit in units), scores, 1)
        return weights.CAUTION * self.terms.heed * (1 + self.terms.guard * share)

    @cached_property
    def least(self) -> float:
        """The smallest gain that is worth an order."""
        stakes = self.terms.stakes
        return weights.LEAST * sum(stakes.values()) / max(len(stakes), 1)

    @cached_property
    def has_scouts(self) -> bool:
        return any(plane.type in SCOUTS for plane in self.state.find(self.side, AIR))

    @cached_property
    def watch(self) -> Sight:
        """The enemy's Detection Zones."""
        return self.doctrine.sees(self.enemy)

    @cached_property
    def patrols(self) -> dict[Hex, list[Unit]]:
        """The enemy's CAP that can engage. Before it is launched, last turn's is expected."""
        state, fighters = self.state, self.doctrine.act.conduct.passage.fighters
        aloft = patrols(state, self.enemy)
        if state.phase == "CAP":
            usual = [p.id for p in state.find(self.enemy, AIR) if p.type in ("INT", "AEW")]
            flown = state.living(state.last_cap.get(self.enemy, usual))
            aloft = by_hex(plane for plane in flown if plane.id not in state.missions)
        return {
            hex: planes for hex, planes in aloft.items() if any(p.type in fighters for p in planes)
        }

    def targets(self) -> list[Target]:
        """What could be attacked now."""
        seen = [
            p for p in self.quarry if p.leader.detected and p.leader.id not in self.state.hunted
        ]
        if self.doctrine.shares_asw:
            boats = self._gathered(p.leader for p in seen if p.kind == SUBMARINE)
            seen = [*(p for p in seen if p.kind == SURFACE), *boats]
        return [*seen, *self.sites(self.side)]

    def supported(self, fire: Fire, target: Target) -> tuple[Estimate, int]:
        """With as many Tactical Coordination units as are not better kept for another attack."""
        most = self.doctrine.support(self.side, target.hex)
        options = [(self.estimate(fire._replace(support=n), target), n) for n in range(most + 1)]
        price = self._support_price(target.hex) if most else 0
        return max(options, key=lambda pair: pair[0].gain - pair[1] * price)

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

    def harm(
        self, party: Party, target: Target, turns: int = 1, hex: Hex = 0, spotted: bool = False
    ) -> float:
        """What the party's best attack would gain, after so many turns of closing in."""
        apart = self.state.span(party.hex, hex or target.hex) - turns * party.speed
        if apart > party.reach:
            return 0
        apart, best = max(apart, 1), 0.0
        for verb in self.verbs(party, target):
            if points := party.points(verb, apart):
                flies = party.kind == AIR
                fire = Fire(verb, points, party.units, 2 if flies else apart, spotted or apart == 1)
                best = max(best, self.estimate(fire, target, hex).gain)
        return best

    def threat(self, foe: Party, target: Target, turns: int = 1, hex: Hex = 0) -> float:
        """Like `harm`, but a carrier's fighters keep off some of the aircraft."""
        harm = self.harm(foe, target, turns, hex)
        if harm and foe.kind == AIR and isinstance(target, Party):
            return harm * (1 if self._decks.isdisjoint(ids(target.units)) else PAST_A_CAP)
        return harm

    @cached_property
    def _decks(self) -> set[str]:
        return {p.carrier for p in self.state.living(self.state.units) if p.type == "INT"}

    def exposure(self, units: Sequence[Unit], hex: Hex, firing: bool = False) -> float:
        """The chance that the side's vessels, were they in the hex, are detected by the reply."""
        boat = units[0].kind == SUBMARINE
        watched = self.watch.sees(units[0].kind, hex)
        if any(unit.detected for unit in units) or (firing and self.doctrine.firing_reveals):
            return weights.SLIPS if self.doctrine.marker_lapses(units[0]) and not watched else 1
        if watched:
            return self.doctrine.sonar if boat else 1
        scouted = 2 if self.state.time == "Night" else 1
        return min(1, weights.UNSEEN * scouted * (0.5 if boat else 1))

    def _lures(self, foe: Party) -> list[tuple[float, Unit]]:
        """What the enemy could gain against each of the side's stacks and boats; most first."""
        harms = ((self.threat(foe, own), own) for own in self.afloat)
        found = [
            (harm * self.exposure(own.units, own.hex), own.leader) for harm, own in harms if harm
        ]
        return sorted(found, key=lambda pair: -pair[0])

    def _weigh_menace(self) -> None:
        """An enemy that could soon do harm is worth more, so it is dealt with first."""
        for foe in self.quarry if self.level.wary else ():
            harms = (self.threat(foe, own, 2) for own in self.afloat)
            menace = self.terms.heed * max(harms, default=0)
            points = {u.id: sum(arm.points for arm in self.arms(u.id)) for u in foe.units}
            self.menace[foe] = weights.MENACE * min(self.terms.moves_left(foe.leader), 2) * menace
            for id, part in points.items() if menace else ():
                self.odds.stakes[id] += self.menace[foe] * part / sum(points.values())
        for wing in self.foes if self.level.wary else ():
            if wing.leader.carrier in self.odds.stakes:
                menace = max((self.threat(wing, own) for own in self.afloat), default=0)
                strikes = min(self.terms.moves_left(wing.leader), 3)
                self.odds.stakes[wing.leader.carrier] += weights.DECK * strikes * menace
