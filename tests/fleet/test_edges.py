"""What both Fleet games share, at the point where each rule begins or ceases to apply."""

import pytest

from pbem.core.errors import OrderError
from pbem.core.play import choices as survey
from pbem.core.words import Words
from pbem.rules.fleet.air.missions import read_zone
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.combat.damage import Losses
from pbem.rules.fleet.combat.targets import Reallocate, Shot, share_out
from pbem.rules.fleet.dice import look_up
from pbem.rules.fleet.geography import is_within
from pbem.rules.fleet.names import Name, members, mentioned, owner, read_name, survivors
from pbem.rules.fleet.setup import boxes_of
from pbem.rules.fleet.state import patrols
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.action.movement import Passage
from pbem.rules.third_fleet.advanced.logistics import Replenish
from tests.sixth_fleet.harness import GAME, SUNK, play, position
from tests.third_fleet.bench import World

FOUR = "Nimtz Deyo Merrl Kidd"


def offered(g, given, kind, **more):
    act = survey.choices(g.match, "us", given.replace(";", "\n"), depth=0, **more)[0]
    return {offer.text: offer for offer in act.offers if offer.kind == kind}


@pytest.mark.parametrize(
    ("hex", "units", "news"),
    [("0631", {}, ["Kirov is near"]), ("0632", {}, []), ("0631", SUNK, ["Kirov is sunk"])],
)
def test_a_sinking_is_news_and_so_is_an_enemy_within_5_hexes(hex, units, news):
    state = position("US 0626 Deyo", f"SO {hex} Kirov", units={"Kirov": units}).state
    assert GAME.language.news(state, "us") == news


@pytest.mark.parametrize(("order", "lost"), [("to Kirov", "Kirov"), ("patrol 0628", "Deyo")])
def test_a_course_ends_with_its_quarry_or_its_ships(order, lost):
    g = position("US 0626 Deyo", "US 0620 Kidd", "SO 0640 Kirov Slava", units={lost: SUNK})
    g.begin(f"standing course Deyo {order}; pass turn", "pass turn")
    assert (g.events("Moved"), list(g.match.ledger.plan("us").standing)) == ([], [])


def test_a_course_can_be_ended():
    g = play("US 0626 Deyo", us="standing course Deyo to 0630; standing course Deyo none")
    assert not g.us("pass turn").events("Moved")


@pytest.mark.parametrize("order", ["to 0628 0630", "patrol Kirov 0630"])
def test_only_a_patrol_of_hexes_has_several_stations(order):
    play("US 0626 Deyo", "SO 0640 Kirov").us.refused(f"standing course Deyo {order}", "")


@pytest.mark.parametrize(
    ("total", "weights", "points"),
    [(3, [98, 1, 1], [1, 1, 1]), (10, [1, 1, 1], [4, 3, 3]), (5, [90, 5, 5], [3, 1, 1])],
)
def test_10_4_points_are_shared_in_proportion_with_at_least_1_each(total, weights, points):
    assert share_out(total, weights) == points


@pytest.mark.parametrize(
    ("a", "b", "near"), [(9000, 9000, True), (9000, 8901, False), (8901, 9000, False)]
)
def test_an_off_map_airfield_is_near_only_itself(a, b, near):
    assert is_within(a, b, 4) == near


@pytest.mark.parametrize("words", ["TF1", "tf 1", "TG 1", "Deyo"])
def test_an_order_mentions_the_ships_of_a_task_force_however_it_is_written(words):
    state = position("US 0626 Deyo", state={"groups": {1: ("Deyo",)}}).state
    assert mentioned(f"activate {words}", state) == [("Deyo",)]


@pytest.mark.parametrize(
    ("state", "owner", "ships"),
    [
        ({"activated": {"Deyo", "Merrl"}}, "us", ("Kidd",)),
        ({"groups": {1: ("Kirov",)}}, "us", ("Deyo", "Merrl")),
        ({"groups": {1: ("Kirov",)}}, None, ("Kirov",)),
        ({}, None, ("Deyo", "Merrl")),
    ],
)
def test_6_2_whom_a_dissolved_task_force_s_number_stands_for(state, owner, ships):
    state = state | {"dissolved": {1: ("Deyo", "Merrl", "Kidd")}}
    g = position("US 0626 Deyo Merrl", "US 0630 Kidd", "SO 0640 Kirov", state=state)
    assert members(g.state, Name("TF1", (), group=1, owner=owner)) == ships


