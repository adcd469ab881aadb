"""A chi-squared test of the dice, made as a game makes them.

python -m tests.audit.fairness [ROLLS]
"""

import sys
from collections import Counter

from pbem.core.log import dice

CRITICAL = {6: 20.515, 10: 27.877}  # p = 0.001, at 5 and 9 degrees of freedom


def chi_squared(faces, sides):
    counts, expected = Counter(faces), len(faces) / sides
    return sum((counts[face] - expected) ** 2 / expected for face in range(1, sides + 1))


def rolled(sides, count):
    key, faces = dice.hashed(b"fairness", sides), []
    for number in range(1, count + 1):
        if number % 20 == 0:
            key = dice.hashed(key, 1)
        words = {"us": f"<{number // 40}@a.example>", "soviet": f"<{number // 60}@b.example>"}
        faces.append(dice.face(key, dice.message("med", number, words), sides, 1))
    return faces


if __name__ == "__main__":
    count = int((sys.argv[1:] or [1_000_000])[0])
    found = {sides: chi_squared(rolled(sides, count), sides) for sides in CRITICAL}
    for sides, statistic in found.items():
        print(f"d{sides}: chi-squared {statistic:.2f} in {count:,} rolls; limit {CRITICAL[sides]}")
    sys.exit(any(found[sides] > CRITICAL[sides] for sides in found))
