"""What a server's refusal means, how long mail waits, and what a fault in pbem costs."""

import os
import smtplib
import subprocess
import sys
from contextlib import nullcontext
from datetime import timedelta
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from pbem.core.errors import Refused
from pbem.core.log.letter import Letter
from pbem.mail import failures, fetching, health, settings
from pbem.mail.replies import dispatch, exchange, players
from pbem.mail.reply_keys import ReplyKey, keys_in
from pbem.mail.sending import outbox, waiting
from pbem.mail.sending.merging import merge_reports
from pbem.mail.settings import Mailbox, MailTrouble, Server
from pbem.mail.transport import login, providers
from pbem.mail.transport import smtp as transport
from pbem.referee.decide.timetable import stamp
from pbem.referee.session import Session
from pbem.store.store import Unavailable, Writes
from tests.mail import servers
from tests.mail.support import HOST, block, prose, reply

US = "us@example.org"
PLAYERS = {"us": US, "soviet": "soviet@example.org"}


@pytest.fixture
def table(office):
    office.start(scenario="sixth-fleet", players=PLAYERS, table=True)
    return office


def waits(office):
    return [letter for _, letter in office.host.store.letters()]


def test_what_a_refusal_is_about(office, smtp):
    cases = [
        ("RCPT", "550 5.1.10 Recipient not found", "address"),
        ("RCPT", "550 5.1.8 Bad sender's system", "unclear"),
        ("RCPT", "552 5.2.2 Over the limit", "address"),
        ("RCPT", "553 No such user", "address"),
        ("RCPT", "554 No", "unclear"),
        ("RCPT", "450 Rate exceeded", "unclear"),
        ("DATA", "552 Too big", "size"),
        ("DATA", "552 5.2.2 Full", "unclear"),
        ("DATA", "552 5.7.0 Blocked", "unclear"),
    ]
    with transport.connect(office.home, smtp.settings, "pbem@example.org") as courier:
        for stage, answer, about in cases:
            smtp.refusals = {stage: answer}
            assert courier.send([US], b"\r\n")[US].about == about, answer
        for answer in ("530 Log in", "550 5.4.5 Enough", "451 SubmissionQuotaExceeded"):
            smtp.refusals = {"RCPT": answer}
            with pytest.raises(MailTrouble, match=answer) as caught:
                courier.send([US], b"\r\n")
            assert caught.value.lasting == answer.startswith("5")


def test_a_wrong_password_fails_before_any_mail_is_offered(office, smtp, monkeypatch):
    monkeypatch.setenv("PBEM_SMTP_PASSWORD", "wrong")
    with (
        pytest.raises(MailTrouble, match="535"),
        transport.connect(office.home, smtp.settings, "pbem@example.org"),
    ):
        pass


def test_a_server_that_needs_no_user_gets_no_password(office, tmp_path, monkeypatch):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD", raising=False)
    with servers.smtp(tmp_path, "tls") as smtp:
        with transport.connect(office.home, replace(smtp.settings, user=""), US) as courier:
            assert courier.send([US], b"\r\n") == {}
        with pytest.raises(MailTrouble, match="no SMTP password"):
            login.credentials(office.home, smtp.settings, "SMTP")


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (subprocess.TimeoutExpired("token", 60), "no token in 60 seconds"),
        (OSError(8, "Exec format error"), "cannot be run: Exec format error"),
    ],
)
def test_a_token_command_that_does_not_run(tmp_path, monkeypatch, error, cause):
    monkeypatch.setattr(subprocess, "run", Mock(side_effect=error))
    with pytest.raises(MailTrouble, match=cause):
        login.credentials(tmp_path, Server("x.invalid", 1, token_command=[sys.executable]), "IMAP")


def test_yahoo_japan_is_not_yahoo():
    assert providers.of_address("a@yahoo.co.jp").imap == "imap.yahoo.co.jp"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('address = ""', "address"),
        ('host = "me"', "address"),
        ("outage_hours = 0", "outage_hours"),
        ("outage_hours = 10001", "outage_hours"),
        ('[smtp]\nserver = "x.invalid"\nport = 0', "port"),
        ('[imap]\nserver = "x.invalid"\nport = 1\nfodler = "x"', "fodler"),
        ('hots = "me@example.org"', "hots"),
        ('[smtp]\nserver = "x.invalid"\nport = 65536', "port"),
        ('[smtp]\nserver = "x.invalid"\nport = 1\npassword = "x"', "password"),
        ('[smtp]\nserver = "x.invalid"\nport = 1\nhelo = "a\\nb"', "helo"),
        ('[imap]\nserver = "x.invalid"\nport = 1\nfolder = " "', "name of a folder"),
    ],
)
def test_a_mistake_in_mail_toml_is_named_and_stops_no_backup(tmp_path, text, cause):
    (tmp_path / "mail.toml").write_text(text, "utf-8")
    with pytest.raises(Refused, match=f"mail.toml: .*{cause}"):
        settings.load(tmp_path)
    assert settings.files(tmp_path) == [tmp_path / "mail.toml"]


