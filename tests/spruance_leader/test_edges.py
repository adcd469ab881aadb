"""Each rule at the point where it begins or ceases to apply."""

import pytest
from msgspec.structs import replace

from pbem.core.errors import OrderError, Refused
from pbem.core.words import Words
from pbem.rules.spruance_leader import crews
from pbem.rules.spruance_leader.campaign import (
    objective,
    opening,
    outfit,
    prospects,
    targets,
    transit,
)
from pbem.rules.spruance_leader.components import display
from pbem.rules.spruance_leader.effects import cards
from pbem.rules.spruance_leader.encounter import (
    aftermath,
    air_raid,
    battle,
    damage,
    decks,
    defense,
    enemy_attacks,
    setup,
    sinking,
)
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.orders.conditions import CONDITIONS
from pbem.rules.spruance_leader.orders.what_if import what_if
from pbem.rules.spruance_leader.units import Harm, Squadron
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SHAKEN,
    SPRUANCE,
    UNFIT,
    Scripted,
    at_sea,
    fight,
    in_port,
)

THREAT = defense.Threat((5, 9), ())


def odds(t, question):
    return what_if(Words(question), t, "us")


def parsed(t, line):
    return GAME.language.parse(line, t.state, "us")


def offers(question):
    return {offer.text: offer for offer in question.offers()}


@pytest.mark.parametrize(
    ("stress", "status", "actions"),
    [(5, "Okay", (1, 1)), (6, "Shaken", (0, 1)), (10, "Shaken", (0, 1)), (11, "Unfit", (0, 0))],
)
def test_2_2_3_a_commander_s_actions_follow_his_stress(stress, status, actions):
    state = at_sea().set("Kinsley", stress=stress).state
    assert (state.status("Kinsley"), state.commands("Kinsley")) == (status, actions)


def test_2_2_3_an_unfit_commander_has_no_specialised_action_nor_a_command_ship_s():
    t = fight("K-454 C2").add("Belknap", 5).set("Kinsley", stress=UNFIT)
    t.state.flagship = "Belknap"
    assert (t.state.special("sub-detection"), t.state.commands_left()) == (0, 0)


def test_2_2_4_training_never_makes_a_promotion_free():
    t = at_sea().set(SCOTT, skill="Training")
    assert t.edit("ship_levels", (SCOTT, 2), xp=2).state.promotion_cost(SCOTT) == 1


@pytest.mark.parametrize(
    ("fields", "change"), [({"gone": "sunk"}, 1), ({"support": "Convoy"}, 1), ({}, -1)]
)
def test_4_1_4_3_no_stress_is_recorded_for_a_lost_ship_a_support_ship_or_below_0(fields, change):
    assert not crews.stressed(at_sea().set(SCOTT, **fields).state, SCOTT, change, "why")


@pytest.mark.parametrize(
    ("drawn", "so", "offered", "asked"),
    [
        ([12], 0, True, True),
        ([12, 13], 3, True, True),
        ([12, 13], 2, False, True),
        ([12, 13, 15], 30, False, True),
        ([16], 30, False, False),
    ],
)
def test_4_1_2_a_third_target_card_costs_3_so_and_a_red_one_ends_the_draw(
    drawn, so, offered, asked
):
    state = at_sea().state
    state.drawn, state.so = drawn, so
    question = targets.ChooseTarget(state, "us")
    assert ("another" in offers(question), not question.idle()) == (offered, asked)


@pytest.mark.parametrize("tracks", [{}, {"war": 1}])
def test_2_1_3_a_track_is_moved_from_where_it_stands(tracks):
    t = at_sea()
    t.state.tracks = dict(tracks)
    t.call(lambda t: cards.apply(t, {"war": 2}, "a card"))
    assert t.state.tracks["war"] == tracks.get("war", 0) + 2


def test_4_2_3_only_used_event_cards_bring_the_choice_of_a_shuffle():
    state = at_sea().state
    state.used = {("ship", "Udaloy")}
    assert transit.Shuffle(state, "us").moot()


@pytest.mark.parametrize(("sweeper", "risks"), [(False, 2), (True, 1)])
def test_4_1_4_4_a_route_shows_the_odds_of_mines_unless_a_sweeper_sails(sweeper, risks):
    t = in_port(17)
    if sweeper:
        t.run("outfit", "buy mine countermeasures")
    t.state.area = "Faeroes"
    assert len(offers(transit.Route(t.state, "us"))["route Norway"].odds) == risks


