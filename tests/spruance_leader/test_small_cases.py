"""Cases that turn on a single clause of a rule, and what each offer takes and says."""

from collections import Counter

import pytest

from pbem.core.errors import OrderError
from pbem.core.offers import Use
from pbem.core.words import Words
from pbem.rules.spruance_leader import crews, dice
from pbem.rules.spruance_leader.actions import attacks, detection, options
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.campaign import (
    catalogue,
    group,
    opening,
    ordnance,
    outfit,
    prospects,
    targets,
    transit,
)
from pbem.rules.spruance_leader.components.box import _each_copy
from pbem.rules.spruance_leader.encounter import (
    air_defense,
    air_raid,
    battle,
    decks,
    defense,
    overwatch,
    setup,
    sinking,
)
from pbem.rules.spruance_leader.encounter.aftermath import _closing_event
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.odds import added, odds_of
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.conditions import CONDITIONS
from pbem.rules.spruance_leader.orders.language import _named
from pbem.rules.spruance_leader.orders.what_if import what_if
from pbem.rules.spruance_leader.units import Squadron
from tests.spruance_leader.support import (
    FORCE,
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


def parsed(t, line):
    return GAME.language.parse(line, t.state, "us")


def offered(question, line):
    """The offer of one line of a form."""
    order = GAME.language.parse(line, question.state, "us")
    return catalogue.offer(question.state, order, question.add(order, ())[0].events)


def taken(offer):
    return {use.what: use for use in offer.uses}


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("r&r", "10 SO, Priority R&R: everyone sheds stress"),
        ("buy Talon on Spruance", "8 SO, SH-60"),
        ("skill Alert Scott", "3 SO, +4 to one detection: add `skill`"),
    ],
)
def test_4_1_a_line_of_the_outfit_is_offered_with_its_price_and_what_it_gives(line, remark):
    t = in_port().set(SCOTT, stress=SHAKEN)
    assert offered(outfit.Outfit(t.state, "us"), line).remark == remark


def test_2_2_4_a_skill_is_described_by_its_card_s_own_text_if_it_has_one():
    t = in_port()
    t.edit("skills", "Alert", row=t.box.skills["Alert"].row | {"text": "Eyes open"})
    assert offered(outfit.Outfit(t.state, "us"), "skill Alert Scott").remark.endswith("Eyes open")


def test_2_2_3_a_commander_is_described_by_his_focus_as_a_newbie():
    t = Scripted().edit("commanders", ("Ewen", 0), focus="Hunter")
    assert offered(opening.Opening(t.state, "us"), "commander Ewen").remark.endswith("Hunter")


def test_4_1_9_ordnance_is_offered_to_ships_and_to_helicopters():
    lines = {order.text: order for order in catalogue.orders(in_port().state)}
    assert lines["arm Scott 2 Mk-46"].one("ship") == SCOTT
    assert lines["arm Skids 2 Mk-46"].one("helicopter") == "Skids"


def test_4_1_7_the_last_fighting_ship_cannot_be_spared():
    t = in_port().set(*FORCE, position=0)
    order = parsed(t, "form main Scott")
    assert taken(catalogue.offer(t.state, order, ()))["ships to spare"].stock == 0


def test_2_2_5_the_opening_takes_two_commanders_and_any_number_of_ships():
    question = opening.Opening(Scripted().state, "us")
    assert "commander" not in taken(offered(question, "commander Ewen"))
    assert "new ship" not in taken(offered(question, "buy Scott"))


@pytest.mark.parametrize(("level", "stays"), [("Newbie", True), ("Green", False)])
def test_2_2_5_a_ship_taken_as_a_newbie_cannot_be_swapped_down(level, stays):
    offer = offered(opening.Opening(Scripted().state, "us"), f"buy Scott {level}")
    assert ("Scott above Newbie" in taken(offer)) == stays


def test_2_2_5_a_level_is_offered_as_often_as_the_campaign_has_it_left():
    t = Scripted()
    for level, name in enumerate(("Newbie", "Green", "Average", "Skilled")):
        offer = offered(opening.Opening(t.state, "us"), f"buy Scott {name}")
        assert taken(offer)[name].stock == t.box.campaign.slots[level]


def test_2_2_1_a_ship_bought_before_the_first_mission_takes_no_position():
    assert not Scripted().run("opening", "buy Scott", "commander Ewen").saw("Deployed")


