"""What the reports and the Player Log say of cards and units."""

import pytest

from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.state import Entry
from pbem.rules.spruance_leader.units import Harm, Ship, Squadron
from pbem.rules.spruance_leader.views import lookup, wording
from tests.spruance_leader.support import (
    LEYTE,
    SCOTT,
    SHAKEN,
    SPRUANCE,
    UNFIT,
    Scripted,
    at_sea,
    fight,
    in_port,
)


def listed(t, title):
    rows = (
        row for each in GAME.position(t.state).listings if each.title == title for row in each.rows
    )
    return {row[0]: row[1:] for row in rows}


def shown(t):
    position = GAME.position(t.state)
    return {unit.name: unit for unit in (*position.units, *position.leaders)}


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (
            15,
            "Enemy Wolfpack, 6 VP; Iceland, 2 from base; sink the subs;"
            " Victor-I, Kilo, unknown sub; WAR 1; Improvement -4 SO",
        ),
        (
            22,
            "Allied Convoy, 4 VP; Rockall, 1 from base; deliver 2 of 3 convoy ships; WAR 1;"
            " Penalty -3 SO",
        ),
        (
            23,
            "Area Patrol (red), 4 VP; Iceland, 2 from base; sink every starred unit;"
            " Sovremenny, unknown sub, unknown sub; ACT 2; Bandit: 1 Badger",
        ),
    ],
)
def test_13_a_target_in_one_line(number, text):
    assert wording.target_summary(at_sea().state, number) == text


def test_13_a_targets_line_has_what_is_left_to_do_and_an_owners_effects():
    effects = {"improvement_effects": {"detection": -1, "cc": 0}, "penalty_effects": {"vp": -2}}
    t = at_sea().edit("targets", 14, sink=("Slava", "SSN"), count=2, bandit="Badger", bandits=3)
    text = wording.target_summary(t.edit("targets", 14, **effects).state, 14)
    assert "sink the ships, only Slava or SSN, any 2;" in text
    assert text.endswith("3 Badger; Improvement detection -1 against ships; Penalty vp -2")
    t.state.kept = {17: 1}
    assert "; 3 TLAM hits;" in wording.target_summary(t.state, 17)


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ({}, "sink 2 ships and 1 sub for 3 SO"),
        ({"sink_ships": 0, "reward": 0}, "sink 1 sub for 0 SO"),
        ({"sink_ships": 0, "sink_subs": 0}, "survive for 3 SO"),
        ({"sink_ships": 0, "sink_subs": 0, "reward": 0}, "no objective"),
        (
            {"sink_ships": 0, "sink_subs": 0, "reward": 0, "reward_effects": {"vp": 1}},
            "survive for 0 SO, vp +1",
        ),
    ],
)
def test_6_3_2_an_encounters_objective(card, text):
    t = fight("Lira C4", encounter=15).edit("encounters", 15, **card)
    assert listed(t, "Encounter") == {"Optional objective": (text,), "Enemy CC": ("8+",)}


def test_a_ship_is_shown_with_its_marks_and_the_row_of_its_status():
    harms = Harm("E", "radar", True), Harm("H", "degraded", False)
    t = fight("Udaloy C4").set(LEYTE, skill="Alert", focus="asw", stress=SHAKEN)
    t.do("detect with Leyte skill").set(LEYTE, damage=harms, ping="slow")
    t.set(SPRUANCE, hull=1, skill="Brave").state.contacts = {("ship 1", LEYTE): 2}
    units = shown(t)
    lasting = ("Shaken", "flagship", "Alert (used)", "ASW", "radar (repairable)", "degraded")
    assert units[LEYTE].notes == (*lasting, "pinging", "has acted", "held by ship 1 at 2")
    assert GAME.roster(t.state, "us").sections[1].rows[0].marks == (*lasting, "pinging")
    assert (units[SPRUANCE].notes, units[SCOTT].notes) == (("Brave",), ())
    assert [units[name].status for name in (LEYTE, SPRUANCE, SCOTT)] == ["damaged", "damaged", "ok"]
    assert "ship +0 sub -1 air +0" in units[LEYTE].values
    assert "ship +1 sub -1 air +1" in units[SCOTT].values


