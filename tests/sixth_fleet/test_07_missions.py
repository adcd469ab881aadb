"""7.0 Strategic Air Missions."""

import pytest

from pbem.rules.fleet.state import Mission
from pbem.rules.sixth_fleet.air.missions import AllocateMissions, ReturnFromMissions
from tests.sixth_fleet.harness import GAME, play, position

HUNT = ("US 0626 Deyo", "US 1126 P3 P3 P3 P3", "SO 0627 Sumy* Perm*")


def flying(g):
    return {id for id, mission in g.state.missions.items() if not mission.done}


def skies(us, soviet, **setting):
    """The US has interceptors in the Central Mediterranean, and the Soviet has everything."""
    hexes = ("US 1126 F14 F16 P3", "SO 0431 M23 M23 T95 I38 T26 Kirov")
    return play(*hexes, turn=1, us=us, soviet=soviet, **setting)


def test_7_0_and_7_6_a_mission_takes_the_whole_day():
    g = play("US 1126 F14 P3", turn=1, us="mission F14 recon CM")
    for turn in (1, 2, 3):
        g.skip_to(turn).us.refused("activate F14", "7.0")
    assert g.skip_to(4).wait_for("us").us("activate F14; land at Naples")["F14"].hex == 1726


def test_7_1_type_limits_the_mission_and_damage_does_not():
    g = position("SO 0431 M23! T26 T95 I38", turn=1)
    g.soviet.refused("mission M23 mining CM", "7.1")
    g.soviet.refused("mission T95 interception CM", "7.1")
    orders = {"M23": "interception", "T26": "mining", "T95": "recon", "I38": "coordination"}
    g.begin(soviet="".join(f"mission {id} {kind} CM;" for id, kind in orders.items()))
    assert set(g.state.missions) == set(orders)


def test_7_1_allocation_is_secret_until_both_are_in():
    g = position("US 1126 P3 Deyo", "SO 0431 T95", turn=1).run().us("mission P3 coordination CM")
    assert "P3" not in repr([event for _, event in g.match.visible("soviet", after=1)])
    assert set(g.soviet("mission T95 recon CM").state.missions) == {"P3", "T95"}


@pytest.mark.parametrize(
    ("allowance", "reached", "beyond"),
    [
        (19, "BS", "AG"),
        (20, "AG", "AD"),
        (39, "AG", "AD"),
        (40, "AD", "TY"),
        (59, "AD", "TY"),
        (60, "TY", "AT"),
        (120, "TY", "AT"),
    ],
)
def test_7_1_range_in_zones(allowance, reached, beyond):
    g = position("SO 2245 T95 Kirov", turn=1, counters={"T95": {"move": allowance}})
    g.soviet.refused(f"mission T95 recon {beyond}", "7.1")
    assert g.begin(soviet=f"mission T95 recon {reached}").state.missions["T95"].zone == reached


def test_7_1_range_counts_from_the_carrier():
    g = position("US 0640 Nimtz A7", turn=1)
    g.us.refused("mission A7 recon CM", "7.1")
    assert g.begin("mission A7 recon EM").state.missions["A7"].zone == "EM"


@pytest.mark.parametrize("zone", ["AD", "CM", "EM", "BS", "AG"])
def test_7_1_the_example_of_sending_units_on_missions(zone):
    g = position("GR 0835 A7 RF4 Elli", turn=1)
    for order in ("A7 recon CM", "A7 coordination AG", "A7 mining AG", "RF4 recon TY"):
        g.us.refused(f"mission {order}", "7.1")
    g.us.refused("mission RF4 mining AG", "7.1")
    g.begin(f"mission A7 interception AG; mission RF4 recon {zone}")
    assert [mission.zone for mission in g.state.missions.values()] == ["AG", zone]


def test_7_1_and_7_2_the_example_of_interception_and_bounce():
    g = play(
        "US 1037 Nimtz F14",
        "GR 0835 A7",
        "SO 2245 S24 T95 T26",
        turn=1,
        us="mission F14 A7 interception AG; standing bounce ask",
        soviet="mission S24 interception AG; mission T95 recon AG; mission T26 mining AG",
        dice=[2, 3],
        air="0/0r",
        counters={"A7": {"anti_air": 3}, "S24": {"anti_air": 6}},
    )
    assert g.totals == [9 + 3, 6]
    assert g.state.missions["S24"].done
    g.us.refused("bounce recon with F14 A7", "")
    g.us("bounce recon with A7").us("bounce mining")
    assert (g.totals[2:], flying(g)) == ([3, 1, 9, 1], set())


