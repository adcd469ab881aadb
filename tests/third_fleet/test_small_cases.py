"""Cases that turn on a single clause of a rule."""

from collections import Counter

import pytest

from pbem.core.errors import OrderError
from pbem.core.offers import Use
from pbem.core.words import Words
from pbem.rules.fleet.advanced.logistics import Transfer
from pbem.rules.fleet.combat.targets import Shot
from pbem.rules.fleet.names import names_of
from pbem.rules.fleet.state import FREE, REINFORCEMENT, UNPLACED, Due, Mission
from pbem.rules.third_fleet import sites
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.deeds import read_deed
from pbem.rules.third_fleet.action.force import Force, Sortie, allowance_of
from pbem.rules.third_fleet.action.segments import Act, action_phase
from pbem.rules.third_fleet.action.voyage import _after_mines, meet_patrols
from pbem.rules.third_fleet.advanced import weather
from pbem.rules.third_fleet.advanced.logistics import Replenish, fuel_phase, refill
from pbem.rules.third_fleet.air.air_combat import Kills, wing_of
from pbem.rules.third_fleet.air.coordination import Follow
from pbem.rules.third_fleet.air.missions import AllocateMissions
from pbem.rules.third_fleet.air.reconnaissance import Reconnoitre
from pbem.rules.third_fleet.arrivals import Reinforce, SetUp, arrive
from pbem.rules.third_fleet.combat import attacks, strike, weapons
from pbem.rules.third_fleet.combat.odds import what_if
from pbem.rules.third_fleet.combat.offers import prospects
from pbem.rules.third_fleet.combat.resolution import Reply
from pbem.rules.third_fleet.combat.weapons import Firer
from pbem.rules.third_fleet.detection import local_phase, lose_contact, removal_phase, search_for
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.groups import SetUpGroups, detach
from pbem.rules.third_fleet.scenario import own_tables
from tests.third_fleet.bench import TABLES, World


def force(w, *ids):
    return Force.alone(w.state, w.state.living(ids))


def read(w, line, side="allied"):
    return GAME.language.parse(line, w.state, side)


def declared(w, id, line):
    return attacks.declare(force(w, id), read(w, line))


def scores(w):
    return w.events("Rolled")[0].scores


def test_4_1_segments_are_counted_from_1_each_turn():
    w = World("1010 Cnole; 1020 Gremy").put(segment=4).next_turn()
    w.run(lambda step: action_phase(step) and not step.state.active)
    assert w.state.segment == 1


def test_4_2_aircraft_are_offered_with_a_fighter_as_their_escort_or_with_none():
    w = World("1010 Gwash A-6 AV-8").put(moving="air")
    assert max(len(offer.units) for offer in Activate(w.state, "allied").offers()) == 2


def test_10_5_a_bomber_with_only_cruise_missiles_is_offered():
    w = World("Red Tu-95H").put(moving="air").set("Tu-95H", bombing="")
    variants = list(Activate(w.state, "soviet").variants([w["Tu-95H"]]))
    assert len(variants) == 3 and weapons.able(force(w, "Tu-95H"), "cruise")


def test_6_2_the_end_of_a_segment_spoils_no_grouping():
    w = World("1010 Cnole Hoel").put(moving="surface")
    [done] = [offer for offer in Activate(w.state, "allied").offers() if offer.kind == "end"]
    assert not done.uses


def test_6_2_before_any_activation_groups_may_change_in_a_crowded_hex():
    w = World("1010" + " Cnole" * 13).put(moving="surface")
    question = Activate(w.state, "allied")
    assert question.read(read(w, "group Cnole-1 Cnole-2")).ships == ("Cnole-1", "Cnole-2")


def test_6_2_a_group_that_loses_no_ship_is_not_formed_anew():
    w = World("1010+ Cnole Hoel; 1012 Tdale").run(lambda step: detach(step, ["Tdale"]))
    assert not w.log


def test_5_2_only_a_docked_ship_undocks_as_it_moves():
    assert not World("1010 Cnole").do("activate Cnole / move to 1011").events("Docked")


def test_5_4_a_flight_does_not_count_against_itself_at_an_airfield():
    w = World("Spare F-16 F-15C; Home F-15E F-111E F-111F")
    company = [w["F-15E"]]
    assert 210 in sites.airfields_for(w.state, w["F-16"], company)
    assert 210 not in sites.airfields_for(w.state, w["F-16"], [w["F-15C"]])


