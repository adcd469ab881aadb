"""5.0 Movement and 6.0 Stacking."""

import pytest

from pbem.core.components import rows
from pbem.core.errors import OrderError
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.force import Force, sortie_of
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.action.segments import Act
from pbem.rules.third_fleet.air.cap import LaunchCap, landing_phase
from pbem.rules.third_fleet.air.missions import allocation_segment, termination_phase
from pbem.rules.third_fleet.combat.damage import remove
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.groups import group_name
from pbem.rules.third_fleet.sites import close_aa, parts
from tests.third_fleet.bench import TABLES, World


def reach(world, units, mode=""):
    """How far east along row 10 the force can get."""
    sortie = sortie_of([world[id] for id in units.split()], modes=tuple(mode.split()))
    berths = Passage(Force.of(world.state, sortie)).reachable()
    return max(hex for hex, _ in berths if hex // 100 == 10) - world[units.split()[0]].hex


def test_5_0_each_hex_is_whole_with_one_terrain_and_a_zone():
    kinds = {"sea", "land", "coast", "restricted", "fjord", "shallow", "shoal", "ice"}
    for map in ("pacific", "caribbean", "atlantic"):
        hexes = rows(TABLES, f"{map}-hexes")
        assert {row["terrain"] for row in hexes} <= kinds
        assert len(hexes) == int(hexes[-1]["hex"][:2]) * int(hexes[-1]["hex"][2:])
        assert {row["zone"] for row in hexes} == {
            row["zone"] for row in rows(TABLES, f"{map}-zones")
        }


def test_14_0_the_hexes_past_the_edge_are_closed_but_a_zone_cut_by_it_is_open():
    w = World("0101 Cnole; Home A-6; 2030 Gwash S-3")
    assert {hex for hex, _ in w.state.theatre.map.air_exits((101, 0))} <= {102, 201, 202}
    for order in ("Cnole / move path 0100", "A-6 / move to 0031", "Gwash / move path 2130"):
        w.refuses(f"activate {order}", "5.0")
    assert w.run(allocation_segment, "mission S-3 recon GA").state.missions["S-3"].zone == "GA"


def test_5_0_and_5_1_adjacent_hexes_at_the_slowest_pace():
    w = World("1010 Hoel SC1; 1030 Cnole").refuses("activate Cnole / move to 1031", "5.0")
    w.refuses("activate Hoel / move 1011 1013", "5.2").refuses(
        "activate Hoel SC1 / move to 1013", "5.1"
    )
    assert (reach(w, "Hoel"), reach(w, "Hoel SC1")) == (5, 2)


def test_5_2_and_5_3_land_and_the_example_of_a_closed_hexside():
    w = World("1212 Cnole Phila; 1208 Hoel", map="caribbean")
    w.refuses("activate Cnole / move path 1213", "5.2").refuses(
        "activate Phila / move path 1213", "5.2"
    )
    w.refuses("activate Hoel / move to 1201", "5.2")
    assert w.do("activate Cnole / move 1112 1113 1213")["Cnole"].hex == 1213


def test_5_2_and_6_0_passing_enemies_but_not_stopping_on_them():
    w = World("1808 Hoel Phila; 1809 Zimin; 1816 Cnole").put(
        sites={(1810, "port"): 4, (1810, "airfield"): 4}
    )
    w.refuses("activate Hoel / move to 1809", "5.2").refuses("activate Phila / move to 1809", "5.2")
    w.refuses("activate Hoel / move to Red", "5.2")
    w.do("activate Hoel / move 1809 1810 1811 / activate Cnole / move to Fort")
    assert (w["Hoel"].hex, w["Cnole"].hex) == (1811, 1818)


def test_5_2_and_5_3_which_vessels_may_enter_shoals():
    w = World("1010 Hoel Phila Pgsus NJuel", terrain={1011: "shoal"})
    w.refuses("activate Hoel / move to 1011", "5.2").refuses("activate Phila / move to 1011", "5.2")
    assert w.do("activate Pgsus NJuel / move to 1011")["NJuel"].hex == 1011


def test_5_2_and_14_0_who_may_dock_and_what_it_costs():
    w = World("0208 Cnole; 0207 Tdale; Home Hoel; 1010 Curts").put(sites={(210, "port"): 4})
    assert w.state.docked == {"Hoel"}
    w.refuses("activate Tdale / move to Home / dock", "5.2").refuses("activate Curts / dock", "5.2")
    w.do("activate Cnole / move to Home / dock / activate Tdale / move to Home")
    assert w.state.docked == {"Hoel", "Cnole"}
    w.next_turn().do("activate Cnole Tdale / move to 0610")
    assert (w.state.docked, w["Cnole"].hex) == ({"Hoel"}, 610)
    assert not w.do("activate Hoel / undock").state.docked


def test_5_2_a_fjord_ends_a_move_and_slows_the_next():
    w = World("1010 Cnole Phila; 1020 Hoel", terrain={1011: "fjord", 1020: "fjord"})
    w.refuses("activate Cnole / move 1011 1012", "5.2").refuses(
        "activate Phila / move 1011 1012", "5.2"
    )
    w.refuses("activate Cnole / move to 1011 / move 1012 1013", "5.2")
    assert reach(w, "Hoel") == 3


def test_5_3_slow_boats_dock_for_less():
    w = World("0209 Ula U24; 0208 Ula; 0207 Phila")
    w.refuses("activate Ula-2 / move to Home / dock", "5.2").refuses(
        "activate Phila / move to Home / dock", "5.2"
    )
    w.do("activate Ula-1 / move to Home / dock / activate U24 / move to Home / dock")
    assert w.state.docked == {"Ula-1", "U24"}


@pytest.mark.parametrize("water", ["restricted", "shallow"])
def test_5_3_a_submarine_at_full_speed_gains_a_hex(water):
    w = World("1010 Phila; 1009 Omaha", terrain={1009: water})
    assert (reach(w, "Phila"), reach(w, "Phila", "full-speed")) == (4, 5)
    w.refuses("activate Omaha full-speed", "5.3").refuses(
        "activate Phila full-speed / move to 1009", "5.3"
    )
    assert (
        World("1009 Omaha", "literal-shoals", terrain={1009: "shallow"})
        .do("activate Omaha full-speed")
        .log
    )


def test_5_4_and_10_6_flights_cross_anything_but_must_land():
    w = World("Home A-6 F-16; 1410 Gremy*", terrain={310: "land"}, closed={210: "NW"})
    assert w.do("activate A-6 / move path 0310 / move to Red")["A-6"].hex == 210
    w.refuses("activate F-16 as bomber / bomb Gremy", "5.4")
    assert w.do("activate F-16 as bomber one-way / bomb Gremy").hurt == {"F-16": "destroyed"}


def test_5_4_whose_airfields_a_unit_may_land_at():
    w = World("Home A-6; Field NO/P-3").refuses("activate P-3 / land at Home", "5.4")
    assert w.do("activate A-6 / land at Field")["A-6"].base == 214
    w = World("Field NO/P-3", more='[rules]\nopen_airfields = ["NO"]')
    assert w.do("activate P-3 / land at Home")["P-3"].base == 210


@pytest.mark.parametrize(("option", "ready"), [("", 11), ("short-rebase", 10)])
def test_5_4_a_change_of_airfield_costs_eight_turns(option, ready):
    w = (
        World("Home F-16", option)
        .do("activate F-16 / land at Spare")
        .next_turn()
        .put(turn=ready - 1)
    )
    w.refuses("activate F-16", "5.4")
    assert LaunchCap(w.state, "allied").moot()
    assert w.put(turn=ready).do("activate F-16").events("Sortied")


def test_a_flight_that_halts_over_another_airfield_still_goes_home():
    w = World("Home A-6").do("activate A-6 / move to Spare")
    assert (w["A-6"].hex, w.state.idle) == (210, {})


def test_an_off_map_flight_pays_its_distance_both_ways():
    for goal, home in (("0121", "Far"), ("0122", "Field")):
        assert (
            World("Far P-3").do(f"activate P-3 / move to {goal}").events("Landed")[0].place == home
        )


def test_5_4_and_13_0_ship_and_shore_do_not_swap_aircraft():
    w = World("0410 Gwash A-6; 0412 Krsge AV-8; Home AV-8")
    for order in (
        "A-6 / land at Home",
        "A-6 / land at 0412",
        "AV-8-1 / land at Home",
        "AV-8-2 / land at 0412",
    ):
        w.refuses(f"activate {order}", "5.4")


def test_5_4_and_13_0_and_8_4_a_sunk_carriers_aircraft():
    w = World("1010 Gwash A-6 F-14A S-3 Krsge AV-8").on_cap("F-14A")
    w.run(allocation_segment, "mission S-3 recon KA")
    remove(w, [w["Gwash"], w["Krsge"]], "sunk")
    assert set(w.hurt) == {"Gwash", "Krsge", "A-6", "AV-8"}
    assert "F-14A" in w.run(landing_phase).hurt and "S-3" not in w.hurt
    assert "S-3" in w.run(termination_phase).hurt


def test_5_5_a_base_is_a_port_an_airfield_or_both():
    state = World("1010 Cnole").state
    bases = [state.theatre.bases[hex] for hex in (210, 1814)]
    assert [(parts(b), state.owner(b), close_aa(state, b, "airfield")) for b in bases] == [
        (("port", "airfield"), "allied", 8),
        (("airfield",), "soviet", 4),
    ]


def test_6_0_twelve_combat_ships():
    crowd = "1011+" + " Cnole" * 11 + " SC1 Phila; 1010 Hoel York FC1 Omaha"
    w = World(crowd).do("activate TF1").refuses("activate Hoel York / move to 1011", "6.0")
    w.do("activate York FC1 / move to 1011").do("activate Omaha / move to 1011")
    assert len(w.state.find("allied", hex=1011)) == 16
    w = World(crowd, "logistics nuclear").do("activate Hoel York / move to 1011")
    assert (w["Hoel"].hex, w["SC1"].hex) == (1011, 1011)


def full_stacks():
    return World(f"1010+ {'Hoel ' * 12}; 1011+ {'Cnole ' * 12}; 1012 York")


def test_6_0_two_full_groups_swap_hexes():
    w = full_stacks().do("activate TF1 / move to 1011 / activate TF2 / move to 1010")
    assert (w["Hoel-1"].hex, w["Cnole-1"].hex, w.events("Compelled")) == (1011, 1010, [])


def test_6_0_the_referee_moves_out_a_group_that_its_side_leaves_over_the_limit():
    w = full_stacks().do("activate York / move to 1011")
    assert [question.lapses for question in w.asked if question.kind == "activate"] == [True, False]
    assert (w.state.vessels("allied", 1011), len(w.state.groups[2])) == ([w["York"]], 12)
    assert len(w.state.vessels("allied", 1010)) == 12


def test_6_0_ships_that_cannot_move_make_no_room():
    w = full_stacks().put(crippled={"Cnole-1": 0})
    w.refuses("activate York / move to 1011", "6.0")


def test_6_0_sailing_out_and_back_does_not_excuse_a_hex():
    full_stacks().refuses("activate York / move to 1011 / activate TF2 / move 1012 1011", "6.0")


@pytest.mark.parametrize("order", ["group 1011", "disband TF1"])
def test_6_0_and_6_2_groups_do_not_change_in_a_hex_that_has_yet_to_be_cleared(order):
    w = World(f"1011+ {'Cnole ' * 12}; 1011 SC1; 1012 York").put(crippled={"SC1": 0})
    w.refuses(f"activate York / move to 1011 / {order}", "6.0")


def test_6_0_four_strike_units_to_an_airfield():
    w = World("Home F-16 F-15C F-15E F-111F; Spare A-6 P-3").on_cap("F-16")
    w.refuses("activate A-6 / land at Home", "5.4")
    w.do("activate A-6 / move to Home / activate P-3 / land at Home")
    assert (w["A-6"].base, w["P-3"].base) == (206, 210)


def test_6_1_and_6_2_and_10_4_a_stack_is_ordered_when_attacked_and_groups_keep_it():
    w = World("1010 Cnole Phila; 1011+ Tmshk* Gremy* Rezky*; 1011 Tribt*")
    assert w.do("activate Phila / torpedo Gremy").state.groups[51] == ("Tmshk", "Gremy", "Rezky")
    assert not w.events("Restacked")
    w.do("activate Cnole / ssm Gremy / > restack Rezky Tribt Gremy")
    assert w.events("Restacked")[0].ships == ("Rezky", "Gremy", "Tmshk", "Tribt")
    assert w.state.groups[51] == ("Rezky", "Gremy", "Tmshk")


def test_6_2_groups_change_at_the_start_or_end_of_the_surface_segment():
    w = World("1010 Cnole Hoel Phila; 1012 Tdale Curts; 1014 Grove")
    w.refuses("activate Phila / group Cnole Hoel", "6.2")
    w.refuses("activate Grove / group Cnole Hoel / activate Tdale", "6.2")
    assert len(w.do("group Cnole Hoel / activate Grove / group Tdale Curts").state.groups) == 2


def test_6_2_forming_joining_merging_and_disbanding():
    w = World("1010 Cnole York Hoel Tdale Curts SC1 FC1").refuses("group Cnole SC1 FC1", "6.2")
    w.do("group Cnole York SC1 FC1 / group Hoel Tdale")
    assert [group_name(w.state, id) for id in ("SC1", "Hoel", "Curts")] == ["TG1", "TG2", ""]
    assert group_name(w.do("group TG1 Curts").state, "Curts") == "TG1"
    assert group_name(w.do("group TG1 TG2").state, "Hoel") == "TF1"
    assert not w.do("disband TF1").state.groups


def test_6_2_who_may_not_group():
    for docked in ("Cnole", "Hoel"):
        w = World("Home Cnole Hoel").put(docked={docked})
        w.refuses("group Cnole Hoel", "6.2", cause="is docked")
    w = World("1010 Cnole Hoel; 1012 Tdale")
    moves = "activate Cnole / move to 1012 / activate Hoel / move to 1012"
    assert (
        w.refuses(f"{moves} / group Cnole Hoel", "6.2")
        .do(f"{moves} / group Cnole Tdale")
        .state.groups
    )


def test_6_2_losses_shrink_a_group_at_once():
    w = World("1010+ Cnole Hoel Tdale Curts SC1; 1010 Grove")
    remove(w, [w["Cnole"]], "sunk")
    assert [group_name(w.state, id) for id in ("Hoel", "Grove")] == ["TG1", ""]
    remove(w, [w["Hoel"], w["Tdale"]], "sunk")
    assert not w.state.groups


def test_6_2_a_group_acts_alone_and_whole():
    w = World("1010+ Cnole Hoel SC1; 1010 Tdale").refuses("activate Cnole Hoel", "6.2")
    w.refuses("activate TG1 Tdale", "6.2").refuses("activate TG1 / move to 1013", "5.1")


def test_14_0_groups_form_at_set_up():
    w = World("1010 Cnole Hoel", turn=1).run(allocation_segment, "form 1010")
    assert set(w.state.groups[1]) == {"Cnole", "Hoel"}


def test_6_2_a_reduced_group_merges_only_in_its_next_surface_segment():
    w = World("1010+ Cnole* Hoel* Tdale* Curts* Phila; 1010 Grove* York*; 1011 Zimin")
    w.do("group Grove York").do("activate Zimin / torpedo Hoel", {"Torpedo on": 9})
    assert [group_name(w.state, id) for id in ("Cnole", "Grove")] == ["TG1", "TG2"]
    w.refuses("activate Phila / group TG1 TG2", "6.2")
    assert group_name(w.do("group TG1 TG2").state, "Grove") == "TF1"


def test_5_2_one_deep_hull_keeps_a_stack_out_of_shoals():
    w = World("1010 Hoel Pgsus", terrain={1011: "shoal"})
    w.refuses("activate Hoel Pgsus / move to 1011", "5.2", cause="only PC and CO")


@pytest.mark.parametrize(
    ("position", "orders", "cause"),
    [
        ("Home Cnole", "dock", "docked already"),
        ("0205 Cnole", "move to Spare / dock", "not a friendly port"),
        ("0207 Cnole", "move to Home / dock", "costs 2 movement points"),
    ],
)
def test_5_2_why_a_ship_cannot_dock(position, orders, cause):
    World(position).refuses(f"activate Cnole / {orders}", "5.2", cause=cause)


def test_5_2_docking_ends_the_move():
    World("0209 Hoel").refuses("activate Hoel / move to Home / dock / move to 0211", "4.4")


def test_5_2_ships_that_act_with_undocked_ones_undock_and_others_stay_docked():
    w = World("Home Cnole Hoel Tdale").put(docked={"Cnole", "Tdale"})
    assert w.do("activate Cnole Hoel / activate Tdale").state.docked == {"Tdale"}


def test_5_2_and_10_5_a_cruise_missile_is_fired_from_the_dock():
    assert World("Home Prctn").do("activate Prctn / cruise Red port").state.docked == {"Prctn"}


def test_5_2_a_route_goes_round_a_fjord():
    w = World("1010 Cnole", terrain={1011: "fjord"}).do("activate Cnole / move to 1012")
    assert (w["Cnole"].hex, 1011 in w.events("Moved")[0].path) == (1012, False)


def test_5_2_and_15_2_a_route_is_measured_in_movement_points():
    w = World("1019 Hoel").put(weather={"WA": "squall"})
    w.refuses("activate Hoel / move to 1023", "5.1", cause="1023 takes 7")
    w.refuses("activate Hoel / move to 1022 / move to 1021", "5.1")
    assert w.do("activate Hoel / move toward 1030")["Hoel"].hex == 1022


def test_5_4_a_tanker_or_scout_takes_no_place_at_a_full_airfield():
    w = World("Home F-16 F-15C F-15E P-3 KC-135; Spare A-6")
    assert w.do("activate A-6 / land at Home")["A-6"].base == 210


def test_5_4_and_6_0_a_whole_flight_needs_room():
    w = World("Home F-16 F-15C F-15E; Spare A-6 F-111F")
    w.refuses("activate A-6 F-111F / land at Home", "5.4")


def test_5_4_and_11_2_nothing_lands_at_a_destroyed_airfield():
    World("Home A-6").put(sites={(206, "airfield"): 4}).refuses(
        "activate A-6 / land at Spare", "5.4"
    )


def test_5_4_a_scenario_may_lend_one_airfield_to_one_unit():
    w = World("Field NO/P-3 NO/F-16", more='[rules]\nairfields = { "P-3" = ["Home"] }')
    w.refuses("activate P-3 / land at Spare", "5.4").refuses("activate F-16 / land at Home", "5.4")
    assert w.do("activate P-3 / land at Home")["P-3"].base == 210


def test_6_0_the_referee_leaves_behind_the_ships_of_a_group_that_are_replenishing():
    w = World(f"1011+ {'Cnole ' * 12}; 1012 York").put(replenished={"Cnole-1"})
    w.do("activate York / move to 1011")
    assert [ship.id for ship in w.state.vessels("allied", 1011)] == ["Cnole-1", "York"]
    assert w.state.group_of("Cnole-1") is None


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("group Cnole Hoel Phila", "Phila is not a ship"),
        ("group Cnole Tdale", "Tdale is not in the hex"),
        ("disband Cnole", "not a group of yours"),
    ],
)
def test_6_2_a_change_of_groups_that_cannot_be_is_told_why(order, cause):
    World("1010 Cnole Hoel Phila; 1012 Tdale").refuses(order, "6.2", cause=cause)


