"""Times one order mail in and both reports out against importing the libraries, and an idle round.

python -m tests.benchmarks.mail
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.mail.support import Office, block, reply
from tests.support import ROOT, start

IMPORTS = "import click, jinja2, eventsourcing.sqlite, reportlab.pdfgen.canvas"


def timed(*arguments, input=b""):
    began = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, cwd=ROOT, input=input, check=True, capture_output=True)
    return time.perf_counter() - began


def turns(office):
    office.start(scenario="sixth-fleet/4", options=["logistics"])
    pairs = []
    while not office.game().match.over:
        side = office.owing()
        raw = reply(office.latest[side], block(office.game().suggest(side))).as_bytes()
        took = timed("-m", "pbem", "--home", office.home, "mail", "ingest", input=raw)
        if len(office.news()) == 2:
            pairs.append((took, timed("-c", IMPORTS)))
    took, imports = (statistics.median(column) for column in zip(*pairs, strict=True))
    print(f"order in, two reports out: {took * 1000:.0f} ms; imports {imports * 1000:.0f} ms;")
    print(f"  {took / imports:.1f} times, median of {len(pairs)}")


def idle(office):
    for games in (1, 300):
        while len(office.host.games()) < games:
            start(office.host)
        runs = [timed("-m", "pbem", "--home", office.home, "mail", "run") for _ in range(8)]
        print(f"idle round with {games} games: {statistics.median(runs[1:]) * 1000:.0f} ms")


if __name__ == "__main__":
    for measure in (turns, idle):
        with tempfile.TemporaryDirectory() as folder:
            office = Office(Path(folder))
            with office.host:
                measure(office)
