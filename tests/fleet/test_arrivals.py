"""Set-up areas and reinforcements, as docs/scenarios.md states them."""

import pytest

from pbem.core.errors import Refused
from pbem.rules.fleet import arrivals
from pbem.rules.fleet.state import REINFORCEMENT, Due
from tests.sixth_fleet.harness import Battle

CARD = """
game = "sixth-fleet"
turns = 6
victory.levels = [{ result = "Draw" }]
deploy = [{ side = "soviet", at = "0640", units = "Kirov" }, %s]
"""


def game(*entries, **setting):
    return Battle(CARD % ", ".join(f'{{ side = "us", {each} }}' for each in entries), **setting)


def deyo(where, **setting):
    return game(f'units = "Deyo", {where}', **setting)


@pytest.mark.parametrize(
    ("where", "words", "inside", "outside"),
    [
        ('at = "0626", within = 2', "within 2 of 0626", "0628", "0629"),
        ('zone = "CM"', "in CM", "0626", "0645"),
        ('hexes = "0626-0628"', "in 0626-0628", "0628", "0629"),
        (
            'at = "0626", within = 1, hexes = "0626-0628"',
            "0626 and in 0626",
            "0627",
            "0625",
        ),
    ],
)
def test_a_unit_sets_up_anywhere_in_its_area_and_nowhere_else(where, words, inside, outside):
    g = deyo(where).run()
    g.us.refused(f"place Deyo at {outside}", "22.3", words)
    assert g.us(f"place Deyo at {inside}")["Deyo"].hex == int(inside)


@pytest.mark.parametrize(
    ("where", "areas", "reinforcements"),
    [
        ('at = "0626"', False, False),
        ('at = "0626", turn = 1', False, False),
        ('at = "0626", within = 1, turn = 1', True, False),
        ('at = "0626", within = 1, turn = 2', False, True),
    ],
)
def test_a_unit_of_turn_1_sets_up_and_a_later_one_is_a_reinforcement(where, areas, reinforcements):
    g = deyo(where)
    assert (not arrivals.lacks_areas(g.state), not arrivals.lacks_reinforcements(g.state)) == (
        areas,
        reinforcements,
    )
    assert bool(g["Deyo"].gone) == (areas or reinforcements)


@pytest.mark.parametrize(
    ("roll", "turns"), [("", [3]), (", roll = [6]", [3, 4, 5, 6]), (", roll = [1]", [3])]
)
def test_a_reinforcement_comes_on_its_turn_and_one_that_rolls_is_tried_until_it_does(roll, turns):
    g = deyo(f'at = "0626", turn = 3{roll}').run()
    g.finish()
    assert [turn for turn in range(1, 7) if "Reinforcement" in g.phases(turn)] == turns


def test_two_entries_roll_apart_although_they_stand_on_one_line():
    """`verify` compares a scenario's values, so its layout must not change play."""
    entries = (f'units = "{name}", at = "0626", turn = 2, roll = [1]' for name in ("Deyo", "Kidd"))
    assert len(game(*entries, turn=2).run().rolls) == 2


def test_the_units_of_one_entry_share_a_roll_and_none_is_made_for_those_withheld():
    entry = 'units = ["Deyo", "Kidd"], at = "0626", turn = 2, roll = [1]'
    g = game(entry, turn=2).run()
    assert (len(g.rolls), g["Deyo"].gone, g["Kidd"].gone) == (1, "", "")
    assert not game(entry, turn=2).begin("withhold Deyo Kidd").rolls


@pytest.mark.parametrize(
    ("where", "turn", "row"),
    [
        ('at = "0626", turn = 2', 2, ("Turn 2", "US", "in 0626", "Deyo")),
        ('at = "0626", within = 1', 2, ("Set-up", "US", "within 1 of 0626", "Deyo")),
        (
            'at = "0626", turn = 2, roll = [6]',
            4,
            ("Turn 4", "US", "in 0626, on a roll of 6", "Deyo"),
        ),
        ('at = "0626", turn = 2', 3, None),
    ],
)
def test_the_units_to_come_are_listed(where, turn, row):
    assert arrivals.to_come(deyo(where, turn=turn).state) == ([row] if row else [])


def test_each_hex_of_an_area_is_offered_to_the_units_that_share_it():
    g = game(
        'units = ["Deyo", "Kidd"], at = "0626", within = 1',
        'units = "Drum", at = "0626", within = 2',
    ).run()
    moves = list(g.match.questions["us"].moves())
    assert ({offer.units for offer in moves}, len({offer.hex for offer in moves})) == (
        {("Deyo", "Kidd")},
        7,
    )


@pytest.mark.parametrize(("within", "offered"), [(0, 0), (1, 7)])
def test_a_reinforcement_is_offered_hexes_only_if_it_has_an_area(within, offered):
    g = deyo(f'at = "0626", turn = 2, within = {within}', turn=2).begin("standing reinforce ask")
    assert len(list(g.match.questions["us"].moves())) == offered


def test_no_ship_sets_up_in_an_enemy_base():
    g = deyo('at = "0531", within = 1').run()
    g.us.refused("place Deyo at 0431", "22.3", "the enemy holds 0431")


