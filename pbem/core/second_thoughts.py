"""Sentences that take something back: "to 0336, I mean 0337", and "at Minsk, not Kirov"."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from pbem.core.errors import Unreadable

T = TypeVar("T")

_SOFT = r"sorry|actually|oops"  # These may also begin or end a sentence that corrects nothing.
_HARD = r"no,? wait|wait,? no|i meant?|make that|(?:scratch|strike) that|or rather|correction"
_CORRECTION = rf"(?i)(?:\W*\b(?:no\W+(?={_SOFT}|{_HARD}))?(?:{_SOFT}|{_HARD})\b(?: make it\b)?)+\W*"
_CONTRAST = (
    r"(?i)(.*\w)\W+?(?:(?:but|and) )?"
    r"(?<!\bbut )(?<!\band )(?:not|no|instead of|rather than|(?:do not|don\W?t) use) (.+?)\W*"
)
_ADDS = r"(?i)\b(?:too|also|as well|again|more)\b"
_SMALL = r"(?i)\b(?:the|instead|please)\b"
_UNFINISHED = r"(?i)\b(?:at|to|on|over|with|from)$"
_EVERY = r"(?i)\b(?:all|each|every\w*)\b"
_FIX = "write only the order that you mean"


class Sort(Struct, frozen=True):
    """What a word could stand in place of. One that names no thing has no kind."""

    kind: str
    values: frozenset[object]


class SecondThoughts(Generic[T]):
    """A game gives its way to cut text into words, and to sort each."""

    def __init__(self, words: Callable[[str], list[T]], sort: Callable[[T], Sort]) -> None:
        self.words, self.sort = words, sort
        self.orders: list[str] = []  # the set's so far

    def corrected(self, text: str) -> list[T]:
        """The words, with each thing that is corrected in place of the only one of its kind."""
        head, *tails = re.split(_CORRECTION, text)
        if not tails:
            return self.words(text)
        soft = not re.search(_HARD, text.casefold())
        if soft and len(tails) == 1 and not (tails[0] and (head or self.orders)):
            return self.words(head + tails[0])
        found = self.words(head)
        for tail in tails:
            sorts, words = [*map(self.sort, found)], self.words(re.sub(_SMALL, "", tail))
            kinds = [sort.kind for sort in map(self.sort, words) if sort.kind]
            once = all(kinds.count(k) == [sort.kind for sort in sorts].count(k) == 1 for k in kinds)
            known = all(sort.kind or sort in sorts for sort in map(self.sort, words))
            if not (kinds and once and known) or re.search(_ADDS, tail):
                raise Unreadable("cannot tell what is corrected", fix=_FIX)
            new = {sort.kind: word for word in words if (sort := self.sort(word)).kind}
            found = [new.get(sort.kind, word) for word, sort in zip(found, sorts, strict=True)]
        return found

    def contrasted(self, text: str) -> tuple[str, str]:
        """The sentence without an ending that rules a thing out, and that thing's name."""
        found = re.fullmatch(_CONTRAST, text)
        name = re.sub(_SMALL, "", found[2]).strip() if found else ""
        if not (
            found
            and not re.search(_UNFINISHED, found[1])
            and len(sorts := self._sorts([name])) == 1
            and sorts[0].kind
        ):
            return text, ""
        if sorts[0].kind == "own" and re.search(_EVERY, found[1]):
            return f"{found[1]} except {name}", ""
        kinds = {sort.kind for sort in self._sorts([found[1]])}
        return (found[1], name) if sorts[0].kind in kinds else (text, "")

    def require_left_out(self, name: str, said: Iterable[str]) -> None:
        """The sentence has ordered another of the kind, and no order of the set has this one."""
        for unwanted in self._sorts([name]):
            other = any(sort.kind == unwanted.kind for sort in self._sorts([*said]))
            if not other or any(sort.values & unwanted.values for sort in self._sorts(self.orders)):
                raise Unreadable(f"cannot tell how to leave out {name[:40]!r}", fix=_FIX)

    def _sorts(self, texts: Sequence[str]) -> list[Sort]:
        sorts: list[Sort] = []
        for text in texts:
            try:
                sorts += map(self.sort, self.words(text))
            except Unreadable:
                sorts.append(Sort("", frozenset()))
        return sorts
