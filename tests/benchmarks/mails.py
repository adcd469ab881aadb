"""The cost of a mail on turn 2 of Sixth Fleet 1 to 8: python -m tests.benchmarks.mails"""

import shutil
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean

from pbem.referee.autoplay import autoplay
from tests.benchmarks.__main__ import Column, floor, ratio
from tests.benchmarks.clock import side_by_side
from tests.benchmarks.games import NAME, Sample, by_mail
from tests.mail.support import Office
from tests.support import start

ROUNDS = 21


def cost(sample, scratch):
    shutil.rmtree(sample.folder, ignore_errors=True)
    office = Office(sample.home)
    with office.host as host:
        game = start(host, sample.scenario, NAME, seed=1)
        autoplay(game, turns=sample.turns - game.match.turn)
        by_mail(office, sample, sample.turns)
    mails = [partial(Column(sample, scratch).mail, each) for each in sample.mails(sample.turns)]
    side_by_side(1, floor, *mails)  # This compiles the bytecode and the templates.
    unit, *times = side_by_side(ROUNDS, floor, *mails)
    return ratio(mean(times), unit, most=4)


if __name__ == "__main__":
    for number in range(1, 9):
        sample = Sample(f"Sixth Fleet {number}", f"sixth-fleet/{number}", 2)
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{sample.label}: {cost(sample, Path(scratch))}", flush=True)
