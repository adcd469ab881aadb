"""16.0 Logistics and 18.0 Nuclear Warfare."""

import re

import pytest
from msgspec.structs import replace

from pbem.core.components import rows
from pbem.core.errors import OrderError, Refused
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.advanced.logistics import Replenish, fuel_phase, replenishment_phase
from pbem.rules.third_fleet.air.cap import cap_phase
from pbem.rules.third_fleet.combat.area_fire import AreaFire
from pbem.rules.third_fleet.combat.weapons import reach_of
from pbem.rules.third_fleet.setup import tracks_of
from pbem.rules.third_fleet.values import (
    defense_of,
    may_go_nuclear,
    missiles_of,
    needs_deck,
    require_nuclear,
)
from pbem.rules.third_fleet.victory import score_of
from pbem.rules.third_fleet.views.position import position
from pbem.rules.third_fleet.views.roster import roster
from tests.third_fleet.bench import COUNTERS, TABLES, World
from tests.third_fleet.test_05_movement import reach


def supplied(position, options="", **more):
    return World(position, f"logistics {options}", **more)


def spent(world):
    return {f"{holder} {box}": n for (holder, box), n in world.state.spent.items() if n}


def drained(position, options=""):
    """Every box crossed off, but for the supply ships' at sea."""
    w = supplied(position, options)
    for holder, boxes in w.state.boxes.items():
        if "AP" not in boxes or holder in w.state.docked:
            w.state.spent |= {(holder, box): n for box, n in boxes.items()}
    return w


def empty(world, holder):
    return {box for box in world.state.boxes[holder] if not world.left(holder, box)}


def test_16_1_and_16_7_the_roster_shows_boxes_and_shortages():
    w = supplied("1010 Cnole SC1 Pgsus Krsge; 1011 Zimin*; 1012 Gremy*")
    assert set(w.state.boxes) == {"Cnole", "Zimin", "Gremy"}
    spend(w, "SSM", {"Cnole": 5})
    (row,) = (row for section in roster(w.state, "allied").sections for row in section.rows)
    assert (row.tracks[0].spent, row.tracks[0].boxes, row.marks) == (1, 1, ("out of ammo",))
    assert any("SSM 0/1" in unit.supplies for unit in position(w.state).units)
    assert w.do("activate Cnole / asw Zimin").points


def test_16_2_missile_boxes():
    w = supplied("1010 Prctn Mispi Cnole; 1011 Gremy*").set("Mispi", ssm=13)
    w.refuses("activate Cnole / ssm Gremy intensive", "16.2").refuses(
        "activate Cnole / ssm Gremy maximum", "16.2"
    )
    w.do("activate Prctn Mispi Cnole / ssm Gremy maximum Prctn intensive Mispi")
    assert w.points == 24 + 19 + 8
    assert [w.left(id, "SSM") for id in ("Prctn", "Mispi", "Cnole")] == [0, 0, 0]
    w.next_turn().refuses("activate Cnole / ssm Gremy", "16.2")
    supplied("1010 York; 1011 Gremy*").set("York", ssm=8, ssm_range=2).refuses(
        "activate York / ssm Gremy", "16.2"
    )


def test_16_2_and_16_3_second_missiles():
    w = supplied("1010 Prctn Topka; 1012 SC3*; 1013 FC3*").refuses(
        "activate Prctn / ssm FC3 second", "10.4"
    )
    assert w.do("activate Prctn / ssm SC3 second").points == 8
    assert w.do("activate Topka / ssm SC3 second intensive").points == 12
    assert spent(w) == {"Prctn SSM2": 1, "Topka SSM2": 2}


