"""Cards unlike the shipped ones: wider effects, and text that the player applies by hand."""

import pytest

from pbem.core.errors import OrderError, Refused
from pbem.referee.autoplay import autoplay
from pbem.rules.spruance_leader.campaign import formation
from pbem.rules.spruance_leader.components.cards import LEVELS
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter import air_raid, damage, decks, setup
from tests.spruance_leader.support import LEYTE, SCOTT, SPRUANCE, Scripted, at_sea, fight, in_port


def adjusted(t, *lines):
    return t.call(lambda step: cards.come_up(step, ("A card", "Do this.")), *lines).state


@pytest.mark.parametrize(
    ("line", "value", "expected"),
    [
        ("so -3", lambda s: s.so, 27),
        ("vp +2", lambda s: s.vp, 2),
        ("war +2", lambda s: s.track("war"), 1),
        ("stress +2 Spruance", lambda s: [s.unit(n).stress for n in (SPRUANCE, LEYTE)], [2, 0]),
        ("stress +1", lambda s: {ship.stress for ship in s.warships()}, {1}),
        ("Kinsley xp +1", lambda s: s.commanders["Kinsley"].xp, 1),
        ("hull +9 Spruance", lambda s: s.ships[SPRUANCE].gone, "sunk"),
        ("radar +1 Spruance", lambda s: s.suffers(SPRUANCE, "radar"), 1),
        ("Harpoon -3 Spruance", lambda s: s.rounds(SPRUANCE, "RGM-84"), 5),
        ("Harpoon +3 Spruance", lambda s: s.rounds(SPRUANCE, "RGM-84"), 11),
        ("hits +2 ship 1", lambda s: s.enemies["ship 1"].gone, "sunk"),
        ("level +2 Udaloy", lambda s: s.enemies["ship 1"].level, 2),
        ("attack -2", lambda s: s.effect("attack"), -2),
        ("turns -2", lambda s: s.counter, 3),
        (
            "add Slava D4",
            lambda s: (s.label("ship 2"), s.enemies["ship 2"].cell),
            ("ship 2 (Slava)", "D4"),
        ),
        ("place ship 1 A6", lambda s: s.enemies["ship 1"].cell, "A6"),
        ("remove ship 1", lambda s: (s.present(), s.survivors()), ([], [])),
        ("failure", lambda s: s.outcome, "failure"),
        ("so -99", lambda s: s.so, 0),
        ("war -2", lambda s: s.tracks["war"], 0),
        ("task-force +2", lambda s: s.track("task_force"), 2),
        ("xp -1 Scott", lambda s: s.ships[SCOTT].xp, 0),
        ("commander-stress +2", lambda s: [s.unit(n).stress for n in ("Kinsley", SCOTT)], [2, 0]),
        ("hull -1 Scott", lambda s: s.ships[SCOTT].hull, 0),
        ("hull +2 Scott", lambda s: s.ships[SCOTT].gone, ""),
        ("hull +3 Scott", lambda s: s.ships[SCOTT].gone, "sunk"),
        ("degraded +2 Scott", lambda s: s.suffers(SCOTT, "degraded"), 2),
        ("Harpoon -8 Scott", lambda s: s.rounds(SCOTT, "RGM-84"), 0),
        ("hits +1 ship 1", lambda s: s.enemies["ship 1"].gone, ""),
        ("hits -1 ship 1", lambda s: s.enemies["ship 1"].hits, 0),
        ("level +9 ship 1", lambda s: s.enemies["ship 1"].level, 3),
        ("level -1 ship 1", lambda s: s.enemies["ship 1"].level, None),
        ("turns -9", lambda s: s.counter, 1),
        ("add Slava A1", lambda s: s.used, {("ship", "Slava")}),
        ("add Udaloy D4", lambda s: s.label("ship 2"), "ship 2 (Admiral Tributs)"),
        (
            "add Typhoon D4",
            lambda s: (*s.used, s.enemies["sub 1"].cell),
            (("special", "TK-17"), "D4"),
        ),
    ],
)
def test_adjust_makes_the_change_and_is_counted(line, value, expected):
    state = adjusted(fight("Udaloy C3"), f"adjust {line}")
    assert (value(state), state.adjustments) == (expected, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("so 3", "not an amount"),
        ("so", "an amount with its sign"),
        ("so +3 Spruance", "not of one unit"),
        ("stress +1 Iowa", "not one of your units"),
        ("xp +1 Skids", "earns no XP"),
        ("hull +1", "needs one of your ships"),
        ("Harpoon -1 Spruance", "has 0 RGM-84"),
        ("radar -1 Spruance", "no such damage"),
        ("attack +1", "lasts for one encounter"),
        ("turns +1", "no Battle Turn counter"),
        ("hits +1 ship 1", "name one enemy"),
        ("add Slava", "a cell of the display"),
        ("add Slava C3", "needs an encounter"),
        ("success", "decided at sea"),
        ("success +1", "no amount"),
        ("success Scott", "not of one unit"),
        ("so +1 C3", "a cell of the display"),
        ("place ship 1 home", "a cell of the display"),
        ("TASM +1 Scott", "that can carry"),
        ("Harpoon +1 Iowa", "a unit of the task force"),
    ],
)
def test_an_adjustment_that_makes_no_sense_is_refused(line, cause):
    in_port().rejects("outfit", f"adjust {line}", cause=cause)


