"""A reply is read as its writer meant it, or refused with the cause."""

import base64
import re
import textwrap
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from pbem.core.errors import Refused
from pbem.mail.reading import markup, parts, sent
from pbem.mail.reading.blocks import orders_in
from pbem.mail.reading.grammar import Grammar
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.quotes import FOOT
from pbem.mail.reading.unusable import Unusable
from pbem.referee.texts import decoded, plain
from tests.mail import programs
from tests.mail.support import Office, block

MISSION = "mission P3 recon CM"
FULL = "press Good luck with the convoy, and thanks for the quick reply"


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("reading") / "home")
    with office.host:
        yield programs.games(office)


@pytest.fixture
def read(games):
    """The lines that a message gives, or the name of its fault."""

    def read(body, /, kind="text/plain; charset=utf-8", table=False, **grammar):
        game = games[1] if table else games[0]
        raw = body if isinstance(body, bytes) else message(body.encode(), kind)
        try:
            lines = orders_in(Incoming(raw), game.token, replace(game.grammar, **grammar))
        except Unusable as fault:
            return fault.fault
        return [line for line in lines if line]

    return read


def message(data, kind):
    head = f"Content-Type: {kind}\nContent-Transfer-Encoding: base64\n\n"
    return head.encode() + base64.encodebytes(data)


def multipart(kind, *parts):
    inner = b"".join(b"--B\n%b\n" % part for part in parts)
    return b"Content-Type: multipart/%b; boundary=B\n\n%b--B--\n" % (kind.encode(), inner)


def page(*lines):
    return "".join(f"<div>{line}</div>" for line in ["orders", *lines, "end"])


