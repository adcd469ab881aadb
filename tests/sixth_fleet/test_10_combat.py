"""10.0 Combat."""

import pytest

from pbem.core.errors import OrderError
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.sixth_fleet.air.air_combat import wing_of
from pbem.rules.sixth_fleet.combat.resolution import what_if
from tests.sixth_fleet.harness import GAME, play, position

STACK = "SO 0628 Kirov* Kulkv* Minsk* Lazo*"  # Area AA 6 0 5 0, Close AA 5 5 5 2
STACKED = "standing restack order Kirov Kulkv Minsk Lazo"
WING = "US 0626 Nimtz F18 F18 A6 F14"


def columns(g):
    return [roll.table.split()[-1] for roll in g.rolls]


def results(g):
    return [roll.scores[roll.value - 1] for roll in g.rolls]


def test_10_3_the_example_of_a_torpedo_attack():
    g = play("US 0626 Nimtz* Voge* Deyo*", "SO 0627 Sumy", first="soviet", book=True)
    g.soviet("activate Sumy; torpedo Voge 1, Nimtz 21", 4, 3, 5)
    assert (g.totals, columns(g)) == ([18], ["15-20", "1-2", "21-27"])
    assert ([roll.total for roll in g.rolls], results(g), g.hurt) == ([4, -1, 1], [4, 0, 3], {})


def test_10_4_the_example_of_a_missile_attack():
    g = play("US 0626 Merrl Cushg Kidd", "SO 0628 Kirov* Skory*", book=True)
    g.us("activate Merrl Cushg Kidd; ssm Kirov 21, Skory 3", 2, 6, 1)
    assert (g.totals, columns(g)) == ([15], ["15-20", "21-27", "3-5"])
    assert ([roll.total for roll in g.rolls], results(g)) == ([2, 1, -4], [3, 3, 0])
    assert g.hurt == {"Kirov": "damaged"}


def test_10_5_and_11_3_the_example_of_a_bombing_attack():
    g = play(
        WING,
        "SO 0628 Lazo Kulkv Kirov Minsk",
        turn=1,
        book=True,
        us="standing lose ask; standing reallocate ask",
        soviet="taskforce Lazo Kulkv Kirov Minsk; standing restack as formed",
    )
    g.us("activate F18 F18 A6; bomb Lazo 60, Minsk 90", 5).us("lose F18")
    g.us("targets Lazo 35, Minsk 90", 3, 6)
    assert (g.totals, columns(g)) == ([23], ["21-27", "28-35", "90+"])
    assert ([roll.total for roll in g.rolls], results(g)) == ([7, -3, 0], [6, 1, 5])
    assert g.hurt == dict.fromkeys(["F18-1", "Lazo", "Minsk"], "damaged")


def test_10_6_the_example_of_an_asw_attack():
    hexes = ("US 0626 Bostn", "US 1126 P3 P3 P3", "SO 0627 Perm")
    g = play(*hexes, turn=1, us="mission P3 x3 coordination CM", book=True)
    g.us("activate Bostn; asw Perm +3", 6)
    assert (columns(g), g.rolls[0].total, results(g)) == (["9-14"], 9, [6])
    assert g.hurt == {"Perm": "sunk"}
    assert all(mission.done for mission in g.state.missions.values())


def test_10_7_the_example_of_gunnery():
    g = play("US 0626 NJrsy Kidd Deyo", "SO 0627 Skory* Boget*", book=True)
    g.us("activate NJrsy Kidd Deyo; gunnery Skory 6, Boget 4", 2, 6)
    assert (columns(g), [roll.total for roll in g.rolls]) == (["6-8", "3-5"], [-2, 2])
    assert (results(g), g.hurt) == ([0, 1], {"Boget": "damaged"})


