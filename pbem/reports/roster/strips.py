"""What a roster is made of: lines across the page, with text and boxes. Lengths are in points."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct
from reportlab.pdfbase.pdfmetrics import getFont

Font = tuple[str, float]

TITLE: Font = ("Helvetica-Bold", 15)
HEADING: Font = ("Helvetica-Bold", 11)
BOLD: Font = ("Helvetica-Bold", 8)
PLAIN: Font = ("Helvetica", 8)
SMALL: Font = ("Helvetica", 7)
MARK: Font = ("Helvetica-Bold", 7)

ENCODING = "cp1252"  # of the standard fonts

BOX = 7.5
PITCH = 9
GROUP = 5  # boxes are counted in fives
GROUP_GAP = 2.5
STAR = 9
LINE = 10
PADDING = 3


class Text(Struct, frozen=True):
    x: float
    text: str
    font: Font


class Boxes(Struct, frozen=True):
    """As much of a track as lies on one line."""

    length: int
    spent: int = 0
    nuclear: int = 0
    round: bool = False
    star: bool = False


class Strip(Struct):
    height: float
    texts: list[Text] = []
    boxes: list[tuple[float, Boxes]] = []
    above: float = 0  # space that is dropped at the top of a page
    rule: float = 0  # thickness of the line below
    struck: float = 0  # length of a line through the strip


Strips = list[Strip]


def offset(box: int) -> float:
    """Where a box starts, counting from 0."""
    return box * PITCH + box // GROUP * GROUP_GAP


def printable(text: str) -> str:
    """One line in the letters that every PDF reader has: others lose their accent or become ?."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    letters = (
        letter if letter.encode(ENCODING, "ignore") else unicodedata.normalize("NFKD", letter)[0]
        for letter in unicodedata.normalize("NFC", text.replace("\N{MINUS SIGN}", "-"))
        if letter.isprintable()
    )
    return "".join(letters).encode(ENCODING, "replace").decode(ENCODING)


def _width(text: str, font: Font) -> float:
    widths: list[int] = getFont(font[0]).widths
    return sum(map(widths.__getitem__, text.encode(ENCODING))) * font[1] / 1000


@lru_cache(maxsize=4096)
def _measured(text: str, font: Font) -> tuple[str, float]:
    text = printable(text)
    return text, _width(text, font)


def width_of(text: str, font: Font) -> float:
    return _measured(text, font)[1]


def wrap(x: float, text: str, font: Font, width: float) -> list[Text]:
    """A word that is too long for a line is broken."""
    text, needed = _measured(text, font)
    if needed <= width + 0.01:
        return [Text(x, text, font)] if text else []
    done, line = [], ""
    for word in text.split():
        if _width(longer := f"{line} {word}".lstrip(), font) <= width:
            line = longer
            continue
        done.append(line)
        line = ""
        for letter in word:
            if line and _width(line + letter, font) > width:
                done.append(line)
                line = ""
            line += letter
    return [Text(x, each, font) for each in (*done, line) if each]


def lines(cells: Sequence[list[Text]]) -> Strips:
    """Wrapped cells side by side."""
    return [Strip(LINE, [*filter(None, line)]) for line in zip_longest(*cells)] or [Strip(LINE)]


def paragraph(text: str, font: Font, width: float) -> Strips:
    return [Strip(font[1] + 2, [line]) for line in wrap(0, text, font, width)]


def ruled(strips: Strips, rule: float, above: float = 0) -> Strips:
    strips[0].above = above
    strips[-1].height += PADDING
    strips[-1].rule = rule
    return strips


def height_of(strips: Strips) -> float:
    return sum([strip.above + strip.height for strip in strips])
