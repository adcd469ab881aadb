"""9.0 Detection."""

from functools import partial

import pytest

from pbem.core.components import rows
from pbem.rules.fleet.action.offers import after_moving, sailing
from pbem.rules.third_fleet.action.force import Force, Sortie, sortie_of
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.air.missions import allocation_segment
from pbem.rules.third_fleet.air.reconnaissance import detection_segment
from pbem.rules.third_fleet.detection import Watch, local_phase, removal_phase
from tests.third_fleet.bench import TABLES, World

LOCAL, STRATEGIC = partial(removal_phase, strategic=False), partial(removal_phase, strategic=True)


def scouting(position, planes="P-3"):
    return World(f"Home {planes}; {position}").run(allocation_segment, f"mission {planes} recon KA")


@pytest.mark.parametrize(("watcher", "seen"), [("SC1", 2), ("Phila", 1), ("Gwash A-6", 2)])
def test_9_1_and_9_2_the_reach_of_detection_zones(watcher, seen):
    w = World(f"1010 {watcher}; 1011 Gremy; 1012 Tmshk; 1013 Rezky").run(local_phase)
    assert [w.marker(id) for id in ("Gremy", "Tmshk", "Rezky")] == ["local"] * seen + [""] * (
        3 - seen
    )
    watch = Watch(w.state, "allied")
    assert (
        sum(watch.sees("surface", hex) for hex in w.state.theatre.map.terrain) == (7, 19)[seen - 1]
    )


def test_9_0_and_9_1_and_9_3_aircraft_and_bases_have_no_zones_or_markers():
    w = World("Home P-3 A-6; 0211 Gremy; Red Tmshk Su-24").run(local_phase)
    assert not any(unit.detected for unit in w.state.units.values())
    assert w.refuses("activate A-6 / bomb Tmshk", "9.4").do("activate A-6 / bomb Red port").points


def test_9_2_and_9_3_a_scout_marks_one_stack():
    w = scouting("1010 Gremy* Tmshk*; 1014 Rezky; 1022 Tribt")
    w.refuses("detect Tribt", "9.2", detection_segment).refuses(
        "detect Gremy / detect Rezky", "9.2", detection_segment
    )
    w.run(detection_segment, "detect Gremy").do("activate Gremy / move to 1008")
    assert [w.marker(id) for id in ("Gremy", "Tmshk", "Rezky")] == ["strategic", "strategic", ""]


def test_9_2_the_soviets_search_first():
    w = World("Home P-3 Cnole; Red Il-38 Gremy").run(
        allocation_segment, "mission P-3 recon KA / > mission Il-38 recon KA"
    )
    assert [e.units for e in w.run(detection_segment).events("Marked")] == [("Cnole",), ("Gremy",)]


def test_9_2_what_keeps_scouts_off():
    w = scouting("Red Su-27; 1710 Gremy; 1610 Tmshk; 1410 Zimin; 1310 Albts", "P-3 E-2 S-3")
    for order in ("Gremy with P-3", "Zimin with P-3", "Albts with E-2"):
        w.refuses(f"detect {order}", "9.2", detection_segment)
    w.run(detection_segment, "detect Gremy with E-2 / detect Tmshk / detect Albts")
    assert w.marker("Gremy") == w.marker("Tmshk") == "strategic" and w.rolled("search for Albts")


@pytest.mark.parametrize(("asw", "modifier"), [(3, 0), (4, -1), (5, -1), (6, -2), (7, -2), (8, -3)])
def test_9_2_scouts_pool_their_asw_in_one_roll(asw, modifier):
    w = scouting("1010 Zimin", "P-3 S-3").set("P-3", asw=asw - 1).set("S-3", asw=1)
    assert len(w.run(detection_segment, "detect Zimin / detect Zimin").rolls) == 1
    assert w.net("search") == modifier


@pytest.mark.parametrize(
    ("boat", "kind"),
    [
        ("Albts", "SS"),
        ("K433", "SB"),
        ("Zimin", "SN"),
        ("K116", "noisy SN"),
        ("Bars", "deep-diving SN"),
    ],
)
def test_9_2_the_column_for_each_boat(boat, kind):
    (row,) = (r for r in rows(TABLES, "detection") if (r["side"], r["type"]) == ("soviet", kind))
    for more, marker in ((0, "strategic"), (1, "")):
        w = scouting(f"1010 {boat}").set("P-3", asw=1)
        assert (
            w.run(detection_segment, dice={"search": int(row["detected"]) + more}).marker(boat)
            == marker
        )