def test_a_move_may_make_for_a_task_force_of_several_types():
    g = play(f"US 0626 {FOUR}", "US 0628 Texas", turn=1, us="taskforce 0626")
    assert g.us("activate Texas; move to TF1")["Texas"].hex == 626


@pytest.mark.parametrize(
    ("order", "carrier"),
    [("cap Kendy F14", "Kendy"), ("cap F14 from Kendy", "Kendy"), ("cap 0626 F14", "Nimtz")],
)
def test_8_1_a_cap_order_says_whose_aircraft_it_means(order, carrier):
    g = play("US 0626 Nimtz F14", "US 0630 Kendy F14", us=order)
    assert [g[id].carrier for id in g.state.patrols] == [carrier]


@pytest.mark.parametrize(
    ("order", "rule", "cause"),
    [
        ("cap Nimtz", "7.1", "Nimtz is not an air unit"),
        ("cap Nimtz F16", "4.3", "F16 is in 1126"),
        ("detect", "", "missing"),
    ],
)
def test_an_air_order_that_names_the_wrong_thing(order, rule, cause):
    position("US 0626 Nimtz F14", "US 1126 F16").us.refused(order, rule, cause)


def test_8_1_the_usual_cap_is_added_only_over_hexes_that_have_none():
    state = {"last_cap": {"us": ("F14", "F16")}}
    g = play("US 0626 Nimtz F14 F18", "US 1126 F16", state=state, us="cap F18; cap others")
    assert set(g.state.patrols) == {"F18", "F16"}


@pytest.mark.parametrize(
    ("order", "fix"),
    [
        ("mission P3 interception CM", "it can fly reconnaissance, coordination, mining"),
        ("mission AV8 reconnaissance EM", "it reaches CM"),
    ],
)
def test_7_1_a_refused_mission_is_told_what_the_unit_can_fly(order, fix):
    g = position("US 0626 Nimtz AV8", "US 1126 P3", turn=1)
    with pytest.raises(OrderError) as refusal:
        question = g.run().match.questions["us"]
        question.read(GAME.language.parse(order, g.state, "us"))
    assert refusal.value.fix == fix


def test_7_1_a_zone_may_be_named_in_full():
    g = position("US 1126 P3 Deyo", turn=1).begin("mission P3 recon Central Mediterranean")
    assert g.state.missions["P3"].zone == "CM"


@pytest.mark.parametrize(("name", "zone"), [("West Aleutians", "WA"), ("Gulf of Alaska", "GA")])
def test_7_1_every_word_of_a_zone_s_name_is_read_as_part_of_it(name, zone):
    words = Words(f"{name} from Home")
    assert (read_zone(words, World("1010 Cnole").state), words.peek()) == (zone, "from")


def test_7_6_a_unit_is_offered_the_bases_of_its_zone_but_its_own():
    g = position("US 1726 P3", turn=1).begin("mission P3 recon TY; standing return ask")
    offers = g.wait_for("us", "return").match.questions["us"].offers()
    assert {(offer.units, offer.hex) for offer in offers if offer.hex} >= {(("P3",), 1825)}
    assert 1726 not in {offer.hex for offer in offers}


def test_12_1_a_miner_is_offered_no_hex_that_is_full():
    g = play("US 0425 Deyo", "SO 0431 T26", turn=1, soviet="mission T26 mining CM", mines={425: 4})
    question = g.match.questions["soviet"]
    offers = [offer for offer in (*question.offers(), *question.moves()) if offer.hex]
    assert 425 not in {offer.hex for offer in offers}
    assert {offer.units for offer in offers} == {("T26",)}


