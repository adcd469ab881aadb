"""Text as users hand it in."""

from pathlib import Path

from pbem.core.errors import Refused

LARGEST_FILE = 1_000_000

_CONTROLS = [*range(9), *range(14, 32), *range(127, 0x85), *range(0x86, 0xA0), 0x200B, 0xFEFF]
_PLAIN = dict.fromkeys(_CONTROLS) | {0xA0: " "}


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        return decoded(file.read(LARGEST_FILE + 1), str(path))


def decoded(data: bytes, name: str) -> str:
    if len(data) > LARGEST_FILE:
        raise Refused(f"{name} is larger than the limit of {LARGEST_FILE:,} bytes")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(f"{name}, line {line}: not UTF-8 text; save it as UTF-8") from error


def plain(text: str) -> str:
    """Without characters that are invisible, or that a terminal would obey."""
    return text.translate(_PLAIN)
