"""An encounter's set-up, the enemy's turn and its end (6.1, 6.2.3 to 6.3, 10.2, 10.4)."""

import pytest
from msgspec.structs import replace

from pbem.rules.spruance_leader.campaign import formation
from pbem.rules.spruance_leader.encounter import damage, decks, setup, sinking
from pbem.rules.spruance_leader.units import Harm
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SHAKEN,
    SPRUANCE,
    UNFIT,
    at_sea,
    fight,
)

PATROL, FLANK, CLOSE_1, CLOSE_2 = 2, 4, 5, 10  # on both columns; a sub's 10 also pings
SENSORS = {"options": ["sensor-cards"]}


def met(number, *script, high=True, t=None):
    t = t or at_sea()
    return t.call(lambda t: setup.begin_random(t, t.box.encounters[number], high), *script)


def held(t, **contacts):
    for name, levels in contacts.items():
        t.state.contacts |= {(name.replace("_", " "), unit): n for unit, n in levels.items()}
    return t


def closed(t, *script):
    return t.run("closing", "=Quiet Watch", *script)


def no_cool(t):
    for name in FORCE:
        t.edit("ship_levels", (name, 2), cool=0)
    return t.edit("commanders", ("Kinsley", 3), cool=0)


def test_6_1_1_deployment_before_a_fight():
    t = at_sea().run("area", "deploy protected Leyte screen Scott")
    assert [formation.cup(t.state).count(name) for name in FORCE] == [1, 3, 2, 3]
    assert t.stress() == [0, 0, 0, 0]
    assert held(t, ship_1={LEYTE: 1}).acts("ship 1").rolls("at Leyte Gulf")


def test_6_1_1_the_worst_position_counts():
    t = no_cool(fight("Udaloy C4")).do("redeploy screen Scott main Leyte")
    assert closed(t).stress() == [1 + 2, 2, 1, 1 + 2]


def test_6_1_2_example_card_15():
    for high, ships in ((True, 3), (False, 2)):
        state = met(15, high=high).state
        assert (len(state.present("ship")), len(state.present("sub"))) == (ships, 1)
    assert state.fight.cc == 5


def test_6_1_2_1_example_three_random_ships():
    t = met(15, "=Dostoynyy", "=Udaloy", "=Lira")
    assert [enemy.card for enemy in t.state.present("ship")] == ["Dostoynyy", "Udaloy", "Lira"]
    first, second, _ = t.rolls("ship card")
    assert set(first.faces) - set(second.faces) == {"Dostoynyy"}


def test_6_1_2_2_random_subs_are_unknown_counters():
    t = met(3)
    assert [t.state.label(sub.name) for sub in t.state.present()] == [
        "sub 1 (unknown)",
        "sub 2 (unknown)",
    ]
    assert not t.modifiers("starting range")
    assert not t.run("enemy").modifiers("movement")
    assert len(t.rolls("a contact for sub 1")) == 1


def test_6_1_2_3_a_named_type():
    assert met(9, "fight", high=False).rolls("Kilo card")[0].faces == ("B-401", "B-402")


def test_6_1_2_4_a_starless_fight_can_be_declined():
    t = met(1, "=Lira", "decline", high=False)
    assert (t.state.fight, t.stress(), t.xp(), t.saw("EventDrawn")) == (None, [0] * 4, [0] * 4, [])
    assert met(1, "=Lira", "fight", high=False).state.fight
    assert "encounter" not in met(1, "=Lira", "=Udaloy").asked


def test_6_1_3_1_target_ships_are_numbered():
    t = at_sea().run("area")
    ships = [(e.name, t.state.card(e).row["class"]) for e in t.state.present("ship")]
    assert ships == [("ship 1", "Slava"), ("ship 2", "Udaloy"), ("ship 3", "Udaloy")]
    assert [roll.sides for roll in t.rolls("Udaloy card")] == [4, 3]


def test_6_1_3_2_named_subs_are_known():
    assert at_sea().run("area").state.label("sub 1") == "sub 1 (K-387)"


