"""One message at a time: its headers, its limits, its layout and its files."""

from email.message import EmailMessage

import pytest

from pbem.mail.reading import parts
from pbem.mail.reading.attachments import enclosures
from pbem.mail.reading.blocks import orders_in, sole_line
from pbem.mail.reading.charsets import LOST, text_of
from pbem.mail.reading.grammar import controls_grammar, resend_number
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.markup import STROKE, read_page
from pbem.mail.reading.parts import Text
from pbem.mail.reading.quotes import FOOT, above_signature, quoted_lines
from pbem.mail.reading.unusable import Unusable
from pbem.mail.reading.wrapping import least_width, runs
from pbem.mail.sending import mime
from tests.mail.support import block
from tests.mail.test_never_guessing import message, multipart

KEY = "pbem.med.us.1." + "ab" * 10
STRIKE = "{text-decoration: line-through}"


def mail(head="", body=""):
    return Incoming(f"{head or 'Subject: x'}\n\n{body}".encode())


def fault_of(raw):
    with pytest.raises(Unusable) as caught:
        orders_in(Incoming(raw))
    return caught.value.fault


@pytest.mark.parametrize(
    ("head", "kind"),
    [
        ("Auto-Submitted: No; reason", None),
        ("Subject: Re: Out of office", None),
        ("From: postmasters@example.org", None),
        ("Auto-Submitted: auto-generated", "automatic"),
        ("Content-Type: multipart/report", "automatic"),
        ("Precedence: auto_reply", "automatic"),
        ("Precedence: Junk", "automatic"),
        ("X-Autoreply: yes", "automatic"),
        ("X-Autorespond: yes", "automatic"),
        ("Subject: Out of the office", "automatic"),
        ("Subject: =?utf-8?q?R=C3=A9ponse_automatique?=", "automatic"),
        ("X-Failed-Recipients: us@example.org", "bounce"),
        ("Content-Type: message/delivery-status", "bounce"),
        ("From: Postmaster@example.org", "bounce"),
        ("Precedence: Bulk", "bulk"),
        ("Precedence: list", "bulk"),
        ("X-Auto-Response-Suppress: All", "bulk"),
    ],
)
def test_each_sign_of_a_machine(head, kind):
    for each in ("automatic", "bounce", "bulk"):
        assert getattr(mail(head), each) == (each == kind)


@pytest.mark.parametrize(
    ("subject", "body", "reason"),
    [
        ("Delayed mail", "550 Full", ""),
        ("Warning", "", ""),
        ("Status", "Action: delivered", ""),
        ("Delayed too long", "Action: delayed\nAction: Failed\nStatus: 5.2.2", "Status: 5.2.2"),
        ("Undeliverable", "It said:\n550 No such user", "550 No such user"),
        ("Undeliverable", "", "Undeliverable"),
        ("", "", "no reason given"),
    ],
)
def test_the_reason_for_a_bounce(subject, body, reason):
    assert mail(f"Subject: {subject}", body).failure() == reason


@pytest.mark.parametrize(
    ("date", "hour"), [("12:00 +0200", 10), ("12:00 -0000", 12), ("25:00 +0000", None)]
)
def test_the_date_is_in_utc(date, hour):
    found = mail(f"Date: 20 Mar 2027 {date}").date
    assert (found and found.hour) == hour


def test_two_from_lines_give_no_sender():
    assert mail("From: us@example.org\nFrom: other@example.net").sender == ""


@pytest.mark.parametrize("name", ["Message-ID", "Date", "In-Reply-To", "Subject"])
def test_the_same_text_under_another_header_is_another_message(name):
    assert mail(f"{name}: 1", "pass").fingerprint != mail(f"{name}: 2", "pass").fingerprint


def test_the_likeliest_key_comes_first():
    keys = [KEY.replace(".1.", f".{n}.") for n in range(1, 6)]
    head = f"In-Reply-To: {keys[0]}\nSubject: {keys[1].upper()}\nReferences: {keys[3]} {keys[2]}"
    assert [*map(str, mail(head, keys[4]).reply_keys())] == keys


@pytest.mark.parametrize(
    ("count", "fault"), [(parts.MOST_PARTS, "no orders"), (parts.MOST_PARTS + 1, "too deep")]
)
def test_a_message_has_200_parts(count, fault):
    assert fault_of(multipart("mixed", *[b"\nx"] * count)) == fault


def test_headers_and_lines_past_their_limits():
    assert fault_of(b"X: %b\n\norders\nend" % (b"y" * 200_000)) == "too large"
    assert fault_of(b"\n\nX: y\n\norders\nend\n>" + b"\r" * 250_000) == "too much text"


