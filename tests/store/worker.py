"""Takes mail from a spool until none is left: `worker.py HOME SPOOL SEED FATAL_STEP`.

Like a mail server, it removes a message only once pbem has dealt with it. Nothing stops two
workers from taking the same one.
"""

import itertools
import os
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from pbem import Host
from pbem.mail import delivery
from pbem.mail.replies.dispatch import handle
from pbem.mail.settings import MailTrouble, Settings
from pbem.store.database import Database
from tests.mail.support import no_pictures
from tests.mail.victim import KILLED


def die_in_a_transaction(step):
    """Just before that statement, so with any events of its transaction written already."""
    count, spelled = itertools.count(1), Database._spelled

    def watched(database, statement):
        if not statement.startswith("SELECT") and next(count) == step:
            os._exit(KILLED)
        return spelled(database, statement)

    Database._spelled = watched


def work(home, spool, rng):
    with Host(home) as host:
        while waiting := sorted(spool.iterdir()):
            # Often the very first, so that workers collide.
            game = rng.choice([waiting[0], rng.choice(waiting)]).name.partition(".")[0]
            message = next(file for file in waiting if file.name.startswith(f"{game}."))
            try:
                raw = message.read_bytes()
            except FileNotFoundError:
                continue
            outcome = handle(host, Settings(), raw)
            assert outcome in ("accepted", "repeated"), (message.name, outcome)
            print(outcome, flush=True)
            message.unlink(missing_ok=True)
            with suppress(MailTrouble):  # another is still sending
                delivery.deliver(host, Settings())


if __name__ == "__main__":
    home, spool, seed, step = sys.argv[1:]
    die_in_a_transaction(int(step))
    with no_pictures():
        work(home, Path(spool), Random(seed))
