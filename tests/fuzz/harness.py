import signal
import traceback
from collections import Counter
from contextlib import contextmanager
from itertools import islice
from random import Random

from pbem import Refused
from tests.fuzz.targets import TARGETS

PATIENCE = 10  # seconds of processor time for one input


class Hang(BaseException):
    """Not an `Exception`, so that no guard in pbem can take it for a fault in a log."""


@contextmanager
def limited():
    def ring(*_):
        raise Hang

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def fuzz(host, target, title, trials, seed):
    """How the trials ended, and one account of each distinct crash."""
    tally, crashes = Counter(), {}
    for input, trial in islice(TARGETS[target](host, Random(seed), title), trials):
        try:
            with limited():
                trial()
            tally["taken"] += 1
        except Refused:
            tally["refused"] += 1
        except (Exception, Hang) as error:
            tally["crashed"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            ours = [f for f in frames if "/pbem/" in f.filename or "/templates/" in f.filename]
            where = "".join(traceback.format_list((ours or frames)[-3:]))
            crashes.setdefault(where, f"{input!r:.1200}\n{where}{error!r:.300}")
    return tally, list(crashes.values())
