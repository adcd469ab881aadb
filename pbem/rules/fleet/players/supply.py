"""Keeping vessels in fuel and ammunition."""

from collections.abc import Iterator
from math import ceil

from pbem.core.hexes import Hex
from pbem.rules.fleet.advanced.logistics import FleetReplenish
from pbem.rules.fleet.players.doctrine import Goal
from pbem.rules.fleet.players.party import Party
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.players.terms import FAR
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit

DAY = 3  # turns
PLENTY = 99


def fuel(survey: Survey, unit: Unit) -> int:
    """Its days of fuel; `PLENTY` if they will see the game out."""
    state = survey.state
    if "Fuel" not in state.boxes.get(unit.id, ()) or unit.counter.has("nuclear-powered"):
        return PLENTY
    days = state.left(unit.id, "Fuel")
    nights = (state.theatre.scenario.turns - 2) // DAY - (state.turn - 1) // DAY
    return PLENTY if days > nights else days


def _disarmed(survey: Survey, unit: Unit) -> bool:
    boxes = ("TORP",) if unit.kind == SUBMARINE else ("SSM", "ORD", "BOMB", "AAA", "ASW")
    return any(survey.state.out_of(unit.id, box) for box in boxes)


def harbour(survey: Survey, party: Party, goal: Goal | None) -> list[Hex]:
    """The ports and tankers to make for, if it is time to."""
    state, terms = survey.state, survey.terms
    if not state.uses("logistics"):
        return []
    neediest = min(party.units, key=lambda unit: fuel(survey, unit))
    days = fuel(survey, neediest)
    spent = not goal and 2 * sum(_disarmed(survey, u) for u in party.units) > len(party.units)
    if days == PLENTY and not spent:
        return []

    def turns_to(hexes: tuple[Hex, ...] | list[Hex]) -> int:
        miles = terms.miles(hexes, neediest).get(neediest.berth, FAR)
        return ceil(miles / max(party.speed, 1))

    tankers = [
        ship
        for ship in state.find(survey.side, SURFACE)
        if party.kind == SURFACE
        and ship.nation == neediest.nation
        and state.left(ship.id, "FP") > 2
    ]
    if not spent and any(ship in party.units for ship in tankers):
        return []
    hexes = survey.doctrine.ports(neediest)
    hexes += [] if spent else [ship.hex for ship in tankers]
    turns, endurance = turns_to(hexes), DAY * days - (state.turn - 1) % DAY
    if turns + 2 > terms.turns_after or (goal and turns_to(goal.hexes) <= endurance + 1):
        return []
    return hexes if spent or turns + DAY >= endurance else []


def replenishment(survey: Survey, question: FleetReplenish) -> Iterator[str]:
    """A stack fills up together, since that halts it, and the emptiest ship goes first."""
    state, terms = survey.state, survey.terms
    if not terms.turns_after:
        return
    vessels = sorted(state.vessels(survey.side), key=lambda unit: fuel(survey, unit))

    def wanting(unit: Unit) -> bool:
        low = 2 if unit.hex in state.bases or state.time == "Night" else 1
        goal = terms.goal(unit, pace := survey.doctrine.speed(unit))
        if goal and not terms.slack(goal, unit, pace) and fuel(survey, unit):
            return False
        return fuel(survey, unit) <= low or _disarmed(survey, unit)

    needy = {
        (t.hex, t.kind)
        for t in state.living(each.unit for each in question.possible(filter(wanting, vessels)))
    }
    for transfer in question.possible(u for u in vessels if (u.hex, u.kind) in needy):
        yield f"replenish {transfer.unit}  # the stack is short of fuel or ammunition"
