"""3.0 The Sequence of Play and 4.0 The Action Phase."""

import pytest

from pbem.core.errors import Illegal
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.segments import action_phase
from pbem.rules.third_fleet.sequence import PHASES, play
from tests.third_fleet.bench import GAME, World

FLEETS = "1010 Cnole Phila; Home A-6; 1020 Gremy Zimin; Red Su-24"


def phases(world, turns, orders=""):
    world.put(turn=1).run(lambda step: play(step) or step.state.turn <= turns, orders)
    began = world.events("PhaseBegan")
    return [[e.phase for e in began if e.turn == turn] for turn in range(1, turns + 1)]


def test_3_0_a_basic_day():
    activity = ["CAP", "Local Detection", "Action", "Local Detection Removal"]
    am, night = ["Strategic Air", *activity], [*activity, "Strategic Detection Removal"]
    w = World(FLEETS)
    assert phases(w, 4) == [am, activity, night, am]
    assert [w.put(turn=turn).state.time for turn in (1, 2, 3, 4)] == ["AM", "PM", "Night", "AM"]


def test_3_0_and_17_0_the_order_of_every_phase():
    w = World("Home F-15C F-16 P-3 P-3 P-3; 1020 Gremy", "advanced logistics deep-mode")
    missions = "mission F-15C intercept KA / mission P-3-1 recon KA / mission P-3-2 mining KA"
    w.put(sites={(1810, "port"): 4})
    days = phases(w, 4, f"{missions} / mission P-3-3 coordination KA / cap F-16")
    strategic = (
        "Weather, Submarine Mode, Strategic Air, Interception, Bounce, Mining, Strategic Detection"
    )
    activity = (
        "CAP, Replenishment, Local Detection, Tactical Coordination, "
        "Action, Local Detection Removal, Landing"
    )
    terminal = "Fuel, Repair, Mission Termination, Strategic Detection Removal"
    assert ", ".join(days[0]) == f"{strategic}, {activity}"
    assert ", ".join(days[2]) == f"{activity}, {terminal}"
    assert days[3][:2] == ["Random Events", "Weather"]


def test_3_0_and_4_0_and_4_1_the_example_of_segments():
    orders = "segment air / segment submarine / segment surface"
    orders += " / > segment air / > segment submarine / > segment surface"
    w = World(FLEETS).run(action_phase, orders, {"segment": [2, 4, 3, 6]})
    assert [f"{e.side[0]} {e.kind}" for e in w.events("KindNamed")] == [
        "a air",
        "a submarine",
        "s air",
        "a surface",
        "s submarine",
        "s surface",
    ]
    assert len(w.rolls) == 4
    assert not w.state.named
    w.run(action_phase, dice={"segment": [0, 9, 9, 9]})
    assert [e.side[0] for e in w.events("SegmentWon")] == list("asssaa")


def test_4_1_each_kind_once_and_no_passing():
    w = World(FLEETS).refuses("segment air / segment air", "4.1", action_phase)
    w.refuses("segment pass", "4.1", action_phase)
    assert not w.run(action_phase, "segment air").events("Sortied")


def test_4_1_a_side_has_a_segment_for_each_kind_that_it_starts_with():
    w = World("1010 Cnole; 1020 Gremy Zimin").run(action_phase)
    assert [e.side for e in w.events("SegmentWon")] == ["allied", "soviet", "soviet"]


def test_4_2_one_force_at_a_time_and_once():
    w = World("1010 Cnole Hoel Phila").refuses("activate Cnole / activate Phila", "4.2")
    w.refuses("activate Cnole / activate Hoel / activate Cnole", "4.2")
    w.do("activate Cnole Hoel / move to 1012")
    assert (w["Cnole"].hex, w["Hoel"].hex) == (1012, 1012)


def test_4_2_a_side_musters_only_its_own_units():
    w = World("1010 Cnole; 1020 Gremy")
    order = GAME.language.parse("activate Gremy", w.state, w["Gremy"].side)
    w.state.moving = "surface"
    with pytest.raises(Illegal, match="Gremy is not yours"):
        Activate(w.state, w["Cnole"].side).read(order)


def test_4_2_and_4_3_carriers_in_a_hex_launch_together():
    w = World("1010 Gwash A-6 Amrca F-18C").do("activate A-6 F-18C / move to 1012")
    assert w.events("Moved")[0].path[0] == 1010
    assert w.events("Landed")[0].place == "Gwash and Amrca"


def test_4_3_who_acts_together():
    w = World("1010 Cnole Hoel York Tdale Phila Omaha; 1011 Curts")
    w.refuses("activate Cnole Curts", "4.3").refuses("activate Phila Omaha", "4.3")
    w.do("activate Cnole York / move to 1012 / activate Hoel / move to 1008")
    assert [w[id].hex for id in ("Cnole", "York", "Hoel", "Tdale")] == [1012, 1012, 1008, 1010]


def test_4_3_four_strike_units_and_any_support():
    wing = "1010 Gwash F-14A F-14D F-18C A-6 AV-8 S-3 E-2 EA-6"
    four = "activate F-14A F-14D F-18C A-6"
    assert World(wing).refuses(f"{four} AV-8", "4.3").do(f"{four} S-3 E-2 EA-6").events("Sortied")
    World(wing, "three-strikers").refuses(four, "4.3")


