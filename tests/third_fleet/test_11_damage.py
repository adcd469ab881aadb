"""11.0 Damage, 12.0 Mines, 13.0 Carriers, 14.0 Victory and 21.0 Unloading."""

from dataclasses import replace

import pytest
from msgspec import structs

from pbem.core.errors import Refused
from pbem.core.events import Correction, Ruling
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.state import UNPLACED
from pbem.rules.third_fleet.advanced.logistics import fuel_phase
from pbem.rules.third_fleet.air.cap import cap_phase, landing_phase
from pbem.rules.third_fleet.air.missions import allocation_segment, termination_phase
from pbem.rules.third_fleet.combat.damage import cripple, hit_site, lose_steps, remove
from pbem.rules.third_fleet.combat.strike import outcome_of
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.mines import SowMines, mine_segment
from pbem.rules.third_fleet.sites import close_aa, level_for, level_name, repair_phase
from pbem.rules.third_fleet.values import speed
from pbem.rules.third_fleet.victory import bounty, score_of, verdict
from tests.support import start
from tests.third_fleet.bench import World

GOALS = (
    'objectives = [{ side = "allied", units = ["AA", "SC", '
    '"OL"], primary = ["1011"], secondary = ["1009"] }]'
)


def test_11_0_units_start_undamaged(host):
    assert {unit.damaged for unit in start(host, "third-fleet/6").match.state.units.values()} == {
        False
    }


def test_11_1_and_11_2_results_against_defense():
    w = World("1010 Gwash Nimtz!")
    assert [outcome_of(w.state, "Gwash", n) for n in (4, 5, 8, 9)] == [
        "no effect",
        "damaged",
        "damaged",
        "sunk",
    ]
    assert [outcome_of(w.state, "Nimtz", n) for n in (4, 5)] == ["no effect", "sunk"]
    lose_steps(w, ["Gwash", "Nimtz"])
    assert w.hurt == {"Gwash": "damaged", "Nimtz": "sunk"}


def test_11_1_and_11_2_base_damage():
    assert [level_for(result) for result in range(12)] == [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 4]
    w = World("1010 NJrsy Prctn; Red Su-27 Gremy").put(sites={(1810, "airfield"): 2})
    w.do("activate NJrsy Prctn / cruise Red airfield", {"Cruise": 5})
    assert (w.outcomes(), w.state.sites, w.hurt) == (["4: Damage 1"], {(1810, "airfield"): 3}, {})
    hit_site(w, 1810, "airfield", 2)
    assert w.state.sites == {(1810, "airfield"): 4}


def test_11_2_a_damaged_airfield():
    w = (
        World("Home F-16 P-3 S-3; Spare F-15C A-6")
        .run(allocation_segment, "mission P-3 recon KA")
        .put(sites={(210, "airfield"): 1})
    )
    w.refuses("activate F-16", "11.2").refuses("cap F-16", "11.2", cap_phase)
    w.refuses("mission S-3 recon KA", "11.2", allocation_segment)
    w.run(termination_phase).do("activate A-6 / land at Home")
    assert (w["P-3"].base, w["A-6"].base, w.hurt) == (210, 210, {})


@pytest.mark.parametrize(
    ("printed", "values"), [(9, [9, 4, 3, 0, 0]), (4, [4, 3, 3, 0, 0]), (2, [2, 2, 2, 0, 0])]
)
def test_11_2_close_aa_of_a_damaged_base(printed, values):
    w, base = World("1010 Cnole"), Base("Red", 1810, "SO", {"close_aa": str(printed)})
    assert [
        close_aa(w.put(sites={(1810, "port"): n}).state, base, "port") for n in range(5)
    ] == values


def test_11_2_destroyed_sites():
    w = World("Red Gremy Zimin Su-24 Su-27; 1010 Prctn").on_cap("Su-27")
    hit_site(w, 1810, "port", 4)
    assert not w.hurt
    hit_site(w, 1810, "airfield", 4)
    assert list(w.hurt) == ["Su-24"] and "Su-27" in w.run(landing_phase).hurt
    w.run(repair_phase).refuses("activate Prctn / cruise Red port", "11.2")