def test_6_1_3_3_unnamed_target_subs_are_unknown():
    assert at_sea(15).run("area").state.label("sub 3") == "sub 3 (unknown)"


def test_6_1_3_3_an_unknown_that_is_detected():
    t = fight("Unknown A C3").do("detect with Spruance", 6, 5, "=B-401")
    assert (t["sub 1"].card, t["sub 1"].cell, t["sub 1"].level) == ("B-401", "C3", 1)
    assert fight("Unknown A C3").do("detect with Spruance", 6, 1).state.present() == []
    assert not fight("Unknown A C3").do("detect with Spruance", 1).rolls("what")


def test_6_1_3_3_an_unknown_that_detects():
    t = fight("Unknown A C3").acts("sub 1", "=Scott", 6, 5, "=K-454")
    assert (t["sub 1"].card, t.state.contacts) == ("K-454", {("sub 1", SCOTT): 1})
    assert not fight("Unknown A C3").acts("sub 1", "=Scott", 6, 1).state.contacts


def test_6_1_3_3_a_neutral():
    t = fight("Unknown A C3", "K-454 C3 1").do("detect sub 1 with Spruance", 6, 3)
    assert t.do("detect sub 2 with Leyte").modifiers()["neutral"] == -1
    assert t.do("fire at sub 2 with Scott").modifiers()["neutral"] == -2


def placed():
    cards = ("=Kalinin", "=Admiral Tributs", "=Severomorsk", "=K-454")
    return at_sea(13).run("area", *cards, 3, 3, 1, 6, 7, 2, 4, 9)


def test_6_1_4_1_example_starting_ranges():
    t = placed()
    assert t.totals("starting range") == [3, 1, 7, 2]
    assert [t.state.range(enemy) for enemy in t.state.enemies.values()] == [5, 4, 6, 3]


def test_6_1_4_2_example_azimuths():
    assert [roll.outcome for roll in placed().rolls("azimuth")] == ["B5", "D4", "B6", "E3"]


def test_6_1_4_3_example_the_cells():
    assert [enemy.cell for enemy in placed().state.enemies.values()] == ["B5", "D4", "B6", "E3"]


def test_6_1_4_4_depth_needs_sensor_cards():
    assert not placed().rolls("depth")
    assert at_sea(**SENSORS).run("area").rolls("depth")


def test_6_1_5_the_counter_starts_at_5():
    assert placed().state.fight.counter == 5


def test_6_1_6_the_top_of_an_event():
    t = at_sea().run("area", "=Clear Skies")
    assert t.rolls()[-1].purpose == "an event card"
    assert t.do("detect with Leyte").modifiers()["conditions"] == 1


def test_13_campaign_notes_override():
    t = fight("Salta C3", campaign="south-atlantic", target=35)
    assert t.do("detect with Leyte").modifiers()["conditions"] == -1


def test_13_an_encounters_conditions_last_for_that_fight():
    t = met(8, "=Open Ocean")
    assert t.do("detect with Leyte").modifiers()["conditions"] == -1
    assert closed(t).state.effect("detection") == 0


def test_13_air_defense_hit_points_and_vp_of_the_expansion_play_no_part():
    t = closed(fight("Udaloy C4", encounter=1).set("ship 1", gone="sunk"))
    assert (t.state.vp, t.state.so) == (0, 31)
    assert not {"ad", "hit_points"} & {*t.box.targets[14].row, *t.box.encounters[1].row}


def test_6_2_the_order_of_a_turn():
    t = fight("K-454 C3 1", step="fast")
    t.state.buoys = [("C3", False)]
    t.run("fast", "detect with Leyte", "done", "detect with Scott", until="fast")
    story = [getattr(e, "purpose", type(e).__name__) for e in t.events]
    marks = [
        "the sonobuoy",
        "Leyte Gulf looks",
        "movement",
        "a contact",
        "Scott looks",
        "Faded",
        "CounterSet",
    ]
    found = [next(n for n, text in enumerate(story) if text.startswith(mark)) for mark in marks]
    assert found == sorted(found)


