"""The letters that every PDF and map can print: Latin, Greek and Cyrillic."""

import re
import unicodedata

# The fonts in pbem/reports/fonts hold exactly these.
_OTHER = re.compile(
    "[^\u0020-\u007e\u00a0-\u024f\u0259\u02bb\u02bc\u1e00-\u1eff"
    "\u0384-\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce"
    "\u0400-\u0486\u048a-\u0513"
    "\u2013\u2014\u2018-\u201e\u2020-\u2022\u2026\u20ac\u2116\u2212]"
)


def unprintable(name: str) -> str:
    """Why the name cannot be printed, or nothing if it can."""
    found = _OTHER.search(unicodedata.normalize("NFC", name))
    if not found:
        return ""
    return (
        f"{found[0]!r} in {name[:40]!r} cannot be printed on a roster or map;"
        " write it in Latin, Greek or Cyrillic letters"
    )


def printable(text: str) -> str:
    """The text on one line, with a question mark for each letter that cannot be printed."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    return _OTHER.sub("?", "".join(filter(str.isprintable, unicodedata.normalize("NFC", text))))