def test_11_3_only_sites_mend():
    w = World("Home Cnole! Phila! F-16!").put(
        sites={(210, "port"): 1, (210, "airfield"): 3, (206, "airfield"): 2}
    )
    w.run(repair_phase)
    assert (w.state.sites, len(w.hurt)) == ({(210, "airfield"): 2, (206, "airfield"): 1}, 3)


def torpedoed(ship, face, options=""):
    w = World(f"1010 {ship}", f"torpedo-damage logistics {options}").set(
        ship, defense=6, damaged_defense=4
    )
    before = w[ship]
    lose_steps(w, [ship])
    return w.run(
        lambda step: cripple(step, before),
        dice={"torpedo damage": face} if face is not None else {},
    )


@pytest.mark.parametrize(
    ("ship", "face", "left"),
    [("Prctn", 6, 0), ("Prctn", 9, 0), ("Prctn", 5, 1), ("Prctn", 0, 3), ("Krsge", 0, 2)],
)
def test_11_4_speed_after_a_torpedo(ship, face, left):
    w = torpedoed(ship, face)
    assert speed(w.state, w[ship]) == left
    w.refuses(f"activate {ship} / move to {1011 + left}", "5.1")


def test_11_4_torpedo_damage():
    assert not torpedoed("NJuel", None).rolls
    even, odd = torpedoed("Prctn", 4), torpedoed("Prctn", 5)
    assert [(w["Prctn"].printed("area_aa"), w["Prctn"].steps) for w in (even, odd)] == [
        (12, 1),
        (6, 1),
    ]
    assert [w.put(turn=3).run(fuel_phase).left("Prctn", "Fuel") for w in (even, odd)] == [4, 5]
    assert torpedoed("Prctn", 4, "damaged-side-defense").state.crippled == {"Prctn": 0}
    w = World("1010 Gwash*; 1011 Zimin", "torpedo-damage").do(
        "activate Zimin / torpedo Gwash", {"Torpedo on": 7, "torpedo damage": 8}
    )
    assert w.state.crippled == {"Gwash": 1}


def mining(**more):
    return World("Home P-3", **more).run(allocation_segment, "mission P-3 mining KA")


def test_12_1_where_mines_go():
    for water in ("coast", "shallow", "shoal", "restricted"):
        assert mining(terrain={1010: water}).run(mine_segment, "mine 1010").state.mines == {1010: 1}
    w = mining(terrain={1010: "coast", 1022: "coast"})
    w.refuses("mine 1011", "12.0", mine_segment).refuses("mine 1022", "12.1", mine_segment)
    w.put(mines={1010: 4}).refuses("mine 1010", "12.1", mine_segment)
    assert not SowMines(w.put(laid={"allied": 8}).state, "allied").moot()
    assert SowMines(w.put(laid={"allied": 9}).state, "allied").moot()


def test_12_1_soviet_boats_lay_mines():
    assert SowMines(World("1010 Zimin", terrain={1011: "coast"}).state, "soviet").moot()
    w = World("1010 Zimin Bars", "logistics", terrain={1011: "coast", 1012: "coast"}).put(
        laid={"soviet": 14}
    )
    w.refuses("> mine 1012", "12.1", mine_segment).refuses(
        "> mine 1011 / > mine 1011", "12.1", mine_segment
    )
    assert w.run(mine_segment, "> mine 1011 with Zimin").left("Zimin", "TORP") == 3
    assert SowMines(
        w.put(laid={}).spend("Zimin", "TORP", 2).spend("Bars", "TORP", 2).state, "soviet"
    ).moot()


