"""The path that pbem plots for a move or a shot, and what it says when there is none (5.0)."""

import pytest

from pbem.core.errors import Illegal, NoGround, OrderError
from pbem.core.hexes import distance
from tests.sixth_fleet.harness import play
from tests.third_fleet.bench import World

CHANNEL = {100 * row + column: "land" for row in (9, 11) for column in range(5, 18)}


def refusal(world, orders):
    with pytest.raises(OrderError) as caught:
        world.do(orders)
    return caught.value


@pytest.mark.parametrize(
    ("enemy", "mines", "goal", "end"),
    [
        ("", (), 1016, 1014),
        ("", (1014,), 1016, 1013),
        ("", (1013, 1014), 1014, 1014),
        ("", (1010, 1011, 1012, 1013, 1014), 1016, 1010),
        ("; 1014 Gremy", (), 1016, 1013),
        ("; 1012 Gremy", (), 1012, 1011),
    ],
)
def test_a_move_toward_a_hex_ends_in_the_nearest_that_is_free(enemy, mines, goal, end):
    w = World(f"1010 Cnole{enemy}", terrain=CHANNEL).put(mines=dict.fromkeys(mines, 1))
    assert w.do(f"activate Cnole / move toward {goal}")["Cnole"].hex == end


def test_a_move_toward_water_that_cannot_be_reached_goes_as_near_as_it_can():
    w = World("1010 Cnole", terrain=CHANNEL | {1013: "land", 1004: "land"})
    assert w.do("activate Cnole / move toward 1015")["Cnole"].hex == 1012


def test_5_2_a_move_may_go_by_way_of_a_hex_that_the_enemy_holds():
    w = World("1010 Cnole; 1011 Gremy").do("activate Cnole / move to 1013 via 1011")
    assert [hex for move in w.events("Moved") for hex in move.path[1:]] == [1011, 1012, 1013]


def test_5_2_a_move_to_within_range_stops_in_no_hex_that_the_enemy_holds_mines_or_not():
    w = World("1010 Cnole; 1012 Rezky; 1014 Gremy", terrain=CHANNEL).put(mines={505: 1})
    assert w.do("activate Cnole / move within 2 of Gremy")["Cnole"].hex == 1013


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({}, "is 5 hexes away"),
        ({"options": "drift-ice"}, "takes 6 movement points, because of the ice water in 1012"),
    ],
)
def test_5_1_a_move_that_is_too_long_is_told_what_it_needs(setting, cause):
    w = World("1010 Cnole", terrain=CHANNEL | {1012: "ice"}, **setting)
    assert cause in refusal(w, "activate Cnole / move to 1015").cause


def test_15_2_a_move_that_is_too_long_is_told_of_the_weather():
    w = World("1019 Cnole").put(weather={"WA": "squall"})
    cause = refusal(w, "activate Cnole / move path 1020 1021 1022").cause
    assert "takes 5 movement points, because of the squall in 1021" in cause


@pytest.mark.parametrize(
    ("orders", "error"),
    [
        ("activate Cnole / move to 1016", Illegal),
        ("activate Cnole / move within 1 of Gremy", NoGround),
        ("activate F-16 / move to 2030", NoGround),
    ],
)
def test_5_1_only_a_ship_s_move_to_a_hex_out_of_reach_can_never_be_right(orders, error):
    assert type(refusal(World("1010 Cnole; Home F-16; 1018 Gremy"), orders)) is error


@pytest.mark.parametrize(
    ("path", "cause"), [("1011", "land lies between"), ("1008", "there is a gap between")]
)
def test_5_2_a_written_path_is_told_where_it_breaks(path, cause):
    w = World("1010 Cnole", closed={1010: "E", 1011: "W"})
    assert cause in refusal(w, f"activate Cnole / move path {path}").cause


@pytest.mark.parametrize(
    ("target", "land", "advice"),
    [
        (1012, CHANNEL | {1011: "land"}, "no hex nearby has a clear shot"),
        (1012, {1011: "land", 910: "land", 911: "land"}, "is the nearest hex with a clear shot"),
    ],
)
def test_10_4_a_blocked_shot_is_told_of_a_clear_one_only_if_it_is_near(target, land, advice):
    w = World(f"1010 Tdale; {target} Gremy*", terrain=land)
    assert advice in refusal(w, "activate Tdale / ssm Gremy").fix


@pytest.mark.parametrize(
    ("hex", "cause"), [("0631", "Merrl reaches 2"), ("0632", "Deyo reaches 5")]
)
def test_10_4_a_shot_out_of_range_names_the_firer_left_out_or_the_longest(hex, cause):
    g = play("US 0626 Deyo Merrl", f"SO {hex} Kirov*")
    g.us.refused("activate Deyo Merrl; ssm Kirov with Deyo Merrl", "10.4", cause)


def flown(world):
    return [hex for move in world.events("Moved") for hex in move.path[1:]]


@pytest.mark.parametrize(("ship", "detour"), [("Cnole", True), ("Cnole*", False)])
def test_9_2_only_an_undetected_ship_goes_round_a_detection_zone(ship, detour):
    w = World(f"1008 {ship}; 0810 Gremy").set("Cnole", move=9).do("activate Cnole / move to 1012")
    assert (len(flown(w)) > 4, w["Cnole"].detected) == (detour, not detour)


