"""Keeping a Fleet roster by hand, and the orders that are refused."""

import pytest

from pbem import Host
from pbem.core.errors import Refused
from pbem.rules.table.fleet import counters
from tests.support import start
from tests.table.support import added, crossed, modifiers, refusal, rows, saw, say, table

UNITS = "Nimtz, Kidd, Voge, A6, F14, F14, F14, Kirov, Skory, Sumy, T26, Naples"


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    """One game serves every refusal, since a refusal changes nothing."""
    with Host(tmp_path_factory.mktemp("home"), create=True) as host:
        yield say(added(host, "sixth-fleet", UNITS), "sink Voge", "spend Kidd ssm")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll d6 for # a comment", "needs its purpose"),
        ("roll 0d6 for x", "1 to 20 dice"),
        ("roll d1 for x", "2 to 100 sides"),
        ("roll d101 for x", "2 to 100 sides"),
        ("roll two dice for x", "cannot read the dice"),
        ("note", "nothing to note"),
        ("hand-in", "no order 'hand-in'"),
        ("next turn now", "now"),
        ("undo spend Kidd", "Kidd"),
        ("undo spend mission twice", "twice"),
        ("add", "the unit is missing"),
        ("add boxes", "no counter boxes"),
        ("add P3", "could be `US P3 RCN` or `SP P3 RCN`"),
        ("add Kirv", "did you mean Kirov"),
        ("add SO Kirv", "did you mean Kirov"),
        ("add Naples", "on the roster already"),
        ("add US " + "x" * 21 + " DD defense 3", "no counter"),
        ("add Kongo DD defense 3", "no counter"),
        ("add US \u91d1\u525b DD defense 3", "\u91d1"),
        ("add A6 on Kirov", "not a ship of the same side"),
        ("add A6 on F14", "not a ship of the same side"),
        ("add A6 at Tartus", "no base Tartus on the rosters"),
        ("add A6 at Nowhere", "no base Nowhere on the rosters"),
        ("set Kidd on Nimtz", "only an air unit"),
        ("set Kidd at Naples", "only an air unit"),
        ("set Kidd", "nothing to set"),
        ("set Kidd ssm 1000", "at most 999"),
        ("set Kidd steps 3", "steps"),
        ("set Kidd steps 0", "steps"),
        ("set Tartus ap 3", "no unit Tartus"),
        ("set Kidd boxes ssm 201", "at most 200"),
        ("set Naples ap 201", "at most 200"),
        ("set Kidd boxes ssm2 2 ssm2-value 8", "need `ssm2-value` and `ssm2-range`"),
        ("set Kidd boxes ssm2 2 ssm2-range 2", "need `ssm2-value` and `ssm2-range`"),
        ("set Kidd torpedo 5", "no longer be a surface unit"),
        ("damage Voge", "Voge is sunk"),
        ("damage F-14Tomcat", "could be F14 or F14-2 or F14-3"),
        ("spend F14 ssm", "F14 has no boxes"),
        ("spend Kidd ssm 0", "from 1"),
        ("spend Kidd 0 ssm", "from 1"),
        ("spend Kidd", "kind of box is missing"),
        ("spend Kidd 2 ssm 2 ssm", "has 3 SSM left, so cannot spend 4"),
        ("refill Kidd 1 ssm 1 ssm", "cannot take on 2"),
        ("refill Kirov", "nothing to refill"),
        ("ssm Kirov", "attackers are missing"),
        ("ssm Nobody with Kidd range 1", "no unit Nobody"),
        ("ssm Kirov with Kidd range 1 cap F14", "wrong side"),
        ("bomb Tartus Kirov with A6", "part of an attack"),
        ("intercept T26 with F14 range 1", "range"),
        ("ssm Sumy with Kidd range 1", "not a surface unit"),
        ("ssm Kirov with Kidd Kidd range 1", "named twice"),
        ("ssm Kirov with Kidd Skory range 1", "wrong side"),
        ("ssm Kirov with Kidd A6 range 1", "not of one kind"),
        ("ssm Kirov Skory with Kidd range 1", "need their points"),
        ("ssm Kirov 4 +2, Skory +2 with Kidd range 1", "at most three"),
        ("ssm Kirov with Kidd range 0", "cannot be 0"),
        ("ssm Kirov with Kidd range 51", "cannot be 51"),
        ("ssm Kirov with Kidd range 1 modifier -21", "from -20"),
        ("ssm Kirov with Kidd range 1 over Skory", "no hex is crossed"),
        ("ssm Kirov with Kidd range 1 stack T26", "out of place"),
        ("bomb base " + "x" * 21 + " with A6 close-aa 1", "at most 20 letters"),
        ("bomb base \u91d1\u525b with A6 close-aa 1", "\u91d1"),
        ("ssm base Nowhere with Kidd range 1", "add `close-aa N`"),
        ("cap T26 with F14 range 0", "cannot be 0"),
        ("intercept T26 with Kidd", "not an air unit"),
    ],
)
def test_sixth_fleet_an_impossible_order_is_refused_with_its_cause(fleet, line, cause):
    assert cause in refusal(fleet, line)