def test_5_4_a_target_with_criteria_in_words_fails_unless_it_is_adjusted():
    t = at_sea(22).edit("targets", 22, success="text").call(objective.attain)
    [decided] = t.saw("MissionDecided")
    assert (decided.outcome, decided.why) == ("failure", "the card's text decides it")


@pytest.mark.parametrize(("used", "shuffles"), [(["Slava"], 1), ([], 0)])
def test_6_1_2_used_cards_are_shuffled_back_only_when_the_deck_runs_short(used, shuffles):
    t = fight()
    t.state.used = {("ship", name) for name in ("Udaloy", *used)}
    t.call(lambda t: (decks.deal(t, "ship", "Udaloy"), decks.deal(t, "ship", "Slava")))
    assert (len(t.saw("Shuffled")), t["ship 1"].card != "Udaloy") == (shuffles, True)


def test_6_1_2_a_class_that_the_deck_never_held_brings_no_shuffle():
    assert not fight().call(lambda t: decks.deal(t, "ship", "Kirov")).events


def test_6_1_2_4_a_standing_order_to_fight_takes_an_encounter_with_no_reward():
    t = fight().edit("encounters", 1, reward=0)
    assert t.stands("encounter fight", setup.Decline(t.state, "us", t.box.encounters[1]))


@pytest.mark.parametrize(("bandits", "squadrons"), [(0, 1), (2, 2)])
def test_6_1_3_a_bandit_is_one_squadron_unless_the_card_says_more(bandits, squadrons):
    t = at_sea(23).edit("targets", 23, bandits=bandits).call(setup.begin_target)
    assert t.saw("RaidBegan")[0].count == squadrons


def test_6_1_5_an_encounter_has_at_least_one_turn():
    t = at_sea().edit("targets", 14, conditions={"turns": -9}).call(setup.begin_target)
    assert t.state.counter == 1


@pytest.mark.parametrize(
    ("phase", "counter", "steps"),
    [("slow", 2, ["slow", "fast"]), ("slow", 1, ["slow"]), ("fast", 2, ["fast"])],
)
def test_6_2_a_message_orders_the_steps_that_no_enemy_step_parts(phase, counter, steps):
    state = fight("Udaloy C4").state
    state.change_fight(counter=counter)
    template = battle.BeginStep(state, "us", phase).template()
    assert [line for line in template if line in ("fast", "slow")] == steps


@pytest.mark.parametrize(
    ("enemy", "phase", "hunts"),
    [("K-454 C2", "slow", True), ("K-454 C2", "fast", False), ("Udaloy C2", "slow", False)],
)
def test_6_2_2_the_usual_orders_hunt_a_submarine_at_the_speed_of_the_ship(enemy, phase, hunts):
    state = fight(enemy).state
    state.change_fight(counter=1)
    template = battle.BeginStep(state, "us", phase).template()
    assert ("  try hunt with Skids" in template) == hunts


def test_6_2_2_a_neutral_hinders_attacks_and_detection_of_submarines_only():
    t = fight("Udaloy C2 1").set("ship 1", ping=True)
    t.state.neutrals = ["C2"]
    assert "neutral" not in t.do("fire 1 Harpoon with Scott").modifiers()
    assert not {"neutral", "ping"} & t.do("detect with Spruance").modifiers().keys()


def test_6_2_2_a_helicopter_s_missile_takes_the_range_modifier_as_a_ship_s_torpedo_does():
    t = fight("Udaloy C2 1", "K-454 C1 1").embark("Skids", SCOTT, "C1", ("AGM-65",))
    assert t.do("fire at ship 1 with Skids").modifiers()["range 1"] == 2
    assert t.do("fire 1 Mk-46 at sub 1 with Scott").modifiers()["range 1"] == 2


def test_6_2_2_the_slower_partner_of_a_focus_detect_may_help_in_the_fast_step():
    t = fight("Udaloy C4", step="fast").do("detect with Spruance and Scott")
    assert t.state.turn.acted == (SPRUANCE, SCOTT)


def test_6_2_2_two_extra_actions_need_the_flagship_to_have_one():
    t = fight("Udaloy C4").lead("Kinsley").do("detect with Scott extra")
    t.refuses("detect with Spruance extra", "one ship and the flagship")


def test_6_2_2_an_order_with_no_target_keeps_the_last_across_one_that_has_none():
    t = fight("Udaloy C3 1", "Burya D3 1").do("fire 1 Harpoon at ship 2 with Scott")
    assert t.do("move away").state.turn.last == "ship 2"


