"""20.0 Optional Rules."""

import pytest

from pbem.core.components import rows
from pbem.core.hexes import distance
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.force import Force, Sortie
from pbem.rules.third_fleet.advanced.logistics import Replenish, replenishment_phase
from pbem.rules.third_fleet.air.air_combat import wing_of
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.sequence import PHASES
from pbem.rules.third_fleet.values import area_aa, defense_of, speed
from tests.third_fleet.bench import TABLES, World
from tests.third_fleet.test_05_movement import reach
from tests.third_fleet.test_16_logistics import drained, empty, spent


def flight(world, order):
    question = Activate(world.state, "allied")
    return Force.of(world.state, GAME.language.answer(question, [f"activate {order}"]))


def airfield(planes, more=""):
    return World(f"Home {planes}{more}", "air-range").put(moving="air")


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("A-6 extended", "20.1"),
        ("Prctn high-speed", "20.2"),
        ("Prctn / close Gremy", "20.3"),
        ("A-6 / join F-16", "20.5"),
        ("Topka / asw Zimin standoff", "20.6"),
    ],
)
def test_20_0_each_option_needs_consent(order, rule):
    World("Home A-6 F-16; 1010 Prctn Topka; 1011 Gremy*; 1012 Zimin*", turn=1).refuses(
        f"activate {order}", rule
    )


@pytest.mark.parametrize(
    ("modes", "allowance"),
    [
        ("extended", 37),
        ("refuel", 45),
        ("high", 37),
        ("extended high", 45),
        ("extended refuel high", 60),
        ("reduced", 15),
        ("reduced refuel", 30),
    ],
)
def test_20_1_a_flights_modes_change_its_range(modes, allowance):
    assert flight(airfield("A-6 KC-135").set("A-6", move=30), f"A-6 {modes}").allowance == allowance


def test_20_1_a_flights_range_changes_its_load():
    w = (
        airfield("A-6 F-16 P-3 EA-6")
        .refuses("activate A-6 reduced high", "20.1")
        .refuses("activate A-6 extended reduced", "20.1")
    )
    long, short = flight(w, "A-6 extended"), flight(w, "A-6 F-16 reduced")
    assert [
        long.adjusted(w["A-6"], *each) for each in (("bombing", 45), ("anti_air", 1), ("ssm", 40))
    ] == [22, 1, 20]
    assert [short.adjusted(w["A-6"], "bombing", n) for n in (19, 20)] == [34, 50]
    assert (
        short.adjusted(w["F-16"], "bombing", 40),
        short.adjusted(w["A-6"], "ssm", 40),
        short.adjusted(w["F-16"], "anti_air", 7),
    ) == (0, 40, 7)
    assert [
        flight(w, order).allowance for order in ("P-3 extended high", "EA-6 extended high")
    ] == [70, 45]


def test_20_1_a_tanker_refuels_one_unit_of_its_home():
    w = airfield("A-6 F-111F TorGR KC-135", "; Spare F-16; 1010 Svdsk Su-27B")
    for orders in (
        "TorGR refuel",
        "F-16 refuel",
        "A-6 refuel / activate F-111F refuel",
        "KC-135",
        "A-6 refuel / move to 0610",
    ):
        w.refuses(f"activate {orders}", "20.1")
    assert flight(w, "A-6 F-111F refuel").allowance == 44
    assert w.do("activate A-6 refuel / move to 0610 via 0204").events("Landed")
    assert not any(
        row[value]
        for row in rows(TABLES, "units")
        if row["type"] == "AR"
        for value in ("anti_air", "bombing", "ssm", "asw")
    )


def test_20_1_high_profile():
    for attack in ("bomb", "ssm"):
        assert (
            airfield("A-6", "; 1010+ Gremy* Tmshk*")
            .do(f"activate A-6 high / {attack} Gremy")
            .net("defense")
            == 2
        )


