"""The lines of an HTML part as its writer saw them, less what is struck through or hidden."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from enum import Flag, auto
from html.parser import HTMLParser
from typing import NamedTuple

from msgspec import Struct, field

STROKE = "\N{COMBINING LONG STROKE OVERLAY}"  # marks text that may or may not be struck through


class Look(Flag):
    """What an element hands down to all that is in it."""

    PLAIN = 0
    STRUCK = auto()
    PERHAPS_STRUCK = auto()
    HIDDEN = auto()
    QUOTED = auto()
    KEEPS_BREAKS = auto()


_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "div", "dl", "dt"),
    *("fieldset", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "table", "tr", "ul"),
}
_EMPTY = {"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_END_IS_OPTIONAL = {"dd", "dt", "li", "p", "td", "th", "tr"}
_TAGS = {
    **dict.fromkeys(("s", "strike", "del"), Look.STRUCK),
    **dict.fromkeys(("script", "style", "template", "title", "xml"), Look.HIDDEN),
    **dict.fromkeys(("pre", "textarea"), Look.KEEPS_BREAKS),
    "blockquote": Look.QUOTED,
}
_STYLES = {
    "line-through": Look.STRUCK,
    "white-space:pre": Look.KEEPS_BREAKS,
    "white-space:break-spaces": Look.KEEPS_BREAKS,
    "display:none": Look.HIDDEN,
    "mso-list:ignore": Look.HIDDEN,  # the bullet that Word writes out for other programs
}
_SIMPLE_SELECTOR = re.compile(r"[\w-]*([.#][\w-]+)?")


class Page(NamedTuple):
    lines: list[str]  # quoted ones begin with ">"
    struck: bool  # something outside the quote was struck through


class _Start(NamedTuple):
    tag: str
    attributes: dict[str, str]


class _End(NamedTuple):
    tag: str


def read_page(html: str) -> Page:
    tokens = _Tokens()
    # Closing the parser would only go over an unfinished tag again, in quadratic time.
    with suppress(AssertionError):  # its answer to an unknown `<![`
        tokens.feed(f"{html}<br>")
    layout = _Layout(_style_sheet("}".join(tokens.styles)))
    for token in tokens.found:
        if isinstance(token, _Start):
            layout.start(token)
        elif isinstance(token, _End):
            layout.end(token.tag)
        else:
            layout.write(token)
    layout.break_line()
    return Page(layout.lines, layout.struck)


class _Tokens(HTMLParser):
    """No tree is built: libxml2 would close an `<s>` at the first `<p>` inside it."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[_Start | _End | str] = []
        self.styles: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.append(_Start(tag, {name: (value or "").casefold() for name, value in attrs}))

    def handle_endtag(self, tag: str) -> None:
        self.found.append(_End(tag))

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style":
            self.styles.append(data.casefold())
        self.found.append(data)


def _styled(declarations: str) -> Look:
    look = Look.PLAIN
    for declaration, effect in _STYLES.items():
        if declaration in declarations:
            look |= effect
    return look


def _style_sheet(css: str) -> dict[str, Look]:
    """By tag, class or id. A longer selector is not worked out: its last name may be struck."""
    sheet: dict[str, Look] = defaultdict(lambda: Look.PLAIN)
    for rule in re.sub(r"(?s)/\*.*?(\*/|$)|<!--|-->", "", css).split("}"):
        *outer, selectors, declarations = ["", *rule.split("{")]
        look = _styled("".join(declarations.split())) & ~Look.HIDDEN
        for selector in map(str.strip, selectors.split(",") if look else ()):
            if _SIMPLE_SELECTOR.fullmatch(selector) and not any(outer):
                sheet[selector] |= look
            elif Look.STRUCK in look:
                last = _SIMPLE_SELECTOR.match(re.split(r"[\s>+~]", selector)[-1])
                sheet[last[0] if last else ""] |= Look.PERHAPS_STRUCK
    return dict(sheet)


class _Layout(Struct):
    sheet: dict[str, Look]
    lines: list[str] = []
    line: list[str] = []
    quoted: bool = False  # of the line being written
    struck: bool = False
    open: list[tuple[str, Look, bool]] = []  # tag, look, is a block
    counts: Counter[str] = field(default_factory=Counter)  # of the open tags
    unclosed: set[str] = set()  # struck tags that an outer end tag cut off

    @property
    def look(self) -> Look:
        return self.open[-1][1] if self.open else Look.PLAIN

    def start(self, element: _Start) -> None:
        tag, style = element.tag, "".join(element.attributes.get("style", "").split())
        last = self.open[-1][0] if self.open else ""
        if (last == tag and tag in _END_IS_OPTIONAL) or (last == "p" and tag in _BLOCKS):
            self.end(last)
        block = (tag in _BLOCKS and "display:inline" not in style) or "display:block" in style
        if block or tag == "br":
            self.break_line(even_if_empty=tag == "br")
        elif tag in ("td", "th"):
            self.write(" ")
        if tag not in _EMPTY:
            inherited = self.look & ~Look.KEEPS_BREAKS if "white-space:" in style else self.look
            self.open.append((tag, inherited | self._own_look(element, style), block))
            self.counts[tag] += 1

    def _own_look(self, element: _Start, style: str) -> Look:
        tag, attributes = element
        look = _TAGS.get(tag, Look.PLAIN) | _styled(style)
        if "border:none" in style and "border-left" not in style and "type" not in attributes:
            look &= ~Look.QUOTED  # the Indent button of Gmail and Apple Mail
        if self.sheet:
            classes = [f".{name}" for name in attributes.get("class", "").split()]
            for name in ("", *classes, f"#{attributes.get('id')}"):
                for selector in self.sheet.keys() & {name, tag + name}:
                    look |= self.sheet[selector]
        return look

    def end(self, tag: str) -> None:
        if not self.counts[tag]:
            self.unclosed.discard(tag)
            return
        while True:
            closed, look, block = self.open.pop()
            self.counts[closed] -= 1
            if block:
                self.break_line()
            if closed == tag:
                return
            if Look.STRUCK in look & ~self.look and not block:
                self.unclosed.add(closed)  # a browser opens it again

    def write(self, text: str) -> None:
        look = self.look
        if Look.HIDDEN in look:
            return
        pieces = re.split(r"\r\n?|\n", text) if Look.KEEPS_BREAKS in look else [text]
        for number, piece in enumerate(pieces):
            if number:
                self.break_line(even_if_empty=True)
            if Look.STRUCK in look:
                self.struck |= Look.QUOTED not in look
                continue
            if Look.KEEPS_BREAKS not in look:
                piece = re.sub(r"[ \t\r\n\f]+", " ", piece)
                if not self.line or self.line[-1].endswith(" "):
                    piece = piece.lstrip(" ")
            if piece:
                doubt = (Look.PERHAPS_STRUCK in look or self.unclosed) and piece.strip()
                self.line.append(STROKE + piece if doubt else piece)
                self.quoted |= Look.QUOTED in look

    def break_line(self, even_if_empty: bool = False) -> None:
        if self.line or even_if_empty:
            quoted = self.quoted if self.line else Look.QUOTED in self.look
            self.lines.append(("> " if quoted else "") + "".join(self.line))
        self.line, self.quoted = [], False
