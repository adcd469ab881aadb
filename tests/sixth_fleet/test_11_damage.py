"""11.0 Damage."""

import pytest

from tests.sixth_fleet.harness import play


def torpedoed(ship, result):
    g = play(f"US 0626 {ship}*", "SO 0627 Sumy", first="soviet", result=result)
    return g.soviet(f"activate Sumy; torpedo {ship.rstrip('!')}")


@pytest.mark.parametrize(
    ("ship", "result", "fate"),
    [("Nimtz", 5, "damaged"), ("Nimtz!", 5, "sunk"), ("Mahan", 3, "sunk")],
)
def test_11_2_the_example_of_damage_and_sinking(ship, result, fate):
    assert list(torpedoed(ship, result).hurt.values()) == [fate]


@pytest.mark.parametrize(
    ("defense", "fates"), [(9, "....dddd##"), (6, "..ddd#####"), (3, ".d########")]
)
def test_11_1_result_against_defense(defense, fates):
    ship = {9: "US 0627 Nimtz*", 6: "FR 0627 Foch*", 3: "US 0627 Deyo*"}[defense]
    for result, fate in enumerate(fates, 1):
        g = play(ship, "SO 0626 Sumy", first="soviet", result=result)
        hurt = g.soviet("activate Sumy; torpedo 0627").hurt.values()
        assert list(hurt) == {".": [], "d": ["damaged"], "#": ["sunk"]}[fate]


def test_11_2_one_hit_sinks_a_one_sided_unit():
    assert torpedoed("Bobo", 2).hurt == {"Bobo": "sunk"}


def test_11_0_a_damaged_unit_uses_its_reverse():
    reverse = {"Deyo": {"damaged_move": 1, "damaged_ssm": 3}}
    g = play("US 0626 Deyo!", "SO 0628 Kirov*", counters=reverse)
    g.us.refused("activate Deyo; move to 0624", "5.1")
    assert g.us("activate Deyo; ssm Kirov").shots == [{"Kirov": 3}]


def test_11_2_nothing_is_repaired():
    spent = {"Deyo": {"Fuel": 1}}
    g = play("US 1726 Deyo!", options=["logistics"], spent=spent, us="replenish Deyo")
    assert g.skip_to(7).hurt == {"Deyo": "damaged"}
