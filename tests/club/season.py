"""Eight members join and play a round-robin through Dovecot and an SMTP server on loopback.

python -m tests.club.season

After the set-up, the host only runs rounds of mail, and answers mail as anyone does.
"""

import os
import re
import smtplib
import ssl
import tempfile
from collections import Counter
from datetime import timedelta
from email.message import EmailMessage
from itertools import permutations
from pathlib import Path

from pbem.referee.club import members
from pbem.referee.club.record import change
from tests.mail import servers
from tests.mail.support import Office, block, no_pictures, prose, reply

NAMES = ["ann", "bob", "cy", "dee", "eve", "fay", "gus", "hal"]


def season(office, smtp, dovecot, names):
    """The earlier name beats the later, except in the three games that go wrong."""
    office.settings.smtp, office.settings.imap = smtp.settings, dovecot.account()
    office.settings.outage_hours = 10_000
    smtp.forward = lambda to, raw: "pbem@" in to[0] and dovecot.put(office.settings.imap, raw)

    def post(*messages):
        with smtplib.SMTP(servers.LOOPBACK, smtp.settings.port, "player") as client:
            client.starttls(context=ssl.create_default_context(cafile=smtp.settings.ca_file))
            servers.log_in(client)
            for message in messages:
                client.send_message(message)
        office.run()

    def last(name, game=""):
        return smtp.latest(f"{name}@example.org", game)

    def answer(name, *lines, game=""):
        return reply(last(name, game), block(*lines))

    change(office.host, lambda club: members.enrol(club, "zed", "zed@example.org"))
    office.run()
    office.now += timedelta(days=1)  # The digest comes once a day.
    post(*map(asking, names))
    post(answer("host", *re.findall(r"approve \S+@\S+ \w+", prose(last("host")))))
    post(*(reply(last(name), "Thank you") for name in names))
    terms = f"sixth-fleet/3 deadline 2 days grace 1h silence forfeit between {' '.join(names)}"
    post(answer("host", f"tournament cup {terms}"))
    games = {f"cup-{n}": pair for n, pair in enumerate(permutations(names, 2), 1)}
    silent, disputed, replaced = list(games)[:3]
    post(answer(games[silent][1], "pass", game=silent))
    post(*(answer(name, "pass", game=disputed) for name in games[disputed]))
    post(answer(games[disputed][0], "dispute 1 because it was cocked", game=disputed))
    post(
        answer(
            "host",
            f"rule {disputed} replay 1 because we check",
            f"replace {replaced} us zed@example.org",
        )
    )
    games[replaced] = ("zed", games[replaced][1])
    losers = {game: max(pair) for game, pair in games.items()} | {silent: games[silent][0]}
    post(*(answer(loser, "resign", game=game) for game, loser in losers.items() if game != silent))
    for _ in range(4):
        office.now += timedelta(hours=20)
        office.run()
    post(answer(names[0], "standings"))

    lost = Counter(losers.values())
    played = Counter(name for pair in games.values() for name in pair)
    told = prose(last(names[0]))
    for name in played:
        assert f" {name} {played[name] - lost[name]} 0 {lost[name]} " in told, (name, told)
    for game, ground in ((silent, "forfeit"), (disputed, "ruling"), (replaced, "replacement")):
        assert f"in {game} rests on a {ground}" in told
    assert all(office.game(game).verify().ok for game in games)
    return len(games)


def asking(name):
    message = EmailMessage()
    message["From"], message["To"] = f"{name}@example.org", "pbem@example.org"
    message["Subject"] = "May I join?"
    message.set_content(f"join {name}")
    return message


if __name__ == "__main__":
    os.environ["PBEM_MAIL_PASSWORD"] = servers.PASSWORD
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.dovecot() as dovecot,
        servers.smtp(Path(folder)) as smtp,
        no_pictures(),
    ):
        count = season(Office(Path(folder, "home")), smtp, dovecot, NAMES)
        print(f"{count} games were played, and the standings are right.")
