"""Times the roster against a platypus table that has a flowable for each box.

python -m tests.benchmarks.roster
"""

import io
import statistics
import time

from reportlab.lib.pagesizes import A4
from reportlab.platypus import Flowable, SimpleDocTemplate, Table

from pbem.core.views import Roster, RosterRow, RosterSection, Track
from pbem.reports.roster import pdf

LABELS = ("SSM", "ASW", "Fuel")
ROWS = tuple(
    RosterRow(f"Unit{n}", "DD", tuple(Track(t, 10, (n + 3 * k) % 11) for k, t in enumerate(LABELS)))
    for n in range(150)
)
ROSTER = Roster("Roster", "150 units of 30 boxes", (RosterSection("Nation", "Surface", ROWS),))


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
    cells = [
        [row.name, row.type, *(Box(n < t.spent) for t in row.tracks for n in range(t.boxes))]
        for section in roster.sections
        for row in section.rows
    ]
    file = io.BytesIO()
    table = Table(cells, colWidths=[50, 25] + [12] * 30, rowHeights=13)
    SimpleDocTemplate(file, pagesize=A4, invariant=True).build([table])
    return file.getvalue()


def main():
    times = {pdf: [], platypus: []}
    for _ in range(21):
        for draw, taken in times.items():
            start = time.process_time()
            draw(ROSTER)
            taken.append(time.process_time() - start)
    ours, theirs = (statistics.median(taken) * 1000 for taken in times.values())
    print(f"roster    {ours:6.1f} ms  {len(pdf(ROSTER)):6} bytes")
    print(f"platypus  {theirs:6.1f} ms  {len(platypus(ROSTER)):6} bytes")
    print(f"ratio     {theirs / ours:6.1f}")


if __name__ == "__main__":
    main()