def test_text_in_several_parts_shares_one_limit(monkeypatch):
    monkeypatch.setattr(parts, "MOST_TEXT", 100)
    first = message(f"{block('pass')}\n{'x' * 50}".encode(), "text/plain")
    assert orders_in(Incoming(multipart("mixed", first))) == ["pass"]
    assert fault_of(multipart("mixed", first, message(b"y" * 50, "text/plain"))) == "too much text"


@pytest.mark.parametrize(
    ("text", "label", "encoding"),
    [
        ("Grüße", "utf-32", "utf-32"),
        ("Grüße", "iso-8859-1", "utf-8"),
        ("Grüße", "cp850", "cp850"),
        ("Grüße", "us-ascii", "cp1252"),
        ("金\U0002000b", "gb2312", "gb18030"),
        ("한", "iso-2022-kr", "iso2022_kr"),
    ],
)
def test_a_charset_s_label(text, label, encoding):
    assert text_of(text.encode(encoding), label) == text


def test_half_a_character_is_lost():
    assert text_of(b"+2AA-", "utf-7") == LOST


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("a<span style='display:block'>b</span>c", ["a", "b", "c"]),
        ("a<div style='display:inline'>b</div>c", ["abc"]),
        ("<tr><td>a<td>b", ["a b"]),
        ("<pre>a  b\nc<i style='white-space:normal'>\nd</i></pre>", ["a  b", "c d"]),
        ("<p><s>a</s><p style='display:none'>b<div>c</div>", ["c"]),
        ("<li style='display:none'>a<li>b", ["b"]),
        ("<title>a</title><script>b</script>c", ["c"]),
        ("<blockquote type=cite style='border:none'>a</blockquote>", ["> a"]),
        ("<blockquote style='border:none;border-left:solid'>a</blockquote>", ["> a"]),
        ("<blockquote>a<br><br>b</blockquote>c", ["> a", "> ", "> b", "c"]),
        ("<style>.x {display:none}</style><p class=x>a", ["a"]),
        ("<style>p .x {white-space:pre}</style><p class=x>a\nb", ["a b"]),
        (f"<style>@media print {{.x {STRIKE}}}</style><p class=x>a", [f"{STROKE}a"]),
        (f"<style>b.x {STRIKE}</style><p class=x>a<b class=x>b</b>", ["a"]),
        ("<b><s>a</b>b</s>c", [f"{STROKE}bc"]),
    ],
)
def test_the_lines_of_a_page(html, lines):
    assert read_page(f"<div>{html}</div>").lines[: len(lines)] == lines


def test_what_is_struck_in_a_quote_is_not_the_player_s_doing():
    assert not read_page("<blockquote><s>a</s></blockquote>").struck


@pytest.mark.parametrize(
    ("lines", "quoted"),
    [
        (["From: my fleet", "with love", "pass"], False),
        (["From: pbem", "", "To: us", "pass"], True),
        (["Ann wrote:", "pass"], True),
        (["Ann wrote:", "", "> hello", "pass"], False),
        (["orders", "Ann wrote:", "pass"], False),
        (["orders", "end", "Ann wrote:", "pass"], True),
        (["Am Montag schrieb Ann", "pass"], False),
        (["med: write your reply above", "this line", "pass"], True),
        (["--- Forwarded", f"{FOOT} secret", "pass"], False),
        (["--- Forwarded", "secret", "pass"], True),
    ],
)
def test_whether_the_last_line_is_quoted(lines, quoted):
    assert quoted_lines(lines, "secret")[-1] == quoted


@pytest.mark.parametrize("closing", ["-- ", "Sent from my phone", "On Monday 9:30", "Ann wrote:"])
def test_where_a_signature_begins(closing):
    assert above_signature(["Hello", closing, "Ann"]) == ["Hello"]


def test_one_line_does_not_stand_alone_beside_struck_text_or_a_file():
    html = "Content-Type: text/html"
    assert sole_line(mail(html, "<p>accept"), "") == "accept"
    assert sole_line(mail(html, "<p><s>do not</s> accept"), "") == ""
    both = message(b"accept", "text/plain"), message(b"but", "text/plain; name=a.txt")
    assert sole_line(Incoming(multipart("mixed", *both)), "") == ""


@pytest.mark.parametrize(
    ("longest", "wrapped", "width"),
    [(70, True, 60), (100, True, 90), (132, True, 122), (133, True, None), (70, False, None)],
)
def test_the_least_width_at_which_a_block_was_wrapped(longest, wrapped, width):
    lines = ["a ".ljust(longest, "b"), "c" * 200]
    assert least_width(lines, Text(lines, wrapped)) == width


