"""The keys of a scenario at their limits, as docs/scenarios.md states them."""

import pytest

from pbem.core.errors import OrderError, Refused
from pbem.rules.fleet import arrivals, victory
from pbem.rules.fleet.scenario import Deployment
from pbem.rules.fleet.scenario_reading import read
from pbem.rules.fleet.setup import placing
from pbem.rules.fleet.state import FREE, REINFORCEMENT, Due
from pbem.rules.sixth_fleet.stakes import prize
from pbem.rules.third_fleet.scenario import Scenario
from tests.sixth_fleet.harness import Battle, position
from tests.third_fleet.bench import TABLES, World

DRAW = 'victory.levels = [{ result = "Draw" }]'


def card(*entries, more=DRAW, turns="turns = 6", **setting):
    """Its `deploy` is on line 3, and `more` follows."""
    own = "".join(f', {{ side = "us", {each} }}' for each in entries)
    deploy = f'deploy = [{{ side = "soviet", at = "0640", units = "Kirov" }}{own}]'
    return Battle(f'game = "sixth-fleet"\n{turns}\n{deploy}\n{more}', **setting)


def mistakes(*entries, **setting):
    with pytest.raises(Refused) as refusal:
        card(*entries, **setting)
    return str(refusal.value)


def award(terms):
    more = f'victory.awards = [{{ side = "us", points = 1, {terms} }}]'
    return card('at = "0626", units = "Deyo"', more=more).state.theatre.scenario.victory.awards


def test_a_missing_key_is_a_mistake_of_no_line():
    found = mistakes('at = "0626", units = "Deyo", turn = 3', turns="", more="")
    assert "needs `turns" in found and "needs `deploy` and [victory]" in found
    assert "line" not in found and "after the last turn" not in found


def test_a_scenario_with_terms_and_no_units_is_refused():
    with pytest.raises(Refused, match="needs `deploy`"):
        Battle(f'game = "sixth-fleet"\nturns = 6\n{DRAW}')


def test_a_reinforcement_cannot_follow_a_game_of_one_turn():
    late = 'at = "0626", units = "Deyo", turn = 2'
    assert "turn 2 is after the last turn, 1" in mistakes(late, turns="turns = 1")


def test_an_award_for_a_sinking_names_no_objective():
    with pytest.raises(Refused, match="an award for a place needs"):
        award('when = "sunk", objective = "Malta"')


def test_an_award_may_name_both_units_and_bases():
    found = award('units = ["Kirov"], bases = ["Tartus"]')
    assert [(each.when, each.units, each.bases) for each in found] == [
        ("raided", (), ("Tartus",)),
        ("sunk", ("Kirov",), ()),
    ]


@pytest.mark.parametrize(
    ("where", "hexes"),
    [
        ('hexes = ["0626-0628"]', "0626 0627 0628"),
        ('hexes = ["0626"]', "0626"),
        ('at = "0626", within = 1', "0525 0526 0625 0626 0627 0725 0726"),
    ],
)
def test_a_station_is_a_block_or_the_hexes_round_one(where, hexes):
    [found] = award(f'when = "stationed", {where}')
    assert len(found.hexes) == len(hexes.split()) and {"0626"} <= set(found.hexes)
    assert {h for h in found.hexes if h[:2] == "06"} == {h for h in hexes.split() if h[:2] == "06"}


def test_an_award_of_one_point_is_for_an_enemy_s_loss():
    [found] = award('when = "sunk"')
    g = position("US 0626 Deyo", "SO 0640 Kirov")
    assert (victory.covers(found, g["Kirov"]), victory.covers(found, g["Deyo"])) == (True, False)


@pytest.mark.parametrize(("turn", "pays"), [(2, False), (3, True)])
def test_an_award_from_a_turn_is_reckoned_for_a_ship_afloat_by_today_s(turn, pays):
    more = 'victory.awards = [{ side = "us", points = 5, from = 3 }]'
    g = card('at = "0626", units = "Deyo"', more=more, turn=turn)
    assert any(victory.fitting(g.state, "us", g["Kirov"], "sunk")) == pays


def test_levels_are_ranked_by_their_least_score_in_whatever_order_they_are_written():
    levels = ", ".join(f'{{ least = {n}, result = "r{n}" }}' for n in (0, 1, -1))
    g = card('at = "0626", units = "Deyo"', more=f"victory.levels = [{levels}]")
    assert [level.least for level in g.state.theatre.scenario.victory.levels] == [1, 0, -1]


def test_the_aim_gives_no_bar_where_the_level_above_the_other_side_s_has_none():
    levels = '{ winner = "us", result = "Won" }, { winner = "soviet", result = "Lost" }'
    more = f'aim = "Sail."\nvictory.score = "us"\nvictory.levels = [{levels}]'
    assert victory.aim_of(card('at = "0626", units = "Deyo"', more=more).state) == "Sail."


