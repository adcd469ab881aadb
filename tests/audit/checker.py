"""The checker page must agree with `verify` on the chain and the dice.

python -m tests.audit.checker [COUNT]
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from pbem import Host
from pbem.referee import audit
from pbem.referee.autoplay import autoplay
from tests.audit import chromium, dishonest_host, messages, tampering
from tests.audit.forgery import resigned
from tests.fixtures.games import table_game
from tests.support import ROOT, start

PAGE = ROOT / "docs" / "checker.html"
SPOILERS = (tampering.changed, tampering.garbled, tampering.dropped, tampering.swapped)
FORGED = {
    "die.rolled/1": ("value", "number", "kept", "dropped", "repeated"),
    "dice.key/1": ("key", "depth", "dropped", "repeated"),
    "dice.committed/1": ("commitment",),
}


def export_of(game, rng, trial):
    """Honest, spoiled in the post, or forged and signed again, by turns."""
    if trial % 4 == 0:
        return game.export(rng.choice([None, *game.match.created.sides]))
    if trial % 4 == 1:
        lines = game.export().splitlines()
        rng.choice(SPOILERS)(lines, rng)
        return b"\n".join(lines)
    events = game.match.events
    number = rng.choice([n for n, event in enumerate(events, 1) if event.topic in FORGED])
    field = rng.choice(FORGED[events[number - 1].topic])
    return resigned(game, dishonest_host.forged(events, number, field, rng))


def compare(tab, games, count):
    rng, outcomes = Random(1), Counter()
    tab.open(PAGE.as_uri())
    for trial in range(count):
        export = export_of(rng.choice(games), rng, trial)
        faults = audit.verify(audit.read(export)).faults
        level = next((level for level in ("chain", "dice") if level in faults), None)
        text = json.dumps(export.decode(errors="replace"))
        found = tab.run(f"check({text}, []).then((result) => result.fault)")
        expected = level and [level, faults[level].event]
        assert (found and [found["level"], found["event"]]) == expected, (trial, found, faults)
        outcomes[level or "no fault"] += 1
    return outcomes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Host(Path(folder, "home"), create=True) as host:
        games = [table_game(host, "spruance-leader", "table", dice=[3, 10])]
        games.append(messages.play(host, "sixth-fleet/3", 1, "word")[0])
        for scenario in ("third-fleet/1", "spruance-leader/north-atlantic-short"):
            games.append(game := start(host, scenario))
            game.submit(game.match.created.sides[0], 'pass\nword Zo\u00eb "\U0001f3b2"', mail=False)
            autoplay(game, turns=1)
            game.rule("replay 2 because we check", mail=False)
        with chromium.tab(Path(folder, "profile")) as tab:
            print(dict(compare(tab, games, int((sys.argv[1:] or [200])[0]))))
