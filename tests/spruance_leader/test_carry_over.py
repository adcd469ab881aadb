"""What lasts, and what is cleared, from one turn, raid, encounter or mission to the next."""

import pytest

from pbem.rules.spruance_leader.campaign import outfit
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter import air_raid, damage, decks, sinking
from pbem.rules.spruance_leader.events import battle, campaign, raid
from pbem.rules.spruance_leader.state import Turn
from pbem.rules.spruance_leader.units import Enemy, Harm, Helicopter
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SPRUANCE,
    at_sea,
    fight,
    in_port,
)

RADAR, SONAR = Harm("", "radar", True), Harm("", "sonar", True)


def adjusted(t, *changes):
    lines = (f"adjust {change}" for change in changes)
    return t.call(lambda t: cards.come_up(t, ("A card", "Do this.")), *lines).state


def hit(t, ship, face, by="ship 1"):
    return t.call(lambda t: damage.suffer(t, ship, "missile", 1, by), f"={face}")


def after(t, *events):
    for event in events:
        t.record(event)
    return t.state


def test_6_3_an_encounter_leaves_no_marker_behind():
    t = fight("Lira C4", encounter=1).set(SCOTT, ping="slow", expended=True, rescuing=True)
    state = t.state
    state.sensor, state.event = next(iter(t.box.sensors)), "Jamming"
    state.contacts, state.conditions = {("ship 1", SCOTT): 2}, {"cc": -2}
    state.buoys, state.neutrals, state.unrescued = [("C1", False)], ["C2"], ["Stark"]
    after(t, battle.FightEnded())
    assert (t[SCOTT].ping, t[SCOTT].expended, t[SCOTT].rescuing) == ("", False, False)
    assert (state.fight, state.turn, state.sensor, state.event) == (None, Turn(), "", "")
    assert (state.enemies, state.contacts, state.conditions) == ({}, {}, {})
    assert (state.buoys, state.neutrals, state.unrescued) == ([], [], [])


def test_4_2_3_only_special_cards_and_unknown_counters_go_back_after_an_encounter():
    t = fight("Lira C4", encounter=1)
    t.state.used = {("special", "Kirov"), ("unknown", "Unknown A"), ("ship", "Lira")}
    assert after(t, battle.FightEnded()).used == {("ship", "Lira")}


@pytest.mark.parametrize(
    ("earlier", "declined", "due"), [(False, False, True), (False, True, False), (True, True, True)]
)
def test_4_1_4_3_a_declined_encounter_neither_earns_nor_forfeits_resupply(earlier, declined, due):
    t = fight("Lira C4", encounter=1)
    t.state.fought = earlier
    assert after(t, battle.FightEnded(declined)).fought == due


def test_4_1_4_3_a_fight_that_is_played_out_earns_resupply():
    assert fight("Lira C4", encounter=1).run("closing").state.fought


def test_6_1_6_an_events_top_half_adds_to_the_encounters_conditions():
    t = fight("Lira C4")
    t.state.conditions = {"detection": 2}
    state = t.call(lambda t: decks.draw_event(t, True), "=Fog Bank").state
    assert (state.event, state.conditions) == ("Fog Bank", {"detection": 1, "enemy-detection": -1})
    assert ("event", "Fog Bank") in state.used


def test_6_3_1_an_events_bottom_half_sets_no_condition():
    t = fight("Lira C4")
    t.state.event = "Jamming"
    state = t.call(lambda t: decks.draw_event(t, False), "=Storm Damage").state
    assert (state.event, state.conditions, state.so) == ("", {}, 28)


def test_6_2_7_the_turns_played_are_counted_from_the_setting_of_the_counter():
    t = fight("Lira C4")
    t.state.change_fight(counter=0)
    assert [after(t, battle.CounterSet(n)).fight.played for n in (5, 4, 3)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("step", "counter", "ping"), [("slow", 4, ""), ("fast", 4, "slow"), ("slow", 0, "slow")]
)
def test_6_2_2_a_ping_lasts_until_its_step_of_the_next_surface_turn(step, counter, ping):
    t = fight("K-454 C2").do("detect with Scott active")
    assert not after(t, battle.PhaseOpened(step, counter)).turn.last
    assert t[SCOTT].ping == ping


