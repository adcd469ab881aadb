"""9.0 Detection."""

import pytest

from tests.sixth_fleet.harness import play, position

ASW = {"Texas": {"asw": 6}, "Drum": {"asw": 3}, "Barry": {"asw": 3}, "Voge": {"asw": 1}}


def morning(*hexes, **setting):
    return play(*hexes, turn=1, counters=ASW, **setting)


def seen(g):
    return {id for id in g.detected if g[id].side == "soviet"}


def test_9_2_the_example_of_reconnaissance():
    g = morning(
        "US 0626 Texas*",  # A
        "US 0630 Drum*",  # B
        "SO 0624 Skory",  # C
        "SO 0731 Boiky",  # D
        "SO 0631 Perm",  # E
        "SO 0532 Sumy",  # F
        "SO 0926 Gordy",  # G
        "SO 0834 Ivdel",  # H
        "SO 0829 Kulkv",  # I
        "US 1126 P3",
        us="mission P3 recon CM; detect Ivdel",
        first="soviet",
    )
    assert seen(g) == {"Skory", "Boiky", "Ivdel"}
    g.soviet("activate Sumy; move 0531 0530").wait_for("soviet")
    g.soviet("activate Gordy; move path 0826; stop")
    assert seen(g) == {"Skory", "Boiky", "Ivdel"}
    g.soviet("move path 0827; activate Kulkv; move 0729 0628 0629; stop")
    assert seen(g) == {"Skory", "Boiky", "Ivdel", "Gordy"}
    assert "Kulkv" in seen(g.soviet("asw Drum"))


@pytest.mark.parametrize(
    ("watchers", "found"),
    [
        ("Barry", {"Skory"}),
        ("Bobo", {"Skory"}),
        ("Baltm", {"Skory"}),
        ("Barry Baltm", {"Skory"}),
        ("Barry Voge", {"Skory", "Boiky"}),
    ],
)
def test_9_1_and_9_2_limited_and_extended_zones(watchers, found):
    g = morning(f"US 0626 {watchers}", "SO 0627 Skory", "SO 0628 Boiky", "SO 0629 Gordy")
    assert seen(g) == found


def test_9_0_and_9_1_aircraft_and_bases_neither_detect_nor_need_detecting():
    g = morning("US 1126 P3 A6", "SO 1127 Skory", "SO 0431 T22", us="cap A6")
    assert g.detected == set()
    assert g.us("activate P3; ssm Benghazi").shots == [{"Benghazi": 4}]
    assert g.detected == set()


@pytest.mark.parametrize(
    ("hexes", "found"),
    [
        (["US 0626 Drum"], False),
        (["US 0625 Texas"], False),
        (["US 0626 Drum Voge"], True),
        (["US 0626 Drum", "US 0628 Voge"], True),
    ],
)
def test_9_2_a_submarine_needs_asw_4_alongside(hexes, found):
    assert morning(*hexes, "SO 0627 Sumy")["Sumy"].detected == found


def test_9_2_reconnaissance_marks_one_submarine_or_two_stacks():
    hexes = ["US 1126 P3", "SO 0626 Sumy Perm", "SO 0628 Skory Kirov", "SO 0630 Boiky"]
    hexes += ["SO 0632 Gordy", "SO 0640 Slava"]
    for wanted, found in [
        ("Sumy Perm Skory", {"Sumy"}),
        ("Skory Sumy Boiky Gordy", {"Skory", "Kirov", "Boiky"}),
    ]:
        assert seen(morning(*hexes, us=f"mission P3 recon CM; detect {wanted}")) == found
    position(*hexes, turn=1).us.refused("mission P3 recon CM; detect Slava", "9.2")


@pytest.mark.parametrize("plane", ["US 1126 F14", "US 1126 A6", "GR 0835 RF4", "TU 1741 RF5"])
def test_9_2_some_aircraft_cannot_find_submarines(plane):
    zone, hex = ("CM", "0626") if "US" in plane else ("AG", "0937")
    g = position(plane, f"SO {hex} Sumy Skory", turn=1)
    mission = f"mission {plane.split()[-1]} recon {zone}"
    g.us.refused(f"{mission}; detect Sumy", "9.2")
    assert seen(g.begin(mission)) == {"Skory"}


