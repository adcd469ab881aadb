"""Each rule at the point where it begins or ceases to apply."""

import pytest
from msgspec.structs import replace

from pbem.core.errors import OrdersRefused
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.state import ESCORT, Mission
from pbem.rules.sixth_fleet.action.force import Activate, Force
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.advanced import straits, warheads
from pbem.rules.sixth_fleet.advanced.random_events import Satellites
from pbem.rules.sixth_fleet.advanced.refits import Relief
from pbem.rules.sixth_fleet.advanced.scoring import ARMISTICE, sea_denial
from pbem.rules.sixth_fleet.air.airfields import evicted, open_to
from pbem.rules.sixth_fleet.air.cap_combat import patrol_wing
from pbem.rules.sixth_fleet.air.missions import ReturnFromMissions
from pbem.rules.sixth_fleet.combat.damage import remove
from pbem.rules.sixth_fleet.combat.offers import prospects
from pbem.rules.sixth_fleet.combat.ordnance import Pay
from pbem.rules.sixth_fleet.combat.resolution import what_if
from pbem.rules.sixth_fleet.combat.weapons import Firer, reach_of, share
from pbem.rules.sixth_fleet.detection import Watch, lose_in_storm
from pbem.rules.sixth_fleet.mines import AssignHelicopters, Sweep
from pbem.rules.sixth_fleet.stakes import prize
from pbem.rules.sixth_fleet.values import base_close_aa
from pbem.rules.sixth_fleet.victory import score_of
from tests.sixth_fleet.harness import GAME, LOGISTICS, Battle, play, position

STORM = {"weather": {"CM": "storm"}}
NUCLEAR = {"options": ["logistics", "nuclear"], "turn": 5}


def flights(*hexes, side="us", **setting):
    state = replace(position(*hexes, **setting).state, moving="air")
    return [offer.text.removeprefix("activate ") for offer in Activate(state, side).offers()][:-1]


@pytest.mark.parametrize(
    ("hexes", "offered"),
    [
        (["US 1126 F16"], ["F16 as atk"]),
        (["US 1126 F14 F16 A7"], ["A7 F14", "A7", "F16 as atk"]),
        (["US 1126 P3 F14"], ["P3"]),
    ],
)
def test_4_3_a_strike_is_offered_of_attack_units_with_the_best_fighter(hexes, offered):
    assert flights(*hexes) == offered


def test_13_2_at_night_a_bomber_is_offered_only_if_it_has_missiles():
    assert flights("SO 0431 T22 S24", side="soviet", turn=3) == ["T22"]


@pytest.mark.parametrize(
    ("hexes", "side", "offered"),
    [("SO 0431 T22", "soviet", "T22 overfly"), ("US 1126 A7", "us", "A7")],
)
def test_22_2_only_a_soviet_flight_is_offered_to_overfly(hexes, side, offered):
    assert flights(hexes, side=side, advanced=9) == [offered]


def test_5_4_open_airfields_are_those_of_one_s_own_side():
    g = position("US 1126 F16", "IT 0626", "SO 0640 Kirov", rules='open_airfields = ["US"]')
    assert {1529, 431} & set(open_to(g.state, g["F16"])) == {1529}


@pytest.mark.parametrize(("order", "boxes"), [("first", ["coordination"]), ("only", [])])
def test_7_2_a_standing_order_bounces_other_boxes_unless_it_says_only(order, boxes):
    g = play(
        "US 1126 F16 Deyo",
        "SO 0431 I38",
        turn=1,
        us=f"standing bounce {order} mining; mission F16 interception CM",
        soviet="mission I38 coordination CM",
    )
    assert [roll.purpose.split()[2] for roll in g.rolled("10.8")] == boxes


def test_7_5_sparingly_uses_the_fewest_units_that_give_the_same_fates():
    us = "standing coordinate use 3 sparingly; mission P3 P3 P3 coordination CM"
    g = play("US 0626 Deyo", "US 1126 P3 P3 P3", "SO 0627 Kirov*", turn=1, us=us, result=9)
    assert g.us("activate Deyo; ssm Kirov").modifiers[-1] == 0


