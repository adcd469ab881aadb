"""The task force's actions (2.2.1, 2.2.4, 6.2.1, 6.2.2)."""

import pytest

from pbem.rules.spruance_leader.actions.modifiers import crew_modifiers
from pbem.rules.spruance_leader.campaign import formation
from pbem.rules.spruance_leader.encounter import damage, sinking
from pbem.rules.spruance_leader.units import Harm
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SHAKEN,
    SPRUANCE,
    UNFIT,
    fight,
)

RADAR, DISABLED = Harm("E", "radar", True), Harm("G", "disabled", True)


def hit(t, ship, face, weapon="missile", *more):
    return t.call(lambda t: damage.suffer(t, ship, weapon, 1, "ship 1"), f"={face}", *more)


def test_6_2_2_example_leyte_gulf_detects_tributs():
    t = fight("Admiral Tributs C5").do("detect ship 1 with Leyte Gulf", 7)
    assert t.modifiers() == {"Okay crew": 1, "range 5": -1, "screening": 1, "NM": -1}
    assert t["ship 1"].level == 2


def test_2_2_1_columns_and_rows():
    t = fight("Udaloy C4", "K-454 C3")
    assert t.do("detect ship 1 with Scott").modifiers()["Okay crew"] == 1
    assert t.again().do("detect sub 1 with Scott").modifiers()["Okay crew"] == -1
    assert crew_modifiers(t.state, SPRUANCE, "air")[0].value == 0
    assert t.set(SCOTT, stress=SHAKEN - 1).state.status(SCOTT) == "Okay"
    t.set(SCOTT, stress=SHAKEN).again().do("detect sub 1 with Scott")
    assert t.modifiers()["Shaken crew"] == -2


def test_2_2_1_an_unfit_ship_cannot_act():
    t = fight("Udaloy C4").set(SCOTT, stress=UNFIT, damage=(RADAR,))
    t.refuses("repair Scott", "Unfit")
    t.refuses("detect with Scott extra", "Unfit")


def test_2_2_1_a_command_ship_adds_a_slow_action():
    t = fight("Udaloy C4").add("Belknap", 5)
    assert t.state.commands_left() == 2
    t.state.flagship = "Belknap"
    assert (t.state.commands_left(), t.again("fast").state.commands_left()) == (3, 1)


def test_2_2_4_alert_once_an_encounter():
    t = fight("Udaloy C4").set(SCOTT, skill="Alert")
    assert "Alert" not in t.do("detect with Scott").modifiers()
    assert t.again().do("detect with Scott skill").modifiers()["Alert"] == 4
    t.again().refuses("detect with Scott skill", "no skill left")
    assert not t.run("closing")[SCOTT].expended


def test_2_2_4_minus_2_stress():
    t = fight("Udaloy C4").set(SCOTT, skill="-2 Stress", stress=SHAKEN - 1)
    t.refuses("calm Scott", "not a Shaken")
    assert t.set(SCOTT, stress=9).do("calm Scott")[SCOTT].stress == 7
    t.refuses("calm Scott", "no -2 Stress")


def test_2_2_4_brave():
    t = fight("Udaloy C4").set(SCOTT, skill="Brave")
    assert hit(t, SCOTT, "2 stress")[SCOTT].xp == 2
    assert hit(t, SCOTT, "2 stress", "torpedo")[SCOTT].xp == 2


def test_2_2_4_damage_control():
    t = fight("Udaloy C4").set(SCOTT, RODGERS, skill="Damage Control")
    assert (hit(t, RODGERS, "radar")[RODGERS].damage, t[RODGERS].stress) == ((RADAR,), 0)
    hit(t, SCOTT, "1 hull, lose-action", "missile", "absorb skill")
    assert (t[SCOTT].stress, t[SCOTT].hull, t[SCOTT].damage) == (2, 1, ())
    assert hit(t, SCOTT, "destroyed", "torpedo")[SCOTT].gone


