"""8.0 Combat Air Patrol, and its air combat (10.8)."""

import pytest

from pbem.core.components import rows
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.third_fleet.action.force import Force, sortie_of
from pbem.rules.third_fleet.air.cap import LaunchCap, cap_phase, landing_phase
from pbem.rules.third_fleet.air.cap_combat import Support, patrol_wing
from pbem.rules.third_fleet.air.missions import allocation_segment
from tests.third_fleet.bench import TABLES, World
from tests.third_fleet.test_07_missions import air_cell

RAID = "activate Su-24 / move 1710 1610 1510 1410 1310 1210 1110 1010"


def guarded(wing="F-14A", raiders="Su-24", options="", more=""):
    """A carrier in 1010 with its whole wing on CAP, eight hexes from Red."""
    w = World(f"1010 Gwash {wing}; Red {raiders}{more}", options)
    return w.on_cap(*ids(w.state.aboard("Gwash")))


def ranges(world):
    return [event.range for event in world.events("CapEngaged")]


def test_8_0_and_8_1_which_units_may_fly_cap():
    w = World("1010 Gwash F-14A F-14A F-14A F-14A F-18C E-2 EA-6 A-6; Home F-16 F-15C; Red Su-27")
    w.run(allocation_segment, "mission F-15C recon KA")
    w.refuses("cap A-6", "8.1", cap_phase).refuses("cap F-15C", "7.0", cap_phase)
    w.refuses("cap F-14A x4 F-18C", "8.1", cap_phase)
    w.run(cap_phase, "cap F-14A x4 E-2 EA-6 F-16", {"first": 0})
    assert [e.side for e in w.events("CapLaunched")] == ["allied", "soviet"]
    assert {hex: len(planes) for hex, planes in patrols(w.state, "allied").items()} == {
        1010: 6,
        210: 1,
    }
    w.refuses("activate F-16", "8.1").run(landing_phase).run(cap_phase, dice={"first": 1})
    assert w.events("CapLaunched")[0].side == "soviet"


def test_8_1_and_8_2_joint_patrols():
    w = World("Home F-16 Gwash F-14A").on_cap("F-16", "F-14A")
    (planes,) = patrols(w.state, "allied").values()
    assert patrol_wing(w.state, planes, 4).strength == 7 + 9
    w.do("activate Gwash / move to 0410")
    assert {hex: ids(planes) for hex, planes in patrols(w.state, "allied").items()} == {
        210: ("F-16",),
        410: ("F-14A",),
    }


def test_8_1_and_8_2_patrols_that_cannot_attack():
    assert not ranges(guarded("E-2 EA-6").do(RAID))
    w = World("Far F-15C; 0103 Svdsk Su-27B MiG-29B; 0105 Gwash E-2").on_cap(
        "F-15C", "Su-27B", "E-2"
    )
    assert not ranges(w.do("activate MiG-29B / move to 0101")) and not w.hurt


def test_8_2_and_10_8_the_example_of_an_airfields_patrol():
    w = World("Home F-16; 0810 Svdsk MiG-29B").on_cap("F-16")
    flight = "activate MiG-29B / move 0710 0610 0510 0410 0310 0210"
    w.do(f"{flight} / > decline / > decline / > decline / > engage")
    assert (ranges(w), w.totals, w.rolls[0][2]) == ([1], [7, 7], "Air-to-Air CAP 1-1")
    w.next_turn().do(flight + " / > decline" * 4)
    assert len([q for q in w.asked if q.kind == "cap"]) == 5  # at 4, 3, 2, 1, and 1 going out
    assert w.next_turn().do(flight).totals == [7, 7] and ranges(w) == [4]


