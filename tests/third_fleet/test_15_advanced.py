"""15.0 Darkness and Weather, 17.0 Random Events and 19.0 Deep Mode."""

import pytest

from pbem.core.components import rows
from pbem.core.errors import OrderError, Refused
from pbem.rules.third_fleet.advanced.deep import Dive, mode_phase
from pbem.rules.third_fleet.advanced.logistics import Replenish
from pbem.rules.third_fleet.advanced.random_events import events_phase
from pbem.rules.third_fleet.advanced.weather import has_weather, weather_phase
from pbem.rules.third_fleet.air.air_combat import wing_of
from pbem.rules.third_fleet.air.cap import LaunchCap, cap_phase
from pbem.rules.third_fleet.air.missions import allocation_segment
from pbem.rules.third_fleet.combat.damage import remove
from pbem.rules.third_fleet.detection import Watch, detect
from pbem.rules.third_fleet.sequence import PHASES, play
from pbem.rules.third_fleet.values import speed
from tests.third_fleet.bench import GAME, TABLES, World
from tests.third_fleet.test_05_movement import reach


def face_of(table, column, value):
    return next(int(row["roll"]) for row in rows(TABLES, table) if row[column] == value)


def weather(kind):
    return face_of("weather", "weather", kind)


def event(kind):
    return {"random event": face_of("events", "event", kind)}


def under(kind, position, options="", zone="KA"):
    return World(position, options).put(weather={zone: kind})


@pytest.mark.parametrize(("flight", "modifier"), [("AV-8", -3), ("AV-8 A-6", 0), ("AV-8 F-16", -3)])
def test_15_1_and_10_6_bombing_in_the_dark(flight, modifier):
    w = World("Home AV-8 A-6 F-16; 0410 Gremy*", "advanced", turn=3)
    assert w.do(f"activate {flight} / bomb Gremy").net("Bombing") == modifier


def test_15_1_air_combat_in_the_dark():
    w = World("Home F-15C F-16 A-6 E-3", "advanced", turn=3)
    assert [s.points for s in wing_of(w.state, w.state.find("allied")).shares] == [10, 7 - 2, 1, 0]


def test_15_1_seasons_and_the_caribbean():
    darkness = {
        season: [World("1010 Cnole", f"advanced {season}", turn=n).state.dark for n in (1, 2, 3)]
        for season in ("winter", "summer")
    }
    assert darkness == {"winter": [False, True, True], "summer": [False] * 3}
    with pytest.raises(Refused, match="Caribbean"):
        World("1210 Cnole", "advanced winter", map="caribbean", checked=True)


def test_15_2_no_weather_in_the_caribbean_unless_a_scenario_asks():
    assert not has_weather(World("1210 Cnole", "advanced", map="caribbean").state)
    assert has_weather(
        World("1210 Cnole", "advanced", map="caribbean", more="rules.weather = true").state
    )


def test_15_2_weather_is_rolled_for_the_day():
    w = World("1010 Cnole** Phila*; 1020 Hoel*; 1022 Tdale*", "advanced")
    w.run(
        weather_phase,
        dice={"weather": weather("storm"), "zones": face_of("weather", "zones", "KA")},
    )
    assert w.state.weather == {"KA": "storm"}
    w.next_turn().do("activate Tdale / move to 1021").next_turn().do(
        "activate Tdale / move to 1020"
    )
    assert [w.marker(id) for id in ("Cnole", "Hoel", "Tdale", "Phila")] == ["", "", "", "local"]
    assert (
        w.run(weather_phase, dice={"weather": weather("clear")}).state.weather,
        len(w.rolls),
    ) == ({}, 1)


def test_15_2_movement_in_weather():
    position = "1010 Hoel Phila SC1; 1020 Caron"
    assert [reach(under("squall", position), id) for id in ("Hoel", "Phila", "Caron")] == [2, 4, 5]
    assert [reach(under("storm", position), id) for id in ("Hoel", "Phila", "SC1")] == [1, 4, 1]