def test_6_2_ships_that_acted_together_may_group_as_the_segment_ends():
    w = World("1010 Cnole Hoel").do("activate Cnole Hoel / move to 1012 / group Cnole Hoel")
    assert w.state.groups == {1: ("Cnole", "Hoel")}


def test_6_2_a_disbanding_after_an_activation_closes_the_segment():
    w = World("1010+ Cnole Hoel; 1012 Tdale")
    w.refuses("activate Tdale / disband TG1 / activate Hoel", "6.2", cause="closes the segment")


def test_14_0_a_ship_joins_one_group_at_set_up():
    w = World("1010 Cnole Hoel Tdale Curts", turn=1)
    w.refuses("form Cnole Hoel / form Hoel Tdale", "6.2", allocation_segment, cause="free to join")
    groups = w.run(allocation_segment, "form Cnole Hoel / form 1010").state.groups
    assert set(groups[2]) == {"Tdale", "Curts"}


def test_6_2_the_enemy_s_ships_and_groups_are_not_yours_to_order():
    w = World("1010 Cnole Hoel; 1020+ Gremy Tmshk; 1022 Rezky Tribt").put(moving="surface")
    question = Activate(w.state, "allied")
    for order in ("disband TG51", "group Rezky Tribt", "activate TG51"):
        with pytest.raises(OrderError):
            GAME.language.answer(question, [order])


