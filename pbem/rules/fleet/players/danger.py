"""What the enemy can do in reply to a move."""

from pbem.core.hexes import Hex
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.party import Party
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SURFACE, Unit


class Danger:
    """What the enemy's reply is likely to cost the party, wherever it stops."""

    def __init__(self, survey: Survey, party: Party) -> None:
        self.survey, self.party = survey, party
        state, terms = survey.state, survey.terms
        own = ids(party.units)
        self.foes: list[tuple[Party, float, list[tuple[float, Unit]]]] = []
        for foe in survey.foes if survey.level.wary else ():
            near = state.span(foe.hex, party.hex) <= foe.speed + foe.reach + party.speed
            if near and survey.verbs(foe, party) and terms.moves_left(foe.leader):
                weight = 1 if terms.is_to_move(foe.leader) else weights.ACTED
                lures = [(harm, unit) for harm, unit in survey.lures(foe) if unit.id not in own]
                self.foes.append((foe, weight, lures))
        ships = survey.stacks() if party.kind == SURFACE else []

        def stays(ship: Unit) -> bool:
            return ship.id not in own and not (terms.goals(ship.id) and terms.is_to_move(ship))

        self.friends = {stack.hex: list(filter(stays, stack.units)) for stack in ships}
        self._known: dict[object, float] = {}

    def at(self, hex: Hex, firing: bool) -> float:
        survey, party = self.survey, self.party
        if not self.foes:
            return 0
        others = self.friends.get(hex, [])
        exposure = survey.exposure([*party.units, *others], hex, firing)
        if not others:
            return self._cost(party, hex, exposure)
        apart = survey.party(others)
        joined = self._cost(survey.party([*party.units, *others]), hex, exposure)
        return joined - self._cost(apart, hex, survey.exposure(others, hex))

    def _cost(self, stack: Party, hex: Hex, exposure: float) -> float:
        """An enemy attacks only once, so what counts most is how much better a target this is."""
        state, harms = self.survey.state, []
        held = ids(stack.units)
        ground = state.map.terrain[hex], hex in state.bases and hex, stack is self.party or stack
        for foe, weight, lures in self.foes:
            if (apart := state.span(foe.hex, hex) - foe.speed) <= foe.reach:
                if (key := (foe, max(apart, 1), ground)) not in self._known:
                    self._known[key] = self.survey.threat(foe, stack, 1, hex)
                harm = self._known[key] * exposure
                best = [worth for worth, other in lures[:4] if other.id not in held][:2]
                lure = sum(best) / 2
                harms.append(weight * (harm - weights.LURE * min(harm, lure)))
        harms.sort(reverse=True)
        return self.survey.caution * sum(harm * weights.PILE**n for n, harm in enumerate(harms))
