"""Attacks on bases, on a table."""

import pytest

from tests.table.support import added, crossed, modifiers, refusal, rolls, saw, say

TARTUS = "A6, A6, Tartus, SO M23 at Tartus, SO M23 at Tartus, T26 at Tartus, T26"


def lost(game):
    return {id for event in saw(game, "Lost") for id in event.units}


def test_sixth_fleet_10_9_a_10_destroys_the_aircraft_on_the_ground(host):
    game = added(host, "sixth-fleet", TARTUS, [1, 6])
    say(game, "bomb Tartus with A6 A6-2 close-aa 1 cap M23 away M23-2 parked T26-2 modifier 9")
    assert (saw(game, "Totalled")[0].total, lost(game)) == (1, {"T26", "T26-2"})
    assert crossed(game, "soviet")["Tartus"] == {"AP": 4, "FP": 4}  # 18.9
    assert "Bombing attack on Tartus with 100" in game.papers.report("us")
    assert game.verify().ok


@pytest.mark.parametrize(
    ("line", "defense"),
    [
        ("ssm base Tartus with Kidd range 3 close-aa 4", [4]),
        ("ssm Tartus with Kidd range 3 close-aa 4 cap M23", [5]),
        ("gunnery Tartus with Kidd", []),
        ("bomb base Vladivostok with A6 close-aa 9", [9]),
        ("bomb base Danang with A6", [7]),
    ],
)
def test_sixth_fleet_10_9_a_bases_defense(host, line, defense):
    game = added(host, "sixth-fleet", "Kidd, A6, SO M23, SO Danang base close-aa 7 boxes ap 9")
    assert [event.total for event in saw(say(game, line), "Totalled")] == defense
    assert "no friendly ship adjacent" not in modifiers(game)
    assert game.papers.status() and game.verify().ok


def test_sixth_fleet_18_9_a_base_of_the_players_own_loses_supplies(host):
    game = added(host, "sixth-fleet", "A6, A6, SO Danang base boxes ap 9 fp 9", [6])
    say(game, "bomb base Danang with A6 A6-2 modifier 20")
    assert crossed(game, "soviet") == {"Danang": {"AP": 4, "FP": 4}}


def test_sixth_fleet_10_9_a_base_of_the_players_own_is_never_a_ship(host):
    game = added(host, "sixth-fleet", "Kidd, Kirov, SO Danang base close-aa 7 boxes ap 9", [1, 6])
    say(game, "ssm Danang with Kidd range 3 modifier 9")
    assert (lost(game), modifiers(game)) == (set(), {"as ordered": 9})
    assert "Danang is a base" in refusal(game, "ssm Kirov 1, Danang with Kidd range 3")
    assert "`parked`" in refusal(game, "add T26 at Danang")


def test_sixth_fleet_a_printed_base_takes_aircraft_though_the_players_own_has_its_name(host):
    game = added(host, "sixth-fleet", "Tartus, SO Tartus base close-aa 7, T26 at Tartus")
    state = game.match.state
    assert state.theatre.bases[state.units["T26"].base].name == "Tartus"


@pytest.mark.parametrize("attack", ["bomb Lazo with A6", "ssm Lazo with Kidd range 2"])
def test_sixth_fleet_10_9_a_base_covers_the_ships_in_its_hex(host, attack):
    game = added(host, "sixth-fleet", "A6, Kidd, Lazo", [1, 1])
    say(game, "set Lazo close-aa 2 area-aa 0", f"{attack} close-aa 5")
    assert [event.total for event in saw(game, "Totalled")] == [2 + 5]
    assert [event.base for event in saw(game, "AttackDeclared")] == [""]


def test_third_fleet_11_2_a_damaged_port_covers_docked_ships_less(host):
    game = added(host, "third-fleet", "A-6, Gremy")
    say(game, "bomb Gremy with A-6 docked close-aa 8 damage 1")
    assert saw(game, "Totalled")[0].total == 5 + 6 + 8 // 2


def test_third_fleet_10_7_aircraft_reach_a_boat_docked_in_a_damaged_port(host):
    game = added(host, "third-fleet", "US P-3, SO Boat SN defense 6 torpedo 9")
    assert "is docked" in refusal(game, "asw Boat with P-3 docked")
    assert modifiers(say(game, "asw Boat with P-3 docked damage 1")) == {"docked": 3}


