"""What is taken from a player's saved mail, before it is held against the log."""

import pytest

from pbem.core.errors import Refused
from pbem.mail import saved
from tests.mail.support import block

KEY = "pbem.med.us.1." + "ab" * 10
HOSTS = f"X-Pbem: med\nTo: us@example.org\nSubject: {KEY}\nIn-Reply-To: <1@x>\n\nAn answer"


def own(*lines, id="<1@x>", more="", key=KEY):
    return f"{more}From: us@example.org\nMessage-ID: {id}\nSubject: {key}\n\n{block(*lines)}\n"


@pytest.fixture
def sent(tmp_path):
    def read(*messages, suffix="eml"):
        for number, text in enumerate(messages):
            (tmp_path / f"{number}.{suffix}").write_text(text, "utf-8")
        return saved.read([tmp_path], "med").sent

    return read


@pytest.mark.parametrize(
    ("lines", "asks"),
    [(["status", "# remark"], True), (["check", "pass"], True), (["status", "pass"], False)],
)
def test_a_mail_that_only_asks_is_not_looked_for_in_the_log(sent, lines, asks):
    assert sent(own(*lines))[0].only_asks == asks


@pytest.mark.parametrize("mark", ["Delivered-To: us@example.org\n", "Return-Path: <a@x>\n"])
@pytest.mark.parametrize("step", [1, -1])
def test_of_two_copies_the_sender_s_own_counts(sent, mark, step):
    (copy,) = sent(*[own("pass", more=mark), own("pass")][::step])
    assert not (copy.delivered or copy.relayed)


@pytest.mark.parametrize("step", [1, -1])
def test_a_delivered_copy_does_not_turn_the_sender_s_orders_into_a_comment(sent, step):
    true = own("# My turn", "resign", more="Return-Path: <a@x>\n")
    planted = own("# My turn resign", more="Delivered-To: us@example.org\n")
    (copy,) = sent(*[true, planted][::step])
    assert not copy.only_asks


@pytest.mark.parametrize(("mark", "refused"), [("", False), ("Delivered-To: us@x\n", True)])
def test_only_the_sender_s_own_second_mail_puts_a_refusal_in_doubt(sent, mark, refused):
    assert sent(HOSTS, own("pass"), own("status", more=mark))[0].refused == refused


def test_another_mail_under_the_same_message_id_counts_too(sent):
    assert len(sent(own("pass"), own("resign"))) == 2


def test_what_the_host_s_mail_tells_of_each_reply(sent):
    found = sent(
        HOSTS,
        own("pass"),
        own("word tide", id="<2@x>", key=KEY.replace("ab", "cd")),
        own("pass", id=f"<{KEY}@x>", key=KEY.replace(".1.", ".2.")),
    )
    assert [(each.message_id, each.answered, each.other_key, each.refused) for each in found] == [
        ("<1@x>", True, False, True),
        ("<2@x>", False, True, False),
        ("", False, False, False),
    ]


def test_an_mbox_is_read_and_another_game_s_mail_is_not(sent):
    with pytest.raises(Refused, match="no report or orders of med"):
        sent(own("pass", key=KEY.replace("med", "other")))
    mbox = "\n".join(f"From us\n{own('pass', id=f'<{n}@x>')}" for n in range(2))
    assert len(sent(mbox, suffix="mbox")) == 2


@pytest.mark.parametrize("suffix", ["eml", "EML"])
def test_a_mail_cannot_bring_orders_in_the_player_s_name_in_its_text(sent, suffix):
    """Some programs save a mail under an mbox's first line, and leave its text as it is."""
    carrier = f"From host\nDelivered-To: us@example.org\n\nHello\n\nFrom us\n{own('resign')}"
    found = sent(carrier, f"From us\n{own('pass', id='<2@x>')}", suffix=suffix)
    assert [each.message_id for each in found if not each.delivered] == ["<2@x>"]


def test_a_letter_with_no_key_and_no_seal_tells_nothing_of_a_reply(sent):
    notice = HOSTS.replace(KEY, "[med] Your seat has moved")
    assert not sent(notice, own("pass"))[0].refused


@pytest.mark.parametrize(
    ("sender", "to", "counts"),
    [
        ("host", "us@example.org", False),
        ("us", "us@example.org", True),
        ("other", "us@example.org, host@example.org", True),
        ("other", "", True),
    ],
)
def test_a_block_that_someone_sent_to_the_player_is_not_the_player_s(sent, sender, to, counts):
    mail = own("pass", id="<2@x>", more=f"To: {to}\n").replace("From: us", f"From: {sender}")
    assert len(sent(HOSTS, own("resign"), mail)) == 1 + counts
