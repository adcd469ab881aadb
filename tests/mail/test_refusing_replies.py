"""The boundaries of what a host, a member or a player may ask for in a reply."""

from contextlib import nullcontext, suppress
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pbem.core.errors import OrdersRefused, Refused, Unreadable
from pbem.mail import demo, fetching, rounds, saved
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies import dispatch, hosts, overtaking, players, refused
from pbem.mail.reply_keys import NO_GAME, ReplyKey
from pbem.mail.settings import Mailbox, MailTrouble, Settings
from pbem.mail.transport.imap import Declined
from pbem.referee.club import members
from pbem.referee.club.record import change
from pbem.store.store import Damaged, Unavailable
from tests.audit.logs import NOON, after
from tests.mail.support import block, reply

KEPT = refused.Kept("<a>", 2, ["one", "two"])


@pytest.mark.parametrize(
    ("kept", "report", "thread", "lines", "fault"),
    [
        (KEPT, 2, "<report> <a> <refusal>", ["", " ", "line 1: pass", "halt", "line 2: drop"], ""),
        (KEPT, 2, "<report> <a>", ["line 1: pass"], ""),
        (KEPT, 2, "<a> <refusal> <b>", ["line 1: pass"], "nothing to correct"),
        (KEPT, 1, "<a> <refusal>", ["line 1: pass"], "nothing to correct"),
        (KEPT, 3, "<a> <refusal>", ["line 1: pass"], "nothing to correct"),
        (None, 2, "<a> <refusal>", ["line 1: pass"], "nothing to correct"),
        (KEPT, 2, "<a> <refusal>", ["", "halt", "line 1: pass"], "late correction"),
        (KEPT, 2, "<a> <refusal>", ["line 0: pass"], "no such line"),
        (KEPT, 2, "<a> <refusal>", ["line 1: pass", "halt", "line 3: pass"], "no such line"),
    ],
)
def test_a_correction_names_a_line_of_the_refusal_that_it_answers(
    kept, report, thread, lines, fault
):
    exchange = SimpleNamespace(
        host=Mock(store=Mock(get=lambda slot: kept)),
        key=ReplyKey("med", "us", report, ""),
        mail=SimpleNamespace(field={"References": thread}.get),
    )
    if fault:
        with pytest.raises(Unusable, match=fault):
            refused.with_earlier(exchange, lines)
    else:
        assert refused.with_earlier(exchange, lines) == ["one", "two", *lines]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("enrol ann", "enrol NAME ADDRESS"),
        ("enrol ann lee ann@example.org", "enrol NAME ADDRESS"),
        ("new med sixth-fleet/3 us=a@example.org US=b@example.org", "given twice"),
        ("new med sixth-fleet/3 us=a@example.org soviet=b@example.org us=a@example.org", "twice"),
    ],
)
def test_a_control_with_a_word_too_few_or_too_many(office, line, cause):
    with pytest.raises(Unreadable, match=cause):
        hosts._control(office.host, [], line, "mark")


@pytest.mark.parametrize("seats", ["", "us=a@example.org", "us=a@example.org soviet=a@example.org"])
def test_a_side_that_is_given_once_is_left_for_the_referee_to_judge(office, monkeypatch, seats):
    monkeypatch.setattr(hosts.terms, "begin", lambda *_: SimpleNamespace(name="med"))
    assert hosts._control(office.host, [], f"new med sixth-fleet/3 {seats}", "") == "med has begun."


def test_one_report_that_exists_can_be_asked_for_in_any_number_of_ways(office):
    office.start(scenario="sixth-fleet", table=True)
    office.say("soviet", "press Hello")
    for lines, outcome in [
        (["resend 2", "resend"], "answered"),
        (["resend 1", "resend report 1"], "answered"),
        (["resend 1", "resend"], "refused: no such report"),
        (["resend 3"], "refused: no such report"),
    ]:
        office.say("us", *lines)
        assert office.outcome == outcome, lines


@pytest.mark.parametrize(
    ("typed", "outcomes"),
    [
        ("Thank you, I am glad to be here.", ["answered", "refused: no orders"]),
        ("orders\ngames", ["refused: no end"] * 2),
    ],
)
def test_only_a_newcomer_s_reply_needs_no_lines(office, typed, outcomes):
    change(office.host, lambda club: members.enrol(club, "dee", "dee@example.org", False))
    office.deliver()
    welcome = office.latest["dee"]
    for outcome in outcomes:
        office.post(reply(welcome, typed))
        assert office.outcome == outcome


