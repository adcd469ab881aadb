"""The conditions of an `if`, standing orders, and the lines that a question suggests."""

import pytest

from pbem.core.errors import OrderError
from pbem.core.words import Words
from pbem.rules.spruance_leader.actions.action import Action
from pbem.rules.spruance_leader.campaign import objective, resupply, targets, transit
from pbem.rules.spruance_leader.encounter import (
    aftermath,
    air_defense,
    battle,
    defense,
    overwatch,
    setup,
    sinking,
)
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.state import Fight
from pbem.rules.spruance_leader.units import Harm, Ship, Squadron
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SHAKEN,
    SPRUANCE,
    UNFIT,
    at_sea,
    fight,
    in_port,
)


def holds(t, condition):
    return GAME.language.condition(condition, t.state, "us")(transit.Shuffle(t.state, "us"))


def offered(question):
    return {offer.text: offer for offer in question.offers()}


@pytest.fixture(scope="module")
def melee():
    t = fight("Udaloy C4 2", "Slava C5", "Kirov C1 3", "Lira C1", "K-454 C3 0")
    t.set("ship 3", gone="sunk").set("ship 4", gone="escaped").state.change_turn(last="ship 1")
    t.set(LEYTE, stress=SHAKEN, hull=1).set(SCOTT, stress=UNFIT, damage=(Harm("E", "radar", True),))
    t.add("Truett").set("Truett", stress=UNFIT).state.contacts = {("ship 1", SPRUANCE): 0}
    t.state.fired = {(SCOTT, "SM-2"): 7}
    return t


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("detected level 2", "detected level 3"),
        ("detected sub 1", "detected Slava"),
        ("detected ship 2 ship 1", "detected Kirov"),
        ("sunk Kirov", "sunk Lira"),
        ("present Slava", "present Lira"),
        ("within 4", "within 3"),
        ("within 3 sub 1", "within 3 Kirov"),
        ("shaken 2", "shaken 3"),
        ("shaken Leyte", "shaken Kinsley"),
        ("unfit", "unfit 2"),
        ("unfit Truett", "unfit Leyte Stark"),
        ("damaged Leyte", "damaged Spruance"),
        ("damaged Scott", "damaged Skids"),
        ("held Spruance", "held Scott"),
        ("rounds SM-2 Scott", "rounds 2 SM-2 Scott"),
        ("rounds 9 SM-2", "rounds 10 SM-2"),
        ("rounds Mk-46 Skids", "rounds TLAM Scott"),
    ],
)
def test_a_condition_reads_the_position(melee, true, false):
    assert (holds(melee, true), holds(melee, false)) == (True, False)


@pytest.mark.parametrize(
    ("condition", "cause"),
    [("detected 1 2", "one number"), ("within", "number is missing"), ("rounds", "weapon is")],
)
def test_a_condition_that_cannot_be_read(melee, condition, cause):
    with pytest.raises(OrderError, match=cause):
        holds(melee, condition)


def test_clear_counts_only_enemies_that_must_be_sunk_and_shaken_counts_ships_in_port():
    assert [holds(fight(f"{card} C4"), "clear") for card in ("K-454", "Lira")] == [True, False]
    assert holds(at_sea().set(*FORCE, position=0).set(SCOTT, stress=SHAKEN), "shaken")


@pytest.mark.parametrize(
    ("drawn", "vp", "answer"), [([14], 6, 14), ([14], 7, 0), ([14, 29], 7, 14), ([23], 7, 23)]
)
def test_4_1_2_a_standing_order_draws_a_second_card_for_a_poor_first(drawn, vp, answer):
    t = at_sea()
    t.state.drawn = drawn
    assert t.stands(f"target {vp}", targets.ChooseTarget(t.state, "us")) == answer


def test_4_1_2_a_standing_order_sails_or_rests():
    t = at_sea()
    question = targets.Mission(t.state, "us")
    assert [t.stands(f"mission {way}", question) for way in ("sail", "rest")] == [True, False]


@pytest.mark.parametrize(("so", "more"), [(3, True), (2, False)])
def test_4_1_2_a_third_card_is_offered_if_it_can_be_paid_for(so, more):
    state = at_sea().state
    state.drawn, state.so = [14, 29], so
    assert ("another" in offered(targets.ChooseTarget(state, "us"))) == more


def test_6_1_1_a_standing_order_shelters_as_many_worn_ships_as_fit():
    t = at_sea().set(SPRUANCE, stress=SHAKEN).set(SCOTT, stress=UNFIT)
    question = setup.Deploy(t.state, "us")
    assert t.stands("deploy shelter", question) == {SPRUANCE: 6, SCOTT: 7}
    assert question.template() == ["deploy screen Leyte Gulf Spruance main John Rodgers Scott"]
    t.add("Truett", 6).add("Stark", 7).add("Underwood", 9)
    assert t.stands("deploy shelter", question) == {SPRUANCE: 8}


def test_6_1_2_4_a_standing_order_fights_for_a_reward():
    t = at_sea()
    question = setup.Decline(t.state, "us", t.box.encounters[15])  # for 3 SO
    answers = [t.stands(f"encounter fight {so}", question) for so in ("", 3, 4)]
    assert (answers, question.default()) == ([True, True, False], False)


