"""Mending lines that a mail program broke, where only one reading is possible.

A program breaks a line only when the next word will not fit. Every other break was typed.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from msgspec import Struct

from pbem.core.orders.limits import LONGEST_LINE
from pbem.core.words import split
from pbem.mail.reading.grammar import Grammar, tidied
from pbem.mail.reading.parts import NARROWEST, SOFT_BREAK, Text
from pbem.mail.reading.quotes import FOOT, letters
from pbem.mail.reading.unusable import Unusable

LEAST_WIDTH, MOST_WIDTH = 30, 132  # that a program can be set to; these are Outlook's bounds

_SLACK = 10  # some programs leave a line whole that is a little over their width
_LONGEST_FAULTY = 2  # pieces of a broken order that may pass before it is legal again
_CONTEXT = 5  # lines above that an order may refer to
# No sentence ends with these words, so the line that does was broken, however short it is.
_DANGLING = re.compile(
    r"(,|\b(to|will|shall|would|should|could|might|must|can|may|then|and|or|but|not|never|just"
    r"|I|we|a|an|the|my|your|of|please)|['\u2019](ll|d|t))$",
    re.IGNORECASE,
)
# A condition in the last clause may go on, unless it ends as only a whole one can.
_CONDITION = re.compile(r"\b(if|unless)\b(?!.*\b(in range|within [0-9])$)[^,]*$", re.IGNORECASE)
# An order that ends so may lead up to the next line, although it can be read alone.
_LINKING = re.compile(
    r"([-:(&+>/]|\b(with|by|at|on|in|from|for|if|unless|while|after|before|when|as|so|plus|also"
    r"|except|else|otherwise|toward|towards|near|both|all|(?<!half )(?<![0-9] )each))$",
    re.IGNORECASE,
)


def least_width(block: list[str], text: Text) -> int | None:
    """The narrowest at which this block may have been wrapped, or None if it was not."""
    longest = _longest(block)
    if not text.wrapped or longest > MOST_WIDTH:
        return None
    whole = _longest(text.lines)
    if whole < NARROWEST and letters([FOOT]) in letters(text.lines):  # the quote was rewrapped
        return max(LEAST_WIDTH, whole)
    return max(NARROWEST, longest - _SLACK)


def _longest(lines: Sequence[str]) -> int:
    """A word that is too long for any line stands on one alone, and so shows nothing."""
    return max((len(line) for line in lines if " " in line.strip("> ")), default=0)


def runs(block: list[str], width: int | None) -> list[list[str]]:
    """The pieces of the block, in runs that may each have been one line.

    A piece that another follows ends with the space between them.
    """
    found: list[list[str]] = []
    for above, line in pairwise(["", *block]):
        if width and _may_go_on(above, line, width):
            found[-1][-1] += " "
        else:
            found.append([])
        found[-1] += line.split(SOFT_BREAK)
    return found


def _may_go_on(above: str, line: str, width: int) -> bool:
    if not (above and line) or _indent(line) > _indent(above) + 2:
        return False
    unbroken = f"{above} {line.split()[0]}"
    wide = sum(east_asian_width(letter) in "WF" for letter in unbroken[:MOST_WIDTH])
    return len(unbroken) + wide > (LEAST_WIDTH if _DANGLING.search(above[-20:]) else width)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class _Doubt(Struct):
    fault: str
    line: int  # the lower of the two
    apart: list[str]
    together: str


class Mender(Struct):
    grammar: Grammar
    lines: list[str] = []
    doubts: list[_Doubt] = []

    def mend(self, run: list[str]) -> None:
        """Add the one reading of these pieces to `lines`. Where there are two, they stay apart."""
        start = 0
        while start < len(run):
            end = self._end_of_line(run, start)
            self.lines.append(joined(run[start:end]))
            start = end

    def finished(self) -> list[str]:
        """The lines. Raises `Unusable`, with them all, if a break could be read in two ways."""
        lines = [tidied(line) for line in self.lines]
        if not self.doubts:
            return lines
        first, doubted = self.doubts[0], [doubt.line for doubt in self.doubts]
        values = {"line": first.line, "apart": first.apart, "together": first.together}
        raise Unusable(first.fault, lines, doubted=doubted, **values)

    def _end_of_line(self, run: list[str], start: int) -> int:
        if start == len(run) - 1:
            return len(run)
        if self.grammar.opens_prose:
            return self._before_next_order(run, start)
        legal = list(self._legal_ends(run, start))
        if legal and self.grammar.takes_prose(joined(run[start : legal[-1]])):
            doubts = len(self.doubts)
            legal[-1] = self._end_of_prose(run, start, legal[-1])
            if self.doubts[doubts:]:
                return legal[-1]
        ends = [end for end in legal if end == len(run) or self._begins_line(run, end)]
        for end in ends[1:]:
            apart = f"{joined(run[start : ends[0]])}\n{tidied(joined(run[ends[0] : end]))}"
            if not self.grammar.agree(apart, joined(run[start:end])):
                return self._doubt(run, start, ends[0], "wrapped")
        return ends[0] if ends else max(legal, default=start + 1)

    def _before_next_order(self, run: list[str], start: int) -> int:
        """A reader that goes by the first word finds any joined line legal, so none is tried."""
        for end in range(start + 1, len(run)):
            self._require_short(line := joined(run[start:end]))
            if self.grammar.takes_prose(line):
                return self._end_of_prose(run, start, end)
            if self._begins_line(run, end):
                return end
        return len(run)

    def _legal_ends(self, run: list[str], start: int) -> Iterator[int]:
        """Where a line that begins here could end, up to the first place where prose follows."""
        last = start
        for end in range(start + 1, len(run) + 1):
            if end > last + _LONGEST_FAULTY + 1:
                return
            line = joined(run[start:end])
            self._require_short(line)
            whole = end - 1 > start and (last == end - 1 or self._sounds_whole(run[end - 2]))
            if whole and self._two_orders(run[start : end - 1], run[end - 1]):
                return
            if self.grammar.meaning(line) is not None:
                yield (last := end)
                if self.grammar.takes_prose(line):
                    return

    def _sounds_whole(self, piece: str) -> bool:
        """A faulty line that ends in a name or a hex must not be mended with the next order."""
        word = (split(tidied(piece)) or [""])[-1].casefold()
        return word.isdigit() or bool(self.grammar.is_unit(word))

    def _two_orders(self, pieces: list[str], piece: str) -> bool:
        """Table talk lets almost any two orders run together, which is no reason to doubt them.

        Both must be in order words, or the second must open as a new sentence does, or its order
        word must be of no use to the first.
        """
        grammar, above, below = self.grammar, joined(pieces), piece.rstrip()
        worded = grammar.opens_with_order_word
        apart = worded(below) if worded(above) else self._is_new_sentence(above, below)
        return (
            (apart or (worded(below) and self._is_only_lost(above, below)))
            and not _LINKING.search(above[-20:])
            and not _DANGLING.search(above[-20:])
            and grammar.meaning(below) is not None
            and not grammar.is_exact(joined([*pieces, piece]))
        )

    def _is_new_sentence(self, above: str, below: str) -> bool:
        """It opens with a capital or a unit, is no bare verb, and ends no condition above."""
        first, *rest = split(tidied(below)) or [""]
        names = (first, "".join([first, *rest[:1]]))
        opens = first[:1].isupper() or any(self.grammar.is_unit(n.casefold()) for n in names)
        verb = any(map(self.grammar.opens_with_order_word, (first, first.removesuffix("s"))))
        return opens and not verb and not _CONDITION.search(above)

    def _is_only_lost(self, above: str, below: str) -> bool:
        """Joined to a whole order, its first word would be passed over. A remark may go on so."""
        first, meaning = split(tidied(below))[0], self.grammar.meaning
        if first == "standing":  # No sentence has the exact words of a standing order.
            return True
        alone, both = meaning(above), meaning(f"{above} {below}")
        if not (alone and both and first.islower()):
            return False
        ends = not any(above.endswith(words) for words in alone.passed)
        return ends and any(
            split(words)[:1] == [first] for words in both.passed[len(alone.passed) :]
        )

    def _begins_line(self, run: list[str], at: int) -> bool:
        if not re.search(r"[\w#]", tidied(run[at])):
            return False
        if not self.grammar.speaks_of_the_game(run[at]):
            self._require_short(run[at])
            return self.grammar.meaning(run[at].rstrip()) is not None
        return any(self._legal_ends(run, at))

    def _end_of_prose(self, run: list[str], start: int, end: int) -> int:
        for at in range(end, len(run)):
            above, piece = joined(run[start:at]), run[at].strip()
            self._require_short(above)
            if piece.startswith("#"):  # a comment either way, unless the prose would keep it
                if self.grammar.meaning(above) == self.grammar.meaning(f"{above} {piece}"):
                    return at
                return self._doubt(run, start, at, "wrapped")
            if "#" in above and (known := self._sample_comment(above, piece)) is not None:
                if known:
                    return at
            elif self._begins_line(run, at) or self._follows_on(run[start], piece):
                return self._doubt(run, start, at, "wrapped")
            elif self.grammar.resembles_order(piece) or _after_full_stop(above, piece):
                return self._doubt(run, start, at, "wrapped or misspelt")
        return len(run)

    def _follows_on(self, prose: str, piece: str) -> bool:
        """Whether it is an order when read after those above, as `then fire at it` may be."""
        above = (tidied(line.partition("#")[0]) for line in [*self.lines[-_CONTEXT:], prose])
        orders = [line for line in above if line and not self.grammar.takes_prose(line)]
        if not orders:
            return False
        before = "\n".join(orders)[-LONGEST_LINE:]
        meaning = self.grammar.meaning
        return meaning(f"{before}\n{piece}") not in (None, meaning(before))

    def _sample_comment(self, above: str, piece: str) -> bool | None:
        """Whether a comment that pbem wrote ends here; None if it is the player's own."""
        comment = letters([above.rpartition("#")[2]])
        known = [letters([line.rpartition("#")[2]]) for line in self.grammar.sample_lines]
        if any(each.startswith(comment + letters([piece])) for each in known):
            return False
        return True if comment and comment in known else None

    def _require_short(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise Unusable("long line", self.lines, line=len(self.lines) + 1, most=LONGEST_LINE)

    def _doubt(self, run: list[str], start: int, at: int, fault: str) -> int:
        """Note that the line which begins at `start` may end at `at`, or go on. Gives `at`."""
        apart = [joined(run[start:at]).strip(), run[at].strip()]
        together = joined(run[start : at + 1]).strip()
        self.doubts.append(_Doubt(fault, len(self.lines) + 2, apart, together))
        return at


def joined(pieces: list[str]) -> str:
    return "".join([pieces[0], *(piece.lstrip() for piece in pieces[1:])]).rstrip()


def _after_full_stop(above: str, piece: str) -> bool:
    """One who writes sentences with capitals does not go on from a full stop without one."""
    return bool(re.search(r"[A-Z].*\w{3}[.!?]$", above[-200:])) and piece[:1].islower()
