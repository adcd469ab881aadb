"""What pbem chooses, and offers, when the player does not say."""

import pytest

from pbem.core.offers import Use
from pbem.rules.spruance_leader.campaign import objective, ordnance, outfit, prospects, targets
from pbem.rules.spruance_leader.campaign.transit import Route, Shuffle
from pbem.rules.spruance_leader.encounter.aftermath import Award
from pbem.rules.spruance_leader.encounter.air_defense import AirDefense
from pbem.rules.spruance_leader.encounter.battle import BeginStep
from pbem.rules.spruance_leader.encounter.setup import Decline
from pbem.rules.spruance_leader.units import Commander, Harm, Squadron
from tests.spruance_leader.support import (
    FORCE,
    LEYTE,
    RODGERS,
    SCOTT,
    SHAKEN,
    SPRUANCE,
    UNFIT,
    Scripted,
    at_sea,
    fight,
    in_port,
)


def standard(target, so, t=None):
    state = (t or in_port(target)).state
    state.so, state.stage = so, "outfit"
    return {unit: dict(load) for unit, load in ordnance.standard(state).items()}


def test_a_standard_load_against_ships_is_six_missiles_each_and_two_of_the_rest():
    assert standard(14, 200) == {
        LEYTE: {"RGM-84": 6, "RGM-109": 6, "ASROC": 2, "SM-2": 2},
        SPRUANCE: {"RGM-84": 6, "ASROC": 2},
        RODGERS: {"RGM-84": 6, "ASROC": 2},
        SCOTT: {"RGM-84": 6},
        "Skids": {"Mk-46": 2, "Sonobuoy": 2},
    }


def test_a_standard_load_against_submarines_is_six_torpedoes_each_and_two_of_the_rest():
    assert standard(15, 200) == {
        LEYTE: {"ASROC": 6, "RGM-84": 2, "RGM-109": 2, "SM-2": 2},
        SPRUANCE: {"ASROC": 6, "RGM-84": 2},
        RODGERS: {"ASROC": 6, "RGM-84": 2},
        SCOTT: {"RGM-84": 2},
        "Skids": {"Mk-46": 6, "Sonobuoy": 6},
    }


@pytest.mark.parametrize(
    ("so", "leyte", "spruance"),
    [
        (12, {"RGM-84": 2, "RGM-109": 2}, {"RGM-84": 2}),
        (15, {"RGM-84": 2, "RGM-109": 2, "ASROC": 2}, {"RGM-84": 2}),
        (17, {"RGM-84": 4, "RGM-109": 2, "ASROC": 2}, {"RGM-84": 2}),
        (27, {"RGM-84": 4, "RGM-109": 4, "ASROC": 2}, {"RGM-84": 4}),
        (29, {"RGM-84": 4, "RGM-109": 4, "ASROC": 2, "SM-2": 2}, {"RGM-84": 4}),
    ],
)
def test_a_standard_load_that_the_so_cut_short_has_what_is_most_needed(so, leyte, spruance):
    loads = standard(14, so)
    assert (loads[LEYTE], loads[SPRUANCE]) == (leyte, spruance)


def test_a_standard_load_tops_up_what_is_aboard_and_leaves_out_the_protected_force():
    t = in_port().set(RODGERS, position=6)
    t.state.loaded = {(SCOTT, "RGM-84"): 5, (SPRUANCE, "RGM-84"): 6}
    loads = standard(14, 200, t)
    assert (loads[SCOTT]["RGM-84"], loads[SPRUANCE], RODGERS in loads) == (1, {"ASROC": 2}, False)


@pytest.mark.parametrize(("hits", "rounds"), [(3, 3), (2, 5)])
def test_a_standard_load_has_the_fewest_tlams_for_an_85_percent_chance(hits, rounds):
    """A TLAM hits on 5 and twice on 10. One hit: 84% with two. Two hits: 84.6% with four."""
    t = in_port(17)
    t.state.kept = {17: hits}
    loads = standard(17, 200, t)
    assert [load["TLAM"] for load in loads.values() if "TLAM" in load] == [rounds]


@pytest.mark.parametrize(("so", "rounds"), [(1, 0), (2, 1), (5, 2), (6, 3)])
def test_a_land_target_is_judged_by_the_tlams_that_three_quarters_of_the_so_buy(so, rounds):
    state = at_sea().state
    state.so, state.kept = so, {17: 3}
    assert prospects.chance(state, 17) == pytest.approx(0.9 * (1 - 0.4**rounds))


def test_a_land_target_is_hopeless_if_no_fit_ship_takes_tlams():
    t = at_sea().set(LEYTE, SPRUANCE, RODGERS, stress=UNFIT + 5)
    assert prospects.chance(t.state, 17) == 0


