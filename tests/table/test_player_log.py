"""Spruance Leader on a table: the Player Log, and the task force's attacks."""

import pytest

from pbem import Host
from tests.table.support import added, crossed, modifiers, refusal, rolls, saw, say, table

TITLE = "spruance-leader"


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    """One game serves every refusal, since a refusal changes nothing."""
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        game = added(host, TITLE, "Scott, Truett, Kinsley warrior, Skids on Scott")
        yield say(game, "so +5", "load Scott 60 Harpoon 1 SM-2", "xp Scott +5", "sink Truett")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add Scott", "on the log already"),
        ("add commander SKIDS", "on the log already"),
        ("add Nobody", "for your own card"),
        ("add Sprayer", "`on` and its ship"),
        ("add Sprayer on Kinsley", "not your ship"),
        ("add Stark okay 30", "at most 29"),
        ("add Stark okay -1", "from 0"),
        ("add Stark sub -10", "from -9"),
        ("set Scott", "nothing to set"),
        ("set Skids veteran", "a value on the card"),
        ("stress Truett +1", "Truett is sunk"),
        ("stress Scott +991", "the limit is 990"),
        ("stress Scott -100", "from -99"),
        ("xp Skids +1", "not your ship or commander"),
        ("promote Scott", "5 XP of the 6 needed"),
        ("promote Kinsley", "at the highest level"),
        ("so 5", "need a sign"),
        ("so -6", "you have 5 SO left"),
        ("load Scott", "a weapon"),
        ("load Scott gun", "not counted"),
        ("load Kinsley Harpoon", "not your ship or helicopter"),
        ("load Scott 20 Harpoon 20 Harpoon", "at most 99"),
        ("damage Scott -1", "only 0 hull hits"),
        ("damage Skids", "not your ship"),
        ("attack Udaloy with Scott Harpoon level 1", "range is missing"),
        ("attack Udaloy with Scott Harpoon range 1", "level is missing"),
        ("attack Udaloy with Scott Harpoon range 1 level 4", "level cannot be 4"),
        ("attack Udaloy with Scott Harpoon range 0 level 1", "from 1 to 6"),
        ("attack Udaloy with Scott Harpoon range 7 level 1", "from 1 to 6"),
        ("attack Udaloy with Scott Harpoon range 1 level 1 hits 2", "destroyed already"),
        ("attack Udaloy with Scott Harpoon range 1 level 1 hits -1", "from 0"),
        ("attack Udaloy with Scott 5 Harpoon range 1 level 1", "at most 4"),
        ("attack Udaloy with Scott 2 gun range 1 level 1", "at most 1"),
        ("attack Udaloy with Skids gun range 1 level 1", "has no gun"),
        ("attack Udaloy with Scott SM-2 range 1 level 1", "cannot be used against"),
        ("attack K-387 with Scott gun range 1 level 1", "cannot be used against"),
        ("attack Backfire with Scott SM-2 range 1 hits 2", "destroyed already"),
        ("attack Backfire with Scott 2 SM-2 range 1", "has 1 SM-2 left"),
        ("attack Unknown A with Scott ASROC range 1 level 1", "not an enemy card"),
    ],
)
def test_an_impossible_order_is_refused_with_its_cause(log, line, cause):
    assert cause in refusal(log, line)


def test_a_card_takes_a_level_and_values_and_leaves_its_model_alone(host):
    game = added(host, TITLE, "ship Own green sub -9, Scott hull 29, commander Nelson, Leyte Gulf")
    say(
        game, "add helicopter Dipper on Own", "set Scott veteran", "set Nelson shaken-ship 1 cool 4"
    )
    state = game.match.state
    assert [state.level(name).level for name in state.ships] == ["Green", "Veteran", "Average"]
    assert (state.level("Own").sub, state.level("Leyte Gulf").sub) == (-9, 0)
    assert (state.hull(state.ships["Scott"]), state.cool("Nelson")) == (29, 4)
    assert (state.box.ships["Own"].number, state.box.ships["Scott"].number) == ("", "DDG-995")
    assert state.host("Dipper") == "Own"


