"""Colours, type and plain shapes on a canvas, for every PDF and picture."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import IO, Any

from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pbem.core.alphabet import printable
from pbem.core.views import Point

Colour = tuple[float, float, float]

WHITE: Colour = (1, 1, 1)
INK: Colour = (0.11, 0.14, 0.18)
GREY: Colour = (0.38, 0.42, 0.46)
AMBER: Colour = (1, 0.82, 0.2)
NAVY: Colour = (0.09, 0.17, 0.28)
REGULAR, BOLD = "Roboto-Regular", "Roboto-Bold"

# A picture for mail is as wide as a phone, and no type in it is smaller than this.
PHONE, PHONE_TYPE = 390, 10.5
FONTS = Path(__file__).with_name("fonts")

# Mail encodes a file anyway, so ReportLab's own ASCII encoding would only add a quarter to it.
rl_config.useA85 = 0


@cache
def face(font: str) -> TTFont:
    """The font is embedded, so that no page depends on the host's or the reader's fonts."""
    loaded = TTFont(font, str(FONTS / f"{font}.ttf"))
    pdfmetrics.registerFont(loaded)
    return loaded


def page(file: IO[bytes], size: Point, title: str, compressed: bool = True) -> Canvas:
    # Naming Helvetica, the default, would have the rasteriser search all the host's fonts.
    font: Any = face(REGULAR).fontName  # the stubs take it for a number
    face(BOLD)
    canvas = Canvas(file, size, invariant=True, pageCompression=compressed, initialFontName=font)
    canvas.setTitle(printable(title))
    canvas.setAuthor("pbem")
    return canvas


def width(words: str, font: str, size: float) -> float:
    return face(font).stringWidth(printable(words), size)


def fitting(words: str, size: float, room: float) -> float:
    """That size, or a smaller one at which the words in bold are no wider than the room."""
    return min(size, room / max(1, width(words, BOLD, 1)))


def shortened(words: str, font: str, size: float, room: float) -> str:
    """As much of the words as fits in the room."""
    if width(words, font, size) <= room:
        return words
    words = words[: int(5 * room / size)]  # no letter is narrower than a fifth of its size
    while words and width(f"{words}…", font, size) > room:
        words = words[:-1]
    return f"{words}…"


def text(
    canvas: Canvas, at: Point, words: str, font: str, size: float, colour: Colour, align: float = 0
) -> None:
    """`at` is at half the height of a capital; `align` is 0 for left, 0.5 centre and 1 right."""
    if not words:
        return
    left = at[0] - align * width(words, font, size) if align else at[0]
    line = canvas.beginText(left, at[1] - 0.365 * size)
    line.setFont(font, size)
    line.textLine(printable(words))
    canvas.addLiteral(f"{_rgb(colour)} rg {line.getCode()}")


def title(canvas: Canvas, words: str, band: tuple[float, float, float, float], size: float) -> None:
    """White on a dark band, which is given as left, bottom, width and height."""
    left, bottom, wide, high = band
    canvas.setFillColorRGB(*NAVY)
    canvas.rect(*band, stroke=0, fill=1)
    words = shortened(words, BOLD, size, wide - size)
    text(canvas, (left + size / 2, bottom + high / 2), words, BOLD, size, WHITE)


def path(points: Sequence[Point]) -> str:
    """PDF operators, written directly: several times quicker than ReportLab's path objects."""
    numbers = [number for point in points for number in point]
    return ("%.1f %.1f m " + "%.1f %.1f l " * (len(points) - 1)) % tuple(numbers)


def stroke(
    canvas: Canvas, paths: str, colour: Colour, weight: float, dash: Sequence[float] = ()
) -> None:
    if paths:
        pattern = " ".join([f"{weight * length:.2f}" for length in dash])
        canvas.addLiteral(f"q {_rgb(colour)} RG {weight:.2f} w [{pattern}] 0 d {paths}S Q")


def fill(canvas: Canvas, paths: str, colour: Colour) -> None:
    if paths:
        canvas.addLiteral(f"q {_rgb(colour)} rg {paths}f* Q")


def outlined(canvas: Canvas, paths: str, colour: Colour, edge: Colour, weight: float) -> None:
    if paths:
        canvas.addLiteral(f"q {_rgb(colour)} rg {_rgb(edge)} RG {weight:.2f} w {paths}B* Q")


def shape(
    canvas: Canvas, points: Sequence[Point], colour: Colour, rim: Colour, weight: float
) -> None:
    outline = path(points) + "h "
    stroke(canvas, outline, rim, 2 * weight)
    fill(canvas, outline, colour)


def ring(at: Point, radii: Sequence[float]) -> list[Point]:
    """Points evenly spaced in angle, clockwise from the top."""
    turn = math.tau / len(radii)
    return [
        (at[0] + radius * math.sin(i * turn), at[1] + radius * math.cos(i * turn))
        for i, radius in enumerate(radii)
    ]


@cache
def _rgb(colour: Colour) -> str:
    return " ".join(f"{part:.2f}" for part in colour)
