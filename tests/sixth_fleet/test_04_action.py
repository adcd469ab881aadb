"""4.0 The Action Phase."""

import pytest

from pbem.rules.fleet.state import REINFORCEMENT, UNPLACED, Due
from pbem.rules.sixth_fleet.action.segments import kinds_of
from tests.sixth_fleet.harness import GAME, play, position

FLEETS = ("US 0626 Deyo Drum", "US 1126 P3", "SO 0640 Kirov Sumy", "SO 0431 T22")
CONTACT = ("US 0626 Deyo Merrl Drum", "SO 0627 Kirov* Sumy*")


def named(g):
    return [(event.side, event.kind) for event in g.events("KindNamed")]


def attacks(g):
    return [(event.kind, event.origin) for event in g.events("AttackDeclared")]


def test_4_1_the_example_of_who_moves_first_in_each_segment():
    g = play(*FLEETS, initiative=[3, 4, 1])
    order = [("soviet", "air"), ("us", "surface"), ("us", "submarine")]
    order += [("soviet", "submarine"), ("soviet", "surface"), ("us", "air")]
    for side, kind in order:
        assert g.asked == {side: "segment"}
        getattr(g, side)(f"segment {kind}")
    assert named(g) == order
    assert g.state.turn == 3


def test_4_4_the_example_of_moving_and_attacking_in_one_activation():
    g = play(
        "US 1726 F14",
        "US 1825 Texas Aylwn",
        "US 1821 Deyo",
        "US 1126 Drum",
        "SO 1824 Ibres*",
        "SO 1324 Grzny* Yelan*",
        "SO 0849 T22",
        initiative=[2, 1, 2],
        book=True,
    )
    g.us("activate Texas Aylwn; asw Ibres; move to 1524; ssm Grzny 1, Yelan 11", 6, 1, 1, 6)
    assert g.hurt == {"Ibres": "damaged", "Yelan": "sunk"}
    g.soviet("activate Ibres; move to 1623; torpedo Texas", 1, 4)
    assert g.hurt["Texas"] == "damaged"
    g.soviet("activate T22; land at Benghazi")
    g.us("activate F14; land at Sigonella")
    g.us("activate Drum; move to 1224; torpedo Grzny", 1, 6)
    assert g.hurt["Grzny"] == "sunk"
    assert [g[id].hex for id in ("T22", "F14", "Drum", "Deyo")] == [431, 1126, 1224, 1821]
    assert g.state.turn == 3


def test_4_0_and_4_3_a_force_has_one_type_hex_and_nationality():
    g = play("US 0626 Deyo Drum", "US 0627 Merrl", "IT 0626 Lupo")
    g.us.refused("segment surface; activate Drum", "4.2")
    g.us.refused("activate Deyo Drum", "4.2")
    g.us.refused("activate Deyo Merrl", "4.3")
    g.us.refused("activate Deyo Lupo", "4.3")


def test_4_3_the_errata_make_us_and_uk_one_nationality():
    g = play("US 0626 Deyo", "UK 0626 Brazn").us("activate Deyo Brazn; move to 0627")
    assert g["Brazn"].hex == 627


def test_4_0_the_player_says_when_his_segment_is_over():
    g = play("US 0626 Deyo Merrl", "SO 0640 Kirov").us("activate Deyo; halt; stop")
    assert g.asked == {"us": "activate"}
    assert g.us("done").asked == {"soviet": "segment"}


def test_4_1_no_type_twice_in_a_turn():
    g = play(*FLEETS, initiative=[1, 2], first="soviet").soviet("segment air").us("segment air")
    g.us.refused("segment air", "4.1")


@pytest.mark.parametrize("segment", range(3))
def test_4_1_a_player_short_of_a_type_passes_when_he_likes(segment):
    g = play("US 0626 Deyo Drum", "SO 0640 Kirov Sumy", "SO 0431 T22")
    kinds = ["surface", "submarine"]
    for kind in [*kinds[:segment], "pass", *kinds[segment:]][: 2 if segment == 2 else 3]:
        g.wait_for("us").us(f"segment {kind}")
    passes = [event.passes for event in g.skip_to(3).events("KindNamed") if event.side == "us"]
    assert passes == [number == segment for number in range(3)]