def test_20_2_high_speed():
    w = World(
        "1010 Cnole Hoel Pgsus Gwash Tdale", "logistics high-speed", terrain={1009: "restricted"}
    ).refuses("activate Cnole high-speed", "20.2")
    w.put(turn=1).spend("Tdale", "Fuel").refuses("activate Pgsus high-speed", "20.2").refuses(
        "activate Tdale high-speed", "20.2"
    )
    w.do("activate Cnole Hoel Gwash high-speed").next_turn().next_turn()
    assert ([reach(w, id) for id in ("Cnole", "Hoel", "Gwash")], w.left("Cnole", "Fuel")) == (
        [5, 7, 7],
        3,
    )
    w.refuses("activate Cnole / move 1009 1008 1007 1006 1005", "5.1")
    assert reach(w.run(PHASES[-1].play), "Cnole") == 4
    World("1010 Gwash", "logistics high-speed high-speed-needs-fuel", turn=1).refuses(
        "activate Gwash high-speed", "20.2"
    )


def melee(position="1010 Tdale; 1011 Gremy*", options="", **more):
    return World(position, f"close-combat {options}", **more)


def firing(world):
    return [event.side[0] for event in world.events("AttackDeclared")]


@pytest.mark.parametrize(
    ("face", "order"), list(enumerate(["a"] + ["as"] * 5 + ["sa"] * 3 + ["s"]))
)
def test_20_3_who_fires_in_close_combat(face, order):
    w, dice = melee(), {"Close Combat in": face}
    w.refuses("activate Tdale / close Gremy / ssm Gremy", "4.4", dice=dice)
    assert firing(w.do("activate Tdale / close Gremy", dice)) == list(order)
    assert w.do("activate Gremy").events("Sortied")


def test_20_3_docked_ships_and_survivors():
    w = melee("1710 Tdale Cnole; Red Gremy*").do(
        "activate Tdale Cnole / close Gremy", {"Close Combat in": 6, "Close Combat on": 9}
    )
    assert (firing(w), w.hurt, w.points) == (["s", "a"], {"Tdale": "sunk"}, 10)


def test_20_3_close_combat_is_plain():
    w = melee(
        "1010 Tdale; 1011+ Tmshk* Gremy*; 1011 Svdsk* Ka-31", terrain={1011: "restricted"}
    ).on_cap("Ka-31")
    w.set("Tdale", close_combat=11).do("activate Tdale / close Gremy")
    assert (w.shots, w.totals, w.mods("defense"), w.mods("Close Combat on")) == (
        {"Gremy": 11},
        [12],
        {},
        {},
    )
    assert not w.rolled("SSM targeting")


def test_20_3_ammunition_in_close_combat():
    def fought(ship, way="", leaving=None):
        w = melee(f"1010 {ship}; 1011 Gremy*", "logistics").set(ship, close_combat=15)
        if leaving is not None:
            w.spend(ship, "SSM", leaving)
        return w.do(f"activate {ship} / close Gremy {way}", {"Close Combat in": 0})

    assert [fought("Prctn", way).points for way in ("", "intensive", "maximum", "guns")] == [
        15,
        21,
        27,
        3,
    ]
    assert (fought("York").points, fought("Prctn", leaving=0).points) == (15, 3)
    melee("1010 York; 1011 Gremy*", "logistics").refuses(
        "activate York / close Gremy intensive", "16.2"
    )
    w = melee(options="logistics").do(
        "activate Tdale / close Gremy / > reply intensive", {"Close Combat in": 1}
    )
    assert spent(w) == {"Tdale SSM": 1, "Gremy SSM": 2}


def test_20_3_shelling_a_base():
    w = melee("1710 NJrsy; Red Gremy*", "logistics", terrain={1810: "restricted"}).set(
        "NJrsy", close_combat=32
    )
    w.refuses("activate NJrsy / close Red", "20.3").refuses(
        "activate NJrsy / close Red port intensive", "16.2"
    )
    w.do("activate NJrsy / close Red port", {"Close Combat on": 9})
    assert (w.points, len(w.rolls), w.net("Close"), spent(w), w.hurt) == (20, 1, -3, {}, {})
    assert w.state.sites == {(1810, "port"): 1}