@pytest.mark.parametrize("change", ["hull -1", "radar +1"])
def test_a_sunken_ship_is_not_adjusted(change):
    t = in_port().set(SPRUANCE, gone="sunk")
    t.rejects("outfit", f"adjust {change} Spruance", cause="needs one of your ships")


def test_an_adjustment_counts_from_what_is_there():
    t = fight("K-454 C3 1").set("sub 1", hits=1, deep=True).set(SCOTT, hull=1, xp=1)
    t.state.tracks["war"] = 20  # past the last of its six values
    lines = ["level -1 sub 1", "place sub 1 D2", "hull +1 Scott", "xp +1 Scott", "war -1"]
    lines += ["radar +2 Scott", "radar -1 Scott", *["cc +1", "vp +1"] * 2]
    state = adjusted(t, *(f"adjust {line}" for line in lines))
    assert (t["sub 1"].level, t["sub 1"].deep, t[SCOTT].hull, t[SCOTT].xp) == (0, True, 2, 2)
    assert (state.suffers(SCOTT, "radar"), state.effect("cc"), state.vp) == (1, 2, 2)
    assert (state.track("war"), adjusted(t, "adjust hits +1 sub 1").present()) == (2, [])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["remove Victor-I"], "name one enemy"),
        (["add K-38 C3"], "not yet in it"),
        (["Harpoon -5 Scott"] * 2, "has 3 RGM-84"),
    ],
)
def test_an_adjustment_in_a_fight_is_refused(lines, cause):
    with pytest.raises(OrderError, match=cause):
        adjusted(fight("K-454 C3", "K-38 C4"), *(f"adjust {line}" for line in lines))


def test_an_adjustment_of_a_ship_that_an_earlier_one_sank_is_passed_over():
    t = fight("Udaloy C3")
    assert adjusted(t, "adjust hull +3 Scott", "adjust xp +1 Scott").adjustments == 1
    assert len(t.saw("Skipped")) == 1


def test_in_port_nothing_sinks_and_vp_wait_for_a_mission():
    assert in_port().run("outfit", "adjust hull +9 Scott")[SCOTT].hull == 2
    Scripted().rejects("opening", "adjust vp +1", cause="earned in a mission")


@pytest.mark.parametrize(("position", "stress"), [(at_sea, 0), (in_port, 1)])
def test_an_effect_reaches_those_in_port_only_if_no_one_is_at_sea(position, stress):
    t = position().add("Truett").lead("Ewen").lead("Kinsley")
    t.call(lambda step: cards.apply(step, {"stress": 1, "commander-stress": 1}, "it"))
    assert t.stress(SCOTT, "Kinsley", "Truett", "Ewen") == [1, 1, stress, stress]


def test_an_effect_can_sink_a_ship():
    t = at_sea().call(lambda step: cards.apply(step, {"ship-hull": 3}, "it"), f"={SCOTT}")
    assert t[SCOTT].gone == "sunk"


def test_an_aircrafts_text_can_send_it_home():
    t = at_sea()
    t.edit("aircraft", ("Badger", 2), row=t.box.aircraft["Badger", 2].row | {"text": "Go home."})
    t.call(lambda step: air_raid.raid(step, "Badger", 2), "adjust cc +1", "adjust remove Badger")
    assert (len(t.saw("SquadronReduced")), t.rolls()) == (2, [])


def test_a_die_for_a_text_is_rolled_and_play_stops_again():
    t = at_sea()
    t.box.has_text = True
    adjusted(t, "roll d10", 7, "adjust so +1")
    assert ([(roll.sides, roll.value) for roll in t.rolls()], t.state.adjustments) == ([(10, 7)], 1)


