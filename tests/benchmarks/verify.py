"""A full `verify` of a long game, and its replay page, against importing the libraries.

python -m tests.benchmarks.verify [SCENARIO]
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pbem import Host
from pbem.referee import library
from pbem.referee.autoplay import autoplay
from tests.support import ROOT, start

IMPORTS = "import click, jinja2, eventsourcing.sqlite, reportlab.pdfgen.canvas"
TURNS = 36
MOST = 20


def seconds(*arguments, tries=3):
    def once():
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True)
        return time.perf_counter() - began

    return min(once() for _ in range(tries))


if __name__ == "__main__":
    text = library.scenario((sys.argv[1:] or ["sixth-fleet/14"])[0]).text
    with tempfile.TemporaryDirectory() as folder, Host(folder, create=True) as host:
        scenario, export, page = (Path(folder, name) for name in ("a.toml", "a.jsonl", "a.html"))
        scenario.write_text(re.sub(r"(?m)^turns = \d+", f"turns = {TURNS}", text), "utf-8")
        for seed in range(1, 21):  # an armistice can end it sooner
            game = start(host, scenario, seed=seed, options=["logistics"])
            autoplay(game)
            if game.match.turn >= TURNS - 2:
                break
        export.write_bytes(game.export())
        match, base = game.match, seconds("-c", IMPORTS)
        print(f"{match.turn} turns, {len(match.events)} events, {match.ledger.rolls} rolls")
        verify = seconds("-m", "pbem", "verify", export)
        print(f"verify {verify:.2f} s, {verify / base:.1f}x; {export.stat().st_size:,} bytes")
        replay = seconds("-m", "pbem", "replay", export, "-o", page, tries=1)
        print(f"replay {replay:.2f} s, {replay / base:.1f}x; {page.stat().st_size:,} bytes")
    sys.exit(verify > MOST * base)
