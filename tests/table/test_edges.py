"""The orders of a table game, at their limits."""

import pytest

from tests.table.support import added, crossed, modifiers, refusal, rows, saw, say


@pytest.fixture
def fleet(host):
    return added(host, "sixth-fleet", "Kidd, Drum, A6, F18, Kirov, Sumy")


@pytest.fixture
def force(host):
    return added(host, "spruance-leader", "Leyte Gulf, Scott")


def test_what_a_fleet_attack_cannot_have(fleet):
    for line, cause in [
        ("ssm Kirov with Kidd Drum range 1", "not of one kind"),
        ("ssm Sumy with Kidd range 1", "not a surface unit"),
        ("ssm Kirov", "the attackers are missing"),
        ("ssm Kirov with Kidd range 1 modifier -21", "-21"),
        ("set Kidd traits 1", "traits"),
        ("set Kirov boxes ssm2 2 ssm2-value 8", "need `ssm2-value` and `ssm2-range`"),
    ]:
        assert cause in refusal(fleet, line)


def test_10_2_an_attack_unit_that_escorts_a_strike_drops_nothing(fleet):
    say(fleet, "bomb Kirov with A6 escort F18")
    assert saw(fleet, "TargetsNamed")[0].points == {"Kirov": 50}


def test_fewer_boxes_leave_no_more_crossed_off_than_there_are(fleet):
    say(fleet, "spend Kidd ssm", "set Kidd boxes ssm 0", "set Kidd boxes ssm 2")
    assert crossed(fleet, "us") == {}


def test_a_roll_s_purpose_may_have_the_word_for_in_it(fleet):
    say(fleet, "roll d6 for the search for Kirov")
    assert saw(fleet, "Rolled")[0].purpose == "the search for Kirov"


def test_a_ship_keeps_a_name_of_several_words_when_its_kind_is_given(force):
    assert "John Rodgers" in rows(say(force, "add ship John Rodgers"), "us")


def test_ordnance_that_was_all_spent_and_loaded_again_can_be_unloaded(force):
    say(force, "refill Scott 2 Harpoon", "spend Scott 2 Harpoon", "refill Scott Harpoon", "undo")
    assert force.match.state.rounds("Scott", "RGM-84") == 0


def test_what_an_enemy_s_attack_cannot_have(force):
    for line, cause in [
        ("attack Scott with Udaloy range 2 level 1 modifier -21", "-21"),
        ("attack Scott Scott Scott with Backfire range 2 hits 1", "has 2 attacks"),
        ("so +991", "the limit is 990"),
    ]:
        assert cause in refusal(force, line)


def test_4_1_6_protected_is_only_for_the_ships_that_it_names(force):
    say(force, "attack Scott Leyte Gulf Scott with Backfire range 3 protected Scott")
    state, found = force.match.state, saw(force, "Rolled")
    assert [sum(m.value for m in roll.modifiers) for roll in found[:2]] == [
        -state.level("Scott").md - 1,
        -state.level("Leyte Gulf").md,
    ]


def test_11_1_an_undamaged_site_may_be_said_to_have_damage_0(host):
    game = added(host, "third-fleet", "A-6")
    say(game, "bomb base Lenino port with A-6 close-aa 8 damage 0")
    assert saw(game, "Totalled")[0].total == 8


def test_a_base_of_your_own_needs_a_short_name_and_its_close_aa(fleet):
    assert "at most 20 letters" in refusal(fleet, f"bomb base {'x' * 21} with A6 close-aa 1")
    assert "Close AA of Danang" in refusal(fleet, "ssm base Danang with Kidd range 1")
    assert saw(say(fleet, f"bomb base {'x' * 20} with A6 close-aa 1"), "AttackDeclared")


def test_6_2_a_submarine_in_the_stack_is_not_in_its_task_force(fleet):
    say(fleet, "torpedo Kirov with Drum stack Kirov Sumy tf")
    assert modifiers(fleet) == {"Task Force": 2}


def test_a_ship_can_be_mended_of_all_its_hull_hits_and_no_more(force):
    say(force, "damage Scott", "damage Scott -1")
    assert "only 0 hull hits" in refusal(force, "damage Scott -1")


def test_a_count_of_one_may_follow_its_weapon(force):
    assert say(force, "refill Scott Harpoon 1").match.state.rounds("Scott", "RGM-84") == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ssm Kirov, Skory with Kidd range 1", "several targets need their points"),
        ("ssm Kirov with Kidd range 1 stack", "missing"),
        ("ssm Kirov with Kidd Kidd range 1", "Kidd is named twice"),
        ("ssm base Danang Kirov with Kidd range 1 close-aa 1", "Kirov"),
    ],
)
def test_a_fleet_attack_that_is_not_whole_is_refused(host, line, cause):
    assert cause in refusal(added(host, "sixth-fleet", "Kidd, Kirov, Skory"), line)


def test_an_order_may_end_in_a_comment(fleet):
    assert crossed(say(fleet, "spend Kidd ssm # at Kirov"), "us") == {"Kidd": {"SSM": 1}}


def test_the_range_of_a_second_missile_is_the_players_business(fleet):
    say(fleet, "set Kidd boxes ssm2 2 ssm2-value 5 ssm2-range 2")
    say(fleet, "ssm Kirov with Kidd second range 9")
    assert saw(fleet, "TargetsNamed")[0].points == {"Kirov": 5}


def test_a_game_with_no_campaign_starts_with_no_so(force):
    assert force.match.state.so == 0


def test_11_1_a_site_is_undamaged_unless_the_order_says(host):
    game = say(added(host, "third-fleet", "A-6"), "bomb base Lenino port with A-6 close-aa 8")
    assert saw(game, "Totalled")[0].total == 8


def test_10_2_an_interceptor_that_escorts_a_strike_drops_nothing(fleet):
    say(fleet, "add US F16", "bomb Kirov with A6 escort F16")
    assert saw(fleet, "TargetsNamed")[0].points == {"Kirov": 50}


def test_a_count_of_boxes_stands_before_every_kind_or_after_every_kind(fleet):
    assert "no 2 boxes" in refusal(fleet, "spend Kidd ssm 1 2 asw")