def test_6_0_a_full_airfield_still_takes_a_unit_that_does_not_count():
    w = World("Home F-16 F-15C F-15E F-111E F-111F P-3")
    w.state.change(["P-3"], gone=UNPLACED)
    w.state.due["P-3"] = Due(REINFORCEMENT, 2)
    assert [entry.hex for entry in Reinforce(w.state, "allied").completed(())] == [210]


def test_7_4_only_interceptors_at_an_airfield_make_a_screen():
    assert sites.screens(World("1010 Gwash F-14A; Home F-16").state, "allied") == {210}


def scouts(position, *planes):
    w = World(position)
    w.state.missions = dict.fromkeys(planes, Mission("reconnaissance", "KA", "KA"))
    return Reconnoitre(w.state, "allied")


def test_9_2_a_search_names_only_the_enemy_and_a_shared_name_one_of_its_units():
    question = scouts("Home P-3; 1010 Cnole; 1012 Rezky; 1014 Rezky", "P-3")
    assert question.named(names_of(["Cnole"])) == []
    assert len(question.named(read(question, "detect Rezky").targets)) == 1


def test_9_2_a_refused_search_is_explained_by_its_first_target():
    question = scouts("Home P-3; 1012 Rezky**; 1014 Gremy**", "P-3")
    with pytest.raises(OrderError) as refusal:
        question.add(read(question, "detect Rezky Gremy"), ())
    assert refusal.value.cause == "Rezky has a Strategic marker already"


def test_9_2_up_to_three_spare_aircraft_search_for_one_submarine():
    planes = [f"P-3-{n}" for n in range(1, 5)]
    assert len(scouts("Home P-3 P-3 P-3 P-3; 1012 Zimin", *planes).default()) == 3


def test_9_2_a_search_that_finds_its_boat_is_good_luck():
    w = World("1010 Zimin")
    w.run(lambda step: search_for(step, w["Zimin"], 0, "by a case"), dice={"search": 0})
    assert (scores(w)[0], scores(w)[-1]) == (1, 0)


def test_9_5_a_unit_with_no_marker_loses_none():
    assert not World("1010 Cnole").run(lambda step: removal_phase(step, False)).log


@pytest.mark.parametrize(("source", "marked"), [("estimate", True), ("owner", False)])
def test_10_2_a_share_is_marked_only_if_its_value_is_a_stand_in(source, marked):
    w = World("1010 Gwash F-14A E-2; 1010 Prctn")
    w.set("F-14A", source=source).set("E-2", source=source).set("Prctn", source=source)
    wing = wing_of(w.state, w.state.aboard("Gwash"))
    assert [share.stand_in for share in wing.shares] == [marked, False]
    assert weapons.share(force(w, "Prctn"), "cruise", Firer("Prctn")).stand_in == marked


@pytest.mark.parametrize(
    ("unit", "source"),
    [
        ("B-52G", "estimate"),
        ("Bars", "estimate"),
        ("Prctn", "estimate; owner: ssm"),
        ("Prctn", "estimate; owner: cruise"),
    ],
)
def test_10_5_a_cruise_value_that_the_rule_or_the_owner_gives_is_no_stand_in(unit, source):
    w = World(f"Home {unit}").set(unit, source=source)
    assert not weapons.share(force(w, unit), "cruise", Firer(unit)).stand_in


def test_10_2_a_fighter_may_hunt_submarines_at_its_full_value():
    w = World("Home F-16; 0211 Zimin*").set("F-16", asw=4)
    assert w.do("activate F-16 / asw Zimin").points == 4


def test_10_2_a_share_names_the_ways_that_it_fires_and_no_others():
    w = World("1010 Prctn", "logistics")
    firer = Firer("Prctn").also("intensive")
    assert weapons.share(force(w, "Prctn"), "ssm", firer).what == "intensive"


@pytest.mark.parametrize(
    ("hex", "text"), [(1011, "ssm 1011 with Cnole"), (1012, "ssm 1012 with Cnole via 1011")]
)
def test_10_4_an_attack_is_recorded_with_the_hexes_between(hex, text):
    assert str(declared(World(f"1010 Cnole; {hex} Gremy*"), "Cnole", "ssm Gremy")) == text


