"""10.8 on a table."""

from contextlib import suppress
from random import Random

import pytest

from pbem.core.errors import OrdersRefused
from tests.table.support import added, crossed, modifiers, refusal, rolls, saw, say, table


def totals(game):
    return [event.total for event in saw(game, "Totalled")]


def hurt(game):
    units = game.match.state.units.values()
    return {unit.id: unit.gone or "damaged" for unit in units if unit.gone or unit.damaged}


def home(game):
    return [id for event in saw(game, "SentHome") for id in event.units]


def test_sixth_fleet_10_8_the_example(host):
    game = added(host, "sixth-fleet", "F14, F14, SO M23, SO M23, SO T16 ATK, SO T16 ATK", [3, 1, 6])
    say(game, "intercept M23 M23-2 with F14 F14-2")
    assert (totals(game), rolls(game)[1]) == ([12, 18], (1, "Air-to-Air Interception 1-2"))
    assert (hurt(game), home(game)) == ({"M23": "damaged", "M23-2": "damaged"}, ["M23", "M23-2"])
    say(game, "bounce T16 T16-2 with F14")
    assert (totals(game)[2:], rolls(game)[2]) == ([9, 2], (6, "Air-to-Air CAP/Bounce 3-1"))
    assert (hurt(game)["T16"], hurt(game)["T16-2"]) == ("destroyed", "destroyed")
    report = game.papers.report("us")
    assert "attacker in the interception" in game.papers.log()
    assert "bounce of T16 and T16-2" in report
    assert "Returning to base: F14." in report
    assert "never undone" in refusal(game, "undo")
    assert game.verify().ok


def test_the_order_says_who_takes_the_losses(host):
    game = added(host, "sixth-fleet", "F14, F14, SO M23, SO M23", [3, 1])
    say(game, "intercept M23 M23-2 with F14 F14-2 lose M23-2")
    assert hurt(game) == {"M23-2": "destroyed"}


@pytest.mark.parametrize(
    ("flight", "strength", "spared"),
    [("M23 T26", 7, False), ("T26 bombers M23", 2, True), ("escort T26", 1, False)],
)
def test_sixth_fleet_8_4_only_an_escort_can_hurt_a_patrol(host, flight, strength, spared):
    game = say(added(host, "sixth-fleet", "F14, SO M23, T26", [1]), "set F14 anti-air 1")
    say(game, f"cap {flight} with F14 range 1")
    assert (totals(game), "F14" not in hurt(game)) == ([1, strength], spared)


def test_sixth_fleet_18_4_a_flight_that_turns_back_loses_its_ordnance(host):
    game = added(host, "sixth-fleet", "Nimtz, A6 on Nimtz, SO M23", [2, 2])
    say(game, "cap A6 with M23 range 2")  # 3-1, and a 2 is "0/1r"
    assert (hurt(game), home(game)) == ({"A6": "damaged"}, ["A6"])
    assert crossed(game, "us") == {"Nimtz": {"ORD": 1}}
    say(game, "add A6 on Nimtz", "cap A6-2 with M23 range 2 armed")
    assert crossed(game, "us") == {"Nimtz": {"ORD": 1}}


def test_sixth_fleet_8_2_a_carriers_patrol_weakens_with_range(host):
    game = added(host, "sixth-fleet", "Nimtz, F14 on Nimtz, T26, T26")
    say(game, "cap T26 with F14 range 1", "cap T26-2 with F14 range 4")
    assert totals(game)[0] == 9 > totals(game)[2]


def test_third_fleet_10_8_the_example(host):
    game = added(host, "third-fleet", "F-14A, F-14A, Su-24, Tu-16D, Il-38", [3, 7, 9])
    say(game, "intercept Su-24 with F-14A F-14A-2")
    assert (totals(game), rolls(game)[1]) == ([4, 18], (7, "Air-to-Air Interception 1-5"))
    assert (hurt(game), home(game)) == ({"Su-24": "damaged"}, ["Su-24"])
    say(game, "bounce Tu-16D Il-38 with F-14A F-14A-2 lose Il-38")
    assert hurt(game) == {"Su-24": "damaged", "Il-38": "destroyed", "Tu-16D": "damaged"}
    assert game.verify().ok


