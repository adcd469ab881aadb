"""Sections 2, 4, 5, 8 and 9. A name begins with the number of its rule."""

import pytest

from pbem.core.errors import Refused
from pbem.rules.spruance_leader.campaign import formation
from pbem.rules.spruance_leader.components.cards import LEVELS
from pbem.rules.spruance_leader.encounter import damage, decks
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.state import Entry
from pbem.rules.spruance_leader.units import Commander, Harm, Ship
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

OPENING = (
    "buy Leyte Gulf average",
    "buy Spruance average",
    "buy Truett green",
    "buy Underwood newbie",
    "buy Skids for Underwood",
    "skill +1 Cool for Leyte Gulf",
    "skill Nuke Killer for Spruance",
    "skill Alert for Truett",
    "commander Kinsley skilled",
    "commander Ewen green",
)


def opened(*lines, **more):
    return Scripted(**more).run("opening", *lines)


def refused(*lines, cause, **more):
    Scripted(**more).rejects("opening", *lines, cause=cause)


def names(t, deck):
    return {card.name for card in decks.pile(t.state, deck)}


def test_2_2_example_the_opening_force_costs_78_of_80():
    assert opened(*OPENING).state.so == 2


def test_2_1_1_the_length_fixes_missions_and_so():
    short, long = Scripted(), Scripted(length="long")
    assert (short.box.length.missions, short.state.so, short.box.length.mission_so) == (4, 80, 22)
    assert long.box.length.missions > 4


def test_2_1_2_only_a_length_on_the_sheet():
    with pytest.raises(Refused, match="short, medium, long"):
        Scripted(length="epic")


def test_2_1_2_so_cannot_be_overspent():
    refused(*OPENING, "buy Sprayer", cause="costs 5 SO and you have 2")
    refused(*OPENING, "skill Overwatch for Underwood", cause="costs 3 SO")
    in_port().rejects("outfit", "arm Scott 31 Harpoon", cause="costs 31 SO and you have 30")


def test_2_1_3_tracks_start_at_their_first_value():
    assert [Scripted().state.track(name) for name in ("task_force", "activity", "war")] == [3, 2, 0]


def test_2_1_4_example_the_target_deck():
    (roll,) = opened().run("mission").run("target").rolls()
    assert roll.faces == tuple(f"target {n}" for n in (12, 13, 14, 15, 16, 17, 22, 23, 28, 29))


def test_2_1_4_any_encounter_or_event_can_come_first():
    t = at_sea()
    t.state.forces = [t.state.area]
    assert t.run("area").rolls()[0].sides == len(t.box.encounters)
    assert t.call(lambda t: decks.draw_event(t, True)).rolls()[0].sides == len(t.box.events)


def test_2_1_4_example_the_enemy_decks():
    ships, subs = names(Scripted(), "ship"), names(Scripted(), "sub")
    assert {"Udaloy", "Slava"} <= ships
    assert not ships & {"Hercules", "Nastoychivyy", "Admiral Panteleyev", "Bespokoynyy"}
    assert not ships & {"Minsk", "Kiev", "Moskva", "Boevoy", "Kalinin", "Kirov"}
    assert "K-454" in subs
    assert not subs & {"Salta", "K-335", "TK-17"}
    assert "Santa Cruz" in names(Scripted("south-atlantic"), "sub")  # of 1984, the campaign's year


def test_2_1_5_the_two_cups():
    t = fight()
    assert t.call(lambda t: decks.deal(t, "unknown")).rolls()[0].sides == 8
    assert t.call(lambda t: decks.deal(t, "unknown")).rolls()[0].sides == 7
    hit = t.call(lambda t: damage.suffer(t, SCOTT, "missile", 1, ""))
    assert hit.rolls()[0].sides == sum(counter.count for counter in t.box.damage.values())


def test_2_2_1_a_ship_needs_its_year_theatre_and_cost():
    refused("buy Arleigh Burke", cause="dates from 1991")
    refused("buy Fife", cause="serves in the Pacific")
    assert opened("buy DD-963").state.so == 80 - 17


