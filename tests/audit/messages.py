"""Messages per turn with a neutral host, a playing host, and a playing host with drand.

python -m tests.audit.messages
"""

import tempfile
from collections import Counter

from pbem import Host
from pbem.referee import library
from pbem.referee.decide import inputs
from pbem.referee.transaction import transact
from tests.support import start


def play(host, scenario, seed, mode):
    """Built-in players. Rounds are made up, so a game with drand would not verify."""
    more = (
        {}
        if mode == "neutral"
        else {"host_plays": next(iter(library.scenario(scenario).outline.sides))}
    )
    game = start(host, scenario, seed=seed, dice_from="drand" * (mode == "drand"), **more)
    sent, ledger = Counter(), game.match.ledger
    while not game.match.over:
        if ledger.beacon:
            transact(game, inputs.Beacon(ledger.beacon, f"{len(game.match.events):096x}"), False)
            continue
        side = next(iter(ledger.waiting))
        orders = inputs.Orders(side, game.suggest(side), report=len(ledger.reports[side]))
        transact(game, orders, mail=False)
        sent[side] += 1
    return game, sent


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Host(home, create=True) as host:
        for scenario in ("sixth-fleet/3", "sixth-fleet/4"):
            for mode in ("neutral", "word", "drand"):
                games = [play(host, scenario, seed, mode) for seed in range(10)]
                turns = sum(game.match.turn for game, _ in games)
                sent = sum((each for _, each in games), Counter())
                rates = ", ".join(f"{side} {n / turns:.1f}" for side, n in sorted(sent.items()))
                print(f"{scenario} {mode:<8} {sent.total() / turns:.1f} a turn ({rates})")