def test_6_2_2_only_a_commander_with_that_action_brings_a_free_supply_ship():
    t = in_port()
    assert not group.free_supply_ship(t.state)
    t.edit("commanders", ("Kinsley", 3), special={"supply-ship": 1})
    assert group.free_supply_ship(t.state)


def test_4_1_9_each_weapon_s_cost_is_rounded_up_over_all_that_is_bought():
    t = in_port().run("outfit", "arm Scott 1 Mk-46", "arm Spruance 1 Mk-46")
    assert [event.so for event in t.saw("Armed")] == [1, 0]


def test_4_1_7_the_usual_flagship_is_the_sturdiest_ship_of_the_main_force():
    t = in_port().set(SPRUANCE, position=1).set(LEYTE, position=2).set("John Rodgers", position=3)
    t.set(SCOTT, position=4).edit("ships", SCOTT, hull=9).state.flagship = ""
    assert outfit._default_flagship(t.state) == SCOTT


def test_5_1_an_area_s_danger_is_its_enemy_forces_and_then_its_aircraft_and_mines():
    t = at_sea(17)  # Norway, the last area, has both aircraft and mines.
    route = transit.Route(t.state, "us")
    assert route.danger("Norway") == 2
    t.state.forces = ["Norway"]
    assert route.danger("Norway") > 2 * 4  # more than four areas of aircraft and mines


def test_5_5_there_is_no_resupply_at_the_target_before_its_enemy_force_is_met():
    t = at_sea()
    t.state.forces = [t.state.area]
    assert "resupply" not in t.run("area").asked


@pytest.mark.parametrize(
    ("words", "names"), [(["2", "Slava"], 2), (["Slava", "x3"], 3), (["Slava"], 1)]
)
def test_6_1_3_a_target_card_may_count_its_ships(words, names):
    assert _each_copy(words) == ("Slava",) * names


def test_6_2_2_a_search_takes_its_missiles_from_those_that_an_attack_could_fire():
    t = fight("Udaloy C4")
    [search] = [a for a in options.options(t.state) if (a.verb, a.unit) == ("search", SPRUANCE)]
    assert Use("RGM-109 of Spruance", search.rounds, 8) in options.uses(t.state, search)


@pytest.mark.parametrize(
    ("unit", "enemy", "looks"),
    [(SCOTT, "K-454 C2", 2), (SCOTT, "Udaloy C2", 1), ("Skids", "K-454 C2", 1)],
)
def test_6_2_2_only_a_ship_pings_and_only_for_a_submarine(unit, enemy, looks):
    assert len(list(options.looks(fight(enemy).state, unit))) == looks


def test_6_2_2_a_lower_roll_leaves_the_level_of_detection_as_it_was():
    t = fight("Udaloy C3 3").do("detect with Scott", 10)
    assert (t["ship 1"].level, t.saw("Detected")) == (3, [])


def worth(t, target="ship 1"):
    return detection.worth(t.state, Action("detect", SPRUANCE, target))


def test_6_2_2_a_look_is_worth_more_at_an_enemy_that_a_weapon_for_its_kind_reaches():
    t = fight("Udaloy C2")
    armed = worth(t)
    t.state.loaded = {(SCOTT, "ASROC"): 2}
    assert armed == 4 * worth(t)


def test_6_2_2_a_look_is_worth_more_at_an_enemy_that_must_be_sunk_or_is_unseen():
    t = fight("Udaloy C2")
    needed = worth(t)
    assert needed == pytest.approx(4 * worth(fight("Udaloy C2 0")))
    assert needed == pytest.approx(5 * worth(t.edit("targets", 14, success="subs")))


def test_6_2_2_an_order_to_fire_with_no_target_is_written_with_no_at():
    assert parsed(fight("Udaloy C2"), "fire with Scott").text == "fire with Scott"


def test_6_2_2_a_gun_s_limit_is_told_with_no_count_of_rounds():
    fight("Udaloy C1 1").refuses("fire 2 gun with Scott", r"1 gun in one attack now \(")


def test_6_2_2_a_launch_takes_one_extra_action_however_often_it_says_so():
    assert parsed(at_sea(), "launch Skids extra extra").tags == ("extra",)