def test_15_2_zones_in_weather():
    def sees(world, kind, hex):
        return bool(Watch(world.state, "allied").over(kind, hex))

    assert [sees(under("squall", "1010 Gwash"), "surface", hex) for hex in (1011, 1012)] == [
        True,
        False,
    ]
    for kind in ("surface", "submarine"):
        assert not sees(under("storm", "1020 Gwash"), kind, 1021) and not sees(
            under("storm", "1021 Gwash"), kind, 1020
        )
        assert sees(under("storm", "1020 Phila"), kind, 1021) == (kind == "submarine")


def test_15_2_flying_in_a_squall():
    w = under("squall", "1010 Gwash F-14A A-6 S-3; Home P-3").refuses("activate A-6", "15.2")
    w.run(allocation_segment, "mission S-3 recon KA").run(cap_phase, "cap F-14A")
    assert w.do("activate P-3 / move to 1020").events("Landed")


def test_15_2_flying_in_a_storm():
    w = under("storm", "Home P-3 E-3; 1022 Gwash F-14A S-3", zone="WA").refuses(
        "activate S-3", "15.2"
    )
    assert LaunchCap(w.state, "allied").best() == ("E-3",)
    for order in ("S-3 recon KA", "P-3 recon WA"):
        w.refuses(f"mission {order}", "15.2", allocation_segment)
    assert (
        w.run(allocation_segment, "mission E-3 recon EA")
        .do("activate P-3 / move to 0225")
        .events("Landed")
    )


def test_15_2_attacks_from_a_storm():
    w = under("storm", "1020 Cnole Phila; 1021 Gremy* Zimin*")
    w.refuses("activate Cnole / ssm Gremy", "15.2").refuses(
        "activate Phila / torpedo Gremy", "15.2"
    )
    assert w.do("activate Phila / asw Zimin").points


def test_15_2_replenishment_in_weather():
    def served(kind):
        w = (
            under(kind, "Home Cnole; 1010 Hoel Svnah", "logistics")
            .spend("Cnole", "Fuel")
            .spend("Hoel", "Fuel")
        )
        return [transfer.unit for transfer in Replenish(w.state, "allied").possible()]

    assert (served(""), served("squall"), served("storm")) == (["Cnole", "Hoel"], ["Cnole"], [])


def williwaw(face, orders="", options=""):
    w = World("Home Cnole F-16 P-3 Prctn Phila; Red Frunz Zimin", f"advanced {options}")
    zones = face_of("weather", "zones", "KA WA")
    return w.run(
        weather_phase, orders, {"weather": weather("williwaw"), "zones": zones, "williwaw": face}
    )


def test_15_2_a_williwaw_hits_the_units_at_a_base():
    assert williwaw(3, "lose Cnole").hurt == {"Cnole": "damaged"}
    assert williwaw(4, "lose F-16 P-3").hurt == {"F-16": "damaged", "P-3": "damaged"}
    assert williwaw(4, "lose P-3 P-3", "williwaw-doubles").hurt == {"P-3": "destroyed"}
    w = williwaw(0)
    assert (set(w.hurt), w.state.weather, len(w.rolled("williwaw"))) == (
        {"Cnole", "F-16", "P-3"},
        {},
        1,
    )
    w = World("Petropavlovsk Su-27; Adak P-3", "advanced", map="pacific")
    w.run(
        weather_phase,
        dice={"weather": weather("williwaw"), "zones": face_of("weather", "zones", "KA WA")},
    )
    assert [roll[0] for roll in w.rolled("williwaw")] == ["williwaw at Petropavlovsk"]


def test_17_0_replacements_restore_a_damaged_air_unit():
    w = World("Home F-16! P-3! B-52G! A-6", "advanced")
    remove(w, [w["A-6"]], "destroyed")
    for name in ("B-52G", "A-6"):
        w.refuses(f"restore {name}", "17.0", events_phase, event("allied replacement"))
    assert set(w.run(events_phase, "restore P-3", event("allied replacement")).hurt) == {
        "F-16",
        "B-52G",
        "A-6",
    }


