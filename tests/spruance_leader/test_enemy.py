"""The edges of an encounter: the enemy's choices, damage, air raids and the end (6, 7)."""

import pytest

from pbem.core.errors import OrderError
from pbem.rules.spruance_leader.encounter import aftermath, air_raid, damage, decks, setup, sinking
from pbem.rules.spruance_leader.units import Commander, Harm, Ship
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SHAKEN,
    SPRUANCE,
    at_sea,
    fight,
)


def hit(t, ship, *script, hits=1, weapon="missile"):
    return t.call(lambda t: damage.suffer(t, ship, weapon, hits, ""), *script)


def raid(t, *script, count=1, cell="C5", sams=0):
    t.state.loaded = {(LEYTE, "SM-2"): sams}
    return t.call(lambda t: air_raid.raid(t, "Backfire", count, cell), *script)


def closed(t, *script):
    return t.run("closing", "=Quiet Watch", *script)


def alone(t):
    return t.set(SPRUANCE, RODGERS, SCOTT, position=0)


@pytest.mark.parametrize(("high", "ships"), [(True, 3), (False, 1)])
def test_6_1_2_3_activity_sets_the_number_of_special_units(high, ships):
    t = at_sea()
    t.call(lambda t: setup.begin_random(t, t.box.encounters[11], high))
    assert len(t.state.present("ship")) == ships


@pytest.mark.parametrize(
    "defense",
    [{"specials": ("Kirov",)}, {"unknown": 1}, {"conditions": {"ships": 1}}, {"bandit": "Badger"}],
)
def test_5_4_any_one_defender_brings_a_target_encounter(defense):
    t = at_sea(17).edit("targets", 17, units=(), **defense).run("area")
    assert t.saw("RaidBegan" if "bandit" in defense else "EnemyDrawn")


def test_13_tlams_are_fired_after_the_bandits_of_a_target_that_has_no_ships():
    t = at_sea(17).edit("targets", 17, units=(), bandit="Badger").run("area", until="debriefing")
    assert (len(t.saw("RaidBegan")), len(t.saw("TargetStruck"))) == (1, 1)


def test_6_1_2_an_encounter_with_no_enemy_is_not_fought():
    t = at_sea().edit("encounters", 1, low_ships=0)
    t.call(lambda t: setup.begin_random(t, t.box.encounters[1], False))
    assert (t.asked, t.state.fight, t.state.fought) == (["deploy"], None, False)


@pytest.mark.parametrize(("column", "card"), [("specials", "Boevoy"), ("units", "Sovremenny")])
def test_6_1_3_1_a_red_name_is_looked_for_among_the_specials_first(column, card):
    t = at_sea().edit("targets", 14, units=()).edit("targets", 14, **{column: ("Sovremenny",)})
    assert t.call(setup.begin_target)["ship 1"].card == card


@pytest.mark.parametrize(("turns", "counter"), [(2, 7), (-9, 1)])
def test_6_1_5_a_card_moves_the_counter_and_adds_submarines(turns, counter):
    t = at_sea(29).edit("targets", 29, conditions={"turns": turns, "subs": 1})
    assert (t.call(setup.begin_target).state.counter, t["sub 1"].cell) == (counter, "A3")


@pytest.mark.parametrize(("die", "gone"), [(2, "nothing"), (3, "neutral"), (4, "")])
def test_6_1_3_3_the_bands_on_an_unknowns_back(die, gone):
    assert fight("Unknown A C3").do("detect with Spruance", 6, die)["sub 1"].gone == gone


def test_6_1_3_3_an_unknown_is_nothing_if_no_card_is_left():
    t = fight("Unknown A C3")
    for card in decks.pile(t.state, "sub"):
        del t.box.enemies[card.name]
    assert t.do("detect with Spruance", 6, 10)["sub 1"].gone == "nothing"


def test_6_1_6_an_events_top_adds_to_the_encounters_conditions():
    t = fight("Udaloy C4")
    t.state.conditions["detection"] = -2
    t.call(lambda t: decks.draw_event(t, True), "=Clear Skies")
    assert t.state.effect("detection") == -1


@pytest.mark.parametrize(("card", "shift"), [("K-454", 3), ("TK-17", 4), ("B-401", 1)])
def test_10_2_2_depth_goes_by_type_and_ships_roll_none(card, shift):
    t = at_sea(options=["sensor-cards"]).edit("targets", 14, units=("Slava", card))
    (roll,) = t.call(setup.begin_target, "=Gale").rolls("depth")
    assert roll.total == 1 + shift


