"""What the built-in player does in small positions, and in the openings of scenarios."""

from random import Random

import pytest
from msgspec.structs import replace

from pbem.core.hexes import distance
from pbem.core.play.composer import compose
from pbem.rules.sixth_fleet.players.doctrine import SixthFleet
from tests.opponent import games
from tests.sixth_fleet.harness import GAME, LOGISTICS, play, position, scenario
from tests.support import start


def orders(g, side="us", level="built-in"):
    """One string, with the reasons left out."""
    lines = (line.strip() for line in compose(g.match, side, GAME.player(level), Random(1)))
    return "; ".join(line for line in lines if not line.startswith("#"))


def happened(played, name, **fields):
    events = (event for event in played.match.events if type(event).__name__ == name)
    return [e for e in events if all(getattr(e, key) == value for key, value in fields.items())]


def firers(attack):
    return {share.unit for share in attack.shares}


def test_ships_in_range_fire_and_with_intensive_fire_when_it_pays():
    hexes = "US 0626 Deyo* Halsy*", "SO 0628 Slava Otlch"
    assert "ssm " in orders(play(*hexes, book=True, first="soviet"), "soviet")
    last_turn = play(*hexes, book=True, first="soviet", options=LOGISTICS, turn=12)
    assert " intensive" in orders(last_turn, "soviet")


def test_ships_that_have_kept_their_distance_close_when_the_game_is_about_to_be_drawn():
    played = games.play("third-fleet/1", 100, ["built-in", games.PASSER])
    assert any("Tdale" in firers(attack) for attack in happened(played, "AttackDeclared"))


def test_a_cripple_is_left_behind_when_it_would_make_the_others_late():
    g = scenario(5, book=True, turn=2, units={"Biddl": {"damaged": True}}).begin()
    g.us("segment air; done; segment submarine; done")
    g.soviet("pass")
    while "us" not in g.match.ledger.waiting:
        g.soviet("pass")
    assert "activate NJrsy Semms Merrl; move" in orders(g)


@pytest.mark.parametrize(("deck", "together"), [("", False), (" Y36", True)])
def test_ships_wait_for_a_crippled_carrier_only_while_she_has_aircraft(deck, together):
    g = play("US 0640 Deyo*", f"SO 0626 Minsk!{deck} Kirov", book=True, first="soviet")
    assert ("activate Minsk Kirov" in orders(g, "soviet")) == together


def test_a_strike_into_a_cap_is_escorted():
    g = play("US 0626 Nimtz A6 F14", "SO 0633 Minsk* Y36", soviet="cap Y36", book=True)
    assert "activate A6 F14; bomb Minsk" in orders(g)


def test_a_strike_that_the_cap_would_destroy_is_not_flown():
    hexes = "US 0626 Nimtz* F14 F14 E2", "SO 0431 T26"
    guarded = play(*hexes, us="cap F14 F14 E2", book=True, first="soviet")
    assert "activate T26" not in orders(guarded, "soviet")
    assert "activate T26; bomb Nimtz" in orders(play(*hexes, book=True, first="soviet"), "soviet")


def test_the_boat_next_to_the_carrier_comes_before_a_far_cripple():
    hexes = "US 0626 Nimtz*", "US 1126 P3 P3", "SO 0627 Syzrn*", "SO 1616 Prnin*!"
    g = play(*hexes, book=True)
    g.us("segment surface; done")
    g.soviet("pass")
    assert "asw Syzrn" in orders(g).split("activate P3")[1]


def test_a_flight_names_another_submarine_in_case_the_first_is_sunk():
    g = play("US 1126 P3 P3", "SO 1420 Sumy*!", "SO 1616 Drabv*", book=True)
    assert "asw Sumy, Drabv" in orders(g)


def test_10_6_one_attack_is_shared_among_the_submarines_in_a_hex():
    g = play("US 0626 Deyo Merrl", "SO 0627 Prnin* Pskov*", book=True)
    assert "asw Prnin 50%, Pskov 50%" in orders(g)


def test_10_6_submarines_that_attack_one_stack_keep_to_different_hexes():
    g = play("US 0626 Deyo* Merrl* Bobo* Lopez*", "SO 0628 Prnin Pskov", book=True, first="soviet")
    g.soviet(orders(g, "soviet"))
    first, second = (g.state.units[id].hex for id in ("Prnin", "Pskov"))
    assert first != second and distance(first, 626) == distance(second, 626) == 1


