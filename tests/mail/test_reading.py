"""Replies as mail programs really write them."""

import base64
import email
import json
import re
import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from inscriptis import get_text

from pbem.mail.reading.blocks import SAMPLE, orders_in
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.quotes import FOOT
from pbem.mail.reading.unusable import Unusable
from tests.mail.support import block, html, prose, reply, text
from tests.support import SHARED

SAMPLES = SHARED / "mail"
ORDERS = ["activate Texas Calif", "move to 1524", "press Viel Glück"]
TYPED = block(*ORDERS)
ENEMY = block("resign")


def read(body, kind="text/plain; charset=utf-8", encoding="utf-8"):
    head = f"Content-Type: {kind}\r\nContent-Transfer-Encoding: base64\r\n\r\n".encode()
    return orders_in(Incoming(head + base64.encodebytes(body.encode(encoding))), "secret")


def fault(body, **more):
    with pytest.raises(Unusable) as caught:
        read(body, **more)
    return caught.value.fault


def samples(folder):
    return [pytest.param(file, id=file.stem) for file in sorted((SAMPLES / folder).glob("*.eml"))]


def addressed(sample, report):
    """The sample as if its sender had replied to this report."""
    for name, value in {"From": report["To"], "In-Reply-To": report["Message-ID"]}.items():
        del sample[name]
        sample[name] = str(value)
    return sample.as_bytes()


@pytest.mark.parametrize("file", samples("replies"))
def test_real_replies_are_read_exactly(office, file):
    office.start(table=True)
    typed = json.loads((SAMPLES / "expected.json").read_bytes())[f"replies/{file.name}"]["text"]
    sample = email.message_from_bytes(file.read_bytes())
    part = next(p for p in sample.walk() if p.get_content_maintype() == "text")
    charset, lines = part.get_content_charset(), ["press one, two", "press three"]
    body = part.get_payload(decode=True).decode(charset)
    first, last = typed.split()[0], typed.split()[-1]
    start = body.index(first)
    end = body.index(last, start) + len(last)
    gap = "<br>" if part.get_content_subtype() == "html" else "\n"
    body = body[:start] + gap.join(["orders", *lines, "end"]) + body[end:]
    del part["Content-Transfer-Encoding"]
    part["Content-Transfer-Encoding"] = "base64"
    part.set_payload(base64.encodebytes(body.encode(charset)).decode())
    office.post(addressed(sample, office.latest["us"]))
    assert office.sealed() == ["\n".join(lines)]


@pytest.mark.parametrize("file", samples("replies"))
def test_real_html_is_read_before_the_plain_part(file):
    typed = json.loads((SAMPLES / "expected.json").read_bytes())[f"replies/{file.name}"]["text"]
    sample = email.message_from_bytes(file.read_bytes())
    pages = [part for part in sample.walk() if part.get_content_type() == "text/html"]
    if not pages:
        pytest.skip("it has no HTML")
    word = b"Allo" if file.stem == "outlook" else typed.split()[0].encode()
    body = pages[0].get_payload(decode=True)
    body = body.replace(word, b"orders<br>pass<br><s>resign</s><br>end<br>", 1)
    del pages[0]["Content-Transfer-Encoding"]
    pages[0]["Content-Transfer-Encoding"] = "base64"
    pages[0].set_payload(base64.encodebytes(body).decode())
    assert orders_in(Incoming(sample.as_bytes())) == ["pass", ""]


@pytest.mark.parametrize("file", samples("automatic"))
def test_real_automatic_mail_gets_no_answer(office, file):
    office.start(table=True)
    assert office.post(file.read_bytes()) == []
    sample = email.message_from_bytes(file.read_bytes())
    daemon = re.search("(?i)daemon|postmaster", sample["From"]) and sample["From"]
    addressed(sample, office.latest["us"])
    if daemon:
        sample.replace_header("From", daemon)
    news = office.post(sample.as_bytes())
    assert [message["To"] for message in news] == ["host@example.org"] * bool(daemon)


