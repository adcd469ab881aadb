"""Orders sent ahead meet an enemy who has acted since. The Soviet moves first in each segment."""

import pytest

from pbem import OrdersRefused
from pbem.core import events as e
from pbem.core.hexes import distance
from pbem.referee.autoplay import autoplay
from tests.sixth_fleet.harness import GAME, play, position
from tests.support import start

DAMAGES, SINKS = 3, 12  # as every attack's result, against a frigate or a destroyer
SHOT = "activate Kirov; ssm {}; segment submarine; segment air"


def after(*hexes, us, soviet, **setting):
    return play(*hexes, us=us, soviet=soviet, first="soviet", **setting)


def fates(g, side="us"):
    plans = [plan for plan in g.events("Plan") if plan.side == side]
    return {note.text: note.fate for plan in plans for note in plan.notes}


def activated(g):
    return [" ".join(event.units) for event in g.events("Activated") if event.side == "us"]


def test_a_stale_line_costs_only_its_own_activation():
    us = "Stark to 0726; Deyo to 0428; Drum to 0327"
    g = after("US 0626 Stark*", "US 0426 Deyo", "US 0326 Drum", "SO 0629 Kirov",
              us=us, soviet=SHOT.format("Stark"), result=SINKS)  # fmt: skip
    assert (g["Deyo"].hex, g["Drum"].hex, g.state.turn) == (428, 327, 3)
    assert fates(g)["activate Stark"] == "skipped"


def test_a_stale_segment_line_does_not_hold_up_the_later_segments():
    us = "Deyo fires at PCS1 without moving; Drum to 0327"
    g = after(
        "US 0626 Deyo", "US 0326 Drum", "SO 0628 PCS1*", us=us, soviet="PCS1 to 0632; pass turn"
    )
    assert activated(g) == ["Drum"]


def stale_shot(standing=""):
    us = f"{standing}; Drum to 0327; Deyo Merrl fire at PCS1 without moving; Stark to 0427"
    return after("US 0626 Deyo Merrl", "US 0426 Stark", "US 0326 Drum", "SO 0628 PCS1*",
                 us=us, soviet="PCS1 to 0632; pass turn")  # fmt: skip


def test_skipped_lines_are_offered_back_and_their_force_is_not_spent():
    g = stale_shot()
    assert (g.asked, activated(g)) == ({"us": "activate"}, ["Drum", "Stark"])
    skipped = g.match.ledger.plan("us").skipped
    assert [line.text for line in skipped] == ["activate Deyo Merrl", "ssm PCS1"]
    g.us("Deyo to 0629 and fire at PCS1")
    assert activated(g)[-1] == "Deyo"
    assert g.shots


def test_a_hunter_with_no_hex_and_no_target_left_ends_her_activation():
    slow = {"Drum": {"move": "2"}, "Svesa": {"move": "5"}}
    g = after("US 0626 Drum", "SO 0628 Svesa*", us="Drum hunts Svesa",
              soviet="Svesa to 0633; pass turn", counters=slow)  # fmt: skip
    assert (fates(g)["asw Svesa"], g["Drum"].hex) == ("skipped", 628)
    assert g.asked.get("us") != "act"


def test_a_standing_order_can_say_not_to_ask():
    assert stale_shot("standing skipped never").state.turn == 3


def test_asked_to_always_ask_it_keeps_the_later_segments():
    us = "standing skipped ask; Deyo fires at PCS1 without moving; Drum to 0327"
    g = after(
        "US 0626 Deyo", "US 0326 Drum", "SO 0628 PCS1*", us=us, soviet="PCS1 to 0632; pass turn"
    )
    assert (g.asked, activated(g)) == ({"us": "activate"}, [])
    assert activated(g.us("Deyo to 0627")) == ["Deyo", "Drum"]


def test_an_attack_that_fails_after_the_move_hands_back_the_active_force():
    us = "Deyo to 0627 and fire at PCS1"
    g = after("US 0626 Deyo", "SO 0629 PCS1*", us=us, soviet="PCS1 to 0633; pass turn")
    assert g.asked == {"us": "act"}
    assert g.us("Deyo holds").state.turn == 3


