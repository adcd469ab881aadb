"""Four workers play many games by mail while being killed. Each game must match a calm twin.

python -m tests.store.kills sqlite|postgresql [GAMES] [SEED]
"""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

from pbem import Host
from pbem.mail import delivery
from pbem.mail.reply_keys import ReplyKey
from pbem.mail.settings import Settings
from pbem.store.copying import migrate
from tests.mail.kills import story
from tests.mail.support import block
from tests.mail.victim import KILLED
from tests.store.cluster import cluster
from tests.support import ROOT, start

SCENARIO = Path(__file__).with_name("skirmish.toml")
WORKERS = 4


def post_orders(game, twin, spool):
    """Play the twin to its end, and put each order set in the spool as a reply in the game."""
    number = 0
    while side := next(iter(twin.match.ledger.waiting), None):
        number += 1
        text, id = twin.suggest(side), f"<{number}.{game.name}@example.org>"
        report = len(twin.match.ledger.reports[side])
        key = ReplyKey(game.name, side, report, game.keys.code(side, report))
        head = f"From: {side}@example.org\nMessage-ID: {id}\nSubject: Re: {key}"
        (spool / f"{game.name}.{number:03}").write_text(f"{head}\n\n{block(text)}\n", "utf-8")
        twin.submit(side, text, message_id=id, mail=False)
    return number


def run_workers(home, spool, rng):
    """Half of them die inside a transaction; the pace of the other kills follows the work."""
    tally, log = Counter(), spool.with_name("workers.log")

    def hire():
        step = rng.choice([0, rng.randint(1, 60)])
        arguments = [home, spool, str(rng.random()), str(step)]
        with log.open("ab") as file:
            command = [sys.executable, "-m", "tests.store.worker", *arguments]
            return subprocess.Popen(command, cwd=ROOT, stdout=file, stderr=file)

    workers, shot = [hire() for _ in range(WORKERS)], None
    due = len([*spool.iterdir()]) - 1
    try:
        while workers:
            time.sleep(rng.uniform(0, 0.2))
            if 0 < (left := len([*spool.iterdir()])) <= due:
                due = left - rng.randint(1, 5)
                (shot := rng.choice(workers)).kill()
                shot.wait()
            for worker in [each for each in workers if each.poll() is not None]:
                workers.remove(worker)
                if worker.returncode:
                    died = worker.returncode == KILLED
                    assert died or worker is shot, log.read_text("utf-8")[-3000:]
                    tally["deaths inside a transaction" if died else "kills at a random time"] += 1
                    workers += [hire()] if any(spool.iterdir()) else []
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
    said = log.read_text("utf-8")
    assert "Traceback" not in said, said[-3000:]
    return tally + Counter({"messages delivered again, and passed over": said.count("repeated")})


def soak(home, games, seed):
    rng, spool, tally = Random(seed), home.with_name("spool"), Counter(games=games)
    spool.mkdir()
    with Host(home, create=True) as host, Host(home.with_name("calm"), create=True) as calm:
        for number in range(games):
            name, dice = f"k{number}", rng.randrange(10**6)
            game = start(host, SCENARIO, name, dice, mail=True)
            tally["orders"] += post_orders(game, start(calm, SCENARIO, name, dice), spool)
        tally += run_workers(home, spool, rng)
        assert not any(spool.iterdir())
        delivery.deliver(host, Settings())
        assert not host.store.letters()
        filed = Counter(file.stem.partition("-")[2] for file in (home / "outbox").iterdir())
        for summary in calm.games():
            game, twin = host.open(summary.game), calm.open(summary.game)
            assert game.match.over
            assert story(game) == story(twin)
            assert game.verify().ok
            tally["rolls"] += game.match.ledger.rolls
            for side, reports in twin.match.ledger.reports.items():
                assert filed[f"{game.name}-{side}"] == len(reports)
                tally["reports"] += len(reports)
    return tally


def main(database, games="200", seed="1"):
    with tempfile.TemporaryDirectory() as name, ExitStack() as servers:
        home = Path(name, "home")
        if {"sqlite": False, "postgresql": True}[database]:
            migrate(home, servers.enter_context(cluster()).database())
        for what, count in soak(home, int(games), int(seed)).items():
            print(f"{count:5} {what}")
    print("Every game finished and verifies. No order or report was lost or repeated.")


if __name__ == "__main__":
    main(*sys.argv[1:])