def test_third_fleet_10_8_a_flight_with_no_anti_air_is_destroyed_unless_supported(host):
    game = added(host, "third-fleet", "F-14A, Tu-16D, Il-38, Su-24")
    say(game, "cap Tu-16D with F-14A range 2")
    assert (hurt(game), rolls(game)) == ({"Tu-16D": "destroyed"}, [])
    say(game, "cap Il-38 with F-14A range 2 support Su-24 support-range 3 modifier -1")
    assert (totals(game), modifiers(game)) == ([9, 4], {"as ordered": -1})


def test_third_fleet_10_8_cap_against_a_stealth_attack(host):
    game = say(added(host, "third-fleet", "F-117, A-6"), "add SO Foxhound INT anti-air 10")
    assert "one stealth unit" in refusal(game, "cap A-6 with Foxhound range 1 stealth")
    helped = "cap F-117 with Foxhound range 1 stealth support A-6 support-range 1"
    assert "no CAP supports" in refusal(game, helped)
    say(game, "cap F-117 with Foxhound range 1 stealth")
    assert (rolls(game)[0][1], modifiers(game)) == ("Air-to-Air Stealth", {"Anti-Air 10": 1})


@pytest.mark.parametrize(
    ("title", "units", "line", "strength"),
    [
        ("sixth-fleet", "F14, SO M23", "cap F14 with M23 range 1 extended", 4),
        ("third-fleet", "F-14A, Su-27", "cap F-14A with Su-27 range 1 extended", 4),
        ("third-fleet", "F-14A, Su-27", "cap F-14A with Su-27 range 1 fighter-bombers", 4),
        (
            "third-fleet",
            "F-14A, F-14A, Su-27",
            "cap F-14A escort F-14A-2 extended F-14A with Su-27 range 1",
            13,
        ),
        (
            "third-fleet",
            "F-14A, F-14A, Su-27",
            "cap F-14A bombers F-14A-2 with Su-27 range 1 fighter-bombers",
            5,
        ),
    ],
)
def test_extended_range_and_the_mixed_role_halve_anti_air(host, title, units, line, strength):
    assert totals(say(added(host, title, units), line))[1] == strength  # 20.8; 10.2 and 20.1


@pytest.mark.parametrize(("options", "strength"), [((), 4), (("advanced",), 2)])
def test_third_fleet_15_1_the_advanced_games_nights_are_dark(host, options, strength):
    game = table(host, "third-fleet", options=options)
    say(game, "add F-14A", "add Su-24", "next turn")
    say(game, "next turn", "cap Su-24 with F-14A range 1")
    assert totals(game) == [9, strength]


def test_check_gives_the_odds_of_an_air_combat(host):
    game = added(host, "sixth-fleet", "F14, T26")
    text = " ".join(str(game.check("us", "bounce T26 with F14")).split())
    assert "odds on F14: no loss 1/1 (100%), returns to base 1/1 (100%)" in text  # 7.2
    assert "odds on T26:" in text
    game = added(host, "third-fleet", "F-14A, Il-38")
    text = " ".join(str(game.check("allied", "cap Il-38 with F-14A range 1")).split())
    assert "odds on Il-38: 2 steps lost 1/1 (100%), returns to base 0/1" in text  # 10.8


@pytest.mark.parametrize(("more", "given"), [("", True), ("F-14A-4", False)])
def test_check_gives_the_odds_of_a_bounce_by_up_to_three_units(host, more, given):
    game = added(host, "third-fleet", "F-14A, F-14A, F-14A, F-14A, Il-38")
    checked = game.check("allied", f"bounce Il-38 with F-14A F-14A-2 F-14A-3 {more}")
    assert ("odds on Il-38" in " ".join(str(checked).split())) == given


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cap Su-24 with F-14A", "range is missing"),
        ("cap Su-24 with F-14A range 5", "range cannot be 5"),
        ("intercept with F-14A", "aircraft under attack are missing"),
        ("cap F-14A with Su-24 range 1", "needs an INT"),
        ("cap Gremy with F-14A range 1", "not an air unit"),
        ("cap Su-24 with F-14A range 1 support Il-38", "support-range"),
        ("intercept Su-24 with Il-38", "wrong side"),
        ("intercept Su-24", "attackers are missing"),
        ("bounce Su-24 with F-14A lose Il-38", "not in this combat"),
    ],
)
def test_an_impossible_air_combat_is_refused_with_its_cause(host, line, cause):
    assert cause in refusal(added(host, "third-fleet", "F-14A, Su-24, Il-38, Gremy"), line)


