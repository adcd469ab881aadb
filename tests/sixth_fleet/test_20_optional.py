"""20.0 Optional Rules, and the options for other readings of a ruling."""

import pytest

from pbem import Refused
from pbem.core.step import Step
from pbem.rules.fleet.state import UNPLACED
from pbem.rules.sixth_fleet.advanced.neutrality import roll_alignment
from pbem.rules.sixth_fleet.air.airfields import open_to
from tests.sixth_fleet.harness import GAME, play, position, scenario

CRUISE, RANGE = {"options": ["cruise", "logistics"]}, {"options": ["long-range", "logistics"]}


def test_20_0_each_needs_its_option():
    g = play("US 0626 Texas Nimtz A6")
    g.us.refused("activate Texas; cruise Benghazi", "20.1")
    g.us.refused("activate Texas fast", "20.7")
    g.us.refused("activate A6 extended", "20.8")


@pytest.mark.parametrize(
    ("number", "options", "cause"),
    [
        (5, ["long"], "advanced game"),
        (5, ["tattletales"], "advanced game"),
        (5, ["high-speed"], "needs logistics"),
        (6, ["printed-lemnos"], "scenario 5"),
        (6, ["b52"], "Rota"),
        (9, ["short", "long"], "only one"),
        (9, ["low", "high"], "only one"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(number, options, cause):
    with pytest.raises(Refused, match=cause):
        scenario(number, options=options)


def test_20_1_cruise_missiles():
    g = play("US 0626 Texas Deyo! Calif", "SO 0627 Lisa*", **CRUISE)
    g.us.refused("activate Calif; cruise Benghazi", "20.1")
    g.us.refused("activate Texas; cruise Lisa", "20.1")
    g.us.refused("activate Texas; cruise Sevastopol", "10.4")
    g.us.refused("activate Texas; cruise Benghazi; ssm Lisa", "4.4")
    g.us("activate Texas Deyo Calif; cruise Tartus")
    assert (g.shots, g.totals) == ([{"Tartus": 90}], [6])
    assert (g.spent["Texas SSM"], g.spent["Deyo SSM"]) == (1, 1)
    g.skip_to(3).wait_for("us").us.refused("activate Texas; cruise Benghazi", "20.1")
    assert g.us("activate Texas; ssm Lisa").shots[-1] == {"Lisa": 8}


def test_20_1_soviet_submarines_of_range_6_reach_25_hexes():
    g = play("SO 1728 Kirov", "SO 1528 Svesa", "SO 0930 Lipts", first="soviet", **CRUISE)
    g.soviet.refused("activate Kirov; cruise Naples", "20.1")
    g.soviet.refused("activate Lipts; cruise Naples", "20.1")
    g.soviet.refused("activate Svesa; move to 1529; cruise Rota", "10.4")
    assert g.soviet("activate Svesa; cruise Rota").shots == [{"Rota": 50}]


def test_20_2_the_b52_comes_to_rota_on_a_1():
    g = position(
        "US 0626 Deyo", "SO 1419 Kirov*", turn=4, options=["b52", "logistics"], faces={"20.2": 2}
    ).begin()
    assert g["B-52"].gone == UNPLACED
    g.faces["20.2"] = 1
    g.skip_to(7).wait_for("us")
    assert (g["B-52"].gone, g["B-52"].hex) == ("", 1603)
    g.us.refused("activate B-52; land at Naples", "5.4")
    g.state.change(["Kirov"], detected=True)
    g.match.base.change(["Kirov"], detected=True)
    assert g.us("activate B-52; bomb Kirov").spent["Rota AP"] == 1
    assert len(g.skip_to(11).rolled("20.2")) == 2


def test_20_3_one_heavy_wing():
    g = scenario(7, options=["heavy-wing"]).run()
    g.us.refused("heavy Nimtz; heavy Kendy", "22.3")
    g.us.refused("heavy Texas", "20.3")
    wing = sorted(plane.counter.name for plane in g.us("heavy Kendy").state.aboard("Kendy"))
    assert wing == ["A6", "A6", "E2", "EA6", "F14", "F14", "S3"]


def test_20_4_burke_replaces_a_destroyer():
    g = scenario(5, options=["burke"]).run()
    g.us.refused("substitute Burke for Texas", "22.3")
    g.us.refused("substitute Mahan for Deyo", "22.3")
    g.us("substitute Burke for Deyo")
    assert (g["Burke"].hex, g["Burke"].gone, g["Deyo"].gone) == (2218, "", UNPLACED)


@pytest.mark.parametrize(("face", "mines"), [(1, {1025: 1}), (2, {1025: 1}), (3, {})])
def test_20_5_a_submarine_s_mine(face, mines):
    g = position("US 0626 Deyo", "SO 0926 Sumy", turn=4, options=["submarine-mines"])
    g.soviet.refused("mission none; seamine 0927", "20.5")
    g.soviet.refused("mission none; seamine 1726", "20.5")
    assert g.begin("standing airsweep never", "seamine 1025", [face]).state.mines == mines


def test_20_5_the_hex_is_chosen_after_the_roll_and_a_failed_order_does_not_linger():
    hexes, setting = ("US 0626 Deyo", "SO 0926 Sumy"), {"turn": 4, "options": ["submarine-mines"]}
    g = play(*hexes, soviet="standing seamine ask", dice=[2], **setting)
    assert (g.asked, len(g.rolled("20.5"))) == ({"soviet": "seamine"}, 1)
    assert (
        "seamine"
        not in play(*hexes, soviet="standing seamine ask", dice=[3], **setting).asked.values()
    )
    g = play(*hexes, soviet="seamine 1025", dice=[3], **setting).skip_to(8)
    assert ([roll.value for roll in g.rolled("20.5")], g.events("MinesChanged")) == ([3, 1], [])


def test_20_6_tattletales_for_three_turns():
    hexes = ("US 0626 Deyo Drum", "UK 0640 Exetr")
    g = play(*hexes, advanced=9, turn=1, options=["tattletales"], faces={"22.2": 4})
    assert (g.detected, g.skip_to(3).detected, g.skip_to(4).detected) == ({"Deyo"}, {"Deyo"}, set())


def test_20_7_high_speed():
    counters = {name: {"move": 3} for name in ("Mahan", "Texas", "Bobo")} | {"Deyo": {"move": 4}}
    g = play(
        "US 0626 Mahan Texas Deyo Bobo", options=["logistics", "high-speed"], counters=counters
    )
    g.us.refused("activate Mahan Bobo fast", "20.7")
    g.us.refused("activate Mahan fast; move to 0631", "5.1")
    g.us("activate Mahan Texas Deyo fast; move to 0630")
    assert (g["Mahan"].hex, g.spent) == (630, {"Mahan Fuel": 1})


def strike(flags, hex, **setting):
    """An A6 of movement 12 and Bombing 45, from 0626."""
    counters = {"A6": {"move": 12, "bombing": 45}, "F14": {"move": 12}}
    return play(
        "US 0626 Nimtz A6 F14 S3", f"SO {hex:04d} Lisa*", counters=counters, **RANGE | setting
    ), f"activate A6 {flags}; bomb Lisa"


@pytest.mark.parametrize(
    ("flags", "reach", "points", "boxes"),
    [("", 6, 45, 1), ("extended", 9, 22, 1), ("refuel", 9, 45, 2), ("extended refuel", 12, 22, 2)],
)
def test_20_8_extended_range_and_refueling(flags, reach, points, boxes):
    g, order = strike(flags, 627 + reach)
    g.us.refused(order, "5.4")
    g, order = strike(flags, 626 + reach)
    assert (g.us(order).shots, g.spent["Nimtz ORD"]) == ([{"Lisa": points}], boxes)


def test_20_8_extended_range_halves_anti_air():
    g = play("US 1126 F14", "SO 0431 M23", soviet="cap M23", **RANGE)
    assert g.us("activate F14 extended; move to 0730").totals[1] == 9 // 2


def test_20_8_refueling_is_once_a_turn_from_a_sound_carrier():
    g, _ = strike("", 630)
    g.us.refused("activate A6 refuel; activate F14 refuel", "20.8")
    g.us.refused("activate S3 refuel", "20.8")
    strike("", 630, units={"Nimtz": {"damaged": True}})[0].us.refused("activate A6 refuel", "20.8")
    strike("", 630, options=["long-range"])[0].us.refused("activate A6 refuel", "20.8")


@pytest.mark.parametrize(
    ("face", "rights"), [(1, {"IS"}), (2, {"IS"}), (3, set()), (4, set()), (5, {"SY"})]
)
def test_20_9_basing_rights(face, rights):
    g = play(advanced=9, turn=1, options=["allied-bases"], faces={"22.2": face})
    totals = {roll.purpose.split()[-1]: roll.total for roll in g.rolled("22.2")}
    assert (totals["Israel"], totals["Syria"], g.state.basing) == (face - 5, face + 5, rights)


def test_20_9_a_guest_s_strike_is_paid_at_home():
    hexes = ("US 0549 F18", "IS 0348 F15", "SO 0546 Lisa*")
    g = play(*hexes, advanced=9, options=["logistics", "allied-bases"], state={"basing": {"IS"}})
    g.us("activate F18; bomb Lisa; land at Ashdod")
    assert (g["F18"].base, [key for key in g.spent if "AP" in key]) == (348, ["Naples AP"])
    play(*hexes, advanced=9).us.refused("activate F18; land at Ashdod", "5.4")


def both(option, *hexes, needs=(), **setting):
    return [position(*hexes, options=[*needs, *more], **setting) for more in ([], [option])]


def test_sweep_against_mines():
    games = both("sweep-against-mines", "SO 0425 Murom Lysov", mines={425: 4}, first="soviet")
    assert [g.begin(dice=[1]).state.mines for g in games] == [{425: 3}, {425: 1}]


def test_cheap_sea_fuel_and_freeze_suppliers():
    setting = {"needs": ["logistics"], "spent": {"Kendy": {"Fuel": 1}}}
    games = both("cheap-sea-fuel", "US 0626 Kendy Cimrn", **setting)
    assert [g.begin("replenish Kendy").spent["Cimrn FP"] for g in games] == [3, 1]
    games = both("freeze-suppliers", "US 0626 Kendy Cimrn", **setting)
    assert [len(g.begin("replenish Kendy").events("Replenishing")[0].units) for g in games] == [
        1,
        2,
    ]


def test_coordinate_all_rolls():
    games = both(
        "coordinate-all-rolls", "US 0626 Deyo", "US 1126 P3", "SO 0627 Sumy* Perm*", turn=4
    )
    order = "activate Deyo; asw Sumy 1 +1, Perm"
    assert [g.begin("mission P3 coordination CM").us(order).modifiers for g in games] == [
        [1, 0],
        [1, 1],
    ]


def test_strict_carrier_return():
    hexes, counters = ("US 0626 Nimtz A6", "SO 0431 M23"), {"A6": {"move": 10}}
    games = both("strict-carrier-return", *hexes, air="0/0r", counters=counters)
    order = "activate A6; move 0727 0826 0727 0626 0727 0627 0628"
    assert [g.begin(soviet="cap M23").us(order).hurt for g in games] == [{}, {"A6": "destroyed"}]


def test_single_hex_asw():
    counters = {name: {"asw": 2} for name in ("Lisa", "Skory")}
    games = both(
        "single-hex-asw", "US 0626 Drum", "SO 0727 Lisa", "SO 0527 Skory", counters=counters
    )
    assert [g.begin().us("activate Drum; move path 0627").detected for g in games] == [
        {"Drum"},
        set(),
    ]


def test_the_option_defended_path_sends_missiles_over_the_most_area_aa():
    games = both("defended-path", "US 0626 Texas", "SO 0727 Kirov", "SO 0728 Lazo*")
    plain, defended = (g.begin().us("activate Texas; ssm Lazo").totals[0] for g in games)
    assert defended == plain + games[0]["Kirov"].printed("area_aa")


def test_the_option_cruise_blocked_lets_land_stop_cruise_missiles():
    free, blocked = (g.begin() for g in both("cruise-blocked", "US 1044 Texas", needs=["cruise"]))
    assert free.us("activate Texas; cruise Saki").shots
    blocked.us.refused("activate Texas; cruise Saki", "10.4")


def test_the_option_always_defend_rolls_for_a_defense_of_0():
    games = both("always-defend", "US 0626 Drum", "SO 0627 Svir*")
    assert [len(g.begin().us("activate Drum; torpedo Svir").rolls) for g in games] == [1, 2]


def test_20_1_us_submarines_of_range_5_carry_cruise_missiles():
    g = play("US 0626 Bostn Drum", **CRUISE)
    g.us.refused("activate Drum; cruise Benghazi", "20.1")
    assert g.us("activate Bostn; cruise Benghazi").shots == [{"Benghazi": 50}]


def test_20_4_burke_replaces_no_reinforcement():
    g = scenario(9, options=["burke", "low"], faces={"22.2": 4}).run()
    g.us.refused("substitute Burke for Kidd", "20.4")


@pytest.mark.parametrize("ship", ["NJrsy", "Kendy", "Halsy", "Mahan", "Voge"])
def test_20_7_each_type_of_warship_pays_a_fuel_box(ship):
    g = play(f"US 0626 {ship}", options=["logistics", "high-speed"], counters={ship: {"move": 3}})
    assert g.us(f"activate {ship} fast; move to 0630").spent == {f"{ship} Fuel": 1}


def test_20_8_extended_range_halves_missiles_and_serves_ew_and_only_the_us_refuels():
    g = play("US 0626 Nimtz A6 EA6", "SO 0630 Minsk* Y36", **RANGE)
    g.us("activate A6 EA6 extended; ssm Minsk")
    assert (g.shots, g.events("Boosted")[0].units) == ([{"Minsk": 8 // 2}], ("A6", "EA6"))
    g.wait_for("soviet").soviet.refused("activate Y36 refuel", "20.8")


def test_20_9_basing_rights_are_not_for_other_allies():
    g = play("UK 0746 NIM", "IS 0549", advanced=9, state={"basing": {"IS"}})
    g.us.refused("activate NIM; land at Haifa", "5.4")


@pytest.mark.parametrize(("hex", "reaches"), [("1528", True), ("1629", False)])
def test_20_1_the_range_is_exactly_25(hex, reaches):
    g = play(f"SO {hex} Svesa", first="soviet", **CRUISE)  # Rota is 1603
    if reaches:
        assert g.soviet("activate Svesa; cruise Rota").shots == [{"Rota": 50}]
    else:
        g.soviet.refused("activate Svesa; cruise Rota", "10.4", "26 hexes")


def test_20_2_the_b52_is_not_rolled_for_if_it_is_withheld():
    g = position("US 0626 Deyo", turn=4, options=["b52"]).begin("withhold B-52")
    assert (g.rolled("20.2"), g["B-52"].gone) == ([], UNPLACED)


def test_20_3_a_heavy_wing_needs_its_own_option():
    scenario(7, options=["burke"]).run().us.refused("heavy Kendy", "20.3", "needs its option")


def test_20_5_one_mine_a_day_in_a_hex_that_has_room():
    hexes, setting = ("US 0626 Deyo", "SO 1026 Sumy"), {"turn": 4, "options": ["submarine-mines"]}
    g = play(*hexes, soviet="standing seamine ask", mines={1025: 4}, dice=[1], **setting)
    g.soviet.refused("seamine 1025", "20.5")
    g.soviet.refused("seamine 1126; seamine 1126", "20.5", "one mine a day")


def test_20_5_an_ally_s_submarine_lays_none():
    g = play("US 0626 Deyo", "LB 0926 Ahad", turn=4, options=["submarine-mines"])
    assert g.rolled("20.5") == []


def test_20_7_no_high_speed_without_fuel():
    options = ["logistics", "high-speed"]
    spent = {"Mahan": {"Fuel": position("US 0626 Mahan", options=options).left("Mahan", "Fuel")}}
    play("US 0626 Mahan", options=options, spent=spent).us.refused("activate Mahan fast", "20.7")


def test_20_7_and_16_1_a_squall_halves_the_allowance_after_high_speed_is_added():
    setting = {"options": ["logistics", "high-speed"], "state": {"weather": {"CM": "squall"}}}
    g = play("US 0626 Voge", **setting)
    g.us.refused("activate Voge fast; move to 0629", "5.1")
    assert g.us("activate Voge fast; move to 0628")["Voge"].hex == 628


def test_20_8_refueling_needs_an_ord_box_and_a_carrier():
    spent = {"Nimtz": {"ORD": strike("", 630)[0].left("Nimtz", "ORD")}}
    strike("", 630, spent=spent)[0].us.refused("activate F14 refuel", "20.8", "cannot refuel")
    play("US 1126 F16", **RANGE).us.refused("activate F16 refuel", "20.8", "no further")


def test_20_8_a_carrier_refuels_again_in_the_next_turn():
    g = strike("", 630)[0].us("activate F14 refuel").skip_to(3).wait_for("us")
    assert g.us("activate F14 refuel").spent["Nimtz ORD"] == 2


def test_20_7_a_nuclear_powered_ship_pays_nothing_for_high_speed():
    g = play("US 0626 Texas", options=["logistics", "high-speed"], counters={"Texas": {"move": 3}})
    assert (g.us("activate Texas fast; move to 0630")["Texas"].hex, g.spent) == (630, {})


@pytest.mark.parametrize(("mode", "reaches"), [("", 12), ("extended", 12 + 6)])
def test_20_8_extended_range_adds_exactly_six(mode, reaches):
    g, _ = strike("", 627)
    g.us.refused(f"activate A6 {mode} one-way; move to {627 + reaches:04d}", "5.1")
    assert g.us(f"activate A6 {mode} one-way; move to {626 + reaches:04d}").events("Moved")


def test_20_1_an_aircraft_s_missile_of_range_5_is_no_cruise_missile():
    g = play("US 1126 P3", counters={"P3": {"ssm_range": 5}}, **CRUISE)
    g.us.refused("activate P3; cruise Benghazi", "20.1")


def test_20_9_no_basing_rights_without_the_option():
    assert play(advanced=9, turn=1, faces={"22.2": 1}).state.basing == set()


def test_20_9_rights_that_the_enemy_was_given_open_no_base():
    g = play("US 1126 P3", "SY 0949", advanced=9, state={"basing": {"SY"}})
    g.us.refused("activate P3; land at Latakia", "5.4")


def test_20_9_a_host_s_own_aircraft_draw_on_the_base_that_they_fly_from():
    setting = {"options": ["logistics", "allied-bases"], "state": {"basing": {"IS"}}}
    g = play("IS 0348 F4", "SO 0546 Lisa*", advanced=9, **setting).us("activate F4; bomb Lisa")
    assert [key for key in g.spent if "AP" in key] == ["Ashdod AP"]


def test_20_9_a_closed_base_does_not_pay_for_a_guest():
    state = {"basing": {"IS"}, "closed": {1726}}
    setting = {"options": ["logistics", "allied-bases"], "state": state}
    g = play("US 0549 F18", "IS 0348", "SO 0546 Lisa*", advanced=9, **setting)
    assert [key for key in g.us("activate F18; bomb Lisa").spent if "AP" in key] == ["Rota AP"]


def test_20_4_a_substitution_names_one_vessel_on_each_side():
    g = scenario(5, options=["burke"]).run()
    g.us.refused("substitute Burke for F14", "22.3", "not one vessel")
    g.us.refused("substitute Burke for A6", "22.3", "not one vessel")
    g.us.refused("substitute F14 for Deyo", "22.3", "not another")


def test_hexes_at_end_scores_them_at_the_armistice():
    state = {"armistice": 2, "ground": {(749, "us", "marines"): 1}}
    setting = {"options": ["short", "hexes-at-end"], "faces": {"22.1": 6}}
    g = play("US 0626 Deyo", advanced=11, turn=7, state=state, **setting)
    assert g.finish().winner == "us"


def test_20_8_extended_range_leaves_the_asw_value_whole():
    g = play("US 0626 Nimtz A6", "SO 0627 Sumy*", counters={"A6": {"asw": 6}}, **RANGE)
    assert g.us("activate A6 extended; asw Sumy").shots == [{"Sumy": 6}]


@pytest.mark.parametrize("clause", ["intensive", "second", "nuclear"])
def test_20_1_a_cruise_missile_is_fired_in_one_way_only(clause):
    g = play("US 0626 Texas", turn=5, options=["cruise", "logistics", "nuclear"])
    g.us.refused(f"activate Texas; cruise Benghazi {clause}", "", clause)


def test_20_1_a_second_cruise_missile_is_the_last_of_a_scenario_that_gives_two():
    g = play("US 0626 Texas", rules="cruise = { Texas = 2 }").us("activate Texas; cruise Benghazi")
    g.skip_to(3).wait_for("us").us("activate Texas; cruise Benghazi")
    g.skip_to(5).wait_for("us").us.refused("activate Texas; cruise Benghazi", "20.1")
    assert g.shots == [{"Benghazi": 50}] * 2


def test_20_3_a_heavy_wing_is_for_a_us_carrier_with_light_attack_units():
    g = position("US 0626 Nimtz F14", "FR 0628 Foch", turn=1, options=["heavy-wing"]).run()
    g.us.refused("heavy Nimtz", "20.3", "not a US carrier")
    g.us.refused("heavy Foch", "20.3", "not a US carrier")


def test_20_4_burke_takes_one_place_only():
    g = position("US 0626 Burke Deyo", turn=1, options=["burke"]).run()
    g.us.refused("substitute Burke for Deyo", "20.4")


def test_20_9_the_av8_on_an_ally_s_soil_draws_no_base_s_ap():
    setting = {"options": ["logistics", "allied-bases"], "state": {"basing": {"TU"}}, "turn": 4}
    g = position("US 1740 Saipn", "TU 0626", "SO 1743 Lisa*", advanced=9, **setting)
    g.begin("marines Istanbul").us("activate AV8; bomb Lisa")
    assert (len(g.shots), [key for key in g.spent if "AP" in key]) == (1, [])


def test_20_1_a_cruise_missile_s_value_is_the_rulebook_s_and_no_stand_in():
    g = play("US 0626 Texas", **CRUISE).us("activate Texas; cruise Benghazi")
    (share,) = g.events("AttackDeclared")[0].shares
    assert (share.points, share.stand_in) == (50, False)


def test_20_3_an_ally_s_carrier_takes_no_heavy_wing():
    g = position(
        "GR 0626 Foch A7", turn=1, options=["heavy-wing"], counters={"Foch": {"nation": "GR"}}
    )
    g.run().us.refused("heavy Foch", "20.3", "not a US carrier")


def test_20_5_a_hex_with_three_mines_takes_a_fourth_and_no_coast_means_no_question():
    setting = {"turn": 4, "options": ["submarine-mines"]}
    g = play(
        "SO 0926 Sumy",
        us="standing airsweep never",
        soviet="seamine 1025",
        mines={1025: 3},
        **setting,
    )
    assert g.state.mines == {1025: 4}
    g = play("SO 0728 Sumy", soviet="standing seamine ask", **setting)
    assert "seamine" not in g.asked.values()


@pytest.mark.parametrize(
    ("verb", "hexes", "rules", "listed"),
    [
        ("asw", "US 0626 Deyo Drum", "", True),
        ("asw", "US 0626 Deyo", "", False),
        ("torpedo", "US 0626 Deyo", "", False),
        ("gunnery", "US 0626 Deyo", "", True),
        ("gunnery", "US 0626 Deyo", 'no_attacks = ["gunnery"]', False),
    ],
)
def test_help_lists_an_attack_only_where_the_scenario_has_it(verb, hexes, rules, listed):
    assert bool(GAME.language.forms(verb, position(hexes, rules=rules).state)) == listed


@pytest.mark.parametrize("options", [[], ["nuclear"]])
def test_help_shows_nuclear_fire_only_with_its_option(options):
    forms = GAME.language.forms("ssm", position("US 0626 Deyo", options=options).state)
    assert any("nuclear" in form for form in forms) == bool(options)


@pytest.mark.parametrize(("options", "totals"), [(["allied-bases"], [-4, -3, 10, 11]), ([], [])])
def test_20_9_an_ally_grants_bases_at_minus_3_or_10_and_only_under_the_option(options, totals):
    g = position(advanced=9, options=options)
    step, printed = Step(g.match.game, g.state), int(g.state.theatre.powers["IT"]["scenario_9"])
    step.die = lambda sides, lowest: (1, 1, False)
    rolls = {n: roll_alignment(step, "IT", "22.2", n - 1 - printed) for n in range(-4, 12)}
    assert [total for total, aligned in rolls.items() if aligned.basing] == totals


def test_20_9_an_ally_s_bases_are_opened_to_the_superpower_and_not_to_other_allies():
    g = position("US 1126 F16", "GR 0835 A7", "IT 0626", advanced=9, state={"basing": {"IT"}})
    assert [1529 in open_to(g.state, g[id]) for id in ("F16", "A7")] == [True, False]