@pytest.mark.parametrize(
    ("length", "below", "count"),
    [(55, "pass", 2), (56, "pass", 1), (56, "  pass", 1), (56, "   pass", 2)],
)
def test_a_line_may_go_on_only_if_the_next_word_had_no_room(length, below, count):
    assert len(runs(["x" * length, below], 60)) == count


@pytest.mark.parametrize(
    ("line", "number"),
    [("Resend", 0), ("resend report 12 # please", 12), ("resend 0", None), ("resend it", None)],
)
def test_the_report_that_is_asked_for(line, number):
    assert resend_number(line) == number


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        *((line, True) for line in ("puase", "pase", "pausse", "pouse", "to 0435", "the F14 CAP")),
        *((line, False) for line in ("poise", "so F14", "I A", "a long way off from 0435")),
    ],
)
def test_a_line_that_resembles_an_order(line, slip):
    assert controls_grammar(["pause"]).resembles_order(line) == slip


def enclosed(name, data=b"x", note="", lines=(), table=True, **more):
    sent = EmailMessage()
    sent.set_content(note)
    sent.add_attachment(data, "image", "x", filename=name, **more)
    return enclosures(Incoming(sent.as_bytes()), "med", "", lines, table)


@pytest.mark.parametrize(
    ("name", "data", "private"),
    [
        ("story.png", b"x", True),
        ("med-us.txt", b"x", True),
        ("saved.txt", KEY.encode(), True),
        ("med-board.jpg", b"x", False),
        ("medal.pdf", b"x", False),
    ],
)
def test_pbem_s_own_files_and_keys_are_not_passed_on(name, data, private):
    found = enclosed(name, data)
    assert (found.left_out, bool(found.files)) == ([(name, "private")] * private, not private)


@pytest.mark.parametrize(
    ("name", "size", "table", "passed"),
    [
        ("logo.jpg", 19_999, True, False),
        ("board.jpg", 20_000, False, True),
        ("map.png", 20_000, False, False),
        ("board.png", 20_000, True, True),
    ],
)
def test_a_picture_in_the_text_may_be_a_logo_or_the_quoted_map(name, size, table, passed):
    shown = {"cid": "<1@x>", "disposition": "inline"}
    found = enclosed(name, bytes(size), lines=["press Look"], table=table, **shown)
    assert bool(found.files) == passed and not found.left_out


def test_an_order_file_is_never_passed_on_and_a_name_is_made_safe():
    assert not enclosed("turn.txt", block("secret north").encode()).files
    assert enclosed("../my turn.vlog").lines[0].startswith("file _my_turn.vlog 1 ")


@pytest.mark.parametrize(
    ("note", "passed"),
    [("x" * 1500, True), ("x" * 1501, False), ("Secret: north", False)],
    ids=["longest", "too long", "secret"],
)
def test_a_note_that_is_long_or_may_be_a_secret_stays_behind(note, passed):
    found = enclosed("a.vlog", note=note)
    assert (f"press {note}" in found.lines, bool(found.left_out)) == (passed, not passed)


@pytest.mark.parametrize("name", ["In-Reply-To", "Subject", "References"])
def test_only_five_keys_of_a_header_and_forty_of_the_text_are_tried(name):
    keys = " ".join(KEY.replace(".1.", f".{n}.") for n in range(41))
    assert len([*mail(f"{name}: {keys}", keys).reply_keys()]) == 5 + 40


@pytest.mark.parametrize(("sender", "count"), [("MAILER-DAEMON", 1), ("us", 0)])
def test_only_a_bounce_is_searched_for_the_key_of_a_message_inside_it(sender, count):
    head = f"From: {sender}@example.org\nContent-Type: message/rfc822"
    assert len([*mail(head, f"Subject: {KEY}\n\n").reply_keys()]) == count


@pytest.mark.parametrize(
    ("head", "field", "value"),
    [
        (f"Message-ID: <{'x' * 250}>", "id", f"<{'x' * 250}>"),
        (f"Message-ID: <{'x' * 251}>", "id", ""),
        ("Message-ID: <a b>", "id", ""),
        ("Date: 31 Dec 9999 23:00 -0500", "date", None),
        ("Subject: =?utf-8?b?a?=", "subject", "=?utf-8?b?a?="),
    ],
    ids=range(5),
)
def test_a_faulty_header_is_passed_over(head, field, value):
    assert getattr(mail(head), field) == value


@pytest.mark.parametrize(
    ("limit", "fault"), [("LARGEST", "too large"), ("_MOST_LINES", "too much text")]
)
def test_a_message_may_reach_its_size_and_its_count_of_lines(monkeypatch, limit, fault):
    raw = b"X: y\r\n\r\norders\rend\n"
    monkeypatch.setattr(parts, limit, len(raw) if limit == "LARGEST" else 4)
    assert orders_in(Incoming(raw)) == []
    assert fault_of(raw + b"\n") == fault