@pytest.mark.parametrize(
    ("reading", "sending", "said"),
    [("no IMAP", "", "no IMAP"), ("", "no SMTP", "no SMTP"), ("a", "b", "a; b")],
)
def test_a_round_fails_with_the_trouble_of_either_server(
    office, monkeypatch, reading, sending, said
):
    def server(trouble):
        return Mock(side_effect=MailTrouble(trouble) if trouble else None, return_value=0)

    monkeypatch.setattr(rounds.fetching, "collect", server(reading))
    monkeypatch.setattr(rounds, "deliver", server(sending))
    with pytest.raises(MailTrouble, match=f"^{said}$"):
        rounds.run(office.host, Settings(imap=Mailbox("localhost", 143)))


@pytest.mark.parametrize("outcome", ["answered", "refused: faulty orders"])
def test_the_demo_stops_at_the_first_message_that_is_not_accepted(office, monkeypatch, outcome):
    monkeypatch.setattr(demo, "handle", Mock(side_effect=[outcome]))
    with pytest.raises(Refused, match=f"stopped at message 1 .{outcome}"):
        demo.play(office.host, 1)


def test_a_saved_report_or_a_saved_reply_is_enough_alone(office, tmp_path):
    office.start(scenario="sixth-fleet", table=True)
    (tmp_path / "reply.eml").write_bytes(reply(office.latest["us"], block("pass")).as_bytes())
    report = max((office.home / "outbox").glob("*-us.eml"))
    for path, counts in [(report, (1, 0)), (tmp_path / "reply.eml", (0, 1))]:
        found = saved.read([path], "med")
        assert (len(found.received), len(found.sent)) == counts
        with pytest.raises(Refused, match="no report or orders of other"):
            saved.read([path], "other")


@pytest.mark.parametrize(
    ("faulty", "count", "id", "enclosed", "offered"),
    [
        (1, 2, "<a>", [], True),
        (2, 2, "<a>", [], True),
        (0, 2, "<a>", [], False),
        (3, 2, "<a>", [], False),
        (1, 1, "<a>", [], False),
        (1, 0, "<a>", [], False),
        (1, 2, "", [], False),
        (1, 2, "<a>", ["file map.png"], False),
    ],
)
def test_which_refusals_can_be_corrected_by_line(office, faulty, count, id, enclosed, offered):
    exchange = Mock(host=office.host, key=ReplyKey("med", "us", 1, ""), mail=Mock(id=id))
    mail = players.PlayersMail(exchange, None, Mock(lines=enclosed))
    mail._refuse(OrdersRefused([Unreadable("no").at(faulty, "halt")]), ["halt"] * count)
    (_, text, _), more = exchange.answer.call_args
    assert ("WHAT IT SHOULD SAY" in text, bool(more["keep"])) == (offered, offered)


@pytest.mark.parametrize(
    ("replaces", "overtaken", "accepted", "outcome"),
    [
        (True, True, False, "overtaken"),
        (False, True, False, "answered"),
        (True, False, False, "answered"),
        (True, True, True, "answered"),  # The referee then knows it for a second delivery.
    ],
)
def test_only_new_orders_can_be_overtaken(monkeypatch, replaces, overtaken, accepted, outcome):
    verdicts = Mock(replaces_orders=lambda *_: replaces, is_overtaken=lambda _: overtaken)
    monkeypatch.setattr(players, "overtaking", verdicts)
    monkeypatch.setattr(players, "once", Mock())
    monkeypatch.setattr(players, "is_stale", lambda *_: False)
    monkeypatch.setattr(players.PlayersMail, "_submit", lambda *_: Mock(report=0))
    exchange = Mock(accepted=accepted, refuse=lambda fault, report: fault.fault)
    assert players.PlayersMail(exchange, Mock())._carry_out("pass", ["pass"], 0) == outcome


@pytest.mark.parametrize(
    ("error", "raised"),
    [(Damaged, True), (Unavailable, True), (OSError, True), (Refused, False), (KeyError, False)],
)
def test_a_message_is_kept_only_if_the_store_is_at_fault(monkeypatch, error, raised):
    monkeypatch.setattr(dispatch, "_sort", Mock(side_effect=error("no")))
    monkeypatch.setattr(dispatch, "trouble", Mock())
    with pytest.raises(error) if raised else nullcontext():
        assert dispatch.handle(None, Settings(), b"") == dispatch.IGNORED


