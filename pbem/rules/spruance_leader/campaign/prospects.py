"""What a target is likely to be worth, as the default and the built-in player reckon it."""

from pbem.rules.spruance_leader.components.cards import TLAM
from pbem.rules.spruance_leader.odds import Ways, added, ways_of
from pbem.rules.spruance_leader.state import State

USUAL_SUCCESS = 0.9  # about how often the built-in player meets any other objective
VP_PER_SO = 0.2
FOR_TLAMS = 0.75  # the share of the SO that a land target can take


def strike_ways(state: State, number: int, rounds: int) -> Ways:
    """The hits of so many TLAMs on a land target, up to those that destroy it."""
    return added([ways_of(state.box.ordnance[TLAM].attack)] * rounds, state.hits_needed(number))


def strike_chance(state: State, number: int, rounds: int) -> float:
    ways = strike_ways(state, number, rounds)
    return ways[state.hits_needed(number)] / ways.total()


def chance(state: State, number: int) -> float:
    """The chance of success. For a land target it is that of the TLAMs which can be bought."""
    if state.box.targets[number].success != "land":
        return USUAL_SUCCESS
    if not any(TLAM in state.box.carries(ship.name) for ship in state.fit()):
        return 0
    rounds = min(30, int(FOR_TLAMS * state.so / (state.box.ordnance[TLAM].cost or 1)))
    return USUAL_SUCCESS * strike_chance(state, number, rounds)


def worth(state: State, number: int) -> float:
    """In VP: its own, the War track's, and the SO that its Improvement would go on costing."""
    box, card = state.box, state.box.targets[number]
    war = box.campaign.war[min(state.tracks.get("war", 0) + card.war, len(box.campaign.war) - 1)]
    saved = card.improvement * (box.length.missions - state.mission)
    gain, success = card.vp + war - state.track("war") + VP_PER_SO * saved, chance(state, number)
    return success * gain - (1 - success) * VP_PER_SO * card.penalty
