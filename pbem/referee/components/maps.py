"""A map laid out as its grid: one grid of terrain, and below it one of zones."""

import re
from collections.abc import Mapping, Sequence

from pbem.core.components import Row
from pbem.core.hexes import DIRECTIONS, Hex, Numbering, centre, label, neighbours
from pbem.referee.components.boxes import CHECKED, TICK, Box, Page, heading, tick, tick_box, value
from pbem.referee.components.findings import Cell, Findings, Place
from pbem.referee.components.schema import Column, Table
from pbem.referee.components.sheet import Rows

NO_HEX = "x"
LAST = 89  # the highest row or column; numbers from 9000 are for off-map airfields

_COLUMNS = ("hex", "terrain", "country", "closed", "coasts", "zone")
_HEX = (
    r"(?i)(?P<terrain>[^ ,]*)[ ,]*(?P<country>.*?)[ ,]*"
    r"(?:\bclosed\b(?P<closed>.*?))?[ ,]*(?:\bcoasts\b(?P<coasts>.*))?"
)
_NOTES = {
    "terrain": "# Blank is open sea, and x is no hex. After the terrain may come a country, and"
    " hexsides that ships cannot cross: coast IT closed NE E",
    "zone": "# Type a zone where it begins in each row. It runs on to the right.",
}

Grid = dict[tuple[int, int], Cell]
"""By the map's row and column. A row's `checked` cell is in column -1."""


def is_grid(table: Table, first_row: Sequence[str]) -> bool:
    corner, first, *_ = [*first_row, "", ""]
    return table.shape == "map" and corner.lower() == "terrain" and first.isdecimal()


def listed(
    rows: Rows,
    table: Table,
    numbering: Numbering,
    shipped: Sequence[Row],
    place: Place,
    findings: Findings,
) -> Rows:
    """The map with a header, and a row for each hex."""
    cut = next((n for n, row in enumerate(rows) if row[0].text.lower() in ("zone", "zones")), 0)
    header = [*map(rows[0][0].holding, (*_COLUMNS, CHECKED))]
    if not cut:
        findings.error(place, "", "below the terrain there must be a grid headed zone")
        return [header]
    terrain, zones = _grid(rows[:cut], place, findings), _grid(rows[cut:], place, findings)
    cells = {at: cell for at, cell in terrain.items() if at[1] >= 0 and cell.text.lower() != NO_HEX}
    hexes = {numbering.at(*at): _described(cell.text, table) for at, cell in cells.items()}
    _close_both_ways(hexes, {numbering.hex(int(row["hex"])): row for row in shipped})
    zones, found = _run_on(zones, terrain), [header]
    for at, cell in cells.items():
        hex = numbering.at(*at)
        texts = (label(hex), *(hexes[hex][name] for name in _COLUMNS[1:-1]))
        ticked = terrain.get((at[0], -1), cell.holding(""))
        found.append([*map(cell.holding, texts), zones.get(at, rows[cut][0].holding("")), ticked])
    return found


def _grid(rows: Rows, place: Place, findings: Findings) -> Grid:
    def number(cell: Cell, what: str, seen: list[int | None]) -> int | None:
        if not (re.fullmatch("[0-9]{1,2}", cell.text) and 1 <= int(cell.text) <= LAST):
            cause = f"{cell.text[:40]!r} is not the number of a {what}, from 1 to {LAST}"
        elif int(cell.text) in seen:
            cause = f"{what} {cell.text} appears twice"
        else:
            return int(cell.text)
        findings.error(place.at({"": cell}), "", cause)
        return None

    (_, *headings), *lines = rows
    columns: list[int | None] = []
    for cell in headings:
        if cell.text.lower() == CHECKED:
            columns.append(-1)
        else:
            columns.append(number(cell, "column", columns) if cell.text else None)
    grid: Grid = {}
    numbers: list[int | None] = []
    for first, *line in lines:
        numbers.append(row := number(first, "row", numbers))
        line += [Cell("", first.row, n + 2) for n in range(len(line), len(columns))]
        for n, cell in enumerate(line):
            if cell.text and not (n < len(columns) and headings[n].text):
                findings.error(place.at({"": cell}), "", "this column has no number above it")
            elif row and n < len(columns) and (column := columns[n]):
                grid[row, column] = cell
    return grid


