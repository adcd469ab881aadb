"""The Combat Results Table and the Air-to-Air Table."""

import re
from fractions import Fraction
from typing import NamedTuple

from pbem.core.components import Row, source_of


class ResultsTable:
    """Two scales of modified rolls, attack and defense, against columns of combat value."""

    def __init__(self, table: list[Row]) -> None:
        self._scales: dict[str, dict[int, Row]] = {}
        for row in table:
            self._scales.setdefault(row["scale"], {})[int(row["roll"])] = row
        self._ends = {scale: (min(rolls), max(rolls)) for scale, rolls in self._scales.items()}
        self._columns = [(int(m[0]), name) for name in table[0] if (m := re.match(r"\d+", name))]

    def column(self, points: int) -> str:
        return max(column for column in self._columns if column[0] <= max(points, 1))[1]

    def row(self, scale: str, roll: int) -> Row:
        """A roll off the table reads as the end row."""
        low, high = self._ends[scale]
        return self._scales[scale][max(low, min(roll, high))]

    def read(self, scale: str, column: str, roll: int) -> tuple[int, str]:
        row = self.row(scale, roll)
        return int(row[column]), source_of(row, column)


class AirLoss(NamedTuple):
    steps: int = 0
    home: bool = False  # an "r" result

    @classmethod
    def parse(cls, text: str) -> "AirLoss":
        return cls(int(text.rstrip("r") or 0), text.endswith("r"))


class AirTable:
    def __init__(self, table: list[Row]) -> None:
        self._rows: dict[str, list[tuple[Fraction, Row]]] = {}
        for row in table:
            ratio = Fraction(row["ratio"].replace("-", "/"))
            self._rows.setdefault(row["row"], []).append((ratio, row))
        for columns in self._rows.values():
            columns.sort(key=lambda column: column[0])

    def column(self, row: str, attack: int, defense: int) -> Row:
        """The ratio rounds in the defender's favour, and stays on the table."""
        columns = self._rows[row]
        reached = [cells for ratio, cells in columns if attack and attack >= ratio * defense]
        return reached[-1] if reached else columns[0][1]
