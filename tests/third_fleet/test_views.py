"""What the position, the board and the roster say of a game of 3rd Fleet."""

import pytest

from pbem.rules.fleet.state import UNPLACED, Due
from tests.fleet.test_views import listed, unit
from tests.third_fleet.bench import GAME, World

GOAL = 'objectives = [{ side = "allied", primary = ["1011", "Home"] }]'


def rows(world):
    roster = GAME.roster(world.state, "allied")
    return {row.name: row for section in roster.sections for row in section.rows}


def test_a_counter_shows_close_combat_and_night_marks_only_where_they_count():
    def shown(options):
        state = World("1010 Cnole Gwash A-6 York", options).set("York", traits="fast").state
        text = " ".join(str(view) for view in GAME.position(state).units)
        return [text.count(word) for word in ("close ", "night-bomber", "skimmer", "fast")]

    assert (shown(""), shown("advanced close-combat")) == ([0, 0, 2, 0], [2, 1, 2, 0])


def test_a_unit_is_shown_with_its_group_and_defense_once_it_is_in_play():
    w = World("1010+ Cnole Hoel; Home P-3; 1020 York", "advanced", turn=3)
    w.state.change(["York"], gone=UNPLACED)
    position = GAME.position(w.state)
    assert [(u.name, u.defense) for u in position.units] == [
        ("Cnole", 3),
        ("Hoel", 3),
        ("P-3", None),
    ]
    assert (unit(GAME, w.state, "Cnole").notes, position.when) == (
        ("TG1",),
        "Turn 3 of 12, Night, dark",
    )


@pytest.mark.parametrize(
    ("more", "lines"),
    [
        ("", []),
        ('aim = "Hold on."', [("Hold on.",)]),
        (
            "victory.handicap = 1",
            [("Allied wins with a lead of more than 1, and Soviet if it is less.",)],
        ),
        ('victory = { handicap = 2, score = "soviet" }', []),
        (
            'victory = {handicap = 2, levels = [{least = 3, result = "Win"}, {result = "Loss"}]}',
            [("Win", "Allied lead 5 or more"), ("Loss", "otherwise")],
        ),
        (
            'victory = { score = "soviet", levels = [{ least = 3, result = "Win" }] }',
            [("Win", "Soviet points 3 or more")],
        ),
    ],
)
def test_the_victory_terms_come_before_each_side_s_points(more, lines):
    assert list(listed(GAME, World("1010 Cnole", more=more).state, "Victory"))[:-2] == lines


def test_the_score_says_how_each_unit_earned_its_points():
    w = World("1010 Grman", more=GOAL).do("activate Grman / move to 1011")
    w.state.change(["Grman"], gone="sunk")
    *_, allied, soviet = GAME.show(w.state, "score")
    assert (allied.rows[0], soviet.rows[0]) == (
        ("Grman at her objective", "10"),
        ("Grman sunk", "2"),
    )


def test_the_map_names_off_map_airfields_at_their_entry_and_marks_each_objective_once():
    places = GAME.board(World("1010 Grman", more=GOAL).state, []).places
    assert [(p.hex, p.name) for p in places if p.objective] == [(210, "Home"), (1011, "Objective")]
    assert [p.name for p in places if p.hex == 101] == ["to Far +15"]


def test_16_1_without_logistics_the_roster_shows_the_printed_boxes_and_who_is_to_come():
    w = World("1010 NJrsy Grman").put(due={"Grman": Due("reinforcement", 4)})
    w.state.change(["Grman"], gone=UNPLACED)
    oiler, ship = rows(w)["Grman"], rows(w)["NJrsy"]
    assert ["FP" in [track.label for track in row.tracks] for row in (oiler, ship)] == [True, False]
    assert (oiler.marks, oiler.lost) == (("to come",), "")


def test_18_2_and_20_6_the_roster_has_the_aircraft_s_warheads_and_the_stand_off_shot():
    w = World("1010 Cnole", "logistics nuclear standoff-asw")
    tracks = rows(w)["US aircraft"].tracks + rows(w)["Cnole"].tracks
    assert {t.label for t in tracks if t.nuclear} == {"N-BOMB", "N-ASW"}
    assert "SOW" in GAME.roster(w.state, "allied").footnote