def test_9_2_and_9_3_an_attack_reveals_every_ship_in_the_hex():
    hexes = ("US 0626 Deyo Merrl Drum Baltm", "SO 0627 Kirov*")
    assert play(*hexes).us("activate Deyo; ssm Kirov").detected == {"Kirov", "Deyo", "Merrl"}
    assert play(*hexes).us("activate Drum; torpedo Kirov").detected == {"Kirov", "Drum"}


@pytest.mark.parametrize(
    ("watchers", "path", "found"),
    [
        ("Drum Voge", "0627 0727", True),
        ("Drum", "0627 0727", False),
        ("Texas", "0627 0628", False),
    ],
)
def test_9_2_a_submarine_moving_along_a_limited_zone(watchers, path, found):
    g = play(f"US 0626 {watchers}", "SO 0628 Sumy", first="soviet", counters=ASW)
    assert g.soviet(f"activate Sumy; move {path}")["Sumy"].detected == found


def test_9_2_and_9_3_a_detection_marker_travels_with_its_units():
    g = play("US 0626 Deyo* Merrl*", "SO 0640 Kirov")
    assert g.us("activate Deyo; move to 0622").detected == {"Deyo", "Merrl"}


def test_9_3_ships_ending_a_segment_together_share_a_marker():
    for mover, hex in (("Deyo", "0627"), ("Merrl", "0626")):
        g = play("US 0626 Deyo*", "US 0627 Merrl", "SO 0640 Kirov")
        assert g.us(f"activate {mover}; move to {hex}").detected == {"Deyo", "Merrl"}
    g = play("US 0626 Deyo*", "US 0627 Merrl", "SO 0640 Kirov")
    assert g.us("activate Merrl; move to 0626; activate Deyo; move to 0625").detected == {"Deyo"}


def test_9_3_submarines_neither_give_nor_take_markers():
    g = play("US 0626 Drum*", "US 0627 Baltm Deyo", "US 0629 Merrl*", "US 0630 Omaha")
    g.us("activate Baltm; move to 0626; activate Omaha; move to 0629")
    assert g.us("activate Deyo; move to 0626").detected == {"Drum", "Merrl"}


def test_9_3_and_9_5_one_marker_that_comes_off_only_at_night():
    g = play("US 0626 Deyo", "SO 0631 Murom*", turn=1)
    for turn in (1, 2, 3):
        assert g.skip_to(turn).us("activate Deyo; ssm Murom")["Deyo"].detected
    assert [event.units for event in g.events("Detected")] == [("Deyo",)]
    assert g.skip_to(4).detected == set()


def test_9_3_and_9_4_only_the_detected_can_be_attacked_even_in_port():
    g = play("US 0532 Deyo", "SO 0431 Kirov Sumy Perm*")
    g.us.refused("activate Deyo; ssm Kirov", "9.4")
    g.us.refused("activate Deyo; asw Sumy", "10.6")
    assert g.us("activate Deyo; asw 0431").shots == [{"Perm": 9}]


def test_9_5_units_in_zones_keep_their_markers():
    g = play(
        "US 0626 Texas",
        "US 0640 Drum",
        "SO 0628 Skory* Perm*",
        "SO 0629 Boiky*",
        "SO 0627 Sumy*",
        "SO 0641 Gordy* Ivdel*",
        "US 1126 P3",
        turn=3,
        counters=ASW,
    ).skip_to(4)
    assert (g.asked["us"], seen(g)) == ("mission", {"Skory", "Sumy", "Gordy"})


@pytest.mark.parametrize(("there", "found"), [("Sumy Skory", {"Skory"}), ("Sumy", {"Sumy"})])
def test_9_2_a_hex_named_for_reconnaissance_means_its_ships_or_else_a_submarine(there, found):
    hexes = ("US 1126 P3", f"SO 0626 {there}", "SO 0630 Kirov")
    assert seen(morning(*hexes, us="mission P3 recon CM; detect 0626")) == found


def test_9_2_others_fills_what_the_named_targets_leave():
    hexes = ("US 1126 P3", "SO 0626 Skory", "SO 0630 Kirov")
    assert seen(morning(*hexes, us="mission P3 recon CM; detect Skory others")) == {
        "Skory",
        "Kirov",
    }


