"""A chart in its printed shape, where several scales share one body of results.

The Combat Results Table has a column of attack rolls beside a column of defense rolls. The
Air-to-Air Table is the same shape turned: a row of ratios for interception above one for CAP.
"""

from collections.abc import Sequence

from pbem.core.components import Row
from pbem.referee.components.boxes import CHECKED, Box, Page, heading, tick, tick_box, value
from pbem.referee.components.findings import Cell, Findings, Place
from pbem.referee.components.schema import Table
from pbem.referee.components.sheet import Rows


def is_printed(table: Table, first_row: Sequence[str]) -> bool:
    texts = [text.lower() for text in first_row]
    heads = texts[:1] if table.shape == "turned chart" else texts
    rolls_listed = table.key[0] in texts or table.key[-1] in texts
    return len(texts) > 1 and any(text in table.scales for text in heads) and not rolls_listed


def listed(rows: Rows, table: Table, place: Place, findings: Findings) -> Rows:
    """The chart with a header, and a row for each roll or ratio of each scale."""
    width = max(map(len, rows))
    rows = [row + [Cell("", row[0].row, n + 1) for n in range(len(row), width)] for row in rows]
    if table.shape == "turned chart":
        rows = [list(column) for column in zip(*rows, strict=True) if any(c.text for c in column)]
    headings, *lines = rows
    scales = [n for n, cell in enumerate(headings) if cell.text.lower() in table.scales]
    body = [n for n in range(len(headings)) if n not in scales]
    found = [[*map(headings[0].holding, table.key), *(headings[n] for n in body)]]
    for line in lines:
        marked = [n for n in scales if line[n].text not in ("", "-")]
        if not marked:
            cause = f"these results have no {table.key[1]}"
            findings.error(place.at({"": line[0]}), "", cause)
        for n in marked:
            found.append([line[n].holding(headings[n].text), line[n], *(line[m] for m in body)])
    return found


def page(name: str, table: Table, header: Sequence[str], rows: Sequence[Row]) -> Page:
    scale, roll = table.key
    body = [column for column in header if column not in (*table.key, "source")]
    boxes = [[*map(heading, (*table.scales, *body, CHECKED))]]
    for line in _shared(table, body, rows):
        rolls = {row[scale]: row[roll] for row in line}
        boxes.append(
            [
                *(Box(rolls.get(each, ""), "key") for each in table.scales),
                *(value(line, n, line[0][n], table.columns[n]) for n in body),
                tick_box(tick(line, body)),
            ]
        )
    if table.shape == "chart":
        return Page(name, boxes, "chart", keys=len(table.scales))
    turned = [list(column) for column in zip(*boxes, strict=True)]
    return Page(name, turned, "turned chart", heads=len(table.scales))


def _shared(table: Table, body: Sequence[str], rows: Sequence[Row]) -> list[list[Row]]:
    """The rows that each printed line serves: at most one of each scale, in their order."""
    scale, roll = table.key
    lines: list[list[Row]] = []
    for each in table.scales:
        start = 0
        for row in sorted((r for r in rows if r[scale] == each), key=lambda r: _size(r[roll])):
            alike = (
                n
                for n in range(start, len(lines))
                if all(lines[n][0][column] == row[column] for column in body)
            )
            start = next(alike, len(lines)) + 1
            if start > len(lines):
                lines.append([])
            lines[start - 1].append(row)
    return lines


def _size(text: str) -> float:
    """Of a roll, or of a ratio such as 3-2."""
    attack, _, defense = text[1:].partition("-")
    return int(text[0] + attack) / int(defense or 1)