def test_aircraft_may_name_their_carrier_by_its_own_key():
    g = card('at = "0626", units = "Nimtz", turn = 3', 'carrier = "Nimtz", units = "F14"')
    assert (g["F14"].carrier, g["F14"].hex, g.state.due["F14"].turn) == ("Nimtz", 626, 3)


def test_aircraft_may_share_a_hex_with_the_enemy_s_ships():
    assert position("US 1126 F16", "SO 1126 Kirov")["F16"].hex == 1126


def test_a_misspelt_counter_is_matched_within_its_nation():
    assert "Kirov" in mistakes('at = "0626", units = "Kirow"')
    assert "Kirov" not in mistakes('at = "0626", nation = "US", units = "Kirow"')


def with_area(where):
    """Hoel is deployed by an area alone, on the test sea of 20 rows and 30 columns."""
    chart = World("1010 Cnole").state.map
    text = 'game = "third-fleet"\nmap = "pacific"\n[[deploy]]\nside = "allied"\nunits = ["Hoel"]\n'
    scenario, mistakes = read(text + where, Scenario, {}, TABLES["units"], chart)
    mistakes.refuse()
    return placing(scenario.deploy[0], chart)


def test_an_area_may_have_500_hexes_and_no_more():
    assert len(with_area('hexes = ["0101-2025"]').due.hexes) == 500
    with pytest.raises(Refused, match="limit of 500 hexes"):
        with_area('hexes = ["0101-2025", "0126"]')


@pytest.mark.parametrize(
    ("where", "columns"), [('zone = "GA"', (29, 30)), ('hexes = ["1004-1006"]', (5,))]
)
def test_a_unit_with_an_area_and_no_hex_starts_from_the_middle_of_it(where, columns):
    assert with_area(where).hex % 100 in columns


@pytest.mark.parametrize("area", [{"zone": "GA"}, {"hexes": frozenset({1030})}])
def test_an_area_with_no_distance_is_open_however_far_from_its_middle(area):
    w = World("1010 Cnole")
    due = Due(FREE, **area)
    assert [due.allows(w["Cnole"], hex, w.state.map) for hex in (1030, 1010)] == [True, False]


def test_a_block_has_only_the_hexes_that_are_on_the_map():
    chart = position().state.map
    assert set(chart.block("0431-2245")) <= chart.terrain.keys()
    assert chart.block("Tartus") == [849] and chart.block("nowhere") == []


@pytest.mark.parametrize(
    ("due", "turn", "listed"),
    [
        (Due(REINFORCEMENT, 1), 2, False),
        (Due(REINFORCEMENT, 2), 2, True),
        (Due(REINFORCEMENT, 2, roll=(1,)), 3, True),
        (Due("survivor"), 2, False),
    ],
)
def test_the_units_to_come_are_those_that_the_scenario_may_still_bring(due, turn, listed):
    state = position("US 0626 Deyo", turn=turn, state={"due": {"Deyo": due}}).state
    assert bool(arrivals.to_come(state)) == listed


@pytest.mark.parametrize(("how", "comes"), [(REINFORCEMENT, True), ("survivor", False)])
def test_22_4_only_a_reinforcement_brings_on_the_reinforcement_phase(how, comes):
    state = position("US 0626 Deyo", state={"due": {"Deyo": Due(how, 3)}}).state
    assert arrivals.reinforced(state, 3) == comes


@pytest.mark.parametrize(
    ("objective", "known"),
    [
        ('name = "Gap", primary = ["0628"]', {"gap": 628}),
        ('name = "Gap", primary = ["0628", "0629"]', {}),
        ('primary = ["0628"]', {}),
    ],
)
def test_an_objective_of_one_hex_lends_it_its_name(objective, known):
    more = f'objectives = [{{ side = "us", {objective} }}]\n{DRAW}'
    places = card('at = "0626", units = "Deyo"', more=more).state.theatre.places
    assert {name: hex for name, hex in places.items() if hex == 628} == known


def test_an_objective_is_only_for_the_surface_ships_of_its_side():
    more = f'objectives = [{{ side = "us", primary = ["0628"] }}]\n{DRAW}'
    g = card('at = "0626", units = ["Deyo", "Drum"]', more=more)
    exits = [bool(g.state.exit_at(g[id], 628)) for id in ("Deyo", "Drum", "Kirov")]
    assert exits == [True, False, False]


def test_so_is_an_objective_in_3rd_fleet():
    more = 'objectives = [{ side = "allied", primary = ["1012"] }]'
    assert list(World("1010 FC1 Phila; 1020 FC3", more=more).state.theatre.goals) == ["FC1"]


