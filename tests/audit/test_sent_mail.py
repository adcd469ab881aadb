"""Small logs held against the Soviet player's sent mail."""

import pytest
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.log.chain import Record
from pbem.referee.audit import Copy
from pbem.referee.audit.files import check_files
from pbem.referee.audit.mail import Mail, Received, Sent, check_sent
from pbem.referee.audit.verdict import Verdict
from pbem.referee.seals import Seal
from tests.audit.logs import NEUTRAL, arranged, arrival, end, fault_of, finds

REPORTS = end("soviet"), end("soviet")  # They end on events 2 and 3.


def mail(text="pass", id="<1>", report=2, side="soviet", **changes):
    return Sent(
        "my mail", id, side, report, lambda said, exactly: said.strip() == text, lambda table: "",
        only_asks=False, answered=False, date=None, refused=False, seals=(),
        delivered=False, relayed=False, other_key=False,
    )._replace(**changes)  # fmt: skip


def orders(id="<1>", quoted=3, word="", text="pass"):
    return arrival("soviet", word, quoted), e.OrdersSealed("soviet", text, id), end()


def checked(events, *sent, created=NEUTRAL, earlier=0):
    verdict = Verdict(0, created=created, earlier=earlier)
    log = [created, *REPORTS, *events]
    return fault_of(check_sent, None, log, Mail(sent=list(sent)), verdict), verdict


@pytest.mark.parametrize(
    ("events", "sent", "cause"),
    [
        (orders(), [mail()], ""),
        (orders(), [mail(id="")], ""),
        (orders("<2@EU.AmazonSES.com>"), [mail()], ""),
        (orders(), [mail(id="<2>")], "event 4: these orders of soviet are in none"),
        (orders(), [mail(id="<2>"), mail(side="us")], "in none of the mail"),
        (orders(""), [mail("halt", id="")], "in none of the mail"),
        (orders(), [mail("halt"), mail(id="")], "event 5: these are not the orders in my mail"),
        (orders(), [mail(report=1)], "did not answer the report"),
        (orders(quoted=0), [mail()], "did not answer the report"),
        ([arranged("stand-in", side="soviet"), *orders("", 0)], [mail()], ""),
        ([arranged("stand-in", side="soviet"), *orders("<2>")], [mail()], "in none of the mail"),
        ([arranged("stand-in", side="soviet"), *orders("", 0)[:2], e.Requested("soviet", ())],
         [mail()], "in none of the mail"),
        ([arranged("address", side="soviet"), *orders("<2>")], [mail()], "in none of the mail"),
        ([arranged("replace", side="us"), *orders("<2>")], [mail()], "in none of the mail"),
        ([arranged("replace", side="soviet"), end("soviet"), *orders("<2>", 5)], [mail()], ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_each_order_set_must_be_the_player_s_answer_to_its_report(events, sent, cause):
    assert finds(checked(events, *sent)[0], cause)


def test_an_earlier_version_logged_neither_the_report_nor_the_files():
    with_file = mail(added=lambda table: "file a")
    assert not checked(orders(quoted=0), with_file, earlier=4)[0]
    assert checked(orders(quoted=0), with_file, earlier=3)[0]


@pytest.mark.parametrize(
    ("word", "text", "unproved"),
    [
        ("", "pass", []),
        ("<1>", "pass", []),
        ("other", "pass", [4]),
        ("red fox", "pass\nWord:  red   fox # my dog", []),
        ("other", "word red fox", [4]),
        ("other", "press other word", [4]),
    ],
)
def test_a_word_must_come_from_its_mail(word, text, unproved):
    assert checked(orders(word=word, text=text), mail(text))[1].unproved == unproved


@pytest.mark.parametrize("one_address", [True, False])
def test_orders_that_the_player_wrote_for_a_hidden_side_are_unchecked(one_address):
    events = [arrival("us"), e.Hidden(""), e.Hidden(""), e.Plan("soviet"), end()]
    created = replace(NEUTRAL, one_address=one_address)
    _, verdict = checked(events, mail(), mail(side="us"), created=created)
    assert "you have mail of us" in verdict.remarks[0][1]
    assert "orders" in verdict.incomplete


def test_only_mail_that_would_be_logged_is_missed():
    lost = mail(id="<2>", name="lost"), mail(id="<3>", name="refused", answered=True)
    _, verdict = checked(orders(), mail(), *lost, mail(id="<4>", only_asks=True))
    assert (verdict.matched, verdict.missing) == (1, [("lost", False), ("refused", True)])


@pytest.mark.parametrize(
    ("sender", "attached", "cause", "lacking"),
    [
        ("us", {"map": "abc", "bcd-map": "bcd"}, "", 0),
        ("us", {"map": "xyz", "bcd-map": "bcd"}, "event 4: the map that you were sent is", 0),
        ("us", {"map": "xyz", "bcd-map": "bcd", "logo": "abc"}, "is another file", 0),
        ("us", {"map (1)": "abc", "map (2)": "bcd", "roster": "xyz"}, "", 0),
        ("us", {"map (1)": "xyz", "bcd-map": "bcd"}, "", 1),
        ("us", {}, "", 2),
        ("soviet", {"map": "xyz"}, "", 0),
    ],
)
def test_a_file_must_be_the_one_that_its_report_names(sender, attached, cause, lacking):
    sent = [e.FileSent(sender, "map", 1, digest) for digest in ("abc", "bcd")]
    events = [NEUTRAL, e.FileSent("us", "roster", 1, "def"), end(), *sent, end()]
    copy, verdict = Copy(None, [Record("", b"", b"", b"head")] * len(events)), Verdict(0)
    report = Received("soviet", 2, Seal(len(events), b"head", b""), attached)
    assert finds(fault_of(check_files, copy, events, Mail([report]), verdict), cause)
    assert sum("lacks" in text for _, text in verdict.remarks) == lacking
    assert verdict.incomplete == ({"orders"} if lacking else set())
