"""How the words of a Fleet order are read, where they could be read in two ways."""

import pytest

from pbem.core.errors import NoGround, OrderError, Unable
from pbem.core.words import Words
from pbem.rules.fleet.action import bending
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.combat.targets import Allocate, Reallocate, Restack, Shot, share_out
from pbem.rules.fleet.conditions import in_range
from pbem.rules.fleet.events import Landed
from pbem.rules.fleet.names import Name, locate, members, mentioned
from pbem.rules.sixth_fleet.action.force import Activate, Force
from pbem.rules.sixth_fleet.action.segments import Act, NameKind
from pbem.rules.sixth_fleet.air.cap import LaunchCap
from pbem.rules.sixth_fleet.air.missions import AllocateMissions
from pbem.rules.sixth_fleet.combat.attacks import declare
from pbem.rules.sixth_fleet.combat.weapons import WEAPONS
from pbem.rules.third_fleet.action.activation import Activate as Activate3
from tests.sixth_fleet.harness import GAME, SUNK, play, position
from tests.third_fleet.bench import World


def read(state, line):
    return GAME.language.parse(line, state, "us")


@pytest.mark.parametrize("line", ["activate", "activate from 0626", "activate Deyo from"])
def test_4_2_an_activation_names_units_or_a_hex(line):
    with pytest.raises(OrderError):
        read(position("US 0626 Deyo").state, line)


def test_4_3_words_after_an_activation_s_origin_are_refused():
    World("1010 Cnole Hoel").refuses("activate Cnole from 1010 Hoel", "Hoel")


def test_4_1_an_activation_names_the_segment_by_its_first_unit():
    state = position("US 0626 Deyo Drum").state
    assert NameKind(state, "us").read(read(state, "activate Drum Deyo")) == "submarine"


def test_7_1_copies_in_two_places_are_not_ambiguous_if_all_of_them_are_named():
    state = position("US 1126 P3", "US 1726 P3", turn=1).state
    question = AllocateMissions(state, "us")
    assert len(question.read(read(state, "mission P3 x2 recon CM"))) == 2
    with pytest.raises(OrderError, match="could be"):
        question.read(read(state, "mission P3 recon CM"))


@pytest.mark.parametrize(
    ("line", "origin"), [("cap F14 from 0626", 626), ("cap 0626 F14", 626), ("cap F14", None)]
)
def test_8_1_a_cap_s_hex_may_stand_before_or_after_its_units(line, origin):
    assert read(position("US 0626 Nimtz F14").state, line).origin == origin


def test_8_1_a_task_force_is_not_taken_for_a_cap_s_carrier():
    assert read(position("US 0626 Nimtz F14").state, "cap TF1 F14").origin is None


@pytest.mark.parametrize(
    ("line", "hex", "aims"),
    [
        ("ssm Tartus Kirov", 849, ["Kirov"]),
        ("ssm Tartus Kirov Slava", 849, ["Kirov", "Slava"]),
        ("ssm Tartus Benghazi", None, ["Tartus", "Benghazi"]),
        ("ssm Kirov Tartus", None, ["Kirov", "Tartus"]),
        ("ssm Kirov Slava Tartus", None, ["Kirov", "Slava", "Tartus"]),
    ],
)
def test_10_1_a_base_named_before_ships_is_their_hex(line, hex, aims):
    order = read(position("SO 0849 Kirov Slava").state, line)
    assert (order.hex, [aim.name.typed for aim in order.aims]) == (hex, aims)


def test_6_2_the_other_side_s_dissolved_task_force_is_not_one_s_own():
    state = position("SO 0640 Kirov", state={"dissolved": {1: ("Kirov",)}}).state
    with pytest.raises(OrderError, match="there is no TF1"):
        members(state, Name("TF1", (), group=1, owner="us"))


def test_a_move_to_within_a_range_is_not_given_up_for_a_closer_one():
    state = position("US 0626 Deyo", "SO 0630 Rzhev*").state
    force, attack = Force.alone(state, state.living(["Deyo"])), read(state, "asw Rzhev")
    tried = [
        len(list(bending.approaches(force, attack, read(state, move), False)))
        for move in ("move to 0627", "move within 3 of Rzhev")
    ]
    assert tried == [1, 0]


def test_a_flight_needs_no_move_to_be_written_for_its_attack():
    state = position("US 0626 Nimtz A6", "SO 0630 Kirov*").state
    act = Act(state, "us", Force.alone(state, state.living(["A6"])))
    assert act.pursuit(read(state, "ssm Kirov"), read(state, "move to 0627")) == ""
    assert act.pursuit(read(state, "bomb Kirov"), read(state, "move to 0627")) == ""