def test_6_0_the_stacking_limit_is_for_each_hex_of_the_set_up():
    ships = "Deyo Kidd Merrl Cushg Texas Calif Ticon Aylwn Lang Valdz Voge Nimtz"
    g = game(f'units = {[*ships.split(), "Kendy"]}, at = "0626", within = 1').run()
    g.us.refused(f"place {ships} Kendy at 0626", "6.0")
    assert g.us(f"place {ships} at 0626; place Kendy at 0627")["Kendy"].hex == 627


def test_a_late_carrier_s_aircraft_have_no_base_and_a_late_air_unit_has_its_own():
    g = game(
        'units = "Nimtz", at = "0626", turn = 2',
        'units = "F14", at = "Nimtz"',
        'units = "A6", at = "1126", turn = 2',
        turn=2,
    ).run()
    assert [(g[id].gone, g[id].base) for id in ("Nimtz", "F14", "A6")] == [
        ("", 0),
        ("", 0),
        ("", 1126),
    ]


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (['units = "Deyo", at = "0626", turn = 7'], "turn 7 is after the last turn"),
        (['units = "Deyo", at = "0626", turn = 1, roll = [1]'], "`roll` needs a `turn`"),
        (['units = "Deyo", at = "0626", turn = 2, roll = [7]'], "faces from 1 to 6"),
        (['units = "Slava", at = "0626"'], "SO is on both sides"),
        (['units = "Deyo", zone = "Pond"'], "there is no zone 'Pond'"),
        (['units = "Deyo", at = "2109", within = 1'], "the area for Deyo has no water"),
        (['units = "Deyo", hexes = "2109"'], "`hexes` has no water"),
        (['units = "Deyo", at = "9000"'], "not on the map"),
        (['units = "Deyo", at = "00626"'], "not on the map"),
        (['units = "Deyo", at = "2109", turn = 2'], "which is not water"),
        (['units = "A6", at = "1126", within = 1'], "A6 is an air unit"),
        (['units = "Deyo CG", at = "0626"'], "Deyo is of type DD"),
        (['nation = "SO", units = "T16", at = "1126"'], "needs a type"),
        (
            ['units = "Nimtz", at = "0626", turn = 2', 'units = "F14", at = "Nimtz", turn = 3'],
            "F14 must arrive with Nimtz",
        ),
    ],
)
def test_a_mistake_in_a_deployment_is_named(entries, cause):
    with pytest.raises(Refused, match=cause):
        game(*entries)


def test_a_reinforcement_may_come_on_the_last_turn():
    assert deyo('at = "0626", turn = 6').state.due["Deyo"].turn == 6


@pytest.mark.parametrize(
    ("award", "cause"),
    [
        ('when = "stationed", zone = "CM", from = 2', "cannot depend on the turn"),
        ('when = "stationed", zone = "CM", until = 2', "cannot depend on the turn"),
        ('bases = "Benghazi", until = 2', "cannot depend on the turn"),
        ('hexes = "0626"', "an award for a place needs"),
        ('when = "damaged", zone = "CM"', "an award for a place needs"),
        ('when = "stationed", hexes = "0626-9999"', "give a hex, or two corners"),
    ],
)
def test_a_mistake_in_an_award_is_named(award, cause):
    terms = f'victory.awards = [{{ side = "us", points = 1, {award} }}]'
    with pytest.raises(Refused, match=cause):
        Battle(CARD % "" + terms)


def test_a_scenario_must_say_how_long_it_is():
    with pytest.raises(Refused, match="it needs `turns"):
        Battle(CARD.replace("turns = 6", "") % "")


def test_a_unit_may_be_listed_for_turn_1_as_for_none():
    assert deyo('at = "0626", within = 1, turn = 1').state.due["Deyo"].how == "free"


def test_a_unit_that_is_not_placed_starts_in_the_middle_of_its_area():
    g = deyo('zone = "BS"')
    assert (g.state.zone(g["Deyo"].hex), deyo('hexes = "0626-0628"')["Deyo"].hex) == ("BS", 627)


def test_a_roll_may_be_of_every_face_of_the_die():
    assert len(deyo("at = 626, turn = 2, roll = [1, 2, 3, 4, 5, 6]").state.due["Deyo"].roll) == 6


@pytest.mark.parametrize(("roll", "turns"), [((), [3]), ((6,), [3, 4])])
def test_only_a_reinforcement_that_rolls_is_due_again_after_its_turn(roll, turns):
    due = Due(REINFORCEMENT, 3, roll=roll)
    assert [turn for turn in (2, 3, 4) if due.falls_on(turn)] == turns


@pytest.mark.parametrize(("face", "outcome"), [(1, "arrival"), (2, "not yet")])
def test_a_roll_to_arrive_names_only_the_units_of_its_line(face, outcome):
    entries = 'units = "Deyo", at = 626, turn = 2, roll = [1]', 'units = "Kidd", at = 626, turn = 2'
    [roll] = game(*entries, turn=2).run([face]).rolls
    assert ("Deyo" in roll.purpose, "Kidd" in roll.purpose, roll.outcome) == (True, False, outcome)


def test_a_reinforcement_is_offered_each_hex_of_its_block():
    g = deyo('hexes = "0626-0628", turn = 2', turn=2).begin("standing reinforce ask")
    assert {offer.hex for offer in g.match.questions["us"].moves()} == {626, 627, 628}


@pytest.mark.parametrize("area", ['zone = "CM"', 'hexes = "0626"'])
def test_a_zone_or_a_single_hex_is_an_area_to_set_up_in(area):
    assert deyo(area).state.due["Deyo"].has_area
