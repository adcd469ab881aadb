"""Table talk that asks for too much is done as far as the rules allow. The US moves first."""

import pytest
from msgspec.structs import replace

from pbem import OrdersRefused
from pbem.core.hexes import distance
from pbem.rules.sixth_fleet.action.force import Activate
from tests.sixth_fleet.harness import play

NIGHT = 3


def ordered(*hexes, us, **setting):
    return play(*hexes, soviet="pass turn", **setting).us(us)


def told(g, fate):
    plans = [plan for plan in g.events("Plan") if plan.side == "us"]
    return " ".join(note.reason for plan in plans for note in plan.notes if note.fate == fate)


def test_5_1_a_move_that_is_too_long_goes_as_far_as_it_can():
    g = ordered("US 0626 Deyo", "SO 0640 Kirov", us="Deyo to 0631")
    assert g["Deyo"].hex == 630
    assert "5 hexes away" in told(g, "changed")


def test_5_2_a_move_into_the_enemy_stops_beside_him():
    g = ordered("US 0626 Deyo", "SO 0629 Kirov", us="Deyo to 0629")
    assert distance(g["Deyo"].hex, 629) == 1


def test_5_2_a_far_hex_of_land_may_be_a_slip_and_is_refused():
    with pytest.raises(OrdersRefused, match=r"rule 5\.2"):
        ordered("US 0626 Deyo", "SO 0640 Kirov", us="Deyo to 2626")


@pytest.mark.parametrize(
    "us", ["Boston closes on Kirov and torpedoes her", "Boston hunts Kirov with torpedoes"]
)
@pytest.mark.parametrize(("hex", "shots"), [(631, [{"Kirov": 24}]), (632, [])])
def test_10_3_a_hunter_closes_and_attacks_if_she_can(us, hex, shots):
    g = ordered("US 0626 Bostn", f"SO 0{hex} Kirov*", us=f"{us}; pass turn")
    assert (g["Bostn"].hex, g.shots) == (630, shots)


def test_10_3_a_miscounted_hex_gives_way_to_one_alongside():
    g = ordered("US 0626 Bostn", "SO 0630 Kirov*", us="Boston to 0631 and torpedoes Kirov")
    assert g.shots == [{"Kirov": 24}]


def test_9_4_nobody_closes_on_a_target_that_cannot_be_attacked():
    us = "Boston torpedoes Kulkv; Deyo to 0427; pass turn"
    g = ordered("US 0626 Bostn", "US 0426 Deyo", "SO 0629 Kirov Kulkv", us=us)
    assert (g["Bostn"].hex, g["Deyo"].hex, g.shots) == (626, 427, [])
    assert "Kulkv is not detected" in told(g, "skipped")


def test_4_4_a_written_move_takes_the_place_of_the_one_that_an_attack_implies():
    g = ordered("US 0626 Deyo", "SO 0633 Kirov*", us="Deyo fires at Kirov; Deyo to 0629")
    assert (g["Deyo"].hex, g.shots) == (629, [{"Kirov": 8}])


def test_4_4_an_attack_that_is_out_of_reach_is_tried_again_after_the_move():
    g = ordered("US 0626 Deyo", "SO 0633 Kirov*", us="Deyo fires at Kirov and moves to 0629")
    assert (g["Deyo"].hex, g.shots) == (629, [{"Kirov": 8}])


def test_10_1_targets_in_different_hexes_can_only_be_ranked():
    hexes = "US 0626 Deyo", "SO 0640 Kirov*", "SO 0629 Minsk*"
    assert ordered(*hexes, us="Deyo fires at Kirov and Minsk").shots == [{"Minsk": 8}]


def test_4_4_a_second_attack_that_is_out_of_reach_moves_nobody():
    hexes = "US 0626 Deyo", "SO 0627 Svesa*", "SO 0634 Kirov*"
    us = "Deyo attacks Svesa and fires at Kirov; pass turn"
    g = play(*hexes, us=us, soviet="Kirov to 0638; pass turn", first="soviet")
    assert (g["Deyo"].hex, g.shots) == (626, [{"Svesa": 9}])


def test_4_4_a_move_after_a_move_and_an_attack_is_skipped():
    us = "Deyo to 0628 and fires at Kirov, then back to 0626; pass turn"
    g = ordered("US 0626 Deyo", "SO 0633 Kirov*", us=us)
    assert (g["Deyo"].hex, g.shots) == (628, [{"Kirov": 8}])
    assert "moves once" in told(g, "skipped")


@pytest.mark.parametrize("group", ["TF1", "Nimitz group"])
def test_6_2_a_ship_with_a_move_of_her_own_leaves_the_group_that_was_ordered_above(group):
    us = f"taskforce 0626\n{group} to 0628\nStark to 0624"
    g = play("US 0626 Nimtz Deyo Merrl Thach Stark", "SO 0640 Kirov",
             us=us, soviet="pass turn", turn=1)  # fmt: skip
    assert (g["Nimtz"].hex, g["Thach"].hex, g["Stark"].hex) == (628, 628, 624)


def test_a_set_of_which_nothing_can_be_done_is_refused():
    with pytest.raises(OrdersRefused, match="14 hexes away"):
        ordered("US 0626 Deyo", "SO 0640 Kirov*", us="Deyo fires at Kirov")


@pytest.mark.parametrize("us", ["Deyo and Stark form a task force", "TF1 to 0628"])
def test_6_2_a_task_force_that_cannot_be_refuses_the_set(us):
    with pytest.raises(OrdersRefused, match=r"rule 6\.2"):
        play("US 0626 Deyo Stark Drum", "SO 0640 Kirov", turn=1, us=f"{us}; Drum to 0627")


