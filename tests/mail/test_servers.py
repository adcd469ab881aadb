"""Through real IMAP and SMTP servers."""

import smtplib
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from pbem import Host
from pbem.mail import delivery, settings
from pbem.mail.settings import MailTrouble
from tests.mail import servers
from tests.mail.support import HOST, block, parse, prose, reply
from tests.support import ROOT, run, start


@pytest.fixture
def office(office, smtp):
    office.settings.smtp = smtp.settings
    return office


@pytest.fixture
def inbox(office, dovecot):
    office.settings.imap = dovecot.account()
    return office.settings.imap


def answer(smtp, side, *lines, game=""):
    return reply(smtp.latest(f"{side}@example.org", game), block(*lines)).as_bytes()


@pytest.mark.soak
def test_a_whole_game(office, smtp, dovecot, inbox):
    """Players read by IMAP and send by SMTP too, and the host only runs `mail run`."""
    boxes = {f"{name}@example.org": dovecot.account() for name in ("us", "soviet", "host")}
    boxes["pbem@example.org"] = inbox
    smtp.forward = lambda to, raw: dovecot.put(boxes[to[0]], raw)
    settings.save(office.home, office.settings)
    players = "--player", "us=us@example.org", "--player", "soviet=soviet@example.org"
    run(office.home, "new", "med", "--scenario", "sixth-fleet/3", "--seed", 1, *players)
    sent = 0
    while not office.game().match.over:
        side, sent = office.owing(), sent + 1
        with dovecot.client(boxes[f"{side}@example.org"]) as client:
            newest = client.select()[1][0]
            report = parse(client.fetch(newest, "(BODY[])")[1][0][1])
        with smtplib.SMTP(servers.LOOPBACK, smtp.settings.port, "player") as client:
            client.starttls(context=ssl.create_default_context(cafile=smtp.settings.ca_file))
            servers.log_in(client)
            client.send_message(reply(report, block(office.game().suggest(side))))
        assert "accepted" in run(office.home, "mail", "run").output
    assert office.game().verify().ok
    assert (dovecot.count(inbox), dovecot.count(inbox, "pbem")) == (0, sent)
    assert "game over" in smtp.latest("us@example.org")["Subject"]
    assert not (office.home / "outbox").exists()


@pytest.mark.soak
def test_thirty_games_with_one_player_in_five(office, smtp, dovecot, inbox):
    players = {
        f"g{n}": {"us": f"{'ann' if n < 5 else f'u{n}'}@example.org", "soviet": f"s{n}@example.org"}
        for n in range(30)
    }
    for name, seats in players.items():
        office.host.new(name, "sixth-fleet/3", seats, seed=1)
    office.run()
    expected = {name: [] for name in players}
    for _ in range(2):
        replies = []
        for name, seats in players.items():
            side = office.owing(name)
            expected[name].append(f"# for {name}\npass")
            report = smtp.latest(seats[side], name)
            replies.append(reply(report, block(expected[name][-1])).as_bytes())
        dovecot.put(inbox, *reversed(replies))
        office.run(minutes=5)
    assert {name: office.sealed(name) for name in players} == expected
    assert dovecot.count(inbox) == 0


def test_a_player_can_share_the_mailbox(office, smtp, dovecot, inbox):
    own = office.settings.address
    smtp.forward = lambda to, raw: own in to and dovecot.put(inbox, raw)
    office.start(players={"us": own, "soviet": "soviet@example.org"})
    dovecot.put(inbox, b"From: soviet@example.org\r\nSubject: Lunch\r\n\r\nFriday?\r\n")
    dovecot.put(inbox, reply(smtp.latest(own), block("press hello")).as_bytes())
    office.run()
    office.run()
    assert office.sealed() == ["press hello"]
    assert dovecot.count(inbox, which="UNSEEN") == 3  # two reports, and lunch
    assert dovecot.count(inbox, "pbem") == 1