def test_2_2_1_tlams_need_the_trait():
    in_port().rejects("outfit", "arm Scott 1 TLAM", cause="cannot carry TLAM")
    assert in_port().run("outfit", "arm Spruance 1 TLAM").state.rounds(SPRUANCE, "TLAM") == 1


def test_2_2_1_the_drone_needs_the_trait():
    refused("buy Spruance", "buy Pioneer", cause="no free deck")
    assert opened("buy Iowa", "buy Pioneer")["Pioneer"].host == "Iowa"


def test_2_2_2_a_helicopter_needs_a_host_of_its_type():
    refused("buy Truett", "buy Dunker for Truett", cause="no free deck for the SH-3")
    assert opened("buy Truett", "buy Skids").state.so == 80 - 11 - 5


def test_2_2_3_two_free_commanders():
    assert opened("buy Truett", "commander Ewen", "commander Reyes").state.so == 80 - 11
    refused(*OPENING, "commander Reyes", cause="at most two")


def test_2_2_3_one_commander_sails():
    t = in_port()
    t.state.commanders["Ewen"] = Commander("Ewen")
    assert t.run("outfit", "commander Ewen").state.log[0].units == ("Ewen", *FORCE)


def test_2_2_4_one_skill_a_ship():
    refused("buy Truett", "skill Brave Truett", "skill Alert Truett", cause="only one skill")


def test_2_2_4_on_loan_halves_a_frigate():
    assert opened("buy Truett on-loan").state.so == 80 - 6 - 1  # and the skill's own cost
    refused("buy Spruance on-loan", cause="only a frigate")


@pytest.mark.parametrize(("outcome", "gone"), [("failure", "recalled"), ("success", "")])
def test_2_2_4_a_loan_ends_with_a_failure(outcome, gone):
    t = at_sea().add("Truett", 5).set("Truett", skill="On Loan")
    t.state.outcome = outcome
    assert t.run("debriefing")["Truett"].gone == gone


def test_2_2_4_supply_contact_pays_for_two_ships_sams():
    t = in_port().set(SCOTT, skill="Supply Contact")
    t.run("outfit", "arm Leyte 4 SM-2 1 Harpoon", "arm Scott 4 SM-2", "arm Spruance 4 RIM-7")
    assert [event.so for event in t.saw("Armed")] == [1, 1, 1, 1]


def test_2_2_5_levels_fit_the_slots_then_the_asterisk():
    assert LEVELS == ("Newbie", "Green", "Average", "Skilled", "Veteran", "Warrior")
    refused("commander Ewen skilled", "buy Truett skilled", cause="no Skilled level")
    ships = [f"buy {name}" for name in ("Truett", "Moinester", "Stark", "Underwood")]
    six = (*ships, "commander Ewen", "commander Reyes")
    assert opened(*six, "buy Scott").state.slots == [3, 2, 2, 1, 1, 0, 2]
    refused(*six, "buy Scott green", cause="no Green level")


def test_2_2_5_swaps():
    t = opened(*OPENING, "swap Truett Spruance")
    assert (t["Truett"].level, t[SPRUANCE].level) == (0, 3)
    refused(*OPENING, "swap Truett Spruance", "swap Leyte Spruance", cause="swap already")


def test_2_2_5_a_promotion_for_4_so_once():
    t = opened("buy Truett green", "commander Ewen green", "promote Truett", "promote Ewen")
    assert (t["Truett"].level, t["Ewen"].level, t.state.so) == (2, 2, 80 - 11 - 8)
    refused("buy Truett", "promote Truett", "promote Truett", cause="once")
    in_port().rejects("outfit", "promote Scott", cause="as a unit joins")


def test_2_2_6_the_log_lists_the_group():
    log = GAME.roster(opened(*OPENING).state, "us")
    rows = {row.name: row.type for section in log.sections for row in section.rows}
    assert "North Atlantic Skirmishes" in log.title
    assert (rows["Kinsley"], rows["Truett"]) == ("Skilled", "Green")
    assert rows["Skids"] == "SH-2, Underwood"


