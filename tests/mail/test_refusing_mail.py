"""Each reason why a message yields no orders, beside the nearest message that does."""

from email.message import EmailMessage

import pytest

from pbem.mail import saved
from pbem.mail.reading import blocks, grammar, parts
from pbem.mail.reading.charsets import LOST
from pbem.mail.reading.grammar import Grammar, Meaning, controls_grammar
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.parts import SOFT_BREAK
from pbem.mail.reading.unusable import Unusable
from pbem.mail.reading.wrapping import Mender
from tests.mail.support import block

SAMPLE = block(blocks.SAMPLE, "pass")
QUOTED = "> orders\n> halt\n> end"


def message(text, *files):
    """A file is a text, or the bytes of a document."""
    mail = EmailMessage()
    mail.set_content(text)
    for file in files:
        if isinstance(file, str):
            mail.add_attachment(file, filename="orders.txt")
        else:
            mail.add_attachment(file, "application", "pdf", filename="orders.pdf")
    return Incoming(mail.as_bytes())


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except Unusable as fault:
        return fault.fault


def rules():
    return Grammar(
        controls_grammar(["pass", "halt"]).read, ["pass", "halt"], sample=lambda: ["pass"]
    )


@pytest.mark.parametrize(
    ("text", "files", "found"),
    [
        (block("halt"), [block("halt")], "two blocks"),
        ("Attached.", [block("halt"), block("pass"), block("halt")], "two blocks"),
        (block("halt"), [SAMPLE], ["halt"]),
        (block("halt"), [block(blocks.SAMPLE, "halt")], "two blocks"),
        (block("halt"), ["Some notes.", "orders\npass"], "no end"),
        ("orders\npass", [block("halt")], "no end"),
        (f"{block('pass')}\n{QUOTED}", [b"%PDF"], ["pass"]),
        (f"{SAMPLE}\n{QUOTED}", [], "quoted"),
        ("Attached.", [QUOTED], "quoted"),
        ("\n".join(f"> {line}" for line in SAMPLE.split("\n")), [], "no orders"),
        ("Attached.", [SAMPLE], "untouched"),
        (SAMPLE, ["Some notes.", b"%PDF"], "untouched"),
        ("Hello\nhalt\nRegards", [b"%PDF"], "no block"),
        ("Attached.", ["halt"], "no block"),
        ("Hello\n> halt", [], "no orders"),
        ("", [b"%PDF"], "unread part"),
        ("Attached.", ["Some notes."], "no orders"),
    ],
)
def test_the_text_and_its_files_hold_one_block_between_them(text, files, found):
    assert outcome(blocks.orders_in, message(text, *files), "", rules()) == found


def test_with_no_grammar_a_bare_line_is_not_known_for_an_order():
    assert outcome(blocks.orders_in, message("press Hello\nend")) == "no orders"


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ([""] * 2000, None),
        ([""] * 2001, "too long"),
        ([f"a {SOFT_BREAK}b"] * 1000, None),
        ([f"a {SOFT_BREAK}b"] * 1000 + [""], "too long"),
        (["pass", f"press caf{LOST} au lait"], "undecoded"),
        ([LOST, "pass"], "undecoded"),
        (["pass", "move ~~0336~~ 0337"], "struck"),
        (["press About ~5 or ~6 ships"], None),
    ],
)
def test_a_block_is_short_and_whole(lines, found):
    assert outcome(blocks._check, lines) == found


@pytest.mark.parametrize(("more", "found"), [(0, None), (1, "too large")])
def test_the_headers_have_200000_bytes_and_the_text_does_not_count(more, found):
    raw = b"X-Long: ".ljust(199_998 + more, b"x") + b"\n\npass"
    assert outcome(lambda: Incoming(raw).body and None) == found


def nested(depth, closed=True):
    """The innermost part may lack its last boundary."""
    raw = "\npass"
    for n in range(depth):
        last = f"--b{n}b--" if closed or n else ""
        raw = f"Content-Type: multipart/mixed; boundary=b{n}b\n\n--b{n}b\n{raw}\n{last}"
    return raw.encode()


