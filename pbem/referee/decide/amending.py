"""Reading an amendment: a cell of a pinned table, a hexside or an option."""

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from pbem.core.components import Row, rows
from pbem.core.errors import Ambiguous, Illegal, Refused, Unreadable, did_you_mean
from pbem.core.events import GameCreated, NewCell, Ruling
from pbem.core.hexes import DIRECTIONS, label, neighbours
from pbem.core.log.amendment import amended
from pbem.core.log.match import Match
from pbem.core.words import Words
from pbem.referee.components.findings import Findings, Place
from pbem.referee.components.links import check_links
from pbem.referee.components.overlay import NUMBERING, Overlay, overlays_of

FORMS = (
    "write `amend [TABLE] ROW COLUMN VALUE`, such as `amend Kirov defense 9`;"
    " `amend hexside 1524 NE closed`; or `amend option logistics on`"
)


def read(match: Match[Any], text: str, reason: str) -> Ruling:
    now = reduce(amended, match.ledger.rulings.values(), match.created)
    words = Words(text)
    if words.accept("option"):
        return _option(match, now, words, reason)
    tables = overlays_of(now.title, now.components)
    old_errors = _errors(tables)
    said = _hexside(tables, words) if words.accept("hexside") else _cell(tables, text.split())
    if errors := [error for error in _errors(tables) if error not in old_errors]:
        raise Illegal(errors[0])
    cells = tuple(
        NewCell(name, index, column, value)
        for name, table in tables.items()
        if table.touched
        for index, (old, new) in enumerate(zip(rows(now.components, name), table.rows, strict=True))
        for column, value in new.items()
        if value != old[column]
    )
    if not cells:
        raise Illegal("that is already so")
    return Ruling("amend", said, reason, cells=cells)


def _option(match: Match[Any], now: GameCreated, words: Words, reason: str) -> Ruling:
    name = words.one_of("an option", match.game.options)
    switch = words.one_of("on or off", ["on", "off"])
    words.end()
    if (name in now.options) == (switch == "on"):
        raise Illegal(f"{name} is already {switch}")
    options = tuple(sorted({*now.options} ^ {name}))
    return Ruling("amend", f"option {name} {switch}", reason, options=options)


def _errors(tables: Mapping[str, Overlay]) -> list[str]:
    findings = Findings()
    check_links(tables, findings)
    return [error.cause for error in findings.errors]


def _set(table: Overlay, row: Row, column: str, typed: str) -> None:
    if table.name == NUMBERING:
        raise Illegal("the map's numbering cannot change in a game", fix="start a new one")
    try:
        row[column] = table.table.columns[column].read(typed, table.spellings(column))
    except Refused as error:
        raise Illegal(f"{column}: {error}") from error
    table.credit(row, [column], "owner")
    table.touched.append((Place(table.name), row))


def _cell(tables: Mapping[str, Overlay], typed: list[str]) -> str:
    named = [table for name, table in tables.items() if typed and name == typed[0].casefold()]
    typed = typed[len(named) :]
    found = list(_readings(named or list(tables.values()), typed))
    if not found:
        known = [word for table in named or tables.values() for word in _vocabulary(table)]
        folded = {word.casefold() for word in known}
        odd = next((word for word in typed[:-1] if word.casefold() not in folded), "")
        raise Unreadable("that names no cell", fix=did_you_mean(odd, known, FORMS))
    if len(found) > 1:
        choices = " or ".join(f"`{table.name} {table.label(row)}`" for table, row, *_ in found[:4])
        raise Ambiguous(f"that could be {choices}", fix="name the table and the row in full")
    ((table, row, column, value),) = found
    old = row[column]
    _set(table, row, column, "" if value.casefold() == "blank" else value)
    new = row[column] or "blank"
    return f"{table.name} {table.label(row)} {column} to {new} (was {old or 'blank'})"


def _vocabulary(table: Overlay) -> set[str]:
    return {*table.header, *(word for row in table.rows for word in table.label(row).split())}


def _readings(tables: list[Overlay], typed: list[str]) -> Iterator[tuple[Overlay, Row, str, str]]:
    """Each way to read the words as some of a row's key, a column and a value."""
    folded = [word.casefold().removeprefix("+") for word in typed]
    for table in tables:
        columns = {c.casefold(): c for c in table.table.columns if c not in table.table.key}
        for cut in range(1, len(typed) - 1):
            if folded[cut] in columns and folded[cut] != "source":
                value = " ".join(typed[cut + 1 + (folded[cut + 1] == "to") :])
                for row in table.rows:
                    key = iter(table.label(row).casefold().replace("+", "").split())
                    if all(word in key for word in folded[:cut]):
                        yield table, row, columns[folded[cut]], value


def _hexside(tables: Mapping[str, Overlay], words: Words) -> str:
    hex = words.number("a hex")
    direction = words.choose("a hexside", {name.casefold(): n for n, name in enumerate(DIRECTIONS)})
    switch = words.one_of("open or closed", ["open", "closed"])
    words.end()
    for table in tables.values():
        beyond = neighbours(table.numbering.hex(hex))[direction]
        ends = {label(hex): direction, label(beyond): direction - 3}
        both = [row for row in table.rows if row.get("hex") in ends and "closed" in row]
        if len(both) == 2:
            for row in both:
                side = DIRECTIONS[ends[row["hex"]]]
                sides = [other for other in row["closed"].split() if other != side]
                _set(table, row, "closed", " ".join(sides + [side] * (switch == "closed")))
            return f"the hexside between {' and '.join(ends)} to {switch}"
    raise Illegal("that hexside is not on the map")
