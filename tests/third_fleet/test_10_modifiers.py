"""10.0 Combat: who may fire, and the edges of each modifier."""

import pytest
from msgspec.structs import replace

from pbem.core.words import Words
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.offers import prospects
from pbem.rules.third_fleet.combat.strike import BOTTOM, TOP, half_of
from pbem.rules.third_fleet.combat.weapons import reach_of
from pbem.rules.third_fleet.values import cruise_of
from tests.third_fleet.bench import GAME, World


def test_10_1_a_way_of_firing_is_for_a_unit_that_fires():
    w = World("1010 Prctn Mispi; 1011 Gremy*", "logistics")
    w.refuses(
        "activate Prctn Mispi / ssm Gremy with Prctn intensive Mispi", "10.1", cause="no firer"
    )


@pytest.mark.parametrize(
    ("orders", "rule", "cause"),
    [
        ("Prctn / ssm Gremy double", "10.2", "only a bracketed"),
        ("Prctn / asw Zimin intensive", "16.2", "another kind of attack"),
        ("Prctn / ssm Gremy intensive Prctn maximum Prctn", "16.2", "both intensive and maximum"),
        ("Cnole / ssm Gremy second", "16.2", "no second type"),
        ("Cnole / ssm Gremy aaa", "16.2", "only a US ship with Area AA"),
        ("A-6 / ssm Gremy intensive", "16.2", "only vessels"),
        ("A-6 / ssm Gremy double", "10.2", "only a bracketed"),
        ("F-18C / bomb Gremy", "10.2", "flying as a fighter"),
        ("F-18C / ssm Gremy", "10.2", "flying as a fighter"),
        ("Prctn / ssm 1012", "10.4", "no enemy surface unit"),
    ],
)
def test_10_2_a_way_of_firing_that_cannot_be_is_told_why(orders, rule, cause):
    w = World("1010 Prctn Cnole Gwash A-6 F-18C; 1011 Gremy*; 1009 Zimin*", "logistics aaa-ssm")
    w.refuses(f"activate {orders}", rule, cause=cause)


def test_10_2_a_way_of_firing_with_no_names_is_for_all_that_can():
    w = World("1010 Prctn Cnole; 1011 Gremy*", "logistics")
    assert w.do("activate Prctn Cnole / ssm Gremy intensive").points == 18 + 8


def test_10_3_only_combat_ships_count_towards_a_fourth_defender():
    w = World(f"1010 SC1* FC1 Phila{' Cnole' * 7}; 1011 Zimin")
    assert w.do("activate Zimin / torpedo SC1").totals == [9 + 4 + 4]


def test_10_3_the_defenders_are_named_once_each_and_counted_over_all_lines():
    w, shot = World("1010 Gwash* Cnole Ptsrn Phila; 1011 Zimin"), "activate Zimin / torpedo Gwash"
    w.refuses(f"{shot} / > defend Cnole / > defend Cnole", "10.3", cause="not free")
    w.refuses(f"{shot} / > defend Cnole Ptsrn / > defend Gwash Phila", "10.3", cause="at most 3")
    assert w.do(f"{shot} / > defend Cnole Ptsrn Gwash").totals == [4 + 3 + 8]


def test_10_3_and_6_2_the_best_group_among_the_targets_counts():
    w = World("1010+ Cnole* Hoel*; 1010 Tdale*; 1011 Zimin")
    assert w.do("activate Zimin / torpedo Tdale 11, Hoel 11").net("defense") == 0


def test_10_4_only_the_firers_in_range_fire_unless_all_are_named():
    w = World("1010 Prctn Cnole; 1013 Gremy*")
    w.refuses("activate Prctn Cnole / ssm Gremy with Prctn Cnole", "10.4", cause="Cnole reaches 2")
    assert w.do("activate Prctn Cnole / ssm Gremy").points == 12


@pytest.mark.parametrize(("firers", "points"), [("", 40), ("with Tu-26 Tu-16C", 40 + 24)])
def test_10_4_a_flight_in_range_for_some_closes_only_if_all_are_named(firers, points):
    w = World("Red Tu-26 Tu-16C; 1410 SC1*")
    assert w.do(f"activate Tu-26 Tu-16C / ssm SC1 {firers}").points == points