def test_9_2_an_attack_that_is_ordered_draws_the_search_and_a_move_does_not():
    hexes = ("US 1126 P3", "US 0626 Deyo", "SO 0630 Kirov", "SO 0631 Slava", "SO 0622 Lisa")
    for order, marked in (("ssm Lisa", True), ("move toward Lisa", False)):
        g = play(
            *hexes, turn=1, us=f"mission P3 recon CM; standing detect auto; activate Deyo; {order}"
        )
        assert ("Lisa" in g.detected) == marked


@pytest.mark.parametrize(
    ("order", "shots"),
    [
        ("ssm Kirov 7, Slava", {"Kirov": 7, "Slava": 1}),
        ("ssm Kirov 4, Lisa 4", {"Kirov": 8}),
        ("ssm Benghazi: Kirov", {"Kirov": 8}),
    ],
)
def test_10_4_how_a_salvo_is_shared(order, shots):
    g = play("US 0531 Deyo", "SO 0431 Kirov* Slava* Lisa*", units={"Lisa": SUNK})
    assert g.us(f"activate Deyo; {order}").shots == [shots]


def test_10_9_a_second_base_is_a_fallback_and_not_a_target_in_the_first():
    g = play("US 0531 Deyo", "SO 0640 Kirov").us("activate Deyo; ssm Benghazi, Tartus")
    assert g.shots == [{"Benghazi": 8}]


def test_10_3_a_torpedo_attack_has_at_most_two_targets():
    g = play("US 0626 Drum", "SO 0627 Kirov* Slava* Lisa*")
    g.us.refused("activate Drum; torpedo Kirov 8, Slava 8, Lisa 6", "10.3", "at most 2 targets")
    World("1010 Phila; 1011 Zimin* Perm*").refuses(
        "activate Phila / asw Zimin 5, Perm 4", "10.7", cause="only one target"
    )


def test_a_standing_order_of_targets_passes_over_one_that_is_not_in_the_hex():
    g = play("US 0626 Deyo", "SO 0627 Kirov* Lisa*", "SO 0640 Slava*")
    assert g.us("standing targets first Slava Lisa; activate Deyo; ssm 0627").shots == [{"Lisa": 8}]


def test_6_1_a_standing_order_of_the_stack_passes_over_a_ship_that_is_elsewhere():
    hexes = ("US 0626 Deyo", "SO 0627 Kirov* Lisa*", "SO 0640 Slava")
    g = play(*hexes, soviet="standing restack order Slava Lisa").us("activate Deyo; ssm Kirov")
    assert g.events("Restacked")[0].ships == ("Lisa", "Kirov")


def test_6_1_the_usual_stack_alternates_the_most_valuable_with_the_best_close_aa():
    counters = {"Lisa": {"close_aa": 9}, "Ladny": {"close_aa": 8}}
    g = play("US 0626 Deyo", "SO 0627 Ladny* Lisa* Skory* Kirov* Minsk*", counters=counters)
    g.us("activate Deyo; ssm Kirov")
    assert g.events("Restacked")[0].ships == ("Minsk", "Lisa", "Kirov", "Ladny", "Skory")


@pytest.mark.parametrize(
    ("marks", "result", "words"),
    [("!", 3, "as she was already damaged"), ("", 3, "damaged"), ("!", 1, "no effect")],
)
def test_11_0_a_roll_says_why_less_than_the_defense_sank_her(marks, result, words):
    counters = {"Kirov": {"damaged_defense": 6}}
    g = play("US 0626 Deyo", f"SO 0627 Kirov*{marks}", result=result, counters=counters)
    assert g.us("activate Deyo; ssm Kirov").rolls[-1].outcome.rstrip("\u2020").endswith(words)


@pytest.mark.parametrize(("attack", "ratio"), [(3, "1-1"), (4, "2-1")])
def test_10_8_a_ratio_that_is_met_exactly_gives_its_column(attack, ratio):
    table = position("US 0626 Deyo").state.theatre.air_table
    assert table.column("cap", attack, 2)["ratio"] == ratio