def test_6_2_2_an_order_with_no_target_prefers_an_enemy_that_must_be_sunk():
    t = fight("K-454 C1 3", "Kirov C4 0").do("fire with Scott")
    assert t.state.turn.last == "ship 1"


def test_6_2_2_a_dip_is_for_the_submarine_least_known():
    t = fight("K-454 C2 1", "K-38 C2").embark("Dunker", SPRUANCE, "C2").do("dip Dunker no-mad")
    assert t.state.turn.last == "sub 2"


@pytest.mark.parametrize(
    ("effect", "order", "cause"),
    [
        ("lose-action", "detect with Scott", "damage stops Scott"),
        ("radar", "repair Scott sonar", "no such repairable damage"),
        ("", "search 1 Harpoon C D with Scott", "no search number"),
    ],
)
def test_6_2_2_what_a_ship_cannot_do(effect, order, cause):
    fight("Udaloy C4").set(SCOTT, damage=(Harm("E", effect, True),)).refuses(order, cause)


def test_6_2_2_a_redeployment_stresses_no_ship_that_is_named_where_it_stands():
    t = fight("Udaloy C4").do("redeploy screen Spruance main Leyte Gulf")
    assert (t[SPRUANCE].position, t.stress()) == (2, [1, 0, 0, 0])


def test_4_1_6_ships_named_before_sailing_take_their_positions_in_that_order():
    t = in_port().run("outfit", "form screen Spruance Leyte Gulf")
    assert (t[SPRUANCE].position, t[LEYTE].position) == (1, 2)


def test_6_2_2_what_is_offered_against_a_ship_and_a_submarine():
    t = fight("Udaloy C2 1", "K-454 D2 1").embark("Talon", SPRUANCE, "C1")
    found = offers(battle.Act(t.state, "us"))
    assert {f"fire {n} RGM-84 at ship 1 with Scott" for n in (1, 2)} < found.keys()
    assert {text for text in found if text.endswith("active")} == {
        f"detect sub 1 with {ship} active" for ship in FORCE
    }


@pytest.mark.parametrize(("cell", "revealed"), [("C3", True), ("C4", False)])
def test_6_2_3_3_an_unknown_that_pings_at_range_2_is_revealed(cell, revealed):
    unknown = next(name for name, c in fight().box.enemies.items() if c.kind == "unknown")
    t = fight(f"{unknown} {cell}").edit("enemies", unknown, movement=0)
    t.moves("sub 1", 8)
    assert bool(t.rolls("what")) == revealed


def test_6_2_4_4_a_contact_shared_at_level_0_adds_nothing():
    t = fight("Udaloy C4", "Kulakov D4")
    t.state.contacts["ship 2", SCOTT] = 0
    assert not t.acts("ship 1", 10).modifiers("missile").get("detection level")


def test_6_2_4_1_a_gun_takes_no_snap_shot():
    t = fight("Moskva C2").acts("ship 1", f"={SCOTT}", 10)
    assert (t.state.contacts, t.saw("EnemyFired")) == ({("ship 1", SCOTT): 2}, [])


def test_6_2_4_6_a_carrier_does_nothing_more_once_its_raid_has_sunk_the_last_ship():
    t = fight("Minsk C2").set(SPRUANCE, RODGERS, SCOTT, gone="sunk").set(LEYTE, hull=2)
    t.state.loaded.clear()
    t.edit("aircraft", ("YAK-38", 2), initiate=0, attack=(-9,)).acts("ship 1", 10)
    assert (t[LEYTE].gone, t.rolls("looks for")) == ("sunk", [])


def test_6_2_9_a_target_may_need_only_so_many_of_a_class_sunk():
    t = fight("Udaloy C4", "Kulakov C4", "Severomorsk C4", "Slava C4")
    t.edit("targets", 14, sink=("Udaloy",), count=2).set("ship 1", "ship 4", gone="sunk")
    assert [enemy.name for enemy in t.state.survivors()] == ["ship 2", "ship 3"]
    assert not t.set("ship 2", gone="sunk").state.survivors()


@pytest.mark.parametrize(("gone", "so"), [("sunk", 31), ("escaped", 30)])
def test_6_3_2_only_a_sinking_meets_an_encounter_s_objective(gone, so):
    t = fight("Burya C4", encounter=1).set("ship 1", gone=gone)
    for name in t.box.events:
        t.edit("events", name, closing_effects={})
    assert t.run("closing").state.so == so


@pytest.mark.parametrize(("year", "flies"), [(1988, True), (1989, False)])
def test_7_aircraft_fly_from_their_own_year(year, flies):
    t = at_sea().edit("aircraft", ("Badger", 2), year=year)
    assert air_raid.can_fly(t.state, "Badger") == flies


