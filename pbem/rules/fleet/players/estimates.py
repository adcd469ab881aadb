"""Quick odds from the Combat Results Table, to sift attacks before exact odds are worked out."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pbem.core.hexes import Hex
from pbem.rules.fleet.charts import ResultsTable
from pbem.rules.fleet.combat.targets import share_out
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.doctrine import Doctrine, Guard, Site
from pbem.rules.fleet.players.terms import Terms
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import Unit

MOST_TARGETS = {"torpedo": 2, "gunnery": 2, "close": 2}  # and otherwise:
WIDEST_SPLIT = 5


class Estimate(NamedTuple):
    gain: float = 0
    aims: tuple[tuple[str, int], ...] = ()  # each target, and its percentage of the points
    flak: float = 0  # the steps that bombers would lose


class Fire(NamedTuple):
    """An attack, apart from its target."""

    verb: str
    points: int
    attackers: Sequence[Unit]
    apart: int = 1
    spotted: bool = True
    support: int = 0


@lru_cache(2**12)
def _faces(table: ResultsTable, die: range, scale: str, points: int, shift: int) -> list[int]:
    column = table.column(points)
    return [int(table.row(scale, face + shift)[column]) for face in die]


def _shields(table: ResultsTable, die: range, guard: Guard) -> list[int]:
    return _faces(table, die, "defense", *guard) if guard.total > 0 else [0]


@lru_cache(2**14)
def _reaching(
    table: ResultsTable, die: range, points: int, guard: Guard, shift: int, least: int
) -> float:
    """The chance of at least this result, over both dice."""
    shields = _shields(table, die, guard)
    hits = (
        shields.count(shield) * sum(result >= least for result in results)
        for shield in set(shields)
        for results in [_faces(table, die, "attack", points, shift - shield)]
    )
    return sum(hits) / len(shields) / len(die)


class Estimates:
    """`fates` has the chances that earlier orders leave a target as it is, or damage it."""

    def __init__(self, terms: Terms, side: str, fates: dict[str, tuple[float, float]]) -> None:
        self.terms, self.fates = terms, fates
        self.doctrine: Doctrine = terms.doctrine
        self.table, self.die = terms.state.theatre.results, terms.state.theatre.die
        self.stakes = dict(terms.stakes)
        for id in ids(terms.state.find(side)):
            self.stakes[id] -= (1 - weights.THRIFT) * (terms.stakes[id] - terms.points[id])
        self._shares: dict[str, float] = {}
        self._known: dict[tuple[str, ...], dict[object, Estimate]] = {}

    def worth(self, unit: Unit, damaged: float, sunk: float) -> float:
        """What these chances against the unit are worth."""
        if unit.id not in self._shares:
            self._shares[unit.id] = self.terms.damage_share(unit)
        share, stake = self._shares[unit.id], self.stakes[unit.id]
        same, hurt = self.fates.get(unit.id, (1, 0))
        if unit.damaged:
            return stake * (1 - share) * same * (damaged + sunk)
        return stake * (same * (sunk + share * damaged) + hurt * (1 - share) * (damaged + sunk))

    def step(self, plane: Unit) -> float:
        """What one step of an air unit is worth."""
        return self.stakes[plane.id] / plane.counter.steps

    def expect(self, name: str, damaged: float, sunk: float) -> None:
        """Note an attack that has been ordered, so that no other counts on the same kill."""
        same, hurt = self.fates.get(name, (1, 0))
        missed = 1 - damaged - sunk
        self.fates[name] = same * missed, hurt * missed + same * damaged
        self._known = {stack: known for stack, known in self._known.items() if name not in stack}

    def site_worth(self, site: Site, chances: Mapping[str, float]) -> float:
        fresh = 0.6 + 0.4 * self.fates.get(site.name, (1, 0))[0]
        return fresh * sum(site.outcomes[name][1] * chance for name, chance in chances.items())

    def on_site(self, fire: Fire, site: Site) -> Estimate:
        guard = self.doctrine.guard(fire.verb, site.hex, (), (), fire.attackers)
        if fire.verb in ("bomb", "ssm") or (fire.verb == "cruise" and self.doctrine.downs_cruise):
            guard = Guard(guard.total + site.close_aa, guard.modifier)
        shift = self.doctrine.shift(fire.verb, None, site.hex, fire.apart, True) + fire.support
        reached = [
            _reaching(self.table, self.die, fire.points, guard, shift, least)
            for least, _ in site.outcomes.values()
        ]
        chances = zip(site.outcomes, reached, [*reached[1:], 0], strict=True)
        gain = self.site_worth(site, {name: this - next for name, this, next in chances})
        return Estimate(gain, ((site.name, 100),), self._flak(fire, guard))

    def on_stack(self, fire: Fire, stack: Sequence[Unit], hex: Hex) -> Estimate:
        """With the points shared as they would earn most."""
        doctrine, leader = self.doctrine, fire.attackers[0]
        if not fire.points or doctrine.sheltered(fire.verb, leader, stack, hex):
            return Estimate()
        shift = doctrine.shift(fire.verb, stack[0], hex, fire.apart, fire.spotted)
        known = self._known.setdefault(ids(stack), {})
        key = (fire.verb, fire.points, shift, fire.support, leader.id, fire.attackers[-1].type)
        if key not in known:
            parts = [
                (chance, self._shared(fire, stack, part, hex))
                for chance, part in doctrine.halves(fire.verb, stack)
            ]
            known[key] = Estimate(
                sum(chance * best.gain for chance, best in parts),
                tuple(aim for _, best in parts for aim in best.aims),
                parts[0][1].flak,
            )
        return known[key]

    def _shared(
        self, fire: Fire, stack: Sequence[Unit], open: Sequence[Unit], hex: Hex
    ) -> Estimate:
        doctrine = self.doctrine
        shifts = {u.id: doctrine.shift(fire.verb, u, hex, fire.apart, fire.spotted) for u in open}
        defenses = {unit.id: doctrine.defense(unit) for unit in open}

        def harm(unit: Unit, points: int, guard: Guard, support: int) -> float:
            roll = (self.table, self.die, points, guard, shifts[unit.id] + support)
            hit = _reaching(*roll, (defenses[unit.id] + 1) // 2)
            sunk = _reaching(*roll, defenses[unit.id]) if hit and unit.steps > 1 else hit
            return self.worth(unit, hit - sunk, sunk)

        def spread(targets: Sequence[Unit]) -> Estimate:
            guard = doctrine.guard(fire.verb, hex, stack, targets, fire.attackers)
            sizes = [defenses[unit.id] * (1 + unit.steps) for unit in targets]
            shares = share_out(fire.points, sizes) if targets[1:] else [fire.points]
            gain = sum(
                harm(unit, points, guard, fire.support if unit is targets[0] else 0)
                for unit, points in zip(targets, shares, strict=True)
            )
            percents = share_out(100, shares) if targets[1:] else [100]
            aims = tuple(zip(ids(targets), percents, strict=True))
            return Estimate(gain, aims, self._flak(fire, guard))

        usual = doctrine.guard(fire.verb, hex, stack, open[:1], fire.attackers)
        ranked = sorted(open, key=lambda unit: -harm(unit, fire.points, usual, fire.support))
        best = spread(ranked[:1])
        most = min(MOST_TARGETS.get(fire.verb, WIDEST_SPLIT), len(open), fire.points)
        if best.gain and most > 1:
            ranked.sort(key=lambda unit: -harm(unit, fire.points // 2, usual, 0))
            for count in range(2, most + 1):
                if (wider := spread(ranked[:count])).gain <= best.gain:
                    break
                best = wider
        return best

    def _flak(self, fire: Fire, guard: Guard) -> float:
        if fire.verb != "bomb":
            return 0
        shields = _shields(self.table, self.die, guard)
        hits = self.doctrine.flak.items()
        return sum(steps for s in shields for least, steps in hits if s >= least) / len(shields)