def test_4_1_6_only_the_commanders_own_action_counts_as_commanding():
    t = fight("Slava C4").do("detect with Scott")
    assert not t.state.fight.commanded
    assert t.do("move closer").state.fight.commanded


def test_6_2_6_levels_fall_to_0_before_they_go():
    t = fight("Slava C4 1", "Udaloy C4 0", "Lira C4")
    t.state.contacts = {("ship 1", SCOTT): 1, ("ship 1", LEYTE): 0}
    state = after(t, battle.Faded(1, both_sides=True))
    assert [enemy.level for enemy in state.present()] == [0, None, None]
    assert state.contacts == {("ship 1", SCOTT): 0}


def test_6_2_2_a_maneuver_leaves_your_own_detections():
    assert fight("Slava C4 2").lead("Ewen").do("maneuver")["ship 1"].level == 2


def test_6_2_2_a_helicopter_lands_unloaded_and_out_of_sight():
    t = fight("Slava C4").set("Skids", cell="TF", in_cup=True)
    t.state.contacts = {("ship 1", "Skids"): 1, ("ship 1", SCOTT): 1}
    assert t.do("land Skids")["Skids"] == Helicopter("Skids", SCOTT, stress=1)
    assert t.state.contacts == {("ship 1", SCOTT): 1}


def test_6_2_2_a_helicopter_keeps_the_weapons_that_it_has_not_fired():
    t = fight("K-454 C2 1").set("Skids", cell="C2", load=("Mk-46", "AGM-65"))
    assert t.do("fire Mk-46 at sub 1 with Skids")["Skids"].load == ("AGM-65",)


def test_6_2_4_5_a_sunken_ship_takes_its_damage_counters_and_contacts_with_it():
    t = fight("Slava C4").set(RODGERS, damage=(RADAR,))
    t.state.contacts = {("ship 1", RODGERS): 1, ("ship 1", SCOTT): 2}
    t.call(lambda t: sinking.sink(t, RODGERS))
    assert (t[RODGERS].position, t[RODGERS].damage, t.state.unrescued) == (0, (), [RODGERS])
    assert (t.state.contacts, t["Skids"].gone) == ({("ship 1", SCOTT): 2}, "")


def test_6_2_4_5_a_helicopter_that_was_shot_down_is_not_lost_again_with_its_ship():
    t = fight("Slava C4").set("Skids", gone="shot down").call(lambda t: sinking.sink(t, SCOTT))
    assert t["Skids"].gone == "shot down"


def test_7_2_a_ship_sunk_in_a_raid_on_the_voyage_leaves_a_crew_to_rescue():
    t = at_sea()
    after(t, raid.RaidBegan("Badger", 1, "C6"))
    assert t.call(lambda t: sinking.sink(t, SCOTT)).state.unrescued == [SCOTT]


@pytest.mark.parametrize("raided", [False, True])
def test_6_2_4_5_a_new_commander_is_a_newbie_who_has_spent_nothing(raided):
    t = fight("Slava C4").do("move closer")
    events = (raid.RaidBegan("Badger", 1, "C6"), raid.RaidEnded()) if raided else ()
    after(t, *events[:1])
    t.call(lambda t: sinking.sink(t, LEYTE), "=Ewen")
    state = after(t, *events[1:])
    assert (t["Ewen"].level, t["Ewen"].stress, state.flagship) == (0, 0, SPRUANCE)
    assert (state.turn.commands, state.turn.moved, state.fight.commanded) == (0, True, False)


@pytest.mark.parametrize("when", ["before", "during", "never"])
def test_2_2_4_vengeful_remembers_damage_on_either_side_of_a_carriers_raid(when):
    t = fight("Slava C4")
    if when == "before":
        hit(t, SCOTT, "1 hull")
    after(t, raid.RaidBegan("Badger", 1, "C4"), raid.RaidAdvanced("C3", 3))
    if when == "during":
        hit(t, SCOTT, "1 hull", by="air 1")
    assert after(t, raid.RaidAdvanced("C2", 2)).turn.bloodied == (when != "never")
    assert after(t, raid.RaidEnded()).turn.bloodied == (when != "never")