def test_2_2_4_engineer():
    t = fight("Udaloy C4").set(SCOTT, skill="Engineer", damage=(RADAR, DISABLED))
    assert t.do("repair Scott skill", 4)[SCOTT].damage == (RADAR,)
    t.again().refuses("repair Scott skill", "no skill left")


def test_2_2_4_finish_it():
    t = fight("Slava C4 1").set(SCOTT, skill="Finish It")
    assert "Finish It" not in t.do("fire with Scott").modifiers()
    assert t.again().set("ship 1", hits=1).do("fire with Scott").modifiers()["Finish It"] == 2


@pytest.mark.parametrize(("card", "bonus"), [("K-454", 2), ("TK-17", 2), ("B-401", 0)])
def test_2_2_4_nuke_killer(card, bonus):
    t = fight(f"{card} C3 1").set(SCOTT, skill="Nuke Killer").do("fire with Scott")
    assert t.modifiers().get("Nuke Killer", 0) == bonus


def test_2_2_4_overwatch():
    t = fight("Udaloy C5 1", "Kulakov D5 1", "Slava E5").set(SCOTT, skill="Overwatch")
    t.run("enemy", 5, "overwatch 2", 10, 10, 5, 5)
    assert (t["ship 1"].gone, len(t.saw("Watched")), t.state.turn.acted) == ("sunk", 1, ())
    for enemy in ("Udaloy C4 1", "Udaloy C5"):
        assert "overwatch" not in fight(enemy).set(SCOTT, skill="Overwatch").run("enemy", 5).asked
    t = fight("Udaloy C5 1").set(SCOTT, skill="Overwatch").run("enemy", 5)
    assert ("overwatch" in t.asked, t.saw("Watched")) == (True, [])


def test_2_2_4_sub_focus():
    t = fight("K-454 C4")
    t.refuses("detect with Scott", "reaches 3")
    assert t.set(SCOTT, skill="Sub Focus").do("detect with Scott").rolls()


def test_2_2_4_vengeful():
    t = fight("Slava C4 1").set(SCOTT, skill="Vengeful")
    assert hit(t, LEYTE, "1 hull").do("fire with Scott").modifiers()["Vengeful"] == 3
    assert "Vengeful" not in t.run("slow").again().do("fire with Scott").modifiers()


def test_4_1_5_2_a_commander_action_is_spent_once():
    t = fight("Udaloy C4", step="fast").do("move closer")
    t.refuses("detect with Scott extra", "0 actions")


def test_4_1_6_positions_and_speed():
    t = fight("Slava C4 1", step="fast").set(RODGERS, position=6)
    t.refuses("detect with Scott", "is Slow")
    assert t.do("detect with Leyte").modifiers()["screening"] == 1
    assert "screening" not in t.do("fire with Spruance").modifiers()
    assert "screening" not in t.again().do("detect with Scott").modifiers()
    t.refuses("detect with Rodgers extra", "Protected")


def test_4_1_9_1_listed_weapons_on_their_own_targets():
    t = fight("Slava C3 1")
    t.refuses("fire TASM with Scott", "cannot carry")
    t.refuses("fire ASROC at ship 1 with Scott", "cannot be used against")


@pytest.mark.parametrize(("die", "hits"), [(5, 0), (6, 1), (9, 1), (10, 2)])
def test_4_1_9_1_one_or_two_hits(die, hits):
    assert fight("Slava C4 0").do("fire 1 Harpoon with Scott", die)["ship 1"].hits == hits


def test_4_1_9_1_only_some_weapons_search():
    fight("Slava C4").refuses("search Harpoon C D with Leyte", "no search number")


def test_4_1_9_1_least_and_greatest_range():
    fight("Slava C5 1").refuses("fire Harpoon", "reaches 1 to 4")
    fight("Slava C1 1").refuses("fire TASM", "reaches 2 to 6")
    assert fight("Slava C1 1").do("fire Harpoon").rolls()


def test_4_1_9_1_no_weapon_is_fired_on_the_campaign_map():
    t = fight()
    t.state.fight, t.state.area, t.state.forces = None, "UK", ["Faeroes"]
    assert not t.run("transit").run("area").state.fired
    t.refuses("fire TASM with Leyte", "no such enemy")


