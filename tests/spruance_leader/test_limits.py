"""The limits of each action, and the cases at their edges (2.2.4, 6.2.2)."""

import pytest

from pbem.core.errors import OrderError
from pbem.rules.spruance_leader import crews
from pbem.rules.spruance_leader.encounter import damage, sinking
from pbem.rules.spruance_leader.events.by_hand import Reloaded
from pbem.rules.spruance_leader.units import Harm, Squadron
from tests.spruance_leader.support import LEYTE, RODGERS, SCOTT, SHAKEN, SPRUANCE, UNFIT, fight


def harms(*effects):
    return tuple(Harm("E", effect, True) for effect in effects)


def hit(t, ship, face, *more, by="ship 1"):
    return t.call(lambda t: damage.suffer(t, ship, "missile", 1, by), f"={face}", *more)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("detect with Truett", "not a warship of the task force"),
        ("detect with Stark", "not a warship of the task force"),
        ("fire with Truett", "not in the task force"),
        ("speech Truett", "not a Shaken ship of the task force"),
        ("launch Sprayer", "not a helicopter of the task force"),
        ("detect ship 1 with Scott active", "only against submarines"),
        ("detect sub 1 with Iowa", "no passive sensor"),
        ("detect with Scott and Scott", "takes two ships"),
        ("detect ship 2", "there is no ship 2"),
        ("fire gun at sub 1 with Scott", "cannot be used against"),
        ("fire 2 gun at ship 1 with Scott", "can fire 1 gun"),
        ("fire at ship 1 with Scott revenge", "cannot use a `revenge`"),
        ("search gun C D with Leyte", "no search number"),
        ("search 5 C D with Leyte", "can fire 4"),
        ("search C D with Scott", "cannot carry"),
        ("maneuver", "cannot use a `maneuver`"),
        ("redeploy screen Leyte", "no ship would change"),
        ("redeploy Scott screen", "say where Scott goes"),
        ("redeploy screen Scott main Scott", "named twice"),
        ("redeploy main Truett", "not in your task force"),
        ("fly Skids C1", "is on deck"),
        ("fly Skids", "either cells or an enemy"),
        ("fly Skids C1 sub 1", "either cells or an enemy"),
        ("launch Skids Mk-46", "each weapon needs a number"),
        ("launch Skids 2 Sonobuoy", "there are 0 Sonobuoy"),
        ("fire 0 Harpoon", "from 1 to 99"),
        ("fire 100 Harpoon", "from 1 to 99"),
        ("fire 99 Harpoon with Scott", "can fire 2 RGM-84 in one attack now and has 8"),
    ],
)
def test_6_2_2_an_action_that_cannot_be(line, cause):
    t = fight("Slava C2 1", "K-454 C2 1").lead("Reyes").add("Iowa", 5)
    t.add("Truett").embark("Sprayer", "Truett").set("Truett", stress=SHAKEN).refuses(line, cause)


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("move closer", "move"),
        ("redeploy screen Scott main Leyte", "redeploy"),
        ("detect with Scott extra", "ship-action"),
    ],
)
def test_13_a_general_action_must_be_on_the_card(line, action):
    fight("Slava C4").edit("commanders", ("Kinsley", 3), general=()).refuses(line, f"no `{action}`")


def test_6_2_2_a_speech_needs_its_card_and_a_ship_that_is_not_yet_unfit():
    t = fight("Slava C4").set(SCOTT, stress=SHAKEN).set(LEYTE, stress=UNFIT)
    t.refuses("speech Scott", "cannot use a `speech`")
    t.lead("Reyes").refuses("speech Leyte", "not a Shaken")
    assert t.set(LEYTE, stress=UNFIT - 1).do("speech Leyte")[LEYTE].stress == UNFIT - 2


def test_13_an_unfit_commander_loses_his_specialised_actions_and_a_command_ships():
    t = fight("Slava C4").add("Belknap", 5).set("Kinsley", stress=UNFIT)
    t.state.flagship = "Belknap"
    assert (t.state.special("sub-detection"), t.state.commands_left()) == (0, 0)


def test_6_2_2_a_commander_who_is_shaken_after_acting_owes_nothing():
    t = fight("Slava C4").do("move closer").do("detect with Scott extra")
    assert t.set("Kinsley", stress=SHAKEN).do("detect with Scott").rolls()