def test_7_2_a_raid_comes_down_the_middle_and_attacks_from_its_reach_to_range_1():
    t = at_sea()
    t.state.loaded.clear()
    t.call(lambda t: air_raid.raid(t, "Badger", 1))
    assert [event.cell for event in t.saw("RaidAdvanced")] == ["D5", "D4", "D3", "D2", "D1"]
    assert len(t.rolls("Badger")) == 4


def test_7_2_2_an_order_fires_at_the_squadron_that_it_names():
    t = fight()
    t.state.squadrons = {name: Squadron(name, "Badger", "C2") for name in ("air 1", "air 2")}
    assert t.do("fire 1 at air 2 with Scott").state.turn.last == "air 2"


def test_7_2_2_a_standing_order_fires_at_most_four_sams():
    assert GAME.language.standing("raid 9", at_sea().state, "us").policy == 4


def test_8_4_every_ship_is_back_in_port_after_a_mission():
    t = at_sea()
    t.state.fought = True
    t.run("debriefing")
    assert (t.state.afloat(), t.state.fought) == ([], False)


def test_a_card_s_effect_on_one_ship_spares_the_support_ships_and_may_fall_in_port():
    t = at_sea().set(LEYTE, support="Convoy")
    t.call(lambda t: cards.apply(t, {"ship-stress": 2}, "a card"))
    assert t.stress() == [0, 2, 0, 0]
    t = at_sea().set(*FORCE, position=0)
    t.call(lambda t: cards.apply(t, {"ship-stress": 2}, "a card"))
    assert t.stress() == [2, 0, 0, 0]


def test_2_2_1_a_ship_of_both_theatres_serves_in_either():
    card = at_sea().edit("ships", SCOTT, theatre="Both").box.ships[SCOTT]
    assert card.serves_in("Pacific")


def test_2_2_4_timely_sets_the_first_die_against_aircraft_and_is_no_modifier():
    t = fight().set(SCOTT, skill="Timely")
    t.state.squadrons = {"air 1": Squadron("air 1", "Badger", "C3")}
    first = t.do("fire 2 with Scott skill", 7).rolls()[0]
    assert (first.value, "Timely" in t.modifiers()) == (10, False)


def test_4_1_5_2_a_card_s_text_can_be_applied_though_no_commander_is_fit():
    t = in_port().set("Kinsley", stress=UNFIT).run("outfit", "adjust so +1")
    assert t.state.so == 31


def test_4_1_4_4_the_usual_outfit_buys_the_sweeper_before_the_free_ammunition_ship():
    t = in_port().edit("targets", 14, success="mines")
    t.edit("commanders", ("Kinsley", 3), special={"supply-ship": 1}).run("outfit")
    assert [event.kind for event in t.saw("SupportJoined")] == [
        "Mine Countermeasures",
        "Ammunition",
    ]


def test_4_1_what_the_lines_of_the_outfit_use_up():
    found = offers(outfit.Outfit(in_port(options=["training-focus"]).state, "us"))
    assert "focus of Scott" in [use.what for use in found["focus Scott asw"].uses]
    [spare] = [use for use in found["form port Scott"].uses if use.what == "ships to spare"]
    assert spare.stock == len(FORCE) - 1
    assert found["arm Skids 2 Mk-46"].units == ("Skids",)


def test_4_1_9_ordnance_is_offered_with_its_odds_at_level_1_from_its_longest_range():
    t = in_port()
    offer = offers(outfit.Outfit(t.state, "us"))["arm Scott 2 Mk-46"]
    [asked] = odds(t, "fire 2 Mk-46 at Victor-II with Scott level 1 range 1")
    assert [(o.subject, o.chances) for o in offer.odds] == [("Victor-II at range 1", asked.chances)]


def test_6_1_1_a_ship_is_offered_only_the_forces_that_it_is_not_in():
    found = offers(setup.Deploy(at_sea().state, "us"))
    assert [text for text in found if SCOTT in text or "none" in text] == [
        "deploy none",
        "deploy protected Scott",
    ]


def test_6_1_2_2_used_unknown_counters_are_not_shuffled_back():
    t = fight()
    t.state.used = {("unknown", name) for name in t.box.enemies}
    assert not t.call(lambda t: decks.deal(t, "unknown")).events