def test_17_0_command_failure():
    w = World("Home P-3; Far B-52G; 1022 Gwash S-3", "advanced", turn=4)
    dice = event("command failure") | {"zones": face_of("weather", "zones", "KA")}
    assert list(w.run(events_phase, dice=dice | {"whose": 1}).state.failures) == ["soviet"]
    w.run(events_phase, dice=dice | {"whose": 0})
    for order in ("P-3 recon WA", "B-52G recon WA", "S-3 recon KA"):
        w.refuses(f"mission {order}", "17.0", allocation_segment)
    w.put(turn=6).refuses("activate P-3", "17.0").refuses("activate B-52G", "17.0")
    assert w.run(PHASES[-1].play).do("activate P-3").events("Sortied")


@pytest.mark.parametrize(("face", "level"), list(enumerate([0, 0, 1, 1, 1, 2, 2, 3, 3, 4])))
def test_17_0_commando_raids_and_their_example(face, level):
    w, dice = World("Home F-16; Red Su-27", "advanced"), event("commando raid") | {"commando": face}
    for name in ("Remote", "Fort", "Home"):
        w.refuses(f"raid {name}", "17.0", events_phase, dice | {"whose": 0})
    assert (
        w.run(events_phase, dice=dice | {"whose": 1}).state.sites.get((210, "airfield"), 0) == level
    )
    w.put(sites={(1814, "airfield"): 1}).run(events_phase, "raid Outpost", dice | {"whose": 0})
    assert w.state.sites == {(1814, "airfield"): min(1 + level, 4)}


def test_19_0_and_19_1_entering_deep_mode():
    phase = next(phase for phase in PHASES if phase.play is mode_phase)
    assert (phase.time, phase.needed(World("1010 Phila").state)) == ("AM", False)
    terrain = {1011: "shallow", 1012: "restricted", 1013: "fjord"}
    w = World(
        "1010 Phila U24 Ula; 1011 Omaha; 1012 Dalas; 1013 Pogy; 1020 Zimin",
        "deep-mode",
        terrain=terrain,
    )
    for boat in ("U24", "Omaha", "Dalas", "Pogy"):
        w.refuses(f"dive {boat}", "19.1", mode_phase)
    w.run(mode_phase, "dive Phila Ula / > dive Zimin")
    assert [e.units for e in w.events("DepthSet")] == [("Zimin",), ("Phila", "Ula")]
    assert w.run(mode_phase, "rise Ula").state.deep == {"Zimin", "Phila"}


def test_19_2_effects_of_deep_mode():
    w = World(
        "1010 Topka*; 1011 Gremy* Zimin*",
        terrain={1009: "shallow", 1110: "restricted", 910: "fjord"},
    )
    w.put(deep={"Topka"}).set("Topka", torpedo=21).refuses("activate Topka full-speed", "5.3")
    for order in ("move to 1009", "move to 1110", "move to 0910", "ssm Gremy", "cruise Red port"):
        w.refuses(f"activate Topka / {order}", "19.2")
    assert speed(w.state, w["Topka"]) == 1
    assert [
        w.next_turn().do(f"activate Topka / {order}").points
        for order in ("asw Zimin", "torpedo Gremy")
    ] == [10, 10]
    assert w.do("activate Zimin / asw Topka").net("ASW") == -1


def test_15_2_a_storm_does_not_reach_an_off_map_airfield():
    w = under("storm", "Far B-52G; Home P-3").refuses("activate P-3", "15.2")
    assert w.do("activate B-52G").events("Sortied")


def test_17_0_a_replacement_or_a_raid_may_be_declined():
    w = World("Home F-16!; Red Su-27")
    assert w.run(events_phase, "restore none", event("allied replacement")).hurt
    w.run(events_phase, "raid none", event("commando raid") | {"whose": 0})
    assert not w.rolled("commando")


def test_19_1_deep_mode_holds_until_the_next_morning():
    w, depths = World("1010 Phila; 1020 Gremy", "deep-mode", turn=1), {}

    def until_turn_5(step):
        play(step)
        depths[step.state.turn] = "Phila" in step.state.deep
        return step.state.turn < 5

    w.run(until_turn_5, "dive Phila")
    turns = [e.turn for e in w.events("PhaseBegan") if e.phase == "Submarine Mode"]
    assert turns == [1, 4] and len([q for q in w.asked if q.kind == "dive"]) == 2
    assert all(depths.values())


