"""One scenario language for both Fleet games, as an owner types it from a printed card."""

import re

import pytest

from pbem.core.errors import Refused
from pbem.core.scenarios import parse
from pbem.core.toml_lines import lines_of
from pbem.referee import library
from pbem.referee.components import shipped
from pbem.referee.components.scenarios import created_from
from pbem.rules.fleet.arrivals import area_of
from pbem.rules.fleet.state import UNPLACED
from pbem.rules.fleet.victory import sudden_death
from pbem.rules.sixth_fleet.air.airfields import open_to
from pbem.rules.sixth_fleet.values import cruise_left
from pbem.rules.third_fleet.arrivals import Reinforce
from pbem.rules.third_fleet.sites import airfields_for
from pbem.rules.third_fleet.victory import delivery, must_unload, score_of, verdict
from tests.support import ROOT, start

CARD = """\
Game = "Third-Fleet"
title = "Made up"
map = "CARIBBEAN"
turns = 8
options = ["Advanced"]

deploy = [
  { side = "Allied", at = 1210, within = 2, units = ["NIMTZ", "tdale"], group = true },
  { side = "allied", nation = "us", at = "nimtz", units = ["F-14A x2", "e2"] },
  { side = "us", hex = "1112", units = "FC1" },
  { side = "allied", at = "1112", turn = 4, units = ["Caron", "Grove"], group = true },
  { side = "allied", nation = "US", at = "key west", turn = 2, units = ["P-3"] },
  { side = "soviet", zone = "bh", units = ["Zimin"] },
]

objectives = [{ side = "allied", units = ["fc"], primary = ["Guantanamo"], secondary = ["1210"] }]

[victory]
awards = [
  { side = "allied", when = "unloaded", points = 20, until = 6, damaged = false },
  { side = "allied", when = "unloaded", points = 9 },
  { side = "allied", units = ["SN"], points = 30, from = 3, until = 4 },
  { side = "allied", units = ["Caron"], points = -7 },
]
levels = [
  { least = 10, winner = "allied", result = "Substantive Allied victory" },
  { least = 25, winner = "allied", result = "Decisive Allied victory" },
  { winner = "soviet", result = "Soviet victory" },
]
"""
SIXTH = """\
game = "sixth-fleet"
title = "Made up"
turns = 3
deploy = [
  { side = "allied", at = "naples", units = ["Nimitz", "Texas", "Deyo", "Stark"], group = true },
  { side = "us", at = "Nimtz", units = ["f14 X2"] },
  { side = "us", at = 1126, turn = 2, units = ["Halsy"] },
  { side = "soviet", at = "0431", within = 1, units = ["Kirov"] },
]
objectives = [{ side = "us", primary = "1025" }]
[victory]
awards = [{ side = "us", when = "reached", points = 4 }]
"""


def state_of(text):
    scenario = library.written(text, "card", "")
    return scenario.game.start(created_from(scenario, shipped(scenario.game.title)))


def mistakes(text):
    with pytest.raises(Refused) as refusal:
        state_of(text)
    return str(refusal.value)


@pytest.fixture
def begin(host, tmp_path):
    def begin(text, **more):
        (tmp_path / "card.toml").write_text(text, "utf-8")
        return start(host, tmp_path / "card.toml", **more)

    return begin


def pass_until(game, done):
    while not done(game.match.state):
        game.submit(next(iter(game.match.ledger.waiting)), "pass")
    return game.match.state


def test_a_card_in_any_letter_case_with_copies():
    state = state_of(CARD)
    assert [u.id for u in state.units.values() if u.carrier == "Nimtz"] == [
        "F-14A-1",
        "F-14A-2",
        "E-2",
    ]
    assert (state.units["FC1"].side, state.units["FC1"].hex) == ("allied", 1112)
    assert state.uses("advanced") and list(state.living(state.units)) == [state.units["FC1"]]
    assert (score_of(state, "allied"), score_of(state, "soviet")) == (0, 0)


