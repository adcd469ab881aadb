"""One order line, read word by word. Letter case, spacing and punctuation never matter."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import TypeVar

from pbem.core.errors import Ambiguous, Unreadable, did_you_mean

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_WORD = re.compile(r"[^\s,:;()\"'\u2018\u2019\u201c\u201d\u200b\ufeff]+")
_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")


def split(text: str) -> list[str]:
    return list(_split(text))


@lru_cache(1024)  # Each line of an order set is looked at many times.
def _split(text: str) -> tuple[str, ...]:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_DASHES)
    return tuple([w for raw in _WORD.findall(plain) if (w := raw.rstrip(".")) not in ("", "-")])


class Words:
    def __init__(self, text: str) -> None:
        self._left = list(_split(text)[::-1])

    def __len__(self) -> int:
        return len(self._left)

    def peek(self) -> str:
        return self._left[-1].casefold() if self._left else ""

    def next(self, what: str) -> str:
        """The next word as typed."""
        if not self._left:
            raise Unreadable(f"{what} is missing")
        return self._left.pop()

    def accept(self, *options: str) -> str:
        """Take the next word if it is one of these."""
        left = self._left
        return left.pop().casefold() if left and left[-1].casefold() in options else ""

    def choose(self, what: str, options: Mapping[str, T]) -> T:
        """Take one of these keywords, or a start that only one of them has."""
        word = self.next(what)
        key = word.casefold()
        if key in options:
            return options[key]
        starts = [option for option in options if len(key) > 2 and option.startswith(key)]
        if not starts:
            choices = "write one of: " + ", ".join(options)
            raise Unreadable(f"{word!r} is not {what}", fix=did_you_mean(word, options, choices))
        if any(options[start] != options[starts[0]] for start in starts):
            raise Ambiguous(f"{word!r} could be {' or '.join(starts)}", fix="write it out")
        return options[starts[0]]

    def one_of(self, what: str, options: Collection[str]) -> str:
        return self.choose(what, {option: option for option in options})

    def at_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.peek()))

    def number(self, what: str, least: int = 0) -> int:
        word = self.next(what)
        if not _NUMBER.fullmatch(word) or int(word) < least:
            raise Unreadable(f"{word!r} is not {what}", fix=f"write a whole number from {least}")
        return int(word)

    def rest(self) -> list[str]:
        """All remaining words, as typed."""
        left, self._left = self._left[::-1], []
        return left

    def restore(self, words: list[str]) -> None:
        """Put these back, to be read next."""
        self._left += words[::-1]

    def end(self) -> None:
        if self._left:
            error = Unreadable(f"cannot read {' '.join(self._left[::-1])[:80]!r}")
            self._left.pop()
            raise error