def test_stop_still_hands_control_back_after_a_skipped_activation():
    us = "activate Stark; move to 0726; stop; activate Deyo; move to 0428"
    g = after("US 0626 Stark*", "US 0426 Deyo", "SO 0629 Kirov",
              us=us, soviet=SHOT.format("Stark"), result=SINKS)  # fmt: skip
    assert (g.asked, activated(g)) == ({"us": "activate"}, [])


@pytest.mark.parametrize("move", ["move to 0622", "move 0625 0624 0623 0622"])
def test_a_slowed_force_goes_as_far_as_it_can(move):
    slow = {"Stark": {"move": "4", "damaged_move": "2", "defense": "4"}}
    g = after("US 0626 Stark* Deyo*", "SO 0629 Kirov", us=f"activate Stark Deyo; {move}",
              soviet=SHOT.format("Stark"), result=DAMAGES, counters=slow)  # fmt: skip
    assert (g.hurt, g["Deyo"].hex, fates(g)[move]) == ({"Stark": "damaged"}, 624, "changed")


@pytest.mark.parametrize("force", ["TF1", "Stark Deyo Merrl Thach"])
def test_the_survivors_carry_out_the_order(force):
    g = after("US 0626 Stark* Deyo* Merrl* Thach*", "SO 0629 Kirov",
              us=f"taskforce 0626; activate {force}; move to 0624",
              soviet=SHOT.format("Stark"), result=SINKS, turn=1)  # fmt: skip
    assert (activated(g), g["Thach"].hex, g.state.groups) == (["Deyo Merrl Thach"], 624, {})


def test_a_split_attack_falls_on_the_targets_that_are_still_there():
    us = "activate Deyo; ssm 0628: PCS1 50%, PCS2 50%"
    g = after("US 0626 Deyo", "SO 0628 PCS1* PCS2*", us=us, soviet="PCS1 to 0632; pass turn")
    assert [list(points) for points in g.shots] == [["PCS2"]]


@pytest.mark.parametrize(("enemy", "hex"), [("0631", 626), ("0633", 629)])
def test_a_move_can_stop_if_the_enemy_has_come_near(enemy, hex):
    us = "Deyo to 0629 unless enemy within 2"
    g = after("US 0626 Deyo", "SO 0634 PCS1", us=us, soviet=f"PCS1 to {enemy}; pass turn")
    assert g["Deyo"].hex == hex


def test_one_line_moves_every_submarine_and_stack():
    g = play("US 0626 Drum Deyo", "US 0426 Baltm Stark", "SO 0640 Kirov")
    g.soviet("pass turn").us("all subs toward 0630; all ships toward 0630")
    assert activated(g) == ["Drum", "Baltm", "Deyo", "Stark"]


def test_one_line_sends_as_many_flights_as_it_takes():
    g = play("US 0626 Nimtz F18 F18 F18 Kendy F18 F18", "SO 0630 Kirov*").us("all F18s bomb Kirov")
    assert [len(units.split()) for units in activated(g)] == [4, 1]


def idle_game(us):
    boat = {"Drum": {"move": "3"}}
    return play("US 0626 Drum", "SO 0646 Kirov", us=us, soviet="pass until turn 9", counters=boat)


def ends(g):
    return [event.path[-1] for event in g.events("Moved")]


def test_a_destination_lasts_until_it_is_reached():
    g = idle_game("Drum sets course for 0633; pass until turn 7")
    assert (ends(g), g.match.ledger.plan("us").standing, g.state.turn) == ([629, 632, 633], (), 7)


def test_a_patrol_goes_round_its_stations():
    assert ends(idle_game("Drum patrols 0629 0626; pass until turn 6")) == [629, 626, 629, 626]