def test_4_1_no_pass_with_every_type_in_hand():
    play(*FLEETS).us.refused("segment pass", "4.1")


def test_4_2_and_4_4_one_activation_each_and_no_going_back():
    g = play("US 0626 Deyo Merrl Kidd")
    g.us.refused("activate Deyo; move to 0627; activate Merrl; activate Deyo", "4.2")
    g.us.refused("activate Deyo Merrl; move to 0627; activate Merrl; move to 0628", "4.2")


def test_4_2_carrier_aircraft_start_where_the_carrier_is():
    g = play("US 0626 Nimtz F14").us("activate Nimtz; move to 0629")
    assert g.us("activate F14; move 0630").events("Moved")[1].path[:2] == (629, 630)


def test_4_3_and_4_4_a_stack_activates_in_groups_while_the_rest_stand():
    g = play("US 0626 Deyo Merrl Kidd Drum")
    g.us("activate Deyo Merrl; move to 0627; activate Kidd; move to 0625")
    assert [g[id].hex for id in ("Deyo", "Merrl", "Kidd", "Drum")] == [627, 627, 625, 626]


def test_4_3_submarines_activate_singly():
    g = play("US 0626 Drum Baltm")
    g.us("activate Drum Baltm; move to 0627")
    assert [event.units for event in g.events("Activated")] == [("Drum",), ("Baltm",)]


def test_4_3_four_aircraft_from_any_carriers_in_the_hex():
    g = play("US 0626 Nimtz F14 F14 A6 Kendy F18 F18", "SO 0640 Kirov")
    g.us.refused("activate F14 F14 A6 F18 F18", "4.3")
    g.us("activate F14 A6 F18 F18; move to 0630")
    assert len(g.events("Moved")[0].units) == 4


def test_4_4_members_may_abstain():
    assert play(*CONTACT).us("activate Deyo Merrl; ssm Kirov with Merrl").shots == [{"Kirov": 8}]


@pytest.mark.parametrize(
    ("orders", "made"),
    [
        ("move to 0727; asw Sumy; ssm Kirov", [("asw", 727), ("ssm", 727)]),
        ("ssm Kirov; asw Sumy; move to 0727", [("ssm", 626), ("asw", 626)]),
        ("asw Sumy; move to 0727; ssm Kirov", [("asw", 626), ("ssm", 727)]),
    ],
)
def test_4_4_ships_attack_around_one_move(orders, made):
    g = play(*CONTACT).us(f"activate Deyo; {orders}")
    assert (attacks(g), g["Deyo"].hex) == (made, 727)


@pytest.mark.parametrize(
    "orders",
    [
        "move to 0727; ssm Kirov; move to 0726",
        "ssm Kirov; ssm Kirov",
        "asw Sumy; asw Sumy",
        "asw Sumy; ssm Kirov; ssm Kirov",
        "gunnery Kirov; ssm Kirov",
        "asw Sumy; gunnery Kirov",
        "gunnery Kirov; gunnery Kirov",
    ],
)
def test_4_4_what_ships_cannot_combine(orders):
    play(*CONTACT).us.refused(f"activate Deyo; {orders}", "4.4")


def test_4_4_a_submarine_moves_and_attacks_once():
    g = play(*CONTACT)
    g.us.refused("activate Drum; torpedo Kirov; asw Sumy", "4.4")
    g.us.refused("activate Drum; move to 0727; torpedo Kirov; move to 0726", "4.4")
    assert g.us("activate Drum; torpedo Kirov; move to 0624")["Drum"].hex == 624
    g = play(*CONTACT).us("activate Drum; move to 0727; torpedo Kirov")
    assert attacks(g) == [("torpedo", 727)]


def test_4_4_aircraft_attack_once_in_mid_flight():
    g = play("US 1126 P3", "SO 0627 Kirov* Sumy*")
    g.us.refused("activate P3; asw Sumy; ssm Kirov", "4.4")
    g.us("activate P3; move to 0627; asw Sumy; land at Naples")
    assert (attacks(g), g["P3"].hex) == ([("asw", 627)], 1726)