@pytest.mark.parametrize("oiler", ["Gwash", "NJrsy", "Wiscn"])
def test_20_4_big_ships_as_oilers(oiler):
    w = World(f"1010 {oiler} Cnole", "logistics carrier-oilers").spend("Cnole", "Fuel")
    assert Replenish(w.put(weather={"KA": "squall"}).state, "allied").idle()
    w.put(weather={}).run(replenishment_phase, "replenish Cnole").refuses(
        f"activate {oiler}", "16.6"
    )
    assert (w.left(oiler, "FP"), defense_of(w.state, w[oiler])) == (
        4,
        w[oiler].printed("defense") - 1,
    )
    assert "FP" not in empty(
        drained(f"Home {oiler}", "carrier-oilers").run(replenishment_phase, f"replenish {oiler}"),
        oiler,
    )
    w = drained(f"1010 {oiler} Grman", "carrier-oilers").run(
        replenishment_phase, f"replenish {oiler} fuel"
    )
    assert (w.left(oiler, "FP"), spent(w)["Grman FP"]) == (5, 5)


def joint(more=""):
    return World(
        f"Home F-111F F-111E; Spare A-6 F-16 F-15E; Far B-52G; 1006 SC3*{more}", "joint-strikes"
    )


def test_20_5_aircraft_join_a_flight_on_its_way():
    w = (
        joint()
        .refuses("activate F-111F / join A-6", "20.5")
        .refuses("activate B-52G / move to Spare / join A-6", "20.5")
    )
    w.refuses("activate F-111F F-111E / move to Spare / join A-6 F-16 F-15E", "4.3")
    w.do("activate F-111F / move to Spare / join A-6 F-15E as bomber / bomb SC3")
    assert (w.points, w["A-6"].hex, w["F-111F"].hex, w.state.idle) == (90 + 90 + 70, 206, 210, {})
    w.refuses("activate A-6", "4.2")


def test_20_5_range_and_dropping_off():
    for joiner, left in (("F-16", 20), ("A-6", 22)):
        w, orders = (
            joint().set("F-111F", move=26),
            f"activate F-111F one-way / move to Spare / join {joiner} / move to ",
        )
        assert w.refuses(f"{orders}02{left + 7}", "5.1").do(f"{orders}02{left + 6}").events("Moved")
    w = joint().do("activate F-111F F-111E / move to Spare / drop F-111E")
    assert (w["F-111E"].base, w["F-111F"].hex, list(w.state.idle)) == (206, 210, ["F-111E"])


def test_20_6_stand_off_attacks():
    w = World(
        "1010 Topka SJuan! Phila; 1013 Zimin*; 1011 Bars*; 1014 Albts*", "standoff-asw logistics"
    )
    w.refuses("activate Phila / asw Zimin standoff", "20.6").refuses(
        "activate Topka / asw Bars standoff", "20.6"
    )
    w.refuses("activate Topka / asw Albts standoff", "10.7")
    assert (w.do("activate Topka / asw Zimin standoff").points, spent(w)) == (
        6,
        {"Topka SOW": 1, "Topka TORP": 1},
    )
    assert w.do("activate SJuan / asw Zimin standoff").points == 4
    w.next_turn().refuses("activate Topka / asw Zimin standoff", "20.6")
    assert empty(
        drained("Home Topka", "standoff-asw").run(replenishment_phase, "replenish Topka"), "Topka"
    ) == {"CM", "SOW"}


