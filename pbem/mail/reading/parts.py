"""The text in a message's MIME parts, read within limits that no quoted report can reach."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from pbem.mail.reading.charsets import text_of
from pbem.mail.reading.markup import read_page
from pbem.mail.reading.unusable import Unusable
from pbem.referee.texts import plain

MEGABYTE = 1_000_000
LARGEST = 10 * MEGABYTE
MOST_TEXT = 2 * MEGABYTE
MOST_HTML = 600_000  # without the pictures in it
MOST_PIECES = 50_000  # lines and HTML tags
DEEPEST = 20
MOST_PARTS = 200

# Within a line: a break that the mail says is its own, but which may have been typed.
SOFT_BREAK = "\n"
NARROWEST = 60  # mail programs wrap at this width or more, unless they are set otherwise

_MOST_LINES = LARGEST // 40  # more than attachments would fill
_MOST_COMPARISONS = 2_000_000  # the parser holds each line against every boundary around it
_LONGEST_FIELD = 2000
_MOST_PARAMETERS = 15
_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,[\w+/=]+")
_META_CHARSET = re.compile(rb"<meta[^<>]{0,100}charset=[\"']?([\w-]+)", re.IGNORECASE)
_OTHER_BREAKS = re.compile(r"[\v\f\u2028\u2029]")


class Text(Struct):
    lines: list[str] = []  # quoted ones begin with ">"
    wrapped: bool = False  # a mail program may have broken long lines, and left no sign
    struck: bool = False  # something was struck through, and is left out
    cut: bool = False  # the rest is past the limits


class Attachment(NamedTuple):
    name: str
    data: bytes
    in_text: bool  # a picture that the HTML shows in its place
    lines: list[str]  # if it is text


class Body:
    """Raises `Unusable` if the message is past the limits, or damaged."""

    def __init__(self, raw: bytes) -> None:
        self._message = _parsed(raw)
        self._characters, self._html, self._pieces = MOST_TEXT, MOST_HTML, MOST_PIECES

    @cached_property
    def rich(self) -> Text:
        """The text as the writer saw it: the HTML, if there is any."""
        return self._text(self._inline("html"))

    @cached_property
    def plain(self) -> Text:
        parts = self._inline("plain")
        return self.rich if parts == self._inline("html") else self._text(parts)

    @cached_property
    def files(self) -> list[Text]:
        return [self._text([part]) for part in self._text_files]

    @property
    def _text_files(self) -> list[Message]:
        return [part for part in _shown(self._message, "html") if _is_text(part) and _name(part)]

    @cached_property
    def attachments(self) -> list[Attachment]:
        """Every part that is a file, other than a signature or a visiting card."""
        texts = dict(zip(self._text_files, self.files, strict=True))
        return [
            Attachment(
                _file_name(part),
                _data(part),
                "Content-ID" in part and _in_text(part),
                texts.get(part, Text()).lines,
            )
            for part in _shown(self._message, "html")
            if (_name(part) or not _is_text(part))
            and not part.get_content_subtype().endswith(("signature", "vcard"))
        ]

    @property
    def unread(self) -> list[str]:
        """The parts that might hold text which pbem cannot read, by name or type."""
        return [
            _name(part) or part.get_content_type()
            for part in _shown(self._message, "html")
            if not _is_text(part)
            and part.get_content_maintype() != "image"
            and not part.get_content_subtype().endswith(("signature", "vcard"))
        ]

    def _inline(self, kind: str) -> list[Message]:
        return [part for part in _shown(self._message, kind) if _is_text(part) and not _name(part)]

    def _text(self, parts: list[Message]) -> Text:
        """A picture divides a text into parts, which are joined again."""
        text = Text()
        for part in parts:
            self._add(part, text)
        text.lines = [_OTHER_BREAKS.sub(f" {SOFT_BREAK}", plain(ln)).rstrip() for ln in text.lines]
        return text

    def _add(self, part: Message, text: Text) -> None:
        data, label = part.get_payload(decode=True), _parameter(part, "charset")
        assert isinstance(data, bytes)
        if part.get_content_type() == "text/html":
            if not label and (meta := _META_CHARSET.search(data[:5000])):
                label = meta[1].decode()
            html = self._within_limits(_PICTURE.sub("", text_of(data, label)), text, self._html)
            self._html -= len(html)
            page = read_page(html)
            text.lines += page.lines
            text.struck |= page.struck
            return
        content = self._within_limits(text_of(data, label), text, MOST_TEXT, breaks="\r\n?|\n")
        lines = re.split(r"\r\n?|\n", content.rstrip("\r\n"))
        if _parameter(part, "format") == "flowed":
            lines = _unflowed(lines, delete_space=_parameter(part, "delsp") == "yes")
        else:
            text.wrapped |= not _name(part)
        text.lines += lines

    def _within_limits(self, content: str, text: Text, most: int, breaks: str = "<|\n") -> str:
        """Too much is cut off and not refused, since it may be only the quoted report."""
        most = min(most, self._characters)
        ends = [found.start() for found in islice(re.finditer(breaks, content), self._pieces + 1)]
        if len(ends) > self._pieces or len(content) > most:
            ends = [end for end in ends if end <= most]
            content, text.cut = content[: ends.pop() if ends else 0], True
        self._characters -= len(content)
        self._pieces -= len(ends)
        return content


class _ShortFields(Compat32):
    """The `email` package reads a field's parameters in quadratic time."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, ";".join(value[:_LONGEST_FIELD].split(";")[:_MOST_PARAMETERS])


