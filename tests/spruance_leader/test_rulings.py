"""Cups, decks, conditions and damage effects, and the rulings where the rulebook is silent."""

import pytest

from pbem.rules.spruance_leader.campaign import outfit
from pbem.rules.spruance_leader.encounter import air_raid, damage, decks, setup, sinking
from pbem.rules.spruance_leader.units import Harm
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SPRUANCE,
    UNFIT,
    at_sea,
    fight,
    in_port,
)

RADAR = Harm("E", "radar", True)


def sink(t, *ships):
    return t.call(lambda t: [sinking.sink(t, ship) for ship in ships])


def test_a_ship_back_from_rest_does_not_share_its_old_position():
    t = (
        in_port()
        .set(*FORCE, position=0)
        .set(LEYTE, stress=UNFIT)
        .add("Truett")
        .call(outfit.assemble)
    )
    assert t["Truett"].position == 1
    t.set(*FORCE, "Truett", position=0, stress=0).call(outfit.assemble)
    assert [ship.position for ship in t.state.afloat()] == [1, 2, 3, 4, 5]


def test_a_red_card_rules_out_a_kept_target():
    t = at_sea()
    t.state.kept = {15: 0}
    t.rejects("target", "=target 16", "attack 15", cause="red target")


def test_so_stop_at_0():
    t = at_sea()
    t.state.so = 1
    assert t.run("target", "=target 15").state.so == 0


def test_a_track_stops_at_its_last_value():
    state = at_sea().state
    state.tracks["war"] = 20
    assert state.track("war") == state.box.campaign.war[-1]


def test_used_ships_wait_until_the_deck_runs_short_and_unknowns_go_straight_back():
    t = fight(encounter=1).call(lambda t: decks.deal(t, "ship", "Slava"))
    t.call(lambda t: decks.deal(t, "unknown")).run("closing")
    assert (decks.pile(t.state, "ship", "Slava"), len(decks.pile(t.state, "unknown"))) == ([], 8)
    assert t.call(lambda t: decks.deal(t, "ship", "Slava"))["ship 1"].card == "Slava"


def test_damage_counters_go_back_after_the_salvo_unless_they_last():
    t = fight("Udaloy C4")
    full = sum(counter.count for counter in t.box.damage.values())
    t.call(lambda t: damage.suffer(t, SCOTT, "missile", 2, ""), "=1 stress", "=radar")
    assert [roll.sides for roll in t.rolls()] == [full, full - 1]
    assert t.call(lambda t: damage.suffer(t, LEYTE, "missile", 1, "")).rolls()[0].sides == full - 1


def test_contacts_are_drawn_together():
    assert [roll.sides for roll in fight("Severomorsk C4").acts("ship 1").rolls("contact")] == [
        10,
        9,
    ]


def test_aircraft_draw_together_from_a_full_cup():
    t = fight("Udaloy C4")
    t.state.loaded, t.state.contacts = {}, {("ship 1", SCOTT): 1}
    t.call(lambda t: air_raid.raid(t, "Backfire", 1), 10)
    assert [roll.sides for roll in t.rolls("the ship that")] == [10, 9, 8]


def test_a_crew_is_rescued_during_a_raid_and_repairs_wait_for_the_fight_to_end():
    t = sink(fight("Udaloy C4").set(RODGERS, position=6, damage=(RADAR,)), SCOTT)
    t.call(lambda t: air_raid.raid(t, "Backfire", 1), "rescue with Spruance")
    assert (t[SPRUANCE].position, t[RODGERS].damage) == (7, (RADAR,))
    assert t.run("closing")[SPRUANCE].position == 2


def test_a_rescue_needs_room_in_the_protected_force():
    t = sink(fight("Udaloy C4"), SCOTT)
    for position, name in enumerate(("Truett", "Stark", "Underwood", "Moinester"), 6):
        t.add(name, position)
    assert ("rescue" in t.run("fast").asked, t[LEYTE].stress) == (False, 2)


def test_a_helicopter_is_lost_with_its_ship_and_the_mission_with_the_last_one():
    t = sink(fight("Udaloy C4", encounter=1), SCOTT, RODGERS, SPRUANCE, LEYTE).run("closing")
    assert (t["Skids"].gone, t.state.outcome, t.state.stage) == ("lost", "failure", "debriefing")


def test_a_ship_in_command_uses_the_best_level_held():
    t = fight("Udaloy C4", "Slava C6", "Kulakov C6")
    t.state.contacts = {("ship 2", SCOTT): 2, ("ship 3", SCOTT): 1}
    assert t.acts("ship 1", 8).modifiers("missile at")["detection level"] == 2


def test_a_helicopter_is_attacked_last_and_has_its_md():
    t = fight("Udaloy C4").set("Skids", cell="C1")
    t.state.contacts = {("ship 1", "Skids"): 0, ("ship 1", LEYTE): 0}
    assert t.acts("ship 1").saw("EnemyFired")[0].unit == LEYTE
    del t.state.contacts["ship 1", LEYTE]
    assert t.acts("ship 1").modifiers("missile at Skids") == {"MD": -2}


def test_a_helicopter_needs_its_ships_speed_and_a_fit_crew():
    t = fight("K-454 C4", step="fast").set("Skids", cell="C1")
    t.refuses("fly Skids C2", "as Slow as Scott")
    t.again().set("Skids", stress=12).refuses("fly Skids C2", "Unfit")


def test_helicopters_and_neutrals_shift_as_the_force_moves():
    t = fight("K-454 C4").set("Skids", cell="C3")
    t.state.neutrals = ["D2"]
    assert (t.do("move away")["Skids"].cell, t.state.neutrals) == ("C4", ["D3"])