def test_6_2_4_5_an_action_that_is_yet_to_be_lost_stops_the_ship():
    t = fight("Slava C4").set(SCOTT, damage=harms("lose-action"))
    t.refuses("detect with Scott extra", "damage stops")
    assert t.do("repair Scott", 10)[SCOTT].damage == ()


@pytest.mark.parametrize(("ship", "owed"), [(LEYTE, 0), (SCOTT, 1)])
def test_6_2_4_5_an_action_is_lost_in_the_ships_own_step(ship, owed):
    t = fight("Slava C4", step="fast").set(ship, damage=harms("lose-action")).run("fast")
    assert t.state.suffers(ship, "lose-action") == owed


def test_6_2_4_5_a_ship_that_has_acted_loses_its_next_turns_action():
    t = fight("Slava C4", step="fast").do("detect with Leyte")
    assert hit(t, LEYTE, "1 hull, lose-action").run("slow").state.suffers(LEYTE, "lose-action")
    assert not t.run("closing")[LEYTE].damage


def test_6_2_2_an_extra_action_leaves_the_ship_its_own_and_a_third_is_refused():
    t = fight("Slava C4").lead("Kinsley").do("detect with Leyte extra").do("detect with Leyte")
    t.do("detect with Scott extra").refuses("detect with Spruance extra", "one extra action")


def test_6_2_2_an_extra_focus_detect_takes_the_partners_own_action():
    turn = fight("Slava C4").do("detect with Leyte and Scott extra").state.turn
    assert (turn.acted, turn.grants, turn.commands) == ((SCOTT,), (LEYTE,), 2)


def test_6_2_2_a_bonus_and_revenge_take_an_action_each():
    t = hit(fight("Slava C4 1", "Udaloy C4 1").lead("Marlow"), LEYTE, "1 hull")
    t.refuses("fire at ship 2 with Scott revenge", "has damaged yours")
    assert t.do("fire at ship 1 with Scott bonus revenge").state.turn.commands == 2


def test_6_2_2_revenge_is_not_taken_on_a_submarine():
    t = hit(fight("K-454 C2 1").lead("Marlow"), LEYTE, "1 hull", by="sub 1")
    t.refuses("fire with Scott revenge", "not a ship that has damaged yours")


@pytest.mark.parametrize(
    ("commander", "line"),
    [
        ("Kinsley", "detect ship 1 with Scott"),
        ("Kinsley", "fire at ship 1 with Skids"),
        ("Tanaka", "fire at sub 1 with Skids"),
        ("Marlow", "fire ASROC with Scott"),
    ],
)
def test_6_2_2_a_bonus_is_for_its_own_kind_of_target(commander, line):
    t = fight("Slava C2 1", "K-454 C2 1").set("Skids", cell="C2", load=("Mk-46", "AGM-65"))
    t.lead(commander).refuses(f"{line} bonus", "cannot use")


def test_6_2_2_a_gun_has_a_bonus_of_its_own():
    t = fight("Slava C1 1").lead("Marlow", "Veteran").do("fire gun with Scott bonus")
    assert t.modifiers()["commander"] == 3  # his missiles have 2


@pytest.mark.parametrize(
    ("skill", "line"),
    [
        ("Alert", "fire at ship 1"),
        ("Timely", "fire at ship 1"),
        ("Sub Focus", "detect ship 1"),
        ("Finish It", "fire at sub 1"),
        ("Engineer", "detect sub 1"),
    ],
)
def test_2_2_4_a_skill_is_for_its_own_roll(skill, line):
    t = fight("Slava C2 1", "K-454 C2 1").set("sub 1", hits=1).set(SCOTT, skill=skill)
    t.refuses(f"{line} with Scott skill", "no skill left")


def test_2_2_4_alert_finds_submarines_and_sub_focus_no_ship():
    t = fight("K-454 C3", "Slava C6").set(SCOTT, skill="Alert")
    assert t.do("detect sub 1 with Scott skill").modifiers()["Alert"] == 4
    t.again().set(SCOTT, skill="Sub Focus").refuses("detect ship 1 with Scott", "reaches 5")