def test_8_4_a_patrol_that_is_destroyed_is_not_also_turned_back():
    g = play(
        "US 0626 Nimtz F14 A6",
        "SO 0630 Minsk* Y36",
        soviet="standing cap engage; cap Y36",
        air="1r/0",
    )
    g.us("activate F14 A6; bomb Minsk")
    assert (g.hurt["Y36"], g.events("CapTurnedBack")) == ("destroyed", [])


def test_9_2_a_search_spends_nothing_on_a_stack_that_is_marked_already():
    hexes = ("US 1126 P3 Deyo", "SO 0630 Kirov*", "SO 0631 Slava", "SO 0622 Lisa")
    g = play(*hexes, turn=1, us="mission P3 recon CM; detect Kirov Slava Lisa")
    assert g.detected == {"Kirov", "Slava", "Lisa"}


def test_9_2_a_search_with_others_may_name_a_hex_that_is_empty():
    g = play(
        "US 1126 P3 Deyo", "SO 2245 Kirov", turn=1, us="mission P3 recon CM; detect 0630 others"
    )
    assert not g.detected


def test_10_2_an_escort_is_no_reason_why_an_attack_has_fewer_points():
    g = play("US 1126 F16 A7", "SO 1128 Kirov*")
    with pytest.raises(OrdersRefused, match="90 are given") as refusal:
        g.us.send("activate F16 A7; bomb Kirov 90")
    assert "F16" not in refusal.value.errors[0].reason


def test_10_9_bombs_are_offered_on_a_base_at_the_very_limit_of_the_flight():
    def bases(move):
        g = position("US 0426 Nimtz F18", "SO 0431 T22", counters={"F18": {"move": move}})
        return [p.order.aims[0].name.typed for p in prospects(Force.alone(g.state, [g["F18"]]))]

    assert (bases(4), bases(5)) == ([], ["Benghazi"])


def test_12_1_a_fourth_mine_is_laid():
    us = "mission P3 mining CM; mine 0425"
    assert play("US 1126 P3 Deyo", turn=1, us=us, mines={425: 3}).state.mines == {425: 4}


@pytest.mark.parametrize(("face", "left"), [(1, 2), (2, 2), (3, 3), (4, 3), (5, 3), (6, 3)])
def test_12_4_helicopters_clear_a_mine_on_a_1_or_2(face, left):
    assert play("US 0626 Deyo", mines={1126: 3}, dice=[face]).state.mines == {1126: left}


def test_12_3_the_option_sweep_against_mines_clears_none_on_a_roll_of_the_mines():
    options = ["sweep-against-mines"]
    g = play("SO 0425 Murom Lysov", mines={425: 1}, dice=[1], options=options)
    assert g.state.mines == {425: 1}


@pytest.mark.parametrize(
    ("hexes", "rules", "helicopters", "sweepers"),
    [
        (["US 0626 Nimtz", "SO 0640 Murom"], "", "", ""),
        (["US 0626 Deyo", "SO 0640 Minsk"], "", "a US CV or AA", "a minesweeper"),
        (["US 0626 Nimtz", "SO 0640 Murom"], 'no_missions = ["mining"]', "mines", "mines"),
    ],
)
def test_12_0_help_says_what_a_game_lacks_for_sweeping(hexes, rules, helicopters, sweepers):
    state = position(*hexes, rules=rules).state
    assert (AssignHelicopters.lacks(state), Sweep.lacks(state)) == (helicopters, sweepers)


def test_14_1_an_assault_ship_may_start_with_an_air_unit():
    card = """
    game = "sixth-fleet"
    turns = 1
    victory = { standard = false, levels = [{ result = "Draw" }] }
    deploy = [
      { side = "us", at = 626, units = "Saipn" },
      { side = "us", at = "Saipn", units = "AV8" },
    ]
    """
    assert Battle(card)["AV8"].carrier == "Saipn"


