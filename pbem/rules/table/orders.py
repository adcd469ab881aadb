"""How a table game takes orders: from either side, at any time, one line to a step."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import OrderError, Unreadable, did_you_mean
from pbem.core.events import Play
from pbem.core.language import Language, Verb
from pbem.core.lines import Line
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.table import dice
from pbem.rules.table.journal import Entered, Opened, Undone, undo

Perform = Callable[[Step[Any]], None]
Kind = Literal["books", "dice", ""]

SECRET = "secret"
HAND_IN = "hand-in"  # the public half of `secret`, which says only that one is in

_TYPED = re.compile(r"\W*(\w[\w-]*)[:,.]?\s*(.*)", re.DOTALL)


class Order(NamedTuple):
    read: Callable[[Any, str, str], Perform]  # state, side, text; raises before any die is rolled
    forms: tuple[str, ...]
    kind: Kind = "books"  # "books" can be undone, "dice" never, and "" leaves no entry


class Noted(Play, frozen=True):
    topic = "table.noted/1"
    side: str
    text: str


class Sealed(Play, frozen=True):
    topic = "table.sealed/1"
    side: str


class Shown(Play, frozen=True):
    topic = "table.shown/1"
    side: str
    text: str


EVENTS: tuple[type[Play], ...] = (Noted, Sealed, Shown, dice.Summed, Opened, Entered, Undone)


def recording(*events: Play) -> Perform:
    def perform(step: Step[Any]) -> None:
        for event in events:
            step.record(event)

    return perform


def worded(read: Callable[[Any, str, Words], Perform]) -> Callable[[Any, str, str], Perform]:
    """An order that is read word by word, and may end in a comment."""

    def whole(state: Any, side: str, text: str) -> Perform:
        words = Words(text.partition("#")[0])
        action = read(state, side, words)
        words.end()
        return action

    return whole


def _note(state: Any, side: str, text: str) -> Perform:
    if not text:
        raise Unreadable("there is nothing to note")
    return recording(Noted(side, text))


COMMON = {
    "roll": Order(
        dice.roll, ("roll 2d6 for TEXT", "roll d10+1 for TEXT", "roll d0-9 -2 for TEXT"), "dice"
    ),
    "note": Order(_note, ("note TEXT",)),
    "undo": Order(
        worded(lambda state, side, words: recording(undo(state, side, words))),
        ("undo [ORDER WORD]",),
        "",
    ),
    "ready": Order(worded(lambda state, side, words: recording()), (), ""),
    HAND_IN: Order(lambda state, side, text: recording(Sealed(side)), (), ""),
}


def _parts(typed: str) -> tuple[str, str]:
    found = _TYPED.match(typed)
    return (found[1].casefold(), found[2]) if found else ("", typed)


class Said(NamedTuple):
    """An order as it was typed, and what it does."""

    side: str
    text: str
    perform: Perform = recording()
    kind: Kind = ""


class Say(Question[Any, Said]):
    """Whatever the side sends next. Each game has a subclass with its own orders."""

    kind = "order"
    rule = dice.RULE
    orders: ClassVar[Mapping[str, Order]]

    def prompt(self) -> str:
        return "Send orders at any time."

    def idle(self) -> bool:
        return True

    def default(self) -> Said:
        return Said(self.side, "ready")

    def read(self, order: str) -> Said:
        verb, rest = _parts(order)
        known = self.orders[verb]
        try:
            return Said(self.side, order, known.read(self.state, self.side, rest), known.kind)
        except OrderError as error:
            if isinstance(error, Unreadable) and not error.fix:
                forms = [form for form in known.forms if not form.startswith(" ")]  # not clauses
                error.fix = "write " + " or ".join(f"`{form}`" for form in forms or [verb])
            raise

    def spell(self, answer: Said) -> tuple[str, ...]:
        return (answer.text,)


class Reveal(Say):
    """A secret waits among its side's pending orders until every side has one."""

    kind = SECRET
    verbs = (SECRET,)

    def read(self, order: str) -> Said:
        lines = (_parts(line)[1] for line in order.split("\n"))
        return Said(self.side, order, recording(*(Shown(self.side, line) for line in lines)))


class TableLanguage(Language, frozen=True):
    """Lines stay as typed until their time, since they may name a unit added just before."""

    def verb_of(self, text: str) -> str:
        return _parts(text)[0]

    def parse(self, text: str, state: Any, side: str) -> str:
        return text


class Rules(Struct, dict=True):
    """The language and the one step of a game with these orders."""

    orders: Mapping[str, Order]
    aliases: Mapping[str, str] = {}

    def __post_init__(self) -> None:
        self.orders = {**COMMON, **self.orders}
        self.aliases = {"pass": "ready", **self.aliases}
        self.say = type("Say", (Say,), {"orders": self.orders, "verbs": tuple(self.orders)})
        verb = partial(Verb, lambda words, state, side: None)
        verbs = {name: verb(order.forms, level=1) for name, order in self.orders.items()}
        verbs[SECRET] = verb(("secret TEXT",))
        self.language = TableLanguage(verbs, [self.say], aliases=self.aliases, free=self.take_in)

    def take_in(self, lines: list[Line], number: int, typed: str) -> list[Line]:
        word, rest = _parts(typed)
        verb = self.aliases.get(word, word)
        if verb not in self.language.verbs or verb == HAND_IN:
            known = [name for name, each in self.language.verbs.items() if each.forms]
            fix = did_you_mean(word, known, "to record a move, write `note TEXT`")
            raise Unreadable(f"no order {word[:40]!r} in a table game", fix=fix)
        line = Line(number, verb, f"{verb} {rest}".strip())
        if verb != SECRET:
            return [*lines, line]
        if not rest:
            raise Unreadable("the secret is missing", fix="write `secret TEXT`")
        if all(each.verb != SECRET for each in lines):
            return [*lines, Line(number, HAND_IN, HAND_IN), line]
        return [replace(n, text=f"{n.text}\n{line.text}") if n.verb == SECRET else n for n in lines]

    def play(self, step: Step[Any], sides: Mapping[str, str]) -> None:
        singly = [self.say(step.state, side) for side in sides]
        together = [Reveal(step.state, side) for side in sides]
        for said in step.ask_any([*([question] for question in singly), together]):
            if said.kind == "books":
                step.record(Opened())
            said.perform(step)
            if said.kind:
                step.record(Entered(said.side, _parts(said.text)[0], said.text))