def test_10_2_2_a_deep_sub_moves_deep_and_a_shallow_one_does_not_roll_to_rise():
    t = fight("K-454 C4", "K-38 C2").set("sub 1", deep=True)
    t.state.sensor = "Strong Layer"
    assert t.moves("sub 1", 5).deep
    assert (t.moves("sub 2", 5).cell, t.rolls("at depth")) == ("C1", [])


def test_10_2_2_a_sensor_card_lifts_only_passive_reach_and_tows_only_deep():
    t = fight("K-454 C1", "Slava C6")
    t.state.sensor = "Surface Duct"
    t.refuses("detect ship 1 with Scott", "reaches 5")
    assert t.do("detect sub 1 with Spruance").modifiers()["Surface Duct"] == 2


def test_6_2_3_a_ship_never_pings_and_a_quiet_unknown_stays_unknown():
    t = fight("Udaloy C3", "Unknown A C3")
    assert (t.moves("ship 1", 9).ping, t.moves("sub 1", 5).card) == (False, "Unknown A")


def test_6_2_4_1_submarines_act_first_and_a_sunken_enemy_not_at_all():
    t = fight("Slava C4", "Udaloy C4", "K-454 C3").set("ship 1", gone="sunk").run("enemy")
    assert [roll.purpose[:5] for roll in t.rolls("looks")] == ["sub 1", "ship "]


def test_6_2_4_the_enemy_stops_when_no_ship_is_left():
    t = alone(fight("K-454 C2", "Slava C4"))
    t.state.ships["Convoy 1"] = Ship("Convoy 1", support="Convoy", position=6)
    t.state.contacts = {("sub 1", LEYTE): 3}
    t.run("enemy", 2, 2, 5, "=destroyed")
    assert (t.state.stage, t.rolls("looks")) == ("closing", [])


def test_6_2_4_1_a_poorer_look_leaves_a_contact_as_it_is():
    t = fight("Udaloy C5")
    t.state.contacts = {("ship 1", SCOTT): 2}
    assert t.acts("ship 1", 6).state.contacts == {("ship 1", SCOTT): 2}


def test_6_2_4_2_a_ship_out_of_reach_draws_only_for_a_helicopter():
    t = fight("Udaloy C6")
    assert not t.acts("ship 1").rolls()
    t.do("launch Skids").do("fly Skids C3")
    assert not t.acts("ship 1", "=Scott").rolls("looks")
    assert t.acts("ship 1", "=Skids").modifiers("looks") == {"NM": -1}


def test_6_2_4_5_no_torpedo_reaches_a_helicopter_and_it_is_never_closer_than_range_1():
    t = fight("Udaloy C4", "Lira C4").set("Skids", cell="C4")
    t.edit("enemies", "Lira", torpedo=(5,), torpedo_range=(1, 2))
    t.state.contacts = {("ship 1", "Skids"): 0, ("ship 2", "Skids"): 0}
    assert t.acts("ship 1").modifiers("missile at") == {"range 1": 2, "MD": -2}
    assert not t["Skids"].gone
    assert not t.acts("ship 2").saw("EnemyFired")


@pytest.mark.parametrize(("away", "weapons"), [(2, ["torpedo"]), (3, ["missile"]), (5, [])])
def test_6_2_4_5_range_selects_a_submarines_weapon(away, weapons):
    t = fight(f"K-43 C{away}")
    t.state.contacts = {("sub 1", SCOTT): 1}
    assert [fired.weapon for fired in t.acts("sub 1").saw("EnemyFired")] == weapons


def test_6_2_4_5_nothing_defends_against_a_gun():
    t = fight("Slava C1").lead("Ewen")
    t.state.contacts = {("ship 1", SPRUANCE): 0}
    assert (t.acts("ship 1").modifiers(), t.asked) == ({"range 1": 2}, [])


def test_2_2_1_only_a_ship_with_the_trait_is_a_shield():
    t = fight("Slava C4").set(LEYTE, position=4).set(SCOTT, position=1)
    t.state.contacts = {("ship 1", RODGERS): 0}
    assert t.acts("ship 1").modifiers() == {}


def test_6_2_4_5_no_counter_is_drawn_for_a_ship_already_sunk():
    t = hit(fight("Udaloy C4"), SCOTT, "=destroyed", hits=2, weapon="torpedo")
    assert (len(t.rolls()), t[SCOTT].damage, t.state.unrescued) == (1, (), [SCOTT])