def test_6_2_1_example_a_buoy_finds_a_sierra():
    t = fight("K-239 C3", "K-454 D3")
    t.state.buoys = [("C3", False)]
    assert (t.run("fast", 8).totals(), t["sub 1"].level) == ([7], 1)


def test_6_2_1_nm_td_and_md():
    t = fight("K-524 C3 1", "Kirov C4 1")
    assert t.do("detect sub 1 with Leyte").modifiers()["NM"] == -2
    assert t.do("fire sub 1 with Scott").modifiers()["TD"] == -1
    assert t.do("fire ship 1 with Spruance").modifiers()["MD"] == -2


def test_6_2_2_pings_last_until_their_own_step():
    t = fight("K-454 C2", step="fast").do("detect with Spruance active")
    t.again().do("detect with Leyte active extra").again("fast").run("fast")
    assert (t[SPRUANCE].ping, t[LEYTE].ping) == ("", "slow")


def test_6_2_5_the_slow_step():
    t = fight("Udaloy C4").set(SCOTT, ping="slow").set(LEYTE, ping="fast")
    lines = ("detect with Rodgers", "move closer", "launch Skids", "fly Skids C1")
    assert len(t.run("slow", *lines).saw("Acted")) == 4
    assert (t[SCOTT].ping, t[LEYTE].ping) == ("", "fast")


def test_6_2_2_any_order_deferral_and_one_action():
    t = fight("Udaloy C4", step="fast").embark("Sprayer", SPRUANCE, "C1")
    assert len(t.run("fast", "fly Sprayer C2", "move closer", "detect Leyte").saw("Acted")) == 3
    t.rejects("slow", "detect with Leyte", cause="used its action")
    assert t.run("slow", "detect with Spruance").rolls("Spruance looks")


def test_6_2_2_example_kinsley_okay_and_shaken():
    t = fight("Udaloy C4")

    def counts():
        return [t.again(step).state.commands_left() for step in ("fast", "slow")]

    assert counts() == [1, 2]
    t.set("Kinsley", stress=SHAKEN)
    assert counts() == [0, 1]


def test_13_an_unfit_commander_has_no_actions():
    fight("Udaloy C4").set("Kinsley", stress=UNFIT).refuses("move closer", "0 actions")


def test_13_level_decides_the_actions():
    t = fight("K-454 C3").lead("Kinsley", "Newbie")
    t.refuses("detect with Leyte and Spruance", "no `focus-detect`")
    t.refuses("detect with Leyte bonus", "cannot use")


def test_6_2_2_only_the_detected_can_be_attacked():
    fight("Udaloy C4").refuses("fire at ship 1", "not detected")
    assert "detection level" not in fight("Udaloy C4 0").do("fire at ship 1").modifiers()


def test_6_2_2_a_sensor_has_a_reach():
    fight("Udaloy C6").refuses("detect with Scott", "at range 6, and Scott reaches 5")


def test_6_2_2_current_level_and_target_damage():
    t = fight("Slava C4 2").edit("enemies", "Slava", damaged_detection=1).set("ship 1", hits=1)
    assert t.do("detect with Scott").modifiers() == {
        "Okay crew": 1,
        "detection level": 2,
        "damaged": 1,
    }


def test_6_2_2_levels():
    for die, level in ((1, None), (2, 1), (4, 2), (7, 3)):  # +2 on 4/6/9
        assert fight("Slava C4").do("detect with Leyte", die)["ship 1"].level == level
    assert fight("Slava C4").do("detect with Spruance", 10)["ship 1"].level == 2
    assert fight("Slava C4 2").do("detect with Leyte", 1)["ship 1"].level == 2
    assert fight("Slava C4 1").do("detect with Leyte", 3)["ship 1"].level == 2


