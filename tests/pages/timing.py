"""How long a click takes in `pbem play`, and what a campaign's replay costs, against the floor.

python -m tests.pages.timing
"""

import statistics
import tempfile
from pathlib import Path

from pbem import Host
from pbem.referee.autoplay import autoplay
from pbem.referee.keys import BUILT_IN
from tests.audit import chromium
from tests.benchmarks import clock, games
from tests.benchmarks.__main__ import FLOOR
from tests.pages.player import Player, served

MESSAGES, CLICKS = 12, 40  # clicks in each message


def floor():
    return clock.process("-c", FLOOR).seconds


def clicks(folder):
    """From the click to the page's new layout, by the clock on the wall."""
    with Host(folder / "home", create=True) as host:
        players = {"us": "me@example.org", "soviet": BUILT_IN}
        game = host.new("med", "sixth-fleet/14", players, seed=1, options=["logistics"], mail=False)
        autoplay(game, turns=1)
    times, plays, floors = [], [], []
    with served(folder / "home", "med") as address, chromium.tab(folder / "profile") as tab:
        player = Player(tab).open(address)
        for message in range(MESSAGES):
            times += player.wander(game, "us", message, CLICKS)
            plays.append(player.do("submit")["time"])
            floors.append(1000 * floor())
    unit, cuts = statistics.median(floors), statistics.quantiles(times + plays, n=20)
    print(f"The floor: {unit:.0f} ms. Sixth Fleet 14, {len(times + plays)} clicks:")
    for name, time in (("median", cuts[9]), ("95th percentile", cuts[18])):
        print(f"  {name}: {time:.0f} ms, {time / unit:.2f}x")
    print(f"  Play alone, with the enemy's answer: median {statistics.median(plays):.0f} ms")


def replay(sample, file):
    command = ("-m", "pbem", "--home", sample.home, "replay", games.NAME, "-o", file)
    unit, time = clock.side_by_side(5, floor, lambda: clock.process(*command).seconds)
    print(f"Replay of {sample.label}: {file.stat().st_size / 1e6:.2f} MB, {time / unit:.1f}x")


if __name__ == "__main__":
    campaigns = games.SAMPLES[1:4]
    games.prepare(campaigns, stale=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for campaign in campaigns:
            replay(campaign, Path(folder, "replay.html"))
        clicks(Path(folder))
