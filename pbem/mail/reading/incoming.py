"""A raw message: who sent it, whether a machine did, and the text that it holds."""

import codecs
import re
import secrets
from collections.abc import Iterator
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.utils import getaddresses
from functools import cached_property
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml import etree

from pbem.mail.reply_keys import ReplyKey, keys_in
from pbem.referee.texts import plain

OWN_HEADER = "X-Pbem"
MEGABYTE = 1_000_000
LARGEST = 10 * MEGABYTE
MOST_TEXT = 2 * MEGABYTE
DEEPEST = 20
MOST_PARTS = 200
MOST_PIECES = 50_000  # lines and HTML tags

_LONGEST_HEAD = 200_000
_LONGEST_FIELD = 20_000
_BLANK_LINE = re.compile(rb"\n\r?\n")
_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_DAEMON = re.compile(r"(mailer-daemon|mail-daemon|postmaster)(@|$)")
_AWAY = re.compile(
    r"(auto(matic|mated)?[ -]?(reply|response)|auto:|out of (the )?office|abwesenheit"
    r"|automatische antwort|r.{1,2}ponse automatique|respuesta autom)",
    re.IGNORECASE,
)
_ROBOT_HEADERS = ("X-Autoreply", "X-Autorespond", "X-MS-Exchange-Inbox-Rules-Loop")
_LAYOUT = {"table", "tr", "td", "th", "ul", "ol", "li"}


class Unusable(Exception):
    """Why a message yields no orders: a fault named in `mail/notices.txt`."""

    def __init__(self, fault: str, lines: list[str] | None = None, **values: object) -> None:
        super().__init__(fault)
        self.fault, self.lines, self.values = fault, lines or [], values


class Text(NamedTuple):
    lines: list[str]  # quoted ones begin with ">"
    wrapped: bool = False  # a mail program may have broken long lines


