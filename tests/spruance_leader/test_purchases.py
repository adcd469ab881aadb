"""The limits of buying, fitting out and the voyage (2.2, 4, 5, 8)."""

import pytest
from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.rules.spruance_leader.campaign import ordnance, outfit, prospects
from pbem.rules.spruance_leader.units import Commander, Harm, Ship
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SPRUANCE,
    UNFIT,
    Scripted,
    at_sea,
    in_port,
)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("buy Truett; buy Truett", "yours already"),
        ("buy Truett; buy Stark; buy Skids; buy Skids", "Skids is yours already"),
        ("buy Truett; buy Skids; buy Sprayer", "no free deck"),
        ("buy Stark; buy Skids for Truett", "not in your group"),
        ("commander Ewen; commander Ewen", "yours already"),
        ("buy ammunition", "for one mission"),
        ("buy Truett; skill On Loan for Truett", "comes with its frigate"),
        ("buy Truett; swap Truett Truett", "takes two ships"),
        ("buy Truett newbie; buy Stark; swap Truett Stark", "no level below Newbie"),
        ("buy Truett; focus Truett asw", "no training focus"),
        ("recruit", "not drawn at random"),
    ],
)
def test_2_2_an_opening_that_cannot_be(lines, cause):
    t = Scripted()
    t.rejects("opening", *lines.split("; "), cause=cause)
    assert (t.state.so, t.state.ships) == (80, {})


@pytest.mark.parametrize("line", ["promote Stark", "swap Truett Stark"])
def test_2_2_5_no_level_is_above_warrior(line):
    t = Scripted()
    t.box.campaign = replace(t.box.campaign, slots=(0, 1, 0, 0, 0, 1))
    t.rejects("opening", "buy Stark", "buy Truett", line, cause="highest level|above Warrior")


def test_2_2_cards_of_the_campaigns_own_year_can_be_bought():
    t = Scripted("south-atlantic")  # 1984
    t.rejects("opening", "buy Iowa", "buy Pioneer", cause="dates from 1986")
    assert t.run("opening", "buy Iowa", "buy Stark", "buy Talon")["Talon"].host == "Stark"


def test_2_1_2_the_last_so_can_be_spent():
    assert in_port().run("outfit", "arm Scott 30 Harpoon").state.so == 0


def test_2_2_an_opening_with_no_ship_or_no_commander_is_completed():
    assert Scripted().run("opening", "buy Truett").state.officers() == ["Kinsley"]
    t = Scripted().run("opening", "commander Ewen")
    assert [t.box.ships[name].type for name in t.state.ships] == [
        "cruiser",
        *["destroyer"] * 2,
        "frigate",
    ]


def test_10_1_a_draw_that_an_earlier_one_made_impossible_is_passed_over():
    t = in_port(options=["random-ships"]).run("outfit", "recruit frigate", "recruit frigate")
    assert (len(t.saw("ShipBought")), len(t.saw("Skipped")), t.state.stage) == (1, 1, "outfit")
    t.rejects("outfit", "recruit", cause="no such ship")
    in_port(options=["random-ships"]).rejects("outfit", "recruit green", cause="no Green level")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("buy Stark", "Stark is sunk"),
        ("skill Brave for Stark", "not in your group"),
        ("form main Stark", "not in your group"),
        ("commander Marlow", "not one of your commanders"),
        ("commander Reyes", "not one of your commanders"),
        ("commander Ewen", "Ewen is Unfit"),
        ("form port Leyte Spruance Rodgers Scott", "flagship must be"),
        ("form port Scott; arm Skids 1 Mk-46", "not in the task force"),
        ("arm Scott", "no weapon is named"),
        ("arm Skids 1 Nixie", "cannot carry"),
        ("; ".join(["buy ammunition"] * 5), "Protected Force is full"),
        ("commander Okafor; arm Scott 1 Harpoon; commander Kinsley", "brings free"),
        ("commander Okafor; buy ammunition; commander Kinsley", "brings free"),
    ],
)
def test_4_1_an_outfit_that_cannot_be(lines, cause):
    t = in_port().add("Stark", rounds=0).set("Stark", gone="sunk")
    t.state.commanders |= {
        "Ewen": Commander("Ewen", stress=UNFIT),
        "Okafor": Commander("Okafor", 5),
        "Reyes": Commander("Reyes", gone="killed"),
    }
    t.rejects("outfit", *lines.split("; "), cause=cause)
    assert (t.state.so, t.events) == (30, [])