def test_6_2_2_active_sonar():
    t = fight("K-454 C2", "K-38 D3", "Udaloy C4").do("detect sub 1 with Spruance active")
    assert t.rolls()[0].table == "4/6"
    assert t.acts("sub 2", "=Spruance").modifiers("looks")["ping"] == 3
    assert "ping" not in t.acts("ship 1", "=Spruance").modifiers("looks")


def test_6_2_2_example_spruance_rescues_a_crew():
    t = (
        fight("Udaloy C4")
        .call(lambda t: sinking.sink(t, SCOTT))
        .run("fast", "rescue with Spruance")
    )
    assert (t[SPRUANCE].position, formation.cup(t.state).count(SPRUANCE)) == (6, 1)
    assert t.stress(LEYTE, SPRUANCE) == [0, 0]
    t.again().refuses("detect with Spruance", "Protected")
    t.refuses("redeploy screen Spruance", "rescuing")


def test_6_2_2_one_weapon_one_target_and_a_limit():
    t = fight("Slava C4 1", "Udaloy D4 1")
    t.refuses("fire Harpoon TASM", "cannot share")
    t.refuses("fire ship 1 ship 2", "cannot share")
    t.refuses("fire 3 Harpoon with Leyte", "can fire 2")
    t.refuses("fire 5 TASM with Leyte", "can fire 4")


def test_13_vls_covers_torpedoes():
    t = fight("K-454 C3 1").add("Arleigh Burke", 5)
    assert len(t.do("fire 4 ASROC with Burke").rolls()) == 4


def test_6_2_2_a_volley():
    t = fight("Slava C4 0").edit("enemies", "Slava", damaged_attack=5)
    assert t.do("fire 4 TASM with Leyte", 10, 5, 5, 5).totals() == [10, 6, 7, 7]
    assert (t.state.rounds(LEYTE, "RGM-109"), len(t.saw("EnemyHit"))) == (4, 1)


def test_6_2_2_example_two_harpoons_sink_tributs():
    t = fight("Admiral Tributs C4 1").do("fire 2 RGM 84 at Tributs with Leyte Gulf", 2, 5)
    assert t.modifiers() == {"Okay crew": 1, "MD": -1, "detection level": 1}
    assert (t.totals(), t["ship 1"].gone) == ([3, 7], "sunk")
    t = fight("Slava C2 0").edit("enemies", "Slava", damaged_attack=2).set("ship 1", hits=1)
    assert t.do("fire 1 Harpoon with Scott").totals() == [1 + 1 + 1 - 1 + 2]


def test_13_the_damage_value_sinks():
    t = fight("Kirov C4 1").set("ship 1", hits=2)
    assert not t.do("fire 1 Harpoon with Scott", 6)["ship 1"].gone
    assert t.do("fire 1 Harpoon with Leyte", 6)["ship 1"].gone == "sunk"


def test_13_guns():
    fight("Slava C3 1").refuses("fire gun with Scott", "reaches 1 to 2")
    t = fight("Slava C2 1").do("fire gun with Scott", 4)
    assert (t.rolls()[0].table, t.totals(), t["ship 1"].hits, t.state.fired) == ("7+", [7], 1, {})


def test_13_range_modifies_detection_and_attack():
    for away, shift in enumerate((2, 1, 0, 0, -1, -2), 1):
        t, weapon = fight(f"Slava C{away} 0"), "TASM" if away > 1 else "Harpoon"
        assert t.do("detect with Leyte").modifiers().get(f"range {away}", 0) == shift
        assert t.do(f"fire {weapon} with Spruance").modifiers().get(f"range {away}", 0) == shift


def test_6_2_2_a_missile_search():
    t = fight("Slava C5", "Udaloy D4", "Kulakov E3", "K-454 C3")
    t.refuses("search C E with Leyte", "adjacent")
    t.do("search 1 C D with Leyte", 5, 6, 6)
    assert [roll.purpose[8:] for roll in t.rolls()] == [
        "searches for ship 2 (Udaloy)",
        "searches for ship 1 (Slava)",
        "at ship 1 (Slava)",
    ]
    assert (t.totals(), t["ship 1"].hits) == ([5, 6, 6], 1)


