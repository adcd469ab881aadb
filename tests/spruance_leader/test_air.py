"""Air raids (6.2.4.6 and 7)."""

import pytest

from pbem.core.errors import OrderError
from pbem.rules.spruance_leader.encounter import air_raid, damage
from pbem.rules.spruance_leader.units import Harm, Squadron
from tests.spruance_leader.support import FORCE, LEYTE, RODGERS, SCOTT, SPRUANCE, at_sea, fight


def unarmed(t=None, **sams):
    t = t or at_sea()
    t.state.loaded = {(LEYTE if k == "leyte" else SCOTT, "SM-2"): n for k, n in sams.items()}
    return t


def raid(t, *script, aircraft="Backfire", count=1, cell=""):
    return t.call(lambda t: air_raid.raid(t, aircraft, count, cell), *script)


def ranges(t):
    return [event.range for event in t.saw("RaidAdvanced")]


def test_7_2_3_2_example_two_backfire_squadrons():
    t = unarmed(leyte=2)
    t.state.area, t.state.target = "Faeroes", 13
    ships = ("=Spruance", "=John Rodgers", "=John Rodgers", "=2 stress, 1 hull")
    t.run("transit", 10, 6, 3, 4, 9, 8, 4, 8, 6, 8, *ships)
    assert t.totals("SM-2") == [4, 10]
    assert [(r.purpose.split(" at ")[1], r.total) for r in t.rolls("(Backfire) at")] == [
        (SPRUANCE, 2),
        (RODGERS, 6),
        (RODGERS, 4),
    ]
    assert (t[RODGERS].stress, t[RODGERS].hull, len(t.rolls("missile damage"))) == (2, 1, 1)
    assert (ranges(t), t.state.squadrons) == ([5, 4], {})
    assert raid(unarmed(), 8, "=Scott", 5).modifiers(") at") == {
        "range 5": -1,
        "Missile Shield": -2,
    }


def test_6_2_4_6_example_minsk_launches():
    t = unarmed(fight("Minsk C4"))
    t.acts("ship 1", 9, 8, "=Leyte Gulf", "=Leyte Gulf", 2, 5, 1, 9, 1, 1)
    assert (t.saw("RaidBegan")[0].cell, t.saw("RaidBegan")[0].count) == ("C4", 2)
    assert (t.totals("at Leyte"), t.totals("RTB"), ranges(t)) == ([0, 3], [9], [3, 2, 1])
    assert (t.saw("Damaged"), t.state.fight.counter) == ([], 5)


def test_4_1_2_a_carrier_launches_on_8():
    assert [len(fight("Kiev C5").acts("ship 1", die).saw("RaidBegan")) for die in (7, 8)] == [0, 1]


def test_6_2_4_6_a_helicopter_carrier_launches_nothing():
    assert not fight("Moskva C4").acts("ship 1").rolls("aircraft")


def test_7_3_the_surface_fight_resumes():
    t = fight("Minsk C4 1").do("detect with Leyte").acts("ship 1", 8)
    assert t.rolls("Leyte Gulf's SM-2")
    assert (t.state.turn.acted, t.rolls()[-1].rule) == ((LEYTE,), "6.2.4.3")


def test_7__1_2__aircraft_need_no_detection_and_leave_after_range_1():
    assert raid(unarmed(leyte=2)).rolls("SM-2")
    assert ranges(raid(unarmed())) == [5, 4, 3, 2, 1]


def test_7_1_1_squadrons_attack_with_missiles():
    assert raid(unarmed(), 10, 10).rolls("a missile damage counter")


def test_7_1_2_squadrons_start_at_range_6():
    assert raid(unarmed()).saw("RaidBegan")[0].cell.endswith("6")


def test_7_2_1_they_close_from_the_first_turn():
    assert ranges(raid(unarmed()))[:2] == [5, 4]


def test_7_1_2_a_low_attack_die_costs_a_step():
    assert raid(unarmed(), 8, 1, 2, 2).saw("SquadronReduced")[0].strength == 1
    assert raid(unarmed(), 8, 2, 2, 2, 10).saw("SquadronReduced")[0].strength == 2