def _described(text: str, table: Table) -> Row:
    """`coast IT closed NE E` as cells. The terrain may be cut short, as `c`."""
    found = re.fullmatch(_HEX, text[:501])
    assert found
    cells = {name: (part or "").strip(" ,") for name, part in found.groupdict().items()}
    word = cells["terrain"].lower() or "sea"
    fits = [each for each in table.columns["terrain"].choices if each.startswith(word[:5])]
    return cells | {"terrain": fits[0] if len(fits) == 1 else word}


def _is_water(hexes: Mapping[Hex, Row], hex: Hex) -> bool:
    return hex in hexes and hexes[hex]["terrain"] != "land"


def _close_both_ways(hexes: dict[Hex, Row], shipped: Mapping[Hex, Row]) -> None:
    """A hexside is typed in one of its hexes. Those that face land stay as they were shipped."""
    typed = {hex: row["closed"].upper().replace(",", " ").split() for hex, row in hexes.items()}
    for hex, row in hexes.items():
        old = shipped[hex]["closed"].split() if hex in shipped else []
        sides = [
            side
            for n, (side, there) in enumerate(zip(DIRECTIONS, neighbours(hex), strict=True))
            if (DIRECTIONS[n - 3] in typed[there] if _is_water(hexes, there) else side in old)
        ]
        row["closed"] = " ".join(typed[hex] + sides) if _is_water(hexes, hex) else ""


def _run_on(zones: Grid, terrain: Grid) -> Grid:
    """Each hex's zone: the last one typed in its row, or else the first."""
    firsts: dict[int, Cell] = {}
    for (row, column), cell in zones.items():
        if cell.text and column >= 0:
            firsts.setdefault(row, cell)
    found, last = {}, dict(firsts)
    for at in dict.fromkeys([*zones, *terrain]):
        if at in zones and zones[at].text and at[1] >= 0:
            last[at[0]] = zones[at]
        if cell_of_zone := last.get(at[0]) or zones.get(at):
            found[at] = cell_of_zone
    return found


def page(name: str, table: Table, numbering: Numbering, rows: Sequence[Row]) -> Page:
    """North is up and west is to the left, as on the printed map."""
    hexes = {numbering.hex(int(row["hex"])): row for row in rows}
    across, down = {}, {}
    for hex in hexes:
        row, column = numbering.row_and_column(hex)
        down[row], across[column] = -centre(hex)[1], centre(numbering.at(1, column))[0]
    columns = sorted(across, key=across.__getitem__)
    terrains = Column(choices=(*table.columns["terrain"].choices, NO_HEX))
    numbers = [heading(f"{column:02d}") for column in columns]
    terrain = [[Box(_NOTES["terrain"], "remark")], [heading("terrain"), *numbers, heading(CHECKED)]]
    zones = [[], [Box(_NOTES["zone"], "remark")], [heading("zone"), *numbers]]
    for row in sorted(down, key=down.__getitem__):
        line = [numbering.at(row, column) for column in columns]
        present = [hexes[hex] for hex in line if hex in hexes]
        ticked = TICK if tick(present, _COLUMNS[1:]) == TICK else ""
        texts = (Box(_description(hexes, hex), "hex", terrains) for hex in line)
        terrain.append([heading(f"{row:02d}"), *texts, tick_box(ticked)])
        zones.append([heading(f"{row:02d}"), *_zones([hexes.get(hex) for hex in line])])
    return Page(name, terrain + zones, "map", heads=2)


def _description(hexes: Mapping[Hex, Row], hex: Hex) -> str:
    if hex not in hexes:
        return NO_HEX
    row = hexes[hex]
    eastward = zip(DIRECTIONS[:3], neighbours(hex), strict=False)
    sides = [
        side
        for n, (side, there) in enumerate(eastward)
        if _is_water(hexes, hex)
        and _is_water(hexes, there)
        and (side in row["closed"].split() or DIRECTIONS[n - 3] in hexes[there]["closed"].split())
    ]
    words = [row["terrain"], row["country"], *(["closed", *sides] if sides else [])]
    text = " ".join(filter(None, [*words, row["coasts"] and f"coasts {row['coasts']}"]))
    return "" if text == "sea" else text


def _zones(line: Sequence[Row | None]) -> list[Box]:
    boxes, zone = [], ""
    for row in line:
        if row and row["zone"] != zone:
            zone = row["zone"]
            boxes.append(value([row], "zone", zone, None))
        else:
            boxes.append(Box())
    return boxes