def test_2_2_4_vengeful_lasts_one_turn_of_a_raid_on_the_voyage():
    t = at_sea()
    after(t, raid.RaidBegan("Badger", 1, "C6"))
    assert hit(t, SCOTT, "1 hull", by="air 1").state.turn.bloodied
    assert not after(t, raid.RaidAdvanced("C5", 5)).turn.bloodied


@pytest.mark.parametrize("in_fight", [True, False])
def test_10_2_2_a_cancelled_raid_discards_its_own_sensor_card_and_not_a_fights(in_fight):
    t = fight("Slava C4") if in_fight else at_sea()
    t.state.sensor = next(iter(t.box.sensors))
    assert bool(t.call(lambda t: air_raid.raid(t, "Badger", 0)).state.sensor) == in_fight


def test_13_adjustments_add_to_one_another():
    t = fight("Udaloy C3 1").set(SCOTT, hull=1, damage=(SONAR,))
    changes = ("vp +2", "vp +1", "cc -2", "cc -1", "radar +1 Scott", "hull +1 Scott")
    state = adjusted(t, *changes, "level -1 ship 1")
    assert (state.vp, state.effect("cc"), state.adjustments) == (3, -3, 7)
    assert (t[SCOTT].damage, t[SCOTT].hull, t["ship 1"].level) == ((SONAR, RADAR), 2, 0)


def test_13_an_adjustment_removes_only_so_many_damage_counters():
    t = fight("Udaloy C3").set(SCOTT, damage=(RADAR, RADAR, RADAR))
    assert adjusted(t, "radar -2 Scott").ships[SCOTT].damage == (RADAR,)


def test_2_1_3_a_marker_pushed_past_the_end_comes_back_from_the_last_space():
    t = at_sea()  # The War track is 0, 0, 1, 1, 2, 3.
    t.state.tracks["war"] = 9
    assert adjusted(t, "war -1").track("war") == 2


def test_13_an_added_enemy_has_no_marker_and_a_placed_one_keeps_its_own():
    t = fight("K-454 C3").set("sub 1", ping=True, deep=True)
    adjusted(t, "add Slava D4", "place sub 1 A6")
    assert t["ship 1"] == Enemy("ship 1", "Slava", "D4")
    assert t["sub 1"] == Enemy("sub 1", "K-454", "A6", ping=True, deep=True)


def test_13_an_enemy_removed_by_a_card_does_not_cost_the_mission():
    t = fight("Slava C3")
    adjusted(t, "remove ship 1")
    assert (t.saw("EnemyGone")[0].costly, t.state.neutrals) == (False, [])


def test_13_in_port_an_effect_on_one_ship_falls_on_any_of_the_group():
    t = at_sea().set(*FORCE, position=0)
    t.call(lambda t: cards.apply(t, {"ship-xp": 2}, "a card"), "=Scott")
    assert (t.rolls()[0].faces, t.xp()) == (FORCE, [0, 0, 0, 2])


def test_8_1_the_targets_vp_add_to_those_that_cards_gave_on_the_way():
    t = at_sea()
    assert adjusted(t, "vp +2", "success").outcome == "success"
    assert t.run("debriefing").state.vp == 2 + 6


@pytest.mark.parametrize("encounter", [0, 1])
def test_13_a_declared_success_stands_though_a_critical_enemy_got_away(encounter):
    t = fight("Slava C4", encounter=encounter).set("ship 1", gone="escaped")
    t.state.outcome = "success"
    assert t.run("closing").state.outcome == "success"


def test_4_1_9_2_a_part_of_an_so_is_not_kept_for_a_later_purchase():
    t = in_port().run("outfit", "arm Scott 1 Mk-46")
    assert t.run("outfit", "arm Scott 1 Mk-46").state.so == 30 - 1 - 1


def test_4_1_9_2_three_lines_share_one_rounding():
    lines = ("arm Spruance 1 RIM-7", "arm Rodgers 3 RIM-7", "arm Spruance 1 RIM-7")
    assert [each.so for each in in_port().run("outfit", *lines).saw("Armed")] == [1, 0, 1]


