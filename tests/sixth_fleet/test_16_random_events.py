"""16.0 Random Events. On the stand-in table, 5 then 4 is a squall in CM, and 6 then 4 a storm."""

import pytest

from tests.sixth_fleet.harness import play, position

SQUALL, STORM = ({"weather": {"CM": sky}} for sky in ("squall", "storm"))
CARRIER = "US 0626 Nimtz F14 A6 E2"


def test_16_0_and_16_1_the_rolls_in_order_and_weather_for_a_day():
    g = position("US 0626 Deyo", advanced=9, turn=4, faces={"16.1": 0}).begin(dice=[5, 4])
    rolled = [roll.rule for roll in g.events("Rolled") if roll.rule.startswith("16")]
    assert rolled == ["16.1", "16.1", "16.2", "16.3", "16.3"]
    assert g.skip_to(6).state.weather == {"CM": "squall"}
    assert g.skip_to(7).state.weather == {}


@pytest.mark.parametrize(
    ("weather", "move", "far"), [(SQUALL, 5, 2), (SQUALL, 1, 1), (STORM, 5, 1)]
)
def test_16_1_ships_are_slowed_and_submarines_are_not(weather, move, far):
    counters = {name: {"move": move} for name in ("Deyo", "Drum")}
    g = play("US 0626 Deyo Drum", state=weather, counters=counters)
    g.us.refused(f"activate Deyo; move to {627 + far:04d}", "5.1")
    g.us(
        f"activate Deyo; move to {626 + far:04d};"
        f" segment submarine; activate Drum; move to {626 + move:04d}"
    )
    assert (g["Deyo"].hex, g["Drum"].hex) == (626 + far, 626 + move)


def test_16_1_only_the_starting_hex_counts():
    slow = {"state": SQUALL, "counters": {"Deyo": {"move": 4}}}
    assert play("US 0639 Deyo", **slow).us("activate Deyo; move to 0635")["Deyo"].hex == 635
    play("US 0635 Deyo", **slow).us.refused("activate Deyo; move to 0638", "5.1")


@pytest.mark.parametrize(("state", "seen"), [({}, {"Lisa", "Kirov"}), (SQUALL, {"Lisa"})])
def test_16_1_a_squall_leaves_only_the_limited_zone(state, seen):
    g = play("US 0626 Deyo", "SO 0627 Lisa", "SO 0628 Kirov", turn=4, state=state)
    assert g.detected - {"Deyo"} == seen


def test_16_1_and_14_2_only_all_weather_units_leave_a_deck_in_a_squall():
    g = position(CARRIER, "LB 0523 M23", turn=4, state=SQUALL)
    g.us.refused("mission F14 recon CM", "16.1")
    g.us.refused("mission none; cap F14", "16.1")
    g.begin("mission E2 coordination CM", "cap M23")
    g.us.refused("activate F14", "16.1")
    assert "A6" in g.us("activate A6").state.activated
    assert (set(g.state.missions), set(g.state.patrols)) == ({"E2"}, {"M23"})


def test_16_1_nothing_flies_from_a_storm_and_no_mission_goes_into_one():
    g = position(CARRIER, "US 1126 P3", "LB 0523 M23", turn=4, state=STORM)
    g.us.refused("mission A6 recon TY", "16.1")
    g.us.refused("mission P3 recon CM", "16.1")
    g.soviet.refused("mission none; cap M23", "16.1")
    g.begin().us.refused("segment air; activate A6", "16.1")


def test_16_1_a_storm_hides_units_and_blinds_them():
    hexes = ("US 0635 Deyo*", "SO 0634 Sumy*", "SO 0637 Kirov")
    g = position(*hexes, turn=4, options=["weather"], faces={"16.1": 0}).begin(dice=[6, 4])
    assert (g.state.zone(635), g.state.zone(637), g.detected) == ("CM", "EM", set())
    assert not play("US 0637 Deyo*", state=STORM).us("activate Deyo; move to 0635").detected


