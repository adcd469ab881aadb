"""Helicopters: their limits, their sensors and the hunt (6.2.2)."""

import pytest

from pbem.rules.spruance_leader.encounter import battle
from pbem.rules.spruance_leader.units import Harm
from tests.spruance_leader.support import LEYTE, SCOTT, SPRUANCE, fight


def aloft(*enemies, cell="C3", **more):
    return fight(*enemies, **more).set("Skids", cell=cell).embark("Dunker", SPRUANCE, cell)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("launch Skids", "in the air already"),
        ("fly Skids C3", "there already"),
        ("dip Skids", "no dipping sonar"),
        ("dip Dunker on sub 2", "not in C3"),
        ("dip Dunker deep", "no thermal layer"),
        ("buoy Skids deep", "no thermal layer"),
        ("fire with Skids extra", "only a ship"),
        ("fire 3 Mk-46 with Skids", "can fire 2"),
        ("detect sub 1 with Skids", "no passive sensor"),
        ("detect ship 1 with Skids", "no radar sensor"),
    ],
)
def test_6_2_2_what_a_helicopter_cannot_do(line, cause):
    t = aloft("K-454 C3 1", "K-38 D3", "Slava C4")
    t.set("Skids", load=("Mk-46",) * 3).refuses(line, cause)


def test_6_2_2_a_sonobuoy_needs_a_cell_and_is_spent():
    t = aloft("K-454 C3", cell="TF")
    t.refuses("buoy Skids", "over the task force")
    t.set("Skids", cell="C2").state.loaded["Skids", "Sonobuoy"] = 1
    assert (t.do("buoy Skids").state.buoys, t.rolls()) == ([("C2", False)], [])
    t.refuses("buoy Skids", "has no sonobuoy")


def test_6_2_2_landing_takes_an_action_of_the_helicopter_and_one_of_its_ship():
    t = aloft("K-454 C3", cell="TF").do("detect with Scott")
    t.refuses("land Skids", "Skids needs it to land")
    assert (t.do("land Skids extra").state.turn.flying, t["Skids"].load) == (("Skids",), ())


def test_6_2_2_a_disabled_ship_launches_nothing():
    t = fight("K-454 C3").set(SCOTT, damage=(Harm("G", "disabled", True),))
    t.refuses("launch Skids", "damage stops Scott")


def test_6_2_2_a_helicopter_flies_in_the_step_that_launches_it():
    t = aloft("K-454 C3", step="fast").set("Skids", cell="").do("launch Skids extra")
    assert t.do("fly Skids C1")["Skids"].cell == "C1"
    assert t.do("fly Dunker C4")["Dunker"].cell == "C4"  # Spruance is Fast


def test_6_2_2_a_flight_goes_through_each_cell_named_or_to_an_enemy():
    t = aloft("Slava E3").do("fly Skids C4 C2")
    assert [flew.cell for flew in t.saw("Flew")] == ["C4", "C3", "C2"]
    assert t.do("fly Dunker to ship 1")["Dunker"].cell == "E3"


def test_6_2_2_landing_ends_the_contacts_held_on_a_helicopter():
    t = aloft("Slava C4", cell="TF")
    t.state.contacts = {("ship 1", "Skids"): 1, ("ship 1", SCOTT): 1}
    assert t.do("land Skids").state.contacts == {("ship 1", SCOTT): 1}


def test_6_2_2_a_helicopter_lifts_only_what_is_left():
    t = fight("K-454 C3")
    t.state.fired = {("Skids", "Mk-46"): 3}
    t.refuses("launch Skids 2 Mk-46", "there are 1 Mk-46")
    assert t.do("launch Skids")["Skids"].load == ("Mk-46", "AGM-65")


@pytest.mark.parametrize(("level", "rolls"), [("", 1), (" 1", 1), (" 2", 0)])
def test_6_2_2_mad_rolls_after_a_buoy_while_it_could_improve_the_level(level, rolls):
    assert len(aloft(f"K-454 C3{level}", "K-38 D3").do("buoy Skids").rolls("MAD")) == rolls