def test_6_2_3_movement():
    for die, cell in ((PATROL, "C4"), (FLANK, "B4"), (CLOSE_1, "C3"), (CLOSE_2, "C2")):
        assert fight("Udaloy C4").moves("ship 1", die).cell == cell
    assert fight("Udaloy D4").moves("ship 1", FLANK).cell == "E4"
    assert fight("Udaloy C2").moves("ship 1", CLOSE_2).cell == "C1"


def test_6_2_3_1_markers_clear():
    sub = fight("B-401 C3").set("sub 1", ping=True, snorkel=True).moves("sub 1", PATROL + 1)
    assert (sub.cell, sub.ping, sub.snorkel) == ("C3", False, False)


def test_6_2_3_2_modifier_column_and_the_edge():
    assert fight("Sovremenny C4").moves("ship 1", CLOSE_2 - 1).cell == "C2"
    assert fight("Udaloy C4").moves("ship 1", 9).cell == "C3"
    assert fight("K-454 C4").moves("sub 1", 9).cell == "C2"
    assert fight("K-454 A4").moves("sub 1", FLANK).cell == "A3"
    assert fight("Udaloy A4").moves("ship 1", FLANK).cell == "A4"


def test_6_2_3_2_an_unknown_moves_as_an_ssn():
    for die in range(1, 11):
        unknown, ssn = (fight(f"{card} C5").moves("sub 1", die) for card in ("Unknown A", "K-454"))
        assert (unknown.cell, unknown.ping, unknown.snorkel) == (ssn.cell, ssn.ping, False)


def test_6_2_3_3_pings():
    t = fight("K-454 C4", "Udaloy C5", "TK-17 C4")
    t.moves("sub 1", 8)
    t.moves("ship 1", 9)
    assert t.do("detect sub 1 with Leyte").modifiers()["ping"] == 3
    assert "ping" not in t.do("detect ship 1 with Scott").modifiers()
    assert not t.moves("sub 2", 10).ping


def test_6_2_3_3_a_pinging_sub():
    assert fight("K-454 C2").set("sub 1", ping=True).acts("sub 1").rolls("looks")[0].table == "4/7"
    t = fight("Unknown A C4")
    assert t.moves("sub 1", 8).card == "Unknown A"
    assert not t.acts("sub 1").rolls()
    assert t.moves("sub 1", 8, 5, "=K-38").card == "K-38"


def test_6_2_3_4_snorkels():
    assert not any(fight(f"{card} C3").moves("sub 1", 1).snorkel for card in ("K-454", "TK-17"))
    t = fight("B-401 C3")
    assert t.moves("sub 1", 1).snorkel
    assert t.do("detect with Leyte").modifiers()["snorkel"] == 2
    assert t.acts("sub 1").modifiers("looks")["snorkel"] == -2


def test_6_2_4_1_an_own_contact_is_attacked_and_nothing_else_done():
    t = held(fight("Slava C4", "Udaloy C4"), ship_1={LEYTE: 0, SPRUANCE: 0}, ship_2={SCOTT: 1})
    assert {roll.purpose for roll in t.acts("ship 1").rolls()} == {
        "ship 1 (Slava)'s missile at Spruance"
    }


def test_6_2_4_1_command_and_control_or_detection():
    t = held(fight("Udaloy C4", "Slava C4"), ship_2={SCOTT: 1})
    assert (len(t.acts("ship 1", 8).saw("EnemyFired")), t.rolls("looks")) == (1, [])
    assert (len(t.acts("ship 1", 7).rolls("looks")), t.saw("EnemyFired")) == (1, [])
    assert t.set("ship 1", cell="C5").acts("ship 1").rolls("looks")