def test_6_2_2_a_search_goes_for_one_ship_that_must_be_sunk_before_one_that_need_not():
    t = fight("Burya A3", "Udaloy E3").edit("targets", 14, sink=("Udaloy",))
    assert "E" in t.do("search 1 with Spruance").saw("Acted")[0].line.split()


def test_2_2_4_timely_does_nothing_against_a_ship():
    t = fight("Udaloy C2 1").set(SCOTT, skill="Timely")
    t.refuses("fire 1 Harpoon with Scott skill", "skill")


def test_2_2_4_a_skill_with_no_value_counts_as_1():
    assert at_sea().set(SCOTT, skill="Overwatch").state.skill(SCOTT, "Overwatch") == 1


def test_2_2_4_overwatch_is_asked_about_its_first_shot():
    t = fight("Udaloy C2 1")
    shots = [Action("fire", SCOTT, "ship 1", "RGM-84", 1)]
    assert "reach of Scott" in overwatch.Overwatch(t.state, "us", shots).prompt()


def test_6_2_3_3_only_a_ping_at_range_2_reveals_an_unknown():
    unknown = next(name for name, c in fight().box.enemies.items() if c.kind == "unknown")
    t = fight(f"{unknown} C2")
    for row in (chart := t.box.display.charts["movement"]):
        chart[row] = chart[row] | {"sub": "hold"}
    assert t.moves("sub 1").card == unknown and not t.rolls("what")


def test_6_2_9_a_target_may_need_a_single_ship_of_several_sunk():
    t = fight("Udaloy C4", "Kulakov C4").edit("targets", 14, count=1).set("ship 1", gone="sunk")
    assert not t.state.needed(t["ship 2"])


def test_6_3_5_experience_never_falls_below_0():
    t = at_sea().set(SCOTT, xp=1).call(lambda t: crews.learn(t, SCOTT, -3, "a card"))
    assert t[SCOTT].xp == 0


@pytest.mark.parametrize("lost", ["ships", "aircraft"])
def test_7_2_2_nobody_is_asked_to_fire_once_either_side_is_gone(lost):
    t = at_sea()
    if lost == "ships":
        t.set(*FORCE, gone="sunk").state.squadrons = {"air 1": Squadron("air 1", "Badger", "C2")}
    assert not t.call(lambda t: air_defense.take_actions(t, "fast")).events


def test_4_1_10_a_nixie_is_rolled_against_its_first_number_only():
    t = fight("B-401 C1").edit("ordnance", "Nixie", attack=(5, 9))
    t.state.loaded[SCOTT, "Nixie"] = 1
    question = defense.Defend(t.state, "us", SCOTT, "torpedo", "sub 1", defense.Threat((-20,), ()))
    ways = question.ways(("nixie",))
    assert ways[1] / ways.total() == 0.4


def test_the_ways_of_two_rolls_are_the_products_of_each_s():
    assert added([Counter({0: 1, 1: 2})] * 2) == {0: 1, 1: 4, 2: 4}


def test_the_odds_of_a_ship_at_sea_are_from_her_own_place_and_of_one_in_port_from_the_main_force():
    t = fight("Udaloy C3").set(SPRUANCE, position=1)
    screening = what_if(Words("detect ship 1 with Spruance"), t, "us")
    main = what_if(Words("detect ship 1 with Spruance"), t.set(SPRUANCE, position=3), "us")
    port = what_if(Words("detect ship 1 with Spruance"), t.set(SPRUANCE, position=0), "us")
    assert screening != main == port


def test_a_condition_takes_one_number():
    with pytest.raises(OrderError, match="takes one number"):
        CONDITIONS["shaken"](Words("1 2"), at_sea().state, "us")


@pytest.mark.parametrize(
    ("condition", "holds"), [("shaken", True), ("shaken 2", False), ("shaken Truett", False)]
)
def test_in_port_a_condition_counts_all_the_ships_and_none_that_is_not_one_s_own(condition, holds):
    t = at_sea().set(*FORCE, position=0).set(SCOTT, stress=SHAKEN)
    word, _, rest = condition.partition(" ")
    assert CONDITIONS[word](Words(rest), t.state, "us")(battle.Act(t.state, "us")) == holds


def test_a_name_answers_to_its_initials_and_to_a_word_of_four_letters_or_more():
    box = at_sea().box
    assert phrases.lexicon(box, "initials")["lg"] == LEYTE
    assert "s" not in phrases.lexicon(box, "initials")
    assert phrases._spellings(["Red Gulf"]) == {"gulf": "Red Gulf", "redgulf": "Red Gulf"}