def mined(position, hits=0):
    w = World(position).put(mines={1011: 2, 210: 1})
    table = [row | {"2": str(hits)} for row in w.state.theatre.mine_table]
    return w.put(theatre=replace(w.state.theatre, mine_table=table))


def test_12_2_when_mines_attack():
    w = mined("1010 Cnole; 1012 Zimin; 0209 Hoel; Home Tdale")
    assert not w.do("activate Cnole / move to 1011").rolls
    assert [roll[2] for roll in w.next_turn().do("activate Cnole / move to 1010").rolls] == [
        "Mines 2"
    ]
    assert w.do("activate Zimin / move 1011 1112").rolled("mines")
    assert [roll[2] for roll in w.do("activate Hoel / move to Home").rolls] == ["Mines 1"]
    assert w.state.mines == {1011: 2, 210: 1}


@pytest.mark.parametrize(("face", "side"), [(0, "allied"), (1, "soviet")])
def test_12_2_who_is_hit(face, side):
    w = mined("1011 Hoel Caron Prctn", 2).do(
        "activate Hoel Caron Prctn / move to 1016", {"mines": 0, "who": face}
    )
    assert [q.side for q in w.asked if q.kind in ("lose", "victims")] == [side]
    assert len(w.hurt) == 2 and w["Hoel"].hex == 1016


def test_12_2_which_ships_mines_cannot_sink():
    w = mined("1011 Cnole Prctn! Krsge! Phila!", 3).do(
        "activate Cnole Prctn Krsge / move to 1012", {"mines": 0}
    )
    w.do("activate Phila / move to 1012", {"mines": 0})
    assert w.hurt == {"Cnole": "damaged", "Prctn": "damaged", "Krsge": "sunk", "Phila": "sunk"}


def test_12_2_minesweepers_and_helicopters_modify_the_mine_roll():
    w = mined("0410 Avngr Lndau Cnole York Hoel; Home RH-53").put(mines={410: 1})
    w.do(
        "activate Cnole / move to 0411 / activate York / "
        "move to 0411 / activate Avngr Hoel / move to 0411"
    )
    assert [sum(roll[1].values()) for roll in w.rolls] == [4, 3, 3]
    w = mined("0410 Cnole; Home RH-53; 0510 Hoel").put(mines={410: 1, 510: 1})
    w.do("activate Hoel / move to 0511 / activate Cnole / move to 0411")
    assert [sum(roll[1].values()) for roll in w.rolls] == [0, 2]


def test_13_0_a_damaged_carrier():
    w = World("1010 Gwash! F-14A F-14D E-2 A-6 S-3")
    w.refuses("cap F-14A F-14D", "13.0", cap_phase).refuses(
        "mission S-3 A-6 recon KA", "13.0", allocation_segment
    )
    w.refuses("activate A-6 S-3 / activate F-14D", "13.0").run(cap_phase, "cap F-14A E-2")
    assert len(w.do("activate A-6 / activate S-3").events("Sortied")) == 2


def test_13_0_carriers_in_fjords():
    w = World("1010 Gwash F-14A A-6 S-3 Invnc SHar", terrain={1010: "fjord"}).refuses(
        "activate A-6", "13.0"
    )
    w.run(allocation_segment, "mission S-3 recon KA").run(cap_phase, "cap F-14A")
    assert w.do("activate SHar").events("Sortied")


@pytest.mark.parametrize(
    ("name", "points"),
    {
        "Su-27": 3,
        "Su-24": 3,
        "Tu-26": 3,
        "Il-38": 0,
        "Tu-16J": 0,
        "Zimin": 5,
        "Albts": 3,
        "K433": 5,
        "Svdsk": 10,
        "Gwash": 16,
        "NJrsy": 16,
        "Gremy": 4,
        "Cnole": 3,
    }.items(),
)
def test_14_0_points_for_losses(name, points):
    w = World(f"{'Red' if '-' in name else '1010'} {name}")
    remove(w, [w[name]], "sunk")
    assert score_of(w.state, w.state.enemy(w[name].side)) == points