@pytest.mark.parametrize(("plane", "role"), [("F16", " as strike"), ("A7", "")])
def test_18_4_a_strike_that_is_turned_back_has_spent_its_ordnance(plane, role):
    hexes = (f"US 1126 {plane}", "SO 1132 Minsk* Y36")
    g = play(*hexes, soviet="cap Y36", options=LOGISTICS, air="0/0r")
    assert g.us(f"activate {plane}{role}; bomb Minsk").spent == {"Sigonella AP": 1}


def test_18_4_a_patrol_aircraft_with_no_missile_to_fire_jettisons_none():
    hexes = ("US 1126 P3", "SO 1132 Minsk* Y36")
    g = play(*hexes, soviet="cap Y36", options=LOGISTICS, air="0/0r", rules='no_ssm = ["P3"]')
    assert (g.us("activate P3; move to 1131").engagements != [], g.spent) == (True, {})


def test_18_2_a_ship_that_is_out_of_its_first_missile_still_hunts_submarines():
    g = play("US 0626 Deyo", "SO 0627 Sumy*", options=LOGISTICS, spent={"Deyo": {"SSM": 4}})
    assert g.us("activate Deyo; asw Sumy").shots == [{"Sumy": 9}]


def test_18_7_a_base_is_not_frozen_with_the_ship_that_it_supplies():
    options, spent = ["logistics", "freeze-suppliers"], {"Deyo": {"SSM": 1}}
    g = play("US 1126 Deyo Kidd", options=options, spent=spent, us="replenish Deyo")
    assert g.state.replenished == {"Deyo"}


def test_19_1_a_soviet_diesel_boat_with_a_long_missile_has_a_nuclear_one():
    assert warheads.capable(position("SO 0640 Rzhev")["Rzhev"], "ssm")


def test_19_2_a_nuclear_bomber_that_flak_destroys_holds_no_points_on_its_target():
    hexes = ("US 0626 Nimtz F18! A7", "SO 0630 Kirov* Slava*")
    g = play(*hexes, shield=5, us="standing lose first F18", **NUCLEAR)
    g.us("activate F18 A7; bomb Slava 1, Kirov nuclear F18")
    assert (g.hurt["F18"], g.shots[-1]) == ("destroyed", {"Slava": 1, "Kirov": 39})


def test_19_1_each_nuclear_strike_from_one_base_needs_a_box_that_is_left():
    spent = {"Benghazi": {"AP": position("SO 0431 T22", **NUCLEAR).left("Benghazi", "AP") - 1}}
    g = play("US 0426 Deyo*", "SO 0431 T22 T26", first="soviet", spent=spent, **NUCLEAR)
    g.soviet.refused("activate T22; ssm Deyo nuclear; activate T26; ssm Deyo nuclear", "19.1")


@pytest.mark.parametrize(("turn", "seen"), [(3, True), (4, False)])
def test_20_6_tattletales_last_for_three_turns(turn, seen):
    g = position("US 0626 Deyo*", advanced=9, options=["tattletales"], turn=turn, state=STORM)
    lose_in_storm(Step(g.match.game, g.state), [g["Deyo"]])
    assert g["Deyo"].detected == seen


def test_20_7_a_ship_with_no_fuel_gets_no_high_speed():
    options, spent = ["logistics", "high-speed"], {"Deyo": {"Fuel": 6}}
    play("US 0626 Deyo", options=options, spent=spent).us.refused("activate Deyo fast", "20.7")


def test_22_2_a_flight_out_of_range_is_told_that_it_goes_round_neutrals():
    g = play("US 1126 F16 Deyo", advanced=9)
    g.us.refused("activate F16; move to 0646", "5.1", "without `overfly`")
    with pytest.raises(OrdersRefused, match="hexes away") as refusal:
        g.us.send("activate Deyo; move to 0640")
    assert "overfly" not in str(refusal.value)