def test_4_1_4_a_new_ship_sails_and_a_lost_helicopter_frees_its_deck():
    t = in_port().set("Skids", gone="shot down")
    t.run("outfit", "buy Truett", "buy Sprayer for Scott")
    assert (t["Truett"].position, t.state.task_force()[-2:]) == (5, ["Truett", "Sprayer"])


def test_2_2_2_a_lost_helicopter_cannot_be_bought_again():
    t = in_port().set("Skids", gone="shot down")
    t.rejects("outfit", "buy Skids for Scott", cause="Skids is shot down")


def test_4_1_5_1_an_unfit_ship_can_be_named_for_port():
    assert not in_port().set(SCOTT, stress=UNFIT).run("outfit", "form port Scott")[SCOTT].position


def test_6_2_2_the_commander_brings_one_free_ship_and_it_is_for_ammunition():
    t = in_port().lead("Okafor")
    t.run("outfit", "buy mine countermeasures", "buy ammunition", "buy ammunition")
    assert [(ship.name, ship.so) for ship in t.saw("SupportJoined")] == [
        ("Mine Countermeasures 1", 3),
        ("Ammunition 1", 0),
        ("Ammunition 2", 4),
    ]


def test_6_2_2_free_ordnance_is_shared_by_all_lines():
    lines = ("arm Scott 4 Harpoon", "commander Okafor", "arm Leyte 1 Harpoon 2 TASM")
    assert [each.so for each in in_port().lead("Okafor").run("outfit", *lines).saw("Armed")] == [
        0,
        0,
        3,
    ]


def test_2_2_4_supply_contact_gives_a_ship_its_2_so_once():
    t = in_port().set(SCOTT, skill="Supply Contact")
    t.run("outfit", "arm Leyte 4 SM-2", "arm Leyte 4 SM-2", "arm Scott 4 SM-2")
    assert [each.so for each in t.saw("Armed")] == [1, 3, 1]


def test_4_1_1_each_mission_renews_what_can_be_had_once():
    t = in_port().lead("Okafor").run("outfit", "r&r", "buy Truett", "arm Scott 6 Harpoon")
    t.run("debriefing").run("mission", "=target 29", until="outfit")
    t.rejects("outfit", "promote Truett", cause="as a unit joins")
    t.run("outfit", "r&r", "buy Stark", "arm Scott 6 Harpoon")
    assert t.state.so == 30 - 10 - 11 + 22 - 10 - 12


def test_4_1_3_a_commander_who_is_unfit_after_priority_rest_gives_up_the_command():
    t = in_port().set("Kinsley", stress=UNFIT + 5)
    t.state.commanders["Ewen"] = Commander("Ewen", 5)
    t.run("outfit", "r&r")
    assert (t.state.commander, t.state.flagship) == ("Ewen", LEYTE)


def test_4_1_5_2_with_no_commander_to_be_had_nothing_is_bought_and_the_mission_fails():
    t = in_port().set("Kinsley", stress=UNFIT + 5).run("outfit")
    assert (t.asked, t.saw("MissionDecided")[0].why) == ([], "no commander is fit to sail")


def test_4_1_3_priority_rest_at_its_exact_price_saves_a_mission_once():
    t = in_port().set("Kinsley", stress=UNFIT)
    t.state.so = 10
    assert outfit.has_commander(t.state)
    t.state.limits.add("rest")
    assert not outfit.has_commander(t.state)


def test_4_1_5_1_a_force_too_worn_for_priority_rest_fails_and_keeps_its_so():
    t = in_port().set(*FORCE, stress=UNFIT + 2).run("assembly").run("outfit")
    assert (t.saw("MissionDecided")[0].why, t.state.so) == ("no ship is fit to sail", 30)


def test_4_1_5_a_ship_sails_where_it_last_sailed_unless_that_was_protected():
    t = in_port().set(*FORCE, position=0).set(LEYTE, station=6).set(SPRUANCE, station=5)
    assert [t.call(outfit.assemble)[name].position for name in FORCE] == [1, 5, 3, 4]


def test_4_1_2_with_no_card_to_draw_a_kept_target_is_attacked_or_the_force_rests():
    t = at_sea()
    t.state.deck.clear()
    assert t.run("mission").saw("MissionDecided")[0].why == "no target is left"
    t.state.kept = {17: 1}
    t.run("mission").rejects("target", "another", cause="no further card")
    assert t.run("target").state.target == 17


