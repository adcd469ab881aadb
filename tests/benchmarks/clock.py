"""CPU time, user and system, of calls and of whole processes."""

import gc
import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from tests.benchmarks.games import CACHE
from tests.support import ROOT

# A child's peak memory starts from its parent's, so a small process starts the one to measure.
_LAUNCHER = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""  # noqa: E501

# Compiled bytecode, as an installed package has it.
_ENV = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(CACHE / "bytecode")}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


def process(*arguments):
    command = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=_ENV, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(f"{arguments} failed: {done.stdout}{done.stderr}")
    *printed, seconds, peak = done.stdout.rsplit(maxsplit=2)
    return Cost(float(seconds), int(peak) / 1e6, "".join(printed))


def call(work):
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def side_by_side(rounds, *timers):
    """The median of each timer, run in turn."""
    times = [[timer() for timer in timers] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]