class Incoming:
    def __init__(self, raw: bytes) -> None:
        self.raw = raw.lstrip(b"\r\n")
        gap = _BLANK_LINE.search(self.raw)
        self.split = gap.end() if gap else len(self.raw)
        self.head = BytesParser().parsebytes(self.raw[: min(self.split, _LONGEST_HEAD)], True)

    def field(self, name: str) -> str:
        return " ".join(str(self.head.get(name, ""))[-_LONGEST_FIELD:].split())

    @cached_property
    def sender(self) -> str:
        """Empty unless there is exactly one."""
        fields = [str(field)[:1000] for field in self.head.get_all("From", [])]
        try:
            found = [address for _, address in getaddresses(fields[:2]) if "@" in address]
        except RecursionError:
            return ""
        return found[0].casefold() if len(found) == 1 else ""

    @cached_property
    def subject(self) -> str:
        try:
            words = decode_header(self.field("Subject")[-2000:])
        except HeaderParseError:
            return self.field("Subject")
        return "".join(w if isinstance(w, str) else _decoded(w, charset) for w, charset in words)

    @cached_property
    def id(self) -> str:
        found = _ID.search(self.field("Message-ID"))
        return found[0] if found else ""

    @cached_property
    def fingerprint(self) -> str:
        """The same for every delivery of one message, whatever the servers added."""
        fields = [self.field(name) for name in ("Message-ID", "Date", "In-Reply-To", "Subject")]
        body = self.raw[self.split : LARGEST].replace(b"\r", b"").strip()
        return sha256(ascii(fields).encode() + body).hexdigest()[:32]

    @property
    def own(self) -> bool:
        return OWN_HEADER in self.head

    @property
    def bounce(self) -> bool:
        return (
            "X-Failed-Recipients" in self.head
            or "delivery-status" in self.field("Content-Type").casefold()
            or bool(_DAEMON.match(self.sender or self.field("From").casefold()))
        )

    @property
    def automatic(self) -> bool:
        return (
            self.field("Auto-Submitted").casefold().partition(";")[0].strip() not in ("", "no")
            or self.field("Return-Path") == "<>"
            or self.head.get_content_type() == "multipart/report"
            or self.field("Precedence").casefold() in ("auto_reply", "junk")
            or any(name in self.head for name in _ROBOT_HEADERS)
            or bool(_AWAY.match(self.subject))
        )

    @property
    def bulk(self) -> bool:
        """Perhaps a machine's; but some mail programs say this of every message."""
        precedence = self.field("Precedence").casefold()
        return precedence in ("bulk", "list") or "X-Auto-Response-Suppress" in self.head

    def failure(self) -> str:
        """What a bounce gives as the reason; empty if delivery is only delayed, or succeeded."""
        text = self.raw[self.split : self.split + _LONGEST_HEAD].decode("ascii", "replace")
        actions = re.findall(r"(?im)^Action: *(\w+)", text)
        if "failed" not in map(str.casefold, actions) and (
            actions or re.search(r"(?i)delay|warning", self.subject)
        ):
            return ""
        line = re.search(r"(?m)^.{0,100}\b5(\.\d\.\d{1,3}|5\d )\b.{0,150}", text)
        return " ".join(line[0].split()) if line else self.subject[:200] or "no reason given"

    def reply_keys(self) -> Iterator[ReplyKey]:
        """Those that it carries, likeliest first. The body is read only if it comes to that."""
        yield from islice(keys_in(self.field("In-Reply-To")), 5)
        yield from islice(keys_in(self.subject), 5)
        yield from list(keys_in(self.field("References")))[:-6:-1]
        for line in islice((ln for ln in self.lines() if "pbem." in ln.casefold()), 20):
            yield from islice(keys_in(line), 2)
        if self.bounce:  # it holds the returned message's headers
            yield from islice(keys_in(self.raw[:LARGEST].decode("ascii", "replace")), 5)

    def lines(self) -> Iterator[str]:
        try:
            for versions in self.parts:
                for version in versions:
                    yield from text_of(version).lines
        except Unusable:
            yield from self.raw[self.split : MOST_TEXT].decode("ascii", "replace").splitlines()

    @cached_property
    def parts(self) -> list[list[Message]]:
        """Each piece of text in its versions, plain first. Raises `Unusable`."""
        if len(self.raw) > LARGEST or self.split > _LONGEST_HEAD:
            raise Unusable("too large", most=LARGEST // MEGABYTE)
        too_deep = Unusable("too deep", most=DEEPEST, parts=MOST_PARTS)
        too_much = Unusable("too much text", most=MOST_TEXT // MEGABYTE, pieces=MOST_PIECES)
        # The parser's cost grows with depth and parts, so they are counted before it runs.
        count = self.raw.lower().count
        if count(b"\ncontent-type:") > MOST_PARTS or count(b"\n--") > 10 * MOST_PARTS:
            raise too_deep
        if count(b"multipart/") > 2 * DEEPEST:
            raise too_deep
        if max(count(b"\n"), count(b"\r")) > LARGEST // 40:  # more than attachments would fill
            raise too_much

        def texts(part: Message, depth: int, quoted: bool) -> list[list[Message]]:
            if depth > DEEPEST:
                raise too_deep
            if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in part.defects):
                raise Unusable("cut short")
            if not part.is_multipart():
                return [[part]] if _is_text(part) and not quoted else []
            quoted |= part.get_content_maintype() == "message"  # forwarded
            inner = [child for child in part.get_payload() if isinstance(child, Message)]
            found = [text for child in inner for text in texts(child, depth + 1, quoted)]
            if part.get_content_subtype() != "alternative" or not found:
                return found
            versions = [version for text in found for version in text]
            return [sorted(versions, key=lambda version: version.get_content_subtype() == "html")]

        try:
            found = texts(BytesParser().parsebytes(self.raw), 0, False)
        except RecursionError:
            raise too_deep from None
        data = b"".join(_payload(part) for text in found for part in text)
        if len(data) > MOST_TEXT or data.count(b"\n") + data.count(b"<") > MOST_PIECES:
            raise too_much
        return found


def _is_text(part: Message) -> bool:
    named = (part.get_filename() or "").casefold().endswith(".txt")
    return named or part.get_content_type() in ("text/plain", "text/html")


def _payload(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    return data


def _decoded(data: bytes, charset: str | None) -> str:
    try:
        if codecs.lookup(charset or "utf-8").name in ("punycode", "idna"):
            charset = None  # these are for domain names, and take quadratic time
        return data.decode(charset or "utf-8", "replace")
    except (LookupError, ValueError):  # a label that names no text encoding
        return data.decode("utf-8", "replace")


def text_of(part: Message) -> Text:
    data, charset = _payload(part), part.get_content_charset()
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # a file from Notepad
        charset = "utf-16"
    text = _decoded(data, None if charset == "us-ascii" else charset)
    text = text.encode("utf-8", "replace").decode()  # UTF-7 can yield half a character
    if part.get_content_subtype() == "html":
        lines, wrapped = _from_html(text), False
    elif str(part.get_param("format", "")).casefold() == "flowed":
        delete_space = str(part.get_param("delsp", "")).casefold() == "yes"
        lines, wrapped = _unflowed(text, delete_space), False
    else:
        lines, wrapped = text.splitlines(), not part.get_filename()
    return Text([plain(line).rstrip() for line in lines], wrapped)


def _unflowed(text: str, delete_space: bool) -> list[str]:
    """RFC 3676, section 4: a line that ends in a space goes on in the next of its depth."""
    paragraphs: list[list[str]] = []
    flowing_depth = -1
    for raw in text.splitlines():
        depth = len(raw) - len(raw.lstrip(">"))
        line = raw[depth:].removeprefix(" ")
        opens = depth != flowing_depth or line == "-- "
        # No mail program breaks a line after its first short word; that space was typed.
        marker = opens and line.strip().casefold() in ("", "--", "orders", "end")
        flows = line.endswith(" ") and not marker
        if opens:
            paragraphs.append(["> "] if depth else [])
        paragraphs[-1].append(line[:-1] if flows and delete_space else line)
        flowing_depth = depth if flows else -1
    return ["".join(pieces) for pieces in paragraphs]


def _from_html(html: str) -> list[str]:
    page = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8"))
    if page is None:
        return []
    mark = secrets.token_hex(8)
    for element in list(page.iter(etree.Element)):
        # Layout is dropped: a huge margin or table would become as many spaces.
        spacing = re.search(r"white-space: *[a-z-]+", element.get("style", ""))
        element.attrib.clear()
        if spacing:
            element.set("style", spacing[0])
        if element.tag == "blockquote":
            for place, sign in ((0, "+"), (len(element) + 1, "-")):
                element.insert(place, edge := etree.Element("div"))
                edge.text = mark + sign
            element[0].tail, element.text = element.text, None
        if element.tag in _LAYOUT:
            element.tag = "div"
    try:
        text = Inscriptis(page, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    except RecursionError:
        raise Unusable("too deep", most=DEEPEST, parts=MOST_PARTS) from None
    lines, depth = [], 0
    for line in text.splitlines():
        if mark in line:
            depth += line.count(f"{mark}+") - line.count(f"{mark}-")
        else:
            lines.append(f"> {line}" if depth else line)
    return lines