def test_14_0_a_unit_with_its_nation_and_type_as_a_card_prints_it():
    card = CARD.replace('"NIMTZ"', '"nimtz (us cv)"').replace("F-14A x2", "f14a(US, INT) x2")
    card = card.replace('nation = "US", at = "key west"', 'at = "key west"')
    card = card.replace('"P-3"', '"P-3 (US RCN)"')
    assert list(state_of(card).units) == list(state_of(CARD).units)
    assert "Caron is of type DD" in mistakes(card.replace('"Caron", ', '"Caron (US FF)", '))
    assert "UK has no counter Caron DD" in mistakes(card.replace('"Caron", ', '"Caron (UK DD)", '))


def test_set_up_areas_and_reinforcements(begin):
    game = begin(CARD)
    assert "within 2 of 1210" in game.papers.report("allied")
    with pytest.raises(Refused, match="Nimtz arrives within 2 of 1210"):
        game.check("allied", "place Nimtz at 1213")
    game.submit("allied", "place Nimtz Tdale at 1211")
    state = pass_until(game, lambda state: not state.units["Zimin"].gone)
    assert (state.units["E-2"].hex, state.group_with("Nimtz")) == (1211, ("Nimtz", "Tdale"))
    assert state.zone(state.units["Zimin"].hex) == "BH"

    pass_until(game, lambda state: state.turn > 4)
    turn, arrivals = 0, {}
    for event in game.match.events:
        turn = event.turn if event.topic.startswith("phase") else turn
        if event.topic == "units.arrived/1":
            arrivals |= dict.fromkeys(event.units, turn)
    assert (arrivals["Nimtz"], arrivals["P-3"], arrivals["Caron"]) == (1, 2, 4)
    assert game.match.state.group_with("Caron") == ("Caron", "Grove")


@pytest.mark.parametrize(
    ("card", "area", "unit", "hexes", "inside", "outside"),
    [
        (CARD, 'zone = "bh"', "Zimin", '["1313-1212", 1109]', "1213", "1214"),
        (SIXTH, 'at = "0431", within = 1', "Kirov", '"0630-0732"', "0730", "0733"),
    ],
    ids=["third", "sixth"],
)
def test_an_area_of_listed_hexes_set_up_first(begin, card, area, unit, hexes, inside, outside):
    card = card.replace("at = 1126, turn = 2", "at = 1126, within = 1")
    game = begin('sets_up_first = "soviet"\n' + card.replace(area, f"hexes = {hexes}"))
    assert list(game.match.ledger.waiting) == ["soviet"]
    with pytest.raises(Refused, match=rf"{unit} arrives in \d+-\d+"):
        game.check("soviet", f"place {unit} at {outside}")
    game.submit("soviet", f"place {unit} at {inside}")
    assert game.match.state.units[unit].hex == int(inside)


@pytest.mark.parametrize(
    ("hexes", "cause"),
    [("1210-7777", "'1210-7777' is not on the map"), ("0101-2831", "limit of 500 hexes")],
)
def test_an_area_that_cannot_be(hexes, cause):
    assert cause in mistakes(CARD.replace('zone = "bh"', f'hexes = ["{hexes}"]'))


@pytest.mark.parametrize(
    ("card", "entry", "units"),
    [
        (CARD, "turn = 4, units", ("Caron", "Grove")),
        (SIXTH.replace("turns = 3", "turns = 8"), "turn = 2, units", ("Halsy",)),
    ],
    ids=["third", "sixth"],
)
def test_reinforcements_that_wait_for_a_roll_share_one_each_turn(begin, card, entry, units):
    assert card.count(entry) == 1
    card = card.replace(entry, entry.replace("units", "roll = [1], units"))
    game = begin(card, name="late", seed=2)  # With these dice the first roll fails.
    assert "on a roll of 1" in " ".join(game.papers.report("soviet").split())
    first = game.match.state.due[units[0]].turn
    state = pass_until(game, lambda state: game.match.over)
    purpose = " ".join(units)
    faces = [e.value for e in game.match.events if getattr(e, "purpose", "") == purpose]
    assert len(faces) > 1 and 1 not in faces[:-1]
    assert faces[-1] == 1 or len(faces) == 8 - first + 1
    assert {state.units[unit].gone for unit in units} == {"" if faces[-1] == 1 else UNPLACED}
    assert game.verify().ok


@pytest.mark.parametrize("keys", ["turn = 4, roll = [10]", "roll = [1]"])
def test_a_roll_that_cannot_be(keys):
    assert "faces from 0 to 9" in mistakes(CARD.replace("turn = 4, units", f"{keys}, units"))