@pytest.mark.parametrize(
    ("phase", "played", "leaves", "ahead"),
    [("fast", 0, False, False), ("fast", 1, True, False), ("slow", 0, True, True)],
)
def test_6_2_9_the_choice_to_disengage_comes_before_each_fast_step_but_the_first(
    phase, played, leaves, ahead
):
    state = fight("Udaloy C4").state
    state.change_fight(played=played)
    question = battle.BeginStep(state, "us", phase)
    assert ("if clear: disengage" in question.template()) == leaves
    assert ("next turn's Fast" in question.prompt()) == ahead


def test_6_2_9_there_is_no_disengaging_before_a_slow_step():
    state = fight("Udaloy C4").state
    state.change_fight(played=1)
    assert "disengage" not in offers(battle.BeginStep(state, "us", "slow"))


def test_6_2_2_an_order_for_a_weapon_is_explained_by_a_ship_that_has_it():
    t = fight("Udaloy C4 1").set(SCOTT, stress=UNFIT)
    t.state.loaded = {(SCOTT, "RGM-84"): 2}
    t.refuses("fire Harpoon", "Scott is Unfit")


def test_6_2_2_a_search_for_a_needed_ship_is_recorded_by_its_sectors():
    [acted] = fight("Udaloy C4").do("search 1 with Spruance needed").saw("Acted")
    assert acted.line == "search 1 RGM-109 B C with Spruance"


def test_6_2_2_a_repair_names_its_damage_once():
    assert parsed(at_sea(), "repair Scott radar").line == "repair radar with Scott"


@pytest.mark.parametrize(("cell", "order"), [("", "launch"), ("TF", "land")])
def test_6_2_2_a_launch_or_a_landing_leaves_none_of_the_helicopter_s_other_offers(cell, order):
    found = offers(battle.Act(fight("K-454 C2").embark("Skids", SCOTT, cell).state, "us"))
    [offer] = [offer for text, offer in found.items() if text.startswith(order) and offer.units]
    assert [use.amount for use in offer.uses if use.what == "actions of Skids"] == [4]


def test_6_2_2_a_launch_may_be_a_helicopter_s_fourth_action():
    t = fight("K-454 C2")
    t.state.change_turn(flying=("Skids",) * 3)
    assert t.do("launch Skids")["Skids"].cell == "TF"


def test_6_2_2_a_ship_that_has_acted_is_offered_an_extra_repair():
    t = fight("Udaloy C4").set(SCOTT, damage=(Harm("E", "radar", True),))
    t.state.change_turn(acted=(SCOTT,))
    assert "repair with Scott extra" in offers(battle.Act(t.state, "us"))


def test_6_2_2_the_odds_of_a_helicopter_in_the_air_are_from_where_it_is():
    t = fight("K-454 C2 1").embark("Skids", SCOTT, "C1")
    with pytest.raises(OrderError, match="at range 1"):
        odds(t, "fire at sub 1 with Skids")


def test_6_2_2_a_helicopter_whose_ship_is_in_port_is_not_at_sea():
    assert not at_sea().set(SCOTT, position=0).state.embarked()


def test_6_2_4_5_a_slow_ship_loses_its_action_in_the_slow_step():
    t = fight("Udaloy C4").set(SCOTT, damage=(Harm("A", "lose-action", False),))
    assert not t.call(lambda t: damage.open_phase(t, "fast", 5)).saw("ActionLost")
    assert t.call(lambda t: damage.open_phase(t, "slow", 5)).saw("ActionLost")


def test_6_2_4_5_a_range_with_no_attack_numbers_is_no_weapon():
    t = fight("Moskva C4").edit("enemies", "Moskva", missile_range=(1, 5))
    assert enemy_attacks.weapon_for(t.state, t["ship 1"], SCOTT) == ""


def test_6_2_4_6_a_carrier_s_raid_leaves_the_turn_s_damage_to_be_avenged():
    t = fight("Minsk C2")
    t.state.change_turn(bloodied=True)
    assert t.call(lambda t: air_raid.raid(t, "YAK-38", 1, "C2")).state.turn.bloodied


def test_6_3_5_no_xp_is_not_recorded():
    assert not at_sea().call(lambda t: crews.learn(t, SCOTT, 0, "nothing")).events


def test_10_1_a_random_ship_on_loan_is_any_frigate():
    t = in_port(options=["random-ships"]).run("outfit", "recruit on-loan")
    assert [event.skill for event in t.saw("ShipBought")] == ["On Loan"]