def test_3_1_the_sequence_of_a_mission():
    t = opened(*OPENING).run("mission", "=target 22", until="mission")
    stages = " ".join(event.stage for event in t.saw("StageBegan"))
    assert stages == "target assembly outfit sailing transit area objective debriefing mission"


def test_4__1__missions_repeat_until_the_count():
    t = opened(*OPENING)
    for _ in range(4):
        assert not t.over
        t.run("mission", "rest").run("debriefing")
    assert t.over


def test_4_1_1_example_task_force_set_up():
    t = opened(*OPENING).run("mission")
    assert t.state.so == 24
    t.run("target", "=target 14", "another", "=target 13", "attack 13", until="outfit")
    t.run(
        "outfit",
        "commander Kinsley",
        "form screen CG-55 DD-963 main Truett Underwood",
        "flagship Truett",
        "arm Leyte Gulf 2 TASM 4 Harpoon 4 SM-2",
        "arm Spruance 4 Harpoon 4 ASROC",
        "arm Skids 2 Mk-46",
    )
    assert (t.state.so, t.state.flagship, len(formation.cup(t.state))) == (5, "Truett", 10)


def test_4_1_2_resting_uses_a_mission():
    t = opened(*OPENING).set(SPRUANCE, stress=5).run("mission", "rest", until="mission")
    assert (t.state.mission, t[SPRUANCE].stress, t.rolls()) == (1, 5 - 2 - 1, [])


def drawing():
    return opened(*OPENING).run("mission")


def test_4_1_2_a_second_card_is_optional_and_the_other_goes_back():
    assert drawing().run("target", "=target 14").state.target == 14
    t = drawing().run("target", "=target 14", "another").run("target", "=target 13", "attack 14")
    assert (t.state.target, 13 in t.state.deck, 14 in t.state.deck) == (14, True, False)


def test_4_1_2_a_red_card_binds():
    drawing().rejects("target", "=target 16", "another", cause="no further card")
    t = drawing().run("target", "=target 14", "another")
    t.rejects("target", "=target 16", "attack 14", cause="red target")


def test_4_1_2_a_third_card_costs_3():
    t = drawing().run("target", "another").run("target", "another")
    assert t.state.so == 24 - 3
    t.rejects("target", "another", cause="no further card")


def test_4_1_2_example_an_improvement_bites_until_destroyed():
    t = drawing().run("target", "=target 15")
    assert t.state.so == 24 - 4
    t.state.outcome = "failure"
    assert t.run("debriefing").run("mission").state.so == 20 + 22 - 4
    assert 15 not in t.state.deck
    t.run("target", "attack 15").state.outcome = "success"
    assert t.run("debriefing").run("mission").state.so == 38 + 22


def test_13_an_unchosen_improvement_can_be_attacked_later():
    t = drawing().run("target", "=target 15", "another").run("target", "=target 14", "attack 14")
    assert (15 in t.state.deck, 15 in t.state.kept) == (False, True)
    assert t.run("debriefing").run("mission").run("target", "attack 15").state.target == 15


@pytest.mark.parametrize(("sunk", "vp"), [(1, 4), (2, 0)])
def test_4_1_2_convoys(sunk, vp):
    t = in_port(22).run("outfit")
    assert [ship.position for ship in t.state.escorting("Convoy")] == [6, 7, 8]
    for n in range(sunk):
        t.call(lambda t, n=n: damage.suffer(t, f"Convoy {n + 1}", "missile", 1, ""), "=1 hull")
    assert t.run("objective").run("debriefing").state.vp == vp


def test_4_1_2_an_area_patrol_clears_the_critical_units():
    assert fight("Udaloy C4", target=23).run("closing").state.outcome == "failure"
    assert fight("Lira C4", target=23).run("closing").state.outcome == "success"