def test_6_2_4_1_held_contacts_are_improved_first():
    t = held(fight("Severomorsk C5"), ship_1={SCOTT: 0}).acts("ship 1", "=Spruance", 8)
    assert [roll.purpose.split(" for ")[1] for roll in t.rolls("looks")] == [SCOTT, SPRUANCE]
    assert t.state.contacts == {("ship 1", SCOTT): 2}


def test_6_2_4_1_counters_in_and_out_of_the_cup():
    t = fight("Severomorsk C4").acts("ship 1", "=Spruance", "=Scott", 1, 4)
    assert [formation.cup(t.state).count(name) for name in FORCE] == [3, 3, 2, 1]
    assert (t.state.contacts, t.saw("EnemyFired")) == ({("ship 1", SCOTT): 1}, [])


def test_6_2_4_1_level_2_brings_one_round():
    assert [e.rounds for e in fight("Slava C4").acts("ship 1", "=Scott", 8).saw("EnemyFired")] == [
        1
    ]
    assert not fight("Slava C6").acts("ship 1", "=Scott", 10).saw("EnemyFired")


def test_6_2_4_2_example_bespokoynyy_draws_one_more():
    assert (
        len(held(fight("Bespokoynyy C5"), ship_1={RODGERS: 1}).acts("ship 1").rolls("contact")) == 1
    )
    t = fight("Bespokoynyy C5").acts("ship 1", "=Scott", "=Scott")
    assert (len(t.rolls("contact")), len(t.rolls("looks"))) == (2, 1)


def test_6_2_4_3_no_attempt_out_of_reach():
    assert not fight("Udaloy C6").acts("ship 1").rolls("looks")


def test_6_2_4_3_examples_truett_and_leyte_gulf():
    t = fight("Admiral Tributs C4").add("Truett", 5, "Green").acts("ship 1", "=Truett", 5)
    assert (t.totals("looks"), t.state.contacts) == ([4], {})
    t = fight("K-454 C2").acts("sub 1", "=Leyte Gulf", 9)
    assert (t.modifiers("looks"), t.state.contacts) == (
        {"range 2": 1, "NM": -1},
        {("sub 1", LEYTE): 2},
    )
    assert [(e.weapon, e.rounds) for e in t.saw("EnemyFired")] == [("torpedo", 1)]
    t = held(fight("Udaloy C5"), ship_1={SCOTT: 1}).acts("ship 1")
    assert t.modifiers("looks") == {"range 5": -1}


def test_6_2_4_3_levels_0_to_3():
    t = fight("Udaloy C5").edit("enemies", "Udaloy", detect=(4, 6, 9)).acts("ship 1", "=Scott", 10)
    levels = [t.state.contacts.get(("ship 1", SCOTT))]
    levels += [t.run("slow").state.contacts.get(("ship 1", SCOTT)) for _ in range(4)]
    assert levels == [3, 2, 1, 0, None]


def test_6_2_4_4_who_rolls_for_command():
    assert not held(fight("Udaloy C4", "K-454 C2"), sub_1={SCOTT: 1}).acts("ship 1").rolls("CC")
    assert not held(fight("Udaloy C4", "K-454 C2"), ship_1={SCOTT: 1}).acts("sub 1").rolls("CC")
    assert not held(fight("Udaloy C5", "Slava C5"), ship_2={SCOTT: 1}).acts("ship 1").rolls("CC")
    t = held(fight("Udaloy C4", "Slava C5"), ship_2={SCOTT: 2})
    assert t.acts("ship 1", 10).run("slow").acts("ship 1").rolls("CC")


def test_6_2_4_4_example_tributs_is_in_command():
    t = held(fight("Kalinin C5", "Admiral Tributs D4", cc=7), ship_1={LEYTE: 3, SCOTT: 1})
    assert not t.acts("ship 2", 8).saw("EnemyFired")
    assert (t.acts("ship 2", 9).totals("CC"), t.saw("EnemyFired")[0].unit) == ([7], SCOTT)


def underwood(*script, faces=("=1 hull, lose-action", "=2 stress, 1 hull")):
    t = fight("Admiral Tributs C4").set(SCOTT, position=0).add("Underwood", 4, "Newbie")
    return held(t, ship_1={"Underwood": 1}).acts("ship 1", 10, 3, 9, *faces, *script)