@pytest.mark.parametrize(("turn", "unite"), [(3, True), (4, False)])
def test_6_2_ships_cannot_join_a_task_force_after_the_last_morning(turn, unite):
    state = games.begin("sixth-fleet/4", 1)[0].state  # it lasts five turns
    state = replace(state, turn=turn, groups={1: ("Minsk", "Kirov", "Golvk", "Grzny")})
    assert SixthFleet(state).can_unite(state.living(["Kirov", "Slava"])) == unite
    assert SixthFleet(state).can_unite(state.living(["PCS1", "Slava"]))


def test_ships_with_nothing_to_fire_keep_out_of_range():
    g = play("US 0626 Deyo", "SO 0633 Ladny* Skory*", book=True, first="soviet",
             rules='no_attacks = ["gunnery"]')  # fmt: skip
    g.soviet(orders(g, "soviet"))
    assert distance(g.state.units["Ladny"].hex, 626) > 4 + 5


def test_a_ship_that_is_low_on_fuel_makes_for_port_and_fills_up():
    setting = {"book": True, "options": LOGISTICS, "spent": {"Stark": {"Fuel": 4}}}
    g = play("US 1426 Stark", "SO 0640 Ladny", **setting)
    assert "activate Stark; move to 1726" in orders(g)
    in_port = position("US 1726 Stark", "SO 0640 Ladny", **setting | {"turn": 4}).run()
    assert "replenish Stark" in orders(in_port)


def test_an_idle_patrol_aircraft_mines_the_enemy_in():
    g = position("US 1126 P3", "SO 0431 Kirov* Slava*", book=True, turn=1).run()
    assert "mission P3 mining CM; mine 0431" in orders(g)


def test_fighters_drive_off_the_scouts_that_would_find_the_fleet():
    g = position(
        "US 0626 Nimtz F14 F14", "SO 0634 Kirov Slava", "SO 0431 T16/RCN", book=True, turn=1
    )
    assert "interception CM" in orders(g.run())


@pytest.mark.parametrize(("advanced", "nuclear"), [(0, True), (9, False)])
def test_nuclear_weapons_are_fired_only_where_first_use_costs_nothing(advanced, nuclear):
    options = [*LOGISTICS, "nuclear"]
    hexes = "US 0626 Nimtz* Texas*", "SO 0628 Kirov"
    g = play(*hexes, book=True, first="soviet", options=options, advanced=advanced, turn=5)
    written = orders(g, "soviet")
    assert "ssm " in written and ("nuclear" in written) == nuclear


def test_marines_make_for_a_victory_point_hex_and_land_there():
    at_sea = play("US 1223 Guam", "SO 0640 Ladny", advanced=10, book=True)
    at_sea.us(orders(at_sea))
    assert distance(at_sea.state.units["Guam"].hex, 1025) <= 1
    off_malta = position("US 1024 Guam", "SO 0640 Ladny", advanced=10, book=True, turn=1)
    assert "marines Malta" in orders(off_malta.run())


def test_it_plays_for_the_terms_of_an_owners_scenario(tmp_path):
    """The richest target is the frigate, and the cargo ship scores at Malta."""
    (file := tmp_path / "own.toml").write_text("""
        game = "sixth-fleet"
        turns = 4
        deploy = [
          { side = "us", nation = "US", at = "1419", units = ["Bobo"] },
          { side = "us", nation = "US", at = "0626", units = ["Deyo"] },
          { side = "soviet", nation = "SO", at = "0630", units = ["Ladny", "Skory"] },
        ]
        objectives = [{ name = "Malta", side = "us", primary = ["1025"], units = ["CR"] }]
        [victory]
        awards = [
          { side = "us", points = 3, when = "reached" },
          { side = "us", points = 9, units = ["Skory"] },
        ]""")
    played = games.play(str(file), 1, ["built-in", games.PASSER])
    assert list(happened(played, "TargetsNamed")[0].points) == ["Skory"]
    assert played.match.state.units["Bobo"].gone == "removed"


