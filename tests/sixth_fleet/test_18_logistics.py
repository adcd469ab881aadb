"""18.0 Logistics."""

from functools import partial

import pytest

from tests.sixth_fleet import harness
from tests.sixth_fleet.harness import GAME, LOGISTICS

play = partial(harness.play, options=LOGISTICS)
position = partial(harness.position, options=LOGISTICS)


ENEMY = "SO 0627 Kirov* Sumy*"


def empty(unit, *boxes, leaving=0, nation="US"):
    """For `spent`: these kinds of box are used up."""
    g = position(f"{nation} 0626 {unit}")
    return {unit: {box: g.left(unit, box) - leaving for box in boxes}}


def test_18_1_no_more_than_its_boxes():
    g = position("US 1726 Mahan Detrt", spent={"Detrt": {"AP": 2}})
    g.us.refused("replenish Mahan", "18.7")
    g.us.refused("replenish Detrt ammo 3", "18.7")


def test_18_1_and_18_5_who_has_a_roster_and_burns_fuel():
    g = play("US 0626 Deyo Kendy F14 Nimtz Drum Detrt Bobo Guam", "SO 0640 Murom Perm", turn=3)
    assert set(g.state.boxes).isdisjoint(["F14", "Bobo", "Guam", "Murom"])
    assert g.spent == {}
    assert g.skip_to(4).spent == {"Deyo Fuel": 1, "Kendy Fuel": 1, "Perm Fuel": 1}


def test_18_1_rosters_are_open():
    g = play("US 0626 Deyo", ENEMY).us("activate Deyo; ssm Kirov")
    assert g.events("Spent")
    assert all(
        g.match.shows(event, side) for event in g.events("Spent") for side in ("us", "soviet")
    )


def test_18_2_example_of_empty_boxes():
    spent = empty("Texas", "AAA", "ASW")
    g = play("US 0626 Texas", ENEMY, "SO 0628 Skory", turn=1, spent=spent)
    assert g["Skory"].detected
    g.us.refused("activate Texas; asw Sumy", "18.2")
    g.us("segment surface").soviet("activate Sumy; torpedo Texas")
    assert g.soviet("activate Kirov; ssm Texas").totals == [0, 3]


def test_18_2_each_firer_spends_a_box():
    g = play("US 0626 Texas*", "SO 0627 Minsk Kirov Slava", first="soviet")
    g.soviet("activate 0627; ssm Texas with Minsk Kirov")
    assert g.spent == {"Minsk SSM": 1, "Kirov SSM": 1, "Texas AAA": 1}


def test_18_2_starred_missiles_reload_only_in_port():
    spent = {"Deyo": {"SSM": 1, "ASW": 1}, "Stark": {"SSM": 1}}
    g = play("US 0626 Deyo Stark Detrt", spent=spent, us="replenish Deyo Stark")
    assert g.spent == {"Deyo SSM": 1, "Detrt AP": 2}


def test_18_2_intensive_fire():
    g = play("US 0626 Merrl Kidd", ENEMY, counters={"Merrl": {"ssm": 7}})
    assert g.us("activate Merrl Kidd; ssm Kirov intensive Merrl").shots == [{"Kirov": 10 + 8}]
    assert g.spent == {"Merrl SSM": 2, "Kidd SSM": 1, "Kirov AAA": 1}
    g = play("US 0626 Merrl", ENEMY, spent=empty("Merrl", "SSM", leaving=1))
    g.us.refused("activate Merrl; ssm Kirov intensive Merrl", "18.2")


def test_18_2_example_of_two_types_of_missile():
    g = play("US 0626 Texas", "SO 0628 Lazo*", "SO 0631 Gagra*")
    assert (g.left("Texas", "SSM"), g.left("Texas", "SSM2")) == (4, 4)
    g.us.refused("activate Texas; ssm Gagra second", "10.4")
    g.us("activate Texas; ssm Lazo second").wait_for("us").us("activate Texas; ssm Gagra")
    assert (g.shots, g.spent) == ([{"Lazo": 8}, {"Gagra": 8}], {"Texas SSM": 1, "Texas SSM2": 1})
    g = play("US 1726 Texas", spent={"Texas": {"SSM": 2, "SSM2": 3}}, us="replenish Texas")
    assert g.spent == {"Naples AP": 1}


