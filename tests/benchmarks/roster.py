"""The yardstick for the roster: a platypus table that has a flowable for each box."""

import io

from reportlab.lib.pagesizes import A4
from reportlab.platypus import Flowable, SimpleDocTemplate, Table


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
    """A line for each unit, going on to another after 30 boxes."""
    cells = []
    for row in rows_of(roster):
        boxes = [Box(n < track.spent) for track in row.tracks for n in range(track.boxes)]
        cells += [[row.name, row.type, *boxes[n : n + 30]] for n in range(0, len(boxes) or 1, 30)]
    file = io.BytesIO()
    table = Table(cells, colWidths=[50, 25] + [12] * 30, rowHeights=13)
    SimpleDocTemplate(file, pagesize=A4, invariant=True).build([table])
    return file.getvalue()


def rows_of(roster):
    return [row for section in roster.sections for row in section.rows]


def boxes_of(roster):
    return sum(track.boxes for row in rows_of(roster) for track in row.tracks)