def test_many_lines_deep_inside_a_message_are_refused(monkeypatch):
    raw = multipart("mixed", b"\norders\nend")
    monkeypatch.setattr(parts, "_MOST_COMPARISONS", raw.count(b"\n"))
    assert orders_in(Incoming(raw)) == []
    assert fault_of(raw + b"\n") == "too deep"


@pytest.mark.parametrize("kind", ["text/plain", "text/html"])
def test_the_parts_of_a_message_share_one_limit_of_lines(monkeypatch, kind):
    monkeypatch.setattr(parts, "MOST_PIECES", 5)
    part = message(b"a\nb\nc\nd", kind)
    assert fault_of(multipart("mixed", part)) == "no orders"
    assert fault_of(multipart("mixed", part, part)) == "too much text"


@pytest.mark.parametrize(
    ("kind", "files", "unread"),
    [
        ("application/pgp-signature", 0, 0),
        ("text/x-vcard", 0, 0),
        ("image/png", 1, 0),
        ("application/pdf", 1, 1),
        ("text/plain", 0, 0),
    ],
)
def test_a_signature_or_a_visiting_card_is_no_file_and_holds_no_orders(kind, files, unread):
    body = Incoming(multipart("mixed", message(b"x", kind))).body
    assert (len(body.attachments), len(body.unread)) == (files, unread)


@pytest.mark.parametrize("words", [b"", b"My orders are attached."])
def test_a_part_that_cannot_be_read_is_named_whatever_the_text_says(words):
    raw = multipart("mixed", message(words, "text/plain"), message(b"x", "application/pdf"))
    assert fault_of(raw) == "unread part"


@pytest.mark.parametrize(
    ("plain", "html", "found"),
    [
        (block("pass"), "Hello", ["pass"]),
        (f"{block('pass')}\nend", "Hello", "no orders"),
        (block("pass"), "<blockquote>orders<br>resign<br>end", "quoted"),
    ],
)
def test_the_plain_part_counts_only_if_it_is_sound_and_the_page_shows_no_block(plain, html, found):
    versions = message(plain.encode(), "text/plain"), message(html.encode(), "text/html")
    raw = multipart("alternative", *versions)
    assert (fault_of(raw) if isinstance(found, str) else orders_in(Incoming(raw))) == found


def test_a_quoted_marker_neither_ends_a_block_nor_spoils_one():
    assert orders_in(mail(body=f"{block('pass')}\n> end")) == ["pass"]
    assert fault_of(mail(body="orders\npass\n> end\nend").raw) == "no end"
    assert orders_in(mail(body="orders\n> pass\nend")) == ["> pass"]


def test_a_fault_in_an_attached_order_file_refuses_the_message():
    both = message(block("pass").encode(), "text/plain"), message(b"orders", "x/y; name=a.txt")
    assert fault_of(multipart("mixed", *both)) == "no end"


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("end", "no block"),
        ("Press on", "no block"),
        ("pause because why", "no block"),
        ("pause now because why", "no orders"),
        ("pause for a while", "no block"),
    ],
)
def test_a_bare_line_is_an_order_unless_it_runs_on_as_prose(line, fault):
    with pytest.raises(Unusable, match=fault):
        orders_in(mail(body=line), "", controls_grammar(["pause"]))


def test_only_a_picture_that_the_page_shows_can_be_a_logo():
    assert enclosed("a.jpg", disposition="inline").files
    assert enclosed("a.jpg", cid="<1@x>").files


def test_a_file_is_sealed_only_at_a_table_and_its_name_is_cut_to_fit():
    assert not enclosed("a.vlog", lines=["press Hi", "secret a.vlog"], table=False).files
    assert enclosed("A.vlog", lines=["Secret a.VLOG"]).lines[0].startswith("secret file A.vlog")
    assert len(enclosed("x" * 70 + ".vlog").lines[0].split()[1]) == 60


def test_a_covering_note_holds_no_key_and_goes_only_at_a_table():
    assert enclosed("a.vlog", note=f"Re {KEY}").lines[0] == "press Re [key removed]"
    assert len(enclosed("a.vlog", note="Hi", lines=["press Look"], table=False).lines) == 1


def test_a_header_of_pbem_s_own_mail_cannot_be_broken_into_two():
    raw = mime.message({"Subject": "a\r\nBcc: b@example.org"}, mime.Content("", "x"))
    assert (Incoming(raw).subject, Incoming(raw).field("Bcc")) == ("a Bcc: b@example.org", "")