def test_the_roster_has_a_limit(fleet, monkeypatch):
    monkeypatch.setattr(counters, "MOST_UNITS", len(fleet.match.state.units))
    assert "the limit is 11 units" in refusal(fleet, "add Deyo")


def test_odds_are_given_for_no_modifier_and_a_bounce_by_three_at_most(fleet):
    assert "odds on" not in fleet.check("us", "ssm Kirov with Kidd range 1 modifier 1")
    assert "odds on" not in fleet.check("us", "add F14\nbounce T26 with F14 F14-2 F14-3 F14-4")


def test_boxes_are_counted_before_or_after_their_name(host):
    game = added(host, "sixth-fleet", "Kidd boxes ssm2 3 ssm2-value 8 ssm2-range 2, Naples")
    say(game, "spend Kidd ssm 2 and asw aaa 3 # all morning", "spend Kidd 1 ssm2 and 2 asw 1 asw")
    say(game, "refill Kidd 1 aaa 1 aaa", "refill Kidd ssm", "spend naples 30 ap 5 fp")
    say(game, "set Naples boxes ap 20 fp 200", "set Kidd boxes asw 3")
    assert crossed(game, "us") == {
        "Kidd": {"SSM2": 1, "ASW": 3, "AAA": 1, "out of ammo": True},
        "Naples": {"AP": 20, "FP": 5},
    }
    assert [track.boxes for track in rows(game, "us")["Naples"].tracks] == [20, 200]
    assert "BASES DRAWN ON\n  Naples: AP 0/20, FP 195/200" in game.papers.status_text()


def test_sixth_fleet_18_5_a_night_burns_fuel_but_for_the_ships_excepted(host):
    game = say(added(host, "sixth-fleet", "Kidd, Voge"), "next turn", "next turn")
    say(game, "next turn except Voge", "spend Kidd asw 1")
    assert crossed(game, "us") == {"Kidd": {"Fuel": 1, "ASW": 1}}


def test_third_fleet_cruise_missiles_are_refilled_only_by_name(host):
    game = say(added(host, "third-fleet", "Prctn"), "spend Prctn cm ssm", "refill Prctn")
    assert crossed(game, "allied") == {"Prctn": {"CM": 1}}
    assert crossed(say(game, "refill Prctn cm"), "allied") == {}


def test_a_units_kind_and_side_follow_from_what_is_typed(host):
    game = added(
        host, "sixth-fleet", "jp Yushio ssk defense 4, SO Boat X torpedo 9, SO Yak X move 9"
    )
    say(game, "add JP Kongo DD defense 5", "add KP Najin FF defense 2", side="soviet")
    assert {unit.id: (unit.side, unit.kind) for unit in game.match.state.units.values()} == {
        "Yushio": ("us", "submarine"),
        "Boat": ("soviet", "submarine"),
        "Yak": ("soviet", "air"),
        "Kongo": ("us", "surface"),
        "Najin": ("soviet", "surface"),
    }