@pytest.mark.parametrize(("start", "avoids"), [(1006, True), (1007, False)])
def test_8_2_a_flight_goes_round_a_patrol_only_if_it_starts_at_the_edge_or_beyond(start, avoids):
    w = World(f"{start} Gwash A-6; 1010 Kiev MiG-23").on_cap("MiG-23").set("A-6", move=17)
    w.do("activate A-6 one-way / >decline / move to 1016")
    assert bool(w.events("CapEngaged")) != avoids


def test_8_2_a_flight_bound_for_one_patrol_still_goes_round_another():
    w = World("1003 Gwash A-6; 1010 Kiev MiG-23; 1022 Minsk MiG-29").on_cap("MiG-23", "MiG-29")
    w.set("A-6", move=99).do("activate A-6 / move to 1021 / >decline")
    assert min(distance(1010, hex) for hex in flown(w)) == 5


@pytest.mark.parametrize(("ship", "clear"), [(1011, 1111), (1111, 1011)])
def test_5_4_of_two_ways_as_short_a_flight_takes_that_with_less_area_aa(ship, clear):
    w = World(f"1010 Gwash A-6; {ship} Gremy").do("activate A-6 / move to 1112")
    assert flown(w)[0] == clear


@pytest.mark.parametrize(("other", "end"), [("Gremy", 1012), ("Hoel", 1013)])
def test_a_move_to_a_unit_ends_beside_an_enemy_and_with_a_friend(other, end):
    w = World(f"1010 Cnole; 1013 {other}; 2020 Zimin", terrain=CHANNEL)
    assert w.do(f"activate Cnole / move to {other}")["Cnole"].hex == end


def test_4_4_after_its_move_and_attack_a_ship_may_be_told_to_stay_where_it_is():
    w = World("1010 Cnole; 1013 Gremy*")
    assert w.do("activate Cnole / move to 1011 / ssm Gremy / move to 1011")["Cnole"].hex == 1011


@pytest.mark.parametrize(
    ("order", "hexes"),
    [
        ("move 1011 1012", [1011, 1012]),
        ("move to 1011 1012", [1011, 1012]),
        ("move path 1011 unless enemy within 1", [1011]),
    ],
)
def test_a_row_of_hexes_is_a_path(order, hexes):
    assert flown(World("1010 Cnole; 2020 Zimin").do(f"activate Cnole / {order}")) == hexes


@pytest.mark.parametrize("order", ["move toward 1011 1012", "move to Hoel 1012"])
def test_a_hex_too_many_is_not_taken_for_a_path(order):
    assert "1012" in refusal(World("1010 Cnole; 1011 Hoel"), f"activate Cnole / {order}").cause


def test_5_4_no_flight_leaves_the_map():
    assert sorted(World("1010 Gwash").state.map.around(101, 1)) == [101, 102, 201]


def test_8_2_a_flight_that_starts_under_one_patrol_still_goes_round_another():
    w = World("1003 Gwash A-6; 1005 Kiev MiG-23; 1017 Minsk MiG-29").on_cap("MiG-23", "MiG-29")
    w.set("A-6", move=99).do("activate A-6 / move to 1026 / >decline")
    assert min(distance(1017, hex) for hex in flown(w)) == 5


@pytest.mark.parametrize(("unit", "end"), [("Cnole", 1013), ("A-6", 1012)])
def test_12_2_a_ship_closes_to_a_hex_with_no_mines_and_a_flight_ignores_them(unit, end):
    w = World("1010 Cnole Gwash A-6; 1014 Gremy", terrain=CHANNEL).put(mines={1012: 1})
    w.do(f"activate {unit} / move within 2 of Gremy")
    assert w.events("Moved")[-1 if unit == "Cnole" else 0].path[-1] == end


def test_5_2_a_ship_may_move_to_within_reach_of_a_hex_that_it_could_not_enter():
    w = World("1010 Cnole", terrain=CHANNEL | {1013: "land"})
    assert w.do("activate Cnole / move within 1 of 1013")["Cnole"].hex == 1012


def test_5_4_a_flight_may_be_sent_over_a_shoal():
    w = World("1010 Gwash A-6", terrain={1011: "shoal"})
    assert flown(w.do("activate A-6 / move to 1011")) == [1011, 1010]


def test_10_4_the_nearest_clear_shot_may_be_from_as_far_as_the_blocked_one():
    land = dict.fromkeys((1011, 910, 911, 912), "land")
    w = World("1010 Tdale; 1012 Gremy*", terrain=land)
    assert refusal(w, "activate Tdale / ssm Gremy").fix.startswith("1111 is the nearest")


def test_8_2_a_flight_bound_for_the_edge_of_one_patrol_still_goes_round_another():
    w = World("1003 Gwash A-6; 1010 Kiev MiG-23; 1022 Minsk MiG-29").on_cap("MiG-23", "MiG-29")
    w.set("A-6", move=99).do("activate A-6 / move to 1018 / >decline")
    assert min(distance(1010, hex) for hex in flown(w)) == 5
