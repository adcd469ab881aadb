"""8.0 Combat Air Patrol."""

import pytest

from tests.sixth_fleet.harness import play, position

CARRIER = "US 0638 Nimtz* F14 F14 A6 E2"
RUN_IN = "move 0532 0632 0633 0634 0635 0636 0637"  # from Benghazi, to range 1 of the carrier


def raid(flight="T22", cap="F14 F14 E2", standing="cap engage at 1", then="", **setting):
    g = play(
        CARRIER,
        "SO 0431 T22 T26 M23 T16/EW",
        us=f"cap {cap}; standing {standing}",
        first="soviet",
        **setting,
    )
    return g.soviet(f"activate {flight}; {RUN_IN}; {then}")


def aloft(g):
    return {id for id, flying in g.state.patrols.items() if flying}


def test_8_0_and_8_4_cap_launches_and_lands_every_turn():
    g = play(CARRIER, us="cap F14")
    assert aloft(g) == {"F14-1"}
    g.us("cap A6; segment air").skip_to(3)
    assert (aloft(g), g["F14-1"].hex) == ({"A6"}, 638)
    assert g.us("activate F14-1; move to 0640").events("Moved")[0].units == ("F14-1",)


def test_8_1_who_flies_cap():
    g = position("US 0638 Nimtz F14 A6 E2 S3 F18", "US 1126 P3", turn=1)
    g.us.refused("cap S3", "8.1")
    g.us.refused("cap P3", "8.1")
    g.us.refused("mission F18 recon EM; cap F18", "7.0")
    assert aloft(g.begin("cap F14 A6 E2")) == {"F14", "A6", "E2"}
    g.us.refused("activate A6", "8.1")


@pytest.mark.parametrize(
    ("hexes", "most"),
    [
        (["US 1126 F14 F14 F14 F14 F14 F14"], 3),
        (["US 0638 Nimtz F14 F14 F14 F14 F14 F14"], 3),
        (["US 0638 Nimtz F14 F14 F14 Kendy F14 F14 F14"], 5),
        (["US 1126 F14 F14 F14 Nimtz F14 F14 F14"], 5),
    ],
)
def test_8_1_size_of_a_patrol(hexes, most):
    g = position(*hexes)
    g.us.refused(f"cap F14 x{most + 1}", "8.1")
    assert len(aloft(g.begin(f"cap F14 x{most}"))) == most


@pytest.mark.parametrize(("cap", "strength"), [("F14 F14 A7 A7", 24), ("F14 F14", 3), ("A7", 3)])
def test_8_1_and_8_2_a_carrier_in_an_allied_base(cap, strength):
    hexes = ("US 0835 Nimtz F14 F14", "GR 0835 A7 A7", "SO 0431 T22")
    g = play(*hexes, us=f"cap {cap}; standing cap engage at 4", first="soviet")
    assert g.soviet("activate T22; move to 0834").totals == [strength, 1]


def test_8_1_patrols_follow_their_carriers_merge_and_part():
    hexes = ("US 0926 Nimtz F14 F14 F18", "US 0927 Kendy F14 F14 A7", "US 1126 F16", "SO 0431 T22")
    g = play(*hexes, us="cap F14 x4 F18 A7 F16; standing cap engage at 4")
    g.us("activate Kendy; move to 0926")
    assert "A7" not in aloft(g)
    assert [g[id].hex for id in aloft(g)].count(926) == 5
    assert g["F16"].hex == 1126
    hexes = ("US 0638 Nimtz F14 F14 Kendy F18 F18", "SO 0431 T22")
    g = play(*hexes, us="cap F14 F14 F18 F18; standing cap engage at 1")
    g.us("activate Kendy; move to 0634").soviet(f"activate T22; {RUN_IN}")
    assert (g.engagements, g.totals) == ([(634, 1), (638, 1)], [14, 1, 18, 1])


def test_8_1_more_patrols_than_the_display_has_boxes():
    bases = ["1726", "1825", "1821", "1126", "1603", "2109"]
    hexes = [f"US {hex} F16" for hex in bases]
    hexes += [f"US 06{30 + n} {ship} F14" for n, ship in enumerate(["Nimtz", "Kendy", "Frstl"])]
    assert len(aloft(play(*hexes, us="standing launch best"))) == 9


def test_8_2_example_over_a_base():
    g = play("US 1126 F14 F14", "SO 0431 T22", us="cap F14 F14; standing cap ask", first="soviet")
    g.soviet("activate T22; move to 1131; move 1130 1129 1128")
    for hex in (1130, 1129):
        assert (g.asked, g["T22"].hex) == ({"us": "cap"}, hex)
        g.us("decline")
    assert (g.us("engage").engagements, g.totals) == ([(1126, 2)], [18, 1])