def test_16_1_a_ship_in_a_storm_has_no_zone_and_no_asw():
    watch = Watch(position("US 0626 Deyo", state=STORM).state, "us")
    assert (watch.sees("surface", 627), watch.asw(626)) == (False, 0)


def test_15_2_the_kind_that_must_stay_afloat_is_worth_3_more_in_default_choices():
    card = """
    game = "sixth-fleet"
    turns = 1
    victory = { last_afloat = "submarine", levels = [{ result = "Draw" }] }
    deploy = [{ side = "us", at = 626, units = ["Drum", "Deyo"] }]
    """
    g = Battle(card)
    assert [int(prize(g.state, g[id])) for id in ("Drum", "Deyo")] == [3, 0]


def test_4_3_a_strike_is_offered_with_one_jammer_however_many_there_are():
    assert flights("US 0626 Nimtz A6 EA6 EA6")[0] == "A6 EA6-1"


def test_5_2_a_scenario_that_keeps_submarines_out_of_bases_lets_ships_in():
    g = play("US 1026 Deyo Drum", rules="submarines_enter_bases = false")
    g.us.refused("activate Drum; move to 1126", "5.5")
    assert g.us("activate Deyo; move to 1126")["Deyo"].hex == 1126


def test_5_4_a_flight_that_cap_destroys_on_its_way_home_does_not_land():
    soviet = "standing cap ask; cap Y36"
    g = play("US 0626 Nimtz AV8", "SO 0632 Minsk Y36", soviet=soviet, air="0/1")
    g.us("activate AV8; move to 0629; halt").soviet("decline")
    g.soviet("decline").soviet("engage")
    assert (g.hurt, g.events("Landed")) == ({"AV8": "destroyed"}, [])


def test_5_4_only_a_sunk_carrier_s_aircraft_come_back():
    g = play("US 0626 Nimtz F14", us="cap F14", advanced=9, options=["long"])
    remove(Step(g.match.game, g.state), [g["Nimtz"]], "removed")
    assert g.hurt == {"Nimtz": "removed", "F14": "removed"}


def test_9_2_the_option_single_hex_asw_still_pools_for_a_boat_that_is_still():
    g = position("SO 0625 Lisa", "SO 0627 Skory", options=["single-hex-asw"])
    assert Watch(g.state, "soviet").sees("submarine", 626)


def test_9_4_a_detected_ship_in_another_hex_does_not_open_this_one_to_attack():
    g = play("US 0626 Deyo", "SO 0627 Kirov", "SO 0628 Slava*")
    g.us.refused("activate Deyo; ssm 0627 Slava", "9.4", "Kirov is not detected")


def test_10_5_the_odds_of_bombing_count_the_defenders():
    def odds(kirov):
        g = position("US 0626 Nimtz A6", "SO 0630 Kirov*", book=True, counters={"Kirov": kirov})
        return what_if(Words("bomb Kirov with A6"), Step(g.match.game, g.state), "us")

    assert odds({"area_aa": 0, "close_aa": 0}) != odds({"area_aa": 20})


@pytest.mark.parametrize(
    ("rules", "verbs"),
    [("", {"ssm", "cruise", "gunnery"}), ("no_base_attacks = true", set())],
)
def test_10_9_the_weapons_that_are_offered_a_base(rules, verbs):
    g = position("US 0429 Deyo", "SO 0431 T22", rules=rules, options=["cruise"])
    found = list(prospects(Force.alone(g.state, [g["Deyo"]])))
    assert {(p.verb, "cruise" in p.order.clauses) for p in found} == {
        (verb, verb == "cruise") for verb in verbs
    }


def test_12_3_the_option_sweep_against_mines_clears_one_on_a_roll_of_the_sweepers():
    options = ["sweep-against-mines"]
    g = play("SO 0425 Murom Lysov", mines={425: 4}, dice=[2], options=options)
    assert g.state.mines == {425: 3}


