"""Each rule at the point where it begins or ceases to apply."""

import pytest

from pbem.core.errors import OrderError
from pbem.rules.fleet.mines import Mine
from pbem.rules.fleet.state import REINFORCEMENT, UNPLACED, Due
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.advanced import weather
from pbem.rules.third_fleet.advanced.deep import Dive, mode_phase
from pbem.rules.third_fleet.advanced.logistics import fuel_phase
from pbem.rules.third_fleet.advanced.weather import weather_phase
from pbem.rules.third_fleet.air import air_combat
from pbem.rules.third_fleet.air.missions import allocation_segment
from pbem.rules.third_fleet.air.reconnaissance import detection_segment
from pbem.rules.third_fleet.arrivals import Reinforce, arrive
from pbem.rules.third_fleet.combat.offers import prospects
from pbem.rules.third_fleet.detection import local_phase, removal_phase
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.groups import title_of
from pbem.rules.third_fleet.mines import SowMines
from pbem.rules.third_fleet.sites import airfields_for
from pbem.rules.third_fleet.values import area_aa, may_go_nuclear
from pbem.rules.third_fleet.victory import bounty, delivery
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


@pytest.mark.parametrize(("move", "hexes"), [(4, 2), (5, 3)])
def test_5_2_a_ship_that_starts_in_a_fjord_has_half_its_allowance_rounded_up(move, hexes):
    w = World("1010 Cnole", terrain={1010: "fjord"}).set("Cnole", move=move)
    assert Force.alone(w.state, [w["Cnole"]]).allowance == hexes


def test_5_4_the_hexes_to_an_off_map_airfield_are_flown_in_both_directions():
    w = World("Far P-3").set("P-3", move=33)
    passage = Passage(Force.alone(w.state, [w["P-3"]]))
    assert (passage.cost(w["P-3"].hex, 101), passage.cost(101, w["P-3"].hex)) == (15, 15)


@pytest.mark.parametrize(("ships", "title"), [(1, ""), (2, "TG"), (3, "TG"), (4, "TF")])
def test_6_2_two_combat_ships_are_a_group_and_four_a_force(ships, title):
    assert title_of([World("1010 Cnole")["Cnole"]] * ships) == title


def test_9_2_only_a_noisy_boat_is_given_away_anywhere():
    w = World("1010 Phila; 1012 Gremy*", "noisy-anywhere").do("activate Phila / ssm Gremy")
    assert w.marker("Phila") == ""


def test_9_2_a_boat_in_the_open_baltic_is_not_given_away():
    w = World("1010 Phila")
    w.state.zone = lambda hex: "BA"
    assert w.run(local_phase).marker("Phila") == ""


@pytest.mark.parametrize(("face", "half"), [(0, "fails"), (1, "bottom"), (8, "top"), (9, "fails")])
def test_10_4_the_targeting_die(face, half):
    w = World("1010 Cnole; 1011 Gremy*").do("activate Cnole / ssm Gremy", {"SSM targeting": face})
    assert half in w.outcomes()[0]


@pytest.mark.parametrize(("face", "owner"), [(0, True), (2, True), (3, False), (8, True)])
def test_12_2_on_an_even_die_the_owner_picks_the_mines_victims(face, owner):
    w = World("1010 Cnole Hoel Tdale Curts Grove").put(mines={1010: 4})
    w.do("activate Cnole Hoel Tdale Curts Grove / move to 1011", {"mines in": 0, "who": face})
    assert ("lose" in [question.kind for question in w.asked]) == owner


def test_12_2_ships_whose_only_stop_is_ahead_are_not_asked_to_press_on():
    w = World("1010 Cnole; 1011 Gremy").put(mines={1011: 1})
    w.set("Cnole", defense=3).do("activate Cnole / move path 1011 1012", {"mines in": 0})
    assert (w.hurt, "continue" in [question.kind for question in w.asked]) == (
        {"Cnole": "damaged"},
        False,
    )


def test_14_0_late_air_units_fill_an_airfield_to_four_and_each_airfield_by_itself():
    w = coming("Home F-16 A-6 F-15C F-15E F-111F; Spare F-111E", "F-111E", "F-16", "A-6")
    w.run(reinforcement)
    assert [w[id].base for id in ("F-16", "A-6", "F-111E")] == [210, 206, 206]


def test_20_1_a_refuelled_flight_avoids_interceptors_only_for_its_first_ten_hexes():
    w = World("1003 Gwash A-6 KA-6; 1017 Kiev MiG-23", "air-range")
    sortie = Activate(w.put(moving="air").state, "allied").read(
        GAME.language.parse("activate A-6 refuel", w.state, "allied")
    )
    passage = Passage(Force.of(w.state, sortie))
    assert [bool(passage.toll(hex - 1, hex)) for hex in (1012, 1013, 1014)] == [False, True, False]


