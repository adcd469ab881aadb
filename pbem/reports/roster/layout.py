"""Sets a roster out as tables of strips, and deals the strips onto pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct

from pbem.core.views import Listing, Roster, RosterRow, RosterSection, Track
from pbem.reports.roster.strips import (
    BOLD,
    GROUP,
    HEADING,
    LINE,
    MARK,
    PLAIN,
    SMALL,
    STAR,
    TITLE,
    Boxes,
    Font,
    Strip,
    Strips,
    Text,
    height_of,
    lines,
    offset,
    paragraph,
    printable,
    ruled,
    width_of,
    wrap,
)

Label = tuple[str, int]  # the text, and how often the row has used it before

GUTTER = 7
NAME_WIDTH = 130  # at most
TEXT_WIDTH = 100  # of a label, note or type, at most
MARKS_WIDTH = 56


class Table(Struct):
    """Rows under two levels of heading, which are repeated on each page."""

    heading: Strips
    header: Strips
    rows: list[Strips]


class Column(Struct):
    label: str
    tracks: list[Track | None]  # one for each row
    per_line: int
    indent: float  # room for a star
    width: float = 0

    def measure(self) -> None:
        shapes = {(min(t.boxes, self.per_line), t.note) for t in self.tracks if t}
        widths = [offset(boxes) + min(width_of(note, SMALL), TEXT_WIDTH) for boxes, note in shapes]
        self.width = self.indent + max(widest([self.label], MARK), *widths) + GUTTER

    @property
    def narrower(self) -> int:
        """The boxes to a line if it is wrapped further."""
        return (self.per_line - 1) // GROUP * GROUP

    def too_long(self) -> int:
        """How many of its tracks that would break."""
        return sum([track.boxes > self.narrower for track in self.tracks if track])


def widest(texts: Iterable[str], font: Font, most: float = TEXT_WIDTH) -> float:
    return min(most, max([width_of(text, font) for text in set(texts)]))


def heading(text: str, width: float) -> Strips:
    return ruled(paragraph(text, HEADING, width), 1.2, above=12) if printable(text) else []


@lru_cache(maxsize=256)
def numbered(labels: tuple[str, ...]) -> list[Label]:
    return [(label, labels[:n].count(label)) for n, label in enumerate(labels)]


def labels_of(row: RosterRow) -> tuple[str, ...]:
    return tuple([track.label for track in row.tracks])


def label_order(roster: Roster) -> list[Label]:
    """One order for the whole roster, which agrees with every row's as far as they agree."""
    shapes = dict.fromkeys(labels_of(row) for section in roster.sections for row in section.rows)
    waiting = [numbered(labels) for labels in shapes if labels]
    order = []
    while waiting:
        free = (run[0] for run in waiting if not any(run[0] in other[1:] for other in waiting))
        order.append(next(free, waiting[0][0]))
        waiting = [rest for run in waiting if (rest := [key for key in run if key != order[-1]])]
    return order


def columns(rows: Sequence[RosterRow], order: list[Label]) -> list[Column]:
    cells = [dict(zip(numbered(labels_of(row)), row.tracks, strict=True)) for row in rows]
    found = []
    for key in order:
        tracks = [cell.get(key) for cell in cells]
        if not any(tracks):
            continue
        indent = STAR if any(track and track.port_only for track in tracks) else 0
        longest = max(track.boxes for track in tracks if track)
        found.append(Column(key[0], tracks, max(1, min(longest, 50)), indent))
        found[-1].measure()
    return found


def fit(columns: list[Column], room: float) -> list[list[Column]]:
    """Wraps as few tracks as it can until the columns fit; the rest get a table of their own."""
    while sum(column.width for column in columns) > room:
        wrappable = [column for column in columns if column.narrower]
        if not wrappable:
            break
        chosen = min(wrappable, key=lambda column: (column.too_long(), -column.per_line))
        chosen.per_line = chosen.narrower
        chosen.measure()
    bands: list[list[Column]] = [[]]
    for column in columns:
        if bands[-1] and sum(other.width for other in bands[-1]) + column.width > room:
            bands.append([])
        bands[-1].append(column)
    return bands


def runs(track: Track, per_line: int) -> Iterator[Boxes]:
    if track.port_only and not track.boxes:
        yield Boxes(0, star=True)
    for first in range(0, track.boxes, per_line):
        count = min(per_line, track.boxes - first)
        spent = max(0, min(count, track.spent - first))
        nuclear = max(0, min(count, track.nuclear - (track.boxes - first - count)))
        yield Boxes(count, spent, nuclear, track.round, track.port_only and not first)