@pytest.mark.parametrize(
    ("effect", "order"),
    [("radar", "detect ship 1"), ("sonar", "detect sub 1"), ("weapons", "fire at ship 1")],
)
def test_damage_puts_a_system_out(effect, order):
    t = fight("Udaloy C4 1", "K-454 C3").set(SCOTT, damage=(Harm("E", effect, True),))
    t.refuses(f"{order} with Scott", "damaged")


def test_lasting_damage_hinders_the_ships_rolls():
    t = fight("Udaloy C4 1").set(SCOTT, damage=(Harm("H", "degraded", False),))
    assert t.do("fire with Scott").modifiers()["own damage"] == -1


def test_conditions_reach_their_own_rolls():
    t = fight("Udaloy C4 1", "Slava C6")
    t.state.conditions = {"attack": 1, "enemy-detection": 2, "cc": 3, "enemy-attack": 4}
    assert t.do("fire with Scott").modifiers()["conditions"] == 1
    assert t.acts("ship 1").modifiers("looks")["conditions"] == 2
    t.state.contacts = {("ship 2", SCOTT): 1}
    t.acts("ship 1", 5)
    assert [t.modifiers(roll)["conditions"] for roll in ("CC", "missile at")] == [3, 4]


def test_a_closing_event_stresses_every_ship():
    quiet, long = (
        fight("Lira C4").run("closing", card) for card in ("=Quiet Watch", "=Long Watch")
    )
    assert long.stress() == [stress + 1 for stress in quiet.stress()]


def test_promotion_repeats_and_never_comes_free():
    t = fight("Lira C4", encounter=1).add("Truett", 5, "Green").set("Truett", skill="Training")
    assert t.state.promotion_cost("Truett") == 1  # the card's 2, less 2
    t.set(SCOTT, xp=sum(t.box.ship_levels[SCOTT, level].xp for level in (2, 3)))
    assert (t.run("closing")[SCOTT].level, t[SCOTT].xp) == (4, 0)


def test_overwatch_is_offered_once_a_turn():
    t = fight("Udaloy C5 1", "Kulakov D5 1").set(SCOTT, skill="Overwatch")
    assert t.run("enemy", 5, "overwatch 1", 1, 5).asked.count("overwatch") == 1


def test_an_owners_weapon_that_reaches_no_range_is_refused():
    t = fight("Udaloy C4 1").edit("ordnance", "RGM-84", max_range=0)
    t.refuses("fire Harpoon with Spruance", "RGM-84 reaches no range")


def test_a_link_that_only_the_far_area_names_can_be_sailed():
    t = at_sea()
    t.state.area = t.box.base
    usual = t.run("transit").state.area
    t.state.area = t.box.base
    assert t.edit("areas", t.box.base, neighbours=()).run("transit").state.area == usual


def worn_commander(so, stress):
    """Before mission 2. Kinsley is Shaken up to 10 stress, and there is no other commander."""
    t = in_port().edit("commanders", ("Kinsley", 3), shaken=10).set("Kinsley", stress=stress)
    t.state.so = so - t.box.length.mission_so
    return t


def test_4_1_3_priority_rest_saves_a_mission_whose_commander_is_unfit():
    t = worn_commander(so=40, stress=12).run("mission", "sail", "=target 29", until="outfit")
    t.rejects("outfit", "arm standard", cause="put a line `r&r` first")
    t.run("outfit")
    assert (t.state.stage, t.state.status("Kinsley")) == ("sailing", "Shaken")


@pytest.mark.parametrize(("so", "stress"), [(9, 12), (40, 13)])
def test_4_1_2_rest_is_forced_if_priority_rest_is_too_dear_or_too_little(so, stress):
    assert worn_commander(so, stress).run("mission").state.outcome == "rest"


def test_4_1_5_2_a_commander_who_is_left_unfit_does_not_sail():
    t = worn_commander(so=40, stress=12).run("mission", "sail", "=target 29", until="outfit")
    assert t.run("outfit", "arm none").state.outcome == "failure"


def test_4_1_3_priority_rest_brings_back_a_force_that_was_all_unfit():
    t = in_port()
    for name in FORCE:
        t.set(name, stress=t.state.level(name).shaken + 1)
    assert t.run("assembly", until="sailing").state.task_force()[0] == LEYTE


def test_6_2_4_1_a_gun_takes_no_snap_shot():
    t = fight("Udaloy C1").edit("enemies", "Udaloy", missile_range=(2, 4))
    t.acts("ship 1", 10)
    assert max(t.state.contacts.values()) >= 2
    assert not t.saw("EnemyFired")
    assert t.acts("ship 1", 1).saw("EnemyFired")[0].weapon == "gun"


def test_6_2_2_a_starred_enemy_pushed_off_at_the_target_leaves_no_vp_or_xp():
    t = fight("Udaloy C3", "B-401 C6", target=29).edit("enemies", "B-401", critical=True)
    t.set("ship 1", gone="sunk").do("move away").run("closing")
    assert (t.state.outcome, t.xp(), t["Kinsley"].xp) == ("failure", [0] * len(FORCE), 0)


def test_6_2_1_sonobuoys_roll_before_the_fast_orders_are_asked_for():
    t = fight("B-401 C3", step="fast")
    t.state.buoys.append(("C3", False))
    t.run("fast", 10)
    assert [type(event).__name__ for event in t.events[:3]] == ["Rolled", "Detected", "Answered"]


def test_6_1_2_3_an_encounter_brings_each_special_class_that_it_names():
    t = at_sea().edit("encounters", 1, high_ships=0, high_special=2, special=("Kiev", "Kirov"))
    t.call(lambda step: setup.begin_random(step, t.box.encounters[1], high=True))
    assert [t.state.card(enemy).row["class"] for enemy in t.state.present()] == ["Kiev", "Kirov"]
