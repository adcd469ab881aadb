"""Orders made by random clicks on the board file must be accepted.

python -m tests.pages.clicking [POSITIONS [SEED]]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from pbem import Host
from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.autoplay import submit_or_pass
from pbem.referee.decide.inputs import Orders
from pbem.reports.page import board
from tests.audit import chromium
from tests.pages.player import Player
from tests.support import start

TITLES = ("sixth-fleet", "third-fleet", "spruance-leader")


def positions(host, rng, scenario, count=5):
    """A game, after some messages of the built-in players, with the side that is to write."""
    options = ["logistics"] if scenario.startswith("sixth") and rng.random() < 0.5 else []
    game = start(host, scenario, seed=rng.randrange(10**6), options=options)
    for skipped in [0, *rng.choices(range(6), k=count - 1)]:
        for _ in range(skipped):
            for side in [*game.match.ledger.waiting][:1]:
                strict = rng.random() < 0.5
                orders = Orders(side, game.suggest(side, strict=strict), strict=strict)
                submit_or_pass(game, orders, mail=False)
        if not game.match.over:
            yield game, rng.choice([*game.match.ledger.waiting])


def trial(player, file, game, side, rng):
    """The block, and why it was refused if it was."""
    file.write_text(board.page(game.papers, side), "utf-8")
    player.open(file).wander(game, side, rng.randrange(10**6), rng.randint(10, 40))
    block = player.copy()
    player.tab.run("localStorage.clear()")
    assert not player.tab.heard("Runtime.exceptionThrown"), player.tab.events
    try:
        game.submit(side, block, mail=False)
    except Refused as refusal:
        return block, str(refusal)
    return block, ""


def main(count=200, seed=1):
    rng, tried, refused, lines = Random(seed), Counter(), Counter(), 0
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Host(Path(folder, "home"), create=True) as host,
        chromium.tab(Path(folder, "profile")) as tab,
    ):
        while tried.total() < count:
            title = min(TITLES, key=lambda title: tried[title])
            scenario = rng.choice([id for id in library.scenario_ids() if id.startswith(title)])
            for game, side in positions(host, rng, scenario):
                owed = game.match.ledger.waiting[side]
                block, refusal = trial(Player(tab), Path(folder, "board.html"), game, side, rng)
                tried[title] += 1
                lines += len(block.splitlines())
                if refusal:
                    refused[title] += 1
                    print(f"{scenario}, {side} owes {owed}:\n{block}\n-> {refusal}\n", flush=True)
    for title in TITLES:
        print(f"{title}: {tried[title] - refused[title]} of {tried[title]} accepted")
    print(f"{lines / tried.total():.1f} lines a block")
    raise SystemExit(refused.total() > 0.05 * tried.total())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
