"""5.0 Movement."""

import pytest

from pbem.core.errors import OrdersRefused
from pbem.core.hexes import distance
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.action.movement import Passage
from tests.sixth_fleet.harness import play, position


def test_5_0_hex_by_hex():
    g = play("US 0626 Deyo")
    g.us.refused("activate Deyo; move 0627 0629", "5.2")
    assert g.us("activate Deyo; move 0727 0728").events("Moved")[0].path == (626, 727, 728)


def test_5_0_every_base_but_torrejon_is_coastal():
    theatre = play("US 0626 Deyo").state.theatre
    assert set(theatre.map.terrain.values()) == {"land", "coast", "sea"}
    assert [hex for hex in theatre.bases if theatre.map.terrain[hex] != "coast"] == [2109]


def test_5_1_a_stack_moves_at_its_slowest():
    g = play("US 0626 Deyo Voge Merrl", counters={"Deyo": {"move": 4}, "Voge": {"move": 3}})
    g.us.refused("activate Deyo; move to 0631", "5.1")
    g.us.refused("activate Deyo; move to 0629; move to 0631", "5.1")
    g.us.refused("activate Deyo Voge; move to 0630", "5.1")
    g.us("activate Deyo Voge; move toward 0640; activate Merrl; move to 0627")
    assert [g[id].hex for id in ("Deyo", "Voge", "Merrl")] == [629, 629, 627]


@pytest.mark.parametrize("vessel", ["Deyo", "Drum"])
def test_5_2_and_5_3_no_land_hex_or_hexside(vessel):
    play(f"US 0425 {vessel}").us.refused(f"activate {vessel}; move to 0424", "5.2")
    play(f"US 1126 {vessel}").us.refused(f"activate {vessel}; move path 1125", "5.2")


@pytest.mark.parametrize("vessel", ["Deyo", "Drum"])
def test_5_2_and_6_0_through_enemies_and_their_bases_but_no_stopping(vessel):
    g = play(f"US 0429 {vessel}", "SO 0430 Kirov", "SO 0529 Sumy")
    for hex in ("0430", "0529", "0431"):
        g.us.refused(f"activate {vessel}; move to {hex}", "5.2")
    assert g.us(f"activate {vessel}; move 0430 0431 0532")[vessel].hex == 532


def test_5_2_and_5_3_minor_navies_ships_stay_within_ten_hexes():
    g = play("GR 0826 Elli Glauk", "IT 0640 Lupo")  # Suda is 0835
    g.us.refused("activate Elli; move to 0824", "5.2")
    g.us("activate Elli; move to 0825; activate Lupo; move to 0644")
    g.us("activate Glauk; move to 0824")
    assert [g[id].hex for id in ("Elli", "Lupo", "Glauk")] == [825, 644, 824]


@pytest.mark.parametrize("entry", ["0746", "0747", "0847"])
def test_5_2_example_of_a_double_coastline(entry):
    g = play("US 0946 Deyo*", f"SO {entry} Sovrm*")
    for hex in ("0845", "0746", "0747", "0847"):
        g.us.refused(f"activate Deyo; move 0846 {hex} 0846", "5.2")
    g.us("activate Deyo; move path 0846")
    g.soviet.refused("activate Sovrm; move path 0846; gunnery Deyo", "5.2")
    g.soviet.refused("activate Sovrm; move path 0846; ssm Deyo", "5.2")
    g.soviet("activate Sovrm; move path 0846")
    assert g["Deyo"].hex == g["Sovrm"].hex == 846
    g.us.refused("activate Deyo; move path 0747", "5.2")
    assert g.us("activate Deyo; move path 0947")["Deyo"].hex == 947


def test_5_2_enemies_never_share_a_coast():
    g = play("US 0946 Deyo", "SO 0947 Sovrm").us("activate Deyo; move path 0846")
    g.soviet.refused("activate Sovrm; move path 0846", "5.2")


def test_5_2_an_island_hex_is_one_coast():
    play("US 1024 Deyo", "SO 1025 Kirov").us.refused("activate Deyo; move to 1025", "5.2")
    assert play("US 1024 Deyo").us("activate Deyo; move 1025 1026")["Deyo"].hex == 1026