def test_18_2_and_18_3_asw_costs_in_attack_only_and_close_aa_never():
    g = play("US 0626 Deyo Drum", ENEMY).us("activate Deyo; asw Sumy")
    g.soviet("activate Sumy; torpedo Deyo").us("activate Drum; asw Sumy")
    g.soviet("activate Kirov; ssm Deyo")
    assert g.totals == [9 + 8, 4]
    assert g.spent == {"Deyo ASW": 1, "Sumy TORP": 1, "Drum TORP": 1, "Kirov SSM": 1}


def test_18_3_a_submarine_without_torpedoes_neither_attacks_nor_defends():
    g = play("US 0626 Deyo* Drum", ENEMY, spent=empty("Drum", "TORP"))
    g.us.refused("activate Drum; torpedo Kirov", "18.2")
    g.us.refused("activate Drum; asw Sumy", "18.2")
    assert g.us("segment surface").soviet("activate Sumy; torpedo Deyo").totals == [9]


@pytest.mark.parametrize(
    ("attack", "points", "spent"),
    [
        ("ssm Lazo", 8, {"Baltm SSM": 1}),
        ("ssm Lazo intensive", 12, {"Baltm SSM": 2}),
        ("torpedo Lazo intensive", 36, {"Baltm TORP": 2}),
    ],
)
def test_18_3_a_submarines_attacks_spend_its_boxes(attack, points, spent):
    g = play("US 0626 Baltm", "SO 0627 Lazo*").us(f"activate Baltm; {attack}")
    assert (g.shots, g.spent) == ([{"Lazo": points}], spent)


def test_18_4_one_box_from_where_the_strikes_start():
    g = play("US 0626 Nimtz F18 A6", "US 1126 P3 B-52", "SO 0628 Lazo*")
    g.us(
        "activate F18; bomb Lazo; activate A6; ssm Lazo;"
        " activate P3; ssm Lazo; land at Naples; activate B-52; bomb Lazo"
    )
    assert g.spent == {"Nimtz ORD": 1, "Sigonella AP": 1}


def test_18_4_without_ordnance_aircraft_do_all_but_strike():
    spent = empty("Nimtz", "ORD") | {"Sigonella": {"AP": 30}}
    hexes = ("US 0626 Nimtz F14 F14 A6 S3", "US 1126 P3", ENEMY)
    g = play(*hexes, turn=1, spent=spent, us="mission F14 recon CM; cap F14")
    before = g.spent
    for attack in ("A6; bomb", "A6; ssm", "P3; ssm"):
        g.us.refused(f"activate {attack} Kirov", "18.4")
    g.us("activate S3; asw Sumy; activate P3; asw Sumy")
    assert (len(g.shots), g.spent) == (2, before)


def test_18_4_the_last_box_arms_the_whole_segment():
    g = play("US 0626 Nimtz F18 A6", "SO 0628 Lazo*", spent=empty("Nimtz", "ORD", leaving=1))
    assert len(g.us("activate F18; bomb Lazo; activate A6; bomb Lazo").shots) == 2


def test_18_4_a_strike_turned_back_still_pays():
    g = play("US 0626 Nimtz F18 F14", "SO 0431 M23", soviet="cap M23", air="0/0r")
    assert g.us("activate F14; move to 0430; stop").spent == {}
    assert g.us("activate F18; bomb Benghazi").spent == {"Nimtz ORD": 1}


def test_18_5_slow_steaming_is_free_by_agreement():
    g = play("US 0626 Deyo Merrl Kidd", turn=1, options=[*LOGISTICS, "slow-fuel"])
    g.us("activate Deyo; move to 0627; activate Merrl; move to 0628")
    g.us("activate Deyo; move to 0628").us("activate Deyo; move to 0629")
    assert g.skip_to(4).spent == g.skip_to(7).spent == {"Merrl Fuel": 1}