@pytest.mark.parametrize(
    ("condition", "holds"), [("shaken", True), ("shaken 2", False), ("shaken Truett", True)]
)
def test_a_condition_counts_the_ships_at_sea_unless_it_names_one(condition, holds):
    t = fight("Udaloy C4").add("Truett").set(SCOTT, "Truett", stress=SHAKEN)
    word, _, rest = condition.partition(" ")
    assert CONDITIONS[word](Words(rest), t.state, "us")(battle.Act(t.state, "us")) == holds


def test_a_number_in_an_order_may_be_99_and_an_unknown_word_is_not_taken_for_an_amount():
    assert parsed(at_sea(), "arm Scott 99 Harpoon").number == 99
    with pytest.raises(OrderError, match="cannot read 'lots'"):
        parsed(at_sea(), "adjust so lots")


def test_help_gives_each_keyword_of_an_action_once():
    state = at_sea().state
    assert [*GAME.language.forms("repair", state), *GAME.language.forms("buoy", state)] == [
        "repair SHIP [DAMAGE] [extra] [bonus] [skill]",
        "buoy HELICOPTER [deep] [no-mad]",
    ]


@pytest.mark.parametrize(("spent", "means"), [(0, ("commander",)), (4, ())])
def test_6_2_2_the_commander_defends_only_with_an_action_left(spent, means):
    t = fight("K-454 C2").lead("Ewen")
    t.state.loaded.clear()
    t.state.change_turn(commands=spent)
    assert defense.Defend(t.state, "us", SCOTT, "torpedo", "sub 1", THREAT).means == means


def test_6_2_2_the_commander_s_defense_costs_an_action():
    t = fight("K-454 C2").lead("Ewen")
    t.call(lambda t: defense.defend(t, SCOTT, "torpedo", "sub 1", THREAT), "defend commander")
    assert t.state.turn.commands == 1


def test_6_2_2_a_hunt_leaves_none_of_the_helicopter_s_other_offers():
    t = fight("K-454 C2 1").embark("Skids", SCOTT, "C2")
    uses = offers(battle.Act(t.state, "us"))["hunt sub 1 with Skids"].uses
    assert [use.amount for use in uses if use.what == "actions of Skids"] == [4]


def test_6_2_2_a_ship_with_no_gun_fires_none():
    fight("Udaloy C1 1").edit("ships", SCOTT, gun=()).refuses(
        "fire gun with Scott", "nothing to do"
    )


@pytest.mark.parametrize(
    ("order", "line"), [("detect needed", "needed"), ("detect ship 1 needed", "ship 1")]
)
def test_6_2_2_needed_is_kept_only_while_no_enemy_is_chosen(order, line):
    assert parsed(fight("Udaloy C4"), order).line == f"detect {line}"


@pytest.mark.parametrize(("stress", "sails"), [(10, True), (11, False)])
def test_4_1_3_with_no_so_for_rest_a_commander_sails_up_to_shaken(stress, sails):
    t = in_port().set("Kinsley", stress=stress)
    t.state.so = 0
    assert outfit.has_commander(t.state) == sails


def test_4_1_3_rest_that_makes_the_only_ships_fit_gives_them_a_flagship():
    t = at_sea().set(*FORCE, position=0, stress=UNFIT).call(outfit.assemble)
    question = outfit.Outfit(t.state, "us")
    assert question.after(question.add(parsed(t, "r&r"), ())).flagship in FORCE


def test_4_1_2_tlams_are_offered_with_odds_only_against_a_land_target():
    assert not offers(outfit.Outfit(in_port().state, "us"))["arm Spruance 2 TLAM"].odds


def test_10_1_each_type_of_random_ship_is_offered():
    found = offers(outfit.Outfit(in_port(options=["random-ships"]).state, "us"))
    assert "recruit frigate" in found


def test_2_2_5_a_swap_is_offered_with_what_it_does():
    found = offers(opening.Opening(at_sea().state, "us"))
    assert found["swap Scott Spruance"].remark.startswith("Scott goes down a level")


@pytest.mark.parametrize(("year", "there"), [(1988, True), (1989, False)])
def test_2_1_4_an_enemy_card_serves_from_its_own_year(year, there):
    box = at_sea().edit("enemies", "Slava", year=year).box
    assert ("Slava" in [card.name for card in box.navy()]) == there


@pytest.mark.parametrize(
    ("encounter", "leave"), [(1, "# or: disengage"), (0, "if clear: disengage")]
)
def test_6_2_9_the_usual_orders_leave_a_target_only_when_it_is_clear(encounter, leave):
    state = fight("Burya C4", encounter=encounter).state
    assert leave in battle.BeginStep(state, "us", "slow").template()


