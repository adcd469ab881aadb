"""The yardstick for the roster: a platypus table that has a flowable for each box."""

import io
from functools import partial

from reportlab.lib.pagesizes import A4
from reportlab.platypus import Flowable, SimpleDocTemplate, Table

from pbem.reports import roster as pbem_roster
from pbem.reports.roster import layout, strips
from tests.benchmarks.clock import call


class Box(Flowable):
    def __init__(self, spent):
        super().__init__()
        self.width = self.height = 7.5
        self.spent = spent

    def draw(self):
        self.canv.rect(0, 0, 7.5, 7.5)
        if self.spent:
            self.canv.lines([(0, 0, 7.5, 7.5), (0, 7.5, 7.5, 0)])


def platypus(roster):
    """A line for each unit, going on to another after 30 boxes; then a table for each listing."""
    cells = []
    for row in rows_of(roster):
        boxes = [Box(n < track.spent) for track in row.tracks for n in range(track.boxes)]
        words = " ".join([row.lost, *row.marks, *(track.note for track in row.tracks)]).strip()
        cells.append([row.name, row.type, words, *boxes[:30]])
        cells += [["", "", "", *boxes[n : n + 30]] for n in range(30, len(boxes), 30)]
    file = io.BytesIO()
    table = Table(cells, colWidths=[50, 25, 90] + [12] * 30, rowHeights=13)
    listings = [Table([[each.title], *map(list, each.rows)]) for each in roster.listings]
    SimpleDocTemplate(file, pagesize=A4, invariant=True).build([table, *listings])
    return file.getvalue()


def ours(roster):
    return pbem_roster.pdf(roster)


def afresh(draw, roster):
    """The time that it takes, with nothing remembered from the last roster."""
    for each in (vars(pbem_roster) | vars(layout) | vars(strips)).values():
        if hasattr(each, "cache_clear"):
            each.cache_clear()
    return call(partial(draw, roster))


def rows_of(roster):
    return [row for section in roster.sections for row in section.rows]


def boxes_of(roster):
    return sum(track.boxes for row in rows_of(roster) for track in row.tracks)