def test_10_4_missiles_pass_over_a_docked_ship_for_the_others_in_its_hex():
    w = World("Red Gremy* Rezky*; 1710 Cnole").put(docked={"Gremy"})
    w.refuses("activate Cnole / ssm Gremy", "10.4", cause="Gremy is docked")
    assert w.do("activate Cnole / ssm 1810").shots == {"Rezky": 8}


@pytest.mark.parametrize(("via", "total"), [("", 0), ("via 1011", 4)])
def test_10_4_missiles_take_the_path_with_least_area_aa_unless_told(via, total):
    w = World("1010 Burun; 1112 SC1*; 1011 Hoel")
    assert w.do(f"activate Burun / ssm SC1 {via}").totals == [total]


def test_10_4_a_ship_s_missiles_from_next_door_do_not_multiply_long_range_aa():
    assert World("1010 Prctn*; 1011 Burun").do("activate Burun / ssm Prctn").totals == [12 + 6]


def test_10_4_aircraft_next_to_ordinary_area_aa_meet_its_printed_value():
    w = World("1010 Hoel*; Red Tu-16C").do("activate Tu-16C / move to 1110 / ssm Hoel")
    assert w.totals == [4 + 3]


def test_10_4_a_spotter_is_exactly_next_to_the_target():
    w = World("1010 Ustnv; 1016 Rezky; 1014 SC1*")
    assert w.do("activate Ustnv / ssm SC1").net("SSM on") == -4


def test_10_4_and_7_4_the_shadow_s_help_is_settled_before_any_target_sinks():
    w = World("1010 Ustnv; 1011+ SC1* FC1* Cnole* Hoel*").put(shadows={"Il-38": ("SC1",)})
    w.set("SC1", defense=1).do("activate Ustnv / ssm SC1 21, FC1 1", {"SSM on SC1": 9})
    assert (w.hurt["SC1"], w.mods("SSM on FC1")["Tactical Coordination"]) == ("sunk", 2)


def test_10_4_only_an_f14_over_the_target_helps_against_missiles():
    w = World("1010 Gwash* F-18C; 1009 Nimtz F-14A E-2; 1011 Burun").on_cap("F-18C", "F-14A", "E-2")
    assert w.do("activate Burun / ssm Gwash").mods("defense") == {"no group": -4}


def test_10_6_flak_spares_aircraft_that_carry_no_bombs():
    w = World("Home A-6 S-3 EF-111; 1010+ Frunz* Ustnv* Gremy* Tmshk*")
    w.do("activate A-6 S-3 EF-111 / bomb Gremy", {"defense": 9, "flak": [0, 2]})
    assert (w.hurt, w.rolled("Bombing")) == ({"A-6": "destroyed"}, [])


def test_10_6_flak_hits_the_bomber_whose_loss_costs_most():
    w = World("Home AV-8 A-6; 0610+ Tmshk* Gremy*")
    assert w.do("activate AV-8 A-6 / bomb Gremy", {"defense": 6, "flak": 0}).hurt == {
        "A-6": "damaged"
    }


def test_10_6_ships_along_the_route_defend_a_base_and_those_in_it_do_not():
    w = World("Home A-6; 1710 Tmshk; Red Gremy")
    assert w.do("activate A-6 / move to 1710 / bomb Red port").totals == [4 + 8]


def test_10_6_each_part_of_a_base_fires_as_its_own_damage_allows():
    w = World("Home A-6 F-111F").put(sites={(1810, "port"): 1})
    assert w.do("activate A-6 / bomb Red port / activate F-111F / bomb Red airfield").totals == [
        4,
        8,
    ]


def test_10_6_a_bmb_stands_by_while_the_others_bomb_ships():
    assert World("Home B-52G A-6; 1010 SC3*").do("activate B-52G A-6 / bomb SC3").points == 90