def test_10_4_the_targeting_roll_is_bad_luck_only_on_0_and_9():
    w = World("1010 Cnole").run(lambda w: not strike.targeting_roll(w, "allied"), dice={"SSM": 1})
    assert scores(w) == (0, 1, 1, 1, 1, 1, 1, 1, 1, 0)


def test_10_4_points_written_before_a_firer_was_lost_are_scaled_down():
    w = World("1010 Cnole Hoel; 1011 Gremy*")
    ships, order = force(w, "Cnole", "Hoel"), read(w, "ssm Gremy 16")
    w.state.change(["Hoel"], gone="sunk")
    question = attacks.allocation(ships, attacks.declare(ships, order), [w["Gremy"]])
    assert [shot.points for shot in question.read(order.aims)] == [8]


@pytest.mark.parametrize(("order", "covered"), [("ssm", True), ("bomb", False)])
def test_10_4_a_patrol_helps_the_defense_only_against_missiles(order, covered):
    w = World("1810 MiG-29B; 1610 Gwash* E-2").on_cap("E-2")
    w.do(f"activate MiG-29B as bomber / {order} Gwash")
    assert ("AEW on CAP" in w.mods("defense")) == covered


@pytest.mark.parametrize(
    ("unit", "line", "penalty"),
    [
        ("Cnole", "close Red port", True),
        ("Cnole", "close Gremy", False),
        ("A-6", "bomb Red port", False),
    ],
)
def test_20_3_only_close_combat_against_a_base_has_its_penalty(unit, line, penalty):
    w = World("1809 Cnole; 1810 Gwash A-6; 1808 Gremy*", "close-combat")
    attack = declared(w, unit, line)
    found = strike.attack_modifiers(force(w, unit), attack, attack.base or "Gremy")
    assert ("against a base" in [modifier.reason for modifier in found]) == penalty
    assert bool(strike.stack_of(force(w, unit), attack, [])) == (not attack.part)


def test_10_6_a_base_is_bombed_with_no_targets_to_name():
    w = World("1810 Gwash A-6")
    act, order = Act(w.state, "allied", force(w, "A-6")), read(w, "bomb Red port")
    assert act.riders(order, act.read(order)) == ()


def test_10_6_an_f117_that_fires_something_else_makes_no_stealth_attack():
    plane = force(World("Home F-117"), "F-117")
    assert [attacks.is_stealthy(plane, kind, 1810) for kind in ("bomb", "ssm")] == [True, False]


def test_10_7_submarines_may_attack_one_boat_again_and_again():
    w = World("1010 Phila Cnole")
    assert [attacks.is_hunt(force(w, id), "asw") for id in ("Phila", "Cnole")] == [False, True]


def test_the_odds_of_a_torpedo_add_up_to_no_more_than_one():
    w = World("1010 Phila; 1011 Molny*").set("Phila", torpedo=99)
    [odds] = what_if(Words("torpedo Molny with Phila"), w, "allied")
    assert 0 < sum(ways / of for _, ways, of in odds.chances) <= 1


def test_11_1_the_odds_against_a_site_end_with_its_destruction():
    w = World("1010 Gwash A-6").set("A-6", bombing=300)
    [odds] = what_if(Words("bomb Red port with A-6"), w, "allied")
    assert [outcome for outcome, _, _ in odds.chances].count("destroyed") == 1


def test_only_the_enemy_s_bases_are_offered_as_targets_and_a_missile_is_never_split():
    w = World("1010 Prctn; 1012 Gremy* Rezky*")
    found = list(prospects(force(w, "Prctn")))
    assert not {210, 206, 214} & {prospect.hex for prospect in found}
    assert [prospect.most for prospect in found if prospect.verb == "ssm"] == [1]


def test_15_2_a_williwaw_is_worst_on_0_then_on_even_faces():
    w = World("Home F-16").run(lambda w: weather._williwaw(w, 210), dice={"williwaw": 1})
    assert scores(w) == (-3, -1, -2, -1, -2, -1, -2, -1, -2, -1)


def test_15_2_a_williwaw_s_two_hits_cannot_both_fall_on_one_of_two_units():
    w = World("Home F-16 F-15C").run(lambda w: weather._williwaw(w, 210), dice={"williwaw": 2})
    assert not w.asked, "with one hit each there is nothing to choose"


