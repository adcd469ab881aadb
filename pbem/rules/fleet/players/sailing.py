"""Choosing where vessels end their move: by their job, their attack and the enemy's reply."""

from typing import NamedTuple

from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.geography import Berth
from pbem.rules.fleet.players.blows import Gunnery
from pbem.rules.fleet.players.danger import Danger
from pbem.rules.fleet.players.jobs import Job, job_of
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.players.teamwork import teamwork

MINE_RISK = 0.08  # the share of a unit that each mine is likely to cost
TROUBLE = 1e-6  # what a move must gain to be worth its line


class Course(NamedTuple):
    job: Job
    berth: Berth
    fires_first: bool


def course_of(survey: Survey, force: FleetForce) -> Course:
    """Land in the line of fire is looked for only from the hexes that might be best."""
    state, party, here = survey.state, survey.party(force.units), force.path[-1]
    passage = survey.doctrine.act.conduct.passage(force)
    berths = list(passage.reachable())
    guns, danger = Gunnery(survey, party), Danger(survey, party, {hex for hex, _ in berths})
    job = job_of(survey, party, danger)
    help = teamwork(survey, party, danger.friends)
    now = guns.gain(here, clear=True)
    mine = MINE_RISK * survey.stake(party.units) / len(party.units) ** 0.5

    def merit(berth: Berth, gain: float) -> float:
        hex, moves = berth[0], berth != here
        risk = mine * (state.mines.get(hex, 0) + state.mines.get(here[0], 0)) if moves else 0
        base = job.merit(berth) + help[hex] - risk - (TROUBLE if moves else 0)
        if not passage.staying(hex):
            return base + now
        if hex in job.safe:
            return base + gain
        quiet = -danger.at(hex, False)
        return base + (max(quiet, gain - danger.at(hex, True)) if gain else quiet)

    merits = {berth: merit(berth, max(now, guns.gain(berth))) for berth in berths}
    best, top, later = here, -float("inf"), 0.0
    for berth in sorted(merits, key=lambda berth: -merits[berth]):
        if merits[berth] <= top:
            break
        gain = guns.gain(berth, clear=True) if passage.staying(berth[0]) else 0
        if (value := merit(berth, max(now, gain))) > top:
            best, top, later = berth, value, gain
    return Course(job, best, now >= later)
