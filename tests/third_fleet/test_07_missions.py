"""7.0 Strategic Air Missions."""

from dataclasses import replace

import pytest

from pbem.core.components import rows
from pbem.core.hexes import distance
from pbem.rules.fleet.air.missions import on_mission
from pbem.rules.fleet.charts import AirTable
from pbem.rules.fleet.names import names_of
from pbem.rules.third_fleet.air.cap import landing_phase
from pbem.rules.third_fleet.air.coordination import Follow, coordination_phase
from pbem.rules.third_fleet.air.interception import bounce_segment, interception_segment
from pbem.rules.third_fleet.air.missions import (
    AllocateMissions,
    ReturnFromMissions,
    allocation_segment,
    termination_phase,
    zones_from,
)
from pbem.rules.third_fleet.air.reconnaissance import Reconnoitre, detection_segment
from pbem.rules.third_fleet.combat.strike import is_shadowed
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.mines import mine_segment
from tests.support import start
from tests.third_fleet import bench
from tests.third_fleet.bench import TABLES, World


def flown(position, orders, options="", **more):
    return World(position, options, turn=4, **more).run(allocation_segment, orders)


def bars(world, order, rule="7.1", side="allied"):
    world.refuses(f"mission {order}", rule, allocation_segment, side=side)


def test_7_0_and_7_1_and_7_6_away_until_night():
    w = flown("1020 Gwash S-3; Home P-3", "mission S-3 P-3 recon WA").run(detection_segment)
    assert w.state.missions["P-3"] == ("reconnaissance", "WA", "KA", True)
    assert not on_mission(w.state, "allied", "reconnaissance")
    w.next_turn().next_turn().refuses("activate P-3", "7.0").do("activate Gwash / move to 1024")
    w.run(termination_phase)
    assert (w.state.missions, w["P-3"].hex, w["S-3"].hex) == ({}, 210, 1024)


def test_7_1_and_7_5_the_example_of_eligibility():
    w = World("KeyWest F-18C P-3; Havana Tu-95D", map="caribbean")
    question = AllocateMissions(w.state, "allied")
    assert set(question.options(w["F-18C"])) == {("interception", "FL"), ("reconnaissance", "FL")}
    assert {kind for kind, zone in question.options(w["P-3"]) if zone == "PC"} == {
        "reconnaissance",
        "coordination",
        "mining",
    }
    bars(World("Red Tu-95D"), "Tu-95D mining KA", side="soviet")


def test_7_1_allocation_is_sealed(host):
    game = start(host, "third-fleet/1")
    game.submit("allied", "mission P-3 recon CU")
    assert not game.match.state.missions
    assert "recon" not in repr([event for _, event in game.match.visible("soviet", 1)])
    game.submit("soviet", "mission none")
    assert list(game.match.state.missions) == ["P-3"]


def test_7_1_damaged_units_and_allies_fly():
    position = "Home F-16!; Field NO/P-3"
    assert len(flown(position, "mission F-16 P-3 recon KA").state.missions) == 2
    bars(World(position, "damaged-grounded"), "F-16 recon KA")


@pytest.mark.parametrize(
    ("move", "zones"), [(10, 0), (11, 1), (25, 1), (26, 2), (50, 2), (51, 3), (70, 3), (71, 4)]
)
def test_7_1_movement_allowance_gives_the_range_in_zones(move, zones):
    w = World("Home P-3").set("P-3", move=move)
    assert len({zone for _, zone in AllocateMissions(w.state, "allied").options(w["P-3"])}) == zones


def test_7_1_off_map_airfields_and_the_example_of_lajes():
    w = World("Far P-3; Remote Il-38")
    assert (zones_from(w.state, w["P-3"])["KA"], zones_from(w.state, w["Il-38"])["KA"]) == (1, 2)
    w = World("Lajes P-3", map="atlantic")
    assert zones_from(w.state, w["P-3"])["BB"] == 2


def test_7_1_enemy_fighters_suppress_a_base():
    bars(World("Home P-3; 0610 Svdsk Su-27B", turn=1), "P-3 recon KA")
    for position in (
        "Home P-3; 0710 Svdsk Su-27B",
        "Home P-3; 0610 Svdsk! Su-27B",
        "Home P-3; Spare F-16; 0610 Svdsk Su-27B",
    ):
        assert flown(position, "mission P-3 recon KA").state.missions