def test_15_0_a_unit_that_has_unloaded_or_is_yet_to_come_scores_nothing():
    g = position("US 0626 Bobo", units={"Bobo": {"gone": "unloaded"}})
    assert score_of(g.state, "soviet") == 0


def test_17_2_the_av8_has_its_strip_only_while_it_is_based_there():
    g = position("US 1126 AV8", state={"landed": {"Saipn": 1025}})
    assert not g.state.has_strip(g["AV8"])


def test_17_3_an_escort_is_not_asked_where_it_returns():
    missions = {"F16": Mission(ESCORT, "CM", "CM", done=True)}
    assert not ReturnFromMissions(
        position("US 1126 F16", state={"missions": missions}).state, "us"
    ).bases()


def test_19_1_a_nuclear_strike_arms_the_segment_s_other_strikes_from_its_base():
    g = play("US 0426 Deyo* Kidd*", "SO 0431 T22 T26", first="soviet", **NUCLEAR)
    g.soviet("activate T22; ssm Deyo nuclear; activate T26; ssm Kidd")
    assert g.spent["Benghazi AP"] == 1


def test_19_1_a_base_that_has_spent_its_last_box_this_segment_has_one_nuclear_strike():
    spent = {"Benghazi": {"AP": position("SO 0431 T22", **NUCLEAR).left("Benghazi", "AP") - 1}}
    g = play("US 0426 Deyo*", "SO 0431 T22 T26 S24", first="soviet", spent=spent, **NUCLEAR)
    g.soviet.refused("activate S24; bomb Deyo; activate T22 T26; ssm Deyo nuclear", "19.2")


@pytest.mark.parametrize(("plane", "fighters"), [("F16", ("F16",)), ("A7", ())])
def test_19_5_a_fighter_leaves_its_closed_base_as_an_interceptor(plane, fighters):
    g = play(f"US 1126 {plane}", advanced=9, state={"closed": {1126}}).us("segment air")
    assert g.events("Activated")[0].fighters == fighters


def test_20_5_a_submarine_s_mine_can_be_swept_where_no_aircraft_may_mine():
    g = position("SO 0640 Murom", rules='no_missions = ["mining"]', options=["submarine-mines"])
    assert not Sweep.lacks(g.state)


def test_20_5_a_ranked_list_lays_one_mine_which_may_be_the_fourth():
    hexes, setting = ("US 0626 Deyo", "SO 1026 Sumy"), {"turn": 4, "options": ["submarine-mines"]}
    g = play(
        *hexes,
        soviet="seamine 1025 or 1126",
        mines={1025: 3},
        faces={"20.5": 1, "12.4": 6},
        **setting,
    )
    assert g.state.mines == {1025: 4}


@pytest.mark.parametrize(("ally", "room"), [("MO 0626", True), ("IT 0626", False)])
def test_22_2_the_us_may_hold_a_fourth_hex_at_gibraltar_with_morocco(ally, room):
    g = position("US 1403 Deyo", "US 1503 Kidd", "US 1505 Voge", "US 1603 Texas", ally, advanced=9)
    assert (straits.crowd(g.state, "us", g.state.fleet("us").standing, 1403) is None) == room


def test_22_2_closed_straits_are_not_blamed_for_a_zone_that_the_scenario_bars():
    g = play("US 1538 Deyo", "tu 0626", advanced=9, rules='barred_zones = ["EM"]')
    g.us.refused("activate Deyo; move to 0645", "5.5", "this scenario bars")


def test_22_2_a_flight_that_could_not_land_is_told_that_it_goes_round_neutrals():
    g = play("US 1126 F16", advanced=9)
    g.us.refused("activate F16; move to 0638", "5.4", "without `overfly`")