def test_a_ship_with_hexes_left_is_asked_though_it_has_nothing_to_attack():
    g = play("US 0626 Deyo", "SO 0640 Kirov").us("activate Deyo; stop")
    question = g.match.questions["us"]
    assert not question.exhausted()
    assert [offer.remark for offer in question.offers()] == [""]
    question.force.stopped = True
    assert question.exhausted()


def test_a_ship_with_no_hex_left_is_asked_while_it_can_attack():
    g = play("US 0626 Deyo", "SO 0631 Kirov*", counters={"Deyo": {"move": 1}})
    assert not g.us("activate Deyo; move to 0627; stop").match.questions["us"].exhausted()


@pytest.mark.parametrize(("mode", "allowance", "hexes"), [("", 4, 18), (" one-way", 2, 18)])
def test_5_4_a_flight_is_offered_hexes_at_half_its_range_or_one_way_at_all_of_it(
    mode, allowance, hexes
):
    g = play("US 0626 Nimtz A6", "SO 0640 Kirov", counters={"A6": {"move": allowance}})
    assert len(offered(g, f"activate A6{mode}", "move")) == hexes


def test_an_attack_is_offered_from_where_the_ship_is_and_from_where_more_can_fire():
    g = play("US 0626 Deyo Merrl", "SO 0630 Kirov*", book=True)
    attacks = offered(g, "activate Deyo Merrl", "attack")
    assert {offer.remark for text, offer in attacks.items() if "ssm" in text} == {
        "from 0626, at range 4",
        "from 0628, at range 2",
    }


def test_a_ship_that_can_fire_everything_from_where_it_is_is_offered_no_move_first():
    g = play("US 0626 Deyo", "SO 0631 Kirov*", book=True)
    assert [text for text in offered(g, "activate Deyo", "attack") if "ssm" in text] == [
        "ssm Kirov"
    ]


def test_a_hopeless_attack_on_a_stack_is_offered_once():
    g = play("US 0626 Drum", "SO 0631 Kirov* Slava* Lisa*", result=0)
    assert list(offered(g, "activate Drum", "attack")) == ["move to 0629\nssm Kirov"]


def test_a_split_that_earns_more_is_offered_first_among_the_best_ships():
    g = play("US 0626 Deyo", "SO 0631 Kirov* Minsk*", result=9, counters={"Deyo": {"move": 1}})
    assert list(offered(g, "activate Deyo", "attack")) == [
        "ssm Minsk 50%, Kirov 50%",
        "ssm Minsk",
        "ssm Kirov",
    ]


def test_two_bases_at_most_are_offered_to_one_weapon():
    hexes = ("US 1726 B-52", "SO 0431 T22", "SO 1218 T26", "SO 0849 T95")
    attacks = offered(play(*hexes, result=9), "activate B-52", "attack")
    assert len([text for text in attacks if text.startswith("bomb")]) == 2


def test_a_report_lists_the_two_most_promising_attacks_and_marks_a_rash_one():
    hexes = ("US 0626 Nimtz F18", "SO 0622 Lisa*", "SO 0632 Minsk* Y36", "SO 0621 Kirov*")
    g = play(*hexes, soviet="cap Y36", result=9).us("activate F18; stop")
    offers = list(g.match.questions["us"].few_offers())
    assert [(offer.text, offer.rash) for offer in offers] == [
        ("bomb Minsk", True),
        ("bomb Kirov", False),
        ("halt", False),
    ]
    assert offers[-1].remark == "it flies home"


def test_a_report_lists_a_ship_s_attack_with_its_best_move_and_never_as_rash():
    g = play("US 0626 Deyo Merrl", "SO 0630 Kirov*", result=9).us("activate Deyo Merrl; stop")
    offers = {offer.text: offer for offer in g.match.questions["us"].few_offers()}
    offer = offers["move to 0628\nssm Kirov"]
    assert (bool(offer.warnings), offer.rash) == (True, False)


