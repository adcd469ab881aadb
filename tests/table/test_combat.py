"""What an order tells the combat shortcut in place of the map."""

from random import Random

import pytest

from pbem.core.errors import OrdersRefused
from tests.table.support import added, crossed, modifiers, refusal, rolls, saw, say, table


def test_sixth_fleet_10_5_the_example_of_bombing(host):
    wing = "Nimtz, F18 on Nimtz, F18 on Nimtz, A6 on Nimtz"
    game = added(host, "sixth-fleet", f"{wing}, Lazo, Kulkv, Kirov, Minsk", [5, 6, 3])
    say(game, "bomb Minsk 90, Lazo 60 with F18 F18-2 A6 stack Lazo Kulkv Kirov Minsk tf")
    assert saw(game, "Totalled")[0].total == 23
    assert rolls(game) == [(7, "Defense 21-27"), (0, "Attack 90+"), (-3, "Attack 28-35")]
    assert {e.unit[:3] for e in saw(game, "Damaged")} == {"F18", "Min", "Laz"}
    assert crossed(game, "us") == {"Nimtz": {"ORD": 1}}
    say(game, "bomb Kirov with A6 armed")  # 18.4: in the same segment
    assert crossed(game, "us") == {"Nimtz": {"ORD": 1}}


@pytest.mark.parametrize(
    ("clauses", "defense", "expected"),
    [
        ("range 9", 11, {"no friendly ship adjacent": -2}),  # the range is the players' business
        ("range 1", 11, {}),
        ("range 2 spotted stack Kirov Skory", 15, {}),
        ("range 2 spotted stack Skory Kirov", 13, {}),
        ("range 2 spotted over Skory", 13, {}),
        ("range 1 tf modifier -1", 11, {"Task Force": 2, "as ordered": -1}),
        ("range 1 modifier -1 modifier +3", 11, {"as ordered": 2}),
    ],
)
def test_sixth_fleet_10_4_each_clause_changes_a_missile_attack(host, clauses, defense, expected):
    game = say(added(host, "sixth-fleet", "Kidd, Kirov, Skory"), f"ssm Kirov with Kidd {clauses}")
    assert (saw(game, "Totalled")[0].total, modifiers(game)) == (defense, expected)


def test_sixth_fleet_cap_coordination_and_intensive_fire(host):
    game = added(host, "sixth-fleet", "Voge, F14, Kirov")
    say(game, "set Voge area-aa 0 close-aa 3", "set Kirov ssm 20")
    say(game, "ssm Voge +2 with Kirov intensive range 1 cap F14")
    assert (saw(game, "Totalled")[0].total, modifiers(game)) == (5, {"Tactical Coordination": 2})
    assert saw(game, "TargetsNamed")[0].points == {"Voge": 30}
    assert crossed(game, "soviet") == {"Kirov": {"SSM": 2}}


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        ("range 3", {"no group": -4, "range, with no spotter": -3}),
        (
            "range 3 spotted shadowed coast",
            {"no group": -4, "Tactical Coordination": 2, "coast": -2},
        ),
    ],
)
def test_third_fleet_10_4_each_clause_changes_a_missile_attack(host, clauses, expected):
    game = say(added(host, "third-fleet", "Tdale, Gremy", [2]), f"ssm Gremy with Tdale {clauses}")
    assert modifiers(game) == expected


def test_third_fleet_10_4_the_targeting_die_hides_the_target(host):
    game = added(host, "third-fleet", "Tdale, Tmshk, Gremy", [2])
    say(game, "ssm Gremy with Tdale range 1 stack Tmshk Gremy tg")
    assert list(saw(game, "TargetsNamed")[0].points) == ["Tmshk"]


def test_third_fleet_10_6_and_10_7_the_examples(host):
    game = added(host, "third-fleet", "A-6, Tmshk, Gremy, Phila, Albts", [6, 0, 7, 9])
    say(game, "bomb Gremy with A-6 stack Tmshk Gremy tg", "asw Albts with Phila shadowed")
    assert rolls(game) == [(6, "Defense 19-24"), (0, ""), (2, "Attack 42-52"), (11, "Attack 7-9")]
    assert [e.units for e in saw(game, "Lost")] == [("Gremy",), ("Albts",)]


