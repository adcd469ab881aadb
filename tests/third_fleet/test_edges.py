"""Each rule at the point where it begins or ceases to apply."""

import pytest

from pbem.core.errors import OrderError
from pbem.rules.fleet.state import REINFORCEMENT, UNPLACED, Due
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.advanced.deep import Dive, mode_phase
from pbem.rules.third_fleet.advanced.logistics import fuel_phase
from pbem.rules.third_fleet.air.missions import allocation_segment
from pbem.rules.third_fleet.air.reconnaissance import detection_segment
from pbem.rules.third_fleet.arrivals import Reinforce, arrive
from pbem.rules.third_fleet.combat.offers import prospects
from pbem.rules.third_fleet.detection import removal_phase
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.values import may_go_nuclear
from tests.third_fleet.bench import World

LATE = '[[deploy]]\nside = "soviet"\nat = "2020"\nturn = 9\nunits = []\nnation = "SO"'


def coming(position, *units, **area):
    w = World(position, more=LATE)
    w.state.change(units, gone=UNPLACED)
    w.state.due |= dict.fromkeys(units, Due(REINFORCEMENT, w.state.turn, **area))
    return w


def reinforcement(step):
    arrive(step, Reinforce)


def test_4_3_a_strike_is_offered_with_three_bombers_and_the_best_fighter():
    w = World("1010 Gwash A-6 A-6 A-6 A-6 F-18C F-14A").put(moving="air")
    assert next(Activate(w.state, "allied").offers()).text == "activate A-6-1 A-6-2 A-6-3 F-14A"


@pytest.mark.parametrize("order", ["activate F-117 stealth F-117", "drop"])
def test_4_3_a_mode_of_the_whole_force_names_no_units_and_a_drop_must(order):
    with pytest.raises(OrderError):
        GAME.language.parse(order, World("Home F-117").state, "allied")


def test_5_4_a_flight_that_never_left_does_not_land():
    assert not World("Home F-16").do("activate F-16 / halt").events("Landed")


def test_5_4_land_with_no_place_only_ends_the_activation():
    w = World("Home F-16").do("activate F-16 / move to 0410 / land")
    assert (w["F-16"].hex, w.hurt) == (210, {})


def test_6_2_groups_are_offered_only_before_the_first_activation():
    w = World("1010 Cnole Hoel; 1020 Tdale").put(moving="surface", sorties={"Tdale": (1020, "")})
    offers = list(Activate(w.state, "allied").offers())
    assert not any(offer.uses or offer.text.startswith("group") for offer in offers)


def test_9_2_a_search_of_a_hex_is_for_one_of_its_submarines():
    w = World("Home P-3 S-3; 1010 Zimin Perm; 1012 Obnsk")
    w.run(allocation_segment, "mission P-3 S-3 recon KA").run(detection_segment, "detect 1010 1012")
    assert [purpose for purpose, *_ in w.rolls] == ["search for Zimin", "search for Obnsk"]


def test_9_5_with_no_strategic_marker_the_night_records_nothing():
    assert not World("1010 Cnole; 1011 Gremy").run(lambda w: removal_phase(w, True)).log


def test_9_5_a_strategic_marker_goes_with_the_detection():
    assert not World("1010 Cnole").put(strategic={"Cnole"}).state.is_strategic("Cnole")


@pytest.mark.parametrize(("plane", "bases"), [("A-6", {"Red", "Outpost"}), ("P-3", set())])
def test_10_6_bases_are_offered_to_bombers(plane, bases):
    w = World(f"Home {plane}; Red Su-24; Outpost MiG-23")
    found = prospects(Force.alone(w.state, [w[plane]]))
    assert {name for p in found for name in p.stakes} == bases


def test_10_6_flak_counts_all_of_a_damaged_bomber_s_value_as_lost_with_it():
    w = World("Home F-111F A-6!; 0610+ Tmshk* Gremy*")
    w.set("A-6", damaged_bombing=45).set("F-111F", bombing=90, damaged_bombing=45)
    w.do("activate F-111F A-6 / bomb Gremy", {"defense": 6, "flak": 0})
    assert w.hurt == {"A-6": "destroyed"}


def test_12_2_aircraft_roll_for_no_mines_in_their_port():
    assert not World("Home F-16").put(mines={210: 1}).do("activate F-16 / halt").rolls


def test_14_0_a_late_air_unit_takes_another_airfield_only_if_its_own_is_full():
    w = coming("Home F-16", "F-16")
    w.refuses("reinforce F-16 at Spare", "14.0", reinforcement)
    w = coming("Home F-16 A-6 F-15C F-15E F-111F P-3", "F-16", "P-3")
    w.refuses("reinforce F-16 at Home", "14.0", reinforcement)
    w.refuses("reinforce F-16 at Red", "14.0", reinforcement)
    w.run(reinforcement, "reinforce F-16 at Spare")
    assert (w["F-16"].base, w["P-3"].base) == (206, 210)


def test_14_0_only_the_ships_that_the_scenario_groups_arrive_as_a_group():
    w = coming("1010 Cnole Hoel Tdale", "Cnole", "Hoel", group=True).run(reinforcement)
    assert list(w.state.groups.values()) == [("Cnole", "Hoel")]


def test_14_0_a_ship_is_not_docked_before_it_arrives():
    w = coming("Home Cnole", "Cnole").put(docked=set())
    w.state.dock(w.state.units.values())
    assert not w.state.docked


def test_16_2_each_firer_spends_its_own_kind_of_box():
    w = World("1010 Hoel Cnole; 1011 Gremy*", "logistics aaa-ssm")
    w.do("activate Hoel Cnole / ssm Gremy aaa Hoel")
    assert {key for key in w.state.spent if key[0] != "Gremy"} == {
        ("Hoel", "AAA"),
        ("Cnole", "SSM"),
    }


@pytest.mark.parametrize(("turn", "burns"), [(3, False), (4, True), (6, True)])
def test_16_5_slow_fuel_looks_at_the_three_turns_of_the_day(turn, burns):
    w = World("1010 Cnole", "logistics slow-fuel", turn=6).put(steamed={("Cnole", turn): 3})
    assert bool(w.run(fuel_phase).state.spent) == burns


@pytest.mark.parametrize(("turn", "allowed"), [(3, False), (4, True), (9, True), (10, False)])
def test_18_3_no_first_use_in_the_first_or_last_three_turns(turn, allowed):
    assert may_go_nuclear(World("1010 Cnole", "logistics nuclear", turn=turn).state) == allowed


def test_19_1_a_boat_may_rise_however_slow_and_is_offered_by_name():
    w = World("1010 Phila", "deep-mode").set("Phila", move=0).put(deep={"Phila"})
    assert Dive(w.state, "allied").offers()[0].units == ("Phila",)
    assert not w.run(mode_phase, "rise Phila").state.deep


def test_20_2_only_a_ship_at_high_speed_pays_double_in_restricted_water():
    w = World("1010 Cnole", "logistics high-speed", terrain={1011: "restricted"})
    assert w.do("activate Cnole / move path 1011 1012 1013 1014")["Cnole"].hex == 1014


@pytest.mark.parametrize(("face", "first"), [(5, "attacker"), (6, "defender")])
def test_20_3_the_attacker_fires_first_up_to_a_5(face, first):
    w = World("1010 Cnole; 1011 Gremy*", "close-combat")
    assert (
        w.do("activate Cnole / close Gremy", {"Close Combat in": face})
        .outcomes()[0]
        .startswith(first)
    )