def test_a_slow_boat_lets_a_convoy_go_that_it_cannot_catch_and_meets_the_next(tmp_path):
    """The second is still in port, where it cannot be torpedoed."""
    (file := tmp_path / "own.toml").write_text("""
        game = "sixth-fleet"
        turns = 10
        deploy = [
          { side = "us", nation = "US", at = "1822", units = ["Bobo", "Lopez"] },
          { side = "us", nation = "US", at = "1610", units = ["Lyra"] },
          { side = "soviet", nation = "SO", at = "1719", units = ["Pskov"] },
        ]
        objectives = [{ name = "Naples", side = "us", primary = ["1726"], units = ["CR"] }]
        victory.awards = [{ side = "us", points = 1, when = "reached" }]""")
    played = games.play(str(file), 1, [games.PASSER, "built-in"], turns=1)
    assert any("hunts Lyra" in text for _, _, text in played.orders)


def test_scenario_6_a_hit_is_worth_what_it_adds_to_the_final_score():
    """21.2: a hit in its turn leads to one more of 3 points, and one out of turn to less."""
    state = games.begin("sixth-fleet/6", 1)[0].state
    nothing = dict.fromkeys(state.units, 0)
    sites = SixthFleet(replace(state, raids=("Darnah", "Darnah", "Tripoli"))).sites("us", nothing)
    worths = {site.name: site.outcomes["hit"][1] for site in sites}
    assert worths == {"Benghazi": 3, "Tripoli": 2, "Darnah": 1}


def test_scenario_6_with_points_to_make_up_it_bombs_bases_and_not_patrol_boats():
    played = games.play("sixth-fleet/6", 1, ["built-in", games.PASSER], turns=1)
    bombing = [e for e in happened(played, "AttackDeclared") if e.kind == "bomb"]
    assert bombing and all(attack.base for attack in bombing)


def test_a_fighter_is_kept_for_cap_where_the_convoy_is_about_to_pass():
    played = games.play("third-fleet/3", 1, [games.OLD, "built-in"], turns=1)
    assert "MiG-21" in happened(played, "CapLaunched", side="soviet")[0].units


@pytest.mark.soak
def test_scenario_1_it_hunts_until_the_last_submarine_is_sunk():
    played = [games.play("sixth-fleet/1", seed, ["built-in", games.PASSER]) for seed in range(4)]
    assert any(game.points("us") == 1 for game in played)
    for game in played:
        turns = {turn for turn, side, text in game.orders if side == "us" and "asw " in text}
        assert game.match.turn in turns


def test_scenario_4_the_soviet_strikes_the_carrier_and_sails_every_convoy():
    played = games.play("sixth-fleet/4", 1, [games.BOMBER, "built-in"])
    assert any("Kendy" in event.points for event in happened(played, "TargetsNamed"))
    assert {"Tartus", "Turkish Straits"} <= {event.cause for event in happened(played, "Lost")}


def caribbean(tmp_path, *deploy, turns=3, awards="", more=""):
    """A scenario's file. Each entry is a side, a nation, a place and counters."""
    entries = (
        f'{{ side = "{side}", nation = "{nation}", at = "{at}", units = {units} }}'
        for side, nation, at, *units in map(str.split, deploy)
    )
    head = f'game = "third-fleet"\nmap = "caribbean"\nturns = {turns}\n{more}\n'
    text = f"{head}deploy = [{', '.join(entries)}]\nvictory.awards = [{awards}]\n"
    (file := tmp_path / "own.toml").write_text(text)
    return str(file)


def third(tmp_path, *deploy, allied=games.PASSER, **terms):
    return games.play(caribbean(tmp_path, *deploy, **terms), 1, [allied, "built-in"])


def test_a_cargo_ship_unloads_at_its_objective(tmp_path):
    terms = 'options = ["advanced"]\nobjectives = [{ side = "soviet", primary = ["1020"] }]'
    played = third(tmp_path, "allied US 2623 Grove", "soviet SO 1018 Ropu1", more=terms)
    assert happened(played, "Lost", units=("Ropu1",), cause="unloaded")


def test_missile_boats_join_to_strike_a_group_together(tmp_path):
    boats = "soviet CU 1018 Osa2", "soviet CU 1020 Osa3"
    award = '{ side = "soviet", points = 30 }'  # enough to be worth the group's reply
    played = third(tmp_path, "allied US 1014 Tdale Grove", *boats, turns=6, awards=award)
    attacks = happened(played, "AttackDeclared", side="soviet")
    assert firers(attacks[0]) == {"Osa2", "Osa3"}