@pytest.mark.parametrize(
    ("force", "points"), [("Cnole Hoel Tdale", 4 + 2 + 5), ("S-3 P-3 x3", 3 * 5 + 4)]
)
def test_10_7_exactly_the_most_hunters_may_be_named(force, points):
    w = World("1011 Zimin*; 1010 Cnole Hoel Tdale; Home P-3 P-3 P-3 S-3")
    assert w.do(f"activate {force} / asw Zimin with {force}").points == points


@pytest.mark.parametrize(
    ("question", "subjects"),
    [
        ("close Gremy with Tdale", ["Gremy, if you fire first"]),
        ("close Red port with Tdale", ["Red"]),
        ("ssm 1011 with Tdale", ["Gremy"]),
    ],
)
def test_the_odds_say_whom_they_are_against(question, subjects):
    w = World("1010 Tdale; 1011 Gremy", "close-combat")
    assert [odds.subject for odds in GAME.odds(Words(question), w, "allied")] == subjects


def test_10_4_the_limit_on_hunters_is_not_a_limit_on_missile_ships():
    w = World("1010 Cnole Hoel Tdale Ptsrn; 1011 Gremy*")
    assert w.do("activate Cnole Hoel Tdale Ptsrn / ssm Gremy").points == 32


def test_10_4_under_the_option_a_target_s_own_group_still_gives_its_area_aa():
    w = World("1010+ Cnole* Hoel*; 1010 York*; 1011 Burun", "group-area-aa")
    assert w.do("activate Burun / ssm Cnole").totals == [4 + 3 + 3]


def test_10_5_a_cruise_missile_is_for_a_base_and_not_for_the_ships_in_it():
    w = World("1010 Prctn; Red+ Gremy* Rezky*; 1012 Tmshk*")
    for target in ("Gremy", "TG51", "1012"):
        w.refuses(f"activate Prctn / cruise {target}", "10.5", cause="not an enemy port")