@pytest.mark.parametrize(
    ("orders", "rule", "cause"),
    [
        ("activate 0626", "4.1", "kind of unit is not named"),
        ("segment surface; activate 0627", "4.2", "no surface unit can activate in 0627"),
        ("activate Deyo from 0627", "4.3", "Deyo is in 0626, not 0627"),
        ("activate Deyo Deyo", "4.2", "named too often"),
        ("activate TF 3", "6.2", "there is no TF3"),
        ("activate Deyo; land at Naples", "5.4", "only air units land"),
        ("activate P3 as escort", "10.2", "P3 has no choice of role"),
        ("activate Deyo; move to 9999", "5.0", "row, then column"),
        ("activate Deyo; torpedo Kirov", "10.3", "surface units make no Torpedo"),
        ("activate Drum; gunnery Kirov", "10.7", "submarine units make no Gunnery"),
        ("activate Deyo; bomb Kirov", "10.5", "surface units make no Bombing"),
    ],
)
def test_4_0_an_activation_that_cannot_be_is_told_why(orders, rule, cause):
    play(*FLEETS).us.refused(orders, rule, cause)


def test_4_1_a_hex_with_one_type_in_it_names_the_segment():
    assert named(play(*FLEETS).us("activate 1126")) == [("us", "air")]


def test_4_1_a_hex_names_the_one_type_in_it_that_has_yet_to_act():
    g = play(*FLEETS).us("segment surface").wait_for("us").us("activate 0626")
    assert g.events("Activated")[0].units == ("Drum",)


def test_4_3_a_shared_name_takes_an_undamaged_unit_first():
    g = play("US 1126 P3! P3").us("activate P3")
    assert g.events("Activated")[0].units == ("P3-2",)


@pytest.mark.parametrize(
    "hexes", [["SO 0431 T16/ATK", "SO 0849 T16/ATK"], ["SO 0431 T16/ATK T16/EW"]]
)
def test_4_3_a_shared_name_is_not_guessed_between_hexes_or_types(hexes):
    play(*hexes, first="soviet").soviet.refused("activate T16 one-way", "", "could be")


def test_4_3_a_role_goes_to_every_copy_of_the_name_before_it():
    g = play("US 0626 Nimtz A6 F18 F18").us("activate A6 F18 x2 as escort")
    assert g.events("Activated")[0].fighters == ("F18-1", "F18-2")


@pytest.mark.parametrize("name", ["TF3", "tf 3", "TG3", "tg 3"])
def test_4_3_a_group_goes_by_either_title_with_or_without_a_space(name):
    order = GAME.language.parse(f"activate {name}", play(*FLEETS).state, "us")
    assert [each.group for each in order.names] == [3]


@pytest.mark.parametrize(("first", "place"), [("us", "first"), ("soviet", "second")])
def test_4_1_a_side_is_told_whether_it_moves_first(first, place):
    g = play("US 0626 Deyo Drum Nimtz A6", "SO 0640 Kirov", first=first).wait_for("us")
    prompt = g.match.questions["us"].prompt()
    assert (f"move {place} in segment 1" in prompt, "pass" in prompt) == (True, False)


def test_4_4_a_ship_that_moves_one_hex_and_attacks_moves_no_more():
    g = play("US 0626 Deyo", "SO 0630 Kirov*")
    g.us.refused("activate Deyo; move to 0627; ssm Kirov; move to 0626", "4.4", "moves once")


def test_4_4_a_submarine_that_has_attacked_is_no_longer_armed():
    g = play("US 0626 Drum", "SO 0627 Kirov*")
    g.us("activate Drum; torpedo Kirov; if armed; move to 0625; endif; halt")
    assert (len(g.shots), g["Drum"].hex) == (1, 626)


@pytest.mark.parametrize(("due", "counts"), [({"Drum": Due(REINFORCEMENT, 5)}, True), ({}, False)])
def test_4_1_a_kind_that_is_yet_to_arrive_has_its_segment(due, counts):
    g = position("US 0626 Deyo Drum", units={"Drum": {"gone": UNPLACED}}, state={"due": due})
    assert ("submarine" in kinds_of(g.state, "us")) == counts