def test_an_order_takes_the_place_of_a_course_for_a_turn_and_hold_ends_it():
    g = idle_game("Drum sets course for 0636; Drum to 0627; pass until turn 4")
    assert ends(g) == [627, 630]
    assert ends(g.us("Drum holds; pass until turn 6")) == [627, 630]


def test_a_pass_can_last_until_something_happens():
    g = play("US 0626 Deyo", "SO 0638 Kirov", us="pass until something happens")
    g.soviet("Kirov toward 0626 every turn; pass until turn 12")
    assert g.asked == {"us": "segment"}
    assert 626 < g["Kirov"].hex <= 631


def test_an_attack_ends_such_a_pass_even_if_it_misses():
    g = after(
        "US 0626 Deyo*", "SO 0629 Kirov*", us="pass until contact", soviet=SHOT.format("Deyo")
    )
    assert (g.hurt, g.asked) == ({}, {"us": "segment"})


def test_order_words_that_go_too_far_as_things_stand_are_refused_and_never_bent():
    with pytest.raises(OrdersRefused, match="hexes away"):
        play("US 0626 Deyo", "SO 0640 Kirov").us("activate Deyo; move to 0636")


@pytest.mark.parametrize("us", ["pass turn", "pass the turn", "Deyo to 0627. Pass turn."])
def test_passing_a_turn_passes_all_of_it_and_nothing_of_the_next(us):
    g = play("US 0626 Deyo Drum", "SO 0640 Kirov", soviet="pass until turn 5").us(us)
    assert (g.state.turn, g.state.segment, g.asked) == (3, 1, {"us": "segment"})


def test_built_in_players_can_order_a_whole_turn_in_each_message(host):
    game = start(host, "third-fleet/1", name="ahead")
    tally = autoplay(game, turns=3, ahead=True)
    assert (tally.turns, tally.refused) == (3, 0)
    assert tally.messages <= 9
    assert 0 < tally.activations_done <= tally.activations_ordered
    assert not any("quiet" in ev.text for ev in game.match.events if isinstance(ev, e.OrdersSealed))


def test_passing_the_rest_of_a_turn_answers_its_missions_too(host):
    game = start(host, dice=[2, 2])
    game.submit("us", "Deyo to 0339\npass turn", mail=False)
    assert game.match.ledger.waiting == {"soviet": "mission"}


def test_a_sunken_quarry_does_not_cost_the_other_submarine_its_move(host):
    game = start(host, "sixth-fleet/5", dice=[1, 1, 6, 6, 1, 1, 1])
    soviet = """mission T16-2 recon AG; segment air; activate T16-4 T16-5 T16-7; bomb Stark
        segment sub; activate Nezhn; move toward Stark; activate Ivdel; move toward 1030"""
    game.submit("soviet", soviet, mail=False)
    game.submit("us", "Nimitz group toward 1227; pass turn", mail=False)
    units = game.match.state.units
    assert (units["Stark"].gone, units["Nezhn"].hex) == ("sunk", 640)
    assert units["Ivdel"].hex != 631
    assert "`move toward Stark`: skipped; Stark is no longer" in game.papers.report("soviet")


def test_once_the_missions_are_flown_an_aircraft_hunts_by_attacking():
    g = play("US 0626 Nimtz S3", "SO 0630 Sumy*")
    g.us.refused("S3 searches for Sumy", "7.1")
    assert g.us("Hunt Sumy with the S3").answers("act")[1].startswith("asw 0630")


def test_skipping_the_move_of_a_kind_uses_its_segment():
    assert play("US 0626 Deyo Drum", "SO 0640 Kirov").us("Skip my surface move").answers(
        "segment"
    ) == ["segment surface"]


def test_a_slowed_force_keeps_to_the_hexes_that_it_was_to_go_by():
    slow = {"Stark": {"move": "4", "damaged_move": "2", "defense": "4"}}
    g = after("US 0626 Stark*", "SO 0629 Kirov", us="activate Stark; move to 0723 via 0623",
              soviet=SHOT.format("Stark"), result=DAMAGES, counters=slow)  # fmt: skip
    assert g["Stark"].hex == 624