@pytest.mark.parametrize(
    ("asw", "modifier"),
    [(5, None), (6, 0), (9, 0), (10, -1), (17, -1), (18, -2), (25, -2), (26, -3)],
)
def test_9_2_one_local_roll_under_enough_asw(asw, modifier):
    w = (
        World("1009 Cnole; 1011 Phila; 1008 Gwash; 1010 Zimin")
        .set("Cnole", asw=2)
        .set("Phila", asw=asw - 2)
    )
    rolls = w.run(local_phase).rolled("search for Zimin")
    assert [sum(roll[1].values()) for roll in rolls] == ([] if modifier is None else [modifier])


def test_9_2_boats_in_the_baltic_shallows_are_detected():
    w = World("2729 Albts; 2425 Zimin; 2519 Delfn", map="atlantic").run(local_phase)
    assert ([w.marker(id) for id in ("Albts", "Zimin", "Delfn")], w.rolls) == (
        ["local", "local", ""],
        [],
    )


def test_9_2_existing_markers_stay():
    w = World("1010 Gwash*; 1011 Gremy** Zimin*").run(local_phase)
    assert (w.marker("Gremy"), w.rolls) == ("strategic", [])


def test_9_2_ships_that_fire():
    assert (
        World("1010 Cnole; 1011 Gremy*").do("activate Cnole / ssm Gremy").marker("Cnole") == "local"
    )
    assert World("1010 Cnole; 1012 Gremy*").do("activate Cnole / ssm Gremy").marker("Cnole") == ""


@pytest.mark.parametrize(
    ("orders", "option", "modifier"),
    [
        ("Omsk / ssm SC1", "", -4),
        ("Bars / cruise Home port", "", -4),
        ("Zimin / torpedo SC1", "", -2),
        ("Zimin / asw U24", "", -2),
        ("Albts / torpedo SC1", "", -4),
        ("K433 / asw U24", "", -4),
        ("Omsk / ssm SC1", "stacked-firing", -8),
        ("Zimin / torpedo SC1", "stacked-firing", -6),
    ],
)
def test_9_2_boats_that_fire(orders, option, modifier):
    w = World("1010 SC1* U24*; 1011 Omsk Bars Zimin Albts K433", option)
    assert w.do(f"activate {orders}").net("search") == modifier


def test_9_2_a_noisy_boat_firing_missiles():
    w = World("1010 SC1*; 1011 K116").do("activate K116 / ssm SC1")
    assert w.marker("K116") == "local" and not w.rolled("search")
    for option, marker in (("", ""), ("noisy-anywhere", "local")):
        assert (
            World("1010 SC1*; 1014 K116", option).do("activate K116 / ssm SC1").marker("K116")
            == marker
        )


def test_9_2_moving_within_a_zone():
    position = "1010 Gwash; 1016 Hoel; 1013 Gremy; 1012 Zimin"
    assert World(position).do("activate Gremy / move 1012 1013 1014").marker("Gremy") == ""
    assert World(position).do("activate Gremy / move 1012 1011").marker("Gremy") == "local"
    assert not World(position).do("activate Zimin / move 1011 1012").rolls
    assert len(World(position).do("activate Zimin / move 1011 1111 1110 1009").rolls) == 1
    assert not World(position).set("Gwash", asw=5).do("activate Zimin / move 1011 1111").rolls


@pytest.mark.parametrize(
    ("start", "goal", "marker"),
    [(1015, 1017, "strategic"), (1017, 1015, "strategic"), (1016, 1018, "")],
)
def test_9_2_full_speed_is_heard_at_five_hexes(start, goal, marker):
    w = World(f"1010 Phila; {start} Zimin")
    passage = Passage(Force.of(w.state, sortie_of([w["Zimin"]], (), ("full-speed",))))
    offered = after_moving(passage, sailing(passage, goal))  # The odds of an offer rest on this.
    assert offered.leader.detected == bool(marker)
    assert (
        World(f"1010 Phila; {start} Zimin")
        .do(f"activate Zimin full-speed / move to {goal}")
        .marker("Zimin")
        == marker
    )