def test_an_order_that_takes_no_enemy_reads_none():
    with pytest.raises(OrderError, match="cannot read"):
        parsed(fight("Udaloy C2"), "repair Scott ship 1")


def test_2_1_4_a_campaign_starts_in_the_area_that_is_marked_for_it():
    assert at_sea().box.base == "UK"


def faults(t):
    return " ".join(t.box._faults())


def test_2_1_4_a_campaign_with_no_start_is_told_only_that():
    t = at_sea()
    t.box.base = ""
    assert faults(t) == f"areas: {t.box.campaign.title} has no start area"


def test_a_target_cannot_need_a_class_sunk_that_there_is_not():
    assert "must sink Ark" in faults(at_sea().edit("targets", 14, sink=("Ark",)))


def test_2_1_4_a_target_s_ship_that_is_too_new_is_told_its_year():
    t = at_sea().edit("enemies", "Slava", year=1999).edit("targets", 14, units=("Slava",))
    assert "Slava is USSR, of 1999" in faults(t).replace("Soviet", "USSR")


def test_7_1_an_aircraft_needs_both_of_its_sides():
    t = at_sea()
    del t.box.aircraft["Badger", 1]
    assert "Badger needs 2 rows" in faults(t)


def test_2_2_4_the_odds_of_a_timely_sam_count_its_die_as_a_10():
    t = fight().set(SCOTT, skill="Timely")
    t.state.squadrons = {"air 1": Squadron("air 1", "Badger", "C3")}
    shot = Action("fire", SCOTT, "air 1", "SM-2", 1, tags=("skill",))
    assert len(+attacks.ways(t.state, shot)) == 1


def test_2_2_5_levels_are_offered_by_name_only_before_the_first_mission():
    def named(t):
        return any(order.one("level") for order in catalogue.orders(t.state))

    assert (named(Scripted()), named(in_port())) == (True, False)


def test_4_1_4_1_a_ship_bought_later_is_a_newbie():
    with pytest.raises(OrderError) as refusal:
        group.starting_level(in_port().state, "Veteran")
    assert refusal.value.rule == "4.1.4.1"


@pytest.mark.parametrize(("stress", "warned"), [(0, False), (UNFIT, True)])
def test_4_1_3_sailing_is_warned_of_if_no_commander_is_fit(stress, warned):
    state = at_sea().set("Kinsley", stress=stress).state
    assert bool(next(iter(targets.Mission(state, "us").offers())).warnings) == warned


def test_4_1_9_a_standard_load_has_buoys_only_for_a_helicopter_that_drops_them():
    t = in_port(15).edit("helicopters", "Skids", buoys=False)
    assert ("Skids", "Sonobuoy", 2) not in ordnance._wishes(t.state)


@pytest.mark.parametrize(("opening", "rule"), [(True, "6.1.6"), (False, "6.3.1")])
def test_an_event_is_drawn_under_the_rule_of_its_half(opening, rule):
    assert fight().call(lambda t: decks.draw_event(t, opening)).rolls()[0].rule == rule


def test_6_1_3_a_raid_that_sinks_every_ship_ends_the_encounter_before_it_begins():
    t = at_sea(23).set(*FORCE[1:], gone="sunk").set(LEYTE, hull=2)
    t.state.loaded.clear()
    bandit = t.box.targets[23].bandit
    t.edit("aircraft", (bandit, 2), initiate=-9, attack=(-9,), reduction=0)
    assert setup.begin_target(t) == "closing"


def test_6_2_2_a_search_covers_the_sectors_that_it_names():
    assert "A B" in fight("Udaloy E3").do("search 1 A B with Spruance").saw("Acted")[0].line


def test_6_2_2_a_look_is_offered_as_an_attack_and_a_move_as_an_answer():
    state = fight("Udaloy C3").state
    actions = Action("detect", SCOTT, "ship 1"), Action("move", words=("away",))
    assert [options.offer(state, action).kind for action in actions] == ["attack", "answer"]


def test_6_2_2_a_helicopter_s_odds_are_from_over_the_submarine_that_is_named():
    t = fight("K-454 C2 1", "K-38 E3 1")
    assert what_if(Words("fire 1 Mk-46 at sub 2 with Skids"), t, "us")


