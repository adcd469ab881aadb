"""Choosing where vessels end their move: by their job, their attack and the enemy's reply."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.core.hexes import Hex
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.blows import Gunnery
from pbem.rules.fleet.players.jobs import Job, job_of
from pbem.rules.fleet.players.survey import Party, Survey
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit

MINE_RISK = 0.08  # the share of a unit that each mine is likely to cost
RESTLESS = 1e-6  # what a move must gain to be worth its line


class Course(NamedTuple):
    job: Job
    berth: Berth
    fires_first: bool


class Danger:
    """What the enemy's reply is likely to cost the party, wherever it stops."""

    def __init__(self, survey: Survey, party: Party) -> None:
        self.survey, self.party = survey, party
        state, terms = survey.state, survey.terms
        self.foes: list[tuple[Party, float]] = []
        for foe in survey.foes if survey.level.wary else ():
            near = state.span(foe.hex, party.hex) <= foe.speed + foe.reach + party.speed
            if near and survey.verbs(foe, party) and (moves := terms.moves_left(foe.leader)):
                self.foes.append((foe, 1 if moves > terms.turns_after else weights.ACTED))
        ships = survey.stacks() if party.kind == SURFACE else []
        self.friends = {stack.hex: stack for stack in ships}
        self._known: dict[object, float] = {}

    def at(self, hex: Hex, firing: bool) -> float:
        survey, party = self.survey, self.party
        if not self.foes:
            return 0
        stack = self.friends.get(hex)
        others = [unit for unit in stack.units if unit not in party.units] if stack else []
        if others:
            joined = survey.party([*party.units, *others])
            cost = self._cost(joined, hex) - self._cost(survey.party(others), hex)
        else:
            cost = self._cost(party, hex)
        return weights.CAUTION * cost * self._exposure([*party.units, *others], hex, firing)

    def _cost(self, stack: Party, hex: Hex) -> float:
        """Each enemy has other targets too, and the later attacks find less left."""
        state, harms = self.survey.state, []
        ground = state.map.terrain[hex], hex in state.bases and hex, stack is self.party or stack
        for foe, weight in self.foes:
            if (apart := state.span(foe.hex, hex) - foe.speed) <= foe.reach:
                if (key := (foe, max(apart, 1), ground)) not in self._known:
                    self._known[key] = weight * self.survey.threat(foe, stack, 1, hex)
                harms.append(self._known[key])
        return sum(harm * 0.7**n for n, harm in enumerate(sorted(harms, reverse=True)))

    def _exposure(self, units: Sequence[Unit], hex: Hex, firing: bool) -> float:
        """The chance that it is detected when the reply comes."""
        survey, kind = self.survey, self.party.kind
        if any(unit.detected for unit in units) or (firing and survey.doctrine.firing_reveals):
            return 1
        if survey.watch.sees(kind, hex):
            return survey.doctrine.sonar if kind == SUBMARINE else 1
        scouted = 2 if survey.state.time == "Night" else 1
        return min(1, weights.UNSEEN * scouted * (0.5 if kind == SUBMARINE else 1))


def course_of(survey: Survey, force: FleetForce) -> Course:
    assert force.kind != AIR
    state, party, here = survey.state, survey.party(force.units), force.path[-1]
    job, guns, danger = job_of(survey, party), Gunnery(survey, party), Danger(survey, party)
    passage = survey.doctrine.act.conduct.passage(force)
    now = guns.gain(here, clear=True)
    mine = MINE_RISK * survey.stake(party.units) / len(party.units) ** 0.5

    def merit(berth: Berth, gain: float) -> float:
        hex, moves = berth[0], berth != here
        risk = mine * (state.mines.get(hex, 0) + state.mines.get(here[0], 0)) if moves else 0
        base = job.merit(berth) - risk - (RESTLESS if moves else 0)
        if not passage.staying(hex):
            return base + now
        quiet = -danger.at(hex, False)
        return base + (max(quiet, gain - danger.at(hex, True)) if gain else quiet)

    merits = {berth: merit(berth, max(now, guns.gain(berth))) for berth in passage.reachable()}
    best, top, later = here, -float("inf"), 0.0
    for berth in sorted(merits, key=lambda berth: -merits[berth]):
        if merits[berth] <= top:
            break
        gain = guns.gain(berth, clear=True) if passage.staying(berth[0]) else 0
        if (value := merit(berth, max(now, gain))) > top:
            best, top, later = berth, value, gain
    return Course(job, best, now >= later)
