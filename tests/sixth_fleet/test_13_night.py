"""13.0 Night Game Turns."""

import pytest

from pbem.rules.sixth_fleet.action.force import Activate
from tests.sixth_fleet.harness import play


@pytest.mark.parametrize("deck", ["UK 0626 ARoyl HAR", "FR 0626 Foch F8", "SO 0626 Minsk Y36"])
def test_13_1_other_navies_carriers_launch_nothing(deck):
    g = play(deck, turn=3)
    (g.soviet if "SO" in deck else g.us).refused(f"activate {deck.split()[-1]}", "13.1")


def test_13_1_and_13_2_who_flies_and_attacks():
    g = play("US 0626 Nimtz F18 A6 S3", "US 1126 B-52 P3", "SO 0628 Kirov* Sumy*", turn=3)
    g.us.refused("activate F18; bomb Kirov", "13.2")
    g.us.refused("activate B-52; bomb Kirov", "13.2")
    g.us("activate A6 F18; bomb Kirov; activate B-52; ssm Kirov; activate P3; asw Sumy")
    assert g.shots == [{"Kirov": 50}, {"Kirov": 12}, {"Sumy": 6}]


def test_13_1_other_navies_carriers_still_fly_cap():
    assert set(play("SO 0626 Minsk Y36", turn=3, soviet="cap Y36").state.patrols) == {"Y36"}


def test_13_2_an_all_weather_unit_bombs_at_night_only_from_a_carrier():
    play("US 1126 A6", "SO 0628 Kirov*", turn=3).us.refused("activate A6; bomb Kirov", "13.2")


@pytest.mark.parametrize(("turn", "bombers"), [(2, {"A6", "A7", "F18"}), (3, {"A6"})])
def test_13_2_at_night_only_units_that_can_attack_are_offered_alone(turn, bombers):
    unarmed = {name: {"ssm": ""} for name in ("A6", "A7", "F18")} | {
        "S3": {"ssm": "", "bombing": ""}
    }
    g = play("US 0626 Nimtz A6 A7 F18 S3 E2", "SO 0628 Kirov*", turn=turn, counters=unarmed)
    flights = Activate(g.state, "us").variants(g.state.aboard("Nimtz"))
    alone = {flight.names[0].typed for flight in flights if len(flight.names) == 1}
    assert alone == {*bombers, "S3"}