def test_6_2_2_the_player_s_rolls_are_his_and_the_enemy_s_are_not():
    t = fight("Udaloy C3")
    assert t.do("detect with Scott").rolls()[0].side == "us"
    assert t.acts("ship 1").rolls("looks for")[0].side is None


def test_6_2_4_5_an_enemy_s_attack_keeps_every_modifier_beside_the_ship_s_defense():
    t = fight("Udaloy C3")
    t.state.contacts["ship 1", SCOTT] = 2
    assert t.acts("ship 1").modifiers("missile")["detection level"] == 2


def test_6_2_4_5_with_every_card_in_use_only_a_dead_commander_s_returns():
    t = fight("Udaloy C3")
    for name in t.box.officers:
        t.lead(name)
    t.lead("Kinsley").call(lambda t: sinking.sink(t, LEYTE))
    assert (t.state.commander, t.rolls("a new commander")) == ("Kinsley", [])


@pytest.mark.parametrize(("phase", "leaves"), [("fast", True), ("slow", False)])
def test_6_2_9_one_may_disengage_before_a_fast_step_and_is_told_so(phase, leaves):
    t = fight("Udaloy C4")
    t.state.change_fight(played=1)
    question = battle.BeginStep(t.state, "us", phase)
    assert ("or disengage" in question.prompt()) == leaves
    assert question.read(parsed(t, "disengage")) == ("disengage" if leaves else phase)


def test_6_3_with_every_ship_lost_the_mission_fails_and_nothing_more_happens():
    t = fight("Udaloy C4").set(*FORCE, gone="sunk").run("closing")
    assert [event.why for event in t.saw("MissionDecided")] == ["every ship is lost"]


def test_8_5_the_result_counts_the_adjustments_made_by_hand():
    t = at_sea()
    t.state.mission, t.state.adjustments = t.box.length.missions, 2
    assert t.run("debriefing").saw("GameEnded")[0].result.endswith("adjustments by hand: 2")


def test_10_3_only_a_ship_with_no_focus_is_offered_one():
    t = in_port(options=["training-focus"]).set(*FORCE[:3], focus="asw")
    assert [line.split()[1] for line in outfit.Outfit(t.state, "us").unfocused(())] == [SCOTT]


def test_odds_leave_out_what_cannot_happen():
    assert odds_of("a case", Counter({0: 0, 1: 2}), str).chances == (("1", 1, 1),)


def test_a_condition_that_cannot_be_read_keeps_its_own_advice_beside_the_colon_s():
    with pytest.raises(OrderError, match=r"Scott.* Or an order on the same line"):
        CONDITIONS["shaken"](Words("Scot"), at_sea().state, "us")


def tried(t):
    """With no dice, as when orders are checked."""
    t.die = lambda sides, lowest: None
    return t


def test_a_roll_that_is_only_tried_meets_no_number_and_draws_the_first_card():
    t = tried(at_sea())
    assert dice.ladder_roll(t, "a case", "", (1,), ("no", "yes")) == 0
    assert dice.draw(t, "a card", "", ["first", "second"]) == "first"


def test_5_3_a_voyage_that_is_only_tried_meets_no_enemy():
    t = tried(at_sea())
    t.state.forces = [t.state.area]
    assert transit._activity(t) == "area"


def test_7_2_3_a_missile_that_is_only_tried_neither_hits_nor_costs_a_step():
    t = tried(at_sea())
    t.state.squadrons = {"air 1": Squadron("air 1", "Badger", "C3")}
    t.state.loaded.clear()
    assert air_raid.missile(t, "air 1", SCOTT) == (0, 0)


def test_2_2_4_a_timely_sam_that_is_only_tried_does_not_hit():
    t = tried(fight().set(SCOTT, skill="Timely"))
    t.state.squadrons = {"air 1": Squadron("air 1", "Badger", "C3")}
    assert t.do("fire 1 with Scott skill")["air 1"].strength == 2


def test_6_1_4_an_enemy_that_is_only_tried_is_placed_as_by_a_roll_of_1():
    t = fight("Udaloy C3")
    rolled = setup._azimuth(t, t["ship 1"], 3)
    assert setup._azimuth(tried(t), t["ship 1"], 3) == rolled


def test_6_1_4_2_a_roll_beyond_a_ring_s_numbers_gives_its_last_cell():
    t = fight("Udaloy C3")
    ring = t.box.display.ring(3)
    t.box.display.ring = lambda distance: ring[:2]
    t.dice.append(10)
    assert setup._azimuth(t, t["ship 1"], 3) == ring[1].cell