def test_alerts_go_to_the_mailbox_itself_if_the_host_gives_no_address(tmp_path):
    mailbox = Mailbox("x.invalid", 1, password_file="word", ca_file="ca.pem")
    settings.save(tmp_path, settings.Settings(US, imap=mailbox))
    assert settings.load(tmp_path).host == US
    assert [path.name for path in settings.files(tmp_path)] == ["mail.toml", "word", "ca.pem"]


@pytest.mark.parametrize(
    ("tries", "minutes", "lasting", "alerts"),
    [(2, 600, False, 0), (3, 29, False, 0), (3, 30, False, 1), (2, 0, True, 1)],
)
def test_the_host_hears_after_three_tries_and_an_hour(office, tries, minutes, lasting, alerts):
    for _ in range(tries):
        failures.failed(office.host, "sent", MailTrouble("down", lasting))
        office.now += timedelta(minutes=minutes)
    assert len(waits(office)) == alerts


def test_a_refused_letter_waits_twice_as_long_each_time_up_to_six_hours(office, smtp):
    office.settings.smtp, smtp.refusals[HOST] = smtp.settings, "452 4.2.2 Full"
    for failed, minutes in [(0, 1), (3, 8), (9, 360)]:
        office.host.store.commit(Writes(letters=[Letter("", "host", topic="x", failures=failed)]))
        outbox.send(office.host, office.settings)
        ((number, letter),) = office.host.store.letters()
        assert letter.not_before == stamp(office.now + timedelta(minutes=minutes))
        office.host.store.sent(number)


@pytest.mark.parametrize(("days", "sent"), [(0, 1), (1, 0), (2, 1)])
def test_only_a_wrong_clock_puts_a_letter_off_for_over_a_day(office, days, sent):
    letter = Letter("", "host", topic="x", not_before=stamp(office.now + timedelta(days=days)))
    office.host.store.commit(Writes(letters=[letter]))
    assert outbox.send(office.host, office.settings) == sent


def test_only_one_pbem_reads_or_sends_at_a_time(office, monkeypatch):
    host, letter = office.host, Letter("", "host", topic="x")
    host.store.commit(Writes(letters=[letter]))
    monkeypatch.setattr(host.store, "exclusive", lambda *_, **__: nullcontext(False))
    monkeypatch.setattr(fetching.imap, "connect", None)
    with pytest.raises(MailTrouble, match="still sending"):
        outbox.send(host, office.settings)
    with pytest.raises(MailTrouble, match="still reading"):
        fetching.collect(host, office.settings, None, print)
    outbox.hold(host)
    assert waits(office) == [letter]


@pytest.mark.parametrize(
    ("soviet", "first", "merged"),
    [
        ("built-in", {}, True),
        ("soviet@example.org", {}, False),
        ("built-in", {"topic": "sent again"}, False),
        ("built-in", {"to": "old@example.org"}, False),
        ("built-in", {"not_before": "2027"}, False),
    ],
)
def test_only_untried_reports_against_the_built_in_player_are_merged(office, soviet, first, merged):
    office.host.new("med", "sixth-fleet/1", {"us": US, "soviet": soviet}, seed=1, mail=False)
    earlier = Letter("med", "us", 1, "One", answers="<1@x>", files=("a",), **first)
    office.host.store.commit(Writes(letters=[earlier, Letter("med", "us", 2, "Two", files=("b",))]))
    merge_reports(office.host)
    *others, last = waits(office)
    assert others == [earlier] * (not merged)
    if merged:
        assert (last.first, last.report, last.files, last.answers) == (1, 2, ("a", "b"), "<1@x>")
        assert last.text == "As things stood when your message arrived:\nOne\n\nTwo"


def test_a_merged_report_doubts_only_the_lines_that_are_still_to_come(office):
    office.host.new("med", "sixth-fleet/3", {"us": US, "soviet": "built-in"}, seed=1, mail=False)
    office.host.open("med").submit("us", "next turn\nDeyo to 0339")
    past, coming = (f'Line {n}, "x": would not be carried out as things stand: y.' for n in (7, 2))
    letters = [Letter("med", "us", 8, f"{past}\n{coming}"), Letter("med", "us", 9, "Two")]
    office.host.store.commit(Writes(letters=letters))
    merge_reports(office.host)
    text = waits(office)[-1].text
    assert coming in text and past not in text