def test_14_0_points_for_aircraft_bases_and_named_units():
    position = "1010 Krsge! SC1 FC1 Grman Shsta Svnah Bobo Avngr Wiscn"
    w = World(position).set("Krsge", damaged_defense=5).set("Wiscn", defense=10)
    assert [bounty(w.state, unit) for unit in w.state.units.values()] == [2] * 8 + [10]
    assert bounty(World(position, "wiscn-16").state, w["Wiscn"]) == 16
    awards = (
        '{ side = "soviet", points = 7, units = ["SC"] }, '
        '{ side = "soviet", points = 2, bases = ["Home"] }'
    )
    w = World(
        position, more=f"victory = {{ standard = false, handicap = -13, awards = [{awards}] }}"
    )
    remove(w, [w["SC1"], w["FC1"]], "sunk")
    assert score_of(w.put(sites={(210, "port"): 3}).state, "soviet") == 7 + 6
    assert verdict(w.state).winner is None
    assert verdict(w.put(sites={}).state).winner == "allied"


def test_14_0_ships_score_by_reaching_their_objectives():
    w = (
        World("1010 SC1 SC2! Grman! Grman FC1", more=GOALS)
        .set("SC1", vp=15)
        .set("SC2", damaged_vp=6)
    )
    w.do("activate SC1 Grman-2 / move to 1009 / activate SC2 Grman-1 FC1 / move to 1011")
    assert w.state.delivered == {"SC1": 7, "Grman-2": 5, "SC2": 6, "Grman-1": 10}
    assert (
        score_of(w.next_turn().do("activate SC1 / move to 1011").state, "allied") == 15 + 5 + 6 + 10
    )


def test_14_0_and_15_1_and_16_0_a_basic_game_has_no_night_and_no_options(host):
    state = start(host, "third-fleet/1").match.state
    assert (state.time, state.theatre.options, state.boxes.get("Tdale")) == ("AM", set(), None)
    assert [World("1010 Cnole", option, turn=3).state.dark for option in ("", "advanced")] == [
        False,
        True,
    ]


def test_21_0_and_13_0_cargo_ships_score_by_unloading():
    w = World("1010 Krsge* AV-8 SC1 Cnole; 1012 Zimin", "advanced", more=GOALS).set("Krsge", vp=16)
    w.refuses("activate Krsge / unload", "21.0").refuses(
        "activate Cnole SC1 / move to 1011 / unload Cnole", "21.0"
    )
    w.do("activate Krsge SC1 / move to 1011 / unload Krsge")
    assert w.hurt == {"Krsge": "removed", "AV-8": "removed"}
    assert (score_of(w.state, "allied"), score_of(w.state, "soviet")) == (16, 0)
    w.refuses("activate Zimin / torpedo Krsge", "11.2")


@pytest.mark.parametrize(
    "position",
    [
        "1010 Krsge AV-8 AV-8",
        "1010 Krsge A-6",
        "1010 Whdby AV-8",
        "Home KA-6",
        "1010 Gwash KC-135",
        "Home A-6 A-6 A-6 A-6 F-16",
    ],
)
def test_13_0_and_20_1_and_6_0_a_scenario_cannot_misplace_aircraft(position):
    with pytest.raises(Refused, match="the scenario"):
        World(position, checked=True)


def test_12_2_the_helicopters_may_be_saved_for_a_later_force():
    w = mined("0410 Cnole Hoel Tdale; Home RH-53").put(mines={410: 1})
    moves = (f"activate {id} / move to 0411" for id in ("Cnole", "Hoel", "Tdale"))
    w.do(" / ".join([*moves, "sweep none"]))
    assert [sum(roll[1].values()) for roll in w.rolls] == [0, 2, 0]