def test_6_2_2_ties_are_drawn():
    t = fight("Slava C4", "Udaloy D4").do("search 1 C D with Leyte", "=ship 2 (Udaloy)", 6, 6)
    assert (t["ship 1"].hits, t["ship 2"].hits) == (0, 1)


def test_6_2_2_a_missile_that_finds_nothing_is_lost():
    t = fight("Slava C6").edit("ordnance", "RGM-109", max_range=5).do("search 2 C D with Leyte")
    assert (t.rolls(), t.state.rounds(LEYTE, "RGM-109")) == ([], 6)


def test_6_2_2_repair():
    t = fight("Udaloy C4").set(SCOTT, damage=(RADAR, DISABLED, Harm("H", "degraded", False)))
    t.refuses("detect with Scott", "damage stops")
    assert len(t.do("repair Scott radar", 5)[SCOTT].damage) == 3
    t.refuses("repair Scott", "used its action")
    assert t.again().do("repair Scott radar", 6)[SCOTT].damage[0] == DISABLED
    t.again().refuses("repair Scott degraded", "no such repairable")


def test_6_2_2_example_take_off_and_three_moves():
    t = fight("K-454 C5").do("launch Skids")
    t.refuses("detect with Scott", "used its action")
    assert (t.do("fly Skids to C5")["Skids"].cell, t["Skids"].stress) == ("C3", 1)
    t.refuses("fly Skids to C4", "0 of its 4")
    assert len(t.again().do("fly Skids to D4").saw("Flew")) == 2
    t.again().set("Skids", cell="TF").do("land Skids")
    assert t.state.turn.acted == (SCOTT,)


def test_6_2_2_landing():
    t = fight("Udaloy C4").do("launch Skids").do("fly Skids C1").again()
    t.refuses("land Skids", "is in C1")
    t.do("fly Skids home").do("land Skids")
    assert "Skids" not in formation.cup(t.state, helicopters=True)
    assert t.run("closing")["Skids"].stress == 2
    t = fight("Udaloy C4").do("launch Skids").do("fly Skids C3").run("closing")
    assert (t["Skids"].stress, t["Skids"].cell) == (2, "")


def test_6_2_2_helicopter_counters():
    assert "Skids" not in formation.cup(fight("K-454 C3").do("launch Skids").state, True)
    t = fight("Udaloy C4", "K-454 C3").do("launch Skids")
    assert t.acts("ship 1").rolls("contact")[0].faces.count("Skids") == 3
    assert "Skids" not in t.acts("sub 1").rolls("contact")[0].faces


def test_6_2_2_a_helicopters_torpedo():
    t = fight("K-454 C3 1", "K-38 C2").set("Skids", cell="C2")
    t.refuses("fire at sub 1 with Skids", "at range 1")
    t.refuses("fire at sub 2 with Skids", "not detected")
    t.do("fly Skids C3").do("fire 2 Mk-46 at sub 1 with Skids", 5, 5)
    assert t.modifiers() == {"Okay crew": 1, "detection level": 1}  # range is for missiles only
    assert (t["sub 1"].gone, t[SCOTT].xp) == ("sunk", 1)
    t.set("sub 2", cell="C3", level=1).refuses("fire 1 at sub 2 with Skids", "can fire 0")


@pytest.mark.parametrize(
    ("cell", "away", "shift"), [("C4", 0, 2), ("C3", 1, 2), ("D3", 2, 1), ("D2", 3, 0)]
)
def test_6_2_2_a_helicopters_missiles(cell, away, shift):
    t = fight("Slava C4").set("Skids", cell=cell, load=("AGM-65",))
    t.refuses("fire with Skids", "not detected")
    t.set("ship 1", level=0).do("fire with Skids")
    assert t.modifiers().get(f"range {away}", 0) == shift


def test_6_2_2_a_helicopter_can_be_shot_down():
    t = fight("Udaloy C4").do("launch Skids").do("fly Skids C3").acts("ship 1", "=Skids", 10, 10)
    assert t["Skids"].gone == "shot down"