def test_a_scout_marks_the_submarine_and_not_the_docked_tanker(host, tmp_path):
    fleet = "soviet SO Cienfuegos Tu-142", "soviet SO 1423 Tmshk Gremy"
    game = start(host, caribbean(tmp_path, "allied US Roosevelt Pogy ET1", *fleet))
    game.submit("allied", "mission none", mail=False)
    game.submit("soviet", "standing detect ask\nmission Tu-142 recon AN", mail=False)
    assert "detect Pogy others" in game.suggest("soviet").splitlines()


def test_ships_that_cannot_answer_a_submarine_leave_its_side(tmp_path):
    played = third(tmp_path, "allied US 1019 Pogy", "soviet SO 1020 Ropu1", turns=2)
    assert distance(played.match.state.units["Ropu1"].hex, played.match.state.units["Pogy"].hex) > 1


def test_a_base_that_scores_is_raided_with_an_escort_through_its_cap(tmp_path):
    forces = "allied US Guantanamo F-18D", "soviet SO Cienfuegos Su-24 Su-24 MiG-29"
    award = '{ side = "soviet", when = "raided", points = 3, bases = ["Guantanamo"] }'
    played = third(tmp_path, *forces, allied=games.OLD, turns=2, awards=award)
    flight = happened(played, "Sortied", side="soviet")[0]
    assert flight.roles == {"MiG-29": "fighter"} and "Su-24-1" in flight.units
    assert any("bomb Guantanamo" in text for _, _, text in played.orders)


def first_turn(file):
    """All the Soviet orders for it, without reasons."""
    match, _ = games.begin(file, 1)
    lines = compose(match, "soviet", match.game.player("built-in"), Random(1), ahead=True)
    return "; ".join(line.strip() for line in lines if "#" not in line)


@pytest.mark.parametrize(("fighter", "flies"), [(" MiG-29", True), ("", False)])
def test_10_8_a_weak_bomber_braves_a_cap_only_with_its_own_cap_in_support(tmp_path, fighter, flies):
    """The flight is met as it leaves Havana, which is within four hexes of Cienfuegos."""
    forces = "allied US KeyWest F-18D", "soviet PL Havana Su-22", "soviet SO Cienfuegos Il-38"
    award = '{ side = "soviet", when = "raided", points = 9, bases = ["KeyWest"] }'
    file = caribbean(tmp_path, *forces[:2], forces[2] + fighter, awards=award)
    played = games.play(file, 1, [games.OLD, "built-in"], turns=1)
    assert bool(happened(played, "Sortied", units=("Su-22",))) == flies


def test_ships_that_score_on_arrival_sail_on_out_of_danger(tmp_path):
    terms = 'objectives = [{ side = "soviet", primary = ["1020"] }]'
    file = caribbean(tmp_path, "allied US 1019 Pogy", "soviet SO 1021 Ropu1", more=terms)
    assert "move to 1020; move to " in first_turn(file)


def test_a_missile_boat_does_not_wait_for_a_minesweeper_that_it_cannot_screen(tmp_path):
    file = caribbean(tmp_path, "allied US 1010 ET1", "soviet SO 1020 Burun Natya")
    assert "activate Burun; move" in first_turn(file)


def test_an_escort_sails_after_its_charge():
    match, _ = games.begin("third-fleet/3", 1)
    written = "\n".join(
        compose(match, "allied", match.game.player("built-in"), Random(1), ahead=True)
    )
    assert written.index("activate Romml") < written.index("activate Wilms")


@pytest.mark.parametrize(("handicap", "closes"), [(0, True), (2, False)])
def test_a_side_that_need_only_hold_on_does_not_risk_a_boat_for_a_frigate(
    tmp_path, handicap, closes
):
    forces = "allied US 1018 Grove Curts", "soviet SO 1020 Zimin"
    file = caribbean(tmp_path, *forces, turns=6, more=f"victory.handicap = {handicap}")
    state = games.play(file, 1, [games.PASSER, "built-in"], turns=1).match.state
    assert (distance(state.units["Zimin"].hex, 1018) == 1) == closes