def test_16_1_an_aircraft_neither_replenishes_nor_fires_intensively():
    w = World("Home B-52G; 0211 Gremy*", "logistics")
    with pytest.raises(OrderError, match="not on your roster"):
        Replenish(w.state, "allied").sources(w["B-52G"], None)
    w.refuses("activate B-52G / ssm Gremy intensive B-52G", "16.2", cause="only vessels")


def test_16_2_a_ship_with_no_missile_fights_close_combat_with_guns_and_spends_no_box():
    w = World("1010 Rezky", "close-combat")
    assert weapons.usual_firer(w.state, "close", w["Rezky"]).ways == {"guns"}


def test_16_2_a_ship_out_of_missiles_is_not_among_those_able_to_fire():
    w = World("1010 Cnole Hoel", "logistics").spend("Hoel", "SSM")
    assert [firer.unit for firer in weapons.able(force(w, "Cnole", "Hoel"), "ssm")] == ["Cnole"]


def test_16_4_only_a_carrier_pays_for_bombs():
    assert weapons.bill(World("Home F-111E").state, "bomb", Firer("F-111E")) == {}


@pytest.mark.parametrize(("options", "burns"), [("logistics", 1), ("logistics slow-fuel-1", 0)])
def test_16_5_a_ship_that_has_not_moved_is_spared_only_by_the_option(options, burns):
    w = World("1010 Cnole", options, turn=3).run(fuel_phase)
    assert w.state.spent.get(("Cnole", "Fuel"), 0) == burns


def test_16_6_a_transfer_of_fuel_refills_nothing_else():
    w = World("Home Gwash", "logistics").spend("Gwash", "BOMB").spend("Gwash", "ASW")
    assert refill(w.state, Transfer("Gwash", "Home", Counter(fuel=1))) == {}


def test_19_2_a_boat_in_deep_mode_fires_no_ssm():
    w = World("1010 Phila; 1012 Gremy*", "deep-mode").put(deep={"Phila"})
    w.refuses("activate Phila / ssm Gremy", "19.2")


def test_20_3_return_fire_is_offered_in_each_way_and_its_firers_must_be_named():
    w = World("1010 Prctn", "close-combat logistics")
    texts = [offer.text for offer in Reply(w.state, "allied", force(w, "Prctn")).offers()]
    assert all(any(way in text for text in texts) for way in ("intensive", "maximum", "guns"))
    with pytest.raises(OrderError, match="missing"):
        read(w, "reply with", "soviet")


def test_20_3_a_stack_with_nothing_to_fire_does_not_reply():
    w = World("1010 FC3", "close-combat")
    assert Reply(w.state, "soviet", force(w, "FC3")).default() == ()


@pytest.mark.parametrize(("unit", "armed"), [("Phila", False), ("SJuan", True)])
def test_20_6_only_a_us_sn_with_asw_10_has_the_stand_off_weapon(unit, armed):
    assert bool(World(f"1010 {unit}", "standoff-asw").left(unit, "SOW")) == armed


@pytest.mark.parametrize(
    ("line", "names"), [("unload", 0), ("unload FC1", 1), ("drop A-6", 1), ("dock", 0)]
)
def test_21_0_which_deeds_name_their_units(line, names):
    w = World("1010 FC1 Gwash A-6")
    assert len(read(w, line).names) == names
    for wrong in ("drop", "dock FC1"):
        with pytest.raises(OrderError):
            read(w, wrong)


def test_4_1_nobody_is_moving_until_a_kind_is_named():
    w = World("1010 Cnole").put(active="allied")
    assert (w.state.mover, w.put(moving="air").state.mover) == ("", "allied")


def test_5_2_a_docked_ship_that_does_not_leave_its_hex_stays_docked():
    w = World("Home Cnole").do("activate Cnole / move to 0210")
    assert w.state.docked == {"Cnole"}


def test_6_2_a_stack_that_is_a_group_already_is_not_offered_as_one():
    w = World("1010+ Cnole Hoel; 1012 Tdale Leahy")
    assert SetUpGroups(w.state, "allied").loose() == (("Tdale", "Leahy"),)


@pytest.mark.parametrize("group", [False, True])
def test_6_2_reinforcements_form_a_group_only_if_the_scenario_says_so(group):
    w = World("1010 Cnole Hoel")
    w.state.change(["Cnole", "Hoel"], gone=UNPLACED)
    w.state.due |= dict.fromkeys(["Cnole", "Hoel"], Due(REINFORCEMENT, 2, group=group))
    assert bool(w.run(lambda step: arrive(step, Reinforce)).state.groups) == group