def test_a_unit_is_shown_where_it_is():
    t = fight("Udaloy C4").add("Truett", rounds=0).add("Stark").set("Stark", gone="sunk")
    t.embark("Sprayer", LEYTE, "C2").embark("Talon", LEYTE).set("Talon", gone="shot down")
    t.state.ships["Convoy 1"] = Ship("Convoy 1", support="Convoy", position=6)
    units, names = shown(t), ("Skids", "Sprayer", "Talon", "Truett", "Stark", "Convoy 1")
    places = ["4 main", "flying in C2", None, "in port", None, "6 protected"]
    assert [units[name].hex for name in names] == places
    assert units["Sprayer"].values.endswith("mad 6/10, sonobuoys, lifting Mk-46 + Mk-46")
    assert units["Talon"].values.endswith("mad 5/9, radar 5/8 [2], sonobuoys")
    assert units["Convoy 1"].values == "hull hits 0 of 1, NM 1, TD 1, MD 1"
    assert (units["Stark"].status, wording.magazine_text(t.state, "Truett")) == ("sunk", "")


def test_only_the_commander_at_sea_has_actions_left_and_only_in_the_slow_step():
    t = fight("Udaloy C4").lead("Ewen").lead("Kinsley", "Skilled").do("move closer")
    assert "left this turn" not in shown(t)["Kinsley"].values
    t.state.stage = "slow"
    units = shown(t)
    assert "1 Fast, 1 Slow, 1 left this turn" in units["Kinsley"].values
    assert "left this turn" not in units["Ewen"].values
    assert units["Ewen"].values.startswith("Warrior, XP 0, Okay")
    commanders = listed(t.set("Ewen", gone="killed"), "Commanders")
    assert (list(commanders), commanders["Ewen"]) == (["Kinsley, in command", "Ewen"], ("killed",))


def test_an_enemy_is_shown_with_what_is_known_of_it():
    t = fight("Minsk C4 0", "Lira D5", "Unknown A C3", "B-401 C1 2").set("ship 1", hits=1)
    t.set("sub 1", ping=True, deep=True).set("sub 2", snorkel=True)
    rows = listed(t, "Tactical display")
    assert {name: now for name, (now, _) in rows.items()} == {
        "sub 1 (unknown) SSN": "C3, range 3, undetected, critical, pinging, deep",
        "sub 2 (B-401) SSK": "C1, range 1, detected at 2, hits 0 of 1, snorkeling",
        "ship 1 (Minsk) CV": "C4, range 4, detected at 0, critical, must be sunk, hits 1 of 5",
        "ship 2 (Lira) AGI": "D5, range 5, undetected, must be sunk, hits 0 of 1",
    }
    unknown, kilo, minsk, lira = (card for _, card in rows.values())
    assert unknown == "NM 1, detects 6/9 [4], pinging 5/8 [2], contacts 1, movement +0"
    assert kilo.endswith("torpedo 5/9 [1-2], salvo 1, movement -1")
    assert minsk.endswith("gun 8 [1-2], salvo 1, launches 2 YAK-38 on 8+, CC +1, movement -2")
    assert lira == "NM 0, TD 0, MD 0, detects 4/7 [6], contacts 2, CC +0, movement -2"


def test_a_fight_lists_its_markers_and_the_weapons_that_are_left():
    t = fight("Udaloy C4")
    state = t.state
    state.buoys, state.neutrals, state.sensor = [("C3", True), ("C2", False)], ["D1"], "Gale"
    state.loaded = {(SCOTT, "Mk-46"): 1, (SCOTT, "Nixie"): 2, (LEYTE, "RGM-109"): 3}
    rows = listed(t, "Encounter")
    assert rows["Markers"] == ("sonobuoy in C3 (deep), sonobuoy in C2, neutral in D1",)
    assert rows["Sensor card"][0].endswith("across the layer -1, no aircraft")
    assert listed(t, "Your weapons") == {
        "RGM-109": ("TASM, hits ship on 6/10, range 2-6, search 6+", "Leyte Gulf 3"),
        "Mk-46": ("Torpedo, hits sub on 5/10, range 1", "Scott 1"),
        "Nixie": ("Decoy, works on 5", "Scott 2"),
    }
    assert wording.when(state) == "Mission 1 of 4, battle turn 5"