def test_21_0_an_objective_can_call_for_unloading_in_the_basic_game():
    basic = CARD.replace('options = ["Advanced"]', "")
    states = (
        state_of(basic),
        state_of(basic.replace('primary = ["G', 'unload = true, primary = ["G')),
    )
    assert [must_unload(state, state.units["FC1"]) for state in states] == [False, True]


@pytest.mark.parametrize(
    ("area", "hexes"),
    [
        ('hexes = ["1210-1311", 1109]', "1109 1210 1211 1310 1311"),
        ("at = 1210, within = 1", "1110 1111 1209 1210 1211 1310 1311"),
    ],
)
def test_an_award_for_an_area(area, hexes):
    award = f'{{ side = "allied", when = "stationed", points = 3, {area} }},'
    scenario = state_of(CARD.replace("awards = [", f"awards = [{award}")).theatre.scenario
    assert sorted(scenario.victory.awards[0].hexes) == hexes.split()


def test_the_same_keys_in_sixth_fleet(begin):
    game = begin(SIXTH)
    assert game.match.state.groups == {1: ("Nimtz", "Texas", "Deyo", "Stark")}
    state = pass_until(game, lambda state: state.turn > 2)
    assert [state.units[id].hex for id in ("Halsy", "Kirov", "F14-2")] == [1126, 431, 1726]
    assert not state.due


@pytest.mark.parametrize(
    ("turn", "damaged", "hex", "points"),
    [
        (6, False, "Guantanamo", 20),
        (7, False, "Guantanamo", 9),
        (6, True, "Guantanamo", 9),
        (6, False, "1210", 10),
        (7, False, "1210", 4),
        (6, False, "1112", 0),
    ],
)
def test_21_0_unloading_scores_by_the_turn_and_the_damage(turn, damaged, hex, points):
    state = state_of(CARD)
    state.turn = turn
    state.change(["FC1"], damaged=damaged)
    assert delivery(state, state.units["FC1"], state.map.named(hex)) == points


@pytest.mark.parametrize(
    ("turn", "lost", "result"),
    [
        (2, ["Zimin"], "Soviet victory (points: Allied 5, Soviet 0)"),  # 14.0 gives 5 for an SN
        (3, ["Zimin"], "Decisive Allied victory (points: Allied 30, Soviet 0)"),
        (4, ["Zimin", "Caron"], "Substantive Allied victory (points: Allied 23,"),
        (5, ["Zimin"], "Soviet victory (points: Allied 5, Soviet 0)"),
    ],
)
def test_victory_levels_and_sinkings_by_the_turn(turn, lost, result):
    state = state_of(CARD)
    state.change(lost, gone="sunk", gone_turn=turn)
    assert verdict(state).result.startswith(result)


def test_the_shared_special_rules_in_3rd_fleet():
    more = """{ side = "soviet", nation = "VE", units = [] },
      { side = "soviet", nation = "CU", at = "Havana", units = ["MiG-21"] },
      { side = "allied", at = "1111", units = ["Mispi", "Prctn"] },
    ]
    objectives"""
    rules = """[rules]
    bases = { guantanamo = "ve" }
    airfields = { mig21 = "Guantanamo" }
    cruise_missiles = 1
    cruise = { mispi = 3 }
    """
    state = state_of(CARD.replace("]\n\nobjectives", more) + rules)
    taken = state.map.named("Guantanamo")
    assert state.owner(state.bases[taken]) == "soviet"
    assert taken in airfields_for(state, state.units["MiG-21"])
    assert (state.left("Mispi", "CM"), state.left("Prctn", "CM")) == (3, 1)


def test_the_shared_special_rules_in_sixth_fleet():
    more = '{ side = "us", nation = "IT", at = "Naples", units = ["F104"] },\n]\nobjectives'
    more = '{ side = "us", at = "1126", units = ["NJrsy"] },\n' + more
    rules = '[rules]\nopen_airfields = ["it"]\ncruise_missiles = 2\n'
    state = state_of(SIXTH.replace("]\nobjectives", more) + rules)
    assert state.map.named("Rota") in open_to(state, state.units["F104"])
    assert [cruise_left(state, state.units[id]) for id in ("NJrsy", "Stark")] == [2, 0]  # 20.1


