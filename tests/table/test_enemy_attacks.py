"""Spruance Leader's enemy attacks, on a table."""

import pytest

from tests.table.support import added, crossed, modifiers, refusal, rolls, saw, say

FORCE = "Leyte Gulf, Underwood, Scott, Skids on Scott"


def force(host, *dice):
    return added(host, "spruance-leader", FORCE, dice)


def hits(game):
    return [(event.ship, event.hits, event.face) for event in saw(game, "HitsTaken")]


def test_6_2_4_5_the_example_of_an_enemy_attack(host):
    game = say(force(host, 10, 3, 9), "attack Underwood with Admiral Tributs range 4 level 1")
    assert [total for total, _ in rolls(game)] == [10, 4, 10]
    assert "Underwood takes 2 hits: draw a damage counter for each, missile side." in " ".join(
        game.papers.report("us").split()
    )
    assert game.verify().ok


def test_6_2_4_6_the_example_of_a_carriers_aircraft(host):
    game = say(force(host, 2, 5), "attack Leyte Gulf Leyte Gulf with YAK-38 range 3")
    assert ([total for total, _ in rolls(game)], hits(game)) == (
        [0, 3],
        [("Leyte Gulf", 0, "missile")],
    )


def test_7_the_example_of_an_air_raid(host):
    game = added(host, "spruance-leader", "Leyte Gulf, Spruance, John Rodgers", [4, 8, 6])
    say(game, "attack Spruance, John Rodgers, John Rodgers with Backfire range 4 shield Leyte Gulf")
    assert [total for total, _ in rolls(game)] == [2, 6, 4]
    assert hits(game) == [("Spruance", 0, "missile"), ("John Rodgers", 1, "missile")]


def test_7_1_2_a_low_die_costs_the_squadron_a_step(host):
    game = say(force(host, 1), "attack Scott with Backfire range 3 hits 1")
    assert [(e.target, e.destroyed) for e in saw(game, "Struck")] == [("Backfire", True)]


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        ("", {}),
        ("shield Leyte Gulf", {"Missile Shield": -2}),
        ("protected Scott and Underwood", {"MD": -1}),
        ("protected Scott", {}),
        ("protected modifier -3", {"MD": -1, "conditions": -3}),
    ],
)
def test_2_2_1_and_4_1_6_defenses_count_only_when_named(host, clauses, expected):
    game = say(force(host), f"attack Underwood with Udaloy 1 missile range 4 level 0 {clauses}")
    assert (len(rolls(game)), modifiers(game)) == (1, expected)


def test_7_2_3_2_a_squadrons_hits_and_losses_add_up(host):
    game = say(force(host, 10, 10, 1), "attack Scott and Scott Underwood with Backfire range 3")
    assert hits(game) == [("Scott", 4, "missile"), ("Underwood", 0, "missile")]
    say(game, "attack Scott with Backfire missile range 6 modifier 2")
    assert modifiers(game)["conditions"] == 2
    assert (saw(game, "Struck")[0].hits, saw(game, "Struck")[0].destroyed) == (1, False)


def test_6_2_4_5_the_weapon_and_the_count_come_in_either_order(host):
    game = say(force(host), "attack Scott with K-43 10 missiles range 2 level 3")
    say(game, "attack Scott with K-43 torpedoes 2 range 4 level 0")
    fired = [(event.weapon, event.rounds) for event in saw(game, "EnemyFired")]
    assert fired == [("missile", 10), ("torpedo", 2)]


def test_4_1_10_a_nixie_is_spent_only_when_named(host):
    game = say(force(host, 5, 10), "load Scott Nixie")
    say(game, "attack Scott with K-387 range 2 level 2")  # the 8 of the long example
    assert (rolls(game)[0][0], crossed(game, "us")) == (8, {})
    say(game, "attack Scott with K-387 range 2 level 2 nixie")
    assert hits(game) == [("Scott", 1, "torpedo"), ("Scott", 0, "torpedo")]
    assert crossed(game, "us") == {"Scott": {"Nixie": 1}}
    assert "0 Nixie left" in refusal(game, "attack Scott with K-387 range 2 level 2 nixie")


def test_6_2_4_5_a_gun_uses_the_torpedo_side_and_one_hit_downs_a_helicopter(host):
    game = say(force(host, 10, 10), "attack Scott with Udaloy gun range 1 level 0")
    say(game, "attack Skids with Udaloy 1 missile range 2 level 1")
    assert (hits(game), crossed(game, "us")) == (
        [("Scott", 1, "torpedo")],
        {"Skids": {"shot down": True}},
    )


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("Scott", "`with` and the attacker"),
        ("Scott with Udaloy level 1", "range is missing"),
        ("Scott with Udaloy range 2", "level is missing"),
        ("Scott with Udaloy range 7 level 1", "range cannot be 7"),
        ("Scott with Udaloy range 2 level 4", "level cannot be 4"),
        ("Scott with Udaloy gun 2 range 1 level 1", "a gun rolls one die"),
        ("Scott with Truett range 2 level 1", "[hits N] [DEFENSES] [modifier N]`\n"),
        ("Scott with Udaloy range 6 level 1", "name the weapon"),
        ("Scott with Udaloy torpedo range 1 level 1", "has no torpedo"),
        ("Scott with Udaloy 11 missiles range 1 level 1", "the limit is 10"),
        ("Scott with Udaloy range 3 level 1 nixie", "only a torpedo"),
        ("Scott with Udaloy range 3 level 1 shield Underwood", "no Missile Shield"),
        ("Scott Underwood with Udaloy range 3 level 1", "attacks one unit"),
        ("Scott Scott Scott with YAK-38 range 3", "has 2 attacks"),
        ("Skids with YAK-38 range 3", "take no part"),
        ("Scott with Udaloy range 0 level 1", "range cannot be 0"),
        ("Scott with Udaloy range 3 level 1 hits 1", "make no difference"),
        ("Leyte Gulf with Udaloy range 3 level 1 shield Leyte Gulf protected", "only a Screening"),
        ("Skids with K-387 torpedo range 1 level 1", "no torpedo to fire at Skids"),
        ("Scott with Backfire range 3 hits 2", "destroyed already"),
        ("Scott Scott with YAK-38 range 3 hits 1", "has 1 attacks"),
        ("Scott with Backfire 2 range 3", "one missile at each"),
        ("Scott with Backfire gun range 3", "one missile at each"),
        ("Scott with Backfire range 3 nixie", "one missile at each"),
        ("Scott with Backfire range 3 level 1", "one missile at each"),
        ("Scot with Udaloy range 3 level 1", "did you mean Scott"),
    ],
)
def test_an_impossible_enemy_attack_is_refused_with_its_cause(host, order, cause):
    assert cause in refusal(force(host), f"attack {order}") + "\n"


def test_6_2_4_5_a_gun_may_be_given_its_one_die(host):
    assert len(rolls(say(force(host), "attack Scott with Udaloy gun 1 range 1 level 0"))) == 1


def test_7_2_3_2_a_squadron_may_attack_every_ship_and_lose_nothing(host):
    game = say(added(host, "spruance-leader", "Scott", [10]), "attack Scott with Backfire range 3")
    assert (len(hits(game)), saw(game, "Struck")) == (1, [])


def test_7_1_2_a_squadron_has_only_two_steps_to_lose(host):
    game = say(force(host, 1, 1, 1), "attack Scott Scott Scott with Backfire range 3")
    assert [(e.hits, e.destroyed) for e in saw(game, "Struck")] == [(2, True)]