@pytest.mark.parametrize(("spaces", "gain"), [(1, 1), (3, 2), (4, 1), (5, 0)])
def test_a_targets_worth_counts_the_war_track_from_where_it_stands_to_its_end(spaces, gain):
    state = at_sea().state  # Target 28 has 8 VP, and two spaces of 0, 0, 1, 1, 2, 3.
    state.tracks["war"] = spaces
    assert prospects.worth(state, 28) == pytest.approx(0.9 * (8 + gain))


def choosing(*drawn, so=30):
    state = at_sea(22).state
    state.drawn, state.so = list(drawn), so
    return targets.ChooseTarget(state, "us")


@pytest.mark.parametrize("drawn", [(14, 13), (13, 14)])
def test_4_1_2_of_two_targets_of_equal_worth_the_nearer_is_best(drawn):
    assert choosing(*drawn).default() == 13


@pytest.mark.parametrize(
    ("drawn", "vp", "answer"), [((14,), 6, 14), ((14,), 7, targets.DRAW), ((14, 29), 7, 14)]
)
def test_4_1_2_a_standing_order_draws_a_second_card_and_never_a_third(drawn, vp, answer):
    assert choosing(*drawn).follow(vp) == answer


@pytest.mark.parametrize(("so", "last"), [(2, "attack 29"), (3, "another")])
def test_4_1_2_a_third_card_is_offered_to_one_who_can_pay(so, last):
    lines = [offer.lines[0] for offer in choosing(29, 14, so=so).offers()]
    assert (lines[0], lines[-1]) == ("attack 14", last)


@pytest.mark.parametrize(
    ("forces", "way"), [([], "Iceland"), (["Iceland"], "Norwegian-Sea"), (["Rockall"], "Iceland")]
)
def test_5_1_the_route_shuns_enemy_forces_first_and_then_aircraft(forces, way):
    t = at_sea().edit("areas", "Faeroes", neighbours=("Norwegian-Sea", "Iceland"))
    t.edit("areas", "Norwegian-Sea", mines=10)
    t.state.area, t.state.forces = "Faeroes", forces
    assert Route(t.state, "us").default() == way


def test_5_1_the_route_looks_beyond_the_next_area():
    state = at_sea().state  # Rockall leads only to Iceland, and Faeroes also round it.
    state.area, state.forces = "UK", ["Faeroes", "Iceland", "Iceland"]
    assert Route(state, "us").default() == "Faeroes"
    state.forces = ["Faeroes"]
    assert Route(state, "us").default() == "Rockall"


@pytest.mark.parametrize(
    ("lines", "odds"),
    [((), ["mines", "air attack"]), (("buy mine countermeasures",), ["air attack"])],
)
def test_4_1_4_4_a_route_shows_the_odds_of_mines_unless_a_ship_sweeps_them(lines, odds):
    state = in_port(17).run("outfit", *lines, "arm standard").state
    state.area = "Faeroes"
    (offer,) = Route(state, "us").offers()
    assert [each.subject for each in offer.odds] == odds


@pytest.mark.parametrize(
    ("plight", "fires"),
    [
        ({"stress": SHAKEN}, True),
        ({"stress": UNFIT}, False),
        ({"damage": (Harm("W", "weapons", True),)}, False),
        ({"damage": (Harm("R", "radar", True),)}, True),
    ],
)
def test_4_1_2_every_tlam_is_fired_from_a_ship_that_is_fit_to_fire(plight, fires):
    t = at_sea(17).set(SPRUANCE, **plight)
    t.state.loaded = {(SPRUANCE, "TLAM"): 3}
    assert objective.Strike(t.state, "us").default() == ((SPRUANCE, 3),) * fires


def test_4_1_2_a_ships_tlams_can_be_split_between_lines():
    t = at_sea(17)
    t.state.loaded = {(SPRUANCE, "TLAM"): 3, (LEYTE, "TLAM"): 2}
    t.rejects("objective", "strike 2 with Spruance", "strike 2 with Spruance", cause="can fire 1")
    t.run("objective", "strike 2 with Leyte", "strike 1 with Spruance", "strike with Spruance")
    assert [each.count for each in t.saw("Expended")] == [2, 1, 2]


@pytest.mark.parametrize(("stress", "rests"), [(SHAKEN, False), (UNFIT + 1, True)])
def test_4_1_3_the_usual_outfit_buys_priority_rest_only_if_no_ship_could_sail(stress, rests):
    t = in_port().set(*FORCE, stress=stress).set(LEYTE, stress=stress + 5)
    assert bool(t.run("assembly").run("outfit").saw("RestBought")) == rests


@pytest.mark.parametrize(("stress", "commander"), [(SHAKEN, "Kinsley"), (UNFIT + 5, "Ewen")])
def test_4_1_5_2_the_same_commander_sails_again_unless_he_is_unfit(stress, commander):
    t = in_port().set("Kinsley", stress=stress)
    t.state.commanders = {"Ewen": Commander("Ewen"), **t.state.commanders}
    assert t.call(outfit.assemble).state.commander == commander


