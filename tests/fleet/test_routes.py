"""Where a move may go and what it is told, at the edges of 5.0 and 8.2."""

import pytest

from pbem.core.errors import OrderError, waiving
from pbem.core.hexes import distance
from pbem.core.words import Words
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.action.lasting import Voyage
from pbem.rules.fleet.action.offers import move_offers, risky_landings
from pbem.rules.fleet.action.voyage import PressOn
from pbem.rules.fleet.air.cap import FleetIntercept, stations
from pbem.rules.fleet.air.missions import threat
from pbem.rules.fleet.conditions import _target
from pbem.rules.fleet.events import PhaseBegan
from pbem.rules.fleet.geography import is_off_map, is_within, route, spread
from pbem.rules.fleet.legality import passes
from pbem.rules.third_fleet.action.force import Force, sortie_of
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.air.cap_combat import Intercept
from tests.sixth_fleet.harness import play, position
from tests.third_fleet.bench import World

CHANNEL = {100 * row + column: "land" for row in (9, 11) for column in range(5, 18)}


def passage(w, id, *modes):
    return Passage(Force.of(w.state, sortie_of([w[id]], ["bomber"], modes)))


def path(*hexes):
    return tuple((hex, 0) for hex in hexes)


def along_a_row(berth):
    return [(berth[0] - 1, 0), (berth[0] + 1, 0)]


def rough(here, there):
    return 3 if (here, there) == (1011, 1012) else 1


@pytest.mark.parametrize(("limit", "last"), [(3, 1011), (4, 1012), (5, 1013)])
def test_5_1_a_hex_is_in_reach_only_if_its_whole_cost_can_be_paid(limit, last):
    assert max(spread([(1010, 0)], along_a_row, limit, rough)) == (last, 0)
    assert route((1010, 0), last, along_a_row, limit, cost=rough)
    assert route((1010, 0), last + 1, along_a_row, limit, cost=rough) is None


@pytest.mark.parametrize(("hex", "off"), [(8999, False), (9000, True), (9999, True)])
def test_off_map_airfields_go_by_the_numbers_from_9000(hex, off):
    assert is_off_map(hex) == off


def test_a_flight_sent_toward_a_hex_out_of_range_is_refused_and_not_cut_short():
    World("Home F-16").refuses("activate F-16 / move toward 2030", "5.1")


@pytest.mark.parametrize("order", ["move to 1010", "move to 1010 via 1010"])
def test_5_2_a_ship_may_stay_in_water_that_it_could_not_enter(order):
    w = World("1010 Cnole", terrain={1010: "shoal"})
    assert w.do(f"activate Cnole / {order}")["Cnole"].hex == 1010


def test_5_2_a_move_to_within_range_is_refused_if_the_enemy_holds_every_such_hex():
    w = World("1009 Cnole; 1013 Rezky; 1014 Gremy", terrain=CHANNEL)
    w.refuses("activate Cnole / move within 1 of Gremy", "5.1", cause="can stop in no hex")


def test_12_2_a_move_toward_a_hex_ends_in_mines_if_it_can_stop_nowhere_else():
    mines = dict.fromkeys(range(1006, 1016), 1)
    w = World("1010 Cnole; 1013 Gremy", terrain=CHANNEL).put(mines=mines)
    assert passage(w, "Cnole").plot(Course("toward", 1016, (1013,)))[-1] == (1014, 0)


def test_5_4_a_flight_s_distance_to_an_off_map_airfield_is_told_in_hexes():
    w = World("Home F-16")  # Far is 15 hexes beyond 0101.
    cause = f"is {distance(210, 101) + 15} hexes away"
    w.refuses("activate F-16 / move to Far", "5.1", cause=cause)


@pytest.mark.parametrize(("left", "reaches"), [(14, False), (15, True)])
def test_5_4_the_way_to_an_off_map_airfield_is_paid_for_from_its_entry_hex(left, reaches):
    w = World("Home F-16")
    far = w.state.theatre.places["far"]
    assert bool(passage(w, "F-16").route((101, 0), far, left)) == reaches


@pytest.mark.parametrize(("hexes", "warned"), [((), False), ((1011,), True)])
def test_9_1_only_a_move_is_warned_that_it_ends_in_a_zone(hexes, warned):
    w = World("1010 Cnole; 1012 Gremy" if hexes else "1011 Cnole; 1012 Gremy")
    assert bool(list(passage(w, "Cnole").warnings(path(*hexes)))) == warned


def test_9_2_a_boat_at_full_speed_is_not_heard_before_it_moves():
    boat = passage(World("1010 Phila; 1013 Gremy"), "Phila", "full-speed")
    assert [any(boat.noticed(way)) for way in ((), path(1009))] == [False, True]


def test_8_2_a_flight_is_warned_of_a_patrol_that_covers_only_its_first_hex():
    w = World("1005 Gwash A-6; 1010 Kiev MiG-23").on_cap("MiG-23")
    flight = passage(w, "A-6")
    flight.force.allowance = 1
    assert len(list(flight.warnings(path(1006)))) == 1