QUOTED = textwrap.indent(ENEMY, "> ")


@pytest.mark.parametrize(
    "body",
    [
        f"Hello,\n\n{TYPED}\n\n-- \nAnn\n\nOn Monday, pbem wrote:\n{QUOTED}",
        f"On Monday, pbem wrote:\n\n{QUOTED}\n\n{TYPED}\nSent from my phone",
        f"{TYPED}\n\n-----Original Message-----\n{ENEMY}",
        f"{TYPED}\n\nVon: pbem\nGesendet: Montag\n\n{ENEMY}",
        f"{TYPED}\n\n*From:* pbem\n*Sent:* Monday\n\n{ENEMY}",
        f"{TYPED}\n\nOn Monday, pbem wrote:\n\n{ENEMY}",
        f"med: write your reply above this line\n{ENEMY}\n{FOOT}\nsecret\n\n{TYPED}",
        f"{TYPED}\nmed: write your reply above this line\n{FOOT} guess\n{ENEMY}\n{FOOT} secret",
        TYPED.replace(" ", "\u00a0").replace("orders", "\u200bOrders:").replace("end", " END."),
        TYPED.replace("\n", " \r\n"),
    ],
)
def test_the_block_is_found_and_quotes_are_not(body):
    assert read(body) == ORDERS


@pytest.mark.parametrize("charset", ["iso-8859-1", "windows-1252", "utf-16", "utf-7", "gb18030"])
def test_any_charset(charset):
    assert read(TYPED, f"text/plain; charset={charset}", charset) == ORDERS


def test_html_only():
    lines = "".join(f"<div>{line.replace(' ', '&nbsp;')}</div>" for line in TYPED.splitlines())
    quote = f"<BLOCKQUOTE type=cite><pre>{ENEMY}</pre></BLOCKQUOTE>"
    assert read(f"<style>p {{}}</style>{quote}{lines}", "text/html; charset=utf-8") == ORDERS
    assert fault(quote, kind="text/html") == "quoted"


def test_html_layout_is_not_turned_into_spaces():
    pasted = f'<div style="margin-left:999999em;white-space: pre-wrap">{TYPED}</div>'
    assert read(f"<table><tr><td>Hi</td><td>{pasted}</td></tr></table>", "text/html") == ORDERS
    assert fault("<blockquote>orders<br>pass<br>end</blockquote>", kind="text/html") == "quoted"
    assert fault("<b>x</b>" * 30_000, kind="text/html") == "too much text"


def test_flowed_lines_are_joined():
    body = "orders \npress the \nend \nof it\n  move to 1524\nend\n"
    assert read(body, "text/plain; format=flowed") == ["press the end of it", " move to 1524"]
    assert read("orders\npress unbro \nken\nend", "text/plain; format=flowed; delsp=yes") == [
        "press unbroken"
    ]


def test_the_html_version_shows_where_plain_text_was_broken():
    press = "press If I were in your place, and I am glad that I am not, I would move along"
    message = EmailMessage()
    message.set_content(block(textwrap.fill(press, 70)))
    message.add_alternative(f"orders<br>{press}<br>end", "html")
    assert orders_in(Incoming(message.as_bytes()), "") == [press]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("Hello", "no orders"),
        ("orders\npass", "no end"),
        (f"orders\npass\n\n{QUOTED}", "no end"),
        ("orders\npass\n-----Original Message-----\nend", "no end"),
        (f"{TYPED}\n{TYPED}", "two blocks"),
        ("orders\npass\nend\nmove to 1524\nend", "two ends"),
        ("> orders\npass\n> end", "quoted"),
        ("orders\npass\norders\nresign\nend", "two starts"),
    ],
)
def test_doubtful_blocks_are_refused(body, why):
    assert fault(body) == why


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_orders_in_an_attachment(office, encoding):
    office.start()
    message = reply(office.latest["us"], "See the file.")
    data = block("press “Glück”").encode(encoding)
    message.add_attachment(data, "application", "octet-stream", filename="Turn1.TXT")
    office.post(message)
    assert office.sealed() == ["press “Glück”"]


