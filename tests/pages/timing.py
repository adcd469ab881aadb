"""How long a click takes in `pbem play`, and what a campaign's replay costs, against the floor.

python -m tests.pages.timing
"""

import logging
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from threading import Thread

from werkzeug.serving import make_server

from pbem import Host
from pbem.referee.autoplay import autoplay
from pbem.referee.keys import BUILT_IN
from pbem.web.app import LOOPBACK, Table
from tests.audit import chromium
from tests.benchmarks import clock, games
from tests.benchmarks.__main__ import FLOOR
from tests.pages.player import Player

MESSAGES, CLICKS = 12, 40  # clicks in each message


def floor():
    return clock.process("-c", FLOOR).seconds


@contextmanager
def serving(host):
    """In this process, so that its CPU time can be read."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    table = Table(host, "med")
    server = make_server(LOOPBACK, 0, table.app, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    yield table.address(server.port)
    server.shutdown()


def cpu(tab):
    """Of the server and the page together, in milliseconds."""
    metrics = {
        each["name"]: each["value"] for each in tab.call("Performance.getMetrics")["metrics"]
    }
    return 1000 * (time.process_time() + metrics["TaskDuration"])


def clicks(folder):
    """From the click to the page's new layout. The last click of each message is Play."""
    rng, used, walls, floors = Random(1), [], [], []
    with Host(folder / "home", create=True) as host:
        players = {"us": "me@example.org", "soviet": BUILT_IN}
        game = host.new("med", "sixth-fleet/14", players, seed=1, options=["logistics"], mail=False)
        autoplay(game, turns=1)
        with serving(host) as address, chromium.tab(folder / "profile") as tab:
            player = Player(tab).open(address)
            tab.call("Performance.enable", timeDomain="threadTicks")
            for click in range(1, MESSAGES * CLICKS + 1):
                before = cpu(tab)
                if click % CLICKS:
                    walls += player.wander(game, "us", rng.getrandbits(30), 1)
                else:
                    walls.append(player.do("submit")["time"])
                used.append(cpu(tab) - before)
                if click % CLICKS == 0:
                    floors.append(1000 * floor())
    unit = statistics.median(floors)
    print(f"The floor: {unit:.0f} ms. Sixth Fleet 14, {len(used)} clicks:")
    for name, times in (("CPU time", used), ("on the wall", walls)):
        cuts, plays = statistics.quantiles(times, n=20), times[CLICKS - 1 :: CLICKS]
        print(
            f"  {name}: median {cuts[9] / unit:.2f}x, 95th percentile {cuts[18] / unit:.2f}x;"
            f" Play, with the enemy's answer, {statistics.median(plays) / unit:.1f}x"
        )


def replay(sample, file):
    command = ("-m", "pbem", "--home", sample.home, "replay", games.NAME, "-o", file)
    unit, cost = clock.side_by_side(5, floor, lambda: clock.process(*command).seconds)
    print(f"Replay of {sample.label}: {file.stat().st_size / 1e6:.2f} MB, {cost / unit:.1f}x")


if __name__ == "__main__":
    campaigns = games.SAMPLES[1:4]
    games.prepare(campaigns, stale=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for campaign in campaigns:
            replay(campaign, Path(folder, "replay.html"))
        clicks(Path(folder))