def test_an_attack_s_targets_are_held_back_until_the_flight_is_in_range():
    state = position("US 0626 Nimtz A6", "SO 0630 Kirov*").state
    act = Act(state, "us", Force.alone(state, state.living(["A6"])))
    order = read(state, "bomb Kirov")
    assert act.riders(order, act.read(order)) == ()


def test_5_4_only_a_flight_leaves_its_slower_units_behind():
    state = position("US 0626 Deyo Aylwn", state={"moving": "surface"}).state
    question, order = Activate(state, "us"), read(state, "activate Deyo Aylwn")
    assert not list(question.fewer(order, question.read(order)))


def test_4_3_submarines_activate_singly_even_from_one_hex():
    state = position("US 0626 Drum Omaha").state
    assert [len(force) for force in Activate(state, "us").forces("submarine")] == [1, 1]


def test_a_stack_with_a_mode_for_some_of_its_ships_is_not_divided():
    w = World("1010 Cnole; 1012 Hoel", "high-speed").put(moving="surface")
    lines = ("activate Cnole Hoel high-speed", "activate Cnole Hoel high-speed Hoel")
    orders = [w.game.language.parse(line, w.state, "allied") for line in lines]
    assert [len(Activate3(w.state, "allied").divide(order, True)) for order in orders] == [2, 0]


@pytest.mark.parametrize(("turn", "moot"), [(1, False), (2, True)])
def test_7_1_a_side_with_no_aircraft_is_asked_for_missions_only_on_turn_1(turn, moot):
    assert AllocateMissions(position("US 0626 Deyo", turn=turn).state, "us").moot() == moot


def test_9_2_a_standing_order_to_search_may_name_a_hex():
    hexes = ("US 1126 P3", "US 0626 Deyo", "SO 0630 Kirov", "SO 0631 Slava", "SO 0621 Lisa")
    g = play(*hexes, turn=1, us="mission P3 recon CM; standing detect first 0621")
    assert "Lisa" in g.detected


@pytest.mark.parametrize(
    ("total", "weights", "points"), [(2, [1, 1], [1, 1]), (6, [97, 1, 1, 1], [3, 1, 1, 1])]
)
def test_10_4_a_small_share_is_one_point(total, weights, points):
    assert share_out(total, weights) == points


def test_6_1_the_usual_stack_goes_on_alternating_to_its_foot():
    state = position("SO 0627 Minsk Kirov Slava Ladny Lisa Retvy").state
    stakes = {"Minsk": 6, "Lisa": 5, "Ladny": 4}
    question = Restack(state, "soviet", state.find("soviet"), "", lambda u: stakes.get(u.id, 0))
    assert question.default()[::2] == ("Minsk", "Lisa", "Ladny")


@pytest.mark.parametrize(
    ("counts", "paid"), [({"Prctn": 0}, []), ({"Hoel": 1}, []), ({"Prctn": 1}, [{"Prctn": 1}])]
)
def test_a_roster_pays_only_boxes_that_are_owed_and_that_it_has(counts, paid):
    w = World("1010 Prctn Hoel", "logistics").spend("Hoel", "SSM")
    w.run(lambda step: spend(step, "SSM", counts))
    assert [event.counts for event in w.events("Spent")] == paid


def test_10_4_an_attack_of_no_points_takes_the_first_column():
    table = position().state.theatre.results
    assert table.column(0) == table.column(1)


def acting(id, *hexes, **setting):
    state = position(*hexes, **setting).state
    return Act(state, "us", Force.alone(state, state.living(id.split())))


@pytest.mark.parametrize(
    ("marks", "news"), [("", []), ("!", ["Kirov is damaged"]), ("*", ["Kirov is detected"])]
)
def test_damage_and_detection_are_news(marks, news):
    assert GAME.language.news(position(f"SO 0640 Kirov{marks}").state, "us") == news


@pytest.mark.parametrize(("words", "hexes"), [("near", 3), ("within 2", 2)])
def test_a_move_may_be_made_unless_the_enemy_is_near(words, hexes):
    assert read(position().state, f"move to 0626 unless enemy {words}").clear == hexes


def test_a_course_keeps_its_caution():
    order = "course Deyo to 0640 unless enemy within 2"
    g = play("US 0626 Deyo", "SO 0631 Kirov", us=f"standing {order}").us("pass turn")
    assert (g["Deyo"].hex, g.match.ledger.plan("us").standing[-1]) == (626, order)