def test_7_4_coordination_is_not_added_to_an_attack_by_number():
    with pytest.raises(OrderError, match="use `shadow`"):
        read(World("1010 Cnole; 1011 Gremy*"), "ssm Gremy +1")


@pytest.mark.parametrize(("unit", "told"), [("P-3", True), ("F-16", False)])
def test_7_4_only_a_side_that_can_coordinate_is_told_how_to_shadow(unit, told):
    assert ("`shadow" in AllocateMissions(World(f"Home {unit}").state, "allied").prompt()) == told


def test_9_2_others_sends_the_spare_aircraft_after_the_best_targets():
    question = scouts("Home P-3 P-3; 1012 Rezky; 1014 Gremy", "P-3-1", "P-3-2")
    found = [question.add(read(question, f"detect Rezky{more}"), ()) for more in ("", " others")]
    assert [[pair.target for pair in each] for each in found] == [["Rezky"], ["Rezky", "Gremy"]]


def test_9_2_several_aircraft_may_search_for_one_submarine_but_not_mark_one_stack():
    question = scouts("Home P-3; 1012 Rezky; 1014 Zimin", "P-3")
    uses = [list(question.uses("P-3", question.state.units[id])) for id in ("Zimin", "Rezky")]
    assert uses[0] == [Use("P-3")] and len(uses[1]) == 2


def test_9_5_only_a_marker_can_be_lost():
    w = World("1010 Cnole* Hoel")
    w.run(lambda step: lose_contact(step, w.state.find("allied")))
    assert [event.units for event in w.log] == [("Cnole",)]


@pytest.mark.parametrize(("options", "seen"), [("", True), ("literal-shoals", False)])
def test_9_2_a_boat_in_the_baltic_s_shallows_is_detected(options, seen):
    w = World("1010 Phila", options, terrain={1010: "shallow"})
    w.state.zone = lambda hex: "BA"
    assert w.run(local_phase)["Phila"].detected == seen


def test_10_1_only_detected_stacks_are_offered_and_only_to_a_weapon_that_the_force_has():
    w = World("1010 Cnole; 1012 Gremy*; 1008 Rezky")
    assert [(p.verb, p.hex) for p in prospects(force(w, "Cnole"))] == [("ssm", 1012)]


def test_10_4_a_ship_with_no_anti_air_value_has_no_share_in_the_defense():
    w = World("1010 Cnole; 1012 Rezky* FC3*").do("activate Cnole / ssm Rezky", {"SSM": 2})
    assert [(s.unit, s.what) for s in w.events("Totalled")[0].shares] == [("Rezky", "Close")]


@pytest.mark.parametrize("water", ["restricted", "fjord"])
def test_10_6_bombing_ships_in_confined_water_adds_4(water):
    w = World("1012 Gwash A-6; 1012 Gremy*", terrain={1012: water})
    found = strike.attack_modifiers(force(w, "A-6"), declared(w, "A-6", "bomb Gremy"), "Gremy")
    assert [modifier.value for modifier in found] == [4]


def test_10_5_a_cruise_missile_that_meets_no_patrol_has_no_modifier():
    w = World("1010 Prctn")
    attack = declared(w, "Prctn", "cruise Red port")
    assert strike.attack_modifiers(force(w, "Prctn"), attack, "Red") == ()


def test_10_8_an_int_unit_that_carries_bombs_is_not_among_the_fighters():
    w = World("Home F-16")
    assert not wing_of(w.state, [w["F-16"]], force(w, "F-16")).fighters


@pytest.mark.parametrize(("options", "lacks"), [("", False), ("owner-picks-losses", True)])
def test_10_8_the_enemy_picks_air_losses_unless_the_option_says(options, lacks):
    assert bool(Kills.lacks(World("Home F-16", options).state)) == lacks


def test_12_2_a_ship_that_a_mine_sinks_goes_no_further():
    w = World("1010 Pgsus!").put(mines={1010: 4}).do("activate Pgsus / move to 1013", {"mines": 0})
    assert (w.hurt, w["Pgsus"].hex, w.events("Moved")) == ({"Pgsus": "sunk"}, 1010, [])