def test_9_2_the_shore_sees_ships_only():
    w = World("1610 Cnole Phila Hoel; 1618 Tdale").do("activate Phila / move to 1710")
    w.do(
        "activate Hoel / move to 1611 / activate Cnole / "
        "move 1710 1609 / activate Tdale / move to 1718"
    )
    assert [w.marker(id) for id in ("Phila", "Hoel", "Cnole", "Tdale")] == [
        "",
        "",
        "strategic",
        "strategic",
    ]
    assert (
        not World("1618 Tdale")
        .put(sites={(1818, "defense"): 4})
        .do("activate Tdale / move to 1718")
        .marker("Tdale")
    )


@pytest.mark.parametrize(
    ("boat", "water", "modifier"),
    [
        ("Albts", "restricted", -3),
        ("Albts", "shallow", 0),
        ("Zimin", "shallow", -3),
        ("K433", "shallow", -3),
    ],
)
def test_9_2_confined_water_helps_the_search_for_a_boat(boat, water, modifier):
    assert (
        World(f"1010 Gwash*; 1011 {boat}", terrain={1011: water}).run(local_phase).net("search")
        == modifier
    )


def test_9_2_and_19_2_deep_boats_are_harder_to_find():
    assert World("1010 Gwash*; 1011 Zimin").put(deep={"Zimin"}).run(local_phase).net("search") == 2


def test_9_3_markers_pass_only_between_ships():
    w = World("1010 Gremy** Zimin*; 1011 Tmshk* Albts; 1012 Rezky; 1013 Bars*")
    w.do("activate Tmshk / move to 1010 / activate Rezky / move to 1013").do(
        "activate Albts / move to 1010"
    )
    assert [w.marker(id) for id in ("Tmshk", "Rezky", "Albts")] == ["strategic", "", ""]


def test_9_4_and_10_1_either_marker_allows_attack():
    w = World("1010 Phila Omaha; 1011 Zimin* Bars** Albts").refuses(
        "activate Phila / asw Albts", "9.4"
    )
    w.refuses("activate Phila / asw Zimin 4, Bars 5", "10.7")
    assert len(w.do("activate Phila / asw Zimin / activate Omaha / asw Bars").rolled("ASW on")) == 2


@pytest.mark.parametrize(
    ("phase", "mark", "ashore"), [(STRATEGIC, "**", "strategic"), (LOCAL, "*", "local")]
)
def test_9_5_when_detection_markers_are_removed(phase, mark, ashore):
    position = (
        "1010 Gwash; 1020 Cnole; 0710 Hoel; 1012 Gremy@; 1013 Tmshk@; "
        "0510 Rezky@; 1011 Zimin@; 1021 Albts@; 0211 Bars@"
    )
    w = World(position.replace("@", mark)).run(phase)
    markers = [w.marker(id) for id in ("Gremy", "Tmshk", "Rezky", "Zimin", "Albts", "Bars")]
    assert (markers, w.rolls) == (["local", "", ashore, "local", "", ""], [])


def test_9_5_strategic_markers_outlast_the_local_removal():
    assert World("1010 Gremy**").run(LOCAL).marker("Gremy") == "strategic"


def test_9_5_the_example_of_detection():
    w = scouting("1010 Cnole**; 1012 Gremy; 1016 Zimin; 1017 Bars; 1007 Tmshk; 1011 Albts")
    w.run(detection_segment, "detect Zimin", {"search": 0}).run(local_phase)
    assert ([w.marker(id) for id in ("Zimin", "Gremy", "Albts")], w.rolls) == (
        ["strategic", "local", ""],
        [],
    )
    w.do("activate Tmshk / move 1008 1109")
    w.do("activate Bars full-speed / move to 1015 / activate Albts / torpedo Cnole", {"search": 0})
    assert [w.marker(id) for id in ("Bars", "Tmshk", "Albts")] == ["strategic", "local", "local"]


@pytest.mark.parametrize(("there", "searched"), [("Zimin Gremy", False), ("Zimin", True)])
def test_9_2_a_hex_named_for_a_scout_means_its_ships_or_else_a_boat(there, searched):
    w = scouting(f"1010 {there}; 0410 Frunz").run(detection_segment, "detect 1010")
    assert (bool(w.rolled("search for Zimin")), w.marker("Frunz")) == (searched, "")