def test_6_2_2_example_mad_and_dipping_sonar():
    t = fight("K-387 C3").embark("Dunker", SPRUANCE, "C2").do("fly Dunker C3", 7)
    assert (t.modifiers(), t["sub 1"].level, len(t.state.turn.flying)) == ({}, 1, 1)
    assert [roll.table for roll in t.do("dip Dunker").rolls()] == ["4/7", "7/10"]
    assert t.modifiers() == {"Okay crew": 1, "detection level": 1, "NM": -2}
    assert not t.do("fly Dunker C2 C3 no-mad").rolls()


def test_6_2_2_a_sonobuoy():
    t = fight("K-454 C3").set("Skids", cell="C3").do("buoy Skids")
    assert (len(t.rolls("sonobuoy")), t.state.turn.flying) == (1, ("Skids",))
    for _ in range(3):
        assert t.run("slow").run("fast").rolls("sonobuoy")


def test_6_2_2_example_closing_the_range():
    t = fight("Udaloy C4", "K-454 B1")
    t.state.buoys = [("D3", False)]
    t.do("move closer")
    assert (t["ship 1"].cell, t["sub 1"].cell, t.state.buoys) == ("C3", "B1", [("D2", False)])
    assert t.again().do("move away")["sub 1"].cell == "B2"


def test_6_2_2_one_turn_an_encounter():
    t = fight("Udaloy C4").do("move left")
    assert t["ship 1"].cell == "D4"
    t.again().refuses("move right", "once an encounter")


def test_13_one_move_a_turn():
    fight("Udaloy C4").do("move closer").refuses("move closer", "once a turn")


def test_6_2_2_off_the_display():
    t = fight("Udaloy C6", encounter=1).do("move away")
    assert (t.state.present(), t.run("closing").state.outcome) == ([], "failure")
    assert not fight("Lira C6", encounter=1).do("move away").run("closing").state.outcome
    assert fight("Lira F4").do("move left").run("closing", until="mission").state.vp == 0


def test_6_2_2_redeployment_opens_or_closes_the_turn():
    swap = "redeploy screen Scott main Leyte"
    fight("Udaloy C4", step="fast").do("detect with Leyte").refuses(swap, "comes first")
    assert fight("Udaloy C4", step="fast").do(swap).do("detect with Scott").rolls()
    fight("Udaloy C4").do(swap).refuses("detect with Scott", "ends the turn")


def test_6_2_2_redeployment():
    t = fight("Udaloy C4")
    t.refuses("redeploy protected Leyte", "not Shaken or Unfit")
    t.set(LEYTE, stress=SHAKEN).do("redeploy protected Leyte screen Scott")
    assert t.stress() == [SHAKEN + 1, 0, 0, 1]
    assert [formation.cup(t.state).count(name) for name in FORCE] == [1, 3, 2, 3]


def test_13_an_unfit_ship_can_be_withdrawn():
    assert (
        fight("Udaloy C4").set(SCOTT, stress=UNFIT).do("redeploy protected Scott")[SCOTT].position
        == 6
    )


def test_6_2_2_extra_actions():
    t = fight("Udaloy C4").lead("Kinsley").do("detect with Scott").do("detect with Scott extra")
    t.refuses("detect with Spruance extra", "one extra action")
    t.do("detect with Leyte extra").refuses("detect with Leyte extra", "one extra action")


def test_6_2_2_focus_detect():
    t = fight("Udaloy C4", step="fast")
    t.refuses("detect with Scott and Leyte", "is Slow")
    assert t.do("detect with Leyte and Scott").modifiers()["Focus Detect"] == 3
    assert (t.state.turn.acted, t.state.turn.commands, len(t.rolls())) == ((LEYTE, SCOTT), 1, 1)