def test_the_log_can_be_taken_to_its_limits(host):
    game = say(
        added(host, TITLE, "Scott"), "load Scott 98 Harpoon Harpoon", "spend Scott 99 RGM-84"
    )
    say(game, "damage Scott 2", "damage Scott -2", "xp Scott +6", "promote Scott")
    say(game, "so +990", "so -990", "stress Scott +3 for a long watch", "stress Scott -1")
    ship, state = game.match.state.ships["Scott"], game.match.state
    assert (ship.level, ship.xp, ship.hull, ship.stress, state.so) == (3, 0, 0, 2, 0)
    assert [event.why for event in saw(game, "Stressed")] == ["a long watch", "play on the table"]
    assert crossed(say(game, "sink Scott"), "us")["Scott"]["sunk"]


def test_each_mission_has_a_line_with_its_so(host):
    game = say(table(host, f"{TITLE}/north-atlantic-short"), "so -10", "next mission", "so -5")
    (missions,) = game.match.game.roster(game.match.state, "us").listings
    assert missions.rows[1:] == (("1", "80", "70"), ("2", "70", "65"))
    assert say(game, "next turn").match.turn == 3


def test_6_2_2_a_salvo_of_four_adds_to_the_hits_that_the_target_has(host):
    game = say(added(host, TITLE, "Scott", [1, 1, 1, 5]), "load Scott 4 Harpoon")
    say(game, "attack Kirov with Scott Harpoon 4 range 6 level 3 hits 2")
    assert [total for total, _ in rolls(game)] == [1, 2, 3, 7]  # +1 crew, -2 range, -2 MD, +3
    assert [(event.hits, event.destroyed) for event in saw(game, "Struck")] == [(3, False)]


def test_a_campaigns_notes_are_the_players_business(host, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    notes = "campaign,rules\nnorth-atlantic,attack+1 enemy-attack+1\n"
    (folder / "campaigns.csv").write_text(notes, "utf-8")
    game = say(table(host, TITLE, components=folder), "add Scott")
    say(game, "attack Udaloy with Scott gun range 1 level 0")
    say(game, "attack Scott with Udaloy gun range 1 level 0")
    assert (len(rolls(game)), "conditions" in modifiers(game)) == (2, False)


def test_an_enemy_card_is_meant_before_an_own_ship_of_its_name(host):
    game = added(host, TITLE, "Scott, ship Slava")
    assert saw(say(game, "attack Slava with Scott gun range 1 level 0"), "Struck")


def test_7_1_2_one_hit_halves_a_squadron(host):
    game = say(added(host, TITLE, "Scott", [6]), "load Scott SM-2")
    say(game, "attack Backfire with Scott SM-2 range 4")
    assert [(event.hits, event.destroyed) for event in saw(game, "Struck")] == [(1, False)]


def test_the_status_lists_the_commanders_and_the_so_and_no_campaign(log):
    listings = log.match.game.position(log.match.state).listings
    assert [listing.title for listing in listings] == ["Commanders", "Campaign"]
    assert listings[1].rows == (("SO", "5"),)


def test_6_2_2_a_helicopters_missile_is_modified_by_its_own_range(host):
    game = say(added(host, TITLE, "Scott, Skids on Scott", [1, 1]), "load Skids 2 AGM-65")
    say(game, *(f"attack Udaloy with Skids AGM-65 range {range} level 0" for range in (1, 2)))
    (near, _), (far, _) = rolls(game)
    assert near - far == 2 - 1


def test_a_shipped_card_keeps_its_values_when_its_kind_is_named(host):
    ships = added(host, TITLE, "ship Scott, ship Own xp 1").match.state.box.ships
    assert (ships["Scott"].number, ships["Own"].number) == ("DDG-995", "")


def test_6_3_6_one_experience_point_may_pay_for_a_promotion(host):
    game = say(added(host, TITLE, "Scott xp 1"), "xp Scott +1", "promote Scott")
    assert game.match.state.level("Scott").level == "Skilled"