@pytest.mark.parametrize("option", ["logistics", "deep-mode", "close-combat", "torpedo-damage"])
def test_14_0_and_16_0_optional_rules_are_for_the_advanced_game(host, option):
    created = start(host, "third-fleet/1").match.created
    with pytest.raises(Refused, match=f"{option} is for the advanced game"):
        GAME.check(structs.replace(created, options=(option,)))
    GAME.check(structs.replace(created, options=("advanced", option)))


def test_12_2_a_force_that_mines_hit_may_stay_where_it_is():
    w = mined("1011 Hoel Caron", 1).do("activate Hoel Caron / move to 1012 / abort", {"mines": 0})
    assert w.hurt and w["Hoel"].hex == 1011


@pytest.mark.parametrize(
    ("ship", "rolls"),
    [("NJrsy", 1), ("Suvrv", 1), ("Hoel", 1), ("Cnole", 1), ("SC1", 0), ("Svnah", 0)],
)
def test_11_4_which_types_a_torpedo_can_cripple(ship, rolls):
    assert len(torpedoed(ship, None).rolls) == rolls


@pytest.mark.parametrize(
    ("options", "attack"), [("", "Zimin / torpedo"), ("torpedo-damage", "Su-24 / bomb")]
)
def test_11_4_only_torpedoes_cripple_and_only_by_the_option(options, attack):
    w = World("1010 Krsge*; 1011 Zimin; Red Su-24", options).set("Krsge", defense=9, close_aa="")
    w.do(f"activate {attack} Krsge", {"Torpedo on" if "torpedo" in attack else "Bombing on": 7})
    assert (w.hurt, w.rolled("torpedo damage")) == ({"Krsge": "damaged"}, [])


def test_11_4_a_ruling_that_mends_a_ship_gives_back_its_speed():
    w = torpedoed("Prctn", 6)
    GAME.correct(w.state, Ruling("correct", "", "", correction=Correction("Prctn", "undamaged", 0)))
    assert speed(w.state, w["Prctn"]) == 5


def test_11_2_a_destroyed_airfield_spares_aircraft_on_missions_and_on_a_carrier_there():
    w = World("Home P-3 A-6 Gwash S-3").run(allocation_segment, "mission P-3 recon KA")
    hit_site(w, 210, "airfield", 4)
    assert w.hurt == {"A-6": "destroyed"}


@pytest.mark.parametrize(
    ("boat", "torpedoes", "lays"), [("Zimin", 3, True), ("Zimin", 2, False), ("Fox1", 3, False)]
)
def test_12_1_a_boat_needs_three_torpedo_boxes_and_a_soviet_flag(boat, torpedoes, lays):
    w = World(f"1010 {boat}", "logistics", terrain={1011: "fjord"}).spend(boat, "TORP", torpedoes)
    assert SowMines(w.state, "soviet").moot() != lays


def test_12_2_only_a_friendly_port_s_mines_strike_a_ship_that_ends_there():
    w = World("0205 Cnole; Home A-6").put(mines={206: 1, 210: 1})
    assert not w.do("activate Cnole / move to Spare").rolls
    assert not w.do("activate A-6 / move to 0410").rolls


def test_12_2_minesweepers_add_four_at_most_and_the_helicopters_are_then_saved():
    w = mined("0410 Avngr Avngr Avngr Cnole; Home RH-53").put(mines={410: 1})
    w.do("activate Cnole / move to 0411")
    assert (w.mods("mines"), w.state.swept) == ({"minesweepers": 4}, set())


@pytest.mark.parametrize(("ship", "hurt"), [("Leahy!", "sunk"), ("Prctn!", "damaged")])
def test_12_2_a_defense_of_5_is_the_least_that_mines_cannot_sink(ship, hurt):
    name = ship.rstrip("!")
    w = mined(f"1011 {ship}", 1).set(name, damaged_defense=4 if hurt == "sunk" else 5)
    assert w.do(f"activate {name} / move to 1012", {"mines": 0}).hurt == {name: hurt}


