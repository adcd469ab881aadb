"""Reading from Dovecot: its folders, and messages that it will not give or move."""

from datetime import UTC, datetime
from unittest.mock import Mock

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError
from msgspec.structs import replace

from pbem.cli.mail_setup import try_servers
from pbem.core.errors import Refused
from pbem.mail import fetching, health, settings
from pbem.mail.settings import MailTrouble
from pbem.mail.transport import imap
from pbem.store.store import Unavailable
from tests.mail import servers
from tests.mail.support import HOST, block, prose, reply

OLD_MAIL = b"From: aunt@example.net\r\nSubject: Socks\r\n\r\nDo they fit?\r\n"
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


@pytest.fixture
def office(office, dovecot, monkeypatch):
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", servers.PASSWORD)
    office.settings.imap = dovecot.account()
    office.start(table=True)
    return office


@pytest.fixture
def write(office, dovecot):
    """The US sends each of these notes."""

    def put(*notes):
        replies = (reply(office.latest["us"], block(f"note {note}")).as_bytes() for note in notes)
        dovecot.put(office.settings.imap, *replies)

    return put


class Fetches(list):
    """The UIDs asked for. Those in `faults` get that error, or that reply."""

    def __init__(self, monkeypatch):
        self.faults, real = {}, IMAPClient.fetch

        def fetch(client, uids, what):
            self.extend(uids)
            if isinstance(fault := self.faults.get(uids[0]), Exception):
                raise fault
            return real(client, uids, what) if fault is None else fault

        monkeypatch.setattr(IMAPClient, "fetch", fetch)


@pytest.fixture
def fetches(monkeypatch):
    return Fetches(monkeypatch)


def notes(office):
    return [text.removeprefix("note ") for text in office.sealed()]


def alerts(news):
    return [prose(m) for m in news if m["To"] == HOST and "digest" not in m["Subject"]]


@pytest.mark.parametrize(
    ("kind", "done", "on_server"),
    [
        ("prefixed", "pbem", "INBOX.pbem"),
        ("prefixed", "INBOX.pbem", "INBOX.pbem"),
        ("prefixed", "Spiele/Züge", "INBOX.Spiele.Z&APw-ge"),
        ("usual", "R&D", "R&-D"),
        ("usual", 'Old "mail"', r"Old \"mail\""),
        ("basic", "pbem", "pbem"),
    ],
)
def test_replies_are_filed_in_the_folder_of_that_name(
    office, dovecot, write, kind, done, on_server
):
    inbox = office.settings.imap = dovecot.account(kind, done=done)
    write("one", "two")
    assert not alerts(office.run())
    assert notes(office) == ["one", "two"]
    assert dovecot.count(inbox, f'"{on_server}"') == 2
    assert dovecot.count(inbox, which="UNDELETED") == 0


def test_a_folder_s_name_cannot_hold_a_command(tmp_path):
    text = '[imap]\nserver = "x.invalid"\nport = 1\ndone = "a\\r\\nb LOGOUT"'
    (tmp_path / "mail.toml").write_text(text, encoding="utf-8")
    with pytest.raises(Refused, match="name of a folder"):
        settings.load(tmp_path)


def test_a_full_mailbox_with_no_move_only_warns_and_is_tidied_later(office, dovecot, write):
    inbox = office.settings.imap = dovecot.account("small")
    dovecot.put(inbox, OLD_MAIL)
    write("one", "two")
    news = office.run() + office.run(minutes=1)
    assert notes(office) == ["one", "two"]
    (alert,) = alerts(news)
    assert "Quota exceeded" in alert
    assert any("digest" in message["Subject"] for message in news)
    with dovecot.client(inbox) as client:
        client.select()
        client.store("1", "+FLAGS", r"\Deleted")
        client.expunge()
    office.run(minutes=1)
    assert (notes(office), dovecot.count(inbox, "pbem")) == (["one", "two"], 1)


@pytest.mark.parametrize(
    "fault",
    [{}, {1: {b"BODY[]<0>": None}}, {1: {b"BODY[]<0>": b""}}, IMAPClientError("fetch failed")],
)
def test_a_message_that_is_not_given_is_tried_again(office, dovecot, write, fetches, fault):
    fetches.faults[1] = fault
    write("one", "two")
    office.run()
    assert notes(office) == ["two"]
    fetches.faults.clear()
    assert not alerts(office.run(minutes=1) + office.run(minutes=1))
    assert fetches == [1, 2, 1]
    assert dovecot.count(office.settings.imap) == 0


