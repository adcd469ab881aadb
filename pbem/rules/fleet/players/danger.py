"""What the enemy can do in reply to a move."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from heapq import nlargest
from itertools import islice
from math import exp2

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.party import Party
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SURFACE, Unit

LOOMING = 6  # the enemies that a party with no target keeps away from
OUT_OF_MIND = 4  # turns away


class Danger:
    """What the enemy's reply is likely to cost the party, wherever it stops."""

    def __init__(self, survey: Survey, party: Party, stops: Collection[Hex]) -> None:
        self.survey, self.party, self.stops = survey, party, stops
        terms, own = survey.terms, ids(party.units)
        self.caution = survey.caution(party.units)
        self.foes = [
            foe
            for foe in survey.foes
            if survey.level.wary and survey.verbs(foe, party) and terms.moves_left(foe.leader)
        ]
        self.near = self._near(party.hex, party.speed)
        together = party.kind == SURFACE or survey.doctrine.shares_asw
        ships = survey.stacks(party.kind) if together else []

        def stays(ship: Unit) -> bool:
            return ship.id not in own and not (terms.goals(ship.id) and terms.is_to_move(ship))

        self.friends = {stack.hex: list(filter(stays, stack.units)) for stack in ships}
        self._known: dict[object, float] = {}

    def at(self, hex: Hex, firing: bool) -> float:
        survey, party = self.survey, self.party
        if not self.near:
            return 0
        others = self.friends.get(hex, [])
        exposure = survey.exposure([*party.units, *others], hex, firing)
        if not others:
            return self._cost(self.near, party, hex, exposure)
        apart = survey.party(others)
        joined = self._cost(self.near, survey.party([*party.units, *others]), hex, exposure)
        added = joined - self._cost(self.near, apart, hex, survey.exposure(others, hex))
        if party.kind == SURFACE:
            return added
        # Submarines give each other no cover, and one attack can be shared among them.
        exposure = survey.exposure(party.units, hex, firing)
        return self._cost(self.near, party, hex, exposure) + max(added, 0)

    @cached_property
    def least(self) -> float:
        """What it must expect even if it runs."""
        return max(min((self.at(hex, False) for hex in self.stops), default=0), 0)

    def of_attacking(self, target: Hex, within: int) -> float:
        """The reply to an attack on the hex from so far off, were the enemy to stay as he is."""
        survey, party = self.survey, self.party
        chart = survey.state.map
        waters = (
            hex for hex in chart.around(target, min(within, party.reach)) if chart.is_water(hex)
        )
        hex = min(waters, key=partial(distance, party.hex), default=party.hex)
        return self._cost(self._near(hex), party, hex, survey.exposure(party.units, hex, True))

    def looming(self, hex: Hex) -> float:
        """What the enemy could do in later turns, which falls as they are further off."""
        return sum(harm * self._nearness(foe, hex) for foe, harm in self._hunters)

    def shelter(self, port: Hex) -> float:
        """The part of that which the port would keep off."""
        survey, party = self.survey, self.party
        return sum(
            harm * self._nearness(foe, party.hex)
            for foe, harm in self._hunters
            if all(
                survey.doctrine.sheltered(verb, foe.leader, party.units, port)
                for verb in self._worst(foe)
            )
        )

    def _worst(self, foe: Party) -> list[str]:
        """Its heaviest attack on the party."""
        verbs = self.survey.verbs(foe, self.party)
        return [max(verbs, key=lambda verb: foe.points(verb, 1))]

    @cached_property
    def _hunters(self) -> list[tuple[Party, float]]:
        survey, party = self.survey, self.party
        share, found = weights.LOOM * self.caution, []
        for foe in self.foes:
            if self._turns(foe, party.hex) < min(OUT_OF_MIND, survey.terms.moves_left(foe.leader)):
                harm = survey.threat(foe, party, OUT_OF_MIND + 2)
                found.append((foe, share * harm))
        return nlargest(LOOMING, found, key=lambda f: f[1] * self._nearness(f[0], party.hex))

    def _turns(self, foe: Party, hex: Hex) -> float:
        """Until it is in range. Against aircraft, less than none is the time to get out of it."""
        apart = self.survey.state.span(foe.hex, hex) - foe.reach - foe.speed
        return apart / (foe.speed or max(self.party.speed, 1))

    def _nearness(self, foe: Party, hex: Hex) -> float:
        return 1 / (1 + exp2(self._turns(foe, hex)))

    def _near(self, hex: Hex, more: int = 0) -> list[Party]:
        span = self.survey.state.span
        return [foe for foe in self.foes if span(foe.hex, hex) <= foe.speed + foe.reach + more]

    def _cost(self, foes: Sequence[Party], stack: Party, hex: Hex, exposure: float) -> float:
        """An enemy attacks only once, so what counts most is how much better a target this is."""
        state, harms = self.survey.state, []
        held = ids([*stack.units, *self.party.units])
        ground = state.map.terrain[hex], hex in state.bases and hex, stack is self.party or stack
        for foe in foes:
            if (apart := state.span(foe.hex, hex) - foe.speed) <= foe.reach:
                if (key := (foe, max(apart, 1), ground)) not in self._known:
                    self._known[key] = self.survey.threat(foe, stack, 1, hex)
                harm = self._known[key] * exposure
                lures = (worth for worth, other in self.survey.lures(foe) if other.id not in held)
                lure = sum(islice(lures, 2)) / 2 if harm else 0
                weight = 1 if self.survey.terms.is_to_move(foe.leader) else weights.ACTED
                harms.append(weight * (harm - weights.LURE * min(harm, lure)))
        harms.sort(reverse=True)
        return self.caution * sum(harm * weights.PILE**n for n, harm in enumerate(harms))
