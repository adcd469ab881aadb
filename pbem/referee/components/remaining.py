"""Which values of a game's tables are still stand-ins."""

import re
from typing import NamedTuple

from pbem.core.components import Components, Row, is_stand_in
from pbem.referee.components import table_games
from pbem.referee.components.overlay import overlays_of
from pbem.referee.library import TABLE


class StandIns(NamedTuple):
    """Columns of one table that hold derived or estimated values, and the rows that do."""

    table: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    importance: int

    def __str__(self) -> str:
        rows = ", ".join(self.rows) if len(self.rows) <= 6 else f"{len(self.rows)} rows"
        return f"{self.table}.csv: {', '.join(self.columns)} ({rows})"


def ranked(title: str, tables: Components, scenario: str) -> list[StandIns]:
    words = set(re.findall(r"[\w-]+", scenario.lower()))
    found = []
    if title.startswith(TABLE):
        tables = {name: text for name, text in tables.items() if name in table_games.USED}
    for name, overlay in overlays_of(title, tables).items():
        table = overlay.table
        rows = overlay.rows if "source" in overlay.header else []
        if table.per_unit:
            rows = _named(rows, table.key, words) or rows
        ranks: dict[int, dict[str, list[int]]] = {}
        for column, about in table.columns.items():
            rank = table.importance if about.importance is None else about.importance
            if rank and column not in table.key:
                used = [n for n, row in enumerate(rows) if row[column] and is_stand_in(row, column)]
                if used:
                    ranks.setdefault(rank, {})[column] = used
        for rank, columns in ranks.items():
            labels = (overlay.label(rows[n]) for n in sorted(set().union(*columns.values())))
            found.append(StandIns(name, tuple(columns), tuple(labels), rank))
    return sorted(found, key=lambda each: -each.importance)


def _named(rows: list[Row], key: tuple[str, ...], words: set[str]) -> list[Row]:
    """The rows whose name is among the words; of namesakes, those with most of their key there."""
    scored = [(sum(row[c].lower() in words for c in key), row) for row in rows]
    best = {row["name"]: score for score, row in sorted(scored, key=lambda each: each[0])}
    return [
        row for score, row in scored if row["name"].lower() in words and score == best[row["name"]]
    ]
