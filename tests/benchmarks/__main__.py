"""Measures every speed target and prints the tables of docs/performance.md.

python -m tests.benchmarks [--stale] [--replay]
"""

import argparse
import os
import platform
import shutil
import sys
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import mean

from pbem import Host
from pbem.store.copying import migrate
from tests.benchmarks import games, roster, stock
from tests.benchmarks.clock import call, process, side_by_side
from tests.benchmarks.games import CLUB, LONG, NAME, SAMPLES
from tests.store import cluster

FLOOR = "import click, jinja2, eventsourcing.sqlite, reportlab.pdfgen.canvas"
ROUNDS = 9


def floor():
    return process("-c", FLOOR).seconds


def ratio(ours, theirs, most=None, least=None):
    """A cell of the table, in bold if it misses its target."""
    value = theirs / ours if least else ours / theirs
    missed = (most and value > most) or (least and value < least)
    return f"{'**' * bool(missed)}{value:.2f}x{'**' * bool(missed)} ({ours * 1000:,.0f} ms)"


def replay(home, theirs):
    def load():
        with Host(home) as host:  # a new one, which remembers no game
            return call(partial(host.open, NAME))

    with Host(home) as host:
        match = host.open(NAME).match
    rebuild = stock.stored(match.events, theirs)
    copy, position = rebuild(), match.game.position
    assert (position(copy.state), copy.ledger) == (position(match.state), match.ledger)
    return ratio(*side_by_side(ROUNDS, load, partial(call, rebuild)), least=5)


class Column:
    """One game's figures."""

    def __init__(self, sample, scratch):
        self.sample, self.scratch, self.peak = sample, scratch, 0

    def pbem(self, home, *arguments):
        cost = process("-m", "pbem", "--home", home, *arguments)
        self.peak = max(self.peak, cost.megabytes)
        return cost

    def command(self, *arguments):
        return self.pbem(self.sample.home, *arguments).seconds

    def status(self, home, *more):
        return self.pbem(home, "status", NAME, *more).seconds

    def mail(self, folder):
        home = self.scratch / "home"  # one path, as compiled templates are filed by theirs
        for old in home.glob("pbem.db*"):
            old.unlink()
        shutil.copytree(folder / "home", home, dirs_exist_ok=True)
        cost = self.pbem(home, "mail", "ingest", folder / "mail.eml")
        assert cost.printed == "accepted", cost.printed
        shutil.rmtree(home / "outbox")
        return cost.seconds

    def replay(self, server):
        """On SQLite, and on PostgreSQL if there is a server."""
        cells = {"SQLite": replay(self.sample.home, stock.in_sqlite(self.scratch / "stock.db"))}
        if server:
            home = shutil.copytree(self.sample.home, self.scratch / "moved")
            migrate(home, server.database())
            with Host(home) as host:
                cells["PostgreSQL"] = replay(home, stock.in_postgres(host.store.database.settings))
        return {f"Replay on {name}: at least 5x as fast as stock": c for name, c in cells.items()}

    def through_python(self):
        with Host(self.sample.home) as host:
            match = host.open(NAME).match
        then = match.at(match.ledger.reports[match.created.sides[0]][2])
        views = [m.game.roster(m.state, s) for m in (then, match) for s in match.created.sides]
        view = max(views, key=lambda view: (roster.boxes_of(view), len(roster.ours(view))))
        draws = (partial(roster.afresh, draw, view) for draw in (roster.ours, roster.platypus))
        return {
            "Turns; events": f"{match.turn}; {len(match.events):,}",
            "Boxes on the largest roster": f"{roster.boxes_of(view):,}",
            "Roster: at least 5x as fast as platypus, for the largest": ratio(
                *side_by_side(ROUNDS * 2, *draws), least=5
            ),
        }

    def through_processes(self):
        early, late = (self.sample.mails(turn) for turn in (2, self.sample.turns))
        side = ["--as", "allied" if "third" in self.sample.scenario else "us"]
        looks = (partial(self.status, late[0] / "home", *more) for more in ([], side))
        timers = [floor, *looks]
        timers += [partial(self.mail, folder) for folder in early + late]
        side_by_side(1, *timers[:4])  # compiles bytecode and templates
        base, status, own, *mails = side_by_side(ROUNDS, *timers)
        second, last = mean(mails[: len(early)]), mean(mails[len(early) :])
        verify, beside = side_by_side(3, partial(self.command, "verify", NAME), floor)
        ending = "not reached"
        if self.sample.ending.exists():
            ending = ratio(*side_by_side(3, partial(self.mail, self.sample.ending), floor))
        for name, *more in (["export"], ["roster", *side], ["map"]):
            self.command(name, NAME, *more, "-o", self.scratch / "out.pdf")
        self.command("log", NAME)
        return {
            "The floor": f"{base * 1000:.0f} ms",
            "`status`, on the last turn: at most 2.5x the floor": ratio(status, base, 2.5),
            "The same with `--as`, which runs the open step": ratio(own, base),
            "A mail on turn 2: at most 4x the floor, or 6x for the largest boards": ratio(
                second, base, 6 if self.sample in LONG else 4
            ),
            "A mail on the last turn: at most 1.5x turn 2, for 36 turns": ratio(last, second, 1.5),
            "The mail that ends the game, with a replay page for each side": ending,
            "`verify`: at most 20x the floor, for 36 turns": ratio(verify, beside, 20),
            "Peak memory: under 150 MB": f"{self.peak:.0f} MB".join(["**" * (self.peak > 150)] * 2),
        }


def idle():
    def run(size):
        return process("-m", "pbem", "--home", games.club(size), "mail", "run").seconds

    return ratio(*side_by_side(ROUNDS * 2 + 1, partial(run, CLUB), partial(run, 1)), 1.2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stale", action="store_true", help="keep games that older code played")
    parser.add_argument("--replay", action="store_true", help="only the replay of long games")
    asked = parser.parse_args()
    samples, clubs = (LONG, ()) if asked.replay else (SAMPLES, (CLUB, 1))
    games.prepare(samples, clubs, asked.stale)
    columns = []
    with cluster.cluster() if cluster.AVAILABLE else nullcontext() as server:
        for sample in samples:
            print(f"Measuring {sample.label}", file=sys.stderr)
            with tempfile.TemporaryDirectory() as scratch:
                column = Column(sample, Path(scratch))
                cells = column.replay(server)
                if not asked.replay:
                    cells = column.through_python() | cells | column.through_processes()
                columns.append(cells)
    lines = [["Work and target", *(sample.label for sample in samples)]]
    lines += [["---", *["---:"] * len(samples)]]
    lines += [[work, *(column[work] for column in columns)] for work in columns[0]]
    print(*(f"| {' | '.join(line)} |" for line in lines), sep="\n")
    if clubs:
        print(f"\n`mail run` when idle, {CLUB:,} games against one (at most 1.2x): {idle()}.")
    print(f"\nCPU time; Python {platform.python_version()}, {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
