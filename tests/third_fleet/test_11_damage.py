"""11.0 Damage, 12.0 Mines, 13.0 Carriers, 14.0 Victory and 21.0 Unloading."""

from dataclasses import replace

import pytest
from msgspec import structs

from pbem.core.errors import Refused
from pbem.rules.fleet.geography import Base
from pbem.rules.third_fleet.advanced.logistics import fuel_phase
from pbem.rules.third_fleet.air.cap import cap_phase, landing_phase
from pbem.rules.third_fleet.air.missions import allocation_segment, termination_phase
from pbem.rules.third_fleet.combat.damage import cripple, hit_site, lose_steps, remove
from pbem.rules.third_fleet.combat.strike import outcome_of
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.mines import SowMines, mine_segment
from pbem.rules.third_fleet.sites import close_aa, level_for, repair_phase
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
