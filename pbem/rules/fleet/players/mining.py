"""Laying mines under the enemy's vessels, which must then roll to leave (12.2)."""

from pbem.core.hexes import Hex, label
from pbem.rules.fleet.mines import LayMines
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.units import AIR

MOST_NAMED = 4  # the hexes in one order


def minefields(survey: Survey) -> dict[Hex, float]:
    """What one mine is worth in each hex. A convoy is sure to sail on, and others may."""
    state, found = survey.state, dict[Hex, float]()
    own = {unit.hex for unit in state.vessels(survey.side)}
    for party in survey.quarry:
        if state.map.terrain[party.hex] in survey.doctrine.mined_waters and party.hex not in own:
            leaves = 1 if survey.track(party)[1:] else weights.RESTLESS
            worth = weights.MINE * leaves * survey.stake(party.units) / len(party.units)
            found[party.hex] = found.get(party.hex, 0) + worth
    return found


def mines(survey: Survey, question: LayMines) -> list[str]:
    fields, lines = minefields(survey), []
    for plane in (layer for layer in question.planes() if layer.kind == AIR):
        hexes = sorted((h for h in fields if question.reaches(plane, h)), key=lambda h: -fields[h])
        if places := " or ".join(map(label, hexes[:MOST_NAMED])):
            lines.append(f"mine {places} with {plane.id}  # the enemy must roll to leave")
    return lines