def test_6_2_4_5_a_ship_that_sinks_keeps_no_damage_and_is_not_asked_to_absorb_it():
    t = fight("Udaloy C4").set(SCOTT, hull=2, skill="Damage Control")
    assert (hit(t, SCOTT, "=1 hull, lose-action")[SCOTT].gone, t.asked) == ("sunk", [])


def test_4_1_4_3_a_support_ship_keeps_no_damage():
    t = fight("Udaloy C4")
    t.state.ships["Convoy 1"] = Ship("Convoy 1", support="Convoy", position=6)
    assert hit(t, "Convoy 1", "=radar")["Convoy 1"].damage == ()


def test_6_2_2_the_commander_absorbs_damage_only_in_a_fight_and_with_an_action_left():
    assert "damage" not in hit(at_sea().again().lead("Tanaka"), SCOTT, "=radar").asked
    t = fight("Udaloy C4").lead("Tanaka", "Average")
    with pytest.raises(OrderError, match="`skill` cannot be used now"):
        hit(t, SCOTT, "=radar", "absorb skill")
    assert hit(t, SCOTT, "=1 stress, weapons", "absorb commander")[SCOTT].stress == 1 + 2
    assert "damage" not in hit(t, SCOTT, "=radar").asked


def test_6_2_4_5_only_the_flagship_takes_the_commander_down_and_only_its_own_helicopter():
    t = fight("Udaloy C4").call(lambda t: sinking.sink(t, SPRUANCE))
    assert (t["Kinsley"].gone, t["Skids"].gone, t.state.flagship) == ("", "", LEYTE)


def test_6_2_4_5_the_lowest_position_takes_the_flag_and_the_new_commander_is_fresh():
    t = fight("Udaloy C4").do("move closer").call(lambda t: sinking.sink(t, LEYTE))
    assert "Kinsley" not in t.rolls("commander")[0].faces
    assert (t.state.flagship, t.state.commands_left(), t.state.fight.commanded) == (
        SPRUANCE,
        1,
        False,
    )


def test_6_2_4_5_the_flag_goes_to_a_protected_ship_and_a_dead_mans_card_if_need_be():
    t = alone(fight("Udaloy C4")).set(SCOTT, position=6)
    t.state.commanders |= {name: Commander(name, 3) for name in t.box.officers}
    t.call(lambda t: sinking.sink(t, LEYTE))
    assert (t.state.flagship, t["Kinsley"]) == (SCOTT, Commander("Kinsley"))


def test_6_2_1_a_buoy_that_finds_the_last_enemy_to_be_nothing_ends_the_fight():
    t = fight("Unknown A C3", step="fast")
    t.state.buoys = [("C3", False)]
    assert (t.run("fast", 10, 1).state.stage, t.asked) == ("closing", [])


@pytest.mark.parametrize("step", ["fast", "slow"])
def test_6_2_8_the_fight_ends_with_the_last_enemy(step):
    t = fight("Lira C4 3", step=step).run(step, "fire 1 Harpoon with Leyte", 10)
    assert (t.state.stage, t.asked.count("action")) == ("closing", 1)


@pytest.mark.parametrize(
    ("success", "outcome"), [("ships", "success"), ("subs", "failure"), ("all", "failure")]
)
def test_6_2_9_what_must_be_sunk(success, outcome):
    t = fight("Slava C4", "B-401 C3").edit("targets", 14, success=success)
    assert closed(t.set("ship 1", gone="sunk")).state.outcome == outcome


@pytest.mark.parametrize("other", [{"gone": "removed"}, {"gone": "sunk", "card": "Kirov"}])
def test_6_2_9_only_sunken_units_of_the_kind_named_make_up_the_count(other):
    t = fight("Udaloy C4", "Kulakov C4").edit("targets", 14, count=1, sink=("Udaloy",))
    assert closed(t.set("ship 2", **other)).state.outcome == "failure"


@pytest.mark.parametrize(("ships", "vp"), [("sunk", 2), ("escaped", 0)])
def test_6_3_2_a_reward_needs_the_ships_sunk_and_may_be_more_than_so(ships, vp):
    t = fight("Lira C4", "Burya C4", "B-401 C3", encounter=15).set("ship 1", "sub 1", gone="sunk")
    t.edit("encounters", 15, reward_effects={"vp": 2}).set("ship 2", gone=ships)
    assert closed(t).state.vp == vp