def test_21_0_unload_may_name_its_ships():
    state = World("1010 SC1").state
    orders = [GAME.language.parse(line, state, "allied") for line in ("unload SC1", "unload")]
    assert [len(order.names) for order in orders] == [1, 0]


def test_20_7_only_fostr_is_guided():
    w = World("1010+ Cnole Hoel", "fostr")
    assert area_aa(w.state, w["Cnole"]) == 0


@pytest.mark.parametrize(
    ("options", "more", "verbs"),
    [
        ("", "", {"ssm"}),
        ("close-combat joint-strikes", "", {"ssm", "close", "join"}),
        (
            "",
            'objectives = [{ side = "allied", primary = "1011", unload = true }]',
            {"ssm", "unload"},
        ),
    ],
)
def test_help_lists_only_the_orders_that_the_game_can_use(options, more, verbs):
    state = World("1010 Cnole", options, more=more).state
    listed = {v for v in ("ssm", "close", "join", "unload") if GAME.language.forms(v, state)}
    assert listed == verbs


@pytest.mark.parametrize(
    ("position", "orders"),
    [
        ("1610 Cnole**", "Cnole / move path 1710 1711"),
        ("1010 Cnole*; 1012 Gremy", "Cnole / move path 1011 1111"),
        ("1010 Phila**; 1013 Gremy", "Phila full-speed / move path 1011 1111"),
    ],
)
def test_9_2_a_move_is_not_broken_for_a_marker_that_the_unit_has(position, orders):
    assert len(World(position).do(f"activate {orders}").events("Moved")) == 1


def test_5_4_a_carrier_s_flight_is_not_warned_of_a_change_of_airfield():
    w = World("1010 Gwash A-6").set("A-6", move=3)
    passage = Passage(Force.alone(w.state, [w["A-6"]]))
    assert not list(passage.warnings(((1011, 0), (1012, 0))))


def test_6_2_a_group_with_a_ship_that_is_replenishing_cannot_act():
    w = World("1010+ Cnole Hoel").put(replenished={"Hoel"})
    assert not Activate(w.state, "allied").forces("surface")


def test_6_2_a_force_s_offer_needs_only_its_own_ships_to_stay_ungrouped():
    w = World("1010 Cnole Hoel; 1020 Tdale").put(moving="surface")
    uses = {offer.text: offer.uses for offer in Activate(w.state, "allied").offers()}
    assert uses["activate Tdale"] == uses["activate Cnole Hoel"]


def test_9_2_a_search_cannot_be_for_one_s_own_ship():
    w = World("Home P-3; 1010+ Cnole Hoel; 1020 Gremy").run(
        allocation_segment, "mission P-3 recon KA"
    )
    with pytest.raises(OrderError):
        w.run(detection_segment, "detect TG1")


def test_10_4_a_target_with_no_share_left_for_it_still_gets_1_point():
    w = World("1010 Cnole; 1011 Gremy* Rezky*").do("activate Cnole / ssm Gremy 14, Rezky")
    assert w.shots == {"Gremy": 7, "Rezky": 1}


def test_10_5_a_scenario_s_cruise_missiles_are_only_for_the_units_that_carry_them():
    w = World("1010 Cnole Prctn", more="[rules]\ncruise_missiles = 3")
    assert (w.left("Cnole", "CM"), w.left("Prctn", "CM")) == (0, 3)


@pytest.mark.parametrize(("laid", "allowed"), [({}, 9), ({"allied": 8}, 1)])
def test_12_1_the_allies_have_nine_mine_markers(laid, allowed):
    w = World("Home P-3", terrain={1010: "coast"}).run(allocation_segment, "mission P-3 mining KA")
    question = SowMines(w.put(laid=laid).state, "allied")
    others = (Mine("another", 505),) * allowed
    assert question.add(((1010,), None), others[1:])
    with pytest.raises(OrderError, match="all 9"):
        question.add(((1010,), None), others)


def test_15_2_each_kind_of_bad_weather_is_set_as_rolled():
    w = World("1010 Cnole", "advanced")
    for face, row in enumerate(w.state.theatre.weather_table):
        if row["weather"] in ("squall", "storm"):
            w.run(weather_phase, dice={"weather": face, "zones": 1})
            assert set(w.state.weather.values()) == {row["weather"]}


@pytest.mark.parametrize(("hexes", "burns"), [(1, False), (2, True)])
def test_16_5_the_reading_slow_fuel_1(hexes, burns):
    w = World("1010 Cnole", "logistics slow-fuel slow-fuel-1", turn=3)
    assert bool(w.put(steamed={("Cnole", 2): hexes}).run(fuel_phase).state.spent) == burns