def test_12_2_nobody_picks_when_every_ship_is_hit():
    w = mined("1011 Hoel Caron", 2).do("activate Hoel Caron / move to 1012", {"mines": 0})
    assert (len(w.hurt), w.rolled("who picks")) == (2, [])


def test_13_0_a_damaged_carrier_s_limit_counts_only_her_own_fighters_on_cap():
    w = World("1010 Nimtz F-14D Gwash! E-2 F-14A")
    assert len(w.run(cap_phase, "cap F-14D E-2 F-14A").state.patrols) == 3


def test_13_0_a_soviet_carrier_in_a_fjord_launches_no_flight():
    World("1010 Svdsk Su-27B", terrain={1010: "fjord"}).refuses("activate Su-27B", "13.0")


def test_14_0_a_ship_keeps_its_best_delivery_even_if_it_is_sunk():
    w = World("1010 Grman", more=GOALS).do("activate Grman / move 1011 1010 1009")
    remove(w, [w["Grman"]], "sunk")
    assert (score_of(w.state, "allied"), score_of(w.state, "soviet")) == (10, 2)


def test_21_0_a_cargo_ship_scores_nothing_by_arriving_and_an_oiler_does():
    w = World("1010 SC1 Grman", "advanced", more=GOALS).do("activate SC1 Grman / move to 1011")
    assert w.state.delivered == {"Grman": 10}


def test_21_0_unload_with_no_names_unloads_all_that_can_and_halves_a_secondary_hex():
    w = World("1009 SC1 Krsge Cnole", "advanced", more=GOALS).do(
        "activate SC1 Krsge Cnole / unload"
    )
    assert (w.state.delivered, set(w.hurt)) == ({"SC1": 7, "Krsge": 8}, {"SC1", "Krsge"})


def test_11_2_each_level_of_damage_has_its_name_and_a_site_stands_at_level_3():
    assert [level_name(n) for n in (3, 4, 5)] == ["Damage 3", "destroyed", "destroyed"]
    w = World("1010 Prctn").put(sites={(1810, "port"): 3})
    assert w.do("activate Prctn / cruise Red port").rolled("Cruise")


def test_11_4_a_ruling_changes_only_the_marks_of_the_unit_that_it_names():
    w = World("1010 Cnole** Hoel** Prctn! Mispi").put(crippled={"Prctn": 1, "Mispi": 1})
    for change in ("undetected", "detected"):
        GAME.correct(w.state, Ruling("correct", "", "", correction=Correction("Cnole", change, 0)))
    assert (w.marker("Cnole"), w.marker("Hoel")) == ("local", "strategic")
    assert w.state.crippled == {"Prctn": 1, "Mispi": 1}


def test_11_4_and_16_5_an_empty_tank_does_not_free_a_ship_that_a_torpedo_has_stopped():
    w = torpedoed("Prctn", 6).spend("Prctn", "Fuel")
    assert speed(w.state, w["Prctn"]) == 0


def test_12_1_each_mine_laid_comes_out_of_the_supply():
    w = mining(terrain={1010: "coast"}).put(laid={"allied": 3})
    assert "P-3 in KA" in SowMines(w.state, "allied").prompt()
    assert w.run(mine_segment, "mine 1010").state.laid == {"allied": 4}


def test_12_2_only_an_rh_53_sweeps_from_the_air():
    w = mined("0410 Cnole; Home P-3").put(mines={410: 1})
    assert w.do("activate Cnole / move to 0411").net("mines") == 0


def test_12_2_a_roll_past_the_end_of_the_table_reads_its_last_row():
    w = mined("1011 Cnole")
    table = [{"2": "0", "source": "owner"}, {"2": "1", "source": "owner"}]
    w.put(theatre=replace(w.state.theatre, mine_table=table))
    assert w.do("activate Cnole / move to 1012", {"mines": 0}).outcomes() == ["no effect"]
    assert w.next_turn().put(mines={1012: 2}).do(
        "activate Cnole / move to 1013", {"mines": 9}
    ).outcomes() == ["1 hit"]