@pytest.mark.parametrize(
    ("stack", "options", "value"),
    [
        ("1010+ Fostr Hoel", "fostr", 3),
        ("1010+ Fostr! Tdale", "fostr logistics", 2),
        ("1010 Fostr Hoel", "fostr", 0),
        ("1010+ Fostr York Cnole", "fostr", 0),
        ("1010+ Fostr Hoel", "", 0),
    ],
)
def test_20_7_fostr_has_area_aa_when_another_ship_guides_it(stack, options, value):
    w = World(stack, options)
    assert area_aa(w.state, w["Fostr"]) == value


def test_20_8_drift_ice():
    ice = dict.fromkeys(
        (100 * row + column for row in range(5, 16) for column in range(11, 20)), "ice"
    )
    position = "1010 Hoel Phila SC1!; 1012 Omaha"
    assert (
        reach(World(position, terrain=ice), "Phila", "full-speed")
        == reach(World(position, terrain=ice), "Hoel")
        == 5
    )
    w = World(position, "drift-ice", terrain=ice)
    assert [reach(w, id) for id in ("Hoel", "SC1", "Phila")] == [2, 1, 4]
    w.refuses("activate Omaha full-speed", "5.3").refuses(
        "activate Phila full-speed / move to 1011", "5.3"
    )


def test_20_1_each_unit_chooses_its_own_load():
    w = airfield("A-6 F-16 P-3", "; 0610 SC3*").set("A-6", move=60).set("F-16", move=20, bombing=40)
    raid = "A-6 F-16 as bomber reduced A-6 extended F-16"
    assert flight(w, raid).allowance == 25
    w.refuses("activate A-6 F-16 reduced A-6 extended", "20.1")
    w.refuses("activate A-6 P-3 extended P-3", "20.1").refuses("activate A-6 high F-16", "20.1")
    assert w.do(f"activate {raid} / bomb SC3").points == (90 + 30) + 40 // 2


def test_20_1_the_player_says_whom_a_tanker_serves():
    w = airfield("A-6 F-16 F-15C KC-135 KC-135").set("A-6", move=30).set("F-16", move=20)
    assert flight(w, "A-6 F-16 refuel A-6").allowance == 20
    w.refuses("activate A-6 F-16 F-15C refuel A-6 F-16 F-15C", "20.1")
    assert w.do("activate A-6 F-16 refuel F-16 / activate F-15C refuel").events("Sortied")


def test_20_1_only_a_firer_at_high_profile_helps_the_defense():
    w = airfield("A-6 F-16", "; 1010+ Gremy* Tmshk*")
    assert w.do("activate A-6 F-16 high F-16 / bomb Gremy").net("defense") == 0


def test_20_1_reduced_range_leaves_missiles_anti_air_and_asw_alone():
    w = airfield("A-6", "; 0410 SC3*; 0408 Zimin*").set("A-6", asw=4, anti_air=3)
    assert wing_of(w.state, [w["A-6"]], flight(w, "A-6 reduced")).strength == 3
    assert w.do("activate A-6 reduced / asw Zimin").points == 4
    assert w.next_turn().do("activate A-6 reduced / ssm SC3").points == 40


def test_20_2_only_the_ships_named_burn_fuel_for_speed():
    w = World("1010+ Cnole Hoel SC1", "logistics high-speed", turn=1)
    w.do("activate TG1 high-speed Cnole")
    assert (w.state.hurried, spent(w)) == ({"Cnole"}, {"Cnole Fuel": 1})


@pytest.mark.parametrize("way", ["intensive", "maximum"])
def test_20_3_ships_without_missiles_fight_at_one_strength(way):
    w = melee("1010 York Prctn; 1011 Gremy*", "logistics").spend("Prctn", "SSM")
    for ship in ("York", "Prctn"):
        w.refuses(f"activate {ship} / close Gremy {way}", "16.2")
        assert w.do(f"activate {ship} / close Gremy", {"Close Combat in": 0}).points