@pytest.mark.parametrize(
    ("range", "with_aew", "without"), [(4, 5, 3), (3, 10, 5), (2, 19, 10), (1, 19, 19)]
)
def test_8_2_example_over_a_carrier(range, with_aew, without):
    for cap, strength in (("F14 F14 E2", with_aew), ("F14 F14 A6", without)):
        g = raid(cap=cap, standing=f"cap engage at {range}")
        assert (g.engagements, g.totals[0]) == ([(638, range)], strength)


def test_8_2_a_patrol_has_at_least_one():
    assert raid("T22 T16", cap="A6", standing="cap engage at 4").totals[0] == 1


def test_8_2_not_in_its_own_hex():
    g = raid(standing="cap ask", then="bomb Nimtz")
    for _ in range(4):
        g.us("decline")
    assert (g.asked, len(g.shots)) == ({"us": "cap"}, 1)
    assert g["T22"].hex != 638


def test_8_2_and_6_1_and_10_8_all_fight_all():
    assert raid("T22 M23 T26").totals == raid("M23 T26 T22").totals == [9 + 9 + 1, 1 + 6 + 1]


def test_8_2_overlapping_patrols_fight_the_flight_apart_and_never_each_other():
    hexes = ("US 0638 Nimtz F14", "US 0738 Kendy F18", "SO 0640 Minsk Y36", "SO 0431 T22")
    g = play(*hexes, us="cap F14 F18; standing cap engage at 1", soviet="cap Y36", first="soviet")
    assert g.soviet(f"activate T22; {RUN_IN}").totals == [9, 1, 7, 1]


def test_8_2_and_4_1_once_for_each_flight():
    g = raid(standing="cap engage at 4", then=f"activate T26; {RUN_IN}")
    assert g.engagements == [(638, 4), (638, 4)]


def test_8_2_and_8_3_and_10_8_the_patrol_fights_first_and_then_meets_the_missiles():
    g = raid(then="ssm Nimtz", air="0/1")
    assert g.totals == [19, 1, 6 + 2]
    assert g.shots == [{"Nimtz": g["T22"].printed("ssm")}]
    assert g.hurt == {"T22": "damaged"}


def test_8_4_and_10_8_turned_back_early_it_goes_home():
    g = raid(then="ssm Nimtz", air="0/0r", counters={"T22": {"move": 14}})
    assert (g["T22"].hex, g.hurt, g.shots) == (431, {}, [])
    assert "T22" in g.state.activated


@pytest.mark.parametrize(("allowance", "fate"), [(20, ""), (19, "destroyed")])
def test_8_4_turned_back_late_it_needs_a_base_in_reach(allowance, fate):
    g = play(
        "US 0647 Nimtz F14",
        "SO 0431 S24",
        us="cap F14; standing cap engage at 1",
        first="soviet",
        air="0/0r",
        counters={"S24": {"move": allowance}},
    ).soviet("activate S24 one-way; move to 0646")  # 16 hexes, and 4 more to Tartus
    assert (g["S24"].gone, g["S24"].base) == (fate, 431 if fate else 849)


def test_8_4_a_carrier_flight_turned_back_late_is_lost():
    g = play(
        "US 0643 Nimtz F18", "SO 0431 M23", soviet="cap M23; standing cap engage at 1", air="0/0r"
    )
    assert g.us("activate F18 one-way; move to 0432").hurt == {"F18": "destroyed"}


def test_8_4_a_patrol_turned_back_does_no_more():
    g = raid("T22 M23", then=f"ssm Nimtz; activate T26; {RUN_IN}", air="0r/0")
    assert (g.engagements, g.totals[2:], aloft(g)) == ([(638, 1)], [6], set())


def test_8_4_only_an_escort_can_hurt_the_patrol():
    for flight in ("T22", "T22 M23 as atk"):
        g = raid(flight, air="1r/0")
        assert (g.hurt, len(aloft(g))) == ({}, 3)
    for flight in ("T22 M23", "T22 as int"):
        g = raid(flight, air="1r/0")
        assert (g.hurt, aloft(g)) == ({"F14-1": "damaged"}, set())


def test_8_1_patrols_merge_where_mines_stop_a_carrier():
    hexes = ("US 0426 Kendy F18 F18 A7", "US 0425 Nimtz F14 F14 E2", "SO 0525 Sumy")
    slowed = {"Kendy": {"damaged_move": 2}}
    g = play(*hexes, us="cap F14 F14 E2 F18 F18 A7; airsweep none", mines={425: 1}, counters=slowed)
    g.us("activate Kendy; move 0425 0525 0625")
    assert (g["Kendy"].hex, len(aloft(g))) == (425, 5)