@pytest.mark.parametrize("order", ["dip Dunker", "buoy Skids"])
def test_6_1_6_a_card_s_modifier_reaches_a_helicopter_s_sonar(order):
    t = fight("K-454 C3").embark("Dunker", SPRUANCE, "C3").set("Skids", cell="C3")
    t.state.conditions["sub-detection"] = -2
    assert ("conditions", -2) in [(m.reason, m.value) for m in t.do(order).rolls()[0].modifiers]


def test_6_3_1_a_closing_half_with_no_title_takes_the_card_s():
    t = at_sea().edit("events", "Fog Bank", closing="")
    t.call(lambda step: decks.draw_event(step, opening=False), "=Fog Bank")
    assert t.saw("EventDrawn")[0].title == "Fog Bank"


def test_adjusting_alone_does_not_sail_the_task_force():
    state = in_port().run("outfit", "adjust so +5").state
    assert (state.so, state.stage) == (35, "outfit")


def test_an_adjustment_among_actions_takes_none_and_counts_from_its_line():
    t = fight("Udaloy C3 1").run("slow", "slow", "adjust attack +2", f"fire 1 with {SCOTT}", 1)
    assert t.modifiers()["conditions"] == 2


def test_a_declared_success_stands_though_the_target_survives():
    t = fight("Udaloy C3")
    adjusted(t, "adjust success")
    assert (t.run("closing").state.outcome, t[SPRUANCE].xp) == ("success", 2)


@pytest.mark.parametrize(
    ("criteria", "sunk", "outcome"),
    [
        ({"sink": ("Udaloy",)}, ["ship 1"], "success"),
        ({"sink": ("DDG",)}, ["ship 2"], "failure"),
        ({"count": 2}, ["ship 1"], "failure"),
        ({"count": 2}, ["ship 1", "ship 3"], "success"),
    ],
)
def test_6_2_9_success_criteria_can_name_or_count_the_units(criteria, sunk, outcome):
    t = fight("Udaloy C3", "Slava C4", "Lira C5").edit("targets", 14, **criteria)
    assert t.set(*sunk, gone="sunk").run("closing").state.outcome == outcome


def test_5_4_a_mine_clearing_mission_needs_its_ship_and_the_default_buys_one():
    t = in_port(22).edit("targets", 22, success="mines")
    assert t.run("outfit").run("objective").state.outcome == "success"
    t = at_sea(22).edit("targets", 22, success="mines")
    assert t.run("objective").state.outcome == "failure"


def test_an_effect_can_fall_on_one_ship_from_the_cup():
    t = at_sea()
    t.call(lambda step: cards.apply(step, {"ship-stress": 2, "ship-xp": 1}, "it"), f"={SCOTT}")
    assert (t[SCOTT].stress, t[SCOTT].xp, sum(t.stress())) == (2, 1, 2)
    assert t.rolls()[0].sides == len(formation.cup(t.state))


def test_13_a_target_can_have_random_ships_and_several_bandits():
    t = at_sea(29).edit("targets", 29, conditions={"ships": 2}, bandit="Badger", bandits=2)
    t.call(setup.begin_target)
    assert (len(t.state.enemies), t.saw("RaidBegan")[0].count) == (5, 2)


def test_a_condition_can_cancel_a_raid():
    t = fight("Udaloy C3")
    t.state.conditions["squadrons"] = -2
    assert t.call(lambda step: air_raid.raid(step, "Badger", 2)).saw("RaidCancelled")


def test_13_an_improvement_lasts_and_a_penalty_can_cost_vp():
    t = at_sea(14).edit("targets", 14, improvement_effects={"cc": 1}, penalty_effects={"vp": -2})
    t.state.outcome = "failure"
    assert (t.run("debriefing").state.vp, t.state.effect("cc")) == (-2, 1)


@pytest.mark.parametrize(("cell", "table"), [("C4", "5/9"), ("C5", "8+")])
def test_6_2_4_5_a_weapon_can_have_other_numbers_at_other_ranges(cell, table):
    t = fight(f"Udaloy {cell}").edit("enemies", "Udaloy", missile_2=(8,), missile_2_range=(5, 6))
    t.state.contacts["ship 1", SCOTT] = 1
    assert t.acts("ship 1").rolls("missile at")[0].table == table


def test_2_2_1_a_shaken_ship_can_have_its_own_defenses():
    t = at_sea()
    t.edit("ship_levels", (LEYTE, 2), row=t.state.level(LEYTE).row | {"shaken_md": "0"})
    assert t.state.defense(LEYTE, "md") == 2
    assert t.set(LEYTE, stress=t.state.level(LEYTE).okay + 1).state.defense(LEYTE, "md") == 0


