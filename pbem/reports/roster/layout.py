"""Sets a roster out as tables of strips, and deals the strips onto pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest

from msgspec import Struct

from pbem.core.alphabet import printable
from pbem.core.views import Listing, Roster, RosterRow, RosterSection, Track
from pbem.reports.roster.strips import (
    BOLD,
    GROUP,
    HEADING,
    LINE,
    MARK,
    PADDING,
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
    ruled,
    width_of,
    wrap,
)

Label = tuple[str, int]  # the text, and how often the row has used it before

GUTTER = 4
TEXT_WIDTH = 70  # of a label, note or type, at most
MARKS_WIDTH = 56
ROOMY = 400  # a table this wide keeps room for marks beside its boxes
WRITING = 15  # the height of a line to write on


class Table(Struct):
    """Rows under two levels of heading, which are repeated on each page."""

    heading: Strips
    header: Strips
    rows: list[Strips]


class Column(Struct):
    label: str
    tracks: list[list[Track]]  # for each row; a shaded track lies under the one before it
    shapes: set[tuple[int, str]]  # the lengths of those, with their notes
    per_line: int
    indent: float  # room for a star
    width: float = 0

    def measure(self) -> None:
        widths = [
            offset(min(boxes, self.per_line)) + (widest([note], SMALL) + 1 if note else 0)
            for boxes, note in self.shapes
        ]
        self.width = self.indent + max(widest([self.label], MARK), *widths) + GUTTER

    @property
    def narrower(self) -> int:
        """The boxes to a line if it is wrapped further."""
        return (self.per_line - 1) // GROUP * GROUP

    def too_long(self) -> int:
        """How many further lines its tracks would then take."""
        return sum([max(t.boxes - 1, 0) // self.narrower for cell in self.tracks for t in cell])


def widest(texts: Iterable[str], font: Font, most: float = TEXT_WIDTH) -> float:
    return min(most, max([width_of(text, font) for text in set(texts)]))


def heading(text: str, width: float) -> Strips:
    return ruled(paragraph(text, HEADING, width), 1.2, above=8) if printable(text) else []


@lru_cache(maxsize=256)
def numbered(labels: tuple[str, ...]) -> list[Label]:
    return [(label, labels[:n].count(label)) for n, label in enumerate(labels)]


def labels_of(row: RosterRow) -> tuple[str, ...]:
    return tuple([track.label for n, track in enumerate(row.tracks) if not (n and track.shaded)])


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


def cells_of(row: RosterRow) -> dict[Label, list[Track]]:
    cells: list[list[Track]] = []
    for track in row.tracks:
        if track.shaded and cells:
            cells[-1].append(track)
        else:
            cells.append([track])
    return dict(zip(numbered(labels_of(row)), cells, strict=True))


def columns(rows: Sequence[RosterRow], order: list[Label]) -> list[Column]:
    cells = [cells_of(row) for row in rows]
    used = set().union(*cells)
    found = []
    for key in filter(used.__contains__, order):
        tracks = [cell.get(key, []) for cell in cells]
        every = [track for cell in tracks for track in cell]
        indent = STAR if any(track.port_only for track in every) else 0
        shapes = {(track.boxes, track.note) for track in every}
        found.append(Column(key[0], tracks, shapes, max(1, min(max(shapes)[0], 50)), indent))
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


@lru_cache(maxsize=1024)
def runs(track: Track, per_line: int) -> list[Boxes]:
    if track.port_only and not track.boxes:
        return [Boxes(0, star=True)]
    found = []
    for first in range(0, track.boxes, per_line):
        count = min(per_line, track.boxes - first)
        spent = max(0, min(count, track.spent - first))
        nuclear = max(0, min(count, track.nuclear - (track.boxes - first - count)))
        star = track.port_only and not first
        found.append(Boxes(count, spent, nuclear, track.round, star, track.shaded))
    return found


def section_tables(
    section: RosterSection, order: list[Label], title: Strips, width: float
) -> Iterator[Table]:
    names = widest((row.name for row in section.rows), BOLD, width / 4)
    types = max(10, widest((row.type for row in section.rows), SMALL))
    left = max(names + GUTTER + types, widest([section.category], BOLD)) + GUTTER
    reserved = MARKS_WIDTH if width > ROOMY else -GUTTER
    for band in fit(columns(section.rows, order), width - left - reserved):
        placed, x = [], left
        for column in band:
            placed.append((x + column.indent, x + column.width - GUTTER, column))
            x += column.width
        labels = [wrap(x, column.label, MARK, end - x) for x, end, column in placed]
        header = lines([wrap(0, section.category, BOLD, left - GUTTER), *labels])
        rows = []
        for n, row in enumerate(section.rows):
            cells = [wrap(0, row.name, BOLD, names), wrap(names + GUTTER, row.type, SMALL, types)]
            tracks = [(x, end, c.per_line, t) for x, end, c in placed if (t := c.tracks[n])]
            rows.append(ruled(row_strips(row, cells, tracks, left, width), 0.2))
        yield Table(title, ruled(header, 0.6, above=3), rows)


def row_strips(
    row: RosterRow,
    cells: list[list[Text]],
    tracks: Sequence[tuple[float, float, int, list[Track]]],
    left: float,
    width: float,
) -> Strips:
    """The tracks of each column come with its left and right edges, and its boxes to a line."""
    strips, right = lines(cells), left
    for x, end, per_line, cell in tracks:
        first = 0
        for track in cell:
            boxes, notes = runs(track, per_line), []
            edge = x + offset(min(track.boxes, per_line))
            if track.note:
                notes, edge = wrap(edge + 1, track.note, SMALL, end - edge - 1), end
            last = first + max(len(boxes), len(notes))
            while len(strips) < last:
                strips.append(Strip(LINE))
            for line, run in enumerate(boxes, first):
                strips[line].boxes.append((x, run))
            for line, note in enumerate(notes, first):
                strips[line].texts.append(note)
            first, right = last, max(right, edge)
    for strip in strips if row.lost else ():
        strip.struck = right
    # Of a lost unit, only its loss matters.
    if marks := row.lost.upper() or ", ".join(row.marks):
        if right + GUTTER + (wide := width_of(marks, MARK)) <= width:
            strips[0].texts += wrap(width - wide, marks, MARK, wide)
        else:
            strips += lines([wrap(GUTTER, marks, MARK, width - GUTTER)])
    return strips


def listing_table(listing: Listing, width: float) -> Table:
    cells = list(zip_longest(listing.header, *listing.rows, fillvalue=""))
    widths = [
        max(widest(each[:1], BOLD, width), widest(each, PLAIN, width)) + 2 * GUTTER
        for each in cells
    ]
    # Narrow columns keep their width; wide ones share what is left.
    room = width
    for done, n in enumerate(sorted(range(len(widths)), key=lambda n: widths[n])):
        widths[n] = min(widths[n], room / (len(widths) - done))
        room -= widths[n]
    if listing.form:  # the spare room goes to the columns with empty cells, and most to a name
        open = [n for n, each in enumerate(cells) if not all(each[1:])]
        shares = {n: 3 if cells[n][0] == "Name" else 1 for n in open}
        spare = room / (sum(shares.values()) or 1)
        widths = [each + spare * shares.get(n, 0) for n, each in enumerate(widths)]
    edges = list(accumulate(widths, initial=0.0))
    inset = 2 if listing.form else 0

    def line(row: Sequence[str], font: Font, rule: float) -> Strips:
        places = zip(row, edges, widths, strict=False)
        strips = lines([wrap(x + inset, cell, font, wide - GUTTER) for cell, x, wide in places])
        if listing.form:
            strips[-1].height = WRITING - PADDING
            for strip in strips:
                strip.uprights = edges[1:-1]
        return ruled(strips, rule)

    rows = [line(row, PLAIN, 0.2) for row in listing.rows] or [[Strip(LINE)]]
    rows[-1] += paragraph(listing.note.replace("`", ""), SMALL, width)
    if len(rows) <= 12:  # a short listing stays in one piece
        rows = [[strip for row in rows for strip in row]]
    header = line(listing.header, BOLD, 0.6) if listing.header else []
    return Table(heading(listing.title, width), header, rows)


def tables(roster: Roster, width: float) -> Iterator[Table]:
    top = paragraph(roster.title, TITLE, width) + paragraph(roster.subtitle, PLAIN, width)
    yield Table([], [], [top + paragraph(roster.footnote, SMALL, width)])
    order = label_order(roster)
    nation, title = None, []
    for section in roster.sections:
        if section.rows:
            if section.heading != nation:
                nation, title = section.heading, heading(section.heading, width)
            yield from section_tables(section, order, title, width)
    for listing in roster.listings:
        yield listing_table(listing, width)


def pages(roster: Roster, width: float, height: float) -> list[Strips]:
    """Pages, or columns of a page. No heading ends one, and only a very tall row is split."""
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