def test_18_5_out_of_fuel():
    g = position("US 0626 Kendy F14", "US 1126 F16", turn=1, spent=empty("Kendy", "Fuel"))
    g.us.refused("mission F14 recon CM", "18.5")
    g.us.refused("cap F14", "18.5")
    g.begin().us.refused("activate F14", "18.5")
    g.us.refused("activate Kendy; move to 0628", "5.1")
    assert g.us("activate Kendy; move to 0627")["Kendy"].hex == 627


@pytest.mark.parametrize(
    ("dry", "refilling", "defense"), [(0, 0, 3), (1, 0, 2), (0, 1, 2), (1, 1, 1)]
)
def test_18_5_and_18_7_defense_penalties_add_up(dry, refilling, defense):
    spent = {"Deyo": {"ASW": 1} | (empty("Deyo", "Fuel")["Deyo"] if dry else {})}
    for result in (defense - 1, defense):
        us = "replenish Deyo ammo" * refilling
        g = play("US 0626 Deyo* Detrt", ENEMY, spent=spent, us=us, first="soviet", result=result)
        assert bool(g.soviet("activate Sumy; torpedo Deyo")["Deyo"].gone) == (result == defense)


def test_18_5_defense_stays_at_least_one():
    spent = empty("PCS1", "Fuel", nation="IT")
    g = play("IT 0626 PCS1*", ENEMY, spent=spent, first="soviet", counters={"PCS1": {"defense": 1}})
    assert g.soviet("activate Sumy; torpedo PCS1").hurt == {}


def test_18_7_and_18_6_example_in_port():
    spent = {
        "Mahan": {"SSM": 2, "ASW": 1, "AAA": 3, "Fuel": 2},
        "Mckee": {"AP": 3},
        "Baltm": {"TORP": 2, "SSM": 1},
        "Nimtz": {"ASW": 2, "ORD": 3},
        "Detrt": {"AP": 2, "FP": 3},
    }
    g = position("US 1726 Nimtz Mahan Baltm Detrt Mckee", spent=spent)
    ten = "replenish Mahan; replenish Mckee ammo 2; replenish Baltm; replenish Nimtz ammo 2"
    ten += "; replenish Detrt fuel 2 ammo 1"
    g.us.refused(f"{ten}; replenish Mckee ammo 1", "18.7")
    left = {"Mckee AP": 1, "Nimtz ORD": 1, "Detrt AP": 1, "Detrt FP": 1}
    assert g.begin(ten).spent == left | {"Naples AP": 7, "Naples FP": 3}
    assert g.skip_to(8).spent["Naples AP"] == 7


def test_18_7_a_replenishing_carrier_lies_still_but_flies_cap_and_missions():
    us = "mission A6 recon TY; cap F14; replenish Kendy"
    g = play("US 1726 Kendy F14 F18 A6 Deyo", turn=1, spent={"Kendy": {"Fuel": 1}}, us=us)
    assert (set(g.state.missions), set(g.state.patrols)) == ({"A6"}, {"F14"})
    g.us.refused("activate Kendy", "18.7")
    g.us.refused("activate F18", "18.7")
    assert g.skip_to(2).us("activate Kendy; move to 1725")["Kendy"].hex == 1725


def test_18_7_a_task_force_sails_on_without_a_replenishing_ship():
    four = ("Deyo", "Merrl", "Kidd", "Cushg")
    us = "taskforce 1726; replenish Mahan"
    g = play(f"US 1726 {' '.join(four)} Mahan", turn=1, spent={"Mahan": {"Fuel": 1}}, us=us)
    assert g.us("activate 1726; move to 1725").state.groups == {1: four}


