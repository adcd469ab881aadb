"""Which values of a game's tables are still stand-ins."""

from functools import lru_cache
from typing import NamedTuple

from pbem.core.components import Components, is_stand_in
from pbem.referee.components import table_games
from pbem.referee.components.narrowing import used_rows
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
        return f"{self.table}: {', '.join(self.columns)} ({rows})"


def stand_ins(title: str, tables: Components, scenario: str = "") -> list[StandIns]:
    """The stand-ins that remain, most important first; for the units in a scenario's text only."""
    return list(_stand_ins(title, tuple(tables.items()), scenario))


@lru_cache(maxsize=8)  # each side's first report lists them, in text and in HTML
def _stand_ins(title: str, texts: tuple[tuple[str, str], ...], scenario: str) -> list[StandIns]:
    found, tables = [], dict(texts)
    if title.startswith(TABLE):
        tables = {name: text for name, text in tables.items() if name in table_games.USED}
    overlays = overlays_of(title, tables)
    for name, rows in used_rows(overlays, scenario).items():
        overlay, table = overlays[name], overlays[name].table
        if "source" not in overlay.header:
            continue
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