def test_2_2_4_nuke_killer_counts_an_ssgn():
    t = fight("K-43 C3 1").set(SCOTT, skill="Nuke Killer")
    assert t.do("fire with Scott").modifiers()["Nuke Killer"] == 2


def test_2_2_4_calm_takes_no_action():
    t = fight("Slava C4").set(SCOTT, skill="-2 Stress", stress=SHAKEN).do("calm Scott")
    assert (t.state.turn.acted, t.state.turn.commands) == ((), 0)


@pytest.mark.parametrize("plight", [{"stress": UNFIT}, {"position": 6}])
def test_2_2_4_overwatch_needs_a_ship_that_can_act(plight):
    t = fight("Udaloy C5 1").set(SCOTT, skill="Overwatch", **plight)
    assert "overwatch" not in t.run("enemy", 5).asked


def test_2_2_4_overwatch_is_free_and_is_for_the_weapon_just_in_reach():
    def watching():
        return fight("Udaloy C3 1").set(SCOTT, skill="Overwatch").do("detect with Scott")

    watching().rejects("enemy", 5, "overwatch Harpoon", cause="not just come within the reach")
    assert len(watching().run("enemy", 5, "overwatch gun").rolls("Scott's gun")) == 1
    assert not watching().run("enemy", 5, "overwatch none").rolls("Scott's")


@pytest.mark.parametrize(("skill", "face"), [("Overwatch", ""), ("Brave", "2 stress")])
def test_2_2_4_a_skill_that_works_unasked_can_be_marked_expend(skill, face):
    t = fight("Udaloy C5 1").edit("skills", skill, expend=True).set(SCOTT, skill=skill)
    assert (hit(t, SCOTT, face) if face else t.run("enemy", 5, "overwatch 1"))[SCOTT].expended


def test_6_2_2_damage_to_the_target_counts_only_once_it_is_hit():
    t = fight("Slava C4 1").edit("enemies", "Slava", damaged_detection=1)
    assert "damaged" not in t.do("detect with Scott").modifiers()


def test_6_1_3_3_a_neutral_hides_only_submarines_in_its_cell():
    t = fight("Slava C3 1", "K-454 D3 1")
    t.state.neutrals = ["C3"]
    for line in ("detect ship 1", "fire at ship 1", "detect sub 1", "fire at sub 1"):
        assert "neutral" not in t.again().do(f"{line} with Scott").modifiers()


def test_6_2_2_passive_sonar_does_not_ping_and_one_ship_gets_no_focus():
    t = fight("K-454 C2").do("detect with Spruance")
    assert (t[SPRUANCE].ping, t.rolls()[0].table) == ("", "5/8")
    assert t.modifiers() == {"range 2": 1, "screening": 1, "NM": -1}


def test_6_2_2_a_ship_fires_no_more_than_it_has():
    t = fight("Slava C4 1")
    t.state.fired = {(SCOTT, "RGM-84"): 7}
    t.refuses("fire 2 Harpoon with Scott", "can fire 1")
    assert len(t.do("fire Harpoon with Scott").rolls()) == 1
    t.again().refuses("fire Harpoon with Scott", "can fire 0")


def test_6_2_2_a_ship_with_no_gun_fires_none():
    t = fight("Slava C1 1").edit("ships", SCOTT, gun=())
    t.refuses("fire gun with Scott", "nothing to do that to")


def test_6_2_2_a_search_for_a_ship_needs_it_in_reach_and_sweeps_its_sector():
    t = fight("Slava A1", "Udaloy F5", "Kulakov C4", "Lira D4")
    t.refuses("search ship 1 with Leyte", "not in the reach of RGM-109")
    assert [roll.purpose for roll in t.do("search ship 2 with Leyte").rolls()] == [
        "RGM-109 searches for ship 2 (Udaloy)"
    ] * 2


def test_6_2_2_a_search_left_open_sweeps_the_ships_that_must_be_sunk():
    t = fight("Lira A4", "Slava F4", encounter=1).do("search 1 with Leyte")
    assert t.rolls()[0].purpose.endswith("(Slava)")


def test_6_2_2_a_search_missile_that_finds_a_ship_and_misses_goes_no_further():
    t = fight("Slava C4", "Udaloy D5").do("search 1 D C with Leyte", 6, 1)
    assert (len(t.rolls()), t.saw("EnemyHit"), t.state.turn.acted) == (2, [], (LEYTE,))