def test_a_side_whose_last_ship_is_yet_to_come_has_not_lost():
    state = state_of(SIXTH + 'last_afloat = "surface"')
    assert sudden_death(state) is None
    del state.due["Kirov"]
    assert sudden_death(state).winner == "us"


def test_6_0_an_air_unit_comes_to_another_airfield_if_its_own_is_full():
    full = '{ side = "allied", nation = "US", at = "KeyWest", units = ["F-16 x4"] },\n]\nobjectives'
    state = state_of(CARD.replace("]\n\nobjectives", full).replace('"P-3"', '"F-15C"'))
    state.turn = 2
    ((plane, hex),) = Reinforce(state, "allied").completed(())
    assert plane == "F-15C" and state.bases[hex].name != "KeyWest"
    assert (state.bases[hex].nation, state.bases[hex].row["kind"] != "port") == ("US", True)


def test_every_mistake_comes_at_once_with_its_line():
    text = CARD
    for right, wrong in {
        "turns = 8": 'turns = "eight"',
        '"tdale"': '"Tdael"',
        'hex = "1112"': 'hex = "3514"',
        "turn = 4": "trun = 4",
        '"key west"': '"Key Wets"',
        '"bh"': '"XX"',
        '["SN"]': '["Zimn"]',
        'winner = "soviet"': 'winner = "red"',
    }.items():
        text = text.replace(right, wrong)
    assert mistakes(text).split("\n  ") == [
        "the scenario has 8 mistakes:",
        "line 4: `turns` must be a whole number, not 'eight'",
        "line 8: there is no counter 'Tdael'; did you mean Tdale?",
        "line 10: hex 3514 is not on the map, which runs from 0101 to 2831; see docs/maps.md",
        "line 11: there is no key `trun` here; did you mean turn?",
        "line 12: 'Key Wets' is not on the map; did you mean KeyWest?",
        "line 13: there is no zone 'XX'; there are FL BH CU PC AN",
        "line 22: `units` names 'Zimn'; did you mean Zimin?",
        "line 28: `winner` must be one of allied, soviet, not 'red'",
    ]