@pytest.mark.parametrize(
    ("us", "report", "days", "wait"),
    [(US, 1, 3, 1), (US, 0, 3, None), (f"{US},mate@example.org", 1, 3, None)],
)
def test_a_lone_player_s_latest_report_goes_again_after_a_bounce(office, us, report, days, wait):
    office.start(scenario="sixth-fleet/4", players=PLAYERS | {"us": us})
    office.now += timedelta(days=days)
    waiting.note_bounce(office.host, ReplyKey("med", "us", report, ""))
    expected = [stamp(office.now + timedelta(days=wait))] if wait else []
    assert [letter.not_before for letter in waits(office)] == expected


def test_doctor_tells_of_a_mailbox_that_fails_and_of_rounds_that_have_stopped(office, monkeypatch):
    monkeypatch.setattr(health.imap, "connect", Mock(side_effect=MailTrouble("no way in")))
    office.run()
    settings.save(office.home, replace(office.settings, imap=Mailbox("x.invalid", 1)))
    office.now += timedelta(hours=6)
    assert list(health.mail(office.host)) == ["no way in"]
    office.now += timedelta(minutes=1)
    assert "no round has worked since 2027-03-20 12:00" in list(health.mail(office.host))[1]


@pytest.mark.parametrize("error", [Unavailable("locked"), OSError("disk full")])
def test_orders_that_meet_an_outage_get_no_answer_and_count_later(table, monkeypatch, error):
    message = reply(table.latest["us"], block("note one"))
    with monkeypatch.context() as patch, pytest.raises(type(error)):
        patch.setattr(players, "transact", Mock(side_effect=error))
        table.post(message)
    assert not waits(table)
    table.post(message)
    assert table.sealed() == ["note one"]


def test_a_control_that_meets_an_outage_is_not_refused(table, monkeypatch):
    table.run()
    monkeypatch.setattr(Session, "arrange", Mock(side_effect=Unavailable("locked")))
    with pytest.raises(Unavailable):
        table.say("host", "pause med")
    assert not waits(table)


@pytest.mark.parametrize(
    ("owner", "name", "outcome"),
    [(players.PlayersMail, "_accepted", "accepted"), (dispatch, "fits", "ignored")],
)
def test_a_fault_in_pbem_alerts_the_host_and_misleads_no_player(
    table, monkeypatch, owner, name, outcome
):
    monkeypatch.setattr(owner, name, Mock(side_effect=KeyError("a fault")))
    news = table.say("us", "note one")
    assert table.outcome == outcome
    assert [each["To"] for each in news if "a fault" in prose(each)] == [HOST]
    assert not any("nothing was carried out" in each["Subject"] for each in news)


def test_bulk_mail_is_answered_only_if_it_holds_orders(table):
    assert table.post(reply(table.latest["us"], "I am away.", Precedence="bulk")) == []
    (answer,) = table.post(reply(table.latest["us"], "orders\npass", Precedence="bulk"))
    assert table.outcome == "refused: no end" and answer["To"] == US


def test_a_player_who_is_the_postmaster_can_play(office):
    players = PLAYERS | {"us": "postmaster@example.org"}
    office.start(scenario="sixth-fleet", players=players, table=True)
    office.say("postmaster", "note one")
    assert office.sealed() == ["note one"]


def test_the_count_of_answers_starts_again_after_a_day(table, monkeypatch):
    def answers(hours):
        table.now += timedelta(hours=hours)
        return len(table.post(reply(report, "Away")))

    report = table.latest["us"]
    monkeypatch.setattr(exchange, "MOST_IDLE", 1)
    assert [answers(0), answers(23), answers(1)] == [1, 0, 1]


def test_an_answer_repeats_200_lines_and_no_key_in_a_message_id(table):
    report = table.latest["us"]
    lines = block(*["#"] * 202, "nonsense")
    (answer,) = table.post(reply(report, lines, Message_ID=f"<re.{report['Message-ID'][1:]}"))
    assert "and 3 more" in prose(answer) and "<re." not in answer["In-Reply-To"]


def test_orders_with_no_key_are_explained_for_the_game_in_the_subject(table):
    table.start("other", "sixth-fleet", PLAYERS, table=True)
    bare = {"Subject": "[Other] orders", "In_Reply_To": None, "References": None}
    (answer,) = table.post(reply(table.latest["us"], block("pass"), False, **bare))
    assert answer["Subject"].startswith("[other]")


def test_a_stranger_with_the_key_reaches_the_host_only_by_asking_for_the_seat(table):
    news = table.post(reply(table.latest["us"], "Hello", From="new@example.net"))
    assert [each["To"] for each in news] == [US]