def test_6_2_2_a_dip_is_for_the_least_known_submarine_and_takes_a_bonus():
    t = aloft("K-454 C3 2", "K-38 C3 1").do("dip Dunker bonus")
    assert t.rolls("dipping")[0].purpose.endswith("sub 2 (K-38)")
    assert (t.modifiers("dipping")["commander"], t.state.turn.flying) == (2, ("Dunker",))


def test_6_2_2_a_helicopters_radar_counts_range_from_its_cell():
    t = fight("Slava C5", "Udaloy C6").embark("Talon", LEYTE, "C3")
    t.refuses("detect ship 2 with Talon", "at range 3, and Talon reaches 2")
    assert t.do("detect ship 1 with Talon").modifiers() == {"Okay crew": 1, "range 2": 1}


def test_6_3_5_2_the_flagships_helicopter_earns_the_commander_xp():
    t = fight("K-454 C3 3").embark("Talon", LEYTE, "C3").do("fire 1 with Talon", 10)
    assert t.xp(LEYTE, "Kinsley") == [1, 1]


def hunted(t, name, *dice):
    """The verb of the hunt's next action."""
    return t.do(f"hunt with {name}", *dice).saw("Acted")[0].line.split()[0]


def test_a_hunt_launches_and_flies_as_far_as_its_actions_go():
    t = fight("K-454 C5")
    assert [hunted(t, "Skids") for _ in range(4)] == ["launch", "fly", "fly", "fly"]
    assert (t["Skids"].cell, t.run("slow", "hunt with Skids").saw("Acted")) == ("C3", [])


def test_a_hunt_makes_for_a_submarine_that_must_be_sunk_and_then_for_the_nearest():
    t = aloft("B-401 C2", "K-454 F6", "K-38 C5", encounter=1).do("hunt with Skids")
    assert t["Skids"].cell == "C4"


def test_a_hunt_dips_or_else_lays_a_buoy_until_it_can_fire():
    t = aloft("K-454 C3")
    assert [hunted(t, "Dunker"), hunted(t, "Skids", 10), hunted(t, "Skids")] == [
        "dip",
        "buoy",
        "fire",
    ]
    assert not t.run("slow", "hunt with Skids").saw("Acted")  # its torpedoes are gone


def test_a_hunt_goes_deep_for_a_deep_submarine():
    t = aloft("K-454 C3").set("sub 1", deep=True)
    t.state.sensor = "Strong Layer"
    assert t.do("hunt with Skids").state.buoys == [("C3", True)]


def test_a_hunt_passes_on_its_bonus_and_its_extra_action():
    assert aloft("K-454 C3 1").do("hunt with Skids bonus").modifiers()["commander"] == 2
    assert fight("K-454 C3").do("hunt with Skids extra").state.turn.grants == (SCOTT,)


def test_a_hunt_that_cannot_begin_is_refused():
    t = fight("K-454 C3").do("detect with Scott")
    t.refuses("hunt with Skids", "used its action")
    assert not t.run("slow", "try hunt with Skids").saw("Acted")


def test_a_flight_is_offered_to_each_cell_in_reach():
    t = fight("K-454 C3").set("Skids", cell="C5")
    t.state.change_turn(flying=("Skids",) * 3)
    assert {move.target for move in battle.Act(t.state, "us").moves()} == {"C4", "C6", "B5", "D5"}


def test_10_2_2_a_helicopter_flies_under_a_card_that_allows_aircraft():
    t = fight("K-454 C3")
    t.state.sensor = "Strong Layer"
    assert t.do("launch Skids")["Skids"].cell == "TF"


def test_6_2_2_an_attack_takes_one_action_and_a_helicopter_must_be_named():
    t = aloft("K-454 C3 1")
    t.refuses("buoy", "helicopter is missing")
    assert t.do("fire with Skids").state.turn.flying == ("Skids",)
