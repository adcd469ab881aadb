"""A reply that an honest host would have logged is listed if the log lacks it."""

from unittest.mock import patch

import pytest

from pbem.mail import saved
from pbem.mail.demo import reply_to
from pbem.mail.replies.dispatch import handle
from pbem.mail.sending import outbox
from pbem.mail.settings import Settings
from pbem.referee import audit


class Player:
    """Keeps every letter and reply. The host gets only the replies that are passed to `take`."""

    def __init__(self, host, scenario, **more):
        self.host, self.folder = host, host.home / "outbox"
        self.game = host.new("g", scenario, {"us": "us@example.org"}, **more)
        self.written = 0

    def letter(self, to="us@"):
        outbox.send(self.host, Settings(), "g")
        letters = [file.read_bytes() for file in sorted(self.folder.glob("*-g-*.eml"))]
        return [raw for raw in letters if f"\nTo: {to}".encode() in raw][-1]

    def write(self, text, letter=None, change=lambda reply: None):
        reply = reply_to(letter or self.letter(), text)
        self.written += 1
        reply["Message-ID"] = f"<{self.written}@example.org>"
        reply["Date"] = f"Mon, 04 Jan 2027 10:{self.written:02}:00 +0000"
        change(reply)
        (self.folder / f"sent{self.written}.eml").write_bytes(reply.as_bytes())
        return reply.as_bytes()

    def take(self, raw):
        return handle(self.host, Settings(), raw)

    def lost(self):
        self.letter()
        copy = audit.read(self.host.open("g").export("us"))
        verdict = audit.verify(copy, mail=saved.read([self.folder], "g"))
        assert not verdict.faults
        return len(verdict.as_json()["never_arrived"])


def block(lines):
    return f"orders\n{lines}\nend"


@pytest.fixture
def table(host):
    return Player(host, "spruance-leader", table=True)


def test_an_order_that_begins_like_a_question_is_missed_and_a_question_is_not(host):
    player = Player(host, "spruance-leader/north-atlantic-short", seed=1)
    while "target" not in str(player.game.match.ledger.waiting):
        assert player.take(player.write(block(player.game.suggest("us")))) == "accepted"
        player.game.refresh()
    for question in ("show Kirov", "help", "watch med", "check\nshow me another card"):
        player.write(block(question))
    assert player.lost() == 0
    player.write("show another")
    for order in (
        "show me another card",
        "help me, ask me before any rescue",
        "away we go, draw another card",
    ):
        player.write(block(order))
    assert player.lost() == 4


def test_a_file_beside_a_question_is_missed(table):
    def attach(reply):
        reply.add_attachment(b"move", "application", "octet-stream", filename="turn1.vlog")

    raw = table.write(block("status"), change=attach)
    assert table.lost() == 1
    assert table.take(raw) == "accepted" and table.lost() == 0


def test_a_reply_that_cannot_be_read_is_missed_until_it_is_refused(table):
    table.write("Thanks")
    raw = table.write(block("roll d6 for luck") + "\nend")
    assert table.lost() == 1
    assert table.take(raw).startswith("refused") and table.lost() == 0


def test_a_reply_that_was_steered_to_the_letter_s_own_addressee_is_missed(table):
    def steer(reply):
        reply.replace_header("To", "us@example.org")
        reply.replace_header("From", "blind-copy@example.org")

    table.write(block("roll d6 for luck"), change=steer)
    assert table.lost() == 1


def test_one_move_of_a_seat_excuses_one_reply_to_an_invitation(table):
    assert table.take(table.write(block("address new@example.org"))) == "accepted"
    invitation = table.letter("new@")
    assert table.take(table.write(block("pass"), invitation)) == "accepted"
    assert table.lost() == 0
    table.write(block("roll d6 for luck"), invitation)
    assert table.lost() == 1


def struck_out(reply):
    """By a style in the host's letter, which the quote brings back."""
    lines = "<p>orders</p><p>add Scott</p><p>end</p>"
    quote = "<blockquote><style>p {text-decoration: line-through}</style></blockquote>"
    reply.set_content(lines + quote, subtype="html")


def below_an_endless_quote(reply):
    """The host has left out the last line of its letter, on which an unmarked quote ends."""
    reply.set_content(f"-----Original Message-----\nYour report\n\n{block('add Scott')}")


@pytest.mark.parametrize("spoil", [struck_out, below_an_endless_quote])
@pytest.mark.parametrize("picture", [True, False])
def test_a_reply_that_the_hosts_letter_spoils_is_missed_with_a_picture_too(table, spoil, picture):
    def change(reply):
        spoil(reply)
        if picture:
            reply.add_related(b"a logo", "image", "png", cid="<logo@example.org>")

    table.take(table.write(block("pass")))
    table.write("", change=change)
    assert table.lost() == 1


@pytest.mark.parametrize("spoil", [struck_out, below_an_endless_quote, None])
def test_a_file_is_not_taken_without_orders_that_the_hosts_letter_spoils(table, spoil):
    def change(reply):
        if spoil:
            spoil(reply)
        reply.add_attachment(b"a move", "application", "octet-stream", filename="t.vlog")

    with patch("pbem.mail.replies.players.NO_BLOCK", ("unread part", "quoted")):
        assert table.take(table.write("", change=change)) == "accepted"
    table.letter()
    copy = audit.read(table.host.open("g").export("us"))
    verdict = audit.verify(copy, mail=saved.read([table.folder], "g"))
    assert verdict.outcome == ("unchecked" if spoil else "verified")
