"""Listings as lines of text, and such text as paragraphs and tables again, for HTML."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from markupsafe import Markup
from msgspec.structs import replace

from pbem.core.views import Listing

WIDEST = 84  # characters across a table in text
PHONE = 52  # characters of small type across a phone, without the gaps between columns
SHORT = 8  # a cell no longer than this is never broken

_RULE = re.compile(r" *-+(  -+)+")
_QUOTED = re.compile(r"`([^`\n]+)`")


def lines(listing: Listing) -> list[str]:
    """In columns under the header; or, with no header or no room, each row as a sentence."""
    if not listing.header:
        return [": ".join(filter(None, row)) for row in listing.rows]
    widths = _widths(listing)
    if sum(widths) + 2 * len(widths) > WIDEST:
        return [_sentence(listing.header, row) for row in listing.rows]
    rows = (listing.header, ["-" * width for width in widths], *listing.rows)
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def bands(listing: Listing) -> Iterator[Listing]:
    """The table in parts that a phone can hold, each beginning with the first column."""
    widths, start = [min(width, SHORT) for width in _widths(listing)], 1
    while start < len(widths) or start == 1:
        end = start + 1
        while end < len(widths) and widths[0] + sum(widths[start : end + 1]) <= PHONE + SHORT:
            end += 1
        header, *rows = ((*row[:1], *row[start:end]) for row in (listing.header, *listing.rows))
        yield replace(listing, header=header, rows=tuple(rows))
        start = end


def unbroken(listing: Listing) -> list[bool]:
    """Which columns are so narrow that their cells should stay on one line."""
    widths = _widths(listing)
    room = sum(width for width in widths if width <= SHORT) <= PHONE + SHORT
    return [room and width <= SHORT for width in widths]


def blocks(text: str) -> Iterator[str | Listing]:
    """The text, with each table that `lines` set in columns as a listing again."""
    for n, part in enumerate(text.strip("\n").split("\n\n")):
        rows = part.split("\n")
        rule = next((n for n, row in enumerate(rows) if n and _RULE.fullmatch(row)), 0)
        if not rule:
            yield f"\n{part}" if n else part
            continue
        starts = [dashes.start() for dashes in re.finditer("-+", rows[rule])]
        spans = [slice(*span) for span in zip_longest([0, *starts[1:]], starts[1:])]
        header, _, *cells = (tuple(row[s].strip() for s in spans) for row in rows[rule - 1 :])
        yield Listing(" ".join(rows[: rule - 1]), tuple(cells), header)


def coded(text: str) -> Markup:
    """As HTML, with what stands between backticks in bold. A text macro's words are escaped too."""
    return Markup(_QUOTED.sub(r"<b>\1</b>", html.escape(str(text))))


def _widths(listing: Listing) -> list[int]:
    columns = zip_longest(listing.header, *listing.rows, fillvalue="")
    return [max(1, *map(len, column)) for column in columns]


def _sentence(header: Sequence[str], row: Sequence[str]) -> str:
    named = zip(header[1:], row[1:], strict=False)
    if max(map(len, row[1:]), default=0) > 3 * SHORT:
        return "\n".join([row[0], *(f"{name}: {cell}" for name, cell in named if cell)])
    return f"{row[0]}: " + "; ".join(f"{name} {cell}".strip() for name, cell in named if cell)