def test_7_2_and_10_8_interceptors_in_one_zone_fight_once():
    for die, totals in ((2, [9, 12]), (3, [12, 9])):
        g = skies("mission F14 interception CM", "mission M23 M23 interception CM", dice=[die, 1])
        assert g.totals == totals
    assert not skies("mission F14 interception TY", "mission M23 interception CM").rolls


def test_7_2_interceptors_turned_back_do_not_bounce():
    soviet = "mission M23 interception CM; mission T95 recon CM"
    g = skies("mission F14 interception CM", soviet, air="0r/0", dice=[2, 1])
    assert g.answers("bounce") == []


def test_7_2_and_10_8_each_interceptor_bounces_a_whole_box_alone():
    g = skies("mission F14 F16 interception CM", "mission T95 I38 coordination CM")
    assert g.totals == [9, 2, 8, 2]
    assert flying(g) == {"T95", "I38"}


def test_7_2_only_the_bounced_lose_steps():
    g = skies("mission F14 F16 interception CM", "mission I38 coordination CM", air="2r/1r")
    assert (g.hurt, flying(g), len(g.rolls)) == ({"I38": "damaged"}, set(), 1)


def test_7_3_and_12_0_each_miner_lays_one_mine_on_a_coast_of_its_zone():
    g = play("US 0425 Deyo", "SO 0431 T26 T26", turn=1, soviet="mission T26 T26 mining CM")
    g.soviet.refused("mine 0626", "12.0")
    g.soviet.refused("mine Naples", "12.1")
    g.soviet.refused("mine 0425; mine 0425; mine 0425", "12.1")
    g.soviet("mine 0425; mine Taranto")
    assert (g.state.mines, flying(g)) == ({425: 1, 1529: 1}, set())


def test_7_4_reconnaissance_goes_home_after_detection():
    g = skies("mission P3 recon CM", "")
    assert (g.detected, flying(g)) == ({"Kirov"}, set())


def test_7_5_coordination_adds_one_each_and_goes_home():
    g = play(*HUNT, turn=1, us="mission P3 x3 coordination CM; mission P3 coordination TY")
    assert g.us("activate Deyo; asw Sumy +2").modifiers == [2]
    assert len(flying(g)) == 2
    assert g.skip_to(3).us("activate Deyo; asw Sumy +3").modifiers == [2, 1]


def test_7_5_three_to_a_combat():
    g = play(*HUNT, turn=1, us="mission P3 x4 coordination CM; standing coordinate use 4")
    g.us.refused("activate Deyo; asw Sumy +4", "10.1")
    assert g.us("activate Deyo; asw Sumy 5, Perm 4").modifiers == [3, 0]


def test_7_5_coordination_is_no_help_in_the_air():
    us = "mission F14 interception CM; mission P3 coordination CM; standing coordinate use 3"
    g = skies(us, "mission T95 recon CM")
    assert (g.modifiers, flying(g)) == ([0], {"P3"})


def test_7_6_the_example_of_returning_from_missions():
    us = "mission P3 mining AG; mine Athens; standing return ask"
    g = play("US 1726 P3", "US 1524 Nimtz", turn=1, us=us).wait_for("us", "return")
    g.us.refused("return P3 to Rota", "7.6")
    g.us.refused("return P3 to Cagliari", "7.6")
    g.us.refused("return P3 to 1524", "7.6")
    assert g.us("return P3 to Maddalena")["P3"].base == 1821


def test_7_6_carrier_aircraft_find_their_carrier_in_another_zone():
    g = play("US 0635 Nimtz F14", turn=1, us="mission F14 recon CM")
    assert g.us("activate Nimtz; move to 0638").skip_to(4)["F14"].hex == 638
    assert g.state.missions == {}


def test_7_1_with_no_bomber_mining_only_patrol_aircraft_lay_mines():
    hexes = ("SO 0431 T26 T95",)
    position(*hexes, turn=1).soviet.send("mission T26 mining CM")
    g = position(*hexes, turn=1, options=["no-bomber-mining"])
    g.soviet.refused("mission T26 mining CM", "7.1")
    g.soviet.send("mission T95 mining CM")


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("mission F14 recon CM; mission F14 interception CM", "already has a mission"),
        ("mission Deyo recon CM", "not an air unit"),
    ],
)
def test_7_1_one_mission_each_and_for_air_units_only(orders, cause):
    position("US 1126 F14 Deyo", turn=1).us.refused(orders, "7.1", cause)


