"""An order set in the making, to which each order is added once its words are settled."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from pbem.core.errors import (
    Illegal,
    OrderError,
    Unreadable,
)
from pbem.core.language import Language
from pbem.core.lines import Line
from pbem.core.orders.ifs import Ifs
from pbem.core.orders.order_set import OrderSet, Paraphrase, RequestLine
from pbem.core.orders.passing import read_pass
from pbem.core.orders.text import first_word
from pbem.core.talk import Said, Talk
from pbem.core.words import Words, split


class Draft(Struct):
    language: Language
    state: Any
    side: str
    now: int
    talk: Talk
    ifs: Ifs
    orders: OrderSet = field(default_factory=OrderSet)
    reworded: dict[int, list[str]] = {}  # lines, and their standing orders
    passed: dict[int, list[str]] = {}  # lines, and their words that give no order
    turn: int = 0
    last_clause: int = 0  # where in the lines the latest clause of several began
    broken: int = 0  # the level of a line that could not be read; those under it are set aside
    unsure: bool = False  # a line on which others may rest could not be read

    def say(self, number: int, said: Sequence[Said], repeat: bool) -> None:
        self.reworded.setdefault(number, [])
        for index, each in enumerate(said):
            if index and each.clause != said[index - 1].clause:
                self.last_clause = len(self.orders.lines)
            word, rest = first_word(each.text)
            if each.remark:
                self.reworded[number].append(f'(passed over: "{each.text}")')
            elif each.request:
                self.orders.requests.append(RequestLine(number, word, rest))
                self.reworded[number].append(each.text)
            elif each.assumed:
                self.orders.assumed.append(Line(number, word, each.text))
                self.reworded[number].append(f"(the standing {word} goes on)")
            elif word == "standing":
                self.add_standing(number, rest)
            elif word == "pass":
                self.add_pass(number, each.text, rest, each.implied)
            elif each.provided:
                with self.ifs.under(number, each.provided):
                    self.ifs.implied.add(self.ifs.guards[-1].key)
                    self.add(number, each, repeat)
            else:
                order = Said(rest) if word == "repeat" else each
                self.language.parse(order.text, self.state, self.side)
                self.add(number, order, repeat or word == "repeat")

    def add(self, number: int, said: Said, repeat: bool) -> None:
        verb, text = self.language.verb_of(said.text), " ".join(said.text.split())
        level = self.language.level(verb)
        if repeat and (level or self.language.verbs[verb].reaction):
            raise Illegal(f"`{verb}` cannot repeat", fix="only routine orders can")
        if 0 < level <= self.broken:
            self.broken = 0
        self.talk.heard(verb, text)
        if not (self.broken and level):
            line = Line(number, verb, text, repeat=repeat, implied=said.implied)
            self.append(replace(line, loose=said.loose, closes=said.closes))

    def append(self, line: Line) -> None:
        guards = (*self.ifs.guards, *line.guards)
        if not any(guard.key in self.ifs.unread for guard in guards):
            self.orders.lines.append(replace(line, turn=self.turn, guards=guards))

    def add_standing(self, number: int, text: str) -> None:
        self.ifs.require_outside("standing")
        try:
            self.language.standing(text, self.state, self.side)
        except OrderError as error:
            try:
                self.language.standing(text := self.talk.tidy(text), self.state, self.side)
            except OrderError:
                raise error from None
            self.reworded.setdefault(number, [])
        self.orders.standing.append(" ".join(text.split()))
        if number in self.reworded:
            self.reworded[number].append(f"standing {self.orders.standing[-1]}")

    def withdraw(self, words: Words) -> None:
        verbs = {word: word for word in ("all", *self.language.verbs)} | dict(self.language.aliases)
        verb = words.choose("an order word", verbs) if words else "all"
        words.end()
        self.ifs.require_outside("withdraw")
        self.orders.withdrawn.append(verb)

    def add_pass(self, number: int, text: str, rest: str, implied: bool = False) -> None:
        line = read_pass(rest, max(self.turn, self.now), lambda c: self.ifs.checked(number, c))
        if split(line.text.casefold()) != split(text.casefold()):
            self.reworded.setdefault(number, [])
        last = self.orders.lines[-1] if self.orders.lines and number in self.reworded else None
        if not (last and (last.number, last.text) == (number, line.text)):  # "Nothing. I pass."
            self.append(replace(line, number=number, implied=implied))

    def add_stop(self, number: int, text: str, words: Words) -> None:
        if words.accept("if"):
            with self.ifs.under(number, " ".join(words.rest())):
                self.append(Line(number, "stop", text))
        else:
            words.end()
            self.append(Line(number, "stop", text))

    def provided(self, number: int, first: int, condition: str, wanted: bool) -> None:
        """Put the condition on the last thing that is ordered in the lines from `first` on."""
        lines = self.orders.lines
        said = [index for index in range(first, len(lines)) if not lines[index].implied]
        said = [index for index in said if index >= self.last_clause] or said
        if not said:
            raise Illegal("that takes effect at once", fix="leave out the condition")
        depth, last = len(self.ifs.guards), lines[said[-1]]
        whole = any(guard.key in self.ifs.implied for guard in last.guards)  # It is a sequel.
        with self.ifs.under(number, condition, wanted):
            for index in (i for i in said if whole or lines[i].verb == last.verb):
                own = lines[index].guards[depth:] if whole else ()
                lines[index] = replace(lines[index], guards=(*self.ifs.guards, *own))

    def begin_turn(self, word: str, heading: str) -> None:
        """The lines below are for the turn that `next turn` or `turn N` names."""
        words = Words(heading)
        if word == "next":
            words.one_of("the word `turn`", ["turn"])
            turn = (self.turn or self.now) + 1
        else:
            turn = words.number("a turn number", 1)
        words.accept("am", "pm", "night")
        words.accept("orders")
        words.end()
        if turn < max(self.now, self.turn):
            raise Illegal(f"turn {turn} is past by then", fix="give turns in order, from this one")
        if turn > max(self.now, self.turn):
            self.talk.new_turn()
        self.turn = turn
        self.talk.heard(word, heading)

    def set_aside(self, verb: str) -> None:
        """A line with this first word could not be read. Those that rest on it cause no errors."""
        level = self.language.level(verb) if verb in self.language.verbs else 2
        self.broken = level if 0 < level <= self.broken else self.broken or level
        self.unsure |= not self.language.level(verb)

    def finished(self, lines: Mapping[int, str]) -> OrderSet:
        """The whole set, with the headings that it implies. `lines` are as typed, by number."""
        orders = self.orders
        for guard in (each for each in self.ifs.guards if each.key not in self.ifs.unread):
            unclosed = Unreadable(
                "this `if` is never closed", fix="add `endif` after its last order"
            )
            orders.errors.append(unclosed.at(self.ifs.lines[guard.key], f"if {guard.condition}"))
        orders.lines = self.talk.arrange(orders.lines)
        orders.errors = orders.errors or self.talk.unfinished(orders.lines)
        if self.unsure:
            orders.lines = [replace(line, unsure=True) for line in orders.lines]
        by_number: dict[int, list[str]] = {}
        for order in orders.lines:
            by_number.setdefault(order.number, []).append(_as_typed(order))
        for number in sorted({*self.reworded, *self.ifs.tidied}):
            said = by_number.get(number, [])
            orders.paraphrases[number] = Paraphrase(
                lines[number], said + self.reworded.get(number, []), self.passed.get(number, [])
            )
        return orders


def _as_typed(line: Line) -> str:
    guards = [] if line.verb == "stop" else line.guards[-1:]
    above = "".join(f"{'if' if guard.wanted else 'unless'} {guard.condition}: " for guard in guards)
    return f"{above}repeat {line.text}" if line.repeat else f"{above}{line.text}"
