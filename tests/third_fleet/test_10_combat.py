"""10.0 Combat."""

import pytest

from pbem.core.hexes import distance
from pbem.core.words import Words
from pbem.referee.library import game_of
from pbem.rules.fleet.combat.targets import Shot
from pbem.rules.fleet.names import Name
from pbem.rules.third_fleet.action.force import Force, sortie_of
from pbem.rules.third_fleet.advanced.logistics import replenishment_phase
from pbem.rules.third_fleet.combat.attacks import Attack
from pbem.rules.third_fleet.combat.strike import flak
from pbem.rules.third_fleet.combat.weapons import Firer
from tests.third_fleet.bench import GAME, World

PAIR = "1012+ Tmshk* Gremy*"


def test_10_3_the_example_of_torpedoes():
    w = World("1010 Gwash* Cnole* Ptsrn*; 1011 Zimin*")
    w.do("activate Zimin / torpedo Cnole 3, Gwash 19", {"defense": 4, "Torpedo": [0, 4]})
    assert w.totals == [15]
    assert [(e.total, e.table) for e in w.events("Rolled")] == [
        (2, "Defense 14-18"),
        (-4, "Attack 3-3"),
        (1, "Attack 19-24"),
    ]
    assert w.outcomes() == [
        "Defense modifier 3",
        "0 against Defense 3: no effect",
        "2 against Defense 9: no effect",
    ]
    w.next_turn().refuses("activate Zimin / torpedo Cnole 3, Gwash 10, Ptsrn 9", "10.3")


def test_10_4_the_example_of_missiles():
    w = World(f"1010 Tdale Grove Curts; {PAIR}")
    w.do(
        "activate Tdale Grove Curts / ssm Tmshk, Gremy",
        {"SSM targeting": 1, "defense": 0, "SSM on": 9},
    )
    assert (w.shots, w.totals, [e.total for e in w.events("Rolled")]) == (
        {"Gremy": 24},
        [16],
        [1, 0, 5],
    )
    assert w.outcomes()[1:] == ["Defense modifier 2", "4 against Defense 4: sunk"]


def test_10_5_the_example_of_cruise_missiles():
    w = World("0627 NJrsy Prctn", map="caribbean")
    assert distance(w["NJrsy"].hex, w.state.theatre.places["havana"]) == 25
    w.do("activate NJrsy Prctn / move to 0626 / cruise Havana airfield", {"Cruise": 0})
    assert (w.points, w.outcomes(), len(w.rolls), w.state.sites) == (18, ["1: no effect"], 1, {})


def test_10_6_the_example_of_bombing():
    w = World(f"Home A-6; {PAIR}").do(
        "activate A-6 / bomb Gremy", {"defense": 6, "flak": 0, "Bombing": 7}
    )
    assert (w.points, w.totals, w.shots, w.events("Rolled")[-1].total) == (
        90,
        [21],
        {"Gremy": 45},
        2,
    )
    assert w.outcomes() == ["Defense modifier 5", "a bomber is hit", "4 against Defense 4: sunk"]
    assert w.hurt == {"A-6": "damaged", "Gremy": "sunk"}


def test_10_7_the_example_of_asw():
    w = (
        World("1010 Phila; 1011 Albts*")
        .put(shadows={"P-3": ("Albts",)})
        .do("activate Phila / asw Albts", {"ASW": 9})
    )
    assert (w.rolls[0][2], w.events("Rolled")[0].total) == ("Attack 7-9", 11)
    assert w.outcomes() == ["6 against Defense 6: sunk"]


def test_10_1_and_10_4_and_10_5_what_hits_bases():
    w = World("1710 Prctn Cnole Phila; Red Gremy*")
    w.refuses("activate Prctn / ssm Red", "10.1").refuses("activate Phila / torpedo Red", "10.1")
    w.refuses("activate Prctn / ssm Gremy", "10.4").refuses(
        "activate Cnole / cruise Red port", "10.2"
    )
    for target in ("Red", "Gremy", "Home port"):
        w.refuses(f"activate Prctn / cruise {target}", "10.5")
    assert w.do("activate Prctn / cruise Fort").events("AttackDeclared")[0].base == "Fort defense"