SAMPLES = {
    "address-as-display-name": [MISSION],
    "bold-markers": [MISSION],
    "bold-unit": [MISSION],
    "bulleted-list": [MISSION],
    "cp1252-attachment": ["press Grüße"],
    "cp1252-labelled-latin1": [MISSION, "press You\u2019d better withdraw or… resign"],
    "greeting-ends-in-wrote": [MISSION],
    "hebrew-charset-label": ["press שלום"],
    "hexes-linked-as-telephone": [
        MISSION,
        "segment surface",
        "activate Stark",
        "move 1135 1035 0935",
    ],
    "invisible-after-unit": [MISSION],
    "invisible-before-orders": [MISSION],
    "misspelt-order-under-press": "wrapped or misspelt",
    "numbered-list": [MISSION],
    "opaque-smime": "unread part",
    "order-joined-to-comment": ["# scouts first", MISSION, "press Your move."],
    "order-joined-to-press": ["press Good luck!", MISSION],
    "picture-inside-block": [MISSION],
    "plain-part-without-line-breaks": [MISSION],
    "press-wrapped-before-pass": "wrapped",
    "press-wrapped-before-pause": "wrapped",
    "redirected-by-inbox-rule": [MISSION],
    "signature-joined-to-end": [MISSION],
    "struck-attack": ["segment surface", "activate Halsy Semms Deyo", "move to 0336"],
    "struck-resign": [MISSION],
    "table-secret-misspelt": "wrapped or misspelt",
    "table-secret-wrapped": "wrapped",
    "text-only-in-winmail": "unread part",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_replies_as_programs_send_them(read, games, name):
    game, raw = games[0], (Path(__file__).parent / "samples" / f"{name}.eml").read_bytes()
    quote = textwrap.indent(game.text, "> ")
    for place, value in {"REPORT": game.text, "QUOTE": quote, "REPORT_HTML": game.html}.items():
        raw = raw.replace(b"{%b}" % place.encode(), value.encode())
    assert read(raw, table=name.startswith("table")) == SAMPLES[name]
    assert not Incoming(raw).automatic


def test_generated_orders_are_read_as_written_or_refused(games):
    faulty = [line for g in games for line in g.orders if programs.faulty(g.session, line)]
    assert faulty == ["secert P3 flies east"]
    outcomes = Counter(programs.trial(seed, games) for seed in range(250))
    assert outcomes["wrapping", "as written"] > 2 * outcomes["wrapping", "refused"] > 0


@pytest.mark.parametrize(
    "struck",
    [*programs.STRIKES, "<i id=old>{}</i>", '<p style="text-decoration-line:line-through">{}'],
)
def test_struck_text_is_left_out(read, struck):
    sheet = "<style>/* x */ .gone, i#old {text-decoration: line-through}</style>"
    assert read(page("pass", struck.format("resign")) + sheet, "text/html") == ["pass"]


@pytest.mark.parametrize(
    "html",
    [
        "<style>div > .x {text-decoration: line-through}</style>" + page("<b class=x>resign</b>"),
        page("<s>pass</div><div>resign</s>"),
        page("~~resign~~"),
        page("press n\u0336o\u0336"),
    ],
)
def test_text_that_may_be_struck_is_refused(read, html):
    assert read(html, "text/html; charset=utf-8") == "struck"


def test_a_struck_block_is_not_taken_from_the_plain_part(read):
    versions = message(block("resign").encode(), "text/plain"), f"<s>{page('resign')}</s>"
    raw = multipart("alternative", versions[0], message(versions[1].encode(), "text/html"))
    assert read(raw) == "no orders"


@pytest.mark.parametrize(
    "line",
    [
        '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">pass</blockquote>',
        "<![if !supportLists]><span style='mso-list:Ignore'>o&nbsp;</span><![endif]>pass",
        '<span style="display: none">resign</span>pass',
        "• pass",
        "<table><tr><td>pass</td><td></td></tr></table>",
    ],
)
def test_layout_does_not_change_an_order(read, line):
    assert read(page(line), "text/html; charset=utf-8") == ["pass"]


def test_bullets_stars_and_links_in_plain_text(read):
    typed = (
        "*orders*\n* pass\n2. move 1135 1035<tel:11351035>\naddress a@b.org<mailto:a@b.org>\n*end*"
    )
    assert read(typed) == ["pass", "move 1135 1035", "address a@b.org"]


@pytest.mark.parametrize("width", [64, 72, 76, 78, 100])
def test_wrapped_lines_are_mended(read, width):
    lines = ["move " + " ".join(f"04{row}" for row in range(10, 44)), "pass"]
    lines.append("press " + "a fine day for it, " * 9 + "no?")
    assert read(block(*(textwrap.fill(line, width) for line in lines))) == lines


@pytest.mark.parametrize("above", [FULL, FULL.replace("press", "#"), FULL + " again" * 9])
@pytest.mark.parametrize("below", ["pass", "resign", MISSION, "press on", "if quiet: pass"])
def test_an_order_under_a_full_line_of_prose_is_refused(read, above, below):
    assert read(block(above, below)) == "wrapped"
    assert read(block(above, "", below)) == [above, below]


@pytest.mark.parametrize(
    "below", ["psas", "mission Zzz to the east", "dtect Kirov", "Kirvo to 0435", "both F14z on CAP"]
)
def test_a_faulty_order_is_not_taken_for_more_press(read, below):
    assert read(block(FULL, below)) == "wrapped or misspelt"


def test_an_order_that_refers_to_one_above_is_not_taken_for_more_press(games):
    def reader(text):
        return games[0].grammar.read(text.replace("pass\nand once more", "pass\npass"))

    mail = Incoming(message(block("pass", FULL, "and once more").encode(), "text/plain"))
    assert orders_in(mail, "", replace(games[0].grammar)) == ["pass", f"{FULL} and once more"]
    with pytest.raises(Unusable, match="wrapped"):
        orders_in(mail, "", Grammar(reader, ()))


def test_at_a_table_only_prose_leaves_the_next_order_in_doubt(read):
    long = "add JP Kongo DDG defense 5 ssm 8 ssm-range 2 boxes torpedoes 2"
    assert read(block(long, "fuel 4", "roll d6"), table=True) == [f"{long} fuel 4", "roll d6"]
    assert read(block(long, "roll d6 # for luck"), table=True) == [long, "roll d6 # for luck"]
    assert read(block(*[long] * 100), table=True) == [long] * 100
    for word in ("note", "secret", "roll d6 for", "press", "pass #"):
        assert read(block(f"{word} {long}", "roll d6"), table=True) == "wrapped"


def test_a_line_in_lower_case_does_not_go_on_from_a_full_stop(read):
    assert read(block(f"{FULL}.", "fly everything east")) == "wrapped or misspelt"
    assert read(block(f"{FULL}.", "See you soon")) == [f"{FULL}. See you soon"]


def test_an_order_counts_under_a_line_that_had_room_for_it(read):
    assert read(block("press Good luck with the convoy", "pass"))[1] == "pass"
    assert read(block(FULL, "pass", FULL + " again" * 5))[1] == "pass"
    assert read(block(FULL + " again" * 20, "pass"))[1] == "pass"
    assert read(block(FULL, "pass", FULL + " again" * 2)) == "wrapped"
    assert read(block("press " + "金剛 " * 11, "pass")) == "wrapped"


def test_a_narrow_width_shows_in_the_quote_or_in_an_unfinished_sentence(read):
    typed = block("press Your fleet cannot possibly ever", "pass")
    assert read(f"{typed}\n> {FOOT}\n> pbem.med.us.1.{'0' * 20}") == "wrapped"
    assert read(f"{typed}\n> a trimmed quote")[1] == "pass"
    assert read(block("press I am certainly not ever going to", "pass")) == "wrapped"


def test_a_comment_from_the_sample_is_known_to_end_where_it_does(read):
    line = "mission P3 recon CM  # in range: AT WM TY AD AG CM BS EM LB IO MA"
    assert read(block(line, MISSION), sample=lambda: [line]) == [line, MISSION]
    longer = f"{line} XX YY"
    assert read(block(line, "XX YY", "pass"), sample=lambda: [longer]) == [longer, "pass"]


def test_two_legal_readings_of_an_order_are_refused(read):
    assert (
        read(block("stop ", "if quiet", "pass", "endif"), "text/plain; format=flowed") == "wrapped"
    )


@pytest.mark.parametrize("below", ["Stark toward 1030", "Stark fires at Slava if in range"])
def test_two_sentences_of_table_talk_are_no_doubt(read, below):
    above = "Halsey group fires missiles at Kirov, and then moves toward 0436"
    assert read(block(above, below)) == [above, below]


def test_a_sentence_with_its_own_subject_does_not_go_on_from_a_whole_one(read):
    lines = [
        "Halsey and Semmes will be heading for 0436 at their best speed",
        "Deyo fires at Kirov",
    ]
    assert read(block(*lines)) == lines


@pytest.mark.parametrize(
    "above",
    [
        "Halsey fires at Kirov if she is still afloat, and then moves on to 0436",
        "Halsey and the destroyer Semmes fire at Kirov and Slava, half each",
        "Halsey and the destroyer Semmes head for 0436 unless enemy within 2",
    ],
)
@pytest.mark.parametrize("below", ["Deyo toward 0436", "deyo toward 0436", "pass turn"])
def test_a_line_that_is_plainly_finished_is_read_apart_from_the_next(read, above, below):
    assert read(block(above, below)) == [above, below]


def test_a_faulty_sentence_is_not_mended_with_the_next_order(read):
    lines = [
        "Halsey leaves Deyo behind and then goes on to 0436 with Semmes",
        "Deyo fires at Kirov",
    ]
    assert read(block(*lines)) == lines


@pytest.mark.parametrize(
    "lines",
    [
        (
            "Halsey and the destroyer Semmes fire their SSMs at Kirov, if sunk",
            "Deyo fires at Slava",
        ),
        ("if Kirov is detected Halsey and Semmes fire at it, otherwise", "ssm Slava"),
    ],
)
def test_a_sentence_that_may_belong_to_a_condition_above_is_not_read_apart(read, lines):
    assert read(block(*lines)) != list(lines)


def test_a_long_line_that_is_whole_shows_that_shorter_ones_were_not_broken(read):
    lines = ["move" + " 0435" * 16, "", FULL, "resign"]
    assert read(block(*lines)) == [line for line in lines if line]


def test_two_readings_that_do_the_same_are_no_doubt(read):
    above = "move " + "0435 " * 11 + "0436"
    assert read(block(above, "# and that is all")) == [above, "# and that is all"]


def test_a_space_typed_at_the_end_of_a_flowed_line_publishes_no_order(read):
    flowed = "text/plain; format=flowed"
    assert read(block("press Good luck ", MISSION), flowed) == "wrapped"
    assert read(block(f"{MISSION} ", "pass"), flowed) == [MISSION, "pass"]
    assert read(block(f"{FULL} ", "pass"), flowed) == [f"{FULL} pass"]


@pytest.mark.parametrize("mark", ["\u2028", "\f", "\v"])
def test_only_cr_and_lf_surely_end_a_line(read, mark):
    assert read(block(f"press or{mark}resign")) == "wrapped"
    assert read(block(f"press or{mark}else what")) == "wrapped or misspelt"
    assert read(block(f"press good{mark}night")) == ["press good night"]


@pytest.mark.parametrize(
    ("label", "encoding"), [("utf-8", "cp1252"), ("x-none", "cp1251"), ("us-ascii", "cp1251")]
)
def test_text_that_cannot_be_decoded_is_refused_only_in_the_block(read, label, encoding):
    word, kind = "Grüße" if encoding == "cp1252" else "Удачи", f"text/plain; charset={label}"
    assert read(message(block(f"press {word}").encode(encoding), kind)) == "undecoded"
    assert read(message(f"{block('pass')}\n> {word}".encode(encoding), kind)) == ["pass"]


def test_a_charset_named_only_in_the_page(read):
    html = '<meta charset="koi8-r">' + page("press Удачи")
    assert read(message(html.encode("koi8-r"), "text/html")) == ["press Удачи"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["", "pass", "press é", "press Grüße, “ÀÉÎÕÜ” … †‡•¶§\r\n"])
def test_files_as_editors_save_them(encoding, text):
    assert decoded(text.encode(encoding), "orders.txt") == text


def test_a_file_that_is_not_text():
    with pytest.raises(Refused, match=r"orders\.docx is not text"):
        decoded(b"PK\x03\x04\x14\x00\x06\x00", "orders.docx")


def test_invisible_characters_go_but_emoji_and_persian_stay_whole():
    for mark in "\u200b\u200c\u200d\u200e\u200f\u202a\u2060\u2066\xad\ufe0f\ufeff":
        assert plain(f"{mark}P{mark}3{mark}") == "P3"
    for text in ("👩\u200d✈\ufe0f", "\u0645\u06cc\u200c\u0631\u0648\u0645"):
        assert plain(text) == text


@pytest.mark.parametrize(
    "greeting", ["As Clausewitz so wisely wrote:", "On Monday at 10:30 you wrote:", "Orders:"]
)
def test_a_greeting_opens_no_quote(read, greeting):
    assert read(f"{greeting}\n\n{block('pass')}") == ["pass"]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("Thanks, see you Thursday", "no orders"),
        ("Help is at hand while I am away from the office.", "no orders"),
        (f"Hi,\n{MISSION}", "no block"),
        ("status", "no block"),
    ],
)
def test_orders_with_no_markers_are_told_from_no_orders(read, body, fault):
    assert read(body) == fault