def test_a_typed_unit_has_two_like_sides_and_a_correction_changes_one(host):
    game = added(host, "sixth-fleet", "US Own DD defense 5 damaged-ssm 3 ssm 999, Kidd ssm 9")
    units = say(game, "damage Own and Kidd").match.state.units
    own, kidd = units["Own"].counter.row, units["Kidd"].counter.row
    assert (own["damaged_defense"], own["damaged_ssm"], units["Own"].gone) == ("5", "3", "")
    assert (kidd["ssm"], kidd["damaged_ssm"], "owner: ssm" in kidd["source"]) == ("9", "4", True)


def test_a_counter_is_named_by_nation_type_or_full_name(host):
    game = added(host, "sixth-fleet", "SP P3, Nimitz CV, US F14 INT, F14 on Nimtz, F14")
    say(game, "destroy F14 F14-3", "set F-14Tomcat anti-air 7", "sink Nimitz")
    assert [event.units for event in saw(game, "Lost")][:2] == [("F14",), ("F14-3",)]
    fates = [unit.gone for unit in game.match.state.units.values()]
    assert fates == ["", "sunk", *["destroyed"] * 3]


def test_an_aircraft_moves_between_a_carrier_and_a_base(host):
    game = added(host, "sixth-fleet", "Nimtz, Naples, A6 on Nimtz, Kirov")
    say(game, "set A6 at Naples", "set A6 bombing 1", "bomb Kirov with A6")
    assert list(crossed(game, "us").keys() - {"A6"}) == ["Naples"]


SCENARIO = """
game = "sixth-fleet"
soviet_name = "Red"
deploy = [
    { side = "US", nation = "US", units = ["Nimtz"] },
    { side = "us", nation = "US", carrier = "Nimtz", units = ["F14"] },
    { side = "us", nation = "US", hex = "1726", units = ["P3"] },
    { side = "pirates", nation = "SO", option = "late", units = ["Kirov"] },
]
"""


def test_a_scenario_gives_its_units_their_carriers_and_bases(host, tmp_path):
    (file := tmp_path / "mine.toml").write_text(SCENARIO, "utf-8")
    state = table(host, file).match.state
    assert list(state.units) == ["Nimtz", "F14", "P3"]
    assert (state.units["F14"].carrier, state.units["P3"].base) == ("Nimtz", 1726)
    assert ("Naples" in state.boxes, "Tartus" in state.boxes) == (True, False)
    assert state.theatre.sides["soviet"] == "Red"
    file.write_text(SCENARIO.replace('option = "late",', ""), "utf-8")
    with pytest.raises(Refused, match="a side 'pirates'"):
        table(host, file)


def test_sixth_fleet_10_5_bombers_cross_ships_and_three_units_can_coordinate(host):
    game = added(host, "sixth-fleet", "A6, Kirov, Skory")
    say(game, "bomb on Skory +3 with A6 over Kirov")
    assert saw(game, "Totalled")[0].total == 2 + 2 + 6
    assert modifiers(game)["Tactical Coordination"] == 3


def test_third_fleet_what_an_attack_cannot_claim(host):
    game = added(host, "third-fleet", "Tdale, Prctn, Gremy, Tmshk, F-117, A-6, Su-27")
    for line, cause in (
        ("ssm Gremy +1 with Tdale range 1", "not counted in units"),
        ("ssm Gremy with Tdale range 1 tg", "not a TG"),
        ("ssm Gremy with Tdale range 1 stack Tmshk tf", "not a TF"),
        ("ssm Gremy with Tdale Prctn range 1 grouped", "makes a Close Combat"),
        ("bomb Gremy with A-6 damage 1", "add `docked`"),
        ("bomb Gremy with A-6 reduced extended", "does not go with"),
        ("bomb base Lenino port airfield with A-6 close-aa 1", "which site"),
        ("cap F-117 A-6 with Su-27 range 1 stealth", "one stealth unit, alone"),
    ):
        assert cause in refusal(game, line)


@pytest.mark.parametrize(("clause", "deep"), [("", None), ("deep", -1)])
def test_third_fleet_19_2_a_target_in_deep_mode(host, clause, deep):
    game = say(added(host, "third-fleet", "Phila, Zimin"), f"asw Zimin with Phila {clause}")
    assert modifiers(game).get("Deep Mode") == deep