def test_10_8_and_10_0_the_example_of_air_to_air_combat():
    g = play(
        "US 0640 Nimtz F14 F14",
        "SO 0849 M23 M23",
        "SO 2245 T26 T16/ATK T16/ATK",
        turn=1,
        book=True,
        us="mission F14 F14 interception EM; standing bounce ask",
        soviet="mission M23 M23 interception EM; mission T26 recon EM;"
        " mission T16 T16 mining EM; standing lose ask",
        dice=[3, 1],
    )
    g.soviet("lose M23-1 M23-2").us("bounce mining", 6).us("bounce recon", 2)
    assert g.totals == [12, 18, 9, 2, 9, 1]
    assert [(roll.table, roll.outcome) for roll in g.rolls[1:]] == [
        ("Air-to-Air Interception 1-2", "2r/0"),
        ("Air-to-Air CAP/Bounce 3-1", "0/4r"),
        ("Air-to-Air CAP/Bounce 3-1", "0/1r"),
    ]
    damaged = dict.fromkeys(["M23-1", "M23-2", "T26"], "damaged")
    assert g.hurt == damaged | dict.fromkeys(["T16-1", "T16-2"], "destroyed")
    assert (g.detected, g.state.mines) == (set(), {})


def test_10_1_only_the_active_force_attacks_one_type_of_unit():
    g = play("US 0626 Deyo Merrl", "SO 0627 Kirov* Sumy*")
    g.us.refused("activate Deyo; ssm Kirov with Merrl", "10.1")
    g.us.refused("activate Deyo; ssm Kirov 4, Sumy 4", "10.4")
    g.us.refused("activate Deyo; asw Sumy 5, Kirov 4", "10.6")


def test_10_1_allies_attack_apart_and_defend_together():
    g = play("US 0626 Deyo*", "IT 0626 Lupo*", "SO 0627 Sumy Kirov*")
    g.us.refused("activate Deyo; ssm Kirov with Deyo Lupo", "10.1")
    assert g.us("segment surface").soviet("activate Sumy; torpedo Deyo").totals == [9 + 4]


def test_10_1_aircraft_are_no_target():
    g = play("US 0532 Deyo", "SO 0431 T22 Kirov*")
    g.us.refused("activate Deyo; ssm T22", "10.4")
    g = play("US 1126 P3", STACK, shield=10).us("activate P3; move to 0628; ssm Kirov")
    assert g.hurt == {}


@pytest.mark.parametrize(
    ("attack", "modifiers"), [("Deyo; ssm", [0, 1]), ("Deyo; gunnery", [-3]), ("A6; bomb", [0, 1])]
)
def test_10_1_and_10_9_bases_are_open_to_attack_with_coordination(attack, modifiers):
    g = play("US 0532 Deyo", "US 1126 P3 A6", turn=1, us="mission P3 coordination CM")
    assert g.us(f"activate {attack} Benghazi +1").modifiers == modifiers


def test_10_2_a_value_of_n():
    g = play("US 0626 Nimtz F14", "SO 0627 Kirov* Sumy*")
    for attack in ("Nimtz; ssm Kirov", "Nimtz; gunnery Kirov", "F14; asw Sumy"):
        g.us.refused(f"activate {attack}", "10.2")


def test_10_2_and_10_4_each_firer_must_be_in_range():
    g = play("US 0626 Texas Merrl", "SO 0631 Kirov*", "SO 0632 Slava*")
    g.us.refused("activate Texas; ssm Slava", "10.4")
    g.us.refused("activate Texas Merrl; ssm Kirov with Texas Merrl", "10.4")
    assert g.us("activate Texas Merrl; ssm Kirov").shots == [{"Kirov": 8}]


def test_10_2_an_air_units_role_decides_its_values():
    hexes = ("US 0626 Nimtz F18 F18 A6", "SO 0630 Minsk* Y36")
    g = play(*hexes, soviet="cap Y36; standing cap engage at 1")
    g.us.refused("activate F18 as escort; bomb Minsk", "10.2")
    g.us.refused("activate A6 as escort; ssm Minsk", "10.2")
    g.us("activate F18-1 as escort F18-2; bomb Minsk")
    assert (g.totals[1], g.shots) == (7 + 1, [{"Minsk": 50}])
    g = play("US 1126 F16", "SO 0628 Minsk*")
    g.us.refused("activate F16; bomb Minsk", "10.2")
    assert g.us("activate F16 as atk; bomb Minsk").shots == [{"Minsk": 30}]


def test_10_3_one_or_two_targets_in_one_adjacent_hex():
    g = play("US 0626 Drum", "SO 0627 Kirov* Skory* Lazo*", "SO 0625 Slava*", "SO 0628 Minsk*")
    g.us.refused("activate Drum; torpedo Minsk", "10.3")
    g.us.refused("activate Drum; torpedo Kirov 11, Slava 11", "10.3")
    g.us.refused("activate Drum; torpedo Kirov 10, Skory 10, Lazo 2", "10.3")
    g.us.refused("activate Drum; torpedo Kirov 11, Kirov 11", "10.3")
    g.us.refused("activate Drum; torpedo Kirov 20, Skory 3", "10.3")
    g.us.refused("activate Drum; torpedo Kirov 20, Skory 1", "10.3")