def test_20_3_the_defender_says_which_ships_reply_and_how():
    w = melee("1010 Tdale; 1011 Gremy* Boevy* Tmshk*", "logistics")
    orders, dice = "activate Tdale / close Gremy / > reply", {"Close Combat in": 9}
    w.do(f"{orders} with Gremy Boevy intensive Gremy guns Boevy", dice)
    assert [share.unit for share in w.events("AttackDeclared")[0].shares] == ["Gremy", "Boevy"]
    assert spent(w) == {"Gremy SSM": 2}
    assert not firing(w.next_turn().do(f"{orders} none", dice))


def test_20_1_and_20_5_a_unit_that_joins_picks_its_own_range():
    w = World("Home F-111F; Spare F-111E; 0308 SC3*", "air-range joint-strikes")
    w.do("activate F-111F / move to Spare / join F-111E reduced / bomb SC3")
    shares = {share.unit: share.points for share in w.events("AttackDeclared")[0].shares}
    assert shares == {"F-111F": 90, "F-111E": w["F-111E"].printed("bombing") + 30}


def test_20_1_a_refuelled_flight_keeps_clear_of_fighters_for_ten_hexes():
    order = "activate A-6 refuel / move path " + " ".join(f"02{n}" for n in range(11, 22))
    airfield("A-6 KC-135", "; 0224 Svdsk Su-27B").refuses(order, "20.1", cause="0220 is too near")
    assert airfield("A-6 KC-135", "; 0225 Svdsk Su-27B").do(order).events("Landed")


def test_20_1_a_lone_tanker_goes_to_the_shortest_legged_unit():
    w = airfield("F-111F F-16 KC-135")
    assert flight(w, "F-111F F-16 refuel").muster.tankers == {"F-16": "KC-135"}


def test_20_2_a_crippled_ship_cannot_use_high_speed():
    w = World("1010 Cnole", "logistics high-speed", turn=1).put(crippled={"Cnole": 2})
    w.refuses("activate Cnole high-speed", "20.2")


def test_20_2_a_corvette_gains_one_hex():
    w = World("1010 NJuel", "logistics high-speed", turn=1)
    w.refuses("activate NJuel high-speed / move to 1016", "5.1")
    assert w.do("activate NJuel high-speed / move to 1015")["NJuel"].hex == 1015


def test_20_3_a_side_that_is_sunk_by_the_first_fire_does_not_reply():
    w = melee().set("Gremy", defense=1, close_aa="")
    w.do("activate Tdale / close Gremy", {"Close Combat in": 1, "Close Combat on": 9})
    assert (firing(w), w.hurt) == (["a"], {"Gremy": "sunk"})


