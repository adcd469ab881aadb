"""Generated order sets with prose in them, sent through models of mail programs.

Each must be read exactly as written or refused, and each with a sound HTML part must be read.
The long run is `python -m tests.mail.programs [TRIALS [FIRST SEED]]`.
"""

import base64
import quopri
import random
import sys
import tempfile
import textwrap
from collections import Counter
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import NamedTuple

from pbem.core.errors import Refused
from pbem.core.orders.reader import read_orders
from pbem.mail.reading.blocks import orders_in
from pbem.mail.reading.grammar import players_grammar
from pbem.mail.reading.incoming import Incoming
from pbem.mail.reading.unusable import Unusable
from pbem.referee.decide.requests import REQUESTS
from tests.mail.support import Office, html, text

FLEET = [
    "pass",
    "mission P3 recon CM",
    "detect Kirov",
    "segment surface",
    "activate Halsy Semms Deyo",
    "move to 0336",
    "move 1135 1035 0935 0835 0735 0635 0535 0435 0436 0437 0438 0439 0440 0441 0442 0443 0444",
    "ssm Kirov with Deyo",
    "if Kirov is detected and Kirov is in range and quiet: ssm Kirov with Deyo Halsy Semms",
    "Deyo to 0336",
    "Send Halsey, Semmes and Deyo to 0339, then toward Kirov, unless the enemy is within 2 hexes",
    "The P3 flies reconnaissance over the Central Mediterranean and looks for the Kirov stack",
    "Halsey, Semmes and the destroyer Deyo move to 0339 and fire SSMs at Kirov if in range",
    "standing all ask",
    "status",
    "pause",
    "draw",
    "resign",
]
TABLE = [
    "roll 2d6 for luck",
    "pass",
    "status",
    "resign",
    "add US Kongo DD defense 5 ssm 8 ssm-range 2 boxes asw 3 ssm 2 fuel 4",
    "secert P3 flies east",
]
MISSPELT = ["cpa Kendy F14 F14 E2", "mision P3 recon CM", "mvoe to 0336", "rsign"]
WORDS = "the convoy weather is fine and I think that your fleet looks tired today we shall see"
TRAPS = (
    "pass|resign|pause|draw|end|orders|status|press on|note this|secret plans|move to 0336"
    "|detect Kirov|if quiet|stop|#1|wrote:|<b>|&amp;|--|> so|From: me|multipart/mixed|1."
)
# A label as mail gives it, the encoding that it stands for, and words that need that encoding.
CHARSETS = [
    ("utf-8", "utf-8", "Grüße Удачи 金剛 👩\u200d✈\ufe0f"),
    ("iso-8859-1", "cp1252", "Grüße you\u2019d or… “so”"),
    ("windows-1252", "cp1252", "déjà €5"),
    ("iso-8859-2", "iso8859-2", "Błyskawica żółć"),
    ("koi8-r", "koi8-r", "Удачи Киров"),
    ("iso-8859-8-i", "iso8859-8", "שלום"),
    ("windows-874", "cp874", "โชคดี"),
    ("ks_c_5601-1987", "cp949", "행운 똠"),
    ("gb2312", "gb18030", "好运 镕"),
    ("shift_jis", "cp932", "金剛 ①"),
    ("iso-2022-jp", "iso2022_jp", "金剛"),
    ("utf-16", "utf-16", "Grüße"),
    ("utf-7", "utf-7", "Grüße"),
    ("us-ascii", "utf-8", "Grüße"),
]
STRIKES = [
    "<s>{}</s>",
    "<strike><p>{}</p></strike>",
    "<del><b>{}</b></del>",
    '<span style="color:red; TEXT-DECORATION: underline line-through">{}</span>',
    '<span class="a gone">{}</span>',
]
PROGRAMS = ("wrapping", "flowed", "joined lines", "html and plain", "html alone")


class Game(NamedTuple):
    orders: list[str]
    prose: list[str]  # the words that take it
    session: object
    grammar: object
    token: str
    text: str  # of the report
    html: str


def games(office):
    """A Fleet game and a table game, each with a report to answer."""
    found = []
    for name, orders, prose, more in [
        ("med", FLEET, ["press", "#", "pass #"], {}),
        ("box", TABLE, ["press", "#", "note", "secret", "roll d6 for"], {"table": True}),
    ]:
        office.start(name, **more)
        game, report = office.game(name), office.latest["us"]
        grammar = players_grammar(game.match, "us")
        token = game.keys.code("us", 1)
        found.append(Game(orders, prose, game, grammar, token, text(report), html(report)))
    return found


def order_set(dice, game, foreign):
    def sentence():
        pools = [WORDS.split(), TRAPS.split("|"), foreign.split()]
        chosen = dice.choices(pools, [12, dice.choice([0, 1, 4]), 1], k=dice.randint(1, 30))
        return " ".join(["so", *map(dice.choice, chosen)]) + dice.choice(["", ".", "!"])

    def line():
        if (chance := dice.random()) < 0.4:
            return f"{dice.choice(game.prose)} {sentence()}"
        return dice.choice(MISSPELT if chance > 0.95 else game.orders)

    return [line() for _ in range(dice.randint(1, 6))]


def wrapped(lines, width, glue=""):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return [f"{glue}\n".join(textwrap.wrap(line, width, **options)) for line in lines]