@pytest.mark.parametrize(("turn", "path", "steamed"), [(2, "0627 0628", 2), (3, "0627", 1)])
def test_18_5_the_hexes_that_a_ship_moves_are_counted_and_a_flight_s_are_not(turn, path, steamed):
    g = play("US 0626 Deyo Nimtz A6", turn=turn, state={"steamed": {("Deyo", 1): 3}})
    g.us(f"activate Deyo; move path {path}; segment air; activate A6; move to 0627; stop")
    assert g.state.steamed == {("Deyo", 1): 3, ("Deyo", turn): steamed}


def test_18_5_a_new_day_forgets_the_hexes_moved():
    g = play("US 0626 Deyo", turn=3, state={"steamed": {("Deyo", 2): 3}}).skip_to(4)
    assert g.state.steamed == {}


def test_an_air_unit_with_no_home_can_be_corrected_in_other_ways():
    state = play("US 1126 F14", units={"F14": {"base": 0}}).state
    assert GAME.read_correction(state, "F14 detected").form == "detected"


def test_14_1_a_carrier_holds_only_the_aircraft_that_are_left():
    state = position("US 0626 Nimtz F14 A6", units={"F14": {"gone": "destroyed"}}).state
    assert [plane.id for plane in state.aboard("Nimtz")] == ["A6"]


def test_a_force_with_no_weapon_is_not_armed():
    g = play("US 0626 Bobo").us("activate Bobo; if armed; move to 0625; endif; halt")
    assert g["Bobo"].hex == 626


def test_a_patrol_of_one_hex_rests_there():
    g = play("US 0626 Deyo", us="standing course Deyo patrol 0626").us("pass turn")
    assert (g.events("Moved"), g.match.ledger.plan("us").standing[-1]) == (
        [],
        "course Deyo patrol 0626",
    )


def test_5_4_a_flight_that_is_out_is_offered_no_landing_at_its_own_base_but_by_halt():
    moves = offered(play("US 1726 F16"), "activate F16; move to 1725", "move")
    assert "land at 1825" in moves and "land at 1726" not in moves


def test_5_2_a_ship_in_a_hex_of_two_coasts_stays_on_its_own():
    chart = position().state.map
    hex = next(hex for hex, row in chart.hexes.items() if "/" in row["coasts"])
    assert not set(chart.sea_exits((hex, 0))) & set(chart.sea_exits((hex, 1)))
    assert chart.sea_exits((hex, 0)) and chart.sea_exits((hex, 1))


def test_the_map_shows_only_the_closed_hexsides_between_water_hexes():
    closed = {1010: "E", 1011: "W", 1020: "E", 1021: "W"}
    w = World("1010 Cnole", closed=closed, terrain={1020: "land"})
    assert w.state.map.closed_hexsides() == ((1010, 1011),)


def test_10_5_bombers_with_just_one_point_for_each_target_are_not_asked_to_share_again():
    state = position("SO 0627 Kirov Slava").state
    shots = [Shot("Kirov", 5), Shot("Slava", 5)]
    asked = [Reallocate(state, "us", ["Kirov", "Slava"], n, n, 0, "10.5", shots) for n in (2, 3)]
    assert [question.moot() for question in asked] == [True, False]


@pytest.mark.parametrize(
    ("units", "steps", "words", "moot"),
    [
        ("F14-1 F14-2", 1, "choose 1 step of", True),
        ("F14-1 A6", 1, "choose 1 step of", False),
        ("F14-1 F14-2", 2, "choose 2 steps of", False),
        ("A6", 1, "choose 1 step of", True),
    ],
)
def test_10_8_losses_are_asked_for_only_if_the_choice_matters(units, steps, words, moot):
    state = position("US 0626 Nimtz F14 F14 A6").state
    question = Losses(state, "us", state.living(units.split()), steps, "Flak")
    assert (words in question.prompt(), question.moot()) == (True, moot)


def test_18_7_a_standing_order_to_replenish_looks_only_at_boxes_that_can_be_refilled():
    w = World("Home Prctn", "logistics").spend("Prctn", "CM").spend("Prctn", "SSM", 3)
    assert not Replenish(w.state, "allied").follow(1)


