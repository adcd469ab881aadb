"""Mail that crosses other mail, another worker or a fault, and mail that proves nothing."""

from contextlib import nullcontext
from datetime import timedelta
from unittest.mock import Mock

import pytest

from pbem.core.errors import Refused
from pbem.core.log.letter import Letter
from pbem.mail import failures, fetching, health, reply_keys, settings
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies import dispatch, overtaking, players, senders
from pbem.mail.replies.exchange import Exchange
from pbem.mail.sending import outbox, waiting
from pbem.mail.settings import Mailbox, MailTrouble
from pbem.mail.transport.imap import Declined
from pbem.referee.keys import INVITED
from pbem.referee.notices import to_host
from pbem.store.store import Unavailable, Writes
from tests.mail.support import HOST, block
from tests.mail.test_trouble import PLAYERS, US, waits

ORDERS = block("note one")


@pytest.fixture
def table(office):
    """Its letters stay in the outbox, and the first reports are not among them."""
    office.host.new("med", "sixth-fleet", PLAYERS, seed=1, table=True, mail=False)
    return office


def exchange(office, body=ORDERS, head=f"From: {US}", game="med", side="us", report=1):
    seat = reply_keys.seat_of(office.host, game, side, HOST)
    key = reply_keys.issue(office.host, game, side, report, seat)
    return Exchange(office.host, Incoming(f"{head}\nSubject: {key}\n\n{body}".encode()), key, seat)


def handle(office, raw):
    return dispatch.handle(office.host, office.settings, raw)


def test_of_two_workers_that_answer_one_message_only_one_writes(table):
    for _ in range(2):
        exchange(table).refuse(Unusable("no end"))
    assert len(waits(table)) == 1


def test_a_message_id_is_used_up_only_for_its_own_seat_and_sender(table):
    both = [exchange(table, side=side) for side in PLAYERS]
    marks = {each.mark("<1@x>") for each in (*both, exchange(table, head="From: pal@example.org"))}
    assert len(marks) == 3


def test_an_answer_repeats_no_secret_and_no_endless_line(table):
    sent = exchange(table)
    sent.answer("x", "", [sent.seat.token, sent.key.token.upper(), "y" * 301])
    (letter,) = waits(table)
    assert (letter.text.count("[key removed]"), "y" * 301 in letter.text) == (2, False)


def test_no_seat_s_bare_secret_reaches_the_log(table):
    secret = table.game().keys.seats["soviet"].token
    assert handle(table, exchange(table, block(f"note {secret}")).mail.raw) == "accepted"
    assert table.sealed() == ["note [key removed]"]


def test_orders_that_another_worker_has_just_taken_are_not_refused(table, monkeypatch):
    def overtaken(*_, handled, **__):
        table.host.store.commit(Writes(handled=handled))
        raise Refused("you owe nothing now")

    monkeypatch.setattr(players, "transact", overtaken)
    assert (handle(table, exchange(table).mail.raw), waits(table)) == ("repeated", [])


@pytest.mark.parametrize(
    ("report", "date", "late"),
    [(2, "12:04", True), (1, "12:04", True), (3, "12:04", False), (2, "12:05", False),
     (2, "never", False)],
)  # fmt: skip
def test_orders_are_overtaken_only_by_later_ones_to_no_earlier_report(table, report, date, late):
    sent = exchange(table, head=f"Date: 20 Mar 2027 {date} +0000", report=report)
    written = overtaking.Written(table.now + timedelta(minutes=5), 2)
    table.host.store.commit(Writes(entries=[overtaking.last_written(sent).holding(written)]))
    assert overtaking.is_overtaken(sent) == late


def test_a_second_delivery_is_not_overtaken_and_a_note_overtakes_nothing(table):
    def dated(line, minute):
        return exchange(table, block(line), f"From: {US}\nDate: 20 Mar 2027 12:0{minute} +0000")

    sent = dated("secret east", 1), dated("note hello", 9), dated("secret west", 5)
    outcomes = [handle(table, each.mail.raw) for each in (*sent, sent[0])]
    assert outcomes == [*["accepted"] * 3, "repeated"]


def test_an_invitation_is_taken_up_once_and_only_by_a_block_of_orders(table, monkeypatch):
    table.game().submit("us", "address new@example.org", mail=False)
    sent = exchange(table, side=INVITED + "us", report=0)
    with pytest.raises(Unusable):
        away = exchange(table, "I am away.", side=INVITED + "us", report=0)
        players.confirm(away, table.game(), [])
    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(players, "transact", Mock(side_effect=Unavailable("locked")))
        players.confirm(sent, table.game(), [])
    assert [players.confirm(sent, table.game(), []) for _ in range(2)] == ["accepted", "repeated"]


@pytest.mark.parametrize(
    "sign", ["Auto-Submitted: auto", "X-Failed-Recipients: x", "Precedence: bulk", "From: b@x.org"]
)
def test_a_machine_s_orders_with_no_key_get_no_warning(table, sign):
    assert handle(table, f"From: {US}\n{sign}\n\n{ORDERS}".encode()) == "ignored"
    assert not waits(table)


def test_orders_with_no_key_get_no_warning_for_a_game_that_is_over_or_broken(table):
    table.game().submit("us", "resign", mail=False)
    table.host.new("broken", "sixth-fleet", PLAYERS, table=True, mail=False)
    table.host.store.database.write([("DELETE FROM vault WHERE name = 'keys/broken'", ())])
    assert (handle(table, f"From: {US}\n\n{ORDERS}".encode()), waits(table)) == ("ignored", [])


