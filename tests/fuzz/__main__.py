"""The long run: python -m tests.fuzz [TRIALS] [SEED] [TARGET ...]"""

import sys
import tempfile

from pbem import Host
from tests.fuzz.harness import fuzz
from tests.fuzz.targets import TARGETS, TITLES


def main(trials="1000", seed="1", *targets):
    found = 0
    for target in targets or TARGETS:
        for title in TITLES:
            with tempfile.TemporaryDirectory() as home, Host(home, create=True) as host:
                tally, crashes = fuzz(host, target, title, int(trials), int(seed))
            print(f"== {target}, {title}: {dict(tally)}", *crashes, sep="\n\n", flush=True)
            found += len(crashes)
    return bool(found)


sys.exit(main(*sys.argv[1:]))