def test_8_1_a_carrier_that_leaves_port_keeps_only_three_on_cap():
    g = play("US 1726 Nimtz F14 F14 F18 F18 E2", us="cap Nimtz F14 F14 F18 F18 E2")
    g.us("activate Nimtz; move to 1725")
    assert g.answers("recall") == ["recall F18-1 F18-2"]


def test_8_2_the_roll_says_whose_loss_is_ignored_against_unescorted_bombers():
    g = play("US 0626 Nimtz A6", "SO 0630 Minsk* Y36", soviet="cap Y36", air="1/1")
    roll = g.us("activate A6; bomb Minsk").rolled("10.8")[0]
    assert roll.outcome == "1/1 (the Soviet fighters lose no step)"


def test_8_1_a_unit_goes_on_cap_once():
    position(CARRIER).us.refused("cap A6; cap A6", "8.1", "already on CAP")


def test_8_1_a_neutral_s_base_makes_no_room_for_five():
    position("US 0835 Nimtz F14 F14 F14 F14").us.refused("cap F14 x4", "8.1", "full at 3")


def test_8_1_a_carrier_s_name_picks_her_own_aircraft():
    g = play("US 0638 Nimtz F14 Kendy F14", us="cap Kendy F14")
    assert aloft(g) == {"F14-2"}


@pytest.mark.parametrize(("further", "engagements"), [("", []), ("0634", [(638, 4)])])
def test_8_2_a_patrol_reaches_four_hexes(further, engagements):
    g = play(CARRIER, "SO 0431 T22", us="cap F14; standing cap engage at 4", first="soviet")
    assert g.soviet(f"activate T22; move 0532 0632 0633 {further}").engagements == engagements


def test_8_2_no_standing_order_reaches_further():
    position(CARRIER).us.refused("standing cap engage at 5", "8.2", "four hexes")


@pytest.mark.parametrize(("flight", "engaged"), [("T22 M23", 0), ("T22 T26", 1)])
def test_8_2_the_odds_of_a_standing_order_are_met_by_an_exact_ratio(flight, engaged):
    g = raid(flight, cap="F14 F14", standing="cap engage at 1 odds 9")
    assert len(g.engagements) == engaged


def test_8_2_only_a_patrol_in_range_can_be_put_first():
    hexes = ("US 0638 Nimtz F18", "US 0738 Kendy F14", "US 1126 F16", "SO 0431 T22")
    g = play(*hexes, us="cap F18 F14 F16; standing patrols ask", first="soviet")
    g.soviet("activate T22; move 0532 0632 0633 0634")
    g.us.refused("patrols 1126", "8.2", "no patrol of yours there")


@pytest.mark.parametrize("air", ["0/0r", "0/2"])
def test_8_2_a_second_patrol_has_nothing_to_engage_once_the_flight_is_gone(air):
    hexes = ("US 0638 Nimtz F18", "US 0738 Kendy F14", "SO 0431 T22")
    g = play(*hexes, us="cap F18 F14; standing cap engage at 4", first="soviet", air=air)
    assert len(g.soviet("activate T22; move 0532 0632 0633 0634").engagements) == 1


@pytest.mark.parametrize(("named", "engaged"), [("Nimtz", 1), ("Deyo", 0), ("Voge", 0)])
def test_8_2_a_patrol_can_be_kept_for_a_flight_that_threatens_a_ship(named, engaged):
    us = f"cap F14; standing cap never; standing cap engage at 4 if {named} is the target"
    hexes = (CARRIER, "US 0642 Deyo*", "US 0639 Voge", "SO 0431 T22")
    g = play(*hexes, us=us, first="soviet").soviet(f"activate T22; {RUN_IN}")
    assert len(g.engagements) == engaged


@pytest.mark.parametrize(("allowance", "base"), [(32, 431), (31, 849)])
def test_8_4_at_exactly_half_its_allowance_a_flight_still_goes_back(allowance, base):
    setting = {"first": "soviet", "air": "0/0r", "counters": {"S24": {"move": allowance}}}
    g = play("US 0647 Nimtz F14", "SO 0431 S24", us="cap F14; standing cap engage at 1", **setting)
    g.soviet("standing divert first Tartus; activate S24; move to 0646")
    assert g["S24"].base == base


def test_8_4_a_flight_diverts_only_to_a_base_in_reach():
    us, soviet = "standing divert ask", "cap Y36"
    g = play("US 1603 A6", "SO 1624 Minsk Y36", us=us, soviet=soviet, air="0/0r")
    g.us("activate A6; move to 1623").us.refused("divert to Rota", "8.4", "cannot land in 1603")