def test_a_report_weighs_the_most_promising_of_many_targets():
    hexes = [
        f"SO 06{20 + n} {ship}*"
        for n, ship in enumerate(["Lisa", "Ladny", "Retvy", "Pylky", "Rezky"])
    ]
    g = play("US 0626 Nimtz F18", *hexes, "SO 0630 Skory*", "SO 0631 Kirov*", result=9)
    offers = g.us("activate F18; stop").match.questions["us"].few_offers()
    assert next(iter(offers)).text == "bomb Kirov"


def test_a_cruise_missile_is_offered_by_its_own_word():
    g = play("US 0626 Omaha", "SO 0431 T22", options=["cruise"], result=9)
    assert "cruise Benghazi" in offered(g, "activate Omaha", "attack")


@pytest.mark.parametrize(("mines", "laid"), [({}, 4), ({425: 1}, 3)])
def test_12_1_a_hex_takes_four_mines_in_all(mines, laid):
    g = position("US 1126 Deyo" + " P3" * 5, turn=1, mines=mines)
    us = "mission P3 x5 mining CM" + "; mine 0425" * laid
    g.us.examine(us)
    g.us.refused(f"{us}; mine 0425", "12.1", "has four mines")


def test_7_1_a_scout_is_offered_no_zone_that_it_cannot_reach():
    hexes = ("US 1126 P3 Deyo", "SO 2245 Kirov")
    g = position(*hexes, turn=4, counters={"P3": {"move": 10}}).run()
    assert not any(offer.target for offer in g.match.questions["us"].offers())


def test_10_8_an_attack_of_0_takes_the_lowest_column_whatever_the_defense():
    table = position().state.theatre.air_table
    assert table.column("cap", 0, 0) == table.column("cap", 1, 99)


def test_10_8_a_bare_r_costs_no_step():
    assert AirLoss.parse("r") == AirLoss(0, True)


def test_a_move_of_a_flight_to_an_enemy_ends_over_it():
    g = play("US 0626 Nimtz A6", "SO 0630 Kirov").us("activate A6; move to Kirov; stop")
    assert g["A6"].hex == 630


def test_8_2_a_flight_is_not_warned_of_a_patrol_that_cannot_attack():
    w = World("1006 Gwash A-6; 1010 Kiev Ka-31").on_cap("Ka-31")
    assert not Passage(Force.alone(w.state, [w["A-6"]])).patrolled


def test_8_2_a_flight_is_not_warned_again_of_a_patrol_that_it_has_met():
    w = World("1006 Gwash A-6; 1010 Kiev MiG-23").on_cap("MiG-23")
    force = Force.alone(w.state, [w["A-6"]])
    force.met.add(1010)
    assert not Passage(force).patrolled


def test_10_4_what_rounding_gives_too_much_is_taken_back_a_point_at_a_time():
    assert share_out(4, [80, 10, 10]) == [2, 1, 1]


def test_a_task_force_may_be_named_beside_a_lost_ship():
    state = position("US 0626 Deyo", units={"Deyo": SUNK}).state
    names = (Name("TF1", (), group=1), Name("Deyo", ("Deyo",)))
    assert survivors(state, names) == names[:1]


def test_an_attack_is_offered_with_no_second_move():
    g = play("US 0626 Deyo", "SO 0634 Kirov*", book=True)
    assert not offered(g, "activate Deyo; move to 0627", "attack")


def test_6_2_a_task_force_does_not_stop_a_larger_stack_from_acting_elsewhere():
    ships = "Texas Voge Lang Valdz Aylwn"
    g = play(f"US 0626 {FOUR}", f"US 0620 {ships}", state={"groups": {1: tuple(FOUR.split())}})
    assert g.us(f"activate {ships}; move to 0621")["Texas"].hex == 621


def test_a_ship_with_one_hex_left_is_still_asked():
    g = play("US 0626 Deyo", "SO 0640 Kirov").us("activate Deyo; move to 0629; stop")
    assert not g.match.questions["us"].exhausted()


