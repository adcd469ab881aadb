"""Reading an order set: each line is cut into orders, and the conditions that they are under."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import (
    MOST_ERRORS,
    Ambiguous,
    Illegal,
    NoGround,
    OrderError,
    OrdersRefused,
    Unreadable,
    did_you_mean,
)
from pbem.core.language import Language
from pbem.core.lines import Guard
from pbem.core.orders import limits
from pbem.core.orders.draft import Draft
from pbem.core.orders.ifs import Ifs
from pbem.core.orders.limits import LONGEST_LINE, MOST_LINES
from pbem.core.orders.order_set import CONTROL_WORDS, OrderSet, RequestLine
from pbem.core.orders.text import REQUEST_COMMENT, check_free_text, first_word, numbered
from pbem.core.speech import without_remarks
from pbem.core.talk import Said
from pbem.core.words import Words, split

_INLINE_IF = re.compile(r"(.*?)(?::|\bthen\b)(.*)", re.IGNORECASE)
_LAST_IF = re.compile(r"(.+?)[\s,(](?:only\s)?(if|unless)\s(.+)", re.IGNORECASE)
_TWO_CASES = re.compile(r"\b(or|else|otherwise)\b", re.IGNORECASE)  # Which one is the `if` for?
_OTHERWISE = re.compile(
    r"(?<!\bor)(?<!thing)(?<!one)(?<!body)[\s,]+(?:else|otherwise)\b[\s,:]*", re.IGNORECASE
)
_BOTH_CASES = re.compile(r"(?:else|otherwise)\b.*,\s*(?:and|then)\b", re.IGNORECASE)
_PAUSE = re.compile(r"\b(?:and|then)[\s,]*$", re.IGNORECASE)
_LINK = re.compile(r"^(?:\s*(?:[,:)]|and\b|then\b))+\s*", re.IGNORECASE)
_COMMA = re.compile(r"\s*(?:[,)]|and\b)", re.IGNORECASE)
_NUMBERED = re.compile(r"([^#]*?)((?<![\w/-])[\w/-]+|(?<=[,&])) ?#([1-9][0-9]?)\b")
_BULLET = re.compile(r"(?:[-*\u2022\u2013]|\(?[0-9]{1,2}[.)])\s+")
_SENTENCE_END = re.compile(
    r";|(?<=\w\w)(?<!\bvs)[.!]\s+(?=[A-Z]|(?:i|we|the|my)\b)|[.!]\s+(?=[Ii]f\s)"
)
_BARE = ("else", "endif", "pass", "stop", "next turn")  # These hold no remark to look for.
_EXACT = ("standing", "stop", "withdraw", "turn", "next", "endif")  # Every word of these counts.


def read_orders(
    text: str, language: Language, state: Any, side: str, turn: int, requests: Collection[str] = ()
) -> OrderSet:
    """Read every line, gathering the errors that need no look at the position."""
    reader = _Reader(language, state, side, turn, requests)
    orders, lines = reader.draft.orders, dict(numbered(text))
    check_free_text(text, lines.values(), lambda word: bool(language.free) or word in requests)
    most = limits.MOST_AT_A_TABLE if language.free else MOST_LINES
    for number, line in lines.items():
        unsure = reader.draft.unsure and bool(orders.errors)
        try:
            reader.read_line(number, line)
        except OrderError as error:
            follows = unsure and isinstance(error, NoGround)  # It may rest on an unread line.
            (orders.suspects if follows else orders.errors).append(error.at(number, line))
        limits.require(len(orders.lines), most, "orders", "send fewer")
        limits.require(len(orders.standing), limits.MOST_STANDING, "standing orders", "give fewer")
        if len(orders.errors) + len(orders.suspects) > MOST_ERRORS:
            raise OrdersRefused(orders.errors, orders.suspects)
    return reader.draft.finished(lines)


def reads_as_order(text: str, language: Language, state: Any, side: str) -> bool:
    """Whether this line by itself gives an order, in the order words or in table talk."""
    trial = _Reader(language, state, side, 0, ())
    with suppress(OrderError):
        trial.read_line(0, text.strip()[:LONGEST_LINE])
    return trial.draft.orders.changes_plan


class _Reader(Struct, dict=True):
    language: Language
    state: Any
    side: str
    now: int
    requests: Collection[str]
    latest: tuple[str, Any] | None = None

    def __post_init__(self) -> None:
        self.talk = self.language.talk(self.state, self.side)
        self.ifs = Ifs(self.language, self.state, self.side, self.talk)
        self.draft = Draft(self.language, self.state, self.side, self.now, self.talk, self.ifs)

    def read_line(self, number: int, line: str) -> None:
        bullet = _BULLET.match(line)
        if bullet and not (self.language.free or self.talk.claims(line)):
            line = line[bullet.end() :]
        for order in self._orders_in(line):
            self.read(number, order)

    def _orders_in(self, line: str) -> list[str]:
        """A semicolon before an order word starts another order, except in a request's text."""
        if ";" not in line:
            return [line.strip()]
        orders: list[list[str]] = []
        verbatim = False
        for part in line.split(";"):
            if not orders or (not verbatim and self._is_order(part)):
                orders.append([])
                verbatim = first_word(part)[0] in self.requests
            orders[-1].append(part)
            verbatim |= "#" in part
        return [";".join(parts).strip() for parts in orders]

    def _is_order(self, text: str) -> bool:
        verb = self.language.verb_of(text)
        return verb in self.language.verbs or verb in CONTROL_WORDS or verb in self.requests

    def read(self, number: int, typed: str) -> None:
        text = typed.partition("#")[0].strip()
        if not Words(text):
            return
        if text.startswith(">"):
            raise Unreadable("quoted text is never carried out", fix="remove the `>`")
        word, _ = first_word(text)
        if word in self.requests and not self.talk.claims(text):
            self.ifs.require_outside(word)
            self._request(number, word, typed)
        elif self.language.free and word != "withdraw":
            self.draft.orders.lines = self.language.free(self.draft.orders.lines, number, typed)
        else:
            self._sentences(number, self._without_comment(typed))

    def _without_comment(self, typed: str) -> str:
        """A `#` starts a comment, unless it numbers a unit, as in `F-14 #1 and #2`."""
        text, name = "", ""
        while "#" in typed and len(text) <= limits.LONGEST_ORDER:
            if not (found := _NUMBERED.match(typed)):
                break
            before, word, number = found.groups()
            if not word or word.casefold() == "and":
                before += f"{word} "
            else:
                name = word
            if not (spelling := name and self.talk.unit_numbered(name, number)):
                break
            text, typed = text + before + spelling, typed[found.end() :]
        return (text + typed.partition("#")[0]).strip()

    def _sentences(self, number: int, text: str) -> None:
        """Read it whole if it is one order, and otherwise sentence by sentence."""
        if self._reads_whole(text) or text in _BARE:
            self._sentence(number, text)
            return
        plain = self._gist(number, without_remarks(text))
        parts = [part.strip() for part in _SENTENCE_END.split(plain) if Words(part)]
        if (len(parts) < 2 and plain == text) or not parts:
            self._sentence(number, text)
            return
        self.draft.reworded.setdefault(number, [])
        for part in parts:
            self._sentence(number, part)

    def _parse(self, text: str) -> Any:
        """A line is tried before it is added, so the latest order is kept."""
        if not self.latest or self.latest[0] != text:
            self.latest = text, self.language.parse(text, self.state, self.side)
        return self.latest[1]

    def _gist(self, number: int, text: str) -> str:
        """Without its commentary, which the answer shows as passed over."""
        if first_word(text)[0] in (*_EXACT, "if"):
            return text
        gist, passed = self.talk.gist(text)
        if gist == text or self._reads_whole(self.talk.tidy(text)):
            return text
        self.draft.passed.setdefault(number, []).extend(passed)
        return gist

    def _reads_whole(self, text: str) -> bool:
        word, rest = first_word(text)
        if word == "if":
            return False
        with suppress(OrderError):
            if word == "standing":
                self.language.standing(rest, self.state, self.side)
            else:
                self._parse(rest if word == "repeat" else text)
            return True
        return False

    def _sentence(self, number: int, text: str, conditional: bool = False) -> None:
        if len(text) > limits.LONGEST_ORDER:
            raise Unreadable(f"one order is over the limit of {limits.LONGEST_ORDER} characters")
        word, rest = first_word(text)
        self.talk.later = bool(self.ifs.guards) or self.draft.turn > self.now
        self.talk.conditional = conditional
        if word == "standing":
            self.draft.add_standing(number, rest)
        elif word == "if":
            self._if(number, rest)
        elif word in ("else", "otherwise"):
            self._else(number, rest)
        elif word == "endif" or (word, rest.casefold()) == ("end", "if"):
            self.ifs.innermost(word)
            self.ifs.guards.pop()
        elif word == "repeat":
            self._order(number, rest, repeat=True)
        elif word in CONTROL_WORDS:
            try:
                self._control(number, word, text, rest)
            except Unreadable as error:
                self._reword(number, text, error)
        else:
            self._order(number, text)

    def _control(self, number: int, word: str, text: str, rest: str) -> None:
        if word == "withdraw":
            self.draft.withdraw(Words(rest))
        elif word == "stop":
            self.draft.add_stop(number, text, Words(rest))
        elif word == "pass":
            self.draft.add_pass(number, text, rest)
        else:
            self._heading(number, word, rest)

    def _request(self, number: int, word: str, typed: str) -> None:
        """Press is public, so neither a comment nor a secret order may slip into it."""
        text = REQUEST_COMMENT.split(first_word(typed)[1])[0].strip()
        for part in dict.fromkeys(text.split(";")[1:]):
            if len(split(part)) > 1 and reads_as_order(part, self.language, self.state, self.side):
                raise Ambiguous(
                    f"`{word}` takes the whole line, but {part.strip()[:80]!r} reads as an order",
                    fix="give the order a line of its own, or leave out the `;`",
                )
        self.draft.orders.requests.append(RequestLine(number, word, text))

    def _order(self, number: int, text: str, repeat: bool = False) -> None:
        verb = self.language.verb_of(text)
        try:
            order = self._parse(text)
        except OrderError as error:
            if verb not in self.language.verbs:
                hint = did_you_mean(verb, self._first_words())
                error.fix = hint or "send `help` for the list"
                error.unread = len(split(text)) - (1 if hint else 0)
            self._reword(number, text, error, repeat)
            return
        if self.talk.rereads(verb, order) and (said := self.talk.read(text)):
            self.draft.say(number, said, repeat)
        else:
            self.draft.add(number, Said(text), repeat)

    def _first_words(self) -> list[str]:
        usable = (verb for verb in self.language.verbs if not self.language.lacks(verb, self.state))
        return [*usable, *CONTROL_WORDS, *self.requests]

    def _reword(self, number: int, text: str, error: OrderError, repeat: bool = False) -> None:
        """Take as table talk a line that does not read in the order words."""
        try:
            said = self._talk(number, text, error)
        except OrderError as failure:
            if not repeat and (cases := self.talk.cases(text)):
                self._with_condition(number, *cases, wanted=True, paused=False)
                return
            found = _LAST_IF.fullmatch(text.rstrip(")."))
            if found and not _TWO_CASES.search(found[1]):
                order = f"repeat {found[1]}" if repeat else found[1]
                paused = text[: found.start(2)].rstrip().endswith(",")
                self._with_condition(number, order, found[3], found[2].casefold() == "if", paused)
                return
            self.draft.set_aside(self.language.verb_of(text))
            raise failure from None
        self.draft.say(number, said, repeat)

    def _with_condition(
        self, number: int, text: str, tail: str, wanted: bool, paused: bool
    ) -> None:
        """A condition is for the order before it or, after a pause, for one that follows it."""
        lines, standing = self.draft.orders.lines, len(self.draft.orders.standing)
        first = len(lines)
        self.draft.reworded.setdefault(number, [])
        self._sentence(number, _PAUSE.sub("", text), conditional=True)
        try:
            condition, more = self.ifs.divided(tail)
            order, apart = _LINK.sub("", more), bool(_LINK.match(more))
            leads = bool(_PAUSE.search(text)) or (paused and not _COMMA.match(more))
            if order and leads and wanted:
                self._if(number, f"{condition}: {order}")
                return
            if order and (paused or not apart):
                cause = "the condition could be for the order before it, or for the one after"
                raise Ambiguous(cause, fix="give each order a line of its own")
            if _BOTH_CASES.match(order):
                cause = "the last order could be for both cases, or only for the second"
                raise Ambiguous(cause, fix="give it a line of its own")
            if len(self.draft.orders.standing) > standing:
                raise Illegal("that takes effect at once", fix="leave out the condition")
            self.draft.provided(number, first, self.talk.about_order(condition), wanted)
            if order:
                self._sentence(number, order)
        except OrderError:
            del lines[first:]
            raise

    def _talk(self, number: int, text: str, error: OrderError) -> Sequence[Said]:
        """Of two failures, raises that of the reading which got further along the line."""
        try:
            if (said := self.talk.read(text)) is not None:
                return said
        except OrderError as other:
            further = other.unread < error.unread or not isinstance(other, Unreadable)
            if further and isinstance(error, Unreadable):
                error = other
        with suppress(OrderError):
            self.language.parse(tidied := self.talk.tidy(text), self.state, self.side)
            return [Said(tidied)]
        with suppress(OrderError):
            if self.language.verb_of(text) not in _EXACT and (found := self.talk.essence(text)):
                self.draft.passed.setdefault(number, []).extend(found[1])
                return found[0]
        raise error

    def _heading(self, number: int, word: str, rest: str) -> None:
        """After a colon, an order may share its line."""
        heading, _, order = rest.partition(":")
        self.draft.begin_turn(word, heading)
        if Words(order):
            self._sentence(number, order.strip())

    def _if(self, number: int, rest: str) -> None:
        inline = _INLINE_IF.fullmatch(rest)
        condition, order = (inline[1].strip(), inline[2].strip()) if inline else (rest, "")
        before, _, after = rest.partition(",")
        if len(before) < len(condition) and (
            self._is_order(after) or (self.ifs.reads(before) and not self.ifs.reads(condition))
        ):
            condition, order = before, after.strip()
        if not order:
            condition, order = self.ifs.divided(condition)
        if order:
            order, *other = _OTHERWISE.split(_LINK.sub("", order), maxsplit=1)
            with self.ifs.under(number, condition):
                self.read(number, order)
            if other:
                self._else(number, other[0])
        else:
            self.ifs.open(number, condition)

    def _else(self, number: int, order: str) -> None:
        last = self.draft.orders.lines[-1].guards if self.draft.orders.lines else ()
        last = tuple(guard for guard in last if guard.key not in self.ifs.implied)
        if order and len(last) > len(self.ifs.guards) and last[-1].wanted:  # After a one-line `if`.
            self._other_case(number, order, last)
            return
        guard = self.ifs.innermost("else")
        if not guard.wanted:
            raise Unreadable("this `if` already has an `else`")
        self.ifs.guards[-1] = Guard(guard.key, guard.condition, False)
        self.read(number, order)

    def _other_case(self, number: int, order: str, case: tuple[Guard, ...]) -> None:
        """An order that names no force is for the one that the first case names."""
        lines, level = self.draft.orders.lines, self.language.level
        headings, first = [n for n in lines if n.guards == case and n.implied], len(lines)
        self.ifs.guards.append(Guard(case[-1].key, case[-1].condition, False))
        self.talk.otherwise = True
        try:
            self.read(number, order)
            if headings and lines[first:] and level(lines[first].verb) > level(headings[-1].verb):
                lines.insert(first, replace(headings[-1], guards=tuple(self.ifs.guards)))
        finally:
            self.talk.otherwise = False
            self.ifs.guards.pop()
