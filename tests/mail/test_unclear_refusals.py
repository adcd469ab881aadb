"""When a refusal that names no cause is put down to the letter, and when to the account."""

from unittest.mock import Mock

import pytest

from pbem.core.log.letter import Letter
from pbem.mail import failures
from pbem.mail.sending import outbox
from pbem.mail.settings import MailTrouble, Server
from pbem.mail.transport.smtp import Rejection
from pbem.store.store import Writes
from tests.mail.support import HOST

ANSWERS = {
    ".": {},
    "?": {HOST: Rejection(554, "No", "unclear")},
    "s": {HOST: Rejection(552, "Too big", "size")},
    "a": {HOST: Rejection(550, "No such user", "address")},
}


@pytest.mark.parametrize(
    ("answers", "marks", "offered", "left", "account"),
    [
        (".....", {}, 5, 0, False),
        ("??...", {}, 5, 2, False),
        ("???..", {}, 3, 5, True),
        ("??.??", {}, 5, 4, True),
        ("sss..", {}, 5, 3, False),
        ("a....", {}, 1, 5, False),
        ("?????", {"failures": 1}, 5, 5, False),
        ("?????", {"refusal": "554 No"}, 3, 5, True),
        (".????", {"refusal": "554 No"}, 5, 4, False),
        (".????", {}, 4, 4, True),
    ],
)
def test_three_in_a_row_stop_the_round(office, monkeypatch, answers, marks, offered, left, account):
    """Five letters are offered in turn, and `.` is one that the server takes."""
    courier = Mock(trouble=lambda why: MailTrouble(str(why)))
    courier.send.side_effect = map(ANSWERS.get, answers)
    monkeypatch.setattr(outbox._Post, "courier", courier)
    monkeypatch.setattr(outbox, "Writer", Mock())
    office.settings.smtp = Server("localhost", 25)
    office.host.store.commit(Writes(letters=[Letter("", "host", topic="x", **marks)] * 5))
    try:
        outbox.send(office.host, office.settings)
    except MailTrouble:
        assert account
    else:
        assert not account
    assert (courier.send.call_count, len(office.host.store.letters())) == (offered, left)


def test_letters_that_are_held_untried_are_marked_as_waiting(office):
    office.host.store.commit(Writes(letters=[Letter("", "host", topic="x")]))
    assert not office.host.store.letters()[0][1].since
    outbox.hold(office.host)
    assert [bool(letter.since) for _, letter in office.host.store.letters()] == [True]


@pytest.mark.parametrize(("game", "spells"), [(None, []), ("med", ["sent"])])
def test_only_sending_all_mail_ends_a_spell_of_failures(office, game, spells):
    office.host.store.commit(Writes(letters=[Letter("med", "us", topic="x")]))
    failures.failed(office.host, "sent", MailTrouble("down"))
    outbox.send(office.host, office.settings, game)
    assert [*failures.current(office.host)] == spells