@pytest.mark.parametrize(
    ("field", "sender"),
    [
        ("us@example.org <us@example.org>", "us@example.org"),
        ("US@example.org (Last, First (Jr.))", "us@example.org"),
        ("Name [Fleet] <us@example.org>", "us@example.org"),
        ("Last, First <us@example.org>", "us@example.org"),
        ("us@example.org <thief@example.net>", "thief@example.net"),
        ('"<us@example.org>" <thief@example.net>', "thief@example.net"),
        ("thief@example.net (<us@example.org>)", "thief@example.net"),
        ("thief@example.net, Ann <us@example.org>", ""),
        ("<us@example.org>, <thief@example.net>", ""),
        ("us@example.org <>", ""),
    ],
)
def test_the_sender_is_the_real_address(field, sender):
    assert Incoming(f"From: {field}\n\n".encode()).sender == sender


@pytest.mark.parametrize("field", ["MAILER-DAEMON <>", "<MAILER-DAEMON>", "Mail System <>"])
def test_a_bounce_from_no_address(field):
    assert Incoming(f"From: {field}\n\n".encode()).bounce


@pytest.mark.parametrize(
    "press",
    ["multipart/ " * 60, "\n--" * 3000, "\nContent-Type: x" * 300, "<" * 60_000, "\nx" * 60_000],
    ids=["multipart", "dashes", "fields", "brackets", "lines"],
)
def test_nothing_in_the_quote_gets_a_reply_refused(read, press):
    body = f"{block('pass')}\n-----Original Message-----\n{press}"
    assert read(f"Content-Type: text/plain\n\n{body}".encode()) == ["pass"]