def test_6_1_the_display_s_edge_is_its_greatest_range_and_range_1_is_next_to_the_task_force():
    display = at_sea().box.display
    assert display.links["TF"] == {cell.cell for cell in display.ring(1)}
    assert "C3" in display.links["C4"]


def with_text(t, table, key, text):
    t.box.has_text = True
    return t.edit(table, key, row=getattr(t.box, table)[key].row | {"text": text})


def test_6_3_1_an_encounter_s_own_text_comes_up_again_at_its_close():
    t = with_text(fight("Udaloy C4", encounter=1), "encounters", 1, "Gain a medal")
    assert [card.text for card in t.call(_closing_event).saw("CardRead")] == ["Gain a medal"]


def test_10_2_2_a_sensor_card_s_text_comes_up_as_the_encounter_opens():
    t = at_sea(options=["sensor-cards"])
    for name in t.box.sensors:
        with_text(t, "sensors", name, "Fog")
    assert "Fog" in [card.text for card in t.call(setup.begin_target).saw("CardRead")]


def test_6_2_2_of_two_weapons_that_are_alike_the_cheaper_is_fired():
    t = fight("Udaloy C2 1").edit("ordnance", "RGM-84", cost=3).edit("ordnance", "RGM-109", cost=1)
    assert t.do("fire 1 with Spruance").saw("Expended")[0].weapon == "RGM-109"


def test_6_2_2_the_gun_is_fired_before_a_missile_that_is_no_better():
    t = fight("Udaloy C1 1").edit("ships", SCOTT, gun=(6, 10)).edit("ordnance", "RGM-84", cost=0.5)
    assert "gun" in t.do("fire 1 with Scott").saw("Acted")[0].line


def test_6_2_1_mad_looks_for_an_undetected_submarine_though_it_has_only_one_number():
    t = fight("K-454 C1").embark("Skids", SCOTT, "TF").edit("helicopters", "Skids", mad=(6,))
    assert t.do("fly Skids to C1").rolls("MAD")


def test_4_1_4_2_a_helicopter_bought_for_a_ship_is_described_as_itself():
    assert offered(outfit.Outfit(in_port().state, "us"), "buy Spruance Talon").remark.endswith(
        "SH-60"
    )


def test_4_1_2_tlams_that_cost_nothing_are_reckoned_as_costing_1():
    def chance(cost):
        state = at_sea().edit("ordnance", "TLAM", cost=cost).state
        state.so, state.kept = 2, {17: 3}
        return prospects.chance(state, 17)

    assert chance(0) == chance(1)


def test_4_1_9_a_standard_load_has_one_tlam_if_one_is_enough():
    t = in_port(17).edit("ordnance", "TLAM", attack=(1,))
    t.state.kept = {17: 3}
    assert [total for _, weapon, total in ordnance._wishes(t.state) if weapon == "TLAM"] == [1]


def test_4_1_9_a_standard_load_gives_missiles_of_range_5_to_one_ship_only():
    t = in_port().edit("ordnance", "RGM-109", max_range=5)
    assert len({unit for unit, weapon, _ in ordnance._wishes(t.state) if weapon == "RGM-109"}) == 1


@pytest.mark.parametrize(("word", "ships"), [("Gulf", [LEYTE]), ("Udaloy", [])])
def test_a_standing_order_knows_a_ship_by_a_word_of_its_name(word, ships):
    assert _named(at_sea().state, word) == ships


def test_a_weapon_with_no_nickname_does_not_answer_to_a_bare_s():
    with pytest.raises(OrderError, match="cannot read"):
        parsed(at_sea(), "arm Scott 2 s")


def test_the_odds_may_be_asked_on_a_display_of_any_size_with_no_range():
    t = fight("Udaloy C1 1")
    t.box.display.edge = 1
    assert what_if(Words("fire 1 Harpoon with Scott"), t, "us")


def test_6_2_2_a_volley_adds_1_to_the_second_missile_and_2_to_the_third_and_fourth():
    t = fight("Kirov C3 1").do("fire 4 RGM-109 with Leyte Gulf")
    assert [t.modifiers("RGM-109", n).get("volley", 0) for n in range(4)] == [0, 1, 2, 2]