def test_18_7_only_from_its_own_nation_in_its_hex():
    spent = {ship: {"Fuel": 1} for ship in ("Deyo", "Merrl", "Kidd")} | {"Mahan": {"ASW": 1}}
    hexes = ("IT 1529 Vesuv", "US 1529 Deyo", "US 1725 Merrl", "US 0626 Kidd Flint")
    g = position(*hexes, "US 0627 Mahan Cimrn", spent=spent)
    for ship in spent:
        g.us.refused(f"replenish {ship}", "18.7")


@pytest.mark.parametrize(("hex", "source"), [("1726", "Naples"), ("0626", "Cimrn")])
@pytest.mark.parametrize(("ship", "cost"), [("Kendy", 3), ("NJrsy", 3), ("Ticon", 1)])
def test_18_7_what_filling_a_ships_tanks_costs(hex, source, ship, cost):
    g = play(f"US {hex} {ship} Cimrn", spent={ship: {"Fuel": 4}}, us=f"replenish {ship}")
    assert g.spent == {f"{source} FP": cost}


def test_18_7_who_supplies_whom_at_sea():
    boats = ["Drum", "Baltm", "Omaha", "Bostn", "Memph"]
    spent = {boat: {"TORP": 1} for boat in boats}
    spent |= {"Nimtz": {"ORD": 11}, "Mckee": {"AP": 1}, "Flint": {"AP": 2}}
    g = position(f"US 0626 {' '.join(spent)} Detrt", spent=spent)
    for order in ("Drum from Detrt", "Nimtz from Mckee", "Mckee", "Flint from Mckee"):
        g.us.refused(f"replenish {order}", "18.7")
    g.us.refused("replenish Nimtz ammo 11 from Detrt", "18.7")
    g.us.refused(f"replenish {' '.join(boats)}", "18.7")
    g.begin(f"replenish {' '.join(boats[:4])}; replenish Flint; replenish Nimtz from Detrt")
    assert g.spent == {"Memph TORP": 1, "Mckee AP": 5, "Detrt AP": 10, "Nimtz ORD": 3}


def test_18_7_a_second_source_gives_only_what_the_first_has_left_to_fill():
    orders = "replenish Nimtz ammo 2 from Flint; replenish Nimtz from Detrt"
    g = play("US 0626 Nimtz Flint Detrt", spent={"Nimtz": {"ORD": 5}}, us=orders)
    assert g.spent == {"Flint AP": 2, "Detrt AP": 3}


def test_18_8_empty_tracks_mark_a_ship_out_of_fuel_or_ammo():
    def shown(g):
        return repr(GAME.position(g.state)).lower()

    spent = {"Deyo": empty("Deyo", "ASW")["Deyo"] | empty("Deyo", "Fuel", leaving=1)["Deyo"]}
    g = play("US 0626 Deyo Detrt", "SO 0631 Lazo*", turn=3, spent=spent)
    assert ("out of ammo" in shown(g), "out of fuel" in shown(g)) == (True, False)
    assert g.us("activate Deyo; ssm Lazo").shots == [{"Lazo": 8}]
    assert "out of fuel" in shown(g.skip_to(4).wait_for("us"))
    assert "out of" not in shown(g.us("replenish Deyo; segment surface").skip_to(5))


@pytest.mark.parametrize(("result", "fp", "ap"), [(7, 3, 2), (2, 0, 0), (3, 1, 0), (10, 4, 4)])
def test_18_9_example_of_base_damage(result, fp, ap):
    g = play("SO 1724 Kirov", first="soviet", result=result).soviet("activate Kirov; ssm Naples")
    assert (g.spent.get("Naples FP", 0), g.spent.get("Naples AP", 0)) == (fp, ap)


def test_18_2_every_ship_that_adds_area_aa_pays_and_no_other():
    g = play("US 0626 Merrl", "SO 0627 Skory", "SO 0628 Kirov* Lazo*")
    g.us("activate Merrl; ssm Lazo")
    assert g.spent == {"Merrl SSM": 1, "Skory AAA": 1, "Kirov AAA": 1}


def test_18_2_the_second_type_fires_once_the_first_has_run_out():
    g = play("US 0626 Texas", "SO 0628 Lazo*", spent={"Texas": {"SSM": 4}})
    assert g.us("activate Texas; ssm Lazo").spent == {"Texas SSM": 4, "Texas SSM2": 1}