def test_4_1_2_example_target_13_takes_its_types():
    t = at_sea(13).run("area", "=Kalinin", "=Admiral Tributs", "=Severomorsk", "=K-454")
    cards = {name: enemy.card for name, enemy in t.state.enemies.items()}
    assert cards == {
        "ship 1": "Kalinin",
        "ship 2": "Admiral Tributs",
        "ship 3": "Severomorsk",
        "sub 1": "K-454",
    }
    assert t.rolls("Kirov card")[0].faces == ("Kirov", "Kalinin")


def test_4_1_2_tlams_fire_after_the_fight():
    t = fight("Burya C4", target=17)
    t.state.loaded = {(SPRUANCE, "TLAM"): 3}
    assert t.run("closing").state.stage == "objective"
    assert t.run("objective", 5, 10, 5).state.outcome == "success"
    assert not t.modifiers("TLAM")
    t = at_sea(17)
    t.state.loaded.clear()
    assert t.run("objective").state.outcome == "failure"


def test_4_1_3_priority_rest():
    t = in_port().set(SCOTT, "Skids", "Kinsley", stress=3).run("outfit", "r&r")
    assert (t.stress(SCOTT, "Skids", "Kinsley"), t.state.so) == ([1, 1, 1], 20)
    in_port().rejects("outfit", "r&r", "R&R", cause="once a mission")


def test_4_1_4_1_one_new_ship_and_it_is_a_newbie():
    in_port().rejects("outfit", "buy Truett", "buy Stark", cause="only one ship")
    in_port().rejects("outfit", "buy Truett green", cause="no Green")
    t = in_port().run("outfit", "buy Truett", "promote Truett")
    assert (t["Truett"].level, t.state.so) == (1, 30 - 11 - 4)


def test_4_1_4_2_helicopters_before_a_mission():
    assert in_port().run("outfit", "buy Dunker for Spruance")["Dunker"].host == SPRUANCE


def test_4_1_4_4_skills_before_a_mission():
    assert in_port().run("outfit", "skill -2 stress for Scott")[SCOTT].skill == "-2 Stress"


def test_4_1_4_3_support_ships():
    t, name = in_port().run("outfit", "buy ammunition"), "Ammunition 1"
    assert t[name].position == 6
    assert [t.state.defense(name, v) for v in ("nm", "td", "md")] == [1, 1, 1]  # 0, and Protected
    t.call(lambda t: damage.suffer(t, name, "missile", 1, ""), "=2 stress")
    assert (t[name].stress, t[name].gone) == (0, "")
    t.call(lambda t: damage.suffer(t, name, "missile", 1, ""), "=1 hull")
    assert t[name].gone == "sunk"
    assert (
        "Ammunition 1"
        not in in_port().run("outfit", "buy ammunition").run("debriefing").state.ships
    )


def supplied(t):
    t.state.ships["Ammunition 1"] = Ship("Ammunition 1", support="Ammunition", position=9)
    return t


def test_4_1_4_3_resupply():
    assert "resupply" not in at_sea().set(SCOTT, position=6).run("area").asked
    t = supplied(at_sea()).set(SCOTT, position=6)
    t.rejects("area", "resupply Spruance 2 Harpoon", cause="not in the Protected")
    t.run("area", "resupply Scott 2 Harpoon")
    assert (t.state.rounds(SCOTT, "RGM-84"), t.state.so, t[SCOTT].stress) == (10, 28, 0)


def test_6_2_2_the_commander_resupplies_between_encounters():
    t = supplied(at_sea()).lead("Okafor")
    t.state.fought, t.state.forces = True, [t.state.area]
    t.run("area", "resupply Spruance 2 Harpoon")
    assert (t.state.rounds(SPRUANCE, "RGM-84"), t[SPRUANCE].stress) == (10, 1)


def test_6_2_2_a_free_supply_ship_and_free_ordnance():
    assert in_port().lead("Okafor").run("outfit").state.escorting("Ammunition")
    t = (
        in_port()
        .lead("Okafor")
        .run("outfit", "buy ammunition", "skill Brave Scott", "arm Scott 8 Harpoon")
    )
    assert t.state.so == 30 - 1 - (8 - 6)