@pytest.mark.soak
def test_a_dropped_connection_loses_and_repeats_nothing(office, smtp, dovecot, inbox):
    office.start()
    drops = 0
    for writes in range(1, 17):
        dovecot.put(inbox, answer(smtp, "us", f"standing all auto  # {writes}"))
        with servers.dropping(dovecot.port, writes) as port:
            office.settings.imap = replace(inbox, port=port)
            try:
                office.run()
            except MailTrouble:
                drops += 1
        assert dovecot.count(inbox) or len(office.sealed()) == writes
        office.settings.imap = inbox
        office.run()
        assert len(office.sealed()) == writes
        assert dovecot.count(inbox) == 0
    assert 8 < drops < 16


def test_mail_that_waited_through_an_outage_is_read_first(office, smtp, dovecot, inbox):
    office.start()
    side = office.owing()
    dovecot.put(inbox, answer(smtp, side, "pass"))
    office.settings.imap = replace(inbox, port=servers.free_port())
    for _ in range(12):
        with pytest.raises(MailTrouble):
            office.run(days=1)
    office.settings.imap = inbox
    office.run(hours=1)
    assert office.sealed() == ["pass"]
    assert all(("report" in m["Subject"]) != (m["To"] == HOST) for m in smtp.accepted)


def test_oversized_mail_is_refused_and_put_away(office, smtp, dovecot, inbox):
    office.start()
    dovecot.put(inbox, answer(smtp, "us", "resign") + (b"x" * 98 + b"\r\n") * 110_000)
    office.settings.imap = replace(inbox, port=dovecot.plain, security="starttls")
    office.run()
    assert "10 MB" in prose(smtp.latest("us@example.org"))
    assert (office.sealed(), dovecot.count(inbox)) == ([], 0)


@pytest.mark.parametrize("stage", ["RCPT", "DATA"])
def test_421_keeps_the_mail_and_its_message_id(office, smtp, stage):
    smtp.answers[stage] = ["421 closing"]
    with pytest.raises(MailTrouble, match="421"):
        office.start()
    assert not smtp.accepted
    office.run()
    ids = [message["Message-ID"] for message in smtp.offered]
    assert len(smtp.accepted) == len(set(ids)) == 3  # two reports and the digest


def test_a_full_mailbox_holds_up_only_its_own_mail(office, smtp):
    smtp.answers["DATA"] = ["452 mailbox full"]
    office.start()
    office.deliver()
    assert [message["To"] for message in smtp.accepted] == ["soviet@example.org"]
    office.run(minutes=2)
    assert smtp.latest("us@example.org")["Message-ID"] == smtp.offered[0]["Message-ID"]


def test_an_unknown_recipient_alerts_the_host(office, smtp):
    smtp.answers["RCPT"] = ["550 5.1.1 no such user"]
    office.start()
    assert "550 5.1.1 no such user" in prose(smtp.latest(HOST))


def test_two_senders_at_once_send_each_letter_once(office, smtp):
    for _ in range(3):
        start(office.host, mail=True)

    def send(_):
        with Host(office.home, clock=office.host.clock) as host:
            return delivery.deliver(host, office.settings)

    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(send, range(2))) == len(smtp.accepted) == 6


def test_serve_outlives_a_server_that_is_down(office, smtp):
    office.now = datetime.now(UTC)  # The command has the real clock.
    start(office.host, mail=True)
    smtp.answers["RCPT"] = ["421 asleep"] * 3
    settings.save(office.home, office.settings)
    command = [
        sys.executable,
        "-m",
        "pbem",
        "--home",
        office.home,
        "mail",
        "serve",
        "--every",
        ".1",
    ]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        for _ in range(600):
            if len(smtp.accepted) == 3:
                break
            time.sleep(0.1)
        process.terminate()
        assert process.stdout.read().count("still trying") == 1
    assert len(smtp.accepted) == 3