def test_the_survivors_keep_their_own_roles():
    us = "activate A6 F16 as atk F18 as escort; move to 1128"
    g = after("US 1126 A6! F16 F18", "SO 1129 Kirov", us=f"standing lose first A6; {us}",
              soviet=SHOT.format("Sigonella"), result=5)  # fmt: skip
    [flight] = [event for event in g.events("Activated") if event.side == "us"]
    assert (flight.units, flight.fighters) == (("F16", "F18"), ("F18",))


def test_the_firers_that_are_left_make_the_attack():
    us = "activate Deyo Merrl Kidd; ssm Kirov with Deyo Merrl"
    g = after("US 0626 Deyo* Merrl* Kidd*", "SO 0628 Kirov*",
              us=us, soviet=SHOT.format("Merrl"), result=SINKS)  # fmt: skip
    assert g.shots[-1] == {"Kirov": 8}


def test_the_targets_that_are_left_share_the_points_in_proportion():
    us = "activate Deyo; ssm 0628: PCS1 4, PCS2 3, PCS3 1"
    g = after("US 0626 Deyo", "SO 0628 PCS1* PCS2* PCS3*", us=us, soviet="PCS1 to 0632; pass turn")
    assert g.shots == [{"PCS2": 6, "PCS3": 2}]


def test_a_course_is_for_vessels_only():
    play("US 1126 P3").us.refused("standing course P3 to 0626", "5.4", "only vessels")


@pytest.mark.parametrize(("caution", "stops"), [("within 2", [629]), ("near", [])])
def test_a_course_stops_short_of_the_enemy(caution, stops):
    us = f"standing course Drum to 0636 unless enemy {caution}; pass until turn 4"
    g = play("US 0626 Drum", "SO 0632 Kirov", us=us, soviet="pass until turn 9")
    assert ends(g) == stops


@pytest.mark.parametrize(
    ("kirov", "facts"),
    [
        ({"hex": 632}, []),
        ({"hex": 631}, ["Kirov is near"]),
        ({"damaged": True}, ["Kirov is damaged"]),
        ({"detected": True}, ["Kirov is detected"]),
        ({"gone": "sunk", "damaged": True}, ["Kirov is sunk"]),
        ({"gone": "removed", "damaged": True}, []),
    ],
)
def test_what_counts_as_something_happening(kirov, facts):
    g = position("US 0626 Deyo", "SO 0640 Kirov", units={"Kirov": kirov})
    assert GAME.language.news(g.state, "us") == facts


def test_a_dissolved_task_force_stands_for_those_of_its_ships_that_are_still_together():
    state = {"dissolved": {1: ("Deyo", "Merrl", "Kidd", "Stark")}}
    g = play(
        "US 0620 Deyo", "US 0626 Merrl Kidd Stark", state=state, units={"Stark": {"gone": "sunk"}}
    )
    assert activated(g.us("activate TF1; move to 0627; activate TF1; move to 0621")) == [
        "Merrl Kidd",
        "Deyo",
    ]


def test_an_attack_is_dropped_when_all_its_named_firers_are_lost():
    us = "activate Deyo Merrl; ssm Kirov with Merrl; move to 0625"
    g = after("US 0626 Deyo* Merrl*", "SO 0628 Kirov*",
              us=us, soviet=SHOT.format("Merrl"), result=SINKS)  # fmt: skip
    assert (len(g.shots), g["Deyo"].hex) == (1, 625)


def test_a_course_ends_when_its_quarry_or_its_ship_is_gone():
    for lost in ("Kirov", "Drum"):
        g = play("US 0626 Drum Deyo", "SO 0646 Kirov Sumy", units={lost: {"gone": "sunk"}})
        g.us("standing course Drum to Kirov; pass turn").skip_to(4)
        assert (ends(g), g.match.ledger.plan("us").standing) == ([], ())