def as_plain(dice, typed, report, program):
    """The text, and what its Content-Type adds."""
    quote, heading = report.splitlines(), ["On Sat, 2 Jan 2027 at 12:00, pbem wrote:"]
    style = dice.choice(["marked", "marked", "bare", "none"])
    if style == "marked":
        quote = [f"> {line}" for line in quote]
    elif style == "bare":
        heading = dice.choice([["-----Original Message-----"], ["From: pbem", "Sent: today"], []])
    else:
        quote = heading = []
    parameters, width = "", dice.choice([dice.randint(60, 80), dice.randint(30, 132)])
    if program == "flowed":
        delete = dice.random() < 0.5
        typed = "\n".join(wrapped(typed, width, "  " if delete else " ")).split("\n")
        typed = [f" {line}" if line.startswith((">", "From ")) else line for line in typed]
        parameters = "; format=flowed" + ("; delsp=yes" if delete else "")
    elif program == "joined lines":
        typed = ["".join(line + dice.choice(["", "\n"]) for line in typed)]
    else:
        # With no quote to show it, a width under 60 cannot be told from the writer's own breaks.
        width = width if quote else max(width, 60)
        typed = wrapped(typed, width)
        if width < 60:
            quote, heading = wrapped(quote, width), wrapped(heading, width)
    parts = [typed, [""], heading, quote] if dice.random() < 0.8 else [heading, quote, [""], typed]
    return "\n".join(line for part in parts for line in part), parameters


def as_html(dice, typed, report):
    def word(each):
        forms = ["{}"] * 8 + ["<b>{}</b>", "<i>{}</i>\u200e", '<a href="tel:1">{}</a>']
        return dice.choice(forms).format(escape(each))

    def line(each):
        words = [word(w) for w in each.split()]
        if dice.random() < 0.1:
            words.insert(dice.randint(0, len(words)), "<s>resign</s>")
        return "".join(w + dice.choice([" ", " ", "\n ", "&nbsp;"]) for w in words)

    lines = [line(each) for each in typed]
    if dice.random() < 0.3:
        lines.insert(typed.index("end"), dice.choice(STRIKES).format("resign"))
    form = dice.choice(["<div>{}</div>", "<p class=MsoNormal>{}<o:p></o:p>", "{}<br>", "<li>{}"])
    own = "<div>" + "\n".join(map(form.format, lines)) + "</div>"
    quote = dice.choice(["<blockquote type=cite>{}</blockquote>", "<hr>{}", ""]).format(report)
    style = "<style><!-- span.gone { text-decoration: line-through } --></style>"
    return style + (own + quote if dice.random() < 0.8 else quote + own)


def part(dice, kind, body, charset):
    label, encoding, _ = charset
    errors = "xmlcharrefreplace" if "html" in kind else "replace"
    data = body.replace("\n", "\r\n").encode(encoding, errors)
    if encoding != "utf-16" and dice.random() < 0.3:
        coding, data = "quoted-printable", quopri.encodestring(data)
    else:
        coding, data = "base64", base64.encodebytes(data)
    head = f"Content-Type: text/{kind}; charset={label}\nContent-Transfer-Encoding: {coding}\n\n"
    return head.encode() + data


def trial(seed, games):
    """The program, and what came of it. Raises `AssertionError` on a wrong reading."""
    dice = random.Random(seed)
    game, charset, program = dice.choice(games), dice.choice(CHARSETS), dice.choice(PROGRAMS)
    written = order_set(dice, game, charset[2])
    typed = ["Hello, here is what you wrote:", "orders", *written, "end", "Sent from my phone"]
    body, parameters = as_plain(dice, typed, game.text, program)
    raw = part(dice, f"plain{parameters}", body, charset)
    if has_html := program not in ("wrapping", "flowed"):
        rich = part(dice, "html", as_html(dice, typed, game.html), charset)
        both = b"Content-Type: multipart/alternative; boundary=B\n\n--B\n%b\n--B\n%b\n--B--\n"
        raw = rich if program == "html alone" else both % (raw, rich)
    try:
        read = orders_in(Incoming(raw), game.token, replace(game.grammar))
    except Unusable as fault:
        assert not has_html, (seed, fault.fault, written)
        return program, "refused"
    if [line.split() for line in read if line] == [line.split() for line in written]:
        return program, "as written"
    assert not has_html, (seed, read, written)
    if faulty(game.session, whole := "\n".join(read)):
        return program, "refused"
    meant = game.grammar.read("\n".join(written))  # a comment may be split where it holds a `#`
    assert game.grammar.read(whole) == meant, (seed, read, written)
    return program, "as written"


def faulty(session, text):
    """A table game's reader looks only at first words, so there the referee is asked."""
    match = session.match
    if not match.created.free:
        return read_orders(text, match.game.language, match.state, "us", 1, REQUESTS).errors
    try:
        session.check("us", text)
    except Refused:
        return True
    return False


def main(trials=10_000, first=0):
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder, (office := Office(Path(folder) / "home")).host:
        both = games(office)
        for seed in range(first, first + trials):
            try:
                outcomes[trial(seed, both)] += 1
            except AssertionError as error:
                outcomes["any", "WRONG"] += 1
                print(error)
    for (program, outcome), count in sorted(outcomes.items()):
        print(f"{program:15} {outcome:11} {count:6,}")
    return 1 if outcomes["any", "WRONG"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
