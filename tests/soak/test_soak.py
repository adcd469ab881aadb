"""A taste of the long soak. Every shipped scenario joins it."""

from pathlib import Path

import pytest

from pbem.core.events import Rolled
from pbem.referee import library
from tests.soak.playing import check, options_for, play, unused

MELEE = Path(__file__).with_name("melee.toml")
# These differ from scenario 14 only in their forces and points, and cost as much to plan for.
LIKE_THE_LAST = [f"sixth-fleet/{number}" for number in range(9, 14)]
QUICK = ("sixth-fleet/3", "third-fleet/1", "spruance-leader/north-atlantic-short")
EVERY = [
    pytest.param(scenario, marks=() if scenario in QUICK else pytest.mark.soak)
    for scenario in library.scenario_ids()
]


@pytest.mark.parametrize("scenario", EVERY)
def test_the_opening_turns_hold_with_either_player(host, scenario):
    everything = options_for(host, scenario, 1)
    games = [play(host, scenario, 2, "random", options=everything, turns=1, watch=True)]
    if scenario not in LIKE_THE_LAST:
        games.append(play(host, scenario, 1, "built-in", turns=1, watch=True))
    check(host, games)


@pytest.mark.soak
@pytest.mark.parametrize("number", "1234")
def test_an_introductory_scenario_finishes_in_five_messages_a_turn(host, number):
    played = play(host, f"sixth-fleet/{number}", 3, options=["logistics"], watch=True)
    assert played.match.over
    assert played.messages <= 5 * played.match.turn
    check(host, [played])


@pytest.mark.soak
@pytest.mark.parametrize(("number", "side"), [(3, "us"), (3, "soviet"), (4, "soviet")])
def test_the_built_in_player_beats_one_that_only_passes(host, number, side):
    lineup = {"us": "pass", "soviet": "pass", side: "built-in"}
    games = [play(host, f"sixth-fleet/{number}", seed, lineup) for seed in range(3)]
    assert sum(game.match.ledger.ending.winner == side for game in games) >= 2


@pytest.mark.soak
def test_random_play_reaches_every_kind_of_combat(host):
    games = [play(host, MELEE, seed, "random", seed % 2 == 1, ["logistics"]) for seed in range(4)]
    rules = {e.rule for game in games for e in game.match.events if isinstance(e, Rolled)}
    assert {"10.3", "10.4", "10.5", "10.6", "10.7", "10.8"} <= rules


def test_a_word_that_is_never_used_is_noticed(host):
    played = play(host, "sixth-fleet/3", 1, "pass")
    assert "ssm" in unused(played.match.game, [played])
