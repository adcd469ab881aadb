"""6.0 Stacking, and Task Forces."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from pbem.core.errors import OrdersRefused, Refused
from pbem.core.hexes import distance, neighbours
from pbem.rules.sixth_fleet.state import stacked_types
from tests.sixth_fleet.harness import COUNTERS, play, position

ELEVEN = "Nimtz NJrsy Texas Ticon Deyo Merrl Kidd Mahan Voge Stark Reid"
TWELVE = f"{ELEVEN} Cushg"
OTHERS = "Calif DeGrs Barny Semms Towrs Barry Biddl Halsy Lang Thach Ramsy Smpsn"
PICKETS = ("Kirov", "Minsk", "Sovrm", "Skory", "Lisa")
FOUR = "Deyo Merrl Kidd Cushg"


def formed(*hexes, ships=FOUR, **setting):
    return play(*hexes, turn=1, us=f"taskforce {ships}", **setting)


def test_6_0_twelve_combat_ships_and_any_number_of_others():
    g = play(f"US 0626 {ELEVEN} Drum F14", "IT 0626 PCS1", "US 0627 Cushg Guam Detrt Bobo Baltm")
    g.us.refused(f"activate {ELEVEN}; activate PCS1; activate Cushg; move to 0626", "6.0")
    g.us("activate Cushg; move 0626 0625; activate Guam Detrt Bobo; move to 0626")
    g.us("activate Baltm; move to 0626")
    assert [g[id].hex for id in ("Cushg", "Guam", "Baltm")] == [625, 626, 626]
    assert not g.events("Crowded")


def full_stacks(**setting):
    return play(f"US 0626 {TWELVE}", f"US 0627 {OTHERS}", "SO 0629 Kirov*", **setting)


def test_6_0_two_full_stacks_swap_hexes_in_one_message():
    g = full_stacks().us(f"activate {TWELVE}; move to 0627; activate {OTHERS}; move to 0626")
    assert (g["Deyo"].hex, g["Lang"].hex, g.events("Compelled")) == (627, 626, [])
    assert g.asked == {"soviet": "segment"}


def test_6_0_a_side_that_leaves_a_hex_over_the_limit_is_asked_to_move_ships_out():
    g = full_stacks().us("activate Deyo; move to 0627")
    assert g.asked == {"us": "activate"}
    assert "0627 holds 13 combat ships" in g.match.questions["us"].prompt()
    g.us("activate Calif; move to 0628")
    assert (g.asked, g.events("Compelled")) == ({"soviet": "segment"}, [])


@pytest.mark.parametrize("then", ["done", f"activate {OTHERS}; ssm Kirov"])
def test_6_0_the_referee_moves_as_few_as_will_do_and_none_that_has_moved(then):
    g = full_stacks().us(f"activate Nimtz Voge; move to 0627; {then}")
    moved = [ship for ship in map(g.__getitem__, OTHERS.split()) if ship.hex != 627]
    assert [(ship.type, distance(ship.hex, 627)) for ship in moved] == [("FF", 1)] * 2
    assert (g["Voge"].hex, len(g.state.find("us", hex=627))) == (627, 12)


def test_6_0_a_move_by_the_referee_ends_the_enemy_s_quiet():
    g = full_stacks().us("activate Deyo; move to 0627")
    g.soviet.send("if quiet: segment surface")
    assert g.us("done").events("Compelled")
    assert g.asked == {"soviet": "segment"}


def test_6_0_the_referee_keeps_a_task_force_together():
    g = full_stacks(state={"groups": {1: tuple(OTHERS.split())}})
    g.us("activate Deyo; move to 0627; done")
    assert g.state.find("us", hex=627) == [g["Deyo"]]
    assert len(g.state.groups[1]) == 12


def test_6_0_a_move_is_refused_if_too_few_of_the_others_can_leave():
    g = full_stacks(state={"replenished": set(OTHERS.split()[1:])})
    g.us.refused("activate Deyo Voge; move to 0627", "6.0")
    assert g.us("activate Deyo; move to 0627; done")["Calif"].hex != 627


def test_6_0_only_a_move_that_names_the_hex_ends_over_the_limit():
    g = full_stacks().us("activate Deyo; move toward 0627")
    assert (g["Deyo"].hex, g.asked) == (626, {"soviet": "segment"})


@pytest.mark.parametrize("again", ["move to 0627", "move toward 0627"])
def test_6_0_a_force_that_is_over_the_limit_may_be_told_to_stay(again):
    g = full_stacks().us(f"activate Deyo; move to 0627; {again}")
    assert (g["Deyo"].hex, g.asked) == (627, {"us": "activate"})


@pytest.mark.parametrize("trip", ["move 0628 0627", "move to 0628; move to 0627"])
def test_6_0_sailing_out_and_back_does_not_excuse_a_hex(trip):
    g = full_stacks().us("activate Deyo; move to 0627")
    g.us.refused(f"activate {OTHERS}; {trip}", "6.0")


def test_6_0_mines_do_not_stop_a_force_back_in_the_full_hex_that_it_left():
    g = play("US 0626 Deyo", f"US 0627 {OTHERS}", mines={627: 1})
    g.us(f"activate Deyo; move to 0627; activate {OTHERS}; move 0628 0627 0626")
    assert g.hurt
    assert g.state.find("us", hex=627) == [g["Deyo"]]


def test_6_0_the_only_way_out_of_a_full_hex_may_not_be_filled():
    slow = {name: {"move": 1} for name in OTHERS.split()}
    ring = [hex for hex in neighbours(627) if hex != 626]
    pickets = [f"SO {hex:04d} {name}" for hex, name in zip(ring, PICKETS, strict=True)]
    hexes = ("US 0626 Deyo", f"US 0627 {OTHERS}", f"US 0625 {ELEVEN.replace('Deyo', 'Cushg')}")
    g = play(*hexes, "IT 0625 PCS1", *pickets, counters=slow)
    g.us("activate Deyo; move to 0627; activate PCS1; move to 0626")
    g.us.refused("activate 0625; move to 0626", "6.0")


@pytest.mark.parametrize("clear", [626, 628])
def test_6_0_the_referee_moves_no_ship_into_mines_if_there_is_clear_water(clear):
    g = full_stacks(mines={hex: 1 for hex in neighbours(627) if hex != clear}, faces={"12.2": 6})
    g.us("activate Deyo; move to 0627; done")
    assert g.events("Moved")[-1].path == (627, clear)


def test_6_0_and_12_2_mines_do_not_keep_a_force_from_the_full_hex_that_it_named():
    g = play("US 0625 Deyo", f"US 0627 {OTHERS}", mines={625: 1})
    g.us("activate Deyo; move 0626 0627; activate Calif; move to 0628")
    assert (g.hurt, g["Deyo"].hex, g["Calif"].hex) == ({"Deyo": "damaged"}, 627, 628)


def test_6_0_ships_sunk_on_their_way_out_leave_nothing_to_clear():
    g = full_stacks(mines={627: 4}, units={"Lang": {"damaged": True}})
    g.us("activate Deyo; move to 0627; activate Lang; move to 0628")
    assert (g.hurt, g.events("Compelled"), g.asked) == ({"Lang": "sunk"}, [], {"soviet": "segment"})


@pytest.mark.parametrize("seed", range(12))
def test_6_0_whatever_is_ordered_no_segment_ends_over_the_limit(seed):
    rng, g = Random(seed), full_stacks(mines={627: seed % 3})
    for turn in (2, 3):
        for _ in range(5):
            hex, other = rng.sample([626, 627], 2)
            here = [s.id for s in g.state.find("us", hex=hex) if s.id not in g.state.activated]
            ships = " ".join(rng.sample(here, rng.randint(0, len(here))))
            deed = rng.choice([f"move to {other}", f"move to {other}", "halt", "move to 0726"])
            with suppress(OrdersRefused):
                g.us(f"activate {ships}; {deed}; stop")
        g.us("done").skip_to(turn + 1)
        assert max(Counter(ship.hex for ship in g.state.find("us")).values()) <= 12


def test_6_1_and_10_4_and_10_5_the_defender_restacks_before_targets_are_named():
    for orders in ("activate Deyo; ssm Kirov", "activate A6; bomb Kirov"):
        g = play(
            "US 0626 Deyo Nimtz A6", "SO 0628 Kirov* Skory* Kulkv*", soviet="standing restack ask"
        ).us(orders)
        assert (g.asked, g.shots) == ({"soviet": "restack"}, [])
        assert "Kirov" not in " ".join(g.answers("act"))
        g.soviet("restack Kulkv Kirov Skory")
        assert (g.totals, list(g.shots[0])) == ([6 + 2 + 5 + 2], ["Kirov"])
        g.soviet.refused("restack Kirov Kulkv Skory", "")


def test_6_2_task_forces_form_only_by_choice_in_the_morning():
    g = play(f"US 0626 {FOUR}", turn=1)
    assert g.state.groups == {}
    assert g.us("taskforce 0626; segment surface").skip_to(3).state.groups == {}
    assert len(g.skip_to(4).wait_for("us").state.groups) == 1


def test_4_2_a_side_cannot_activate_the_enemy_task_force():
    g = position(f"US 0626 {FOUR}", "SO 0930 Kirov", turn=1)
    g.us(f"taskforce {FOUR}").wait_for("soviet")
    assert g.state.groups
    g.soviet.refused("segment surface; activate TF1", "4.2")


def test_6_2_four_ships_of_one_nation_in_one_hex():
    g = position(f"US 0626 {FOUR} Drum", "US 0627 Voge", "IT 0626 Lupo", turn=1)
    for fourth in ("", "Drum", "Voge", "Lupo"):
        g.us.refused(f"taskforce Deyo Merrl Kidd {fourth}", "6.2")


def test_6_2_twelve_warships_and_any_others():
    g = formed(f"US 0626 {ELEVEN} Cushg Guam Detrt Bobo", ships="0626")
    assert len(g.state.groups[1]) == 15


def test_6_2_several_to_a_hex_each_in_its_order():
    g = formed(f"US 0626 {ELEVEN}", ships="Voge Nimtz Texas Reid; taskforce Deyo Merrl Kidd Mahan")
    assert g.state.groups == {
        1: ("Voge", "Nimtz", "Texas", "Reid"),
        2: ("Deyo", "Merrl", "Kidd", "Mahan"),
    }


def test_6_2_it_dissolves_below_four():
    g = formed(f"US 0626 {FOUR}", "SO 0627 Sumy", first="soviet", result=9)
    assert g.soviet("activate Sumy; torpedo Deyo").state.groups == {}


def test_6_2_more_task_forces_than_the_display_has_columns():
    types = ("CG", "DD", "FF", "AA", "CR", "CS")
    ships = [row["name"] for row in COUNTERS if row["nation"] == "US" and row["type"] in types]
    hexes = [f"US 06{22 + n} {' '.join(ships[4 * n : 4 * n + 4])}" for n in range(13)]
    hexes.append("US 0640 Nimtz Kendy Frstl NJrsy")
    assert len(play(*hexes, turn=1, us="standing taskforce always").state.groups) == 14


def test_6_2_it_moves_alone_at_its_slowest():
    g = formed(f"US 0626 {FOUR} Texas", counters={"Kidd": {"move": 2}})
    g.us.refused("activate TF1 Texas", "6.2")
    g.us.refused("activate TF1; move to 0629", "5.1")
    g.us("activate TF1; move to 0628")
    assert (g["Deyo"].hex, g["Texas"].hex, len(g.state.groups[1])) == (628, 626, 4)


def test_6_2_ships_detach_before_it_activates_and_do_not_rejoin():
    g = formed(f"US 0626 {FOUR} Texas", ships="0626")
    g.us.refused("activate TF1; move to 0627; activate Texas", "4.2")
    g.us("activate Texas; move to 0627; activate TF1; move to 0627")
    assert g.state.groups == {1: tuple(FOUR.split())}


@pytest.mark.parametrize("attack", ["Sumy; torpedo", "Kirov; ssm", "T22; bomb"])
@pytest.mark.parametrize(("targets", "bonus"), [("Deyo", 2), ("Voge", 0), ("Voge 1, Deyo", 2)])
def test_6_2_and_10_1_two_on_the_defense_roll_if_it_is_a_target(attack, targets, bonus):
    g = formed(f"US 0626 {FOUR} Voge", "SO 0627 Sumy Kirov", "SO 0431 T22", first="soviet")
    assert g.soviet(f"activate {attack} {targets}").modifiers[0] == bonus


def test_6_0_a_scenario_cannot_start_enemies_in_one_hex():
    with pytest.raises(Refused, match="0626"):
        position("US 0626 Deyo", "SO 0626 Sumy")


def test_6_2_a_ship_joins_one_task_force_only():
    g = position(f"US 0626 {ELEVEN}", turn=1)
    g.us.refused(
        "taskforce Deyo Merrl Kidd Voge; taskforce Deyo Texas Reid Stark", "6.2", "free to join"
    )
    g.begin("taskforce Deyo Merrl Kidd Voge; taskforce 0626")
    assert [len(ships) for ships in g.state.groups.values()] == [4, 7]


def test_6_2_a_new_task_force_takes_its_ships_out_of_the_old_one():
    old = {"groups": {1: tuple(ELEVEN.split())}}
    g = formed(f"US 0626 {ELEVEN}", ships="Deyo Merrl Kidd Voge", state=old)
    assert g.state.groups[1] == ("Nimtz", "NJrsy", "Texas", "Ticon", "Mahan", "Stark", "Reid")


def test_6_2_the_standing_order_forms_none_of_three_and_none_across_nations():
    g = play("US 0626 Deyo Merrl Kidd", "IT 0626 Lupo", turn=1, us="standing taskforce always")
    assert g.state.groups == {}


def test_6_2_the_standing_order_leaves_a_whole_task_force_in_its_order():
    groups = {1: ("Kidd", "Deyo", "Cushg", "Merrl")}
    g = play(
        f"US 0626 {FOUR}", turn=1, us="standing taskforce always", state={"groups": dict(groups)}
    )
    assert g.state.groups == groups


def test_6_0_the_referee_moves_a_loose_ship_before_a_task_force():
    frigates = ("Lang", "Thach", "Ramsy", "Smpsn")
    g = full_stacks(state={"groups": {1: frigates}}).us("activate Nimtz; move to 0627; done")
    assert ({g[id].hex for id in frigates}, len(g.events("Moved")[-1].units)) == ({627}, 1)


def test_6_2_a_task_force_takes_the_lowest_free_number():
    g = formed(
        f"US 0626 {ELEVEN}",
        ships="Deyo Merrl Kidd Voge",
        state={"groups": {2: ("Nimtz", "NJrsy", "Texas", "Ticon")}},
    )
    assert g.state.groups[1] == ("Deyo", "Merrl", "Kidd", "Voge")


def test_6_2_all_forms_a_task_force_of_each_stack_that_has_four_ships_free():
    hexes = f"US 0626 {FOUR}", "US 0426 Nimtz Texas Calif Mahan Barny", "US 0326 Voge Ramsy"
    g = play(*hexes, turn=1, us="taskforce Nimtz Texas Calif Mahan; taskforce all")
    formed = [set(ships) for ships in g.state.groups.values()]
    assert formed == [{"Nimtz", "Texas", "Calif", "Mahan"}, set(FOUR.split())]


@pytest.mark.parametrize(
    ("options", "limited"), [(["logistics"], True), (["logistics", "nuclear"], False)]
)
def test_6_0_logistics_alone_does_not_lift_the_stacking_limit(options, limited):
    assert ("DD" in stacked_types(position(options=options).state)) == limited
