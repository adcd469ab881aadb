"""Telling what a player wrote from what the mail program quoted."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbem.core.orders.text import is_marker
from pbem.mail.reading.markup import STROKE

# The first and last lines of all mail from pbem.
TOP = "write your reply above this line"
FOOT = "Reply key, keep it private:"

_DIVIDER = re.compile(
    r"\s*[-_]{2,}\s*(original|forwarded|urspr|weitergel|message d|mensaje orig|messaggio orig"
    r"|oorspronk|on .*wrote)",
    re.IGNORECASE,
)
_FROM = re.compile(r"\W*(from|von|de|da|van|fr[aå]n?|od|от|差出人|发件人)\W{0,3}[:\uff1a]", re.I)
_FIELD = re.compile(r"\W*\w[\w ]{0,20}\W{0,2}[:\uff1a]")
_WROTE = re.compile(r"wrote ?:$|a écrit ?:$|escribió:$|ha scritto:$|schrieb|schreef|написал")
_TO_THE_READER = re.compile(r"\b(you|I|we) (\w+ )?wrote", re.IGNORECASE)
# A mail program gives an address, a time, a date or a bare name.
_ATTRIBUTION = re.compile(r"@|\d:\d\d|\b20\d\d\b.*,|^\W*(On|Am|Le|El|Il|Op) |^(\S+ ){0,2}\S+$")
_CLOSING = re.compile(r"^--$|^Sent from my |^On .*\d:\d\d|wrote:$")
_LONGEST_HEADING = 300
_LONGEST_MARKER = 20  # with its punctuation


def letters(lines: Sequence[str]) -> str:
    """What is left of lines however they are wrapped, spaced and quoted."""
    return re.sub(r"[\s>]", "", "".join(lines)).casefold()


def marks(line: str, marker: str) -> bool:
    """Whether this is the `orders` or the `end` line, perhaps in bold or italics."""
    line = line.partition("#")[0].strip(f"*_ \t{STROKE}")
    return len(line) <= _LONGEST_MARKER and marker in line.casefold() and is_marker(line, marker)


def quoted_lines(lines: list[str], token: str) -> list[bool]:
    """Which lines are quoted. A quote with no `>` runs to pbem's last line, or to the end."""
    quoted = [line.lstrip().startswith(">") for line in lines]
    writing = False
    for start, line in enumerate(lines):
        if not quoted[start] and _opens_quote(lines, start, writing):
            end = _end_of_quote(lines, start, token)
            quoted[start:end] = [True] * (end - start)
            break
        if not quoted[start]:
            writing = not marks(line, "end") if writing else marks(line, "orders")
    return quoted


def above_signature(own: Sequence[str]) -> list[str]:
    """A player's own lines, up to a signature or the line that introduces the quote."""
    return list(takewhile(lambda line: not _CLOSING.search(line[:_LONGEST_HEADING].strip()), own))


def _end_of_quote(lines: list[str], start: int, token: str) -> int:
    """The last line counts only with the seat's secret in it, which no enemy's press can hold."""
    foot = letters([FOOT])
    for end in range(len(lines), start, -1):
        if token and token in lines[end - 1] and foot in letters(lines[max(end - 3, 0) : end]):
            return end
    return len(lines)


def _opens_quote(lines: list[str], at: int, writing: bool) -> bool:
    line, below = lines[at][:_LONGEST_HEADING].replace("\n", ""), lines[at + 1 : at + 12]
    if ": write" in line and f": {TOP}" in " ".join([line, *below[:1]]):
        return True
    if _FROM.match(line) and any(_FIELD.match(field[:_LONGEST_HEADING]) for field in below[:2]):
        return True
    if _DIVIDER.match(line):
        return True
    if writing or not line.endswith(":") or not _WROTE.search(line):
        return False
    marked = next(filter(None, below), ">").lstrip().startswith(">")  # such a quote ends by itself
    return not marked and bool(_ATTRIBUTION.search(line)) and not _TO_THE_READER.search(line)