@pytest.mark.parametrize("scenario", ["sixth-fleet/4", "third-fleet/2", "third-fleet/6"])
def test_any_attack_is_refused_or_verifies(host, scenario):
    rng, game = Random(scenario), table(host, scenario, seed=1)
    words = "tf tg spotted shadowed detected docked deep fjord coast armed intensive second double"
    words += " guns grouped"
    accepted = 0
    for _ in range(400):
        units = [unit for unit in game.match.state.units.values() if not unit.gone]
        first = rng.choice(units)
        friends = [u.id for u in units if (u.side, u.kind) == (first.side, first.kind)]
        foes = [u.id for u in units if u.side != first.side]
        kind = rng.choice(["ssm", "torpedo", "bomb", "asw", "gunnery", "close"])
        line = [kind, rng.choice(foes), "with", first.id]
        line += ["range", str(rng.randint(1, 5))] * (kind == "ssm")
        for clause in ("stack", "over", "cap", "escort", "flag", "flag"):
            if rng.random() < 0.15:
                pool = {"flag": words.split(), "escort": friends}.get(clause, foes)
                line += [clause] * (clause != "flag") + [rng.choice(pool)]
        try:
            say(game, " ".join(line))
        except OrdersRefused:
            continue
        accepted += 1
    assert accepted > 10
    assert game.papers.log()
    assert say(game, "resign").verify().ok


def test_check_gives_the_odds(host):
    """With no defense, 8 points need a 2 to damage Defense 3 and a 4 to sink it."""
    game = say(added(host, "sixth-fleet", "Kidd, Skory"), "set Skory area-aa 0 close-aa 0")
    odds = game.check("us", "ssm Skory with Kidd range 1")
    assert "damaged 1/3" in odds
    assert "sunk 1/2" in odds
    game = added(host, "third-fleet", "Tdale, Gremy")
    assert "odds on Gremy" in game.check("allied", "ssm Gremy with Tdale range 1")


def test_a_ruling_modifies_an_attack_roll(host):
    game = say(added(host, "sixth-fleet", "Kidd, Skory", [1]), "set Skory area-aa 0 close-aa 0")
    say(game, "ssm Skory with Kidd range 1", "spend Kidd asw")
    game.rule("modify roll 1 +3 because coordination was forgotten", mail=False)
    assert (crossed(game, "soviet"), crossed(game, "us")) == (
        {"Skory": {"sunk": True}},
        {"Kidd": {"SSM": 1, "ASW": 1}},
    )
    assert game.verify().ok


def test_spruance_leader_helicopters_guns_and_aircraft(host):
    game = added(host, "spruance-leader", "Scott, Skids on Scott", [10, 10, 10])
    say(game, "load Skids 2 Mk 46", "load Scott 4 SM-1s")
    say(game, "attack K-387 with Skids Mk-46 range 0 level 1 modifier -1")
    assert modifiers(game).items() >= {("detection level", 1), ("conditions", -1)}
    assert "range 0" not in modifiers(game)  # 6.2.2: range is for its missiles only
    assert "take no part" in refusal(
        game, "load Skids SM-1", "attack Backfire with Skids SM-1 range 1"
    )
    say(game, "attack Backfire with Scott SM-1 range 3 hits 1")
    say(game, "attack Udaloy with Scott gun range 1 level 1 hits 1")
    assert [e.destroyed for e in saw(game, "Struck")] == [True] * 3
    spent = crossed(game, "us")
    assert (spent["Skids"], spent["Scott"]["SM-1"]) == ({"Mk-46": 1}, 1)
    assert "Skids" not in crossed(say(game, "next mission"), "us")
    assert crossed(say(game, "undo"), "us") == spent
    assert crossed(say(game, "damage Scott 3"), "us")["Skids"] == {"Mk-46": 1, "lost": True}
    assert game.verify().ok