def test_20_1_one_unit_may_fly_at_reduced_range_beside_another_at_high_profile():
    w = World("Home F-111E F-111F", "air-range").put(moving="air")
    order = read(w, "activate F-111E F-111F reduced F-111E high F-111F")
    assert set(Activate(w.state, "allied").read(order).modes) == {"reduced", "high"}


def test_20_5_a_carrier_s_aircraft_drop_out_only_at_their_carrier():
    w = World("1010 Gwash A-6 AV-8", "joint-strikes")
    flight = force(w, "A-6", "AV-8")
    assert read_deed(flight, read(w, "drop A-6")).units == ("A-6",)
    flight.path.append((210, 0))
    with pytest.raises(OrderError, match="A-6 cannot land"):
        read_deed(flight, read(w, "drop A-6"))


def test_a_game_keeps_only_the_tables_of_its_own_map():
    kept = own_tables(TABLES, 'game = "third-fleet"\nmap = "pacific"')
    assert [name for name in kept if name.endswith("-hexes")] == ["pacific-hexes"]


def test_4_2_a_bomber_s_escort_is_an_interceptor_though_another_unit_has_more_anti_air():
    w = World("1010 Gwash A-6 F-14A E-2").set("E-2", anti_air=20)
    [first, *_] = Activate(w.state, "allied").variants(w.state.aboard("Gwash"))
    assert [name.typed for name in first.names] == ["A-6", "F-14A"]


def test_5_2_aircraft_are_not_barred_from_shoals():
    w = World("1010 Gwash A-6", terrain={1011: "shoal"})
    assert w.do("activate A-6 / move to 1011").events("Moved")


def test_5_4_an_air_unit_may_fly_on_turn_1_without_having_changed_airfield():
    assert World("Home F-16", turn=1).do("activate F-16 / move to 0211").events("Moved")


def test_7_4_the_first_ship_named_is_followed():
    w = World("1010 Gremy; 1011 Rezky")
    question = Follow(w.state, "allied", "P-3", [w["Gremy"]])
    assert question.read(names_of(["Gremy", "Rezky"])) == "Gremy"


def test_8_2_a_flight_that_is_on_its_way_home_is_not_asked_whether_to_press_on():
    w = World("1002 Gwash F-14A; 1010 Kiev MiG-23").on_cap("MiG-23")
    flight = force(w, "F-14A")
    flight.path.append((1009, 0))
    w.run(lambda step: meet_patrols(step, flight, homeward=True), "> engage")
    assert w.events("CapEngaged") and [q.kind for q in w.asked] == ["cap"]


def test_10_5_a_submarine_with_cruise_missiles_and_no_printed_value_is_able_to_fire_them():
    w = World("1010 Bars").set("Bars", cruise="")
    assert weapons.able(force(w, "Bars"), "cruise")


def test_10_6_flak_falls_on_a_bomber_that_is_firing_before_one_that_is_not():
    w = World("1012 Gwash AV-8 A-6; 1012 Gremy*").set("A-6", damaged_bombing=89)
    flight = force(w, "AV-8", "A-6")
    attack = attacks.declare(flight, read(w, "bomb Gremy with A-6"))
    w.run(
        lambda step: not strike.flak(step, flight, attack, [Shot("Gremy", 90)], 4), dice={"flak": 0}
    )
    assert w.hurt == {"A-6": "damaged"}


def test_16_2_each_ship_that_fires_nuclear_area_aa_spends_one_warhead():
    w = World("1010 Prctn*; 1012 Gremy", "logistics nuclear", turn=5)
    w.state.boxes["Prctn"]["N-AAA"] = 2
    w.do("activate Gremy / ssm Prctn / > aaa nuclear Prctn", {"SSM": 2})
    assert w.left("Prctn", "N-AAA") == 1


def test_16_5_with_slow_fuel_1_a_ship_that_moves_one_hex_burns_none():
    w = World("1010 Cnole", "logistics slow-fuel-1", turn=3).put(steamed={("Cnole", 3): 1})
    assert not w.run(fuel_phase).state.spent


def test_16_4_two_units_that_fire_in_one_attack_each_spend_their_carrier_s_salvo():
    w = World("1010 Gwash A-6 S-3")
    assert weapons.total_bill(w.state, "ssm", [Firer("A-6"), Firer("S-3")]) == {
        ("Gwash", "Salvo"): 2
    }
    w = World("1010 Gwash A-6 S-3", "shot-per-attack")
    assert weapons.total_bill(w.state, "ssm", [Firer("A-6"), Firer("S-3")]) == {
        ("Gwash", "Salvo"): 1
    }