def test_7_1_the_channel_is_barred_from_norway_and_the_baltic():
    w = World("Baltiysk Tu-95D", map="atlantic", turn=4)
    bars(w, "Tu-95D recon EC", side="soviet")
    bars(w, "Tu-95D recon BB", side="soviet")
    assert w.run(allocation_segment, "mission Tu-95D recon IC", side="soviet").state.missions


def test_7_1_the_solitaire_roll_limits_one_sides_missions():
    w = World("Home P-3 S-3 E-3; Far B-52G; Red Il-38", "solitaire", turn=4)
    for order, die in (("P-3 S-3 E-3 recon KA", 4), ("P-3 recon WA", 5), ("B-52G recon KA", 5)):
        w.refuses(f"mission {order}", "7.1", allocation_segment, {"side": 1, "missions": die})
    w.run(
        allocation_segment,
        "mission P-3 B-52G recon WA / > mission Il-38 recon WA",
        {"side": 1, "missions": 4},
    )
    assert [question.side for question in w.asked] == ["soviet", "allied"]
    assert len(w.state.missions) == 3


def norway():
    orders = "mission F-14A x2 intercept KA / > mission Su-24 intercept KA"
    orders += " / > mission Tu-16D recon KA / > mission Il-38 coordination KA"
    return flown("1010 Gwash F-14A F-14A; Red Su-24 Tu-16D Il-38", orders)


def test_7_2_and_10_8_the_example_of_air_combat():
    w = norway().run(interception_segment, dice={"attacker": 3, "interception": 7})
    assert (w.totals, w.rolls[1][2], w.outcomes()) == (
        [4, 18],
        "Air-to-Air Interception 1-5",
        ["Soviet", "1r/0"],
    )
    assert w.hurt == {"Su-24": "damaged"} and w.state.missions["Su-24"].done
    w.run(bounce_segment, "hit Tu-16D Tu-16D Il-38", {"bounce": 9})
    assert (w.outcomes(), len(w.rolls), w.totals) == (["0/3r"], 1, [])
    assert w.hurt == {"Su-24": "damaged", "Tu-16D": "destroyed", "Il-38": "damaged"}
    assert all(w.state.missions[plane.id].done for plane in w.state.living(w.state.missions))
    assert norway().run(interception_segment, dice={"attacker": 0}).totals == [18, 4]


def air_cell(world, text):
    """Every cell of the Air-to-Air Table reads so."""
    cells = [row | dict.fromkeys("0123456789", text) for row in rows(TABLES, "air_combat")]
    return world.put(theatre=replace(world.state.theatre, air_table=AirTable(cells)))


def test_7_2_and_10_8_the_bouncer_is_spared_and_without_r_missions_go_on():
    w = flown("Home F-16; Red Il-38", "mission F-16 intercept KA / > mission Il-38 recon KA")
    air_cell(w, "2r/1").run(bounce_segment, dice={"bounce": 0})
    assert w.hurt == {"Il-38": "damaged"} and not w.state.missions["Il-38"].done
    assert not norway().run(bounce_segment, "bounce none").rolls


def test_7_2_the_example_of_interception():
    orders = "mission F-16 F-15C intercept KA / > mission Su-27 intercept KA"
    w = flown(
        "Home F-16 F-15C; Red Su-27 Tu-16D Il-38",
        f"{orders} / > mission Tu-16D recon KA / > mission Il-38 mining KA",
    )
    air_cell(w, "0/0r").run(interception_segment, dice={"attacker": 2, "interception": 5})
    air_cell(w, "0/2r").run(bounce_segment, "hit Il-38 x2", {"bounce": 5})
    assert w.hurt == {"Il-38": "destroyed"} and w.state.missions["Tu-16D"].done


def test_7_3_and_7_5_and_12_1_scouts_and_minelayers_go_home():
    orders = "mission P-3 mining KA / mission S-3 recon KA / > mission Il-38 mining KA"
    w = flown("Home P-3 S-3; Red Il-38", orders, terrain={1010: "coast"})
    w.refuses("mine 1010 / mine 1010", "12.1", mine_segment).run(
        mine_segment, "mine 1010 / > mine 1010"
    )
    assert [e.side for e in w.events("MineLaid")] == ["soviet", "allied"]
    assert all(mission.done for mission in w.run(detection_segment).state.missions.values())


def shadowing(position, planes="P-3 S-3", options=""):
    return flown(f"Home {planes} A-6; {position}", f"mission {planes} coordination KA", options)