def test_10_2_and_10_4_values_and_range():
    w = World("1010 Cnole York; 1013 Gremy*; 1008 Tmshk*; Home Hoel; 0211 Rezky*")
    w.refuses("activate York / ssm Tmshk", "10.2").refuses("activate Cnole / ssm Gremy", "10.4")
    w.refuses("activate Cnole / ssm Tmshk via 1110", "10.4")
    assert w.do("activate Cnole / ssm Tmshk / activate Hoel / ssm Rezky").state.docked == set()


@pytest.mark.parametrize(
    ("role", "values"), [("", (9, 0, 0)), ("bomber", (1, 41, 21)), ("fighter-bomber", (4, 20, 10))]
)
def test_10_2_an_interceptors_role_decides_its_values(role, values):
    w = World("Home F-16 A-6").refuses("activate A-6 as fighter", "10.2")
    force = Force.of(w.state, sortie_of([w["F-16"], w["A-6"]], [role]))
    printed = {"anti_air": 9, "bombing": 41, "ssm": 21}
    assert tuple(force.adjusted(w["F-16"], *each) for each in printed.items()) == values
    assert tuple(force.adjusted(w["A-6"], *each) for each in printed.items()) == (9, 41, 21)


def test_10_2_the_example_of_a_land_units_two_shots():
    w, shot = World("Home P-3 F-18C; 0610 Gremy*"), "activate P-3 / ssm Gremy"
    w.refuses("activate F-18C as bomber / ssm Gremy", "10.2")
    assert w.do(shot).points == 20
    assert w.next_turn().refuses(f"{shot} double", "10.2").do(shot).points == 20
    w.next_turn().refuses(shot, "10.2")
    w = World("Home P-3; 0610 Gremy*")
    assert w.do(f"{shot} double").points == 40
    w.next_turn().refuses(shot, "10.2")


def test_10_2_the_example_of_a_carriers_two_shots():
    wing, shot = (
        "Home Gwash F-18C A-6 S-3; 0610 Gremy*",
        "activate F-18C as bomber A-6 S-3 / ssm Gremy",
    )
    assert World(wing).do(shot).points == 80
    assert World(wing, "shot-per-attack").do(shot).points == 120
    w = (
        World(wing, "logistics bracketed-ssm")
        .spend("Gwash", "ASW")
        .do("activate S-3 / ssm Gremy double")
    )
    assert w.points == 80
    w.next_turn().run(replenishment_phase, "replenish Gwash").next_turn().refuses(shot, "10.2")


def test_10_3_and_10_7_and_20_3_next_door_and_not_across_land():
    w = World(
        "1010 Phila Cnole; 1011 Gremy* Zimin*; 1008 Tmshk* Albts*; Red Rezky*; 1710 Omaha",
        "close-combat",
        closed={1010: "E", 1011: "W"},
    )
    for target in ("Gremy", "Tmshk"):
        w.refuses(f"activate Phila / torpedo {target}", "10.3").refuses(
            f"activate Cnole / close {target}", "20.3"
        )
    w.refuses("activate Phila / asw Zimin", "10.7").refuses("activate Phila / asw Albts", "10.7")
    w.refuses("activate Omaha / torpedo Rezky", "10.3")


@pytest.mark.parametrize(("escorts", "total"), [(7, 9 + 4 + 4), (8, 9 + 4 + 4 + 4)])
def test_10_3_the_best_three_or_four_defend(escorts, total):
    w = World(f"1010 SC1* Phila{' Cnole' * escorts}; 1011 Zimin")
    assert w.do("activate Zimin / torpedo SC1").totals == [total]


