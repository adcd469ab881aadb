"""The bound on a hunter's chance, in cases that can be worked out by hand."""

import pytest

from tests.opponent.ceiling import Prey, ceiling


def on_a_six(points, bonus):
    return tuple(4 if face + bonus >= 6 else 0 for face in range(1, 7))


@pytest.mark.parametrize(
    ("turns", "planes", "steps", "away", "chance"),
    [
        (2, [0], 1, 1, 1 - (5 / 6) ** 2),
        (2, [0], 2, 1, 1 / 36),
        (2, [0], 1, 2, 1 / 6),  # the boat arrives on turn 2
        (3, [], 1, 1, 0),  # 9.2: with no scout, nothing is detected until the next morning
        (4, [], 1, 1, 1 / 6),
        (1, [0, 0], 1, 1, 2 / 6),  # 7.5: one aircraft searches, and the other adds one
        (2, [6, 6], 1, 9, 1 - (5 / 6) ** 2),  # one searches, and the other attacks twice
    ],
)
def test_the_best_chance_of_one_boat_against_another(turns, planes, steps, away, chance):
    prey = [Prey(7, steps, (away,))]
    assert ceiling(on_a_six, turns, [6], planes, prey) == pytest.approx(chance)