def test_a_message_that_cuts_the_connection_stops_no_other(office, write, fetches):
    fetches.faults[1] = IMAPClientAbortError("socket error: EOF")
    write("one", "two")
    for _ in range(3):
        with pytest.raises(MailTrouble, match="EOF"):
            office.run(minutes=1)
    office.run(minutes=1)
    assert notes(office) == ["two"]


def test_deadlines_wait_two_days_for_a_message_that_cannot_be_read(office, dovecot, write, fetches):
    inbox, office.settings.outage_hours = office.settings.imap, 1000
    office.start("timed")
    fetches.faults[1] = {}
    write("one")
    news = office.run(days=7) + office.run(days=1) + office.run(days=1)
    (alert,) = alerts(news)
    assert "lists it, but sent nothing" in alert
    assert {message["To"] for message in news} == {HOST}
    assert any("overdue" in message["Subject"] for message in office.run(hours=1))
    settings.save(office.home, office.settings)
    (fault,) = health.mail(office.host)
    assert "message 1" in fault
    with dovecot.client(inbox) as client:
        client.select()
        client.store("1", "+FLAGS", r"\Deleted")
    office.run(hours=1)
    assert not list(health.mail(office.host))


def test_orders_that_cannot_be_handled_yet_stay_in_the_inbox(office, write, monkeypatch):
    def handle(*_):
        raise Refused("the secrets are missing")

    write("one")
    with monkeypatch.context() as patch:
        patch.setattr(fetching, "handle", handle)
        office.run()
    office.run()
    assert notes(office) == ["one"]


def test_the_host_is_told_once_when_reading_keeps_failing(office):
    office.settings.imap = replace(office.settings.imap, port=servers.free_port())
    told = []
    for _ in range(6):
        with pytest.raises(MailTrouble):
            office.run(minutes=20)
        told.append(alerts(office.news()))
    assert list(map(len, told)) == [0, 0, 0, 1, 0, 0]
    assert "mail could not be read: cannot read 127.0.0.1" in told[3][0]


def test_old_mail_is_not_downloaded(office, dovecot, write, fetches, monkeypatch):
    monkeypatch.setattr(imap, "MOST_LISTED", 2)
    dovecot.put(office.settings.imap, *[OLD_MAIL] * 4, date=LONG_AGO)
    write("one", "two", "three")
    office.run()
    office.run()
    assert fetches == [5, 6, 7]
    assert notes(office) == ["one", "two", "three"]


def test_setup_passes_over_old_mail_without_listing_it(host, dovecot, fetches, monkeypatch):
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", servers.PASSWORD)
    chosen = settings.Settings(imap=dovecot.account())
    dovecot.put(chosen.imap, OLD_MAIL, OLD_MAIL)
    with monkeypatch.context() as patch:
        patch.setattr(IMAPClient, "search", None)
        try_servers(host, chosen, skip_old_mail=True)
    dovecot.put(chosen.imap, OLD_MAIL)
    fetching.collect(host, chosen, chosen.imap, print)
    assert fetches == [3]


def test_setup_passes_over_no_mail_once_there_is_a_game(office, write):
    write("one")
    try_servers(office.host, office.settings, skip_old_mail=True)
    office.run()
    assert notes(office) == ["one"]


def test_a_server_with_no_move_expunges_only_pbem_s_mail(office, dovecot, write, monkeypatch):
    inbox = office.settings.imap
    dovecot.put(inbox, OLD_MAIL)
    with dovecot.client(inbox) as client:
        client.select()
        client.store("1", "+FLAGS", r"\Deleted")
    write("one")
    monkeypatch.setattr(IMAPClient, "has_capability", lambda _, name: name != "MOVE")
    office.run()
    assert (dovecot.count(inbox), dovecot.count(inbox, "pbem")) == (1, 1)


def test_an_outage_of_the_store_is_not_held_against_a_message(office, write, monkeypatch):
    write("one")
    monkeypatch.setattr(fetching, "handle", Mock(side_effect=Unavailable("locked")))
    with pytest.raises(Unavailable):
        office.run()