def test_7_4_who_may_shadow_what():
    w = shadowing("1010 Gremy Tmshk Zimin Albts; 1022 Rezky", "P-3 S-3 E-3")
    for orders in ("shadow Rezky", "shadow Gremy / shadow Tmshk", "shadow Zimin with E-3"):
        w.refuses(orders, "7.4", coordination_phase)
    w.run(coordination_phase, "shadow Gremy with E-3 / shadow Zimin with P-3")
    assert w.state.shadows == {"E-3": ("Gremy", "Tmshk"), "P-3": ("Zimin",)}


def test_7_4_and_10_3_and_10_4_the_bonus_follows_the_quarry():
    w = shadowing("1020 Gremy* Tmshk*; 1024 Cnole Phila Gwash F-18C").run(
        coordination_phase, "shadow Gremy"
    )
    w.do("activate Gremy / move to 1023 / > follow Gremy")
    for orders, roll in (
        ("Cnole / ssm", "SSM on"),
        ("Phila / torpedo", "Torpedo on"),
        ("F-18C as bomber / bomb", "Bombing on"),
    ):
        assert w.do(f"activate {orders} Gremy").mods(roll)["Tactical Coordination"] == 2
    assert not is_shadowed(w.state, w["Tmshk"])
    w = World("1010 Phila; 1011 Gremy*", "torpedo-coordination").put(shadows={"P-3": ("Gremy",)})
    assert w.do("activate Phila / torpedo Gremy").net("Torpedo on") == 1


def test_7_4_one_use_a_day_at_any_turn():
    w = shadowing("1010 Gremy").run(coordination_phase, "shadow Gremy with P-3").run(landing_phase)
    assert not w.state.shadows and w.state.missions["P-3"].done
    assert list(w.next_turn().run(coordination_phase, "shadow Gremy").state.shadows) == ["S-3"]


def test_7_4_fighters_and_storms():
    w = shadowing("Red Su-27; 1410 Gremy; 1310 Tmshk").refuses(
        "shadow Gremy", "7.4", coordination_phase
    )
    w.run(coordination_phase, "shadow Tmshk").do("activate Tmshk / move to 1610")
    assert is_shadowed(w.state, w["Tmshk"])
    assert not is_shadowed(w.put(weather={"KA": "storm"}).state, w["Tmshk"])
    w = shadowing("Red Su-27; 1410 Gremy").put(sites={(1810, "airfield"): 1})
    assert w.run(coordination_phase, "shadow Gremy").state.shadows
    w = shadowing("Red Su-27; 1410 Gremy", options="grounded-interceptors").on_cap("Su-27")
    assert w.run(coordination_phase, "shadow Gremy").state.shadows


def test_7_6_another_airfield_with_room():
    w = flown("Home F-16 F-15C; Spare A-6 A-6 A-6", "mission F-16 F-15C recon KA").put(turn=6)
    w.refuses("return F-16 F-15C to Spare", "6.0", termination_phase).run(
        termination_phase, "return F-16 to Spare"
    )
    assert (w["F-16"].base, w.state.idle) == (206, {"F-16": 15})


def test_7_6_a_destroyed_home():
    w = flown("Home P-3; Field NO/F-16", "mission P-3 F-16 recon KA")
    w.put(sites={(210, "airfield"): 4, (214, "airfield"): 4}).run(termination_phase)
    assert (w["P-3"].base, w.hurt) == (206, {"F-16": "destroyed"})


def test_7_6_the_example_of_shemya():
    w = flown("Shemya F-15C", "mission F-15C intercept Bering Sea", map="pacific").run(
        bounce_segment
    )
    assert w.state.missions["F-15C"] == ("interception", "BE", "WA", True)
    assert w.run(termination_phase).state.home(w["F-15C"]) == "Shemya"


def test_7_1_no_bluff_is_needed_and_units_without_a_mission_stay_ready(host):
    """The enemy's report is the same whether or not anything has been assigned."""
    seen = []
    for name, orders in (("flown", "mission P-3 recon CU"), ("bluffed", "mission none")):
        game = start(host, "third-fleet/1", name)
        game.submit("allied", orders)
        kinds = [type(event) for _, event in game.match.visible("soviet", 1)]
        seen.append((kinds, GAME.position(game.match.state)))
    assert seen[0] == seen[1]
    w = flown("Home P-3 S-3", "mission P-3 recon KA")
    assert w.do("activate S-3 / move to 0410").events("Landed")[0].place == "Home"