def test_22_6_a_task_force_denies_the_sea_where_its_first_ship_is():
    state = {"groups": {1: ("Kirov", "Slava")}}
    g = position("SO 0626 Kirov", "SO 0431 Slava", advanced=9, state=state)
    assert sea_denial(g.state, ARMISTICE) > 0


def test_22_3_a_ship_is_offered_a_spare_and_not_one_that_is_in_play():
    setting = {"counters": {"Kidd": {"defense": 20}}, "advanced": 9, "faces": {"22.2": 4}}
    g = position("US 0626 Deyo Kidd", options=["optional-deployment"], turn=1, **setting)
    offers = [offer.text.split() for offer in g.run().match.questions["us"].offers()]
    assert [bool(g[words[1]].gone) for words in offers if "for" in words] == [True, True]


def test_4_3_a_stack_of_damaged_ships_is_offered_whole():
    state = replace(position("US 0626 Deyo! Kidd!").state, moving="surface")
    assert [offer.text for offer in Activate(state, "us").offers()] == [
        "activate Deyo Kidd",
        "done",
    ]


def test_9_2_a_search_by_a_unit_that_is_elsewhere_says_so():
    us = "mission P3 recon CM; mission S3 recon TY; detect Kirov with S3"
    position("US 1126 P3 S3", "SO 0630 Kirov", turn=1).us.refused(us, "9.2", "S3 is not searching")


def test_10_9_a_hit_on_a_base_with_no_aircraft_costs_it_none():
    g = play("US 0429 Deyo", "SO 0640 Kirov", result=6).us("activate Deyo; ssm Benghazi")
    assert (g.state.raids, g.hurt) == (["Benghazi"], {})


def test_16_1_a_storm_takes_no_marker_from_a_ship_that_has_none():
    g = position("US 0626 Deyo", state=STORM)
    step, events = Step(g.match.game, g.state), []
    step.record = events.append
    lose_in_storm(step, [g["Deyo"]])
    assert not events


def test_16_3_satellites_mark_no_more_than_the_roll_gives():
    state = position("US 0626 Deyo", "SO 0630 Kirov", "SO 0632 Slava", "SO 0634 Lisa").state
    assert len(Satellites(state, "us", 2).default()) == 2


def test_17_2_the_av8_on_its_strip_has_no_choice_of_base():
    state = {"landed": {"Saipn": 1126}, "missions": {"AV8": Mission("reconnaissance", "CM", "CM")}}
    question = ReturnFromMissions(position("US 1126 AV8", state=state).state, "us")
    assert question.bases() == {"AV8": []}


@pytest.mark.parametrize(
    ("unit", "firer", "kind", "points"),
    [
        ("Texas!", {"cruise": True}, "ssm", 40),
        ("Texas", {"intensive": True}, "ssm", 12),
        ("S3", {"light": True}, "asw", 7),
        ("A6", {"light": True}, "bomb", 25),
    ],
)
def test_10_2_the_value_of_each_way_of_firing(unit, firer, kind, points):
    id = unit.rstrip("!")
    assert share(kind, position(f"US 1126 {unit}")[id], Firer(id, **firer)).points == points


def test_19_1_an_assault_ship_s_aircraft_have_no_nuclear_box():
    g = position("US 0626 Saipn", "US 1126 A6", units={"A6": {"carrier": "Saipn"}}, **NUCLEAR)
    assert not warheads.unfired(g.state, "Saipn", "ORD")


def test_20_1_a_cruise_missile_is_not_offered_a_ship():
    g = position("US 0626 Deyo", "SO 0628 Kirov*", options=["cruise"])
    found = prospects(Force.alone(g.state, [g["Deyo"]]))
    assert {p.verb for p in found if "Kirov" in p.stakes} == {"ssm", "gunnery"}


@pytest.mark.parametrize(("payers", "moot"), [(["Naples"], True), (["Naples", "Rota"], False)])
def test_20_9_the_payer_is_chosen_if_two_bases_can_pay(payers, moot):
    question = Pay(position(advanced=9, options=["allied-bases"]).state, "us", payers)
    assert (question.moot(), question.follow((626, 1726))) == (moot, "Naples")
    assert Pay.lacks(question.state) == "the logistics option"