def test_10_3_no_torpedo_into_a_base():
    play("US 0532 Drum", "SO 0431 Kirov*").us.refused("activate Drum; torpedo Kirov", "10.3")


@pytest.mark.parametrize(
    ("attack", "rule"),
    [
        ("Drum; torpedo Kirov", "10.3"),
        ("Drum; ssm Kirov", "10.4"),
        ("Deyo; ssm Kirov", "10.4"),
        ("Drum; asw Sumy", "10.6"),
        ("Deyo; asw Sumy", "10.6"),
        ("Deyo; gunnery Kirov", "10.7"),
    ],
)
def test_10_3_and_10_4_and_10_6_vessels_cannot_attack_across_land(attack, rule):
    play("US 1126 Drum Deyo", "SO 1125 Kirov* Sumy*").us.refused(f"activate {attack}", rule)


def test_10_4_air_launched_missiles_cross_land():
    assert play("US 1126 P3", "SO 1125 Kirov*").us("activate P3; ssm Kirov").shots == [{"Kirov": 4}]


def test_10_3_the_best_five_defend_submarines_included():
    g = play("US 0626 Drum", "SO 0627 Kirov* Minsk* Kulkv* Skory* Bedvy* Sumy")
    assert g.us("activate Drum; torpedo Skory").totals == [8 + 7 + 7 + 6 + 2]


def test_10_4_any_kind_of_force_and_again_by_another():
    g = play("US 0626 Deyo Merrl Drum", "US 1126 P3", STACK, "SO 0627 Slava*")
    g.us.refused("activate Deyo; ssm Kirov 4, Slava 4", "10.4")
    g.us("activate Deyo; ssm Kirov 2, Kulkv 2, Minsk 2, Lazo 2; activate Merrl; ssm Kirov")
    g.wait_for("us").us("activate Drum; ssm Kirov").wait_for("us").us("activate P3; ssm Kirov")
    assert [len(shot) for shot in g.shots] == [4, 1, 1, 1]


@pytest.mark.parametrize("attack", ["Deyo; ssm", "A6; bomb"])
@pytest.mark.parametrize(
    ("targets", "close"),
    [("Kirov", 5 + 5), ("Lazo", 2), ("Kirov 4, Kulkv", 5 + 5 + 5), ("Kirov 4, Minsk", 17)],
)
def test_10_4_and_10_5_area_and_close_anti_air(attack, targets, close):
    g = play("US 0626 Deyo Nimtz A6", STACK, soviet=STACKED)
    assert g.us(f"activate {attack} {targets}").totals == [11 + close]


@pytest.mark.parametrize(("cap", "bonus"), [("F14 F14 F18", 2), ("F18", 1)])
@pytest.mark.parametrize("target", ["Nimtz", "Sigonella"])
def test_10_4_and_10_5_and_10_9_cap_and_bases_in_defense(cap, bonus, target):
    g = play(
        "US 1126 Nimtz* F14 F14 F18 Texas*",
        "SO 0431 T22 T26",
        us=f"cap {cap}; standing cap never; standing restack order Texas Nimtz",
        first="soviet",
    ).soviet(f"activate T22; ssm {target}; activate T26; bomb {target}")
    total = 8 + (6 + 6 if target == "Nimtz" else 0)
    assert g.totals == [total + bonus, total]


def test_10_4_ships_under_the_missiles_path():
    hexes = ("US 0626 Deyo", "SO 0627 Kirov", "SO 0628 Lazo*")
    assert play(*hexes).us("activate Deyo; ssm Lazo").totals == [2 + 6]
    hexes = ("US 0626 Deyo", "SO 0627 Kirov", "SO 0728 Lazo*")
    assert play(*hexes).us("activate Deyo; ssm Lazo").totals == [2]
    assert play(*hexes).us("activate Deyo; ssm Lazo via 0627").totals == [2 + 6]


