"""Choosing the CAP: each fighter goes where it is worth most."""

from collections.abc import Sequence

from pbem.core.hexes import Hex
from pbem.rules.fleet.action.movement import CAP_RANGE
from pbem.rules.fleet.air.cap import FleetLaunch
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.players import flights, weights
from pbem.rules.fleet.players.party import Party, Target
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, Unit

COVER = 3  # a patrol is reckoned to shield what lies within so many hexes
AHEAD = 2  # the moves of a convoy that a patrol is kept back for


def guard_duty(survey: Survey) -> dict[Hex, float]:
    """For each home of the side's fighters, what the first of them on CAP saves in a turn."""
    raiders = [foe for foe in survey.foes if foe.kind == AIR and foe.arms]
    ways: list[tuple[Target, list[Hex]]] = [
        *((stack, survey.track(stack)[: AHEAD + 1]) for stack in survey.stacks()),
        *((site, [site.hex]) for site in survey.sites(survey.enemy)),
    ]
    found = {}
    for hex in {plane.hex for plane in survey.state.find(survey.side, AIR) if plane.type == "INT"}:
        near = [charge for charge, way in ways if any(is_within(at, hex, COVER) for at in way)]
        found[hex] = 0.0
        for foe in raiders:  # one from nearby is met as it takes off, whatever its target
            shielded = [c for c, _ in ways] if is_within(foe.hex, hex, CAP_RANGE) else near
            found[hex] += weights.CAP * max((survey.harm(foe, c) for c in shielded), default=0)
    return found


def patrol(survey: Survey, question: FleetLaunch) -> list[str]:
    """Fighters fly CAP, but for those that are worth more as escorts or as bombers."""
    guard, best = guard_duty(survey), survey.state.living(question.best())
    chosen, wings = list(best), survey.parties(survey.side, [AIR])
    for wing in wings:
        fighters = [plane for plane in chosen if plane in wing.units and plane.type == "INT"]
        near = [w for w in wings if w is not wing and is_within(w.hex, wing.hex, CAP_RANGE)]
        helped = [wing, *near] if survey.doctrine.cap_supports else [wing]
        worth = _strikes(survey, helped, chosen) if fighters else 0
        while fighters:
            plane = fighters.pop()
            fewer = [other for other in chosen if other is not plane]
            more = _strikes(survey, helped, fewer)
            if more - worth <= guard[plane.hex] * weights.ANOTHER ** len(fighters):
                break
            chosen, worth = fewer, more
    if set(ids(chosen)) == set(question.default()):
        return []
    reason = "" if chosen == best else "  # the other fighters are wanted for strikes"
    return [f"cap {' '.join(ids(chosen)) or 'none'}{reason}"]


def _strikes(survey: Survey, wings: Sequence[Party], cover: list[Unit]) -> float:
    """What the rest of these aircraft would gain, with those on CAP."""
    survey.cover = cover if survey.doctrine.cap_supports else []
    return sum(flights.worth(survey, [p for p in wing.units if p not in cover]) for wing in wings)
