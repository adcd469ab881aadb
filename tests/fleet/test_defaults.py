"""What pbem chooses for a player, and what it tells him, where the rules leave it open."""

import pytest

from pbem.core.errors import OrderError, OrdersRefused
from tests.sixth_fleet.harness import GAME, play, position, scenario
from tests.support import start
from tests.third_fleet.bench import World


def test_an_attack_stands_though_the_enemys_default_cap_would_destroy_the_flight(host):
    game = start(host, "third-fleet/2")
    game.submit("soviet", "mission none\ncap MiG-21", mail=False)
    game.submit("allied", "mission P-3-2 recon AN\ndetect Sucre", mail=False)
    reading = str(game.check("allied", "segment air\nactivate P-3-1\nssm Sucre"))
    assert "P-3-1 has no Anti-Air value, so CAP that engages" in reading
    assert "would not be carried out" not in reading


def test_the_ban_of_turn_1_does_not_hide_that_a_strike_is_out_of_range():
    hexes = ("US 1726 Nimtz F18", "SO 0629 Kirov*")
    g = position(*hexes, advanced=14, turn=1, first="soviet", counters={"F18": {"move": "16"}})
    g.state.phase = g.match.base.phase = "Task Forces"
    g.begin().us.refused("segment air; activate F18; bomb Kirov", "5.4")


@pytest.mark.parametrize(("flight", "engages"), [("A6 F14", False), ("A6", True)])
def test_cap_declines_hopeless_odds_against_an_escort_but_not_against_bombers(flight, engages):
    g = play("US 0626 Nimtz A6 F14", "SO 0630 Minsk* Y36", soviet="cap Y36", book=True)
    assert bool(g.us(f"activate {flight}; bomb Minsk").engagements) == engages


@pytest.mark.parametrize(("flight", "engages"), [("A-6 F-14A F-14D", False), ("A-6", True)])
def test_so_does_the_cap_of_3rd_fleet(flight, engages):
    w = World("1010 Gwash A-6 F-14A F-14D; Red MiG-21 Gremy*").on_cap("MiG-21")
    assert bool(w.do(f"activate {flight} / bomb Gremy").events("CapEngaged")) == engages


def test_the_default_restack_puts_each_escort_under_a_ship_that_scores():
    g = scenario(4).begin(us="mission P3 recon EM; detect Svir").wait_for("us")
    g.us("activate F18 x2 A6 EA6; bomb Svir 30, Megra 30, Diksn 30, Yamal 30, Insar 30")
    types = [g[id].type for id in g.events("Restacked")[0].ships]
    assert [type == "CR" for type in types[:4]] == [True, False, True, False]
    assert g.totals[-1] == 12


def test_a_move_that_pbem_ends_avoids_a_minefield_but_one_named_is_obeyed():
    hexes, mines = ("US 0626 Deyo", "SO 0631 Kirov"), {628: 1, 630: 1}
    assert play(*hexes, mines=mines).us("activate Deyo; move within 3 of Kirov")["Deyo"].hex != 628
    assert play(*hexes, mines=mines).us("activate Deyo; move toward 0633")["Deyo"].hex != 630
    assert play(*hexes, mines=mines).us("activate Deyo; move to 0628")["Deyo"].hex == 628


@pytest.mark.parametrize(("allowance", "meets"), [(60, False), (24, True)])
def test_a_flight_goes_round_a_patrol_if_it_has_the_range(allowance, meets):
    w = (
        World("Red Su-24; 1210 Gwash F-14A; 0610 Hoel*")
        .on_cap("F-14A")
        .set("Su-24", move=allowance)
    )
    w.do("activate Su-24 / bomb Hoel")
    assert bool(w.events("CapEngaged")) == meets and w["Su-24"].hex == 1810


def test_a_path_that_is_written_out_is_flown_through_a_patrol():
    w = World("Red Su-24; 1210 Gwash F-14A").on_cap("F-14A")
    assert w.do("activate Su-24 / move 1710 1610 1510 1410 1310").events("CapEngaged")


def test_a_bonus_that_no_coordination_unit_can_give_is_remarked_on():
    g = play("US 0626 Deyo", "SO 0627 Kirov*").us("activate Deyo; ssm Kirov +2")
    assert "gets no +2, as no Tactical Coordination unit" in g.events("Remarked")[0].text


def test_a_patrol_that_may_not_fire_on_turn_1_says_so_once():
    g = position("US 0626 Nimtz F14", "SO 0949 T26", advanced=14, turn=1, first="soviet")
    g.state.phase = g.match.base.phase = "Task Forces"
    g.begin(us="cap F14").soviet("activate T26; move to 0625")
    assert [remark.rule for remark in g.events("Remarked")] == ["22.5, ruling R97"]
    assert len(g.events("Moved")) == 3


def test_reconnaissance_marks_the_near_threat_before_a_larger_stack_far_away():
    hexes = ("US 0626 Nimtz", "SO 0629 Minsk", "SO 2245 Kirov Slava Kerch Azov")
    g = position(*hexes, options=["satellites"], turn=4, faces={"16.3": 6}).begin()
    assert g.answers("satellite")[0] == "satellite Minsk"


def test_a_shot_that_land_blocks_is_told_where_it_would_be_clear():
    w = World("1010 Tdale; 1012 Gremy*", terrain={1011: "land"})
    with pytest.raises(OrderError, match=r"(0911|1111) is the nearest hex with a clear shot"):
        w.do("activate Tdale / ssm Gremy")


def test_check_shows_a_flights_way_home(host):
    game = start(host, "third-fleet/2")
    game.submit("soviet", "mission none\ncap MiG-23-2", mail=False)
    orders = "mission none\nsegment air\nactivate P-3-2\nmove to 1505 via 0915"
    reading = str(game.check("allied", orders))
    assert "P-3-2 landed" in reading and "CAP" not in reading


def test_a_drop_takes_an_escort_that_no_other_order_needs():
    g = position(
        "US 1126 F16 F16",
        "SO 0743 Kirov",
        advanced=9,
        turn=4,
        state={"markers": {("us", "parachutes"): 1}},
    )
    g.begin(us="drop Malta 1; cap F16-1")
    assert (g.events("Invaded")[0].units, g.answers("launch")[0]) == (("F16-2",), "cap F16-1")


def test_a_refused_place_says_what_is_in_the_way_and_names_a_hex_that_will_do():
    g = scenario(14).begin()
    ship = g.match.questions["us"].units[0].id
    with pytest.raises(
        OrdersRefused, match=r"next to the Victory Point hex Malta \(1025\)"
    ) as refusal:
        g.us.send(f"place {ship} at 1024")
    g.us.send(f"place {ship} at {refusal.value.errors[0].fix.split()[-1]}")


def test_help_lists_only_the_orders_that_the_game_can_use():
    state = scenario(4).state
    forms = [form for verb in GAME.language.verbs for form in GAME.language.forms(verb, state)]
    words = set(" ".join(forms).split())
    assert {"ssm", "bomb"} <= words
    assert not words & {"torpedo", "asw", "gunnery", "cruise", "nuclear", "mine", "sweep"}