def test_third_fleet_10_6_a_port_covers_its_docked_ships(host):
    game = say(added(host, "third-fleet", "A-6, Gremy"), "set Gremy area-aa 0 close-aa 2")
    assert "add `close-aa N`" in refusal(game, "bomb Gremy with A-6 docked")
    say(game, "bomb Gremy with A-6 docked close-aa 7")
    assert (saw(game, "Totalled")[0].total, modifiers(game)["docked"]) == (9, 6)


@pytest.mark.parametrize(
    ("die", "targets"),
    [(0, ["Gremy"]), (5, ["Gremy", "Tdale"]), (6, ["Tdale", "Gremy"]), (9, ["Tdale"])],
)
def test_third_fleet_20_3_who_fires_in_close_combat(host, die, targets):
    game = added(host, "third-fleet", "Tdale, Gremy", [die, 9, 0, 9, 0])
    say(game, "set Tdale defense 30", "set Gremy defense 30", "close Gremy with Tdale modifier 1")
    attacks = [roll for roll in saw(game, "Rolled") if roll.table.startswith("Attack")]
    assert [roll.purpose for roll in attacks] == [f"Close Combat on {id}" for id in targets]
    ordered = [any(m.reason == "as ordered" for m in roll.modifiers) for roll in attacks]
    assert ordered == [id == "Gremy" for id in targets]
    assert crossed(game, "allied").get("Tdale", {}).get("SSM") == (1 if die < 9 else None)
    assert crossed(game, "soviet").get("Gremy", {}).get("SSM") == (1 if die else None)
    assert saw(game, "Rolled")[0].purpose == "Close Combat with Gremy"


def test_third_fleet_20_3_guns_alone_and_an_attacking_group(host):
    game = added(host, "third-fleet", "Tdale, Prctn, Gremy", [0, 9, 0, 9])
    say(
        game,
        "set Tdale close-combat 10 ssm 8",
        "set Gremy defense 30",
        "close Gremy with Tdale guns",
    )
    assert (saw(game, "AttackDeclared")[0].shares[0].points, crossed(game, "allied")) == (2, {})
    assert "`grouped` is for" in refusal(game, "close Gremy with Tdale grouped")
    say(game, "close Gremy with Tdale Prctn grouped")
    reply = next(r for r in saw(game, "Rolled") if r.purpose == "defense of Tdale and Prctn")
    assert not reply.modifiers  # 6.2: -4 for ships in no group


def test_sixth_fleet_18_4_armed_means_that_the_strike_is_paid_for(host):
    game = say(added(host, "sixth-fleet", "Nimtz, A6 on Nimtz, Kirov"), "bomb Kirov with A6 armed")
    assert "Nimtz" not in crossed(game, "us")


def test_sixth_fleet_20_8_a_whole_flight_bombs_at_extended_range(host):
    game = added(host, "sixth-fleet", "A6, F18, Kirov, Skory")
    say(game, "bomb Kirov 40 and Skory with A6 and F18 extended")
    assert saw(game, "TargetsNamed")[0].points == {"Kirov": 40, "Skory": 10}


def test_third_fleet_9_2_an_attack_makes_no_roll_for_detection(host):
    game = say(added(host, "third-fleet", "Phila, Zimin", [0]), "asw Zimin with Phila")
    assert [roll.purpose for roll in saw(game, "Rolled")] == ["ASW on Zimin"]


@pytest.mark.parametrize(("clause", "points"), [("", 50 + 50), ("escort F18", 50)])
def test_sixth_fleet_10_2_an_escort_drops_no_bombs(host, clause, points):
    game = added(host, "sixth-fleet", "Nimtz, F18 on Nimtz, A6 on Nimtz, Kirov")
    say(game, f"bomb Kirov with A6 {clause or 'F18'}")
    assert saw(game, "TargetsNamed")[0].points == {"Kirov": points}