@pytest.mark.parametrize(
    ("stack", "modifier"),
    [("1010+ Cnole* Hoel* Tdale* Curts*", 2), ("1010+ Cnole* Hoel*", 0), ("1010 Cnole* Hoel*", -4)],
)
def test_6_2_and_10_3_and_10_4_a_group_modifies_the_defense_roll(stack, modifier):
    w = World(f"{stack}; 1011 Zimin Burun; Red Su-24")
    for orders in ("Zimin / torpedo", "Burun / ssm", "Su-24 / bomb"):
        assert w.do(f"activate {orders} Cnole").net("defense") == modifier
    assert (
        w.next_turn().set("Su-24", move=40).do("activate Su-24 / bomb Home port").net("defense")
        == 0
    )
    docked = World(f"{stack.replace('1010', 'Home')}; Red Su-24").set("Su-24", move=40)
    assert docked.do("activate Su-24 / bomb Cnole").net("defense") == modifier


@pytest.mark.parametrize(
    ("boat", "water", "modifier"),
    [
        ("Albts", "restricted", 2),
        ("Albts", "fjord", 2),
        ("Zimin", "shallow", 2),
        ("K433", "shallow", 0),
    ],
)
def test_10_3_a_boat_in_confined_water(boat, water, modifier):
    w = World(f"1010+ Cnole* Hoel*; 1011 {boat}", terrain={1011: water})
    assert w.do(f"activate {boat} / torpedo Hoel").net("defense") == modifier


@pytest.mark.parametrize("target", ["Pgsus", "Avngr"])
def test_10_3_small_targets_with_no_asw(target):
    w = World(f"1010 {target}*; 1011 Zimin").do(f"activate Zimin / torpedo {target}")
    assert not w.rolled("defense") and w.net("Torpedo") == -3


@pytest.mark.parametrize("terrain", [{1011: "land"}, {1011: "restricted"}, {1012: "restricted"}])
def test_10_4_what_missiles_cannot_cross(terrain):
    w = World("1010 Cnole Phila Gwash A-6; 1012 Gremy*", terrain=terrain)
    w.refuses("activate Cnole / ssm Gremy", "10.4").refuses("activate Phila / ssm Gremy", "10.4")
    assert w.do("activate A-6 / ssm Gremy").events("AttackDeclared")[0].origin == 1010
    assert (
        World("1010 Cnole; 1012 Gremy*", "ssm-into-restricted", terrain={1012: "restricted"})
        .do("activate Cnole / ssm Gremy")
        .points
    )


@pytest.mark.parametrize(
    ("firers", "option", "total"),
    [
        ("Burun", "", 9 + 5 + 5),
        ("Burun Gremy", "", 9 + 5 + 5),
        ("Ustnv", "", 9 + 2 + 2),
        ("Burun Gremy Boevy", "", 4 + 2 + 2),
        ("Ustnv", "literal-fast-ssm", 9 + 2 + 7),
    ],
)
def test_10_4_skimming_and_fast_missiles(firers, option, total):
    w = World(f"1010+ Mispi* Fostr*; 1011 {firers}", option).set("Mispi", area_aa=9)
    assert w.do(f"activate {firers} / ssm Mispi").totals == [total]


@pytest.mark.parametrize("face", range(10))
def test_10_4_the_targeting_die(face):
    w = World("1010 Cnole Hoel; 1011+ Tmshk* Gremy* Rezky*; 1009 Tribt*", "logistics")
    w.do("activate Cnole / ssm 1011", {"SSM targeting": face})
    able = [set(q.candidates) for q in w.asked if q.kind == "targets"]
    assert able == ([] if face in (0, 9) else [{"Rezky"}] if face % 2 else [{"Tmshk", "Gremy"}])
    assert w.left("Cnole", "SSM") == 0
    assert bool(w.do("activate Hoel / ssm Tribt", {"SSM targeting": face}).rolled("SSM on")) == (
        face not in (0, 9)
    )