def marks(row: RosterRow, x: float, width: float) -> list[Text]:
    """On one line, or else a line each. Of a lost unit, only its loss matters."""
    together = row.lost.upper() or ", ".join(row.marks)
    if row.lost or width_of(together, MARK) <= width:
        return wrap(x, together, MARK, width)
    return [text for mark in row.marks for text in wrap(x, mark, MARK, width)]


def section_tables(
    section: RosterSection, order: list[Label], title: Strips, width: float
) -> Iterator[Table]:
    names = max(42, widest((row.name for row in section.rows), BOLD, NAME_WIDTH))
    types = max(14, widest((row.type for row in section.rows), SMALL))
    left = max(names + GUTTER + types, widest([section.category], BOLD)) + GUTTER
    for band in fit(columns(section.rows, order), width - left - MARKS_WIDTH):
        right = left + sum(column.width for column in band)
        marks_x = max(right, width - TEXT_WIDTH)
        spread = min(GUTTER, (marks_x - right) / max(1, len(band)))
        placed, x = [], left
        for column in band:
            placed.append((x + column.indent, x + column.width - GUTTER, column))
            x += column.width + spread
        labels = [wrap(x, column.label, MARK, end - x) for x, end, column in placed]
        header = lines([wrap(0, section.category, BOLD, left - GUTTER), *labels])
        rows = []
        for n, row in enumerate(section.rows):
            cells = [
                wrap(0, row.name, BOLD, names),
                wrap(names + GUTTER, row.type, SMALL, types),
                marks(row, marks_x, width - marks_x),
            ]
            tracks = [(x, end, c.per_line, t) for x, end, c in placed if (t := c.tracks[n])]
            for x, end, per_line, track in tracks:
                if track.note:
                    start = x + offset(min(track.boxes, per_line))
                    cells.append(wrap(start, track.note, SMALL, end - start))
            strips = lines(cells)
            for x, _, per_line, track in tracks:
                for line, boxes in enumerate(runs(track, per_line)):
                    if line == len(strips):
                        strips.append(Strip(LINE))
                    strips[line].boxes.append((x, boxes))
            for strip in strips if row.lost else ():
                if strip.boxes or any(text.x < marks_x for text in strip.texts):
                    strip.struck = marks_x - GUTTER / 2
            rows.append(ruled(strips, 0.2))
        yield Table(title, ruled(header, 0.6, above=5), rows)


def listing_table(listing: Listing, width: float) -> Table:
    cells = zip_longest(*listing.rows, fillvalue="")
    widths = [max(30, widest(each, PLAIN, width)) + 2 * GUTTER for each in cells]
    # Narrow columns keep their width; wide ones share what is left.
    room = width
    for done, n in enumerate(sorted(range(len(widths)), key=lambda n: widths[n])):
        widths[n] = min(widths[n], room / (len(widths) - done))
        room -= widths[n]
    places = [(sum(widths[:n]), each - GUTTER) for n, each in enumerate(widths)]
    rows = []
    for row in listing.rows:
        texts = [wrap(x, cell, PLAIN, wide) for cell, (x, wide) in zip(row, places, strict=False)]
        rows.append(ruled(lines(texts), 0.2))
    if len(rows) <= 12:  # a short listing stays on one page
        rows = [[strip for row in rows for strip in row] or [Strip(LINE)]]
    return Table(heading(listing.title, width), [], rows)


def tables(roster: Roster, width: float) -> Iterator[Table]:
    top = paragraph(roster.title, TITLE, width) + paragraph(roster.subtitle, PLAIN, width)
    yield Table([], [], [top])
    order = label_order(roster)
    nation, title = None, []
    for section in roster.sections:
        if section.rows:
            if section.heading != nation:
                nation, title = section.heading, heading(section.heading, width)
            yield from section_tables(section, order, title, width)
    for listing in roster.listings:
        yield listing_table(listing, width)
    if footnote := paragraph(roster.footnote, SMALL, width):
        footnote[0].above = 10
        yield Table([], [], [footnote])


def pages(roster: Roster, width: float, height: float) -> list[Strips]:
    """No heading ends a page, and only a row too tall for half a page is split."""
    dealt: list[Strips] = [[]]
    room, title = height, None
    for table in tables(roster, width):
        headings = table.heading + table.header
        due = table.header if table.heading is title else headings
        title = table.heading
        rows = table.rows
        if height_of(headings) > height / 4:  # too tall to repeat
            rows, headings, due = [due, *rows], [], []
        for row in rows:
            for part in [row] if height_of(row) < height / 2 else [[strip] for strip in row]:
                if (tall := height_of(due + part)) > room:
                    dealt.append([])
                    room, due, tall = height, headings, height_of(headings + part)
                dealt[-1] += due + part
                room -= tall
                due = []
    return dealt
