"""Courses and patrols that last from turn to turn, and Task Forces that have dissolved."""

import pytest

from pbem.rules.fleet.names import Name, members
from tests.sixth_fleet.harness import GAME, play, position


def ends(order, *hexes, turns=3):
    g = play("US 0626 Deyo", *hexes, turn=1, soviet="pass until turn 9")
    g.us(f"standing course {order}; pass turn").skip_to(1 + turns)
    return [(move.units, move.path[-1]) for move in g.events("Moved")], g.match.ledger.plan("us")


@pytest.mark.parametrize(
    ("order", "hexes", "lasts"),
    [
        ("to 0628", [628], False),
        ("patrol 0628", [628], True),
        ("patrol 0628 0626", [628, 626, 628], True),
        ("patrol 0627 0629 0631", [627, 629, 631], True),
        ("patrol 0628 unless enemy within 2", [628], True),
    ],
)
def test_a_course_ends_on_arrival_and_a_patrol_goes_round_its_hexes(order, hexes, lasts):
    moves, plan = ends(f"Deyo {order}")
    assert ([hex for _, hex in moves], bool(plan.standing)) == (hexes, lasts)


def test_a_ship_that_has_arrived_waits_for_the_others_on_her_course():
    moves, _ = ends("Deyo Kidd to 0626", "US 0628 Kidd", turns=1)
    assert moves == [(("Kidd",), 626)]


def test_a_lost_air_unit_is_news():
    state = position("US 0626 Deyo", "SO 0431 T22", units={"T22": {"gone": "destroyed"}}).state
    assert GAME.language.news(state, "us") == ["T22 is destroyed"]


@pytest.mark.parametrize(
    ("state", "ships"),
    [
        ({}, ("Deyo", "Merrl")),
        ({"groups": {2: ("Deyo", "Merrl")}}, ("Kidd",)),
        ({"activated": {"Deyo", "Merrl", "Kidd"}}, ("Deyo", "Merrl")),
    ],
)
def test_6_2_a_dissolved_task_force_leaves_out_ships_that_have_joined_another(state, ships):
    state = state | {"dissolved": {1: ("Deyo", "Merrl", "Kidd")}}
    g = position("US 0626 Deyo Merrl", "US 0630 Kidd", state=state)
    assert members(g.state, Name("TF1", (), group=1, owner="us")) == ships


def test_a_course_takes_only_the_ships_named_out_of_their_stack():
    assert ends("Deyo to 0628", "US 0626 Kidd", turns=1)[0] == [(("Deyo",), 628)]


def test_a_course_to_a_unit_lasts_while_it_is_afloat():
    moves, plan = ends("Deyo to Kirov", "SO 0640 Kirov", turns=1)
    assert ([units for units, _ in moves], len(plan.standing)) == ([("Deyo",)], 1)


@pytest.mark.parametrize(("goal", "mined"), [("0635", False), ("0629", True)])
def test_12_2_a_move_toward_a_hex_ends_in_mines_only_if_that_is_its_goal(goal, mined):
    g = play("US 0626 Deyo", mines={629: 1}, counters={"Deyo": {"move": 3}})
    hex = g.us(f"activate Deyo; move toward {goal}")["Deyo"].hex
    assert (hex != 626, hex == 629) == (True, mined)


def test_6_2_the_ships_of_a_task_force_that_dissolves_keep_its_course_by_name():
    hexes = "US 0626 Nimtz Deyo Merrl Kidd", "SO 0646 Kirov"
    g = play(*hexes, turn=1, us="taskforce 0626", soviet="pass until turn 9")
    g.us("standing course TF1 to 0640; pass turn")
    assert g.match.ledger.plan("us").standing[-1] == "course TF1 to 0640"
    g.us("Kidd to 0628; pass turn")
    assert g.match.ledger.plan("us").standing[-1] == "course Deyo Kidd Merrl Nimtz to 0640"


def test_a_ship_that_has_arrived_is_not_activated_for_the_course_that_it_shares():
    g = play("US 0626 Deyo", "US 0628 Kidd", us="standing course Deyo Kidd to 0628")
    assert [event.units for event in g.us("pass turn").events("Activated")] == [("Deyo",)]