def test_10_4_and_6_1_close_support_stays_inside_a_group():
    w = World("1010 Burun Grad Wrszw; 1011+ Cnole* Tdale* SC1*; 1011 Fostr*")
    assert w.do("activate Burun / ssm Cnole 5, Tdale 5").totals == [4 + 3 + 4]
    assert w.do("activate Grad / ssm Fostr").totals == [4 + 5]
    assert w.do("activate Wrszw / ssm Cnole").shots == {"Cnole": 8}
    w = World("1010 Burun; 1011+ Cnole* Tdale*; 1011 Fostr*", "group-area-aa")
    assert w.do("activate Burun / ssm Fostr").totals == [5]


@pytest.mark.parametrize(
    ("aims", "shares"),
    [
        ("Tmshk 2, Gremy 1, Rezky 9", (16, 8)),
        ("Tmshk 50%, Gremy 25%, Rezky 25%", (16, 8)),
        ("Tmshk 75%, Gremy", (18, 6)),
    ],
)
def test_shares_of_a_salvo_go_to_the_half_that_is_open(aims, shares):
    w = World("1010 Tdale Grove Curts; 1011+ Tmshk* Gremy* Rezky*")
    w.do(f"activate Tdale Grove Curts / ssm {aims}", {"SSM targeting": 2})
    assert w.shots == dict(zip(("Tmshk", "Gremy"), shares, strict=True))


@pytest.mark.parametrize(
    ("origin", "option", "area"),
    [(1110, "", 72), (1210, "", 12), (1010, "", 72), (1110, "long-range-x2", 24)],
)
def test_10_4_aircraft_next_to_long_range_aa(origin, option, area):
    w = World("1010 Prctn*; Red Tu-16C Tu-16J", option).do(
        f"activate Tu-16C Tu-16J / move to {origin} / ssm Prctn"
    )
    assert (w.totals, w.mods("defense")["EW"], w.net("SSM on")) == (
        [area + 6],
        -2,
        -2 if origin == 1210 else 0,
    )


@pytest.mark.parametrize(
    ("water", "option", "total", "modifier"),
    [
        ("restricted", "", 4, -4),
        ("fjord", "", 8, -4),
        ("fjord", "fjord-masks-ssm", 4, -4),
        ("coast", "", 8, -2),
        ("shallow", "", 8, 0),
    ],
)
def test_10_4_missiles_and_terrain(water, option, total, modifier):
    w = World("1010 Tdale*; Red Tu-16C", option, terrain={1010: water}).do(
        "activate Tu-16C / move to 1110 / ssm Tdale"
    )
    assert (w.totals, w.net("SSM on")) == ([total], modifier)


def test_10_4_area_aa_along_the_path():
    w = World(
        "1010 Ustnv Burun; 1014 SC1*; 1012 Hoel; 1212 Leahy; 1112 Tdale; 1312 Prctn; 1009 FC1*"
    )
    assert w.do("activate Ustnv / ssm SC1").totals == [4 + 9]
    assert (
        not World("1010 Burun; 1011 SC1*; 1012 Leahy")
        .do("activate Burun / ssm SC1")
        .rolled("defense")
    )
    for option, total in (("", 4), ("halve-path-aa", 2)):
        assert World("1010 Gremy; 1011 Hoel; 1012 SC1*", option).do(
            "activate Gremy / ssm SC1"
        ).totals == [total]


@pytest.mark.parametrize(("spotter", "modifier"), [("Rezky", 0), ("Zimin", 0), ("Natya", -4)])
def test_10_4_missiles_with_no_spotter_lose_by_their_range(spotter, modifier):
    assert (
        World(f"1010 Ustnv; 1015 {spotter}; 1014 SC1*").do("activate Ustnv / ssm SC1").net("SSM on")
        == modifier
    )


def test_10_5_cruise_range():
    w = World("1110 Prctn; 1010 Mispi; 0228 Bars; 0229 Puma")
    w.refuses("activate Mispi / cruise Remote", "10.5").refuses(
        "activate Puma / cruise Home port", "10.5"
    )
    assert (
        w.do("activate Prctn / cruise Remote").points
        and w.do("activate Bars / cruise Home port").points
    )