def chase(us, flight="0629"):
    hexes = "US 0626 Deyo", "US 0526 Bostn", "SO 0628 PCS1*"
    return after(*hexes, us=f"{us}; pass turn", soviet=f"PCS1 to {flight}; pass turn")


def test_a_vessel_closes_on_her_first_choice_before_she_takes_the_second():
    g = play("US 0626 Bostn", "SO 0628 Pskov*", "SO 0625 Svesa*", first="us")
    g.us("Boston attacks Pskov or Svesa; pass turn")
    assert distance(g["Bostn"].hex, 628) == 1


def test_an_attack_says_why_it_took_its_second_choice():
    g = play("US 0626 Bostn", "SO 0640 Pskov*", "SO 0625 Svesa*", first="us")
    g.us("Boston attacks Pskov or Svesa; pass turn")
    reasons = [note.reason for plan in g.events("Plan") for note in plan.notes]
    assert any("14 hexes" in text and text.endswith("a later choice") for text in reasons)


def test_vessels_told_to_attack_in_a_later_turn_close_then():
    us = "pass turn; next turn; Boston and Drum torpedo Kirov; pass turn"
    g = play("US 0626 Bostn", "US 0632 Drum", "SO 0629 Kirov*", us=us, soviet="pass until turn 9")
    assert [distance(g[id].hex, 629) for id in ("Bostn", "Drum")] == [1, 1]


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("standing course Drum to 0627", "Drum arrived"),
        ("standing course Drum to Kirov", "Kirov is lost or out of play"),
        ("standing course Bostn to 0640", "the vessels that kept it are lost or out of play"),
        ("standing course Drum Deyo to 0640; standing course Drum to 0645;"
         " standing course Deyo to 0635", "a later order has replaced it"),
    ],
)  # fmt: skip
def test_a_course_says_why_it_has_ended(orders, cause):
    lost = {id: {"gone": "sunk"} for id in ("Kirov", "Bostn")}
    g = play("US 0626 Drum Bostn Deyo", "SO 0646 Kirov Sumy", units=lost)
    g.us(f"{orders}; pass turn").skip_to(4)
    assert cause in [note.reason for plan in g.events("Plan") for note in plan.notes]


def test_a_vessel_told_only_to_attack_closes_on_a_target_that_has_drawn_away():
    g = chase("Deyo fires at PCS1", "0632")
    assert (distance(g["Deyo"].hex, 632), g.shots) == (5, [{"PCS1": 8}])
    assert g["Deyo"].hex != 626


def test_a_vessel_whose_target_is_still_in_range_stays_where_she_is():
    g = chase("Deyo fires at PCS1")
    assert (g["Deyo"].hex, g.shots) == (626, [{"PCS1": 8}])


def test_a_move_alongside_a_target_follows_it():
    g = chase("Boston to 0627 and torpedoes PCS1")
    assert (distance(g["Bostn"].hex, 629), g.shots) == (1, [{"PCS1": 24}])
    assert fates(g)["move to 0627"] == "changed"


@pytest.mark.parametrize(
    ("us", "flight", "unit", "hex"),
    [
        ("Boston to 0627 and torpedoes PCS1", "0632", "Bostn", 627),  # It cannot be caught.
        ("Boston to 0627; Boston torpedoes PCS1", "0629", "Bostn", 627),
        ("activate Bostn; move to 0627; torpedo PCS1", "0629", "Bostn", 627),
        ("Deyo to 0625 and fires at PCS1", "0632", "Deyo", 625),
        ("Deyo fires at PCS1 if in range", "0632", "Deyo", 626),
        ("activate Deyo; ssm PCS1", "0632", "Deyo", 626),
    ],
)
def test_a_vessel_keeps_to_a_hex_that_may_be_meant_for_its_own_sake(us, flight, unit, hex):
    g = chase(us, flight)
    assert (g[unit].hex, g.shots) == (hex, [])