def test_7_2_5_a_raid_launched_at_range_1_stays_there_for_a_turn():
    t = fight("Minsk C1").call(lambda t: air_raid.raid(t, "YAK-38", 1, "C1"))
    assert [event.cell for event in t.saw("RaidAdvanced")] == ["C1"]


def test_a_word_that_two_names_share_names_neither():
    with pytest.raises(OrderError, match="cannot read"):
        parsed(Scripted("northwest-pacific"), "detect Admiral")
    assert parsed(at_sea(), "detect with Gulf").unit == LEYTE


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("shaken Spruance", False),
        ("shaken Scott", True),
        ("shaken 1", True),
        ("detected ship 1", False),
        ("detected ship 2 1", True),
        ("detected", True),
    ],
)
def test_a_condition_is_about_the_unit_named_or_else_the_enemy_last_named(condition, holds):
    t = fight("Udaloy C4", "Slava C3 1").set(SCOTT, stress=SHAKEN)
    t.state.change_turn(last="ship 2")
    word, _, rest = condition.partition(" ")
    assert CONDITIONS[word](Words(rest), t.state, "us")(battle.Act(t.state, "us")) == holds


def test_2_1_2_a_campaign_has_only_its_own_lengths():
    with pytest.raises(Refused, match="has only these lengths"):
        Scripted(length="endless")


def test_5_3_cards_under_the_deck_come_up_in_order():
    t = at_sea()
    t.state.forces, t.state.under = [t.state.area], [2, 1]
    t.state.used = {("encounter", str(n)) for n in t.box.encounters if n > 2}
    assert not t.run("area").rolls("an encounter card")
    assert t.saw("ActivityChecked")[0].card == 2


def test_6_2_2_only_a_focus_detect_names_two_ships():
    with pytest.raises(OrderError, match="cannot share this order"):
        parsed(at_sea(), "fire with Scott and Spruance")


def test_6_2_2_a_landing_is_offered_with_its_cost_to_the_ship():
    found = offers(battle.Act(fight("K-454 C2").embark("Skids", SCOTT, "TF").state, "us"))
    assert found["land with Skids"].remark == "takes Scott's action"


@pytest.mark.parametrize(
    ("enemy", "asked", "level"),
    [("Udaloy C3", "", 0), ("Udaloy C3 0", "level 2", 2)],
)
def test_6_2_2_the_odds_of_a_look_take_the_level_as_it_is_unless_told(enemy, asked, level):
    told = odds(fight(enemy), f"detect ship 1 with Scott {asked}")
    assert told == odds(fight(f"Udaloy C3 {level}"), "detect ship 1 with Scott")


def test_6_2_2_a_helicopter_with_no_radar_is_told_how_it_finds_submarines():
    fight("K-454 C2").embark("Skids", SCOTT, "C2").refuses("detect with Skids", "with `hunt`")
    fight("K-454 C2").add("Iowa", 5).refuses(
        "detect with Iowa", r"no passive sensor \(rule 6.2.2\)$"
    )


def test_one_round_can_be_added_by_hand():
    t = fight("Udaloy C4").run("slow", "adjust Harpoon +1 Scott")
    assert [event.count for event in t.saw("Reloaded")] == [1]


@pytest.mark.parametrize(("target", "asked"), [(13, False), (17, True)])
def test_5_1_the_route_is_asked_for_only_where_it_forks(target, asked):
    t = at_sea(target)
    t.state.area = "UK"
    assert transit.Route(t.state, "us").idle() != asked


def test_6_2_2_a_helicopter_whose_ship_has_acted_is_offered_an_extra_launch():
    t = fight("K-454 C2")
    t.state.change_turn(acted=(SCOTT,))
    assert "launch Skids with 2 Mk-46 extra" in offers(battle.Act(t.state, "us"))


def test_6_2_2_the_odds_of_a_helicopter_suppose_that_it_has_the_weapon_aboard():
    t = fight("K-454 C2 1").embark("Skids", SCOTT, load=())
    assert odds(t, "fire 2 Mk-46 at sub 1 with Skids")


def test_4_1_2_against_a_land_target_only_tlams_have_the_odds_of_the_strike():
    found = offers(outfit.Outfit(in_port(17).state, "us"))
    subjects = [found[f"arm Spruance 2 {name}"].odds[0].subject for name in ("TLAM", "RGM-84")]
    assert subjects == ["target 17", "Nanuchka at range 4"]


def test_6_2_4_5_with_no_counter_left_in_the_cup_a_hit_does_nothing():
    t = fight("Udaloy C4")
    t.box.damage.clear()
    assert not t.call(lambda t: damage.suffer(t, SCOTT, "missile", 1, "ship 1")).events