def test_7_2_interceptors_sent_home_do_not_bounce():
    w = air_cell(norway(), "0r/0").run(
        interception_segment, dice={"attacker": 0, "interception": 5}
    )
    assert not w.run(bounce_segment).rolls


def test_7_6_an_off_map_airfield_is_in_no_other_airfields_zone():
    w = flown("Home P-3; Far P-3", "mission P-3-1 P-3-2 recon KA")
    for order in ("return P-3-1 to Far", "return P-3-2 to Spare"):
        w.refuses(f"{order}", "7.6", termination_phase)
    assert w.run(termination_phase, "return P-3-1 to Spare")["P-3-1"].base == 206


def test_7_2_and_10_8_an_ew_unit_alone_neither_bounces_nor_intercepts():
    alone = "mission Nimrod recon KA / > mission Tu-16J intercept KA"
    assert not flown("Home Nimrod; Red Tu-16J", alone).run(bounce_segment).rolls
    met = "mission F-16 intercept KA / > mission Tu-16J intercept KA"
    assert not flown("Home F-16; Red Tu-16J", met).run(interception_segment).rolls
    escorted = flown("Home Nimrod; Red Tu-16J Su-27", f"{alone} / > mission Su-27 intercept KA")
    assert escorted.run(bounce_segment).mods("bounce") == {"attacker's EW": 2}


def test_10_8_an_owners_air_table_may_have_rolls_beyond_the_die():
    w = flown(
        "Home F-16 EF-111; Red Il-38", "mission F-16 EF-111 intercept KA / > mission Il-38 recon KA"
    )
    cells = [row | {"10": "0/0", "11": "0/1"} for row in rows(TABLES, "air_combat")]
    w.put(theatre=replace(w.state.theatre, air_table=AirTable(cells)))
    assert w.run(bounce_segment, dice={"bounce": 9}).outcomes() == ["0/1"]


def test_7_1_and_8_2_off_map_airfields_are_never_neighbours(monkeypatch):
    between = "".join(
        f"Mid{c},10{n + 10},SW,SW,neutral,port,2,KA,,,owner\n" for n, c in enumerate("ABCDEFGHI")
    )
    monkeypatch.setattr(bench, "BASES", bench.BASES.replace("Remote,", f"{between}Remote,"))
    w = World("Far P-3; Remote MiG-31")
    assert distance(w["P-3"].hex, w["MiG-31"].hex) == 1
    assert not w.on_cap("MiG-31").do("activate P-3").events("CapEngaged")
    assert w.next_turn().run(allocation_segment, "mission P-3 recon KA").state.missions


def test_7_1_the_channel_is_barred_to_the_soviet_side_only():
    w = World("Baltiysk Tu-95D P-3", map="atlantic")
    assert ["EC" in zones_from(w.state, w[id]) for id in ("Tu-95D", "P-3")] == [False, True]


def test_7_1_an_enemy_airfield_s_fighters_suppress_a_carrier_while_the_airfield_is_undamaged():
    position = "1410 Gwash S-3; Red Su-27"
    bars(World(position, turn=1), "S-3 recon KA")
    w = World(position).put(sites={(1810, "airfield"): 1})
    assert w.run(allocation_segment, "mission S-3 recon KA").state.missions


def test_7_2_a_bounce_needs_the_enemy_in_the_same_zone():
    w = flown("Home F-15C; Red Il-38", "mission F-15C intercept KA / > mission Il-38 recon WA")
    assert not w.run(bounce_segment).rolls


def test_7_4_by_default_aircraft_wait_for_night_and_then_shadow_the_detected():
    w = shadowing("1010 Gremy*; 1012 Frunz")
    assert w.run(coordination_phase).state.shadows == {}
    assert list(w.put(turn=6).run(coordination_phase).state.shadows.values()) == [("Gremy",)]


def split_stack():
    return World("Home P-3; 1010 Frunz Rezky Gremy; 1020 Tmshk").put(
        shadows={"P-3": ("Frunz", "Rezky")}
    )


def test_7_4_a_split_stack_is_followed_by_its_best_part_unless_another_is_named():
    move = "activate Rezky / move to 1012"
    assert split_stack().do(move).state.shadows == {"P-3": ("Frunz",)}
    assert split_stack().do(f"{move} / > follow Rezky").state.shadows == {"P-3": ("Rezky",)}
    split_stack().refuses(f"{move} / > follow Tmshk", "7.4", cause="not in that stack")