def test_7_1_2_two_hits_destroy_a_squadron():
    t = raid(unarmed(leyte=4), 1, 6, 1, 1, 6, 1)
    assert [event.strength for event in t.saw("SquadronReduced")] == [1, 0]
    assert not [column for column in t.box.aircraft["Backfire", 2].row if "air" in column]


def test_7_2_the_order_of_a_raid_turn():
    t = raid(unarmed(leyte=1, scott=1), 1, 10, 2, 2, 2, 1, 10, cell="C5")
    rolled = [roll.purpose for roll in t.rolls() if "the ship" not in roll.purpose]
    assert [purpose.split()[0] for purpose in rolled] == ["Leyte", *["air"] * 4, "Scott's", "air"]
    assert rolled[-1].endswith("RTB")


def test_7_2_4_slow_ships_follow_the_aircraft():
    with pytest.raises(OrderError, match="Scott is Slow"):
        raid(at_sea(), "raid fire with Scott", cell="C5")
    assert [roll.rule for roll in raid(unarmed(scott=1), cell="C5").rolls()][:2] == [
        "7.2.3.1",
        "7.2.2",
    ]


@pytest.mark.parametrize("line", ["detect", "launch Skids", "move away", "redeploy main Leyte"])
def test_7_2_2_few_actions_are_allowed(line):
    with pytest.raises(OrderError, match="not an action in an air raid"):
        raid(at_sea(), f"raid {line}", cell="C5")
    t = unarmed().set(LEYTE, damage=(Harm("E", "radar", True),))
    assert raid(t, "raid repair Leyte").rolls("repairs")


def test_7_2_2_sam_modifiers_and_the_commander():
    lines = ("raid fire 2 with Leyte bonus", "raid fire 1 with Scott extra")
    t = raid(at_sea().lead("Marlow"), *lines, cell="C3")
    assert t.modifiers("SM-2", 1) == {
        "Okay crew": 1,
        "range 2": 1,
        "MD": -1,
        "commander": 3,
        "volley": 1,
    }
    assert t.rolls()[2].purpose.startswith("Scott's")


def test_2_2_4_timely():
    t = raid(unarmed(leyte=2).set(LEYTE, skill="Timely"), "raid fire 2 with Leyte skill", cell="C5")
    assert [roll.value for roll in t.rolls("SM-2")] == [10, 1]


def test_7_2_3_1_only_in_reach():
    assert raid(unarmed(), aircraft="YAK-38").totals() == [1, 1 + 1, 1 + 2]


def test_7_2_5_returning_to_base():
    assert not raid(unarmed()).rolls("RTB")
    t = raid(unarmed(), 8, 2, 2, 2, 5, 1, 6)
    assert (t.totals("RTB"), ranges(t)) == ([5, 6], [5, 4])
    assert not raid(unarmed(), 10, 2, 2, 2, cell="C2").rolls("RTB")


def test_7_3_after_a_raid():
    t = unarmed(leyte=2).set(SCOTT, position=6, station=6, damage=(Harm("E", "radar", True),))
    raid(t, 1, 10, 10)
    assert (ranges(t), t[SCOTT].damage) == ([5, 4], ())
    assert t.stress(*FORCE, "Kinsley") == t.xp(*FORCE, "Kinsley") == [0] * 5


def test_10_2_2_no_aircraft_cancels_a_raid():
    t = at_sea(13, options=["sensor-cards"])
    t.state.area = "Faeroes"
    assert (t.run("transit", 10, "=Gale").saw("RaidBegan"), t.state.sensor) == ([], "")


def test_13_aircraft_must_exist_by_the_year():
    assert not raid(at_sea().edit("aircraft", ("Backfire", 2), year=1989)).saw("RaidBegan")


def test_13_a_bandit_opens_the_fight():
    t = at_sea(23).run("area")
    assert (t.saw("RaidBegan")[0].aircraft, t.state.stage, t.state.fight.counter) == (
        "Badger",
        "fast",
        5,
    )