@pytest.mark.parametrize(("weather", "engaged"), [("", 1), ("squall", 1), ("storm", 0)])
@pytest.mark.parametrize("zone", ["CM", "EM"])
def test_8_2_and_16_1_a_patrol_does_not_engage_in_or_from_a_storm(zone, weather, engaged):
    us = "cap F14; standing cap engage at 4"
    g = play(CARRIER, "SO 1218 T26", us=us, first="soviet")
    for state in (g.state, g.match.base):
        state.weather = {zone: weather} if weather else {}
    assert len(g.soviet("activate T26; move to 0634").engagements) == engaged


def test_8_1_last_turn_s_patrol_flies_again_as_far_as_it_legally_can():
    state = {"last_cap": {"us": ("F14-1", "F14-2", "A6", "E2")}}
    g = play("US 0638 Nimtz! F14 F14 A6 E2", state=state, units={"F14-1": {"gone": "destroyed"}})
    assert aloft(g) == {"F14-2", "A6"}


def test_8_1_the_best_patrol_is_the_strongest_fighters():
    g = play("US 1126 F16 F14 F16 F14 F18", us="standing launch best")
    assert aloft(g) == {"F14-1", "F14-2", "F16-1"}


def test_8_2_a_patrol_engages_a_flight_on_its_way_home_and_nobody_is_asked_to_press_on():
    us, soviet = "cap F14; standing cap ask", "standing continue ask"
    g = play(CARRIER, "SO 0431 T22", us=us, soviet=soviet, first="soviet")
    g.soviet("activate T22; move 0532 0632 0633 0634 0635; halt").us("decline").us("decline")
    g.us("engage")
    assert (g.engagements, g["T22"].hex, g.answers("continue")) == ([(638, 4)], 431, [])


def test_8_2_a_patrol_waits_for_full_strength_unless_a_submarine_is_in_danger():
    hexes = ("US 0638 Nimtz F14 F14", "SO 0431 I38")
    for boat, range in (("Drum", 1), ("Drum*", 3)):
        g = play(*hexes, f"US 0635 {boat}", us="cap F14 F14", first="soviet")
        assert g.soviet(f"activate I38; {RUN_IN}").engagements == [(638, range)]


def test_8_2_a_flight_goes_round_a_patrol_only_if_it_can_still_get_home():
    def engagements(allowance):
        setting = {
            "soviet": "cap Y36; standing cap engage",
            "counters": {"A6": {"move": allowance}},
        }
        g = play("US 0626 Nimtz A6", "SO 0632 Minsk Y36", **setting)
        g.us("activate A6; move to 0638")
        assert g["A6"].hex == 626 and not g.hurt
        return len(g.engagements)

    assert (engagements(24), engagements(60)) == (1, 0)


def test_8_4_strict_carrier_return_spares_land_based_aircraft():
    setting = {
        "air": "0/0r",
        "counters": {"P3": {"move": 10}},
        "options": ["strict-carrier-return"],
    }
    g = play(
        "US 1126 P3", "SO 0926 Minsk Y36", soviet="cap Y36; standing cap engage at 1", **setting
    )
    g.us("activate P3; move 1127 1128 1129 1128 1127 1026")
    assert (len(g.events("FlightTurnedBack")), g.hurt) == (1, {})


def test_8_4_a_patrol_with_no_r_stays_aloft():
    g = play("US 0626 Nimtz F14 A6", "SO 0630 Minsk* Y36", soviet="standing cap engage; cap Y36")
    g.us("activate F14 A6; bomb Minsk")
    assert (len(g.engagements), g.events("CapTurnedBack")) == (1, [])


def test_8_4_a_flight_that_is_destroyed_is_not_also_turned_back():
    hexes = ("US 0626 Nimtz AV8", "SO 0632 Minsk Y36")
    g = play(*hexes, soviet="standing cap engage; cap Y36", air="0/1r")
    g.us("activate AV8; move to 0629")
    assert (g.hurt, g.events("FlightTurnedBack", "Landed")) == ({"AV8": "destroyed"}, [])


def test_8_1_a_joint_patrol_of_five_is_cut_to_three_when_the_other_carrier_leaves():
    g = play("US 0626 Nimtz F14 F14 F18 F18 E2 Kendy", us="cap F14 F14 F18 F18 E2")
    g.us("activate Kendy; move to 0628; halt").pass_until(lambda: g.events("CapTurnedBack"))
    assert sum(g.state.patrols.values()) == 3