@pytest.mark.parametrize(
    ("line", "cause"), [("search C D", "no search during"), ("launch Skids", "take no part")]
)
def test_7_2_2_no_search_or_helicopter_in_a_raid(line, cause):
    t = fight("Slava C4")
    t.state.squadrons["air 1"] = Squadron("air 1", "Backfire", "C4")
    t.refuses(line, cause)


def test_6_2_2_the_worst_damage_is_repaired_first():
    effects = ["lose-action", "degraded", "sonar", "radar", "weapons", "disabled"]
    t = fight("Slava C4").set(SCOTT, damage=harms(*effects))
    while effects:
        effects.pop()
        assert t.again().do("repair Scott", 6)[SCOTT].damage == harms(*effects)


def test_6_2_2_a_turn_to_the_right_and_what_falls_off_the_display():
    t = fight("Udaloy C4", "Lira A2", encounter=1).set("Skids", cell="A3")
    t.state.buoys, t.state.neutrals = [("A1", False), ("B1", True)], ["A5", "B5"]
    t.do("move right")
    assert (t["ship 1"].cell, t["Skids"].cell, t["ship 2"].gone) == ("B4", "A3", "escaped")
    assert (t.state.buoys, t.state.neutrals) == ([("A1", True)], ["A5"])
    t.again().refuses("move left", "once an encounter")
    assert t.do("move closer").again().do("move away")["ship 1"].cell == "B4"


def test_6_2_2_closing_does_not_use_up_the_turn_to_one_side():
    t = fight("Udaloy C4").set("Skids", cell="TF").do("move closer").again().do("move left")
    assert (t["ship 1"].cell, t["Skids"].cell) == ("D3", "TF")


@pytest.mark.parametrize(
    ("card", "count", "costly"), [("Lira", 0, True), ("Lira", 1, False), ("Udaloy", 1, True)]
)
def test_6_2_2_a_target_that_needs_only_some_sunk_can_spare_one_with_no_star(card, count, costly):
    t = fight(f"{card} C6", "Slava C3").edit("targets", 14, count=count).do("move away")
    assert t.saw("EnemyGone")[0].costly == costly


def test_6_2_2_a_slow_redeployment_may_follow_actions_and_stresses_only_those_who_move():
    t = fight("Udaloy C4").do("detect with Scott").do("redeploy main Leyte Scott")
    assert (t[LEYTE].position, t[SCOTT].position, t.stress()) == (5, 4, [1, 0, 0, 0])
    assert t.state.turn.commands == 1
    assert t.run("closing")[LEYTE].position == 1


def test_6_2_2_a_maneuver_takes_one_action_and_lowers_contacts_by_its_size():
    t = fight("Udaloy C4").lead("Ewen")
    t.state.contacts = {("ship 1", SCOTT): 2, ("ship 1", LEYTE): 1}
    assert (t.do("maneuver").state.contacts, t.state.turn.commands) == ({("ship 1", SCOTT): 0}, 1)


def test_6_2_4_5_a_rescuer_is_the_emptiest_ship_but_the_flagship():
    t = fight("Udaloy C4").call(lambda t: sinking.sink(t, SCOTT))
    t.state.loaded = {(SPRUANCE, "RGM-84"): 2, (RODGERS, "RGM-84"): 1}
    assert (t.run("fast")[RODGERS].position, t.state.unrescued) == (6, [])
    assert not t.run("closing")[RODGERS].rescuing


def test_6_2_4_5_an_unfit_ship_rescues_no_one():
    t = fight("Udaloy C4").set(RODGERS, stress=UNFIT).call(lambda t: sinking.sink(t, SCOTT))
    t.rejects("fast", "rescue with Rodgers", cause="is Unfit")


def test_an_order_with_no_target_fires_at_the_last_one_or_else_at_one_that_must_be_sunk():
    t = fight("Lira C2 3", "Kirov C4 0", encounter=1)
    assert t.do("fire Harpoon with Scott").state.turn.last == "ship 2"
    assert t.do("detect ship 1 with Leyte").do("fire with Spruance").state.turn.last == "ship 1"
    assert t.do("fire needed with Rodgers").state.turn.last == "ship 2"


