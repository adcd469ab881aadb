"""Cases that turn on a single clause of a rule."""

import pytest

from pbem.core.errors import OrderError
from pbem.core.step import Step
from pbem.rules.fleet.action.courses import Course
from pbem.rules.fleet.air.reconnaissance import Pairing
from pbem.rules.fleet.combat.resolution import reallocate
from pbem.rules.fleet.combat.targets import Reallocate, Shot
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.state import REINFORCEMENT, UNPLACED, Due, Mission
from pbem.rules.sixth_fleet import groups, stakes, values, victory
from pbem.rules.sixth_fleet.action import duties
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.action.movement import Passage
from pbem.rules.sixth_fleet.action.segments import Act, NameKind, segments_of
from pbem.rules.sixth_fleet.action.voyage import _pace, do_duty
from pbem.rules.sixth_fleet.advanced import politics, scoring, straits, warheads
from pbem.rules.sixth_fleet.advanced.first_use import go_nuclear
from pbem.rules.sixth_fleet.advanced.invasions import Assault, Invade, _go_ashore
from pbem.rules.sixth_fleet.advanced.neutrality import roll_alignment
from pbem.rules.sixth_fleet.advanced.nuclear import NuclearDefense
from pbem.rules.sixth_fleet.advanced.random_events import Satellites
from pbem.rules.sixth_fleet.advanced.refits import Refit, Relief
from pbem.rules.sixth_fleet.advanced.submarine_mines import SubmarineMine
from pbem.rules.sixth_fleet.air.air_combat import wing_of
from pbem.rules.sixth_fleet.air.airfields import evicted
from pbem.rules.sixth_fleet.air.missions import ReturnFromMissions, eligible
from pbem.rules.sixth_fleet.air.reconnaissance import Reconnoitre
from pbem.rules.sixth_fleet.combat import attacks, ordnance
from pbem.rules.sixth_fleet.combat.coordination import Coordinate
from pbem.rules.sixth_fleet.combat.damage import remove
from pbem.rules.sixth_fleet.combat.defense import _shelters, anti_air
from pbem.rules.sixth_fleet.combat.offers import arms_of, prospects
from pbem.rules.sixth_fleet.combat.ordnance import Pay
from pbem.rules.sixth_fleet.combat.weapons import Firer, able, expend, hindrances, share
from pbem.rules.sixth_fleet.detection import Watch, removal_phase, shadow
from pbem.rules.sixth_fleet.mines import strike_mines
from tests.sixth_fleet.harness import GAME, LOGISTICS, SUNK, Battle, play, position

PASSAGE = 'passages = [{ unit = "Deyo", zone = "TY", turn = 2 }]'
EXIT = """
game = "sixth-fleet"
turns = 6
objectives = [{ side = "us", name = "West", primary = ["0628"], units = ["CR"] }]
victory.awards = [{ side = "us", when = "reached", points = 5 }]
deploy = [
  { side = "us", at = "0626", units = ["Bobo", "Deyo"] },
  { side = "soviet", at = "0640", units = ["Svir"] },
]
"""


def force(g, *ids):
    return Force.alone(g.state, g.state.living(ids))


def read(g, line):
    return GAME.language.parse(line, g.state, "us")


def test_4_4_a_ship_that_fires_before_moving_may_still_move():
    g = play("US 0626 Deyo", "SO 0630 Kirov*").us("activate Deyo; ssm Kirov; move to 0625")
    assert g["Deyo"].hex == 625


def test_4_1_segments_are_counted_afresh_each_turn():
    g = play("US 0626 Deyo", "SO 0640 Kirov").skip_to(3).wait_for("us")
    assert g.state.segment == 1


def test_4_1_a_segment_of_a_kind_that_one_has_is_never_needless():
    state = position("US 0626 Deyo", "SO 0640 Kirov", state={"named": {("us", "surface")}}).state
    assert not NameKind(state, "us").superfluous("surface")


def test_5_2_a_minor_navy_s_route_stays_within_ten_hexes_of_its_bases():
    g = position("US 0626 Deyo")
    passage = Passage(force(g, "Deyo"))
    passage.moorings = [616]
    assert {hex for hex, _ in passage.exits((626, 0))} >= {625}
    assert (627, 0) not in passage.exits((626, 0))


def test_5_4_a_flight_that_is_too_far_is_not_told_of_neutrals_where_there_are_none():
    with pytest.raises(OrderError) as refusal:
        Passage(force(position("US 1126 F16"), "F16")).plot(Course("to", 849))
    assert "overfly" not in refusal.value.fix


@pytest.mark.parametrize(("unit", "told"), [("F16", True), ("Deyo", False)])
def test_22_2_only_a_flight_is_told_that_it_avoided_neutrals(unit, told):
    g = position("US 1126 F16 Deyo", advanced=9)
    with pytest.raises(OrderError) as refusal:
        Passage(force(g, unit)).plot(Course("to", 640))
    assert ("overfly" in refusal.value.fix) == told