@pytest.mark.parametrize(
    ("error", "tried"), [(MailTrouble, [1]), (Declined, [1, 2]), (Damaged, [1, 2])]
)
def test_only_a_lost_connection_ends_the_reading_of_the_inbox(office, error, tried):
    inbox = Mock(identity="inbox", last=2, after=lambda *_: [1, 2])
    inbox.fetch.side_effect = error("no")
    reader = fetching._Reader(office.host, office.settings, inbox, lambda line: None)
    with suppress(MailTrouble):
        reader.work()
    assert [*fetching.backlog(office.host, inbox).unread] == tried


def signs(names):
    flags = ("own", "automatic", "bounce", "bulk", "nameless", "known", "confirmed", "answered")
    return {flag: flag in names.split() for flag in flags}


@pytest.mark.parametrize("sign", ["", "own", "automatic", "bounce", "bulk", "nameless"])
def test_mail_with_no_key_is_looked_at_only_if_a_person_sent_it(monkeypatch, sign):
    monkeypatch.setattr(dispatch, "_without_key", lambda *_: "looked at")
    mail = Mock(**signs(sign), reply_keys=list, sender="" if sign == "nameless" else "a@b.org")
    assert dispatch._sort(None, None, mail) == (dispatch.IGNORED if sign else "looked at")


@pytest.mark.parametrize(
    ("names", "game", "failure", "outcome"),
    [
        ("known", "med", "", "read"),
        ("confirmed", "med", "", "read"),
        ("", "med", "", "refused: not from the address on file"),
        ("answered", "med", "", "refused: not from the address on file"),
        ("known answered", "med", "", "repeated"),
        ("known bounce", "med", "550", "read"),  # The player's address is that of a postmaster.
        ("known automatic", "med", "550", "automatic mail"),
        ("bounce", "med", "550", "a bounce: the host is alerted"),
        ("known automatic bounce", "med", "550", "a bounce: the host is alerted"),
        ("bounce", "med", "", "automatic mail"),
        ("bounce", NO_GAME, "550", "automatic mail"),
    ],
)
def test_mail_with_a_key_is_read_only_if_its_holder_wrote_it(
    monkeypatch, names, game, failure, outcome
):
    facts = signs(names)
    senders = Mock(address_on_file=lambda _: facts["known"], confirmed=lambda _: facts["confirmed"])
    for name, stand_in in [("senders", senders), ("bounced", Mock()), ("note_bounce", Mock())]:
        monkeypatch.setattr(dispatch, name, stand_in)
    monkeypatch.setattr(dispatch, "_proven", lambda *_: "read")
    mail, key = Mock(**facts, failure=lambda: failure), ReplyKey(game, "us", 1, "")
    assert dispatch._with_key(Mock(mail=mail, key=key, answered=facts["answered"]), None) == outcome


@pytest.mark.parametrize(
    ("report", "hours", "overtaken"),
    [(2, -1, True), (1, -1, True), (3, -1, False), (2, 0, False), (2, 1, False), (2, None, False)],
)
def test_a_reply_is_overtaken_only_by_a_later_one_to_no_earlier_report(report, hours, overtaken):
    exchange = Mock(key=ReplyKey("med", "us", report, ""))
    exchange.host.store.get.return_value = overtaking.Written(NOON, 2)
    exchange.mail.date = None if hours is None else after(hours)
    assert overtaking.is_overtaken(exchange) == overtaken


@pytest.mark.parametrize(
    ("own", "id", "lent"), [(True, "<a>", 1), (False, "<a>", 0), (True, None, 0)]
)
def test_a_reply_takes_the_seal_only_of_the_host_s_letter_that_it_names(tmp_path, own, id, lent):
    letter = "X-Pbem: 1\n" * own + f"Message-ID: {id}\n" * bool(id)
    answer = f"Subject: pbem.med.us.1.{'0' * 20}\n" + f"In-Reply-To: {id}\n" * bool(id)
    (tmp_path / "1.eml").write_text(f"{letter}\nSeal: 3-{'0' * 64}-{'0' * 128}\n")
    (tmp_path / "2.eml").write_text(f"{answer}\n{block('pass')}\n")
    (sent,) = saved.read([tmp_path], "med").sent
    assert len(sent.seals) == lent
