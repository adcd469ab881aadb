"""What a roster is made of: lines across the page, with text and boxes. Lengths are in points."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct

from pbem.core.alphabet import printable
from pbem.reports import drawing

Font = tuple[str, float]

TITLE: Font = (drawing.BOLD, 15)
HEADING: Font = (drawing.BOLD, 10)
BOLD: Font = (drawing.BOLD, 7.5)
PLAIN: Font = (drawing.REGULAR, 7.5)
SMALL: Font = (drawing.REGULAR, 6.5)
MARK: Font = (drawing.BOLD, 6.5)

BOX = 6.5
GROUP = 5  # boxes are counted in fives
GROUP_GAP = 2
STAR = 8
LINE = 9
PADDING = 2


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
    shaded: bool = False


class Strip(Struct):
    height: float
    texts: list[Text] = []
    boxes: list[tuple[float, Boxes]] = []
    above: float = 0  # space that is dropped at the top of a page
    rule: float = 0  # thickness of the line below
    struck: float = 0  # length of a line through the strip
    uprights: Sequence[float] = ()  # lines down it, between cells to write in


Strips = list[Strip]


def offset(box: int) -> float:
    """Where a box starts, counting from 0."""
    return box * BOX + box // GROUP * GROUP_GAP


def _width(text: str, font: Font) -> float:
    widths: dict[int, float] = drawing.face(font[0]).face.charWidths
    return sum(map(widths.__getitem__, map(ord, text))) * font[1] / 1000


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
    if max(map(len, cells), default=0) < 2:
        return [Strip(LINE, [cell[0] for cell in cells if cell])]
    return [Strip(LINE, [*filter(None, line)]) for line in zip_longest(*cells)]


def paragraph(text: str, font: Font, width: float) -> Strips:
    return [Strip(font[1] + 2, [line]) for line in wrap(0, text, font, width)]


def ruled(strips: Strips, rule: float, above: float = 0) -> Strips:
    strips[0].above = above
    strips[-1].height += PADDING
    strips[-1].rule = rule
    return strips


def height_of(strips: Strips) -> float:
    return sum([strip.above + strip.height for strip in strips])