def test_9_2_a_stack_takes_one_mark_however_many_of_its_ships_are_named():
    hexes = ("US 1126 P3", "SO 0626 Skory Boiky", "SO 0630 Kirov")
    g = morning(*hexes, us="mission P3 recon CM; detect Skory Boiky Kirov")
    assert seen(g) == {"Skory", "Boiky", "Kirov"}


def test_9_2_the_aircraft_that_can_find_a_submarine_is_kept_for_it():
    hexes = ("US 1126 P3 F14", "SO 0626 Skory", "SO 0628 Kirov", "SO 0630 Sumy")
    assert seen(morning(*hexes, us="mission P3 F14 recon CM")) == {"Skory", "Kirov", "Sumy"}


def test_9_2_only_the_aircraft_named_marks():
    g = position("US 1126 P3 F14", "SO 0630 Sumy", turn=1)
    g.us.refused("mission P3 F14 recon CM; detect Sumy with F14", "9.2")


@pytest.mark.parametrize(
    ("watchers", "found"), [(["US 0626 Bobo", "US 0629 Guam"], False), (["US 0728 Bobo"], True)]
)
def test_9_2_a_ship_is_found_only_between_two_hexes_of_one_stack_s_zone(watchers, found):
    g = play(*watchers, "SO 0627 Skory", first="soviet")
    assert g.soviet("activate Skory; move path 0628")["Skory"].detected == found


@pytest.mark.parametrize("kind", ["surface", "submarine"])
def test_9_5_and_21_0_a_scenario_keeps_one_side_s_kind_detected(kind):
    g = play(
        "US 0626 Deyo Drum",
        "SO 0640 Kirov Sumy",
        turn=1,
        rules=f'always_detected = {{ us = ["{kind}"] }}',
    )
    assert g.detected == g.skip_to(4).detected == {"Deyo" if kind == "surface" else "Drum"}


def test_9_2_and_16_1_a_ship_in_a_storm_takes_no_marker_from_a_watcher_outside():
    g = morning(
        "US 0637 Texas", "SO 0635 Skory", "SO 0639 Boiky", state={"weather": {"CM": "storm"}}
    )
    assert seen(g) == {"Boiky"}


def test_9_2_reconnaissance_of_a_ship_already_detected_is_no_fault():
    g = morning("US 1126 P3", "SO 0628 Kirov*", us="mission P3 recon CM; detect Kirov")
    assert g.detected == {"Kirov"}


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("mission P3 recon CM; detect 0630", "no enemy vessel is there"),
        ("mission P3 recon CM; detect Slava", "no unit of yours is searching"),
        ("mission P3 coordination CM; mission F14 recon TY; detect Skory", "no unit of yours"),
        ("mission F14 recon CM; detect Sumy", "F14 cannot find submarines"),
        ("mission P3 recon CM; detect Sumy; detect Skory", "used up"),
        ("mission P3 F14 recon CM; detect Sumy; detect Perm", "used up"),
        ("mission F14 recon CM; detect Skory Boiky; detect Gordy", "used up"),
    ],
)
def test_9_2_a_search_that_can_mark_nothing_is_told_why(orders, cause):
    hexes = ("US 1126 P3 F14", "SO 0626 Sumy Perm Skory", "SO 0628 Boiky", "SO 0632 Gordy")
    position(*hexes, "SO 0640 Slava", turn=1).us.refused(orders, "9.2", cause)


def test_9_2_aircraft_are_not_searched_for():
    g = position("US 1126 P3", "SO 0626 Skory", "SO 0431 T95", turn=1)
    g.us.refused("mission P3 recon CM; detect T95", "9.2", "no enemy vessel")


def test_9_2_the_enemy_s_reconnaissance_is_not_counted_as_yours():
    g = position("US 1126 P3", "SO 0626 Skory", "SO 1724 Boiky", "SO 0431 T95", turn=1)
    g.begin("mission P3 recon TY; standing detect ask", "mission T95 recon CM")
    g.us.refused("detect Skory", "9.2", "no unit of yours")


def test_9_5_only_a_unit_with_a_marker_loses_one():
    g = play("US 0626 Deyo*", "US 0620 Kidd", "SO 0640 Kirov", turn=3).skip_to(4)
    assert [event.units for event in g.events("ContactLost")] == [("Deyo",)]