def test_6_2_the_task_forces_of_a_set_up_are_numbered_from_1():
    g = card('at = "0626", units = ["Deyo", "Kidd", "Texas", "Voge"], group = true')
    assert g.state.groups == {1: ("Deyo", "Kidd", "Texas", "Voge")}


def test_6_0_the_limit_of_four_at_an_airfield_is_not_a_carrier_s():
    assert World("1010 Gwash F-14A F-14D F-18C F-18C A-6; 1020 Gremy", checked=True)


def test_a_neutral_nation_s_bases_are_on_no_side():
    assert "NO" in World("1010 Cnole").state.theatre.nations
    assert "NO" not in World("1010 Cnole", more='rules.neutral = ["NO"]').state.theatre.nations


def test_an_option_that_the_host_gives_wrongly_is_no_mistake_of_the_scenario_s():
    found = mistakes('at = "0626", units = "Deyo"', options=["tattletales"])
    assert found.startswith("the option tattletales is for the advanced game")


def test_a_scenario_whose_units_are_all_misspelt_is_not_also_told_that_it_has_none():
    text = (
        'game = "sixth-fleet"\nturns = 6\ndeploy = [{ side = "us", at = "0626", units = "Dyeo" }]'
    )
    with pytest.raises(Refused, match="no counter") as refusal:
        Battle(f"{text}\n{DRAW}")
    assert "needs `deploy`" not in str(refusal.value)


def test_a_set_up_says_the_area():
    g = card('at = "0626", within = 1, units = "Deyo"').run()
    question = g.match.questions["us"]
    assert "within 1 of 0626" in question.prompt()
    with pytest.raises(OrderError, match="choose a hex there"):
        question.require(g["Deyo"], 629, ())


def test_22_4_a_ship_goes_outside_its_area_only_if_all_of_it_is_taken():
    enemy = {"Kirov": {"hex": 626}}
    g = card('hexes = ["0625-0627"], units = "Deyo"', units=enemy).run()
    g.us.refused("place Deyo at 0628", "22.3", "arrives in 0625-0627")
    g = card('hexes = ["0626"], units = "Deyo"', units=enemy).run()
    assert g.us("place Deyo at 0628")["Deyo"].hex == 628


def test_each_entry_that_arrives_on_a_roll_has_a_roll_of_its_own():
    entries = [f'at = "0626", units = "{id}", turn = 2, roll = [1]' for id in ("Deyo", "Kidd")]
    text = "".join(f'[[deploy]]\nside = "us"\n{each.replace(", ", chr(10))}\n' for each in entries)
    due = Battle(f'game = "sixth-fleet"\nturns = 6\n{DRAW}\n{text}').state.due
    assert due["Deyo"] != due["Kidd"]


def test_an_entry_with_no_nation_brings_in_no_nameless_one():
    assert set(card('at = "0626", units = "Deyo"').state.allies) == {"US", "SO"}


@pytest.mark.parametrize(("options", "side"), [("", "allied"), ("logistics", "soviet")])
def test_a_nation_that_is_deployed_only_with_an_option_changes_side_only_with_it(options, side):
    more = '[[deploy]]\nside = "soviet"\nnation = "NO"\nunits = []\noption = "logistics"'
    assert World("1010 Cnole", options, more=more).state.theatre.nations["NO"] == side


def test_a_scenario_with_barred_zones_may_be_played_with_no_way_back():
    assert position(rules='barred_zones = ["AG"]', options=["no-way-back"]).state.uses(
        "no-way-back"
    )


def test_a_ship_is_worth_its_station_only_if_the_award_is_for_it():
    terms = 'when = "stationed", zone = "CM", units = ["DD"], points = 9'
    more = f'victory.awards = [{{ side = "us", {terms} }}]'
    g = card('at = "0626", units = ["Deyo", "Texas"]', more=more)
    assert [int(prize(g.state, g[id])) for id in ("Deyo", "Texas")] == [9, 0]


def test_an_award_of_no_points_is_for_an_enemy_s_loss_and_so_hides_a_later_one():
    more = 'victory.awards = [{ side = "us", points = 0 }, { side = "us", points = 5 }]'
    g = card('at = "0626", units = "Deyo"', more=more)
    assert victory.worth(g.state, "us", g["Kirov"], "sunk") == 0


@pytest.mark.parametrize("area", [{"within": 1}, {"zone": "CM"}, {"hexes": ("0626",)}])
def test_a_distance_a_zone_or_a_list_of_hexes_is_an_area(area):
    assert Deployment(side="us", units=("Deyo",), **area).has_area
