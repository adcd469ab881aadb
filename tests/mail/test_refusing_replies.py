"""The boundaries of what a host, a member or a player may ask for in a reply."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pbem.core.errors import Refused, Unreadable
from pbem.mail import demo, rounds, saved
from pbem.mail.reading.unusable import Unusable
from pbem.mail.replies import hosts, refused
from pbem.mail.reply_keys import ReplyKey
from pbem.mail.settings import Mailbox, MailTrouble, Settings
from pbem.referee.club import members
from pbem.referee.club.record import change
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
    change(office.host, lambda club: members.ask_to_join(club, "dee", "dee@example.org"))
    change(office.host, lambda club: members.approve(club, "dee@example.org"))
    office.deliver()
    welcome = office.latest["dee"]
    for number, outcome in enumerate(outcomes):
        office.post(reply(welcome, typed, Message_ID=f"<{number}@example.org>"))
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