@pytest.mark.parametrize("scenario", ["sixth-fleet/5", "third-fleet/6"])
def test_any_air_combat_is_refused_or_verifies(host, scenario):
    rng, game = Random(scenario), table(host, scenario, seed=1)
    clauses = ["bombers", "escort", "extended", "lose", "support-range 2 support", "armed lose"]
    for _ in range(80):
        planes = [u for u in game.match.state.units.values() if u.kind == "air" and not u.gone]
        side = rng.choice(game.match.created.sides)
        own, foes = ([u.id for u in planes if (u.side == side) == ours] for ours in (True, False))
        if min(len(own), len(foes)) < 3:
            break
        kind = rng.choice(["intercept", "bounce", "cap", "cap"])
        line = [kind, *rng.sample(foes, rng.randint(1, 3)), "with", *rng.sample(own, 2)]
        line += [f"range {rng.randint(1, 4)}"] * (kind == "cap")
        line += [rng.choice(clauses), rng.choice(foes)] * (rng.random() < 0.4)
        with suppress(OrdersRefused):
            say(game, " ".join(line))
    assert len(saw(game, "Entered")) > 4
    assert game.papers.log() and game.papers.status() and game.papers.roster(side)
    assert say(game, "resign").verify().ok


def test_check_gives_the_odds_of_an_interception_by_any_number(host):
    game = added(host, "third-fleet", "F-14A, F-14A, F-14A, F-14A, Su-27")
    assert "odds on" in game.check(
        "allied", "intercept at Su-27 with F-14A F-14A-2 F-14A-3 F-14A-4"
    )


def test_a_modifier_is_for_the_combat_roll_and_not_for_the_choice_of_attacker(host):
    game = added(host, "sixth-fleet", "F14, SO M23", [2, 2])
    say(game, "intercept M23 with F14 modifier 1")
    assert [(roll.purpose, roll.total) for roll in saw(game, "Rolled")] == [
        ("attacker in the interception", 2),
        ("interception", 3),
    ]


@pytest.mark.parametrize(("range", "help"), [(0, 9), (1, 9), (2, 4), (4, 1)])
def test_third_fleet_8_2_and_10_8_a_carriers_support_weakens_with_its_own_range(host, range, help):
    game = added(host, "third-fleet", "F-14A, Svdsk, Su-27B on Svdsk, Su-27")
    say(game, f"cap Su-27 with F-14A range 3 support Su-27B support-range {range}")
    assert totals(game) == [9, 9 + help]


def test_third_fleet_10_8_support_comes_from_the_flights_side(host):
    game = added(host, "third-fleet", "F-14A, F-15C, Su-24")
    assert "wrong side" in refusal(
        game, "cap Su-24 with F-14A range 1 support F-15C support-range 1"
    )


@pytest.mark.parametrize(("plane", "strength"), [("EA6", 2), ("US P3", 4)])
def test_sixth_fleet_20_8_extended_range_is_for_int_atk_and_ew(host, plane, strength):
    game = added(host, "sixth-fleet", f"{plane} anti-air 4, SO M23")
    assert totals(say(game, f"cap {plane.split()[-1]} with M23 range 1 extended"))[1] == strength


def test_sixth_fleet_8_4_an_escort_that_cannot_be_an_interceptor_does_not_hurt_a_patrol(host):
    game = say(added(host, "sixth-fleet", "F14, T95", [1]), "set F14 anti-air 1")
    assert "F14" not in hurt(say(game, "cap escort T95 with F14 range 1"))


def test_an_air_combat_sees_the_losses_of_the_line_before(host):
    game = added(host, "third-fleet", "F-14A, F-14A, Su-24", [3, 7, 3, 7])
    say(game, *["intercept Su-24 with F-14A F-14A-2"] * 2)  # the example of 10.8: one step lost
    assert totals(game)[2] < totals(game)[0] and hurt(game) == {"Su-24": "destroyed"}
