"""Events in words. Each kind of event has a macro of its name in an `events.txt` template."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import jinja2

from pbem.core.events import Event, Rolled
from pbem.core.game import AnyGame

_HEADINGS = {"#": "phase", "##": "heading", "!": "alert"}


class Entry(NamedTuple):
    number: int
    style: str  # "phase", "heading", "alert", "roll" or "plain"
    text: str


class Narrator:
    def __init__(self, env: jinja2.Environment, game: AnyGame, sides: Mapping[str, str]) -> None:
        self.sides = sides
        self.macros: dict[str, jinja2.runtime.Macro] = {}
        names = {"sides": sides, "nations": game.nations}
        for name in ("events.txt", *game.narration, f"{game.title}/events.txt"):
            self.macros |= vars(env.get_template(f"shipped:{name}").make_module(names))
            # A host's file need hold only the macros that it changes.
            with suppress(jinja2.TemplateNotFound):
                self.macros |= vars(env.get_template(f"own:{name}").make_module(names))

    def say(self, event: Event, prefix: str = "") -> str:
        """Its words. The prefix `log_` gives a fuller form, and `warn_` any warning."""
        name = type(event).__name__
        macro = self.macros.get(prefix + name)
        if macro is None and prefix == "warn_":
            return ""
        return " ".join(str((macro or self.macros[name])(event)).split())

    def has(self, event: Event, prefix: str) -> bool:
        return prefix + type(event).__name__ in self.macros

    def aside(self, event: Event, prefix: str) -> str:
        """The words of its macro with that prefix, if there is one."""
        return self.say(event, prefix) if self.has(event, prefix) else ""

    def tell(self, events: Iterable[tuple[int, Event]], prefix: str = "") -> Iterator[Entry]:
        for number, event in events:
            text = self.say(event, prefix)
            mark, _, rest = text.partition(" ")
            if mark in _HEADINGS:
                yield Entry(number, _HEADINGS[mark], rest)
            elif text:
                yield Entry(number, "roll" if isinstance(event, Rolled) else "plain", text)