def test_third_fleet_10_6_stealth_is_only_against_a_base(host):
    game = say(added(host, "third-fleet", "F-117, Gremy"), "bomb Gremy with F-117")
    assert "stealth" not in modifiers(game)


def test_a_name_may_have_twenty_letters_and_a_counter_one_step_or_two(host):
    name = "x" * 20
    game = added(host, "sixth-fleet", f"US {name} DD defense 3 steps 1, Bobo steps 2, A6")
    units = say(game, f"bomb base {'y' * 20} with A6 close-aa 0").match.state.units
    assert (units[name].steps, units["Bobo"].steps) == (1, 2)


def test_values_may_come_before_the_carrier_or_base(host):
    game = added(host, "sixth-fleet", "Nimtz, Naples, A6 bombing 9 on Nimtz, US P3 asw 9 at Naples")
    units = game.match.state.units
    assert (units["A6"].carrier, units["A6"].base, units["P3"].base) == ("Nimtz", 0, 1726)


def test_a_correction_leaves_a_damaged_unit_damaged(host):
    game = say(added(host, "sixth-fleet", "Kidd"), "damage Kidd", "set Kidd ssm 9")
    assert crossed(game, "us") == {"Kidd": {"damaged": True}}


def test_a_name_that_is_taken_gets_the_next_free_number(host):
    game = added(
        host, "sixth-fleet", "Naples, US Naples DD defense 3, US F14-2 INT move 9, F14, F14"
    )
    assert list(game.match.state.units) == ["Naples-2", "F14-2", "F14", "F14-3"]


def test_a_full_name_is_ambiguous_between_two_copies(host):
    game = added(host, "sixth-fleet", "F14, F14")
    assert "could be F14 or F14-2" in refusal(game, "damage F-14Tomcat")


def test_a_count_belongs_to_one_kind_of_box_only(host):
    game = say(added(host, "sixth-fleet", "Kidd"), "spend Kidd 2 ssm asw")
    assert crossed(game, "us") == {"Kidd": {"SSM": 2, "ASW": 1}}


def test_the_status_leaves_out_untouched_bases_and_the_nameless_airfield(host):
    text = added(host, "sixth-fleet", "Naples, A6, Nimtz, F14 on Nimtz").papers.status_text()
    assert ("BASES DRAWN ON" in text, "airfield" in text, "on Nimtz" in text) == (
        False,
        False,
        True,
    )


@pytest.mark.parametrize("spare", [0, -1])
def test_a_scenario_may_have_as_many_units_as_the_limit(host, tmp_path, monkeypatch, spare):
    (file := tmp_path / "mine.toml").write_text(SCENARIO, "utf-8")
    monkeypatch.setattr(counters, "MOST_UNITS", 3 + spare)
    if spare:
        with pytest.raises(Refused, match="limit of 2 units"):
            table(host, file)
    else:
        assert len(table(host, file).match.state.units) == 3


def test_a_scenarios_carrier_must_be_in_it_and_carries_only_aircraft(host, tmp_path):
    text = SCENARIO.replace('["F14"]', '["F14", "Kidd"]').replace(
        'hex = "1726"', 'carrier = "Kendy"'
    )
    (file := tmp_path / "mine.toml").write_text(text, "utf-8")
    units = table(host, file).match.state.units
    assert [units[id].carrier for id in ("F14", "Kidd", "P3")] == ["Nimtz", "", ""]


def test_sixth_fleet_22_3_the_deployment_cards_give_the_belligerents_and_their_reinforcements(host):
    full = start(host, "sixth-fleet/9").match.state
    dealt = table(host, "sixth-fleet/9").match.state.units
    superpowers = {id for id, u in full.units.items() if u.nation in ("US", "SO")}
    expected = {id for id in superpowers if id in full.due or not full.units[id].gone}
    assert expected & full.due.keys() and superpowers & dealt.keys() == expected
    assert {unit.side for unit in dealt.values()} == {"us", "soviet"}


def test_a_sign_does_not_name_a_typed_unit_that_has_no_full_name(host):
    assert "no unit %" in refusal(added(host, "sixth-fleet", "US Own DD defense 3"), "damage %")