@pytest.mark.parametrize(
    ("depth", "closed", "found"),
    [(20, True, None), (21, True, "too deep"), (1, False, "cut short"), (2, False, "cut short")],
)
def test_parts_lie_20_deep_and_each_is_closed(depth, closed, found):
    assert outcome(lambda: parts.Body(nested(depth, closed)) and None) == found


def test_a_defect_that_loses_no_text_is_passed_over():
    raw = b"Content-Transfer-Encoding: base64\n" + nested(1)
    assert parts.Body(raw).plain.lines == ["pass"]


@pytest.mark.parametrize("ending", [b"\n", b"\r", b"\r\n"])
@pytest.mark.parametrize(("count", "found"), [(5, None), (6, "too much text")])
def test_each_ending_of_a_line_counts_once(monkeypatch, ending, count, found):
    monkeypatch.setattr(parts, "_MOST_LINES", 5)
    assert outcome(lambda: parts.Body(ending * count) and None) == found


@pytest.mark.parametrize(("more", "found"), [(0, None), (1, "too many breaks")])
def test_a_new_line_is_tried_until_the_effort_is_spent(more, found):
    tired = rules()
    known = tired.meaning("pass")
    tired.effort = grammar.MOST_EFFORT + more
    assert outcome(tired.meaning, "hello") == found
    assert tired.meaning("pass") == known


def meaning(text):
    """`press` takes any words, `fire` takes ships, and `again` must follow a `fire`."""
    done = []
    for line in text.split("\n"):
        first, *rest = (line if line.startswith("press") else line.partition("#")[0]).split() or [
            ""
        ]
        if first == "press" or (first == "again" and done):
            done.append((first, *rest))
        elif first == "fire" and rest and all(map(str.istitle, rest)):
            done += rest
        elif first == "Kiev" and not rest:
            done.append("Kiev sails")
        elif first == "Minsk" and not rest:
            done.append("Minsk")
        elif first:
            return None
    return Meaning(tuple(done))


def mended(text):
    """`|` is where a mail program may have broken the line."""
    mender = Mender(Grammar(meaning, ["press", "fire"]))
    for run in text.split("\n"):
        mender.mend(run.replace("|", " |").split("|"))
    return "\n".join(mender.finished())


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("fire Kirov|Slava", "fire Kirov Slava"),
        ("fire Kirov|Minsk", "fire Kirov\nMinsk"),
        ("fire Kirov|Kiev", "wrapped"),
        ("fire Kirov|Minsk|Kiev", "wrapped"),
        ("press good luck|to you", "press good luck to you"),
        ("press good luck|fire Kirov", "wrapped"),
        ("press good luck|again", "press good luck again"),
        ("fire Kirov\npress good luck|again", "wrapped"),
        ("press good luck|fire at will", "wrapped or misspelt"),
        ("press Good luck.|and so on", "wrapped or misspelt"),
        ("press Good luck.|And so on", "press Good luck. And so on"),
        ("press we are|#1", "wrapped"),
        ("fire Kirov # first|# and last", "fire Kirov # first\n# and last"),
    ],
)
def test_a_break_is_mended_only_if_there_is_one_reading(text, found):
    assert outcome(mended, text) == found


@pytest.mark.parametrize(("more", "refused"), [(0, False), (1, True)])
def test_a_line_that_is_being_mended_has_2000_characters(more, refused):
    text = "press ".ljust(2000 + more, "a") + "|and so on"
    assert (outcome(mended, text) == "long line") == refused


@pytest.mark.parametrize(
    ("text", "files", "found"),
    [
        ("Attached.", [b"%PDF"], []),
        (QUOTED, [b"%PDF"], []),
        ("Nothing is attached.", [], "no orders"),
        (QUOTED, [], "quoted"),
        ("orders\npass", [b"%PDF"], "no end"),
    ],
)
def test_a_saved_mail_needs_no_block_only_if_it_has_files(text, files, found):
    assert outcome(saved._block, message(text, *files)) == found