def test_21_1_a_passage_is_made_once():
    rules = 'passages = [{ unit = "Deyo", zone = "CM", turn = 9 }]'
    g = play("US 0626 Deyo", rules=rules).us("activate Deyo; move to 0629")
    assert len(g.events("PassageMade")) == 1


def test_22_4_nobody_is_asked_to_substitute_when_nothing_is_due():
    state = position("US 0626 Deyo", advanced=9, options=["optional-deployment"]).state
    assert Relief(state, "us").moot()


def test_4_3_with_no_fighter_a_strike_is_offered_at_its_largest_first():
    assert flights("US 0626 Nimtz A6 A6 A6 A6")[0] == "A6-1 A6-2 A6-3 A6-4"


def test_5_5_a_ship_goes_round_a_barred_zone_or_not_at_all():
    g = position("US 0626 Deyo", rules='barred_zones = ["EM"]', counters={"Deyo": {"move": 20}})
    reach = Passage(Force.alone(g.state, [g["Deyo"]])).reachable()
    assert "EM" not in {g.state.zone(hex) for hex, _ in reach}


@pytest.mark.parametrize(("plane", "reach"), [("A6", (2, -1)), ("S3", (-1, 0))])
def test_8_2_a_flight_threatens_ships_and_submarines_by_different_weapons(plane, reach):
    g = position(f"US 0626 Nimtz {plane}")
    force = Force.alone(g.state, [g[plane]])
    assert (reach_of(force), reach_of(force, submarines=True)) == reach


@pytest.mark.parametrize(("range", "shares"), [(1, [9]), (4, [9, -7])])
def test_8_2_a_carrier_s_patrol_shows_what_its_range_costs(range, shares):
    g = position("US 0626 Nimtz F14")
    wing = patrol_wing(g.state, [g["F14"]], range, False)
    assert [share.points for share in wing.shares] == shares


def test_9_2_a_scout_that_is_searching_the_zone_is_told_the_true_reason():
    us = "mission F16 recon CM; detect Sumy with F16"
    position("US 1126 F16", "SO 0630 Sumy", turn=1).us.refused(us, "9.2", "cannot find submarines")


def test_10_9_a_base_with_no_close_aa_has_none():
    base = Base("Port", 626, "US", {"close_aa": ""})
    assert base_close_aa(position().state, base) == 0


def test_12_4_the_helicopters_are_assigned_once():
    g = position("US 0626 Nimtz", advanced=9, turn=4, state={"helicopters": "Nimtz"}).begin()
    assert not g.events("HelicoptersAssigned")


@pytest.mark.parametrize(("order", "most"), [("drop Malta", 0), ("drop Malta 1", 1)])
def test_17_3_a_drop_is_of_all_the_markers_or_of_as_few_as_one(order, most):
    assert GAME.language.parse(order, position(advanced=9).state, "us").most == most


def test_20_1_an_undamaged_ship_s_cruise_missile_has_50_points_by_the_rule():
    found = share("ssm", position("US 0626 Texas")["Texas"], Firer("Texas", cruise=True))
    assert (found.points, found.stand_in) == (50, False)


def test_20_2_the_b_52_brings_a_reinforcement_phase_only_in_the_morning():
    g = play("US 0626 Deyo", options=["b52"], faces={"20.2": 6}).skip_to(5)
    assert [turn for turn in (3, 4, 5) if "Reinforcement" in g.phases(turn)] == [4]


def test_20_4_burke_is_no_spare_without_its_option():
    assert "Burke" not in position(advanced=9, options=["optional-deployment"]).state.units


def test_18_7_soviet_aircraft_must_leave_annaba_once_algeria_joins_the_us():
    g = position("SO 1218 T22", "AL 0626", advanced=9)
    assert evicted(g.state, g["T22"])