def test_5_5_a_ship_is_barred_from_a_zone_by_the_scenario_and_not_by_a_neutral_s_coast():
    g = position("US 1126 Deyo", advanced=9, rules='barred_zones = ["AG"]')
    with pytest.raises(OrderError, match="this scenario bars 1235"):
        Passage(force(g, "Deyo")).require_entry(1235)


def test_6_2_only_a_stack_of_four_is_offered_as_a_task_force():
    state = position("US 0626 Deyo Kidd Texas Voge", "US 0620 Lang Valdz Aylwn").state
    offers = [o for o in groups.FormTaskForces(state, "us").offers() if o.units]
    assert [(len(offer.units), offer.hex) for offer in offers] == [(4, 626)]


def test_7_1_a_bomber_that_can_lay_mines_flies_no_other_mission_for_that():
    g = position("SO 0431 T26")
    assert [eligible(g.state, g["T26"], kind) for kind in ("mining", "coordination")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("options", [[], ["single-hex-asw"]])
def test_9_2_a_submarine_two_hexes_from_any_ship_moves_unseen(options):
    state = position("US 0626 Deyo", options=options).state
    assert not Watch(state, "us").sees("submarine", 628, 629)


def test_9_2_a_flight_is_not_detected_by_attacking():
    g = play("US 0626 Nimtz A6", "SO 0630 Kirov*").us("activate A6; ssm Kirov")
    assert g.detected == {"Kirov"}


@pytest.mark.parametrize(("turn", "tailed"), [(2, True), (3, False)])
def test_20_6_tattletales_lose_touch_after_turn_3(turn, tailed):
    g = play("US 0626 Deyo*", "SO 0640 Kirov", options=["tattletales"], advanced=9, turn=turn)
    assert bool(g.skip_to(turn + 1).events("ContactLost")) != tailed


def test_20_6_a_ship_that_is_marked_is_not_marked_again():
    state = position("US 0626 Deyo* Kidd", options=["tattletales"], advanced=9).state
    step, events = Step(GAME, state), []
    step.write = events.append
    shadow(step)
    assert [event.units for event in events] == [("Kidd",)]


@pytest.mark.parametrize(("source", "marked"), [("estimate", True), ("owner", False)])
def test_10_2_a_share_is_marked_only_if_its_value_is_a_stand_in(source, marked):
    own = {"source": source}
    g = position("US 0626 Nimtz F16 Merrl", counters={"F16": own, "Merrl": own})
    assert wing_of([g["F16"]], [g["F16"]]).shares[0].stand_in == marked
    assert share("ssm", g["Merrl"], Firer("Merrl")).stand_in == marked
    assert not share("ssm", g["Merrl"], Firer("Merrl", cruise=True)).stand_in


def test_10_2_an_interceptor_may_still_hunt_submarines():
    g = play("US 1126 F16", "SO 1127 Rzhev*", counters={"F16": {"asw": 3}})
    assert g.us("activate F16 as escort; asw Rzhev").shots == [{"Rzhev": 3}]


def test_10_2_a_ship_with_no_such_weapon_is_not_remarked_on():
    g = position("US 0626 Deyo Bobo")
    assert not list(hindrances(force(g, "Deyo", "Bobo"), "ssm"))


@pytest.mark.parametrize(("order", "remarks"), [("ssm Kirov", 1), ("ssm Kirov with Merrl", 0)])
def test_18_2_an_empty_ship_is_remarked_on_unless_the_firers_are_named(order, remarks):
    g = position("US 0626 Deyo Merrl", "SO 0628 Kirov*", options=LOGISTICS)
    g.state.spent |= {("Deyo", box): count for box, count in g.state.boxes["Deyo"].items()}
    act = Act(g.state, "us", force(g, "Deyo", "Merrl"))
    assert len(list(act.caveats(read(g, order), None))) == remarks


@pytest.mark.parametrize(("left", "boxes"), [(1, 1), (2, 2)])
def test_18_2_a_bare_intensive_is_for_each_ship_with_two_boxes(left, boxes):
    g = position("US 0626 Deyo Merrl", "SO 0628 Kirov*", options=LOGISTICS)
    g.state.spent["Deyo", "SSM"] = g.state.boxes["Deyo"]["SSM"] - left
    attack = attacks.declare(force(g, "Deyo", "Merrl"), read(g, "ssm Kirov intensive"))
    assert attack.firers[0].boxes == boxes


def test_18_2_area_aa_costs_one_box_a_defense():
    g = play("US 0626 Deyo", "SO 0628 Kirov*", options=LOGISTICS).us("activate Deyo; ssm Kirov")
    assert g.spent["Kirov AAA"] == 1


@pytest.mark.parametrize(
    ("hex", "text"), [("0627", "ssm 0627 with Deyo"), ("0628", "ssm 0628 with Deyo via 0627")]
)
def test_10_4_an_attack_is_recorded_with_the_hexes_between(hex, text):
    g = position("US 0626 Deyo", f"SO {hex} Kirov*")
    assert str(attacks.declare(force(g, "Deyo"), read(g, "ssm Kirov"))) == text


def test_10_4_a_flight_that_has_not_moved_closes_until_all_can_fire():
    g = position("US 0626 Nimtz A6 P3", "SO 0629 Kirov*", counters={"A6": {"ssm_range": 3}})
    assert attacks.declare(force(g, "A6", "P3"), read(g, "ssm Kirov")) == ((627, 0),)


def test_10_4_a_flight_fires_at_a_ship_on_either_coast_of_a_hex():
    g = position("US 0626 Nimtz A6", "SO 0628 Kirov*", units={"Kirov": {"coast": 1}})
    assert attacks.declare(force(g, "A6"), read(g, "ssm Kirov")).hex == 628


@pytest.mark.parametrize(("lost", "full"), [({}, 16), (SUNK, 20), ({"damaged": True}, 24)])
def test_10_4_points_written_before_a_loss_may_count_on_intensive_fire_from_it(lost, full):
    counters = {"Merrl": {"damaged_ssm": 4}}
    g = position("US 0626 Deyo Merrl", "SO 0628 Kirov*", counters=counters)
    ships = force(g, "Deyo", "Merrl")
    g.state.change(["Merrl"], **lost)
    assert attacks.allocation(ships, attacks.declare(ships, read(g, "ssm Kirov"))).full == full


def test_10_5_only_bombers_suffer_flak():
    g = play("US 0626 Nimtz A6", "SO 0630 Kirov*", shield=8).us("activate A6; ssm Kirov")
    assert g.hurt == {}


def test_10_5_a_result_of_8_damages_each_of_two_bombers():
    g = play("US 0626 Nimtz A6 F18", "SO 0630 Kirov*", shield=8)
    g.us("standing lose concentrate; activate A6 F18; bomb Kirov")
    assert g.hurt == {"A6": "damaged", "F18": "damaged"}


def test_7_5_a_bonus_that_can_be_given_in_full_brings_no_remark():
    g = play(
        "US 1126 P3", "US 0626 Deyo", "SO 0628 Kirov*", turn=1, us="mission P3 coordination CM"
    )
    assert not g.us("activate Deyo; ssm Kirov +1").events("Remarked")


def test_20_1_a_cruise_missile_is_offered_at_its_own_range():
    g = position("US 0626 Omaha", options=["cruise"])
    assert [arms_of(force(g, "Omaha"), verb)[0][0] for verb in ("ssm", "cruise")] == [5, 25]


def test_20_9_the_choice_of_a_payer_needs_both_of_its_options():
    assert "allied-bases" in Pay.lacks(position(options=LOGISTICS).state)


def test_12_2_a_ship_that_ends_its_move_in_mines_does_not_roll():
    g = play("US 0626 Deyo", mines={627: 4}).us("activate Deyo; move to 0627; halt")
    assert not g.rolled("12.2")


def test_12_2_a_ship_with_one_place_to_stop_after_a_mine_is_not_asked():
    g = play("US 0626 Deyo", mines={626: 1}).us("standing all ask; activate Deyo; move to 0627")
    assert g["Deyo"].hex == 627


def test_12_2_a_mine_that_hits_is_bad_luck_for_the_ship():
    g = play("US 0626 Deyo", mines={626: 2}).us("activate Deyo; move to 0627", 6)
    assert g.rolled("12.2")[0].scores == (-1, -1, 0, 0, 0, 0)


@pytest.mark.parametrize(("turn", "bound"), [(2, True), (3, False)])
def test_21_1_the_duty_to_make_a_passage_ends_with_its_turn(turn, bound):
    g = position("US 0626 Deyo", rules=PASSAGE, turn=turn)
    assert bool(duties.breach(g.state, [g["Deyo"]], (626, 0))) == bound


def test_21_1_a_ship_does_not_make_its_passage_by_stopping_with_the_enemy():
    g = position("US 1726 Deyo", "SO 1725 Kirov", rules=PASSAGE)
    dutiful = Passage(force(g, "Deyo")).dutiful
    assert (1726, 0) in dutiful and (1725, 0) not in dutiful


def test_21_1_a_ship_with_no_orders_is_moved_to_make_its_passage():
    chart = position().state.map
    hex = next(h for (h, _), n in chart.sea_distances(chart.in_zone("TY")).items() if n == 2)
    g = play(f"US {hex:04d} Deyo", "SO 0640 Kirov", rules=PASSAGE).skip_to(3)
    assert g.state.passed == {"Deyo"}


def test_21_0_a_move_is_cut_short_only_where_all_its_ships_leave_play():
    g = Battle(EXIT)
    way = ((627, 0), (628, 0), (629, 0))
    assert Passage(force(g, "Bobo")).cut_short(way) == way[:2]
    assert Passage(force(g, "Bobo", "Deyo")).cut_short(way) == way


def test_21_0_a_move_is_warned_that_it_leaves_play():
    passage = Passage(force(Battle(EXIT), "Bobo"))
    assert list(passage.warnings(((627, 0), (628, 0)))) == ["Bobo leaves play at West"]
    assert (passage.toll(626, 627), passage.toll(627, 628) > 100) == (0, True)


def test_21_0_an_exit_is_worth_nothing_to_the_other_side_s_ships():
    g = Battle(EXIT)
    assert [stakes.exit_for(g.state, g[id]) for id in ("Bobo", "Svir")] == [(5, [628]), (0, [])]


def test_a_raid_is_worth_more_for_each_unit_parked_up_to_three():
    states = [position("SO 0431" + " T26" * count).state for count in (2, 3, 4)]
    two, three, four = (stakes.raid_prize(each, "us", each.bases[431]) for each in states)
    assert two < three == four


@pytest.mark.parametrize(("turn", "peace"), [(1, True), (2, False)])
def test_22_5_the_peace_lasts_only_turn_1(turn, peace):
    assert position(advanced=9, turn=turn).state.at_peace == peace


def test_22_2_gibraltar_s_limit_is_a_crowd_like_any_other():
    state = position("US 1604 Deyo", advanced=9).state
    standing = dict.fromkeys((1403, 1503, 1504, 1603, 1604), state.vessels("us"))
    assert Passage.crowd(state, "us", standing, 1504)


@pytest.mark.parametrize(("ahead", "enemy", "idle"), [(0, "", 1), (1, "*", 1), (1, "", 0)])
def test_16_3_satellites_are_asked_for_before_the_roll_only_if_something_is_unseen(
    ahead, enemy, idle
):
    state = position(f"SO 0640 Kirov{enemy}", options=["satellites"]).state
    assert Satellites(state, "us", 0, bool(ahead)).idle() == bool(idle)


@pytest.mark.parametrize(("line", "most"), [("drop Malta", 0), ("drop Malta 1", 1)])
def test_17_3_a_drop_may_say_how_many_go(line, most):
    assert read(position(advanced=9), line).most == most


def test_17_3_a_side_starts_with_no_markers_in_hand():
    assert Invade(position(advanced=9).state, "us").in_hand("parachutes", ()) == 0


def test_17_2_the_av8_is_not_evicted_from_its_strip():
    state = {"closed": {1126}, "landed": {"Saipn": 1126}}
    g = position("US 1126 F16", advanced=9, state=state, units={"AV8": {"gone": "", "base": 1126}})
    assert [evicted(g.state, g[id]) for id in ("AV8", "F16")] == [False, True]


def test_22_3_a_ship_that_is_due_later_is_not_offered_as_a_spare():
    g = position("US 0626 Deyo", options=["optional-deployment"], advanced=9)
    spares = [id for id, unit in g.state.units.items() if unit.type == "DD" and unit.gone]
    g.state.due = dict.fromkeys(spares, Due(REINFORCEMENT, 5))
    assert not any("for Deyo" in offer.text for offer in Refit(g.state, "us").offers())


def test_22_3_a_ship_that_is_lost_is_no_substitute():
    g = position("US 0626 Deyo Kidd", options=["optional-deployment"], advanced=9)
    g.state.change(["Kidd"], **SUNK)
    with pytest.raises(OrderError, match="Kidd has already entered play"):
        Refit(g.state, "us").add(read(g, "substitute Kidd for Deyo"), ())


def logged(g, rule, face=1):
    """The events of one rule, with every die showing this face."""
    step, events = Step(GAME, g.state), []
    step.write, step.die = events.append, lambda sides, lowest: (1, face, False)
    rule(step)
    return events


def test_4_1_the_advanced_game_has_three_segments_whatever_the_forces():
    games = (position("US 0626 Deyo", "SO 0640 Kirov", advanced=n) for n in (0, 9))
    assert [segments_of(g.state) for g in games] == [1, 3]


def test_4_1_every_kind_that_a_side_has_gets_its_segment():
    g = play("US 0626 Deyo", "SO 0640 Rzhev", us="segment air", soviet="segment air")
    assert g.wait_for("us").state.turn == 2


def test_4_1_nobody_is_moving_until_a_kind_is_named():
    state = position(state={"movers": ["us"]}).state
    assert state.mover == ""
    state.moving = "air"
    assert state.mover == "us"


def test_5_5_a_ship_that_starts_in_a_barred_zone_may_only_go_the_shortest_way_out():
    g = position("US 1726 Deyo", rules='barred_zones = ["TY"]')
    barred = Passage(force(g, "Deyo")).barred
    assert 1726 not in barred and len(barred) > len(g.state.theatre.barred) / 2


def test_6_2_too_few_ships_for_a_task_force_are_told_where():
    position("US 0626 Deyo Kidd", turn=1).us.refused("taskforce 0626", "6.2", "not 2 in 0626")


def test_7_5_a_bonus_that_can_be_given_in_part_says_how_much():
    hexes = ("US 1126 P3", "US 0626 Deyo", "SO 0628 Kirov*")
    g = play(*hexes, turn=1, us="mission P3 coordination CM").us("activate Deyo; ssm Kirov +2")
    assert "only 1 Tactical Coordination" in g.events("Remarked")[0].text


def test_9_2_only_undetected_ships_are_searched_for_and_only_detected_ones_offered_as_targets():
    g = position("US 0626 Deyo", "SO 0628 Kirov*", "SO 0624 Slava")
    assert [unit.id for unit in Reconnoitre(g.state, "us").ranked()] == ["Slava"]
    assert {prospect.hex for prospect in prospects(force(g, "Deyo"))} == {628}


def test_10_9_no_base_of_one_s_own_is_offered_as_a_target():
    g = position("US 1126 F16 F16", "US 1726 P3")
    assert not {1126, 1726} & {prospect.hex for prospect in prospects(force(g, "F16-1"))}


def test_10_9_an_attack_on_an_empty_base_hex_is_told_how_to_hit_the_base():
    g = position("US 0531 Deyo", "SO 0640 Kirov")
    with pytest.raises(OrderError, match="write `ssm Benghazi`"):
        attacks.declare(force(g, "Deyo"), read(g, "ssm 0431"))


@pytest.mark.parametrize(("hex", "covered"), [(849, True), (746, False)])
def test_10_9_in_the_advanced_game_a_base_covers_its_own_side_s_ships_and_a_neutral_s_none(
    hex, covered
):
    g = position("US 0626 Deyo", "SO 0640 Kirov", advanced=9)
    assert _shelters(g.state, g.state.bases[hex], "soviet") == covered


def test_11_0_no_loss_is_no_event():
    assert logged(position(), lambda step: remove(step, [], "sunk")) == []


def test_11_0_a_defense_never_falls_below_1():
    g = position("SO 0626 Murom", state={"replenished": {"Murom"}})
    assert values.defense_of(g.state, g["Murom"]) == 1


def test_12_2_mines_are_not_rolled_for_again_by_a_ship_that_they_have_hit():
    g = position("US 0626 Deyo", mines={626: 4})
    ship = force(g, "Deyo")
    ship.struck.add((626, "Deyo"))
    assert logged(g, lambda step: strike_mines(step, ship)) == []


def test_12_2_each_face_of_a_roll_for_mines_says_its_hits():
    g = position("US 0626 Deyo", mines={626: 1})
    [roll] = logged(g, lambda step: strike_mines(step, force(g, "Deyo")), 6)
    assert roll.faces[:2] == ("1 hit", "no effect")


def test_16_3_satellites_are_offered_no_stack_under_weather():
    state = position("SO 0626 Kirov", "SO 0849 Slava", state={"weather": {"CM": "squall"}}).state
    assert [o.target for o in Satellites(state, "us", 2).offers() if o.target] == ["Slava"]


def test_16_3_satellites_are_told_their_number_once_it_is_rolled():
    state = position().state
    prompts = [Satellites(state, "us", 2, ahead).prompt() for ahead in (False, True)]
    assert ["up to 2" in prompt for prompt in prompts] == [True, False]


def test_17_2_a_landing_may_name_its_ships():
    g = position("US 1025 Saipn", advanced=9)
    assert [name.typed for name in read(g, "marines Malta with Saipn").names] == ["Saipn"]


def test_18_2_a_second_missile_is_marked_by_the_roster_s_source_and_named_as_such():
    g = position("US 0626 Deyo", counters={"Deyo": {"source": "owner"}}, options=LOGISTICS)
    found = share("ssm", g["Deyo"], Firer("Deyo", second=True))
    assert (found.what, found.stand_in) == ("second type", True)


def test_18_2_a_ship_whose_only_missile_is_its_second_can_fire():
    g = position("US 0626 Deyo", counters={"Deyo": {"ssm": ""}}, options=LOGISTICS)
    g.state.spent["Deyo", "SSM"] = g.state.boxes["Deyo"]["SSM"]
    assert list(able(force(g, "Deyo"), "ssm"))


def test_18_5_a_nuclear_ship_is_never_out_of_fuel():
    g = position("US 0626 Texas Deyo", options=LOGISTICS)
    g.state.boxes |= {"Texas": {"Fuel": 1}, "Deyo": {"Fuel": 1}}
    g.state.spent |= {("Texas", "Fuel"): 1, ("Deyo", "Fuel"): 1}
    assert [values.out_of_fuel(g.state, g[id]) for id in ("Texas", "Deyo")] == [False, True]


def test_20_7_and_pays_none_for_high_speed():
    g = position("US 0626 Texas Deyo", options=["logistics", "high-speed"], advanced=9)
    g.state.boxes["Texas"] = g.match.base.boxes["Texas"] = {"Fuel": 3}
    g.begin().wait_for("us").us("activate Texas Deyo fast; move to 0627")
    assert g.spent == {"Deyo Fuel": 1}


def test_19_0_there_are_no_nuclear_weapons_without_the_option():
    with pytest.raises(OrderError, match="no nuclear weapons"):
        warheads.require_release(position(turn=5).state)


def test_19_5_outside_the_advanced_game_a_first_use_costs_nothing():
    events = logged(position(), lambda step: go_nuclear(step, "us"))
    assert [type(event).__name__ for event in events] == ["FirstUse"]


def test_20_1_only_a_cruise_missile_counts_as_one_fired():
    g = position("US 0626 Omaha Drum", options=["cruise"])
    assert logged(g, lambda step: expend(step, "ssm", [Firer("Omaha")])) == []
    assert arms_of(force(g, "Drum"), "cruise") == []


def test_20_5_submarines_lay_a_mine_only_on_a_day_that_allows_it():
    state = position("SO 0531 Rzhev").state
    question = SubmarineMine(state, "soviet", False)
    with pytest.raises(OrderError, match="not a 1 or 2"):
        question.add(tuple(question.hexes()), ())


@pytest.mark.parametrize(("advanced", "rule"), [(0, "21.0"), (9, "20.6")])
def test_a_unit_that_is_always_detected_cites_its_game_s_rule(advanced, rule):
    g = position("US 0626 Deyo", rules='always_detected = { us = ["surface"] }', advanced=advanced)
    assert [event.rule for event in logged(g, shadow)] == [rule]


def test_21_1_a_ship_that_has_made_its_passage_has_no_more_duty():
    g = position("US 0626 Deyo", rules=PASSAGE, state={"passed": {"Deyo"}})
    assert not duties.breach(g.state, [g["Deyo"]], (626, 0))


def test_21_0_an_exit_that_pays_a_ship_nothing_is_not_its_goal():
    g = Battle(EXIT.replace("points = 5", 'points = 5, units = ["DD"]'))
    assert stakes.exit_for(g.state, g["Bobo"]) == (0, [])


def test_22_2_each_face_of_an_alignment_roll_says_whose_ally_it_makes():
    g = position(advanced=9)
    row = g.state.theatre.powers["IT"]
    g.state.theatre.powers["IT"] = row | {"scenario_9": "0"}
    [roll] = logged(g, lambda step: roll_alignment(step, "IT", "22.2"))
    assert [face.rstrip("\u2020") for face in roll.faces] == [
        "US ally",
        *["neutral"] * 4,
        "Soviet ally",
    ]


def test_22_5_the_ban_is_told_before_any_other_fault_of_an_attack():
    g = position("US 0626 Deyo", "SO 0628 Kirov", advanced=14, turn=1)
    with pytest.raises(OrderError) as refusal:
        attacks.declare(force(g, "Deyo"), read(g, "ssm Kirov"))
    assert refusal.value.rule.startswith("22.5")


def test_22_6_the_advanced_game_is_scored_by_its_own_table():
    g = position("SO 0640 Kirov Slava", advanced=9, units={"Kirov": SUNK})
    assert victory.score_of(g.state, "us") == scoring.bounty(g.state, g["Kirov"]) > 0
    assert stakes.prize(g.state, g["Slava"]) > 1


NUCLEAR = {"options": ["logistics", "nuclear"], "turn": 5}


def test_5_4_a_survivor_that_is_due_back_mans_only_the_air_segment():
    g = position("US 1126 F14", advanced=9, units={"F14": {"gone": UNPLACED}})
    g.state.due["F14"] = Due("survivor")
    assert NameKind(g.state, "us").manned() == ["air"]


def test_5_5_with_no_way_back_a_ship_that_has_left_a_barred_zone_cannot_return():
    rules = {"rules": 'barred_zones = ["TY"]', "options": ["no-way-back"]}
    chart = position().state.map
    inside, outside = next(
        (hex, there)
        for hex in chart.in_zone("TY")
        for there, _ in (chart.sea_exits((hex, 0)) if chart.is_water(hex) else ())
        if chart.zone[there] != "TY"
    )
    passage = Passage(force(position(f"US {inside:04d} Deyo", **rules), "Deyo"))
    assert inside not in dict(passage.exits((outside, 0)))


def test_7_5_sparingly_keeps_every_unit_that_changes_an_outcome():
    fates = {0: ["a"], 1: ["b"], 2: ["b"], 3: ["b"]}.__getitem__
    assert Coordinate(position().state, "us", Shot("Kirov", 8), 3, fates).follow((3, True)) == 1
    fates = {0: ["a"], 1: ["a"], 2: ["b"], 3: ["b"]}.__getitem__
    assert Coordinate(position().state, "us", Shot("Kirov", 8), 3, fates).follow((3, True)) == 2


def test_10_9_a_base_that_is_attacked_defends_itself_though_its_owner_is_neutral():
    g = position("US 0626 Deyo", advanced=9)
    attack = attacks.Attack("ssm", 746, "Limassol", (Firer("Deyo"),), ((746, 0),))
    assert [share.unit for share in anti_air(force(g, "Deyo"), attack, (), ())] == ["Limassol"]


def test_17_2_the_av8_returns_from_a_mission_only_to_its_strip():
    state = {"landed": {"Saipn": 1126}, "missions": {"AV8": Mission("reconnaissance", "CM", "CM")}}
    g = position(advanced=9, state=state, units={"AV8": {"gone": "", "base": 1126, "hex": 1126}})
    assert ReturnFromMissions(g.state, "us").bases() == {"AV8": []}


def test_17_3_the_usual_escort_of_a_drop_is_the_weaker_fighter_then_the_weaker_bomber():
    counters = {"F16": {"anti_air": 7, "bombing": 9}, "F14": {"anti_air": 8, "bombing": ""}}
    g = position("US 1126 F14 F16 F18", advanced=9, counters=counters)
    assert Invade(g.state, "us")._escort(g.state.find("us", "air"), ()).id == "F16"


def test_19_1_one_n_box_arms_a_carrier_s_whole_wing():
    g = position("US 0626 Nimtz A6 F18", **NUCLEAR)
    assert warheads.left(g.state, "Nimtz", "ORD") == 1
    assert passes(ordnance.require_warheads, g.state, g.state.aboard("Nimtz"))


@pytest.mark.parametrize(("first_user", "provoked"), [("", False), ("soviet", True)])
def test_19_2_nuclear_area_aa_answers_a_nuclear_attack_and_warns_of_a_first_use(
    first_user, provoked
):
    state = position("US 0626 Ticon", state={"first_user": first_user}, **NUCLEAR).state
    question = NuclearDefense(state, "us", ["Ticon"], provoked)
    assert (bool(question.default()), "first use" not in question.prompt()) == (provoked, provoked)


def test_19_2_a_lost_bomber_s_warhead_is_not_counted():
    g = position("US 0626 Nimtz A6 F18", units={"F18": {"gone": "destroyed"}}, **NUCLEAR)
    firers = (Firer("A6", nuclear=True), Firer("F18", nuclear=True))
    assert attacks.yields(g.state, attacks.Attack("bomb", 628, "", firers, ())) == [150]


def test_19_2_a_warhead_s_target_leaves_the_last_free_point_to_another():
    step = Step(GAME, position("SO 0627 Kirov Slava").state)
    step.write, step.answers = lambda event: None, lambda asked: [asked[0].default()]
    shots = [Shot("Kirov", 9), Shot("Slava", 9)]
    left = reallocate(step, Reallocate, "us", shots, 4, {"Kirov": 3})
    assert [shot[:2] for shot in left] == [("Kirov", 3), ("Slava", 1)]


def test_20_3_no_heavy_wing_is_offered_once_play_has_begun():
    g = position("US 0626 Nimtz F18", advanced=9, options=["heavy-wing", "optional-deployment"])
    g.state.due["Nimtz"] = Due(REINFORCEMENT, g.state.turn)
    assert not any("heavy" in offer.text for offer in Relief(g.state, "us").offers())


@pytest.mark.parametrize(("turn", "kept"), [(2, True), (3, False)])
def test_20_6_a_tailed_ship_keeps_its_marker_into_turn_3(turn, kept):
    g = position("US 0626 Deyo*", options=["tattletales"], advanced=9, turn=turn)
    assert (logged(g, removal_phase) == []) == kept


def test_20_9_an_alignment_roll_says_when_it_brings_bases():
    g = position(advanced=9, options=["logistics", "allied-bases"])
    [roll, *_] = logged(g, lambda step: roll_alignment(step, "IT", "22.2", 20))
    assert all("with bases" in face for face in roll.faces)


def test_20_9_guests_are_armed_apart_from_their_hosts():
    state = {"basing": {"IT"}}
    g = position("US 1529 F16", "IT 1529", advanced=9, state=state, options=LOGISTICS)
    assert ordnance._source(g.state, g["F16"]) != "Taranto"


def test_21_1_a_ship_is_not_sent_to_make_its_passage_in_a_full_hex():
    full = "Kidd Texas Voge Lang Valdz Aylwn Merrl Cushg Calif Ticon Nimtz Kendy"
    g = position("US 1726 Deyo", f"US 1725 {full}", rules=PASSAGE)
    assert (1725, 0) not in Passage(force(g, "Deyo")).dutiful


def test_21_1_a_ship_that_cannot_make_its_passage_is_left_where_it_is():
    far = position("US 0640 Deyo", rules=PASSAGE)
    assert logged(far, lambda step: do_duty(step, force(far, "Deyo"))) == []


def test_22_2_a_flight_is_warned_of_a_neutral_on_its_way_home():
    g = position("SO 0849 T26", advanced=9)
    flight = force(g, "T26")
    flight.muster = type(flight.muster)(("T26",), modes=("overfly",))
    passage = Passage(flight)
    turkey = (min(g.state.theatre.airspace["TU"]), 0)
    passage.way_home = lambda path: (turkey,)
    assert any("Alignment Check for Turkey" in text for text in passage.warnings(((848, 0),)))


@pytest.mark.parametrize(("options", "scored"), [([], True), (["no-final-scoring"], False)])
def test_22_6_the_last_turn_pays_as_an_armistice_would_unless_the_option_says(options, scored):
    g = position(advanced=9, options=options, state={"ground": {(1025, "us", "marines"): 4}})
    assert bool(logged(g, victory.conclude)) == scored


def test_8_2_a_patrol_is_shown_all_the_rest_of_a_flight_s_move():
    g = play("US 0626 Nimtz A6", "SO 0631 Minsk Y36", soviet="standing cap ask; cap Y36")
    g.us("activate A6; move path 0627 0628 0629")
    assert g.match.questions["soviet"].onward == [628, 629]


def test_9_2_a_scout_that_an_order_has_used_looks_for_nothing_more():
    missions = {"P3": Mission("reconnaissance", "CM", "CM")}
    g = position("US 1126 P3", "SO 0626 Kirov", "SO 0630 Slava", state={"missions": missions})
    assert Reconnoitre(g.state, "us").remainder((Pairing("P3", "Kirov"),)) == ()


def test_17_7_a_unit_that_has_moved_to_an_open_base_is_not_evicted_by_another_s_closing():
    g = position("US 1126 F16", state={"closed": {1126}}, units={"F16": {"base": 1726}})
    assert not evicted(g.state, g["F16"])


@pytest.mark.parametrize(("kind", "closed"), [("commandos", set()), ("parachutes", {1741})])
def test_17_7_parachutes_overrun_a_base_and_commandos_do_not(kind, closed):
    g = position("TU 0626", advanced=9, state={"markers": {("soviet", kind): 1}})
    logged(g, lambda step: _go_ashore(step, "soviet", Assault(kind, 1741, (), 1)))
    assert g.state.closed == closed


def test_16_1_after_a_mine_a_ship_s_pace_is_by_the_weather_where_it_started():
    g = position("US 0626 Deyo", state={"weather": {"TY": "storm"}})
    ship = force(g, "Deyo")
    ship.path.append((1726, 0))
    assert _pace(g.state, ship) == 4


@pytest.mark.parametrize(
    ("length", "added"),
    [
        ("short", {"short game": 2}),
        ("medium", {"medium game": 1, "talks": 1}),
        ("long", {"talks": 2}),
    ],
)
def test_22_1_the_game_s_length_and_the_talks_add_at_most_2_between_them(length, added):
    g = position(advanced=9, options=[length], state={"talks": 3})
    roll = logged(g, politics.political_phase)[0]
    assert {modifier.reason: modifier.value for modifier in roll.modifiers} == added


def test_22_2_only_tangier_and_tetuan_are_open_roadsteads():
    state = position(advanced=9).state
    names = {base.name for hex, base in state.bases.items() if straits.open_roadstead(state, hex)}
    assert names == {"Tangier", "Tetuan"}


@pytest.mark.parametrize(("kind", "unit"), [("marines", "Saipn"), ("commandos", "Drum")])
@pytest.mark.parametrize(("hex", "lands"), [("1024", True), ("1023", False)])
def test_17_0_marines_and_commandos_land_from_the_next_hex(kind, unit, hex, lands):
    g = position(f"US {hex} {unit}", advanced=9, state={"markers": {("us", "commandos"): 1}})
    assert passes(Invade(g.state, "us").add, read(g, f"{kind} Malta"), ()) == lands


@pytest.mark.parametrize(("bonus", "legal"), [(3, True), (4, False)])
def test_10_1_at_most_three_coordination_units_help(bonus, legal):
    assert passes(read, position("SO 0627 Kirov*"), f"ssm Kirov +{bonus}") == legal


def test_10_0_no_attack_is_offered_to_more_targets_than_it_can_have():
    g = position("US 0626 Drum", "SO 0627 Kirov* Rzhev*")
    most = {prospect.verb: prospect.most for prospect in prospects(force(g, "Drum"))}
    assert (most["torpedo"], most["asw"]) == (2, 1)


def test_20_2_the_b52_comes_to_rota():
    g = position(advanced=9, options=["b52"])
    assert g.state.base_name(g["B-52"].hex) == "Rota"
