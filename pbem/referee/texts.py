"""Text as users hand it in."""

import re
from pathlib import Path

from pbem.core.errors import Refused

LARGEST_FILE = 1_000_000

# What editors and PowerShell save. Old code pages cannot be told apart by a few words of press.
_SAVED_AS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e001f]"
)
# Emoji and some scripts are spelt with joiners, selectors and tags. After ASCII they mean nothing.
_IDLE = re.compile(r"(?<![^\x00-\x7f])[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]+")
_LOOSE_JOINER = re.compile(r"[\u200c\u200d](?![^\x00-\x7f])")


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        return decoded(file.read(LARGEST_FILE + 1), str(path))


def decoded(data: bytes, name: str, limit: int = LARGEST_FILE) -> str:
    from charset_normalizer import from_bytes  # It is slow to load, and most mail needs none.

    if len(data) > limit:
        raise Refused(f"{name} is larger than the limit of {limit:,} bytes")
    # The first encoding that fits is taken, however odd the text may look.
    fits = from_bytes(data, cp_isolation=_SAVED_AS, threshold=99, preemptive_behaviour=False)
    for encoding in _SAVED_AS:
        for fit in fits:
            if encoding in fit.could_be_from_charset and "\0" not in str(fit):
                return str(fit)
    raise Refused(f"{name} is not text that pbem can read; save it as plain text, in UTF-8")


def plain(text: str) -> str:
    """Without characters that are invisible, or that a terminal would obey."""
    text = _INVISIBLE.sub("", text.replace("\xa0", " ").replace("\x85", " "))
    return text if text.isascii() else _LOOSE_JOINER.sub("", _IDLE.sub("", text))