def test_8_2_the_example_of_a_carriers_patrol():
    w = World("1010 Gwash F-14A F-14D E-2; 1020 Invnc SHar SKing")

    def strengths(*planes):
        return [patrol_wing(w.state, w.state.living(planes), n).strength for n in (4, 3, 2, 1)]

    assert strengths("F-14A", "F-14D") == [2, 4, 9, 19]
    assert strengths("SHar")[0] == 1
    chart = rows(TABLES, "cap")[::-1]
    assert strengths("F-14A", "F-14D", "E-2") == [19 // int(row["us_aew"]) for row in chart]
    assert strengths("F-14A", "F-14D", "SKing") == [19 // int(row["other_aew"]) for row in chart]


def test_8_2_a_flight_is_attacked_as_it_takes_off():
    w = World("1410 Gwash F-14A; Red Su-24").on_cap("F-14A").do("activate Su-24 / > engage")
    assert w.events("CapEngaged")[0].hex == 1810


def test_8_2_overlapping_patrols_combine_or_take_turns():
    w = World("Home F-16; Spare F-15C; 0808 Svdsk MiG-29B").on_cap("F-16", "F-15C")
    assert w.do("activate MiG-29B / move 0708 0608").totals == [17, 7]
    w.next_turn().do(
        "activate MiG-29B / move 0708 0608 0508 0608 / > engage / > decline / > decline"
    )
    assert [e.hex for e in w.events("CapEngaged")] == [608]
    w.next_turn().do("activate MiG-29B / move 0708 0608 0508 / > engage / > decline / > engage")
    assert [e.hex for e in w.events("CapEngaged")] == [608, 508]


def test_8_2_and_10_8_a_patrol_weakens_with_each_attack_that_it_makes():
    w = guarded(raiders="Su-24 Su-24 Su-24 Su-24").do(
        " / ".join(f"activate Su-24-{n} / move to 1110" for n in "1234")
    )
    assert [sum(roll[1].values()) for roll in w.rolls] == [0, -1, -2, -2]
    assert not w.next_turn().state.fatigue


def test_8_2_the_patrol_fights_before_the_flight_attacks():
    w = guarded(raiders="Tu-26", more="; 1010 Cnole*").do("activate Tu-26 / ssm Cnole")
    assert [roll[0][:3] for roll in w.rolls[:2]] == ["CAP", "SSM"]


def test_8_3_and_10_4_patrols_help_against_missiles():
    def helped(firer, sent_home=False):
        w = World(f"1010 Gwash* F-14A E-2; 1011 {firer}").on_cap("F-14A", "E-2")
        w.state.patrols = dict.fromkeys(w.state.patrols, not sent_home)
        w.do(f"activate {firer} / ssm Gwash")
        assert not w.state.fatigue
        return w.net("defense") + 4

    assert (helped("Burun"), helped("Gremy"), helped("Burun", sent_home=True)) == (3, 2, 0)


def test_8_4_a_flight_turned_back():
    w = air_cell(guarded(), "0/0r").do(RAID, {"CAP": 0})
    assert (w["Su-24"].hex, w.hurt) == (1810, {})
    flight = "activate Su-24 one-way / move 1710 1610 1510 1410 / > engage"
    assert not air_cell(guarded(), "0/0r").set("Su-24", move=8).do(flight, {"CAP": 0}).hurt
    assert air_cell(guarded(), "0/0r").set("Su-24", move=7).do(flight, {"CAP": 0}).hurt == {
        "Su-24": "destroyed"
    }
    w = air_cell(World("1218 Gwash F-14A; Red Su-24").on_cap("F-14A"), "0/0r").set("Su-24", move=10)
    w.do("activate Su-24 one-way / move 1811 1812 1813 1814 1815 1716 1616 / > engage", {"CAP": 0})
    assert w["Su-24"].base == 1814 and w.state.idle


@pytest.mark.parametrize(("allowance", "base"), [(14, 1810), (13, 1814)])
def test_8_4_a_flight_turned_back_at_exactly_half_its_range_must_go_home(allowance, base):
    w = air_cell(World("1218 Gwash F-14A; Red Su-24").on_cap("F-14A"), "0/0r")
    seven_hexes = "activate Su-24 one-way / move 1811 1812 1813 1814 1815 1716 1616"
    w.set("Su-24", move=allowance).do(f"{seven_hexes} / > engage", {"CAP": 0})
    assert w["Su-24"].base == base
    assert "divert" not in [question.kind for question in w.asked]


@pytest.mark.parametrize(("choice", "base"), [("", 1810), ("divert to Outpost", 1814)])
def test_8_4_past_half_its_range_a_flight_that_can_reach_home_may_land_elsewhere(choice, base):
    w = air_cell(World("1218 Gwash F-14A; Red Su-24").on_cap("F-14A"), "0/0r")
    eleven_hexes = "move 1809 1808 1809 1810 1811 1812 1813 1814 1815 1716 1616"
    w.set("Su-24", move=20).do(f"activate Su-24 / {eleven_hexes} / > engage / {choice}", {"CAP": 0})
    assert (w["Su-24"].base, w.hurt) == (base, {})


def test_8_4_a_patrol_turned_back_and_landing():
    w = air_cell(guarded(raiders="Su-24 Tu-26"), "0r/0").do(
        f"{RAID} / activate Tu-26 / move to 1110", {"CAP": 0}
    )
    assert len(ranges(w)) == 1
    w = (
        World("Home F-16; 1010 Gwash! F-14A")
        .on_cap("F-16", "F-14A")
        .put(sites={(210, "airfield"): 3})
    )
    assert (w.run(landing_phase).state.patrols, list(w.hurt)) == ({}, ["Gwash"])


@pytest.mark.parametrize(("strength", "modifier"), [(5, -1), (6, 0), (9, 0), (10, 1)])
def test_8_5_and_10_8_against_stealth(strength, modifier):
    w = World("Home F-117; 1510 Gwash F-14A; Red Su-27 Tu-16J").on_cap("F-14A", "Su-27", "Tu-16J")
    w.set("Su-27", anti_air=strength).set("F-117", move=40).do(
        "activate F-117 stealth / bomb Red port"
    )
    assert (w.rolls[0][2], w.net("CAP")) == ("Air-to-Air Stealth", modifier)
    assert "support" not in [question.kind for question in w.asked]


def escorted(options=""):
    return guarded(options=options, more="; 1410 Svdsk Su-27B").on_cap("Su-27B")


def test_10_8_and_17_0_the_raiders_own_patrol_helps():
    orders = "activate Su-24 / move to 1210 / > decline / > decline / > engage"
    w = escorted().do(f"{orders} / support 1410")
    assert (w.totals, w.state.fatigue["Su-27B"]) == ([4, 4 + 9 // 2], 1)
    assert "support" not in [q.kind for q in escorted().put(fatigue={"Su-27B": 1}).do(orders).asked]
    w = escorted()
    assert not Support(w.state, "soviet", Force.of(w.state, sortie_of([w["Su-24"]])), 9).moot()
    w.put(failures={"soviet": ("KA",)})
    assert Support(w.state, "soviet", Force.of(w.state, sortie_of([w["Su-24"]])), 9).moot()
    assert LaunchCap(w.run(landing_phase).state, "soviet").best() == ("Su-27B",)


@pytest.mark.parametrize(("option", "hit"), [("", "Su-27B"), ("immune-support", "Su-24")])
def test_supporters_share_losses(option, hit):
    w = air_cell(escorted(option), "0/1").do(
        "activate Su-24 / move to 1310 / > engage / support 1410", {"CAP": 0}
    )
    assert list(w.hurt) == [hit]


def test_10_8_electronic_warfare():
    assert guarded("F-14A EA-6").do(RAID).net("CAP") == 2
    assert (
        guarded(raiders="Su-24 Tu-16J").do(RAID.replace("Su-24", "Su-24 Tu-16J")).net("CAP") == -2
    )


@pytest.mark.parametrize(("option", "chooser"), [("", "allied"), ("owner-picks-losses", "soviet")])
def test_10_8_fighters_take_steps_first(option, chooser):
    w = air_cell(guarded(raiders="Su-27 Su-24 Tu-26", options=option), "0/3")
    w.do("activate Su-27 Su-24 Tu-26 / move to 1110", {"CAP": 0})
    assert w.hurt["Su-27"] == "destroyed" and len(w.hurt) == 2
    assert [q.side for q in w.asked if q.kind in ("kills", "lose")] == [chooser]


def test_10_8_an_unarmed_flight_dies_unrolled():
    w = guarded(raiders="Il-38").do("activate Il-38 / move to 1210")
    assert (w.hurt, w.rolls) == ({"Il-38": "destroyed"}, [])


def test_8_2_patrols_in_range_of_each_other_never_fight():
    w = World("1010 Gwash F-14A; 1016 Svdsk Su-27B MiG-29B")
    w.run(cap_phase, "cap F-14A / > cap Su-27B")
    assert not ranges(w.do("activate Svdsk / move to 1013")) and not w.rolls
    assert ranges(w.do("activate MiG-29B / > engage")) == [3]


def test_10_8_support_saves_an_unarmed_flight_from_dying_unrolled():
    w = guarded(raiders="Il-38", more="; 1410 Svdsk Su-27B").on_cap("Su-27B")
    w.do("activate Il-38 / move to 1310 / > engage / support 1410")
    assert w.rolled("CAP") and not w.hurt


def test_15_2_a_patrol_carried_into_a_storm_neither_attacks_nor_supports():
    assert not ranges(
        World("1021 Gwash F-14A; 1016 Svdsk MiG-29B")
        .on_cap("F-14A")
        .put(weather={"WA": "storm"})
        .do("activate MiG-29B / move to 1020")
    )
    w = World("1021 Gwash F-14A; 1020 Amrca A-6").on_cap("F-14A")
    support = Support(w.state, "allied", Force.of(w.state, sortie_of([w["A-6"]])), 9)
    assert support.stations() == [1021]
    w.put(weather={"WA": "storm"})
    assert not support.stations()


def test_8_1_the_limit_of_four_is_for_each_carrier_and_for_int_only():
    w = World(f"1010 Gwash E-2 {'F-14A ' * 4} Nimtz F-18C")
    assert len(w.run(cap_phase, "cap E-2 F-14A x4 F-18C").state.patrols) == 6


def test_8_1_with_one_side_able_to_fly_cap_nobody_rolls():
    assert World("Home F-16; Red Su-24").run(cap_phase).rolls == []


def test_8_4_a_joint_strike_turned_back_late_goes_to_its_several_homes():
    w = World("Home F-111F; Spare A-6; 1608 Svdsk Su-27B", "joint-strikes").on_cap("Su-27B")
    air_cell(w, "0/0r").set("F-111F", move=40)
    flight = "activate F-111F / move to Spare via 0212 / join A-6 / move to 1508"
    w.do(f"{flight}{' / > decline' * 3} / > engage", {"CAP": 0})
    assert (w["F-111F"].hex, w["A-6"].hex, w.state.idle) == (210, 206, {})


@pytest.mark.parametrize(("own", "helped"), [(1, True), (2, False)])
def test_10_8_by_default_a_patrol_helps_only_the_weaker_flight(own, helped):
    w = (
        escorted()
        .set("Su-24", anti_air=own)
        .do("activate Su-24 / move to 1310 / > decline / > engage")
    )
    assert w.totals[0] == 9 // 4
    assert ("Su-27B" in w.state.fatigue) == helped


@pytest.mark.parametrize(("station", "helps"), [(1710, True), (1809, False)])
def test_10_8_a_patrol_helps_within_four_hexes(station, helps):
    w = World(f"1310 Svdsk MiG-29B; {station} Kiev Yak-38").on_cap("Yak-38")
    assert (
        bool(Support(w.state, "soviet", Force.alone(w.state, [w["MiG-29B"]]), 9).stations())
        == helps
    )


def test_10_8_only_a_patrol_that_can_help_may_be_named():
    orders = "activate Su-24 / move to 1310 / > engage / support 1810"
    escorted().refuses(orders, "10.8", cause="no fresh patrol")


def test_10_8_a_helping_patrol_is_turned_back_with_the_flight():
    w = air_cell(escorted(), "0/0r")
    w.do("activate Su-24 / move to 1310 / > engage / support 1410", {"CAP": 0})
    assert w.state.patrols == {"F-14A": True, "Su-27B": False}


def test_10_8_patrols_that_combine_use_the_worst_attack_marker_and_any_ew():
    w = World("Home F-16; Spare F-15C EF-111; 0808 Svdsk MiG-29B").on_cap("F-16", "F-15C", "EF-111")
    w.put(fatigue={"F-16": 1}).do("activate MiG-29B / move 0708 0608")
    assert w.mods("CAP") == {"attacker's EW": 2, "earlier attacks": -1}


def test_10_8_steps_beyond_the_fighters_are_taken_once():
    w = air_cell(guarded(raiders="Su-27! Su-24"), "0/2")
    w.do("activate Su-27 Su-24 / move to 1110", {"CAP": 0})
    assert w.hurt == {"Su-27": "destroyed", "Su-24": "damaged"}


def test_8_4_a_flight_turned_back_goes_no_further():
    w = air_cell(guarded(), "0/0r").do(f"{RAID} / > engage", {"CAP": 0})
    assert [event.units for event in w.events("FlightTurnedBack")] == [("Su-24",)]
    assert (w.events("Moved")[-1].path[-1], w.events("CapTurnedBack")) == (1410, [])


def test_8_4_a_flight_that_is_wiped_out_is_not_turned_back():
    w = air_cell(guarded(), "0/2r").do(RAID, {"CAP": 0})
    assert (w.hurt, w.events("FlightTurnedBack")) == ({"Su-24": "destroyed"}, [])


def test_8_4_the_way_from_an_off_map_airfield_counts_towards_half_the_range():
    w = air_cell(World("1410 Gwash F-14A; Remote Tu-26").on_cap("F-14A"), "0/0r").set(
        "Tu-26", move=30
    )
    w.do("activate Tu-26 one-way / move to 1710 / > engage", {"CAP": 0})
    assert w["Tu-26"].base in (1810, 1814)


@pytest.mark.parametrize(("raider", "range"), [(2, 3), (3, 2)])
def test_8_2_by_default_a_patrol_engages_as_soon_as_the_odds_are_even(raider, range):
    assert ranges(guarded().set("Su-24", anti_air=raider).do(RAID)) == [range]  # 1, 2, 4, 9


def test_8_2_a_patrol_in_its_own_hex_is_whole_and_one_with_no_anti_air_gains_none():
    w = guarded("F-14A EA-6")
    whole, empty = (patrol_wing(w.state, [w[id]], n) for id, n in (("F-14A", 0), ("EA-6", 4)))
    assert (whole.strength, len(whole.shares), empty.strength) == (9, 1, 0)


def test_10_8_a_flight_keeps_its_ew_when_a_patrol_helps_and_a_patrol_helps_once():
    w = guarded(raiders="Su-24 Tu-16J", more="; 1410 Svdsk Su-27B").on_cap("Su-27B")
    w.do("activate Su-24 Tu-16J / move to 1310 / > engage / support 1410 / support 1410")
    assert (w.net("CAP"), w.totals[1]) == (-2, 4 + 9)


def test_8_2_the_attack_marker_stops_at_2():
    w = guarded("F-14A").put(fatigue={"F-14A": 2}).do(RAID)
    assert (len(ranges(w)), w.state.fatigue) == (1, {"F-14A": 2})