def test_20_3_a_side_that_has_been_sunk_by_the_first_fire_makes_no_reply():
    w = World("1010 Pgsus!; 1011 Frunz*", "close-combat")
    w.do("activate Pgsus / close Frunz", {"Close Combat in": 6, "Close Combat on": 9})
    assert w.hurt == {"Pgsus": "sunk"}


def test_5_2_a_docked_ship_that_moves_is_docked_no_longer():
    assert not World("Home Cnole").do("activate Cnole / move to 0310").state.docked


def test_8_2_a_patrol_is_shown_all_the_rest_of_a_flight_s_move():
    w = World("1005 Gwash A-6; 1010 Kiev MiG-23").on_cap("MiG-23")
    w.do("activate A-6 / move path 1006 1007 1008")
    assert next(q for q in w.asked if q.kind == "cap").onward == [1007, 1008]


def test_10_1_an_attack_on_ships_names_its_targets_once_they_are_open():
    w = World("1010 Cnole; 1011 Gremy*")
    act, order = Act(w.state, "allied", force(w, "Cnole")), read(w, "ssm Gremy")
    assert act.riders(order, act.read(order)) == ("targets Gremy",)


def test_11_1_a_roll_against_a_ship_gives_her_defense():
    w = World("1010 Phila; 1011 Gremy*").do("activate Phila / torpedo Gremy", {"Torpedo on": 5})
    assert "against Defense 4" in w.outcomes()[-1]


def test_12_2_a_ship_cannot_stop_after_a_mine_in_a_hex_that_is_full():
    w = World("1010 Hoel; 1011" + " Cnole" * 12)
    ship = force(w, "Hoel")
    ship.path.append((1011, 0))
    w.run(lambda step: not _after_mines(step, ship, [(1012, 0)]))
    assert not w.asked


@pytest.mark.parametrize(
    ("first", "order"), [("allied", ["allied", "soviet"]), ("soviet", ["soviet", "allied"])]
)
def test_the_side_that_the_scenario_names_sets_up_first(first, order):
    w = World("1010 Cnole; 1020 Gremy", more=f'sets_up_first = "{first}"')
    w.state.change(["Cnole", "Gremy"], gone=UNPLACED)
    w.state.due |= dict.fromkeys(["Cnole", "Gremy"], Due(FREE, within=1))
    assert [question.side for question in w.run(lambda step: arrive(step, SetUp)).asked] == order


@pytest.mark.parametrize(
    ("modes", "tankers", "allowance"),
    [(("extended",), {}, 125), (("high",), {}, 125), ((), {"A-6": "KA-6"}, 150)],
)
def test_20_1_what_each_way_of_flying_adds_to_a_range_of_100(modes, tankers, allowance):
    w = World("1010 Gwash A-6 KA-6").set("A-6", move=100)
    assert allowance_of(w.state, Sortie(("A-6",), modes=modes, tankers=tankers)) == allowance


@pytest.mark.parametrize(("face", "hit"), [(0, True), (1, False), (2, True), (3, False)])
def test_10_6_flak_hits_on_an_even_face(face, hit):
    w = World("1012 Gwash A-6; 1012 Gremy*")
    flight, shots = force(w, "A-6"), [Shot("Gremy", 90)]
    attack = attacks.declare(flight, read(w, "bomb Gremy"))
    w.run(lambda step: not strike.flak(step, flight, attack, shots, 4), dice={"flak": face})
    assert bool(w.hurt) == hit


@pytest.mark.parametrize(("hex", "fires"), [(1008, True), (1007, False)])
def test_10_4_long_range_area_aa_reaches_two_hexes_from_a_missile_s_path(hex, fires):
    w = World(f"1009 Prctn; 1011 Rezky*; {hex} Frunz")  # The path starts in 1010.
    w.do("activate Prctn / ssm Rezky", {"SSM": 2})
    assert ("Frunz" in [share.unit for share in w.events("Totalled")[0].shares]) == fires


def test_10_3_torpedoes_are_offered_to_two_targets_at_most():
    w = World("1010 Phila; 1011 Gremy*")
    assert [p.most for p in prospects(force(w, "Phila")) if p.verb == "torpedo"] == [2]