def test_6_2_4_5_a_standing_order_leaves_a_crew():
    t = fight("Udaloy C4")
    assert t.stands("rescue none", sinking.Rescue(t.state, "us", "Truett")) == ""


def test_6_2_4_5_a_standing_defense_uses_what_it_names_and_the_ship_has():
    t = fight("Slava C4").lead("Ewen")
    t.state.loaded[SCOTT, "Nixie"] = 1

    def question(ship, weapon):
        return defense.Defend(t.state, "us", ship, weapon, "ship 1", defense.Threat((6,), ()))

    assert question(SCOTT, "missile").template() == ["defend shield commander"]
    assert question(SCOTT, "torpedo").template() == ["defend nixie commander"]
    assert question(LEYTE, "missile").template() == ["defend commander"]
    assert t.stands("defense nixie commander", question(SCOTT, "missile")) == ("commander",)
    assert t.stands("defense none", question(SCOTT, "missile")) == ()


def raided(cell="C4"):
    t = at_sea().again()
    t.state.squadrons["air 1"] = Squadron("air 1", "Backfire", cell)
    return t, air_defense.AirDefense(t.state, "us")


@pytest.mark.parametrize(
    ("order", "rounds"), [("none", []), ("1", [1, 1]), ("3", [3, 2]), ("9", [4, 2])]
)
def test_7_2_2_a_standing_order_fires_as_many_sams_as_each_ship_can(order, rounds):
    t, question = raided()
    assert [shot.rounds for shot in t.stands(f"raid {order}", question)] == rounds


def test_7_2_2_by_default_a_ship_fires_two_sams_or_else_repairs():
    t, question = raided()
    t.set(SPRUANCE, SCOTT, damage=(Harm("E", "radar", True),))
    assert [action.line for action in question.default()] == [
        "fire 2 with Leyte Gulf",
        "repair with Spruance",
        "fire 2 with Scott",
    ]
    assert {"raid fire 4 SM-2 at air 1 with Leyte Gulf", "raid repair with Scott"} <= {
        *offered(question)
    }


def test_4_1_2_each_ships_tlams_are_offered_and_all_together():
    state = at_sea(17).state
    state.loaded = {(LEYTE, "TLAM"): 1, (SPRUANCE, "TLAM"): 2}
    both, one, two, none = objective.Strike(state, "us").offers()
    assert (both.lines, none.lines) == ((*one.lines, *two.lines), ("strike none",))
    assert [each.odds[0].chances[0] for each in (one, two, both)] == [
        ("no hit", 2**n, 5**n) for n in (1, 2, 3)
    ]


def test_5_1_a_route_is_offered_with_its_mines_and_aircraft():
    state = at_sea(16).state
    state.area = "Faeroes"

    def dangers():
        odds = offered(transit.Route(state, "us"))["route Norway"].odds
        return {each.subject: each.chances[-1][1:] for each in odds}

    assert dangers() == {"mines": (1, 10), "air attack": (1, 5)}
    state.ships["Sweeper"] = Ship("Sweeper", support="Mine Countermeasures", position=6)
    assert dangers() == {"air attack": (1, 5)}


@pytest.mark.parametrize(("forces", "way"), [([], "Norwegian-Sea"), (["Norwegian-Sea"], "Norway")])
def test_5_1_the_usual_route_shuns_enemy_forces_and_then_mines(forces, way):
    state = at_sea(16).state
    state.area, state.forces = "Faeroes", forces
    assert transit.Route(state, "us").default() == way


def test_5_1_the_usual_route_looks_beyond_the_next_area():
    state = at_sea(14).state
    state.area, state.forces = "UK", ["Faeroes", "Iceland", "Iceland"]
    assert transit.Route(state, "us").default() == "Faeroes"


def test_6_2_2_bonus_xp_go_to_the_ship_nearest_promotion():
    t = fight().set(RODGERS, xp=3).set(LEYTE, level=5, xp=9)
    question = aftermath.Award(t.state, "us", 2)
    assert question.default() == (RODGERS, RODGERS)
    assert [offer.text for offer in question.offers()][1:] == [f"award {name}" for name in FORCE]


def test_2_2_4_overwatch_offers_each_number_of_rounds():
    shot = Action("fire", SCOTT, "ship 1", "RGM-84", 2)
    question = overwatch.Overwatch(fight("Udaloy C4 1").state, "us", [shot])
    assert [*offered(question)] == ["overwatch 2 RGM-84", "overwatch 1 RGM-84", "overwatch none"]
    assert (question.template()[0], question.subjects()) == ("overwatch 2 RGM-84", (SCOTT,))


def test_4_1_4_3_resupply_is_asked_only_if_there_are_so_to_spend():
    state = at_sea().set(SCOTT, position=6).state
    state.ships["Ammunition 1"] = Ship("Ammunition 1", support="Ammunition", position=9)
    question = resupply.Resupply(state, "us")
    assert (question.moot(), question.template()[0]) == (False, "resupply none")
    assert "resupply Scott, from your 30 SO" in question.prompt()
    state.so = 0
    assert question.moot()


