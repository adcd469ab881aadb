"""3.0 Sequence of Play."""

from tests.sixth_fleet.harness import LOGISTICS, play


def test_3_0_phases_of_a_day():
    g = play(
        "US 0626 Nimtz F14 F14",
        "SO 0431 T16/ATK",
        turn=1,
        options=LOGISTICS,
        us="mission F14 interception CM; cap F14",
        soviet="mission T16 mining CM; mine 0425",
        mines={1025: 1},
    ).skip_to(4)
    every_turn = ["CAP", "Minesweeping", "Replenishment", "Action", "CAP Landing"]
    morning = ["Strategic Air", "Interception", "Bounce", "Mining", "Detection", "Task Forces"]
    assert g.phases(1) == morning + every_turn
    assert g.phases(2) == every_turn
    assert g.phases(3) == [*every_turn, "Fuel", "Mission Termination", "Detection Removal"]


def test_3_0_a_phase_that_is_over_takes_no_more_orders():
    g = play("US 0626 Nimtz F14", "SO 0640 Kirov").us("cap F14; segment surface")
    assert (g.state.turn, g.state.patrols) == (2, {})


def test_3_0_and_13_0_turns_cycle_until_the_last():
    g = play("US 0626 Deyo", turn=1)
    times = [g.skip_to(turn).state.time for turn in range(1, 13)]
    assert times == ["AM", "PM", "Night"] * 4
    assert not g.match.over
    assert (g.finish().result, g.state.turn) == ("Draw", 12)
