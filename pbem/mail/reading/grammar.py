"""What reading a mail needs to know of orders. Only the real reader says what is one."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pbem.core.errors import Refused
from pbem.core.log.match import Match
from pbem.core.orders.corrections import correction
from pbem.core.orders.order_set import CONTROL_WORDS, OrderSet
from pbem.core.orders.reader import read_orders
from pbem.core.speech import one_slip_apart
from pbem.core.words import Words, split
from pbem.mail.reading.unusable import Unusable
from pbem.referee.decide.requests import REQUESTS

MOST_EFFORT = 60_000  # characters of faulty or loosely worded lines tried, for one message

_BULLET = re.compile(r"^(\s*)([*•·◦▪‣]|\d{1,2}[.)])\s+")
_LINK = re.compile(r" ?<(mailto|tel):[^<>\s]*>")  # written again after an address or a number
_NONSENSE = "zzqx"
_LEAST_EFFORT = 50  # of one try
_EXACT_IS_CHEAPER = 10  # times
_PART_OF_IF = re.compile(r"(?im)(^|;)\W*(if|else|otherwise|endif|end if)\b")
_HEX = re.compile(r"\d{4}")


def tidied(line: str) -> str:
    """Without the bullet and the links that a mail program adds."""
    return _LINK.sub("", _BULLET.sub(r"\1", line)).rstrip()


def resend_number(line: str) -> int | None:
    """The report that a line `resend N` asks for, 0 for the latest, or None for another line."""
    found = re.fullmatch(
        r"resend( report)?( [1-9][0-9]{0,6})?", " ".join(split(line.partition("#")[0])).casefold()
    )
    return int(found[2] or 0) if found else None


class _Order(NamedTuple):
    text: str
    when: tuple[object, ...]


@dataclass(frozen=True)
class Meaning:
    """What a line would do. It is false for a comment."""

    done: tuple[object, ...]
    exact: bool = field(default=True, compare=False)  # any order in it was taken word for word
    passed: tuple[str, ...] = field(default=(), compare=False)  # its words that give no order

    def __bool__(self) -> bool:
        return bool(self.done)


@dataclass
class Grammar:
    read: Callable[[str], Meaning | None]  # None: the line is faulty
    words: Collection[str]  # that orders begin with, to recognise a misspelt one
    is_unit: Callable[[str], object] = lambda word: False
    sample: Callable[[], Sequence[str]] = tuple  # of the report that is answered
    # Only where `read` goes by the first word alone, as at a table: whether prose follows it.
    opens_prose: Callable[[str], bool] | None = None
    spelled: Callable[[str], str] = str  # an order, with its names as the game spells them
    meanings: dict[str, Meaning | None] = field(default_factory=dict, init=False)
    effort: int = field(default=0, init=False)

    def meaning(self, line: str) -> Meaning | None:
        """Raises `Unusable` once too much has been tried, so each message needs a new grammar."""
        if line not in self.meanings:
            if self.effort > MOST_EFFORT:
                raise Unusable("too many breaks")
            meaning = self.meanings[line] = self.read(tidied(line))
            effort = max(len(line), _LEAST_EFFORT)
            exact = meaning is not None and meaning.exact
            self.effort += effort // _EXACT_IS_CHEAPER if exact else effort
            if _PART_OF_IF.search(line):  # it was read in several settings
                self.effort += 3 * effort
        return self.meanings[line]

    def agree(self, text: str, other: str) -> bool:
        """Both would do the same, although one may say `Baltimore` and the other `Baltm`."""

        def deeds(meaning: Meaning | None) -> list[object]:
            return [
                each._replace(text=self.spelled(each.text)) if isinstance(each, _Order) else each
                for each in (meaning.done if meaning else ())
            ]

        first, second = self.meaning(text), self.meaning(other)
        return first == second or (bool(first) and deeds(first) == deeds(second))

    def takes_prose(self, line: str) -> bool:
        """Any words at all may follow, as in press or a comment."""
        if self.opens_prose:
            return self.meaning(line) is not None and (
                "#" in line or self.opens_prose(tidied(line))
            )
        return None not in (self.meaning(line), self.meaning(f"{line} {_NONSENSE} {_NONSENSE}"))

    def is_exact(self, line: str) -> bool:
        meaning = self.meaning(line)
        return meaning is not None and meaning.exact

    def opens_with_order_word(self, line: str) -> bool:
        return Words(tidied(line)).peek() in self.words

    def speaks_of_the_game(self, line: str) -> bool:
        return any(map(self._weight, split(line)))

    def resembles_order(self, line: str) -> bool:
        """A faulty line that was probably meant as an order, and so must not pass for prose."""
        first, *rest = words = split(tidied(line)) or [""]
        if self.opens_with_order_word(line):
            return True
        slips = (word for word in self.words if one_slip_apart(word, first.casefold()))
        if any(self.meaning(" ".join([word, *rest])) for word in slips):
            return True
        return sum(map(self._weight, words)) >= max(2, len(words) / 2)

    def _weight(self, word: str) -> int:
        """How strongly a word speaks of the game."""
        if _HEX.fullmatch(word):
            return 2
        code = len(word) > 1 and (word.isupper() or any(map(str.isdigit, word)))
        return 1 if code or word.casefold() in self.words or self.is_unit(word.casefold()) else 0

    @cached_property
    def sample_lines(self) -> Sequence[str]:
        return self.sample()


def players_grammar(
    match: Match[Any], side: str, sample: Callable[[], Sequence[str]] = tuple
) -> Grammar:
    language, state = match.game.language, match.state

    def read(line: str) -> Meaning | None:
        """A line of an `if` is legal only among the others, so it is tried with them too."""
        if found := correction(line):
            new = None if correction(found.text) else read(found.text)
            return None if new is None else Meaning((found.number, *new.done), new.exact)
        settings = ["{}"]
        if _PART_OF_IF.search(line):
            settings += ["{}\nendif", "if quiet\n{}\nendif", "if quiet\n{}"]
        for setting in settings:
            try:
                orders = read_orders(
                    setting.format(line), language, state, side, match.turn, REQUESTS
                )
            except Refused:
                return None
            if not orders.errors:
                typed = split(line.partition("#")[0])
                exact = all(split(each.text) == typed for each in orders.lines)
                passed = (words for each in orders.paraphrases.values() for words in each.passed)
                return Meaning(_done(orders) or tuple(typed), exact, tuple(passed))
        return None

    def opens_prose(line: str) -> bool:
        word = language.verb_of(found.text if (found := correction(line)) else line)
        verb = language.verbs.get(language.aliases.get(word, word))
        return verb is None or any("TEXT" in form for form in verb.forms)

    # Only pbem writes a `file` line, so "fine" and "five" are no slips for it.
    words = {*language.verbs, *language.aliases, *CONTROL_WORDS, *REQUESTS} - {"file"}
    return Grammar(
        read,
        words,
        lambda word: language.named(state, word),
        sample,
        opens_prose if language.free else None,
        lambda order: language.talk(state, side).tidy(order).casefold(),
    )


def _done(orders: OrderSet) -> tuple[object, ...]:
    """All that the orders do, without their line numbers."""
    lines = [_Order(line.text, (line.turn, line.guards, line.repeat)) for line in orders.lines]
    requests = [(request.word, request.text) for request in orders.requests]
    return (*lines, *orders.standing, *orders.withdrawn, *requests)


def controls_grammar(words: Collection[str]) -> Grammar:
    """The host's controls cannot be read without being carried out, so the first word decides."""

    def read(line: str) -> Meaning | None:
        typed = split(line.partition("#")[0])
        return Meaning(tuple(typed)) if not typed or typed[0].casefold() in words else None

    return Grammar(read, words, opens_prose=lambda line: "because" in line.casefold())