def test_a_file_that_cannot_be_passed_on_is_no_order_set(table):
    message = reply(table.latest["us"], "Here.")
    message.add_attachment(b"x", "image", "bmp", filename="board.bmp")
    (answer,) = table.post(message)
    assert "nothing was passed on" in answer["Subject"] and table.sealed() == []


def test_an_overtaken_check_is_still_answered(office):
    office.start()
    report = office.latest["us"]
    for lines, minute in [(["pass"], 5), (["check", "pass"], 1)]:
        office.post(reply(report, block(*lines), Date=f"20 Mar 2027 12:0{minute} +0000"))
    assert office.outcome == "answered"


@pytest.mark.parametrize(("hours", "alerts"), [(5, 0), (6, 1)])
def test_a_passing_refusal_alerts_the_host_after_six_hours(table, smtp, hours, alerts):
    table.settings.smtp, smtp.refusals[US] = smtp.settings, "452 4.2.2 Full"
    since = stamp(table.now - timedelta(hours=hours))
    table.host.store.commit(Writes(letters=[Letter("med", "us", topic="x", since=since)]))
    outbox.send(table.host, table.settings)
    assert len(smtp.got(HOST)) == alerts


@pytest.mark.parametrize(
    ("answer", "report", "kept"),
    [("550 5.1.1 Gone", 0, False), ("550 5.1.1 Gone", 1, True), ("452 4.2.2 Full", 0, True)],
)
def test_a_letter_is_given_up_only_if_it_cannot_arrive_and_is_not_needed(
    office, smtp, answer, report, kept
):
    office.host.new("med", "sixth-fleet/4", PLAYERS, seed=1, mail=False)
    office.settings.smtp, smtp.refusals[US] = smtp.settings, answer
    letter = Letter("med", "us", report, topic="x", since=stamp(office.now - timedelta(days=31)))
    office.host.store.commit(Writes(letters=[letter]))
    outbox.send(office.host, office.settings)
    assert bool(waits(office)) == kept


def test_a_letter_that_cannot_be_written_waits_and_holds_up_no_other(table):
    letters = [Letter("med", "us", 99, topic="x"), Letter("med", "soviet", topic="x")]
    table.host.store.commit(Writes(letters=letters))
    assert [each["To"] for each in table.deliver()] == ["soviet@example.org", HOST]
    assert [letter.report for letter in waits(table) if letter.refusal] == [99]


def test_a_letter_to_an_address_that_is_not_on_file_holds_no_key(table):
    letters = [Letter("med", "us", topic="x", to="old@example.org"), Letter("", "host", topic="x")]
    table.host.store.commit(Writes(letters=[*letters, replace(letters[1], answers="<1@x>")]))
    old, *hosts = table.deliver()
    assert not list(keys_in(old.as_string())) and "reply with controls" not in prose(old)
    assert all("reply with controls" in prose(each) for each in hosts)
    assert [each["Auto-Submitted"] for each in hosts] == ["auto-generated", "auto-replied"]


def test_only_the_latest_report_gives_the_deadline(office):
    office.start(scenario="sixth-fleet/4")
    office.say("us", "press Hello")
    for number, due in [(1, False), (2, True)]:
        (again,) = office.say("us", f"resend {number}")
        assert ("Please answer by" in prose(again)) == due


def test_a_refused_sender_holds_all_mail_and_500_is_permanent():
    client = Mock(sendmail=Mock(side_effect=smtplib.SMTPSenderRefused(500, b"No", US)))
    with pytest.raises(MailTrouble, match="500 No") as caught:
        transport.Courier(client, Server("x.invalid", 1), US).send([US], b"")
    assert caught.value.lasting
    assert [transport.Rejection(code, "", "size").permanent for code in (499, 500)] == [False, True]


def test_a_token_command_that_prints_nothing_gives_no_token(tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "run", Mock(return_value=Mock(returncode=0, stdout="\n")))
    with pytest.raises(MailTrouble, match="must print the token"):
        login.credentials(tmp_path, Server("x.invalid", 1, token_command=[sys.executable]), "IMAP")


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
@pytest.mark.parametrize("mode", [0o640, 0o604])
def test_a_password_that_anyone_else_can_read_is_not_used_until_it_is_written_again(
    tmp_path, monkeypatch, mode
):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD", raising=False)
    server, file = Server("localhost", 1, "none", password_file="word"), tmp_path / "word"
    file.touch()
    file.chmod(mode)
    with pytest.raises(MailTrouble, match="others can read"):
        login.credentials(tmp_path, server, "SMTP")
    settings.write_private(file, "secret")
    assert login.credentials(tmp_path, server, "SMTP").secret == "secret"