def test_9_2_no_scout_is_spent_on_a_stack_that_has_or_will_have_a_strategic_marker():
    w = scouting("1010 Gremy Tmshk; 1012 Frunz**", "P-3 S-3")
    for orders in ("detect Frunz", "detect Gremy / detect Tmshk"):
        w.refuses(orders, "9.2", detection_segment, cause="Strategic marker already")


def test_9_2_the_best_hunter_is_kept_for_the_boat():
    w = scouting("1010 Gremy; 1012 Zimin", "P-3 E-3").run(detection_segment)
    assert (w.events("Marked")[0].cause, w.mods("search for Zimin")) == ("by E-3", {"ASW 5": -1})


def test_9_2_a_stand_off_scout_cannot_search_for_a_boat_under_fighters():
    w = scouting("Red Su-27; 1410 Zimin", "ATL")
    w.refuses("detect Zimin", "9.2", detection_segment, cause="screen Zimin")


def test_9_2_a_boat_that_is_detected_is_not_searched_for_as_it_moves_or_fires():
    w = World("1010 Gwash*; 1012 Zimin*").do("activate Zimin / move 1011 1111 / torpedo Gwash")
    assert not w.rolled("search")


def test_9_2_a_boat_that_fires_outside_every_zone_is_not_searched_for():
    assert not World("1010 Gwash*; 1012 Omsk").do("activate Omsk / ssm Gwash").rolled("search")


def test_9_2_a_noisy_boat_s_torpedo_brings_only_a_search():
    w = World("1010 SC1*; 1011 K116").do("activate K116 / torpedo SC1")
    assert (w.marker("K116"), w.net("search")) == ("", -2)


def test_9_2_a_local_search_gives_a_local_marker():
    w = World("1010 Gwash; 1011 Zimin").run(local_phase, dice={"search": 0})
    assert w.marker("Zimin") == "local"


def test_9_2_the_shore_turns_a_local_marker_strategic_and_never_marks_its_own_ships():
    w = World("1610 Cnole*; 0410 Hoel").do(
        "activate Cnole / move to 1710 / activate Hoel / move to 0310"
    )
    assert (w.marker("Cnole"), w.marker("Hoel")) == ("strategic", "")


def test_9_2_shallows_outside_the_baltic_reveal_no_boat():
    assert World("1010 Zimin", terrain={1010: "shallow"}).run(local_phase).marker("Zimin") == ""


def test_9_3_a_local_marker_spreads_in_a_stack_as_a_local_one():
    assert (
        World("1010 Gremy*; 1011 Tmshk").do("activate Tmshk / move to 1010").marker("Tmshk")
        == "local"
    )


def test_9_5_the_shore_holds_a_marker_at_three_hexes_and_not_at_four():
    w = World("0510 Rezky*; 0610 Gremy*").run(LOCAL)
    assert (w.marker("Rezky"), w.marker("Gremy")) == ("local", "")


@pytest.mark.parametrize(
    ("position", "modes", "goal", "warning"),
    [
        ("1016 Zimin; 1010 Phila", ("full-speed",), 1015, "heard at full speed"),
        ("1016 Zimin; 1010 Phila", ("full-speed",), 1017, ""),
        ("1016 Zimin; 1010 Phila", (), 1015, ""),
        ("1610 Cnole", (), 1710, "enemy shore"),
        ("1610 Cnole", (), 1510, ""),
        ("1610 Cnole**", (), 1710, ""),
        ("1610 Phila", (), 1710, ""),
    ],
)
def test_9_2_a_move_that_earns_a_strategic_marker_is_warned_of(position, modes, goal, warning):
    w = World(position)
    passage = Passage(Force.of(w.state, sortie_of([w[position.split()[1].strip("*;")]], (), modes)))
    said = [text for text in passage.warnings(((goal, 0),)) if "(9.2)" in text]
    assert [warning in text for text in said] == ([True] if warning else [])


def test_9_2_a_boat_heard_at_full_speed_is_forecast_to_take_a_strategic_marker():
    w = World("1010 Phila; 1014 Zimin")
    force = Force.of(w.state, Sortie(("Phila",), modes=("full-speed",)))
    assert [mark.strategic for mark in Passage(force).noticed(((1011, 0), (1012, 0)))] == [True]


def test_9_5_a_local_marker_inside_a_zone_stays_and_is_not_placed_again():
    w = World("1010 Cnole*; 1011 Zimin").run(lambda step: removal_phase(step, strategic=False))
    assert (w.marker("Cnole"), w.events("Marked")) == ("local", [])
