"""Events in words. Each kind of event has a macro of its name in an `events.txt` template."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pbem.core.events import Event, Rolled
from pbem.core.game import AnyGame
from pbem.reports.templates import Environment

_HEADINGS = {"#": "phase", "##": "heading", "!": "alert"}


class Entry(NamedTuple):
    number: int
    style: str  # "phase", "heading", "alert", "roll" or "plain"
    text: str


class Narrator:
    def __init__(self, env: Environment, game: AnyGame, sides: Mapping[str, str]) -> None:
        self.env, self.sides = env, sides
        self.names = {"sides": sides, "nations": game.nations}
        self.files = ("events.txt", *game.narration, f"{game.title}/events.txt")
        self.macros = env.attempt(self._load)

    def say(self, event: Event, prefix: str = "") -> str:
        """Its words. The prefix `log_` gives a fuller form, and `warn_` any warning."""
        return self.env.attempt(lambda env: self._say(env, event, prefix))

    def _load(self, env: Environment) -> dict[str, Callable[..., Any]]:
        self.env = env
        found = (env.macros(name, self.names) for name in self.files)
        return {name: macro for macros in found for name, macro in macros.items()}

    def _say(self, env: Environment, event: Event, prefix: str) -> str:
        if env is not self.env:  # An override has failed, and is not tried again in this text.
            self.macros = self._load(env)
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