def test_6_2_4_5_only_a_sunk_ship_leaves_a_crew_to_rescue():
    t = fight("Udaloy C4").call(lambda t: sinking.lose(t, RODGERS, "recalled"))
    assert not t.state.unrescued


def test_6_3_an_escape_from_a_random_encounter_fails_the_mission_once():
    t = fight("Udaloy C4", encounter=1).set("ship 1", gone="escaped").run("closing")
    assert [event.why for event in t.saw("MissionDecided")] == ["a critical enemy survived"]


@pytest.mark.parametrize(
    ("enemy", "name", "cell"), [("Udaloy", "ship 1", "C3"), ("K-454", "sub 1", "C4")]
)
def test_6_2_3_2_ships_and_submarines_move_by_their_own_columns(enemy, name, cell):
    t = fight(f"{enemy} C4")
    for row in (chart := t.box.display.charts["movement"]):
        chart[row] = chart[row] | {"surface": "close-1", "sub": "hold"}
    assert t.moves(name).cell == cell


@pytest.mark.parametrize(("ship", "lost"), [(LEYTE, 1), (SCOTT, 0)])
def test_6_2_4_5_a_fast_ship_loses_its_action_in_the_fast_step(ship, lost):
    t = fight("Udaloy C4").set(ship, damage=(Harm("E", "lose-action", True),))
    assert len(t.call(lambda t: damage.open_phase(t, "fast", 5)).saw("ActionLost")) == lost


@pytest.mark.parametrize(("points", "moot"), [(0, True), (1, False)])
def test_6_3_with_no_bonus_experience_nobody_is_asked_to_award_it(points, moot):
    assert aftermath.Award(fight().state, "us", points).moot() == moot


def test_6_3_6_a_promotion_may_cost_a_single_point():
    t = at_sea().edit("ship_levels", (SCOTT, 2), xp=1).set(SCOTT, xp=1).call(crews.promote)
    assert (t[SCOTT].level, t[SCOTT].xp) == (3, 0)


def test_5_4_a_land_target_needs_all_its_hits_at_first():
    assert at_sea().edit("targets", 14, hits=5).state.hits_needed(14) == 5


def test_2_1_3_a_track_that_has_not_moved_shows_its_first_value():
    t = at_sea()
    t.box.campaign, t.state.tracks = replace(t.box.campaign, activity=(0, 1, 2)), {}
    assert t.state.track("activity") == 0


def test_a_card_that_falls_on_no_one_ship_draws_none():
    assert not at_sea().call(lambda t: cards.apply(t, {"so": 1}, "a card")).rolls()


def test_6_2_2_a_ship_that_has_acted_is_offered_an_extra_landing():
    t = fight("K-454 C2").embark("Skids", SCOTT, display.FORCE).do("detect with Scott")
    assert "land with Skids extra" in offers(battle.Act(t.state, "us"))


def test_6_2_2_a_launch_is_told_that_it_needs_its_ship_s_action():
    t = fight("K-454 C2").do("detect with Scott")
    t.refuses("launch Skids", "Skids needs it to launch")


@pytest.mark.parametrize(
    ("enemies", "target"),
    [
        (("Udaloy C2 0", "Udaloy C2"), "ship 2"),
        (("Udaloy C2", "Udaloy C2 0"), "ship 1"),
        (("Udaloy C2 2", "Udaloy C2 1"), "ship 2"),
        (("K-454 C2", "Udaloy C2"), "ship 1"),
    ],
)
def test_6_2_2_a_look_with_no_target_is_for_the_least_known_enemy_that_must_be_sunk(
    enemies, target
):
    assert fight(*enemies).do("detect with Spruance").state.turn.last == target


def test_6_2_2_a_ship_that_has_acted_is_offered_an_extra_search():
    t = fight("Udaloy C4").do("detect with Leyte Gulf")
    found = offers(battle.Act(t.state, "us"))
    assert any(text.startswith("search") and text.endswith("Leyte Gulf extra") for text in found)


def test_4_1_2_a_target_at_sea_needs_no_tlam_to_be_worth_choosing():
    t = at_sea().set(*FORCE, gone="sunk")
    assert prospects.chance(t.state, 14) > 0


def test_5_2_a_route_never_leads_to_an_area_that_is_no_closer():
    t = at_sea(17)
    left = t.box.distances(t.box.sites[17])
    route = transit.Route(t.state, "us")
    assert {left[area] - left[to] for area in left for to in route.onward(area)} == {1}