def test_4_4_and_10_1_the_enemy_does_nothing_as_a_force_passes():
    w = World("1008 Gwash A-6 Cnole*; 1010 Ustnv Zimin Svdsk Su-27B")
    w.do("activate A-6 / move 1009 1010 1011").do("activate Cnole / move 1009 1010 1011")
    assert {question.side for question in w.asked} == {"allied"}
    assert not w.hurt and not w.rolls
    w.refuses("activate Gwash / ssm Ustnv with Cnole", "9.4")


def test_4_4_and_10_1_the_example_of_two_attacks():
    w = World("1010 Prctn Mispi Cnole Hoel; 1011 Zimin*; 1211 Gremy*")
    force = "activate Prctn Mispi Cnole Hoel"
    w.refuses(f"{force} / ssm Gremy with Cnole / ssm Gremy with Hoel", "4.4")
    w.refuses(f"{force} / asw Zimin / ssm Gremy / cruise Red port", "4.4")
    w.do(f"{force} / asw Zimin with Cnole / move to 1008 / cruise Red port")
    assert [len(e.shares) for e in w.events("AttackDeclared")] == [1, 2]


def test_4_4_vessels_move_once_and_boats_attack_once():
    w = World("1008 Cnole Phila; 1011 Gremy* Zimin*")
    w.refuses("activate Cnole / move to 1009 / ssm Gremy / move to 1008", "4.4")
    w.refuses("activate Phila / move to 1010 / torpedo Gremy / move to 1009", "4.4")
    w.refuses("activate Phila / move to 1010 / torpedo Gremy / asw Zimin", "4.4")
    assert (
        World("1010 Phila; 1011 Gremy*")
        .do("activate Phila / torpedo Gremy / move to 1007")["Phila"]
        .hex
        == 1007
    )


def test_4_4_aircraft_attack_once_in_mid_flight():
    w = World("Home A-6; 1010 Gremy*").refuses("activate A-6 / bomb Gremy / ssm Gremy", "4.4")
    w.do("activate A-6 / bomb Gremy / move to 1012")
    assert [e.path[-1] for e in w.events("Moved")] == [1010, 1012, 210]


def test_4_4_a_force_cannot_leave_a_member_behind():
    w = World("1010 Cnole Hoel; 1012 Gremy*; Home A-6 F-16")
    w.refuses("activate Cnole Hoel / move to 1011 / activate Hoel / move to 1010", "4.2")
    w.refuses("activate Cnole Hoel / drop Hoel", "4.4")
    w.refuses("activate A-6 F-16 / move to Spare / drop F-16", "20.5")
    w.do("activate Cnole Hoel / ssm Gremy with Cnole / move to 1008")
    assert (w["Cnole"].hex, w["Hoel"].hex) == (1008, 1008)


@pytest.mark.parametrize(
    ("boat", "options", "mines"),
    [(1010, "logistics", True), (1010, "", False), (1020, "logistics", False)],
)
def test_3_0_and_12_1_a_boat_that_can_lay_brings_the_mine_segment(boat, options, mines):
    w = World(f"{boat} Zimin; 0505 Cnole", options, terrain={1011: "coast"})
    assert ("Mining" in phases(w, 1)[0]) == mines


def test_3_0_the_game_ends_at_once_when_a_scenario_s_last_ship_is_sunk():
    w = World(FLEETS, more='victory.last_afloat = "surface"')
    w.state.change(["Gremy"], gone="sunk")
    assert [e.winner for e in w.run(play).events("GameEnded")] == ["allied"]


def test_4_1_no_segment_for_a_kind_that_a_side_never_had():
    w = World("1010 Cnole; 1020 Gremy")
    w.refuses("segment air", "4.1", action_phase, cause="no air segment in this game")


@pytest.mark.parametrize(
    ("orders", "rule", "cause"),
    [
        ("Cnole full-speed", "5.3", "is for submarine units"),
        ("Phila stealth", "10.6", "is for air units"),
        ("Cnole / torpedo Gremy", "10.3", "surface units make no Torpedo"),
        ("Phila / close Gremy", "20.3", "submarine units make no Close Combat"),
        ("Cnole / ssm Gremy +1", "7.4", "use `shadow`"),
        ("A-6 / dock", "4.4", "air units cannot dock"),
        ("A-6 / move to Remote", "5.4", "cannot land at Remote"),
    ],
)
def test_4_0_an_activation_that_cannot_be_is_told_why(orders, rule, cause):
    World(FLEETS).refuses(f"activate {orders}", rule, cause=cause)


def test_9_5_and_7_4_the_day_s_last_phases_lift_strategic_markers_and_send_shadows_home():
    w = World("1010 Gremy**; Home P-3").put(shadows={"P-3": ("Gremy",)})
    assert next(phase for phase in PHASES if phase.name == "Landing").needed(w.state)
    assert w.run(PHASES[-1].play).marker("Gremy") == ""
