"""A raw message: who sent it and when, whether a machine did, and the text that it holds."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.parser import BytesParser
from email.utils import parsedate_to_datetime
from functools import cached_property
from hashlib import sha256
from itertools import islice

from pbem.mail.reading.charsets import text_of
from pbem.mail.reading.parts import LARGEST, MEGABYTE, MOST_TEXT, SOFT_BREAK, Body
from pbem.mail.reading.unusable import Unusable
from pbem.mail.reply_keys import ReplyKey, keys_in

OWN_HEADER = "X-Pbem"

_LONGEST_HEAD = 200_000
_LONGEST_FIELD = 20_000
_BLANK_LINE = re.compile(rb"\n\r?\n")
_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_DAEMON = re.compile(r"\W*(mailer-daemon|mail-daemon|postmaster)(@|\W*$)|.*<>$")
_AWAY = re.compile(
    r"(auto(matic|mated)?[ -]?(reply|response)|auto:|out of (the )?office|abwesenheit"
    r"|automatische antwort|r.{1,2}ponse automatique|respuesta autom)",
    re.IGNORECASE,
)
_ROBOT_HEADERS = ("X-Autoreply", "X-Autorespond")
_NAME_OR_COMMENT = re.compile(r'"(\\.|[^"\\])*"|\((\\.|[^()\\])*\)|=\?[^?\s]+\?\w\?[^?\s]*\?=')
_DEEPEST_COMMENT = 3
_ADDRESS = re.compile(r'(?<![^\s<>,;:"])[^\s<>,;:"@]+@[^\s<>,;:"]+')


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
        fields = self.head.get_all("From", [])
        return _address_in(str(fields[0])[:1000]) if len(fields) == 1 else ""

    @cached_property
    def date(self) -> datetime | None:
        """When it was written, by its sender's clock."""
        return _time_in(self.field("Date"))

    @property
    def arrived(self) -> datetime | None:
        """When its reader's own server took it. That one writes the first line `Received`."""
        return _time_in(self.field("Received").rpartition(";")[2])

    @cached_property
    def subject(self) -> str:
        try:
            words = decode_header(self.field("Subject")[-2000:])
        except HeaderParseError:
            return self.field("Subject")
        return "".join(w if isinstance(w, str) else text_of(w, charset) for w, charset in words)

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
            or bool(_DAEMON.match(self.sender or self.field("From")[:1000].casefold()))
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
        yield from islice(dict.fromkeys(keys_in(self.text)), 40)
        if self.bounce:  # it holds the returned message's headers
            yield from islice(keys_in(self.raw[:LARGEST].decode("ascii", "replace")), 5)

    @cached_property
    def text(self) -> str:
        """All that can be read of it, with the quote, to look for keys and seals in.

        The files in pbem's own mail are left out, since a player may have written them.
        """
        try:
            texts = [self.body.rich, self.body.plain, *(() if self.own else self.body.files)]
        except Unusable:
            return self.raw[self.split : MOST_TEXT].decode("ascii", "replace")
        return "\n".join(line.replace(SOFT_BREAK, "") for text in texts for line in text.lines)

    @cached_property
    def body(self) -> Body:
        """Raises `Unusable`."""
        if self.split > _LONGEST_HEAD:
            raise Unusable("too large", most=LARGEST // MEGABYTE)
        return Body(self.raw)


def _time_in(text: str) -> datetime | None:
    try:
        time = parsedate_to_datetime(text[:200])
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _address_in(field: str) -> str:
    """The one address in a `From` line, however loosely the name beside it is written."""
    for _ in range(_DEEPEST_COMMENT):
        field = _NAME_OR_COMMENT.sub(" ", field)
    name, bracket, rest = field.partition("<")
    if bracket and re.search(r"@\S*\s*,", name):  # a list of senders
        return ""
    found = _ADDRESS.findall(rest if bracket else name)
    return found[0].casefold() if len(found) == 1 else ""