def test_a_neutral_base_that_a_side_draws_on_is_on_its_roster():
    g = play("US 0626 Deyo*", "SO 0523 T26", advanced=9, first="soviet", faces={"22.2": 1})
    sections = GAME.roster(g.soviet("activate T26 overfly; ssm Deyo").state, "soviet").sections
    spent = {(row.name, t.label): t.spent for s in sections for row in s.rows for t in row.tracks}
    assert spent["Tripoli", "AP"] == 1


@pytest.mark.parametrize("allied", [False, True])
def test_18_7_and_22_2_us_ships_use_a_british_base_only_once_britain_is_an_ally(allied):
    hexes = ("US 1604 Deyo", "SO 0743 Kirov", *(["UK 0626"] if allied else []))
    g = position(*hexes, advanced=9, options=["logistics"], spent={"Deyo": {"Fuel": 2}})
    g.state.phase = g.match.base.phase = "Task Forces"
    if allied:
        assert g.begin(us="replenish Deyo fuel").events("Refilled")
    else:
        g.us.refused("replenish Deyo fuel", "18.7")


def test_18_5_a_nuclear_powered_ship_burns_no_fuel_whatever_its_roster_says():
    traits = {"Kendy": {"traits": "nuclear-powered"}}
    g = play("US 0626 Kendy Deyo", options=["logistics"], counters=traits).skip_to(4)
    assert g.spent == {"Deyo Fuel": 1}
    rows = [row for section in GAME.roster(g.state, "us").sections for row in section.rows]
    assert [
        t.note for row in rows if row.name == "Kendy" for t in row.tracks if t.label == "Fuel"
    ] == ["UNLIM"]


@pytest.mark.parametrize(("order", "spent"), [("ssm Minsk", 1), ("asw Perm", 0)])
def test_18_4_a_patrol_aircraft_turned_back_jettisons_missiles_but_no_asw_load(order, spent):
    g = play(
        "US 1126 P3",
        "SO 0732 Minsk* Y36",
        "SO 0731 Perm*",
        soviet="cap Y36; standing cap engage at 4",
        air="0/0r",
        options=["logistics"],
    )
    assert g.us(f"activate P3; {order}").events("FlightTurnedBack")
    assert g.spent.get("Sigonella AP", 0) == spent


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        ("Deyo; asw Sumy intensive Deyo", "only SSM and torpedoes"),
        ("Merrl; ssm Kirov second Merrl", "no second type"),
        ("Texas; gunnery Kirov second Texas", "no second type"),
        ("Merrl; ssm Kirov second", "no firer has the ammunition"),
        ("A6; ssm Kirov intensive A6", "only a vessel with a roster"),
    ],
)
def test_18_2_who_cannot_fire_intensively_or_a_second_type(attack, cause):
    play("US 0626 Deyo Merrl Texas Nimtz A6", ENEMY).us.refused(f"activate {attack}", "18.2", cause)


def test_18_2_intensive_fire_for_all_leaves_a_last_box_to_fire_singly():
    g = play("US 0626 Merrl Kidd", ENEMY, spent=empty("Merrl", "SSM", leaving=1))
    assert g.us("activate Merrl Kidd; ssm Kirov intensive").shots == [{"Kirov": 8 + 12}]


def test_18_2_a_firer_with_no_box_left_stands_by():
    g = play("US 0626 Merrl Kidd", ENEMY, spent=empty("Merrl", "SSM"))
    g.us.refused("activate Merrl Kidd; ssm Kirov with Merrl Kidd", "18.2", "Merrl has 0 SSM")
    assert g.us("activate Merrl Kidd; ssm Kirov").shots == [{"Kirov": 8}]