def test_4_1_4_4_a_sweeper_cancels_the_mine_check():
    def norway(*more):
        t = in_port(17).run("outfit", *more, "arm standard")
        t.state.area = "Faeroes"
        return t

    assert norway().run("transit", 10).saw("Damaged")
    assert not norway("buy mine countermeasures").run("transit").rolls("mines")


def test_4_1_5_1_ships_in_port_and_unfit_ships():
    assert in_port().run("outfit", "form port Scott")[SCOTT].position == 0
    t = in_port().set(*FORCE, position=0).set(SCOTT, stress=UNFIT).run("assembly")
    assert t[SCOTT].position == 0
    t.rejects("outfit", "form main Scott", cause="Unfit")


def test_4_1_5_2_an_unfit_commander_stays_home():
    t = in_port().set("Kinsley", stress=13).edit("commanders", ("Kinsley", 3), shaken=12)
    t.rejects("outfit", "commander Kinsley", cause="no commander is fit")
    assert t.set("Kinsley", stress=30).run("mission").state.outcome == "rest"


def test_4_1_6_capacities():
    in_port().rejects("outfit", "form screen Scott", cause="only 2")
    in_port().rejects("outfit", "form main Leyte Spruance", cause="only 3")
    in_port(22).rejects("outfit", "form protected Leyte Spruance", cause="only 4")


def test_4_1_7_the_flagship_is_not_protected():
    in_port().rejects("outfit", "form protected Scott", "flagship Scott", cause="Screening or Main")
    assert in_port().run("outfit", "form protected Leyte").state.flagship != LEYTE


def test_4_1_8_example_the_ship_cup():
    t = at_sea()
    assert [formation.cup(t.state).count(name) for name in FORCE] == [3, 3, 2, 2]
    t.set(SCOTT, position=6).set(RODGERS, position=0)
    assert formation.cup(t.state) == [LEYTE] * 3 + [SPRUANCE] * 3 + [SCOTT]


def test_4_1_9_rounds_belong_to_a_unit():
    t = in_port().run("outfit", "arm Scott 2 Mk-46", "arm Skids 1 Mk 46")
    assert t.state.loaded == {(SCOTT, "Mk-46"): 2, ("Skids", "Mk-46"): 1}


def test_4_1_9_2_example_four_rounds_at_three_quarters_cost_3():
    assert in_port().run("outfit", "arm Scott 1 ASROC", "arm Spruance 3 ASROC").state.so == 27
    assert in_port().run("outfit", "arm Scott 1 ASROC").state.so == 29
    assert in_port().run("outfit", "arm Scott 40 ASROC").state.rounds(SCOTT, "ASROC") == 40


def test_4_1_10_decoys_and_buoys_are_bought():
    t = in_port().run("outfit", "arm Scott 1 Nixie", "arm Skids 2 sonobuoys")
    assert (t.state.rounds(SCOTT, "Nixie"), t.state.rounds("Skids", "Sonobuoy")) == (1, 2)


def test_4_1_11_the_log_sheet():
    t = in_port().run("outfit", "form port Scott", "arm Leyte 5 Harpoon")
    t.state.outcome = "success"
    row = GAME.roster(t.run("debriefing").state, "us").listings[0].rows[0]
    sailed = "Kinsley, Leyte Gulf, Spruance, John Rodgers"
    assert row == ("1", "14 Enemy ASW Forces", sailed, "30", "5", "+0", "25", "success", "6")


def test_4_2_1_the_force_starts_at_its_base():
    state = in_port().run("outfit").state
    marked = [region.label for region in GAME.board(state, []).panels[0].regions if region.marked]
    assert (state.area, marked) == ("UK", ["Greenland-Sea"])


