"""How a flight flies, and how ships return fire, on a table."""

import pytest

from tests.table.support import added, crossed, modifiers, refusal, saw, say, table


def points(game):
    return [[share.points for share in event.shares] for event in saw(game, "AttackDeclared")]


def test_sixth_fleet_20_8_extended_range_halves_bombing(host):
    game = added(host, "sixth-fleet", "A6, A6, Kirov")
    assert points(say(game, "bomb Kirov with A6 A6-2 extended A6-2")) == [[50, 25]]


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        ("fighter-bombers", [90, 20]),
        ("extended", [45, 20]),
        ("extended A-6", [45, 41]),
        ("reduced F-18C", [90, 71]),
    ],
)
def test_third_fleet_10_2_and_20_1_roles_and_ranges(host, clauses, expected):
    game = added(host, "third-fleet", "A-6, F-18C bombing 41, Gremy")
    assert points(say(game, f"bomb Gremy with A-6 F-18C {clauses}")) == [expected]


def test_third_fleet_20_1_a_high_profile_helps_the_defense(host):
    game = say(added(host, "third-fleet", "A-6, Gremy"), "bomb Gremy with A-6 high")
    assert modifiers(game)["high profile"] == 2


@pytest.mark.parametrize(
    ("clauses", "reply", "boxes"),
    [("", 12, {"SSM": 1}), ("guns Gremy", 4, None), ("intensive Gremy", 16, {"SSM": 2})],
)
def test_third_fleet_20_3_the_defender_chooses_how_it_returns_fire(host, clauses, reply, boxes):
    game = added(host, "third-fleet", "Prctn, Gremy ssm 8 close-combat 12 boxes ssm 4", [9])
    say(game, f"close Gremy with Prctn {clauses}")  # a 9: only the inactive side fires
    assert (points(game), crossed(game, "soviet").get("Gremy")) == ([[reply]], boxes)
    assert game.verify().ok


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bomb Gremy with A-6 reduced high", "does not go with"),
        ("bomb Gremy with A-6 extended F-18C", "F-18C is not an attacker"),
        ("ssm Gremy with Prctn range 2 extended", "for aircraft"),
        ("ssm Gremy with Prctn range 2 intensive Gremy", "Gremy is not an attacker"),
        ("close Gremy with Prctn guns Gremy maximum Gremy", "cannot be both"),
        ("bomb Gremy with A-6 range 2", "the range makes no difference"),
    ],
)
def test_a_way_of_firing_that_does_not_fit_is_refused(host, line, cause):
    assert cause in refusal(added(host, "third-fleet", "A-6, F-18C, Prctn, Gremy"), line)


def test_third_fleet_20_6_a_stand_off_attack_has_a_range_and_an_asw_value_of_6(host):
    game = say(table(host, "third-fleet", options=["standoff-asw"]), "add Topka", "add Zimin")
    assert "range" in refusal(game, "asw Zimin with Topka standoff")
    assert points(say(game, "asw Zimin with Topka standoff range 3")) == [[6]]


def test_third_fleet_20_3_the_defender_s_way_of_firing_is_not_the_attacker_s(host):
    game = added(host, "third-fleet", "Prctn, Gremy", [0])
    assert points(say(game, "close Gremy with Prctn guns Gremy")) == [[16]]
