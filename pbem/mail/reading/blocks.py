"""Finding the one block of orders that a player wrote, among greetings, quotes and signatures."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.core.errors import did_you_mean
from pbem.core.orders.order_set import LONGEST_LINE, MOST_LINES, is_marker
from pbem.core.words import Words
from pbem.mail.reading.incoming import Incoming, Text, Unusable, text_of

# The first and last lines of all mail from pbem, and the first line of its sample block.
TOP = "write your reply above this line"
FOOT = "Reply key, keep it private:"
SAMPLE = "# sample: edit it, or delete this line"

NARROWEST, WIDEST = 60, 80  # where mail programs break lines
IRREVERSIBLE = ("resign", "draw", "replace", "address")

_DIVIDER = re.compile(
    r"\s*[-_]{2,}\s*(original|forwarded|urspr|weitergel|message d|mensaje orig|messaggio orig"
    r"|oorspronk|on .*wrote)",
    re.IGNORECASE,
)
_FROM = re.compile(r"\W*(from|von|de|da|van|fr[aå]n?|od|от|差出人|发件人)\W{0,3}[:\uff1a]", re.I)
_FIELD = re.compile(r"\W*\w[\w ]{0,20}\W{0,2}[:\uff1a]")
_WROTE = re.compile(r"(wrote|schrieb.*|a écrit|escribió|ha scritto|schreef.*|написал.*) ?:$")
_QUOTE_MARKS = "> |\t"


class Found(NamedTuple):
    blocks: list[list[str]]
    quoted: list[list[str]]  # blocks that are wholly or partly in a quote
    fault: Unusable | None
    wrapped: bool


def orders_in(
    mail: Incoming,
    token: str = "",
    words: Collection[str] = (),
    sample: Callable[[], Sequence[str]] = tuple,
) -> list[str]:
    """The lines between the markers. Raises `Unusable`.

    `words` can begin an order, and `sample` gives the template of the report that is answered.
    """

    def untouched(block: list[str]) -> bool:
        letters = _letters(block)
        return letters.startswith(_letters([SAMPLE])) and letters == _letters([SAMPLE, *sample()])

    found = []
    for versions in mail.parts:
        first = _search(text_of(versions[0]), token)
        if len(versions) > 1 and _needs_second_look(first):
            with suppress(Unusable):
                first = _better(first, _search(text_of(versions[-1]), token))
        found.append(first)
    if fault := next((each.fault for each in found if each.fault), None):
        raise fault
    blocks = [(b, each.wrapped) for each in found for b in each.blocks if not untouched(b)]
    if len(blocks) > 1:
        raise Unusable("two blocks", [ln for b, _ in blocks for ln in ("orders", *b, "end")])
    if blocks:
        block, wrapped = blocks[0]
        if len(block) > MOST_LINES:
            raise Unusable("too long", block, most=MOST_LINES)
        return _rejoined(block, words) if wrapped and words else block
    seen = [block for each in found for block in each.blocks + each.quoted]
    if edited := next((block for block in seen if not untouched(block)), None):
        raise Unusable("quoted", edited)
    raise Unusable("untouched" if seen else "no block", _typed(mail, token))


def _letters(lines: Sequence[str]) -> str:
    """What is left of lines however they are wrapped, spaced and quoted."""
    return re.sub(r"[\s>]", "", "".join(lines)).casefold()


def _marker(line: str, marker: str) -> bool:
    return marker in line[:LONGEST_LINE].casefold() and is_marker(line[:LONGEST_LINE], marker)


def _needs_second_look(found: Found) -> bool:
    """The HTML version is slow to read, and helps only if the plain one is empty or wrapped."""
    if not found.blocks:
        return not found.fault
    return found.wrapped and any(len(line) > NARROWEST // 2 for line in found.blocks[0])


def _better(plain: Found, html: Found) -> Found:
    if not plain.blocks:
        return html if html.blocks and not plain.quoted else plain
    same = [*map(_letters, plain.blocks)] == [*map(_letters, html.blocks)]
    unbroken = same and sum(map(bool, html.blocks[0])) <= sum(map(bool, plain.blocks[0]))
    fits = unbroken and max(map(len, html.blocks[0]), default=0) >= max(map(len, plain.blocks[0]))
    return html if fits and not plain.fault else plain


def _quotes(lines: list[str], token: str) -> list[bool]:
    """Which lines are quoted. One with no `>` runs to pbem's last line, or to the end.

    That line counts only with the seat's secret in it, which the enemy's press cannot hold.
    """
    quoted = [line.lstrip().startswith(">") for line in lines]
    writing = False
    for start, line in enumerate(lines):
        if not quoted[start] and _opens_quote(lines, start, writing):
            feet = (
                i + (token not in lines[i])
                for i in range(len(lines) - 1, start, -1)
                if token and FOOT in lines[i] and token in "".join(lines[i : i + 2])
            )
            end = next(feet, len(lines) - 1) + 1
            quoted[start:end] = [True] * (end - start)
            break
        writing = (writing or _marker(line, "orders")) and not _marker(line, "end")
    return quoted


def _opens_quote(lines: list[str], at: int, writing: bool) -> bool:
    line, below = lines[at][:300], lines[at + 1 : at + 12]
    if line.endswith(f": {TOP}"):
        return True
    if _FROM.match(line) and any(_FIELD.match(field[:300]) for field in below[:2]):
        heading = True
    else:
        heading = bool(_DIVIDER.match(line) or (not writing and _WROTE.search(line)))
    if heading and _WROTE.search(line):  # a quote with `>` ends by itself
        return not next(filter(None, below), ">").lstrip().startswith(">")
    return heading


def _search(text: Text, token: str) -> Found:
    blocks: list[list[str]] = []
    tainted: list[list[str]] = []
    block: list[str] | None = None
    own, fault = False, None
    for line, quoted in zip(text.lines, _quotes(text.lines, token), strict=True):
        bare = line.lstrip(_QUOTE_MARKS) if quoted else line
        if _marker(bare, "orders"):
            if block is not None and own:
                break
            block, own = [], not quoted
        elif _marker(bare, "end") and block is not None:
            if own and quoted:
                break
            (blocks if own else tainted).append(block)
            block = None
        elif block is not None:
            block.append(f"> {bare}" if own and quoted else bare)
        elif blocks and not quoted and _marker(bare, "end"):
            fault = Unusable("two ends", blocks[-1])
    if block is not None and own:
        fault = Unusable("no end", [line for line in block if not line.startswith(">")])
    elif block:
        tainted.append(block)
    return Found(blocks, tainted, fault, text.wrapped)


def _rejoined(block: list[str], words: Collection[str]) -> list[str]:
    """Mend broken lines: one that starts with no order word goes on a line that was full."""
    if any(len(line) > WIDEST and " " in line.strip() for line in block):
        return block
    lines: list[str] = []
    for above, line in zip(["", *block], block, strict=False):
        first = Words(line).peek()
        full = first and above and len(above) + 1 + len(line.split()[0]) > NARROWEST
        prose = full and ("#" in lines[-1] or Words(lines[-1]).peek() == "press")
        if prose and first in IRREVERSIBLE:
            raise Unusable("wrapped", [*lines, line], line=len(lines) + 1)
        # A mistyped order must be refused, not lost in the comment above it.
        order = first in words or (prose and len(first) > 4 and _nearly(first, words))
        if full and not order and line[0] not in "#>":
            lines[-1] += f" {line.strip()}"
        else:
            lines.append(line)
    return lines


def _nearly(word: str, words: Collection[str]) -> bool:
    alike = [known for known in words if known[0] == word[0] and abs(len(known) - len(word)) < 2]
    return bool(did_you_mean(word, alike))


def _typed(mail: Incoming, token: str) -> list[str]:
    lines = text_of(mail.parts[0][0]).lines if mail.parts else []
    quotes = _quotes(lines, token)
    return [line for line, quoted in zip(lines, quotes, strict=True) if line and not quoted][:40]