def test_14_1_a_damaged_carrier_sends_the_first_two_armed_units_of_a_strike():
    us = "activate EA6 F14 A6 F18; bomb Kirov with A6 F18; pass turn"
    g = after("US 0626 Nimtz* EA6 F14 A6 F18", "SO 0629 Kirov*",
              us=us, soviet=SHOT.format("Nimtz"), result=5)  # fmt: skip
    assert (g.hurt["Nimtz"], activated(g)) == ("damaged", ["A6 F18"])


def test_16_1_a_storm_grounds_only_the_aircraft_that_are_in_it():
    g = position("US 0523 P3", "US 1821 P3", "SO 1619 Kirov", turn=4)
    g.us.send("mission P3-1 P3-2 recon WM")
    g.state.weather = g.match.base.weather = {"CM": "storm"}
    g.soviet("mission none")
    assert g.answers("mission")[0] == "mission P3-2 reconnaissance WM"


def second_cap(order):
    g = position("US 0626 Nimtz F14 F18", "US 1126 F16", "SO 0431 T26")
    g.begin("cap F14; cap F16; pass turn; standing launch ask", "pass until turn 9")
    return g.wait_for("us", "launch").us(order)


@pytest.mark.parametrize(
    ("order", "flying"),
    [
        ("F18 on CAP", {"F18", "F16"}),
        ("cap F18; cap others", {"F18", "F16"}),
        ("F18 on CAP; F16 to 1127", {"F18"}),
        ("cap F18", {"F18"}),
    ],
)
def test_a_new_cap_in_table_talk_leaves_that_of_another_base_alone(order, flying):
    assert set(second_cap(order).state.last_cap["us"]) == flying


def test_a_cap_that_ends_another_says_so():
    notes = second_cap("cap F18").match.ledger.plan("us").notes
    assert [note.text for note in notes if "leaves out `cap F16`" in note.reason] == ["cap F18"]


def test_9_2_reconnaissance_marks_first_what_the_orders_attack():
    hexes = "US 1126 P3", "US 0626 Bostn", "SO 0628 Pskov", "SO 0631 Kirov"
    g = play(*hexes, turn=4, us="P3 recon CM; Boston attacks Pskov")
    assert g.answers("detect") == ["detect Pskov with P3"]


def test_9_2_a_search_for_one_unit_leaves_the_other_aircraft_to_their_own_zones():
    hexes = "US 1126 P3", "US 1821 P3", "SO 0628 Pskov", "SO 1619 Kirov"
    g = play(*hexes, turn=4, us="P3-1 searches for Pskov; P3-2 recon WM")
    assert g.answers("detect") == ["detect Pskov with P3-1", "detect Kirov with P3-2"]


def test_an_attack_in_a_later_segment_may_find_its_target_detected_by_then():
    hexes = "US 0626 Deyo*", "US 0426 Stark", "US 0527 Bostn", "SO 0629 Kirov", "SO 0326 Pskov"
    g = play(*hexes, first="soviet").soviet("segment submarine")
    g.us("Stark to 0427; Boston fires SSM at Kirov").soviet("activate Kirov; ssm Deyo")
    assert g.shots == [{"Deyo": 20}, {"Kirov": 8}]


def test_22_5_an_attack_can_be_ordered_ahead_for_when_the_soviets_have_fired():
    hexes = "US 0626 Deyo", "US 0527 Stark", "SO 0627 Kirov*"
    g = after(*hexes, us="Deyo fires SSM at Kirov", soviet="activate Kirov; ssm Deyo; pass turn",
              advanced=9, turn=1, faces={"22.2": 4})  # fmt: skip
    assert g.shots == [{"Deyo": 20}, {"Kirov": 8}]


def test_a_vessel_that_carries_on_keeps_her_course_and_is_refused_if_she_has_none():
    g = play("US 0626 Deyo", "SO 0949 Kirov", first="us")
    with pytest.raises(OrdersRefused, match="Deyo has no standing course"):
        g.us("Deyo carries on")
    g.us("standing course Deyo to 0628").us("Deyo carries on")
    assert g["Deyo"].hex == 628