def test_6_0_a_ship_that_must_leave_a_crowd_goes_into_mines_if_it_has_nowhere_else():
    ships = f"{FOUR} Cushg Texas Calif Ticon Aylwn Lang Valdz Voge"
    mines = dict.fromkeys(position().state.map.around(626, 4)[1:], 4)
    setting = {"units": {"Kendy": {"hex": 626}}, "mines": mines, "faces": {"12.2": 6}}
    g = play(f"US 0626 {ships}", "US 0620 Kendy", **setting).us("segment surface; done")
    assert len(g.state.vessels("us", 626)) == 12


@pytest.mark.parametrize(("spent", "empty"), [(2, ()), (3, ("Deyo",))])
def test_18_2_only_the_last_box_is_reported_as_leaving_none(spent, empty):
    g = play("US 0626 Deyo", "SO 0627 Lisa*", options=["logistics"], spent={"Deyo": {"SSM": spent}})
    assert [event.empty for event in g.us("activate Deyo; ssm Lisa").events("Spent")] == [empty]


def test_18_7_supply_from_a_hex_with_no_base_is_refused():
    g = position("US 1126 Deyo", options=["logistics"], spent={"Deyo": {"SSM": 1}})
    g.us.refused("replenish Deyo from 0626", "18.7", "cannot supply Deyo")


def test_18_1_a_roster_s_0_is_no_track():
    assert boxes_of({"ssm": "0", "asw": "", "fuel": "6"}, ["SSM", "ASW", "Fuel"]) == {"Fuel": 6}


def test_8_2_a_standing_order_to_engage_may_ask_for_even_odds():
    hexes = ("US 0626 Nimtz A6", "SO 0632 Minsk Y36")
    g = play(*hexes, soviet="standing cap engage at 4 odds 1; cap Y36")
    assert g.us("activate A6; move to 0628; halt").engagements == [(632, 4)]


def test_8_4_a_destroyed_unit_is_on_no_patrol():
    setting = {"units": {"F14": {"gone": "destroyed"}}, "state": {"patrols": {"F14": True}}}
    assert patrols(position("US 1126 F14", **setting).state, "us") == {}


def test_8_4_a_patrol_that_has_turned_back_is_not_aloft():
    assert patrols(position("US 1126 F14", state={"patrols": {"F14": False}}).state, "us") == {}


@pytest.mark.parametrize("order", ["P3 from 1726 recon TY", "P3 recon TY from 1726"])
def test_7_1_a_mission_may_say_before_or_after_its_zone_where_the_unit_is(order):
    g = play("US 1126 P3", "US 1726 P3", turn=1, us=f"mission {order}")
    assert list(g.state.missions) == ["P3-2"]


def test_10_1_with_must_name_a_firer():
    with pytest.raises(OrderError, match="missing"):
        GAME.language.parse("ssm Kirov with", position("SO 0627 Kirov*").state, "us")


def test_10_5_bombers_with_one_target_are_not_asked_to_share_again():
    state = position("SO 0627 Kirov").state
    assert Reallocate(state, "us", ["Kirov"], 5, 5, 0, "10.5", [Shot("Kirov", 9)]).moot()


@pytest.mark.parametrize(("side", "ids"), [("us", ("T16-1",)), ("soviet", ("T16-2",))])
def test_a_name_that_both_sides_have_means_one_s_own(side, ids):
    state = position("EG 1126 T16", "SO 0431 T16/ATK").state
    assert read_name(Words("T16"), state, side).ids == ids


def test_a_unit_s_name_has_a_side_and_a_base_s_has_none():
    state = position("US 1126 Deyo").state
    assert (owner(state, "Deyo"), owner(state, "Sigonella")) == ("us", None)


@pytest.mark.parametrize("side", ["allied", "soviet"])
def test_a_chart_with_rows_for_each_side_is_read_in_the_roller_s(side):
    chart = [{"roll": "1", "side": s, "cell": s, "source": "owner"} for s in ("allied", "soviet")]
    w = World("1010 Cnole")
    w.die = lambda sides, lowest: (1, 1, False)
    assert look_up(w, chart, "cell", "a case", "17.0", "", side) == side


def test_a_hex_number_is_written_in_ascii_digits():
    assert position().state.map.named("\u0660\u0666\u0662\u0666") == 0
