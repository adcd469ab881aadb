"""Lines such as `line 5: Boston holds`, each of which takes the place of an earlier line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_CORRECTION = re.compile(r"\s*line\s+([0-9]{1,4})\b[\s:,.]*([^\s:,.#].*)", re.IGNORECASE)
_DELETION = re.compile(r"(delete|drop|remove)(\s+it)?[\s.]*(#.*)?", re.IGNORECASE)


class Correction(NamedTuple):
    number: int
    text: str  # empty if the line is deleted


def correction(line: str) -> Correction | None:
    found = _CORRECTION.fullmatch(line)
    if found is None:
        return None
    return Correction(int(found[1]), "" if _DELETION.fullmatch(found[2]) else found[2])


def corrected(lines: Iterable[str], first: int = 1) -> list[str]:
    """Every line keeps its number. A correction of no line above it is left, to be refused."""
    done: list[str] = []
    for line in lines:
        if (found := correction(line)) and 0 <= found.number - first < len(done):
            done[found.number - first], line = found.text, ""
        done.append(line)
    return done
