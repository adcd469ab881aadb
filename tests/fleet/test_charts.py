"""Reading the tables: columns, ratios, and rolls that run off the end."""

import pytest

from pbem.rules.fleet.charts import AirLoss, AirTable, ResultsTable
from pbem.rules.fleet.combat.targets import share_out

RESULTS = ResultsTable(
    [
        {"scale": "attack", "roll": str(roll), "1-2": "0", "3-5": str(roll), "6+": "9"}
        for roll in (1, 2, 3)
    ]
)
AIR = AirTable([{"row": "cap", "ratio": ratio} for ratio in ("2-1", "1-2", "3-1", "1-1")])


@pytest.mark.parametrize(
    ("points", "column"), [(0, "1-2"), (2, "1-2"), (3, "3-5"), (5, "3-5"), (6, "6+"), (99, "6+")]
)
def test_10_0_the_column_for_a_combat_value(points, column):
    assert RESULTS.column(points) == column


@pytest.mark.parametrize(("roll", "row"), [(-9, "1"), (2, "2"), (9, "3")])
def test_10_0_a_roll_off_the_table_reads_as_its_end(roll, row):
    assert RESULTS.row("attack", roll)["roll"] == row


@pytest.mark.parametrize(
    ("attack", "defense", "ratio"),
    [
        (8, 4, "2-1"),
        (7, 4, "1-1"),
        (3, 4, "1-2"),
        (1, 9, "1-2"),
        (99, 1, "3-1"),
        (1, 0, "3-1"),
        (0, 0, "1-2"),
    ],
)
def test_10_8_the_ratio_rounds_for_the_defender_and_stays_on_the_table(attack, defense, ratio):
    assert AIR.column("cap", attack, defense)["ratio"] == ratio


@pytest.mark.parametrize(("text", "loss"), [("2", (2, False)), ("1r", (1, True)), ("r", (0, True))])
def test_10_8_a_result_is_steps_and_perhaps_a_return(text, loss):
    assert AirLoss.parse(text) == loss


@pytest.mark.parametrize(
    ("total", "weights", "points"),
    [
        (10, [1, 2], [3, 7]),
        (10, [2, 1], [7, 3]),
        (2, [1, 1, 1], [1, 1]),
        (6, [60, 38, 1, 1], [3, 1, 1, 1]),
    ],
)
def test_shares_are_whole_points_as_near_their_proportions_as_can_be(total, weights, points):
    assert share_out(total, weights) == points
