"""Random tamperings of exports, each of which must be caught at the right event.

python -m tests.audit.tampering [COUNT]
"""

import json
import sys
import tempfile
from collections import Counter
from random import Random

from pbem import Host
from pbem.referee import audit
from pbem.referee.autoplay import autoplay
from tests.support import start

# Line n of an export is event n. Each of these spoils the lines, and gives the first bad event.


def changed(lines, rng):
    n = rng.randrange(1, len(lines))
    event = json.loads(lines[n])
    holder, key = rng.choice(list(_leaves(event)))
    holder[key] = _other(holder[key], rng)
    lines[n] = json.dumps(event).encode()
    return n


def garbled(lines, rng):
    n = rng.randrange(1, len(lines))
    line = bytearray(lines[n])
    at = rng.randrange(len(line))
    line[at] = rng.choice([byte for byte in b'0123456789xyz"{,\xff' if byte != line[at]])
    lines[n] = bytes(line)
    return n


def dropped(lines, rng):
    del lines[n := rng.randrange(1, len(lines))]
    return n


def swapped(lines, rng):
    a, b = sorted(rng.sample(range(1, len(lines)), 2))
    lines[a], lines[b] = lines[b], lines[a]
    return a


def repeated(lines, rng):
    n = rng.randrange(1, len(lines))
    lines.insert(n, lines[n])
    return n + 1


def cut_short(lines, rng):
    n = rng.randrange(1, len(lines))
    lines[n:] = [lines[n][: rng.choice([0, rng.randrange(len(lines[n]))])]]
    return n


def _leaves(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list) and item:
            yield from _leaves(item)
        else:
            yield value, key


def _other(value, rng):
    if isinstance(value, str) and value:
        at = rng.randrange(len(value))
        return value[:at] + ("1" if value[at] == "0" else "0") + value[at + 1 :]
    return value + 1 if type(value) is int else "other"


def _renumber(lines):
    for n, line in enumerate(lines[1:], 1):
        lines[n] = b'{"n":%d,%s' % (n, line.partition(b",")[2])


def run(exports, count, seed=1):
    rng, caught = Random(seed), Counter()
    for trial in range(count):
        tamper = (changed, garbled, dropped, swapped, repeated, cut_short)[trial % 6]
        lines = rng.choice(exports).splitlines()
        expected = tamper(lines, rng)
        if tamper in (dropped, swapped, repeated) and rng.random() < 0.5:
            _renumber(lines)
        fault = audit.verify(audit.read(b"\n".join(lines))).first_fault
        assert fault and fault.event == expected, (trial, tamper.__name__, expected, fault)
        caught[tamper.__name__] += 1
    return caught


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Host(home, create=True) as host:
        game = start(host, "sixth-fleet/4", options=["logistics"])
        autoplay(game, turns=2)
        copies = [game.export(side) for side in (None, "us", "soviet")]
        autoplay(game)
        print(dict(run([*copies, game.export()], int((sys.argv[1:] or [1000])[0]))))