@pytest.mark.parametrize(
    ("card", "right", "wrong", "message"),
    [
        (CARD, "at = 1210", "at = 0910", "line 8, .* put quotes round a hex"),
        (CARD, '"Made up"', "\u201cMade up\u201d", "line 2, .* use plain quotes"),
        (CARD, '"CARIBBEAN"', "Caribbean", "line 3, .* put quotes round words"),
        (CARD, ", within", ",\nwithin", "line 8, .* keep each { ... } on one line"),
        (CARD, '"CARIBBEAN"', '"Baltic"', "line 3: `map` must be one of"),
        (CARD, "turns = 8", "", "it needs `turns"),
        (CARD, "turns = 8", "turns = 3", "line 11: turn 4 is after the last turn"),
        (CARD, 'nation = "US", ', "", "line 12: several nations have a counter P-3"),
        (CARD, 'nation = "US"', 'nation = "SO"', "line 12: SO has no counter P-3"),
        (CARD, "turn = 2,", "within = 2,", "line 12: P-3 is an air unit"),
        (CARD, 'at = "nimtz"', 'at = "nimtz", turn = 3', "line 9: E-2 must arrive with Nimtz"),
        (CARD, 'zone = "bh", ', "", "line 13: this needs `at"),
        (CARD, 'hex = "1112"', 'hex = "1112", at = "1113"', "line 10: `at` says again"),
        (CARD, '"FC1"', '["FC1 x99", "E-2 x99"' + ', "E-2 x99"' * 9 + "]", "limit of 1000 units"),
        (CARD, '["Zimin"]', "[]", "line 13: this needs units, or one of the nations"),
        (CARD, '"Zimin"', '"Phila"', "line 13: US is on both sides"),
        (CARD, "points = -7", 'points = 7, zone = "BH"', "line 23: an award for a place needs"),
        (CARD, "points = -7", 'points = 7, when = "stationed", until = 2', "cannot depend on"),
        (CARD, '["Advanced"]', '["advnced"]', "line 5: no option 'advnced'"),
        (SIXTH, '"Deyo", "Stark"', '"Deyo"', "line 5: a Task Force needs four ships"),
        (SIXTH, "turn = 2,", "turn = 2, group = true,", "line 7: .* leave out `group`"),
        (SIXTH, '"0431", within', '"0101", within', "line 8: the area for Kirov has no water"),
        (SIXTH, "[victory]", "[victory]\nstandard = true", "line 12: Sixth Fleet has no standard"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_told_in_a_player_s_words(card, right, wrong, message):
    with pytest.raises(Refused, match=message):
        state_of(card.replace(right, wrong, 1))


def test_either_game_s_word_for_the_first_side_and_for_an_option(host):
    players = {"US": "a@example.org", "soviet": "b@example.org"}
    game = host.new("g", "third-fleet/4", players, options=["long-range"], seed=1, mail=False)
    assert (game.match.side("us"), game.match.created.options) == ("allied", ("air-range",))


def test_the_manual_s_examples_start():
    page = (ROOT / "docs" / "scenarios.md").read_text("utf-8")
    third, sixth = map(state_of, re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    assert (third.due["Caron"].turn, sixth.units["Bobo"].hex) == (4, 1419)


def paths(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inner:
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from paths(each, (*path, key))


def test_the_line_of_every_value():
    text = '''a = """x\n]#""" # [c]\n[[b]]\n'c d'.e = [ # ,\n 1.5, { f = "}" },\n]'''
    text += "\n[[b]]\n[b.g]\nh=1"
    lines = lines_of(text)
    assert set(lines) == set(paths(parse(text)))
    assert [lines["b", 0], lines["b", 0, "c d", "e", 1, "f"], lines["b", 1, "g", "h"]] == [3, 5, 9]


@pytest.mark.parametrize(
    ("card", "right", "wrong", "message"),
    [
        (CARD, '"Guantanamo"]', '"1201"]', "the objective 1201 is not water"),
        (CARD, 'secondary = ["1210"]', 'secondary = ["1201"]', "the objective 1201 is not water"),
        (CARD, '["fc"]', '["XC"]', "`units` names 'XC'"),
        (CARD, 'hex = "1112"', 'hex = "1201"', "FC1 is in 1201, which is not water"),
        (CARD, '"key west"', '"1112"', "P-3 is in 1112, which is not a base"),
        (CARD, '"key west"', '"Havana"', "P-3 is where its side has no airfield"),
        (CARD, 'at = "nimtz"', 'carrier = "Gwash"', "'Gwash' is not deployed"),
        (CARD, 'at = "nimtz"', 'at = "1210", carrier = "Gwash"', "which is not deployed"),
        (CARD, 'zone = "bh"', 'hexes = ["1201"]', "`hexes` has no water"),
        (CARD, '"FC1"', '"FC1", group = true', "needs two combat ships"),
        (CARD, '"FC1"', '"Hoel x13"', "1112 holds 13 combat ships"),
        (CARD, '"FC1"', '"FC1", option = "logistic"', "`option` names 'logistic'"),
        (CARD, '"FC1"', '"FC1", unless = "logistic"', "`option` names 'logistic'"),
        (CARD, "points = -7", 'points = 7, when = "stationed"', "needs its `zone`"),
        (CARD, "points = -7", 'points = 7, when = "stationed", within = 2', "`within` needs `at"),
        (
            CARD,
            "points = -7",
            'points = 7, when = "stationed", hexes = "1210-77"',
            "not on the map",
        ),
        (CARD, "points = -7", 'points = 7, when = "stationed", hexes = "7777"', "names '7777'"),
        (CARD, "points = -7", 'points = 7, bases = "Havana", from = 2', "cannot depend on"),
        (CARD, "points = -7", 'points = 7, bases = "Havanna"', "did you mean Havana"),
        (CARD, "points = -7", 'points = 7, objective = "Home"', "`objective` names 'Home'"),
        (CARD, "points = -7", 'points = 7, when = "damaged", hexes = "1210"', "for a place needs"),
        (
            CARD,
            'units = ["Caron"], points = -7',
            'points = 7, when = "raided"',
            "needs its `bases`",
        ),
        (CARD, '"allied", when = "unloaded"', '"soviet", when = "unloaded"', "in `objectives`"),
        (SIXTH, '["Kirov"]', '"T16", nation = "SO"', "'T16' needs a type"),
        (SIXTH, '"Stark"', '"Lupo"', "four ships, of one nationality"),
        (SIXTH, 'at = "Nimtz"', 'at = "Texas"', "F14-1 is on Texas, no carrier"),
        (SIXTH, "turns = 3", "turns = 3\nadvanced = { column = 9 }", "takes no .victory."),
        (SIXTH, SIXTH[SIXTH.index("[victory]") :], "", "needs `deploy` and .victory."),
        (
            SIXTH,
            "turn = 2,",
            'turn = 2, option = "wether",',
            "an option 'wether' that there is not",
        ),
        (CARD, CARD[CARD.index("deploy") :], "", "it needs units"),
        (CARD, '["Advanced"]', '["advanced", "winter"]', "no winter or summer"),
        (CARD, '["Advanced"]', '["logistics", "slow-fuel-1"]', "needs slow-fuel"),
    ],
    ids=lambda value: value[:20],
)
def test_a_card_that_cannot_be_played_is_told_why(card, right, wrong, message):
    assert right in card
    with pytest.raises(Refused, match=message):
        state_of(card.replace(right, wrong, 1))


@pytest.mark.parametrize(
    ("card", "rule"),
    [
        (CARD, 'bases = { Nowhere = "US" }'),
        (CARD, 'bases = { Havana = "Nowhere" }'),
        (CARD, "cruise = { Nowhere = 1 }"),
        (CARD, 'airfields = { Nowhere = "Havana" }'),
        (CARD, 'airfields = { F-14A = "Nowhere" }'),
        (CARD, 'open_airfields = "Nowhere"'),
        (CARD, 'neutral = "Nowhere"'),
        (SIXTH, 'open_ports = { us = "Nowhere" }'),
        (SIXTH, 'closed_ports = { us = "Nowhere" }'),
        (SIXTH, 'barred_zones = "Nowhere"'),
        (SIXTH, 'no_ssm = "Nowhere"'),
        (SIXTH, 'home_only = "Nowhere"'),
        (SIXTH, 'passages = [{ unit = "Nowhere", zone = "CM", turn = 2 }]'),
        (SIXTH, 'passages = [{ unit = "Nimtz", zone = "Nowhere", turn = 2 }]'),
        (SIXTH, 'passages = [{ unit = "Nimtz", zone = "CM", turn = 2, never = "Nowhere" }]'),
    ],
    ids=lambda value: value[:20],
)
def test_a_special_rule_names_only_what_the_game_has(card, rule):
    assert "names 'Nowhere'" in mistakes(f"{card}[rules]\n{rule}")


def test_a_reinforcement_may_come_on_the_last_turn_and_roll_from_the_second():
    state = state_of(
        CARD.replace("turn = 4", "turn = 8").replace("turn = 2,", "turn = 2, roll = [0, 9],")
    )
    assert (state.due["Caron"].turn, state.due["P-3"].roll) == (8, (0, 9))


def test_a_hex_that_has_lost_its_leading_zero_is_shown_with_it():
    state = state_of(SIXTH.replace('at = "0431", within = 1', "hexes = [630, 631]"))
    assert area_of(state, state.units["Kirov"]) == "in 0630 or 0631"


def test_an_award_that_names_an_objective_is_for_reaching_it():
    card = SIXTH.replace('primary = "1025"', 'primary = "1025", name = "Malta"')
    state = state_of(card.replace('when = "reached"', 'objective = "malta"'))
    assert [award.when for award in state.theatre.scenario.victory.awards] == ["reached"]


def test_an_award_for_units_and_bases_pays_for_both():
    state = state_of(
        CARD.replace("points = 30, from = 3, until = 4", 'points = 30, bases = "Havana"')
    )
    state.change(["Zimin"], gone="sunk")
    state.sites[state.map.named("Havana"), "port"] = 2
    assert score_of(state, "allied") == 30 + 2 * 30


def test_a_neutral_nation_s_bases_are_out_of_the_war():
    states = (state_of(CARD), state_of(CARD + '[rules]\nneutral = ["CU"]'))
    assert [s.owner(s.bases[s.map.named("Havana")]) for s in states] == ["soviet", None]