def test_15_2_a_move_through_a_squall_is_refused_in_movement_points():
    w = World("1010 Gremy", "advanced").put(weather={"KA": "squall"})
    with pytest.raises(OrderError, match="1013 takes 6 movement points, because of the squall"):
        w.do("activate Gremy / move to 1013")


def test_15_2_a_lone_unit_takes_both_of_a_williwaws_hits():
    w = World("Shemya F-15C", "advanced", map="pacific")
    w.run(weather_phase, dice={"weather": 9, "zones": 1, "williwaw": 4})
    assert w.hurt == {"F-15C": "destroyed"}


def test_15_2_a_storm_costs_four_points_a_hex():
    w = under("storm", "1019 Hoel Cnole", zone="WA")
    w.refuses("activate Cnole / move 1020 1021", "5.1", cause="takes 5 movement points")
    assert w.do("activate Hoel / move 1020 1021")["Hoel"].hex == 1021


def test_15_2_a_ship_in_a_storm_takes_no_marker():
    w = under("storm", "1021 Gremy; Home P-3", zone="WA")
    detect(w, [w["Gremy"]], True, "by P-3")
    assert w.marker("Gremy") == ""


@pytest.mark.parametrize(("defense", "hurt"), [(4, {"Cnole": "destroyed"}), (5, {})])
def test_15_2_a_williwaw_spares_a_ship_of_defense_5(defense, hurt):
    w = World("Home Cnole; Spare F-16", "advanced").set("Cnole", defense=defense)
    dice = {"weather": weather("williwaw"), "zones": face_of("weather", "zones", "KA")}
    w.run(weather_phase, dice=dice | {"williwaw at Home": [0] * len(hurt)})
    assert w.hurt == hurt


def test_15_2_a_williwaw_spares_off_map_airfields_and_coastal_defense_hexes():
    w = World("Far P-3; Fort Rezky", "advanced")
    dice = {"weather": weather("williwaw"), "zones": face_of("weather", "zones", "KA")}
    assert not w.run(weather_phase, dice=dice).rolled("williwaw")


def test_17_0_by_default_commandos_raid_the_fullest_airfield_that_stands():
    w = World("Red Su-27; Outpost Su-24 Tu-26", "advanced")
    dice = event("commando raid") | {"whose": 0}
    assert w.run(events_phase, dice=dice).rolled("commando raid on Outpost")
    assert (
        w.put(sites={(1814, "airfield"): 4})
        .run(events_phase, dice=dice)
        .rolled("commando raid on Red")
    )


@pytest.mark.parametrize(("side", "left"), [("allied", "Su-27"), ("soviet", "F-16")])
def test_17_0_replacements_go_to_the_side_rolled(side, left):
    w = World("Home F-16!; Red Su-27!", "advanced")
    assert list(w.run(events_phase, dice=event(f"{side} replacement")).hurt) == [left]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("dive Cnole", "not a submarine"),
        ("dive Phila", "already in"),
        ("rise Omaha", "not in Deep"),
    ],
)
def test_19_1_a_change_of_mode_that_cannot_be_is_told_why(order, cause):
    w = World("1010 Cnole Phila Omaha", "deep-mode").put(deep={"Phila"})
    w.refuses(order, "19.1", mode_phase, cause=cause)


def test_19_1_a_boat_too_slow_to_dive_may_still_rise():
    w = World("1010 U24", "deep-mode").put(deep={"U24"})
    assert w.run(mode_phase, "rise U24").state.deep == set()


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Cnole is docked", "Hoel is docked"),
        ("storm in WA", "storm in KA"),
        ("squall in KA", "squall in WA"),
        ("dark", "not dark"),
    ],
)
def test_the_conditions_of_this_game(true, false):
    w = World("Home Cnole; 1010 Hoel", "advanced", turn=3).put(
        weather={"KA": "squall", "WA": "storm"}
    )
    question = LaunchCap(w.state, "allied")
    tests = (GAME.language.condition(text, w.state, "allied") for text in (true, false))
    assert [test(question) for test in tests] == [True, False]