def test_12_2_a_force_stops_where_mines_sink_it_and_is_asked_nothing_if_they_miss():
    w = mined("1010 Cnole!; 1011 Hoel", 1).do("activate Cnole / move 1011 1012", {"mines": 0})
    assert (w.hurt, w["Cnole"].hex) == ({"Cnole": "sunk"}, 1011)
    assert "continue" not in [
        verb for q in w.do("activate Hoel / move to 1013").asked for verb in q.verbs
    ]


def test_12_2_a_force_that_mines_hit_cannot_stay_among_the_enemy():
    w = mined("1010 Hoel; 1011 Zimin", 1).do(
        "activate Hoel / move 1011 1012 1013 / abort", {"mines": 0}
    )
    assert w["Hoel"].hex == 1012


def test_12_2_and_6_0_a_force_that_mines_hit_may_stay_in_a_full_hex_only_if_it_began_there():
    w = mined(f"1010 Hoel; 1011 {'Cnole ' * 12}", 1)
    assert w.do("activate Hoel / move 1011 1012 1013 / abort", {"mines": 0})["Hoel"].hex == 1012


def test_12_2_aircraft_that_land_in_a_mined_port_roll_nothing():
    assert not mined("Spare A-6").do("activate A-6 / land at Home").rolls


def test_13_0_a_damaged_carrier_s_limit_is_told_for_each_duty():
    w = World("1010 Gwash! F-14A F-14D A-6")
    w.refuses("cap F-14A F-14D", "13.0", cap_phase, cause="only 1 INT")
    w.refuses("activate F-14A F-14D A-6", "13.0", cause="only 2 of her units")


def test_14_0_an_amphibious_ship_scores_half_the_defense_that_it_shows():
    w = World("1010 Krsge Whdby!").set("Krsge", defense=7).set("Whdby", damaged_defense=3)
    assert [bounty(w.state, unit) for unit in w.state.units.values()] == [3, 1]


def test_14_0_a_scenario_may_pay_for_damage_charge_for_a_loss_and_price_an_objective():
    awards = (
        '{ side = "soviet", points = 3, when = "damaged" }, { side = "allied", points = -5 },'
        '{ side = "allied", points = 40, when = "reached" }'
    )
    more = f"{GOALS}\nvictory = {{ standard = false, awards = [{awards}] }}"
    w = World("1010 Cnole! Hoel SC1", more=more).do("activate SC1 / move to 1011")
    remove(w, [w["Hoel"]], "sunk")
    assert (score_of(w.state, "allied"), score_of(w.state, "soviet")) == (40 - 5, 3)


def test_14_0_a_unit_that_has_not_entered_play_is_no_loss():
    w = World("1010 Cnole")
    w.state.change(["Cnole"], gone=UNPLACED)
    assert score_of(w.state, "soviet") == 0


def test_21_0_which_types_unload():
    w = World(
        "1011 SC1 FC1 Bobo Krsge FT1",
        "advanced",
        more='objectives = [{ side = "allied", primary = ["1011"] }]',
    )
    assert set(w.do("activate SC1 FC1 Bobo Krsge FT1 / unload").hurt) == {
        "SC1",
        "FC1",
        "Bobo",
        "Krsge",
    }


def test_21_0_a_ship_that_unloads_takes_along_its_aircraft_on_cap():
    w = (
        World("1011 Krsge AV-8", "advanced", more=GOALS)
        .on_cap("AV-8")
        .do("activate Krsge / unload")
    )
    assert w.hurt == {"Krsge": "removed", "AV-8": "removed"}


def test_12_2_a_ship_that_is_sunk_in_its_mined_port_rolls_no_more():
    w = mined("Home Krsge!", 1).put(docked=set())
    w.do("activate Krsge / move to 0310", {"mines": 0})
    assert (w.hurt, len(w.rolled("mines"))) == ({"Krsge": "sunk"}, 1)