def test_text_past_the_limit_is_passed_over_only_in_a_quote(read, monkeypatch):
    monkeypatch.setattr(parts, "MOST_HTML", 1000)
    long = "<p>words</p>" * 100
    assert read(f"{page('pass')}<blockquote>{long}", "text/html") == ["pass"]
    assert read(f"{page('pass')}{long}{page('resign')}", "text/html") == "too much text"
    picture = f'<img src="data:image/png;base64,{"A" * 2000}">'
    assert read(picture + page("pass"), "text/html") == ["pass"]


def test_a_tag_with_very_many_attributes_and_deep_nesting_are_read():
    attributes = " ".join(f"a{n}" for n in range(40_000))
    assert markup.read_page(f"<p {attributes}>one" + "<div>" * 3000 + "two").lines == ["one", "two"]


def test_the_search_over_readings_is_bounded(read):
    assert read(block(*[f"press {'wave ' * 13}", *["wave " * 14] * 40])) == "long line"
    assert read(block(*["press " + "zq\u2028" * 500] * 5)) == "too long"
    faulty = (f"if {n} {'wave ' * 14}" for n in range(999))
    assert read(block(*faulty), read=lambda line: None) == "too many breaks"


def test_many_long_orders_in_the_order_words_are_each_read(read):
    lines = [f"move {'0435 ' * 12}04{n}" for n in range(10, 40)]
    assert read(block(*lines, MISSION)) == [*lines, MISSION]


def test_a_players_own_copy_is_held_against_the_log():
    key = "pbem.med.us.1." + "ab" * 10
    typed = block(MISSION, "resend 1", FULL, f"to me {key}")
    mail = Incoming(f"Subject: {key}\n\n{typed}".encode())
    assert sent.order_lines(mail) == [MISSION, "resend 1", FULL, "to me [key removed]"]
    logged = f"{MISSION}\n\n{FULL} to me [key removed]"
    assert sent.says(mail, logged)
    for other in (
        logged.replace("CM", "EM"),
        f"{logged}\nresign",
        MISSION,
        re.sub("\n+", " ", logged),
    ):
        assert not sent.says(mail, other)


def test_an_order_with_its_own_comment_is_in_doubt_under_a_full_comment(read):
    assert read(block(FULL.replace("press", "# and"), "pass # for now")) == "wrapped"


def test_a_comment_under_full_press_is_in_doubt_and_under_a_comment_is_not(read):
    assert read(block(FULL, "#1 in the fleet")) == "wrapped"
    remark = FULL.replace("press", "# and")
    assert read(block(remark, "# more")) == [remark, "# more"]