@pytest.mark.parametrize(
    ("at", "name", "values"),
    [
        ("1010", "Mispi", (6, 4)),
        ("1010", "NJrsy", (12, 9)),
        ("Home", "B-52G", (18, 12)),
        ("1010", "Bars", (9, 6)),
        ("Red", "Tu-95H", (12, 9)),
        ("Remote", "Tu-160", (12, 9)),
    ],
)
def test_10_5_cruise_values(at, name, values):
    target = "Home" if name[0] == "T" or name == "Bars" else "Red"
    assert (
        tuple(
            World(f"{at} {name}{mark}").do(f"activate {name} / cruise {target} port").points
            for mark in ("", "!")
        )
        == values
    )


@pytest.mark.parametrize(("strength", "modifier"), [(8, 0), (9, -1), (17, -1), (18, -2)])
def test_10_5_patrols_against_cruise_missiles(strength, modifier):
    w = World("1010 Prctn; Red Su-27").on_cap("Su-27").set("Su-27", anti_air=strength)
    assert w.do("activate Prctn / cruise Red port").net("Cruise") == modifier


def test_10_5_and_16_3_cruise_missiles_run_out_without_logistics():
    w = World("1010 Prctn Mispi Topka", more="[rules]\ncruise_missiles = 1")
    for force in ("Prctn Mispi", "Topka"):
        w.do(f"activate {force} / cruise Red port").next_turn().refuses(
            f"activate {force} / cruise Red port", "10.5"
        )


def test_10_6_what_may_be_bombed():
    w = World("Home A-6 B-52G; Red Gremy*; 1010 Tmshk*")
    w.refuses("activate B-52G / bomb Remote", "10.6").refuses("activate B-52G / bomb Tmshk", "10.6")
    w.refuses("activate A-6 / bomb Red", "10.6").refuses(
        "activate A-6 / bomb Tmshk 45, Gremy 45", "10.6"
    )
    w.do("activate A-6 / bomb Tmshk / activate B-52G / bomb Fort")
    assert [(e.origin, e.hex) for e in w.events("AttackDeclared")] == [(1010, 1010), (1818, 1818)]


def harbour():
    return (
        World("Home A-6 F-117 EF-111; Red Gremy* Rezky* Tribt*")
        .put(docked={"Gremy"})
        .set("F-117", move=40)
    )


def test_10_6_docked_and_undocked_ships():
    w = harbour().do("activate A-6 / bomb Gremy 45, Rezky 45 / > restack Rezky Gremy Tribt")
    assert w.events("Restacked")[0].ships == ("Rezky", "Tribt", "Gremy")
    assert (w.totals, w.net("Bombing on Gremy"), w.net("Bombing on Rezky")) == (
        [5 + 6 + 4 + 7 + 8],
        6,
        0,
    )
    assert harbour().do("activate A-6 / bomb Rezky").totals == [5 + 4 + 7]
    assert harbour().do("activate A-6 / bomb Gremy").totals == [5 + 6 + 8]


def test_10_6_bases_stealth_and_jamming():
    w = (
        harbour()
        .refuses("activate F-117 EF-111 stealth", "10.6")
        .refuses("activate A-6 stealth", "10.6")
    )
    w.refuses("activate F-117 stealth / bomb Gremy", "10.6").do(
        "activate F-117 stealth / bomb Red port"
    )
    assert (w.totals, w.net("defense")) == ([8], -3)
    assert harbour().do("activate F-117 EF-111 / bomb Red port").net("defense") == -2


@pytest.mark.parametrize("water", ["restricted", "fjord"])
def test_10_6_bombs_and_confined_water(water):
    w = World("Home A-6; 1010 Gremy* Molny*", terrain={1010: water}).do(
        "activate A-6 / bomb Gremy 80, Molny 10"
    )
    assert (w.totals, w.net("Bombing on Gremy"), w.net("Bombing on Molny")) == ([6 + 2], 4, 1)
    assert (
        World("Home A-6; Red Gremy*", terrain={1810: water})
        .do("activate A-6 / bomb Gremy")
        .net("Bombing")
        == 6
    )


