"""What ships add to the missiles of other forces, by spotting for them or joining them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pbem.core.hexes import Hex, distance, neighbours
from pbem.rules.fleet.players import weights
from pbem.rules.fleet.players.party import Party
from pbem.rules.fleet.players.survey import Survey
from pbem.rules.fleet.units import SURFACE, Unit


def teamwork(
    survey: Survey, party: Party, friends: Mapping[Hex, Sequence[Unit]]
) -> defaultdict[Hex, float]:
    """By the hex where the party stops. `friends` are the ships that will stay where they are."""
    found = _spotting(survey, party)
    for hex, ships in friends.items() if party.kind == SURFACE else ():
        if ships and distance(hex, party.hex) <= 2 * party.speed:
            half = _massing(survey, party, ships, hex) / 2
            for near in (hex, *survey.state.map.around(hex, party.speed)) if half else ():
                found[near] += half  # from there it can join them in the next turn
    return found


def _spotting(survey: Survey, party: Party) -> defaultdict[Hex, float]:
    """What a ship next to an enemy stack adds to the missiles that are yet to be fired at it."""
    found = defaultdict[Hex, float](float)
    for target in survey.targets() if party.kind == SURFACE else ():
        if not isinstance(target, Party) or target.kind != SURFACE:
            continue
        near = distance(party.hex, target.hex) <= party.speed + 1
        if not near or survey.spotted(target.hex, party.units):
            continue
        for other in survey.afloat:
            fires = "ssm" in other.arms and survey.terms.is_to_move(other.leader)
            if fires and other.hex != party.hex:
                more = survey.harm(other, target, spotted=True) - survey.harm(other, target)
                for hex in neighbours(target.hex):
                    found[hex] += weights.SPOT * more
    return found


def _massing(survey: Survey, party: Party, friends: Sequence[Unit], hex: Hex) -> float:
    """What these ships would add to their next salvo by joining those in the hex."""
    if "ssm" not in party.arms or not survey.terms.turns_after:
        return 0
    if not survey.doctrine.can_unite([*party.units, *friends]):
        return 0
    here = [replace(ship, hex=hex) for ship in party.units]
    own, other, both = (survey.party(ships) for ships in (here, friends, [*friends, *here]))
    targets = [foe for foe in survey.quarry if foe.kind == SURFACE]

    def salvo(stack: Party) -> float:
        return max((survey.harm(stack, target) for target in targets), default=0)

    return weights.MASS * max(salvo(both) - salvo(own) - salvo(other), 0)