def test_6_2_a_group_is_offered_only_whole_and_is_not_offered_to_be_formed_again():
    w = World("1010+ Cnole Hoel Tdale!").set("Tdale", damaged_move=2).put(moving="surface")
    offers = [offer.text for offer in Activate(w.state, "allied").offers()]
    assert offers == ["activate TG1", "done"]


def test_6_2_a_group_that_is_formed_again_keeps_its_number():
    w = World("1020+ York Curts; 1010+ Cnole Hoel").do("disband TG1 / group Hoel Cnole")
    assert w.state.groups == {2: ("Hoel", "Cnole")}


def test_5_3_no_boat_pays_more_than_two_points_to_dock_and_a_slow_ship_pays_both():
    w = World("0208 Phila; 0209 SC1").do("activate Phila / move to Home / dock")
    assert w.refuses("activate SC1 / move to Home / dock", "5.2").state.docked == {"Phila"}


def test_5_2_a_ship_in_port_is_offered_the_dock():
    w = World("Home Cnole; 1010 Hoel").put(docked=set(), moving="surface")
    acts = (Act(w.state, "allied", Force.alone(w.state, [w[id]])) for id in ("Cnole", "Hoel"))
    assert ["dock" in [offer.text for offer in act.offers()] for act in acts] == [True, False]