def test_10_6_area_aa_along_the_route():
    route = "activate A-6 / move 1011 1012 1013 1014 1013 1014 / bomb SC3"
    assert World("1010 Gwash A-6; 1014 SC3*; 1013 Gremy; 1212 Ustnv; 1112 Tmshk").do(
        route
    ).totals == [5 + 10]
    assert not World("1010 Gwash A-6; 1014 SC3*").do(route).rolled("defense")


@pytest.mark.parametrize(("shield", "dice"), [(3, 0), (4, 1), (6, 1), (7, 2)])
def test_10_6_the_defense_modifier_sets_the_dice_for_flak(shield, dice):
    w = World("Home A-6; 1010 Gremy*")
    force, attack = Force.of(w.state, sortie_of([w["A-6"]])), Attack("bomb", 1010, (Firer("A-6"),))
    flak(w, force, attack, [Shot("Gremy", 90)], shield)
    assert len(w.rolls) == dice


def test_10_6_the_defender_picks_among_the_bombers():
    w = World("Home A-6 F-111F F-15C EF-111; 1010+ Frunz* Ustnv* Gremy* Tmshk*")
    raid, dice = (
        "activate A-6 F-111F F-15C EF-111 / bomb Gremy 100, Tmshk 80",
        {"defense": 9, "flak": [0, 2]},
    )
    w.refuses(f"{raid} / > hit F-15C A-6", "10.6", dice=dice).do(f"{raid} / > hit A-6 A-6", dice)
    assert w.hurt == {"A-6": "destroyed"} and (sum(w.shots.values()), len(w.shots)) == (90, 2)


@pytest.mark.parametrize(("docked", "threatened"), [({"Gremy"}, []), (set(), ["Gremy"])])
def test_10_3_and_10_4_no_submarine_threatens_a_docked_ship(docked, threatened):
    state = World("Red Gremy*; 1710 Phila").put(docked=docked).state
    threats = game_of("third-fleet").position(state).threats
    assert [threat.target for threat in threats if threat.side == "soviet"] == threatened


def test_10_7_who_may_attack_a_docked_submarine():
    position = "Red Zimin*; 1710 Phila Cnole; Home P-3"
    w = World(position, terrain={1810: "restricted"})
    w.refuses("activate Cnole / asw Zimin", "10.7").refuses("activate P-3 / asw Zimin", "10.7")
    assert w.do("activate Phila / asw Zimin").net("ASW") == -3
    w.put(sites={(1810, "port"): 1}).refuses("activate Cnole / asw Zimin", "10.7")
    assert w.do("activate P-3 / asw Zimin").net("ASW") == 3
    w = World(position, "ships-attack-docked")
    assert [w.do(f"activate {id} / asw Zimin").net("ASW") for id in ("Cnole", "Phila")] == [-3, 3]


def test_10_7_area_aa_shields_a_boat():
    w = World("1011 Zimin* Gremy; 1010 Phila Cnole; Home P-3")
    w.refuses("activate Cnole / asw Zimin", "10.7").refuses("activate P-3 / asw Zimin", "10.7")
    assert w.do("activate Phila / asw Zimin").points
    assert w.set("Gremy", area_aa=0).do("activate Cnole / asw Zimin").points


def test_10_7_how_often_a_boat_is_attacked():
    w = World("1011 Zimin*; 1010 Phila Omaha Cnole Hoel; Home P-3 S-3")
    twice = "activate {} / asw Zimin / activate {} / asw Zimin".format
    w.refuses(twice("Cnole", "Hoel"), "10.7").refuses(twice("P-3", "S-3"), "10.7")
    assert len(w.do(twice("Phila", "Omaha")).rolled("ASW")) == 2
    assert (
        w.do("activate Cnole / asw Zimin")
        .do("activate P-3 / asw Zimin")
        .events("AttackDeclared")[0]
        .origin
        == 1011
    )