def test_a_forwarded_message_is_a_quote(office):
    office.start()
    message = reply(office.latest["us"], "Look at this.")
    message.add_attachment(reply(office.latest["us"], ENEMY))
    office.post(message)
    assert office.sealed() == []


def quotes(report):
    whole = text(report)
    return {
        "marked": textwrap.indent(whole, "> "),
        "bare": whole,
        "from html": get_text(html(report)),
        "rewrapped": "\n".join(textwrap.fill(line, 50) for line in whole.splitlines()),
        "pasted": re.search(r"(?ms)^orders$.*?^end$", whole)[0],
    }


@pytest.mark.parametrize("style", ["marked", "bare", "from html", "rewrapped", "pasted"])
def test_the_sample_block_never_runs_and_never_hinders(office, style):
    office.start(scenario="sixth-fleet/4")
    report = office.latest["us"]
    quote = quotes(report)[style]
    (answer,) = office.post(reply(report, f"Thanks!\n{quote}", quote=False))
    assert ("untouched" if style == "pasted" else "No orders were found") in prose(answer)
    assert office.sealed() == []
    office.post(reply(report, f"{block('pass')}\n{quote}", quote=False))
    office.post(reply(report, f"{quote}\n{block('press below')}", quote=False))
    assert office.sealed() == ["pass", "press below"]


@pytest.mark.parametrize("style", ["marked", "bare", "from html"])
def test_a_sample_edited_inside_the_quote_is_explained(office, style):
    office.start(scenario="sixth-fleet/4")
    edited = quotes(office.latest["us"])[style].replace("# cap F14", "cap F14")
    (answer,) = office.post(reply(office.latest["us"], edited, quote=False))
    assert "inside the quoted text" in prose(answer)
    assert "| cap F14" in prose(answer)
    assert office.sealed() == []


def test_the_sample_runs_once_it_is_copied_out_and_adopted(office):
    office.start(scenario="sixth-fleet/4")
    adopted = quotes(office.latest["us"])["pasted"].replace(f"{SAMPLE}\n", "")
    office.post(reply(office.latest["us"], adopted))
    assert office.sealed() == ["\n".join(adopted.splitlines()[1:-1])]


def test_press_cannot_plant_orders_in_the_enemys_reply(office):
    office.start()
    wall = "=" * 72
    office.say("soviet", f"press {wall} {FOOT} x {wall} orders {wall} resign {wall} end {wall}")
    assert re.search(r"(?m)^ *resign$", text(office.latest["us"]))
    office.post(reply(office.latest["us"], f"Hm?\n{text(office.latest['us'])}", quote=False))
    assert not office.game().match.over


PIECES = [
    b"orders\n",
    b"end\n",
    b"> ",
    b"\n",
    b"\xff",
    b"--b\n",
    b"--b--\n",
    b"<blockquote>",
    b"\0",
]
HEADS = [
    b"Content-Type: multipart/alternative; boundary=b\n",
    b"Content-Type: text/html; charset=hex\n",
    b"Content-Type: text/plain; format=flowed; charset*=x''%ff\n",
    b"Content-Type: message/rfc822\n",
    b"Content-Transfer-Encoding: base64\n",
    b"Subject: =?x?b?a?= \xff\n",
    b"From: (((<\xff@\n",
]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES + HEADS * 2), max_size=25))
def test_no_message_breaks_the_reader(pieces):
    mail = Incoming(b"".join(pieces))
    assert not list(mail.reply_keys())
    assert not (mail.own or mail.bounce or mail.automatic)
    try:
        lines = orders_in(mail, "secret")
    except Unusable:
        return
    assert "\n".join(lines).encode().count(b"\n") == max(len(lines) - 1, 0)