def test_4_1_6_a_sixth_ship_stays_in_port():
    t = in_port().add("Truett").run("assembly").run("outfit", "buy Stark")
    assert (t["Truett"].position, t["Stark"].position) == (5, 0)


def test_2_2_5_the_usual_opening_gives_the_best_levels_to_its_cruiser_and_commander():
    state = Scripted().run("opening").state
    assert [ship.level for ship in state.group()] == [3, 2, 1, 1]
    assert [commander.level for commander in state.commanders.values()] == [2, 0]


def test_10_1_the_usual_draw_is_a_cruiser_two_destroyers_and_two_frigates():
    t = Scripted(options=["random-ships"])
    t.state.so = 200
    types = [t.box.ships[name].type for name in t.run("opening").state.ships]
    assert types == ["cruiser", "destroyer", "destroyer", "frigate", "frigate"]


def test_6_2_2_bonus_xp_go_to_the_ship_nearest_promotion_and_never_to_a_warrior():
    t = at_sea().set(LEYTE, level=5, xp=20).set(RODGERS, xp=4)
    assert Award(t.state, "us", 2).default() == (RODGERS, RODGERS)
    assert Award(t.set(*FORCE, position=0).state, "us", 2).moot()


@pytest.mark.parametrize(
    ("drawn", "kept", "idle"),
    [((16,), {}, True), ((14,), {}, False), ((12, 13, 14), {}, False), ((16,), {17: 1}, True)],
)
def test_4_1_2_only_a_red_target_leaves_nothing_to_choose(drawn, kept, idle):
    question = choosing(*drawn)
    question.state.kept = kept
    assert question.idle() == idle


@pytest.mark.parametrize("drawn", [(16,), (12, 13, 14)])
def test_4_1_2_no_card_is_offered_after_a_red_one_or_a_third(drawn):
    assert ("another",) not in [offer.lines for offer in choosing(*drawn).offers()]


def test_4_2_3_the_shuffle_is_only_about_event_cards():
    state = at_sea().state
    state.used = {("ship", "Slava")}
    assert Shuffle(state, "us").moot()


def test_5_1_a_route_through_safe_waters_shows_no_odds():
    state = at_sea().state
    state.area = "UK"
    assert [offer.odds for offer in Route(state, "us").offers()] == [(), ()]


@pytest.mark.parametrize(("order", "fights"), [("fight", True), ("fight 1", False)])
def test_6_1_2_4_a_standing_fight_needs_no_reward_unless_it_names_one(order, fights):
    t = fight("Lira C4", encounter=1).edit("encounters", 1, reward=0)
    assert t.stands(f"encounter {order}", Decline(t.state, "us", t.box.encounters[1])) == fights


@pytest.mark.parametrize(("order", "rounds"), [("", 2), ("raid 3", 3), ("raid 9", 4)])
def test_7_2_2_a_launcher_fires_two_sams_unless_told_and_four_at_most(order, rounds):
    t = at_sea().again("fast")
    t.state.squadrons = {"air 1": Squadron("air 1", "Badger", "C2")}
    question = AirDefense(t.state, "us")
    actions = t.stands(order, question) if order else question.default()
    assert (actions[0].unit, actions[0].rounds) == (LEYTE, rounds)


def test_6_2_2_a_dip_with_no_target_looks_for_the_least_detected_submarine():
    t = fight("K-454 C2 1", "K-43 C2").embark("Dunker", SPRUANCE, cell="C2")
    assert "sub 2" in t.do("dip with Dunker").rolls()[0].purpose


def test_6_2_2_each_ship_is_offered_the_bonus_xp_one_at_a_time():
    _, *ships = Award(at_sea().state, "us", 3).offers()
    assert [(offer.again, offer.uses) for offer in ships] == [
        (True, (Use("bonus XP", 1, 3, shown=True),))
    ] * 4


@pytest.mark.parametrize(
    ("step", "counter", "phases"),
    [("fast", 5, ("fast",)), ("slow", 2, ("slow", "fast")), ("slow", 1, ("slow",))],
)
def test_6_2_one_message_orders_a_slow_step_and_any_fast_step_after_it(step, counter, phases):
    state = fight("Slava C4").state
    state.change_fight(counter=counter)
    assert BeginStep(state, "us", step).phases == phases


@pytest.mark.parametrize(("position", "hunts"), [(2, True), (4, False)])
def test_6_2_2_the_usual_orders_send_a_helicopter_in_its_ships_step(position, hunts):
    state = fight("K-454 C2").set(SPRUANCE, position=5).set(SCOTT, position=position).state
    assert ("  try hunt with Skids" in BeginStep(state, "us", "fast").template()) == hunts