def test_5_2_and_5_3_a_route_goes_round_a_shoal_and_a_flight_goes_over_it():
    w = World("1010 Cnole Gwash A-6", terrain={1011: "shoal"})
    assert 1011 not in w.do("activate Cnole / move to 1012").events("Moved")[0].path
    assert w.do("activate A-6 / move to 1012").events("Moved")[0].path == (1010, 1011, 1012)


def test_5_4_a_flight_enters_an_off_map_airfield_only_to_land_and_pays_the_distance():
    w = World("Home A-6 F-16; 2009 Gwash S-3").set("A-6", move=25).set("F-16", move=24)
    w.refuses("activate S-3 / move path 2010 Remote", "5.4", cause="cannot land")
    w.refuses("activate F-16 / land at Far", "5.", cause="is 25 hexes")  # 10 to 0101, then 15
    assert w.do("activate A-6 / land at Far").events("Landed")[0].place == "Far"


def test_6_0_a_full_airfield_takes_back_its_own_units():
    w = World("Home F-16 F-15C F-15E F-111F A-6").do("activate A-6 / move to 0410")
    assert (w["A-6"].base, w.hurt) == (210, {})


def test_9_2_a_report_tells_a_move_up_to_the_hex_where_the_force_is_seen():
    def told(position, orders, **more):
        log = World(position, **more).do(orders).log
        names = (type(event).__name__ for event in log)
        return [name for name in names if name in ("Moved", "Marked", "Delivered")]

    seen = ["Moved", "Marked", "Moved"]
    assert told("1010 Cnole; 1014 Gremy", "activate Cnole / move 1011 1012 1013 0913") == seen
    assert told("1708 Cnole", "activate Cnole / move 1709 1710 1610") == seen
    assert told("1010 Phila; 1017 Gremy", "activate Phila full-speed / move 1011 1012 1013") == seen
    goal = 'objectives = [{ side = "allied", primary = ["1011"] }]'
    assert told("1010 FC1", "activate FC1 / move 1011 1012", more=goal) == [
        "Moved",
        "Delivered",
        "Moved",
    ]