def test_6_2_4_5_example_underwood_is_sunk():
    t = underwood("defend none")
    assert (t.totals("missile at"), len(t.rolls("damage counter"))) == ([4, 10], 2)
    assert (t["Underwood"].gone, t.state.contacts, len(formation.cup(t.state))) == ("sunk", {}, 8)
    t = held(fight("K-454 C2"), sub_1={SPRUANCE: 2}).acts("sub 1")
    assert t.modifiers() == {"range 2": 1, "TD": -1, "detection level": 2}


def test_2_2_1_the_missile_shield():
    t = underwood(faces=["=1 hull, lose-action"])
    assert (t.totals("missile at"), t["Underwood"].gone) == ([2, 8], "")
    t = held(fight("Slava C4", "K-454 C2"), ship_1={SCOTT: 0}, sub_1={SCOTT: 0})
    assert t.acts("ship 1").modifiers() == {"Missile Shield": -2}
    assert t.acts("sub 1").modifiers() == {"range 2": 1}
    for position in (5, 6):
        assert t.set(LEYTE, position=position).acts("ship 1").modifiers() == {"MD": -1}


def test_4_1_6_protected_ships_defend_better():
    t = fight().set(SCOTT, position=6)
    assert [t.state.defense(SCOTT, value) for value in ("nm", "td", "md")] == [1, 1, 2]


@pytest.mark.parametrize(("die", "torpedoes"), [(5, 0), (4, 1)])
def test_4_1_10_a_nixie(die, torpedoes):
    t = held(fight("K-454 C2"), sub_1={SCOTT: 1})
    t.state.loaded[SCOTT, "Nixie"] = 1
    assert len(t.acts("sub 1", die).rolls("torpedo at")) == torpedoes
    assert not t.acts("sub 1").rolls("Nixie")


def test_6_2_4_5_range_selects_the_weapon_and_guns_read_the_torpedo_face():
    assert len(held(fight("Slava C2"), ship_1={SCOTT: 1}).acts("ship 1").rolls("missile at")) == 2
    t = held(fight("Slava C1"), ship_1={SCOTT: 1}).acts("ship 1", 5)
    assert [roll.purpose for roll in t.rolls()] == [
        "ship 1 (Slava)'s gun at Scott",
        "a torpedo damage counter for Scott",
    ]


def test_13_a_cards_instruction_sets_the_salvo():
    t = held(fight("Admiral Tributs C4"), ship_1={SCOTT: 1})
    assert [t.acts("ship 1", die).saw("EnemyFired")[0].rounds for die in (1, 10)] == [1, 2]


def test_6_2_4_5_only_subs_add_azimuth():
    t = held(fight("Slava C2", "K-454 C2"), ship_1={SCOTT: 0}, sub_1={SCOTT: 0})
    t.box.display.cells["C2"] = replace(t.box.display.cells["C2"], sub_bonus=1)
    assert t.acts("sub 1").modifiers()["azimuth"] == 1
    assert "azimuth" not in t.acts("ship 1").modifiers()


def hit(t, ship, *faces, weapon="missile"):
    return t.call(
        lambda t: damage.suffer(t, ship, weapon, len(faces), ""), *(f"={f}" for f in faces)
    )


def test_6_2_4_5_damage():
    t = hit(fight("Udaloy C4"), SCOTT, "2 stress, 1 hull", "1 hull, lose-action")
    assert (t[SCOTT].stress, t[SCOTT].hull, len(t[SCOTT].damage)) == (2, 2, 1)
    t.rejects("slow", "detect with Scott", cause="used its action")
    assert t.run("slow").run("slow", "detect with Scott").rolls()
    assert hit(t, SPRUANCE, "destroyed", weapon="torpedo")[SPRUANCE].gone == "sunk"