def test_6_3_4_a_protected_ship_that_is_okay_sheds_only_its_cool():
    t = fight("Lira C4").set(SCOTT, position=6, foremost=6, stress=4)
    assert closed(t)[SCOTT].stress == 4 - 1


def test_2_2_4_deep_breath_is_not_rolled_with_no_stress():
    assert not closed(fight("Lira C4").set(SCOTT, skill="Deep Breath")).rolls("Deep Breath")


def test_6_3_5_1_a_ship_withdrawn_in_the_fight_keeps_its_xp():
    t = fight("Lira C4").set(SCOTT, stress=SHAKEN).do("redeploy protected Scott")
    assert closed(t)[SCOTT].xp == 1


def test_6_3_6_the_highest_level_is_the_last():
    t = closed(fight("Lira C4", encounter=1).set(SCOTT, level=4, xp=40))
    assert (t[SCOTT].level, t[SCOTT].xp) == (5, 30)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["award Scott 2", "award Leyte 2"], "only 3 bonus XP"),
        (["award Truett"], "not in the task"),
    ],
)
def test_6_2_2_bonus_xp_are_few_and_for_ships_at_sea(lines, cause):
    fight("Lira C4", encounter=1).add("Truett").lead("Reyes").rejects(
        "closing", *lines, cause=cause
    )


def test_6_2_2_no_bonus_xp_after_a_star_is_pushed_off():
    t = fight("Udaloy C6", encounter=1).lead("Reyes").do("move away")
    assert closed(t).xp() == [0] * len(FORCE)


def test_6_3_a_fight_leaves_nothing_behind():
    t = fight("Lira C4", encounter=1).set(SCOTT, ping="slow")
    state = t.state
    state.buoys, state.neutrals, state.unrescued = [("C3", False)], ["C3"], ["Truett"]
    state.contacts, state.sensor, state.used = {("ship 1", SCOTT): 1}, "Gale", {("special", "Kiev")}
    closed(t)
    assert not any((state.buoys, state.neutrals, state.unrescued, state.contacts, state.sensor))
    assert (t[SCOTT].ping, state.fought, ("special", "Kiev") in state.used) == ("", True, False)


def test_6_1_6_a_condition_reaches_the_aircrafts_missiles():
    t = fight("Udaloy C4")
    t.state.conditions["air-attack"] = -2
    assert raid(t, 7).modifiers(") at")["conditions"] == -2


def test_7_1_2_each_low_die_costs_a_step():
    assert raid(at_sea(), 7, 1, 1, 2).saw("SquadronReduced")[0].strength == 0


def test_7_2_3_2_a_ship_that_sinks_draws_no_more_missiles():
    t = raid(at_sea().set(SCOTT, hull=2), 7, *["=Scott"] * 2, "=Spruance", 7, "=1 hull", 2, 10)
    assert [roll.purpose.split(" at ")[1] for roll in t.rolls(") at")] == [SCOTT, SPRUANCE]


def test_7_2_3_2_a_lone_ship_draws_no_more_missiles_than_it_has_counters():
    t = raid(alone(at_sea()).set(LEYTE, position=6, station=6), 7, 2, 10)
    assert len(t.rolls(") at")) == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["fire with Leyte"] * 2, "used its action"),
        (["fire 4 with Leyte", "fire 2 with Leyte extra"], "can fire 1"),
        (["fire 1 with Leyte skill", "fire 1 with Leyte extra skill"], "no skill left"),
    ],
)
def test_7_2_2_each_line_is_checked_after_those_above_it(lines, cause):
    with pytest.raises(OrderError, match=cause):
        raid(at_sea().set(LEYTE, skill="Timely"), *(f"raid {line}" for line in lines), sams=5)


def test_7_2_2_a_shot_at_aircraft_that_are_gone_is_not_fired():
    t = raid(at_sea(), "raid fire 1 with Leyte", "raid fire 1 with Leyte extra", 9, sams=2)
    assert (t.saw("Skipped")[0].reason, t.state.rounds(LEYTE, "SM-2")) == (
        "no aircraft are left",
        1,
    )


def test_7_2_2_a_sam_goes_to_the_squadron_named():
    t = raid(at_sea(), "raid fire 1 at air 2 with Leyte", 9, count=2, sams=1)
    assert t.saw("SquadronReduced")[0].name == "air 2"


def test_7_3_a_carriers_raid_clears_no_ping_and_its_damage_is_avenged():
    t = fight("Minsk C5").set(SCOTT, ping="slow")
    raid(t, 7, 7, 2, 2, 1, 1, "=1 stress")
    assert (t[SCOTT].ping, t.state.turn.bloodied, t.state.suspended) == ("slow", True, None)


