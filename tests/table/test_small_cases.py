"""Orders of a table game that turn on a single clause, as docs/table.md states them."""

import pytest

from tests.table.support import added, crossed, refusal, rows, saw, say, table


@pytest.fixture
def fleet(host):
    return added(host, "sixth-fleet", "Kidd, Nimtz, A6, F14, Kirov, Sumy")


def test_what_a_line_of_a_fleet_roster_cannot_be(fleet):
    for line, cause in [
        ("damage /", "no unit / in this game"),
        ("add T16", "could be `SO T16 ATK` or"),
        ("add base", "no counter base"),
        ("set Kidd at Naples", "no base Naples"),
        ("ssm with Kidd range 1", "no unit with"),
        ("asw Kirov with Kidd", "Kirov is not a submarine unit"),
    ]:
        assert cause in refusal(fleet, line), line


def test_a_name_that_two_counters_share_needs_its_nation_or_type(host):
    assert "could be" in refusal(table(host), "add F16")


def test_a_copy_is_numbered_after_those_there_are(host):
    assert list(added(host, "sixth-fleet", "F14, F14, F14").match.state.units) == [
        "F14",
        "F14-2",
        "F14-3",
    ]


def test_a_name_whose_units_are_all_lost_means_the_first(host):
    game = say(added(host, "sixth-fleet", "Kidd, Kidd"), "sink Kidd-2", "sink Kidd")
    assert "Kidd is sunk" in refusal(game, "damage Kidd")


def test_an_aircraft_put_on_a_carrier_leaves_its_base_and_a_ship_has_none(fleet):
    say(fleet, "add Naples", "set A6 at Naples", "set A6 on Nimtz")
    units = fleet.match.state.units
    assert [(units[id].carrier, units[id].base) for id in ("A6", "Kidd")] == [("Nimtz", 0), ("", 0)]


def test_a_typed_unit_has_both_sides_alike_only_in_values_that_have_two(host):
    game = added(host, "sixth-fleet", "JP Kongo DDG defense 5 ssm 8 ssm-range 2")
    row = game.match.state.units["Kongo"].counter.row
    assert (row["damaged_ssm"], "damaged_ssm_range" in row) == ("8", False)


def test_only_a_base_that_has_been_drawn_on_is_listed_as_one(fleet):
    say(fleet, "add Naples", "spend Naples ap", "spend Kidd ssm")
    [listing] = fleet.match.game.position(fleet.match.state).listings
    assert [row[0] for row in listing.rows] == ["Naples"]


def test_a_scenario_brings_the_bases_of_its_nations_only(host):
    boxes = table(host, "sixth-fleet/4").match.state.boxes
    assert "Naples" in boxes and "Toulon" not in boxes


def test_10_2_an_escort_that_is_no_fighter_only_joins_the_flight(fleet):
    say(fleet, "add EA6", "bomb Kirov with A6 escort F14 EA6")
    assert saw(fleet, "TargetsNamed")[0].points == {"Kirov": 50}


def test_10_5_bombers_pass_over_the_ships_that_the_order_names(fleet):
    say(fleet, "add Slava", "set Slava area-aa 7", "bomb Kirov with A6 over Slava")
    assert ("Slava", 7) in [
        (share.unit, share.points) for share in saw(fleet, "Totalled")[0].shares
    ]


def test_20_8_a_bare_extended_is_for_the_whole_flight_and_is_no_way_of_firing(host):
    game = say(added(host, "third-fleet", "A-6, Gremy"), "bomb Gremy with A-6 extended")
    assert saw(game, "TargetsNamed")[0].points == {"Gremy": 45}


@pytest.fixture
def force(host):
    return added(host, "spruance-leader", "Leyte Gulf, Scott, Kinsley, Skids on Scott")


def test_what_a_line_of_the_log_cannot_be(force):
    for line, cause in [
        ("so -991", "-991"),
        ("add Sprayer on Kinsley", "Kinsley"),
        ("attack Udaloy with Skids gun range 1 level 1", "Skids has no gun"),
    ]:
        assert cause in refusal(force, line), line


def test_a_card_of_your_own_has_a_name_of_at_most_20_letters(force):
    assert "x" * 20 in rows(say(force, f"add ship {'x' * 21}"), "us")


def test_a_refill_with_no_count_is_of_one_round(force):
    assert say(force, "refill Scott Harpoon").match.state.rounds("Scott", "RGM-84") == 1


def test_check_gives_the_odds_of_an_attack_unless_it_has_a_modifier(fleet):
    def odds(more):
        return "%" in str(fleet.check("us", f"bomb Kirov with A6{more}"))

    assert (odds(""), odds(" modifier 1")) == (True, False)


def test_10_4_the_stack_is_in_the_order_typed(fleet):
    say(fleet, "add Lisa", "ssm Kirov with Kidd range 1 stack Lisa Kirov")
    close = {share.unit for share in saw(fleet, "Totalled")[0].shares if share.what == "Close"}
    assert close == {"Kirov"}


def test_10_8_the_odds_of_an_air_combat_are_by_steps_lost(host):
    game = added(host, "sixth-fleet", "F14, SO M23")
    reading = str(game.check("us", "intercept M23 with F14"))
    assert "no loss" in reading and "1 step lost" in reading


def test_a_counter_of_your_own_may_have_the_name_of_a_base(host):
    game = added(host, "sixth-fleet", "SO Tartus DD defense 3 boxes ssm 2")
    assert crossed(say(game, "spend Tartus ssm"), "soviet") == {"Tartus": {"SSM": 1}}


def test_a_copy_takes_no_number_that_a_unit_has(host):
    game = added(host, "sixth-fleet", "JP F14-2 DD defense 3, F14, F14")
    assert list(game.match.state.units) == ["F14-2", "F14", "F14-3"]


def test_a_track_has_at_most_200_boxes(fleet):
    assert "at most 200" in refusal(fleet, "set Kidd boxes ssm 201")