def test_5_4_a_unit_may_return_to_its_own_airfield_whoever_s_it_is():
    w = World("Field A-6").do("activate A-6 / move to 0414")
    assert (w["A-6"].base, w.hurt) == (214, {})


@pytest.mark.parametrize(
    ("left", "within", "reaches"), [(15, 0, True), (14, 0, False), (15, 3, False)]
)
def test_5_4_an_off_map_airfield_is_reached_with_its_whole_distance_in_hand(left, within, reaches):
    w = World("0102 Gwash A-6")
    passage = Passage(Force.alone(w.state, [w["A-6"]]))
    far = next(hex for hex, base in w.state.bases.items() if base.name == "Far")
    assert passage.route((101, 0), far, left, within) == (((far, 0),) if reaches else None)


def test_6_0_a_scenario_may_put_four_strike_units_at_an_airfield():
    assert len(World("Home A-6 A-6 A-6 F-16", checked=True).state.find("allied")) == 4


def test_4_3_a_flight_has_four_strikers_and_no_more():
    w = World("1010 Gwash F-14A" + " A-6" * 4)
    w.refuses("activate F-14A A-6 x4 / halt", "4.3", cause="at most 4")
    assert len(w.do("activate F-14A A-6 x3 / move to 1011").events("Moved")[0].units) == 4