def test_a_course_does_not_activate_the_ships_that_have_none():
    g = play("US 0626 Deyo", "US 0620 Kidd", us="standing course Deyo to 0628").us("pass turn")
    assert ([event.units for event in g.events("Activated")], g.events("Skipped")) == (
        [("Deyo",)],
        [],
    )


@pytest.mark.parametrize("word", ["or", "and", "else", ","])
def test_10_1_targets_may_be_parted_by_a_word(word):
    order = read(position("SO 0627 Kirov Slava").state, f"ssm Kirov {word} Slava")
    assert [aim.name.typed for aim in order.aims] == ["Kirov", "Slava"]


def test_10_4_a_target_is_named_once_and_a_bare_list_is_a_ranking():
    state = position("SO 0627 Kirov Slava").state
    question = Allocate(state, "us", ["Kirov", "Slava"], 8, 8, 0, "10.4")
    assert question.read(read(state, "ssm Slava, Kirov").aims) == (Shot("Slava", 8),)
    with pytest.raises(OrderError, match="named twice"):
        question.read(read(state, "ssm Kirov 4, Kirov 4").aims)


@pytest.mark.parametrize(
    ("line", "support"), [("Kirov 3, Slava", [1, 0]), ("Kirov 3, Slava +1", [0, 1])]
)
def test_10_5_points_shared_again_keep_their_coordination_unless_it_is_given_anew(line, support):
    state, shots = position("SO 0627 Kirov Slava").state, [Shot("Kirov", 5, 1), Shot("Slava", 5)]
    question = Reallocate(state, "us", ["Kirov", "Slava"], 6, 6, 0, "10.5", shots)
    assert [shot.support for shot in question.read(read(state, f"ssm {line}").aims)] == support


@pytest.mark.parametrize(("unit", "lacks"), [("A6", False), ("F14", True)])
def test_10_5_points_are_shared_again_only_in_a_game_with_bombers(unit, lacks):
    assert bool(Reallocate.lacks(position(f"US 1126 {unit}").state)) == lacks


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("ssm Slava, Kirov", True),
        ("ssm Kirov, Slava", False),
        ("ssm Slava", False),
        ("ssm Slava 4, Kirov 4", False),
    ],
)
def test_a_report_says_why_the_first_of_several_ranked_targets_was_passed_over(line, said):
    act = acting("Deyo", "US 0626 Deyo", "SO 0628 Kirov*", "SO 0624 Slava")
    assert ("not detected" in act.passed_over(read(act.state, line))) == said


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("ssm Slava, Kirov", "move within 5 of Slava"),
        ("ssm Kirov, Slava", ""),
        ("ssm Lisa", ""),
    ],
)
def test_a_ship_closes_on_its_first_target_if_that_is_detected(line, move):
    act = acting(
        "Deyo Bobo", "US 0626 Deyo Bobo", "SO 0624 Kirov*", "SO 0633 Slava* ", "SO 0620 Lisa"
    )
    assert act.pursuit(read(act.state, line), None) == move


def test_a_force_closes_only_to_the_ranges_of_the_missiles_that_it_has():
    act = acting("Deyo Bobo", "US 0626 Deyo Bobo", "SO 0633 Slava*", "SO 0632 Lisa")
    tried = bending.approaches(act.force, read(act.state, "ssm Slava, Lisa"), None, False)
    assert [(course.goal.typed, course.within) for course in tried] == [("Slava", 5)]


@pytest.mark.parametrize(("line", "same"), [("activate Deyo", True), ("activate Kidd", False)])
def test_4_4_naming_the_active_force_again_does_not_end_its_activation(line, same):
    act = acting("Deyo", "US 0626 Deyo Kidd")
    assert act.within("activate", read(act.state, line)) == same


@pytest.mark.parametrize(
    ("id", "change", "fate"),
    [
        ("A6", {}, "A6 had flown home"),
        ("Nimtz", {}, "Nimtz had halted"),
        ("Nimtz", SUNK, "Nimtz had been sunk"),
    ],
)
def test_a_late_order_is_told_what_became_of_its_force(id, change, fate):
    force = acting(id, "US 0626 Nimtz A6").force
    force.state.change([id], **change)
    assert force.fate() == fate


def test_8_4_and_is_told_if_a_patrol_turned_it_back():
    force = acting("A6", "US 0626 Nimtz A6").force
    force.turned_back = True
    assert force.fate() == "A6 had been turned back by CAP"