def test_16_1_no_attack_from_within_a_storm():
    g = play("US 0637 Deyo", "SO 0639 Kirov*", state=STORM)
    g.us.refused("activate Deyo; move to 0635; ssm Kirov", "16.1")
    assert g.us("activate Deyo; ssm Kirov").shots


@pytest.mark.parametrize("state", [SQUALL, STORM])
def test_16_1_and_18_7_bad_weather_stops_supply_at_sea_only(state):
    spent = {"Mahan": {"Fuel": 2}, "Lisa": {"Fuel": 2}}
    g = position(
        "US 0626 Mahan Cimrn", "SO 0431 Lisa", options=["logistics"], spent=spent, state=state
    )
    g.us.refused("replenish Mahan", "18.7")
    assert g.begin(soviet="replenish Lisa").state.replenished == {"Lisa"}


def test_16_2_the_example_of_command_control():
    hexes = ("UK 1604 NIM Exetr", "GR 0835 A7 RF4", "US 1603 P3", "IT 1521 ATL")
    g = position(*hexes, turn=4, options=["command-control"], faces={"16.2": 0})
    g.run([3, 4])
    assert g.state.blackout == {("us-allies", zone) for zone in ("AT", "WM", "AG", "BS")}
    for order in ("NIM recon WM", "A7 recon AG", "RF4 recon CM"):
        g.us.refused(f"mission {order}", "16.2")
    g.us("mission P3 recon AT; mission ATL recon WM; cap A7; activate NIM")
    assert (set(g.state.missions), set(g.state.patrols)) == ({"P3", "ATL"}, {"A7"})
    assert g.events("Activated")[0].units == ("NIM",)


def test_16_3_and_16_1_satellites_mark_the_unseen_in_clear_weather():
    hexes = (
        "US 1419 Deyo",
        "SO 0626 Kirov",
        "SO 0640 Lisa Skory",
        "SO 0643 Sumy Drabv",
        "SO 0545 Slava*",
    )
    g = position(*hexes, turn=4, options=["satellites"], state=SQUALL, faces={"16.3": 0})
    g.begin("satellite Kirov Slava Lisa Skory Sumy Drabv", dice=[4, 1])
    assert [roll.side for roll in g.rolled("16.3")] == ["us", "soviet"]
    assert g.detected == {"Slava", "Lisa", "Skory", "Sumy"}


def test_16_3_the_soviet_picks_knowing_what_the_us_has_marked():
    ask = "standing satellite ask"
    hexes, setting = ("US 1419 Deyo", "SO 0626 Kirov"), {"turn": 4, "faces": {"16.3": 6}}
    g = play(*hexes, us=ask, soviet=ask, options=["satellites"], **setting)
    assert (g.asked, len(g.rolled("16.3"))) == ({"us": "satellite"}, 1)
    assert (g.us("satellite Kirov").asked, g.detected) == ({"soviet": "satellite"}, {"Kirov"})


def test_16_2_a_superpower_s_failure_leaves_its_allies_and_its_other_zones_flying():
    hexes = ("SO 0431 T95 Kirov", "SO 0849 I38", "LB 0431 M23")
    g = position(*hexes, turn=4, state={"blackout": {("soviet", "CM")}})
    g.soviet.refused("mission T95 recon EM", "16.2")
    assert set(g.begin(soviet="mission I38 M23 recon CM").state.missions) == {"I38", "M23"}


def test_16_3_a_satellite_is_not_pointed_only_at_bad_weather():
    hexes = ("US 1419 Deyo", "SO 0626 Kirov", "SO 0640 Lisa")
    setting = {"options": ["satellites"], "state": SQUALL, "faces": {"16.3": 6}}
    g = play(*hexes, turn=4, us="standing satellite ask", **setting)
    g.us.refused("satellite Kirov", "16.3", "in clear weather")
    assert g.us("satellite Kirov others").detected - {"Deyo"} == {"Lisa"}