@pytest.mark.parametrize(
    ("near", "modifier"), [("US 0627 Bobo", 0), ("IT 0627 Lupo", 0), ("US 0627 Drum", -2)]
)
def test_10_4_a_friendly_ship_next_to_the_target(near, modifier):
    assert play("US 0626 Deyo", near, STACK).us("activate Deyo; ssm Kirov").modifiers[1] == modifier


@pytest.mark.parametrize(("target", "modifier"), [("Benghazi", 0), ("Kirov", -2)])
def test_10_4_the_penalty_is_waived_against_a_base_only(target, modifier):
    g = play("US 0632 Deyo", "SO 0431 Kirov*")
    assert g.us(f"activate Deyo; ssm {target}").modifiers[1] == modifier


def test_10_5_bombers_fly_to_one_target_hex():
    g = play(WING, STACK, "SO 0629 Slava*")
    g.us.refused("activate A6; move to 0628; bomb Kirov 25, Slava 25", "10.5")
    assert g.us("activate A6; bomb Kirov").events("AttackDeclared")[0].origin == 628


def test_10_5_bombers_that_cannot_get_home_are_lost():
    g = play(WING, "SO 0640 Kirov*")
    g.us.refused("activate F18; bomb Kirov", "5.4")
    g.us("activate F18 one-way; bomb Kirov")
    assert (g.shots, g.hurt) == ([{"Kirov": 50}], {"F18-1": "destroyed"})


def test_10_5_ships_overflown_on_the_way_in():
    g = play(WING, "SO 0627 Kirov", "SO 0628 Slava", "SO 0629 Lazo*")
    assert g.us("activate A6; move 0627 0628 0629; bomb Lazo").totals == [2 + 6 + 5]


@pytest.mark.parametrize(
    ("shield", "flight", "hurt"),
    [
        (4, "A6 F14", {}),
        (5, "A6 F14", {"F14": "damaged"}),
        (7, "A6", {"A6": "damaged"}),
        (8, "A6 F14", {"A6": "damaged", "F14": "damaged"}),
        (10, "A6", {"A6": "destroyed"}),
    ],
)
def test_10_5_defensive_fire_costs_the_bombers_steps(shield, flight, hurt):
    assert play(WING, STACK, shield=shield).us(f"activate {flight}; bomb Kirov").hurt == hurt


def test_10_5_the_same_targets_after_losses():
    g = play(WING, STACK, shield=5, us="standing reallocate ask")
    g.us("activate F18; bomb Kirov 30, Lazo 20")
    g.us.refused("targets Kirov 25", "10.5")
    g.us.refused("targets Kirov 20, Minsk 5", "10.5")
    assert g.us("targets Kirov 1, Lazo 24").shots[1] == {"Kirov": 1, "Lazo": 24}


def test_10_6_ships_from_next_door_and_aircraft_from_overhead():
    g = play("US 0626 Deyo", "US 1126 P3", "SO 0628 Sumy*")
    g.us.refused("activate Deyo; asw Sumy", "10.6")
    assert g.us("activate P3; asw Sumy").events("AttackDeclared")[0].origin == 628


def test_10_6_five_ships_share_their_points_among_submarines():
    six = "Deyo Merrl Cushg Kidd Texas Voge"
    g = play(f"US 0626 {six}", "SO 0627 Sumy* Perm*")
    g.us.refused(f"activate {six}; asw Sumy with {six}", "10.6")
    g.us.refused(f"activate {six}; asw Sumy 30, Sumy 6", "10.6")
    assert g.us(f"activate {six}; asw Sumy 30, Perm").shots == [{"Sumy": 30, "Perm": 6}]


def test_10_6_only_ships_are_limited_to_one_attack_on_a_submarine():
    g = play("US 0626 Deyo Merrl Drum Baltm", "US 1126 P3 P3", "SO 0627 Sumy* Perm*")
    g.us.refused("activate Deyo; asw Sumy; activate Merrl; asw Sumy", "10.6")
    g.us("activate Deyo; asw Sumy; activate Merrl; asw Perm")
    g.wait_for("us").us("activate Drum; asw Sumy; activate Baltm; asw Sumy")
    g.wait_for("us").us("activate P3; asw Sumy; activate P3; asw Sumy")
    assert len(g.rolls) == 6


def test_10_7_gunnery_reaches_one_hex():
    play("US 0626 NJrsy", STACK).us.refused("activate NJrsy; gunnery Kirov", "10.7")


