"""From the bytes of a mail to its characters."""

import codecs
import re
from contextlib import suppress

import webencodings

from pbem.core.errors import Refused
from pbem.referee.texts import decoded

LOST = "\N{REPLACEMENT CHARACTER}"

# Mail still uses these, though the Encoding standard has left them out.
_OLDER = ("utf-7", "utf-32", "iso2022_kr", "iso2022_jp_2", "hz", "cp437", "cp850", "cp852")
# No Western language has these runs; they are another alphabet, taken for Windows-1252.
_NOT_WESTERN = re.compile(
    r"[\xc0-\xff]{3}|\b[\xc0-\xff]{2}\b|[a-z][\xa1-\xb3\xb5\xb6\xb8-\xbf]+[a-z]"
)


def text_of(data: bytes, label: str | None) -> str:
    """Labels mean what the WHATWG Encoding standard says. What cannot be decoded becomes `LOST`."""
    label = re.sub(r"[^!-~]", "", label or "").casefold()
    encoding = _encoding(label)
    if encoding is None or encoding.name == "windows-1252":
        with suppress(UnicodeDecodeError):  # programs give this label to whatever they are handed
            return data.decode("utf-8-sig")
    if label in ("", "us-ascii", "ascii", "unknown-8bit"):
        with suppress(Refused):
            text = decoded(data, "the part")
            return _NOT_WESTERN.sub(LOST, text) if len(text) == len(data) else text
    if encoding and encoding.name == "utf-32":  # its mark begins as that of UTF-16 does
        return data.decode("utf-32", "replace")
    text, _ = webencodings.decode(data, encoding or "utf-8", "replace")
    return re.sub(r"[\ud800-\udfff]", LOST, text)  # UTF-7 can yield half a character


def _encoding(label: str) -> webencodings.Encoding | None:
    known = webencodings.lookup(label)
    if known and known.name != "replacement":
        return webencodings.lookup("gb18030") if known.name == "gbk" else known
    try:
        codec = codecs.lookup(label)
    except LookupError:
        return None
    if codec.name in _OLDER:
        return webencodings.Encoding(codec.name, codec)
    return webencodings.lookup(codec.name)