def test_16_2_and_16_3_asw_and_torpedo_boxes():
    w = supplied("1010 Gwash* Phila*; 1011 Zimin* Bars")
    w.do("activate Gwash / asw Zimin").do("activate Phila / asw Zimin")
    assert (w.do("activate Zimin / torpedo Gwash maximum").points, w.totals) == (44, [8 + 9])
    assert spent(w) == {"Gwash ASW": 1, "Phila TORP": 1, "Zimin TORP": 3}
    w.spend("Gwash", "ASW").spend("Phila", "TORP").do("activate Bars / torpedo Gwash intensive")
    assert (w.points, w.totals, w.mods("search")["ASW 17"]) == (33, [0], -1)


def test_16_2_area_aa_boxes():
    position, shot = "1010 Tdale* Hoel* Cnole*; 1011 Burun", "activate Burun / ssm Cnole"
    assert spent(supplied(position).do(shot)) == {"Burun SSM": 1, "Tdale AAA": 1, "Hoel AAA": 1}
    w = (
        supplied(position)
        .spend("Hoel", "AAA")
        .do(f"{shot} / > aaa fire hold Tdale / > restack Cnole Hoel")
    )
    assert (w.totals, w.left("Tdale", "AAA")) == ([3 + 3], 3)
    assert "aaa" not in [q.kind for q in supplied(position, "compulsory-aaa").do(shot).asked]


def test_16_2_aaa_as_missiles():
    w = supplied("1010 Tdale York; 1011 Rezky*; 1012 SC3*", "aaa-ssm").refuses(
        "activate York / ssm Rezky aaa", "16.2"
    )
    w.refuses("activate Tdale / ssm SC3 aaa", "10.4").refuses(
        "activate Tdale / ssm Rezky aaa Tdale intensive Tdale", "16.2"
    )
    assert (w.do("activate Tdale / ssm Rezky aaa").points, w.totals, spent(w)) == (
        5,
        [2],
        {"Tdale AAA": 1},
    )


def test_16_2_a_ship_with_no_missiles_left_is_passed_over_unless_it_is_named():
    w = supplied("1010 Tdale Prctn; 1011 Rezky*").spend("Prctn", "SSM").spend("Prctn", "SSM2")
    w.refuses("activate Tdale Prctn / ssm Rezky with Tdale Prctn", "16.2")
    (attack,) = w.do("activate Tdale Prctn / ssm Rezky").events("AttackDeclared")
    assert [share.unit for share in attack.shares] == ["Tdale"]


def test_16_2_patrol_craft_must_return_to_their_own_ports():
    w = supplied("1010 Pgsus; Home Pgsus; Field Pgsus; 1011 SC3*").refuses(
        "activate Pgsus-1 / ssm SC3 intensive", "16.2"
    )
    assert all(w.next_turn().do("activate Pgsus-1 / ssm SC3").points for _ in range(5))
    assert not w.put(turn=3).run(fuel_phase).hurt
    assert set(w.put(turn=6).run(fuel_phase).hurt) == {"Pgsus-1", "Pgsus-3"}
    assert score_of(w.state, "soviet") == 2


def test_16_4_aircraft_ammunition():
    w = supplied("1010 Gwash A-6 F-18C S-3 F-14A; Home F-111F; 0810 SC3*; 0811 Zimin*")
    w.run(cap_phase, "cap F-14A").do(
        "activate A-6 F-18C as bomber / bomb SC3 / activate F-111F / "
        "bomb SC3 / activate S-3 / asw Zimin"
    )
    assert spent(w) == {"Gwash BOMB": 2}
    w.next_turn().spend("Gwash", "BOMB").refuses("activate A-6 / bomb SC3", "16.4")