@pytest.mark.parametrize(
    ("lost", "hurt"),
    [
        ("M23-1 M23-1", {"M23-1": "destroyed", "S24": "damaged"}),
        ("M23-1 M23-2", dict.fromkeys(["M23-1", "M23-2", "S24"], "damaged")),
        ("S24 Y36", {"S24": "destroyed", "Y36": "destroyed"}),
    ],
)
def test_10_8_the_owner_spreads_the_steps(lost, hurt):
    g = play(
        "US 1126 F14",
        "SO 0431 M23 M23 S24! Minsk Y36",
        turn=1,
        us="mission F14 interception CM",
        soviet="mission M23 M23 S24 Y36 interception CM; standing lose ask",
        air="0/2",
        dice=[2, 1],
    )
    for wrong in ("M23", "S24 S24", "Y36 Y36", "F14 M23"):
        g.soviet.refused(f"lose {wrong}", "10.8")
    assert g.soviet(f"lose {lost}").hurt == hurt


def test_10_9_a_base_is_a_separate_attack_for_any_number_of_forces():
    g = play("US 0532 Deyo Merrl", "SO 0431 Kirov*")
    g.us.refused("activate Deyo; ssm Kirov 4, Benghazi 4", "10.4")
    g.us.refused("activate Deyo; ssm Benghazi 4, Kirov 4", "10.4")
    g.us.refused("activate Deyo; ssm Benghazi; gunnery Benghazi", "4.4")
    assert len(g.us("activate Deyo; ssm Benghazi; activate Merrl; ssm Benghazi").shots) == 2


@pytest.mark.parametrize(
    ("result", "hurt"),
    [
        (4, {}),
        (5, {"T26": "damaged"}),
        (9, {"T26": "damaged"}),
        (10, {"T22": "destroyed", "T26": "destroyed"}),
    ],
)
def test_10_9_a_hit_on_a_base_harms_its_parked_aircraft(result, hurt):
    soviet = "mission T95 recon EM; cap M23; standing lose first T26"
    g = play(
        "US 0532 Deyo", "SO 0431 T22 T26 T95 M23 Minsk Y36", turn=1, soviet=soviet, result=result
    )
    assert g.us("activate Deyo; ssm Benghazi").skip_to(4).hurt == hurt
    assert g["T95"].base == g["M23"].base == 431


@pytest.mark.parametrize(
    ("result", "hit", "wrecked"), [(4, 0, 0), (5, 1, 0), (9, 1, 0), (10, 0, 1)]
)
def test_10_9_the_odds_against_a_base_follow_the_result(result, hit, wrecked):
    g = play("US 0532 Deyo", "SO 0431 T22", result=result)
    (odds,) = GAME.odds(Words("ssm Benghazi with Deyo"), Step(GAME, g.state), "us")
    assert odds.chances == (("hit", hit, 1), ("wrecked", wrecked, 1))


@pytest.mark.parametrize("firers", ["", "with T26 T22"])
def test_10_4_a_flight_closes_until_all_its_missiles_reach(firers):
    ranges = {"T26": {"ssm": 18, "ssm_range": 4}, "T22": {"ssm": 8, "ssm_range": 3}}
    setting = {"first": "soviet", "counters": ranges}
    g = play("SO 0431 T26 T22", "US 0831 Deyo*", **setting)
    assert g.soviet(f"activate T26 T22; ssm Deyo {firers}").shots == [{"Deyo": 18 + 8}]
    g = play("SO 0431 T26 T22", "US 0931 Deyo*", **setting)
    assert g.soviet("activate T26 T22; move path 0531; ssm Deyo").shots == [{"Deyo": 18}]


@pytest.mark.parametrize("target", ["Deyo", "Merrl"])
def test_10_4_missiles_find_the_coast_that_their_target_is_on(target):
    g = play("US 0946 Deyo*", "US 0747 Merrl*", "SO 0948 Kirov")
    g.us("activate Deyo; move path 0846; activate Merrl; move path 0846")
    assert list(g.soviet(f"activate Kirov; ssm {target}").shots[0]) == [target]


def test_10_5_reallocating_keeps_the_coordination_ordered():
    us = "mission P3 coordination CM; standing reallocate ask"
    g = play(WING, "US 1126 P3", STACK, turn=1, shield=5, us=us)
    g.us("activate F18; bomb Kirov 30 +1, Lazo 20").us("targets Kirov 20, Lazo 5")
    assert g.modifiers == [0, -5 + 1, -5]