def test_a_key_with_no_sender_gets_no_code_to_send_back(table):
    assert handle(table, exchange(table, head="To: pbem@x.org").mail.raw).startswith("refused")
    assert [letter.topic for letter in waits(table)] == ["nothing was carried out"]


@pytest.mark.parametrize("place", ["head", "body"])
def test_an_address_keeps_its_one_code_which_may_come_back_anywhere(table, place):
    stranger = "From: new@example.net"
    for body in ("one", "two"):
        senders.challenge(exchange(table, body, stranger))
    (topic,) = {letter.topic for letter in waits(table)}
    back = {"body": topic} if place == "body" else {"head": f"{stranger}\nSubject: {topic}"}
    assert senders.confirmed(exchange(table, **{"head": stranger} | back))


def test_the_host_s_own_key_alerts_nobody_of_a_bounce_or_of_a_move(office):
    bounce = exchange(office, "550 Gone", "From: MAILER-DAEMON@example.org", "", "host")
    assert (handle(office, bounce.mail.raw), waits(office)) == ("automatic mail", [])
    senders.challenge(exchange(office, block("address me@x.org"), "From: me@x.org", "", "host"))
    assert len(waits(office)) == 1


def test_the_host_s_key_is_its_address_s_own_and_is_made_once(office, monkeypatch):
    host, sent = office.host, exchange(office, game="", side="host")
    assert not reply_keys.fits(host, sent.key, reply_keys.host_seat(host, "other@example.org"))
    assert reply_keys.seat_of(host, "-", "host", "") is None
    monkeypatch.setattr(host.store, "get", Mock(side_effect=[None, sent.seat.token]))
    assert reply_keys.host_seat(host, HOST.upper()).token == sent.seat.token


def test_an_observer_of_a_finished_game_who_asks_to_leave_is_only_answered(table):
    table.game().arrange(["watch fan@example.org", "end"])
    (name,) = table.game().keys.observers
    sent = exchange(table, block("unwatch"), "From: fan@example.org", side=name)
    assert handle(table, sent.mail.raw) == "answered"


def test_a_bounce_sends_nothing_again_to_a_side_that_owes_nothing(table):
    waiting.note_bounce(table.host, exchange(table).key)
    assert not waits(table)


def test_a_spell_of_failure_ends_when_mail_works_and_never_begins_in_the_future(office):
    for hours in (0, -5):
        office.now += timedelta(hours=hours)
        failures.failed(office.host, "read", MailTrouble("down"))
    failures.worked(office.host, "sent")
    assert failures.current(office.host)["read"].since == office.now
    failures.worked(office.host, "read")
    assert not failures.current(office.host)


def test_one_game_s_sending_leaves_other_mail_alone_and_its_files_are_private(table):
    host = table.host
    host.store.commit(Writes(letters=[to_host("x", ""), Letter("med", "us", topic="x")]))
    assert outbox.send(host, table.settings, "med") == 1
    assert [(letter.side, letter.since) for letter in waits(table)] == [("host", "")]
    for n in range(6):
        waiting.write_down(host, to_host(f"alert {n}", ""))
    assert [line[-1] for line in waiting.alerts_on_file(host)[1:]] == [*"12345"]
    for path in (table.home / "alerts.txt", table.home / "outbox", *table.home.glob("outbox/*")):
        assert not path.stat().st_mode & 0o077


def test_no_server_is_asked_to_deliver_to_an_address_under_invalid(table, monkeypatch):
    monkeypatch.setattr(outbox, "connect", Mock(side_effect=MailTrouble("down")))
    table.settings.smtp = settings.Server("x.invalid", 1)
    table.host.store.commit(Writes(letters=[Letter("med", "us", topic="x", to="a@b.invalid")]))
    assert outbox.send(table.host, table.settings) == len(table.news()) == 1


@pytest.fixture
def inbox(office, monkeypatch):
    """A mailbox of two messages that it will not give."""
    inbox = Mock(identity="box", last=2, fetch=Mock(side_effect=Declined("no")))
    inbox.after.return_value = [1, 2]
    monkeypatch.setattr(fetching.imap, "connect", lambda *_: nullcontext(inbox))
    return inbox


def collect(office, log=lambda line: None):
    return fetching.collect(office.host, office.settings, None, log)


def test_messages_that_cannot_be_read_are_logged_once_and_make_one_alert(office, inbox):
    log = []
    for _ in range(4):
        assert not collect(office, log.append)
        office.now += timedelta(hours=1)
    assert (len(log), len(waits(office))) == (2, 1)


def test_messages_that_keep_cutting_the_connection_take_turns(office, inbox):
    for _ in range(3):
        collect(office)
    inbox.fetch = Mock(side_effect=MailTrouble("EOF"))
    collect(office), collect(office)
    assert [call.args[0] for call in inbox.fetch.call_args_list] == [1, 2]


def test_a_new_mailbox_is_searched_from_two_days_before_the_oldest_game_under_way(table, inbox):
    began = table.now
    table.now += timedelta(days=9)
    collect(table)
    inbox.after.assert_called_once_with(0, (began - timedelta(days=2)).date())


def test_handled_mail_is_filed_newest_first_and_forgotten_once_it_is_gone(
    office, inbox, monkeypatch
):
    monkeypatch.setattr(fetching, "handle", lambda *_: "accepted")
    inbox.fetch, inbox.put_away = Mock(), Mock(side_effect=[None, Declined("full")])
    collect(office)
    assert fetching.backlog(office.host, inbox).unfiled == [1]
    settings.save(office.home, settings.Settings(imap=Mailbox("x.invalid", 1)))
    assert "handled messages that are still in the inbox: 1" in health.mail(office.host)
    inbox.after.return_value = []
    assert collect(office) and not fetching.backlog(office.host, inbox).unfiled