@pytest.mark.parametrize(("counter", "headings"), [(2, ["slow", "fast"]), (1, ["slow"])])
def test_6_2_8_no_fast_step_is_suggested_after_the_last_turn(counter, headings):
    state = fight("Udaloy C4").state
    state.fight = Fight(0, 8, counter)
    lines = battle.BeginStep(state, "us", "slow").template()
    assert [line for line in lines if line in ("fast", "slow")] == headings
    assert lines[1:6] == [
        *(f"  try {verb} with {ship}" for ship in (RODGERS, SCOTT) for verb in ("fire", "detect")),
        "  try fire extra",
    ]


def test_6_2_the_steps_come_in_their_order():
    fight("Udaloy C4").rejects("fast", "slow", cause="the Fast step comes next")
    fight("Udaloy C4").rejects("slow", "fast", cause="the Slow step comes next")


def asked(t, text):
    return GAME.odds(Words(text), t, "us")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fire with Spruance", "no enemy is in sight"),
        ("fire at Slava with Spruance range 7", "from 1 to 6"),
        ("fire at Slava with Spruance range 0", "from 1 to 6"),
        ("fire ASROC at Slava with Spruance", "cannot be used against"),
        ("search TASM A B at Slava with Spruance range 1", "no such enemy in reach"),
    ],
)
def test_odds_that_cannot_be_given(text, cause):
    with pytest.raises(OrderError, match=cause):
        asked(in_port(), text)


@pytest.mark.parametrize(
    ("text", "misses"),
    [
        ("fire 1 Harpoon at Slava with Scott range 4", 4),
        ("fire 1 Harpoon at Slava with Scott range 4 level 0", 5),
        ("fire 1 Harpoon at Slava with Scott range 4 level 9", 2),
        ("fire 1 SM-2 at Backfire with Scott range 2", 4),
        ("fire 1 Mk-46 at K-454 with Skids range 6", 2),
    ],
)
def test_6_2_2_supposed_odds_are_at_level_1_unless_a_level_is_given(text, misses):
    (odds,) = asked(in_port(), text)
    outcome, ways, of = odds.chances[0]
    assert (outcome, 10 * ways) == ("no hit", misses * of)


@pytest.mark.parametrize(
    ("line", "failures"),
    [
        ("dip sub 1 with Dunker", 3),  # 4/7, +1 for the crew and -1 for NM
        ("buoy with Dunker", 5),  # 5/8, -1 for NM
        ("repair with Scott", 5),  # 6
        ("repair with Scott skill", 3),
        ("search 2 RGM-109 B C with Leyte Gulf", 7.5),  # 6 to find, then 6 to hit
    ],
)
def test_6_2_2_an_offer_has_the_odds_of_its_roll(line, failures):
    t = fight("K-454 C3", "Slava C4").embark("Dunker", SPRUANCE, "C3")
    t.set(SCOTT, skill="Engineer", damage=(Harm("E", "radar", True),))
    _, ways, of = offered(battle.Act(t.state, "us"))[line].odds[0].chances[0]
    assert 10 * ways == failures * of


@pytest.mark.parametrize("enemy", ["ship", "squadron"])
def test_odds_need_no_target_while_an_enemy_is_in_sight(enemy):
    t, weapon = fight("Slava C4 1"), "Harpoon"
    if enemy == "squadron":
        t, weapon = at_sea(), "SM-2"
        t.state.squadrons["air 1"] = Squadron("air 1", "Backfire", "C2")
    (odds,) = asked(t, f"fire 1 {weapon} with Scott")
    assert ("Slava" if enemy == "ship" else "Backfire") in odds.subject


def test_odds_in_a_raid_are_for_the_squadron_where_it_is():
    t = at_sea()
    t.state.squadrons["air 1"] = Squadron("air 1", "Backfire", "C2")
    (odds,) = asked(t, "fire 1 SM-2 at Backfire with Scott")
    (supposed,) = asked(at_sea(), "fire 1 SM-2 at Backfire with Scott range 2")
    assert odds.chances == supposed.chances


@pytest.mark.parametrize("level", [0, 2, 3])
def test_6_2_2_odds_keep_the_level_at_which_an_enemy_is_detected(level):
    line = "fire 1 Harpoon at Slava with Scott"
    (odds,) = asked(fight(f"Slava C4 {level}"), line)
    outcome, ways, of = odds.chances[0]
    assert (outcome, 10 * ways) == ("no hit", (5 - level) * of)


def test_odds_for_a_ship_in_port_count_its_own_crew():
    def chances(t):
        return asked(t, "fire 1 Harpoon at Slava with Scott range 4")[0].chances

    best = chances(at_sea().set(SCOTT, level=5))
    assert chances(at_sea().set(SCOTT, level=5, position=0)) == best != chances(at_sea())


def test_a_helicopter_is_never_sinking():
    assert not holds(fight("Udaloy C4").set(SCOTT, hull=2), "sinking Skids")