@pytest.mark.parametrize("guide", ["Prctn", "Hoel", "Tdale"])
def test_20_7_a_cg_dd_or_ff_with_area_aa_guides_fostr(guide):
    w = World(f"1010+ Fostr {guide}", "fostr")
    assert area_aa(w.state, w["Fostr"]) == 3


def test_5_4_a_soviet_unit_may_land_at_any_airfield_of_its_side():
    w = World("Red Su-24; 2020 CU/MiG-21", more='[rules]\nbases = { Outpost = "CU" }')
    assert 1814 in airfields_for(w.state, w["Su-24"])


def test_6_0_a_unit_may_return_to_its_own_airfield_however_full():
    w = World("Home F-16 A-6 F-15C F-15E F-111F")
    assert 210 in airfields_for(w.state, w["F-16"])


def test_5_4_a_ship_is_never_warned_of_a_change_of_airfield():
    w = World("1010 Cnole**")
    assert not list(Passage(Force.alone(w.state, [w["Cnole"]])).warnings(((1011, 0),)))


def test_10_5_cruise_missiles_are_offered_an_airfield():
    w = World("1010 Prctn; Red Su-24")
    assert [p.verb for p in prospects(Force.alone(w.state, [w["Prctn"]]))] == ["cruise"]


def test_10_5_a_cruise_missile_is_not_aimed_at_a_ship_in_a_base():
    World("1010 Prctn; Red Gremy*").refuses("activate Prctn / cruise Gremy", "10.5")


def test_9_2_a_search_with_others_may_find_nothing_to_look_for():
    w = World("Home P-3; 1029 Gremy").run(allocation_segment, "mission P-3 recon KA")
    assert w.run(detection_segment, "detect Gremy others").marker("Gremy") == ""


def test_14_0_the_reading_wiscn_16_changes_only_battleships():
    w = World("1010 Wiscn Cnole", "wiscn-16")
    assert [bounty(w.state, w[id]) for id in ("Wiscn", "Cnole")] == [16, 3]


def test_14_0_a_vessel_in_the_hex_of_an_airfield_is_not_docked():
    assert World("Spare Cnole; Home Hoel").state.docked == {"Hoel"}


def test_15_2_a_ship_that_cannot_move_enters_no_hex_for_less_than_a_point():
    w = World("1010 Cnole").put(crippled={"Cnole": 0}, weather={"KA": "storm"})
    assert Passage(Force.alone(w.state, [w["Cnole"]])).cost(1010, 1011) == 1


@pytest.mark.parametrize(
    ("planes", "offered"),
    [
        ("A-6 EA-6 EA-6", "activate A-6 EA-6-1"),
        ("A-6 E-2", "activate A-6"),
        ("F-18C", "activate F-18C as bomber"),
    ],
)
def test_4_3_a_strike_is_offered_with_one_jammer_and_only_a_fighter_for_escort(planes, offered):
    w = World(f"1010 Gwash {planes}").put(moving="air")
    assert next(Activate(w.state, "allied").offers()).text == offered


def test_14_0_a_ship_scores_only_at_its_objective():
    w = World("1010 SC1", more='objectives = [{ side = "allied", primary = "1012" }]')
    assert [delivery(w.state, w["SC1"], hex) for hex in (1011, 1012)] == [0, 14]


def test_14_0_a_delivery_of_one_point_counts():
    w = World("1010 SC1", more='objectives = [{ side = "allied", primary = "1011" }]')
    assert w.set("SC1", vp=1).do("activate SC1 / move to 1011").state.delivered == {"SC1": 1}


def test_14_0_a_vessel_is_docked_in_a_port_that_has_no_airfield():
    bases = World("Adak Cnole", map="pacific").state.bases.values()
    port = next(b for b in bases if (b.row["kind"], b.row["side"]) == ("port", "allied"))
    assert World(f"{port.hex:04d} Cnole", map="pacific").state.docked == {"Cnole"}


@pytest.mark.parametrize(
    ("planes", "hurt"),
    [("F-16", {"F-16": "destroyed"}), ("A-6 A-6", {"A-6-1": "damaged", "A-6-2": "damaged"})],
)
def test_15_2_a_williwaw_s_two_hits_fall_on_two_units_if_there_are_two(planes, hurt):
    w = World(f"Home {planes}").run(lambda w: weather._williwaw(w, 210), dice={"williwaw": 2})
    assert w.hurt == hurt


def test_10_8_steps_beyond_the_fighters_fall_only_on_the_others():
    w = World("1010 Gwash F-14A A-6 S-3")
    wing = air_combat.wing_of(w.state, w.state.aboard("Gwash"))
    w.run(lambda w: air_combat._suffer(w, wing, 3, "CAP"))
    assert (w.hurt["F-14A"], [unit.id for unit in w.asked[-1].units]) == (
        "destroyed",
        ["A-6", "S-3"],
    )