def test_6_2_4_5_a_sunk_flagship():
    t = fight("Udaloy C4").call(lambda t: sinking.sink(t, LEYTE), "=Reyes", "flag Scott")
    assert (t["Kinsley"].gone, t.state.commander, t["Reyes"].level) == ("killed", "Reyes", 0)
    assert (t.state.flagship, t.do("move closer")["ship 1"].cell) == (SCOTT, "C3")


def test_6_2_4_5_no_rescuer():
    t = underwood("defend none").run("slow")
    assert t.stress(LEYTE, SPRUANCE, RODGERS) == [0, 0, 0]
    assert t.run("fast", "rescue none").stress(LEYTE, SPRUANCE, RODGERS) == [2, 2, 2]


def test_6_2_6_levels_fall():
    t = held(fight("Udaloy C4 2", "Slava C4 0"), ship_1={SCOTT: 0, LEYTE: 1}).run("slow")
    assert (t["ship 1"].level, t["ship 2"].level) == (1, None)
    assert t.state.contacts == {("ship 1", LEYTE): 0}
    assert formation.cup(t.state).count(SCOTT) == 2


def test_6_2_7_commander_actions_refresh():
    t = fight("Udaloy C5").run("slow", "move closer", "detect with Scott extra")
    assert t.run("fast", "move closer")["ship 1"].cell == "C3"


def test_6_2_8_five_turns():
    t = fight("Udaloy C6")
    assert [(t.run("slow").state.fight.counter, t.state.stage) for _ in range(5)][2:] == [
        (2, "fast"),
        (1, "fast"),
        (1, "closing"),
    ]


def test_6_2_9_disengaging():
    t = fight("Udaloy C6", encounter=1)
    t.rejects("fast", "disengage", cause="only after a turn")
    assert t.run("slow").run("fast", "disengage").state.stage == "closing"
    assert (closed(t).state.outcome, t.state.stage) == ("failure", "debriefing")


def test_6_2_9_the_card_decides_success():
    assert closed(fight("K-387 C3")).state.outcome == "success"
    assert closed(fight("Dostoynyy C3")).state.outcome == "failure"


def test_13_a_star_that_outlasts_the_counter_ends_the_mission():
    t = fight("Udaloy C6", encounter=1).run("fast", until="mission")
    assert (t.state.log[0].result, t.saw("FightBegan")) == ("failure", [])


def test_6_3_1_the_bottom_of_a_new_event():
    t = fight("Lira C4", encounter=1).call(lambda t: decks.draw_event(t, True), "=Clear Skies")
    assert t.run("closing", "=Intelligence Find").state.so == 32
    assert "Mail Call" not in t.rolls("event")[0].faces


def test_6_3_2_example_two_ships_and_no_sub_earn_nothing():
    def sunk(*names):
        t = fight("Udaloy C4", "Slava C4", "Lira C5", "B-401 C3", encounter=15)
        return closed(t.set(*names, gone="sunk")).state

    assert (sunk("ship 1", "ship 2").so, sunk("ship 1", "ship 2", "sub 1").so) == (30, 33)


def test_13_the_objective_is_optional():
    assert closed(fight("Lira C4", encounter=15)).state.stage == "area"


def test_6_3_3_what_is_mended():
    lasting = Harm("H", "degraded", False)
    t = fight("Lira C4").set(SCOTT, hull=1, stress=3, damage=(Harm("E", "radar", True), lasting))
    assert (closed(t)[SCOTT].damage, t[SCOTT].hull, t[SCOTT].stress) == ((lasting,), 1, 3)


@pytest.mark.parametrize("number", [0, 1])
def test_6_3_4_position_stress(number):
    t = no_cool(fight("Lira C4", encounter=number))
    assert closed(t).stress(*FORCE, "Kinsley") == [2, 2, 1, 1, 2]
    t = no_cool(fight("Lira C4", encounter=number)).set(LEYTE, SPRUANCE, position=6, foremost=6)
    t.set(LEYTE, stress=2).set(SPRUANCE, stress=SHAKEN).state.flagship = SCOTT
    assert closed(t).stress(LEYTE, SPRUANCE, "Kinsley") == [2, SHAKEN - 1, 1]