def test_4_1_2_only_a_face_up_target_and_a_third_card_that_is_paid_for():
    t = at_sea()
    t.rejects("target", "=target 29", "attack 13", cause="not face up")
    t.state.so = 2
    t.rejects("target", "=target 13", "another", cause="costs 3 SO")


def test_13_a_campaigns_notes_and_an_improvement_act_as_each_mission_begins():
    t = at_sea().edit("targets", 15, improvement_effects={"stress": 1})
    t.box.campaign, t.state.kept = replace(t.box.campaign, rules={"so": 5}), {15: 0}
    assert (t.run("mission").state.so, t.stress()) == (30 + 22 + 5 - 4, [1] * 4)


def test_4_2_2_a_roll_that_no_area_has_places_no_force():
    t = in_port().edit("areas", "North-Sea", rolls=()).run("outfit").run("sailing", 1, 2, 1)
    assert t.state.forces == ["Faeroes"]


def test_5_4_a_target_in_the_starting_area_needs_no_voyage():
    assert at_sea().run("sailing").state.stage == "area"


@pytest.mark.parametrize(("die", "stress"), [(9, 0), (10, 1)])
def test_4_1_4_4_a_mine_draws_one_torpedo_face_and_what_can_be_is_mended(die, stress):
    t = at_sea(17)
    t.state.area = "Faeroes"
    t.run("transit", die, *(("=Scott", "=1 stress, disabled") if stress else ()))
    assert (t[SCOTT].stress, t[SCOTT].damage) == (stress, ())


def test_4_1_4_4_a_mine_that_sinks_the_last_ship_ends_the_mission():
    t = at_sea(17).set(SPRUANCE, RODGERS, SCOTT, position=0)
    t.state.area = "Faeroes"
    assert not t.run("transit", 10, "=destroyed").rolls("air attack")
    assert (t.state.unrescued, t.run("area").state.stage) == ([], "debriefing")
    assert t.state.outcome == "failure"


def test_5_3_a_used_encounter_card_waits_until_all_are_used():
    t = at_sea()
    t.state.forces = [t.state.area] * 2
    t.state.used = {("encounter", str(n)) for n in range(1, 15)}
    assert t.run("area", 4).saw("FightBegan")[0].encounter == 15
    assert len(t.state.present("ship")) == 2  # 4 + 2 is Low
    assert t.run("area").rolls("encounter card")[0].sides == 15


def supplied(area="Greenland-Sea", fought=False, forces=0):
    t = at_sea().set(SCOTT, position=6, station=6)
    t.state.ships["Ammunition 1"] = Ship("Ammunition 1", support="Ammunition", position=9)
    t.state.area, t.state.fought, t.state.forces = area, fought, [area] * forces
    return t


@pytest.mark.parametrize(
    ("fought", "forces", "asked"), [(True, 0, True), (False, 0, False), (True, 1, False)]
)
def test_4_1_4_3_on_the_way_resupply_follows_an_areas_last_fight(fought, forces, asked):
    t = supplied("Faeroes", fought, forces).run("area")
    assert ("resupply" in t.asked, t.state.fought) == (asked, bool(forces))


def test_4_1_4_3_a_helicopter_is_resupplied_with_its_ship_and_nothing_is_free():
    t = supplied().lead("Okafor").run("area", "resupply Skids 2 Mk-46")
    assert (t.state.rounds("Skids", "Mk-46"), t.state.so, t[SCOTT].stress) == (6, 29, 0)
    t = supplied().embark("Sprayer", LEYTE)
    t.rejects("area", "resupply Sprayer 2 Mk-46", cause="not in the Protected")


@pytest.mark.parametrize(("ship", "forces"), [(SCOTT, 1), (LEYTE, 0)])
def test_6_2_2_resupply_that_needs_the_commander_costs_1_stress(ship, forces):
    t = supplied("Faeroes", True, forces).lead("Okafor")
    assert t.run("area", f"resupply {ship} 1 Harpoon 1 SM-2")[ship].stress == 1


def test_4_1_4_3_a_standard_resupply_is_for_protected_ships_only():
    t = supplied()
    t.state.loaded.clear()
    assert {each.unit for each in t.run("area", "resupply standard").saw("Armed")} == {
        SCOTT,
        "Skids",
    }


