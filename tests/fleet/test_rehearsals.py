"""Orders are tried with no dice: each roll then comes to nothing, and rolls are scored for luck."""

import pytest

from pbem.core.step import Step
from pbem.rules.fleet import dice
from pbem.rules.sixth_fleet import mines
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.action.segments import action_phase
from pbem.rules.sixth_fleet.advanced.invasions import roll_for_markers
from pbem.rules.sixth_fleet.advanced.random_events import random_events_phase
from pbem.rules.third_fleet.advanced.random_events import events_phase
from pbem.rules.third_fleet.air.missions import _solitaire
from tests.sixth_fleet.harness import GAME, position
from tests.third_fleet.bench import World


class Trial(Step):
    """It has no dice, and takes every default."""

    def __init__(self, g, rehearser="us"):
        super().__init__(GAME, g.state)
        self.rehearser, self.log, self.asked, self.forestalled = rehearser, [], [], False

    def write(self, event):
        self.log.append(event)

    def die(self, sides, lowest):
        return None

    def answers(self, questions):
        self.asked += questions
        return [question.default() for question in questions]

    def forestall(self):
        self.forestalled = True


@pytest.mark.parametrize(("rehearser", "first"), [("soviet", "soviet"), ("us", "us"), (None, "us")])
def test_4_1_the_side_whose_orders_are_tried_wins_the_initiative(rehearser, first):
    assert dice.even_or_odd(Trial(position(), rehearser), "a case", "4.1") == first


@pytest.mark.parametrize(
    ("segment", "setting", "rehearser", "uncertain"),
    [
        (0, {}, "us", False),
        (1, {}, "us", True),
        (0, {"advanced": 14, "turn": 1}, "us", True),
        (0, {"advanced": 14, "turn": 1}, "soviet", False),
    ],
)
def test_4_1_the_enemy_may_have_acted_before_a_later_segment_or_ended_the_peace(
    segment, setting, rehearser, uncertain
):
    g = position("US 0626 Deyo Drum", "SO 0640 Kirov", state={"segment": segment}, **setting)
    action_phase(step := Trial(g, rehearser))
    assert step.forestalled == uncertain


def test_4_1_a_kind_that_is_still_to_act_gets_a_segment_beyond_the_usual_number():
    step = Trial(position("US 0626 Deyo", "SO 0640 Kirov", state={"segment": 1}))
    assert action_phase(step) and step.state.segment == 2


@pytest.mark.parametrize("scale", ["attack", "defense"])
def test_10_0_a_combat_roll_that_is_only_tried_gives_0(scale):
    assert dice.on_table(Trial(position(result=9, shield=9)), scale, 8, "", "us", "10.4", []) == 0


def test_12_0_mines_that_are_only_tried_neither_hit_nor_are_swept():
    g = position("SO 0626 Murom", mines={626: 4})
    step = Trial(g)
    assert not mines.strike_mines(step, Force.alone(g.state, [g["Murom"]]))
    mines.minesweeping_phase(step)
    assert g.state.mines == {626: 4}


@pytest.mark.parametrize(("rehearser", "asked"), [("us", ["us"]), ("soviet", ["soviet"])])
def test_16_3_only_the_side_whose_orders_are_tried_chooses_before_its_roll(rehearser, asked):
    step = Trial(position("US 0626 Deyo", "SO 0640 Kirov", options=["satellites"]), rehearser)
    random_events_phase(step)
    assert [question.side for question in step.asked if question.ahead] == asked


@pytest.mark.parametrize(("column", "held"), [("", 1), ("start_", 0)])
def test_17_3_an_order_sent_ahead_may_count_on_a_new_marker_but_on_none_at_the_start(column, held):
    roll_for_markers(step := Trial(position(advanced=9)), column)
    assert step.state.markers.get(("us", "parachutes"), 0) == held


def test_17_0_a_commando_raid_that_is_only_tried_does_no_damage():
    w = World("Home F-16; Red MiG-23", "advanced")
    face = next(r["roll"] for r in w.state.theatre.event_table if r["event"] == "commando raid")
    assert w.run(events_phase, dice={"random event": int(face)}).rolled("commando raid")
    assert not any(w.state.sites.values())


def test_7_1_a_solitaire_allocation_is_tried_with_the_most_that_its_roll_allows():
    w = World("Home P-3; Red Il-38", turn=1).run(_solitaire)
    assert w.asked[-1].most == 9 // 2


def test_a_roll_that_succeeds_scores_1_and_one_that_fails_0():
    w = World("1010 Cnole")
    w.run(lambda w: not dice.succeeds(w, "a", "allied", "", {0}, ("", ""), True), dice={"a": 0})
    assert w.events("Rolled")[0].scores == (1, *[0] * 9)