@pytest.mark.parametrize("enemy", ["Slava C4", "K-454 C2"])
def test_6_2_2_coordinated_defense(enemy):
    t = fight(enemy).lead("Ewen", "Skilled").again("fast").run("fast")
    name = t.state.present()[0].name
    t.state.contacts[name, SCOTT] = 1
    t.rejects("enemy", "defend nixie", cause="cannot be used")
    for _ in ("the Fast action", "the Slow action"):
        assert t.acts(name, "defend commander").modifiers(" at Scott")["commander"] == -2
    assert "commander" not in t.acts(name).modifiers(" at Scott")
    assert "action" not in t.run("enemy").asked


def test_13_a_fast_action_can_wait_and_a_slow_one_must():
    t = fight("Udaloy C4", step="fast").lead("Ewen", "Green")
    t.refuses("move closer", "0 actions")
    assert t.again().do("move closer")["ship 1"].cell == "C3"
    t = fight("Udaloy C4", step="fast").lead("Ewen", "Average").run("fast")
    assert t.run("slow", "move closer")["ship 1"].cell == "C3"


def test_6_2_2_coordinated_maneuver():
    t = fight("Udaloy C4 1").lead("Ewen", "Skilled")
    t.state.contacts = {("ship 1", SCOTT): 2, ("ship 1", LEYTE): 0}
    assert (t.do("maneuver").state.contacts, t["ship 1"].level) == ({("ship 1", SCOTT): 1}, 1)


def test_6_2_2_inspirational_speech():
    t = fight("Udaloy C4").lead("Reyes", "Skilled").set(SCOTT, stress=SHAKEN)
    t.refuses("speech Leyte", "not a Shaken")
    assert (t.do("speech Scott")[SCOTT].stress, t.state.turn.commands) == (SHAKEN - 1, 2)


def test_6_2_2_bonus_xp():
    t = fight("Lira C4", encounter=1).lead("Reyes").run("closing", "award Scott 2", "award Leyte")
    assert t.xp() == [1, 0, 0, 2]


@pytest.mark.parametrize(
    ("commander", "order", "size"),
    [
        ("Kinsley", "fire at sub 1 with Skids", 3),
        ("Kinsley", "detect sub 1 with Scott", 3),
        ("Marlow", "fire gun at ship 1 with Scott", 3),
        ("Tanaka", "fire at ship 1 with Skids", 3),
        ("Marlow", "fire Harpoon at ship 1 with Scott", 3),
        ("Tanaka", "repair Leyte", 4),
    ],
)
def test_6_2_2_specialised_bonuses(commander, order, size):
    t = fight("Slava C2 1", "K-454 C2 1").set("Skids", cell="C2").set(LEYTE, damage=(RADAR,))
    t.set("Skids", load=("Mk-46", "AGM-65"))
    t.lead("Ewen").refuses(f"{order} bonus", "cannot use")
    assert t.lead(commander).do(f"{order} bonus").modifiers()["commander"] == size
    assert t.state.turn.commands == 1


def test_6_2_2_damage_replaced_with_stress():
    t = fight("Udaloy C4").lead("Tanaka", "Average")
    hit(t, SCOTT, "1 hull, lose-action", "missile", "absorb commander")
    assert (t[SCOTT].stress, t[SCOTT].hull, t[SCOTT].damage, t.state.turn.commands) == (2, 1, (), 1)


def test_6_2_2_revenge():
    t = fight("Slava C4 1").lead("Marlow")
    t.refuses("fire with Scott revenge", "has damaged yours")
    assert hit(t, LEYTE, "1 hull").do("fire with Scott revenge").modifiers()["revenge"] == 3


@pytest.mark.parametrize(
    ("focus", "shifts"), [("asw", [1, -1, -1]), ("asuw", [-1, 1, -1]), ("aaw", [-1, -1, 1])]
)
def test_10_3_training_focus(focus, shifts):
    t = fight("K-454 C3 1", "Slava C4 1").set(SCOTT, focus=focus)
    for verb in ("detect", "fire"):
        rolled = [
            t.again().do(f"{verb} {x} with Scott").modifiers()["focus"] for x in ("sub 1", "ship 1")
        ]
        assert rolled == shifts[:2]
    assert crew_modifiers(t.state, SCOTT, "air")[-1].value == shifts[2]