def test_10_5_a_cruise_value_follows_from_a_mark_or_from_boxes_unless_an_owner_gives_it():
    w = World("1010 Prctn Mispi Cnole").set("Prctn", cruise="", source="owner")
    w.set("Mispi", cruise=9, source="owner").set("Cnole", cruise=1)
    assert [cruise_of(unit) for unit in w.state.units.values()] == [12 // 2, 9, 8 // 2]


def test_10_6_flak_passes_over_fighters_and_finishes_a_damaged_bomber_that_costs_more():
    w = World("Home F-15E P-3 A-6!; 0610+ Frunz* Ustnv* Gremy* Tmshk*")
    w.do("activate F-15E P-3 A-6 / bomb Gremy", {"defense": 9, "flak": [0, 2]})
    assert w.hurt == {"A-6": "destroyed"}
    dice = {"defense": 6, "flak": 0}
    w = World("Home F-111F A-6!; 0610+ Tmshk* Gremy*").set("A-6", damaged_bombing=50)
    assert w.do("activate F-111F A-6 / bomb Gremy", dice).hurt == {"A-6": "destroyed"}


def test_10_6_flak_prefers_a_bomber_that_is_bombing():
    w = World("Home A-6 AV-8; 0610+ Tmshk* Gremy*")
    w.do("activate A-6 AV-8 / bomb Gremy with AV-8", {"defense": 6, "flak": 0})
    assert w.hurt == {"AV-8": "damaged"}


def test_10_7_a_boat_s_attack_leaves_its_target_open_to_ships():
    w = World("1010 Phila Cnole; 1011 Zimin*").do("activate Phila / asw Zimin")
    assert (w.totals, w.state.hunted) == ([], set())


def test_7_4_the_option_for_torpedoes_leaves_other_attacks_their_two():
    w = World("1010 Cnole; 1011 Gremy*", "torpedo-coordination").put(shadows={"P-3": ("Gremy",)})
    assert w.do("activate Cnole / ssm Gremy").mods("SSM on") == {"Tactical Coordination": 2}


def test_10_2_a_force_s_reach_is_that_of_its_weapons_against_the_prey():
    w = World("1010 Prctn Tribt SC1")
    reaches = [
        [reach_of(Force.alone(w.state, [unit]), boats) for boats in (False, True)]
        for unit in w.state.units.values()
    ]
    assert reaches == [[5, 1], [-1, 1], [-1, -1]]


@pytest.mark.parametrize(
    ("stack", "top", "bottom"),
    [("A", "A", "A"), ("AB", "A", "B"), ("ABC", "AB", "C"), ("ABCD", "AB", "CD")],
)
def test_10_4_the_middle_ship_is_in_the_top_half_and_a_lone_one_in_both(stack, top, bottom):
    assert (half_of(stack, TOP), half_of(stack, BOTTOM)) == (top, bottom)


@pytest.mark.parametrize(("water", "net"), [("sea", 0), ("coast", -2), ("fjord", -4)])
def test_10_4_missiles_lose_2_on_a_coast_and_4_in_a_fjord(water, net):
    w = World("1010 Cnole; 1011 Gremy*", terrain={1011: water}).do("activate Cnole / ssm Gremy")
    assert w.net("SSM on") == net


def test_10_6_bombs_lose_3_against_a_patrol_craft():
    w = World("Home A-6; 0610 Burun*")
    w.state.change(["Burun"], counter=replace(w["Burun"].counter, type="PC"))
    assert w.do("activate A-6 / bomb Burun").net("Bombing") == -3


@pytest.mark.parametrize(("attack", "total"), [("ssm", 5 + 6), ("bomb", 6)])
def test_10_6_a_fjord_masks_area_aa_against_bombs_and_not_against_missiles(attack, total):
    w = World("Home A-6; 0610 Gremy*", terrain={610: "fjord"}).set("A-6", traits="")
    assert w.do(f"activate A-6 / {attack} Gremy").totals == [total]


def test_10_6_a_ship_in_the_first_hex_overflown_adds_its_area_aa():
    w = World("1010 Gwash A-6; 1011 Tmshk; 1013 Rezky*")
    assert w.do("activate A-6 / move path 1011 1012 1013 / bomb Rezky").totals == [4 + 4]


def test_10_6_jamming_takes_2_from_the_defense_and_aew_adds_nothing_against_bombs():
    w = World("Home A-6 EF-111; 0610 Kiev* Ka-31").on_cap("Ka-31")
    assert w.do("activate A-6 EF-111 / bomb Kiev").mods("defense") == {"no group": -4, "EW": -2}


def test_10_4_the_last_target_takes_the_points_that_are_left():
    w = World("1010 Cnole; 1011 Gremy* Rezky*").do("activate Cnole / ssm Gremy 3, Rezky")
    assert w.shots == {"Gremy": 3, "Rezky": 5}


def test_10_3_a_torpedo_attack_has_no_third_target():
    w = World("1010 Phila; 1011 Gremy* Rezky* Tmshk*")
    w.refuses("activate Phila / torpedo Gremy 8, Rezky 8, Tmshk 4", "10.3", cause="at most 2")


def test_10_3_points_written_before_a_boat_was_damaged_are_scaled_down():
    w = World("1010 Phila!; 1011 Gremy* Rezky*").set("Phila", damaged_torpedo=10)
    assert w.do("activate Phila / torpedo Gremy 10, Rezky 10").shots == {"Gremy": 5, "Rezky": 5}


def test_10_4_a_second_force_may_attack_the_same_ship():
    w = World("1010 Cnole; 1012 Hoel; 1011 Gremy*")
    w.do("activate Cnole / ssm Gremy / activate Hoel / ssm Gremy")
    assert (len(w.events("AttackDeclared")), w.events("Hunted")) == (2, [])


@pytest.mark.parametrize(("ships", "restacked"), [("Gremy*", False), ("Gremy* Rezky*", True)])
def test_10_4_the_order_of_a_stack_is_recorded_from_two_ships_up(ships, restacked):
    w = World(f"1010 Cnole; 1011 {ships}").do("activate Cnole / ssm Gremy")
    assert bool(w.events("Restacked")) == restacked


def test_10_7_aircraft_hunt_from_the_submarine_s_own_hex():
    w = World("Home P-3; 0610 Zimin*").do("activate P-3 / asw Zimin")
    assert w.events("Moved")[0].path[-1] == 610


@pytest.mark.parametrize(("attack", "points"), [("ssm", 40 // 2), ("bomb", 40 // 2)])
def test_10_2_a_fighter_bomber_has_half_of_each_strike_value(attack, points):
    w = World("1010 Gwash F-18C; 1014 Gremy*")
    assert w.do(f"activate F-18C as fighter-bomber / {attack} Gremy").points == points


@pytest.mark.parametrize(
    ("planes", "way", "options", "left"),
    [
        ("A-6", "", "", 1),
        ("A-6", "double", "", 0),
        ("A-6 S-3", "", "", 0),
        ("A-6 S-3", "", "shot-per-attack", 1),
    ],
)
def test_10_2_a_carrier_has_two_bracketed_shots(planes, way, options, left):
    w = World("1010 Gwash A-6 S-3; 1014 Gremy*", options)
    assert w.do(f"activate {planes} / ssm Gremy {way}").left("Gwash", "Salvo") == left


def test_10_5_a_cruise_missile_spends_one_circle_and_meets_no_defense():
    w = World("1010 Prctn").do("activate Prctn / cruise Red port")
    assert (w.state.spent, w.totals) == ({("Prctn", "CM"): 1}, [])


def test_10_4_the_odds_of_missiles_allow_for_the_targeting_die():
    w = World("1010 Ustnv; 1011 SC1").set("SC1", defense=1).set("Ustnv", ssm=99)
    [odds] = GAME.odds(Words("ssm SC1 with Ustnv"), w, "soviet")
    assert sum(ways / total for _, ways, total in odds.chances) == pytest.approx(0.8)


def test_20_3_a_base_never_fires_back_and_is_offered_to_close_combat():
    w = World("1710 Cnole; Red Su-24", "close-combat")
    assert "close" in {p.verb for p in prospects(Force.alone(w.state, [w["Cnole"]]))}
    w.do("activate Cnole / close Red port")
    assert (len(w.events("AttackDeclared")), w.totals) == (1, [])


def test_20_3_a_ship_with_no_missiles_closes_with_its_guns():
    w = World("1010 Rezky; 1011 SC1*", "close-combat logistics").do("activate Rezky / close SC1")
    assert (w.points, w.state.spent) == (2, {})


def test_10_7_a_boat_may_be_attacked_by_any_number_of_boats():
    w = World("1010 Phila*; 1011 Zimin; 1009 Perm")
    w.do("activate Zimin / asw Phila / activate Perm / asw Phila")
    assert len(w.events("AttackDeclared")) == 2


def test_10_3_a_boat_fires_no_more_points_than_it_has():
    w = World("1010 Phila; 1011 Gremy* Rezky*")
    w.refuses("activate Phila / torpedo Gremy 20, Rezky 20", "10.3", cause="has 20 points")


def test_10_4_targets_with_no_number_share_what_is_left_alike():
    w = World("1010 Cnole; 1011 Gremy* Rezky* Tmshk*")
    w.do("activate Cnole / ssm Gremy 6, Rezky, Tmshk")
    assert w.shots == {"Gremy": 6, "Rezky": 1, "Tmshk": 1}


def test_6_2_a_group_that_keeps_its_order_is_not_formed_again():
    w = World("1010 Cnole; 1011+ Gremy* Rezky*")
    assert not w.do("activate Cnole / ssm Gremy / > restack Gremy Rezky").events("Grouped")


@pytest.mark.parametrize(
    ("attack", "obstacle"), [("ssm", "land or restricted water lies"), ("torpedo", "land lies")]
)
def test_10_4_restricted_water_is_named_only_as_an_obstacle_to_missiles(attack, obstacle):
    w = World("1010 Phila; 1011 Gremy*", closed={1010: "E", 1011: "W"})
    w.refuses(f"activate Phila / {attack} Gremy", "10.", cause=obstacle)