def test_4_2_2_example_three_forces_three_dice():
    t = in_port().run("outfit").run("sailing", 6, 9, 2)
    assert t.state.forces == ["Iceland", "Norwegian-Sea", "Faeroes"]
    t = in_port().run("outfit")
    t.state.tracks["task_force"] = 2
    assert len(t.run("sailing").state.forces) == 2


@pytest.mark.parametrize("orders", [(), ("events keep",)])
def test_4_2_3_shuffling(orders):
    t = at_sea()
    t.state.used = {("ship", "Slava"), ("sub", "K-454"), ("encounter", "1"), ("event", "Jamming")}
    t.state.under = [3]
    assert t.run("sailing", *orders).state.used == ({("event", "Jamming")} if orders else set())
    assert not t.state.under
    t.state.used = {("event", name) for name in t.box.events}
    assert t.call(lambda t: decks.draw_event(t, True)).rolls()[0].sides == len(t.box.events)


def in_area(area, target=13, forces=0, **more):
    t = at_sea(target, **more)
    t.state.area, t.state.forces = area, [area] * forces
    return t


def test_5__1__the_order_of_checks_in_an_area():
    t = in_area("Faeroes")
    t.state.forces = ["Norwegian-Sea"]
    purposes = [roll.purpose for roll in t.run("transit", until="fast").rolls()]
    assert purposes[:4] == [
        "air attack",
        "an encounter card",
        "enemy activity",
        "an enemy Kirov card",
    ]


def test_5_1_one_area_closer():
    assert in_area("UK").run("transit").state.area == "Faeroes"
    assert in_area("UK", 14).run("transit", "route Rockall").state.area == "Rockall"
    in_area("UK").rejects("transit", "route Rockall", cause="one area closer")


def test_5_2_example_a_9_is_one_squadron():
    assert not in_area("UK").run("transit").rolls()
    for die, counts in ((8, []), (9, [1]), (10, [2])):
        assert [e.count for e in in_area("Faeroes").run("transit", die).saw("RaidBegan")] == counts


CARD_15 = "=card 15, intel Surface"


def test_5_3_example_5_and_2_is_high():
    assert not in_area("Faeroes").run("area").rolls()
    t = in_area("Faeroes", forces=1).run("area", CARD_15, 5)
    assert (t.totals("activity"), t.saw("ActivityChecked")[0].level) == ([7], "High")
    assert t.state.stage == "fast"


def test_5_3_a_quiet_card_goes_under_and_stays_there():
    t = in_area("Faeroes", forces=17).run("area", CARD_15)
    assert not t.saw("FightBegan")
    order = [t.run("area").saw("ActivityChecked")[0].card for _ in range(16)]
    assert order == [*range(1, 15), 15, 1]


def test_13_only_the_activity_side_shows_before_the_roll():
    t = in_area("Faeroes", forces=1).run("area", CARD_15)
    assert t.rolls()[0].outcome == "card 15, intel Surface"
    assert "Ship/Sub Encounter" not in repr(t.events)


def test_5_4_the_target_comes_last_and_a_convoy_has_no_fight():
    assert in_area("Rockall", 22).run("area").state.stage == "objective"
    t = in_area("Norwegian-Sea", forces=1)
    assert not t.run("area").saw("FightBegan")
    assert t.run("area").saw("FightBegan")[0].encounter == 0


def test_5_5_the_mission_ends_at_the_target():
    assert in_area("Faeroes").run("area").state.stage == "transit"
    assert fight("Slava C4").run("closing").state.stage == "debriefing"
    assert fight("Lira C4", encounter=1).run("closing").state.stage == "area"


def debriefed(target, outcome, **more):
    t = at_sea(target, **more)
    t.state.outcome = outcome
    return t.run("debriefing")


def test_8_1_a_naval_target_that_survives_is_gone():
    state = debriefed(14, "failure").state
    assert 14 not in {*state.deck, *state.kept}


def test_8_1_an_improvement_stays_and_starts_afresh():
    t = fight("K-454 C3", target=15).set("sub 1", hits=1).run("closing", until="mission")
    assert 15 in t.state.kept
    t.state.target, t.state.area = 15, "Iceland"
    assert not any(enemy.hits for enemy in t.run("area").state.present())