def test_7_4_a_standing_order_to_follow_passes_over_ships_of_other_stacks():
    w = split_stack()
    question = Follow(w.state, "allied", "P-3", [w["Frunz"], w["Rezky"]])
    assert (question.follow(names_of(["Tmshk", "Rezky"])), question.subjects()) == (
        "Rezky",
        ("P-3",),
    )


def test_7_4_the_bonus_covers_a_shadowed_hex_s_ships_but_not_its_boats():
    w = World("Home P-3; 1010 Frunz Gremy Zimin").put(shadows={"P-3": ("Frunz",)})
    assert [is_shadowed(w.state, w[id]) for id in ("Gremy", "Zimin")] == [True, False]


def test_7_5_only_an_rcn_unit_needs_an_asw_value_to_lay_mines():
    assert flown("Home A-6", "mission A-6 mining KA").state.missions["A-6"].kind == "mining"


def test_7_1_the_channel_is_open_to_soviet_units_from_elsewhere():
    w = World("Lajes Tu-95D", map="atlantic")
    assert "EC" in zones_from(w.state, w["Tu-95D"])


def test_7_1_the_solitaire_limits_are_told_and_give_no_unit_more_range():
    w = World("Home P-3").set("P-3", move=10)
    question = AllocateMissions(w.state, "allied", 2, True)
    assert "At most 2 may fly, in their own zones." in question.prompt()
    assert "At most" not in AllocateMissions(w.state, "allied").prompt()
    assert not list(question.options(w["P-3"]))


def test_7_6_a_unit_changes_airfield_only_within_its_zone(monkeypatch):
    monkeypatch.setattr(
        bench,
        "BASES",
        bench.BASES.replace("0206,US,US,allied,airfield,2,KA", "0222,US,US,allied,airfield,2,WA"),
    )
    w = flown("Home P-3", "mission P-3 recon KA")
    w.refuses("return P-3 to Spare", "7.6", termination_phase)


def test_7_6_each_side_is_asked_about_its_own_land_based_units():
    orders = "mission P-3 S-3 B-52G recon KA / > mission Il-38 recon KA"
    w = flown("Home P-3; Far B-52G; 1010 Gwash S-3; Red Il-38", orders)
    bases = ReturnFromMissions(w.state, "allied").bases()
    assert bases == {"P-3": [210, 206, 214], "B-52G": [w["B-52G"].base]}


def test_7_6_a_unit_at_home_is_not_moved_by_its_return():
    w = flown("Home P-3; 1010 Gwash S-3", "mission P-3 S-3 recon KA").run(termination_phase)
    assert (w.hurt, w.events("Landed")) == ({}, [])


def test_7_4_a_split_stack_is_followed_by_the_part_worth_most_and_a_whole_one_unasked():
    w = World("Home P-3; 1010 Rezky Gremy Tmshk Tribt Ustnv")
    quarry = ("Ustnv", "Rezky", "Gremy", "Tmshk", "Tribt")
    assert "follow" not in [
        q.kind for q in w.put(shadows={"P-3": quarry}).do("activate Rezky").asked
    ]
    assert w.next_turn().do("activate Ustnv / move to 1012").state.shadows == {"P-3": quarry[1:]}


def test_10_8_interceptors_lose_steps_before_the_ew_unit_with_them():
    orders = "mission F-16 intercept KA / > mission Tu-16J Su-27 intercept KA"
    w = air_cell(flown("Home F-16; Red Tu-16J! Su-27", orders), "0/1")
    w.run(interception_segment, dice={"attacker": 0, "interception": 5})
    assert w.hurt == {"Tu-16J": "damaged", "Su-27": "damaged"}


def test_9_2_a_search_ranks_each_stack_once_and_each_boat_and_keeps_its_best_hunter_for_a_boat():
    w = flown("Home S-3 P-3; 1010 Rezky Frunz Zimin Albts", "mission S-3 P-3 recon KA")
    question = Reconnoitre(w.state, "allied")
    assert sorted(unit.id for unit in question.ranked()) == ["Albts", "Frunz", "Zimin"]
    planes = question.planes()
    assert [question.pair([w[id]], planes, ())[0][0] for id in ("Frunz", "Zimin")] == ["S-3", "P-3"]


def test_9_2_a_search_is_for_vessels():
    w = flown("Home P-3; Red Su-24; 1012 Gremy", "mission P-3 recon KA")
    w.refuses("detect Su-24", "9.2", detection_segment, cause="no such target")