def test_10_9_a_base_does_not_defend_its_enemys_ships():
    g = play("US 1503 Deyo", "SO 1504 Kulkv*", "MO 0626", advanced=9).us("activate Deyo; ssm Kulkv")
    assert {share.unit for share in g.events("Totalled")[0].shares} == {"Kulkv"}


def test_11_2_the_roll_says_why_a_small_result_sinks_a_damaged_ship():
    g = play("US 0626 Deyo", "SO 0627 Kirov*!", result=3).us("activate Deyo; ssm Kirov")
    assert g.rolls[-1].outcome.endswith("sunk, as she was already damaged")


@pytest.mark.parametrize(
    ("split", "shots"),
    [
        ("Kirov 50%, Lazo 50%", {"Kirov": 4, "Lazo": 4}),
        ("Kirov 75%, Lazo", {"Kirov": 6, "Lazo": 2}),
        ("Kirov 33%, Lazo 33%, Minsk 33%", {"Kirov": 3, "Lazo": 3, "Minsk": 2}),
        ("Kirov 2, Lazo, Minsk", {"Kirov": 2, "Lazo": 3, "Minsk": 3}),
        ("Kirov 7, Lazo", {"Kirov": 7, "Lazo": 1}),
        ("Kirov 98%, Lazo 1%, Minsk 1%", {"Kirov": 6, "Lazo": 1, "Minsk": 1}),
    ],
)
def test_10_4_a_split_spends_every_point_and_gives_each_target_one(split, shots):
    assert play("US 0626 Deyo", STACK).us(f"activate Deyo; ssm {split}").shots == [shots]


@pytest.mark.parametrize("split", ["Kirov 8, Lazo", "Kirov 5, Lazo 4", "Kirov 50%, Lazo 45%"])
def test_10_4_a_split_that_does_not_add_up_is_refused(split):
    play("US 0626 Deyo", STACK).us.refused(f"activate Deyo; ssm {split}", "10.4", "has 8 points")


def test_10_4_points_written_for_an_undamaged_firer_are_scaled_down():
    g = play("US 0626 Deyo!", STACK, counters={"Deyo": {"damaged_ssm": 4}})
    assert g.us("activate Deyo; ssm Kirov 6, Lazo 2").shots == [{"Kirov": 3, "Lazo": 1}]


def test_10_4_missiles_take_only_a_shortest_path():
    g = play("US 0626 Deyo", STACK)
    g.us.refused("activate Deyo; ssm Kirov via 0727", "10.4", "not a shortest clear path")


def test_10_4_the_refusal_names_the_firer_that_is_out_of_range():
    g = play("US 0626 Deyo Merrl", "SO 0630 Kirov*", "SO 0632 Slava*")
    g.us.refused("activate Deyo Merrl; ssm Kirov with Deyo Merrl", "10.4", "Merrl reaches 2")
    g.us.refused("activate Deyo Merrl; ssm Slava with Deyo Merrl", "10.4", "Deyo reaches 5")


def test_10_3_the_defender_names_at_most_five_and_only_those_in_the_hex():
    six = "Deyo Merrl Kidd Nimtz Voge Barry"
    hexes = (f"US 0626 {six}*", "US 0625 Texas", "SO 0627 Sumy")
    g = play(*hexes, us="standing screen ask", first="soviet").soviet(
        "activate Sumy; torpedo Barry"
    )
    g.us.refused(f"screen {six}", "10.3", "at most five")
    g.us.refused("screen Texas", "10.3", "not able to defend")
    assert g.us("screen Merrl Kidd Nimtz Voge Barry").totals == [7 + 7 + 5 + 4 + 3]


def test_10_3_with_five_defenders_there_is_nothing_to_ask():
    hexes = ("US 0626 Deyo Merrl Kidd Nimtz Bobo Voge*", "SO 0627 Sumy")
    g = play(*hexes, us="standing screen ask", first="soviet")
    assert g.soviet("activate Sumy; torpedo Voge").totals == [9 + 7 + 7 + 5 + 4]


def test_10_6_exactly_five_ships_may_be_named():
    five = "Deyo Merrl Kidd Texas Voge"
    g = play(f"US 0626 {five}", "SO 0627 Sumy*").us(f"activate {five}; asw Sumy with {five}")
    assert g.shots == [{"Sumy": 9 + 7 + 7 + 6 + 4}]