def test_6_2_4_6_a_carrier_rolls_for_no_aircraft_in_a_gale():
    t = fight("Minsk C5")
    t.state.sensor = "Gale"
    assert not t.acts("ship 1").rolls("aircraft")


def test_13_aircraft_of_the_campaigns_own_year_fly():
    assert raid(at_sea().edit("aircraft", ("Backfire", 2), year=1988)).saw("RaidBegan")


def test_7_3_a_raid_on_the_map_renews_a_skill():
    t = at_sea().set(LEYTE, skill="Timely", damage=(Harm("H", "degraded", False),))
    assert not raid(t, "raid fire 1 with Leyte skill", sams=1)[LEYTE].expended
    assert t.state.suffers(LEYTE, "degraded")


def test_6_2_9_no_turn_has_been_played_when_the_counter_is_first_set():
    at_sea().run("area").rejects("fast", "disengage", cause="only after a turn")


@pytest.mark.parametrize(("cell", "known"), [("C3", True), ("C4", False)])
def test_6_2_3_3_a_ping_reveals_a_submarine_at_range_2_and_no_further(cell, known):
    t = fight(f"Unknown A {cell}")
    t.moves("sub 1", 8)  # It closes by one and pings.
    assert len(t.rolls()) == 1 + known


def test_6_2_4_2_a_submarine_out_of_reach_does_not_search_for_a_helicopter():
    t = (
        fight("K-454 C6")
        .set("Skids", cell="C6", in_cup=True)
        .edit("enemies", "K-454", detect_reach=3)
    )
    assert not t.acts("sub 1").rolls()


def test_6_2_4_5_a_commander_with_no_action_left_cannot_defend():
    t = fight("Slava C3").lead("Ewen", "Average").again()
    t.state.change_turn(commands=1)
    t.state.contacts = {("ship 1", LEYTE): 0}
    assert t.acts("ship 1").rolls("missile at")
    assert "defend" not in t.asked


def test_6_2_4_6_a_carrier_does_no_more_once_its_raid_has_sunk_every_ship():
    t = fight("Minsk C2").set(SPRUANCE, RODGERS, SCOTT, position=0).set(LEYTE, hull=2)
    t.state.loaded.clear()
    t.acts("ship 1", 10, 10, 10, "=1 hull")
    assert t[LEYTE].gone == "sunk"
    assert not t.rolls("Minsk) detects")


def test_6_1_2_used_cards_are_shuffled_in_only_when_the_deck_has_run_out():
    t = fight()
    t.state.used = {("ship", "Slava")}
    assert not t.call(lambda t: decks.deal(t, "ship")).saw("Shuffled")
    assert not t.call(lambda t: decks.deal(t, "sub", "Slava")).saw("Shuffled")


def test_6_1_2_a_card_that_is_in_play_is_not_in_the_deck():
    assert decks.pile(fight("Slava C4").state, "ship", "Slava") == []


def test_2_1_4_the_deck_holds_only_the_campaigns_enemy():
    box = at_sea().edit("enemies", "Slava", nation="Argentine").box
    assert "Slava" not in [card.name for card in box.navy()]


def test_6_2_2_pushing_off_an_enemy_with_no_star_does_not_fail_the_mission():
    t = fight("Lira C4", "K-454 C4").set("ship 1", gone="escaped")
    t.edit("enemies", "Lira", critical=False).edit("targets", 14, success="subs")
    t.set("sub 1", gone="sunk").call(aftermath.close)
    assert t.state.outcome != "failure"


def test_6_2_2_a_helicopter_that_was_shot_down_is_not_lost_again_with_its_ship():
    t = fight("Slava C4").set("Skids", gone="lost").call(lambda t: sinking.lose(t, SCOTT, "sunk"))
    assert [event.name for event in t.saw("Lost")] == [SCOTT]


def test_7_3_damage_done_before_a_carriers_raid_can_still_be_avenged_after_it():
    t = fight("Minsk C5")
    t.state.change_turn(bloodied=True)
    assert t.call(lambda t: air_raid.raid(t, "YAK-38", 1, "C2")).state.turn.bloodied


def test_6_2_4_5_the_crew_of_a_ship_sunk_by_a_carriers_raid_awaits_rescue():
    t = at_sea()
    t.state.suspended = t.state.turn
    assert t.call(lambda t: sinking.lose(t, SCOTT, "sunk")).state.unrescued == [SCOTT]