def test_8_2_a_flight_is_warned_of_a_patrol_on_its_way_home():
    flight = passage(World("1006 Gwash A-6; 1010 Kiev MiG-23").on_cap("MiG-23"), "A-6")
    flight.force.path += path(1005, 1004)
    assert len(list(flight.warnings(path(1003)))) == 1


def test_8_2_a_patrol_engages_a_flight_only_once():
    force = passage(World("1008 Gwash A-6; 1010 Kiev MiG-23").on_cap("MiG-23"), "A-6").force
    assert stations(force) == [1010]
    force.met.add(1010)
    assert stations(force) == []


def test_8_2_a_flight_with_no_way_round_a_patrol_takes_the_straight_one():
    flight = passage(World("1004 Gwash A-6; 1010 Kiev MiG-23").on_cap("MiG-23"), "A-6")
    assert len(flight.route((1004, 0), 1016, 12)) == 12


def intercept(position, station, hex, *onward):
    w = World(position).on_cap("MiG-23")
    force = passage(w, "A-6").force
    force.path.append((hex, 0))
    return Intercept(w.state, "soviet", force, station, onward)


@pytest.mark.parametrize(
    ("others", "hex", "onward", "last"),
    [
        ("", 1007, 1008, False),
        ("", 1007, 1006, True),
        ("; 1005 Gremy*", 1007, 1008, True),
        ("; 1005 Gremy", 1007, 1008, False),
        ("", 1008, 1009, False),
    ],
)
def test_8_2_a_patrol_at_sea_waits_until_the_flight_turns_away_or_has_a_target(
    others, hex, onward, last
):
    question = intercept(f"1002 Gwash A-6; 1010 Kiev MiG-23{others}", 1010, hex, onward)
    assert question.last_chance() == last


def test_8_2_a_flight_that_keeps_its_distance_is_not_leaving():
    beside = next(h for h in (907, 908) if distance(h, 1010) == 3 and distance(h, 1007) == 1)
    assert not intercept("1002 Gwash A-6; 1010 Kiev MiG-23", 1010, 1007, beside).last_chance()


@pytest.mark.parametrize(("hex", "last"), [(1807, False), (1808, True)])
def test_8_2_a_patrol_over_a_base_waits_until_the_port_is_in_missile_range(hex, last):
    assert intercept("1002 Gwash A-6; Red MiG-23", 1810, hex, hex + 1).last_chance() == last


def test_20_1_a_refuelled_flight_is_offered_no_hex_near_enemy_interceptors():
    w = World("1006 Gwash A-6 KA-6; 1012 Kiev MiG-23", "air-range").set("A-6", move=4)
    flight = passage(w, "A-6", "refuel")
    flight.force.muster = type(flight.force.muster)(("A-6",), tankers={"A-6": "KA-6"})
    hexes = {offer.hex for offer in move_offers(flight)}
    assert 1007 in hexes and 1008 not in hexes


@pytest.mark.parametrize(("allowance", "cost"), [(1, 1), (3, 3), (5, 4)])
def test_15_2_only_a_ship_s_first_hex_is_allowed_whatever_the_storm_costs(allowance, cost):
    w = World("1020 Cnole").put(weather={"WA": "storm"}).set("Cnole", move=allowance)
    ship = passage(w, "Cnole")
    assert (ship.cost(1020, 1021), ship.cost(1021, 1022)) == (cost, 4)
    ship.force.path.append((1021, 0))
    assert ship.cost(1021, 1022) == 4


def test_5_2_a_ship_that_starts_with_the_enemy_may_stay():
    assert passage(World("1010 Cnole; 1010 Gremy"), "Cnole").can_stop((1010, 0))
    g = play("US 0626 Deyo", "SO 0640 Kirov", units={"Kirov": {"hex": 626}})
    assert g.us("activate Deyo; move path 0625 0626")["Deyo"].hex == 626


def test_6_0_a_force_does_not_crowd_itself_where_it_stands():
    ships = "Gwash Prctn Mispi Leahy Fostr Kinkd Hoel"
    w = World(f"1010 {ships}")
    assert Passage(Force.alone(w.state, w.state.living(ships.split()))).has_room((1010, 0))


def test_5_4_a_flight_that_is_out_would_land_where_it_started_before_anywhere_nearer():
    flight = passage(World("Home F-16"), "F-16")
    flight.force.path += path(209, 208, 207)
    assert flight.landings()[:2] == [210, 206]


def test_the_threat_of_a_stack_is_judged_from_a_side_s_vessels_or_else_its_aircraft():
    for ships, nearer in [((), "Ladny"), (("US 0637 Deyo",), "Retvy")]:
        state = position("US 1126 P3", *ships, "SO 0640 Retvy", "SO 1127 Ladny").state
        assert max(state.find("soviet"), key=threat(state, "us")).id == nearer


def test_a_patrol_does_not_wake_the_ship_that_is_already_on_station():
    g = play("US 0626 Deyo", "US 0630 Kidd", us="standing course Deyo Kidd to 0630")
    assert [event.units for event in g.us("pass turn").events("Activated")] == [("Deyo",)]