def test_10_6_ships_may_hunt_the_same_submarine_again_next_turn():
    g = play("US 0626 Deyo", "SO 0627 Sumy*").us("activate Deyo; asw Sumy").skip_to(3)
    assert len(g.wait_for("us").us("activate Deyo; asw Sumy").shots) == 2


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        ("Drum; torpedo Benghazi", "only SSM, bombs and gunnery"),
        ("Deyo; asw Benghazi", "only SSM, bombs and gunnery"),
        ("Deyo; ssm Sigonella", "not an enemy base"),
        ("Deyo; ssm Suda", "not an enemy base"),
    ],
)
def test_10_9_which_bases_can_be_attacked_and_with_what(attack, cause):
    play("US 0532 Deyo Drum", "SO 0640 Kirov Sumy").us.refused(f"activate {attack}", "10.9", cause)


@pytest.mark.parametrize(("result", "hits"), [(4, []), (5, ["Benghazi"])])
def test_10_9_a_result_of_5_is_a_raid_with_no_aircraft_there(result, hits):
    g = play("US 0532 Deyo", "SO 0640 Kirov", result=result).us("activate Deyo; ssm Benghazi")
    assert g.state.raids == hits


def test_10_5_bombers_destroyed_by_flak_drop_nothing():
    g = play(WING, STACK, shield=8).us("activate A6; bomb Kirov")
    assert (g.hurt, len(g.rolls)) == ({"A6": "destroyed"}, 1)


def test_10_5_with_fewer_points_than_targets_the_last_are_dropped():
    g = play(WING, STACK, shield=5, counters={"A6": {"damaged_bombing": 2}})
    g.us("activate A6; bomb Kirov 20, Lazo 20, Minsk 10")
    assert g.shots[-1] == {"Kirov": 1, "Lazo": 1}


def test_10_5_a_ship_overflown_twice_fires_once():
    g = play(WING, "SO 0627 Kirov", "SO 0629 Lazo*")
    assert g.us("activate A6; move 0627 0727 0627 0628 0629; bomb Lazo").totals == [2 + 6]


def test_10_8_no_more_steps_are_named_than_are_due():
    g = play(WING, STACK, shield=5, us="standing lose ask").us("activate A6 F14; bomb Kirov")
    g.us.refused("lose A6 F14", "10.8", "1 steps are due, not 2")


@pytest.mark.parametrize(
    ("question", "cause"),
    [("ssm Kirov", "firers are missing"), ("bomb Kirov with A6 from 0626", "out of range")],
)
def test_odds_need_firers_that_are_in_range(question, cause):
    with pytest.raises(OrderError, match=cause):
        GAME.odds(Words(question), Step(GAME, play(WING, STACK).state), "us")


@pytest.mark.parametrize("side", ["us", "soviet"])
def test_either_side_may_ask_the_odds_of_an_attack_on_an_unseen_ship_far_away(side):
    g = play("US 0626 Deyo", "SO 0640 Kirov", result=3)
    (odds,) = GAME.odds(Words("ssm Kirov with Deyo"), Step(GAME, g.state), side)
    assert odds.chances == (("damaged", 1, 1), ("sunk", 0, 1))
    assert (g["Deyo"].hex, g.detected) == (626, set())


def test_10_4_a_flight_that_has_moved_flies_on_until_all_the_named_firers_reach():
    ranges = {"T26": {"ssm": 18, "ssm_range": 4}, "T22": {"ssm": 8, "ssm_range": 3}}
    g = play("SO 0431 T26 T22", "US 0931 Deyo*", first="soviet", counters=ranges)
    g.soviet("activate T26 T22; move path 0531; ssm Deyo with T26 T22")
    assert g.shots == [{"Deyo": 18 + 8}]


def test_10_4_more_than_five_ships_join_a_missile_attack():
    six = "Deyo Merrl Cushg Kidd Texas Calif"
    g = play(f"US 0626 {six}", STACK).us(f"activate {six}; ssm Kirov")
    assert g.shots == [{"Kirov": 6 * 8}]


def test_10_6_a_lone_submarine_is_hunted_once_in_a_segment():
    g = play("US 0626 Deyo Merrl", "SO 0627 Sumy*")
    g.us.refused("activate Deyo; asw Sumy; activate Merrl; asw 0627", "10.6", "already attacked")


