"""A month of bad weather on a fake clock, through Dovecot and an SMTP server on loopback.

python -m tests.mail.soak [GAMES] [DAYS] [SEED]

Every check rests on what the SMTP server took, and when, and on the games' logs.
"""

import logging
import os
import re
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError
from msgspec.structs import replace

from pbem.core.events import Arranged, Play
from pbem.mail.settings import MailTrouble
from tests.mail import servers
from tests.mail.support import Office, block, no_pictures, reply

PACE, GRACE, STEP = timedelta(hours=18), timedelta(hours=6), timedelta(hours=2)
TERMS = "deadline 18h", "grace 6h", "silence built-in"

ACCOUNT = [
    ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
    ("DATA", "554 5.7.1 This account is blocked"),
    ("DATA", "451 4.3.0 Try again later"),
    ("RCPT", "451 Temporary local problem"),
    ("RCPT", "550 relay not permitted"),
    ("RCPT", "421 Closing"),
]
ADDRESS = ["452 4.2.2 Mailbox full", "552 5.2.2 Over quota", "550 5.1.1 No such user", "450 Busy"]
OTHERS = ["SMTP down", "IMAP down", "host down", "empty fetches", "no moves"]


class Club:
    def __init__(self, folder, smtp, dovecot, games, seed):
        self.office, self.smtp, self.dovecot = Office(folder / "home"), smtp, dovecot
        self.rng, self.inbox, self.tally = Random(seed), dovecot.account(), Counter()
        self.weather = Random(f"weather {seed}")  # apart, so that it does not turn on the play
        self.spells = {}  # each trouble, and when it ends
        self.seats, self.orders, self.answered = {}, defaultdict(list), set()
        self.got, self.seen = defaultdict(list), 0  # each address's mail, with the time
        for n in range(games):
            seats = {"us": [f"u{n}@example.org"], "soviet": [f"s{n}@example.org"]}
            if n % 3 == 0:
                seats["soviet"].append(f"t{n}@example.org")
            self.seats[f"g{n}"] = seats
            players = {side: ",".join(addresses) for side, addresses in seats.items()}
            self.office.host.new(f"g{n}", "sixth-fleet/4", players, seed=n, terms=TERMS)

    def change_weather(self):
        rng, now = self.weather, self.office.now
        everyone = [a for seats in self.seats.values() for seat in seats.values() for a in seat]
        for chance, trouble, longest in [
            (0.05, rng.choice(ACCOUNT), 36),
            (0.08, rng.choice(OTHERS), 30),
            (
                len(everyone) / 150,
                (rng.choice([*everyone, self.office.settings.host]), rng.choice(ADDRESS)),
                96,
            ),
        ]:
            if rng.random() < chance and trouble not in self.spells:
                self.spells[trouble] = now + timedelta(hours=rng.randint(1, longest))
                self.tally["spells of trouble"] += 1

    def round(self):
        office, real_fetch, real_move = self.office, IMAPClient.fetch, IMAPClient.move
        spells = self.spells = {what: end for what, end in self.spells.items() if end > office.now}

        def reached(server, trouble):
            return replace(server, port=servers.free_port()) if trouble in spells else server

        def fetch(*arguments):
            empty = "empty fetches" in spells and self.rng.random() < 0.7
            self.tally["empty fetches"] += empty
            return {} if empty else real_fetch(*arguments)

        def move(*arguments):
            if "no moves" in spells:
                raise IMAPClientError("move failed: [OVERQUOTA] Quota exceeded")
            return real_move(*arguments)

        office.now += STEP
        if "host down" in spells:
            return
        self.smtp.refusals = dict(what for what in spells if what not in OTHERS)
        office.settings.smtp = reached(self.smtp.settings, "SMTP down")
        office.settings.imap = reached(self.inbox, "IMAP down")
        self.tally["rounds that failed"] += 1
        with patch.multiple(IMAPClient, fetch=fetch, move=move), suppress(MailTrouble):
            office.run()
            self.tally.update({"rounds that failed": -1, "rounds that worked": 1})
        for address, message in self.smtp.copies[self.seen :]:
            self.got[address].append((office.now, message))
        self.seen = len(self.smtp.copies)

    def play(self):
        """Whoever has the latest report, and owes orders, may get round to them."""
        for summary in self.office.host.games():
            for side in summary.waiting:
                if self.rng.random() > 0.06:
                    continue
                game, address = self.office.game(summary.game), self.seats[summary.game][side][0]
                report = self.reports(address).get(len(game.match.ledger.reports[side]))
                if report and (debt := (address, self.last_play(game))) not in self.answered:
                    self.answered.add(debt)
                    self.tally["order mails"] += 1
                    text = f"# mail {self.tally['order mails']}\n{game.suggest(side, strict=True)}"
                    self.orders[game.name].append(text.partition("\n")[0])
                    self.dovecot.put(self.inbox, reply(report[1], block(text), False).as_bytes())

    def reports(self, address):
        subjects = (
            (re.search(r": report (\d+)", got[1]["Subject"]), got) for got in self.got[address]
        )
        return {int(found[1]): got for found, got in subjects if found}

    @staticmethod
    def last_play(game, before=None):
        events = enumerate(game.match.events[:before], 1)
        return max((number for number, event in events if isinstance(event, Play)), default=0)

    def check(self):
        assert not self.office.host.store.letters()
        assert self.dovecot.count(self.inbox) == 0
        copies = Counter((address, message["Message-ID"]) for address, message in self.smtp.copies)
        assert set(copies.values()) == {1}
        self.tally["copies delivered"] = len(copies)
        for name, seats in self.seats.items():
            game = self.office.game(name)
            taken = [text.partition("\n")[0] for text in self.office.sealed(name)]
            ours = [line for line in taken if line.startswith("# mail ")]
            assert sorted(ours) == sorted(self.orders[name]), name
            for side, addresses in seats.items():
                every = set(range(1, len(game.match.ledger.reports[side]) + 1))
                assert all(self.reports(address).keys() == every for address in addresses), name
            for number, event in enumerate(game.match.events, 1):
                if isinstance(event, Arranged) and event.what == "stand-in":
                    self.check_default(game, number, event)
                    self.tally["defaults, all of them fair"] += 1

    def check_default(self, game, number, event):
        """The side had every report, the whole time for its answer, and a warning."""
        when, addresses = datetime.fromisoformat(event.at), self.seats[game.name][event.side]
        arrivals = [
            (end, min(self.reports(address)[n][0] for address in addresses))
            for n, end in enumerate(game.match.ledger.reports[event.side], 1)
            if end < number
        ]
        assert all(time <= when for _, time in arrivals), (game.name, number)
        asked = next(time for end, time in arrivals if end > self.last_play(game, number))
        assert when - asked >= PACE + GRACE, (game.name, number)
        mail = [got for address in addresses for got in self.got[address]]
        warnings = [time for time, message in mail if "overdue" in message["Subject"]]
        assert any(asked < time <= when - GRACE for time in warnings), (game.name, number)


def soak(folder, smtp, dovecot, games, days, seed):
    club = Club(folder, smtp, dovecot, games, seed)
    with club.office.host:
        club.office.now -= STEP  # so that the first round comes as the games begin
        for _ in range(timedelta(days=days) // STEP):
            club.change_weather()
            club.round()
            club.play()
        club.spells.clear()
        for _ in range(4):  # the longest wait between two tries is six hours
            club.round()
        club.check()
    return club.tally


def main(games=20, days=30, seed=1):
    logging.getLogger("mail.log").disabled = True
    os.environ["PBEM_MAIL_PASSWORD"] = servers.PASSWORD
    with (
        tempfile.TemporaryDirectory() as name,
        servers.smtp(Path(name)) as smtp,
        servers.dovecot() as dovecot,
        no_pictures(),
    ):
        for what, count in sorted(soak(Path(name), smtp, dovecot, games, days, seed).items()):
            print(f"{count:5} {what}")
    print("Nothing was lost or repeated, and nobody was defaulted who lacked their report.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
