"""A scenario's own victory terms, as docs/scenarios.md states them."""

import pytest

from pbem.rules.fleet.state import Due
from pbem.rules.fleet.victory import aim_of, result, sudden_death, worth
from pbem.rules.sixth_fleet.victory import score_of
from pbem.rules.sixth_fleet.views.score import most
from tests.sixth_fleet.harness import GAME, SUNK, Battle
from tests.support import start

CARD = """
game = "sixth-fleet"
turns = 6
deploy = [
  { side = "us", nation = "US", at = "0626", units = ["Deyo", "Bobo", "Drum"] },
  { side = "us", nation = "US", at = "1126", units = ["P3"] },
  { side = "soviet", nation = "SO", at = "0640", units = ["Kirov", "Sumy"] },
  { side = "soviet", nation = "SO", at = "0431", units = ["T22"] },
]
objectives = [{ name = "Gate", side = "us", primary = "0627", secondary = "0625", units = "CR" }]
[victory]
"""
DAMAGED = {"damaged": True}
LEVELS = 'levels = [{ least = 2, result = "Low" }, { least = 4, result = "High" }]'


def game(terms, **setting):
    return Battle(CARD + terms, **setting)


def awarding(award, **setting):
    return game(f'awards = [{{ side = "us", {award} }}]', **setting)


@pytest.mark.parametrize(
    ("award", "units", "points"),
    [
        ("points = 5", {"Kirov": SUNK, "Sumy": SUNK}, 10),
        ("points = 5", {"Deyo": SUNK, "T22": {"gone": "destroyed"}, "Kirov": DAMAGED}, 0),
        ('points = 5, units = "T22 ATK"', {"T22": {"gone": "destroyed"}, "Kirov": SUNK}, 5),
        ("points = -5", {"Deyo": SUNK, "Kirov": SUNK, "Sumy": SUNK}, -5),
        ('points = 5, when = "damaged"', {"Kirov": DAMAGED, "Sumy": DAMAGED | SUNK}, 5),
        ("points = 5, damaged = true", {"Kirov": SUNK, "Sumy": DAMAGED | SUNK}, 5),
        ('points = 5, option = "weather"', {"Kirov": SUNK}, 0),
        ('points = 5, unless = "weather"', {"Kirov": SUNK}, 5),
        ('points = 5, when = "stationed", zone = "CM"', {"Bobo": {"hex": 641}}, 5),
        ('points = 5, when = "stationed", hexes = "0626", units = "SN"', {}, 5),
    ],
)
def test_what_an_award_pays_for(award, units, points):
    assert score_of(awarding(award, units=units).state, "us") == points


@pytest.mark.parametrize(
    ("more", "hex", "points"),
    [
        ("", "0627", 9),
        ("", "0625", 4),
        (', hexes = "0625"', "0625", 9),
        (', hexes = "0625"', "0627", 0),
    ],
)
def test_an_objective_pays_half_at_a_secondary_hex_unless_the_award_names_it(more, hex, points):
    g = awarding(f'points = 9, when = "reached"{more}', turn=2).begin()
    g.us(f"activate Bobo Deyo; move to {hex}")
    assert (g.hurt, score_of(g.state, "us"), score_of(g.state, "soviet")) == (
        {"Bobo": "removed"},
        points,
        0,
    )


@pytest.mark.parametrize(
    ("terms", "us", "soviet", "verdict"),
    [
        ("", 3, 3, (None, "Draw")),
        ("", 22, 3, ("us", "US victory")),
        ("", 23, 3, ("us", "US decisive victory")),
        ("decisive = 2", 1, 3, ("soviet", "Soviet decisive victory")),
        ("handicap = 2", 5, 3, (None, "Draw")),
        ('score = "us"', 1, 9, ("us", "US victory")),
        ('score = "soviet"', 9, 1, ("soviet", "Soviet victory")),
        ('score = "soviet"\nhandicap = 2', 0, 1, ("us", "US victory")),
        (LEVELS, 4, 0, (None, "High")),
        (LEVELS, 3, 0, (None, "Low")),
        (LEVELS, 0, 0, (None, "Low")),
    ],
)
def test_the_result_that_a_score_comes_to(terms, us, soviet, verdict):
    ending = result(game(terms).state, {"us": us, "soviet": soviet})
    assert (ending.winner, ending.result) == (
        verdict[0],
        f"{verdict[1]} (points: US {us}, Soviet {soviet})",
    )