@pytest.mark.parametrize("rules", ['no_missions = ["mining"]', 'barred_zones = ["CM"]'])
def test_7_1_and_5_5_a_scenario_bars_a_mission_or_a_zone(rules):
    g = position("US 1126 P3 Deyo", turn=1, rules=rules)
    g.us.refused("mission P3 mining CM", "5.5")
    assert g.begin("mission P3 coordination TY").state.missions["P3"].zone == "TY"


def test_7_2_a_bounce_names_a_box_with_units_in_it_and_an_interceptor_of_the_zone():
    us = "mission F14 interception CM; mission F16 interception TY; standing bounce ask"
    g = skies(us, "mission T95 recon CM; mission I38 coordination EM")
    g.us.refused("bounce coordination", "7.2", "no coordination to bounce")
    g.us.refused("bounce recon with F16", "7.2", "F16 is not an interceptor")
    assert g.us("bounce none").rolls == []


def test_7_2_and_10_2_an_atk_unit_that_is_bounced_has_anti_air_1():
    g = play(
        "US 1126 F14",
        "SO 0431 S24",
        turn=1,
        us="mission F14 interception CM",
        soviet="mission S24 recon CM",
    )
    assert g.totals == [9, 1]


@pytest.mark.parametrize(("plane", "totals"), [("F14", [9, 1]), ("F16", [8, 1])])
def test_7_2_a_standing_order_can_be_for_one_interceptor(plane, totals):
    us = f"mission {plane} interception CM; standing bounce F14 F16 only mining"
    assert skies(us, "mission T95 recon CM").totals == []
    assert skies(us, "mission T26 mining CM; mine none").totals == totals


def test_7_5_no_more_units_help_than_are_there():
    g = play(*HUNT, turn=1, us="mission P3 x2 coordination CM; standing coordinate ask")
    g.us("activate Deyo; asw Sumy").us.refused("coordinate 3", "7.5", "only 2 can help")


def test_7_5_a_bonus_in_the_order_comes_before_the_standing_one():
    g = play(*HUNT, turn=1, us="mission P3 x3 coordination CM; standing coordinate use 3")
    assert g.us("activate Deyo; asw Sumy +1").modifiers == [1]


def test_7_5_and_10_1_the_limit_of_three_is_for_all_targets_together():
    g = play(*HUNT, turn=1, us="mission P3 x4 coordination CM")
    g.us.refused("activate Deyo; asw Sumy 5 +2, Perm 4 +2", "10.1", "at most three")


def test_7_6_only_a_land_based_unit_on_a_mission_picks_a_base_and_only_once():
    us = "mission P3-1 F14 recon TY; standing return ask"
    g = play("US 1726 P3 P3", "US 1524 Nimtz F14", turn=1, us=us).wait_for("us", "return")
    for order in ("P3-2 to Gaeta", "F14 to Gaeta", "P3-1 to Gaeta; return P3-1 to Maddalena"):
        g.us.refused(f"return {order}", "7.6", "not due back")


def test_7_2_a_standing_bounce_ranks_every_mission_that_it_names_and_needs_one():
    g = position("US 1126 F14", turn=1)
    order = GAME.language.standing("bounce only mining coordination", g.state, "us")
    assert order.policy == ("mining", "coordination")
    g.us.refused("standing bounce only", "", "a mission")


@pytest.mark.parametrize(
    ("enemies", "asw", "zones"),
    [
        (["SO 0626 Kirov"], "", ["CM"]),
        (["SO 0626 Sumy"], "6", ["CM"]),
        (["SO 0626 Sumy"], "", []),
        (["SO 0626 Kirov*"], "6", []),
        (["SO 0626 Svir", "SO 1724 Kirov Minsk"], "6", ["TY"]),
    ],
)
def test_7_3_a_scout_is_suggested_for_the_worst_unseen_enemy_that_it_can_find(enemies, asw, zones):
    counters = {"P3": {"type": "RCN", "asw": asw}}
    state = position("US 1126 P3 F14", *enemies, turn=1, counters=counters).state
    assert [(f.unit, f.zone) for f in AllocateMissions(state, "us").scouting()] == [
        ("P3", z) for z in zones
    ]


def test_7_6_a_side_chooses_bases_only_for_its_own_units():
    missions = dict.fromkeys(("P3", "T22"), Mission("reconnaissance", "CM", "CM"))
    state = position("US 1126 P3", "SO 0431 T22", state={"missions": missions}).state
    assert list(ReturnFromMissions(state, "us").bases()) == ["P3"]