@pytest.mark.parametrize(
    "enemies",
    [("Lira C4", "Slava C4"), ("Slava C4 1", "Kirov C4"), ("Kirov C5", "Udaloy C4")],
    ids=["must be sunk", "undetected", "in reach"],
)
def test_an_order_with_no_target_looks_for_the_enemy_that_matters(enemies):
    t = fight(*enemies, encounter=1)
    t.state.loaded = {(SCOTT, "RGM-84"): 2, (SCOTT, "SM-2"): 2}
    assert t.do("detect with Leyte").state.turn.last == "ship 2"


def test_an_enemy_answers_to_its_class_unless_another_has_that_name():
    assert fight("Slava C4", "Kulakov C5").do("detect Udaloy").state.turn.last == "ship 2"
    assert fight("Kulakov C1", "Udaloy C5").do("detect Udaloy").state.turn.last == "ship 2"


def test_6_2_2_revenge_counts_only_when_ordered():
    t = hit(fight("Slava C4 1").lead("Marlow"), LEYTE, "1 hull")
    assert "revenge" not in t.do("fire with Scott").modifiers()


def test_6_2_2_a_support_ship_takes_no_action():
    t = fight("Slava C4").set(SCOTT, support="Oiler")
    t.refuses("repair Scott", "not a warship")


@pytest.mark.parametrize(
    ("step", "level", "hinted"),
    [("fast", "Newbie", True), ("slow", "Newbie", False), ("fast", "Average", False)],
)
def test_6_2_2_the_slow_step_is_suggested_only_if_the_commander_will_have_an_action_there(
    step, level, hinted
):
    t = fight("Slava C4", step=step).lead("Kinsley", level)
    t.state.change_turn(commands=1)
    with pytest.raises(OrderError, match="actions to use now") as refusal:
        t.do("move closer")
    assert ("`slow`" in refusal.value.fix) == hinted


def test_6_2_2_a_helicopter_on_deck_neither_looks_nor_fires():
    t = fight("Slava C1 1").embark("Talon", LEYTE, load=("AGM-65",))
    t.refuses("detect ship 1 with Talon", "is on deck")
    t.refuses("fire at ship 1 with Talon", "is on deck")


def test_6_2_2_a_helicopter_as_slow_as_its_ship_does_not_fire_in_the_fast_step():
    t = fight("K-454 C2 1", step="fast").set("Skids", cell="C2")
    t.refuses("fire at sub 1 with Skids", "as Slow as")


def test_6_2_2_needed_leaves_out_an_enemy_that_the_mission_can_spare():
    fight("Lira C2 3", encounter=1).refuses("fire needed with Scott", "there is no")


def test_6_1_3_3_an_unknown_submarine_does_not_answer_to_the_name_of_its_counter():
    state = fight("Unknown A C3").state
    assert not state.is_called(state.enemies["sub 1"], "Unknown A")


def test_6_2_2_an_action_with_no_target_leaves_the_last_enemy_as_it_was():
    t = fight("Slava C4", "Udaloy C4").do("detect ship 2 with Scott").do("move closer")
    assert t.state.turn.last == "ship 2"


def test_6_2_4_5_with_no_flagship_the_commander_has_no_action():
    state = fight("Slava C4").state
    state.flagship = ""
    assert state.commands_left() == 0


def test_the_lost_take_no_stress_and_earn_no_experience():
    t = fight("Udaloy C4").set(SCOTT, gone="sunk")
    assert not crews.stressed(t.state, SCOTT, 1, "the encounter")
    assert not t.call(lambda t: crews.learn(t, SCOTT, 1, "the encounter")).events
    assert t.call(lambda t: crews.learn(t, LEYTE, 1, "the encounter")).xp(LEYTE) == [1]


@pytest.mark.parametrize("had", [0, 3])
def test_rounds_given_by_hand_are_added_to_those_aboard(had):
    t = fight("Udaloy C4")
    t.state.loaded = {(SCOTT, "RGM-84"): had} if had else {}
    t.record(Reloaded(SCOTT, "RGM-84", 2))
    assert t.state.rounds(SCOTT, "RGM-84") == had + 2