def test_5_2_no_ruling_lets_a_ship_sail_to_water_that_cannot_be_reached():
    w = World("1010 Cnole", terrain=CHANNEL | {1013: "land", 1004: "land"})
    with waiving(True), pytest.raises(OrderError, match="cannot be reached"):
        passage(w, "Cnole").plot(Course("to", 1015))


def test_5_4_only_a_landing_that_is_warned_of_is_risky():
    flight = passage(World("Home F-16"), "F-16")
    assert risky_landings(flight) == []
    assert any(offer.text == "land at 0206" for offer in move_offers(flight))


@pytest.mark.parametrize(("id", "met"), [("A-6", "been engaged"), ("Gwash", "struck mines")])
def test_a_force_that_may_press_on_is_told_what_it_has_met(id, met):
    force = passage(World("1010 Gwash A-6"), id).force
    assert met in PressOn(force.state, "allied", force).prompt()


@pytest.mark.parametrize(("onward", "goal"), [((), 1007), ((1008, 1009), 1009)])
def test_8_2_a_patrol_judges_a_flight_by_where_its_move_ends(onward, goal):
    assert intercept("1002 Gwash A-6; 1010 Kiev MiG-23", 1010, 1007, *onward).goal == goal


@pytest.mark.parametrize(("end", "holds"), [(1008, False), (1009, True)])
def test_8_2_a_ship_is_a_flight_s_target_if_it_can_be_hit_from_the_end_of_the_move(end, holds):
    question = intercept("1002 Gwash A-6; 1010 Kiev MiG-23; 1011 Gremy*", 1010, 1007, end)
    test = _target(Words("Gremy"), question.state, "soviet")
    assert test(question) == holds


def test_5_2_a_flight_may_cross_a_fjord():
    w = World("1010 Gwash A-6", terrain={1011: "fjord"})
    assert len(passage(w, "A-6").plot(Course("path", 1012, (1011,)))) == 2


@pytest.mark.parametrize(
    ("stations", "orders", "becomes"),
    [((626,), [], None), ((626, 628), [], "course Deyo patrol 0628 0626")],
)
def test_a_patrol_that_has_arrived_makes_for_its_next_station_if_it_has_one(
    stations, orders, becomes
):
    g = position("US 0626 Deyo")
    found = Voyage("Deyo", stations, True, "", ()).routine(g.state, ["Deyo"], [[g["Deyo"]]])
    assert (list(found.orders), found.becomes) == (orders, becomes)


def test_8_2_a_carrier_s_patrol_with_no_aew_is_at_full_strength_only_at_range_1():
    position = "1002 Gwash A-6; 1010 Kiev MiG-23"
    ripe = [FleetIntercept.ripe(intercept(position, 1010, hex, hex + 1)) for hex in (1008, 1009)]
    assert ripe == [False, True]


def test_5_2_a_ship_is_on_the_coast_by_which_it_entered_its_last_hex():
    chart = position().state.map
    hex = next(hex for hex, row in chart.hexes.items() if "/" in row["coasts"])
    start = next(there for there, coast in chart.sea_exits((hex, 1)) if not coast)
    g = play(f"US {start:04d} Deyo").us(f"activate Deyo; move path {hex:04d}")
    assert g["Deyo"].berth == (hex, 1)


def test_5_2_distances_by_sea_go_round_barred_hexes():
    chart = World("1010 Cnole").state.map
    assert [chart.sea_distances([1012], frozenset(bar))[1010, 0] for bar in ((), [1011])] == [2, 3]


def test_the_map_shows_no_closed_hexside_towards_land():
    w = World("1010 Cnole", closed={1010: "E", 1011: "W"}, terrain={1011: "land"})
    assert w.state.map.closed_hexsides() == ()


def test_an_off_map_airfield_is_not_near_the_hex_numbered_next_to_it():
    assert not is_within(9001, 8901, 4) and not is_within(8901, 9001, 4)


@pytest.mark.parametrize(("before", "after", "kept"), [(3, 4, False), (4, 4, True), (4, 5, True)])
def test_18_5_the_hexes_moved_are_forgotten_only_as_a_day_begins(before, after, kept):
    state = position(turn=before, state={"steamed": {("Deyo", 3): 2}}).state
    PhaseBegan(after, "Action").apply(state)
    assert bool(state.steamed) == kept


@pytest.mark.parametrize(("steps", "legal"), [(10, False), (11, True)])
def test_20_1_a_refuelled_flight_keeps_clear_of_interceptors_for_ten_hexes(steps, legal):
    start = 1016 - steps  # 1016 is the first hex within four of the interceptors.
    flight = passage(World(f"{start} Gwash A-6 KA-6; 1020 Kiev MiG-23", "air-range"), "A-6")
    flight.force.muster = type(flight.force.muster)(("A-6",), tankers={"A-6": "KA-6"})
    assert passes(flight.plot, Course("path", 1017, tuple(range(start + 1, 1017)))) == legal


def test_5_4_a_flight_at_an_entry_hex_is_within_the_airfield_s_distance_of_it():
    w = World("Home F-16")
    far = w.state.theatre.places["far"]
    assert passage(w, "F-16").route((101, 0), far, 9, 15) == ()