TERMS = """
handicap = 1
levels = [{ least = 4, winner = "us", result = "Win" }, { result = "Draw" }]
awards = [
  { side = "us", points = 5 },
  { side = "us", points = 2, when = "damaged" },
  { side = "us", points = 9, when = "reached" },
  { side = "us", points = 3, bases = "Benghazi" },
  { side = "us", points = 1, when = "stationed", zone = "CM", units = "DD" },
]
"""


def test_the_score_is_shown_line_by_line_with_the_levels():
    g = game(TERMS, units={"Kirov": DAMAGED, "Sumy": SUNK}, state={"raids": ["Benghazi", "Tartus"]})
    levels, score = GAME.show(g.state, "score")
    assert levels.rows == (("Win", "from 5"), ("Draw", "otherwise"))
    assert [(row[0], row[2]) for row in score.rows] == [
        ("Benghazi", "3"),
        ("Deyo", "1"),
        ("Kirov", "2"),
        ("Sumy", "5"),
        ("Total", "11"),
    ]
    assert "up to 3 more for each further hit" in score.note


def test_the_most_that_a_side_can_score_gives_each_unit_its_best_fate():
    terms = TERMS.replace('when = "reached"', 'when = "reached", units = "CR"')
    assert most(game(terms, units={"Kirov": DAMAGED}).state, "us") == 5 + 5 + 9 + 1
    assert most(game(terms, units={"Bobo": SUNK}).state, "us") == 5 + 5 + 1


@pytest.mark.parametrize(
    ("number", "ending"),
    [
        (5, "The Soviet side wins by holding the US score below 14."),
        (4, "The US side wins by holding the Soviet score below 11."),
        (3, "other ships 1."),
    ],
)
def test_the_aim_tells_a_side_that_cannot_score_how_it_wins(host, number, ending):
    assert aim_of(start(host, f"sixth-fleet/{number}").match.state).endswith(ending)


@pytest.mark.parametrize(("turn", "points"), [(1, 0), (2, 5), (4, 5), (5, 0)])
def test_an_award_pays_from_its_first_turn_to_its_last(turn, points):
    units = {"Kirov": SUNK | {"gone_turn": turn}}
    state = awarding("points = 5, from = 2, until = 4", turn=6, units=units).state
    assert worth(state, "us", state.units["Kirov"], "sunk") == points


@pytest.mark.parametrize(
    ("lost", "due", "winner"),
    [
        ((), (), None),
        (("Sumy",), (), "us"),
        (("Drum",), (), "soviet"),
        (("Sumy",), ("Sumy",), None),
        (("Sumy",), ("Drum", "Kirov"), "us"),
    ],
)
def test_the_last_side_afloat_wins_unless_the_enemy_has_more_of_that_kind_to_come(
    lost, due, winner
):
    state = {"due": {id: Due("reinforcement", 4) for id in due}}
    g = game(f'last_afloat = "submarine"\n{LEVELS}', units=dict.fromkeys(lost, SUNK), state=state)
    ending = sudden_death(g.state)
    assert (ending and ending.winner) == winner


@pytest.mark.parametrize(("side", "other"), [("us", "soviet"), ("soviet", "us")])
def test_a_side_that_cannot_score_has_0(side, other):
    state = awarding("points = 5").state
    assert [result(state, {side: n}).winner for n in (1, 0, -1)] == [side, None, other]


@pytest.mark.parametrize(
    ("word", "hexes"),
    [("0626", [626]), ("0626-0627", [626, 627]), ("0727-0626", [626, 627, 726, 727])],
)
def test_a_block_of_hexes_includes_both_of_its_corners(word, hexes):
    assert game(LEVELS).state.map.block(word) == hexes
