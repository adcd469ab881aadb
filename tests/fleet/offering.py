"""Send the offers of whole Fleet games: python -m tests.fleet.offering SCENARIO [OPTION ...]"""

import sys
import tempfile
import time
from collections import Counter
from random import Random

from pbem import Host
from pbem.core.offers import flattened
from pbem.core.play.choices import choices
from tests.support import start


def send_offers(game, messages, most, rng, moves=True):
    """Check some offers of each kind at each message. Counts them, and times the slowest list."""
    sent, slowest = Counter(), 0
    for side in game.match.created.sides:
        game.submit(side, "standing all ask", mail=False)
    for _ in range(messages):
        if game.match.over:
            break
        side = rng.choice(sorted(game.match.ledger.waiting))
        began, by_kind = time.process_time(), {}
        found = choices(game.match, side, moves=moves)
        slowest = max(slowest, time.process_time() - began)
        for choice in found:
            for text, offer in flattened(choice.offers):
                by_kind.setdefault((choice.kind, offer.kind), []).append(text)
        for kind, texts in by_kind.items():
            for text in rng.sample(texts, min(most, len(texts))):
                game.check(side, text)
                sent[kind] += 1
        game.submit(side, game.suggest(side, "random"), mail=False)
    return sent, slowest


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Host(home, create=True) as host:
        print(*send_offers(start(host, sys.argv[1], options=sys.argv[2:]), 40, 1, Random(1)))