def test_18_4_a_flight_turned_back_after_an_asw_attack_jettisons_nothing():
    hexes = ("US 1126 P3", "SO 0732 Minsk* Y36", "SO 0726 Perm*")
    g = play(*hexes, soviet="cap Y36; standing cap engage at 4", air="0/0r")
    g.us("activate P3; asw Perm; move to 0730")
    assert (len(g.events("FlightTurnedBack")), g.spent) == (1, {})


def test_18_4_a_patrol_aircraft_with_no_ship_in_range_carries_no_missiles():
    g = play(
        "US 1126 P3", "SO 0732 Minsk* Y36", soviet="cap Y36; standing cap engage at 4", air="0/0r"
    )
    g.us("activate P3; move to 0729")
    assert (len(g.events("FlightTurnedBack")), g.spent) == (1, {})


@pytest.mark.parametrize(
    ("order", "rule", "cause"),
    [
        ("Bobo", "18.1", "no roster"),
        ("Kendy fuel 2", "18.7", "takes 3 FP, not 2"),
        ("Kendy fuel 4", "18.7", "takes 3 FP, not 4"),
        ("Kendy from Naples", "18.7", "cannot supply"),
        ("Cimrn from Cimrn", "18.7", "cannot supply"),
    ],
)
def test_18_7_a_replenishment_that_cannot_be_is_told_why(order, rule, cause):
    g = position("US 0626 Kendy Cimrn Bobo", spent={"Kendy": {"Fuel": 1}, "Cimrn": {"FP": 1}})
    g.us.refused(f"replenish {order}", rule, cause)


def test_18_7_a_carrier_s_tanks_are_filled_or_not_at_all():
    spent = empty("Detrt", "FP", leaving=2) | {"Kendy": {"Fuel": 1, "ORD": 1}}
    g = position("US 0626 Kendy Detrt", spent=spent)
    g.us.refused("replenish Kendy fuel 3", "18.7", "only 2 more FP")
    g.begin("replenish Kendy")
    assert (g.left("Detrt", "FP"), g.spent["Kendy Fuel"], g.spent["Detrt AP"]) == (2, 1, 1)


def test_18_7_a_source_s_last_points_go_only_once():
    spent = empty("Cimrn", "FP", leaving=1) | {ship: {"Fuel": 1} for ship in ("Deyo", "Kidd")}
    position("US 0626 Deyo Kidd Cimrn", spent=spent).us.refused(
        "replenish Deyo Kidd", "18.7", "Kidd"
    )


def test_18_7_fuel_and_ammunition_share_a_source_s_ten_points():
    g = play("US 1726 Kendy", spent={"Kendy": {"Fuel": 1, "ORD": 9}}, us="replenish Kendy")
    assert g.spent == {"Kendy ORD": 2, "Naples FP": 3, "Naples AP": 7}


def test_18_7_ammunition_alone_leaves_the_tanks_and_fuel_alone_the_magazines():
    spent = {ship: {"Fuel": 1, "ASW": 1} for ship in ("Deyo", "Kidd")}
    g = play("US 1726 Deyo Kidd", spent=spent, us="replenish Deyo ammo; replenish Kidd fuel")
    assert g.spent == {"Deyo Fuel": 1, "Kidd ASW": 1, "Naples AP": 1, "Naples FP": 1}


def test_18_7_an_ally_s_base_does_not_supply_a_us_ship():
    g = position("US 0835 Deyo", "GR 0835 Elli", spent={"Deyo": {"Fuel": 1}, "Elli": {"Fuel": 1}})
    g.us.refused("replenish Deyo", "18.7", "cannot supply")
    assert g.begin("replenish Elli").spent == {"Deyo Fuel": 1, "Suda FP": 1}


def test_18_9_a_base_loses_no_more_than_it_has():
    spent = {"Naples": {"FP": position().left("Naples", "FP") - 1}}
    g = play("SO 1724 Kirov", first="soviet", result=10, spent=spent)
    assert g.soviet("activate Kirov; ssm Naples").left("Naples", "FP") == 0