def test_10_2_2_only_a_sensor_card_that_says_so_grounds_aircraft():
    t = unarmed()
    t.state.sensor = "Weak Layer"
    assert raid(t).saw("RaidBegan")


def test_7_3_a_raid_ends_with_the_last_warship():
    t = unarmed().set(SPRUANCE, RODGERS, SCOTT, position=0).set(LEYTE, hull=2)
    raid(t, 10, 10, "=1 hull", count=2)
    assert (t[LEYTE].gone, len(ranges(t)), len(t.saw("SquadronAttacked"))) == ("sunk", 1, 1)


def test_7_2_2_a_raid_allows_no_action_against_ships():
    with pytest.raises(OrderError, match="not an action in an air raid"):
        raid(unarmed(leyte=2), "raid detect with Leyte")


def test_6_2_2_no_revenge_is_taken_on_aircraft():
    with pytest.raises(OrderError, match="not a ship that has damaged yours"):
        raid(unarmed(leyte=2).lead("Marlow"), "raid fire 1 SM-2 with Leyte revenge")


def test_13_aircraft_of_the_campaigns_own_year_fly():
    assert raid(at_sea().edit("aircraft", ("Backfire", 2), year=1988)).saw("RaidBegan")


def test_13_a_bandit_is_one_squadron_from_the_middle_of_the_edge():
    (began,) = at_sea(23).run("area").saw("RaidBegan")
    assert (began.count, began.cell) == (1, "D6")


def test_6_2_2_a_ping_outlasts_a_carriers_raid():
    t = fight("Minsk C4").set(LEYTE, ping="fast").set(SCOTT, ping="slow").acts("ship 1", 8)
    assert (len(t.saw("RaidBegan")), t[LEYTE].ping, t[SCOTT].ping) == (1, "fast", "slow")


def test_6_2_4_6_a_carrier_that_a_card_removes_during_its_raid_does_no_more():
    t = fight("Minsk C4", "Udaloy C4")
    t.edit("aircraft", ("YAK-38", 2), row=t.box.aircraft["YAK-38", 2].row | {"text": "Do this."})
    assert not t.acts("ship 1", 8, "adjust remove ship 1").rolls("looks for")


def test_7_2_3_2_a_missile_for_a_ship_that_has_just_sunk_is_not_fired():
    t = unarmed().set(SCOTT, hull=2)
    raid(t, 10, *["=Scott"] * 2, "=Leyte Gulf", 10, "=1 hull")
    shots = [roll.purpose.partition(" at ")[2] for roll in t.rolls(") at ")]
    assert (t[SCOTT].gone, shots) == ("sunk", [SCOTT, LEYTE])


def test_7_2_3_2_a_squadron_that_rolls_no_low_die_loses_no_step():
    t = raid(unarmed(), 10, 2, 2, 2)
    assert [(each.strength, each.home) for each in t.saw("SquadronReduced")] == [(2, True)]


def test_the_enemys_dice_are_not_counted_as_the_players():
    raided = unarmed(fight("Minsk C4")).acts("ship 1", 9, 8, 2, 5)
    fired = fight("Slava C2").edit("enemies", "Slava", salvo_on=7)
    fired.state.contacts = {("ship 1", SCOTT): 1}
    rolls = raided.rolls() + fired.acts("ship 1").rolls()
    assert {"6.2.4.5", "6.2.4.6", "7.2.3.1", "7.2.5"} <= {roll.rule for roll in rolls}
    assert not any(roll.side for roll in rolls)


@pytest.mark.parametrize(("place", "asked"), [("raid", True), ("mine", False)])
def test_6_2_2_a_commander_turns_damage_to_stress_in_a_raid_but_not_from_a_mine(place, asked):
    t = at_sea().lead("Tanaka", "Average")
    t.state.squadrons = {"air 1": Squadron("air 1", "Badger", "C4")} if place == "raid" else {}
    t.call(lambda t: damage.suffer(t, SCOTT, "missile", 1, place), "=radar")
    assert ("damage" in t.asked) == asked