def test_a_raid_on_the_map_has_a_display_and_nothing_is_for_sale():
    t = at_sea()
    t.state.stage = "transit"
    assert (listed(t, "Your weapons"), listed(t, "For sale")) == ({}, {})
    t.state.squadrons["air 1"] = Squadron("air 1", "Backfire", "C4", 1)
    assert listed(t, "Tactical display")["air 1 (Backfire)"][0] == "range 4, strength 1"
    assert GAME.position(t.state).phase == "Air raid"


def test_2_2_1_only_cards_that_can_be_bought_are_for_sale():
    t = Scripted("south-atlantic")  # 1984
    names = {name.split()[0] for name in listed(t, "For sale")}
    assert names >= {"Iowa", "Talon", "Spruance"}
    assert not names & {"Leyte", "Fife", "Pioneer", "Ammunition"}
    assert (wording.when(t.state)[:12], listed(t, "Ordnance")) == ("Mission 1 of", {})


def test_4_1_4_what_is_for_sale_before_a_mission():
    t = in_port()
    rows = listed(t, "For sale")
    assert not {"Scott DDG-995", "Skids SH-2"} & rows.keys()
    assert (rows["Ammunition"][0], listed(t, "Commanders to choose")) == ("4", {})
    assert rows["Iowa BB-61"][1].startswith("battleship, hull 6, RGM-84, RGM-109, command")
    assert "radar 5/7 [6], gun 5/8 [3]" in rows["Iowa BB-61"][1]
    assert rows["Truett FF-1095"][1].endswith("Okay to 4, Shaken to 8")  # a Newbie
    ordnance = listed(t, "Ordnance")
    assert (ordnance["SM-2"][::2], "SM-1" in ordnance) == (("0.75", "Leyte Gulf, Scott"), False)


def test_a_target_is_listed_until_it_is_settled():
    t = at_sea(17)
    assert list(listed(t, "Campaign")) == [
        "SO",
        "VP",
        "Tracks",
        "Target 17",
        "Task force",
        "Enemy forces",
    ]
    t.state.outcome, t.state.area, t.state.drawn, t.state.adjustments = "failure", "", [29], 1
    assert list(listed(t, "Campaign"))[3:] == ["Adjustments by hand", "Target 29"]
    t.state.kept = {17: 0}
    assert "Target 17" in listed(t, "Campaign")
    assert listed(Scripted("south-atlantic"), "Campaign")["Notes"] == ("sub-detection -1",)


def test_2_2_6_the_logs_boxes_grow_to_hold_what_is_marked():
    t = at_sea().set(LEYTE, stress=UNFIT, xp=7, hull=4).set(SCOTT, level=5)
    sections = GAME.roster(t.embark("Pioneer", SPRUANCE).state, "us").sections
    tracks = {
        row.name: [(track.label, track.boxes, track.spent) for track in row.tracks]
        for section in sections[:3]
        for row in section.rows
    }
    assert tracks[LEYTE] == [("Stress", UNFIT, UNFIT), ("XP", 7, 7), ("Hull", 3, 3)]
    assert tracks[SCOTT] == [("Stress", 14, 0), ("Hull", 3, 0)]
    assert (tracks["Kinsley"], tracks["Pioneer"]) == ([("Stress", 10, 0), ("XP", 8, 0)], [])


def test_4_1_11_each_missions_so_and_score():
    state = at_sea().state
    state.log = [
        Entry(24, 0, (), 0, 20, "rest"),
        Entry(42, 14, (), 9, 35, "success", 6),
        Entry(57, spent=30),
    ]
    assert [row[3:] for row in GAME.roster(state, "us").listings[0].rows] == [
        ("24", "0", "-4", "20", "rest", "0"),
        ("42", "9", "+2", "35", "success", "6"),
        ("57", "30", "+3", "30", "under way", "0"),
    ]
    scores = lookup.show(state, "VP")[0].rows
    assert scores == (("1", "", "rest", "0"), ("2", "target 14", "success", "6"))
    assert (len(lookup.show(at_sea().state, "score")), lookup.show(state, "Scott")) == (1, [])