def _parsed(raw: bytes) -> Message:
    """Parts are counted as the parser finds them, so no word in a text can pass for one."""
    if len(raw) > LARGEST:
        raise Unusable("too large", most=LARGEST // MEGABYTE)
    lines = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    if lines > _MOST_LINES:
        raise too_much_text()
    depths: dict[Message, int] = {}

    class Part(Message):
        def attach(self, payload: Message | str) -> None:
            assert isinstance(payload, Message)
            depth = depths[payload] = depths.get(self, 0) + 1
            if depth > DEEPEST or len(depths) > MOST_PARTS or depth * lines > _MOST_COMPARISONS:
                raise Unusable("too deep", most=DEEPEST, parts=MOST_PARTS)
            super().attach(payload)

    try:
        message = BytesParser(Part, policy=_ShortFields()).parsebytes(raw)
    except (TypeError, ValueError):  # from a boundary in a broken RFC 2231 encoding
        raise Unusable("cut short") from None
    defects = (defect for part in message.walk() for defect in part.defects)
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in defects):
        raise Unusable("cut short")
    return message


def too_much_text() -> Unusable:
    return Unusable("too much text", most=MOST_TEXT // MEGABYTE, html=MOST_HTML, pieces=MOST_PIECES)


def _shown(part: Message, kind: str) -> Iterator[Message]:
    """What a mail program that prefers this kind of text shows. A forwarded mail is not opened."""
    if not part.is_multipart() or part.get_content_maintype() == "message":
        yield part
        return
    shown = [
        list(_shown(child, kind)) for child in part.get_payload() if isinstance(child, Message)
    ]
    if part.get_content_subtype() == "alternative" and shown:
        shown = [max(reversed(shown), key=lambda version: _preference(version, kind))]
    for version in shown:
        yield from version


def _preference(version: list[Message], kind: str) -> tuple[bool, bool]:
    types = {part.get_content_type() for part in version}
    return f"text/{kind}" in types, bool(types & {"text/plain", "text/html"})


def _is_text(part: Message) -> bool:
    named = _name(part).endswith(".txt") and not part.is_multipart()
    return named or part.get_content_type() in ("text/plain", "text/html")


def _name(part: Message) -> str:
    return _parameter(part, "filename", "content-disposition") or _parameter(part, "name")


def _file_name(part: Message) -> str:
    """As its sender wrote it. One with no name is called after its type, such as `image.jpeg`."""
    with suppress(TypeError, ValueError, LookupError, HeaderParseError):
        if name := part.get_filename():
            return str(make_header(decode_header(name)))
    return part.get_content_type().replace("/", ".")


def _data(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _in_text(part: Message) -> bool:
    return part.get_content_maintype() == "image" and part.get_content_disposition() != "attachment"


def _parameter(part: Message, name: str, header: str = "content-type") -> str:
    try:
        value = part.get_param(name, "", header)
    except (TypeError, ValueError):  # a broken RFC 2231 encoding
        return ""
    return (value[2] if isinstance(value, tuple) else value).casefold()


def _unflowed(lines: list[str], delete_space: bool) -> list[str]:
    """RFC 3676, section 4: a line that ends in a space goes on in the next of its depth.

    Not every program trims a space that was typed there, so a break after a short line is marked.
    """
    paragraphs: list[list[str]] = []
    flowing_depth, length = -1, 0
    for raw in lines:
        depth = len(raw) - len(raw.lstrip(">"))
        line = raw[depth:].removeprefix(" ")
        opens = depth != flowing_depth or line == "-- "
        # No mail program breaks a line after its first short word; that space was typed.
        marker = opens and line.strip().casefold() in ("", "--", "orders", "end")
        flows = line.endswith(" ") and not marker
        if opens:
            paragraphs.append(["> "] if depth else [])
        elif length + len(line.partition(" ")[0]) <= NARROWEST and not depth:
            paragraphs[-1].append(SOFT_BREAK)
        paragraphs[-1].append(line[:-1] if flows and delete_space else line)
        flowing_depth, length = depth if flows else -1, len(line)
    return ["".join(pieces) for pieces in paragraphs]