OPEN = [(1741, hex) for hex in (1640, 1641, 1740, 1742, 1840, 1841)]
OPEN += [(1126, 1127), (1227, 1327), (1034, 1135), (1235, 1236), (1438, 1538)]


@pytest.mark.parametrize(("start", "end"), OPEN)
def test_5_2_notes_on_the_map(start, end):
    assert play(f"US {start} Deyo").us(f"activate Deyo; move path {end}")["Deyo"].hex == end


def test_5_2_izmir_is_turkish():
    theatre = play("US 0626 Deyo").state.theatre
    assert theatre.bases[1438].nation == theatre.map.hexes[1438]["country"] == "TU"


def test_5_4_aircraft_fly_over_land_enemies_and_far_from_base():
    g = play("GR 0835 RF4", "SO 0431 Kirov").us("activate RF4; move to 0431; move to 0131")
    assert g.events("Moved")[1].path[-1] == 131
    assert play("GR 0835 RF4").us("activate RF4; move to 0824").events("Moved")[0].path[-1] == 824


def test_5_4_land_aircraft_end_at_any_base_of_their_nation():
    g = play("US 1126 F16", "US 0626 Nimtz", "IT 1529 Lupo")
    g.us.refused("activate F16; land at Taranto", "5.4")
    g.us.refused("activate F16; land at Nimtz", "5.4")
    g.us.refused("activate F16; land at Rota", "5.1")
    g.us.refused("activate F16; move to 0640", "5.4")
    assert g.us("activate F16; land at Naples")["F16"].base == 1726


def test_5_4_carrier_aircraft_keep_to_their_carrier():
    g = play("US 0926 Nimtz F14", "US 0928 Kendy")
    g.us.refused("activate F14; land at Kendy", "5.4")
    g.us.refused("activate F14; land at Sigonella", "5.4")
    assert g.us("activate F14; move to 1126")["F14"].hex == 926


def test_5_4_and_14_1_aircraft_go_down_with_their_carrier():
    g = play(
        "US 0626 Nimtz* F14 F18 A6",
        "SO 0627 Sumy",
        turn=1,
        us="mission F14 interception CM; cap F18",
        first="soviet",
        result=9,
    ).soviet("activate Sumy; torpedo Nimtz")
    assert g.hurt == {"Nimtz": "sunk"} | dict.fromkeys(["F14", "F18", "A6"], "destroyed")
    assert g.skip_to(4).state.turn == 4


def test_5_5_a_scenario_overrides_the_movement_rules():
    g = play("US 0532 Deyo", rules='open_ports = { us = ["Benghazi"] }')
    assert g.us("activate Deyo; move to Benghazi")["Deyo"].hex == 431


@pytest.mark.parametrize(
    ("move", "hex"),
    [
        ("within 3 of Kirov", 628),
        ("within 3 hexes of 0631", 628),
        ("within 5 of Kirov", 626),
        ("to Kirov", 630),
        ("path 0626 0627", 627),
        ("0627 0628 0629 0630", 630),
    ],
)
def test_5_1_where_each_form_of_move_ends(move, hex):
    assert (
        play("US 0626 Deyo", "SO 0631 Kirov").us(f"activate Deyo; move {move}")["Deyo"].hex == hex
    )


def test_5_1_a_written_path_is_no_longer_than_the_allowance():
    play("US 0626 Deyo").us.refused(
        "activate Deyo; move 0627 0628 0629 0630 0631", "5.1", "5 hexes"
    )


def test_5_1_a_move_goes_by_way_of_the_hexes_named_and_pays_for_them():
    g = play("US 0626 Deyo")
    g.us.refused("activate Deyo; move to 0627 via 0624", "5.1")
    g.us("activate Deyo; move to 0627 via 0625")
    assert g.events("Moved")[0].path == (626, 625, 626, 627)