def test_16_4_air_ssm_boxes():
    w = (
        supplied("1010 Gwash A-6 S-3!; Home A-6; 0810 Gremy*")
        .set("S-3", traits="")
        .refuses("activate A-6-2 / ssm Gremy", "16.4")
    )
    assert (
        w.do("activate A-6-1 S-3 / ssm Gremy").points,
        w.totals,
        w.left("Gwash", "AIR SSM"),
    ) == (60 + 10, [5 // 2 + 6], 1)
    w.next_turn().refuses("activate A-6-1 / ssm Gremy", "16.4")


def test_16_5_who_burns_fuel():
    assert spent(supplied("1010 Cnole Phila Gwash Svnah Wiscn NJrsy", turn=3).run(fuel_phase)) == {
        "Cnole Fuel": 1
    }


@pytest.mark.parametrize(
    ("option", "burnt"), [("", ["Hoel Fuel"]), ("slow-fuel-1", ["Cnole Fuel", "Hoel Fuel"])]
)
def test_16_5_slow_ships_save_fuel(option, burnt):
    w = supplied("1010 Cnole Hoel Tdale", f"slow-fuel {option}", turn=1)
    w.do(
        "activate Cnole / move to 1012 / activate Hoel / "
        "move to 1013 / activate Tdale / move to 1011"
    )
    assert list(spent(w.put(turn=3).run(fuel_phase))) == burnt


def test_16_5_out_of_fuel():
    w = drained("1010 Cnole Hoel; 0209 Tdale").set("Hoel", defense=1)
    assert (reach(w, "Cnole"), defense_of(w.state, w["Cnole"]), defense_of(w.state, w["Hoel"])) == (
        1,
        2,
        1,
    )
    assert w.do("activate Tdale / move to Home / dock").state.docked == {"Tdale"}


def test_16_6_the_example_in_port():
    w = drained("Home Cnole Mnstr Hoel Grman Svnah")
    for units in ("Grman Svnah", "Cnole Mnstr Hoel Grman Svnah", "Grman ammo fuel"):
        w.refuses(f"replenish {units} from Home", "16.6", replenishment_phase)
    w.run(replenishment_phase, "replenish Cnole Mnstr Hoel / replenish Grman fuel")
    assert [empty(w, id) for id in ("Cnole", "Mnstr", "Hoel", "Grman")] == [
        set(),
        set(),
        set(),
        {"AP"},
    ]
    drained("Home Gwash Grman").refuses(
        "replenish Gwash Grman from Home", "16.6", replenishment_phase
    )
    drained("Home Cnole Cnole Cnole Cnole Hoel").refuses(
        "replenish Cnole x4 Hoel", "16.6", replenishment_phase
    )


def test_16_6_and_16_2_a_port_fills_all_but_cruise_and_nuclear_boxes():
    w = drained("Field Prctn Topka Gwash", "nuclear").run(
        replenishment_phase, "replenish Prctn Topka Gwash"
    )
    assert [empty(w, id) for id in ("Prctn", "Topka", "Gwash")] == [
        {"CM", "N-ASW"},
        {"CM", "N-ASW"},
        set(),
    ]
    assert defense_of(w.state, w["Gwash"]) == 9


def test_16_6_where_a_port_serves():
    for w in (
        drained("Home Cnole").put(docked=set()),
        drained("Home Cnole").put(sites={(210, "port"): 1}),
        drained("Red Cnole"),
    ):
        assert Replenish(w.state, "allied").idle()


def test_16_6_the_example_at_sea():
    w = (
        supplied("1010 Amrca HueCy Qrtms; 1011 Cnole")
        .spend("Amrca", "BOMB")
        .spend("Amrca", "ASW")
        .spend("Cnole", "Fuel")
    )
    for box in ("Fuel", "SSM", "ASW", "AAA"):
        w.spend("HueCy", box)
    w.refuses("replenish Cnole", "16.6", replenishment_phase)
    w.refuses("replenish HueCy / replenish Amrca ammo bombs 4", "16.6", replenishment_phase)
    w.run(replenishment_phase, "replenish HueCy / replenish Amrca ammo bombs 3")
    assert (empty(w, "HueCy"), empty(w, "Amrca"), w.left("Amrca", "BOMB")) == (set(), set(), 3)
    assert (spent(w)["Qrtms AP"], spent(w)["Qrtms FP"]) == (5, 1)


@pytest.mark.parametrize(("option", "supplier"), [("", 3), ("free-supplier", 4)])
def test_16_6_replenishing_costs_the_turn(option, supplier):
    w = (
        supplied("1010 Gwash A-6 F-14A York Hoel Svnah", option)
        .spend("Gwash", "AIR SSM", 3)
        .spend("York", "Fuel")
        .spend("York", "ASW")
    )
    w.run(cap_phase, "cap F-14A").run(replenishment_phase, "replenish Gwash / replenish York ammo")
    assert w.left("Gwash", "AIR SSM") == 4
    assert [defense_of(w.state, w[id]) for id in ("Gwash", "York", "Hoel", "Svnah")] == [
        8,
        2,
        3,
        supplier,
    ]
    w.refuses("activate York", "16.6").refuses("activate A-6", "16.6").do("activate Hoel")
    assert defense_of(w.next_turn().do("activate A-6").state, w["Gwash"]) == 9


def test_16_6_limits_at_sea():
    assert Replenish(drained("1010 Cnole FT1 ET1 Gwash; 1012 Phila Svnah").state, "allied").idle()
    w = drained("1010 Gremy Berez Chilk").spend("Chilk", "FP").spend("Chilk", "AP")
    w.run(
        replenishment_phase,
        "replenish Gremy from Berez / replenish Chilk ammo 1 fuel 3",
        side="soviet",
    )
    assert (
        empty(w, "Gremy"),
        w.left("Chilk", "AP"),
        w.left("Chilk", "FP"),
        spent(w)["Berez FP"],
    ) == ({"SSM"}, 1, 3, 4)


def nuclear(position, turn=4):
    return supplied(position, "nuclear", turn=turn)


def test_18_0_and_18_1_who_has_warheads():
    with pytest.raises(Refused, match="needs logistics"):
        World("1010 Cnole", "nuclear", checked=True)
    supplied("1010 Gremy; 1011 SC1*", turn=4).refuses("activate Gremy / ssm SC1 nuclear", "18.2")
    w = nuclear("1010 Wrszw Burun Bars; 1011 SC1*").refuses(
        "activate Bars / cruise Home port nuclear", "18.2"
    )
    w.refuses("activate Wrszw Burun / ssm SC1 nuclear", "18.2")
    assert {row["nation"] for row in rows(TABLES, "rosters") if row["nuclear"]} <= {
        "US",
        "UK",
        "FR",
        "SO",
    }


@pytest.mark.parametrize(("ships", "factor"), [(4, 3), (5, 4), (12, 4), (13, 5)])
def test_18_2_nuclear_missiles_and_bombs(ships, factor):
    w = nuclear(f"1010 Gremy Boevy; Red Su-24; 1011 SC1*{' FC1*' * (ships - 1)}")
    w.refuses("activate Gremy / ssm SC1 nuclear Gremy intensive Gremy", "16.2")
    assert w.do("activate Gremy Boevy / ssm SC1 nuclear Gremy").points == 14 * factor + 14
    assert w.do("activate Su-24 / bomb SC1 nuclear").points == 60 * factor
    w.next_turn().refuses("activate Gremy / ssm SC1 nuclear", "18.2")


def test_18_2_nuclear_aircraft():
    w = nuclear(
        "Home A-6 P-3 TorGR Cnole*; Red Tu-26 Tu-16C Gremy* Zimin*; "
        "1010 SC3*; 1020 SC1*; 1710 Phila"
    ).put(docked=set())
    for order in (
        "A-6 / bomb Red port",
        "A-6 / bomb Gremy",
        "Tu-26 / ssm Cnole",
        "Phila / asw Zimin",
        "P-3 / ssm SC3",
        "TorGR / bomb SC3",
    ):
        w.refuses(f"activate {order} nuclear", "18.2")
    assert (
        w.do("activate Tu-26 Tu-16C / ssm SC1 nuclear").do("activate A-6 / bomb SC3 nuclear").points
        == 270
    )
    assert spent(w) == {"SO aircraft N-SSM": 2, "US aircraft N-BOMB": 1}


def test_18_2_nuclear_asw_and_aa():
    w = nuclear("1010 Cnole* Leahy*; Home P-3 Nimrod; 1011 Zimin* Burun").refuses(
        "activate Nimrod / asw Zimin nuclear", "18.2"
    )
    assert [w.do(f"activate {id} / asw Zimin nuclear").points for id in ("Cnole", "P-3")] == [
        20,
        25,
    ]
    assert w.do("activate Zimin / torpedo Cnole").totals == [4 + 3]
    assert w.do("activate Burun / ssm Cnole / > aaa fire nuclear Leahy").totals == [45 + 3 + 5]


def test_18_3_first_use():
    position, shot = "1010 Gremy; 1011 SC1* Cnole*; 1012 Zimin*", "activate Gremy / ssm SC1 nuclear"
    for turn in (3, 10):
        nuclear(position, turn).refuses(shot, "18.3")
    w = nuclear(position, 9).do(shot).put(turn=12).do("activate Cnole / asw Zimin nuclear")
    assert (score_of(w.state, "allied"), score_of(w.state, "soviet")) == (100, 0)


@pytest.mark.parametrize(("reach", "area"), [(2, 5 // 2), (5, 5)])
def test_16_2_a_second_missile_does_not_share_the_first_ones_marks(reach, area):
    w = supplied("1010 Prctn; 1012 Gremy*").set("Prctn", traits="skimmer fast")
    counter = w["Prctn"].counter
    roster = counter.roster | {"ssm2_range": str(reach)}
    w.state.change(["Prctn"], counter=replace(counter, roster=roster))
    assert w.do("activate Prctn / ssm Gremy second").totals == [area + 6]


def test_16_4_reports_show_the_missiles_that_a_unit_can_fire():
    def shown(world):
        return [re.findall(r"SSM (\d+) at", str(unit)) for unit in position(world.state).units]

    units = "1010 Gwash A-6 Prctn; Home F-18C"
    assert shown(World(units)) == [[], ["40"], ["12"], []]
    assert shown(supplied(units)) == [[], ["60"], ["12", "8"], []]


@pytest.mark.parametrize(
    ("answer", "rule", "cause"),
    [
        ("hold Cnole", "16.2", "not free to hold"),
        ("nuclear Hoel", "18.2", "not able to fire nuclear"),
        ("hold Leahy nuclear Leahy", "18.2", "not able to fire nuclear"),
    ],
)
def test_16_2_and_18_2_who_cannot_hold_fire_or_fire_nuclear_aa(answer, rule, cause):
    w = nuclear("1010 Cnole* Leahy* Hoel*; 1011 Burun")
    w.refuses(f"activate Burun / ssm Cnole / > aaa fire {answer}", rule, cause=cause)


def test_18_3_nuclear_aa_is_a_first_use_and_keeps_to_its_turns():
    position, shot = (
        "1010 Leahy*; 1011 Burun",
        "activate Burun / ssm Leahy / > aaa fire nuclear Leahy",
    )
    nuclear(position, 3).refuses(shot, "18.2")
    w = nuclear(position).do(shot)
    assert (w.state.first_user, w.left("Leahy", "N-AAA")) == ("allied", 0)


def test_16_2_a_ship_along_the_path_pays_for_its_area_aa():
    w = supplied("1010 Burun; 1011 Hoel; 1012 SC1*").do("activate Burun / ssm SC1")
    assert spent(w) == {"Burun SSM": 1, "Hoel AAA": 1}


def test_16_2_the_second_type_fires_once_the_first_has_run_out():
    w = supplied("1010 Prctn; 1012 SC3*").spend("Prctn", "SSM").do("activate Prctn / ssm SC3")
    assert (w.points, spent(w)["Prctn SSM2"]) == (8, 1)


def test_16_4_a_carrier_s_last_bomb_box_arms_one_unit():
    w = supplied("1010 Gwash A-6 A-6; 0810 SC3*").spend("Gwash", "BOMB", 1)
    assert w.do("activate A-6-1 A-6-2 / bomb SC3").points == 90


@pytest.mark.parametrize(
    ("position", "order", "rule", "cause"),
    [
        ("1010 SC1 Svnah", "SC1", "16.1", "not on your roster"),
        ("1010 Gwash A-6 Svnah", "A-6", "16.1", "not on your roster"),
        ("1010 Cnole Svnah", "Cnole from Home", "16.6", "nothing there"),
        ("1010 Cnole Grman", "Cnole fuel 2", "16.6", "can take 1 fuel"),
        ("1010 Cnole Svnah", "Cnole / replenish Cnole", "16.6", "needs nothing"),
        ("1010 Svnah", "Svnah", "16.6", "nothing there"),
    ],
)
def test_16_6_a_replenishment_that_cannot_be_is_told_why(position, order, rule, cause):
    drained(position).refuses(f"replenish {order}", rule, replenishment_phase, cause=cause)


@pytest.mark.parametrize(("box", "order"), [("FP", "fuel"), ("AP", "ammo")])
def test_16_6_a_supplier_s_last_point_goes_only_once(box, order):
    w = drained("1010 Cnole Hoel Svnah").spend("Svnah", box, 1)
    w.refuses(f"replenish Cnole Hoel {order}", "16.6", replenishment_phase, cause="Hoel")


def test_16_6_bombs_and_other_ammunition_come_from_the_same_points():
    w = supplied("1010 Gwash Cnole Svnah").spend("Svnah", "AP", 3)
    w.spend("Gwash", "BOMB").spend("Gwash", "ASW").spend("Cnole", "ASW")
    w.refuses("replenish Gwash bombs 3 / replenish Cnole", "16.6", replenishment_phase)
    w.run(replenishment_phase, "replenish Gwash")
    assert (w.left("Gwash", "BOMB"), w.left("Svnah", "AP")) == (2, 0)


def test_16_6_one_ship_takes_six_points_at_most():
    w = drained("1010 Gwash Svnah").run(replenishment_phase, "replenish Gwash")
    assert (spent(w)["Svnah AP"], w.left("Gwash", "BOMB")) == (6, 5)


def test_16_6_fuel_alone_leaves_the_magazines_and_ammunition_alone_the_tanks():
    w = drained("1010 Cnole Mnstr Svnah")
    w.run(replenishment_phase, "replenish Cnole fuel / replenish Mnstr ammo")
    assert (empty(w, "Cnole"), empty(w, "Mnstr")) == ({"SSM", "ASW"}, {"Fuel"})


def test_16_6_a_port_fills_a_supply_ship_s_emptier_track_unless_told():
    w = supplied("Home Svnah").put(spent={("Svnah", "AP"): 3, ("Svnah", "FP"): 1})
    assert spent(w.run(replenishment_phase, "replenish Svnah")) == {"Svnah FP": 1}


def test_16_6_each_port_has_its_own_four_places_and_a_small_ship_follows_a_large_one():
    w = drained("Home Gwash Cnole Cnole Cnole; Field Amrca")
    w.run(replenishment_phase, "replenish Gwash Cnole x3 Amrca")
    assert (len(w.events("Refilled")), w.state.at_sea) == (5, set())


def test_16_5_a_ship_out_of_fuel_at_a_supplier_s_side_loses_one_defense_only():
    w = drained("1010 Cnole Svnah").run(replenishment_phase, "replenish Cnole ammo")
    assert defense_of(w.state, w["Cnole"]) == 3 - 1


def test_18_2_only_the_target_hex_s_ships_set_the_multiplier():
    w = nuclear(f"1010 Gremy; 1011 SC1* FC1 FC1 FC1 Phila; 1009 {'FC2 ' * 4}")
    assert w.do("activate Gremy / ssm SC1 nuclear").points == 14 * 3


def test_18_2_only_rcn_aircraft_carry_nuclear_depth_charges():
    w = nuclear("Home A-6; 1010 Zimin*").set("A-6", asw=4)
    w.refuses("activate A-6 / asw Zimin nuclear", "18.2", cause="no nuclear weapon of that kind")


def test_16_1_a_supply_ship_of_each_type_keeps_its_fuel_points():
    w = supplied("1010 Svnah Grman Shsta Gwash")
    assert ["FP" in boxes for boxes in w.state.boxes.values()] == [True, True, True, False]


def test_16_2_a_patrol_craft_is_not_saved_by_an_airfield():
    assert supplied("Spare Pgsus", turn=6).run(fuel_phase).hurt


def test_16_2_aaa_is_fired_as_missiles_in_no_other_way():
    w = supplied("1010 Prctn; 1011 Rezky*", "aaa-ssm").spend("Prctn", "SSM")
    w.refuses("activate Prctn / ssm Rezky second Prctn aaa Prctn", "16.2", cause="nothing else")
    assert w.do("activate Prctn / ssm Rezky aaa Prctn").points == 5


@pytest.mark.parametrize(
    ("options", "holders"),
    [("", ["Gwash", "A-6-2"]), ("logistics", []), ("logistics bracketed-ssm", ["Gwash", "A-6-2"])],
)
def test_10_2_and_16_4_who_has_two_shots_of_a_bracketed_ssm(options, holders):
    w = World("1010 Gwash A-6; Home A-6 F-18C; 0410 SC3*", options)
    assert [id for id, boxes in w.state.boxes.items() if "Salvo" in boxes] == holders
    assert needs_deck(w.state, w["A-6-2"]) == (not holders)


def test_16_4_a_carrier_s_missile_has_its_own_range_and_other_aircraft_keep_theirs():
    w = supplied("1010 Gwash A-6 S-3").set("A-6", special_range=4).set("S-3", special_ssm="")
    assert [missiles_of(w.state, w[id]) for id in ("A-6", "S-3")] == [[(60, 4)], [(40, 2)]]
    assert reach_of(Force.alone(w.state, [w["A-6"]])) == 4


def test_10_2_one_shot_for_each_attack_is_an_option_for_bracketed_ssm_only():
    w = World("1010 Gwash A-6 S-3; 0810 SC3*", "shot-per-attack")
    assert spent(w.do("activate A-6 S-3 / ssm SC3 double A-6")) == {"Gwash Salvo": 2}
    w = supplied("1010 Gwash A-6 A-6; 0810 SC3*", "shot-per-attack")
    assert spent(w.do("activate A-6-1 A-6-2 / bomb SC3")) == {"Gwash BOMB": 2}


def test_16_6_a_port_reloads_the_missiles_that_the_sea_cannot():
    w = drained("Red Gremy").run(replenishment_phase, "replenish Gremy", side="soviet")
    assert (empty(w, "Gremy"), w.events("Alongside")) == (set(), [])


def test_16_6_a_ship_pays_only_for_what_it_lacks_and_only_a_supply_ship_supplies():
    w = (
        supplied("1010 Hoel Cnole Svnah; 1020 Tdale York")
        .spend("Cnole", "Fuel")
        .spend("Tdale", "Fuel")
    )
    w.refuses("replenish Tdale", "16.6", replenishment_phase, cause="nothing there can supply")
    assert spent(w.run(replenishment_phase, "replenish Cnole")) == {"Tdale Fuel": 4, "Svnah FP": 1}


def test_18_0_nuclear_weapons_need_the_option_and_a_nuclear_power():
    w = supplied("1010 Gremy; 1011 SC1*", turn=4)
    assert not may_go_nuclear(w.state)
    with pytest.raises(OrderError, match="nuclear"):
        require_nuclear(w.state)
    w = nuclear("1010 Cnole Invnc Foch Bremn Gremy")
    for unit in w.state.units.values():
        counter = replace(unit.counter, roster=unit.counter.roster | {"nuclear": "asw"})
        assert ("N-ASW" in tracks_of(w.state, replace(unit, counter=counter))) == (
            unit.nation != "WG"
        )


def test_18_2_only_soviet_aircraft_fire_nuclear_ssm_and_an_empty_stock_cites_the_rule():
    w = nuclear("Home P-3 A-6 TorGR; 0610 SC3*").spend("US aircraft", "N-BOMB")
    for order in ("P-3 / ssm", "TorGR / bomb"):
        w.refuses(f"activate {order} SC3 nuclear", "18.2", cause="carries no nuclear weapon")
    w.refuses("activate A-6 / bomb SC3 nuclear", "18.2", cause="0 N-BOMB left")


def test_18_2_a_ship_that_must_fire_is_still_asked_about_its_nuclear_aa():
    w = supplied("1010 Leahy Hoel", "nuclear compulsory-aaa", turn=4)
    armed, plain = (AreaFire(w.state, "allied", [w[id]], 9) for id in ("Leahy", "Hoel"))
    assert (armed.moot(), plain.moot(), plain.follow(("nuclear", 1))) == (False, True, None)


@pytest.mark.parametrize(("speed", "burnt"), [(1, {}), (2, {"Cnole Fuel": 1})])
def test_11_4_and_16_5_a_ship_crippled_to_one_hex_burns_no_fuel(speed, burnt):
    w = supplied("1010 Cnole", turn=3).put(crippled={"Cnole": speed})
    assert spent(w.run(fuel_phase)) == burnt


def test_16_2_a_ship_with_one_kind_of_missile_and_none_left_is_told_so():
    w = World("1010 Cnole; 1011 Gremy*", "logistics").spend("Cnole", "SSM")
    w.refuses("activate Cnole / ssm Gremy", "16.2", cause="0 SSM left")


def test_16_2_aaa_is_fired_as_ssm_in_place_of_the_second_missile():
    w = World("1010 Prctn; 1011 Rezky*", "logistics aaa-ssm").spend("Prctn", "SSM")
    assert w.do("activate Prctn / ssm Rezky aaa").points == 5


def test_16_4_an_airfield_never_runs_out_of_bombs():
    w = World("Home A-6; 0610 Rezky*", "logistics").do("activate A-6 / bomb Rezky")
    assert (w.points, w.state.spent) == (90, {})


def test_18_2_no_nuclear_bomb_falls_on_a_coastal_defense():
    w = World("Home F-111F", "logistics nuclear", turn=5)
    w.refuses("activate F-111F / bomb Fort nuclear", "18.2", cause="on a base")


def test_18_3_ordinary_area_aa_is_no_first_use():
    w = World("1010 Cnole; 1011 Frunz*", "logistics nuclear", turn=5)
    assert not w.do("activate Cnole / ssm Frunz").state.first_user


@pytest.mark.parametrize(
    ("firer", "what"), [("Burun", "Area"), ("Tu-16C / move to 1110", "Area x6")]
)
def test_10_4_the_defense_says_when_area_aa_is_multiplied(firer, what):
    w = World("1010 Prctn*; 1011 Burun; Red Tu-16C").do(f"activate {firer} / ssm Prctn")
    assert w.events("Totalled")[0].shares[0].what == what


def test_16_4_a_bracketed_land_unit_keeps_its_two_shots_under_logistics():
    assert World("Home P-3", "logistics").left("P-3", "Salvo") == 2


def test_16_2_a_vessel_with_no_roster_fires_without_limit():
    name = next(row["name"] for row in COUNTERS if row["type"] == "PC")
    assert World(f"1010 {name}", "logistics").state.can_pay(name, "SSM")