def test_third_fleet_10_5_the_example_of_cruise_missiles(host):
    game = added(host, "third-fleet", "NJrsy, Prctn", [0])
    say(game, "cruise base Havana port with NJrsy Prctn")
    assert (rolls(game), saw(game, "SiteHit")) == ([(0, "Attack 14-18")], [])
    assert crossed(game, "allied") == {"NJrsy": {"CM": 1}, "Prctn": {"CM": 1}}


def test_third_fleet_11_2_damage_adds_up_and_lowers_close_aa(host):
    game = added(host, "third-fleet", "A-6, Su-24", [0, 9])
    say(game, "bomb base Lenino airfield with A-6 close-aa 8 damage 2 parked Su-24 modifier 5")
    assert (saw(game, "Totalled")[0].total, lost(game)) == (3, {"Su-24"})
    assert "Lenino airfield is destroyed." in game.papers.report("allied")
    assert game.verify().ok


def test_third_fleet_10_6_and_20_3_stealth_and_guns(host):
    game = added(host, "third-fleet", "F-117, Tdale")
    say(
        game, "bomb base Lenino port with F-117 close-aa 8", "close base Lenino defenses with Tdale"
    )
    assert modifiers(game) == {"stealth": -3, "against a base": -3}
    assert "Tdale" not in crossed(game, "allied")


@pytest.mark.parametrize(
    ("title", "line", "cause"),
    [
        ("sixth-fleet", "bomb Naples with A6", "not an enemy base"),
        ("sixth-fleet", "bomb base Nowhere with A6", "add `close-aa N`"),
        ("sixth-fleet", "bomb base Kirov with A6", "Kirov is not a base"),
        ("sixth-fleet", "bomb Tartus with A6 stack Kirov", "do not defend it"),
        ("sixth-fleet", "bomb Tartus with A6 parked Kirov", "out of place"),
        ("sixth-fleet", "gunnery Kirov with Kidd close-aa 3", "no difference to Gunnery"),
        ("third-fleet", "bomb Gremy with A-6 close-aa 3", "add `docked`"),
        ("third-fleet", "bomb Gremy with A-6 docked close-aa 3 damage 5", "cannot be 5"),
        ("sixth-fleet", "asw Tartus with Kidd", "only SSM, bombs and gunnery"),
        ("sixth-fleet", "bomb base AV8 with A6 close-aa 9", "no shortcut"),
        ("third-fleet", "bomb base Lenino with A-6 close-aa 3", "which site"),
        ("third-fleet", "bomb base Lenino port with A-6 close-aa 3 damage 4", "no port standing"),
        ("third-fleet", "cruise Gremy with NJrsy", "only bases"),
        ("third-fleet", "ssm base Lenino port with NJrsy range 2 close-aa 3", "only bombs"),
    ],
)
def test_an_impossible_attack_on_a_base_is_refused_with_its_cause(host, title, line, cause):
    units = {"sixth-fleet": "A6, Kidd, Kirov", "third-fleet": "A-6, NJrsy, Gremy"}
    assert cause in refusal(added(host, title, units[title]), line)


def test_sixth_fleet_10_9_a_base_of_any_name_has_only_the_aircraft_parked_there(host):
    game = added(host, "sixth-fleet", "A6, A6, Minsk, Y36 on Minsk, T26", [1, 6])
    say(game, "bomb base Danang with A6 A6-2 close-aa 1 parked T26 modifier 9")
    assert lost(game) == {"T26"}


def test_sixth_fleet_10_9_a_bases_close_aa_may_be_given_for_gunnery_but_does_not_fire(host):
    game = say(added(host, "sixth-fleet", "Kidd"), "gunnery base Danang with Kidd close-aa 3")
    assert (len(rolls(game)), saw(game, "Totalled")) == (1, [])


def test_third_fleet_10_7_a_ports_close_aa_may_be_given_for_asw_but_does_not_fire(host):
    game = say(added(host, "third-fleet", "Phila, Zimin"), "asw Zimin with Phila docked close-aa 3")
    assert (modifiers(game), saw(game, "Totalled")) == ({"docked": -3}, [])


@pytest.mark.parametrize("planes", ["A-6", "F-117 A-6"])
def test_third_fleet_10_6_only_an_f_117_alone_is_stealthy(host, planes):
    game = say(
        added(host, "third-fleet", "F-117, A-6"), f"bomb base Lenino port with {planes} close-aa 8"
    )
    assert "stealth" not in modifiers(game)
