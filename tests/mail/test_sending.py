"""Sending through a server that refuses: the account, one address or one message."""

import re
from contextlib import suppress
from datetime import timedelta

import pytest

from pbem.core.log.letter import Letter
from pbem.mail import settings
from pbem.mail.sending import waiting
from pbem.mail.settings import MailTrouble
from pbem.mail.transport import smtp as transport
from pbem.referee.schedule.overview import listing
from pbem.store.store import Writes
from tests.mail import soak
from tests.mail.support import HOST, html, prose, text
from tests.support import run

US, SOVIET, MATE = "us@example.org", "soviet@example.org", "mate@example.org"


@pytest.fixture
def office(office, smtp):
    office.settings.smtp, office.settings.outage_hours = smtp.settings, 1000
    return office


def begin(office, name="med", soviet=SOVIET):
    """Both sides owe orders, and their first reports are in the outbox."""
    office.host.new(name, "sixth-fleet/4", {"us": US, "soviet": soviet}, seed=1)


def rounds(office, count, **wait):
    """Says how many failed."""
    worked = 0
    for _ in range(count):
        with suppress(MailTrouble):
            office.run(**wait)
            worked += 1
    return count - worked


def alerts(smtp):
    return [prose(message) for message in smtp.got(HOST) if "digest" not in message["Subject"]]


def due(office):
    return {side: time[5:16] for side, time in listing(office.host)[0][1].due.items()}


@pytest.mark.parametrize(
    ("stage", "answer"),
    [
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("DATA", "554 5.2.252 SendAsDenied"),
        ("DATA", "554 Your account is suspended"),
        ("DATA", "451 4.3.0 Try again later"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "553 5.7.1 Sender address rejected"),
    ],
)
def test_trouble_with_the_account_holds_all_mail_and_stops_the_clocks(office, smtp, stage, answer):
    smtp.refusals[stage] = answer
    begin(office)
    assert rounds(office, 1) + rounds(office, 2, days=21) == 3
    smtp.refusals.clear()
    assert rounds(office, 1, minutes=1) == 0
    (report,), (alert,) = smtp.got(US), alerts(smtp)
    assert "answer by Sat 8 May 2027, 12:01 UTC" in prose(report)  # seven days from now
    assert due(office) == {"us": "05-08T12:01", "soviet": "05-08T12:01"}
    assert answer in alert and "cannot be delivered" not in alert
    assert "waiting to be sent" not in prose(smtp.latest(HOST))
    assert not list(waiting.faults(office.host))


def test_an_alert_that_cannot_be_mailed_is_shown_by_doctor_and_games(office, smtp):
    smtp.refusals["DATA"] = "550 5.4.5 Daily user sending limit exceeded"
    begin(office)
    settings.save(office.home, office.settings)
    assert [run(office.home, "mail", "run").exit_code for _ in range(2)] == [1, 1]
    assert (office.home / "alerts.txt").read_text("utf-8").count("550 5.4.5") == 1
    for command in ("doctor", "games"):
        shown = run(office.home, command).output
        assert "550 5.4.5" in shown and "alerts.txt: mail cannot be sent" in shown
        assert "mail to us in med has waited" in shown


def test_games_and_doctor_show_the_alerts_of_a_host_with_no_address(office):
    office.settings = settings.Settings()
    begin(office)
    office.run()
    office.run(days=1)
    for command in ("games", "doctor"):
        assert "the deadlines are put off" in run(office.home, command).output
    (office.home / "alerts.txt").unlink()
    assert "lerts" not in run(office.home, "games").output


def test_a_limit_that_is_reached_in_mid_round_is_still_the_account_s(office, smtp):
    for name in ("a", "b", "c"):
        begin(office, name)
    smtp.forward = lambda *_: smtp.refusals.update(DATA="554 Too much mail")
    assert rounds(office, 1) == 1
    assert len(smtp.offered) == 4  # it does not press on
    smtp.forward = lambda *_: smtp.refusals.clear()
    smtp.refusals.clear()
    office.run()
    assert len(smtp.got(US) + smtp.got(SOVIET)) == 6


@pytest.mark.parametrize(
    "answer", ["554 5.7.1 Looks like spam", "552 5.3.4 Too big", "421 Closing"]
)
def test_messages_that_are_always_refused_hold_up_no_other(office, smtp, answer):
    smtp.screen = lambda message: not message["Subject"].startswith(("[c]", "[pbem]")) and answer
    for name in ("a", "b", "c"):
        begin(office, name)
    rounds(office, 5, seconds=1)
    assert len(smtp.got(US)) == len(smtp.got(SOVIET)) == 1
    if answer[0] == "5":
        assert rounds(office, 2, hours=1) == 0
        assert sum("takes other mail" in alert and answer in alert for alert in alerts(smtp)) == 4
    smtp.screen = lambda message: None
    office.run(hours=6)
    assert len(smtp.got(US)) == len(smtp.got(SOVIET)) == 3


@pytest.mark.parametrize("answer", ["452 4.2.2 Mailbox full", "550 No such user", "451 Later"])
def test_each_address_of_a_shared_seat_gets_one_copy(office, smtp, answer):
    smtp.refusals[MATE] = answer
    begin(office, soviet=f"{SOVIET},{MATE}")
    assert rounds(office, 1) + rounds(office, 3, days=2) == 0
    assert due(office)["soviet"] == "03-27T12:00"
    (alert,) = alerts(smtp)
    assert MATE in alert and answer in alert and SOVIET not in alert
    smtp.refusals.clear()
    office.run(hours=6)
    for address in (SOVIET, MATE):
        subjects = [message["Subject"] for message in smtp.got(address)]
        assert ["reminder" in subject for subject in subjects] == [False, True]


