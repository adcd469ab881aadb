"""The rows of a game's tables that one scenario uses."""

import re
from collections.abc import Iterator, Mapping

from pbem.core.components import Row
from pbem.referee.components.overlay import Overlay
from pbem.referee.components.schema import key_of


def used_rows(tables: Mapping[str, Overlay], scenario: str) -> dict[str, list[Row]]:
    """All of a table's rows, unless the scenario, or its deployment cards, name some."""
    lines = [_words(line.partition("#")[0]) for line in scenario.splitlines()]
    said = set().union(*lines)
    if "advanced" in said:  # Only such a scenario deals the deployment cards.
        lines += _cards(tables)
    used = {}
    for name, overlay in tables.items():
        table, rows = overlay.table, overlay.rows
        if table.narrow_by:
            rows = [row for row in rows if row[table.narrow_by].lower() in said] or rows
        elif table.per_unit and scenario and not table.rows_of:
            rows = _named(overlay, lines) or rows
        used[name] = rows
    for name, overlay in tables.items():
        if (parent := overlay.table.rows_of) in used:
            keys = {key_of(row, overlay.table.key) for row in used[parent]}
            used[name] = [row for row in used[name] if key_of(row, overlay.table.key) in keys]
    return used


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text.lower()))


def _cards(tables: Mapping[str, Overlay]) -> Iterator[set[str]]:
    for overlay in tables.values():
        for name, column in overlay.table.columns.items():
            for row in overlay.rows if column.counters else ():
                yield _words(f"{row['nation']} {row[name]}")


def _named(overlay: Overlay, lines: list[set[str]]) -> list[Row]:
    """Of namesakes, those of which some line says the most, such as the nation and the type."""
    found = set()
    for (name,), namesakes in overlay.index(["name"]).items():
        naming = [words for words in lines if name in words]
        keys = {id(row): frozenset(key_of(row, overlay.table.key)) for row in namesakes}
        said = {(row, key & words) for row, key in keys.items() for words in naming}
        found |= {row for row, own in said if not any(own < other for _, other in said)}
    return [row for row in overlay.rows if id(row) in found]
