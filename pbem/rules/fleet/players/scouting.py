"""Which enemies are worth finding: those that could then be attacked today."""

from collections.abc import Sequence

from pbem.rules.fleet.air.missions import RECONNAISSANCE
from pbem.rules.fleet.air.reconnaissance import FleetSearch
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.party import Party, Target
from pbem.rules.fleet.players.survey import SCOUTS, Survey
from pbem.rules.fleet.units import AIR, SURFACE

MOST_NAMED = 8  # the targets in one order to search


class Chances:
    """What each of a side's parties could gain today against each target, by its number."""

    def __init__(
        self, survey: Survey, side: str, parties: Sequence[Party], targets: Sequence[Target]
    ) -> None:
        self.survey, self.targets = survey, targets
        self.gains = {
            party: {n: gain for n, t in enumerate(targets) if (gain := self._in_a_day(party, t))}
            for party in parties
            if party.arms
        }
        self.room = [self._room(n, target) for n, target in enumerate(targets)]
        zones, sure = survey.doctrine.sees(side), survey.doctrine.sonar == 1
        self.seen = {
            n
            for n, target in enumerate(targets)
            if not isinstance(target, Party)
            or target.leader.detected
            or (zones.sees(target.kind, target.hex) and (sure or target.kind == SURFACE))
        }

    def _in_a_day(self, party: Party, target: Target) -> float:
        """Its best attack counts in full, and each other by half."""
        survey = self.survey
        turns = min(3 - (survey.state.turn - 1) % 3, survey.terms.turns_after + 1)
        if party.kind == AIR:
            return survey.threat(party, target) * (turns + 1) / 2
        if not (last := survey.harm(party, target, turns)):
            return 0
        return last + sum(survey.harm(party, target, n) / 2 for n in range(1, turns))

    def _room(self, n: int, target: Target) -> float:
        """The share of their gains that is left to attackers who all go for this target."""
        crowd = sum(gains.get(n, 0) for gains in self.gains.values())
        if not (isinstance(target, Party) and crowd):
            return 1
        return 1 / (1 + weights.CROWD * crowd / self.survey.stake(target.units))

    def work(self, party: Party) -> float:
        """Its best gain against what is, or will be, detected."""
        gains = self.gains.get(party, {}).items()
        return max((gain * self.room[n] for n, gain in gains if n in self.seen), default=0)

    def unseen(self) -> dict[int, dict[Party, float]]:
        """What finding each of the others would add: for each attacker, and as a threat."""
        found: dict[int, dict[Party, float]] = {}
        survey, terms = self.survey, self.survey.state.theatre.scenario.victory
        for n, target in enumerate(self.targets):
            if n not in self.seen and isinstance(target, Party):
                menace = survey.menace.get(target, 0)
                # No win is possible while one that must be sunk stays hidden through the last day.
                vital = target.kind == terms.last_afloat and survey.terms.turns_after < 3
                if worth := survey.stake(target.units) if vital else weights.WARNING * menace:
                    found[n] = {target: worth}
        for party, gains in self.gains.items():
            busy = weights.BUSY * self.work(party)
            for n in (n for n in gains if n not in self.seen):
                found.setdefault(n, {})[party] = max(gains[n] * self.room[n] - busy, gains[n] / 10)
        return found

    def fights(self) -> dict[str, float]:
        """What the attacks in each zone should gain."""
        found: dict[str, float] = {}
        for gains in self.gains.values():
            if open := [n for n in gains if n in self.seen]:
                best = max(open, key=gains.__getitem__)
                zone = self.survey.state.zone(self.targets[best].hex)
                found[zone] = found.get(zone, 0) + gains[best]
        return found


def attackers(survey: Survey) -> list[Party]:
    """A scout counts by itself, since it cannot both search and strike."""
    found = []
    for party in survey.parties(survey.side):
        scouts = [unit for unit in party.units if unit.kind == AIR and unit.type in SCOUTS]
        rest = [unit for unit in party.units if unit not in scouts]
        found += [survey.party(units) for units in (*([s] for s in scouts), rest) if units]
    return found


def search(survey: Survey, question: FleetSearch) -> list[str]:
    """Scouts mark, and shadow, what the side can attack best."""
    state, quarry, parties = survey.state, survey.quarry, attackers(survey)
    chances, marks = (
        Chances(survey, survey.side, parties, quarry),
        question.mission == RECONNAISSANCE,
    )
    if marks:
        worth = {n: sum(adds.values()) for n, adds in chances.unseen().items()}
    else:
        worth = {n: sum(survey.harm(p, quarry[n]) for p in parties) for n in chances.seen}
    zones = {state.missions[plane.id].zone for plane in question.planes()}
    ranked = [quarry[n] for n in sorted(worth, key=lambda n: -worth[n]) if worth[n]]
    names = [party.leader.id for party in ranked if state.zone(party.hex) in zones][:MOST_NAMED]
    words = [question.verbs[0], *names, *(["others"] if marks else [])]
    return [f"{' '.join(words)}  # the best targets in reach come first"] if names else []