def test_4_4_a_ship_that_moves_one_hex_and_attacks_moves_no_more():
    w = World("1010 Cnole; 1012 Gremy*")
    w.refuses("activate Cnole / move to 1011 / ssm Gremy / move to 1010", "4.4")
    assert w.do("activate Cnole / ssm Gremy / move to 1009")["Cnole"].hex == 1009


@pytest.mark.parametrize(
    "orders",
    ["Prctn / ssm Gremy / asw Zimin / cruise Red port", "Phila / torpedo Gremy / asw Zimin"],
)
def test_4_4_a_ship_makes_no_third_attack_and_a_submarine_no_second(orders):
    w = World("1010 Prctn Phila; 1011 Gremy*; 1009 Zimin*")
    w.refuses(f"activate {orders}", "4.4", cause="already attacked")


def test_5_4_a_flight_with_no_tanker_has_its_printed_range():
    w = World("Home B-52G")
    assert Force.alone(w.state, [w["B-52G"]]).allowance == 120


def test_5_4_an_off_map_airfield_is_reached_only_by_its_entry_hex():
    w = World("Far P-3")
    passage, far = Passage(Force.alone(w.state, [w["P-3"]])), w["P-3"].hex
    assert [(far, 0) in passage.adjacent((hex, 0)) for hex in (101, 102)] == [True, False]
    assert (passage.adjacent((far, 0)), w.state.span(far, far)) == ([(101, 0)], 0)