def test_only_the_side_that_lacks_its_report_has_its_clock_stopped(office, smtp):
    smtp.refusals[US] = "550 5.1.1 No such user"
    begin(office)
    office.game().arrange(["deadline 100 days"])
    assert rounds(office, 1) + rounds(office, 3, days=20) == 0
    (alert,) = alerts(smtp)
    assert f"{US} (us in med) cannot be delivered: 550 5.1.1" in alert
    assert "waiting to be sent: 2" in prose(smtp.latest(HOST))
    office.game().arrange(["address us new@example.org"])
    office.run()
    numbers = [re.search(r"report (\d)", m["Subject"])[1] for m in smtp.got("new@example.org")]
    assert numbers == ["1", "2", "3"]
    assert due(office) == {"soviet": "06-28T12:00", "us": "08-27T12:00"}


def test_a_dead_address_is_given_up_after_a_month_if_its_seat_has_the_mail(office, smtp):
    smtp.refusals[MATE] = "550 5.1.1 No such user"
    begin(office, soviet=f"{SOVIET},{MATE}")
    office.game().arrange(["deadline off"])
    rounds(office, 1)
    office.run(days=30)
    assert len(office.host.store.letters()) == 2
    office.run(days=1)
    assert not office.host.store.letters()


def test_the_grace_counts_from_when_the_late_notice_is_sent(office, smtp):
    begin(office)
    office.run()
    smtp.refusals[US] = "452 4.2.2 Mailbox full"
    office.run(days=8)
    smtp.refusals.clear()
    office.run(days=1)
    assert "by Tue 30 Mar 2027, 12:00 UTC, the game" in prose(smtp.latest(SOVIET))
    notice = prose(smtp.latest(US))
    assert "were due by Sat 27 Mar 2027, 12:00" in notice and "by Wed 31 Mar 2027, 12:00" in notice
    office.run(hours=23)
    assert not office.game().timetable().paused
    office.run(hours=1)
    assert office.game().timetable().silent == "soviet"


def test_a_late_notice_that_is_written_while_the_account_fails_keeps_its_grace(office, smtp):
    begin(office)
    office.run()
    smtp.refusals["DATA"] = "451 Later"
    begin(office, "other")
    assert rounds(office, 1, days=7) == 1
    smtp.refusals.clear()
    office.run(days=1)
    assert "by Tue 30 Mar 2027, 12:00 UTC, the game" in prose(smtp.latest(US, "med"))


def test_a_report_that_bounces_stops_the_clock_and_goes_again(office, smtp):
    begin(office)
    office.run()
    first = smtp.latest(US)["Message-ID"]
    office.now += timedelta(hours=1)
    for status in ("5.2.2", "5.1.1"):
        details = f"Action: failed\nStatus: {status}\n\nMessage-ID: {first}\n"
        office.post(f"From: MAILER-DAEMON@example.org\nSubject: Failure\n\n{details}".encode())
    office.run(hours=23)
    assert len(smtp.got(US)) == 1
    office.run(hours=1)
    assert ["report 1" in message["Subject"] for message in smtp.got(US)] == [True, True]
    assert due(office) == {"soviet": "03-27T12:00", "us": "03-28T12:00"}


def test_made_up_bounces_gain_one_day_at_most(office, smtp):
    begin(office)
    office.run()
    for hours in (5 * 24, 24, 24):
        office.run(hours=hours)
        details = f"Action: failed\n\nMessage-ID: {smtp.latest(US)['Message-ID']}\n"
        office.post(f"From: MAILER-DAEMON@example.org\n\n{details}".encode())
        assert office.outcome == "a bounce: the host is alerted"
    office.run(hours=24)
    assert due(office)["us"] == "03-28T12:00"


def test_the_digest_does_not_count_mail_that_goes_with_it(office, smtp):
    begin(office)
    office.run()
    office.run(days=6)
    assert "reminder" in smtp.latest(US)["Subject"]
    assert "waiting to be sent" not in prose(smtp.latest(HOST))


def test_digests_do_not_pile_up_for_a_host_whose_mailbox_is_full(office, smtp):
    smtp.refusals[HOST] = "452 4.2.2 Mailbox full"
    begin(office)
    rounds(office, 3, days=1)
    assert len(office.host.store.letters()) == 1


def test_a_slow_answer_to_the_final_dot_is_waited_for(office, smtp, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT", 1)
    smtp.delay = 1.2
    with transport.connect(office.home, smtp.settings, "pbem@example.org") as courier:
        assert courier.send([US], b"Subject: slow\r\n\r\n") == {}
        assert courier.client.sock.gettimeout() == 600  # RFC 5321, 4.5.3.2.6


def test_a_page_that_gmail_may_clip_begins_with_its_seal_and_reply_key(office):
    office.settings.smtp = None
    office.start()
    assert html(office.latest["us"]).count("Seal: ") == 1
    long = Letter("med", "us", 1, text="A long turn. " * 8000, topic="long")
    office.host.store.commit(Writes(letters=[long]))
    (report,) = office.deliver()
    page = html(report)
    assert len(page) > 102_000
    kept = re.findall(r"^(?:Seal|Reply key, keep it private): (.*)", text(report), re.MULTILINE)
    assert len(kept) == 2 and all(line in page[:5000] for line in kept)


@pytest.mark.soak
def test_some_days_of_bad_weather(tmp_path, smtp, dovecot):
    tally = soak.soak(tmp_path, smtp, dovecot, games=1, days=4, seed=8)
    assert tally["rounds that failed"] and tally["rounds that worked"]
    assert tally["order mails"] and tally["defaults, all of them fair"]