def test_6_3_4_cool():
    assert closed(fight("Lira C4").set(SCOTT, stress=3)).stress() == [1, 1, 0, 3]


@pytest.mark.parametrize(
    ("stress", "position", "change"),
    [(SHAKEN, 1, 2 - 1), (UNFIT, 1, 2), (SHAKEN, 6, -1 - 1), (UNFIT, 6, -1 - 1)],
)
def test_6_3_4_an_unfit_ship_keeps_its_cool_only_when_protected(stress, position, change):
    """Ruling H2. Position 1 is in the Screening Force, and 6 is Protected."""
    t = fight("Lira C4").edit("ship_levels", (SPRUANCE, 2), cool=1)
    t.set(SPRUANCE, stress=stress, position=position, foremost=position)
    assert closed(t)[SPRUANCE].stress == stress + change


def test_13_a_commanders_cool():
    assert closed(fight("Lira C4"))["Kinsley"].stress == 2 - 1


def test_2_2_4_plus_1_cool():
    assert closed(fight("Lira C4").set(LEYTE, skill="+1 Cool")).stress(LEYTE, SPRUANCE) == [0, 1]


@pytest.mark.parametrize(("die", "stress"), [(7, 4), (8, 2)])
def test_2_2_4_deep_breath(die, stress):
    assert (
        closed(fight("Lira C4").set(SCOTT, skill="Deep Breath", stress=4), die)[SCOTT].stress
        == stress
    )


@pytest.mark.parametrize(("acts", "stress"), [(True, 4), (False, 2)])
def test_4_1_6_a_protected_flagship(acts, stress):
    t = no_cool(fight("Lira C4")).set(LEYTE, position=6, foremost=6).set("Kinsley", stress=3)
    closed(t.do("move closer") if acts else t)
    assert (t["Kinsley"].stress, t.xp(LEYTE, SCOTT, "Kinsley")) == (stress, [0, 1, 1])


def test_6_3_5_1_target_experience():
    assert closed(fight("Lira C4", encounter=1)).xp(*FORCE, "Kinsley") == [0] * 5
    assert closed(fight("Lira C4")).xp(*FORCE, "Kinsley") == [1, 1, 1, 1, 2]
    t = fight()
    t.state.flagship = SCOTT
    assert closed(t).xp(*FORCE, "Kinsley") == [2, 2, 2, 2, 1 + 1]


def test_6_3_5_2_starred_kills():
    t = fight("Udaloy C4 3", "Slava C4 3", "Lira C4 3", encounter=1)
    t.do("fire 1 at ship 1 with Scott", 10).do("fire 1 at ship 3 with Spruance", 10)
    assert t.xp(*FORCE, "Kinsley") == [0, 0, 0, 1, 0]
    assert t.do("fire 1 at ship 2 with Leyte", 10).xp(LEYTE, "Kinsley") == [1, 1]


def test_6_3_6_example_truett_is_promoted_for_2_xp():
    t = fight("Lira C4", encounter=1).add("Truett", 5, "Green").set("Truett", xp=3)
    assert t.state.level("Truett").level == "Green"
    assert (closed(t).state.level("Truett").level, t["Truett"].xp) == ("Average", 1)


def test_2_2_5_a_new_level_brings_its_values():
    t = fight("Lira C4", encounter=1).lead("Ewen", "Green").set("Ewen", xp=4).set(SCOTT, xp=6)
    assert (t.state.special("missile-defense"), t.state.defense(SCOTT, "td")) == (0, 0)
    assert (closed(t).state.special("missile-defense"), t.state.defense(SCOTT, "td")) == (2, 1)


def test_2_2_4_training():
    t = closed(fight("Lira C4", encounter=1).set(SCOTT, LEYTE, xp=4).set(SCOTT, skill="Training"))
    assert (t[SCOTT].level, t[SCOTT].xp, t[LEYTE].level) == (3, 0, 2)