def test_8_1_a_land_target_keeps_its_hits():
    t = at_sea(17)
    t.state.loaded = {(SPRUANCE, "TLAM"): 2}
    assert t.run("objective", 10, 5).run("debriefing").state.kept == {17: 3}
    t.set(SPRUANCE, position=1).state.loaded = {(SPRUANCE, "TLAM"): 1}
    t.state.outcome = ""
    assert t.run("objective", 5).state.outcome == "success"


def test_8_1_example_target_13_earns_6_once():
    state = fight(target=13).run("closing", until="mission").state
    assert (state.vp, state.tracks) == (6, {"task_force": 1, "activity": 1})


def test_8_2_example_target_9_takes_activity_from_2_to_1():
    t = at_sea()
    t.state.target, t.state.outcome = 9, "success"
    assert t.run("debriefing").state.track("activity") == 1


def test_13_failure_earns_nothing_and_pays_the_penalty():
    state = debriefed(22, "failure").state
    assert (state.vp, state.tracks, state.so) == (0, {}, 27)
    assert debriefed(22, "success").state.so == 30


def test_8_3_rest():
    harm = (Harm("H", "degraded", False),)
    t = at_sea().add("Belknap").embark("Sprayer", "Belknap")
    t.state.commanders["Ewen"] = Commander("Ewen")
    t.set("Belknap", SCOTT, hull=2, damage=harm)
    everyone = ("Belknap", "Sprayer", "Ewen", SCOTT, "Skids", "Kinsley")
    t.set(*everyone, stress=SHAKEN).run("debriefing")
    assert t.stress(*everyone) == [3, 3, 4, 6, 6, 6]
    assert (t["Belknap"].hull, t["Belknap"].damage) == (1, ())
    assert (t[SCOTT].hull, t[SCOTT].damage) == (2, harm)


def test_8_4_unused_rounds_are_lost():
    assert debriefed(14, "success").state.rounds(SCOTT, "ASROC") == 0


def test_8_5_so_carry_over():
    assert debriefed(14, "success").run("mission").state.so == 30 + 22


def evaluated(*vp, length="short", war=0):
    t = at_sea(length=length)
    t.state.log = [Entry(0, vp=each) for each in vp]
    t.state.mission, t.state.target, t.state.tracks = t.box.length.missions, 0, {"war": war}
    return t.run("debriefing").saw("GameEnded")[0].result


def test_9_1_example_16_vp_is_adequate():
    assert evaluated(6, 6, 0, 4) == "Adequate, with 16 VP"


def test_9_2_each_length_has_its_bands():
    assert evaluated(15).startswith("Poor")
    assert evaluated(16, length="long").startswith("Dismal")


def test_13_the_war_track_adjusts_the_total():
    assert evaluated(15, war=2) == "Adequate, with 16 VP"


def test_10_1_random_ships():
    t = Scripted(options=["random-ships"])
    assert t.state.so == 88
    t.rejects("opening", "buy Truett", cause="at random")
    t.run("opening", "recruit destroyer", "=Scott")
    assert t.rolls()[0].faces == (SPRUANCE, RODGERS, SCOTT)
    assert (list(t.state.ships), t.state.stage) == ([SCOTT], "opening")
    t = in_port(options=["random-ships"]).run("outfit", "recruit", "=Iowa")
    assert {"Iowa", "Truett", "Belknap"} <= set(t.rolls()[0].faces)
    assert t["Iowa"].level == 0


def test_10_3_every_ship_has_a_free_and_lasting_focus():
    more = {"options": ["training-focus"]}
    t = opened("buy Truett", "buy Stark", "focus Stark asw", **more)
    assert (t["Truett"].focus, t["Stark"].focus, t.state.so) == ("asuw", "asw", 80 - 23)
    refused("buy Stark", "focus Stark asw", "focus Stark aaw", cause="whole campaign", **more)