@pytest.mark.parametrize(("way", "total"), [("", 4 // 2), ("guns", 4)])
def test_20_3_close_aa_is_halved_against_fast_missiles_but_not_guns(way, total):
    w = melee("1010 Tdale*; 1011 Gremy").do(
        f"activate Gremy / close Tdale {way}", {"Close Combat in": 0}
    )
    assert w.totals == [total]


@pytest.mark.parametrize(
    ("orders", "rule", "cause"),
    [
        ("F-111F / move to Spare / join A-6 one-way", "20.5", "chosen as a flight takes off"),
        ("F-117 stealth / move to Spare / join A-6", "20.5", "no joint strikes"),
        ("F-111F F-111E / move to 0408 / drop F-111E", "5.4", "cannot land in 0408"),
        ("F-111F / move to Spare / drop F-111E", "4.4", "not in the active force"),
    ],
)
def test_20_5_a_joint_strike_that_cannot_be_is_told_why(orders, rule, cause):
    joint("; Home F-117").refuses(f"activate {orders}", rule, cause=cause)


def test_20_5_a_fighter_that_joins_is_an_escort_and_one_dropped_off_is_not():
    w = joint("; 1008 Svdsk Su-27B").on_cap("Su-27B")
    w.do("activate F-111F / move to Spare / join F-16 F-15E / drop F-16 / move to 0608 / > engage")
    assert w.totals[1] == 2 + 8


def test_20_6_a_stand_off_attack_reaches_two_hexes():
    w = World("1010 Topka; 1012 Zimin*", "standoff-asw")
    assert w.do("activate Topka / asw Zimin standoff").points == 6


def test_20_1_extended_range_gives_no_value_to_a_unit_that_lacks_it():
    w = airfield("F-16")
    assert flight(w, "F-16 extended").adjusted(w["F-16"], "bombing", 40) == 0


def test_20_1_a_refuelled_flight_is_routed_clear_of_enemy_fighters():
    w = airfield("A-6 KC-135", "; 0617 Svdsk Su-27B").set("A-6", move=60)
    path = w.do("activate A-6 refuel / move to 0225").events("Moved")[0].path
    assert min(distance(hex, 617) for hex in path[:11]) > 4


def test_20_1_and_13_0_a_tanker_is_not_one_of_a_damaged_carrier_s_two_units():
    w = World("1010 Gwash! A-6 S-3 KA-6", "air-range")
    assert len(w.do("activate A-6 refuel / activate S-3").events("Sortied")) == 2


def test_20_2_a_crippled_ship_gains_no_speed_and_burns_no_fuel_for_it():
    w = World("1010 Cnole Hoel Pgsus", "logistics high-speed", turn=1).put(crippled={"Hoel": 2})
    assert (speed(w.state, w["Hoel"], True), speed(w.state, w["Pgsus"], True)) == (2, 6)
    assert spent(w.do("activate Cnole Hoel high-speed")) == {"Cnole Fuel": 1}


def test_20_3_close_combat_ends_when_the_attackers_are_sunk():
    w = melee().do("activate Tdale / close Gremy", {"Close Combat in": 6, "Close Combat on": 9})
    assert (firing(w), w.outcomes()[0], w.events("Marked")) == (
        ["s"],
        "defender, then attacker",
        [],
    )
    assert (
        melee().do("activate Tdale / close Gremy", {"Close Combat in": 0}).outcomes()[0]
        == "attacker only"
    )


def test_20_3_survivors_that_were_not_firing_do_not_fire():
    w = melee("1010 Tdale* SC1; 1011 Gremy*").set("SC1", defense=30)
    orders = "activate Tdale SC1 / close Gremy / > targets Tdale"
    assert firing(w.do(orders, {"Close Combat in": 6, "Close Combat on": 9})) == ["s"]


def test_20_3_a_reply_may_be_normal_or_have_several_clauses():
    w = melee("1010 Tdale; 1011 Gremy* Boevy*", "logistics")
    for reply, points in (("normal", 40), ("guns with Gremy", 6)):
        w.next_turn().do(f"activate Tdale / close Gremy / > reply {reply}", {"Close Combat in": 9})
        assert w.points == points


def test_20_3_a_port_adds_nothing_to_close_combat_and_a_ship_s_guns_are_never_below_none():
    w = melee("1710 Tdale; Red Gremy*").do("activate Tdale / close Gremy", {"Close Combat in": 0})
    assert w.totals == [6]
    melee().set("Tdale", close_combat=7).refuses("activate Tdale / close Gremy guns", "10.2")


def test_20_5_a_unit_that_joins_keeps_its_role_and_flies_as_the_flight_does():
    joined = Sortie(("A-6",), (), ("high",)).joined(Sortie(("F-16",), ("F-16",), ()))
    assert (joined.fighters, joined.manner()) == (("F-16",), ("high",))


def test_20_7_a_carrier_s_area_aa_does_not_guide_fostr():
    w = World("1010+ Fostr Gwash", "fostr").set("Gwash", area_aa=3)
    assert area_aa(w.state, w["Fostr"]) == 0


def test_20_8_the_option_for_drift_ice_leaves_open_water_alone():
    w = World("1010 Hoel Phila", "drift-ice")
    assert (reach(w, "Hoel"), reach(w, "Phila", "full-speed")) == (5, 5)
