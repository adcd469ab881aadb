"""What lasts for a segment, a turn or a day, and is then cleared."""

import pytest

from pbem.rules.third_fleet import events
from pbem.rules.third_fleet.sequence import play
from tests.third_fleet.bench import World

SEGMENT = {"hunted": {"Zimin"}, "sorties": {"Cnole": (1010, "Cnole")}, "closing": True}
TURN = {
    "activated": {"Cnole"},
    "replenished": {"Cnole"},
    "at_sea": {"Cnole"},
    "swept": {"Cnole"},
    "fatigue": {"F-16": 1},
}
DAY = {"failures": {"soviet": ("WA",)}, "hurried": {"Cnole"}}


def marked(marks):
    w = World("1010 Cnole; Home F-16; 1020 Zimin")
    return w.put(**{name: v if v is True else v.copy() for name, v in marks.items()})


def left(world):
    return {name for name in SEGMENT | TURN | DAY if getattr(world.state, name)}


def test_4_1_the_end_of_a_segment_clears_only_what_lasts_for_a_segment():
    w = marked(SEGMENT | TURN | DAY)
    w.record(events.SegmentClosed("allied"))
    assert left(w) == {*TURN, *DAY}


def test_4_1_the_end_of_the_action_phase_leaves_only_what_lasts_for_a_day():
    assert left(marked(TURN | DAY).next_turn()) == {*DAY}


@pytest.mark.parametrize("name", DAY)
@pytest.mark.parametrize(("turn", "lasts"), [(2, True), (3, False)])
def test_17_0_and_20_2_command_failure_and_high_speed_last_until_the_day_ends(name, turn, lasts):
    w = marked({name: DAY[name]}).put(turn=turn)
    w.run(lambda step: play(step) or step.state.turn == turn)
    assert left(w) == ({name} if lasts else set())


def test_12_1_mines_are_counted_in_their_hex_and_against_their_side_s_supply():
    w = marked({})
    for hex in (1011, 1011, 1012):
        w.record(events.MineLaid("soviet", "Zimin", hex))
    assert (w.state.mines, w.state.laid) == ({1011: 2, 1012: 1}, {"soviet": 3})
