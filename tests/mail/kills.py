"""Kills pbem at random points, and compares each game with one played undisturbed.

python -m tests.mail.kills [KILLS] [SEED]
"""

import logging
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from random import Random

from pbem import Host
from pbem.core.events import OrdersSealed, Play
from pbem.mail import settings
from tests.mail import servers
from tests.mail.support import block, reply
from tests.mail.victim import KILLED
from tests.support import ROOT, run, start


def victim(home, how, amount, *arguments, input=b""):
    command = [sys.executable, "-m", "tests.mail.victim", how, str(amount), "--home", home]
    return subprocess.run([*command, *arguments], cwd=ROOT, input=input, capture_output=True)


def story(session):
    return [event for event in session.match.events if isinstance(event, Play | OrdersSealed)]


def soak(folder, smtp, dovecot, kills, seed):
    """Through Dovecot if there is one, and else through `mail ingest`."""
    rng, tally, home = Random(seed), Counter(), folder / "home"
    inbox = dovecot and dovecot.account()
    command = "mail", "run" if inbox else "ingest"
    with Host(home, create=True) as host, Host(folder / "calm", create=True) as calm:
        settings.save(home, settings.Settings(smtp=smtp.settings, imap=inbox))
        twin = None
        while tally["kills"] < kills:
            if twin is None or twin.match.over:
                tally["games"] += 1
                name, dice = f"k{tally['games']}", rng.randrange(1000)
                start(host, name=name, seed=dice, mail=True)
                twin = start(calm, name=name, seed=dice)
                run(home, "mail", "run")
            tally["orders"] += 1
            side, id = next(iter(twin.match.ledger.waiting)), f"<{tally['orders']}@example.org>"
            text = twin.suggest(side)
            twin.submit(side, text, message_id=id, mail=False)
            report = smtp.latest(f"{side}@example.org", name)
            raw = reply(report, block(text), Message_ID=id).as_bytes()
            if inbox:
                dovecot.put(inbox, raw)
            for _ in range(min(rng.randint(1, 3), kills - tally["kills"])):
                how = rng.choice([("io", rng.randint(1, 40)), ("time", rng.randrange(700))])
                done = victim(home, *how, *command, input=raw)
                assert done.returncode in (0, KILLED), done.stderr
                if done.returncode == 0:
                    break
                tally["kills"] += 1
                applied = story(host.open(name)) == story(twin)
                tally["after the commit" if applied else "before the commit"] += 1
            assert run(home, *command, input=raw).exit_code == 0
            assert story(host.open(name)) == story(twin)
            assert host.open(name).verify().ok
            assert not host.store.letters()
            assert not (inbox and dovecot.count(inbox))
            for each, reports in twin.match.ledger.reports.items():
                mine = f".{name}.{each}."
                ids = {m["Message-ID"] for m in smtp.accepted if mine in m["Message-ID"]}
                assert len(ids) == len(reports)
        ids = [message["Message-ID"] for message in smtp.accepted]
    return tally | Counter({"reports sent twice under one Message-ID": len(ids) - len(set(ids))})


def main(kills=200, seed=1):
    logging.getLogger("mail.log").disabled = True  # aiosmtpd complains of every killed client
    os.environ["PBEM_MAIL_PASSWORD"] = servers.PASSWORD
    with (
        tempfile.TemporaryDirectory() as name,
        servers.smtp(Path(name)) as smtp,
        servers.dovecot() if servers.DOVECOT else nullcontext() as dovecot,
    ):
        for what, count in soak(Path(name), smtp, dovecot, kills, seed).items():
            print(f"{count:5} {what}")
    print("No order lost or applied twice, no roll changed and no report missing.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