@pytest.mark.parametrize(("success", "outcome"), [("arrive", "success"), ("text", "failure")])
def test_5_4_arriving_is_enough_unless_a_text_decides(success, outcome):
    t = at_sea(22).edit("targets", 22, success=success)
    assert t.run("objective").state.outcome == outcome


def test_6_3_5_1_an_objective_earns_xp_and_promotion_outside_the_protected_force():
    t = at_sea(22).edit("targets", 22, success="arrive").set(SCOTT, position=6).set(LEYTE, xp=5)
    assert (t.run("objective").xp(*FORCE, "Kinsley"), t[LEYTE].level) == ([0, 1, 1, 0, 1], 3)


def test_4_1_2_a_disabled_ship_fires_no_tlam():
    t = at_sea(17).set(SPRUANCE, damage=(Harm("G", "disabled", False),))
    t.state.loaded = {(SPRUANCE, "TLAM"): 3, (LEYTE, "TLAM"): 2}
    t.rejects("objective", "strike with Spruance", cause="can fire 0")
    assert len(t.run("objective", "strike with Leyte").rolls()) == 2


def test_8_1_a_land_target_is_kept_if_unreached_and_discarded_once_destroyed():
    t = at_sea(17)
    t.state.outcome = "failure"
    assert t.run("debriefing").state.kept == {17: 0}
    t.state.outcome = "success"
    assert t.run("debriefing").state.kept == {}


def test_8_2_a_success_moves_the_war_track_on_from_where_it_stands():
    t = at_sea(16)
    t.state.outcome, t.state.tracks = "success", {"war": 1}
    assert t.run("debriefing").state.tracks == {"war": 1 + 2, "task_force": 1}


@pytest.mark.parametrize("wear", [{"hull": 1}, {"damage": (Harm("H", "degraded", False),)}])
def test_8_3_a_ship_in_port_mends_either_kind_of_damage(wear):
    ship = at_sea().add("Truett").set("Truett", **wear).run("debriefing")["Truett"]
    assert (ship.hull, ship.damage) == (0, ())


def test_8_3_a_commander_who_took_over_at_sea_does_not_rest():
    assert at_sea().lead("Ewen").set("Ewen", stress=5).run("debriefing")["Ewen"].stress == 5


def test_8_4_a_mission_leaves_nothing_at_sea():
    state = (t := supplied(fought=True, forces=1)).state
    state.fired = {(SCOTT, "ASROC"): 1}
    t.run("debriefing")
    assert not any((state.fired, state.forces, state.area, state.fought, state.afloat()))


@pytest.mark.parametrize(("target", "weapon"), [(14, "RGM-84"), (15, "Mk-46"), (17, "TLAM")])
def test_a_standard_load_begins_with_what_the_target_needs(target, weapon):
    loads = ordnance.standard(in_port(target).state)
    assert next(iter(loads.values()))[0][0] == weapon


def test_a_standard_load_has_torpedoes_for_the_helicopter_and_three_of_four_ships():
    t = in_port(15)
    t.state.so = 200
    hunters = [
        unit
        for unit, load in ordnance.standard(t.state).items()
        if any(t.box.ordnance[weapon].against == "sub" for weapon, _ in load)
    ]
    assert hunters == ["Skids", LEYTE, SPRUANCE, RODGERS]


def test_a_standard_load_can_be_for_the_ships_named():
    t = in_port().run("outfit", "arm standard Scott")
    assert {unit for unit, _ in t.state.loaded} == {SCOTT}


def test_a_target_is_worth_its_vp_the_war_track_and_the_so_at_stake():
    state = at_sea().state  # with three missions to come
    worths = [prospects.worth(state, number) for number in (14, 28, 15, 22)]
    gains = [6, 8 + 1, 6 + 0.2 * 4 * 3, 4]
    penalties = [0, 0, 0, 0.2 * 3]
    assert worths == pytest.approx(
        [0.9 * g - 0.1 * p for g, p in zip(gains, penalties, strict=True)]
    )


@pytest.mark.parametrize(
    ("table", "missing", "cause"),
    [
        ("ship_levels", [(SCOTT, 5)], "Scott needs 6 rows"),
        ("commanders", [("Ewen", 0)], "Ewen needs 6 rows"),
        ("aircraft", [("Badger", 1)], "Badger needs 2 rows"),
        ("areas", ["Norway", "Norwegian-Sea"], "target 16 cannot be reached"),
        ("events", [], "events needs at least one"),
        ("encounters", [], "encounters needs at least one"),
        ("sensors", [], "sensor_cards needs at least one"),
    ],
)
def test_2_1_a_box_with_cards_missing_is_refused(table, missing, cause):
    box = Scripted().box
    cards = getattr(box, table)
    for key in missing or list(cards):
        del cards[key]
    box.sites = {number: area for number, area in box.sites.items() if area in box.areas}
    with pytest.raises(Refused, match=cause):
        box.check()