@pytest.mark.parametrize(("goal", "error"), [("0640", Unable), ("Kirov", NoGround)])
def test_5_4_a_flight_that_could_not_return_from_a_ship_may_find_it_nearer_later(goal, error):
    act = acting("F18", "US 0626 Nimtz F18", "SO 0640 Kirov")
    with pytest.raises(OrderError, match="could not land") as refusal:
        act.read(read(act.state, f"move to {goal}"))
    assert type(refusal.value) is error


@pytest.mark.parametrize(("id", "fix"), [("F18", "a nearer hex"), ("Nimtz", "`move toward 0849`")])
def test_5_1_only_a_vessel_that_cannot_get_there_is_told_to_move_toward(id, fix):
    act = acting(id, "US 0626 Nimtz F18")
    with pytest.raises(OrderError, match=fix):
        act.read(read(act.state, "move to 0849"))


def test_only_a_flight_s_way_is_warned_of_as_its_order_is_read():
    act = acting("Deyo", "US 0626 Deyo", mines={627: 1})
    assert not list(act.caveats(read(act.state, "move to 0627"), ((627, 0),)))


def test_11_2_a_lost_unit_is_no_place():
    state = position("SO 0640 Kirov", units={"Kirov": SUNK}).state
    with pytest.raises(OrderError, match="no longer in play"):
        locate(state, Name("Kirov", ("Kirov",)))


def test_a_task_force_that_there_is_not_is_no_mention():
    assert mentioned("activate TF7", position("US 0626 Deyo").state) == []


def test_a_force_that_is_divided_keeps_its_roles():
    state = position("US 1126 F16", "US 1726 F14", state={"moving": "air"}).state
    lines = Activate(state, "us").divide(read(state, "activate F16 as strike F14"), True)
    assert lines == ("activate F16 as ATK", "activate F14")


def test_6_2_a_task_force_named_in_full_is_divided_from_the_ships_beside_it():
    ships = ("Deyo", "Kidd", "Texas", "Voge")
    state = position(f"US 0626 {' '.join(ships)} Lang", state={"groups": {1: ships}}).state
    lines = Activate(state, "us").divide(read(state, f"activate {' '.join(ships)} Lang"), True)
    assert lines == (f"activate {' '.join(ships)}", "activate Lang")


def test_a_mode_whose_only_user_is_lost_is_dropped_with_it():
    w = World("1010 Cnole Hoel", "high-speed").put(moving="surface")
    order = w.game.language.parse("activate Cnole Hoel high-speed Hoel", w.state, "allied")
    w.state.change(["Hoel"], **SUNK)
    [bent] = Activate3(w.state, "allied").bend(order, NoGround("Hoel is sunk"))
    assert (len(bent.names), bent.flags) == (1, ())


def test_4_1_a_segment_with_no_unit_to_act_is_offered_as_such():
    offers = NameKind(position("US 0626 Deyo", "SO 0431 T22 Rzhev Kirov").state, "us").offers()
    remarks = {offer.text: offer.remark for offer in offers}
    assert (remarks["segment surface"], remarks["segment air"]) == ("", "no unit can act")


def test_8_1_only_units_that_can_fly_cap_are_offered_and_named_for_it():
    g = position("US 0626 Nimtz F14 EA6")
    question = LaunchCap(g.state, "us")
    assert [offer.units for offer in question.offers() if offer.units] == [("F14",)]
    with pytest.raises(OrderError, match="only INT, ATK, AEW fly CAP"):
        question.require(g["EA6"], ())


def test_5_4_a_carrier_s_aircraft_land_with_no_base():
    state = position("US 0626 Nimtz A6", "US 1126 F16").state
    Landed(("A6", "F16"), 1726, "Naples").apply(state)
    assert [state.units[id].base for id in ("A6", "F16")] == [0, 1726]


def test_a_correction_knows_only_the_boxes_that_a_unit_has():
    state = position("US 0626 Deyo", options=["logistics"]).state
    state.boxes["Deyo"] = {"SSM": 4, "ASW": 0}
    with pytest.raises(OrderError, match="has no ASW boxes"):
        GAME.read_correction(state, "Deyo spent 0 ASW")
    assert GAME.read_correction(state, "Deyo damaged").value == 0


@pytest.mark.parametrize(("target", "holds"), [("Kirov", True), ("Slava", False)])
def test_in_range_is_of_one_s_own_units_while_an_enemy_force_is_active(target, holds):
    hexes = ("US 0626 Deyo", "SO 0629 Kirov*", "SO 0640 Slava*", "SO 0641 Lisa")
    state = position(*hexes).state
    enemy = Act(state, "soviet", Force.alone(state, state.living(["Lisa"])))
    test = in_range(Force.alone, declare, WEAPONS, Words(target), state, "us")
    assert test(enemy) == holds