@pytest.mark.parametrize("ship", ["UK 0640 Exetr", "FR 0640 Foch", "SO 1406 Kirov"])
def test_5_2_the_great_navies_ships_go_any_distance_from_their_bases(ship):
    nation, hex, name = ship.split()
    side, onward = "soviet" if nation == "SO" else "us", int(hex) - 1
    g = play(ship, first=side)
    assert getattr(g, side)(f"activate {name}; move path {onward}")[name].hex == onward


def test_5_4_a_flight_that_is_over_a_base_of_its_own_lands_there():
    assert play("US 1126 P3").us("activate P3; move to Naples")["P3"].base == 1726


def test_5_4_a_flight_too_far_out_to_return_lands_at_the_nearest_base():
    g = play("US 1126 P3", counters={"P3": {"move": 11}}).us("activate P3; move to 1824; halt")
    assert g["P3"].base == 1825


@pytest.mark.parametrize(("hex", "allowed"), [("0631", True), ("0632", False)])
def test_5_4_a_carrier_flight_goes_half_its_allowance_out(hex, allowed):
    g, order = (
        play("US 0626 Nimtz F18", counters={"F18": {"move": 10}}),
        f"activate F18; move to {hex}",
    )
    if allowed:
        assert (g.us(order).hurt, g["F18"].hex) == ({}, 626)
    else:
        g.us.refused(order, "5.4", "could not land")


@pytest.mark.parametrize(
    ("rules", "order", "cause"),
    [
        ("no_base_attacks = true", "ssm Benghazi", "bases cannot be attacked"),
        ('no_ssm = ["Deyo"]', "ssm Kirov", "may not use its SSM"),
        ('no_attacks = ["gunnery"]', "gunnery Kirov", "no Gunnery attacks"),
    ],
)
def test_5_5_a_scenario_forbids_only_the_attack_that_it_names(rules, order, cause):
    g = play("US 0532 Deyo", "SO 0533 Kirov*", rules=rules)
    g.us.refused(f"activate Deyo; {order}", "5.5", cause)
    other = "ssm Kirov" if "gunnery" in order else "gunnery Kirov"
    assert g.us(f"activate Deyo; {other}").shots


@pytest.mark.parametrize(
    ("rules", "rule"),
    [
        ('closed_ports = { us = ["GR"] }', "5.2"),
        ('open_ports = { us = ["US"] }', "5.2"),
        ("submarines_enter_bases = false", "5.5"),
    ],
)
def test_5_5_a_scenario_closes_a_port(rules, rule):
    order = "activate Drum; move to Suda"
    assert play("US 0834 Drum").us(order)["Drum"].hex == 835
    play("US 0834 Drum", rules=rules).us.refused(order, rule)


def test_5_5_a_scenario_lifts_the_night_and_opens_bases_to_torpedoes():
    rules = "no_night_effects = true\ntorpedo_in_bases = true\nbase_close_aa = 2"
    g = play("US 0532 Drum Nimtz F18", "SO 0431 Lazo*", turn=3, rules=rules)
    g.us("activate F18; bomb Lazo; segment submarine; activate Drum; torpedo Lazo")
    assert (len(g.wait_for("us").shots), g.totals[0]) == (2, 2 + 2)


def test_5_2_a_minor_navy_s_ship_can_reach_no_hex_beyond_its_ten():
    g = position("GR 0826 Elli")
    reach = [hex for hex, _ in Passage(Force.alone(g.state, [g["Elli"]])).reachable()]
    homes = [hex for hex, base in g.state.bases.items() if base.nation == "GR"]
    assert max(min(distance(hex, home) for home in homes) for hex in reach) == 10


def test_5_2_of_two_ships_on_different_coasts_of_a_hex_only_one_can_be_shelled():
    g = play("US 0946 Deyo", "SO 0846 Kirov* Slava*", units={"Slava": {"coast": 1}})
    refused = []
    for ship in ("Kirov", "Slava"):
        try:
            g.us.examine(f"activate Deyo; gunnery {ship}")
        except OrdersRefused as refusal:
            refused.append(refusal.errors[0].reason)
    assert ["land lies between" in reason for reason in refused] == [True]
