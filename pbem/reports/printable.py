"""Text from a log can hold anything, and must not be obeyed by a terminal."""

import re

# Control characters other than the tab and the line feed, and those that reverse the text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)