@pytest.mark.parametrize(
    ("verb", "position", "options"),
    [
        ("cruise", "1010 Prctn", ""),
        ("close", "1010 Cnole", "close-combat"),
        ("join", "1010 Cnole", "joint-strikes"),
        ("drop", "1010 Cnole", "joint-strikes"),
        ("unload", "1010 Cnole", "advanced"),
    ],
)
def test_help_lists_an_order_only_where_the_game_can_use_it(verb, position, options):
    assert GAME.language.forms(verb, World(position, options).state)
    assert not GAME.language.forms(verb, World("1010 Cnole").state)


def test_15_2_weather_takes_no_marker_outside_a_storm_and_only_a_williwaw_strikes_bases():
    w = World("Home F-16; 1010 Cnole*; 1030 Hoel*", "advanced")
    w.run(
        weather_phase,
        dice={"weather": weather("squall"), "zones": face_of("weather", "zones", "KA")},
    )
    assert (w.marker("Cnole"), w.marker("Hoel"), w.rolled("williwaw")) == ("local", "local", [])


def test_15_2_a_williwaw_spares_a_boat_of_any_defense():
    w = World("Home Phila", "advanced").set("Phila", defense=4)
    dice = {"weather": weather("williwaw"), "zones": face_of("weather", "zones", "KA")}
    assert not w.run(weather_phase, dice=dice).rolled("williwaw")


def test_15_2_a_boat_in_a_storm_can_take_a_marker():
    w = under("storm", "1010 Zimin")
    detect(w, [w["Zimin"]], False, "by Phila")
    assert w.marker("Zimin") == "local"


def test_15_2_only_the_first_hex_of_a_move_is_allowed_whatever_it_costs():
    w = under("storm", "1020 SC1", zone="WA").set("SC1", move=3)
    w.refuses("activate SC1 / move 1019 1020 / move to 1021", "5.1")


def test_15_1_darkness_hinders_only_bombing():
    w = World("1010 Cnole; 1011 Gremy*", "advanced", turn=3)
    assert w.do("activate Cnole / ssm Gremy").mods("SSM on") == {}


def test_17_0_no_event_is_no_raid_and_a_sound_unit_needs_no_replacement():
    w = World("Home F-16 P-3!; Red Su-27", "advanced")
    assert len(w.run(events_phase, dice=event("none")).rolls) == 1
    w.refuses("restore F-16", "17.0", events_phase, event("allied replacement"))
    w.refuses("raid 1010", "17.0", events_phase, event("commando raid") | {"whose": 0})


def test_19_1_a_deep_boat_may_rise_anywhere_and_is_named_once():
    w = World("1010 Phila; 1020 Omaha", "deep-mode", terrain={1010: "shallow"}).put(deep={"Phila"})
    w.run(mode_phase, "rise Phila / dive Omaha / dive Omaha")
    assert (w.state.deep, [e.units for e in w.events("DepthSet") if e.deep]) == (
        {"Omaha"},
        [("Omaha",)],
    )
    assert Dive(w.state, "allied").possible() == [("Omaha", False)]


def test_19_2_a_deep_boat_moves_one_hex_in_open_water():
    assert (
        World("1010 Phila").put(deep={"Phila"}).do("activate Phila / move to 1011")["Phila"].hex
        == 1011
    )


def test_15_1_a_game_has_one_season_at_most():
    assert World("1010 Cnole", "advanced winter", checked=True).state.uses("winter")
    with pytest.raises(Refused, match="not both"):
        World("1010 Cnole", "advanced winter summer", checked=True)


@pytest.mark.parametrize(("season", "dark"), [("", [3]), ("winter", [2, 3]), ("summer", [])])
def test_15_1_the_dark_turns_of_each_season(season, dark):
    w = World("1010 Cnole", f"advanced {season}")
    assert [turn for turn in (1, 2, 3) if w.put(turn=turn).state.dark] == dark