def test_6_3_6_an_unfit_ship_recovers_only_when_protected():
    t = fight("Lira C4").set(SCOTT, RODGERS, stress=UNFIT).set(SCOTT, position=6, foremost=6)
    assert closed(t).stress(RODGERS, SCOTT) == [UNFIT + 1, UNFIT - 1 - 1]


def weather(card, *enemies, deep=False):
    t = fight(*enemies, **SENSORS).embark("Dunker", SPRUANCE, "C2")
    t.state.sensor = card
    return t.set(*(sub.name for sub in t.state.present("sub")), deep=deep)


def test_10_2_1_two_depths():
    t = at_sea(15, **SENSORS).run("area", "=Strong Layer", 1, 1, 10, 1, 1, 1)
    assert [sub.deep for sub in t.state.present()][:2] == [True, False]


def test_10_2_2_example_an_unknown_is_deep_on_5():
    t = met(3, "=Strong Layer", 1, 1, 5, high=False, t=at_sea(**SENSORS))
    assert [roll.purpose.split()[0] for roll in t.rolls()][1:5] == [
        "a",
        "starting",
        "azimuth",
        "depth",
    ]
    assert (t.totals("depth"), t["sub 1"].deep) == ([8], True)


def test_10_2_2_the_ship_modifier():
    t = weather("Gale", "Udaloy C4", "K-454 C3")
    assert t.do("detect ship 1 with Leyte").modifiers()["Gale"] == -2
    assert t.acts("ship 1").modifiers("looks")["Gale"] == -2
    assert "Gale" not in t.acts("sub 1").modifiers("looks")


def test_10_2_2_passive_sonar_at_any_range():
    def shifts(ship, deep):
        modifiers = (
            weather("Strong Layer", "K-454 C5", deep=deep).do(f"detect with {ship}").modifiers()
        )
        return modifiers["Strong Layer"], modifiers.get("thermal layer")

    assert shifts(SPRUANCE, deep=False) == (-3, None)
    assert shifts(SPRUANCE, deep=True) == (-2, None)
    assert shifts(SCOTT, deep=True) == (-3, -3)


def test_10_2_2_active_sonar():
    weather("Strong Layer", "K-454 C3").refuses("detect with Spruance active", "reaches 2")
    t = weather("Strong Layer", "K-454 C1", deep=True).do("detect with Spruance active")
    assert (t.modifiers()["thermal layer"], "Strong Layer" in t.modifiers()) == (-3, False)


def test_10_2_2_no_aircraft_grounds_helicopters():
    weather("Gale", "K-454 C3").refuses("launch Skids", "nothing flies")


def test_10_2_2_a_helicopter_and_a_deep_sub():
    t = weather("Strong Layer", "K-454 C3", deep=True)
    assert not t.do("fly Dunker C3").rolls()
    for verb, actions in (("dip", 2), ("buoy", 1)):
        assert t.again().do(f"{verb} Dunker").modifiers()["thermal layer"] == -3
        assert "thermal layer" not in t.again().do(f"{verb} Dunker deep").modifiers()
        assert len(t.state.turn.flying) == actions


def test_10_2_2_a_deep_sub_may_rise():
    t = weather("Strong Layer", "K-454 C2", deep=True)
    assert (t.moves("sub 1", 7, PATROL).deep, t.moves("sub 1", 8).deep) == (True, False)
    assert not t.rolls("movement")
    assert weather("Strong Layer", "K-454 C4", deep=True).moves("sub 1", CLOSE_1).cell == "C3"


def test_10_4_an_unknown_that_detects_first_is_real():
    t = fight("Unknown A C3", "Unknown B C3", options=["real-subs"]).acts("sub 1", "=Scott", 6)
    assert (t.rolls("what"), t.state.card(t["sub 1"]).kind) == ([], "sub")
    assert t.do("detect sub 2 with Spruance", 10, 1)["sub 2"].gone == "nothing"