@pytest.mark.parametrize("attack", ["Deyo; ssm Sumy", "Deyo; asw Kirov"])
def test_10_1_a_weapon_that_does_not_suit_its_target_is_told_so(attack):
    g = play("US 0626 Deyo", "SO 0627 Kirov* Sumy*")
    g.us.refused(f"activate {attack}", "10.4" if "ssm" in attack else "10.6", "is not a")


def test_10_3_outside_the_advanced_game_a_third_country_s_port_stops_torpedoes_too():
    play("US 1320 Drum", "SO 1220 Lisa*").us.refused("activate Drum; torpedo Lisa", "10.3")


def test_10_9_a_nation_s_bases_that_the_scenario_lends_to_the_enemy_can_be_attacked():
    g = play("US 0525 Deyo", "SO 0431 T22", rules='airfields = { T22 = ["LB"] }')
    assert g.us("activate Deyo; ssm Tripoli").shots == [{"Tripoli": 8}]
    g = play("US 0525 Deyo", "SO 0431 T22")
    g.us.refused("activate Deyo; ssm Tripoli", "10.9", "not an enemy base")


@pytest.mark.parametrize(("firers", "points"), [("", 18), (" with T26 T22", 18 + 8)])
def test_10_4_a_flight_moved_into_range_of_some_closes_only_if_all_are_named(firers, points):
    g = play("US 0626 Deyo*", "SO 0431 T26 T22", first="soviet")
    g.soviet(f"activate T26 T22; move to 0630; ssm Deyo{firers}")
    assert g.shots == [{"Deyo": points}]


@pytest.mark.parametrize(
    ("orders", "restacked"),
    [("Deyo; ssm Kirov", True), ("Deyo; gunnery Kirov", False), ("Drum; torpedo Kirov", False)],
)
def test_10_4_of_the_attacks_by_vessels_only_missiles_let_the_defender_restack(orders, restacked):
    g = play("US 0626 Deyo Drum", "SO 0627 Kirov* Lisa*").us(f"activate {orders}")
    assert (len(g.shots), bool(g.events("Restacked"))) == (1, restacked)


def test_10_9_the_ships_in_a_base_are_not_restacked_for_an_attack_on_it():
    g = play("US 0531 Deyo", "SO 0431 Kirov* Lisa*").us("activate Deyo; ssm Benghazi")
    assert (g.shots, g.events("Restacked")) == ([{"Benghazi": 8}], [])


def test_10_4_the_odds_of_a_missile_attack_count_the_defenders():
    def sinking(kirov):
        counters = {"Kirov": kirov | {"defense": 3}}
        g = position("US 0626 Deyo", "SO 0627 Kirov*", book=True, counters=counters)
        [odds] = what_if(Words("ssm Kirov with Deyo"), Step(g.match.game, g.state), "us")
        return sum(ways / total for _, ways, total in odds.chances)

    assert sinking({"area_aa": 0, "close_aa": 0}) > sinking({"area_aa": 20})


def test_10_4_under_defended_path_missiles_must_cross_the_most_area_aa():
    g = play("US 0626 Deyo", "SO 0728 Lisa*", "SO 0627 Slava", options=["defended-path"])
    g.us.refused("activate Deyo; ssm Lisa via 0727", "10.4")
    assert g.us("activate Deyo; ssm Lisa via 0627").totals == [1 + 5]


def test_10_4_points_written_before_a_ship_was_damaged_are_scaled_down():
    g = play("US 0626 Deyo!", "SO 0627 Kirov* Slava*", counters={"Deyo": {"damaged_ssm": 4}})
    assert g.us("activate Deyo; ssm Kirov 6, Slava 2").shots == [{"Kirov": 3, "Slava": 1}]


def test_10_4_a_lone_ship_is_not_restacked():
    g = play("US 0626 Deyo", "SO 0627 Kirov*").us("activate Deyo; ssm Kirov")
    assert (len(g.shots), g.events("Restacked")) == (1, [])


def test_10_2_a_laden_unit_s_anti_air_of_1_is_the_rule_s_and_no_stand_in():
    g = position(
        "US 1126 F16 F14", counters={name: {"source": "estimate"} for name in ("F16", "F14")}
    )
    wing = wing_of([g["F16"], g["F14"]], [g["F14"]])
    assert [(share.points, share.stand_in) for share in wing.shares] == [(1, False), (9, True)]