def test_6_2_2_a_convoy_does_not_use_up_the_commanders_free_ship():
    t = in_port(22).lead("Okafor").run("outfit", "buy ammunition")
    assert (t.state.so, t["Ammunition 1"].position, t["Ammunition 1"].station) == (30, 9, 9)


def test_6_2_2_the_free_ship_takes_none_of_the_commanders_free_ordnance():
    t = in_port().lead("Okafor").run("outfit", "buy ammunition", "arm Scott 6 Harpoon")
    assert t.state.so == 30


@pytest.mark.parametrize(
    ("why", "station"), [("set-up", 6), ("deployment", 6), ("redeployment", 4), ("rescue", 4)]
)
def test_6_1_1_a_deployment_lasts_and_a_redeployment_or_rescue_does_not(why, station):
    t = fight("Slava C4")
    after(t, campaign.Deployed({SCOTT: 6}, why))
    ship = t[SCOTT]
    assert (ship.position, ship.station, ship.foremost) == (6, station, 4)
    assert ship.rescuing == (why == "rescue")


def test_4_1_11_each_mission_opens_a_new_column_with_no_target_or_result():
    t = at_sea()
    t.state.outcome = "success"
    state = t.run("debriefing").run("mission").state
    assert (state.mission, state.target, state.outcome) == (2, 0, "")
    assert [(entry.opening, entry.left, entry.vp) for entry in state.log] == [
        (30, 30, 6),
        (52, 0, 0),
    ]


def test_4_1_2_a_land_target_that_is_also_an_improvement_is_kept_unharmed():
    t = at_sea().edit("targets", 17, improvement=1).run("target", "=target 17")
    assert (t.state.kept, t.state.hits_needed(17), t.state.drawn) == ({17: 0}, 4, [])


def test_4_1_7_the_flagship_is_kept_or_else_is_the_soundest_ship_of_the_main_force():
    def flagship(before, **hulls):
        t = in_port()
        t.state.flagship = before
        for name, hull in hulls.items():
            t.set(RODGERS if name == "rodgers" else SCOTT, hull=hull)
        return t.call(outfit.assemble).state.flagship

    assert flagship(SPRUANCE) == SPRUANCE
    assert flagship("", scott=2, rodgers=1) == RODGERS
    assert flagship("", scott=1, rodgers=2) == SCOTT


@pytest.mark.parametrize(("spaces", "value"), [(1, 0), (3, 1), (4, 2)])
def test_2_1_3_a_marker_that_has_not_moved_starts_from_the_first_space(spaces, value):
    assert adjusted(at_sea(), f"war +{spaces}").track("war") == value


def test_13_an_effect_on_one_ship_never_falls_on_a_convoy():
    t = in_port(22).call(lambda t: cards.apply(t, {"ship-xp": 1}, "a card"))
    assert set(t.rolls()[0].faces) == set(FORCE)


def test_6_3_2_an_enemy_that_is_not_sunk_earns_no_reward():
    t = fight("Lira C4", "Burya C4", encounter=1).set("ship 1", gone="sunk")
    t.edit("encounters", 1, sink_ships=2, sink_subs=0, reward=3).set("ship 2", gone="escaped")
    assert t.run("closing").state.so == 30


@pytest.mark.parametrize(("turns", "counter"), [(1, 6), (-3, 2), (-9, 1)])
def test_6_1_5_a_condition_changes_the_battle_turns_but_leaves_one(turns, counter):
    t = at_sea().edit("targets", 14, conditions={"turns": turns})
    assert t.run("area").state.counter == counter


@pytest.mark.parametrize(("commanded", "stress"), [(True, 4), (False, 2)])
def test_4_1_6_a_protected_commander_takes_1_stress_if_he_acts_or_sheds_1(commanded, stress):
    t = fight("Lira C4", encounter=1).lead("Kinsley", "Average").set("Kinsley", stress=3)
    t.set(LEYTE, position=6, foremost=6).state.change_fight(commanded=commanded)
    assert t.run("closing")["Kinsley"].stress == stress