def test_6_2_4_5_a_damage_counter_can_have_several_effects():
    t = fight("Udaloy C3")
    t.edit("damage", "A", missile_effect="radar degraded degraded lose-action")
    t.call(lambda step: damage.suffer(step, SCOTT, "missile", 1, "ship 1")).run("slow")
    effects = ("radar", "degraded", "lose-action")
    assert [t.state.suffers(SCOTT, effect) for effect in effects] == [1, 2, 0]


TABLES = {
    "skills": "name,cost,text\nLucky Cat,1,Once a mission take 1 SO.",
    "ships": "name,theatre\nHewitt,Both",
    "targets": "number,success,units,text\n29,text,,Succeed if a destroyer arrives.",
    "events": "name,text,closing_effects\nClear Skies,The enemy is seen.,war+1 ship-hull+1",
    "damage": "name,missile_effect,missile_text\nA,radar degraded degraded,Lose a Harpoon.",
}


def test_a_spare_continue_passes_no_later_text_and_names_may_have_punctuation(host, tmp_path):
    levels = "".join(f"St. Peña's,{level},Hewitt\n" for level in LEVELS)
    own = {
        "ships": "name,same as,theatre\nSt. Peña's,Hewitt,Atl",
        "ship_levels": f"name,level,same as\n{levels}",
        "targets": TABLES["targets"],
    }
    (folder := tmp_path / "mine").mkdir()
    for name, text in own.items():
        (folder / f"{name}.csv").write_text(text, "utf-8")
    scenario, dice = "spruance-leader/north-atlantic-short", [10, 7, 7, 7]
    game = host.new("G", scenario, {"us": "a@b.c"}, components=folder, seed=1, dice=dice)
    game.submit("us", "buy St Penas; buy Spruance; commander Kinsley")
    with pytest.raises(Refused, match="nothing asked for it"):
        game.submit("us", "continue; sail; attack 29; arm standard")
    game.submit("us", "sail; attack 29; arm standard")
    assert game.match.ledger.waiting == {"us": "card"}
    game.submit("us", "roll")
    assert game.match.ledger.waiting == {"us": "card"} and "St. Peña's" in game.match.state.ships
    autoplay(game)
    assert game.verify().ok


@pytest.mark.soak
def test_a_campaign_with_an_owners_cards_is_played_to_the_end_and_verifies(host, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    for name, text in TABLES.items():
        (folder / f"{name}.csv").write_text(text, "utf-8")
    scenario, dice = "spruance-leader/north-atlantic-short", [10, 7, 7, 7]
    game = host.new("G", scenario, {"us": "a@b.c"}, components=folder, seed=1, dice=dice)
    game.submit("us", "buy Hewitt; buy Spruance; skill Lucky Cat for Hewitt; commander Kinsley")
    game.submit("us", "sail; attack 29; adjust so +1; arm standard")
    assert 'Target 29 says: "Succeed if a destroyer arrives."' in game.papers.report("us")
    assert "Lucky Cat (Hewitt): Once a mission take 1 SO." in game.papers.report("us")
    game.submit("us", "adjust success")
    assert game.match.state.vp == 4
    autoplay(game)
    assert game.papers.status()["result"].endswith("adjustments by hand: 2")
    assert game.verify().ok


def test_each_half_of_an_event_has_its_own_text():
    t = at_sea().edit("events", "Jamming", closing_text="Bottom.")
    t.edit("events", "Jamming", row=t.box.events["Jamming"].row | {"text": "Top."})
    for opening, text in ((True, ("Jamming", "Top.")), (False, ("Long Watch", "Bottom."))):
        t.state.used.clear()
        t.given(["=" + text[0]])
        assert decks.draw_event(t, opening) == text


def test_an_adjustment_falls_only_on_the_enemy_or_the_damage_that_it_names():
    t = fight("Slava C3", "Udaloy C4")
    lines = ["remove ship 2", "radar +1 Scott", "disabled +1 Scott", "disabled -1 Scott"]
    state = adjusted(t, *(f"adjust {line}" for line in lines))
    assert [enemy.name for enemy in state.present()] == ["ship 1"]
    assert [harm.effect for harm in t[SCOTT].damage] == ["radar"]


def test_an_adjustment_sends_home_only_the_squadron_that_it_names():
    t = at_sea()
    t.edit("aircraft", ("Badger", 2), row=t.box.aircraft["Badger", 2].row | {"text": "Go home."})
    t.state.loaded.clear()
    t.call(lambda step: air_raid.raid(step, "Badger", 2), "adjust remove air 2")
    assert t.rolls("air 1")
    assert not t.rolls("air 2")


def test_a_lost_helicopter_is_not_adjusted():
    t = in_port().set("Skids", gone="lost")
    t.rejects("outfit", "adjust stress +1 Skids", cause="not one of your units")