def test_a_skipped_line_is_offered_back_while_its_segment_is_open():
    us = "Stark to 0427; Deyo fires at Kirov"
    g = ordered("US 0626 Deyo", "US 0426 Stark", "SO 0640 Kirov*", us=us)
    assert (g.asked, g["Stark"].hex) == ({"us": "activate"}, 427)


def night_raid(us):
    return ordered("US 0626 Nimtz A6 F18 F18", "SO 0630 Minsk* Azov*", us=us, turn=NIGHT)


def test_13_2_shares_scale_to_the_points_of_those_that_can_bomb_at_night():
    g = night_raid("A6 and both F18s bomb Minsk 120, Azov 30")
    assert g.shots == [{"Minsk": 40, "Azov": 10}]
    assert "F18-1 cannot bomb at night" in told(g, "changed")


def test_13_2_order_words_with_too_many_points_are_refused_with_the_reason():
    with pytest.raises(OrdersRefused, match="150 are given; F18-1 cannot bomb at night"):
        night_raid("activate A6 F18 F18; bomb Minsk 120, Azov 30")


def test_13_2_an_aircraft_that_cannot_bomb_at_night_stays_home_and_the_rest_go():
    g = night_raid("F18-1 bombs Azov; A6 bombs Minsk; pass turn")
    assert [event.units for event in g.events("Activated")] == [("A6",)]


def test_8_1_a_strike_goes_without_the_aircraft_that_is_on_cap():
    hexes = "US 0626 Nimtz A6 F18 F18", "SO 0630 Minsk*"
    g = play(*hexes, us="cap F18-1; A6 and both F18s bomb Minsk; pass turn", soviet="pass turn")
    assert g.shots == [{"Minsk": 100}]
    assert "F18-1 is on CAP" in told(g, "changed")


def far_raid(us, hex):
    """From 0626 the A7 can fly 10 hexes out and back, the EA6 12, and the A6 14."""
    ranges = {"A6": {"move": 28}, "EA6": {"move": 24}, "A7": {"move": 20}}
    hexes = "US 0626 Nimtz A6 A7 A7 EA6", f"SO 0{hex} Minsk*"
    return ordered(*hexes, us=f"{us}; pass turn", counters=ranges)


@pytest.mark.parametrize(
    ("hex", "flight", "left"),
    [
        (636, ("A6", "A7-1", "A7-2", "EA6"), ""),
        (637, ("A6", "EA6"), "A7-1 and A7-2 lack the range"),
        (639, ("A6",), "A7-1 and A7-2 and EA6 lack the range"),
    ],
)
def test_5_4_a_strike_goes_without_the_aircraft_that_lack_the_range(hex, flight, left):
    g = far_raid("A6, A7-1, A7-2 and EA6 bomb Minsk", hex)
    assert [event.units for event in g.events("Activated")] == [flight]
    assert (len(g.shots), told(g, "changed").partition(", so")[0]) == (1, left)


@pytest.mark.parametrize("deed", ["bomb Minsk", "fly to 0637 and bomb Minsk"])
def test_5_4_a_jammer_does_not_go_on_without_its_bombers(deed):
    g = far_raid(f"A7-1 and EA6 {deed}; Nimitz to 0625", 637)
    assert [event.units for event in g.events("Activated")] == [("Nimtz",)]


def test_5_4_order_words_for_a_flight_that_lacks_the_range_are_refused():
    with pytest.raises(OrdersRefused, match="could not land"):
        far_raid("activate A6 A7 A7; bomb Minsk", 637)


def test_9_2_a_search_that_was_bounced_says_so():
    us, soviet = "mission S3 recon CM; detect Minsk", "mission Y36 interception CM"
    g = play("US 0626 Nimtz S3", "SO 0630 Minsk Y36", turn=1, air="0/0r", us=us, soviet=soviet)
    assert "S3 had been bounced" in told(g, "skipped")


def test_13_2_no_flight_is_offered_that_cannot_attack_at_night():
    g = play("US 0626 Nimtz A6 F18 F18", "SO 0630 Minsk*", turn=NIGHT)
    offered = Activate(replace(g.state, moving="air"), "us").offers()
    assert {offer.units for offer in offered} == {("A6",), ()}


def warnings(g, us):
    _, readings = g.us.examine(us).decision.queries[0].about
    return " ".join(warning for reading in readings for warning in reading.warnings)


def test_8_2_a_flight_into_enemy_cap_is_warned():
    g = play("US 0626 Nimtz A6", "SO 0636 Minsk* Y36", soviet="cap Y36")
    assert "the CAP over 0636 (Y36) can engage it" in warnings(g, "A6 bombs Minsk")


def test_13_2_an_aircraft_that_adds_nothing_at_night_is_named():
    g = play("US 0626 Nimtz A6 F18", "SO 0630 Minsk*", turn=NIGHT)
    assert "F18 cannot bomb at night" in warnings(g, "activate A6 F18; bomb Minsk")


@pytest.mark.parametrize(
    ("air", "reason"),
    [("0/0r", "S3 had been turned back by CAP"), ("0/2", "S3 had been destroyed")],
)
def test_8_4_a_skipped_attack_says_what_became_of_the_flight(air, reason):
    hexes = "US 0626 Nimtz S3", "SO 0634 Minsk Y36", "SO 0633 Svesa*"
    soviet = "cap Y36; standing cap engage at 4; pass turn"
    g = play(*hexes, air=air, soviet=soviet).us("S3 attacks Svesa; pass turn")
    assert told(g, "skipped") == reason