def test_10_7_how_many_contribute():
    w = World("1011 Zimin*; 1010 Cnole Cnole Cnole Hoel; Home P-3 P-3 P-3 P-3 S-3")
    w.refuses("activate Hoel Cnole x3 / asw Zimin with Hoel Cnole x3", "10.7")
    assert w.do("activate Hoel Cnole x3 / asw Zimin").points == 3 * 4
    assert w.do("activate S-3 P-3 x4 / asw Zimin").points == 4 * 5


@pytest.mark.parametrize(
    ("boat", "water", "modifier"),
    [
        ("Albts", "restricted", 3),
        ("Albts", "fjord", 3),
        ("Albts", "shallow", 0),
        ("Zimin", "shallow", 3),
        ("K433", "shallow", 3),
    ],
)
def test_10_7_asw_and_terrain(boat, water, modifier):
    assert (
        World(f"1010 Phila; 1011 {boat}*", terrain={1011: water})
        .do(f"activate Phila / asw {boat}")
        .net("ASW")
        == modifier
    )


def test_10_3_the_defender_selects_the_units():
    w = World("1010 Gwash* Cnole* Ptsrn* SC1* Phila; 1011 Zimin")
    shot = "activate Zimin / torpedo SC1 / > defend"
    w.refuses(f"{shot} Gwash Cnole Ptsrn Phila", "10.3").refuses(f"{shot} SC1", "10.3")
    assert w.do(f"{shot} Cnole Ptsrn").totals == [4 + 3]
    (question,) = (q for q in w.asked if q.kind == "defend")
    assert question.follow([Name("Ptsrn", ("Ptsrn",))]) == ("Ptsrn", "Phila", "Gwash")
    assert not w.next_turn().do(f"{shot} none").rolled("defense")


def test_10_0_five_kinds_of_combat_read_one_table():
    w = World("1010 Phila Prctn; 1011 SC3* Zimin*; Home A-6").set("Phila", asw=20)
    w.set("Prctn", ssm=20, cruise=20, source="owner").set("A-6", bombing=20).set("SC3", defense=20)
    w.set("Zimin", asw=0, defense=20).set("SC3", close_aa=0)
    results = set()
    for order, roll in (
        ("Phila / torpedo SC3", "Torpedo on"),
        ("Phila / asw Zimin", "ASW on"),
        ("Prctn / ssm SC3", "SSM on"),
        ("Prctn / cruise Red port", "Cruise"),
        ("A-6 / bomb SC3", "Bombing on"),
    ):
        (rolled,) = w.next_turn().do(f"activate {order}", {roll: 5}).events("Rolled")
        results.add((rolled.table, w.outcomes()[0][0]))
    assert results == {("Attack 19-24", "4")}  # the cell of the example in 10.4


def test_10_6_a_lone_f117_cannot_bomb_a_base_but_by_stealth():
    w = harbour().refuses("activate F-117 / bomb Red port", "10.6")
    assert "stealth" not in w.do("activate F-117 / bomb Rezky").mods("defense")


def test_10_5_a_us_vessels_cruise_value_follows_its_ssm_value():
    w = World("1010 Mispi; Red Il-38").set("Mispi", ssm=20)
    assert w.do("activate Mispi / cruise Red airfield").points == 10


def test_10_6_a_coastal_defense_hex_is_bombed_without_stealth():
    w = (
        World("Home F-117; Red Il-38")
        .set("F-117", move=60)
        .refuses("activate F-117 stealth / bomb Fort", "10.6")
    )
    assert "stealth" not in w.do("activate F-117 / bomb Fort").mods("defense")


def test_10_6_a_what_if_on_a_base_supposes_the_stealth_that_it_would_need():
    w = World("Home F-117; Red Il-38")
    assert GAME.odds(Words("bomb Red airfield with F-117"), w, "allied")[0].subject == "Red"


def test_10_6_and_10_7_refusals_cite_this_games_rules():
    World("1010 Phila; 1011 Zimin* Bars*").refuses("activate Phila / asw Zimin 5, Bars", "10.7")
    assert GAME.language.choices["reallocate"].rule == "10.6"