def test_2_1_a_box_with_a_range_missing_or_a_name_twice_is_refused():
    box = Scripted().box
    box.display.cells = {name: cell for name, cell in box.display.cells.items() if cell.range < 6}
    box.helicopters["Scott"] = box.helicopters["Skids"]
    with pytest.raises(Refused, match="range 6 has no cell\ntwo of your own cards are named Scott"):
        box.check()


def test_4_1_3_priority_rest_leaves_the_force_as_it_was_formed():
    t = in_port().lead("Ewen").run("outfit", "form port Scott", "flagship Spruance", "r&r")
    assert (t[SCOTT].position, t.state.flagship) == (0, SPRUANCE)


def test_10_1_the_usual_opening_draws_its_ships_once():
    t = Scripted(options=["random-ships"]).run("opening", until="mission")
    assert (len(t.saw("Answered")), len(t.state.commanders)) == (2, 2)
    assert t.box.ships[next(iter(t.state.ships))].type == "cruiser"


@pytest.mark.parametrize(("target", "asked"), [(22, True), (17, False)])
def test_13_a_targets_text_comes_up_at_the_objective_if_no_fight_has_shown_it(target, asked):
    t = at_sea(target)
    t.box.has_text = True
    t.edit("targets", target, row=t.box.targets[target].row | {"text": "Do this."})
    assert ("card" in t.run("objective").asked) == asked


def test_10_1_random_ships_bring_8_so():
    assert Scripted(options=["random-ships"]).state.so == Scripted().state.so + 8


def test_10_1_a_draw_may_name_a_level_and_no_type():
    t = Scripted(options=["random-ships"]).run("opening", "commander Ewen", "recruit average")
    assert len(t.saw("ShipBought")) == 1


def test_2_2_4_supply_contact_pays_for_nothing_but_sams():
    t = in_port().set(SCOTT, skill="Supply Contact").run("outfit", "arm Leyte 2 Harpoon")
    assert [each.so for each in t.saw("Armed")] == [2]


def test_4_1_2_a_kept_target_keeps_the_campaign_going_when_the_deck_is_empty():
    t = at_sea()
    t.state.deck.clear()
    t.state.kept = {17: 1}
    assert not t.run("mission").saw("MissionDecided")


def test_4_1_3_priority_rest_gives_back_a_flagship_to_a_force_that_had_none():
    t = in_port().set(*FORCE, stress=UNFIT, position=0)
    t.state.flagship = ""
    t.run("outfit", "r&r")
    assert [type(event).__name__ for event in t.events].count("Deployed") == 1
    assert t.state.flagship in FORCE


def test_8_3_rest_takes_stress_no_lower_than_0_and_passes_over_the_sound_and_the_lost():
    t = at_sea().add("Truett").add("Stark").set("Truett", stress=1).lead("Ewen").lead("Kinsley")
    t.set("Ewen", stress=5, gone="killed").run("debriefing")
    assert [(each.name, each.change) for each in t.saw("Stressed")] == [("Truett", -1)]
    assert not t.saw("Refitted")


def test_5_4_a_cards_text_that_has_decided_the_mission_outweighs_its_objective():
    t = at_sea(22).edit("targets", 22, success="arrive")
    t.state.outcome = "failure"
    assert (t.run("objective").state.outcome, t.xp()) == ("failure", [0] * 4)


def test_a_campaign_that_is_not_in_the_box_is_refused():
    with pytest.raises(Refused, match="no campaign 'arctic'"):
        Scripted("arctic")


@pytest.mark.parametrize(("die", "ships"), [(4, 1), (10, 3)])
def test_5_3_low_and_high_activity_bring_their_own_numbers_of_ships(die, ships):
    t = at_sea().edit("encounters", 15, low_ships=1, high_ships=3)
    t.state.forces = [t.state.area]
    t.state.used = {("encounter", str(n)) for n in range(1, 15)}
    assert len(t.run("area", die).state.present("ship")) == ships