def test_18_4_each_segment_s_strikes_take_a_new_box():
    g = play("US 0626 Nimtz A6", "SO 0628 Lazo*").us("activate A6; bomb Lazo").skip_to(3)
    assert g.wait_for("us").us("activate A6; bomb Lazo").spent == {"Nimtz ORD": 2}


def test_18_7_a_standing_order_passes_over_a_ship_that_has_exactly_enough():
    spent = empty("Deyo", "Fuel", leaving=2) | empty("Kidd", "Fuel", leaving=1)
    g = play("US 1726 Deyo Kidd", spent=spent, us="standing replenish below 2")
    assert g.state.replenished == {"Kidd"}


def test_18_7_and_19_5_a_closed_base_supplies_nothing():
    g = position("US 1726 Deyo", spent={"Deyo": {"Fuel": 1}}, state={"closed": {1726}})
    g.us.refused("replenish Deyo", "18.7", "cannot supply")


def test_18_7_only_activation_is_barred_to_a_replenishing_carrier_s_aircraft():
    g = play("US 1726 Kendy F14", state={"replenished": {"Kendy"}}, us="cap F14")
    assert g.events("CapLaunched")


def test_18_2_the_second_type_of_missile_needs_logistics():
    g = harness.play("US 0626 Texas", ENEMY)
    g.us.refused("activate Texas; ssm Kirov second Texas", "18.2", "with a roster")


@pytest.mark.parametrize("enemy", ["SO 0728 Lisa", "SO 0728 Perm*"])
def test_18_4_a_patrol_aircraft_carries_no_missiles_for_an_unseen_ship_or_a_submarine(enemy):
    hexes = ("US 1126 P3", "SO 0733 Minsk Y36", enemy)
    g = play(*hexes, soviet="cap Y36; standing cap engage at 4", air="0/0r")
    g.us("activate P3; move to 0729")
    assert (len(g.events("FlightTurnedBack")), g.spent) == (1, {})


@pytest.mark.parametrize("points", [1, 2])
def test_18_7_a_carrier_s_tank_takes_all_three_points_or_none(points):
    g = position("US 0626 Kendy Cimrn", spent={"Kendy": {"Fuel": 1}})
    g.us.refused(f"replenish Kendy fp {points}", "18.7", "takes 3 FP")


@pytest.mark.parametrize(("spent", "refills"), [(4, 1), (3, 0)])
def test_18_6_replenish_below_1_is_for_an_empty_magazine(spent, refills):
    g = play("US 1726 Texas", us="standing replenish below 1", spent={"Texas": {"SSM": spent}})
    assert len(g.events("Refilled")) == refills


def test_18_2_a_ship_with_no_aaa_box_left_adds_no_area_aa():
    spent = {"Kirov": {"AAA": position("SO 0627 Kirov").left("Kirov", "AAA")}}
    g = play("US 0626 Deyo", "SO 0627 Kirov*", spent=spent)
    assert g.us("activate Deyo; ssm Kirov").totals == [5]


def test_18_2_a_ship_whose_area_aa_is_jammed_to_0_spends_no_box():
    hexes, counters = ("US 0626 Nimtz A6 EA6", "SO 0630 Skory*"), {"Skory": {"area_aa": 1}}
    g = play(*hexes, counters=counters).us("activate A6 EA6; bomb Skory")
    assert g.spent == {"Nimtz ORD": 1}


def test_18_2_the_last_box_of_the_second_missile_is_fired_unasked():
    spent = {"Deyo": dict(position("US 0626 Deyo").state.boxes["Deyo"])}
    spent["Deyo"]["SSM2"] -= 1
    g = play("US 0626 Deyo", "SO 0627 Lisa*", spent=spent)
    assert g.us("activate Deyo; ssm Lisa").left("Deyo", "SSM2") == 0


def test_18_7_under_cheap_sea_fuel_a_carrier_in_port_still_takes_3_fp():
    setting = {"options": [*LOGISTICS, "cheap-sea-fuel"], "spent": {"Kendy": {"Fuel": 1}}}
    assert play("US 1126 Kendy", us="replenish Kendy", **setting).spent == {"Sigonella FP": 3}
